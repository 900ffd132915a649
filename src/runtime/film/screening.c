// Owns a film's world, takes it to any tick, and lists what is heard there.
#include "runtime/film/screening.h"

#include "document/signals.h"

#include <string.h>

enum { WIDEST_FLOOR = 12 * KILN_ONE }; // That is looked for, each way.

KilnStatus kiln_screening_create(const KilnFilm *film, const KilnWorld *arena,
                                 KilnScreening **screening, KilnError *error) {
    const KilnEngine *engine = arena->step.scene->engine;
    KilnArena memory = {.allocator = kiln_engine_allocator(engine)};
    KilnScreening *made = KILN_NEW(&memory, KilnScreening, 1);
    KilnRecall *ticks = KILN_NEW(&memory, KilnRecall, 2 * ((size_t)film->length + 1));
    *screening = NULL;
    if (!made || !ticks) {
        kiln_arena_release(&memory);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the film");
    }
    *made = (KilnScreening){memory, film, .memo.ticks = ticks,
                            .now = {film, &made->showing, arena, .memo = &made->memo}};

    KilnWorldDesc world = {.rules = kiln_world_rules(arena), .shown = true};
    world.rules.pace = KILN_PACE_NORMAL;
    KilnStatus status = kiln_scene_create(engine, film->document, &made->scene, error);
    if (status == KILN_OK) {
        status = kiln_scenery_create(made->scene, 0, &made->scenery, error);
    }
    if (status == KILN_OK) {
        status = kiln_world_create(made->scene, &world, &made->world, error);
    }
    if (status == KILN_OK) {
        status = kiln_world_create(made->scene, &world, &made->still, error);
    }
    if (status != KILN_OK) {
        kiln_screening_destroy(made);
        return status;
    }
    made->world->step.instant = &made->now;
    kiln_screening_begin(made, &(KilnShowing){.spot.realm = true});
    *screening = made;
    return KILN_OK;
}

void kiln_screening_destroy(KilnScreening *screening) {
    if (screening) {
        kiln_world_destroy(screening->still);
        kiln_world_destroy(screening->world);
        kiln_scenery_destroy(screening->scenery);
        kiln_scene_destroy(screening->scene);
        kiln_arena_release(&screening->arena);
    }
}

static void rewind_film(KilnScreening *screening) {
    screening->now = kiln_instant_at(&screening->now, 0);
    kiln_world_restart(screening->world, screening->showing.seed);
}

void kiln_screening_begin(KilnScreening *screening, const KilnShowing *showing) {
    KilnInstant *now = &screening->now;
    screening->showing = *showing;
    screening->memo.edition++;
    now->floor_from = kiln_float(kiln_floor_reach(now->arena, showing->spot, -WIDEST_FLOOR));
    now->floor_to = kiln_float(kiln_floor_reach(now->arena, showing->spot, WIDEST_FLOOR));
    kiln_pieces_prepare(screening);
    rewind_film(screening);
}

// What starts on a joint in this tick starts where the joint is in this tick.
static void step(KilnScreening *screening) {
    KilnWorld *world = screening->world;
    float before = screening->now.take;
    screening->now = kiln_instant_at(&screening->now, (float)(kiln_world_tick(world) + 1));
    world->step.rate = screening->now.take - before;
    world->step.passed = (KilnTicks)screening->now.take - (KilnTicks)before;
    kiln_world_pose(world, false);
    kiln_world_step(
        world, &(KilnTickDesc){.signals = screening->now.arena->signals + KILN_FIRST_GAME_SLOT});
}

// Its logic stops at its end. What it leaves then can only settle and fade, and so holds nothing
// that the gate has not seen.
void kiln_screening_seek(KilnScreening *screening, KilnTicks tick) {
    tick = kiln_clamp(tick, 0, screening->film->length + KILN_LONGEST_MARK);
    KilnTicks last = kiln_min(tick, screening->film->length);
    if (last < kiln_world_tick(screening->world)) {
        rewind_film(screening);
    }
    while (kiln_world_tick(screening->world) < last) {
        step(screening);
    }
    if (screening->now.screen != (float)tick) {
        screening->now = kiln_instant_at(&screening->now, (float)tick);
        kiln_world_pose(screening->world, false);
    }
}

void kiln_screening_copy(KilnScreening *copy, const KilnScreening *screening) {
    const KilnWorld *arena = copy->now.arena;
    copy->showing = screening->showing;
    copy->now = screening->now;
    copy->now.showing = &copy->showing;
    copy->now.arena = arena;
    copy->now.memo = &copy->memo;
    copy->memo.edition++;
    memcpy(copy->memo.severed, screening->memo.severed, sizeof copy->memo.severed);
    kiln_world_copy(copy->world, screening->world);
}

const KilnInstant *kiln_screening_instant(const KilnScreening *screening) {
    return &screening->now;
}

const KilnWorld *kiln_screening_world(const KilnScreening *screening) {
    return screening->world;
}

KilnFraming kiln_screening_framing(const KilnScreening *screening) {
    return kiln_framing_of(screening, screening->world);
}

// The arena stands still, so its other sounds are those of its last tick, listed again.
static void keep_loops(KilnSoundList *list, KilnTicks tick) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        KilnSound sound = list->items[i];
        sound.tick -= list->tick;
        list->items[kept] = sound;
        kept += sound.loop;
    }
    list->count = kept;
    list->tick = tick;
}

void kiln_screening_listen(const KilnScreening *screening, KilnSoundList *list) {
    const KilnWorld *world = screening->world;
    KilnView view = kiln_lens_view(kiln_screening_framing(screening).lens, (KilnPoint){16, 9});
    KilnCanvas canvas = kiln_screening_canvas(screening, world, &view);
    keep_loops(list, kiln_world_tick(world));

    uint32_t first = list->count;
    kiln_scenery_listen(screening->scenery, world, &view, list);
    for (uint32_t i = first; i < list->count; i++) {
        list->items[i].source += KILN_FILM_SOURCE;
    }
    kiln_cues_listen(&canvas, list);
    for (uint32_t i = first; i < list->count && screening->showing.spot.mirrored; i++) {
        list->items[i].pan = -list->items[i].pan;
    }
    KILN_EACH_HOOKED(node, screening->film->document, mix) {
        kiln_canvas_turn(&canvas, screening->scenery, node);
        node->block->film->mix(&canvas, node->params, list);
    }
}
