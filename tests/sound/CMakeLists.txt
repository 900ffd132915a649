pkg_check_modules(ebur128 REQUIRED QUIET IMPORTED_TARGET libebur128)
kiln_tests(test_content kiln_gate PkgConfig::ebur128)
