kiln_tests(test_content kiln_host)

# These drive the real window, on a display of their own.
file(GLOB programs CONFIGURE_DEPENDS *.test.mjs)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_test(NAME game/${name} COMMAND node --test-reporter=tap ${program}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(game/${name} PROPERTIES ENVIRONMENT "KILN=$<TARGET_FILE:kiln-cli>")
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS game)
