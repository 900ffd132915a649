# These work in a content repository, as an agent would.
file(GLOB programs CONFIGURE_DEPENDS *.test.mjs)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME studio/${name} COMMAND node --test-reporter=tap ${program}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(studio/${name} PROPERTIES LABELS commands
                       ENVIRONMENT "KILN=$<TARGET_FILE:kiln-cli>;KILN_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

# journal.test.mjs preloads it into kiln.
add_library(mishap MODULE mishap.c)
set_target_properties(mishap PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# It is the longest of all, so it starts first.
set_tests_properties(studio/printed PROPERTIES COST 1000)
