// Where labels put their glyphs, and what they fill.
#include "render/easel.h"

#include <math.h>

// From Inter's own tables: its capitals are 2,048 units high, in an em of 2,816.
#define CAPITAL_HEIGHT (2048.0 / 2816)

static KilnRect draw_label(Easel *easel, KilnLabel label) {
    kiln_draw_label(easel->list, label, WHITE);
    easel_draw(easel);
    return easel_painted_bounds(easel);
}

EASEL_TEST(capitals_stand_on_the_baseline_and_reach_their_height) {
    KilnRect bounds = draw_label(easel, (KilnLabel){"H", {10, 20}, .size = 80});
    assert_near(bounds.min.y, 20, 0);
    assert_near(bounds.max.y, ceil(20 + 80 * CAPITAL_HEIGHT), 0);
}

EASEL_TEST(alignment_puts_the_text_after_around_or_before_its_point) {
    KilnLabel label = {"HH", {50, 20}, .size = 20, .align = KILN_ALIGN_LEFT};
    assert_in_range(draw_label(easel, label).min.x, 50, 52);

    label.align = KILN_ALIGN_CENTRE;
    KilnRect bounds = draw_label(easel, label);
    assert_near(50 - bounds.min.x, bounds.max.x - 50, 0);

    label.align = KILN_ALIGN_RIGHT;
    assert_in_range(draw_label(easel, label).max.x, 48, 50);
}

EASEL_TEST(long_text_shrinks_about_the_middle_of_its_capitals) {
    KilnRect bounds = draw_label(easel, (KilnLabel){"HHHHH", {10, 20}, 80, .max_width = 60});
    assert_in_range(bounds.max.x, 68, 70);
    assert_near((bounds.min.y + bounds.max.y) / 2, 20 + 80 * CAPITAL_HEIGHT / 2, 0.5);

    bounds = draw_label(easel, (KilnLabel){"I", {10, 20}, 80, .max_width = 60});
    assert_near(bounds.min.y, 20, 0);
}

// Inter's I is a rectangle, so growing it adds a band along its sides and a disc at its corners.
EASEL_TEST(growing_adds_an_even_band_and_never_darkens) {
    const double height = 80 * CAPITAL_HEIGHT;
    KilnLabel label = {"I", {30, 20}, .size = 80};
    kiln_draw_label(easel->list, label, WHITE);
    double area = easel_draw(easel);
    double perimeter = 2 * (height + area / height);

    label.grow = 5;
    kiln_draw_label(easel->list, label, kiln_flat((KilnColor){255, 255, 255, 51}));
    assert_within_percent(easel_draw(easel) * 5, area + perimeter * 5 + PI * 5 * 5, 1);
}

EASEL_TEST(the_hole_in_a_letter_stays_open) {
    draw_label(easel, (KilnLabel){"O", {50, 20}, 80, .align = KILN_ALIGN_CENTRE});
    assert_pixel(easel, 50, 49, 0);
    assert_pixel(easel, 50, 24, 0xffffffff);
}

EASEL_TEST(text_turns_and_scales_with_its_group) {
    kiln_draw_label(easel->list, (KilnLabel){"go", {5, 30}, 60, .font = KILN_FONT_COMIC}, WHITE);
    double upright = easel_draw(easel);

    kiln_draw_begin(easel->list, kiln_group(kiln_transform(POINT(60, 10), 0.25F, 100, false)));
    kiln_draw_label(easel->list, (KilnLabel){"go", {0, 0}, 0.6F, .font = KILN_FONT_COMIC}, WHITE);
    assert_within_percent(easel_draw(easel), upright, 0.2);
    KilnRect bounds = easel_painted_bounds(easel);
    assert_true(bounds.max.y - bounds.min.y > bounds.max.x - bounds.min.x);
}

// A word in Devanagari hangs from one unbroken headline, which signs for missing glyphs would not.
EASEL_TEST(a_devanagari_word_is_joined_along_its_top) {
    KilnRect bounds = draw_label(easel, (KilnLabel){"कमल", {2, 30}, .size = 40});
    assert_true(bounds.max.x - bounds.min.x > 60);
    for (int x = (int)bounds.min.x + 1; x < (int)bounds.max.x - 1; x++) {
        assert_true(easel_pixel(easel, x, (int)bounds.max.y - 3).a > 250);
    }
}

EASEL_TEST(a_rasteriser_without_fonts_leaves_text_out) {
    raster_destroy(easel->raster);
    easel->raster = raster_create(NULL);
    kiln_draw_label(easel->list, (KilnLabel){"H", {10, 20}, .size = 80}, WHITE);
    kiln_draw_rect(easel->list, RECT(0, 0, 2, 2), 0, WHITE);
    assert_near(easel_draw(easel), 4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        easel_test(capitals_stand_on_the_baseline_and_reach_their_height),
        easel_test(alignment_puts_the_text_after_around_or_before_its_point),
        easel_test(long_text_shrinks_about_the_middle_of_its_capitals),
        easel_test(growing_adds_an_even_band_and_never_darkens),
        easel_test(the_hole_in_a_letter_stays_open),
        easel_test(text_turns_and_scales_with_its_group),
        easel_test(a_devanagari_word_is_joined_along_its_top),
        easel_test(a_rasteriser_without_fonts_leaves_text_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
