// Palettes as editors and people save them, and the slots that they become.
#include "harness.h"

#include "import/palette/palette.h"

#include <string.h>

#define BOM "\xef\xbb\xbf"
#define GIMP "GIMP Palette\n"

typedef struct Imported {
    const char *slots; // As "name=#rrggbb", with spaces between. NULL when the file was refused.
    const char *title;
    size_t problem_count;
    Diagnostic problem; // The first.
} Imported;

static const char *kept(const char *text) {
    return text ? format("%s", text) : NULL;
}

static Imported import_bytes(const char *bytes, size_t size) {
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {&arena};
    Palette palette;
    Imported result = {0};
    if (palette_read(&palette, write_bytes("colours", bytes, size), &diagnostics)) {
        json_t *choices = json_array();
        json_t *document = palette_document(&palette, "a.b", "A", choices, &arena);
        json_t *block = json_array_get(json_object_get(document, "blocks"), 0);
        const char *name = NULL;
        json_t *color = NULL;
        json_object_foreach(json_object_get(json_object_get(block, "p"), "slots"), name, color) {
            const char *slot = format("%s=%s", name, json_string_value(color));
            result.slots = result.slots ? format("%s %s", result.slots, slot) : slot;
        }
        result.title = kept(palette.title);
        json_decref(document);
        json_decref(choices);
    }
    result.problem_count = diagnostics.count;
    result.problem = diagnostics.items[0];
    result.problem.message = kept(result.problem.message);
    result.problem.hint = kept(result.problem.hint);
    kiln_arena_release(&arena);
    return result;
}

static Imported import_text(const char *text) {
    return import_bytes(text, strlen(text));
}

static const char *slots_of(const char *text) {
    Imported result = import_text(text);
    if (result.problem_count > 0) {
        fail_msg("%s", result.problem.message);
    }
    return result.slots;
}

static Diagnostic refusal_of(const char *text, const char *code, int line, int column) {
    Imported result = import_text(text);
    assert_null(result.slots);
    assert_string_equal(result.problem.code, code);
    assert_int_equal(result.problem.line, line);
    assert_int_equal(result.problem.column, column);
    assert_true(result.problem.file && result.problem.hint);
    return result.problem;
}

TEST(a_gimp_palette_reads_the_same_however_it_was_saved) {
    static const char *const files[] = {
        GIMP "Name: Dusk\nColumns: 4\n#\n255 128   0\tsun\n  0  16  32\tsea\n",
        BOM "GIMP Palette\r\nName: Dusk \r\n\r\n255\t128\t0\tsun  \r\n# a\r\n000 016 032 sea",
        "\ngimp palette\r#Palette Name: Dusk\r#Colors: 2\r255 128 0 sun\r0 16 32 sea\r\r",
    };
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        assert_string_equal(slots_of(files[i]), "sun=#ff8000 sea=#001020");
        assert_string_equal(import_text(files[i]).title, "Dusk");
    }
}

TEST(a_hex_list_reads_the_same_however_it_was_saved) {
    static const char *const files[] = {
        "ff8800\n001122\n",
        (BOM "FF8800\r\n\r\n001122"),
        "# warm\n#FF8800 ; sun\n;cold\n  #001122\t// sea\n#\n",
        "0xff8800,\n0X001122;\n",
        "#f80\n#012f\n",
        "ff8800ff\n001122FF\n",
        ";paint.net Palette File\n;Colors: 2\nFFff8800\nFF001122\n",
    };
    for (size_t i = 0; i < KILN_COUNT(files); i++) {
        assert_string_equal(slots_of(files[i]), "color-1=#ff8800 color-2=#001122");
    }
}

TEST(alpha_is_kept) {
    assert_string_equal(slots_of(GIMP "Channels: RGBA\n1 2 3 128 mist\n1 2 3 255 ink\n1 2 3 0\n"),
                        "mist=#01020380 ink=#010203 color-3=#01020300");
    assert_string_equal(slots_of("01020380 mist\n#1238\n"), "mist=#01020380 color-2=#11223388");
    assert_string_equal(slots_of("; Paint.NET\n80010203\n"), "color-1=#01020380");
}

TEST(alpha_that_may_have_lost_its_header_gets_a_warning) {
    Imported result = import_text("ff102030\nff405060\n");
    assert_string_equal(result.slots, "color-1=#ff102030 color-2=#ff405060");
    assert_int_equal(result.problem.severity, SEVERITY_WARNING);
    assert_string_equal(result.problem.code, "ambiguous-alpha");

    result = import_text(GIMP "1 2 3 128\n4 5 6 255 ink\n");
    assert_string_equal(result.problem.code, "ambiguous-alpha");
    assert_string_equal(slots_of(GIMP "1 2 3 1\n4 5 6 2\n"), "1=#010203 2=#040506");
}

TEST(slots_get_valid_names_of_their_own) {
    assert_string_equal(slots_of(GIMP "0 0 1 Dark Red (old)\n0 0 2 Crème Brûlée\n0 0 3 50% grey\n"),
                        "dark-red-old=#000001 creme-brulee=#000002 50-grey=#000003");
    assert_string_equal(slots_of(GIMP "0 0 1 Red\n0 0 2 red\n0 0 3 red 2\n"),
                        "red=#000001 red-3=#000002 red-2=#000003");
    assert_string_equal(
        slots_of(GIMP "0 0 1\n0 0 2 Untitled\n0 0 10 #00000A\n0 0 4 赤\n0 0 5 color-1\n"),
        "color-1-2=#000001 color-2=#000002 color-3=#00000a color-4=#000004 "
        "color-1=#000005");

    const char *line = format("0 0 0 %s\n", repeated("a", 200));
    const char *stem = repeated("a", 91);
    assert_string_equal(slots_of(format(GIMP "%s%s", line, line)),
                        format("%s=#000000 %s-2=#000000", stem, stem));
}

TEST(a_bad_line_is_reported_where_it_goes_wrong) {
    refusal_of(GIMP "0 0 0\r\n10 256 10 loud\r\n", "out-of-range", 3, 4);
    refusal_of(GIMP "1 2 99999999999999999999\n", "out-of-range", 2, 5);
    refusal_of(GIMP "0.5 0.5 0.5\n", "bad-color", 2, 1);
    refusal_of(GIMP "1 -2 3\n", "bad-color", 2, 3);
    assert_string_equal(refusal_of(GIMP "1 2\n", "bad-color", 2, 4).message, "blue is missing");
    refusal_of(GIMP "Channels: RGBA\n1 2 3 red\n", "bad-color", 3, 7);
    refusal_of(GIMP "Channels: CMYK\n", "bad-value", 2, 11);

    refusal_of("ff8800\n  #ff880\n", "bad-color", 2, 3);
    refusal_of("ff8800\n#ff88oo\n", "bad-color", 2, 1);
    refusal_of("ff8800, 001122\n", "bad-color", 1, 9);
    refusal_of("ff8800;001122\n", "bad-color", 1, 8);
    assert_non_null(strstr(refusal_of("255 128 0 sun\n", "bad-color", 1, 1).hint, "GIMP Palette"));
    assert_non_null(strstr(refusal_of("# Mine\n" GIMP, "bad-color", 2, 1).hint, "first line"));
    assert_int_equal(import_text("red\nff8800\ngreen\n").problem_count, 2);
}

TEST(a_cause_that_cannot_be_seen_is_named) {
    assert_non_null(strstr(refusal_of("ff8800\xc2\xa0\n", "bad-color", 1, 1).hint, "no-break"));
    assert_non_null(strstr(refusal_of(GIMP "1\xc2\xa0 2 3\n", "bad-color", 2, 1).hint, "no-break"));

    Imported result = import_text(GIMP "1 2 3 ink\n4 5 6 cr\xe8me\n");
    assert_string_equal(result.slots, "ink=#010203 cr-me=#040506");
    assert_int_equal(result.problem.severity, SEVERITY_WARNING);
    assert_string_equal(result.problem.code, "encoding");
    assert_int_equal(result.problem.line, 3);
    assert_string_equal(slots_of(GIMP "# Ren\xe9\n1 2 3 ink\n"), "ink=#010203");
}

TEST(a_palette_holds_256_colours) {
    assert_non_null(strstr(slots_of(repeated("102030\n", 256)), "color-256=#102030"));
    assert_string_equal(refusal_of(repeated("102030\n", 300), "too-many", 257, 1).message,
                        "the file has 300 colours, over a palette's limit of 256");
}

TEST(what_is_not_a_palette_gets_one_error) {
    refusal_of("", "no-colors", 1, 1);
    refusal_of(GIMP "Name: Nothing\n", "no-colors", 1, 1);
    refusal_of("JASC-PAL\n0100\n1\n0 0 0\n", "not-palette", 1, 1);
    refusal_of("\n<!DOCTYPE html>\n", "not-palette", 1, 1);

    static const char picture[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    assert_string_equal(import_bytes(picture, sizeof picture).problem.code, "not-palette");
    static const char wide[] = "\xff\xfeG\0I\0M\0P\0";
    assert_string_equal(import_bytes(wide, sizeof wide).problem.code, "encoding");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gimp_palette_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_hex_list_reads_the_same_however_it_was_saved),
        cmocka_unit_test(alpha_is_kept),
        cmocka_unit_test(alpha_that_may_have_lost_its_header_gets_a_warning),
        cmocka_unit_test(slots_get_valid_names_of_their_own),
        cmocka_unit_test(a_bad_line_is_reported_where_it_goes_wrong),
        cmocka_unit_test(a_cause_that_cannot_be_seen_is_named),
        cmocka_unit_test(a_palette_holds_256_colours),
        cmocka_unit_test(what_is_not_a_palette_gets_one_error),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
