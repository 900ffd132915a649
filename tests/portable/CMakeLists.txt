add_executable(portable_runner runner.c)
set_target_properties(portable_runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(portable_runner PRIVATE brawl)

add_test(NAME portable/hashes
         COMMAND node --test-reporter=tap tests/portable/hashes.test.mjs
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# It is among the longest, so it starts first.
set_tests_properties(portable/hashes PROPERTIES LABELS gate COST 1000
                     ENVIRONMENT "KILN=$<TARGET_FILE:kiln-cli>;KILN_BUILD=${PROJECT_BINARY_DIR}")

add_test(NAME portable/arm64 COMMAND node tests/portable/arm64.mjs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(portable/arm64 PROPERTIES LABELS gate COST 2000 FIXTURES_SETUP arm64
                     SKIP_RETURN_CODE 77 ENVIRONMENT KILN_BUILD=${PROJECT_BINARY_DIR})
set_tests_properties(portable/hashes PROPERTIES FIXTURES_REQUIRED arm64)
