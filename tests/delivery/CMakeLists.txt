kiln_tests(test_content kiln_client)

file(GLOB programs CONFIGURE_DEPENDS *.test.mjs)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME delivery/e2e/${name} COMMAND node --test-reporter=tap ${program}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(delivery/e2e/${name} PROPERTIES LABELS delivery
                       ENVIRONMENT KILN=$<TARGET_FILE:kiln-cli>)
endforeach()
