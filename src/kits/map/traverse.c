// Ways to get about: ladders, jump pads, lifts, carts and low gravity.
#include "kits/map/art/fixtures.h"
#include "kits/map/art/surface.h"
#include "kits/map/frame.h"

#define TRAVERSE_KINDS(V) \
    V(TRAVERSE_LADDER, "ladder", "Fighters climb it.") \
    V(TRAVERSE_PAD, "pad", "Launches whatever touches it.") \
    V(TRAVERSE_LIFT, "lift", "A one-way platform that visits its stops and comes back.") \
    V(TRAVERSE_CART, "cart", "A solid wagon that visits its stops and comes back.") \
    V(TRAVERSE_LOW_GRAVITY, "low-gravity", "An area where things fall slowly.")
KILN_ENUM(TraverseKind, TRAVERSE_KINDS);

enum {
    MOVING = KILN_KIND(TRAVERSE_LIFT) | KILN_KIND(TRAVERSE_CART),
    FIXED = KILN_KIND(TRAVERSE_LADDER) | KILN_KIND(TRAVERSE_PAD) | KILN_KIND(TRAVERSE_LOW_GRAVITY),

    MOST_STOPS = 8,
    LADDER_WIDTH = KILN_MILLI(800),
    PAD_HEIGHT = KILN_MILLI(250),
    LIFT_THICKNESS = KILN_MILLI(250),
    CART_HEIGHT = KILN_MILLI(900),
    FASTEST_AVERAGE = KILN_MILLI(12000),
};

#define TRAVERSE_PARAMS(F, R) \
    F(R, 1, TraverseKind, kind, "What it is.") \
    F(R, 2, KilnVec2, at, "Bottom centre.", KILN_POINT, .only = FIXED) \
    F(R, 3, KilnFix, height, "How far up it goes.", .unit = KILN_UNIT_LENGTH, .min = "0.5m", \
      .max = "200m", .only = KILN_KIND(TRAVERSE_LADDER)) \
    F(R, 4, KilnVec2, size, "Width and height.", .unit = KILN_UNIT_LENGTH, .min = "0.5m", \
      .max = "2000m", .only = KILN_KIND(TRAVERSE_LOW_GRAVITY)) \
    F(R, 5, KilnFix, width, "From side to side.", .unit = KILN_UNIT_LENGTH, .min = "0.5m", \
      .max = "50m", .def = "1.5m", .only = MOVING | KILN_KIND(TRAVERSE_PAD)) \
    F(R, 6, KilnVec2, launch, "The velocity that it gives.", KILN_HANDED, .unit = KILN_UNIT_SPEED, \
      .min = "-40m/s", .max = "40m/s", .def = "0m/s 20m/s", .only = KILN_KIND(TRAVERSE_PAD)) \
    F(R, 7, KilnPoints, stops, "The centre of a lift's top, or of a cart's bottom, at each stop.", \
      KILN_POINT, .fewest = 2, .most = MOST_STOPS, .only = MOVING) \
    F(R, 8, KilnTicks, period, "The time for a whole trip there and back, waits included.", \
      .min = "1s", .max = "600s", .def = "8s", .only = MOVING) \
    F(R, 9, KilnTicks, dwell, "The wait at each stop.", .max = "60s", .def = "1s", .only = MOVING) \
    F(R, 10, KilnOptionalFix, cable, "The height that its cables hang from. None if left out.", \
      KILN_HEIGHT, .look = true, .only = KILN_KIND(TRAVERSE_LIFT)) \
    F(R, 11, KilnFix, gravity, "The share of normal gravity inside it.", .min = "5%", \
      .def = "35%", .only = KILN_KIND(TRAVERSE_LOW_GRAVITY))
KILN_RECORD(TraverseParams, TRAVERSE_PARAMS);

static bool moves(const TraverseParams *way) {
    return MOVING & KILN_KIND(way->kind);
}

static KilnVec2 anchor_of(const TraverseParams *way) {
    return moves(way) ? way->stops.items[0] : way->at;
}

// For one that moves, at its first stop.
static KilnBox box_of(const TraverseParams *way) {
    KilnVec2 at = anchor_of(way);
    switch (way->kind) {
    case TRAVERSE_LADDER:
        return kiln_box_standing(at, (KilnVec2){LADDER_WIDTH, way->height});
    case TRAVERSE_PAD:
        return kiln_box_standing(at, (KilnVec2){way->width, PAD_HEIGHT});
    case TRAVERSE_LIFT:
        at.y -= LIFT_THICKNESS;
        return kiln_box_standing(at, (KilnVec2){way->width, LIFT_THICKNESS});
    case TRAVERSE_CART:
        return kiln_box_standing(at, (KilnVec2){way->width, CART_HEIGHT});
    case TRAVERSE_LOW_GRAVITY:
        break;
    }
    return kiln_box_standing(at, way->size);
}

static int32_t leg_count(const TraverseParams *way) {
    return 2 * ((int32_t)way->stops.count - 1);
}

static void check_timetable(KilnCheck *check, const TraverseParams *way) {
    KilnFix longest = 0;
    for (uint32_t i = 1; i < way->stops.count; i++) {
        KilnVec2 leg = kiln_vec2_sub(way->stops.items[i], way->stops.items[i - 1]);
        longest = kiln_max(longest, kiln_vec2_length(leg));
    }
    KilnTicks travel = kiln_scale(longest, KILN_TICK_RATE, FASTEST_AVERAGE) + 1;
    KilnTicks shortest = leg_count(way) * (way->dwell + travel);
    if (way->period < shortest) {
        int seconds = (int)(shortest + KILN_TICK_RATE - 1) / KILN_TICK_RATE;
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(way->period), "too-fast",
                          "the period is too short for its waits and for travel at up to 12m/s",
                          kiln_arena_print(
                              check->arena,
                              "It needs %ds. Raise it, shorten `dwell`, or bring the stops closer.",
                              seconds)});
    }
}

static void traverse_check(KilnCheck *check, const void *params) {
    const TraverseParams *way = params;
    kiln_map_check_extent(check, box_of(way));
    if (moves(way)) {
        check_timetable(check, way);
    }
    if (way->kind == TRAVERSE_PAD && way->launch.y <= 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(way->launch.y), "out-of-range",
                                               "a pad must launch upward",
                                               "Make the second speed positive."});
    }
}

static KilnCost traverse_cost(const void *params) {
    const TraverseParams *way = params;
    return (KilnCost){.shapes = 24 + 6 * (uint32_t)(way->height / KILN_ONE),
                      .edges = 4U * moves(way)};
}

static void traverse_build(KilnBuild *build, const void *params) {
    const TraverseParams *way = params;
    kiln_build_anchor(build, anchor_of(way));
    if (!moves(way)) {
        KilnZoneKind kind = way->kind == TRAVERSE_LADDER ? KILN_ZONE_CLIMB
                            : way->kind == TRAVERSE_PAD  ? KILN_ZONE_LAUNCH
                                                         : KILN_ZONE_GRAVITY;
        kiln_build_zone(build, (KilnZone){.kind = kind,
                                          .box = box_of(way),
                                          .vector = way->launch,
                                          .strength = way->gravity});
        return;
    }
    KilnVec2 corners[4];
    KilnStop stops[MOST_STOPS];
    KilnBox travel = kiln_polygon_bounds((KilnPolygon){way->stops.items, way->stops.count});
    kiln_build_travel(build, kiln_box_move(travel, kiln_vec2_sub((KilnVec2){0}, anchor_of(way))));
    kiln_box_corners(box_of(way), corners);
    for (uint32_t i = 0; i < way->stops.count; i++) {
        stops[i] = (KilnStop){kiln_vec2_sub(way->stops.items[i], way->stops.items[0])};
    }
    kiln_build_collider(build, (KilnCollider){.polygon = {corners, 4},
                                              .one_way = way->kind == TRAVERSE_LIFT,
                                              .passage = KILN_RIDE,
                                              .stops = stops,
                                              .stop_count = way->stops.count});
}

// Each leg has an equal share of the period: a wait, then an eased run to the next stop.
static void traverse_pose(KilnPose *pose, const void *params, const void *state) {
    (void)state;
    const TraverseParams *way = params;
    if (!moves(way)) {
        return;
    }
    int32_t legs = leg_count(way);
    int32_t scaled = pose->tick % way->period * legs; // In 1 / legs of a tick.
    int32_t leg = scaled / way->period;
    int32_t waiting = way->dwell * legs;
    KilnFix share = kiln_div(kiln_max(scaled % way->period - waiting, 0), way->period - waiting);

    const KilnVec2 *stops = way->stops.items;
    KilnVec2 from = stops[kiln_min(leg, legs - leg)];
    KilnVec2 to = stops[kiln_min(leg + 1, legs - leg - 1)];
    kiln_pose_whole(pose, kiln_vec2_sub(kiln_vec2_lerp(from, to, kiln_smooth(share)), stops[0]), 0);
}

static void traverse_paint(KilnCanvas *canvas, const void *params) {
    const TraverseParams *way = params;
    if (way->kind == TRAVERSE_LIFT) {
        kiln_surface_paint(canvas, canvas->colliders, KILN_MATERIAL_METAL);
    } else if (canvas->layer != KILN_LAYER_TRIM) {
        return;
    } else if (way->kind == TRAVERSE_LADDER) {
        Style style = kiln_style_of(canvas->scene->document);
        kiln_fixture_ladder(canvas, &style, kiln_rect(box_of(way)));
    } else if (way->kind == TRAVERSE_CART) {
        kiln_fixture_cart(canvas, kiln_rect(box_of(way)));
    }
}

static void traverse_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const TraverseParams *way = params;
    if (way->kind == TRAVERSE_PAD && canvas->layer == KILN_LAYER_FIGHTERS) {
        kiln_fixture_pad(canvas, kiln_rect(box_of(way)), kiln_point(way->launch));
    } else if (way->kind == TRAVERSE_LOW_GRAVITY && canvas->layer == KILN_LAYER_UNDER) {
        kiln_fixture_field(canvas, kiln_rect(box_of(way)));
    } else if (way->cable.given && canvas->layer == KILN_LAYER_UNDER) {
        kiln_fixture_cables(canvas, kiln_canvas_anchor(canvas, canvas->node),
                            kiln_float(way->width), kiln_float(way->cable.value));
    }
}

const KilnBlock kiln_map_traverse = {
    .name = "map.traverse",
    .id = 3,
    .summary = "A ladder, jump pad, lift, cart or low-gravity area.",
    .known_as = "elevator, climb, rope, spring, launcher, minecart, cannon, catapult, moon",
    .details = "End a ladder level with the ledge that it serves. Lifts and carts start at their "
               "first stop, carry whatever stands on them, and depend only on the time.",
    .determinism = KILN_SIM,
    .params = &TraverseParams_type,
    .kinds = "map",
    .noun = "element",
    .most = 256,
    .cost_rule = "24 shapes, and 6 for each metre of ladder; 4 edges for a lift or a cart.",
    .tier_rule = "Low leaves out the motes in low gravity.",
    .bot_rule =
        "Bots climb ladders, aim their flight from pads, and wait for and ride lifts and carts.",
    .anchor = "`at`, or for a lift or a cart the point that visits its stops.",
    .sentence =
        "[kind=ladder:is a ladder {height} tall][kind=low-gravity:is an area with {gravity} of "
        "normal gravity][kind=lift,cart:is a {kind} that visits {stops}, and comes back every "
        "{period}][kind=pad:is a pad that launches whatever touches it at {launch}]",
    .check = traverse_check,
    .cost = traverse_cost,
    .build = traverse_build,
    .pose = traverse_pose,
    .paint = traverse_paint,
    .draw = traverse_draw,
};
