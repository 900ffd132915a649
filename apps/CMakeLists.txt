add_executable(kiln-bake bake.c)
target_link_libraries(kiln-bake PRIVATE kiln_author)
set_target_properties(kiln-bake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
