kiln_tests(test_content)
