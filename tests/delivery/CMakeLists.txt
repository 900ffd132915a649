kiln_tests(test_content kiln_client)

kiln_node_tests(delivery/e2e LABELS delivery)
