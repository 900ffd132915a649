kiln_tests(kiln_import)
