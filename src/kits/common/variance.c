// Seeded jitter on one parameter of another block.
#include "kits/common/keys.h"
#include "kits/common/stream.h"

#define VARIANCE_PARAMS(F, R) \
    F(R, 1, KilnTarget, target, "The parameter, which must be one that takes a formula.") \
    F(R, 2, KilnQuantity, range, \
      "How far it may differ either way: in its own unit, or as a share of its value.") \
    F(R, 3, KilnOptionalWire, reroll, \
      "It differs afresh whenever this signal changes, or this event happens.", .counts = true) \
    F(R, 4, KilnOptionalName, stream, STREAM_DOC)
KILN_RECORD(VarianceParams, VARIANCE_PARAMS);

#define VARIANCE_STATE(F, R) \
    F(R, 1, KilnSmall, seen, "`reroll` in the tick before.") \
    F(R, 2, KilnTicks, rolled, "The tick in which that last changed.")
KILN_RECORD(VarianceState, VARIANCE_STATE);

static void variance_check(KilnCheck *check, const void *params) {
    const VarianceParams *variance = params;
    if (variance->target.position) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(variance->target), "wrong-reference",
                                               "a variance gives a number, not a position",
                                               "Use a driver of the kind \"noise\"."});
    } else if (variance->range.unit != KILN_UNIT_RATIO || variance->range.label) {
        kiln_quantity_check(check, &variance->range, variance->target.unit);
    }
}

static void variance_step(KilnStep *step, const void *params, void *state) {
    const VarianceParams *variance = params;
    VarianceState *now = state;
    uint32_t slot = variance->reroll.given ? variance->reroll.value.slot : 0;
    int32_t signal = kiln_max(step->signals[slot], -KILN_SIGNAL_MAX);

    // The end of an event is no change, and nor is the number that a round starts with.
    bool changed = step->scene->document->signals[slot].type == KILN_SIGNAL_EVENT
                       ? signal != 0
                       : signal != now->seen && step->tick > 1;
    now->rolled = changed ? step->tick : now->rolled;
    now->seen = signal;
}

static KilnFix variance_sample(const KilnSampling *sampling, const void *params,
                               const void *state) {
    const VarianceParams *variance = params;
    uint64_t draw = (uint64_t)((const VarianceState *)state)->rolled << 32 | sampling->instance;
    KilnRandom random = kiln_stream(sampling->world, sampling->node, variance->stream, draw);
    KilnFix range = kiln_quantity_fix(variance->range);
    range = variance->range.unit == KILN_UNIT_RATIO ? kiln_mul(range, sampling->base) : range;
    return kiln_saturate((int64_t)sampling->base +
                         kiln_mul(range, kiln_random_between(&random, -KILN_ONE, KILN_ONE)));
}

const KilnBlock kiln_variance = {
    .name = "variance",
    .id = 6,
    .summary =
        "Makes one parameter differ from round to round, and from one drop or spark to the next.",
    .known_as = "randomise, randomize, jitter, variation",
    .details =
        "A range with no unit, such as \"20%\", is always a share of the parameter's own value.",
    .determinism = KILN_EITHER,
    .params = &VarianceParams_type,
    .state = &VarianceState_type,
    .kinds = "map film cosmetic",
    .most = 64,
    .instant = true,
    .cost_rule = "One wire.",
    .sentence = "varies {target} by up to {range}[, afresh whenever {reroll} changes]",
    .check = variance_check,
    .step = variance_step,
    .sample = variance_sample,
};
