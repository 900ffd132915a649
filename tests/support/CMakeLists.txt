add_library(test_content STATIC content.c gallery.c reels.c ring.c theatre.c)
target_include_directories(test_content PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_content PUBLIC kiln kiln_author brawl PkgConfig::cmocka)
