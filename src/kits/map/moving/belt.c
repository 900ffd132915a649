// Conveyors whose speed and direction change.
#include "kits/map/art/hardware.h"
#include "kits/map/art/surface.h"
#include "kits/map/moving/slab.h"

enum {
    MOST_PIECES = 8,
    PICK_UP = KILN_MILLI(12000) / KILN_TICK_RATE, // Of speed, each tick.
    PATTERN = KILN_MILLI(600) * KILN_TICK_RATE,   // Its arrows repeat after this much travel.
};

#define BELT_PIECE(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre.", KILN_POINT) \
    F(R, 2, KilnVec2, size, "Width and thickness.", .unit = KILN_UNIT_LENGTH, .min = "0.3m", \
      .max = "100m", .def = "6m 0.5m") \
    F(R, 3, KilnBool, opposite, "It runs against the others.", .def = "false")
KILN_RECORD(BeltPiece, BELT_PIECE);
KILN_LIST(BeltPieces, BeltPiece);

#define BELT_PARAMS(F, R) \
    F(R, 1, BeltPieces, pieces, "The conveyors.", .lone = true, .fewest = 1, .most = MOST_PIECES) \
    F(R, 2, KilnValue, speed, "To the right; negative is to the left.", .unit = KILN_UNIT_SPEED, \
      KILN_HANDED, .min = "-10m/s", .max = "10m/s", .def = "2.5m/s") \
    F(R, 3, KilnWire, run, "It moves while this is on.", .def = "auto") \
    F(R, 4, KilnWire, reverse, "It runs the other way while this is on.", .def = "false") \
    F(R, 5, KilnTicks, warning, "How long its lamps blink before it reverses.", .max = "10s", \
      .def = "0.8s") \
    F(R, 6, KilnBool, oneWay, "Holds up what lands on it, and blocks nothing else.", .def = "false")
KILN_RECORD(BeltParams, BELT_PARAMS);

#define BELT_STATE(F, R) \
    F(R, 1, KilnBool, reversed, "It is running against its `speed`.", .signal = true) \
    F(R, 2, KilnBool, running, "It has not been stopped.", .signal = true) \
    F(R, 3, KilnBool, wanted, "It should be reversed.") \
    F(R, 4, KilnBool, was_run, "`run` in the tick before.") \
    F(R, 5, KilnBool, was_reverse, "`reverse` in the tick before.") \
    F(R, 6, KilnSmall, warned, "How long it has been warning.") \
    F(R, 7, KilnFix, speed, "How fast it is running.") \
    F(R, 8, KilnInt, travelled, "Within one of its arrows, in 1/60 of the unit of lengths.")
KILN_RECORD(BeltState, BELT_STATE);

static const KilnVerb verbs[] = {
    {"start", "Sets it moving.", KILN_SETS(BeltState, running, true), .wakes = true},
    {"stop", "Brings it to rest.", KILN_SETS(BeltState, running, false)},
    {"reverse", "Has it warn, and then run the other way.", KILN_FLIPS(BeltState, wanted)},
};

static KilnBox box_of(const BeltPiece *piece) {
    return kiln_box_standing(piece->at, piece->size);
}

static void belt_check(KilnCheck *check, const void *params) {
    const BeltParams *belt = params;
    KilnBox whole = box_of(belt->pieces.items);
    for (uint32_t i = 1; i < belt->pieces.count; i++) {
        whole = kiln_box_union(whole, box_of(&belt->pieces.items[i]));
    }
    kiln_map_check_extent(check, whole);
}

static KilnCost belt_cost(const void *params) {
    const BeltParams *belt = params;
    KilnCost cost = {.edges = 4 * belt->pieces.count};
    for (uint32_t i = 0; i < belt->pieces.count; i++) {
        cost.shapes += PART_SHAPES + 8 + 4 * (uint32_t)(belt->pieces.items[i].size.x / KILN_ONE);
    }
    return cost;
}

static KilnRange belt_smalls(const void *params) {
    return (KilnRange){0, ((const BeltParams *)params)->warning};
}

// Bots plan as if it hardly moved, since it may run either way. It looks like a belt all the same.
static void belt_build(KilnBuild *build, const void *params) {
    const BeltParams *belt = params;
    kiln_build_anchor(build, belt->pieces.items[0].at);
    for (uint32_t i = 0; i < belt->pieces.count; i++) {
        kiln_slab_build(
            build, box_of(&belt->pieces.items[i]),
            (KilnCollider){.one_way = belt->oneWay, .conveyor = 1, .passage = KILN_WALK});
    }
}

static void belt_step(KilnStep *step, const void *params, void *state) {
    const BeltParams *belt = params;
    BeltState *now = state;
    now->wanted ^= kiln_step_changed(step, &belt->reverse, &now->was_reverse);
    bool warning = now->wanted != now->reversed && now->warned < belt->warning && step->tick > 1;
    now->warned = warning ? now->warned + 1 : 0;
    now->reversed = warning ? now->reversed : now->wanted;

    bool running = kiln_step_follow(step, &belt->run, &now->was_run, &now->running);
    KilnFix wanted = running ? kiln_step_value(step, &belt->speed) * (now->reversed ? -1 : 1) : 0;
    now->speed =
        kiln_approach(kiln_clamp(now->speed, belt->speed.low, belt->speed.high), wanted, PICK_UP);
    now->travelled = (now->travelled % PATTERN + now->speed) % PATTERN;
}

static void belt_pose(KilnPose *pose, const void *params, const void *state) {
    const BeltParams *belt = params;
    KilnFix speed =
        kiln_clamp(((const BeltState *)state)->speed, belt->speed.low, belt->speed.high);
    for (uint32_t i = 0; i < belt->pieces.count; i++) {
        pose->colliders[i].conveyor = belt->pieces.items[i].opposite ? -speed : speed;
    }
}

static void belt_paint(KilnCanvas *canvas, const void *params) {
    (void)params;
    for (uint32_t i = 0; i < canvas->collider_count; i++) {
        kiln_surface_paint(canvas, &canvas->colliders[i], KILN_MATERIAL_METAL);
    }
}

static void belt_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const BeltParams *belt = params;
    const BeltState *now = state;
    for (uint32_t i = 0; i < belt->pieces.count && canvas->layer == KILN_LAYER_FIGHTERS; i++) {
        KilnRect rect = kiln_rect(box_of(&belt->pieces.items[i]));
        float sign = belt->pieces.items[i].opposite ? -1 : 1;
        kiln_art_belt(canvas, &canvas->colliders[i], sign * kiln_float(now->speed),
                      sign * kiln_float(now->travelled) / KILN_TICK_RATE);
        for (int end = 0; end < 2; end++) {
            KilnPoint lamp = {end ? rect.max.x - 0.08F : rect.min.x + 0.08F, rect.max.y - 0.11F};
            kiln_hardware_lamp(canvas->list, lamp, 0.1F,
                               kiln_rgb(now->warned > 0 ? AMBER
                                        : now->reversed ? VIOLET
                                                        : AQUA),
                               now->warned > 0 ? kiln_warning_pulse(now->warned)
                               : now->running  ? 0.55F
                                               : 0);
        }
    }
}

const KilnBlock kiln_map_belt = {
    .name = "map.belt",
    .id = 20,
    .summary = "Conveyors whose speed and direction can change.",
    .known_as = "conveyor belt, treadmill, moving walkway, escalator",
    .details =
        "It picks up speed at 12m/s2. For one that never changes, give a map.solid a `conveyor`.",
    .determinism = KILN_SIM,
    .params = &BeltParams_type,
    .state = &BeltState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 8,
    .cost_rule = "4 edges and 32 shapes for each piece, and 4 shapes for each metre.",
    .bot_rule = "Bots lean against it as they stand and as they line up a jump.",
    .anchor = "Its first piece's `at`.",
    .sentence =
        "carries what stands on it at {speed}[, while {run}][, and the other way while {reverse}]",
    .check = belt_check,
    .cost = belt_cost,
    .smalls = belt_smalls,
    .build = belt_build,
    .step = belt_step,
    .pose = belt_pose,
    .paint = belt_paint,
    .draw = belt_draw,
};
