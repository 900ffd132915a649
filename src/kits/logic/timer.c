// Counts time while it runs.
#include "kits/logic/logic.h"

#define TIMER_PARAMS(F, R) \
    F(R, 1, KilnValue, time, "How long it takes, at the normal pace.", LOGIC_TIME) \
    F(R, 2, KilnBool, repeat, "Whether it starts again each time that it fires.", .def = "false") \
    F(R, 3, KilnWire, run, "It counts while this is on.", .def = "auto", .rouses = true) \
    F(R, 4, KilnWire, reset, "Holds it at zero.", .def = "false") \
    F(R, 5, KilnBool, paced, "Whether the room's pace stretches and shortens it.", .def = "true")
KILN_RECORD(TimerParams, TIMER_PARAMS);

#define TIMER_STATE(F, R) \
    F(R, 1, KilnEvent, out, "Its time is up.", .signal = true) \
    F(R, 2, KilnBool, done, "It has fired since it was reset.", .signal = true) \
    F(R, 3, KilnSmall, value, "The time that it has counted.", .unit = KILN_UNIT_TIME, \
      .signal = true) \
    F(R, 4, KilnBool, running, "Whether it is counting.") \
    F(R, 5, KilnBool, was, "`run` in the tick before.")
KILN_RECORD(TimerState, TIMER_STATE);

static void reset(const void *params, void *state, int32_t argument) {
    (void)params;
    (void)argument;
    TimerState *now = state;
    now->value = 0;
    now->done = false;
}

static void start(const void *params, void *state, int32_t argument) {
    reset(params, state, argument);
    ((TimerState *)state)->running = true;
}

static const KilnVerb verbs[] = {
    {"start", "Counts from zero.", .apply = start, .wakes = true},
    {"stop", "Stops counting.", KILN_SETS(TimerState, running, false)},
    {"reset", "Goes back to zero.", .apply = reset},
};

static KilnRange timer_smalls(const void *params) {
    const TimerParams *timer = params;
    KilnTicks most = kiln_value_most(&timer->time);
    return (KilnRange){0, timer->paced ? kiln_logic_longest(most) : most};
}

static void timer_step(KilnStep *step, const void *params, void *state) {
    const TimerParams *timer = params;
    TimerState *now = state;
    bool running = kiln_step_follow(step, &timer->run, &now->was, &now->running);
    if (kiln_step_on(step, &timer->reset)) {
        reset(params, state, 0);
    } else if (running && (timer->repeat || !now->done)) {
        KilnTicks time = kiln_step_value(step, &timer->time);
        now->out = ++now->value >= (timer->paced ? kiln_step_paced(step, time) : time);
        now->done |= now->out;
        now->value = now->out && timer->repeat ? 0 : now->value;
    }
}

const KilnBlock kiln_logic_timer = {
    .name = "logic.timer",
    .id = 14,
    .summary = "Fires after a time, once or over and over.",
    .known_as = "countdown, count down, clock, interval, repeat every few seconds, periodic",
    .details = "It answers a tick after its inputs, so wires may loop through it.",
    LOGIC_TIMER,
    .params = &TimerParams_type,
    .state = &TimerState_type,
    KILN_VERBS(verbs),
    .sentence = "fires [repeat=true:every][repeat=false:once, after] {time}[, counting only while "
                "{run}][, and is reset while {reset}]",
    .smalls = timer_smalls,
    .step = timer_step,
};
