kiln_tests(test_content kiln_gate)

# A player with nothing but the public API, which is also built for ARM64.
add_executable(online_peer peer/peer.c)
target_link_libraries(online_peer PRIVATE kiln_enet brawl)

# The window, with the kit of blocks that break the rules of determinism.
add_executable(kiln-broken-game ../gate/broken/kit.c ${PROJECT_SOURCE_DIR}/apps/kiln.c)
target_compile_definitions(kiln-broken-game PRIVATE TOOLS=&kiln_game_tools APP=&brawl_app)
target_link_libraries(kiln-broken-game PRIVATE kiln_host brawl)
target_link_options(kiln-broken-game PRIVATE LINKER:--wrap=kiln_engine_create)
set_target_properties(kiln-broken-game PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
set_target_properties(online_peer kiln-broken-game PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

kiln_node_tests(online/e2e LABELS online)
set_tests_properties(online/e2e/weather PROPERTIES FIXTURES_REQUIRED arm64)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS online)
