// The tick in which a wire changes.
#include "kits/logic/logic.h"

#define EDGES(V) \
    V(EDGE_RISING, "rising", "As it comes on.") \
    V(EDGE_FALLING, "falling", "As it goes off.") \
    V(EDGE_BOTH, "both", "At either.")
KILN_ENUM(EdgeKind, EDGES);

#define EDGE_PARAMS(F, R) \
    F(R, 1, KilnWire, in, "What it watches. It counts as off before the round.", .rouses = true) \
    F(R, 2, EdgeKind, edge, "When it fires.", .def = "rising")
KILN_RECORD(EdgeParams, EDGE_PARAMS);

#define EDGE_STATE(F, R) \
    F(R, 1, KilnEvent, out, "Its input has just changed.", .signal = true) \
    F(R, 2, KilnBool, was, "Its input in the tick before.")
KILN_RECORD(EdgeState, EDGE_STATE);

static void edge_step(KilnStep *step, const void *params, void *state) {
    const EdgeParams *edge = params;
    EdgeState *now = state;
    bool on = kiln_step_on(step, &edge->in);
    now->out = on != now->was && edge->edge != (on ? EDGE_FALLING : EDGE_RISING);
    now->was = on;
}

const KilnBlock kiln_logic_edge = {
    .name = "logic.edge",
    .id = 7,
    .summary = "On for the one tick in which its input changes.",
    .known_as = "on press, on release, moment of change",
    LOGIC_NODE,
    .params = &EdgeParams_type,
    .state = &EdgeState_type,
    .instant = true,
    .sentence = "fires [edge=rising:as soon as {in}][edge=falling:as it stops being true that "
                "{in}][edge=both:as it starts or stops being true that {in}]",
    .step = edge_step,
};
