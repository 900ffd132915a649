// The unsteadiness of a camera that someone is holding.
#include "kits/film/cam/cam.h"

#include <math.h>

#define BREATH_TICKS 170.0F
#define STRIDE_TICKS 44.0F // Two steps.

#define HANDHELD_PROFILES(V) \
    V(HANDHELD_BREATHING, "breathing", "A slow rise and fall, with a little drift.") \
    V(HANDHELD_RUN, "run", "A bump for each step, and a sway for each stride.") \
    V(HANDHELD_IMPACT, "impact", "A fast rattle that dies away by the window's close.")
KILN_ENUM(HandheldProfile, HANDHELD_PROFILES);

#define HANDHELD_PARAMS(F, R) \
    F(R, 1, HandheldProfile, profile, "How it moves.", .def = "breathing") \
    WINDOW_ROWS(F, R, 2) \
    F(R, 4, KilnValue, amount, \
      "The most that it strays each way, as a share of the picture's width.", .max = "5%", \
      .def = "1.5%") \
    F(R, 5, KilnOptionalInt, seed, \
      "Picks one way of shaking. If left out, each showing has its own.", .min = "0", \
      .max = "1000000") \
    F(R, 6, KilnTicks, ease, "The time that it takes to come and to go, on the screen.", \
      .min = "1t", .max = "5s", .def = "0.25s", \
      .only = KILN_KIND(HANDHELD_BREATHING) | KILN_KIND(HANDHELD_RUN)) \
    WHEN_ROW(F, R, 7)
KILN_RECORD(HandheldParams, HANDHELD_PARAMS);

// Each axis is from -1 to 1. It is smooth between ticks too.
static KilnPoint wander(uint64_t seed, float time, KilnTicks period) {
    enum { PARTS = 16 }; // Of a tick.
    KilnTicks part = (KilnTicks)(time * PARTS);
    seed = kiln_hash_number(seed, (uint64_t)period);
    return kiln_point((KilnVec2){kiln_noise(seed, part, period * PARTS),
                                 kiln_noise(~seed, part, period * PARTS)});
}

// The weights on each axis come to no more than 1.
static KilnPoint sway_of(HandheldProfile profile, uint64_t seed, float time) {
    if (profile == HANDHELD_IMPACT) {
        return wander(seed, time, 2);
    }
    if (profile == HANDHELD_RUN) {
        float stride = kiln_direction(time / STRIDE_TICKS).y;
        KilnPoint sway = {0.6F * stride, 0.7F * (2 * fabsf(stride) - 1)};
        return kiln_point_along(sway, wander(seed, time, 7), 0.3F);
    }
    KilnPoint sway = {0, 0.45F * kiln_direction(time / BREATH_TICKS).y};
    sway = kiln_point_along(sway, wander(seed, time, 55), 0.45F);
    return kiln_point_along(sway, wander(seed, time, 17), 0.1F);
}

static void handheld_reframe(const KilnCanvas *canvas, const void *params, KilnFraming *framing) {
    const HandheldParams *held = params;
    const KilnInstant *now = canvas->instant;
    if (!kiln_instant_within(now, held->from, held->until) ||
        !kiln_canvas_on(canvas, &held->when)) {
        return;
    }
    float share = held->profile == HANDHELD_IMPACT
                      ? 1 - kiln_easef(EASE_OUT, kiln_instant_share(now, held->from, held->until))
                      : kiln_instant_presence(now, held->from, held->until, held->ease);
    uint64_t seed = held->seed.given ? (uint64_t)held->seed.value
                                     : kiln_hash_text(now->showing->seed, canvas->node->id);
    KilnPoint sway = sway_of(held->profile, seed, kiln_screen_since(now, held->from));
    framing->shake =
        kiln_point_along(framing->shake, sway, share * kiln_canvas_value(canvas, &held->amount));
}

const KilnBlock kiln_cam_handheld = {
    .name = "cam.handheld",
    .id = 23,
    .summary = "Makes the camera breathe, run or rattle, as if someone held it.",
    .known_as = "shaky cam, camera shake, sway, wobble, documentary",
    .details = "It adds to every other move, and goes on at full speed in slow motion. For a shake "
               "that swells or dies, give `amount` a curve or a formula. A player who has turned "
               "shake down gets that much less of it.",
    FILM_LOOK,
    .params = &HandheldParams_type,
    .most = 8,
    .sentence = "shakes the camera by {amount} ({profile}) from {from} until {until}"
                "[, while {when}]",
    FILM_HOOKS(.reframe = handheld_reframe),
};
