// Decides which frames are looked at, and keeps what the checks find.
#include "gate/look/checks.h"

#include <string.h>

enum { FRAME_WIDTH = 1280, FRAME_HEIGHT = 720 };

static void start_frame(Frame *frame, KilnArena *arena, uint32_t capacity) {
    kiln_draw_list_init(&frame->list, arena, capacity);
    frame->list.origins = KILN_NEW(arena, KilnOrigin, capacity);
}

static void release(Watch *watch) {
    image_release(&watch->screen);
    image_release(&watch->earlier_screen);
    image_release(&watch->patch);
    image_release(&watch->figure);
    raster_destroy(watch->lens.raster);
    fonts_close(watch->fonts);
}

Watch *watch_start(const WatchDesc *desc, KilnError *error) {
    KilnArena *arena = desc->arena;
    const KilnDocument *map = desc->scene->document;
    uint32_t capacity = frame_capacity(map);
    Watch *watch = KILN_NEW(arena, Watch, 1);
    watch->desc = *desc;
    watch->map = map;
    watch->film = kiln_document_film(map);
    watch->tick = -1;
    gamma_init(&watch->gamma);
    start_frame(&watch->frame, arena, capacity);
    start_frame(&watch->earlier, arena, capacity);
    watch->lens.picked = KILN_NEW(arena, KilnCommand, capacity + 2);
    watch->particles.caused = KILN_NEW(arena, KilnTicks, map->node_count);
    watch->particles.signals = KILN_NEW(arena, int16_t, map->signal_count);

    watch->fonts = fonts_open(error);
    if (!watch->fonts) {
        return NULL;
    }
    watch->lens.raster = raster_create(watch->fonts);
    if (!watch->lens.raster || !image_create(&watch->screen, FLASH_COLUMNS, FLASH_ROWS) ||
        !image_create(&watch->earlier_screen, FLASH_COLUMNS, FLASH_ROWS) ||
        !image_create(&watch->patch, PATCH_SIDE, PATCH_SIDE) ||
        !image_create(&watch->figure, PATCH_SIDE, PATCH_SIDE)) {
        release(watch);
        kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory to look at frames");
        return NULL;
    }
    return watch;
}

bool watch_has(const Watch *watch, const char *code) {
    for (size_t i = 0; i < watch->report.fault_count; i++) {
        if (strcmp(watch->faults[i].code, code) == 0) {
            return true;
        }
    }
    return false;
}

void watch_add(Watch *watch, LookFault fault) {
    size_t *count = &watch->report.fault_count;
    for (size_t i = 0; i < *count; i++) {
        if (watch->faults[i].node == fault.node && strcmp(watch->faults[i].code, fault.code) == 0) {
            return;
        }
    }
    watch->faults = kiln_arena_grow(watch->desc.arena, watch->faults, *count, sizeof fault);
    watch->faults[(*count)++] = fault;
}

LookFault watch_fault(const Watch *watch, const char *code, const KilnNode *node, KilnRect area) {
    return (LookFault){code, .node = node, .tick = watch->tick,
                       .mark = frame_shares(&watch->frame, area)};
}

// The camera's shake is the game's own, so it is left out.
void watch_draw(const Watch *watch, bool whole_map, Frame *frame) {
    KilnShot shot = {{FRAME_WIDTH, FRAME_HEIGHT}, whole_map, .comfort.steadiness = 1};
    kiln_draw_list_clear(&frame->list);
    frame->view = watch->desc.game->draw(watch->match, shot, &frame->list);

    // A cosmetic's nodes are not the map's, so what they draw counts as the game's own.
    for (uint32_t i = 0; i < frame->list.count; i++) {
        KilnOrigin *origin = &frame->list.origins[i];
        origin->block = origin->worn ? 0 : origin->block;
    }
}

KilnRect body_patch(const KilnBody *body) {
    KilnPoint centre = kiln_point(kiln_box_centre(kiln_body_box(body)));
    float half = 0.6F * kiln_float(kiln_max(body->size.x, body->size.y));
    return (KilnRect){kiln_point_offset(centre, -half, -half),
                      kiln_point_offset(centre, half, half)};
}

static void end_spells(PlayerWatch *player) {
    player->buried = player->floating = player->out_of_view = player->hidden = (Spell){0};
}

static void study(Watch *watch) {
    uint32_t present = 0;
    for (uint32_t i = 0; i < watch->seen.player_count; i++) {
        const KilnBody *body = &watch->seen.players[i];
        present |= 1U << body->id;
        check_footing(watch, body);
        if (check_in_view(watch, body)) {
            check_figure(watch, body);
        } else {
            watch->players[body->id].hidden.on = false;
        }
    }
    for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        if (!(present >> player & 1)) {
            end_spells(&watch->players[player]);
        }
    }
    check_particles(watch);
}

static void turn_frames(Watch *watch) {
    Frame spare = watch->earlier;
    watch->earlier = watch->frame;
    watch->frame = spare;
    watch_draw(watch, false, &watch->frame);
    watch->report.frames++;
}

// A film is short, so no frame is left out.
static void watch_film(Watch *watch) {
    turn_frames(watch);
    check_screen(watch);
    if (watch->tick < watch->film->length) {
        check_film(watch);
    } else if (watch->tick == watch->film->length + STUDY_GAP) {
        check_after_film(watch);
    }
}

void watch_tick(Watch *watch, const KilnMatch *match) {
    const KilnGame *game = watch->desc.game;
    KilnTicks round_ticks = game->report(match).ticks;
    bool new_round = round_ticks < watch->round_ticks;
    watch->round_ticks = round_ticks;
    watch->match = match;
    watch->tick++;
    game->observe(match, &watch->seen);
    if (watch->film) {
        watch_film(watch);
        return;
    }
    note_particle_causes(watch);

    bool studies = watch->tick % STUDY_GAP == 0;
    if (!studies && !new_round && watch->tick < watch->next_glance &&
        watch->tick > watch->stare_until) {
        return;
    }
    turn_frames(watch);

    // Uneven gaps keep the glances from falling in step with a strobe.
    KilnTicks gap = watch->desc.glance_gap;
    watch->next_glance = watch->tick + kiln_random_between(&watch->random, gap / 2, gap + gap / 2);

    check_screen(watch);
    if (watch->tick == 0) {
        check_props(watch);
    }
    if (new_round) {
        for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
            end_spells(&watch->players[player]);
        }
        check_new_round(watch);
    }
    if (studies) {
        study(watch);
    }
}

KilnStatus watch_finish(Watch *watch, LookReport *report, KilnError *error) {
    judge_contrast(watch);
    *report = watch->report;
    report->faults = watch->faults;
    KilnStatus status = KILN_OK;
    if (watch->lens.failed) {
        const KilnError *cause = raster_error(watch->lens.raster);
        status = kiln_fail(error, cause->status, "%s", cause->message);
    }
    release(watch);
    return status;
}
