// At a moment of a film, or on a signal, do something: one entry of its timeline.
#include "kits/film/film.h"
#include "kits/logic/logic.h"

#define RULE_PARAMS(F, R) \
    F(R, 1, KilnOptionalMoment, at, "Fires at this moment.", KILN_MOMENT) \
    F(R, 2, KilnOptionalWire, on, "Fires each time that this comes on.", .needed = true) \
    F(R, 3, KilnWire, when, "Fires only while this is on: for `at`, in the tick before.", \
      .def = "true", .needed = true) \
    F(R, 4, FilmGores, gore, "Fires only at these gore levels.", .lone = true, .most = 3) \
    F##_AS(R, 5, KilnActions, actions, "do", "What it does, in order.", LOGIC_ACTIONS, .fewest = 1)
KILN_RECORD(RuleParams, RULE_PARAMS);

#define RULE_STATE(F, R) F(R, 1, KilnBool, was, "`on` in the tick before.")
KILN_RECORD(RuleState, RULE_STATE);

static void rule_check(KilnCheck *check, const void *params) {
    const RuleParams *rule = params;
    if (rule->at.given == rule->on.given) {
        kiln_check_report(check, (KilnProblem){{0},
                                               rule->at.given ? "two-sources" : "missing-key",
                                               "a rule fires either at a moment or on a signal",
                                               "Give it one of \"at\" and \"on\"."});
    }
}

static KilnCost rule_cost(const void *params) {
    return (KilnCost){.nodes = 1, .sinks = ((const RuleParams *)params)->actions.count};
}

// Actions are seen a tick after they are fired, so it fires a tick early.
static void rule_step(KilnStep *step, const void *params, void *state) {
    const RuleParams *rule = params;
    bool due = rule->at.given ? step->tick == kiln_max(rule->at.value.screen - 1, 1)
                              : kiln_step_rose(step, &rule->on.value, &((RuleState *)state)->was);
    if (due && kiln_step_on(step, &rule->when) &&
        kiln_gores_have(rule->gore, step->scene->document->variant.gore)) {
        kiln_step_fire(step, rule->actions);
    }
}

const KilnBlock kiln_film_rule = {
    .name = "film.rule",
    .id = 5,
    .summary = "Does something at a moment of a film, or when a signal comes on.",
    .known_as = "film timeline, trigger on a cue",
    .details =
        "A film's \"timeline\" lists these by their parameters alone. They start what is not "
        "a film block: particles, sounds, texts, looks and curves. A burst or a sound comes "
        "in the very tick of its moment. Those blocks count their own times on the screen, "
        "but for particles, which slow down with the take.",
    .determinism = KILN_EITHER,
    .kinds = "film",
    .params = &RuleParams_type,
    .state = &RuleState_type,
    .section = "timeline",
    .cost_rule = "One logic node, and its actions.",
    .sentence = "[at {at}, ][each time {on}, ][if {when}, ]{do}[, at {gore|or} gore]",
    .check = rule_check,
    .cost = rule_cost,
    .step = rule_step,
};
