// Repeats a wire later.
#include "kits/logic/logic.h"

#define DELAY_PARAMS(F, R) \
    F(R, 1, KilnWire, in, "What it repeats.", .rouses = true) \
    F(R, 2, KilnTicks, time, "How much later.", LOGIC_TIME, .def = "1t")
KILN_RECORD(DelayParams, DELAY_PARAMS);

#define DELAY_STATE(F, R) \
    F(R, 1, KilnBool, out, "Its input, that much later.", .signal = true) \
    F(R, 2, KilnBool, was, "Its input in the tick before.") \
    F(R, 3, KilnSmall, rise, "Until it comes on, or zero.") \
    F(R, 4, KilnSmall, fall, "Until it goes off, or zero.")
KILN_RECORD(DelayState, DELAY_STATE);

static KilnRange delay_smalls(const void *params) {
    return (KilnRange){0, ((const DelayParams *)params)->time};
}

static void delay_step(KilnStep *step, const void *params, void *state) {
    const DelayParams *delay = params;
    DelayState *now = state;
    bool on = kiln_step_on(step, &delay->in);
    if (on && !now->was && now->rise > 0) {
        now->fall = 0;
    } else if (on && !now->was) {
        now->rise = delay->time;
    } else if (!on && now->was) {
        // A second fall overtakes the first, so the gap before it closes.
        now->fall = delay->time;
    }
    now->was = on;
    if (now->fall > 0 && --now->fall == 0) {
        now->out = false;
    }
    if (now->rise > 0 && --now->rise == 0) {
        now->out = true;
    }
}

const KilnBlock kiln_logic_delay = {
    .name = "logic.delay",
    .id = 11,
    .summary = "Repeats its input after a time.",
    .known_as = "wait, later, lag, postpone",
    .details = "It holds one rise and one fall at a time, so pulses that come closer together than "
               "its time "
               "merge into one. Wires may loop through it.",
    LOGIC_TIMER,
    .params = &DelayParams_type,
    .state = &DelayState_type,
    .sentence = "comes on {time} after {in}, and stays on for as long as that did",
    .smalls = delay_smalls,
    .step = delay_step,
};
