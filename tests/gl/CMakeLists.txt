kiln_tests(test_content kiln_gate kiln_render test_scatter ${CMAKE_DL_LIBS})
target_link_options(test_gl_map PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

add_library(test_scatter STATIC ../render/scatter.c)
target_include_directories(test_scatter PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_scatter PUBLIC kiln)
