// What groups and pictures do to the shapes in them.
#include "render/easel.h"

#include <math.h>

static const KilnRect everything = {{-1000, -1000}, {1000, 1000}};

static KilnGroup plain_group(void) {
    return kiln_group(kiln_translation(POINT(0, 0)));
}

static void begin_clip(Easel *easel, KilnTransform transform, KilnRect clip) {
    KilnGroup group = kiln_group(transform);
    group.clipped = true;
    group.clip = clip;
    kiln_draw_begin(easel->list, group);
}

static void begin_opacity(Easel *easel, float opacity) {
    KilnGroup group = plain_group();
    group.opacity = opacity;
    kiln_draw_begin(easel->list, group);
}

static void begin_tone(Easel *easel, KilnTone tone) {
    KilnGroup group = plain_group();
    group.tone = tone;
    kiln_draw_begin(easel->list, group);
}

static const KilnPicture *keep(Easel *easel) {
    const KilnPicture *picture = kiln_picture_keep(&easel->arena, easel->list);
    kiln_draw_list_clear(easel->list);
    return picture;
}

static void assert_painted(Easel *easel, KilnRect expected) {
    KilnPoint size = kiln_point_sub(expected.max, expected.min);
    assert_near(easel_draw(easel), size.x * size.y, 0);
    KilnRect bounds = easel_painted_bounds(easel);
    assert_memory_equal(&bounds, &expected, sizeof bounds);
}

EASEL_TEST(transforms_nest_from_the_inside_out) {
    kiln_draw_begin(easel->list, kiln_group(kiln_transform(POINT(50, 20), 0.25F, 2, false)));
    kiln_draw_begin(easel->list, kiln_group(kiln_transform(POINT(30, 0), 0, 1, true)));
    kiln_draw_rect(easel->list, RECT(0, 0, 10, 5), 0, WHITE);
    assert_painted(easel, RECT(40, 60, 50, 80));
}

EASEL_TEST(a_clip_becomes_the_nearest_whole_pixels_and_ends_with_its_group) {
    begin_clip(easel, kiln_transform(POINT(10, 0), 0, 2, false), RECT(1.7F, 5.3F, 30.3F, 40.7F));
    kiln_draw_rect(easel->list, everything, 0, WHITE);
    kiln_draw_end(easel->list);
    kiln_draw_rect(easel->list, RECT(71, 11, 75, 81), 0, WHITE);
    assert_painted(easel, RECT(13, 11, 75, 81));
}

EASEL_TEST(clips_intersect_and_hold_paths_and_strokes_too) {
    KilnPoint corners[] = {{-500, -500}, {500, -500}, {0, 500}};
    begin_clip(easel, kiln_translation(POINT(0, 0)), RECT(5, 6, 55, 99));
    begin_clip(easel, kiln_translation(POINT(0, 0)), RECT(53, 1, 90, 47));
    kiln_draw_path(easel->list, (KilnPath){corners, .count = 3}, WHITE);
    kiln_draw_stroke(easel->list, (KilnStroke){corners, 3, 2000}, WHITE);
    assert_painted(easel, RECT(53, 6, 55, 47));
}

EASEL_TEST(a_translucent_group_fades_as_one_image) {
    kiln_draw_rect(easel->list, everything, 0, kiln_flat(kiln_rgb(0x00ff00)));
    begin_opacity(easel, 0.5F);
    kiln_draw_rect(easel->list, RECT(10, 10, 60, 60), 0, kiln_flat(kiln_rgb(0xff0000)));
    kiln_draw_rect(easel->list, RECT(40, 40, 90, 90), 0, kiln_flat(kiln_rgb(0x0000ff)));
    kiln_draw_end(easel->list);
    easel_draw(easel);
    assert_pixel(easel, 20, 20, 0x808000ff);
    assert_pixel(easel, 50, 50, 0x008080ff);
    assert_pixel(easel, 80, 20, 0x00ff00ff);
}

// The image is several strips high.
EASEL_TEST(nested_translucent_groups_match_cairos) {
    easel_resize(easel, 1001, 303);
    kiln_draw_rect(easel->list, RECT(0, 0, 500, 303), 0, kiln_flat(kiln_rgb(0x3080c0)));
    for (int i = 0; i < 4; i++) {
        KilnPaint paint = kiln_flat(kiln_rgb(0xff8040 >> i * 5));
        begin_opacity(easel, 0.8F);
        kiln_draw_rect(easel->list, RECT(101 * i, 300 - 70 * i - 90, 700, 301 - 9 * i), 0, paint);
    }
    kiln_draw_end(easel->list);
    begin_opacity(easel, 0.3F);
    kiln_draw_rect(easel->list, RECT(450, 7, 999, 222), 0, WHITE);
    assert_in_range(easel_compare_with_cairo(easel).largest, 0, 3);
}

EASEL_TEST(the_inner_tone_applies_first_and_to_both_ends_of_a_gradient) {
    begin_tone(easel, kiln_tone_light(kiln_rgb(0x80ff00)));
    begin_tone(easel, kiln_tone_wash(kiln_rgb(0xffffff), 0.5F));
    kiln_draw_rect(easel->list, everything, 0,
                   kiln_linear(POINT(0, 40), kiln_rgb(0), POINT(0, 60), kiln_rgb(0xff0000)));
    kiln_draw_end(easel->list);
    kiln_draw_end(easel->list);
    kiln_draw_rect(easel->list, RECT(0, 0, 5, 5), 0, WHITE);
    easel_draw(easel);
    assert_pixel(easel, 50, 10, 0x408000ff);
    assert_pixel(easel, 50, 90, 0x808000ff);
    assert_pixel(easel, 2, 2, 0xffffffff);
}

EASEL_TEST(a_picture_is_drawn_where_it_is_placed) {
    kiln_draw_rect(easel->list, RECT(500, 0, 510, 5), 0, WHITE);
    const KilnPicture *inner = keep(easel);
    kiln_draw_picture(easel->list, inner, kiln_translation(POINT(-500, 0)));
    const KilnPicture *outer = keep(easel);

    kiln_draw_picture(easel->list, outer, kiln_transform(POINT(10, 20), 0, 2, true));
    assert_painted(easel, RECT(0, 20, 10, 30));
}

EASEL_TEST(a_picture_whose_bounds_are_out_of_sight_is_not_opened) {
    kiln_draw_rect(easel->list, everything, 0, WHITE);
    KilnPicture mislabelled = *keep(easel);
    mislabelled.bounds = RECT(200, 0, 300, 100);
    kiln_draw_picture(easel->list, &mislabelled, kiln_translation(POINT(0, 0)));
    assert_near(easel_draw(easel), 0, 0);
}

EASEL_TEST(an_infinite_shape_does_not_hide_the_rest_of_its_picture) {
    kiln_draw_rect(easel->list, RECT(10, 10, 20, 20), 0, WHITE);
    kiln_draw_circle(easel->list, POINT(0, 0), INFINITY, WHITE);
    const KilnPicture *picture = keep(easel);
    kiln_draw_picture(easel->list, picture, kiln_translation(POINT(0, 0)));
    assert_painted(easel, RECT(10, 10, 20, 20));
}

EASEL_TEST(what_lies_deeper_than_the_limit_is_skipped) {
    kiln_draw_rect(easel->list, everything, 0, WHITE);
    const KilnPicture *picture = keep(easel);
    for (int depth = 1; depth <= KILN_MAX_DRAW_DEPTH + 5; depth++) {
        kiln_draw_begin(easel->list, plain_group());
        kiln_draw_rect(easel->list, RECT(depth, 0, depth + 1, 1), 0, WHITE);
        if (depth == KILN_MAX_DRAW_DEPTH) {
            kiln_draw_picture(easel->list, picture, kiln_translation(POINT(0, 0)));
        }
    }
    while (easel->list->open_groups > 0) {
        kiln_draw_end(easel->list);
    }
    kiln_draw_rect(easel->list, RECT(0, 0, 1, 1), 0, WHITE);
    assert_painted(easel, RECT(0, 0, KILN_MAX_DRAW_DEPTH + 1, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        easel_test(transforms_nest_from_the_inside_out),
        easel_test(a_clip_becomes_the_nearest_whole_pixels_and_ends_with_its_group),
        easel_test(clips_intersect_and_hold_paths_and_strokes_too),
        easel_test(a_translucent_group_fades_as_one_image),
        easel_test(nested_translucent_groups_match_cairos),
        easel_test(the_inner_tone_applies_first_and_to_both_ends_of_a_gradient),
        easel_test(a_picture_is_drawn_where_it_is_placed),
        easel_test(a_picture_whose_bounds_are_out_of_sight_is_not_opened),
        easel_test(an_infinite_shape_does_not_hide_the_rest_of_its_picture),
        easel_test(what_lies_deeper_than_the_limit_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
