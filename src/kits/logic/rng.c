// A weighted choice that holds.
#include "kits/common/stream.h"
#include "kits/logic/logic.h"

KILN_LIST(Weights, KilnInt);

#define RNG_PARAMS(F, R) \
    F(R, 1, Weights, weights, "How likely each variant is.", .min = "0", .max = "1000", \
      .fewest = 2, .most = 16) \
    F(R, 2, KilnWire, roll, "It chooses again each time that this comes on.", .def = "false") \
    F(R, 3, KilnOptionalName, stream, STREAM_DOC)
KILN_RECORD(RngParams, RNG_PARAMS);

#define RNG_STATE(F, R) \
    F(R, 1, KilnSmall, value, "The variant, from 1.", .signal = true) \
    F(R, 2, KilnBool, was, "`roll` in the tick before.")
KILN_RECORD(RngState, RNG_STATE);

static int32_t total_weight(const RngParams *rng) {
    int32_t total = 0;
    for (uint32_t i = 0; i < rng->weights.count; i++) {
        total += rng->weights.items[i];
    }
    return total;
}

static void rng_check(KilnCheck *check, const void *params) {
    const RngParams *rng = params;
    if (total_weight(rng) == 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(rng->weights), "out-of-range",
                                               "every weight is zero", "Raise at least one."});
    }
}

static KilnRange rng_smalls(const void *params) {
    return (KilnRange){0, (int32_t)((const RngParams *)params)->weights.count};
}

static void rng_choose(KilnStep *step, const void *params, void *state) {
    const RngParams *rng = params;
    RngState *now = state;
    KilnRandom random = kiln_stream(step->world, step->node, rng->stream, (uint64_t)step->tick);
    int32_t ticket = kiln_random_between(&random, 1, total_weight(rng));
    for (now->value = 0; ticket > 0; now->value++) {
        ticket -= rng->weights.items[now->value];
    }
}

static void rng_step(KilnStep *step, const void *params, void *state) {
    if (kiln_step_rose(step, &((const RngParams *)params)->roll, &((RngState *)state)->was)) {
        rng_choose(step, params, state);
    }
}

const KilnBlock kiln_rng = {
    .name = "rng",
    .id = 19,
    .summary = "A seeded choice among variants, made as each round starts.",
    .known_as = "random layout, different each round, coin toss",
    .details = "Wire blocks to a variant as in \"layout.value == 2\".",
    LOGIC_NODE,
    .params = &RngParams_type,
    .state = &RngState_type,
    .instant = true,
    .sentence =
        "picks a variant as each round starts[ and each time {roll}], with the weights {weights}",
    .check = rng_check,
    .smalls = rng_smalls,
    .start = rng_choose,
    .step = rng_step,
};
