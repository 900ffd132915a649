kiln_tests(test_content kiln_gate)
target_link_options(test_gate_replay PRIVATE LINKER:--wrap=malloc)

# The command, with a kit of blocks that break the rules of determinism.
add_executable(kiln-broken broken/kit.c ${PROJECT_SOURCE_DIR}/apps/kiln.c)
set_target_properties(kiln-broken PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(kiln-broken PRIVATE kiln_studio brawl)
target_link_options(kiln-broken PRIVATE LINKER:--wrap=kiln_engine_create)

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
