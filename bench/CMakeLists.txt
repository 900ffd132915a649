pkg_check_modules(bench_packages REQUIRED QUIET IMPORTED_TARGET cairo jansson)

kiln_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(kiln-bench ${sources} ${PROJECT_SOURCE_DIR}/tests/render/reference.c)
target_include_directories(kiln-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kiln-bench PRIVATE kiln_render PkgConfig::bench_packages)
