set(KILN_FONT_FOLDER /usr/share/fonts CACHE PATH
    "Holds opentype/inter, opentype/comic-neue and truetype/noto")

kiln_layer(kiln_media USES kiln_core PACKAGES libdeflate libjpeg harfbuzz fribidi freetype2 ogg vorbis)
target_compile_definitions(kiln_media PRIVATE KILN_FONT_FOLDER="${KILN_FONT_FOLDER}")
