// The sheet's stills of a match, as it is and as the colour-blind see it.
#include "gate/builtin.h"
#include "gate/look/watch.h"
#include "media/jpeg.h"
#include "studio/arenas.h"
#include "studio/sheet/page.h"
#include "studio/wear/lookbook.h"

#include <math.h>

enum { QUALITY = 66, LARGE_WIDTH = 800, SMALL_WIDTH = 400, SIGHT_TICK = 2 * KILN_TICK_RATE };

static bool rehearse(Call *call, Content *opened, const GateRun *run) {
    Arenas arenas = arenas_stock(call);
    const Arena *named = run->arena ? arenas_named(arenas, run->arena) : NULL;
    opened->arena = named ? *named : (Arena){0};
    return !rehearsal_lacks(call->game) && arenas.count > 0 && content_rehearse(call, opened);
}

// A run in a film has that as what is shown, with the cosmetic as what its actors wear.
static bool furnish(Call *call, Content *opened, const GateRun *run) {
    Arenas arenas = arenas_stock(call);
    const Arena *named = run->arena ? arenas_named(arenas, run->arena) : arenas.items;
    const KilnBuiltin *builtin = run->film ? builtin_find(call->game, run->film) : NULL;
    opened->arena = named ? *named : (Arena){0};
    opened->rehearsal = (KilnStageDesc){0};
    opened->worn = (KilnLoadout){0};
    opened->extreme = run->sitting.extreme;
    if (!named || fitting_lacks(call->game) || !content_furnish(call, opened)) {
        return false;
    }
    if (builtin) {
        const char *id = builtin_id(builtin, call->arena);
        KilnStageDesc film = {builtin_pack(call->engine, builtin, id, call->arena), id,
                              run->variant};
        opened->rehearsal = rehearsal_stage(&film, named, call->arena);
    }
    return true;
}

bool map_open(Call *call, const Content *content, const KilnDocument *map, const GateRun *run,
              Content *opened) {
    *opened = *content;
    opened->variant = run->variant;
    opened->scene = NULL;
    opened->stage = NULL;
    if (call->game->draw && kiln_scene_create(call->engine, map, &opened->scene, NULL) == KILN_OK &&
        (!content_film(opened) || rehearse(call, opened, run)) &&
        (!content_cosmetic(opened) || furnish(call, opened, run))) {
        KilnStageDesc desc = content_stage_desc(opened);
        KilnError error;
        if (call->game->stage_open(&desc, &opened->stage, &error) == KILN_OK) {
            return true;
        }
        opened->stage = NULL;
    }
    map_close(call, opened);
    return false;
}

void map_close(Call *call, Content *opened) {
    if (opened->stage) {
        call->game->stage_close(opened->stage);
    }
    kiln_scene_destroy(opened->scene);
    *opened = (Content){0};
}

static void camera_prepare(Call *call, const Content *opened, const GateRun *run, int width,
                           Preview *camera) {
    int height = width * 9 / 16;
    *camera = (Preview){call, *opened, run->match,
                        .shot = {{(float)width, (float)height}, .comfort.steadiness = 1}};
    camera->desc.drawn = true;
}

bool camera_start(Call *call, const Content *opened, const GateRun *run, int width,
                  Preview *camera) {
    camera_prepare(call, opened, run, width, camera);
    if (run->sitting.pose) {
        if (!preview_pose(camera, NULL, NULL)) {
            return false;
        }
        camera->tableau.model = fitting_model(call->game, &run->sitting, 0);
    }
    return preview_start(camera);
}

bool camera_pose(Call *call, const Content *opened, const GateRun *run, int width,
                 Preview *camera) {
    camera_prepare(call, opened, run, width, camera);
    if (!preview_pose(camera, NULL, NULL) || !preview_start(camera)) {
        return false;
    }
    camera->area = booth_close_up(&camera->booth, &camera->tableau);
    return true;
}

void camera_stop(Preview *camera) {
    camera->content = (Content){0}; // It was only lent.
    preview_finish(camera);
}

void page_image(const Page *page, const Image *image, const char *description) {
    KilnArena scratch = tool_arena();
    KilnBytes jpeg = jpeg_encode(&scratch, image, QUALITY);
    if (!jpeg.data) {
        exit_out_of_memory();
    }
    html(page->out, "<img width=\"%d\" height=\"%d\" alt=\"%s\" src=\"", image->width,
         image->height, description);
    html_data(page->out, "image/jpeg", jpeg);
    html(page->out, "\">");
    kiln_arena_release(&scratch);
}

const char *page_time(const Page *page, KilnTicks tick) {
    return kiln_arena_print(page->call->arena, "%.4gs", round(10.0 * tick / KILN_TICK_RATE) / 10);
}

void page_figure(const Page *page, const Image *image, const char *caption) {
    html(page->out, "<figure>");
    page_image(page, image, caption);
    html(page->out, "<figcaption>%s</figcaption></figure>\n", caption);
}

static void write_still(const Page *page, Preview *camera, KilnTicks tick, const char *caption) {
    if (preview_shoot(camera, tick)) {
        page_figure(page, &camera->image, caption);
    }
}

static void write_story(const Page *page, const Item *item, const KilnFilm *film) {
    Times times = {0};
    preview_film_story(film, &times);
    html(page->out, "<section class=\"story\" aria-label=\"Stills\">\n");
    Preview camera;
    bool started = camera_start(page->call, &item->content, &item->run, SMALL_WIDTH, &camera);
    camera.tape.players = KILN_ROLE_COUNT;
    for (size_t i = 0; i < times.count && started && preview_shoot(&camera, times.items[i]); i++) {
        const char *cue = preview_film_caption(&camera);
        page_figure(page, &camera.image,
                    kiln_arena_print(page->call->arena, "%s%s%s", page_time(page, times.items[i]),
                                     cue ? " \u00b7 " : "", cue ? cue : ""));
    }
    camera_stop(&camera);
    html(page->out, "</section>\n");
}

// Its cells are listed for `kiln preview`'s result, and are no part of the gate's.
static void write_lookbook(const Page *page, const Item *item) {
    Preview camera;
    camera_prepare(page->call, &item->content, &item->run, SMALL_WIDTH, &camera);
    if (preview_pose(&camera, NULL, NULL) && preview_start(&camera)) {
        camera.shot.size = (KilnPoint){0};
        if (lookbook_draw(&camera)) {
            html(page->out, "<section aria-label=\"Stills\">\n");
            page_figure(page, &camera.image, "In its poses, in arenas, on each tier and in a film");
            html(page->out, "</section>\n");
        }
        json_object_del(page->call->result, "cells");
    }
    camera_stop(&camera);
}

void page_stills(const Page *page, const Item *item) {
    static const KilnTicks seconds[] = {4, 8};
    Call *call = page->call;
    if (!item->content.stage) {
        return;
    }
    if (content_film(&item->content)) {
        write_story(page, item, content_film(&item->content));
        return;
    }
    if (content_cosmetic(&item->content)) {
        write_lookbook(page, item);
        return;
    }
    html(page->out, "<section class=\"stills\" aria-label=\"Stills\">\n");
    Preview camera;
    if (camera_start(call, &item->content, &item->run, LARGE_WIDTH, &camera)) {
        camera.shot.whole_map = true;
        write_still(page, &camera, KILN_TICK_RATE / 2, "The whole map, as a round starts");
    }
    camera_stop(&camera);
    bool started = camera_start(call, &item->content, &item->run, SMALL_WIDTH, &camera);
    for (size_t i = 0; i < KILN_COUNT(seconds) && started; i++) {
        write_still(
            page, &camera, seconds[i] * KILN_TICK_RATE,
            kiln_arena_print(call->arena, "%u bots, at %ds", item->run.match.players, seconds[i]));
    }
    camera_stop(&camera);
    html(page->out, "</section>\n");
}

// With the most players, so that every colour is there.
void page_sights(const Page *page, const Item *item) {
    if (!item->content.stage || !item->document->kind->playable) {
        return;
    }
    const json_t *contrasts = json_object_get(page_metrics(page, "look", item), "contrast");
    GateRun run = item->run;
    run.match.players = run.match.players ? (uint32_t)item->content.scene->frame.max_players : 0;
    html(page->out,
         "<section>\n<h3>Colour vision <small>with the contrast of the player who stands "
         "out least; under %.2f is refused</small></h3>\n<div class=\"row\">\n",
         (double)LEAST_CONTRAST);
    Preview camera;
    bool started = camera_start(page->call, &item->content, &run, SMALL_WIDTH, &camera);
    for (Sight sight = 0; sight < SIGHT_COUNT && started; sight++) {
        const char *name = sight_names[sight];
        camera.sight = sight;
        write_still(page, &camera, SIGHT_TICK,
                    json_object_get(contrasts, name)
                        ? kiln_arena_print(page->call->arena, "%s \u00b7 %.3f", name,
                                           number_in(contrasts, name))
                        : name);
    }
    camera_stop(&camera);
    html(page->out, "</div>\n</section>\n");
}
