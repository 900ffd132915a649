// A number over time, for any parameter that takes a formula.
#include "kits/common/checks.h"
#include "kits/common/keys.h"

#define CURVE_PARAMS(F, R) \
    F(R, 1, Keys, keys, "In order of time. It holds before the first and after the last.", \
      .fewest = 1, .most = MOST_KEYS, .phrase = "{value} at {at}") \
    F(R, 2, KilnInt, repeat, REPEAT_DOC, .min = "0", .max = "64", .def = "1") \
    F(R, 3, KilnBool, pingPong, "Every second play runs backward.", .def = "false") \
    F(R, 4, KilnOptionalQuantity, noise, "How far it wanders either side of its keys.") \
    F(R, 5, KilnTicks, wander, "How often the noise takes a new value.", .min = "1t", \
      .max = "60s", .def = "0.5s") \
    F(R, 6, KilnInt, seed, "Another number gives other noise. Each round has its own too.", \
      .min = "0", .def = "0") \
    F(R, 7, KilnWire, run, "Its time goes on while this is on.", .def = "auto")
KILN_RECORD(CurveParams, CURVE_PARAMS);

static KilnUnit curve_yields(const void *params) {
    const CurveParams *curve = params;
    KilnUnit unit = kiln_keys_unit(curve->keys);
    return unit == KILN_UNIT_RATIO && curve->noise.given ? curve->noise.value.unit : unit;
}

static void curve_check(KilnCheck *check, const void *params) {
    const CurveParams *curve = params;
    kiln_keys_check(check, curve->keys);
    if (curve->noise.given) {
        kiln_quantity_check(check, &curve->noise.value, curve_yields(params));
    } else {
        kiln_check_needs(check, KILN_PLACE(curve->wander), "noise");
        kiln_check_needs(check, KILN_PLACE(curve->seed), "noise");
    }
    kiln_playback_check(check, curve->repeat, &curve->pingPong);
}

static void curve_step(KilnStep *step, const void *params, void *state) {
    kiln_playback_step(step, &((const CurveParams *)params)->run, state);
}

static KilnFix curve_sample(const KilnSampling *sampling, const void *params, const void *state) {
    const CurveParams *curve = params;
    KilnTicks time = ((const Playback *)state)->time;
    KilnTicks length = curve->keys.items[curve->keys.count - 1].at;
    KilnFix number = kiln_keys_sample(
        curve->keys, kiln_playback_place(time, length, curve->repeat, curve->pingPong));
    if (!curve->noise.given) {
        return number;
    }
    uint64_t seed =
        kiln_hash_number(kiln_world_seed(sampling->world, sampling->node), (uint64_t)curve->seed);
    return kiln_saturate((int64_t)number + kiln_mul(kiln_quantity_fix(curve->noise.value),
                                                    kiln_noise(seed, time, curve->wander)));
}

const KilnBlock kiln_curve = {
    .name = "curve",
    .id = 4,
    .summary = "A number over time: keys, eases and seeded noise.",
    .known_as = "animation, keyframes, tween, easing, oscillate",
    .details = "Any parameter that takes a formula takes {\"curve\": \"ID\"} too, and several may "
               "share one. Its "
               "keys must be in that parameter's unit.",
    .determinism = KILN_EITHER,
    .params = &CurveParams_type,
    .state = &Playback_type,
    KILN_VERBS(kiln_playback_verbs),
    .kinds = "map film cosmetic",
    .most = 64,
    .instant = true,
    .cost_rule = "A wire for each use.",
    .sentence = "passes through {keys}[!repeat:, over and over][, there and back{pingPong}][, "
                "wandering by up to {noise}][, while {run}]",
    .check = curve_check,
    .step = curve_step,
    .sample = curve_sample,
    .yields = curve_yields,
};
