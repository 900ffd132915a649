# These work in a content repository, as an agent would.
kiln_node_tests(studio LABELS commands)

# journal.test.mjs preloads it into kiln.
add_library(mishap MODULE mishap.c)
set_target_properties(mishap PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# It is the longest of all, so it starts first.
set_tests_properties(studio/printed PROPERTIES COST 1000)
