// Stretches a moment to a set length.
#include "kits/logic/logic.h"

#define PULSE_PARAMS(F, R) \
    F(R, 1, KilnWire, in, "Starts it, each time that this comes on.", .def = "false", \
      .rouses = true) \
    F(R, 2, KilnTicks, time, "How long it stays on.", LOGIC_TIME, .def = "1s") \
    F(R, 3, KilnBool, extend, "Whether it starts afresh while it is still on.", .def = "true")
KILN_RECORD(PulseParams, PULSE_PARAMS);

#define PULSE_STATE(F, R) \
    F(R, 1, KilnBool, out, "Whether it is on.", .signal = true) \
    F(R, 2, KilnBool, was, "Its input in the tick before.") \
    F(R, 3, KilnBool, called, "It has been told to fire.") \
    F(R, 4, KilnSmall, left, "The time that it has left.")
KILN_RECORD(PulseState, PULSE_STATE);

static const KilnVerb verbs[] = {
    {"fire", "Starts it, as its input would.", KILN_SETS(PulseState, called, true)},
};

static KilnRange pulse_smalls(const void *params) {
    return (KilnRange){0, ((const PulseParams *)params)->time};
}

static void pulse_step(KilnStep *step, const void *params, void *state) {
    const PulseParams *pulse = params;
    PulseState *now = state;
    bool fired = kiln_step_rose(step, &pulse->in, &now->was) || now->called;
    now->left -= now->left > 0;
    now->left = fired && (pulse->extend || now->left == 0) ? pulse->time : now->left;
    now->out = now->left > 0;
    now->called = false;
}

const KilnBlock kiln_logic_pulse = {
    .name = "logic.pulse",
    .id = 12,
    .summary = "On for a set time whenever its input comes on.",
    .known_as = "temporary, hold for a few seconds, timed",
    LOGIC_TIMER,
    .params = &PulseParams_type,
    .state = &PulseState_type,
    KILN_VERBS(verbs),
    .instant = true,
    .sentence = "comes on for {time} [each time {in}][!in:when it is fired][extend=false:, unless "
                "it is on already]",
    .smalls = pulse_smalls,
    .step = pulse_step,
};
