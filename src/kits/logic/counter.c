// A whole number that wires and actions change.
#include "kits/logic/logic.h"

#define COUNTER_PARAMS(F, R) \
    F(R, 1, KilnWire, add, "Adds `by` each time that this comes on.", .def = "false", \
      .rouses = true) \
    F(R, 2, KilnWire, sub, "Takes `by` away each time that this comes on.", .def = "false", \
      .rouses = true) \
    F(R, 3, KilnWire, reset, "Holds it at `start`.", .def = "false") \
    F(R, 4, KilnInt, by, "The size of a step.", .min = "1", .def = "1") \
    F(R, 5, KilnInt, start, "What it starts at.", .def = "0") \
    F(R, 6, KilnInt, min, "The least that it can be.", .def = "-32767") \
    F(R, 7, KilnInt, max, "The most.", .def = "32767") \
    F(R, 8, KilnBool, wrap, \
      "Goes round from `max` to `min` and back, in place of stopping there.", .def = "false")
KILN_RECORD(CounterParams, COUNTER_PARAMS);

#define COUNTER_STATE(F, R) \
    F(R, 1, KilnSmall, value, "Its number.", .signal = true) \
    F(R, 2, KilnBool, was_add, "`add` in the tick before.") \
    F(R, 3, KilnBool, was_sub, "`sub` in the tick before.")
KILN_RECORD(CounterState, COUNTER_STATE);

static void set(const void *params, void *state, int32_t number) {
    const CounterParams *counter = params;
    int32_t span = counter->max - counter->min + 1;
    ((CounterState *)state)->value =
        counter->wrap ? counter->min + ((number - counter->min) % span + span) % span
                      : kiln_clamp(number, counter->min, counter->max);
}

static void add(const void *params, void *state, int32_t number) {
    set(params, state, ((CounterState *)state)->value + number);
}

static void sub(const void *params, void *state, int32_t number) {
    add(params, state, -number);
}

static void reset(const void *params, void *state, int32_t argument) {
    (void)argument;
    set(params, state, ((const CounterParams *)params)->start);
}

static const KilnVerb verbs[] = {
    {"set", "Gives it this number.", .apply = set, .argument = KILN_SIGNAL_COUNT,
     .phrase = "set {id} to {value}"},
    {"add", "Adds this number.", .apply = add, .argument = KILN_SIGNAL_COUNT,
     .phrase = "add {value} to {id}"},
    {"sub", "Takes this number away.", .apply = sub, .argument = KILN_SIGNAL_COUNT,
     .phrase = "take {value} from {id}"},
    {"reset", "Goes back to `start`.", .apply = reset},
};

static void counter_check(KilnCheck *check, const void *params) {
    const CounterParams *counter = params;
    if (counter->min > counter->max) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(counter->min), "out-of-range",
                                               "min is above max", "Swap them."});
    } else if (counter->start < counter->min || counter->start > counter->max) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(counter->start), "out-of-range",
                                               "start is not between min and max",
                                               "Give it a `start` that is."});
    }
}

static KilnRange counter_smalls(const void *params) {
    const CounterParams *counter = params;
    return (KilnRange){counter->min, kiln_max(counter->min, counter->max)};
}

static void counter_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    reset(params, state, 0);
}

static void counter_step(KilnStep *step, const void *params, void *state) {
    const CounterParams *counter = params;
    CounterState *now = state;
    int32_t steps = kiln_step_rose(step, &counter->add, &now->was_add) -
                    kiln_step_rose(step, &counter->sub, &now->was_sub);
    if (kiln_step_on(step, &counter->reset)) {
        reset(params, state, 0);
    } else if (steps != 0) {
        add(params, state, steps * counter->by);
    }
}

const KilnBlock kiln_logic_counter = {
    .name = "logic.counter",
    .id = 15,
    .summary = "Counts up and down as its wires come on.",
    .known_as = "tally, score, number of times",
    .details = "A narrow range takes fewer bits of the logic state. It answers a tick after its "
               "inputs, so wires may loop through it.",
    LOGIC_TIMER,
    .params = &CounterParams_type,
    .state = &CounterState_type,
    KILN_VERBS(verbs),
    .sentence = "counts from {start}[, adding {by} each time {add}][, taking {by} away each time "
                "{sub}][wrap=true:, and wraps round[ at {max}]][; it is reset while {reset}]",
    .check = counter_check,
    .smalls = counter_smalls,
    .start = counter_start,
    .step = counter_step,
};
