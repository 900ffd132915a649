// When something happens, do something: one entry of a document's timeline.
#include "kits/logic/logic.h"

KILN_LIST(Gores, KilnGore);
KILN_LIST(Tiers, KilnTier);

#define RULE_PARAMS(F, R) \
    F(R, 1, KilnOptionalTicks, at, "Fires at this time.") \
    F(R, 2, KilnOptionalTicks, every, "Fires this often, from `at` if that is given.", \
      .min = "1t") \
    F(R, 3, KilnOptionalWire, on, "Fires each time that this comes on.", .needed = true) \
    F(R, 4, KilnOptionalWire, when, \
      "Fires only while this is on. With no other trigger, fires as it comes on.", .needed = true) \
    F(R, 5, KilnOptionalVec2, window, \
      "Fires only from the first time to the second. With no other trigger, fires in each tick " \
      "of that.", \
      .unit = KILN_UNIT_TIME) \
    F(R, 6, KilnBool, once, "Fires only the first time in a round.", .def = "false") \
    F(R, 7, Gores, gore, "Fires only at these gore levels.", .lone = true, .most = 3, \
      .look = true) \
    F(R, 8, Tiers, tier, "Fires only on these devices.", .lone = true, .most = 3, .look = true) \
    F##_AS(R, 9, KilnActions, actions, "do", "What it does, in order.", LOGIC_ACTIONS, .fewest = 1)
KILN_RECORD(RuleParams, RULE_PARAMS);

#define RULE_STATE(F, R) \
    F(R, 1, KilnBool, was, "Its trigger in the tick before.") \
    F(R, 2, KilnBool, spent, "It has fired.")
KILN_RECORD(RuleState, RULE_STATE);

static bool is_timed(const RuleParams *rule) {
    return rule->at.given || rule->every.given;
}

static void rule_check(KilnCheck *check, const void *params) {
    const RuleParams *rule = params;
    if (!is_timed(rule) && !rule->on.given && !rule->when.given && !rule->window.given) {
        kiln_check_report(
            check, (KilnProblem){.code = "missing-key",
                                 .message = "a rule needs a trigger",
                                 .hint = "Add \"at\", \"every\", \"on\", \"when\" or \"window\"."});
    }
    if (is_timed(rule) && rule->on.given) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(rule->on), "two-sources",
                          "a rule fires either at a time or on a signal",
                          "Use \"when\" to require a signal, or \"window\" to limit the time."});
    }
    if (rule->window.given && rule->window.value.x > rule->window.value.y) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(rule->window), "out-of-range",
                                        "the window ends before it starts", "Swap the two."});
    }
}

static void rule_lint(KilnCheck *check, const void *params) {
    const RuleParams *rule = params;
    KilnVec2 window = rule->window.value;
    if (rule->at.given && rule->window.given &&
        (rule->at.value > window.y || (rule->at.value < window.x && !rule->every.given))) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(rule->at), "never-fires",
                                        "its time is outside its window",
                                        "Change one, or remove the window.", .warning = true});
    }
}

// Times that differ can fall in one tick at the quickest pace, so they are counted as they fall
// there.
static KilnCost rule_cost(const void *params) {
    const RuleParams *rule = params;
    KilnTicks soonest = kiln_step_paced(&(KilnStep){.rules.pace = KILN_PACE_CHAOS}, rule->at.value);
    return (KilnCost){.nodes = 1,
                      .sinks = rule->actions.count,
                      .only_at = rule->at.given && !rule->every.given ? kiln_max(soonest, 1) : 0};
}

static bool is_due(const KilnStep *step, const RuleParams *rule) {
    KilnTicks every = kiln_step_paced(step, rule->every.value);
    KilnTicks first = rule->at.given ? kiln_max(kiln_step_paced(step, rule->at.value), 1) : every;
    return rule->every.given ? step->tick >= first && (step->tick - first) % every == 0
                             : step->tick == first;
}

static bool suits_player(const RuleParams *rule, KilnVariant variant) {
    bool gore = rule->gore.count == 0;
    bool tier = rule->tier.count == 0;
    for (uint32_t i = 0; i < rule->gore.count; i++) {
        gore |= rule->gore.items[i] == variant.gore;
    }
    for (uint32_t i = 0; i < rule->tier.count; i++) {
        tier |= rule->tier.items[i] == variant.tier;
    }
    return gore && tier;
}

static void rule_step(KilnStep *step, const void *params, void *state) {
    const RuleParams *rule = params;
    RuleState *now = state;
    bool triggered = is_timed(rule)     ? is_due(step, rule)
                     : rule->on.given   ? kiln_step_rose(step, &rule->on.value, &now->was)
                     : rule->when.given ? kiln_step_rose(step, &rule->when.value, &now->was)
                                        : true;
    if (!triggered || (rule->once && now->spent) ||
        (rule->when.given && !kiln_step_on(step, &rule->when.value))) {
        return;
    }
    bool in_window =
        !rule->window.given || (step->tick >= kiln_step_paced(step, rule->window.value.x) &&
                                step->tick <= kiln_step_paced(step, rule->window.value.y));
    if (in_window && suits_player(rule, step->scene->document->variant)) {
        now->spent = true;
        kiln_step_fire(step, rule->actions);
    }
}

const KilnBlock kiln_logic_rule = {
    .name = "logic.rule",
    .id = 21,
    .summary = "Does something at a time, or when a signal comes on.",
    .known_as = "trigger, script, schedule, action, if then",
    .details = "A document's \"timeline\" lists rules by their parameters alone. Its times are for "
               "the normal pace, and "
               "stretch and shorten with the room's. Signals show what it did on the next tick. "
               "With `gore` or "
               "`tier` it is look, and may act only on look blocks.",
    .determinism = KILN_EITHER,
    .kinds = "map",
    .params = &RuleParams_type,
    .state = &RuleState_type,
    .section = "timeline",
    .cost_rule =
        "One logic node, and its actions. Those of a rule with only `at` count in that tick alone.",
    .sentence =
        "[at {at}[ and then every {every}], ][!at:[every {every}, ]][each time {on}, "
        "][?at,every,on:[if {when}, ]][!at,every,on:[when {when}, ][!when:in every tick ]][from "
        "{window}, ]{do}[, the first time only{once}][, at {gore|or} gore][, on {tier|or} devices]",
    .check = rule_check,
    .lint = rule_lint,
    .cost = rule_cost,
    .step = rule_step,
};
