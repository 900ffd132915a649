// Shaping: which glyphs a line gets, and in what order.
#include "support/test.h"

#include "media/fonts.h"

#include <string.h>

#define ALEF "\u05d0"
#define BET "\u05d1"
#define ARABIC_BEH "\u0628"
#define UNASSIGNED "\U000efffd"

static Fonts *fonts;

static TextLine shape(KilnFont font, const char *text) {
    TextLine line;
    assert_int_equal(fonts_shape(fonts, font, text, &line, NULL), KILN_OK);
    return line;
}

// A glyph's curves stay where they are, so their address tells glyphs apart.
static const GlyphCurve *glyph_of(KilnFont font, const char *character) {
    TextLine line = shape(font, character);
    assert_int_equal(line.count, 1);
    return line.glyphs[0].curves;
}

// `expected` has a character for each glyph from left to right, and then NULL.
static void assert_order(const char *text, const char *const *expected) {
    uint32_t count = 0;
    for (; expected[count]; count++) {
        const GlyphCurve *glyph = glyph_of(KILN_FONT_INTERFACE, expected[count]);
        TextLine line = shape(KILN_FONT_INTERFACE, text);
        assert_true(count < line.count);
        assert_ptr_equal(line.glyphs[count].curves, glyph);
    }
    assert_int_equal(shape(KILN_FONT_INTERFACE, text).count, count);
}

#define ORDER(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(empty_text_has_no_glyphs_and_a_space_has_only_width) {
    assert_int_equal(shape(KILN_FONT_INTERFACE, "").count, 0);
    TextLine space = shape(KILN_FONT_INTERFACE, " ");
    assert_int_equal(space.glyphs[0].curve_count, 0);
    assert_near(space.width, 0.25, 0.1);
}

TEST(pairs_are_kerned) {
    float apart = shape(KILN_FONT_INTERFACE, "A").width + shape(KILN_FONT_INTERFACE, "V").width;
    assert_true(shape(KILN_FONT_INTERFACE, "AV").width < apart - 0.03F);
}

TEST(a_letter_and_its_accent_become_the_accented_letter) {
    assert_ptr_equal(glyph_of(KILN_FONT_COMIC, "e\u0301"), glyph_of(KILN_FONT_COMIC, "\u00e9"));
}

TEST(the_comic_font_has_its_own_latin_and_borrows_cyrillic) {
    assert_ptr_not_equal(glyph_of(KILN_FONT_COMIC, "a"), glyph_of(KILN_FONT_INTERFACE, "a"));
    assert_ptr_equal(glyph_of(KILN_FONT_COMIC, "Ж"), glyph_of(KILN_FONT_INTERFACE, "Ж"));
}

TEST(other_scripts_and_symbols_find_a_face) {
    static const char *const characters[] = {
        ALEF, ARABIC_BEH, "Ա", "ক", "ᐁ", "Ꭰ", "क", "ሀ",      "ა", "ક", "ਕ", "ಕ", "ក",
        "ກ",  "ക",        "က", "କ", "ක", "க", "క", "\u0780", "ก", "ⴰ", "♞", "∰"};
    const GlyphCurve *missing = glyph_of(KILN_FONT_INTERFACE, UNASSIGNED);
    for (size_t i = 0; i < KILN_COUNT(characters); i++) {
        assert_ptr_not_equal(glyph_of(KILN_FONT_INTERFACE, characters[i]), missing);
    }
}

TEST(arabic_letters_join) {
    const GlyphCurve *alone = glyph_of(KILN_FONT_INTERFACE, ARABIC_BEH);
    TextLine line = shape(KILN_FONT_INTERFACE, ARABIC_BEH ARABIC_BEH ARABIC_BEH);
    assert_int_equal(line.count, 3);
    for (uint32_t i = 0; i < line.count; i++) {
        assert_ptr_not_equal(line.glyphs[i].curves, alone);
    }
}

// The expected orders are those of Unicode Standard Annex 9.
TEST(right_to_left_runs_are_reversed_within_a_left_to_right_line) {
    assert_order("a " ALEF " " BET " b", ORDER("a", " ", BET, " ", ALEF, " ", "b"));
}

TEST(a_right_to_left_line_keeps_its_latin_and_its_numbers_in_reading_order) {
    assert_order(ALEF " ab!", ORDER("!", "a", "b", " ", ALEF));
    assert_order(ALEF " 1.5% " BET, ORDER(BET, " ", "1", ".", "5", "%", " ", ALEF));
    assert_order(ALEF " 1 2", ORDER("2", " ", "1", " ", ALEF));
}

TEST(brackets_are_mirrored_in_a_right_to_left_line) {
    assert_order(ALEF "(" BET ")", ORDER("(", BET, ")", ALEF));
}

TEST(a_pair_of_brackets_stays_round_its_words) {
    assert_order(ALEF " a (b)", ORDER("a", " ", "(", "b", ")", " ", ALEF));
}

TEST(a_right_to_left_language_decides_a_line_that_opens_in_latin) {
    assert_order("a " ALEF "!", ORDER("a", " ", ALEF, "!"));
    fonts_set_language(fonts, "he-IL");
    assert_order("a " ALEF "!", ORDER("!", ALEF, " ", "a"));
    assert_order("ab!", ORDER("a", "b", "!"));
    fonts_set_language(fonts, "her");
    assert_order("a " ALEF "!", ORDER("a", " ", ALEF, "!"));
    fonts_set_language(fonts, NULL);
}

// Three characters make the one letter "ksha", and a short "i" is written before its consonant.
TEST(devanagari_joins_consonants_and_moves_vowels) {
    glyph_of(KILN_FONT_INTERFACE, "\u0915\u094d\u0937");
    const GlyphCurve *consonant = glyph_of(KILN_FONT_INTERFACE, "\u0915");
    TextLine line = shape(KILN_FONT_INTERFACE, "\u0915\u093f");
    assert_int_equal(line.count, 2);
    assert_ptr_equal(line.glyphs[1].curves, consonant);
}

TEST(thai_marks_stack_and_take_no_room) {
    float bare = shape(KILN_FONT_INTERFACE, "\u0e17").width;
    TextLine line = shape(KILN_FONT_INTERFACE, "\u0e17\u0e35\u0e48");
    assert_int_equal(line.count, 3);
    assert_near(line.width, bare, 1e-6);
}

TEST(the_first_character_that_no_font_has_is_told_once) {
    fonts_take_missing(fonts);
    shape(KILN_FONT_COMIC, "中 あ 한");
    assert_int_equal(fonts_take_missing(fonts), 0);
    shape(KILN_FONT_COMIC, "a" UNASSIGNED "\U000efffc");
    assert_int_equal(fonts_take_missing(fonts), 0xefffd);
    assert_int_equal(fonts_take_missing(fonts), 0);
}

TEST(bytes_that_are_not_utf8_become_replacement_characters) {
    assert_order("a\xff\xc3", ORDER("a", "\ufffd", "\ufffd"));
}

TEST(an_unknown_font_is_refused) {
    TextLine line;
    assert_int_equal(fonts_shape(fonts, (KilnFont)2, "a", &line, NULL), KILN_MISUSE);
}

TEST(a_missing_font_names_its_package) {
    KilnError error;
    assert_null(fonts_open_folder("tests/media", &error));
    assert_int_equal(error.status, KILN_NOT_FOUND);
    assert_non_null(strstr(error.message, "fonts-inter"));
    assert_non_null(strstr(error.message, "tests/media/opentype/inter/Inter-Bold.otf"));
}

// The folder has the real fonts, but for Comic Neue, which is an empty file.
TEST(a_font_is_not_read_until_it_is_needed_and_a_damaged_one_names_its_package) {
    KilnError error;
    Fonts *damaged = fonts_open_folder(DAMAGED_FONT_FOLDER, &error);
    assert_non_null(damaged);

    TextLine line;
    assert_int_equal(fonts_shape(damaged, KILN_FONT_INTERFACE, "a", &line, &error), KILN_OK);
    assert_int_equal(fonts_shape(damaged, KILN_FONT_COMIC, "a", &line, &error), KILN_CORRUPT);
    assert_non_null(strstr(error.message, "fonts-comic-neue"));
    fonts_close(damaged);
}

static int open_fonts(__attribute__((unused)) void **state) {
    fonts = fonts_open(NULL);
    return fonts ? 0 : -1;
}

static int close_fonts(__attribute__((unused)) void **state) {
    fonts_close(fonts);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_text_has_no_glyphs_and_a_space_has_only_width),
        cmocka_unit_test(pairs_are_kerned),
        cmocka_unit_test(a_letter_and_its_accent_become_the_accented_letter),
        cmocka_unit_test(the_comic_font_has_its_own_latin_and_borrows_cyrillic),
        cmocka_unit_test(other_scripts_and_symbols_find_a_face),
        cmocka_unit_test(arabic_letters_join),
        cmocka_unit_test(right_to_left_runs_are_reversed_within_a_left_to_right_line),
        cmocka_unit_test(a_right_to_left_line_keeps_its_latin_and_its_numbers_in_reading_order),
        cmocka_unit_test(brackets_are_mirrored_in_a_right_to_left_line),
        cmocka_unit_test(a_pair_of_brackets_stays_round_its_words),
        cmocka_unit_test(a_right_to_left_language_decides_a_line_that_opens_in_latin),
        cmocka_unit_test(devanagari_joins_consonants_and_moves_vowels),
        cmocka_unit_test(thai_marks_stack_and_take_no_room),
        cmocka_unit_test(the_first_character_that_no_font_has_is_told_once),
        cmocka_unit_test(bytes_that_are_not_utf8_become_replacement_characters),
        cmocka_unit_test(an_unknown_font_is_refused),
        cmocka_unit_test(a_missing_font_names_its_package),
        cmocka_unit_test(a_font_is_not_read_until_it_is_needed_and_a_damaged_one_names_its_package),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
