pkg_check_modules(bench_packages REQUIRED QUIET IMPORTED_TARGET cairo jansson lua5.4)

kiln_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(kiln-bench ${sources} ${PROJECT_SOURCE_DIR}/tests/render/reference.c
                          ${PROJECT_SOURCE_DIR}/tests/gl/surface.c)
target_include_directories(kiln-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kiln-bench PRIVATE kiln_render kiln_author kiln_gate brawl chipmunk
                                         PkgConfig::bench_packages ${CMAKE_DL_LIBS})

# prepare.mjs fills the work folder.
target_compile_definitions(kiln-bench PRIVATE KILN_PROGRAM="$<TARGET_FILE:kiln-cli>"
                                              SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                              WORK_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/work")
