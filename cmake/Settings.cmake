# Compiler settings, and the functions that the other lists share.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

# Without fused multiply-adds, floats give the same pixels on every instruction set.
add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
  -Wno-format-nonliteral -Wno-missing-field-initializers -Werror
  -ffp-contract=off -fno-math-errno -fno-semantic-interposition)

if(KILN_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -UNDEBUG -g1) # A report needs only lines.
  add_link_options(${sanitizers})

  # The tests link a hundred programs and start thousands, which would each spend a fifth of their
  # time relocating the sanitizers' tables.
  string(APPEND CMAKE_EXE_LINKER_FLAGS " -no-pie -fuse-ld=lld")
endif()

if(KILN_BAKE)
  add_executable(kiln-bake IMPORTED GLOBAL)
  set_target_properties(kiln-bake PROPERTIES IMPORTED_LOCATION ${KILN_BAKE})
else()
  find_package(PkgConfig REQUIRED)
endif()

# Sets `variable` to every C file under the given folders, so a new file needs no entry here.
function(kiln_sources variable)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# A layer above libkiln, made of the current folder: kiln_layer(NAME USES target... PACKAGES pc...).
# A folder within it that has a list of its own is left to that.
function(kiln_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PACKAGES")
  kiln_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
  file(GLOB lists */CMakeLists.txt)
  foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    kiln_sources(own ${folder})
    list(REMOVE_ITEM sources ${own})
  endforeach()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name} PUBLIC _XOPEN_SOURCE=700)
  target_link_libraries(${name} PUBLIC ${layer_USES})
  if(layer_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED QUIET IMPORTED_TARGET GLOBAL ${layer_PACKAGES})
    target_link_libraries(${name} PUBLIC PkgConfig::${name}_packages)
    set_property(GLOBAL APPEND PROPERTY kiln_packages ${layer_PACKAGES})
  endif()
endfunction()

# Sets `variable` to a generated C file that defines `symbol` from the JSON files under the given
# folders of `root`. `mode` is one of kiln-bake's, and `bytes` takes Ogg files instead.
function(kiln_bake variable mode symbol root)
  set(extension json)
  if(mode STREQUAL bytes)
    set(extension ogg)
  endif()
  list(TRANSFORM ARGN REPLACE "(.+)" "${root}/\\1/*.${extension}")
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${root} ${ARGN})
  kiln_bake_named(output ${mode} ${symbol} ${root} ${names})
  set(${variable} ${output} PARENT_SCOPE)
endfunction()

# The same, from the files of `root` that are named.
function(kiln_bake_named variable mode symbol root)
  set(names ${ARGN})
  list(TRANSFORM names PREPEND ${root}/ OUTPUT_VARIABLE files)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND kiln-bake ${mode} ${symbol} ${output} ${names}
    WORKING_DIRECTORY ${root}
    DEPENDS kiln-bake ${files}
    COMMENT "Baking ${symbol}"
    VERBATIM)
  set(${variable} ${output} PARENT_SCOPE)
endfunction()
