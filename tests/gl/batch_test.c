// The batch's memory, and the work that it asks of a GPU. None of this needs GL.
#include "gl/twins.h"

#include "batch/batch.h"
#include "render/scatter.h"

#include <limits.h>

enum { WIDTH = 1280, HEIGHT = 720, COMMANDS = 1 << 17 };

typedef struct Ledger {
    int allocations, live, allowed;
} Ledger;

typedef struct Rig {
    Ledger ledger;
    KilnArena arena;
    KilnDrawList list;
    Fonts *fonts;
    int shapings;
} Rig;

static Rig rig;

static void *allocate(void *context, size_t size) {
    Ledger *ledger = context;
    if (ledger->allocations++ >= ledger->allowed) {
        return NULL;
    }
    ledger->live++;
    return malloc(size);
}

static void release(void *context, void *memory) {
    ((Ledger *)context)->live--;
    free(memory);
}

static KilnStatus shape_text(void *context, KilnFont font, const char *text, TextLine *line,
                             KilnError *error) {
    Rig *owner = context;
    owner->shapings++;
    return fonts_shape(owner->fonts, font, text, line, error);
}

static KilnBatch *create(void) {
    return kiln_batch_create(&(KilnBatchDesc){{allocate, release, &rig.ledger}, shape_text, &rig});
}

static KilnBatchFrame batch_frame(KilnBatch *batch) {
    KilnBatchFrame frame;
    assert_int_equal(rig.list.dropped, 0);
    assert_int_equal(kiln_batch_frame(batch, &rig.list, WIDTH, HEIGHT, &frame, NULL), KILN_OK);
    return frame;
}

static int set_up(__attribute__((unused)) void **state) {
    rig = (Rig){.ledger.allowed = INT_MAX, .fonts = fonts_open(NULL)};
    return !rig.fonts || !kiln_draw_list_init(&rig.list, &rig.arena, COMMANDS);
}

static int tear_down(__attribute__((unused)) void **state) {
    fonts_close(rig.fonts);
    kiln_arena_release(&rig.arena);
    return rig.ledger.live;
}

TEST(frames_that_all_differ_allocate_nothing) {
    KilnBatch *batch = create();
    assert_true(rig.ledger.allocations > 0);
    rig.ledger.allocations = 0;
    for (KilnRandom frame = 0; frame < 600; frame++) {
        kiln_draw_list_clear(&rig.list);
        scatter_frame(&rig.list, frame, POINT(WIDTH, HEIGHT));
        const char *text = kiln_arena_print(&rig.arena, "Frame %d takes 0.8639 ms", (int)frame);
        kiln_draw_label(&rig.list, (KilnLabel){text, {9, 9}, 20}, WHITE);
        batch_frame(batch);
    }
    assert_int_equal(rig.ledger.allocations, 0);
    kiln_batch_destroy(batch);
}

TEST(a_label_is_shaped_and_uploaded_once_wherever_it_goes) {
    KilnBatch *batch = create();
    for (int i = 0; i < 10; i++) {
        KilnLabel label = {"Round 2", {(float)i * 30.3F, 99}, 40 + (float)i};
        kiln_draw_list_clear(&rig.list);
        kiln_draw_label(&rig.list, label, kiln_flat(kiln_rgb((uint32_t)i)));
        KilnBatchStore words = batch_frame(batch).stores[STORE_WORDS];
        assert_int_equal(words.first_new < words.count, i == 0);
    }
    assert_int_equal(rig.shapings, 1);
    kiln_batch_destroy(batch);
}

TEST(only_a_pass_with_a_glazed_shape_asks_for_the_glazed_shader) {
    KilnBatch *batch = create();
    KilnGroup group = kiln_group(IN_PLACE);
    group.glaze = &(KilnGlaze){{{.strength = 1}}, 1};
    for (int line = 0; line < 2; line++) {
        kiln_draw_list_clear(&rig.list);
        kiln_draw_rect(&rig.list, RECT(0, 0, WIDTH, HEIGHT), 0, WHITE);
        kiln_draw_begin(&rig.list, group);
        kiln_draw_circle(&rig.list, POINT(400, 400), 300, line ? kiln_flat(kiln_rgb(0)) : WHITE);
        KilnBatchFrame frame = batch_frame(batch);
        assert_int_equal(frame.pass_count, line ? 1 : 2);
        assert_int_equal(frame.passes[0].shader, KILN_SHADER_PLAIN);
        assert_true(line || frame.passes[1].shader == KILN_SHADER_GLAZED);
    }
    kiln_batch_destroy(batch);
}

// More than a new batch has room for, in a picture and out of one.
static void draw_too_much(void) {
    KilnGroup faded = kiln_group(IN_PLACE);
    faded.opacity = 0.5F;
    for (int kept = 0; kept < 2; kept++) {
        for (int i = 0; i < 70000; i++) {
            kiln_draw_circle(&rig.list, POINT((float)(i % WIDTH), 9), 2, WHITE);
        }
        if (kept == 0) {
            const KilnPicture *picture = kiln_picture_keep(&rig.arena, &rig.list);
            kiln_draw_list_clear(&rig.list);
            kiln_draw_picture(&rig.list, picture, IN_PLACE);
            kiln_draw_begin(&rig.list, faded);
        }
    }
}

TEST(want_of_memory_at_any_point_is_reported_and_can_be_recovered_from) {
    enum { QUADS = 2 * 70000 + 1 };
    draw_too_much();
    int failed_frames = 0;
    for (int allowed = 0;; allowed++) {
        rig.ledger = (Ledger){.allowed = allowed};
        KilnBatch *batch = create();
        KilnBatchFrame frame;
        KilnStatus status = KILN_OUT_OF_MEMORY;
        if (batch) {
            status = kiln_batch_frame(batch, &rig.list, WIDTH, HEIGHT, &frame, NULL);
            rig.ledger.allowed = INT_MAX;
            assert_int_equal(batch_frame(batch).instance_count, QUADS);
            failed_frames += status != KILN_OK;
        }
        kiln_batch_destroy(batch);
        assert_int_equal(rig.ledger.live, 0);
        if (status == KILN_OK) {
            break;
        }
        assert_int_equal(status, KILN_OUT_OF_MEMORY);
    }
    assert_true(failed_frames > 0);
}

// For a frame of one outline that is in no picture, and so is in pixels.
typedef struct Work {
    double pixels, edges; // The second is summed over the pixels.
} Work;

static Work work_of(KilnBatchFrame frame) {
    Work work = {0};
    for (uint32_t i = 0; i < frame.instance_count; i++) {
        PieceRecord piece;
        memcpy(&piece, &frame.stores[STORE_FRAME].texels[frame.instances[i].piece], sizeof piece);
        KilnPoint size = kiln_point_sub(piece.rect.max, piece.rect.min);
        work.pixels += size.x * size.y;
        work.edges += size.x * size.y * piece.band_ends[PIECE_MOST_BANDS - 1];
    }
    return work;
}

// Without pieces, each pixel of a square 700 wide would go through all 200 edges.
TEST(a_large_outline_costs_little_more_than_its_edge) {
    enum { POINTS = 200, RADIUS = 350, SQUARE = 4 * RADIUS * RADIUS };
    KilnPoint points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        points[i] = kiln_point_along(POINT(640, 360), kiln_direction((float)i / POINTS), RADIUS);
    }
    KilnBatch *batch = create();
    kiln_draw_stroke(&rig.list, (KilnStroke){points, POINTS, 3, true}, WHITE);
    Work stroke = work_of(batch_frame(batch));
    assert_in_range(stroke.pixels, 6 * RADIUS * 3, SQUARE / 4);
    assert_in_range(stroke.edges, stroke.pixels, SQUARE);

    kiln_draw_list_clear(&rig.list);
    kiln_draw_path(&rig.list, (KilnPath){points, .count = POINTS}, WHITE);
    Work fill = work_of(batch_frame(batch));
    assert_in_range(fill.pixels, 3 * RADIUS * RADIUS, SQUARE);
    assert_in_range(fill.edges, 1, 2 * SQUARE);
    kiln_batch_destroy(batch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(frames_that_all_differ_allocate_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_label_is_shaped_and_uploaded_once_wherever_it_goes,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(only_a_pass_with_a_glazed_shape_asks_for_the_glazed_shader,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            want_of_memory_at_any_point_is_reported_and_can_be_recovered_from, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_large_outline_costs_little_more_than_its_edge, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
