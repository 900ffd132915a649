kiln_tests(test_content kiln_gate)
