# Each example is a project of its own, for an installed Kiln, and tests/embedding builds it as one.
# They are compiled here too, to be held to the same warnings and lint.
if(KILN_TESTS)
  kiln_sources(sources minimal marbles)
  add_library(examples OBJECT ${sources})
  target_compile_definitions(examples PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(examples PRIVATE kiln PkgConfig::kiln_host_packages)
endif()
