kiln_tests(test_content kiln_host)

# These drive the real window, on a display of their own.
kiln_node_tests(game LABELS game)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS game)
