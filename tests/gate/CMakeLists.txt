kiln_tests(test_content kiln_gate)
target_link_options(test_gate_replay PRIVATE LINKER:--wrap=malloc)

file(GLOB programs CONFIGURE_DEPENDS *.test.mjs)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME gate/e2e/${name} COMMAND node --test-reporter=tap ${program}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(gate/e2e/${name} PROPERTIES
                       ENVIRONMENT "KILN=$<TARGET_FILE:kiln-cli>;KILN_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS gate)
