# These run the kiln command as a user would.
kiln_node_tests(commands LABELS commands)
