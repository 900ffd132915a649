// Moves one parameter of another block: a number, or where a look block is.
#include "kits/common/keys.h"

#define DRIVER_KINDS(V) \
    V(DRIVER_KEYS, "keys", "A number that passes through keys.") \
    V(DRIVER_STEPS, "steps", "A number that jumps from one value to the next.") \
    V(DRIVER_NOISE, "noise", "A number or a position that wanders about its own value.") \
    V(DRIVER_FOLLOW, "follow", "A position that is measured from an element's anchor.") \
    V(DRIVER_BETWEEN, "between", "A position that is measured from a point between two anchors.") \
    V(DRIVER_ORBIT, "orbit", "A position that circles its own value.")
KILN_ENUM(DriverKind, DRIVER_KINDS);

enum {
    LISTED = KILN_KIND(DRIVER_KEYS) | KILN_KIND(DRIVER_STEPS),
    ANCHORED = KILN_KIND(DRIVER_FOLLOW) | KILN_KIND(DRIVER_BETWEEN),
    PERIODIC = KILN_KIND(DRIVER_STEPS) | KILN_KIND(DRIVER_NOISE) | KILN_KIND(DRIVER_ORBIT),
};

KILN_LIST(Quantities, KilnQuantity);

#define DRIVER_PARAMS(F, R) \
    F(R, 1, DriverKind, kind, "What it does.", .def = "keys") \
    F(R, 2, KilnTarget, target, \
      "What it drives: a parameter that takes a formula, or the `at` of a look block.") \
    F(R, 3, Keys, keys, "In order of time.", .fewest = 1, .most = MOST_KEYS, \
      .only = KILN_KIND(DRIVER_KEYS), .phrase = "{value} at {at}") \
    F(R, 4, Quantities, steps, "The values, in order.", .fewest = 2, .most = MOST_KEYS, \
      .only = KILN_KIND(DRIVER_STEPS)) \
    F(R, 5, KilnTicks, period, "The time for one step, one new value of the noise, or one orbit.", \
      .min = "1t", .max = "600s", .def = "1s", .only = PERIODIC) \
    F(R, 6, KilnInt, repeat, REPEAT_DOC, .min = "0", .max = "64", .def = "1", .only = LISTED) \
    F(R, 7, KilnBool, pingPong, "Every second play runs backward.", .def = "false", \
      .only = LISTED) \
    F(R, 8, KilnQuantity, amplitude, "How far it wanders either way.", \
      .only = KILN_KIND(DRIVER_NOISE)) \
    F(R, 9, KilnValue, strength, "Multiplies the amplitude or the radius.", .max = "1000%", \
      .def = "100%", .only = KILN_KIND(DRIVER_NOISE) | KILN_KIND(DRIVER_ORBIT)) \
    F(R, 10, KilnRef, from, "The element to follow.", .to = "element", .names = true, \
      .only = ANCHORED) \
    F(R, 11, KilnRef, to, "The other element.", .to = "element", .names = true, \
      .only = KILN_KIND(DRIVER_BETWEEN)) \
    F(R, 12, KilnValue, share, "How far along from the one to the other.", .def = "50%", \
      .only = KILN_KIND(DRIVER_BETWEEN)) \
    F(R, 13, KilnVec2, radius, "Across and up. A negative one turns it the other way.", \
      .unit = KILN_UNIT_LENGTH, KILN_HANDED, .def = "1m 1m", .only = KILN_KIND(DRIVER_ORBIT)) \
    F(R, 14, KilnWire, run, "Its time goes on while this is on.", .def = "auto", \
      .only = LISTED | PERIODIC)
KILN_RECORD(DriverParams, DRIVER_PARAMS);

static void driver_check(KilnCheck *check, const void *params) {
    const DriverParams *driver = params;
    bool listed = LISTED & KILN_KIND(driver->kind);
    if (driver->kind != DRIVER_NOISE && listed == driver->target.position) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(driver->target), "wrong-reference",
                          listed ? "this kind of driver gives a number, not a position"
                                 : "this kind of driver gives a position, not a number",
                          listed ? "Use the kind \"noise\", \"follow\", \"between\" or \"orbit\"."
                                 : "Drive a look block's `at`, or use another kind."});
        return;
    }
    kiln_playback_check(check, driver->repeat, &driver->pingPong);
    if (driver->kind == DRIVER_KEYS) {
        kiln_keys_check(check, driver->keys);
        const Key *key = driver->keys.items;
        while (key->value.unit != kiln_keys_unit(driver->keys)) {
            key++;
        }
        kiln_quantity_check(check, &key->value, driver->target.unit);
    }
    for (uint32_t i = 0; i < driver->steps.count; i++) {
        kiln_quantity_check(check, &driver->steps.items[i], driver->target.unit);
    }
    if (driver->kind == DRIVER_NOISE) {
        kiln_quantity_check(check, &driver->amplitude, driver->target.unit);
    }
}

static void driver_step(KilnStep *step, const void *params, void *state) {
    kiln_playback_step(step, &((const DriverParams *)params)->run, state);
}

static KilnFix wander(const KilnWorld *world, const KilnNode *node, const Playback *playback,
                      uint64_t channel) {
    const DriverParams *driver = node->params;
    KilnFix noise = kiln_noise(kiln_hash_number(kiln_world_seed(world, node), channel),
                               playback->time, driver->period);
    return kiln_mul(kiln_mul(noise, kiln_quantity_fix(driver->amplitude)),
                    kiln_world_value(world, &driver->strength, 0));
}

static KilnFix driver_sample(const KilnSampling *sampling, const void *params, const void *state) {
    const DriverParams *driver = params;
    KilnTicks time = ((const Playback *)state)->time;
    if (driver->kind == DRIVER_NOISE) {
        return kiln_saturate((int64_t)sampling->base +
                             wander(sampling->world, sampling->node, state, sampling->instance));
    }
    if (driver->kind == DRIVER_KEYS) {
        KilnTicks length = driver->keys.items[driver->keys.count - 1].at;
        return kiln_keys_sample(
            driver->keys, kiln_playback_place(time, length, driver->repeat, driver->pingPong));
    }
    int32_t count = (int32_t)driver->steps.count;
    int32_t index = kiln_playback_place(time / driver->period, count - driver->pingPong,
                                        driver->repeat, driver->pingPong);
    return kiln_quantity_fix(driver->steps.items[kiln_clamp(index, 0, count - 1)]);
}

static KilnPoint driver_locate(const KilnCanvas *canvas, const void *params, const void *state,
                               KilnPoint rest) {
    const DriverParams *driver = params;
    if (driver->kind == DRIVER_NOISE) {
        float across = kiln_float(wander(canvas->world, canvas->node, state, 0));
        return kiln_point_offset(rest, canvas->scene->document->variant.mirror ? -across : across,
                                 kiln_float(wander(canvas->world, canvas->node, state, 1)));
    }
    if (driver->kind == DRIVER_ORBIT) {
        KilnPoint way = kiln_direction((float)(((const Playback *)state)->time % driver->period) /
                                       (float)driver->period);
        KilnPoint radius = kiln_point(driver->radius);
        return kiln_point_along(rest, (KilnPoint){way.x * radius.x, way.y * radius.y},
                                kiln_canvas_value(canvas, &driver->strength));
    }
    KilnPoint anchor = kiln_canvas_anchor(canvas, driver->from.node);
    if (driver->kind == DRIVER_BETWEEN) {
        anchor = kiln_point_lerp(anchor, kiln_canvas_anchor(canvas, driver->to.node),
                                 kiln_canvas_value(canvas, &driver->share));
    }
    return kiln_point_add(anchor, rest);
}

const KilnBlock kiln_driver = {
    .name = "driver",
    .id = 5,
    .summary = "Drives one parameter of one block over time.",
    .known_as = "animate, wobble, bob, sway, flicker, spin",
    .details = "It names its target, so it can animate a block that a group places without "
               "changing that group. "
               "The target keeps its own range.",
    .determinism = KILN_EITHER,
    .params = &DriverParams_type,
    .state = &Playback_type,
    KILN_VERBS(kiln_playback_verbs),
    .kinds = "map film",
    .most = 64,
    .instant = true,
    .cost_rule = "One wire.",
    .sentence = "[kind=keys,steps:takes {target} through [{keys}][{steps}, one every "
                "{period}][!repeat:, over and over][, there and back{pingPong}]][kind=noise:makes "
                "{target} wander by up to {amplitude}][kind=follow:makes {target} follow "
                "{from}][kind=between:keeps {target} {share} of the way from {from} to "
                "{to}][kind=orbit:takes {target} round once every {period}][, while {run}]",
    .check = driver_check,
    .step = driver_step,
    .sample = driver_sample,
    .locate = driver_locate,
};
