# Brawl sees only Kiln's public headers.
kiln_sources(sources core app)
kiln_bake(content_pack pack brawl_content_pack ${CMAKE_CURRENT_SOURCE_DIR} content)
add_library(brawl STATIC ${sources} ${content_pack})
target_include_directories(brawl PUBLIC ${PROJECT_SOURCE_DIR}/games)
target_link_libraries(brawl PUBLIC kiln)
