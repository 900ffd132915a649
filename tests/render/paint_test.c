// Colours, gradients and blending.
#include "render/easel.h"

static const KilnColor red = {255, 0, 0, 255};
static const KilnColor blue = {0, 0, 255, 255};

static void cover(Easel *easel, KilnPaint paint) {
    kiln_draw_rect(easel->list, RECT(0, 0, EASEL_SIDE, EASEL_SIDE), 0, paint);
}

EASEL_TEST(an_opaque_colour_is_laid_exactly) {
    cover(easel, WHITE);
    cover(easel, kiln_flat(kiln_rgb(0x01fe80)));
    easel_draw(easel);
    assert_memory_equal(image_at(&easel->image, 50, 50), "\x01\xfe\x80\xff", 4);
}

EASEL_TEST(a_translucent_colour_goes_over_what_the_image_already_holds) {
    cover(easel, kiln_flat(red));
    easel_draw(easel);
    cover(easel, kiln_flat((KilnColor){0, 0, 255, 64}));
    assert_true(raster_draw(easel->raster, easel->list, &easel->image));
    assert_pixel(easel, 50, 50, 0xbf0040ff);
    assert_int_equal(easel_pixel(easel, 50, 50).a, 255);
}

EASEL_TEST(on_a_transparent_image_alpha_builds_up_and_is_multiplied_in) {
    cover(easel, kiln_flat((KilnColor){255, 0, 0, 128}));
    cover(easel, kiln_flat((KilnColor){0, 0, 255, 128}));
    easel_draw(easel);
    assert_pixel(easel, 50, 50, 0x400080c0);
}

EASEL_TEST(a_linear_gradient_runs_between_its_points_and_holds_beyond_them) {
    cover(easel, kiln_linear(POINT(0, 20.5F), red, POINT(0, 60.5F), blue));
    easel_draw(easel);
    assert_pixel(easel, 50, 5, 0xff0000ff);
    assert_pixel(easel, 50, 30, 0xbf0040ff);
    assert_pixel(easel, 50, 95, 0x0000ffff);

    cover(easel, kiln_linear(POINT(0.5F, 0.5F), red, POINT(80.5F, 80.5F), blue));
    easel_draw(easel);
    assert_pixel(easel, 80, 0, 0x800080ff);
}

EASEL_TEST(a_radial_gradient_spreads_from_its_first_point) {
    cover(easel, kiln_radial(POINT(10.5F, 10.5F), red, 100, blue));
    easel_draw(easel);
    assert_pixel(easel, 10, 10, 0xff0000ff);
    assert_pixel(easel, 40, 50, 0x800080ff);
    assert_pixel(easel, 99, 99, 0x0000ffff);
}

EASEL_TEST(a_gradient_interpolates_colour_and_alpha_apart) {
    cover(easel, kiln_linear(POINT(0.5F, 0), red, POINT(80.5F, 0), (KilnColor){0, 0, 255, 0}));
    easel_draw(easel);
    assert_pixel(easel, 40, 50, 0x40004080);
}

EASEL_TEST(a_gradient_with_no_length_is_its_end_colour) {
    cover(easel, kiln_radial(POINT(50, 50), red, 0, blue));
    easel_draw(easel);
    assert_pixel(easel, 50, 50, 0x0000ffff);
}

EASEL_TEST(gradients_turn_with_their_group_as_cairos_do) {
    KilnColor haze = {40, 220, 90, 100};
    cover(easel, kiln_linear(POINT(0, 0), red, POINT(0, 100), blue));
    kiln_draw_begin(easel->list, kiln_group(kiln_transform(POINT(50, 50), 0.1F, 3, true)));
    kiln_draw_circle(easel->list, POINT(0, 0), 99,
                     kiln_linear(POINT(2, 3), haze, POINT(9, 1), red));
    kiln_draw_circle(easel->list, POINT(0, 0), 99,
                     kiln_radial(POINT(5, 5), blue, 12, kiln_color_fade(haze, 0.3F)));
    kiln_draw_end(easel->list);
    assert_in_range(easel_compare_with_cairo(easel).largest, 0, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        easel_test(an_opaque_colour_is_laid_exactly),
        easel_test(a_translucent_colour_goes_over_what_the_image_already_holds),
        easel_test(on_a_transparent_image_alpha_builds_up_and_is_multiplied_in),
        easel_test(a_linear_gradient_runs_between_its_points_and_holds_beyond_them),
        easel_test(a_radial_gradient_spreads_from_its_first_point),
        easel_test(a_gradient_interpolates_colour_and_alpha_apart),
        easel_test(a_gradient_with_no_length_is_its_end_colour),
        easel_test(gradients_turn_with_their_group_as_cairos_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
