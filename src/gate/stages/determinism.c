// The determinism stage: a match depends on its seed and inputs alone, and all of its state is
// declared. docs/determinism.md describes it.
#include "gate/exact/blame.h"
#include "gate/exact/scenario.h"
#include "gate/worn/worn.h"

enum { SECONDS = KILN_TICK_RATE, FIRST_LITTER = 0x5a, SECOND_LITTER = 0xa5 };

typedef struct Depth {
    KilnTicks fight; // For each set of rules.
    KilnTicks solo;  // A lone player's round never ends, and so reaches a map's late events.
    KilnTicks scenario;
    KilnTicks frame; // From one that is drawn to the next.
} Depth;

static const Depth FAST = {3 * SECONDS, 20 * SECONDS, 3 * SECONDS, 6};
static const Depth FULL = {30 * SECONDS, 120 * SECONDS, 10 * SECONDS, 1};

typedef enum Task { TASK_SOLO, TASK_FIGHT, TASK_SCENARIO } Task;

static const char *lacks(const Gate *gate) {
    const KilnGame *game = gate->game;
    if (!game->bot) {
        return "bots";
    }
    if (!game->differs || !game->hash) {
        return "way to compare matches";
    }
    return game->state_size && game->save && game->restore && game->transfer
               ? NULL
               : "way to restore a match";
}

// The seasons and languages that the document can tell, and one of each that it cannot.
typedef struct Names {
    const char **seasons, **languages;
    uint32_t season_count, language_count;
} Names;

static Names list_names(GateWork *work) {
    GateVariants variants = gate_variants(work);
    Names names = {KILN_NEW(work->arena, const char *, variants.count + 1),
                   KILN_NEW(work->arena, const char *, variants.count + 1)};
    for (const KilnVariant *next = variants.items; next < variants.items + variants.count; next++) {
        if (next->season) {
            names.seasons[names.season_count++] = next->season;
        }
        if (next->language) {
            names.languages[names.language_count++] = next->language;
        }
    }
    names.seasons[names.season_count++] = "other";
    names.languages[names.language_count++] = "zz";
    return names;
}

// Any of an enum's values but one, each in turn.
static uint32_t other_than(uint32_t usual, const KilnType *type, uint32_t turn) {
    return (usual + 1 + turn % (type->count - 1)) % type->count;
}

// It differs from the usual variant in every way that is only look.
static KilnVariant contrary_variant(const Names *names, uint32_t turn, bool mirror) {
    const KilnVariant usual = KILN_USUAL_VARIANT;
    return (KilnVariant){other_than(usual.gore, &KilnGore_type, turn / 2),
                         other_than(usual.tier, &KilnTier_type, turn),
                         other_than(usual.platform, &KilnPlatform_type, turn),
                         names->seasons[turn % names->season_count],
                         names->languages[turn % names->language_count],
                         mirror};
}

// Every set of rules, with the numbers of players, the modes and the looks taking turns.
static void plan_fights(GateWork *work, const Names *names, bool mirror) {
    static const uint32_t crowds[] = {4, 8, 2, 3, 6};
    uint32_t paces = KilnPace_type.count;
    uint32_t modes = work->gate->game->mode_count;
    uint32_t count = 4 * paces;
    count = count > names->season_count ? count : names->season_count;
    count = count > names->language_count ? count : names->language_count;
    for (uint32_t turn = 0; turn < count; turn++) {
        GateRun run = gate_usual_run(work, crowds[turn % KILN_COUNT(crowds)]);
        run.variant = contrary_variant(names, turn, mirror);
        run.match.rules = (KilnRules){turn % paces, turn / paces % 2, turn / paces / 2 % 2};
        run.match.mode = modes > 0 ? turn % modes : 0;
        run.match.first_round = turn;
        gate_plan(work, run, TASK_FIGHT);
    }
}

// A film is outside the room's rules, so only its looks and its weapons take turns.
static void plan_rehearsals(GateWork *work, const Names *names) {
    for (uint32_t turn = 0; turn < (work->gate->fast ? 2 : 4); turn++) {
        GateRun run = gate_usual_run(work, 0);
        run.variant = contrary_variant(names, work->gate->fast ? 3 * turn : turn, false);
        run.match.first_round = turn;
        gate_plan(work, run, TASK_FIGHT);
    }
}

static void plan_map(GateWork *work, const Names *names) {
    for (int mirror = 0; mirror <= work->document->mirrorable; mirror++) {
        GateRun solo = gate_usual_run(work, 0);
        solo.variant = contrary_variant(names, 0, mirror);
        solo.match.players = 1;
        gate_plan(work, solo, TASK_SOLO);
        plan_fights(work, names, mirror);
    }
}

// An item's variant is that of its second run.
static void plan(GateWork *work) {
    Names names = list_names(work);
    (gate_film(work) ? plan_rehearsals : plan_map)(work, &names);
    gate_plan(work, gate_usual_run(work, KILN_MAX_PLAYERS), TASK_SCENARIO);
}

static const Depth *depth_of(const GateWork *work) {
    return work->gate->fast ? &FAST : &FULL;
}

static Lockstep lockstep_of(const GateWork *work, const GateItem *item) {
    const Depth *depth = depth_of(work);
    KilnVariant usual = KILN_USUAL_VARIANT;
    usual.mirror = item->run.variant.mirror;
    return (Lockstep){item->run.match,
                      item->task == TASK_SOLO ? depth->solo
                                              : gate_span(work, FAST.fight, FULL.fight),
                      {usual, false, FIRST_LITTER},
                      {item->run.variant, true, SECOND_LITTER},
                      depth->frame,
                      .replayed = true};
}

static void run(GateWork *work, const GateItem *item) {
    if (item->task != TASK_SCENARIO) {
        Lockstep lockstep = lockstep_of(work, item);
        lockstep_play(work, &lockstep, item->result);
        return;
    }
    json_t *scenario =
        scenario_record(work, &item->run, gate_span(work, FAST.scenario, FULL.scenario));
    if (scenario) {
        gate_metric(work, "scenario", scenario);
    }
}

// A block is blamed once, in the match where it went wrong soonest.
static bool is_soonest(const GateItem *items, size_t count, size_t index) {
    const Parting *own = items[index].result;
    for (size_t i = 0; i < count; i++) {
        const Parting *other = items[i].result;
        if (other->fault != FAULT_NONE && other->node == own->node &&
            (other->tick < own->tick || (other->tick == own->tick && i < index))) {
            return false;
        }
    }
    return true;
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    json_int_t matches = 0;
    json_int_t ticks = 0;
    for (size_t i = 0; i < count; i++) {
        const Parting *parting = items[i].result;
        matches += items[i].task != TASK_SCENARIO;
        ticks += parting->tick;
        if (parting->fault != FAULT_NONE && is_soonest(items, count, i)) {
            Lockstep lockstep = lockstep_of(work, &items[i]);
            blame_parting(work, &lockstep, parting);
        }
    }
    gate_metric(work, "matches", json_integer(matches));
    gate_metric(work, "ticks", json_integer(ticks));
}

const GateStage gate_determinism = {
    "determinism", gate_is_shown,   lacks,    plan,
    run,           sizeof(Parting), conclude, .worn = &worn_determinism};
