// An area where gravity differs, or where wind, a current or a swirl pushes.
#include "kits/common/stream.h"
#include "kits/map/art/forces.h"
#include "kits/map/art/hardware.h"
#include "kits/map/cycle.h"
#include "kits/map/frame.h"

#define FIELD_KINDS(V) \
    V(FIELD_PUSH, "push", "Pushes one way, as wind or a current does.") \
    V(FIELD_GRAVITY, "gravity", "Makes things lighter or heavier.") \
    V(FIELD_SWIRL, "swirl", "Pushes round its centre.")
KILN_ENUM(FieldKind, FIELD_KINDS);

#define MEDIA(V) \
    V(MEDIUM_WIND, "wind", "Pale streaks.") \
    V(MEDIUM_CURRENT, "current", "Blue ripples.")
KILN_ENUM(Medium, MEDIA);

enum {
    RAMP_TICKS = KILN_TICK_RATE / 2, // To come on, or to go off.
    MOST_STRENGTH = 8 * KILN_ONE,    // With a gust.
    MOST_GRAVITY = 4 * KILN_ONE,
    LONGEST_TRAVEL = 4096 * KILN_ONE,
};

#define GUSTS(F, R) \
    F(R, 1, KilnOptionalTicks, rest, \
      "The usual wait before each, at the normal pace. If left out, they come only when fired.", \
      .max = "300s") \
    F(R, 2, KilnTicks, warning, "How long each warns for.", HARM_WARNING, .def = "1s") \
    F(R, 3, KilnTicks, length, "How long each takes to swell and die away.", .min = "0.2s", \
      .max = "60s", .def = "2s") \
    F(R, 4, KilnFix, strength, "What each adds to the field's at its height.", .min = "-200%", \
      .max = "200%", .def = "150%") \
    F(R, 5, KilnFix, vary, "How much each wait and strength may differ, either way.", \
      .def = "30%") \
    F(R, 6, KilnOptionalName, stream, STREAM_DOC)
KILN_RECORD(Gusts, GUSTS);

#define FIELD_PARAMS(F, R) \
    F(R, 1, FieldKind, kind, "What it does.", .def = "push") \
    F(R, 2, KilnVec2, at, "Bottom centre.", KILN_POINT) \
    F(R, 3, KilnVec2, size, "Width and height. It acts on a body whose feet are inside.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.5m", .max = "1000m", .def = "6m 5m") \
    F(R, 4, KilnVec2, push, "Its acceleration at full strength.", .unit = KILN_UNIT_ACCELERATION, \
      KILN_HANDED, .min = "-100m/s2", .max = "100m/s2", .def = "8m/s2 0m/s2", \
      .only = KILN_KIND(FIELD_PUSH)) \
    F(R, 5, Medium, medium, "What it looks like.", .look = true, .def = "wind", \
      .only = KILN_KIND(FIELD_PUSH)) \
    F(R, 6, KilnFix, gravity, "The share of normal gravity at full strength.", .max = "400%", \
      .def = "40%", .only = KILN_KIND(FIELD_GRAVITY)) \
    F(R, 7, KilnFix, swirl, "Its acceleration at full strength, anticlockwise.", \
      .unit = KILN_UNIT_ACCELERATION, KILN_HANDED, .min = "-100m/s2", .max = "100m/s2", \
      .def = "20m/s2", .only = KILN_KIND(FIELD_SWIRL)) \
    F(R, 8, KilnValue, strength, "How much of that acts. Below zero it is reversed.", \
      .unit = KILN_UNIT_RATIO, .min = "-400%", .max = "400%", .def = "100%") \
    F(R, 9, KilnWire, run, "It acts, and gusts by itself, while this is on.", .def = "auto") \
    F(R, 10, Gusts, gusts, "Surges, at seeded times and of seeded strengths.", .def = "{}") \
    F(R, 11, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F(R, 12, KilnOptionalInk, fill, \
      "Its colour, in place of its kind's. Less alpha gives less haze.")
KILN_RECORD(FieldParams, FIELD_PARAMS);

#define FIELD_STATE(F, R) \
    F(R, 1, CyclePhase, state, "Where it is in the round of a gust.", .signal = true) \
    F(R, 2, CycleClock, clock, "How far.") \
    F(R, 3, KilnSmall, value, "Its strength with any gust, where 100 is full.", .signal = true) \
    F(R, 4, KilnFix, strength, "The same, exactly.") \
    F(R, 5, KilnSmall, ramp, "How far it has come on.") \
    F(R, 6, KilnFix, travel, "Its strength summed over the seconds, which its art shows.")
KILN_RECORD(FieldState, FIELD_STATE);

static const KilnVerb verbs[] = {
    {"start", "Turns it on.", KILN_SETS(FieldState, clock.running, true), .wakes = true},
    {"stop", "Turns it off.", KILN_SETS(FieldState, clock.running, false)},
    {"fire", "Has it warn and gust once, even while it is off, unless it is doing so already.",
     KILN_SETS(FieldState, clock.called, true), .wakes = true},
};

static void field_check(KilnCheck *check, const void *params) {
    const FieldParams *field = params;
    kiln_map_check_extent(check, kiln_box_standing(field->at, field->size));
    bool idle = field->kind == FIELD_PUSH      ? field->push.x == 0 && field->push.y == 0
                : field->kind == FIELD_GRAVITY ? field->gravity == KILN_ONE
                                               : field->swirl == 0;
    if (idle) {
        kiln_check_report(check, (KilnProblem){.code = "no-effect",
                                               .message = "at any strength it changes nothing",
                                               .hint = "Give it a force, or remove it.",
                                               .warning = true});
    }
}

static void field_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const FieldParams *)params)->gusts.warning);
}

static KilnCost field_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = FORCE_SHAPES};
}

static void set_force(KilnZone *zone, const FieldParams *field, KilnFix strength) {
    zone->off = strength == 0;
    if (field->kind == FIELD_PUSH) {
        zone->vector = kiln_vec2_mul(field->push, strength);
    } else if (field->kind == FIELD_GRAVITY) {
        zone->strength = kiln_clamp(kiln_lerp(KILN_ONE, field->gravity, strength), 0, MOST_GRAVITY);
    } else {
        zone->strength = kiln_mul(field->swirl, strength);
    }
}

// Bots plan with the scene's zone, so it holds only a force that they can count on.
static void field_build(KilnBuild *build, const void *params) {
    static const KilnZoneKind kinds[] = {[FIELD_PUSH] = KILN_ZONE_PUSH,
                                         [FIELD_GRAVITY] = KILN_ZONE_GRAVITY,
                                         [FIELD_SWIRL] = KILN_ZONE_SWIRL};
    const FieldParams *field = params;
    bool steady = kiln_wire_always(&field->run) && field->strength.source == KILN_FROM_CONSTANT &&
                  !field->on.node;
    KilnZone zone = {.kind = kinds[field->kind], .box = kiln_box_standing(field->at, field->size)};
    set_force(&zone, field, steady ? field->strength.constant : 0);
    kiln_build_anchor(build, field->at);
    kiln_build_zone(build, zone);
}

static void field_start(KilnStep *step, const void *params, void *state) {
    const FieldParams *field = params;
    FieldState *now = state;
    if (kiln_wire_always(&field->run)) {
        now->ramp = RAMP_TICKS;
        now->strength = kiln_step_value(step, &field->strength);
    }
}

typedef struct Gust {
    KilnTicks rest;
    KilnFix strength;
} Gust;

static Gust gust_of(const KilnStep *step, const Gusts *gusts, int32_t count) {
    KilnRandom random = kiln_stream(step->world, step->node, gusts->stream, (uint64_t)count);
    KilnFix wait = KILN_ONE + kiln_random_between(&random, -gusts->vary, gusts->vary);
    KilnFix might = KILN_ONE + kiln_random_between(&random, -gusts->vary, gusts->vary);
    return (Gust){kiln_mul(gusts->rest.value, wait), kiln_mul(gusts->strength, might)};
}

// It swells for the first quarter of its length, and dies away in the last.
static KilnFix gust_share(KilnTicks time, KilnTicks length) {
    KilnTicks from_end = kiln_clamp(time, 0, length);
    from_end = kiln_min(from_end, length - from_end);
    return kiln_smooth(kiln_min(kiln_scale(4 * KILN_ONE, from_end, length), KILN_ONE));
}

static void field_step(KilnStep *step, const void *params, void *state) {
    static const KilnOptionalWire unprompted = {.given = false};
    static const KilnOptionalWire never = {.given = true, .value.inverted = true};
    const FieldParams *field = params;
    const Gusts *gusts = &field->gusts;
    FieldState *now = state;
    Gust gust = gust_of(step, gusts, now->clock.count);
    Cycle cycle = {.rest = &(KilnValue){.constant = gust.rest},
                   .warning = gusts->warning,
                   .run = &field->run,
                   .trigger = gusts->rest.given ? &unprompted : &never,
                   .acting = gusts->length};
    kiln_cycle_step(step, cycle, &now->state, &now->clock);

    now->ramp = kiln_clamp(now->ramp + (now->clock.running ? 1 : -1), 0, RAMP_TICKS);
    now->strength = kiln_scale(kiln_step_value(step, &field->strength), now->ramp, RAMP_TICKS);
    if (now->state == CYCLE_ACTIVE) {
        now->strength += kiln_mul(gust.strength, gust_share(now->clock.time, gusts->length));
    }
    now->value = (now->strength * 100 + kiln_sign(now->strength) * KILN_ONE / 2) / KILN_ONE;
    now->travel = now->travel % LONGEST_TRAVEL + now->strength / KILN_TICK_RATE;
}

static void field_pose(KilnPose *pose, const void *params, const void *state) {
    KilnFix strength = ((const FieldState *)state)->strength;
    set_force(&pose->zones[0], params, kiln_clamp(strength, -MOST_STRENGTH, MOST_STRENGTH));
}

static void field_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const FieldParams *field = params;
    const FieldState *now = state;
    if (kiln_world_motion(canvas->world, canvas->node).absent) {
        return;
    }
    KilnFix pull = field->kind == FIELD_GRAVITY ? KILN_ONE - field->gravity : field->swirl;
    kiln_force_draw(
        canvas,
        (ForceArt){.zone = &canvas->zones[0],
                   .push = kiln_point(field->push),
                   .pull = kiln_float(pull),
                   .strength = kiln_float(now->strength),
                   .travel = kiln_float(now->travel),
                   .warning = now->state == CYCLE_WARNING ? kiln_warning_pulse(now->clock.time) : 0,
                   .readiness = (float)now->ramp / RAMP_TICKS,
                   .watery = field->kind == FIELD_PUSH && field->medium == MEDIUM_CURRENT,
                   .fill = field->fill});
}

const KilnBlock kiln_map_field = {
    .name = "map.field",
    .id = 28,
    .summary = "Wind, a current, a swirl or a change of gravity, with a strength that can vary.",
    .known_as = "fan, updraft, blower, vortex, whirlpool, tornado, black hole, zero gravity, "
                "suction, vacuum",
    .details = "It moves fighters, props and items, and takes half a second to come on or go off. "
               "A field that some action starts or fires begins off, unless `run` is true. Gusts "
               "warn in amber, and with hazards off there are none. It is drawn in the layer "
               "`under`, so put a back wall of that layer before it.",
    .determinism = KILN_SIM,
    .params = &FieldParams_type,
    .state = &FieldState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 8,
    .cost_rule = "200 shapes, however large it is.",
    .tier_rule = "Low draws a third as many streaks.",
    .bot_rule = "Bots lean against a push, and plan jumps with a field that never changes.",
    .anchor = "`at`.",
    .sentence = "[kind=push:pushes at {push}][kind=gravity:scales gravity to {gravity}][kind=swirl:"
                "swirls at {swirl}], with a strength of {strength}[, while {run}]",
    .check = field_check,
    .lint = field_lint,
    .cost = field_cost,
    .build = field_build,
    .start = field_start,
    .step = field_step,
    .pose = field_pose,
    .draw = field_draw,
};
