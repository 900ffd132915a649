// Every kind of shape, crowded in white on black so that no difference is lost in the background.
#include "gl/twins.h"

#include "render/scatter.h"

#define CROWDED 0.3 // The share of the frame that is painted.

static const char *const kind_names[SHAPE_KINDS] = {
    "capsule", "circle", "ellipse", "box",  "triangle", "quad", "ring",
    "arc",     "star",   "glow",    "path", "stroke",   "text",
};

typedef struct Pose {
    const char *name;
    float angle, scale;
    bool mirrored;
} Pose;

static const Pose poses[] = {
    {"upright", 0, 1},
    {"turned", 0.125F, 37},
    {"mirrored", 0.31F, 0.02F, true},
};

// Leaves a shape as long as it was, and about this thick.
static void make_thin(Shape *shape, float thickness) {
    static const size_t widths[SHAPE_KINDS] = {
        [KILN_DRAW_CAPSULE] = 4, [KILN_DRAW_CIRCLE] = 2, [KILN_DRAW_ELLIPSE] = 3,
        [KILN_DRAW_BOX] = 3,     [KILN_DRAW_RING] = 3,   [KILN_DRAW_ARC] = 3,
        [KILN_DRAW_STAR] = 3,    [KILN_DRAW_GLOW] = 2,   [KILN_DRAW_STROKE] = 8,
        [KILN_DRAW_TEXT] = 4,
    };
    if (widths[shape->kind] > 0) {
        shape->numbers[widths[shape->kind]] = thickness;
        return;
    }
    // The other kinds are lists of points. All but the first go near the second.
    for (size_t i = 4; i < shape_number_count(shape->kind); i++) {
        shape->numbers[i] = shape->numbers[2 + i % 2] + thickness * (float)(i % 3);
    }
}

typedef struct Crowd {
    KilnCommandKind kind;
    float size, thickness; // In pixels. With no thickness, the shapes are left as they come.
    Pose pose;
} Crowd;

static void draw_crowd(const Crowd *crowd, int count) {
    float scale = crowd->pose.scale;
    KilnPoint middle = {(float)twins.cpu.width / 2, (float)twins.cpu.height / 2};
    float reach = kiln_point_length(middle) / scale;
    KilnRandom random = crowd->kind;
    kiln_draw_list_clear(twins.list);
    kiln_draw_begin(twins.list, kiln_group(kiln_transform(middle, crowd->pose.angle, scale,
                                                          crowd->pose.mirrored)));
    for (int i = 0; i < count; i++) {
        KilnPoint at = {kiln_random_float(&random, -reach, reach)};
        at.y = kiln_random_float(&random, -reach, reach);
        Shape shape = shape_random(&random, crowd->kind, at, crowd->size / scale);
        if (crowd->thickness > 0) {
            make_thin(&shape, kiln_random_float(&random, 0.1F, 1) * crowd->thickness / scale);
        }
        shape_draw(twins.list, &shape, WHITE);
    }
    kiln_draw_end(twins.list);
}

// Shapes in a picture are cut and placed differently from those that are not.
static void compare_crowds(const char *name, float size, float thickness) {
    twins_resize(96, 72, true);
    for (int kind = 0; kind < SHAPE_KINDS; kind++) {
        for (size_t pose = 0; pose < KILN_COUNT(poses); pose++) {
            Crowd crowd = {kind, size, thickness, poses[pose]};
            int count = 1;
            do {
                count += 1 + count / 3;
                draw_crowd(&crowd, count);
            } while (twins_painted() < CROWDED);
            twins_agree(CROWDED, "%s-%s-%s", name, kind_names[kind], poses[pose].name);

            draw_crowd(&crowd, count);
            twins_keep();
            twins_agree(CROWDED, "%s-%s-%s-kept", name, kind_names[kind], poses[pose].name);
        }
    }
}

TEST(large_shapes_agree) {
    compare_crowds("large", 70, 0);
}

TEST(small_shapes_agree) {
    compare_crowds("small", 9, 0);
}

TEST(specks_agree) {
    compare_crowds("speck", 1.5F, 0);
}

TEST(thin_shapes_agree) {
    compare_crowds("thin", 30, 1.2F);
}

// A pixel that two pieces both paint, or that neither does, would be out by 64 levels or more.
TEST(the_pieces_of_a_translucent_outline_meet_exactly) {
    enum { POINTS = 61, ROUNDING = 3 };
    KilnPaint paint = kiln_flat((KilnColor){255, 255, 255, 128});
    KilnPoint points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        points[i] =
            kiln_point_along(POINT(0, 0), kiln_direction((float)i / POINTS), i % 2 ? 9 : 14);
    }
    twins_resize(512, 384, true);
    for (int i = 0; i < test_repeats(16, 400); i++) {
        // The first few are upright and in whole pixels, where cuts pass through pixels' centres.
        float angle = i < 8 ? 0 : (float)i * 0.037F;
        KilnGroup group = kiln_group(kiln_transform(POINT(256.5F, 192.5F), angle, 16, i % 3 == 0));
        kiln_draw_begin(twins.list, group);
        if (i % 2) {
            kiln_draw_stroke(twins.list, (KilnStroke){points, POINTS, 1.5F, true}, paint);
        } else {
            kiln_draw_path(twins.list, (KilnPath){points, .count = POINTS}, paint);
        }
        kiln_draw_end(twins.list);
        if (i / 2 % 2) {
            twins_keep();
        }
        assert_in_range(twins_agree(CROWDED, "seams-%d", i).largest, 0, ROUNDING);
    }
}

// Three squares, one in another, of which the innermost runs the other way.
TEST(holes_follow_the_fill_rule) {
    static const KilnPoint points[] = {{4, 4},   {250, 4},  {250, 188}, {4, 188},
                                       {30, 30}, {220, 30}, {220, 160}, {30, 160},
                                       {80, 60}, {80, 130}, {170, 130}, {170, 60}};
    static const uint32_t ends[] = {4, 8, 12};
    for (int i = 0; i < 4; i++) {
        KilnFillRule rule = i % 2 ? KILN_EVEN_ODD : KILN_NONZERO;
        kiln_draw_path(twins.list, (KilnPath){points, ends, 12, 3, rule}, WHITE);
        if (i >= 2) {
            twins_keep();
        }
        assert_int_equal(twins_agree(CROWDED, "holes-%d", i).largest, 0);
        assert_int_equal(*image_at(&twins.gpu, 50, 96), rule == KILN_NONZERO ? 255 : 0);
        assert_int_equal(*image_at(&twins.gpu, 128, 96), 255);
    }
}

static int brightest(void) {
    int most = 0;
    for (int i = 0; i < twins.gpu.width * twins.gpu.height; i++) {
        most = kiln_max(most, *image_at(&twins.gpu, i % twins.gpu.width, i / twins.gpu.width));
    }
    return most;
}

TEST(a_stroke_and_grown_text_are_no_darker_where_they_overlap_themselves) {
    KilnPaint half = kiln_flat((KilnColor){255, 255, 255, 128});
    KilnPoint knot[] = {{10, 10}, {240, 180}, {240, 10}, {10, 180}, {128, 5}, {128, 190}};
    kiln_draw_stroke(twins.list, (KilnStroke){knot, KILN_COUNT(knot), 24}, half);
    twins_agree(CROWDED, "knot");
    assert_int_equal(brightest(), 128);

    kiln_draw_label(twins.list, (KilnLabel){"WAVE", {10, 60}, 80, .grow = 25}, half);
    twins_agree(CROWDED, "grown");
    assert_int_equal(brightest(), 128);
}

TEST(pages_of_text_agree) {
    static const char *const lines[] = {"The quick brown fox jumps over 13 lazy dogs, twice over",
                                        "مرحبا بالعالم שלום नमस्ते दुनिया Привет, мир สวัสดี"};
    static const float sizes[] = {6, 9, 14, 17, 30, 90};
    for (size_t i = 0; i < KILN_COUNT(sizes) * KILN_COUNT(poses); i++) {
        float size = sizes[i / KILN_COUNT(poses)];
        Pose pose = poses[i % KILN_COUNT(poses)];
        kiln_draw_begin(twins.list, kiln_group(kiln_transform(POINT(128, 96), pose.angle, size,
                                                              pose.mirrored)));
        for (int row = -(int)(160 / size); (float)row < 160 / size; row++) {
            unsigned pick = (unsigned)row;
            KilnLabel label = {lines[pick % 4 == 3],
                               {((float)(pick % 3) - 1) * 130 / size, (float)row},
                               1,
                               .max_width = pick % 5 == 4 ? 20 : 0,
                               .grow = pick % 7 == 6 ? 0.09F : 0,
                               .font = pick % 2,
                               .align = pick % 3};
            kiln_draw_label(twins.list, label, WHITE);
        }
        kiln_draw_end(twins.list);
        twins_agree(0.2, "page-%g-%s", (double)size, pose.name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        twins_test(large_shapes_agree),
        twins_test(small_shapes_agree),
        twins_test(specks_agree),
        twins_test(thin_shapes_agree),
        twins_test(the_pieces_of_a_translucent_outline_meet_exactly),
        twins_test(holes_follow_the_fill_rule),
        twins_test(a_stroke_and_grown_text_are_no_darker_where_they_overlap_themselves),
        twins_test(pages_of_text_agree),
    };
    return TWINS_RUN(tests);
}
