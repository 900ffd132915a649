// Picks one of several choices each time that it is asked.
#include "kits/logic/logic.h"

#define SELECT_MODES(V) \
    V(SELECT_RANDOM, "random", "Any, each as likely.") \
    V(SELECT_FRESH, "fresh", "Any but the last one picked.") \
    V(SELECT_ROUND_ROBIN, "round-robin", "Each in turn.")
KILN_ENUM(SelectMode, SELECT_MODES);

#define SELECT_PARAMS(F, R) \
    F(R, 1, KilnWire, in, "It picks each time that this comes on.", .rouses = true) \
    F(R, 2, SelectMode, mode, "How it picks.", .def = "random") \
    F(R, 3, KilnOptionalInt, count, "How many choices. One for each action if left out.", \
      .min = "2", .max = "64") \
    F##_AS(R, 4, KilnActions, actions, "do", \
           "An action for each choice, in order. A choice past the last does nothing.", \
           .most = LOGIC_MOST_ACTIONS)
KILN_RECORD(SelectParams, SELECT_PARAMS);

#define SELECT_STATE(F, R) \
    F(R, 1, KilnSmall, out, \
      "The choice, from 1, for the one tick after it is picked. Otherwise 0.", .signal = true) \
    F(R, 2, KilnSmall, value, "The last choice, or 0 before the first.", .signal = true) \
    F(R, 3, KilnBool, was, "Its input in the tick before.")
KILN_RECORD(SelectState, SELECT_STATE);

static int32_t choices(const SelectParams *select) {
    return select->count.given ? select->count.value : (int32_t)select->actions.count;
}

static void select_check(KilnCheck *check, const void *params) {
    const SelectParams *select = params;
    if (choices(select) < 2) {
        kiln_check_report(
            check,
            (KilnProblem){.code = "too-few",
                          .message = "a select needs two choices or more",
                          .hint = "List an action for each in \"do\", or give a \"count\"."});
    } else if (choices(select) < (int32_t)select->actions.count) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(select->count), "no-effect",
                                               "there are more actions than choices",
                                               "Leave \"count\" out."});
    }
}

static KilnCost select_cost(const void *params) {
    return (KilnCost){.nodes = 1, .sinks = ((const SelectParams *)params)->actions.count > 0};
}

static KilnRange select_smalls(const void *params) {
    return (KilnRange){0, choices(params)};
}

static void select_step(KilnStep *step, const void *params, void *state) {
    const SelectParams *select = params;
    SelectState *now = state;
    now->out = 0;
    if (!kiln_step_rose(step, &select->in, &now->was)) {
        return;
    }
    int32_t count = choices(select);
    KilnRandom random =
        kiln_hash_number(kiln_world_seed(step->world, step->node), (uint64_t)step->tick);
    int32_t furthest = select->mode == SELECT_ROUND_ROBIN
                           ? 0
                           : count - 1 - (select->mode == SELECT_FRESH && now->value > 0);
    now->value = (now->value + kiln_random_between(&random, 0, furthest)) % count + 1;
    now->out = now->value;
    if (now->value <= (int32_t)select->actions.count) {
        kiln_step_fire(step, (KilnActions){&select->actions.items[now->value - 1], 1});
    }
}

const KilnBlock kiln_logic_select = {
    .name = "logic.select",
    .id = 18,
    .summary = "Picks one of several choices, at random or in turn.",
    .known_as = "random choice, shuffle, round robin, cycle",
    .details = "Give it actions, or wire blocks to a choice as in \"pick.out == 2\". The same seed "
               "gives the same picks.",
    LOGIC_BLOCK,
    .params = &SelectParams_type,
    .state = &SelectState_type,
    .cost_rule = "One logic node, and one action.",
    .sentence = "picks [one of {count} choices][!count:an action] [mode=random:at "
                "random][mode=fresh:at random, never the same twice running,][mode=round-robin:in "
                "turn] each time {in}[: {do|or}]",
    .check = select_check,
    .cost = select_cost,
    .smalls = select_smalls,
    .step = select_step,
};
