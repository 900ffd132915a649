kiln_tests(test_content kiln_gate)
target_link_options(test_gate_replay PRIVATE LINKER:--wrap=malloc)
