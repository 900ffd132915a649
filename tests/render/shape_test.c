// What each shape covers, against its area in geometry and against Cairo.
#include "render/easel.h"

#include "render/scatter.h"

#include <math.h>

// Off the pixel grid, so that nothing is exact by luck.
static const KilnPoint centre = {50.3F, 49.6F};

EASEL_TEST(the_origin_is_bottom_left_and_a_whole_pixel_box_is_crisp) {
    kiln_draw_rect(easel->list, RECT(1, 2, 11, 7), 0, WHITE);
    assert_near(easel_draw(easel), 50, 0);
    assert_memory_equal((KilnRect[]){easel_painted_bounds(easel)}, &RECT(1, 2, 11, 7),
                        sizeof(KilnRect));
    assert_int_equal(image_at(&easel->image, 1, EASEL_SIDE - 3)[3], 255);
}

EASEL_TEST(a_box_between_pixels_covers_half_at_its_sides_and_a_quarter_at_its_corners) {
    kiln_draw_rect(easel->list, RECT(10.5F, 10.5F, 20.5F, 20.5F), 0, WHITE);
    easel_draw(easel);
    assert_pixel(easel, 10, 15, 0x80808080);
    assert_pixel(easel, 10, 10, 0x40404040);
}

EASEL_TEST(round_shapes_cover_their_areas) {
    kiln_draw_circle(easel->list, centre, 30, WHITE);
    assert_within_percent(easel_draw(easel), PI * 30 * 30, 0.1);

    kiln_draw_capsule(easel->list, POINT(20, 20), POINT(60, 50), 8, WHITE);
    assert_within_percent(easel_draw(easel), 50 * 16 + PI * 8 * 8, 0.2);

    kiln_draw_ellipse(easel->list, (KilnEllipse){centre, {40, 12}, 0.1F}, WHITE);
    assert_within_percent(easel_draw(easel), PI * 40 * 12, 0.1);

    kiln_draw_ring(easel->list, centre, 30, 6, WHITE);
    assert_within_percent(easel_draw(easel), 2 * PI * 30 * 6, 0.2);

    kiln_draw_arc(easel->list, (KilnArc){centre, 30, 6, 0.9F, 0.7F}, WHITE);
    assert_within_percent(easel_draw(easel), 0.7 * 2 * PI * 30 * 6 + PI * 3 * 3, 0.2);
}

EASEL_TEST(a_corner_radius_is_held_to_the_smaller_half_size) {
    kiln_draw_box(easel->list, (KilnRoundBox){centre, {30, 10}, 0.07F, 6}, WHITE);
    assert_within_percent(easel_draw(easel), 60 * 20 - (4 - PI) * 6 * 6, 0.1);

    kiln_draw_box(easel->list, (KilnRoundBox){centre, {30, 10}, 0.07F, 500}, WHITE);
    assert_within_percent(easel_draw(easel), 60 * 20 - (4 - PI) * 10 * 10, 0.1);
}

EASEL_TEST(polygons_cover_their_areas_in_either_winding) {
    KilnPoint corners[] = {{10.2F, 10}, {70.2F, 10}, {90, 50}, {30, 50}};
    kiln_draw_triangle(easel->list, corners[0], corners[1], corners[2], WHITE);
    assert_within_percent(easel_draw(easel), 60 * 40 / 2.0, 0.05);

    kiln_draw_triangle(easel->list, corners[2], corners[1], corners[0], WHITE);
    assert_within_percent(easel_draw(easel), 60 * 40 / 2.0, 0.05);

    kiln_draw_quad(easel->list, corners, WHITE);
    assert_within_percent(easel_draw(easel), 60 * 40, 0.05);

    kiln_draw_star(easel->list, (KilnStar){centre, 40, 15, 0.25F, 5}, WHITE);
    assert_within_percent(easel_draw(easel), 5 * 40 * 15 * sin(PI / 5), 0.05);
}

EASEL_TEST(angles_run_anticlockwise) {
    kiln_draw_arc(easel->list, (KilnArc){{50, 50}, 30, 6, 0, 0.25F}, WHITE);
    easel_draw(easel);
    assert_pixel(easel, 71, 71, 0xffffffff);
    assert_pixel(easel, 71, 28, 0);
}

// The integral of (1 - r^2)^2 over the unit disc is a third of its area.
EASEL_TEST(a_glow_falls_off_as_its_formula_says) {
    kiln_draw_glow(easel->list, POINT(50.5F, 50.5F), 40, WHITE);
    assert_within_percent(easel_draw(easel), PI * 40 * 40 / 3, 0.3);
    assert_near(easel_pixel(easel, 50, 50).a, 255, 0);
    assert_near(easel_pixel(easel, 70, 50).a, 255 * 0.75 * 0.75, 1);
}

EASEL_TEST(a_soft_ellipse_fades_over_its_outer_share) {
    kiln_draw_ellipse(easel->list, (KilnEllipse){{50.5F, 50.5F}, {40, 20}, 0, 0.5F}, WHITE);
    easel_draw(easel);
    assert_pixel(easel, 70, 50, 0xffffffff);
    assert_pixel(easel, 80, 50, 0x80808080);
    assert_pixel(easel, 90, 50, 0);
    assert_pixel(easel, 50, 65, 0x80808080);
}

EASEL_TEST(the_fill_rules_differ_where_contours_wind_twice) {
    KilnPoint points[] = {{10, 10}, {90, 10}, {90, 90}, {10, 90},
                          {30, 30}, {70, 30}, {70, 70}, {30, 70}};
    KilnPath path = {points, (uint32_t[]){4, 8}, 8, 2, KILN_NONZERO};
    kiln_draw_path(easel->list, path, WHITE);
    assert_near(easel_draw(easel), 80 * 80, 0);

    path.rule = KILN_EVEN_ODD;
    kiln_draw_path(easel->list, path, WHITE);
    assert_near(easel_draw(easel), 80 * 80 - 40 * 40, 0);
}

EASEL_TEST(a_contour_wound_the_other_way_is_a_hole) {
    KilnPoint points[] = {{10, 10}, {90, 10}, {90, 90}, {10, 90},
                          {30, 30}, {30, 70}, {70, 70}, {70, 30}};
    kiln_draw_path(easel->list, (KilnPath){points, (uint32_t[]){4, 8}, 8, 2, KILN_NONZERO}, WHITE);
    assert_near(easel_draw(easel), 80 * 80 - 40 * 40, 0);
}

EASEL_TEST(a_translucent_stroke_is_no_darker_where_it_crosses_itself) {
    KilnPoint points[] = {{10, 10}, {90, 90}, {90, 10}, {10, 90}};
    KilnPaint half = kiln_flat((KilnColor){255, 255, 255, 128});
    kiln_draw_stroke(easel->list, (KilnStroke){points, 4, 10, false}, half);
    easel_draw(easel);
    assert_pixel(easel, 50, 50, 0x80808080);
    assert_pixel(easel, 90, 90, 0x80808080);
    assert_pixel(easel, 10, 50, 0);

    kiln_draw_stroke(easel->list, (KilnStroke){points, 4, 10, true}, half);
    easel_draw(easel);
    assert_pixel(easel, 10, 50, 0x80808080);
}

EASEL_TEST(shapes_with_no_length_are_dots) {
    kiln_draw_stroke(easel->list, (KilnStroke){&centre, 1, 20}, WHITE);
    assert_within_percent(easel_draw(easel), PI * 10 * 10, 0.3);

    kiln_draw_capsule(easel->list, centre, centre, 10, WHITE);
    assert_within_percent(easel_draw(easel), PI * 10 * 10, 0.3);

    kiln_draw_arc(easel->list, (KilnArc){centre, 30, 20, 0.5F, 0}, WHITE);
    assert_within_percent(easel_draw(easel), PI * 10 * 10, 0.3);
    assert_pixel(easel, 20, 50, 0xffffffff);
}

EASEL_TEST(a_ring_too_thick_for_a_hole_is_a_disc) {
    kiln_draw_ring(easel->list, POINT(50.5F, 50.5F), 10, 20, WHITE);
    assert_within_percent(easel_draw(easel), PI * 20 * 20, 0.2);
    assert_pixel(easel, 50, 50, 0xffffffff);
}

EASEL_TEST(shapes_thinner_than_a_pixel_fade_in_proportion) {
    static const float widths[] = {0.1F, 0.3F, 0.7F, 1, 1.4F};
    for (size_t i = 0; i < KILN_COUNT(widths); i++) {
        float width = widths[i];
        float y = 50 + 0.25F * (float)i;
        KilnPoint ends[] = {{10, y}, {90, y}};

        kiln_draw_capsule(easel->list, ends[0], ends[1], width / 2, WHITE);
        assert_within_percent(easel_draw(easel), 80 * width, 5);

        kiln_draw_stroke(easel->list, (KilnStroke){ends, 2, width}, WHITE);
        assert_within_percent(easel_draw(easel), 80 * width, 5);

        kiln_draw_box(easel->list, (KilnRoundBox){{50, y}, {40, width / 2}, 0.03F}, WHITE);
        assert_within_percent(easel_draw(easel), 80 * width, 5);

        kiln_draw_ring(easel->list, centre, 30, width, WHITE);
        assert_within_percent(easel_draw(easel), 2 * PI * 30 * width, 5);

        kiln_draw_ellipse(easel->list, (KilnEllipse){{50, y}, {40, width / 2}}, WHITE);
        assert_within_percent(easel_draw(easel), PI * 40 * width / 2, 5);

        kiln_draw_triangle(easel->list, ends[0], ends[1], POINT(90, y + width), WHITE);
        assert_within_percent(easel_draw(easel), 80 * width / 2, 5);
    }
}

EASEL_TEST(specks_lay_their_area_wherever_they_fall) {
    KilnRandom random = 1;
    for (int i = 0; i < 100; i++) {
        float radius = kiln_random_float(&random, 0.25F, 1.5F);
        KilnPoint at = centre;
        at.x += kiln_random_float(&random, 0, 1);
        at.y += kiln_random_float(&random, 0, 1);

        kiln_draw_circle(easel->list, at, radius, WHITE);
        assert_within_percent(easel_draw(easel), PI * radius * radius, 20);

        kiln_draw_glow(easel->list, at, radius, WHITE);
        assert_within_percent(easel_draw(easel), PI * radius * radius / 3, 20);

        kiln_draw_box(easel->list, (KilnRoundBox){at, {radius, radius}}, WHITE);
        assert_within_percent(easel_draw(easel), 4 * radius * radius, 5);
    }
}

// Each has an edge through the middle of the image, and reaches 100,000 pixels from it.
EASEL_TEST(giants_cover_the_half_of_the_image_that_they_reach) {
    const float far = 100000;
    const double half = EASEL_SIDE * EASEL_SIDE / 2.0;

    kiln_draw_circle(easel->list, POINT(50, 50 - far), far, WHITE);
    assert_within_percent(easel_draw(easel), half, 0.1);

    kiln_draw_ellipse(easel->list, (KilnEllipse){{50 + far, 50}, {far, far / 2}}, WHITE);
    assert_within_percent(easel_draw(easel), half, 0.2);

    kiln_draw_rect(easel->list, RECT(-far, -far, far, 50), 0, WHITE);
    assert_within_percent(easel_draw(easel), half, 0.1);

    kiln_draw_triangle(easel->list, POINT(-far, -far), POINT(far, far), POINT(-far, far), WHITE);
    assert_within_percent(easel_draw(easel), half, 0.1);

    kiln_draw_capsule(easel->list, POINT(-far, 0), POINT(far, 0), 50, WHITE);
    assert_within_percent(easel_draw(easel), half, 0.1);
}

// The two smooth edges and crossings differently, and Cairo leaves a stray pixel beside some sharp
// tips, so the whole picture is judged. Five wholly wrong pixels would fail.
EASEL_TEST(every_shape_that_cairo_can_draw_matches_it) {
    enum { ELLIPSE_SOFTNESS = 5, LEAST_PSNR = 34 };

    KilnRandom random = 2;
    for (int round = 0; round < test_repeats(20, 200); round++) {
        for (int kind = 0; kind < KILN_DRAW_TEXT; kind++) {
            Shape shape = shape_random(&random, kind, centre, 60);
            if (kind == KILN_DRAW_ELLIPSE) {
                shape.numbers[ELLIPSE_SOFTNESS] = 0;
            }
            shape_draw(easel->list, &shape, WHITE);
            double psnr = easel_compare_with_cairo(easel).psnr;
            if (psnr < LEAST_PSNR) {
                fail_msg("kind %d in round %d: %.1f dB", kind, round, psnr);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        easel_test(the_origin_is_bottom_left_and_a_whole_pixel_box_is_crisp),
        easel_test(a_box_between_pixels_covers_half_at_its_sides_and_a_quarter_at_its_corners),
        easel_test(round_shapes_cover_their_areas),
        easel_test(a_corner_radius_is_held_to_the_smaller_half_size),
        easel_test(polygons_cover_their_areas_in_either_winding),
        easel_test(angles_run_anticlockwise),
        easel_test(a_glow_falls_off_as_its_formula_says),
        easel_test(a_soft_ellipse_fades_over_its_outer_share),
        easel_test(the_fill_rules_differ_where_contours_wind_twice),
        easel_test(a_contour_wound_the_other_way_is_a_hole),
        easel_test(a_translucent_stroke_is_no_darker_where_it_crosses_itself),
        easel_test(shapes_with_no_length_are_dots),
        easel_test(a_ring_too_thick_for_a_hole_is_a_disc),
        easel_test(shapes_thinner_than_a_pixel_fade_in_proportion),
        easel_test(specks_lay_their_area_wherever_they_fall),
        easel_test(giants_cover_the_half_of_the_image_that_they_reach),
        easel_test(every_shape_that_cairo_can_draw_matches_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
