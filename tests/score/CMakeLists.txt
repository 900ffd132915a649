kiln_tests(test_content kiln_gate)
target_link_options(test_score_brawl PRIVATE LINKER:--wrap=malloc)
