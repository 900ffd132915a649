add_executable(portable_runner runner.c)
set_target_properties(portable_runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(portable_runner PRIVATE brawl)

add_test(NAME portable/hashes
         COMMAND node --test-reporter=tap tests/portable/hashes.test.mjs
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# It is among the longest, so it starts first.
set_tests_properties(portable/hashes PROPERTIES LABELS gate COST 1000 TIMEOUT 3600
                     ENVIRONMENT "KILN=$<TARGET_FILE:kiln-cli>;KILN_BUILD=${PROJECT_BINARY_DIR}")
