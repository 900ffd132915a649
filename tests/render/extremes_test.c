// Numbers and sizes that no sensible drawing has, but that a formula can produce.
#include "render/easel.h"

#include "render/scatter.h"

#include <float.h>
#include <math.h>

static const float not_numbers[] = {NAN, INFINITY, -INFINITY};
static const float extremes[] = {0,     -0.0F, -7,     FLT_TRUE_MIN, 1e-20F,  1e-6F,   3e9F,
                                 -3e9F, 9e14F, -9e14F, 1e20F,        FLT_MAX, -FLT_MAX};

static Shape visible_shape(Easel *easel, KilnCommandKind kind) {
    KilnRandom random = 5;
    Shape shape = shape_random(&random, kind, POINT(50, 50), 30);
    shape_draw(easel->list, &shape, WHITE);
    assert_true(easel_draw(easel) > 0);
    return shape;
}

EASEL_TEST(a_shape_with_any_number_not_finite_draws_nothing) {
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        const Shape sound = visible_shape(easel, kind);
        for (size_t i = 0; i < shape_number_count(kind) * KILN_COUNT(not_numbers); i++) {
            Shape shape = sound;
            shape.numbers[i / KILN_COUNT(not_numbers)] = not_numbers[i % KILN_COUNT(not_numbers)];
            shape_draw(easel->list, &shape, WHITE);
            if (easel_draw(easel) != 0) {
                fail_msg("kind %d, number %zu", kind, i / KILN_COUNT(not_numbers));
            }
        }
    }
}

EASEL_TEST(a_paint_or_group_with_a_number_not_finite_draws_nothing) {
    for (size_t i = 0; i < KILN_COUNT(not_numbers); i++) {
        float bad = not_numbers[i];
        KilnColor white = kiln_rgb(0xffffff);
        kiln_draw_circle(easel->list, POINT(50, 50), 20,
                         kiln_radial(POINT(0, 0), white, bad, white));

        KilnGroup sound = kiln_group(kiln_translation(POINT(0, 0)));
        KilnGroup groups[] = {sound, sound, sound, sound, sound};
        groups[0].transform.origin.y = bad;
        groups[1].transform = kiln_transform(POINT(0, 0), bad, 1, false);
        groups[2].tone.rows[1][3] = bad;
        groups[3].clipped = true;
        groups[3].clip = RECT(0, 0, bad, 100);
        groups[4].opacity = bad;
        for (size_t group = 0; group < KILN_COUNT(groups); group++) {
            kiln_draw_begin(easel->list, groups[group]);
            kiln_draw_circle(easel->list, POINT(50, 50), 20, WHITE);
            kiln_draw_end(easel->list);
        }
        assert_near(easel_draw(easel), 0, 0);
    }
}

EASEL_TEST(a_shape_with_no_size_draws_nothing) {
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        kiln_draw_begin(easel->list, kiln_group(kiln_translation(POINT(50.5F, 50.5F))));
        shape_draw(easel->list, &(Shape){kind}, WHITE);
        assert_near(easel_draw(easel), 0, 0);

        Shape shape = visible_shape(easel, kind);
        kiln_draw_begin(easel->list, kiln_group(kiln_transform(POINT(50, 50), 0, 0, false)));
        shape_draw(easel->list, &shape, WHITE);
        assert_near(easel_draw(easel), 0, 0);
    }
}

EASEL_TEST(a_shape_far_outside_the_image_draws_nothing) {
    for (int i = 0; i < SHAPE_KINDS * 8; i++) {
        Shape shape = visible_shape(easel, i / 8);
        KilnPoint far = kiln_point_along(POINT(0, 0), kiln_direction((float)i / 8), 100000);
        kiln_draw_begin(easel->list, kiln_group(kiln_translation(far)));
        shape_draw(easel->list, &shape, WHITE);
        assert_near(easel_draw(easel), 0, 0);
    }
}

// There is no right picture for most of these, but there must be only one.
static void assert_one_picture(Easel *easel, KilnCommandKind kind, float extreme) {
    raster_set_culling(easel->raster, false);
    uint64_t expected = easel_hash(easel);
    raster_set_culling(easel->raster, true);
    for (size_t i = 0; raster_instruction_set(i); i++) {
        raster_use_instruction_set(easel->raster, raster_instruction_set(i));
        if (easel_hash(easel) != expected) {
            fail_msg("kind %d with %g on %s", kind, extreme, raster_instruction_set(i));
        }
    }
    kiln_draw_list_clear(easel->list);
}

EASEL_TEST(extreme_numbers_give_the_same_pixels_however_they_are_drawn) {
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        const Shape sound = visible_shape(easel, kind);
        for (size_t i = 0; i < KILN_COUNT(extremes); i++) {
            for (size_t number = 0; number < shape_number_count(kind); number++) {
                Shape shape = sound;
                shape.numbers[number] = extremes[i];
                shape_draw(easel->list, &shape, WHITE);
                assert_one_picture(easel, kind, extremes[i]);
            }
            KilnTransform scaled = kiln_transform(POINT(0, 0), 0, extremes[i], false);
            kiln_draw_begin(easel->list, kiln_group(scaled));
            shape_draw(easel->list, &sound,
                       kiln_radial(POINT(0, 0), kiln_rgb(0xff0000), 1, kiln_rgb(0x0000ff)));
            assert_one_picture(easel, kind, extremes[i]);
        }
    }
}

EASEL_TEST(contours_that_end_past_a_paths_points_are_left_out) {
    KilnPoint points[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    kiln_draw_path(easel->list, (KilnPath){points, (uint32_t[]){0, 4, 90000}, 4, 3}, WHITE);
    assert_near(easel_draw(easel), 100, 0);
}

EASEL_TEST(images_of_the_least_and_greatest_sides_are_covered_exactly) {
    static const int sides[][2] = {{1, 1}, {IMAGE_MAX_SIDE, 19}, {3, IMAGE_MAX_SIDE}};
    KilnPoint corners[] = {{-20000, -1}, {20000, -1}, {0, 20000}};
    for (size_t i = 0; i < KILN_COUNT(sides); i++) {
        easel_resize(easel, sides[i][0], sides[i][1]);
        kiln_draw_circle(easel->list, POINT(0, 0), 20000, WHITE);
        assert_near(easel_draw(easel), sides[i][0] * sides[i][1], 0);

        kiln_draw_path(easel->list, (KilnPath){corners, .count = 3}, WHITE);
        assert_near(easel_draw(easel), sides[i][0] * sides[i][1], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        easel_test(a_shape_with_any_number_not_finite_draws_nothing),
        easel_test(a_paint_or_group_with_a_number_not_finite_draws_nothing),
        easel_test(a_shape_with_no_size_draws_nothing),
        easel_test(a_shape_far_outside_the_image_draws_nothing),
        easel_test(extreme_numbers_give_the_same_pixels_however_they_are_drawn),
        easel_test(contours_that_end_past_a_paths_points_are_left_out),
        easel_test(images_of_the_least_and_greatest_sides_are_covered_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
