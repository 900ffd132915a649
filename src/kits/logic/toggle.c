// One bit that turns over.
#include "kits/logic/logic.h"

#define TOGGLE_PARAMS(F, R) \
    F(R, 1, KilnWire, in, "Turns it over each time that this comes on.", .def = "false", \
      .rouses = true) \
    F(R, 2, KilnWire, reset, "Holds it as it started.", .def = "false") \
    F(R, 3, KilnBool, start, "Whether it starts on.", .def = "false")
KILN_RECORD(ToggleParams, TOGGLE_PARAMS);

#define TOGGLE_STATE(F, R) \
    F(R, 1, KilnBool, out, "Whether it is on.", .signal = true) \
    F(R, 2, KilnBool, was, "Its input in the tick before.")
KILN_RECORD(ToggleState, TOGGLE_STATE);

static const KilnVerb verbs[] = {
    {"flip", "Turns it over.", KILN_FLIPS(ToggleState, out)},
    {"on", "Turns it on.", KILN_SETS(ToggleState, out, true), .phrase = "turn {id} on"},
    {"off", "Turns it off.", KILN_SETS(ToggleState, out, false), .phrase = "turn {id} off"},
};

static void toggle_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    ((ToggleState *)state)->out = ((const ToggleParams *)params)->start;
}

static void toggle_step(KilnStep *step, const void *params, void *state) {
    const ToggleParams *toggle = params;
    ToggleState *now = state;
    now->out ^= kiln_step_rose(step, &toggle->in, &now->was);
    now->out = kiln_step_on(step, &toggle->reset) ? toggle->start : now->out;
}

const KilnBlock kiln_logic_toggle = {
    .name = "logic.toggle",
    .id = 9,
    .summary = "Turns over each time that its input comes on.",
    .known_as = "flip-flop, alternate, on and off",
    .details = "It answers a tick after its inputs, so wires may loop through it.",
    LOGIC_NODE,
    .params = &ToggleParams_type,
    .state = &ToggleState_type,
    KILN_VERBS(verbs),
    .sentence = "starts [start=true:on][start=false:off], and flips [each time {in}][!in:when it "
                "is told to][; it is reset while {reset}]",
    .start = toggle_start,
    .step = toggle_step,
};
