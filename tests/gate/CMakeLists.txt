kiln_tests(test_content kiln_gate)
target_link_options(test_gate_replay PRIVATE LINKER:--wrap=malloc)

# The command, with a kit of blocks that break the rules of determinism.
add_executable(kiln-broken broken/kit.c ${PROJECT_SOURCE_DIR}/apps/kiln.c)
set_target_properties(kiln-broken PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(kiln-broken PRIVATE kiln_studio brawl)
target_link_options(kiln-broken PRIVATE LINKER:--wrap=kiln_engine_create)

kiln_node_tests(gate/e2e LABELS gate)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS gate)
