add_executable(example-load load.c)
target_link_libraries(example-load PRIVATE kiln)
set_target_properties(example-load PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(example-sync sync.c)
target_link_libraries(example-sync PRIVATE kiln_client kiln_curl)
set_target_properties(example-sync PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
