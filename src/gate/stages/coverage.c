// The coverage stage: bots can play a document under every switch that a room has.
#include "gate/confidence.h"
#include "gate/rounds.h"
#include "gate/stages/spawns.h"
#include "gate/worn/worn.h"

enum {
    FAST_RUNS = 12,
    FAST_ROUNDS = 4, // In each run.
    FULL_ROUNDS = 6,
    STUCK_PERCENT = 25,                  // Of the bots' time, for a round to count as stuck.
    SHORTEST_TICKS = 5 * KILN_TICK_RATE, // For a round that the map decides.
};

#define TOLERANCE 0.25 // The share of rounds that may have each trouble.

typedef enum Task { TASK_PLAY, TASK_SAFE, TASK_CONNECTED } Task;

typedef enum Axis { CROWD, PACE, HAZARDS, FORMULAS, MIRROR, MODE, AXIS_COUNT } Axis;

typedef struct Result {
    const KilnRoundReport *rounds;
} Result;

typedef struct Grid {
    Crowds crowds;
    uint32_t levels[AXIS_COUNT];
} Grid;

// The runs that have one level of one axis, or with AXIS_COUNT, all of them.
typedef struct Slice {
    Axis axis;
    uint32_t level;
} Slice;

typedef struct Trouble {
    bool (*in)(const KilnRoundReport *round);
    const char *key, *code, *what, *hint;
} Trouble;

static bool timed_out(const KilnRoundReport *round) {
    return round->timed_out;
}

static bool was_stuck(const KilnRoundReport *round) {
    return (uint64_t)round->stuck_ticks * 100 > (uint64_t)round->bot_ticks * STUCK_PERCENT;
}

static bool was_drawn(const KilnRoundReport *round) {
    return !round->timed_out && round->winning_spawns == 0;
}

static bool was_cut_short(const KilnRoundReport *round) {
    return round->ticks < SHORTEST_TICKS && round->deaths_after_hit == 0;
}

static const Trouble troubles[] = {
    {timed_out, "timeouts", "rounds-time-out", "ran out of time",
     "Let players get at one another, and add weapons or something that closes in. "
     "`kiln play --heatmap` shows where they wait."},
    {was_stuck, "stuck", "stuck-bots", "had bots stuck for over a quarter of the time",
     "Give every pit and room a way out. `kiln preview --overlay nav` shows the ways that bots "
     "know."},
    {was_cut_short, "short", "rounds-cut-short", "were decided by the map alone within 5s",
     "Give players time to fight: start hazards later, slow them, or add safe ground."},
    {was_drawn, "draws", "rounds-drawn", "left nobody standing",
     "Something puts everyone out at once. Leave ground that is safe for longer than the rest."},
};

static Grid grid_of(GateWork *work) {
    Crowds crowds = rounds_crowds(work);
    uint32_t modes = (uint32_t)kiln_max((int32_t)work->gate->game->mode_count, 1);
    return (Grid){
        crowds, {crowds.count, KilnPace_type.count, 2, 2, 1U + work->document->mirrorable, modes}};
}

static GateRun run_at(GateWork *work, const Grid *grid, const uint32_t at[AXIS_COUNT]) {
    GateRun run = gate_usual_run(work, grid->crowds.players[at[CROWD]]);
    run.match.rules = (KilnRules){at[PACE], at[HAZARDS], at[FORMULAS]};
    run.match.mode = at[MODE];
    run.variant.mirror = at[MIRROR];
    return run;
}

static uint32_t level_of(const Grid *grid, const GateRun *run, Axis axis) {
    uint32_t crowd = 0;
    while (grid->crowds.players[crowd] != run->match.players) {
        crowd++;
    }
    const KilnRules *rules = &run->match.rules;
    const uint32_t at[] = {crowd,
                           rules->pace,
                           rules->no_hazards,
                           rules->no_formulas,
                           run->variant.mirror,
                           run->match.mode,
                           0};
    return at[axis];
}

// The full gate takes every combination. The fast one takes each level of each axis about equally
// often, and staggers the axes so that no two go together.
static void locate(const Gate *gate, const Grid *grid, uint32_t index, uint32_t at[AXIS_COUNT]) {
    const uint32_t staggered[AXIS_COUNT] = {
        [CROWD] = index + index / 4, [PACE] = index + index / 3, [HAZARDS] = index,
        [FORMULAS] = index / 2,      [MIRROR] = index / 6,       [MODE] = index + index / 2,
    };
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        at[axis] = (gate->fast ? staggered[axis] : index) % grid->levels[axis];
        index /= grid->levels[axis];
    }
}

static void plan(GateWork *work) {
    const Gate *gate = work->gate;
    Grid grid = grid_of(work);
    uint32_t combinations = 1;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        combinations *= grid.levels[axis];
    }
    uint32_t count = gate->fast ? FAST_RUNS * ((grid.levels[MODE] + 1) / 2) : combinations;
    uint32_t rounds = gate->fast ? FAST_ROUNDS : FULL_ROUNDS;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at[AXIS_COUNT];
        locate(gate, &grid, i, at);
        GateRun run = run_at(work, &grid, at);
        gate_plan(work, run, TASK_SAFE);
        run.rounds = rounds;
        run.match.first_round = i * rounds; // Rounds with one number would not be independent.
        gate_plan(work, run, TASK_PLAY);
    }

    GateVariants variants = gate_variants(work);
    for (uint32_t i = 0; i < variants.count; i++) {
        GateRun run = gate_usual_run(work, 4);
        run.variant = variants.items[i];
        if (gate->game->survey && (i == 0 || run.variant.mirror)) {
            gate_plan(work, run, TASK_CONNECTED);
        } else if (!gate->fast) {
            run.match.first_round = count * rounds + i;
            gate_plan(work, run, TASK_PLAY);
        }
    }
}

static bool has_props(const KilnScene *scene, const KilnNode *node) {
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        if (scene->markers[i].node == node && scene->markers[i].kind == KILN_MARKER_PROP) {
            return true;
        }
    }
    return false;
}

// Props are the game's to explode, whatever the switch says.
static void check_harmless(GateWork *work, const GateRun *run, const KilnRoundReport *round) {
    const KilnScene *scene = gate_scene(work, run->variant);
    for (uint32_t i = 0; i < round->death_count; i++) {
        uint32_t source = round->deaths[i].source;
        const KilnNode *node = source ? &scene->document->nodes[source - 1] : NULL;
        if (node && !has_props(scene, node)) {
            const char *message =
                kiln_arena_print(work->arena, "%s put a player out at %s with hazards off",
                                 node->id, rounds_point(work->arena, round->deaths[i].at));
            gate_find(work, (GateFinding){"harm-with-hazards-off", message,
                                          "The block's code must heed `no_hazards`. Until it does, "
                                          "use another.",
                                          .node = node, .run = run, .command = "play"});
        }
    }
}

static void run(GateWork *work, const GateItem *item) {
    if (item->task == TASK_SAFE) {
        spawns_check_safe(work, &item->run);
    } else if (item->task == TASK_CONNECTED) {
        spawns_check_connected(work, &item->run);
    } else {
        const KilnRoundReport *rounds = rounds_play(work, &item->run);
        ((Result *)item->result)->rounds = rounds;
        for (uint32_t i = 0; rounds && item->run.match.rules.no_hazards && i < item->run.rounds;
             i++) {
            GateRun one = rounds_pick(&item->run, i);
            check_harmless(work, &one, &rounds[i]);
        }
    }
}

static const char *describe(GateWork *work, const GateRun *run, Axis axis) {
    KilnArena *arena = work->arena;
    const KilnMatchDesc *match = &run->match;
    switch (axis) {
    case CROWD:
        return kiln_arena_print(arena, " with %u players", match->players);
    case PACE:
        return kiln_arena_print(arena, " at %s pace", KilnPace_choices[match->rules.pace].name);
    case HAZARDS:
        return match->rules.no_hazards ? " with hazards off" : " with hazards on";
    case FORMULAS:
        return match->rules.no_formulas ? " with formulas off" : " with formulas on";
    case MIRROR:
        return run->variant.mirror ? " when mirrored" : " when not mirrored";
    case MODE:
        return kiln_arena_print(arena, " in %s", work->gate->game->modes[match->mode]);
    default:
        return "";
    }
}

typedef struct Count {
    uint32_t rounds, troubled;
    GateRun first; // That was troubled.
} Count;

static Count count_slice(const Grid *grid, const GateItem *items, size_t count, Slice slice,
                         const Trouble *trouble) {
    Count found = {0};
    for (const GateItem *item = items; item < items + count; item++) {
        if (item->task != TASK_PLAY || level_of(grid, &item->run, slice.axis) != slice.level) {
            continue;
        }
        for (uint32_t i = 0; i < item->run.rounds; i++, found.rounds++) {
            if (trouble->in(&((const Result *)item->result)->rounds[i]) && found.troubled++ == 0) {
                found.first = rounds_pick(&item->run, i);
            }
        }
    }
    return found;
}

// Of the slices that are proved to be past the tolerance, the one furthest past is reported.
static void judge(GateWork *work, const GateItem *items, size_t count, const Trouble *trouble) {
    Grid grid = grid_of(work);
    uint32_t slices = 1;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        slices += grid.levels[axis];
    }
    Count all = count_slice(&grid, items, count, (Slice){AXIS_COUNT}, trouble);
    gate_metric(work, "rounds", json_integer(all.rounds));
    gate_metric(work, trouble->key, json_integer(all.troubled));

    double highest = TOLERANCE;
    Count worst = {0};
    Axis worst_axis = AXIS_COUNT;
    for (int axis = AXIS_COUNT; axis >= 0; axis--) {
        for (uint32_t level = 0; level < (axis == AXIS_COUNT ? 1 : grid.levels[axis]); level++) {
            Count found = count_slice(&grid, items, count, (Slice){(Axis)axis, level}, trouble);
            Interval chance = confidence_bounds(found.troubled, found.rounds, GATE_FALSE_ALARMS,
                                                slices * KILN_COUNT(troubles));
            if (chance.low > highest) {
                highest = chance.low;
                worst = found;
                worst_axis = (Axis)axis;
            }
        }
    }
    if (worst.troubled > 0) {
        const char *message = kiln_arena_print(
            work->arena, "%u of %u rounds%s %s, and the tolerance is %.0f%%", worst.troubled,
            worst.rounds, describe(work, &worst.first, worst_axis), trouble->what, 100 * TOLERANCE);
        gate_find(work, (GateFinding){trouble->code, message, trouble->hint, .run = &worst.first,
                                      .command = "play"});
    }
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    for (size_t i = 0; i < KILN_COUNT(troubles); i++) {
        judge(work, items, count, &troubles[i]);
    }
}

const GateStage gate_coverage = {"coverage", gate_is_playable, rounds_lack, plan,
                                 run,        sizeof(Result),   conclude,    .worn = &worn_coverage};
