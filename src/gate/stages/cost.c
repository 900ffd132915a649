// The cost stage: what is counted in play stays within each tier's budget.
#include "base/text.h"
#include "gate/census.h"
#include "gate/gate.h"
#include "gate/lint/lint.h"
#include "gate/play.h"
#include "gate/worn/worn.h"

#include <string.h>

enum {
    FAST_TICKS = 15 * KILN_TICK_RATE,
    FULL_TICKS = 120 * KILN_TICK_RATE,
    FRAME_INTERVAL = 15,
    FILM_FRAME_INTERVAL = 2,
};

typedef enum Load { SHAPES, EDGES, PROPS, VOICES, EFFECTS, STATE, LOAD_COUNT } Load;

typedef struct Budget {
    const char *key, *things;
    uint32_t most[3]; // By tier. What is simulated is the same on all, so low sets its budget.
    const char *hint;
} Budget;

static const Budget budgets[LOAD_COUNT] = {
    [SHAPES] =
        {"shapes", "shapes in a frame",
         .hint =
             "Simplify it, give art a higher `tier`, or give a large solid a plainer `material`."},
    [EDGES] = {"edges", "solid edges", {8192, 8192, 8192}, "Merge solids, or drop some corners."},
    [PROPS] = {"props", "loose props at once", {48, 48, 48}, "Remove some, or release fewer."},
    [VOICES] = {"voices", "sounds in a tick", {12, 18, 24}, "Stagger the blocks that make them."},
    [EFFECTS] = {"effects", "effects in a tick", {128, 128, 128}, "Overlap fewer hazards."},
    [STATE] = {"state", "bytes of state", {65536, 65536, 65536}, "Use fewer blocks that move."},
};

// The most of one load, and the block that had the largest part in it.
typedef struct Peak {
    uint32_t total, part;
    const KilnNode *node;
    KilnTicks tick;
} Peak;

typedef struct Result {
    Peak peaks[LOAD_COUNT];
} Result;

typedef struct Meter {
    const KilnScene *scene;
    Peak *peaks;
    KilnTicks tick;
    uint32_t *parts; // For each node, of the load being counted.
    uint32_t total;
} Meter;

static uint32_t budget_of(Load load, KilnTier tier) {
    return load == SHAPES ? kiln_tier_budget(tier) : budgets[load].most[tier];
}

static const char *lacks(const Gate *gate) {
    const KilnGame *game = gate->game;
    return !game->draw ? "drawing" : !game->bot ? "bots" : !game->observe ? "observation" : NULL;
}

// The busiest fight, and an empty round, which lasts until everything has happened.
static void plan(GateWork *work) {
    GateRun run = gate_usual_run(work, KILN_MAX_PLAYERS);
    run.variant.gore = KILN_GORE_EXTREME;
    run.match.rules.pace = gate_film(work) ? KILN_PACE_NORMAL : KILN_PACE_CHAOS;
    run.match.drawn = true;
    for (KilnTier tier = 0; tier < KilnTier_type.count; tier++) {
        run.variant.tier = tier;
        gate_plan(work, run, 0);
        GateRun empty = run;
        empty.match.players = 0;
        if (!gate_film(work)) {
            gate_plan(work, empty, 0);
        }
    }
}

// A film adds only to what is seen and heard.
static bool bears(const GateWork *work, Load load) {
    return !gate_film(work) || load == SHAPES || load == VOICES;
}

static void charge(Meter *meter, uint32_t node, uint32_t amount) {
    if (node < meter->scene->document->node_count) {
        meter->parts[node] += amount;
        meter->total += amount;
    }
}

static void settle(Meter *meter, Load load) {
    const KilnDocument *document = meter->scene->document;
    Peak *peak = &meter->peaks[load];
    if (meter->total > peak->total) {
        *peak = (Peak){meter->total, .tick = meter->tick};
        for (uint32_t i = 0; i < document->node_count; i++) {
            if (meter->parts[i] > peak->part) {
                peak->part = meter->parts[i];
                peak->node = &document->nodes[i];
            }
        }
    }
    if (meter->total > 0) {
        memset(meter->parts, 0, document->node_count * sizeof *meter->parts);
    }
    meter->total = 0;
}

static void count_frame(Meter *meter, const Census *census, const KilnObservation *seen) {
    const KilnScene *scene = meter->scene;
    for (uint32_t source = 1; source < census->source_count; source++) {
        charge(meter, source - 1, census->shapes[source]);
    }
    settle(meter, SHAPES);

    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const KilnCollider *collider = &scene->colliders[i];
        if (collider->passage == KILN_STILL || !seen->movers[collider->mover].absent) {
            charge(meter, collider->node->index, collider->polygon.count);
        }
    }
    settle(meter, EDGES);
}

static void count_tick(Meter *meter, const KilnObservation *seen, const KilnSoundList *sounds) {
    const KilnScene *scene = meter->scene;
    uint32_t prop = 0;
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        if (scene->markers[i].kind == KILN_MARKER_PROP) {
            charge(meter, scene->markers[i].node->index, seen->props >> prop++ & 1);
        }
    }
    settle(meter, PROPS);

    for (uint32_t i = 0; i < sounds->count; i++) {
        charge(meter, sounds->items[i].source, sounds->items[i].clip != NULL);
    }
    settle(meter, VOICES);

    for (uint32_t i = 0; i < seen->effects.count; i++) {
        charge(meter, seen->effects.items[i].source, 1);
    }
    settle(meter, EFFECTS);
}

// All that a rollback copies: the game's part counts too.
static void count_state(Meter *meter, const KilnGame *game, const KilnMatch *match) {
    const KilnDocument *document = meter->scene->document;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        charge(meter, i,
               node->block->state && !node->look ? (uint32_t)node->block->state->size : 0);
    }
    meter->total = game->state_size ? (uint32_t)game->state_size(match) : meter->total;
    settle(meter, STATE);
}

static void run(GateWork *work, const GateItem *item) {
    const KilnGame *game = work->gate->game;
    KilnMatch *match = gate_match(work, &item->run);
    if (!match) {
        return;
    }
    KilnArena scratch = tool_arena();
    const KilnScene *scene = gate_scene(work, item->run.variant);
    Census census = census_create(scene->document, (KilnColors){0}, &scratch);
    Meter meter = {scene, ((Result *)item->result)->peaks,
                   .parts = KILN_NEW(&scratch, uint32_t, scene->document->node_count)};
    KilnSoundList *sounds = KILN_NEW(&scratch, KilnSoundList, 1);
    count_state(&meter, game, match);

    KilnTicks interval = gate_film(work) ? FILM_FRAME_INTERVAL : FRAME_INTERVAL;
    for (meter.tick = 1; meter.tick <= gate_span(work, FAST_TICKS, FULL_TICKS); meter.tick++) {
        KilnObservation seen = {0};
        play_tick(game, match, item->run.match.players);
        game->observe(match, &seen);
        sounds->count = 0;
        if (game->listen) {
            game->listen(match, sounds);
        }
        count_tick(&meter, &seen, sounds);
        if (meter.tick % interval == 1) {
            census_take(&census, game, match);
            count_frame(&meter, &census, &seen);
        }
    }
    kiln_arena_release(&scratch);
    game->match_end(match);
}

static void judge(GateWork *work, Load load, const GateRun *run, Peak peak) {
    KilnArena *arena = work->arena;
    uint32_t most = budget_of(load, run->variant.tier);
    if ((uint64_t)peak.total * 100 <= (uint64_t)most * SAFE_PERCENT) {
        return;
    }
    bool over = peak.total > most;
    const char *message = kiln_arena_print(
        arena, "on the %s tier play has %s %s, %s the budget of %s",
        KilnTier_choices[run->variant.tier].name, kiln_count_print(arena, peak.total),
        budgets[load].things, over ? "over" : "near", kiln_count_print(arena, most));
    if (peak.node) {
        message = kiln_arena_print(arena, "%s; %s has the most, at %s", message, peak.node->id,
                                   kiln_count_print(arena, peak.part));
    }
    const char *code =
        kiln_arena_print(arena, "%s-%s-budget", budgets[load].key, over ? "over" : "near");
    gate_find(work, (GateFinding){code, message, budgets[load].hint, !over, peak.node, .run = run,
                                  .tick = peak.tick, .arguments = run->arena ? NULL : "--cam fit"});
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    for (KilnTier tier = 0; tier < KilnTier_type.count; tier++) {
        json_t *metric = json_object();
        for (Load load = 0; load < LOAD_COUNT; load++) {
            if (!bears(work, load)) {
                continue;
            }
            const GateRun *worst = NULL;
            Peak peak = {0};
            for (const GateItem *item = items; item < items + count; item++) {
                const Peak *next = &((const Result *)item->result)->peaks[load];
                if (item->run.variant.tier == tier && next->total > peak.total) {
                    peak = *next;
                    worst = &item->run;
                }
            }
            if (worst) {
                judge(work, load, worst, peak);
            }
            json_object_set_new(metric, budgets[load].key,
                                json_pack("{si si}", "peak", (int)peak.total, "budget",
                                          (int)budget_of(load, tier)));
        }
        gate_metric(work, KilnTier_choices[tier].name, metric);
    }
}

const GateStage gate_cost = {"cost", gate_is_shown,  lacks,    plan,
                             run,    sizeof(Result), conclude, .worn = &worn_cost};
