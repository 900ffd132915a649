kiln_layer(kiln_render USES kiln_media)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(cpu/kernel/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

# The files, end to end, become an array of bytes called gl_NAME_source.
function(embed_shader name)
  set(bytes "")
  foreach(part ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${part})
    file(READ ${part} more HEX)
    string(APPEND bytes ${more})
  endforeach()
  string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
  set(arrays "${arrays}const char gl_${name}_source[] = {${bytes}0};\n" PARENT_SCOPE)
endfunction()

set(arrays "")
foreach(name records vertex fragment)
  embed_shader(${name} gl/shaders/${name}.glsl)
endforeach()
embed_shader(glaze gl/shaders/dialect.glsl ../batch/glaze/blends.h patterns/tools.h patterns/wild.h
             patterns/woven.h patterns/washes.h gl/shaders/glaze.glsl)
file(CONFIGURE OUTPUT shaders.c CONTENT "${arrays}")
target_sources(kiln_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders.c)
