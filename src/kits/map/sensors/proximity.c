// How near the nearest body is to a point or to an element.
#include "kits/map/sensors/who.h"

#define PROXIMITY_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "The point that it measures from.", KILN_POINT, .def = "0m 0m") \
    F(R, 2, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F(R, 3, KilnValue, within, "How near counts as near.", .unit = KILN_UNIT_LENGTH, .min = "0m", \
      .max = "300m", .def = "3m") \
    WHO_ROWS(F, R, "Fighters")
KILN_RECORD(ProximityParams, PROXIMITY_PARAMS);

#define PROXIMITY_STATE(F, R) \
    F(R, 1, KilnBool, near, "Something is within reach.", .signal = true, \
      .phrase = "something is near {id}") \
    F(R, 2, KilnSmall, value, "Centimetres to the nearest. 32,767 when there is none.", \
      .signal = true)
KILN_RECORD(ProximityState, PROXIMITY_STATE);

extern const KilnQuota kiln_zone_quota;

static KilnCost proximity_cost(const void *params) {
    (void)params;
    return (KilnCost){.share = 1};
}

static void proximity_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    (void)params;
    ((ProximityState *)state)->value = KILN_SIGNAL_MAX;
}

static void proximity_step(KilnStep *step, const void *params, void *state) {
    const ProximityParams *sensor = params;
    ProximityState *now = state;
    KilnVec2 at = kiln_vec2_add(kiln_world_origin(step->world, step->node), sensor->at);
    Filter filter = kiln_filter(sensor->who, sensor->team, WHO_ANY_FIGHTER);
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < step->body_count; i++) {
        if (kiln_filter_admits(filter, &step->bodies[i])) {
            KilnVec2 away =
                kiln_vec2_sub(kiln_box_nearest(kiln_body_box(&step->bodies[i]), at), at);
            least = kiln_vec2_dot(away, away) < least ? kiln_vec2_dot(away, away) : least;
        }
    }
    KilnFix distance = kiln_saturate(kiln_sqrt((uint64_t)least));
    now->near = distance <= kiln_step_value(step, &sensor->within);
    now->value = kiln_min(kiln_to_millimetres(distance) / 10, KILN_SIGNAL_MAX);
}

const KilnBlock kiln_map_proximity = {
    .name = "map.proximity",
    .id = 11,
    .summary = "Senses how near the nearest fighter is to a point or to an element.",
    .known_as = "motion sensor, distance, approach, come close",
    .details = "It measures to the nearest part of a body's box, through any solid.",
    .determinism = KILN_SIM,
    .params = &ProximityParams_type,
    .state = &ProximityState_type,
    .kinds = "map",
    .quota = &kiln_zone_quota,
    .cost_rule = "One of the 32 zones.",
    .bot_rule = "Bots pay it no heed.",
    .sentence = "senses who comes within {within}[ of {on}]",
    .cost = proximity_cost,
    .start = proximity_start,
    .step = proximity_step,
};
