kiln_layer(kiln_render USES kiln_media)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(cpu/kernel/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

# Each shader becomes an array of its bytes, called gl_NAME_source.
set(arrays "")
foreach(name records vertex fragment)
  set(shader ${CMAKE_CURRENT_SOURCE_DIR}/gl/shaders/${name}.glsl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader})
  file(READ ${shader} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
  string(APPEND arrays "const char gl_${name}_source[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT shaders.c CONTENT "${arrays}")
target_sources(kiln_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders.c)
