// The counter block: a number that only actions change, and a goal for it.
#include "kits/logic/logic.h"

#define TALLY_PARAMS(F, R) \
    F(R, 1, KilnInt, start, "What it starts at.", .def = "0") \
    F(R, 2, KilnInt, goal, "What it must come to. With the defaults it is a flag.", .def = "1")
KILN_RECORD(TallyParams, TALLY_PARAMS);

#define TALLY_STATE(F, R) \
    F(R, 1, KilnSmall, value, "Its number.", .signal = true) \
    F(R, 2, KilnBool, reached, "It is at its goal, or past it.", .signal = true, \
      .phrase = "{id} is at its goal")
KILN_RECORD(TallyState, TALLY_STATE);

static void set(const void *params, void *state, int32_t number) {
    const TallyParams *tally = params;
    TallyState *now = state;
    now->value = kiln_clamp(number, -KILN_SIGNAL_MAX, KILN_SIGNAL_MAX);
    now->reached =
        tally->goal >= tally->start ? now->value >= tally->goal : now->value <= tally->goal;
}

static void add(const void *params, void *state, int32_t number) {
    set(params, state, ((TallyState *)state)->value + number);
}

static const KilnVerb verbs[] = {
    {"set", "Gives it this number.", .apply = set, .argument = KILN_SIGNAL_COUNT,
     .phrase = "set {id} to {value}"},
    {"add", "Adds this number, which may be negative.", .apply = add, .argument = KILN_SIGNAL_COUNT,
     .phrase = "add {value} to {id}"},
};

static void tally_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    set(params, state, ((const TallyParams *)params)->start);
}

const KilnBlock kiln_counter = {
    .name = "counter",
    .id = 16,
    .summary = "A small number or a flag for rules to set and add to.",
    .known_as = "variable, score, lives",
    .details = "It stops at 32,767 either way. To count a wire with no rule, use logic.counter.",
    LOGIC_TIMER,
    .params = &TallyParams_type,
    .state = &TallyState_type,
    KILN_VERBS(verbs),
    .sentence = "holds a number that starts at {start}, with a goal of {goal}",
    .start = tally_start,
};
