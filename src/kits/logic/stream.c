// A stream of seeded numbers.
#include "kits/common/stream.h"
#include "kits/logic/logic.h"

#define STREAM_PARAMS(F, R) \
    F(R, 1, KilnWire, draw, "It draws the next number each time that this comes on.", \
      .def = "false") \
    F(R, 2, KilnInt, min, "The least that it gives.", .def = "1") \
    F(R, 3, KilnInt, max, "The most.", .def = "100") \
    F(R, 4, KilnOptionalName, stream, STREAM_DOC)
KILN_RECORD(StreamParams, STREAM_PARAMS);

#define STREAM_STATE(F, R) \
    F(R, 1, KilnSmall, value, "The last number drawn. The first is drawn as the round starts.", \
      .signal = true) \
    F(R, 2, KilnInt, draws, "How many have been drawn.", .signal = true) \
    F(R, 3, KilnBool, was, "`draw` in the tick before.")
KILN_RECORD(StreamState, STREAM_STATE);

static void stream_check(KilnCheck *check, const void *params) {
    const StreamParams *stream = params;
    if (stream->min > stream->max) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(stream->min), "out-of-range",
                                               "min is above max", "Swap them."});
    }
}

static KilnRange stream_smalls(const void *params) {
    const StreamParams *stream = params;
    return (KilnRange){stream->min, kiln_max(stream->min, stream->max)};
}

static void stream_draw(KilnStep *step, const void *params, void *state) {
    const StreamParams *stream = params;
    StreamState *now = state;
    KilnRandom random = kiln_stream(step->world, step->node, stream->stream, (uint64_t)now->draws);
    now->value = kiln_random_between(&random, stream->min, stream->max);
    now->draws += now->draws < INT32_MAX;
}

static void stream_step(KilnStep *step, const void *params, void *state) {
    if (kiln_step_rose(step, &((const StreamParams *)params)->draw, &((StreamState *)state)->was)) {
        stream_draw(step, params, state);
    }
}

const KilnBlock kiln_rng_stream = {
    .name = "rng.stream",
    .id = 20,
    .summary = "Seeded random numbers, one for each draw.",
    .known_as = "dice, chance, probability",
    .details = "Its numbers follow from the round's seed, the document's id and the stream's name, "
               "and from "
               "nothing else: what other blocks draw does not change them.",
    LOGIC_NODE,
    .params = &StreamParams_type,
    .state = &StreamState_type,
    .instant = true,
    .sentence = "draws a number from {min} to {max} as each round starts[ and each time {draw}]",
    .check = stream_check,
    .smalls = stream_smalls,
    .start = stream_draw,
    .step = stream_step,
};
