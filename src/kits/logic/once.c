// Lets one event through.
#include "kits/logic/logic.h"

#define ONCE_PARAMS(F, R) \
    F(R, 1, KilnWire, in, "What it waits for.", .rouses = true) \
    F(R, 2, KilnWire, reset, "Holds it off, and then lets one more through.", .def = "false")
KILN_RECORD(OnceParams, ONCE_PARAMS);

#define ONCE_STATE(F, R) \
    F(R, 1, KilnEvent, out, "Its input is on for the first time.", .signal = true) \
    F(R, 2, KilnBool, spent, "That has happened.", .signal = true)
KILN_RECORD(OnceState, ONCE_STATE);

static const KilnVerb verbs[] = {
    {"reset", "Lets one more through.", KILN_SETS(OnceState, spent, false)},
};

static void once_step(KilnStep *step, const void *params, void *state) {
    const OnceParams *once = params;
    OnceState *now = state;
    bool free = !kiln_step_on(step, &once->reset);
    now->out = free && !now->spent && kiln_step_on(step, &once->in);
    now->spent = free && (now->spent || now->out);
}

const KilnBlock kiln_logic_once = {
    .name = "logic.once",
    .id = 10,
    .summary = "Fires the first time that its input is on, and never again in the round.",
    .known_as = "one-shot, first time only, single use",
    LOGIC_NODE,
    .params = &OnceParams_type,
    .state = &OnceState_type,
    KILN_VERBS(verbs),
    .instant = true,
    .sentence = "fires the first time that {in}[, and is ready again after {reset}]",
    .step = once_step,
};
