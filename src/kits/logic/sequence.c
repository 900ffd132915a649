// Wires that must come on in order.
#include "kits/logic/logic.h"

enum { MOST_STEPS = 8 };

#define SEQUENCE_PARAMS(F, R) \
    F(R, 1, KilnWires, in, "What must come on, in order. One wire may be listed twice.", \
      .fewest = 2, .most = MOST_STEPS, .rouses = true) \
    F(R, 2, KilnBool, strict, "Whether one out of turn sends it back to the start.", \
      .def = "true") \
    F(R, 3, KilnWire, reset, "Holds it at the start.", .def = "false")
KILN_RECORD(SequenceParams, SEQUENCE_PARAMS);

KILN_ARRAY(StepFlags, KilnBool, MOST_STEPS);

#define SEQUENCE_STATE(F, R) \
    F(R, 1, KilnBool, out, "All have come on in order.", .signal = true) \
    F(R, 2, KilnSmall, value, "How many have so far.", .signal = true) \
    F(R, 3, KilnEvent, wrong, "One out of turn has undone some.", .signal = true, \
      .phrase = "{id} gets a step out of turn") \
    F(R, 4, StepFlags, was, "Its inputs in the tick before.")
KILN_RECORD(SequenceState, SEQUENCE_STATE);

static void reset(const void *params, void *state, int32_t argument) {
    (void)params;
    (void)argument;
    ((SequenceState *)state)->value = 0;
    ((SequenceState *)state)->out = false;
}

static const KilnVerb verbs[] = {{"reset", "Goes back to the start.", .apply = reset}};

static KilnRange sequence_smalls(const void *params) {
    return (KilnRange){0, (int32_t)((const SequenceParams *)params)->in.count};
}

static void sequence_step(KilnStep *step, const void *params, void *state) {
    const SequenceParams *sequence = params;
    SequenceState *now = state;
    uint32_t risen = 0;
    for (uint32_t i = 0; i < sequence->in.count; i++) {
        risen |= (uint32_t)kiln_step_rose(step, &sequence->in.items[i], &now->was[i]) << i;
    }
    if (kiln_step_on(step, &sequence->reset)) {
        reset(params, state, 0);
    } else if (risen >> now->value & 1) {
        now->out = ++now->value == (int32_t)sequence->in.count;
    } else if (risen && sequence->strict && !now->out) {
        now->wrong = now->value > (int32_t)(risen & 1);
        now->value = (int32_t)(risen & 1);
    }
}

const KilnBlock kiln_logic_sequence = {
    .name = "logic.sequence",
    .id = 17,
    .summary = "Comes on once its inputs have come on in order, and stays on.",
    .known_as = "combination lock, code, right order",
    .details = "The first input, out of turn, counts as a new start.",
    LOGIC_NODE,
    .params = &SequenceParams_type,
    .state = &SequenceState_type,
    KILN_VERBS(verbs),
    .instant = true,
    .sentence = "comes on once these happen in order: {in}[; one out of turn starts it "
                "afresh{strict}][; it is reset while {reset}]",
    .smalls = sequence_smalls,
    .step = sequence_step,
};
