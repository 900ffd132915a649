kiln_sources(core_sources base document runtime kits)
add_library(kiln_core STATIC ${core_sources})
target_include_directories(kiln_core PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(kiln_core PUBLIC m)

add_subdirectory(author)
