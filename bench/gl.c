// The standard frame through GL, against the rasteriser, with the share of it that is batching, and
// the same for a fight on a template. It has no target, as the time is mostly the driver's.
#include "frame.h"
#include "harness.h"

#include "author/source.h"
#include "batch/batch.h"
#include "brawl/brawl.h"
#include "gate/play.h"
#include "gl/surface.h"
#include "render/gl/gl.h"

#include <stdio.h>

enum { ROUNDS = 31, PLAYERS = 4, TICKS = 300, FIGHT_COMMANDS = 16384 };

typedef struct Renderers {
    Frame frame;
    Fonts *fonts;
    KilnBatch *batch;
    Gl *gl;
} Renderers;

static KilnStatus shape_text(void *fonts, KilnFont font, const char *text, TextLine *line,
                             KilnError *error) {
    return fonts_shape(fonts, font, text, line, error);
}

static bool run_batch(void *context) {
    Renderers *renderers = context;
    const Frame *frame = &renderers->frame;
    KilnBatchFrame made;
    return kiln_batch_frame(renderers->batch, &frame->list, frame->image.width, frame->image.height,
                            &made, NULL) == KILN_OK;
}

static bool run_gl(void *context) {
    Renderers *renderers = context;
    const Frame *frame = &renderers->frame;
    return gl_draw(renderers->gl, &frame->list, frame->image.width, frame->image.height) &&
           surface_finish();
}

static bool note_fight(Result *result, Renderers *renderers) {
    Frame *frame = &renderers->frame;
    Diagnostics diagnostics = {.arena = &frame->arena};
    Source file = {0};
    bool read = source_read(&file, WORK_FOLDER "/hazard.sbp", MAX_DOCUMENT_MEGABYTES, &diagnostics);
    KilnStageDesc desc = {
        {(const uint8_t *)file.text, file.size}, "template.map.hazard", KILN_USUAL_VARIANT};
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    bool done = read && brawl_game.stage_open(&desc, &stage, NULL) == KILN_OK &&
                brawl_game.match_start(stage, &(KilnMatchDesc){PLAYERS, .seed = 1, .drawn = true},
                                       &match, NULL) == KILN_OK &&
                kiln_draw_list_init(&frame->list, &frame->arena, FIGHT_COMMANDS);
    if (done) {
        for (int tick = 0; tick < TICKS; tick++) {
            play_tick(&brawl_game, match, PLAYERS);
        }
        KilnPoint size = {(float)frame->image.width, (float)frame->image.height};
        brawl_game.draw(match, (KilnShot){size, .hud = true}, &frame->list);
        done =
            bench_note_time(result, (Contender){"fight_batch_ms", run_batch, renderers}, ROUNDS) &&
            bench_note_time(result, (Contender){"fight_gl_ms", run_gl, renderers}, ROUNDS) &&
            bench_note_time(result, (Contender){"fight_raster_ms", frame_draw, frame}, ROUNDS);
    }
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
    return done;
}

static bool race(Result *result, Renderers *renderers) {
    Frame *frame = &renderers->frame;
    raster_destroy(frame->raster);
    frame->raster = raster_create(renderers->fonts);
    surface_resize(frame->image.width, frame->image.height, false);
    return frame->raster &&
           bench_race(result, (Contender){surface_renderer(), run_gl, renderers},
                      (Contender){"the rasteriser", frame_draw, frame}, ROUNDS) &&
           bench_note_time(result, (Contender){"batch_ms", run_batch, renderers}, ROUNDS) &&
           note_fight(result, renderers);
}

static bool measure(Result *result) {
    if (!surface_open()) {
        fputs("kiln-bench: EGL with GLES 3 is missing\n", stderr);
        return false;
    }
    Renderers renderers = {.fonts = fonts_open(NULL)};
    renderers.gl = gl_create(surface_load, renderers.fonts, NULL);
    renderers.batch =
        kiln_batch_create(&(KilnBatchDesc){.shape_text = shape_text, .context = renderers.fonts});
    bool done = frame_create(&renderers.frame) && renderers.fonts && renderers.gl &&
                renderers.batch && race(result, &renderers);
    frame_release(&renderers.frame);
    kiln_batch_destroy(renderers.batch);
    gl_destroy(renderers.gl);
    fonts_close(renderers.fonts);
    return done;
}

const Row gl_row = {"gl", .measure = measure};
