// Lowered frames, as a simple GPU would draw them, against areas and against the rasteriser.
#include "support/content.h"

#include "batch/trace.h"
#include "brawl/brawl.h"
#include "gate/play.h"
#include "media/png.h"
#include "render/cpu/raster.h"

#include <glob.h>
#include <stdio.h>

#define PI 3.14159265358979323846
#define WHITE kiln_flat(kiln_rgb(0xffffff))
#define AT(x, y) ((KilnPoint){x, y})

enum { WIDTH = 480, HEIGHT = 270, SAMPLES = 3, MOST_POINTS = 1 << 16 };

static KilnArena arena;
static KilnDrawList list;
static KilnLowering *lowering;
static Fonts *fonts;

static KilnLowered lower(KilnLoweringDesc desc) {
    kiln_lowering_destroy(lowering);
    assert_int_equal(kiln_lowering_create(&desc, &lowering, NULL), KILN_OK);
    return kiln_lower(lowering, &list, WIDTH, HEIGHT);
}

static double cross(KilnPoint a, KilnPoint b, double x, double y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

// Overlaps count twice. It empties the list.
static double lowered_area(void) {
    KilnLowered frame = lower((KilnLoweringDesc){0});
    double area = 0;
    for (const KilnVertex *v = frame.vertices; v < frame.vertices + frame.vertex_count; v += 3) {
        area += fabs(cross(v[0].at, v[1].at, v[2].at.x, v[2].at.y)) / 2 *
                (v[0].color.a + v[1].color.a + v[2].color.a) / (3 * 255);
    }
    kiln_draw_list_clear(&list);
    return area;
}

#define assert_area(expected) \
    do { \
        double area = lowered_area(); \
        assert_near(area, expected, 0.015 * (expected)); \
    } while (0)

TEST(each_shape_has_its_area) {
    kiln_draw_circle(&list, AT(100, 100), 40, WHITE);
    assert_area(PI * 1600);
    kiln_draw_capsule(&list, AT(100, 100), AT(130, 140), 20, WHITE);
    assert_area(PI * 400 + 2000);
    kiln_draw_ellipse(&list, (KilnEllipse){{200, 100}, {60, 30}, 0.1F}, WHITE);
    assert_area(PI * 1800);
    kiln_draw_box(&list, (KilnRoundBox){{200, 100}, {60, 30}, 0.1F, 20}, WHITE);
    assert_area(7200 - (4 - PI) * 400);
    kiln_draw_ring(&list, AT(200, 100), 50, 10, WHITE);
    assert_area(2 * PI * 500);
    kiln_draw_arc(&list, (KilnArc){{200, 100}, 50, 20, 0.3F, 0.75F}, WHITE);
    assert_area(0.75 * 2 * PI * 1000 + PI * 100);
    kiln_draw_star(&list, (KilnStar){{200, 100}, 60, 20, 0, 4}, WHITE);
    assert_area(4 * 1200 * sin(PI / 4));

    // The integral of (1 - r^2)^2 over the unit disc is a third of it.
    kiln_draw_glow(&list, AT(200, 130), 100, WHITE);
    assert_area(PI * 10000 / 3);
}

TEST(holes_crossings_and_overlaps_are_filled_once) {
    const KilnPoint squares[] = {{0, 0},   {100, 0},  {100, 100}, {0, 100},
                                 {50, 50}, {150, 50}, {150, 150}, {50, 150}};
    const KilnPoint bow[] = {{0, 0}, {100, 100}, {100, 0}, {0, 100}};
    const KilnPoint there_and_back[] = {{100, 100}, {200, 100}, {100, 100}};
    kiln_draw_path(&list, (KilnPath){squares, (uint32_t[]){4, 8}, 8, 2, KILN_NONZERO}, WHITE);
    assert_area(17500);
    kiln_draw_path(&list, (KilnPath){squares, (uint32_t[]){4, 8}, 8, 2, KILN_EVEN_ODD}, WHITE);
    assert_area(15000);
    kiln_draw_path(&list, (KilnPath){bow, .count = 4}, WHITE);
    assert_area(5000);
    kiln_draw_stroke(&list, (KilnStroke){there_and_back, 3, 20}, kiln_flat((KilnColor){.a = 51}));
    assert_area((2000 + PI * 100) / 5);
}

TEST(a_shape_is_glazed_as_its_middle_is_and_then_toned) {
    KilnWash wash = {KILN_WASH_RAMP, .blend = KILN_BLEND_NORMAL,
                     .colors = {kiln_rgb(0xc80000), kiln_rgb(0x00c800), kiln_rgb(0x0000c8)},
                     .strength = 1, .place = kiln_transform(AT(0, 0), 0, 40, false)};
    KilnGlaze glaze = {{wash}, 1};
    KilnGroup group = kiln_group(kiln_transform(AT(200, 100), 0, 2, true));
    group.glaze = &glaze;
    group.tone = kiln_tone_light(kiln_rgb(0xff00ff));
    kiln_draw_begin(&list, group);
    kiln_draw_circle(&list, AT(10, 0), 30, WHITE);
    kiln_draw_circle(&list, AT(10, 0), 30, kiln_flat(kiln_rgb(0x100010)));
    kiln_draw_end(&list);

    // Stripes are 48% their second colour, and 9% their third.
    glaze.washes[0].kind = KILN_WASH_PATTERN;
    kiln_draw_begin(&list, group);
    kiln_draw_circle(&list, AT(10, 0), 30, WHITE);
    kiln_draw_end(&list);

    const KilnColor expected[] = {{0, 0, 50, 255}, {16, 0, 16, 255}, {86, 0, 18, 255}};
    KilnLowered frame = lower((KilnLoweringDesc){.kinds = KILN_KIND(KILN_DRAW_CIRCLE)});
    assert_int_equal(frame.part_count, KILN_COUNT(expected));
    for (size_t i = 0; i < KILN_COUNT(expected); i++) {
        assert_memory_equal(&frame.parts[i].shape.paint.color, &expected[i], sizeof(KilnColor));
    }
    kiln_draw_list_clear(&list);
}

TEST(groups_move_clip_and_fade_and_the_target_clips_too) {
    KilnGroup group = kiln_group(kiln_transform(AT(200, 100), 0, 2, true));
    group.opacity = 0.4F;
    group.clipped = true;
    group.clip = (KilnRect){{0, 0}, {100, 50}};
    kiln_draw_begin(&list, group);
    kiln_draw_circle(&list, AT(0, 0), 30, WHITE);
    kiln_draw_end(&list);
    assert_area(0.4 * PI * 3600 / 4);
    kiln_draw_circle(&list, AT(0, 0), 1e6F, WHITE);
    assert_area(WIDTH * HEIGHT);
}

TEST(wild_numbers_draw_nothing) {
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F};
    for (size_t i = 0; i < KILN_COUNT(wild); i++) {
        float bad = wild[i];
        kiln_draw_circle(&list, AT(bad, 10), 5, WHITE);
        kiln_draw_circle(&list, AT(10, 10), bad, WHITE);
        kiln_draw_glow(&list, AT(10, 10), bad, WHITE);
        kiln_draw_capsule(&list, AT(10, 10), AT(20, bad), 5, WHITE);
        kiln_draw_box(&list, (KilnRoundBox){{50, 50}, {9, 9}, bad}, WHITE);
        kiln_draw_ellipse(&list, (KilnEllipse){{50, 50}, {9, 9}, bad, 0.5F}, WHITE);
        kiln_draw_arc(&list, (KilnArc){{50, 50}, 9, 2, 0, bad}, WHITE);
        kiln_draw_path(&list, (KilnPath){(KilnPoint[]){{0, 0}, {9, 9}, {bad, 5}}, .count = 3},
                       WHITE);
        kiln_draw_circle(&list, AT(10, 10), 5,
                         kiln_linear(AT(bad, 0), kiln_rgb(0), AT(0, 0), kiln_rgb(1)));
        assert_true(lowered_area() == 0);
    }
}

TEST(a_host_gets_only_what_it_can_draw_in_order_and_is_told_what_was_left_out) {
    kiln_draw_ring(&list, AT(100, 100), 50, 10, WHITE);
    kiln_draw_circle(&list, AT(100, 100), 40, WHITE);
    kiln_draw_label(&list, (KilnLabel){"Hi", {50, 50}, 20}, WHITE);
    kiln_draw_circle(&list, AT(90, 90), 40,
                     kiln_radial(AT(90, 90), kiln_rgb(0), 40, kiln_rgb(255)));

    KilnLowered frame = lower((KilnLoweringDesc){.kinds = KILN_KIND(KILN_DRAW_CIRCLE)});
    assert_true(frame.part_count == 2 && frame.unread == 1 && frame.dropped == 0);
    assert_true(frame.parts[0].count > 0 && frame.parts[0].shape.kind == KILN_DRAW_CIRCLE);
    assert_true(frame.parts[1].first == frame.parts[0].count && !frame.parts[1].shaped);

    uint32_t paths = KILN_KIND(KILN_DRAW_PATH) | KILN_KIND(KILN_DRAW_TEXT);
    frame = lower((KilnLoweringDesc){.kinds = paths, .gradients = true});
    assert_true(frame.part_count == 4 && frame.vertex_count == 0 && frame.unread == 0);
    assert_int_equal(frame.parts[0].shape.path.contour_count, 2);

    assert_int_equal(lower((KilnLoweringDesc){.kinds = paths, true, .shapes = 3}).dropped, 1);
    assert_int_equal(lower((KilnLoweringDesc){.vertices = 30}).dropped, 3);
    kiln_draw_list_clear(&list);
}

// Whole frames.

static Edge *add_edges(void *context, size_t count) {
    static Edge edges[MOST_POINTS];
    KilnPath *path = context;
    assert_true(path->count + count <= MOST_POINTS);
    path->points = &edges[0].from;
    path->count += (uint32_t)count;
    return &edges[path->count - count];
}

// A contour ends where an edge comes back to its first point.
static KilnPath outline_label(void *context, const KilnLabel *label) {
    static KilnPoint points[MOST_POINTS];
    static uint32_t ends[MOST_POINTS];
    TextLine line;
    KilnPath traced = {0};
    assert_int_equal(fonts_shape(context, label->font, label->text, &line, NULL), KILN_OK);
    kiln_trace_line(
        &(Tracer){add_edges, &traced, kiln_label_place(label, line.width, line.capital_height)},
        &line, 30);
    KilnPath path = {points, ends, traced.count};
    for (uint32_t i = 0, first = 0; i < traced.count; i++) {
        const Edge *edge = (const Edge *)traced.points + i;
        points[i] = edge->from;
        if (edge->to.x == points[first].x && edge->to.y == points[first].y) {
            first = ends[path.contour_count++] = i + 1;
        }
    }
    return path;
}

static float samples[HEIGHT * SAMPLES][WIDTH * SAMPLES][3];

static void fill_triangle(const KilnVertex *v) {
    KilnRect box = kiln_command_bounds(
        &(KilnCommand){KILN_DRAW_QUAD, .corners = {v[0].at, v[1].at, v[2].at, v[2].at}});
    double whole = cross(v[0].at, v[1].at, v[2].at.x, v[2].at.y);
    for (int row = (int)(box.min.y * SAMPLES); row <= box.max.y * SAMPLES && row < HEIGHT * SAMPLES;
         row++) {
        for (int column = (int)(box.min.x * SAMPLES);
             column <= box.max.x * SAMPLES && column < WIDTH * SAMPLES; column++) {
            // Just off centre, so that no sample lies on an edge.
            double x = (column + 0.50031) / SAMPLES;
            double y = (row + 0.50017) / SAMPLES;
            double a = cross(v[1].at, v[2].at, x, y) / whole;
            double b = cross(v[2].at, v[0].at, x, y) / whole;
            if (a < 0 || b < 0 || a + b > 1) {
                continue;
            }
#define BLEND(channel) \
    (float)(a * v[0].color.channel + b * v[1].color.channel + (1 - a - b) * v[2].color.channel)
            const float color[] = {BLEND(r), BLEND(g), BLEND(b)};
            for (int i = 0; i < 3; i++) {
                samples[row][column][i] += (color[i] - samples[row][column][i]) * BLEND(a) / 255;
            }
        }
    }
}

static void draw_triangles(KilnLowered frame, Image *image) {
    memset(samples, 0, sizeof samples);
    for (uint32_t i = 0; i < frame.vertex_count; i += 3) {
        fill_triangle(&frame.vertices[i]);
    }
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        int x = i / 4 % WIDTH;
        int y = i / 4 / WIDTH;
        float sum = 0;
        for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
            sum += i % 4 == 3 ? 255
                              : samples[y * SAMPLES + sample / SAMPLES]
                                       [x * SAMPLES + sample % SAMPLES][i % 4];
        }
        image_at(image, x, HEIGHT - 1 - y)[i % 4] = (uint8_t)(sum / (SAMPLES * SAMPLES) + 0.5F);
    }
}

// As a host with paths and gradients would. It has no way to blend a triangle's corners.
static void draw_parts(KilnLowered frame, Raster *raster, Image *image) {
    KilnDrawList again;
    kiln_draw_list_init(&again, &arena, 1 << 17);
    for (const KilnPart *part = frame.parts; part < frame.parts + frame.part_count; part++) {
        assert_true(part->shaped && part->count == 0);
        kiln_draw_begin(&again, kiln_group(part->transform));
        again.commands[again.count++] = part->shape;
        kiln_draw_end(&again);
    }
    assert_true(raster_draw(raster, &again, image));
}

static double psnr(const Image *first, const Image *second) {
    double squares = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH * 4; x++) {
            squares +=
                x % 4 == 3 ? 0 : pow(image_at(first, 0, y)[x] - image_at(second, 0, y)[x], 2);
        }
    }
    return 10 * log10(255.0 * 255 * WIDTH * HEIGHT * 3 / squares);
}

// With KILN_SCREENSHOTS set to a folder, the picture is left there to be looked at.
static void photograph(const Image *image, const char *name) {
    const char *folder = getenv("KILN_SCREENSHOTS");
    FILE *file = folder ? fopen(kiln_arena_print(&arena, "%s/%s.png", folder, name), "wb") : NULL;
    if (file) {
        KilnBytes png = png_encode(&arena, image);
        fwrite(png.data, 1, png.size, file);
        fclose(file);
    }
}

static void compare_with_rasteriser(const char *name) {
    Raster *raster = raster_create(fonts);
    Image reference, image;
    assert_true(image_create(&reference, WIDTH, HEIGHT) && image_create(&image, WIDTH, HEIGHT));
    assert_true(raster_draw(raster, &list, &reference));
    KilnLowered frame = lower((KilnLoweringDesc){.outline = outline_label, .context = fonts});
    draw_triangles(frame, &image);
    photograph(&image, name);
    printf("%s: %u triangles, %.1f dB\n", name, frame.vertex_count / 3, psnr(&reference, &image));
    assert_int_equal(frame.dropped + frame.unread, 0);
    assert_true(psnr(&reference, &image) > 35);
    image_release(&reference);
    image_release(&image);
    raster_destroy(raster);
}

TEST(a_fight_on_each_template_looks_the_same_in_triangles) {
    glob_t files;
    KilnEngine *engine = brawl_engine();
    assert_int_equal(glob("content/templates/map/*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        KilnBytes bytes = compile_file(engine, files.gl_pathv[i], &arena);
        KilnPack *pack = NULL;
        KilnStage *stage = NULL;
        KilnMatch *match = NULL;
        assert_int_equal(kiln_pack_load(engine, bytes, &pack, NULL), KILN_OK);
        const char *id = kiln_pack_document(pack, 0)->header.id;
        brawl_game.stage_open(&(KilnStageDesc){bytes, id, KILN_USUAL_VARIANT}, &stage, NULL);
        brawl_game.match_start(stage, &(KilnMatchDesc){4, .seed = 1, .drawn = true}, &match, NULL);
        for (int tick = 0; tick < 240; tick++) {
            play_tick(&brawl_game, match, 4);
        }
        brawl_game.draw(match, (KilnShot){{WIDTH, HEIGHT}, .hud = true}, &list);
        compare_with_rasteriser(id);
        kiln_draw_list_clear(&list);
        brawl_game.match_end(match);
        brawl_game.stage_close(stage);
        kiln_pack_destroy(pack);
    }
    globfree(&files);
    kiln_engine_destroy(engine);
}

TEST(shapes_that_are_handed_on_or_made_paths_look_the_same) {
    KilnGroup group = kiln_group(kiln_transform(AT(240, 130), 0.05F, 1.5F, true));
    group.tone = kiln_tone_saturate(0.3F);
    KilnPaint paint = kiln_linear(AT(-80, 0), kiln_rgb(0xff4020), AT(80, 0), kiln_rgb(0x2040ff));
    kiln_draw_begin(&list, group);
    kiln_draw_capsule(&list, AT(-90, -50), AT(60, -40), 12, paint);
    kiln_draw_star(&list, (KilnStar){{-50, 20}, 40, 15, 0, 5}, paint);
    kiln_draw_arc(&list, (KilnArc){{50, 20}, 30, 10, 0, 0.7F}, paint);
    kiln_draw_label(&list, (KilnLabel){"Kiln 8", {-30, -20}, 24, .grow = 1}, WHITE);
    kiln_draw_end(&list);

    Raster *raster = raster_create(fonts);
    Image images[2];
    assert_true(image_create(&images[0], WIDTH, HEIGHT) && image_create(&images[1], WIDTH, HEIGHT));
    assert_true(raster_draw(raster, &list, &images[0]));
    draw_parts(
        lower((KilnLoweringDesc){.kinds = KILN_KIND(KILN_DRAW_PATH) | KILN_KIND(KILN_DRAW_CAPSULE) |
                                          KILN_KIND(KILN_DRAW_TEXT),
                                 .gradients = true}),
        raster, &images[1]);
    assert_true(psnr(&images[0], &images[1]) > 50);
    image_release(&images[0]);
    image_release(&images[1]);
    raster_destroy(raster);
    kiln_draw_list_clear(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_its_area),
        cmocka_unit_test(holes_crossings_and_overlaps_are_filled_once),
        cmocka_unit_test(groups_move_clip_and_fade_and_the_target_clips_too),
        cmocka_unit_test(a_shape_is_glazed_as_its_middle_is_and_then_toned),
        cmocka_unit_test(wild_numbers_draw_nothing),
        cmocka_unit_test(a_host_gets_only_what_it_can_draw_in_order_and_is_told_what_was_left_out),
        cmocka_unit_test(a_fight_on_each_template_looks_the_same_in_triangles),
        cmocka_unit_test(shapes_that_are_handed_on_or_made_paths_look_the_same),
    };
    fonts = fonts_open(NULL);
    kiln_draw_list_init(&list, &arena, 1 << 14);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    kiln_lowering_destroy(lowering);
    fonts_close(fonts);
    kiln_arena_release(&arena);
    return failed;
}
