// Unit literals and colours.
#include "support/test.h"

#include "document/unit.h"

#include <string.h>

static int32_t steps(KilnUnit unit, const char *text) {
    int32_t value = 0;
    assert_true(kiln_unit_parse(unit, text, strlen(text), &value));
    return kiln_unit_to_steps(unit, value);
}

TEST(literals_land_on_their_grid) {
    assert_int_equal(steps(KILN_UNIT_LENGTH, "3.85m"), 3850);
    assert_int_equal(steps(KILN_UNIT_LENGTH, "385 cm"), 3850);
    assert_int_equal(steps(KILN_UNIT_LENGTH, "-.5mm"), -1);
    assert_int_equal(steps(KILN_UNIT_LENGTH, "+1000000mm"), 1000000);
    assert_int_equal(steps(KILN_UNIT_TIME, "1.2s"), 72);
    assert_int_equal(steps(KILN_UNIT_TIME, "72t"), 72);
    assert_int_equal(steps(KILN_UNIT_TIME, "250ms"), 15);
    assert_int_equal(steps(KILN_UNIT_ANGLE, "90\u00b0"), 16384);
    assert_int_equal(steps(KILN_UNIT_ANGLE, "0.25turn"), 16384);
    assert_int_equal(steps(KILN_UNIT_SPIN, "0.25deg/s"), 46);
    assert_int_equal(steps(KILN_UNIT_SPEED, "30cm/s"), 300);
    assert_int_equal(steps(KILN_UNIT_RATIO, "12.34%"), 1234);
    assert_int_equal(steps(KILN_UNIT_DURATION, "2.5ms"), 25);
    assert_int_equal(steps(KILN_UNIT_FREQUENCY, "1.2kHz"), 120000);
    assert_int_equal(steps(KILN_UNIT_LEVEL, "-6.5dB"), -65);
    assert_int_equal(steps(KILN_UNIT_INTERVAL, "0.25st"), 25);
}

TEST(what_is_not_a_length_is_refused) {
    static const char *const texts[] = {"",   "m",  "1",    "1.m", "1e3m", "1  m",
                                        "1s", "1M", "--1m", "1m ", "1,5m"};
    for (size_t i = 0; i < KILN_COUNT(texts); i++) {
        assert_false(kiln_unit_parse(KILN_UNIT_LENGTH, texts[i], strlen(texts[i]), &(int32_t){0}));
    }
}

TEST(a_huge_number_saturates_and_does_not_wrap) {
    assert_true(steps(KILN_UNIT_LENGTH, "4294967296000000000000001m") > 30000000);
    assert_true(steps(KILN_UNIT_ANGLE, "-99999999999turn") < -30000000);
}

TEST(printing_is_short_and_reads_back_the_same) {
    KilnArena arena = {0};
    assert_string_equal(kiln_unit_print(&arena, KILN_UNIT_LENGTH, KILN_MILLI(-50)), "-0.05m");
    assert_string_equal(kiln_unit_print(&arena, KILN_UNIT_ANGLE, KILN_ONE / 8), "45deg");
    for (KilnUnit unit = KILN_UNIT_LENGTH; unit <= KILN_UNIT_INTERVAL; unit++) {
        for (int32_t count = -70000; count <= 70000; count += 37) {
            assert_int_equal(
                steps(unit, kiln_unit_print(&arena, unit, kiln_unit_from_steps(unit, count))),
                count);
        }
    }
    kiln_arena_release(&arena);
}

TEST(colours_have_three_six_or_eight_digits) {
    KilnColor color;
    assert_true(kiln_color_parse("#f80", &color));
    assert_memory_equal(&color, (&(KilnColor){255, 136, 0, 255}), sizeof color);
    assert_true(kiln_color_parse("#0A1b2C3d", &color));
    assert_memory_equal(&color, (&(KilnColor){10, 27, 44, 61}), sizeof color);
    assert_false(kiln_color_parse("#ff880", &color));
    assert_false(kiln_color_parse("ff8800", &color));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(literals_land_on_their_grid),
        cmocka_unit_test(what_is_not_a_length_is_refused),
        cmocka_unit_test(a_huge_number_saturates_and_does_not_wrap),
        cmocka_unit_test(printing_is_short_and_reads_back_the_same),
        cmocka_unit_test(colours_have_three_six_or_eight_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
