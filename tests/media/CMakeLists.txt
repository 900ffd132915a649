pkg_check_modules(libpng REQUIRED QUIET IMPORTED_TARGET libpng)
kiln_tests(kiln_media PkgConfig::libpng)

set(damaged ${CMAKE_CURRENT_BINARY_DIR}/damaged_fonts)
file(WRITE ${damaged}/opentype/comic-neue/ComicNeue-Bold.otf "")
file(CREATE_LINK ${KILN_FONT_FOLDER}/opentype/inter ${damaged}/opentype/inter SYMBOLIC)
file(CREATE_LINK ${KILN_FONT_FOLDER}/truetype ${damaged}/truetype SYMBOLIC)
target_compile_definitions(test_media_fonts PRIVATE DAMAGED_FONT_FOLDER="${damaged}")
