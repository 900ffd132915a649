// One bit that is set and reset.
#include "kits/logic/logic.h"

#define LATCH_PARAMS(F, R) \
    F(R, 1, KilnWire, set, "Turns it on.", .def = "false", .rouses = true) \
    F(R, 2, KilnWire, reset, "Turns it off, even while `set` is on.", .def = "false")
KILN_RECORD(LatchParams, LATCH_PARAMS);

static const KilnVerb verbs[] = {
    {"set", "Turns it on.", KILN_SETS(LogicOut, out, true)},
    {"reset", "Turns it off.", KILN_SETS(LogicOut, out, false)},
};

static void latch_step(KilnStep *step, const void *params, void *state) {
    const LatchParams *latch = params;
    LogicOut *now = state;
    now->out = (now->out || kiln_step_on(step, &latch->set)) && !kiln_step_on(step, &latch->reset);
}

const KilnBlock kiln_logic_latch = {
    .name = "logic.latch",
    .id = 8,
    .summary = "Stays on from when it is set until it is reset.",
    .known_as = "memory, remember, stay open, lock",
    .details = "It answers a tick after its inputs, so wires may loop through it.",
    LOGIC_NODE,
    .params = &LatchParams_type,
    .state = &LogicOut_type,
    KILN_VERBS(verbs),
    .sentence = "comes on [once {set}][!set:when it is set], and stays on[ until {reset}]",
    .step = latch_step,
};
