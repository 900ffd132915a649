kiln_tests(kiln_core)
