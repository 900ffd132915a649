#include "media/font_files.h"

#include "media/fonts.h"

#define CJK_PACKAGE "fonts-noto-cjk"
#define NOTO(name, script) \
    { "truetype/noto/NotoSans" name ".ttf", "fonts-noto-core", script }

const FontFile font_files[] = {
    [KILN_FONT_INTERFACE] = {"opentype/inter/Inter-Bold.otf", "fonts-inter", HB_SCRIPT_COMMON},
    [KILN_FONT_COMIC] = {"opentype/comic-neue/ComicNeue-Bold.otf", "fonts-comic-neue",
                         HB_SCRIPT_LATIN},
    NOTO("Arabic-Bold", HB_SCRIPT_ARABIC),
    NOTO("Armenian-Bold", HB_SCRIPT_ARMENIAN),
    NOTO("Bengali-Bold", HB_SCRIPT_BENGALI),
    NOTO("CanadianAboriginal-Bold", HB_SCRIPT_CANADIAN_SYLLABICS),
    NOTO("Cherokee-Bold", HB_SCRIPT_CHEROKEE),
    NOTO("Devanagari-Bold", HB_SCRIPT_DEVANAGARI),
    NOTO("Ethiopic-Bold", HB_SCRIPT_ETHIOPIC),
    NOTO("Georgian-Bold", HB_SCRIPT_GEORGIAN),
    NOTO("Gujarati-Bold", HB_SCRIPT_GUJARATI),
    NOTO("Gurmukhi-Bold", HB_SCRIPT_GURMUKHI),
    NOTO("Hebrew-Bold", HB_SCRIPT_HEBREW),
    NOTO("Kannada-Bold", HB_SCRIPT_KANNADA),
    NOTO("Khmer-Bold", HB_SCRIPT_KHMER),
    NOTO("Lao-Bold", HB_SCRIPT_LAO),
    NOTO("Malayalam-Bold", HB_SCRIPT_MALAYALAM),
    NOTO("Myanmar-Bold", HB_SCRIPT_MYANMAR),
    NOTO("Oriya-Bold", HB_SCRIPT_ORIYA),
    NOTO("Sinhala-Bold", HB_SCRIPT_SINHALA),
    NOTO("Tamil-Bold", HB_SCRIPT_TAMIL),
    NOTO("Telugu-Bold", HB_SCRIPT_TELUGU),
    NOTO("Thaana-Bold", HB_SCRIPT_THAANA),
    NOTO("Thai-Bold", HB_SCRIPT_THAI),
    NOTO("Tifinagh-Regular", HB_SCRIPT_TIFINAGH),
    NOTO("-Bold", HB_SCRIPT_COMMON),
    NOTO("Symbols-Bold", HB_SCRIPT_COMMON),
    NOTO("Symbols2-Regular", HB_SCRIPT_COMMON),
    NOTO("Math-Regular", HB_SCRIPT_COMMON),

    // Chinese, Japanese and Korean. The first is the best, and too large to ask everyone to
    // install.
    {"opentype/noto/NotoSansCJK-Bold.ttc", CJK_PACKAGE, HB_SCRIPT_COMMON, true},
    {"truetype/wqy/wqy-microhei.ttc", "fonts-wqy-microhei", HB_SCRIPT_COMMON, true},
    {"truetype/droid/DroidSansFallbackFull.ttf", "fonts-droid-fallback", HB_SCRIPT_COMMON, true},
};

static bool is_east_asian(uint32_t character) {
    // Punctuation and full-width forms belong to no one script.
    enum { FIRST_MARK = 0x3000, LAST_MARK = 0x30ff, FIRST_WIDE = 0xff00, LAST_WIDE = 0xffef };
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA ||
           script == HB_SCRIPT_KATAKANA || script == HB_SCRIPT_HANGUL ||
           script == HB_SCRIPT_BOPOMOFO || (character >= FIRST_MARK && character <= LAST_MARK) ||
           (character >= FIRST_WIDE && character <= LAST_WIDE);
}

const char *fonts_advice(uint32_t character) {
    return is_east_asian(character)
               ? "For Chinese, Japanese and Korean, install the Debian package " CJK_PACKAGE "."
               : "It is drawn as an empty box. Use another character.";
}
