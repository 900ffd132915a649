// The look stage: watches bots play a map, the map run by itself, and a film rehearsed.
#include "gate/gate.h"
#include "gate/look/watch.h"
#include "gate/play.h"
#include "gate/worn/worn.h"

#include <math.h>

enum { SHOWN_PLAYERS = 4, SHOWN_TICK = 6 * KILN_TICK_RATE, LATE_TICK = 60 * KILN_TICK_RATE };

typedef enum Task {
    TASK_FIGHT,
    TASK_EMPTY,
    TASK_IDLE,
    TASK_CLOSE_FIGHT,
    TASK_CLOSE_DUEL,
    TASK_CLOSE_EMPTY,
    TASK_FILM,
} Task;

// With the most players every colour is tried, and with the fewest the camera is at its closest.
// Bots end a round long before its timeline does, so the map also runs with none, and with
// players who stand still.
static const struct {
    uint32_t players;
    KilnTicks seconds, glance_gap;
} tasks[] = {
    [TASK_FIGHT] = {KILN_MAX_PLAYERS, 16, 6},
    [TASK_EMPTY] = {0, 90, 14},
    [TASK_IDLE] = {2, 90, 14},
    [TASK_CLOSE_FIGHT] = {KILN_MAX_PLAYERS, 30, 0},
    [TASK_CLOSE_DUEL] = {2, 20, 0},
    [TASK_CLOSE_EMPTY] = {0, 90, 0},
    [TASK_FILM] = {0},
};

static const char *lacks(const Gate *gate) {
    const KilnGame *game = gate->game;
    return !game->draw      ? "drawing"
           : !game->observe ? "observation"
           : !game->bot     ? "bots"
           : !game->report  ? "round report"
                            : NULL;
}

static void plan_task(GateWork *work, KilnVariant variant, KilnRules rules, Task task) {
    GateRun run = gate_usual_run(work, tasks[task].players);
    run.variant = variant;
    run.match.rules = rules;
    run.match.humans = task == TASK_IDLE ? (1U << run.match.players) - 1 : 0;
    run.match.drawn = true;
    gate_plan(work, run, task);
}

// The fast gate watches the lowest level and the highest. Weapons and sides take turns.
static void plan_film(GateWork *work) {
    GateVariants variants = gate_variants(work);
    GateRun run = gate_usual_run(work, 0);
    run.match.drawn = true;
    for (size_t i = 0; i < variants.count; i++) {
        run.variant = variants.items[i];
        if (!work->gate->fast || run.variant.gore != KILN_USUAL_VARIANT.gore) {
            gate_plan(work, run, TASK_FILM);
            run.match.first_round++;
        }
    }
    run.variant = KILN_USUAL_VARIANT;
    run.match.rules.no_formulas = true;
    if (!work->gate->fast) {
        gate_plan(work, run, TASK_FILM);
    }
}

// Whatever is paced blinks fastest in chaos.
static void plan_map(GateWork *work) {
    const KilnVariant usual = KILN_USUAL_VARIANT;
    const KilnRules normal = {0};
    const KilnRules chaos = {KILN_PACE_CHAOS};
    if (work->gate->fast) {
        plan_task(work, usual, normal, TASK_FIGHT);
        plan_task(work, usual, chaos, TASK_EMPTY);
        return;
    }
    plan_task(work, usual, normal, TASK_CLOSE_FIGHT);
    plan_task(work, usual, normal, TASK_CLOSE_EMPTY);
    plan_task(work, usual, normal, TASK_CLOSE_DUEL);
    plan_task(work, usual, normal, TASK_IDLE);

    const KilnRules others[] = {chaos, {.no_formulas = true}, {KILN_PACE_CALM, .no_hazards = true}};
    for (size_t i = 0; i < KILN_COUNT(others); i++) {
        plan_task(work, usual, others[i], TASK_FIGHT);
        plan_task(work, usual, others[i], TASK_EMPTY);
    }
    GateVariants variants = gate_variants(work);
    for (size_t i = 1; i < variants.count; i++) {
        plan_task(work, variants.items[i], normal, TASK_FIGHT);
        plan_task(work, variants.items[i], normal, TASK_EMPTY);
    }
}

static void plan(GateWork *work) {
    (gate_film(work) ? plan_film : plan_map)(work);
}

static double rounded(float value) {
    return round((double)value * 1000) / 1000;
}

static void report_fault(GateWork *work, const GateRun *run, const LookFault *fault) {
    const char *sees = fault->sight == SIGHT_TYPICAL ? NULL : sight_names[fault->sight];
    json_t *details =
        json_pack("{s[ffff] ss*}", "mark", rounded(fault->mark.min.x), rounded(fault->mark.min.y),
                  rounded(fault->mark.max.x), rounded(fault->mark.max.y), "sees", sees);
    const char *arguments = run->match.humans ? "--idle" : NULL;
    if (sees) {
        arguments = kiln_arena_print(work->arena, "--sees %s%s", sees, arguments ? " --idle" : "");
    }
    gate_find(work, (GateFinding){fault->code, fault->message, fault->hint, fault->warning,
                                  fault->node, .run = run, .tick = fault->tick,
                                  .arguments = arguments, .details = details});
    json_decref(details);
}

static void watch_match(GateWork *work, const GateItem *item, const WatchDesc *desc,
                        KilnMatch *match) {
    KilnError error;
    Watch *watch = watch_start(desc, &error);
    if (!watch) {
        gate_fail(work, &error);
        return;
    }
    watch_tick(watch, match);
    KilnTicks length = tasks[item->task].seconds * KILN_TICK_RATE;
    bool idle = item->run.match.humans || gate_film(work);
    for (KilnTicks tick = 0; tick < gate_span(work, length, length); tick++) {
        play_tick(desc->game, match, idle ? 0 : item->run.match.players);
        watch_tick(watch, match);
    }
    LookReport *report = item->result;
    if (watch_finish(watch, report, &error) != KILN_OK) {
        gate_fail(work, &error);
        return;
    }
    for (size_t i = 0; i < report->fault_count; i++) {
        report_fault(work, &item->run, &report->faults[i]);
    }
}

static void run(GateWork *work, const GateItem *item) {
    const KilnScene *scene = gate_scene(work, item->run.variant);
    KilnMatch *match = scene ? gate_match(work, &item->run) : NULL;
    if (!match) {
        return;
    }
    KilnArena scratch = tool_arena();
    WatchDesc desc = {work->gate->game, scene, &scratch, tasks[item->task].glance_gap};

    // A film that fits nowhere is for the arenas stage to refuse.
    if (!gate_film(work) || desc.game->report(match).film.refusal == KILN_FITS) {
        watch_match(work, item, &desc, match);
    }
    desc.game->match_end(match);
    kiln_arena_release(&scratch);
}

static const char *name_variant(KilnArena *arena, KilnVariant variant) {
    const KilnVariant usual = KILN_USUAL_VARIANT;
    if (variant.gore != usual.gore) {
        return kiln_arena_print(arena, "At %s gore", KilnGore_choices[variant.gore].name);
    }
    if (variant.tier != usual.tier) {
        return kiln_arena_print(arena, "On the %s tier", KilnTier_choices[variant.tier].name);
    }
    if (variant.platform != usual.platform) {
        return kiln_arena_print(arena, "On %s", KilnPlatform_choices[variant.platform].name);
    }
    const char *name = variant.season ? variant.season : variant.language;
    return name ? kiln_arena_print(arena, "In %s", name) : "Mirrored";
}

// A person is shown what the usual stills leave out: the end of a round, and the other variants.
static void flag_frames(GateWork *work) {
    const KilnFilm *film = gate_film(work);
    GateRun late = gate_usual_run(work, 0);
    gate_flag(work, &late, gate_span(work, LATE_TICK, LATE_TICK),
              film ? "Handed back" : "Late in a round");
    GateRun run = gate_usual_run(work, SHOWN_PLAYERS);
    GateVariants variants = gate_variants(work);
    for (size_t i = 1; i < variants.count; i++) {
        run.variant = variants.items[i];
        if (run.variant.tier != KILN_TIER_MEDIUM) {
            gate_flag(work, &run, film ? rehearsal_climax(film) : SHOWN_TICK,
                      name_variant(work->arena, run.variant));
        }
    }
}

static json_t *contrast_to_json(const LookReport *report) {
    json_t *contrast = json_object();
    for (Sight sight = 0; sight < SIGHT_COUNT; sight++) {
        if (isfinite(report->contrast[sight])) {
            json_object_set_new(contrast, sight_names[sight],
                                json_real(rounded(report->contrast[sight])));
        }
    }
    return contrast;
}

static void conclude(GateWork *work, const GateItem *items, size_t count) {
    flag_frames(work);
    LookReport worst = *(const LookReport *)items->result;
    for (size_t i = 1; i < count; i++) {
        const LookReport *next = items[i].result;
        worst.frames += next->frames;
        worst.flash_share = fmaxf(worst.flash_share, next->flash_share);
        worst.out_of_view = kiln_max(worst.out_of_view, next->out_of_view);
        worst.hidden = kiln_max(worst.hidden, next->hidden);
        for (Sight sight = 0; sight < SIGHT_COUNT; sight++) {
            worst.contrast[sight] = fminf(worst.contrast[sight], next->contrast[sight]);
        }
    }
    gate_metric(work, "frames", json_integer(worst.frames));
    gate_metric(work, "flashing", json_real(rounded(worst.flash_share)));
    gate_metric(work, "outOfView", json_integer(worst.out_of_view));
    if (!gate_film(work)) {
        gate_metric(work, "contrast", contrast_to_json(&worst));
        gate_metric(work, "hidden", json_integer(worst.hidden));
    }
}

const GateStage gate_look = {"look", gate_is_shown,      lacks,    plan,
                             run,    sizeof(LookReport), conclude, .worn = &worn_look};
