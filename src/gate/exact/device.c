#include "gate/exact/device.h"

#include "gate/play.h"

#include <math.h>
#include <stdlib.h>

enum { FRAME_COMMANDS = 65536 }; // More than any frame within a tier's budget.

// In milliseconds.
static const double P95_LIMIT = 16.7;
static const double WORST_LIMIT = 33;

typedef struct Timed {
    DeviceRun *run;
    const char *id;
    KilnTier tier;
    KilnArena *arena;
    HashTrail trail;
    double *times; // Of each frame, in milliseconds.
} Timed;

// A frame is all that a game does for a tick: bots, the step, the lists, and the pixels.
static KilnStatus play_frames(Timed *timed, KilnMatch *match, const Scenario *scenario,
                              KilnError *error) {
    const KilnGame *game = timed->run->game;
    const Screen *screen = &timed->run->screen;
    KilnDrawList list;
    kiln_draw_list_init(&list, timed->arena, FRAME_COMMANDS);
    KilnStatus status = KILN_OK;
    while (status == KILN_OK && timed->trail.count < scenario->trail.count) {
        double start = screen->now(screen->context);
        play_tick(game, match, scenario->run.match.players);
        if (game->listen) {
            game->listen(match, &(KilnSoundList){0});
        }
        kiln_draw_list_clear(&list);
        game->draw(match, (KilnShot){screen->size, .hud = true}, &list);
        status = screen->show(screen->context, &list, error);
        timed->times[timed->trail.count] =
            round((screen->now(screen->context) - start) * 1e6) / 1e3;
        hash_trail_add(&timed->trail, game->hash(match));
    }
    screen->forget(screen->context);
    return status;
}

static KilnStatus play_tier(Timed *timed, KilnStageDesc desc, const Scenario *scenario,
                            KilnError *error) {
    const KilnGame *game = timed->run->game;
    KilnMatchDesc plan = scenario->run.match;
    plan.drawn = true;
    desc.variant = scenario->run.variant;
    desc.variant.tier = timed->tier;

    KilnStage *stage = NULL;
    KilnStatus status = game->stage_open(&desc, &stage, error);
    if (status != KILN_OK) {
        return status;
    }
    KilnMatch *match = NULL;
    status = game->match_start(stage, &plan, &match, error);
    if (status == KILN_OK) {
        const KilnLoadout *worn = &timed->run->worn;
        status = fitting_dress(game, match, worn->item_count > 0 ? plan.players : 0, worn, error);
        status = status == KILN_OK ? play_frames(timed, match, scenario, error) : status;
        game->match_end(match);
    }
    game->stage_close(stage);
    return status;
}

static void find(const Timed *timed, const char *code, KilnTicks tick, const char *what,
                 const char *hint) {
    const char *tier = KilnTier_choices[timed->tier].name;
    json_array_append_new(timed->run->findings,
                          json_pack("{ss ss ss ss si so ss}", "severity", "error", "code", code,
                                    "document", timed->id, "tier", tier, "tick", tick, "message",
                                    json_sprintf("on the %s tier of %s, %s", tier, timed->id, what),
                                    "hint", hint));
}

static void judge_hashes(const Timed *timed, const Scenario *scenario) {
    KilnTicks tick = hash_trails_part(&scenario->trail, &timed->trail);
    if (tick > 0) {
        find(timed, "device-differs", tick,
             kiln_arena_print(timed->arena, "the hash first differs from the gate's at tick %d",
                              tick),
             "This machine simulates differently. Check that both have the same build, and run "
             "`kiln gate --only determinism` here to look for the block.");
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The least time that this share of the frames are within.
static double percentile(const double *sorted, size_t count, size_t percent) {
    return sorted[(count * percent + 99) / 100 - 1];
}

// A tick whose frame took this long.
static KilnTicks tick_of(const Timed *timed, double time) {
    KilnTicks frame = 1;
    while (timed->times[frame] != time) {
        frame++;
    }
    return frame + 1;
}

static void judge_time(const Timed *timed, const char *name, double time, double limit) {
    if (time > limit) {
        find(timed, "device-too-slow", tick_of(timed, time),
             kiln_arena_print(timed->arena, "%s takes %g ms, and the limit is %g ms", name, time,
                              limit),
             "Close other programs and run it again. If it is still slow, give that tier a lighter "
             "look in \"variants\": the cost stage's metrics show what draws most.");
    }
}

// The first frame loads fonts and scenery, which a game does behind its loading screen. It is
// reported apart.
static json_t *judge_times(const Timed *timed) {
    size_t count = (size_t)timed->trail.count - 1;
    double *sorted = kiln_arena_copy(timed->arena, timed->times + 1, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_times);
    double p95 = percentile(sorted, count, 95);
    double worst = sorted[count - 1];
    judge_time(timed, "the frame at the 95th percentile", p95, P95_LIMIT);
    judge_time(timed, "the worst frame", worst, WORST_LIMIT);
    return json_pack("{sf sf sf sf}", "first", timed->times[0], "p50",
                     percentile(sorted, count, 50), "p95", p95, "worst", worst);
}

KilnStatus device_play(DeviceRun *run, const char *id, KilnStageDesc stage,
                       const Scenario *scenario, KilnError *error) {
    KilnTicks ticks = scenario->trail.count;
    json_t *tiers = json_object();
    json_array_append_new(run->maps,
                          json_pack("{ss si so}", "id", id, "ticks", ticks, "tiers", tiers));
    KilnStatus status = KILN_OK;
    for (KilnTier tier = 0; status == KILN_OK && tier < KilnTier_type.count; tier++) {
        KilnArena arena = tool_arena();
        Timed timed = {run,
                       id,
                       tier,
                       &arena,
                       hash_trail_begin(ticks, &arena),
                       KILN_NEW(&arena, double, (size_t)ticks)};
        status = play_tier(&timed, stage, scenario, error);
        if (status == KILN_OK) {
            judge_hashes(&timed, scenario);
            json_t *result = judge_times(&timed);
            hash_trail_to_json(&timed.trail, result);
            json_object_set_new(tiers, KilnTier_choices[tier].name, result);
        }
        kiln_arena_release(&arena);
    }
    return status;
}

static bool are_all_ok(const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_true(json_object_get(json_array_get(list, i), "ok"))) {
            return false;
        }
    }
    return true;
}

json_t *device_attach(json_t *report, const char *name, json_t *device) {
    json_t *named = json_pack("{ss sb}", "name", name, "ok",
                              json_array_size(json_object_get(device, "findings")) == 0);
    json_object_update_new(named, device);

    json_t *devices = json_array();
    size_t index;
    json_t *earlier;
    json_array_foreach(json_object_get(report, "devices"), index, earlier) {
        if (!json_equal(json_object_get(earlier, "name"), json_object_get(named, "name"))) {
            json_array_append(devices, earlier);
        }
    }
    json_array_append_new(devices, named);
    json_object_set_new(report, "devices", devices);
    json_object_set_new(
        report, "ok",
        json_boolean(are_all_ok(json_object_get(report, "stages")) && are_all_ok(devices)));
    return named;
}
