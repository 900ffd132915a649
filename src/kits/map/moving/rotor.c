// Arms that turn, or planks that orbit, about a pivot.
#include "kits/map/art/hardware.h"
#include "kits/map/moving/slab.h"

#define ROTOR_KINDS(V) \
    V(ROTOR_PLANKS, "planks", "Level platforms that go round, as on a big wheel.") \
    V(ROTOR_ARMS, "arms", "Beams that turn, as on a windmill or a clock.")
KILN_ENUM(RotorKind, ROTOR_KINDS);

enum {
    STOPS = 8,
    WHOLE_TURN = KILN_ONE * KILN_TICK_RATE,
    SPIN_UP_TICKS = 30,
    FASTEST_RIM = KILN_MILLI(15000),
    TAU = KILN_MILLI(6283),
};

#define ROTOR_PARAMS(F, R) \
    F(R, 1, RotorKind, kind, "What it carries round.", .def = "planks") \
    F(R, 2, KilnVec2, at, "Its pivot.", KILN_POINT) \
    F(R, 3, KilnInt, arms, "How many, evenly spaced.", .min = "1", .max = "8", .def = "4") \
    F(R, 4, KilnFix, radius, \
      "From the pivot to the middle of a plank's top, or to the tip of an arm.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.5m", .max = "30m", .def = "3m") \
    F(R, 5, KilnFix, width, "Of a plank.", SLAB_SIZE, .def = "2m", \
      .only = KILN_KIND(ROTOR_PLANKS)) \
    F(R, 6, KilnFix, thickness, "Of a plank or an arm.", .unit = KILN_UNIT_LENGTH, .min = "0.1m", \
      .max = "5m", .def = "0.3m") \
    F(R, 7, KilnValue, speed, "Anticlockwise. Its rim is held to 15m/s.", .unit = KILN_UNIT_SPIN, \
      KILN_HANDED, .min = "-720deg/s", .max = "720deg/s", .def = "20deg/s") \
    F(R, 8, KilnFix, angle, "Where its first arm starts, anticlockwise from the right.", \
      .unit = KILN_UNIT_ANGLE, .def = "0deg") \
    F(R, 9, KilnWire, run, "It turns while this is on.", .def = "auto") \
    F(R, 10, KilnWire, reverse, "It turns the other way while this is on.", .def = "false") \
    F(R, 11, KilnBool, oneWay, "Holds up what lands on it, and blocks nothing else.", \
      .def = "true") \
    F(R, 12, KilnBool, carries, "Whether riders move sideways with it.", .def = "true") \
    SLAB_LOOK_ROWS(F, R, "wood", 0)
KILN_RECORD(RotorParams, ROTOR_PARAMS);

#define ROTOR_STATE(F, R) \
    F(R, 1, KilnSmall, value, "Where its first arm is, in degrees from 0 to 359.", .signal = true) \
    F(R, 2, KilnBool, running, "It has not been stopped.", .signal = true) \
    F(R, 3, KilnBool, reversed, "It is turning against its `speed`.", .signal = true) \
    F(R, 4, KilnInt, turned, "Where its first arm is, in 1/60 of the unit of angles.") \
    F(R, 5, KilnSmall, drive, "The share of its speed that it has, in ticks of spinning up.") \
    F(R, 6, KilnBool, was_run, "`run` in the tick before.") \
    F(R, 7, KilnBool, was_reverse, "`reverse` in the tick before.")
KILN_RECORD(RotorState, ROTOR_STATE);

static const KilnVerb verbs[] = {
    {"start", "Sets it turning.", KILN_SETS(RotorState, running, true), .wakes = true},
    {"stop", "Brings it to rest.", KILN_SETS(RotorState, running, false)},
    {"reverse", "Has it turn the other way.", KILN_FLIPS(RotorState, reversed)},
};

// Every arm is built pointing right, and every plank at the pivot.
static KilnBox box_of(const RotorParams *rotor) {
    KilnFix half = rotor->thickness / 2;
    KilnBox box = rotor->kind == ROTOR_ARMS
                      ? (KilnBox){{0, -half}, {rotor->radius, half}}
                      : (KilnBox){{-rotor->width / 2, -rotor->thickness}, {rotor->width / 2, 0}};
    return kiln_box_move(box, rotor->at);
}

static KilnBox range_of(const RotorParams *rotor) {
    return rotor->kind == ROTOR_ARMS ? kiln_slab_sweep(box_of(rotor), rotor->at)
                                     : kiln_box_grow(box_of(rotor), rotor->radius + 1);
}

static KilnStop stop_at(const RotorParams *rotor, KilnFix angle) {
    return rotor->kind == ROTOR_ARMS ? (KilnStop){.angle = angle}
                                     : (KilnStop){kiln_vec2_polar(angle, rotor->radius)};
}

static void rotor_check(KilnCheck *check, const void *params) {
    kiln_map_check_extent(check, range_of(params));
}

static KilnCost rotor_cost(const void *params) {
    uint32_t arms = (uint32_t)((const RotorParams *)params)->arms;
    return (KilnCost){.shapes = 10 + (PART_SHAPES + 4) * arms, .edges = 4 * arms};
}

static KilnRange rotor_smalls(const void *params) {
    (void)params;
    return (KilnRange){-SPIN_UP_TICKS, 359};
}

static void rotor_place(void *params, KilnVec2 offset, bool mirrored) {
    (void)offset;
    RotorParams *rotor = params;
    rotor->angle = mirrored ? (KILN_ONE / 2 - rotor->angle % KILN_ONE) % KILN_ONE : rotor->angle;
}

static void rotor_build(KilnBuild *build, const void *params) {
    const RotorParams *rotor = params;
    KilnStop stops[STOPS];
    for (int32_t i = 0; i < STOPS; i++) {
        stops[i] = stop_at(rotor, KILN_ONE * i / STOPS);
    }
    bool ridden = rotor->kind == ROTOR_PLANKS && rotor->carries;
    kiln_build_anchor(build, rotor->at);
    kiln_build_turning(build);
    for (int32_t i = 0; i < rotor->arms; i++) {
        kiln_slab_build(build, box_of(rotor),
                        (KilnCollider){.one_way = rotor->oneWay,
                                       .slides = !rotor->carries,
                                       .passage = ridden ? KILN_RIDE : KILN_AVOID,
                                       .pivot = rotor->at,
                                       .range = range_of(rotor),
                                       .stops = stops,
                                       .stop_count = STOPS});
    }
}

static void turn_by(RotorState *now, int32_t amount) {
    now->turned = (now->turned % WHOLE_TURN + amount % WHOLE_TURN + 2 * WHOLE_TURN) % WHOLE_TURN;
    now->value = kiln_scale(now->turned, 360, WHOLE_TURN);
}

static void rotor_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    const RotorParams *rotor = params;
    RotorState *now = state;
    now->drive = kiln_wire_always(&rotor->run)
                     ? (kiln_wire_always(&rotor->reverse) ? -SPIN_UP_TICKS : SPIN_UP_TICKS)
                     : 0;
    turn_by(now, rotor->angle * KILN_TICK_RATE);
}

static void rotor_step(KilnStep *step, const void *params, void *state) {
    const RotorParams *rotor = params;
    RotorState *now = state;
    now->reversed ^= kiln_step_changed(step, &rotor->reverse, &now->was_reverse);
    bool running = kiln_step_follow(step, &rotor->run, &now->was_run, &now->running);
    now->drive = kiln_approach(now->drive,
                               !running        ? 0
                               : now->reversed ? -SPIN_UP_TICKS
                                               : SPIN_UP_TICKS,
                               1);

    KilnFix fastest = kiln_div(FASTEST_RIM, kiln_mul(TAU, rotor->radius));
    turn_by(now, kiln_clamp(kiln_step_value(step, &rotor->speed), -fastest, fastest) * now->drive /
                     SPIN_UP_TICKS);
}

static void rotor_pose(KilnPose *pose, const void *params, const void *state) {
    const RotorParams *rotor = params;
    pose->anchor->now.angle = ((const RotorState *)state)->turned / KILN_TICK_RATE;
    for (int32_t i = 0; i < rotor->arms; i++) {
        pose->colliders[i].now =
            stop_at(rotor, pose->anchor->now.angle + KILN_ONE * i / rotor->arms);
    }
}

static const void *rotor_prepare(KilnCanvas *canvas, const void *params) {
    const RotorParams *rotor = params;
    return kiln_parts_record(canvas, rotor->material, rotor->look);
}

static void draw_wheel(const KilnCanvas *canvas, const RotorParams *rotor) {
    KilnPoint hub = kiln_point_offset(kiln_point(rotor->at), 0, -kiln_float(rotor->thickness) / 2);
    KilnColor frame = kiln_color_shade(kiln_rgb(STEEL), 0.15F);
    kiln_draw_ring(canvas->list, hub, kiln_float(rotor->radius), 0.15F,
                   kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.45F)));
    kiln_draw_ring(canvas->list, hub, kiln_float(rotor->radius), 0.05F,
                   kiln_flat(kiln_color_fade(kiln_rgb(CHROME), 0.55F)));
    for (uint32_t i = 0; i < canvas->collider_count; i++) {
        kiln_hardware_bar(canvas->list, hub,
                          kiln_point_add(hub, kiln_point(canvas->motions[i].now.offset)), 0.055F,
                          frame);
    }
}

static void draw_hub(const KilnCanvas *canvas, const RotorParams *rotor, const RotorState *now) {
    KilnPoint hub =
        kiln_point_offset(kiln_point(rotor->at), 0,
                          rotor->kind == ROTOR_PLANKS ? -kiln_float(rotor->thickness) / 2 : 0);
    float radius = 0.24F + kiln_float(rotor->thickness) / 2;
    float angle = (float)now->turned / WHOLE_TURN;
    kiln_draw_star(canvas->list, (KilnStar){hub, radius * 1.5F, radius, angle, 10},
                   kiln_flat(kiln_rgb(INK)));
    kiln_draw_star(canvas->list, (KilnStar){hub, radius * 1.32F, radius * 0.9F, angle, 10},
                   kiln_flat(kiln_color_shade(kiln_rgb(STEEL), 0.3F)));
    kiln_hardware_bar(canvas->list, hub, hub, radius * 0.7F, kiln_rgb(STEEL));
    kiln_hardware_lamp(canvas->list, hub, radius * 0.3F, kiln_rgb(now->reversed ? VIOLET : AQUA),
                       now->running ? 0.8F : 0);
}

static void rotor_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const RotorParams *rotor = params;
    if (canvas->layer == KILN_LAYER_UNDER && rotor->kind == ROTOR_PLANKS) {
        draw_wheel(canvas, rotor);
        draw_hub(canvas, rotor, state);
    }
    for (uint32_t i = 0; i < canvas->collider_count && canvas->layer == KILN_LAYER_TRIM; i++) {
        kiln_part_draw(canvas, i, kiln_part_place(canvas, i), 1);
    }
    if (canvas->layer == KILN_LAYER_TRIM && rotor->kind == ROTOR_ARMS) {
        draw_hub(canvas, rotor, state);
    }
}

const KilnBlock kiln_map_rotor = {
    .name = "map.rotor",
    .id = 14,
    .summary = "A wheel of planks, or arms that turn.",
    .known_as = "rotating platform, spinning platform, windmill, ferris wheel, propeller",
    .details = "It takes half a second to start or to stop. Fighters slide off an arm that is "
               "steeper than they can stand on.",
    .determinism = KILN_SIM,
    .params = &RotorParams_type,
    .state = &RotorState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 8,
    .cost_rule = "10 shapes, and 4 edges and 28 shapes for each arm.",
    .bot_rule = "Bots ride planks from one side to another. They do not count on arms, and get off "
                "one that they land on.",
    .anchor = "Its pivot. Art on it turns with its first arm.",
    .sentence =
        "turns {arms} {kind} at {speed}[, while {run}][, and the other way while {reverse}]",
    .check = rotor_check,
    .cost = rotor_cost,
    .smalls = rotor_smalls,
    .place = rotor_place,
    .build = rotor_build,
    .start = rotor_start,
    .step = rotor_step,
    .pose = rotor_pose,
    .prepare = rotor_prepare,
    .draw = rotor_draw,
};
