kiln_tests(test_content kiln_gate)

kiln_node_tests(embedding/e2e LABELS embedding COST 500)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS embedding)
