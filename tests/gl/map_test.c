// Whole frames of Brawl: four bots fighting, with the HUD.
#include "gl/twins.h"

#include "brawl/brawl.h"
#include "gate/play.h"
#include "gl/surface.h"
#include "support/content.h"

#include <glob.h>
#include <jansson.h>

enum { PLAYERS = 4, MOST_DRAW_CALLS = 16, STEADY_FRAMES = 600, THUMBNAILS = 12 };

static size_t allocations;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker sends Kiln's own calls here.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    allocations++;
    return __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct Bout {
    const char *id; // NULL if the document is not a map.
    KilnStage *stage;
    KilnMatch *match;
} Bout;

static Bout bout_open(const char *file) {
    Bout bout = {0};
    json_t *document = json_load_file(file, 0, NULL);
    if (strcmp(json_string_value(json_object_get(document, "doc")), "map") == 0) {
        bout.id = kiln_arena_print(&twins.arena, "%s",
                                   json_string_value(json_object_get(document, "id")));
        KilnEngine *engine = brawl_engine();
        KilnStageDesc stage = {compile_file(engine, file, &twins.arena), bout.id,
                               KILN_USUAL_VARIANT};
        KilnMatchDesc match = {.players = PLAYERS, .seed = 1, .drawn = true};
        kiln_engine_destroy(engine);
        assert_int_equal(brawl_game.stage_open(&stage, &bout.stage, NULL), KILN_OK);
        assert_int_equal(brawl_game.match_start(bout.stage, &match, &bout.match, NULL), KILN_OK);
    }
    json_decref(document);
    return bout;
}

static void bout_close(Bout bout) {
    brawl_game.match_end(bout.match);
    brawl_game.stage_close(bout.stage);
    gl_forget(twins.gl);
}

static void bout_play(Bout bout, int ticks) {
    for (int i = 0; i < ticks; i++) {
        play_tick(&brawl_game, bout.match, PLAYERS);
    }
}

static void bout_draw(Bout bout) {
    KilnShot shot = {{(float)twins.gpu.width, (float)twins.gpu.height}, .hud = true};
    kiln_draw_list_clear(twins.list);
    brawl_game.draw(bout.match, shot, twins.list);
}

static void for_each_map(const char *pattern, void (*check)(Bout bout)) {
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Bout bout = bout_open(files.gl_pathv[i]);
        if (bout.id) {
            check(bout);
        }
        bout_close(bout);
    }
    globfree(&files);
}

static void compare_frames(Bout bout) {
    static const int ticks[] = {20, 200, 470, 1100};
    for (size_t i = 0; i < KILN_COUNT(ticks); i++) {
        bout_play(bout, ticks[i] - (i > 0 ? ticks[i - 1] : 0));
        bout_draw(bout);
        twins_agree(0.99, "%s-%d", bout.id, ticks[i]);
        assert_in_range(gl_counts(twins.gl).draw_calls, 1, MOST_DRAW_CALLS);
    }
}

TEST(every_template_agrees_throughout_a_fight) {
    twins_resize(test_repeats(640, 1280), test_repeats(360, 720), false);
    for_each_map("content/templates/map/*.json", compare_frames);
}

TEST(every_recipe_and_example_agrees) {
    twins_resize(640, 360, false);
    if (!getenv("KILN_SOAK")) {
        for_each_map("content/recipes/map/finale.json", compare_frames);
        return;
    }
    for_each_map("content/recipes/map/*.json", compare_frames);
    for_each_map("content/examples/*/*.json", compare_frames);
}

// These tests bind a tiny framebuffer, which keeps them quick: the batch still sees a whole frame.
static GlCounts count_frame(const KilnDrawList *list) {
    assert_true(gl_draw(twins.gl, list, twins.gpu.width, twins.gpu.height));
    assert_in_range(gl_counts(twins.gl).draw_calls, 1, MOST_DRAW_CALLS);
    return gl_counts(twins.gl);
}

// What comes into sight later is uploaded then, so it is a second showing that must be free.
static void watch_fight(Bout bout) {
    bout_draw(bout);
    const KilnPicture *kept = kiln_picture_keep(&twins.arena, twins.list);
    const KilnDrawList opening = {.commands = (KilnCommand *)kept->commands, .count = kept->count};
    GlCounts first = count_frame(&opening);
    GlCounts second = count_frame(&opening);
    assert_true(first.scenery_bytes > 0);
    assert_int_equal(second.scenery_bytes, 0);
    assert_in_range(second.uploaded_bytes, 1, first.uploaded_bytes - first.scenery_bytes);

    int stride = test_repeats(30, 1);
    for (int tick = 0; tick < 2 * STEADY_FRAMES; tick += stride) {
        bout_play(bout, stride);
        bout_draw(bout);
        count_frame(twins.list);
    }
    assert_int_equal(count_frame(&opening).scenery_bytes, 0);
}

TEST(a_template_takes_few_draw_calls_and_uploads_its_scenery_once) {
    twins_resize(1280, 720, false);
    surface_resize(8, 8, false);
    for_each_map("content/templates/map/*.json", watch_fight);
}

// The fonts take memory for each glyph when it is first used.
static void meet_every_letter(void) {
    char letters['~' - ' ' + 2] = "";
    for (size_t i = 0; i + 1 < sizeof letters; i++) {
        letters[i] = (char)(' ' + i);
    }
    TextLine line;
    assert_int_equal(fonts_shape(twins.fonts, KILN_FONT_INTERFACE, letters, &line, NULL), KILN_OK);
    assert_int_equal(fonts_shape(twins.fonts, KILN_FONT_COMIC, letters, &line, NULL), KILN_OK);
}

TEST(steady_frames_allocate_nothing) {
    twins_resize(1280, 720, false);
    surface_resize(8, 8, false);
    allocations = 0;
    Bout bout = bout_open("content/templates/map/hazard.json");
    meet_every_letter();
    assert_true(allocations > 0);

    // A new renderer, so that no earlier test has grown its memory.
    Gl *gl = gl_create(surface_load, twins.fonts, NULL);
    assert_non_null(gl);
    allocations = 0;
    for (int frame = 0; frame < STEADY_FRAMES; frame++) {
        bout_play(bout, 1);
        bout_draw(bout);
        assert_true(gl_draw(gl, twins.list, 1280, 720));
    }
    assert_int_equal(allocations, 0);
    gl_destroy(gl);
    bout_close(bout);
}

TEST(a_menu_of_live_thumbnails_agrees) {
    const KilnPoint size = {1280, 720};
    glob_t files;
    Bout bouts[THUMBNAILS];
    assert_int_equal(glob("content/*/map/*.json", 0, NULL, &files), 0);
    twins_resize(960, 480, false);
    for (int i = 0; i < THUMBNAILS; i++) {
        int row = i / 4;
        KilnPoint at = {8.5F + 238 * (float)(i % 4), 26 + 156.25F * (float)row};
        KilnGroup cell = kiln_group(kiln_transform(at, 0, 0.18F, false));
        cell.clipped = true;
        cell.clip = (KilnRect){{0, 0}, size};
        cell.opacity = i % 3 ? 1 : 0.6F;
        bouts[i] = bout_open(files.gl_pathv[(size_t)i % files.gl_pathc]);
        bout_play(bouts[i], 150);
        kiln_draw_begin(twins.list, cell);
        brawl_game.draw(bouts[i].match, (KilnShot){size, .whole_map = true}, twins.list);
        kiln_draw_end(twins.list);
        kiln_draw_label(twins.list, (KilnLabel){bouts[i].id, {at.x, at.y - 18}, 15}, WHITE);
    }
    twins_agree(0.7, "thumbnails");
    assert_in_range(gl_counts(twins.gl).draw_calls, 1, MOST_DRAW_CALLS);
    for (int i = 0; i < THUMBNAILS; i++) {
        bout_close(bouts[i]);
    }
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        twins_test(every_template_agrees_throughout_a_fight),
        twins_test(every_recipe_and_example_agrees),
        twins_test(a_template_takes_few_draw_calls_and_uploads_its_scenery_once),
        twins_test(steady_frames_allocate_nothing),
        twins_test(a_menu_of_live_thumbnails_agrees),
    };
    return TWINS_RUN(tests);
}
