kiln_tests(test_content kiln_gate)

file(GLOB programs CONFIGURE_DEPENDS *.test.mjs)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME embedding/e2e/${name} COMMAND node --test-reporter=tap ${program}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(embedding/e2e/${name} PROPERTIES COST 500
                       ENVIRONMENT "KILN=$<TARGET_FILE:kiln-cli>;KILN_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS embedding)
