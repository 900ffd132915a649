# libkiln is kiln_core and the built-in content, which a program made from kiln_core compiles.
kiln_sources(core_sources base document runtime kits batch audio)
list(FILTER core_sources EXCLUDE REGEX "kits/builtin\\.c$")
add_library(kiln_core STATIC ${core_sources})
target_include_directories(kiln_core PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(kiln_core PUBLIC m)

kiln_bake(builtin_pack pack kiln_builtin_pack ${PROJECT_SOURCE_DIR}/content builtin)
add_library(kiln STATIC $<TARGET_OBJECTS:kiln_core> kits/builtin.c ${builtin_pack})
target_include_directories(kiln PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(kiln PUBLIC m)

add_subdirectory(media)
add_subdirectory(render)
add_subdirectory(trust)
add_subdirectory(author)
add_subdirectory(import)
add_subdirectory(gate)
add_subdirectory(studio)
