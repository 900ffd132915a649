// Paints, groups and pictures, and what is kept from one frame to the next.
#include "gl/twins.h"

#include "render/scatter.h"

#include <stdio.h>

#define SIZE POINT(256, 192)
#define WHOLE RECT(0, 0, 256, 192)

static const KilnColor red = {255, 0, 0, 255};
static const KilnColor blue = {0, 0, 255, 255};

// y runs up.
static const uint8_t *pixel(int x, int y) {
    return image_at(&twins.gpu, x, twins.gpu.height - 1 - y);
}

static KilnGroup faded(float opacity) {
    KilnGroup group = kiln_group(IN_PLACE);
    group.opacity = opacity;
    return group;
}

// Large shapes of every kind, all over the frame.
static void draw_medley(KilnRandom random, KilnPaint paint) {
    for (int i = 0; i < 2 * SHAPE_KINDS; i++) {
        KilnPoint at = {kiln_random_float(&random, 0, 256)};
        at.y = kiln_random_float(&random, 0, 192);
        Shape shape = shape_random(&random, i % SHAPE_KINDS, at, 50);
        shape_draw(twins.list, &shape, paint);
    }
}

TEST(every_paint_agrees_on_every_shape) {
    const KilnColor faint = {40, 255, 90, 30};
    const KilnPaint paints[] = {
        kiln_flat((KilnColor){250, 200, 30, 140}),
        kiln_linear(POINT(40, 20), red, POINT(200, 150), blue),
        kiln_linear(POINT(0, 95), faint, POINT(0, 97), red),
        kiln_linear(POINT(9, 9), red, POINT(9, 9), blue),
        kiln_radial(POINT(100, 90), blue, 120, faint),
        kiln_radial(POINT(100, 90), (KilnColor){0}, 60, red),
    };
    for (size_t i = 0; i < 2 * KILN_COUNT(paints); i++) {
        kiln_draw_begin(twins.list, kiln_group(kiln_transform(POINT(240, -10), 0.99F, 1.1F, true)));
        draw_medley(i, paints[i / 2]);
        kiln_draw_end(twins.list);
        if (i % 2) {
            twins_keep();
        }
        twins_agree(0.2, "paint-%zu", i);
    }
}

TEST(every_wash_blend_and_pattern_agrees_in_a_picture_and_out_of_one) {
    twins_resize(480, 200, true);
    for (int seed = 0; seed < test_repeats(2, 200); seed++) {
        scatter_glazes(twins.list, (KilnRandom)seed, POINT(480, 200));
        if (seed % 2) {
            twins_keep();
        }
        // A whole frame's figure would hide one cell that is wrong.
        assert_true(twins_agree(0.3, "glazes-%d", seed).psnr > 50);
    }
}

TEST(nested_tones_colour_a_picture_without_another_upload) {
    const KilnTone tones[] = {kiln_tone_saturate(0), kiln_tone_saturate(3),
                              kiln_tone_light(kiln_rgb(0x4080ff)), kiln_tone_wash(blue, 0.6F)};
    draw_medley(1, kiln_linear(POINT(0, 0), kiln_rgb(0xe0a020), SIZE, kiln_rgb(0x20c0b0)));
    const KilnPicture *picture = twins_keep();
    twins_agree(0.3, "untoned");
    for (size_t i = 0; i < KILN_COUNT(tones); i++) {
        for (size_t depth = 0; depth < 2; depth++) {
            KilnGroup group = kiln_group(IN_PLACE);
            group.tone = tones[(i + depth) % KILN_COUNT(tones)];
            kiln_draw_begin(twins.list, group);
        }
        kiln_draw_picture(twins.list, picture, IN_PLACE);
        twins_agree(0.3, "tone-%zu", i);
        assert_int_equal(gl_counts(twins.gl).scenery_bytes, 0);
    }
}

TEST(clips_end_at_the_same_whole_pixels) {
    for (int i = 0; i < 16; i++) {
        float quarter = (float)(i % 4) / 4;
        KilnGroup outer = kiln_group(kiln_translation(POINT(quarter, quarter)));
        KilnGroup inner =
            kiln_group(kiln_transform(POINT(128, 96), (float)(i & ~3) / 50, 2, i & 4));
        outer.clipped = inner.clipped = true;
        outer.clip = RECT(20, 10, 200, 150);
        inner.clip = RECT(-45.25F, -50, 50, 20.25F);
        kiln_draw_begin(twins.list, outer);
        kiln_draw_begin(twins.list, inner);
        kiln_draw_star(twins.list, (KilnStar){{0, 0}, 900, 700, 0, 5}, WHITE);
        kiln_draw_box(twins.list, (KilnRoundBox){{0, 0}, {300, 300}, 0.1F}, kiln_flat(red));
        assert_int_equal(twins_agree(0.3, "clip-%d", i).largest, 0);
    }
}

TEST(a_translucent_group_fades_as_one_image) {
    kiln_draw_begin(twins.list, faded(0.4F));
    kiln_draw_rect(twins.list, RECT(10, 10, 150, 150), 0, kiln_flat(red));
    kiln_draw_rect(twins.list, RECT(100, 50, 240, 180), 0, kiln_flat(blue));
    kiln_draw_end(twins.list);
    twins_agree(0.5, "one-image");
    assert_memory_equal(pixel(50, 50), ((uint8_t[]){102, 0, 0, 255}), 4);
    assert_memory_equal(pixel(120, 100), ((uint8_t[]){0, 0, 102, 255}), 4);
}

static void draw_fading_badges(int depth) {
    for (int i = 0; i < 48; i++) {
        int row = i / 8;
        KilnGroup badge = faded(0.3F + 0.01F * (float)i);
        badge.transform.origin = POINT(20 + 30.3F * (float)(i % 8), 20 + 30.1F * (float)row);
        for (int level = 0; level < depth; level++) {
            kiln_draw_begin(twins.list, level == 0 ? badge : faded(0.8F));
            kiln_draw_circle(twins.list, POINT(0, 0), 12 - 3 * (float)level,
                             kiln_flat(level % 2 ? red : kiln_rgb(0xffffff)));
        }
        for (int level = 0; level < depth; level++) {
            kiln_draw_end(twins.list);
        }
    }
}

TEST(many_translucent_groups_take_one_draw_call_for_each_depth) {
    for (int depth = 1; depth <= 3; depth++) {
        draw_fading_badges(depth);
        twins_agree(0.3, "badges-%d", depth);
        assert_int_equal(gl_counts(twins.gl).draw_calls, 1 + depth);
    }
}

TEST(translucent_groups_that_outgrow_their_level_keep_their_order) {
    for (KilnRandom i = 0; i < 3; i++) {
        kiln_draw_begin(twins.list, faded(0.8F));
        for (KilnRandom inner = 0; inner < 3; inner++) {
            kiln_draw_begin(twins.list, faded(0.6F));
            draw_medley(3 * i + inner, kiln_flat(kiln_rgb(0xff0000U >> 8 * inner)));
            kiln_draw_end(twins.list);
            kiln_draw_circle(twins.list, POINT(70 * (float)inner, 60 * (float)i), 50, WHITE);
        }
        kiln_draw_end(twins.list);
        draw_fading_badges(2);
    }
    twins_agree(0.9, "outgrown");
}

TEST(a_translucent_group_with_nothing_to_see_leaves_no_trace_of_an_earlier_frame) {
    for (int frame = 0; frame < 2; frame++) {
        kiln_draw_begin(twins.list, faded(0.5F));
        kiln_draw_rect(twins.list, WHOLE, 0, frame == 0 ? WHITE : kiln_flat((KilnColor){0}));
        kiln_draw_end(twins.list);
        assert_in_range(twins_agree(1 - frame, "empty-%d", frame).largest, 0, 1);
    }
}

TEST(pictures_nest_with_their_groups_and_text) {
    KilnGroup window = faded(0.7F);
    window.clipped = true;
    window.clip = RECT(20, 20, 230, 170);
    kiln_draw_begin(twins.list, window);
    draw_medley(4, kiln_radial(POINT(128, 96), red, 100, kiln_rgb(0xffffff)));
    kiln_draw_end(twins.list);
    for (int depth = 0; depth < 3; depth++) {
        const KilnPicture *inner = twins_keep();
        kiln_draw_picture(twins.list, inner, kiln_transform(POINT(200, 10), 0.04F, 0.45F, true));
        kiln_draw_picture(twins.list, inner, kiln_transform(POINT(90, 60), 0.9F, 0.6F, false));
    }
    twins_agree(0.3, "nested");
}

TEST(random_frames_agree_over_black_and_over_nothing) {
    for (int seed = 0; seed < test_repeats(40, 1000); seed++) {
        twins.background.a = seed % 4 < 2 ? 255 : 0;
        scatter_frame(twins.list, (KilnRandom)seed, SIZE);
        if (seed % 2) {
            twins_keep();
        }
        twins_agree(0, "random-%d", seed);
    }
}

TEST(a_picture_agrees_at_every_zoom_and_is_not_uploaded_for_a_cameras) {
    for (KilnRandom i = 0; i < 4; i++) {
        draw_medley(i, kiln_flat((KilnColor){255, 255, 255, 150}));
    }
    const KilnPicture *picture = twins_keep();
    static const float zooms[] = {1, 0.34F, 2.9F, 0.7F, 0.2F, 9, 60, 1.5F, 0.25F, 10};
    static const bool uploads[] = {true, false, false, false, true,
                                   true, true,  false, false, false};
    for (size_t i = 0; i < KILN_COUNT(zooms); i++) {
        float zoom = zooms[i];
        KilnPoint corner = {128 - 128 * zoom, 96 - 96 * zoom};
        kiln_draw_list_clear(twins.list);
        kiln_draw_picture(twins.list, picture, kiln_transform(corner, 0, zoom, false));
        twins_agree(zoom < 1 ? zoom * zoom / 2 : 0.5, "zoom-%zu", i);
        assert_int_equal(gl_counts(twins.gl).scenery_bytes > 0, uploads[i]);
    }
}

TEST(a_picture_at_an_old_address_is_drawn_anew_once_the_old_one_is_forgotten) {
    KilnCommand command = {KILN_DRAW_CIRCLE, kiln_flat(red), .disc = {{128, 96}, 90}};
    KilnPicture picture = {&command, 1, WHOLE};
    kiln_draw_picture(twins.list, &picture, IN_PLACE);
    twins_agree(0.5, "remembered");

    command.paint.color = blue;
    gl_forget(twins.gl);
    kiln_draw_picture(twins.list, &picture, IN_PLACE);
    twins_agree(0.5, "forgotten");
}

TEST(text_that_keeps_changing_stays_right_and_costs_the_scenery_nothing) {
    draw_medley(2, kiln_flat(blue));
    const KilnPicture *picture = twins_keep();
    twins_resize(64, 48, true);
    twins_draw();
    assert_true(gl_counts(twins.gl).scenery_bytes > 0);

    // This is more than twice what the store of words holds.
    size_t uploaded = 0;
    for (int frame = 0; uploaded < 20 << 20; frame++) {
        kiln_draw_list_clear(twins.list);
        kiln_draw_picture(twins.list, picture, IN_PLACE);
        for (int row = 0; row < 12; row++) {
            char text[64];
            snprintf(text, sizeof text, "%d.%d: a frame took 0.86369 ms", row ? frame : 0, row);
            kiln_draw_label(twins.list, (KilnLabel){text, {2, 3 + 16 * (float)(row % 3)}, 16},
                            WHITE);
        }
        twins_agree(0.3, "changing");
        assert_int_equal(gl_counts(twins.gl).scenery_bytes, 0);
        uploaded += gl_counts(twins.gl).uploaded_bytes;
    }
}

TEST(frames_agree_as_the_target_changes_size) {
    static const int sizes[][2] = {{1, 1}, {301, 7}, {33, 250}, {640, 481}, {8192, 3}, {255, 191}};
    for (size_t i = 0; i < KILN_COUNT(sizes); i++) {
        twins_resize(sizes[i][0], sizes[i][1], i % 2);
        kiln_draw_begin(twins.list, faded(0.9F));
        kiln_draw_circle(twins.list, POINT(0, 0), 9000, kiln_flat(blue));
        draw_fading_badges(2);
        kiln_draw_end(twins.list);
        twins_agree(1, "size-%zu", i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        twins_test(every_paint_agrees_on_every_shape),
        twins_test(every_wash_blend_and_pattern_agrees_in_a_picture_and_out_of_one),
        twins_test(nested_tones_colour_a_picture_without_another_upload),
        twins_test(clips_end_at_the_same_whole_pixels),
        twins_test(a_translucent_group_fades_as_one_image),
        twins_test(many_translucent_groups_take_one_draw_call_for_each_depth),
        twins_test(translucent_groups_that_outgrow_their_level_keep_their_order),
        twins_test(a_translucent_group_with_nothing_to_see_leaves_no_trace_of_an_earlier_frame),
        twins_test(pictures_nest_with_their_groups_and_text),
        twins_test(random_frames_agree_over_black_and_over_nothing),
        twins_test(a_picture_agrees_at_every_zoom_and_is_not_uploaded_for_a_cameras),
        twins_test(a_picture_at_an_old_address_is_drawn_anew_once_the_old_one_is_forgotten),
        twins_test(text_that_keeps_changing_stays_right_and_costs_the_scenery_nothing),
        twins_test(frames_agree_as_the_target_changes_size),
    };
    return TWINS_RUN(tests);
}
