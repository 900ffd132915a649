// Glazes: each kind of wash, blend and pattern, and what they leave alone.
#include "render/easel.h"

#include "render/scatter.h"

#include <math.h>

#define IN_PLACE kiln_translation(POINT(0, 0))
#define WHOLE RECT(0, 0, EASEL_SIDE, EASEL_SIDE)
#define GREY kiln_flat(kiln_rgb(0x808080))

enum { PIXELS = EASEL_SIDE * EASEL_SIDE, PATTERNS = KILN_PATTERN_SCALES + 1, PERIOD = 64 };

// Pure red, green and blue, so that each channel of a pixel is the share of one colour.
static KilnWash primaries(KilnWashKind kind, KilnPoint at, float unit) {
    return (KilnWash){kind, .blend = KILN_BLEND_NORMAL,
                      .colors = {kiln_rgb(0xff0000), kiln_rgb(0x00ff00), kiln_rgb(0x0000ff)},
                      .strength = 1, .place = kiln_transform(at, 0, unit, false)};
}

static KilnWash flat(uint32_t color, KilnBlend blend) {
    return (KilnWash){KILN_WASH_FLAT, .blend = blend, .colors = {kiln_rgb(color)}, .strength = 1};
}

static void begin_glaze(Easel *easel, KilnTransform transform, KilnGlaze glaze) {
    KilnGroup group = kiln_group(transform);
    group.glaze = &glaze;
    kiln_draw_begin(easel->list, group);
}

static void fill(Easel *easel, KilnWash wash, KilnPaint paint) {
    begin_glaze(easel, IN_PLACE, (KilnGlaze){{wash}, 1});
    kiln_draw_rect(easel->list, WHOLE, 0, paint);
    easel_draw(easel);
}

static KilnColor washed(Easel *easel, KilnWash wash, uint32_t color) {
    fill(easel, wash, kiln_flat(kiln_rgb(color)));
    return easel_pixel(easel, 50, 50);
}

EASEL_TEST(each_blend_meets_the_colour_under_it_in_its_own_way) {
    // (0.2, 0.6, 1) over (0.8, 0.6, 0.2), which is neither light nor dark.
    static const uint32_t expected[] = {
        [KILN_BLEND_SHADE] = 0x3399ffff,    [KILN_BLEND_NORMAL] = 0x3399ffff,
        [KILN_BLEND_MULTIPLY] = 0x295c33ff, [KILN_BLEND_SCREEN] = 0xd6d6ffff,
        [KILN_BLEND_ADD] = 0xffffffff,
    };
    for (size_t blend = 0; blend < KILN_COUNT(expected); blend++) {
        washed(easel, flat(0x3399ff, (KilnBlend)blend), 0xcc9933);
        assert_pixel(easel, 50, 50, expected[blend]);
    }
}

EASEL_TEST(strength_and_translucency_each_count_for_less) {
    KilnWash wash = flat(0xf00000, KILN_BLEND_NORMAL);
    wash.strength = 0.5F;
    washed(easel, wash, 0x0000f0);
    assert_pixel(easel, 50, 50, 0x780078ff);
    wash.colors[0].a = 128;
    washed(easel, wash, 0x0000f0);
    assert_pixel(easel, 50, 50, 0x3c00b4ff);
}

EASEL_TEST(shade_keeps_the_order_of_light_and_dark_and_gives_all_of_it_the_new_hue) {
    static const uint32_t dark_to_light[] = {0x2c3044, 0x4a5068, 0x808080,
                                             0xee4b3a, 0xaab3c8, 0xffffff};
    int last = 0;
    for (size_t i = 0; i < KILN_COUNT(dark_to_light); i++) {
        KilnColor gold = washed(easel, flat(0xf0b020, KILN_BLEND_SHADE), dark_to_light[i]);
        assert_true(gold.r + gold.g + gold.b > last);
        last = gold.r + gold.g + gold.b;
        assert_true(gold.r - gold.b > 100);
        assert_near((double)(gold.g - gold.b) / (gold.r - gold.b), 144.0 / 208, 0.02);
    }
    assert_true(washed(easel, flat(0xf0b020, KILN_BLEND_SHADE), 0x4a5068).r > 0xf0 * 3 / 4);
}

EASEL_TEST(washes_go_on_in_order_and_shade_looks_through_them_to_the_art) {
    begin_glaze(easel, IN_PLACE,
                (KilnGlaze){{flat(0x000000, KILN_BLEND_NORMAL), flat(0x80c0ff, KILN_BLEND_SHADE),
                             flat(0xff8000, KILN_BLEND_MULTIPLY)},
                            3});
    kiln_draw_rect(easel->list, WHOLE, 0, GREY);
    easel_draw(easel);
    assert_pixel(easel, 50, 50, 0x806000ff);
}

EASEL_TEST(a_ramp_passes_through_its_three_colours) {
    fill(easel, primaries(KILN_WASH_RAMP, POINT(50.5F, 0), 20), GREY);
    assert_pixel(easel, 5, 9, 0xff0000ff);
    assert_pixel(easel, 35, 9, 0xbf4000ff);
    assert_pixel(easel, 50, 9, 0x00ff00ff);
    assert_pixel(easel, 60, 9, 0x008080ff);
    assert_pixel(easel, 95, 9, 0x0000ffff);
}

EASEL_TEST(a_band_fades_to_nothing_on_both_sides) {
    KilnPaint blue = kiln_flat(kiln_rgb(0x0000ff));
    fill(easel, primaries(KILN_WASH_BAND, POINT(50.5F, 0), 20), blue);
    assert_pixel(easel, 30, 9, 0x0000ffff);
    assert_pixel(easel, 40, 9, 0x800080ff);
    assert_pixel(easel, 50, 9, 0xff0000ff);
    assert_pixel(easel, 55, 9, 0xd70028ff); // A smoothstep has gone 5/32 at a quarter.
    assert_pixel(easel, 90, 9, 0x0000ffff);

    // One that falls between two pixels still lays its width of paint.
    fill(easel, primaries(KILN_WASH_BAND, POINT(50, 0), 0.2F), blue);
    assert_near(easel_pixel(easel, 49, 9).r + easel_pixel(easel, 50, 9).r, 0.2 * 255, 2);
}

EASEL_TEST(a_wash_touches_either_lines_or_all_else_as_they_are_before_any_tone) {
    KilnGlaze glaze = {{flat(0xff0000, KILN_BLEND_NORMAL), flat(0x00ff00, KILN_BLEND_NORMAL)}, 2};
    glaze.washes[1].lines = true;
    KilnGroup dim = kiln_group(IN_PLACE);
    dim.tone = kiln_tone_light(kiln_rgb(0x808080));
    KilnColor line = kiln_rgb(0x303030);

    begin_glaze(easel, IN_PLACE, glaze);
    kiln_draw_begin(easel->list, dim);
    kiln_draw_circle(easel->list, POINT(20, 50), 9, kiln_flat(line));
    kiln_draw_circle(easel->list, POINT(50, 50), 9, kiln_flat(kiln_rgb(0x303031)));
    kiln_draw_circle(easel->list, POINT(80, 50), 9,
                     kiln_linear(POINT(90, 0), line, POINT(99, 0), kiln_rgb(0xffffff)));
    easel_draw(easel);
    assert_pixel(easel, 20, 50, 0x008000ff);
    assert_pixel(easel, 50, 50, 0x800000ff);
    assert_pixel(easel, 80, 50, 0x800000ff);

    washed(easel, glaze.washes[0], 0x1b1730);
    assert_pixel(easel, 50, 50, 0x1b1730ff);
}

EASEL_TEST(a_wash_lies_in_its_own_group_whatever_is_placed_within_that) {
    kiln_draw_rect(easel->list, RECT(-99, -99, 99, 99), 0, GREY);
    const KilnPicture *picture = kiln_picture_keep(&easel->arena, easel->list);
    kiln_draw_list_clear(easel->list);

    // Mirrored and then turned a quarter, the group's x runs down the image.
    begin_glaze(easel, kiln_transform(POINT(50, 50.5F), 0.25F, 2, true),
                (KilnGlaze){{primaries(KILN_WASH_RAMP, POINT(5, 0), 10)}, 1});
    kiln_draw_picture(easel->list, picture, kiln_transform(POINT(7, 3), 0.1F, 3, false));
    easel_draw(easel);
    assert_pixel(easel, 9, 60, 0xff0000ff);
    assert_pixel(easel, 90, 40, 0x00ff00ff);
    assert_pixel(easel, 9, 20, 0x0000ffff);
}

EASEL_TEST(only_the_innermost_glaze_counts_and_text_has_none) {
    begin_glaze(easel, IN_PLACE, (KilnGlaze){{flat(0xff0000, KILN_BLEND_ADD)}, 1});
    begin_glaze(easel, IN_PLACE, (KilnGlaze){{flat(0x00ff00, KILN_BLEND_ADD)}, 1});
    kiln_draw_circle(easel->list, POINT(20, 90), 9, GREY);
    kiln_draw_end(easel->list);
    kiln_draw_circle(easel->list, POINT(50, 90), 9, GREY);
    kiln_draw_label(easel->list, (KilnLabel){"I", {50, 20}, 40, .grow = 9}, GREY);
    easel_draw(easel);
    assert_pixel(easel, 20, 90, 0x80ff80ff);
    assert_pixel(easel, 50, 90, 0xff8080ff);
    assert_pixel(easel, 55, 35, 0x808080ff);
}

EASEL_TEST(a_wash_with_bad_numbers_is_left_out) {
    KilnWash washes[] = {
        primaries(KILN_WASH_RAMP, POINT(NAN, 0), 9), primaries(KILN_WASH_BAND, POINT(0, 0), 0),
        primaries(KILN_WASH_PATTERN, POINT(0, 0), INFINITY),
        primaries(KILN_WASH_PATTERN, POINT(0, 0), 1e-20F), flat(0xff0000, KILN_BLEND_NORMAL)};
    washes[4].strength = NAN;
    for (size_t i = 0; i < KILN_COUNT(washes); i++) {
        washed(easel, washes[i], 0x808080);
        assert_pixel(easel, 50, 50, 0x808080ff);
    }
}

EASEL_TEST(a_glaze_changes_no_alpha) {
    static uint8_t alphas[PIXELS];
    KilnWash wash = primaries(KILN_WASH_PATTERN, POINT(0, 0), 9);
    wash.colors[1].a = 40;
    for (KilnRandom seed = 0; seed < 8; seed++) {
        scatter_frame(easel->list, seed, POINT(EASEL_SIDE, EASEL_SIDE));
        uint64_t bare = easel_hash(easel);
        for (int i = 0; i < PIXELS; i++) {
            alphas[i] = easel_pixel(easel, i % EASEL_SIDE, i / EASEL_SIDE).a;
        }
        const KilnPicture *picture = kiln_picture_keep(&easel->arena, easel->list);
        kiln_draw_list_clear(easel->list);
        begin_glaze(easel, IN_PLACE, (KilnGlaze){{wash}, 1});
        kiln_draw_picture(easel->list, picture, IN_PLACE);
        assert_int_not_equal(easel_hash(easel), bare);
        for (int i = 0; i < PIXELS; i++) {
            assert_int_equal(easel_pixel(easel, i % EASEL_SIDE, i / EASEL_SIDE).a, alphas[i]);
        }
        kiln_draw_list_clear(easel->list);
    }
}

// Patterns.

typedef struct Swatch {
    KilnColor pixels[PIXELS];
} Swatch;

// `at` is in the pattern's units, and `unit` in pixels.
static void weave(Easel *easel, Swatch *swatch, KilnPattern pattern, uint32_t seed, KilnPoint at,
                  float unit) {
    KilnWash wash = primaries(KILN_WASH_PATTERN, POINT(at.x * unit, at.y * unit), unit);
    wash.pattern = pattern;
    wash.seed = seed;
    fill(easel, wash, GREY);
    for (int i = 0; i < PIXELS; i++) {
        swatch->pixels[i] = easel_pixel(easel, i % EASEL_SIDE, i / EASEL_SIDE);
    }
}

static int gap(KilnColor a, KilnColor b) {
    return kiln_max(abs(a.r - b.r), kiln_max(abs(a.g - b.g), abs(a.b - b.b)));
}

static int count_unlike(const Swatch *a, const Swatch *b, int tolerance) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        count += gap(a->pixels[i], b->pixels[i]) > tolerance;
    }
    return count;
}

EASEL_TEST(each_pattern_shows_its_three_colours_and_is_like_no_other) {
    static Swatch swatches[PATTERNS];
    KilnWash colors = primaries(KILN_WASH_FLAT, POINT(0, 0), 1);
    for (KilnPattern pattern = 0; pattern < (KilnPattern)PATTERNS; pattern++) {
        weave(easel, &swatches[pattern], pattern, 1, POINT(0, 0), 30);
        for (size_t color = 0; color < KILN_COUNT(colors.colors); color++) {
            int count = 0;
            for (int i = 0; i < PIXELS; i++) {
                count += gap(swatches[pattern].pixels[i], colors.colors[color]) < 128;
            }
            assert_true(count > PIXELS / 50);
        }
        for (KilnPattern other = 0; other < pattern; other++) {
            assert_true(count_unlike(&swatches[pattern], &swatches[other], 64) > PIXELS / 4);
        }
    }
}

EASEL_TEST(the_irregular_patterns_differ_by_seed_and_all_repeat_after_64_units) {
    static const bool seeded[PATTERNS] = {
        [KILN_PATTERN_HEX] = true,     [KILN_PATTERN_CAMO] = true,   [KILN_PATTERN_CRACKS] = true,
        [KILN_PATTERN_CIRCUIT] = true, [KILN_PATTERN_FLAMES] = true,
    };
    static Swatch first;
    static Swatch second;
    for (KilnPattern pattern = 0; pattern < (KilnPattern)PATTERNS; pattern++) {
        weave(easel, &first, pattern, 1, POINT(3.01F, 3.02F), 16);
        weave(easel, &second, pattern, 2, POINT(3.01F, 3.02F), 16);
        int unlike = count_unlike(&first, &second, 0);
        assert_true(seeded[pattern] ? unlike > PIXELS / 10 : unlike == 0);

        weave(easel, &second, pattern, 1, POINT(3.01F + PERIOD, 3.02F), 16);
        assert_int_equal(count_unlike(&first, &second, 1), 0);
        weave(easel, &second, pattern, 1, POINT(3.01F, 3.02F - PERIOD), 16);
        assert_int_equal(count_unlike(&first, &second, 1), 0);
    }
}

// An edge spread over a pixel moves it by an eighth of the range, and up to three may meet in one.
// A hard edge would move it by all of it. The finest pattern has nearly faded.
EASEL_TEST(no_pixel_of_a_pattern_jumps_as_it_scrolls_by_an_eighth_of_one) {
    static Swatch before;
    static Swatch after;
    static const float units[] = {2.2F, 4, 8, 40};
    for (KilnPattern pattern = 0; pattern < (KilnPattern)PATTERNS; pattern++) {
        for (size_t i = 0; i < KILN_COUNT(units); i++) {
            float step = 0.125F / units[i];
            weave(easel, &before, pattern, 1, POINT(0, 0), units[i]);
            weave(easel, &after, pattern, 1, POINT(0.6F * step, 0.8F * step), units[i]);
            int jumps = count_unlike(&before, &after, i == 0 ? 16 : 96);
            if (jumps > 0) {
                fail_msg("%d in pattern %d at %g pixels", jumps, pattern, (double)units[i]);
            }
        }
    }
}

EASEL_TEST(a_pattern_too_fine_to_see_is_its_mean) {
    enum { SEEDS = 12 };
    static Swatch swatch;
    for (KilnPattern pattern = 0; pattern < (KilnPattern)PATTERNS; pattern++) {
        double green = 0;
        double blue = 0;
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            weave(easel, &swatch, pattern, seed, POINT(0.13F * (float)seed, 0.29F * (float)seed),
                  12.5F);
            for (int i = 0; i < PIXELS; i++) {
                green += swatch.pixels[i].g;
                blue += swatch.pixels[i].b;
            }
        }
        weave(easel, &swatch, pattern, 1, POINT(0, 0), 1.3F);
        for (int i = 0; i < PIXELS; i++) {
            assert_int_equal(gap(swatch.pixels[i], swatch.pixels[0]), 0);
        }
        assert_near(swatch.pixels[0].g, green / (SEEDS * PIXELS), 6);
        assert_near(swatch.pixels[0].b, blue / (SEEDS * PIXELS), 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        easel_test(each_blend_meets_the_colour_under_it_in_its_own_way),
        easel_test(strength_and_translucency_each_count_for_less),
        easel_test(shade_keeps_the_order_of_light_and_dark_and_gives_all_of_it_the_new_hue),
        easel_test(washes_go_on_in_order_and_shade_looks_through_them_to_the_art),
        easel_test(a_ramp_passes_through_its_three_colours),
        easel_test(a_band_fades_to_nothing_on_both_sides),
        easel_test(a_wash_touches_either_lines_or_all_else_as_they_are_before_any_tone),
        easel_test(a_wash_lies_in_its_own_group_whatever_is_placed_within_that),
        easel_test(only_the_innermost_glaze_counts_and_text_has_none),
        easel_test(a_wash_with_bad_numbers_is_left_out),
        easel_test(a_glaze_changes_no_alpha),
        easel_test(each_pattern_shows_its_three_colours_and_is_like_no_other),
        easel_test(the_irregular_patterns_differ_by_seed_and_all_repeat_after_64_units),
        easel_test(no_pixel_of_a_pattern_jumps_as_it_scrolls_by_an_eighth_of_one),
        easel_test(a_pattern_too_fine_to_see_is_its_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
