pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
if(KILN_SANITIZE)
  add_compile_options(-O1) # It compiles in two thirds of the time.
endif()

# Makes each *_test.c in the current folder a cmocka program and a test, linked with the given
# targets and with the folder's other C files. A program that exits with 77 is reported as skipped.
function(kiln_tests)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB programs CONFIGURE_DEPENDS *_test.c)
  file(GLOB helpers CONFIGURE_DEPENDS *.c)
  list(REMOVE_ITEM helpers ${programs})
  foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    string(REGEX REPLACE "_test$" "" name ${name})
    set(target test_${folder}_${name})
    add_executable(${target} ${program} ${helpers})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PRIVATE ${ARGN} PkgConfig::cmocka)
    add_test(NAME ${folder}/${name} COMMAND ${target} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS unit)
  endforeach()
endfunction()

# Makes each *.test.mjs in the current folder a test called PREFIX/NAME, with the given properties.
function(kiln_node_tests prefix)
  file(GLOB programs CONFIGURE_DEPENDS *.test.mjs)
  foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    add_test(NAME ${prefix}/${name} COMMAND node --test-reporter=tap ${program}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${prefix}/${name} PROPERTIES ${ARGN}
                         ENVIRONMENT "KILN=$<TARGET_FILE:kiln-cli>;KILN_BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

function(kiln_lint name)
  add_test(NAME lint/${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(lint/${name} PROPERTIES LABELS lint)
endfunction()

kiln_lint(clang-format sh scripts/lint.sh format)
kiln_lint(eslint node_modules/.bin/eslint .)
kiln_lint(tsc node_modules/.bin/tsc)
file(GLOB layers LIST_DIRECTORIES true RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src/*)
list(FILTER layers EXCLUDE REGEX "\\.txt$")
foreach(folder ${layers} games apps bench tests examples)
  kiln_lint(clang-tidy/${folder} sh scripts/lint.sh tidy ${PROJECT_BINARY_DIR} ${folder})
endforeach()
