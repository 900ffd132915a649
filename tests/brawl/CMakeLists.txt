kiln_tests(test_content kiln_gate)
target_link_options(test_brawl_match PRIVATE LINKER:--wrap=malloc)
