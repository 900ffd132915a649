// The flash meter, on either side of each of WCAG's thresholds.
#include "support/test.h"

#include "gate/look/flash.h"

enum { BLACK = 0, WHITE = 0xffffff, RED = 0xff0000 };

// A box of one colour, that changes to another and back.
typedef struct Strobe {
    uint32_t first, second;
    KilnTicks half_period;
    int columns, rows; // The whole frame if zero.
    int changes;       // It stops after this many. Never if zero.
    int spacing;       // Only every so many columns change. All if zero.
    bool fades, cuts;
} Strobe;

static void paint(Image *frame, Strobe strobe, KilnTicks tick) {
    int changes = tick / strobe.half_period;
    changes = strobe.changes ? kiln_min(changes, strobe.changes) : changes;
    float way = strobe.fades ? (float)(tick % strobe.half_period) / (float)strobe.half_period : 0;
    KilnColor rest = kiln_rgb(strobe.first);
    KilnColor now = kiln_color_mix(rest, kiln_rgb(strobe.second), changes % 2 ? 1 - way : way);
    for (int y = 0; y < FLASH_ROWS; y++) {
        for (int x = 0; x < FLASH_COLUMNS; x++) {
            bool inside = (!strobe.columns || (x < strobe.columns && y < strobe.rows)) &&
                          (!strobe.spacing || x % strobe.spacing == 0);
            memcpy(image_at(frame, x, y), inside ? &now : &rest, IMAGE_PIXEL_SIZE);
        }
    }
}

// The worst reading of two seconds.
static FlashReading measure(Strobe strobe) {
    Gamma gamma;
    gamma_init(&gamma);
    Image frame = {0};
    FlashMeter *meter = test_calloc(1, sizeof *meter);
    assert_true(image_create(&frame, FLASH_COLUMNS, FLASH_ROWS));
    FlashReading worst = {0};
    for (KilnTicks tick = 0; tick < 2 * KILN_TICK_RATE; tick++) {
        paint(&frame, strobe, tick);
        if (strobe.cuts) {
            flash_cut(meter);
        }
        FlashReading reading = flash_measure(meter, &gamma, &frame, tick);
        worst = reading.share > worst.share ? reading : worst;
    }
    image_release(&frame);
    test_free(meter);
    return worst;
}

static bool fails(Strobe strobe) {
    return measure(strobe).share > FLASH_AREA_LIMIT;
}

TEST(three_flashes_a_second_pass_and_any_more_fail) {
    assert_false(fails((Strobe){BLACK, WHITE, 10}));
    assert_true(fails((Strobe){BLACK, WHITE, 9}));
    assert_true(fails((Strobe){BLACK, WHITE, 1}));
    assert_false(fails((Strobe){BLACK, WHITE, 2, .changes = 6}));
    assert_true(fails((Strobe){BLACK, WHITE, 2, .changes = 7}));
}

// The greys 89 and 90 have luminances of 0.0999 and 0.1022.
TEST(a_flash_changes_luminance_by_a_tenth) {
    assert_false(fails((Strobe){BLACK, 0x595959, 4}));
    assert_true(fails((Strobe){BLACK, 0x5a5a5a, 4}));
}

// The greys 231 and 232 have luminances of 0.799 and 0.807.
TEST(a_flash_has_its_darker_side_below_eight_tenths) {
    assert_true(fails((Strobe){0xe7e7e7, WHITE, 4}));
    assert_false(fails((Strobe){0xe8e8e8, WHITE, 4}));
}

// No one step of this is a tenth: the largest is from grey 107 to 128, which is 0.07.
TEST(a_transition_runs_from_a_valley_to_a_peak) {
    assert_true(fails((Strobe){BLACK, 0x808080, 6, .fades = true}));
    assert_false(fails((Strobe){BLACK, WHITE, 30, .fades = true}));
}

// A field is 16 by 9 pixels, and a quarter of that is 36.
TEST(a_quarter_of_a_field_may_flash) {
    assert_false(fails((Strobe){BLACK, WHITE, 4, 6, 6}));
    FlashReading reading = measure((Strobe){BLACK, WHITE, 4, 8, 5});
    assert_near(reading.share, 40.0 / 144, 1e-6);
    assert_near(reading.area.max.x, 8.0 / 48, 1e-6);
    assert_near(reading.area.min.y, 22.0 / 27, 1e-6);
}

TEST(areas_add_up_within_a_field_and_not_across_the_screen) {
    assert_true(fails((Strobe){BLACK, WHITE, 4, .spacing = 3}));
    assert_false(fails((Strobe){BLACK, WHITE, 4, .spacing = 4}));
    assert_false(fails((Strobe){BLACK, WHITE, 4, FLASH_COLUMNS, 2}));
}

// Grey 127 is as bright as red, and lies 0.26 from it in (u', v'). Red 160 has a luminance of 0.07.
TEST(saturated_red_flashes_with_no_change_in_luminance) {
    assert_int_equal(measure((Strobe){0x7f7f7f, RED, 4}).kind, FLASH_RED);
    assert_true(fails((Strobe){0x7f7f7f, RED, 4}));
    assert_true(fails((Strobe){BLACK, 0xa00000, 4}));
    assert_false(fails((Strobe){0x7f7f7f, RED, 10}));
}

// In light, #e06060 is only 76% red, and two reds of one hue are no distance apart.
TEST(other_changes_of_colour_are_no_red_flash) {
    assert_false(fails((Strobe){0x888888, 0xe06060, 4}));
    assert_false(fails((Strobe){0xe00000, RED, 4}));
    assert_false(fails((Strobe){0x7f7f7f, 0x009400, 4}));
    assert_false(fails((Strobe){BLACK, 0x080000, 4}));
}

TEST(a_cut_is_no_transition) {
    assert_false(fails((Strobe){BLACK, WHITE, 4, .cuts = true}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_flashes_a_second_pass_and_any_more_fail),
        cmocka_unit_test(a_flash_changes_luminance_by_a_tenth),
        cmocka_unit_test(a_flash_has_its_darker_side_below_eight_tenths),
        cmocka_unit_test(a_transition_runs_from_a_valley_to_a_peak),
        cmocka_unit_test(a_quarter_of_a_field_may_flash),
        cmocka_unit_test(areas_add_up_within_a_field_and_not_across_the_screen),
        cmocka_unit_test(saturated_red_flashes_with_no_change_in_luminance),
        cmocka_unit_test(other_changes_of_colour_are_no_red_flash),
        cmocka_unit_test(a_cut_is_no_transition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
