kiln_layer(kiln_studio USES kiln kiln_author kiln_import kiln_gate kiln_render kiln_trust
           PACKAGES libebur128 glib-2.0)
set_source_files_properties(rpc/child.c rpc/local.c serve/roster.c
                            PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

# Snowball comes with no file for pkg-config, and is loaded when it is needed.
find_library(KILN_STEMMER stemmer REQUIRED)
get_filename_component(stemmer ${KILN_STEMMER} REALPATH)
get_filename_component(stemmer ${stemmer} NAME)
set_source_files_properties(manual/stemmer.c PROPERTIES
                            COMPILE_DEFINITIONS KILN_STEMMER_LIBRARY="${stemmer}")
target_link_libraries(kiln_studio PRIVATE ${CMAKE_DL_LIBS})

kiln_bake(files files studio_files ${PROJECT_SOURCE_DIR}/content templates recipes examples tests proof)
kiln_bake(assets bytes studio_assets ${PROJECT_SOURCE_DIR}/content examples)

set(docs ${PROJECT_SOURCE_DIR}/docs)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${docs} ${docs}/*.md ${docs}/playbook/*.md)
kiln_bake_named(manual files manual_files ${docs} ${pages})

kiln_bake_named(starters files starter_files ${CMAKE_CURRENT_SOURCE_DIR}/init/starters
                brief.json guide.md mcp.json repository.json)

target_sources(kiln_studio PRIVATE ${files} ${assets} ${manual} ${starters})

add_subdirectory(motion)
add_subdirectory(remote)
add_subdirectory(sound)
add_subdirectory(svg)
