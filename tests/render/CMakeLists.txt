pkg_check_modules(cairo REQUIRED QUIET IMPORTED_TARGET cairo)
kiln_tests(kiln_render PkgConfig::cairo)
target_link_options(test_render_memory PRIVATE LINKER:--wrap=realloc)

add_executable(frame_hash portable/frame_hash.c portable/one_glyph_fonts.c scatter.c)
set_target_properties(frame_hash PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(frame_hash PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(frame_hash PRIVATE kiln_render)

add_test(NAME render/arm
         COMMAND sh tests/render/portable/compare_with_arm.sh $<TARGET_FILE:frame_hash>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(render/arm PROPERTIES SKIP_RETURN_CODE 77 LABELS unit)
