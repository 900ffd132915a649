add_executable(kiln-bake bake.c)
target_link_libraries(kiln-bake PRIVATE kiln_author)
set_target_properties(kiln-bake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(kiln-cli kiln.c)
target_link_libraries(kiln-cli PRIVATE kiln_studio brawl)
set_target_properties(kiln-cli PROPERTIES OUTPUT_NAME kiln)

add_executable(kiln-sound sound.c)
target_link_libraries(kiln-sound PRIVATE kiln_studio kiln_import_sound brawl)

add_executable(kiln-game game.c)
target_link_libraries(kiln-game PRIVATE kiln_host brawl)

add_executable(kiln-device device.c)
target_link_libraries(kiln-device PRIVATE kiln_host brawl)

add_executable(kiln-remote remote.c)
target_link_libraries(kiln-remote PRIVATE kiln_remote brawl)

add_executable(kiln-registry registry.c)
target_link_libraries(kiln-registry PRIVATE kiln_registry brawl)
