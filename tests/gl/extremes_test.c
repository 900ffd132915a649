// Numbers that no sensible drawing has, and drivers that cannot do the job.
#include "gl/twins.h"

#include "gl/surface.h"
#include "render/scatter.h"

#include <float.h>
#include <math.h>

static const float not_numbers[] = {NAN, INFINITY, -INFINITY};
static const float extremes[] = {0,     -7,    FLT_TRUE_MIN, 1e-20F, 1e-6F,   3e9F,
                                 -3e9F, 9e14F, -9e14F,       1e20F,  FLT_MAX, -FLT_MAX};

static Shape visible_shape(KilnCommandKind kind) {
    KilnRandom random = 5;
    Shape shape = shape_random(&random, kind, POINT(50, 50), 30);
    twins_resize(100, 100, true);
    shape_draw(twins.list, &shape, WHITE);
    twins_agree(1e-4, "sound-%d", kind);
    return shape;
}

// As it is, and then as a picture.
static void assert_draws_nothing(void) {
    for (int kept = 0; kept < 2; kept++) {
        Likeness likeness = twins_compare();
        assert_true(likeness.painted == 0 && likeness.largest == 0);
        twins_keep();
    }
    kiln_draw_list_clear(twins.list);
}

TEST(a_shape_with_any_number_not_finite_draws_nothing) {
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        const Shape sound = visible_shape(kind);
        for (size_t bad = 0; bad < KILN_COUNT(not_numbers); bad++) {
            for (size_t number = 0; number < shape_number_count(kind); number++) {
                Shape shape = sound;
                shape.numbers[number] = not_numbers[bad];
                shape_draw(twins.list, &shape, WHITE);
            }
            KilnColor white = kiln_rgb(0xffffff);
            shape_draw(twins.list, &sound,
                       kiln_radial(POINT(0, 0), white, not_numbers[bad], white));
        }
        kiln_draw_begin(twins.list, kiln_group(kiln_translation(POINT(20.5F, 20.5F))));
        shape_draw(twins.list, &(Shape){kind}, WHITE);
        assert_draws_nothing();
    }
}

TEST(a_shape_beyond_the_range_of_pixels_draws_nothing_but_hides_no_other) {
    kiln_draw_begin(twins.list, kiln_group(kiln_transform(POINT(0, 0), 0, 1e6F, false)));
    kiln_draw_circle(twins.list, POINT(0, 0), 1e10F, WHITE);
    kiln_draw_triangle(twins.list, POINT(0, 0), POINT(1e10F, 0), POINT(0, 1), WHITE);
    kiln_draw_end(twins.list);
    assert_draws_nothing();

    KilnGroup faded = kiln_group(IN_PLACE);
    faded.opacity = 0.5F;
    kiln_draw_begin(twins.list, faded);
    kiln_draw_circle(twins.list, POINT(0, 0), INFINITY, WHITE);
    kiln_draw_circle(twins.list, POINT(NAN, 0), 5, WHITE);
    kiln_draw_circle(twins.list, POINT(128, 96), 90, WHITE);
    kiln_draw_end(twins.list);
    twins_keep();
    twins_agree(0.5, "wild-neighbours");
}

// There is no right picture for most of these.
TEST(extreme_numbers_are_survived_in_a_bounded_number_of_quads) {
    enum { MOST_QUADS = 1000 };
    KilnPaint paint = kiln_radial(POINT(0, 0), kiln_rgb(0xff0000), 1, kiln_rgb(0x0000ff));
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        const Shape sound = visible_shape(kind);
        for (size_t i = 0; i < KILN_COUNT(extremes); i++) {
            for (size_t number = 0; number < shape_number_count(kind); number++) {
                Shape shape = sound;
                shape.numbers[number] = extremes[i];
                shape_draw(twins.list, &shape, WHITE);
            }
            kiln_draw_begin(twins.list,
                            kiln_group(kiln_transform(POINT(0, 0), 0, extremes[i], false)));
            shape_draw(twins.list, &sound, paint);
            kiln_draw_end(twins.list);
            for (int kept = 0; kept < 2; kept++) {
                twins_draw();
                assert_in_range(gl_counts(twins.gl).instances, 0, MOST_QUADS);
                twins_keep();
            }
            kiln_draw_list_clear(twins.list);
        }
    }
}

TEST(giants_agree_where_their_edges_cross_the_frame) {
    const float far = 20000;
    KilnPoint slope[] = {{-far, -far}, {far, -far}, {far, far / 2}, {-far, -far / 2}};
    for (int kept = 0; kept < 2; kept++) {
        kiln_draw_path(twins.list, (KilnPath){slope, .count = 4}, WHITE);
        kiln_draw_stroke(twins.list, (KilnStroke){&slope[2], 2, 40}, kiln_flat(kiln_rgb(0xff00)));
        kiln_draw_circle(twins.list, POINT(60 - far, 0), far, kiln_flat(kiln_rgb(0xff)));
        kiln_draw_ellipse(twins.list, (KilnEllipse){{0, 150}, {far, 20}, 0.01F}, WHITE);
        if (kept) {
            twins_keep();
        }
        twins_agree(0.3, "giants-%d", kept);
    }
}

// Each translucent group may round a level its own way.
TEST(groups_past_the_greatest_depth_are_skipped) {
    KilnGroup group = kiln_group(kiln_translation(POINT(6, 0)));
    group.opacity = 0.99F;
    for (int depth = 1; depth < 1000; depth++) {
        kiln_draw_begin(twins.list, group);
        kiln_draw_rect(twins.list, RECT(0, 0, 6, 192), 0, WHITE);
    }
    Likeness likeness = twins_compare();
    assert_near(likeness.painted, 6.0 * KILN_MAX_DRAW_DEPTH / 256, 1e-6);
    assert_in_range(likeness.largest, 0, KILN_MAX_DRAW_DEPTH);
    assert_int_equal(*image_at(&twins.gpu, 6 * KILN_MAX_DRAW_DEPTH + 6, 0), 0);
}

TEST(a_frame_that_is_refused_says_why_and_spoils_no_later_one) {
    enum { POINTS = 70000 };
    KilnPoint *points = KILN_NEW(&twins.arena, KilnPoint, POINTS);
    for (int i = 0; i < POINTS; i++) {
        points[i] = kiln_point_offset(kiln_direction((float)i * 0.37F), 50, 50);
    }
    kiln_draw_stroke(twins.list, (KilnStroke){points, POINTS, 1}, WHITE);
    assert_false(gl_draw(twins.gl, twins.list, 256, 192));
    assert_int_equal(gl_error(twins.gl)->status, KILN_TOO_LARGE);
    assert_mentions(gl_error(twins.gl)->message, "65535 edges");

    kiln_draw_list_clear(twins.list);
    kiln_draw_label(twins.list, (KilnLabel){"x", {9, 9}, 9, .font = 7}, WHITE);
    assert_false(gl_draw(twins.gl, twins.list, 256, 192));
    assert_mentions(gl_error(twins.gl)->message, "no font number 7");
    assert_false(gl_draw(twins.gl, twins.list, 1 << 20, 192));
    assert_mentions(gl_error(twins.gl)->message, "pixels a side");
    assert_true(gl_draw(twins.gl, twins.list, 0, 0));

    kiln_draw_list_clear(twins.list);
    kiln_draw_label(twins.list, (KilnLabel){"OK", {5, 30}, 170}, WHITE);
    twins_agree(0.2, "recovered");
}

static void *load_gles_2(const char *name) {
    return strcmp(name, "glDrawArraysInstanced") == 0 ? NULL : surface_load(name);
}

TEST(a_driver_that_lacks_a_function_is_named) {
    KilnError error;
    assert_null(gl_create(load_gles_2, NULL, &error));
    assert_mentions(error.message, "glDrawArraysInstanced");
}

TEST(with_no_fonts_text_is_left_out) {
    Gl *gl = gl_create(surface_load, NULL, NULL);
    assert_non_null(gl);
    kiln_draw_label(twins.list, (KilnLabel){"OK", {5, 30}, 170}, WHITE);
    kiln_draw_circle(twins.list, POINT(50, 50), 9, WHITE);
    assert_true(gl_draw(gl, twins.list, 256, 192));
    assert_int_equal(gl_counts(gl).instances, 1);
    gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        twins_test(a_shape_with_any_number_not_finite_draws_nothing),
        twins_test(a_shape_beyond_the_range_of_pixels_draws_nothing_but_hides_no_other),
        twins_test(extreme_numbers_are_survived_in_a_bounded_number_of_quads),
        twins_test(giants_agree_where_their_edges_cross_the_frame),
        twins_test(groups_past_the_greatest_depth_are_skipped),
        twins_test(a_frame_that_is_refused_says_why_and_spoils_no_later_one),
        twins_test(a_driver_that_lacks_a_function_is_named),
        twins_test(with_no_fonts_text_is_left_out),
    };
    return TWINS_RUN(tests);
}
