kiln_layer(kiln_render USES kiln_media)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(cpu/kernel/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
