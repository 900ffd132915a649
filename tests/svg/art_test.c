// An imported drawing, compiled and drawn by Kiln, against librsvg's picture of the same file.
#include "support/content.h"

#include "import/draft.h"
#include "import/svg/art.h"
#include "kits/common/figure.h"
#include "render/cpu/raster.h"

#include <glob.h>
#include <librsvg/rsvg.h>

enum { SIDE = 300, SAMPLE_COUNT = 12 };

#define PAGE "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>"
#define RAINBOW \
    "<stop stop-color='red'/><stop offset='.3' stop-color='#ff0'/>" \
    "<stop offset='.6' stop-color='#0af'/><stop offset='1' stop-color='#206'/>"

static KilnArena arena;
static KilnEngine *engine;

typedef struct Outcome {
    SvgArt art;
    uint32_t shapes; // As the engine counts them.
    uint32_t rigs;
    double psnr; // Over the art's own bounds, on black or on white, whichever is worse.
} Outcome;

static void draw_by_kiln(const KilnPicture *picture, KilnTransform place, Image *image) {
    KilnDrawList list;
    assert_true(kiln_draw_list_init(&list, &arena, 4));
    kiln_draw_picture(&list, picture, place);
    Raster *raster = raster_create(NULL);
    assert_true(raster_draw(raster, &list, image));
    raster_destroy(raster);
}

static void draw_by_librsvg(const char *text, const cairo_matrix_t *to_pixels,
                            cairo_surface_t *surface) {
    RsvgHandle *handle = rsvg_handle_new_from_data((const guint8 *)text, strlen(text), NULL);
    assert_non_null(handle);
    rsvg_handle_set_dpi(handle, 96);
    RsvgRectangle page = {0};
    if (!rsvg_handle_get_intrinsic_size_in_pixels(handle, &page.width, &page.height)) {
        rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, NULL, &page);
    }
    page = (RsvgRectangle){0, 0, page.width, page.height};
    cairo_t *cairo = cairo_create(surface);
    cairo_set_matrix(cairo, to_pixels);
    assert_true(rsvg_handle_render_document(handle, cairo, &page, NULL));
    cairo_destroy(cairo);
    g_object_unref(handle);
}

static double psnr_of(const Image *image, cairo_surface_t *surface) {
    double sums[2] = {0};
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row =
            (const uint32_t *)(cairo_image_surface_get_data(surface) +
                               (ptrdiff_t)y * cairo_image_surface_get_stride(surface));
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = image_at(image, x, y);
            for (int c = 0; c < 3; c++) {
                int on_black = pixel[c] - (int)(row[x] >> (16 - 8 * c) & 255);
                int on_white = on_black - (pixel[3] - (int)(row[x] >> 24));
                sums[0] += on_black * on_black;
                sums[1] += on_white * on_white;
            }
        }
    }
    return 10 * log10(255.0 * 255 * 3 * image->width * image->height / fmax(sums[0], sums[1]));
}

// The frame is the art's bounds. Anything that librsvg draws in a margin round them counts too.
static double compare(const char *text, const SvgArt *art, const KilnPicture *picture) {
    enum { MARGIN = 3 };
    SvgPoint size = svg_sub(art->box.max, art->box.min);
    double scale = SIDE / fmax(size.x, size.y);
    Image image;
    assert_true(image_create(&image, (int)(size.x * scale) + 2 * MARGIN,
                             (int)(size.y * scale) + 2 * MARGIN));
    SvgPoint origin = svg_along((SvgPoint){MARGIN, MARGIN}, art->box.min, -scale);
    draw_by_kiln(
        picture,
        kiln_transform((KilnPoint){(float)origin.x, (float)origin.y}, 0, (float)scale, false),
        &image);
    cairo_matrix_t to_pixels = {scale, 0, 0, -scale, origin.x, image.height - origin.y};
    cairo_matrix_multiply(&to_pixels, &art->to_metres, &to_pixels);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image.width, image.height);
    draw_by_librsvg(text, &to_pixels, surface);
    double psnr = psnr_of(&image, surface);
    cairo_surface_destroy(surface);
    image_release(&image);
    return psnr;
}

static Outcome import(const char *text, uint32_t budget) {
    Diagnostics diagnostics = {&arena};
    Notes notes = notes_begin("art.svg", &diagnostics);
    SvgOptions options = {{.room = {{-1, -1}, {1, 1}}, .limit = {{-2, -2}, {2, 2}}}, budget};
    Outcome outcome = {0};
    KilnBytes file = {(const uint8_t *)text, strlen(text)};
    assert_true(svg_art_import(&outcome.art, file, &options, &notes));
    assert_int_equal(json_array_size(notes.skipped), 0);

    json_t *document = draft_document("rig", "test.art", "Art", outcome.art.blocks);
    KilnBytes bytes = draft_compile(engine, document, "art.svg", &diagnostics);
    assert_string_equal(diagnostics.count ? diagnostics.items[0].message : "", "");
    KilnPack *pack;
    assert_int_equal(kiln_pack_load(engine, bytes, &pack, NULL), KILN_OK);
    const KilnDocument *rigs = kiln_pack_document(pack, 0);
    outcome.rigs = rigs->node_count;
    for (const KilnNode *node = rigs->nodes; node < rigs->nodes + rigs->node_count; node++) {
        if (strcmp(node->id, "main") == 0) {
            outcome.shapes = node->block->cost(node->params).shapes;
            outcome.psnr = compare(text, &outcome.art, node->picture);
        }
    }
    kiln_pack_destroy(pack);
    json_decref(document);
    notes_release(&notes);
    return outcome;
}

static Outcome import_shapes(const char *shapes, uint32_t budget) {
    return import(kiln_arena_print(&arena, PAGE "%s</svg>", shapes), budget);
}

static void assert_all_match(const char *const *drawings, double decibels) {
    for (; *drawings; drawings++) {
        double psnr = import_shapes(*drawings, 0).psnr;
        if (!(psnr >= decibels)) {
            fail_msg("%.1f dB for %s", psnr, *drawings);
        }
    }
}

TEST(fills_follow_their_rule_and_their_style) {
    assert_all_match(
        (const char *const[]){
            "<path d='M50 0 80 95 0 35 100 35 20 95Z' fill-rule='evenodd' fill='#c33'/>",
            "<path d='M50 0 80 95 0 35 100 35 20 95Z'/>",
            "<path d='M0 0H90V90H0ZM10 10V40H40V10ZM50 50H80V80H50Z'/>",
            "<path d='M50 10a40 40 0 100 80 40 40 0 000-80zm0 20a20 20 0 110 40 20 20 0 010-40z'/>",
            "<style>.a{fill:#db4437}</style><path class='a' d='M5 5H40V70Z'/>"
            "<ellipse cx='70' cy='30' rx='25' ry='9' transform='rotate(20)' color='teal' "
            "fill='currentColor'/>",
            "<symbol id='s' viewBox='0 0 2 2'><path d='M0 0H2L1 2Z'/></symbol>"
            "<use href='#s' width='40' height='40' fill='red'/>"
            "<use href='#s' width='30' height='30' transform='translate(30 40) skewX(30)'/>",
            NULL},
        38);
}

TEST(strokes_keep_their_ends_corners_and_dashes) {
#define PEN(attributes) "<path fill='none' stroke='#236' stroke-width='9' " attributes "/>"
    assert_all_match(
        (const char *const[]){
            PEN("d='M10 60 30 20 50 60 56 20 62 60'"), // The last corner is past the mitre limit.
            PEN("d='M20 60 40 20 70 60' stroke-linejoin='bevel' stroke-linecap='square'"),
            PEN("d='M20 60 40 20 70 60' stroke-linejoin='round' stroke-linecap='round'"),
            PEN("d='M20 20H70V60H20Z'"),
            PEN("d='M20 20H70V60H20Z' stroke-dasharray='14 6 3' stroke-dashoffset='5'"),
            PEN("d='M10 50H90' stroke-dasharray='0 20' stroke-linecap='round'"),
            PEN("d='M20 20C120 90 -20 90 80 20' stroke-opacity='.5'"),
            PEN("d='M10 20H25V60Z' transform='scale(3 1)' stroke-linejoin='round'"),
            "<circle cx='50' cy='50' r='30' fill='gold' stroke='#000' stroke-width='5'/>", NULL},
        35);
}

TEST(gradients_keep_their_stops_shape_and_spread) {
#define LINEAR(attributes) "<linearGradient id='g' " attributes ">" RAINBOW "</linearGradient>"
#define RADIAL(attributes) "<radialGradient id='g' " attributes ">" RAINBOW "</radialGradient>"
#define SLAB "<path d='M0 0H100V60H0Z' fill='url(#g)'/>"
    assert_all_match(
        (const char *const[]){
            LINEAR("x2='1' y2='.5'") SLAB, LINEAR("x2='.4' spreadMethod='repeat'") SLAB,
            LINEAR("x1='.3' x2='.6' y2='.1' spreadMethod='reflect'") SLAB,
            RADIAL("fx='.3' fy='.3'") SLAB,
            LINEAR("") "<linearGradient id='h' href='#g' gradientTransform='rotate(40)'/>"
                       "<circle cx='50' cy='50' r='35' fill='none' stroke='url(#h)' "
                       "stroke-width='20' opacity='.6'/>",
            "<radialGradient id='g'><stop offset='.4' stop-color='#fff'/>"
            "<stop offset='1' stop-color='red' stop-opacity='0'/></radialGradient>" SLAB,
            NULL},
        31);
}

TEST(a_gradient_that_kiln_has_takes_one_shape) {
#define TWO_STOPS "<stop offset='.2' stop-color='red'/><stop offset='.7' stop-color='blue'/>"
    Outcome slanted =
        import_shapes("<linearGradient id='g' y2='1'>" TWO_STOPS "</linearGradient>" SLAB, 0);
    Outcome round = import_shapes(
        "<radialGradient id='g' r='.4'><stop stop-color='red'/><stop offset='1'/></radialGradient>"
        "<circle cx='60' cy='40' r='30' fill='url(#g)'/>",
        0);
    assert_int_equal(slanted.shapes, 1);
    assert_int_equal(round.shapes, 1);
    assert_true(slanted.psnr > 40 && round.psnr > 40);
}

TEST(clips_cut_and_groups_fade_as_one_picture) {
    assert_all_match(
        (const char *const[]){
            "<clipPath id='a'><circle cx='50' cy='50' r='40'/></clipPath>"
            "<clipPath id='b'><path d='M0 0H70V99H0ZM30 30H60V60H30Z' clip-rule='evenodd'/>"
            "</clipPath><g clip-path='url(#a)'><path d='M0 0H99V70H0Z' clip-path='url(#b)' "
            "fill='#393'/>" PEN("d='M0 80H99' stroke-linecap='round'") "</g>",
            "<g opacity='.5'><path d='M9 9H60V60H9Z' fill='red' stroke='#000' stroke-width='8'/>"
            "<circle cx='60' cy='60' r='35' fill='blue'/>"
            "<circle cx='40' cy='60' r='25' fill='#0f0' opacity='.5'/></g>",
            NULL},
        35);
}

// A square with holes in rows, or else a disc of tiles whose colours run from corner to corner.
static const char *grid_of(int side, bool holes) {
    GString *text = g_string_new(holes ? "<path fill='#742' d='M0 0V99H99V0Z" : "");
    double step = 96.0 / side;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            if (holes) {
                g_string_append_printf(text, "M%g %gh3v3h-3z", 3 + column * step, 3 + row * step);
            } else if (hypot(row - side / 2.0, column - side / 2.0) < side / 2.0) {
                g_string_append_printf(text, "<path d='M%g %gh%gv%gh-%gz' fill='rgb(%d,%d,99)'/>",
                                       column * step, row * step, step, step, step, row * 4,
                                       column * 4);
            }
        }
    }
    const char *shapes = kiln_arena_print(&arena, "%s%s", text->str, holes ? "'/>" : "");
    g_string_free(text, TRUE);
    return shapes;
}

TEST(art_that_is_too_much_for_one_figure_or_one_rig_is_still_whole) {
    assert_true(import_shapes(grid_of(16, true), 0).psnr > 35);
    assert_in_range(import_shapes(grid_of(16, true), 100).shapes, 1, 100);
    Outcome mosaic = import_shapes(grid_of(32, false), 0); // About 800 tiles.
    assert_int_equal(mosaic.rigs, 3);
    assert_true(mosaic.psnr > 35);
}

#define BADGE \
    "<path d='M20 30H40V50Z' fill='red'/>" \
    "<path d='M50 4C70 20 80 14 94 16 96 60 80 84 50 97 20 84 4 60 6 16 20 14 30 20 50 4Z' " \
    "fill='#36c' stroke='#123' stroke-width='3'/>" \
    "<path d='M50 25C60 45 75 40 72 55S55 60 50 78C45 60 30 70 28 55S40 45 50 25Z' fill='gold'/>" \
    "<circle cx='25' cy='28' r='.6' fill='#fff'/>"

TEST(a_budget_is_kept_and_a_larger_one_looks_better) {
    Outcome drawn = import_shapes(BADGE, 0);
    double last = 8; // Nothing at all would be less.
    for (uint32_t budget = 1; budget < drawn.shapes; budget *= 3) {
        Outcome simple = import_shapes(BADGE, budget);
        assert_in_range(simple.shapes, 1, budget);
        assert_int_equal(simple.art.shapes, simple.shapes);
        assert_int_equal(simple.art.drawn_shapes, drawn.shapes);
        assert_true(simple.psnr > last);
        assert_near(simple.art.likeness, simple.psnr, 3);
        last = simple.psnr;
    }
    assert_true(last > 35);
}

TEST(what_is_hidden_goes_first_and_then_what_is_smallest) {
    const char *shapes =
        "<path d='M10 10H80V80H10Z' fill='red'/><path d='M0 0H90V90H0Z' fill='#fc0'/>"
        "<path d='M5 5H8V8H5Z'/><path d='M40 40H70V70H40Z'/>";
    assert_true(import_shapes(shapes, 3).psnr > 45);

    // The speck is 1/900 of the picture, and differs by 255 and 204 in two channels of three.
    double mean = (255.0 * 255 + 204 * 204) / 3 / 900;
    assert_near(import_shapes(shapes, 2).psnr, 10 * log10(255 * 255 / mean), 1);
}

TEST(a_mosaic_is_traced_and_not_left_full_of_gaps) {
    Outcome mosaic = import_shapes(grid_of(24, false), 16); // 16 tiles of 450 would be 5 dB.
    assert_in_range(mosaic.shapes, 1, 16);
    assert_true(mosaic.psnr > 20);
}

TEST(a_mirrored_figure_takes_its_holes_and_its_gradient_with_it) {
    KilnVec2 edge[] = {{0, 0}, {8 * KILN_ONE, 0}, {0, 8 * KILN_ONE}};
    KilnVec2 hole[] = {{KILN_ONE, KILN_ONE}, {2 * KILN_ONE, KILN_ONE}, {KILN_ONE, 2 * KILN_ONE}};
    Figure figure = {FIGURE_POLYGON,
                     {10 * KILN_ONE, 0},
                     .points = {edge, 3},
                     .shade = {true},
                     .stroke = KILN_ONE,
                     .alpha = KILN_ONE,
                     .holes = {&(FigureHole){{hole, 3}}, 1},
                     .gradient = {true, {FIGURE_LINEAR, {KILN_ONE, 0}, {3 * KILN_ONE, 0}}}};
    KilnDrawList list;
    assert_true(kiln_draw_list_init(&list, &arena, 16));
    kiln_figure_mirror(&figure);
    kiln_figure_draw(&list, &figure);

    assert_int_equal(list.count, 3); // The fill, and an outline for the edge and for the hole.
    assert_int_equal(kiln_figure_cost(&figure), list.count);
    assert_near(list.commands[0].paint.from.x, -11, 1e-4);
    assert_near(list.commands[0].paint.to.x, -13, 1e-4);
    assert_near(list.commands[0].path.points[4].x, -12, 1e-4);
    assert_near(list.commands[2].stroke.points[1].x, -12, 1e-4);
}

TEST(every_third_party_sample_matches_at_30_decibels) {
    const char *folder = getenv("KILN_SAMPLES") ? getenv("KILN_SAMPLES") : "../shared/samples";
    glob_t found;
    if (glob(kiln_arena_print(&arena, "%s/svg/*.svg", folder), 0, NULL, &found) != 0) {
        print_message("No samples in %s. Set KILN_SAMPLES.\n", folder);
        skip();
    }
    assert_true(found.gl_pathc >= SAMPLE_COUNT);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Source source;
        assert_true(source_read(&source, found.gl_pathv[i], 1, &(Diagnostics){&arena}));
        Outcome outcome = import(source.text, 0);
        print_message("%5.1f dB %4u shapes %s\n", outcome.psnr, outcome.shapes,
                      strrchr(source.file, '/') + 1);
        assert_true(outcome.psnr >= 30);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_follow_their_rule_and_their_style),
        cmocka_unit_test(strokes_keep_their_ends_corners_and_dashes),
        cmocka_unit_test(gradients_keep_their_stops_shape_and_spread),
        cmocka_unit_test(a_gradient_that_kiln_has_takes_one_shape),
        cmocka_unit_test(clips_cut_and_groups_fade_as_one_picture),
        cmocka_unit_test(art_that_is_too_much_for_one_figure_or_one_rig_is_still_whole),
        cmocka_unit_test(a_budget_is_kept_and_a_larger_one_looks_better),
        cmocka_unit_test(what_is_hidden_goes_first_and_then_what_is_smallest),
        cmocka_unit_test(a_mosaic_is_traced_and_not_left_full_of_gaps),
        cmocka_unit_test(a_mirrored_figure_takes_its_holes_and_its_gradient_with_it),
        cmocka_unit_test(every_third_party_sample_matches_at_30_decibels),
    };
    arena = tool_arena();
    engine = brawl_engine();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    return failures;
}
