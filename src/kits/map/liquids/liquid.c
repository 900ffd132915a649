// A body of water, lava or acid that stays where it is, or a sea.
#include "kits/map/frame.h"
#include "kits/map/liquids/fluid.h"

enum {
    WATERY = KILN_KIND(FLUID_WATER) | KILN_KIND(FLUID_SEA),
    MOST_FLOWS = 8,
    LONGEST_DRIFT = 4096 * KILN_ONE,
};

enum { ZONE_BODY, ZONE_DANGER };

#define CURRENT(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre.", KILN_POINT) \
    F(R, 2, KilnVec2, size, "Width and height. Only the part that is in the water counts.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.3m", .max = "1000m") \
    F(R, 3, KilnVec2, flow, "The water's velocity there.", .unit = KILN_UNIT_SPEED, KILN_HANDED, \
      .min = "-15m/s", .max = "15m/s")
KILN_RECORD(Current, CURRENT);
KILN_LIST(Currents, Current);

#define VENT(F, R) \
    F(R, 1, KilnVec2, at, "Its mouth. It lifts what is between there and the surface.", \
      KILN_POINT) \
    F(R, 2, KilnFix, width, "Of that column.", .unit = KILN_UNIT_LENGTH, .min = "0.3m", \
      .max = "10m", .def = "1.2m") \
    F(R, 3, KilnFix, lift, "The water's speed up it.", .unit = KILN_UNIT_SPEED, .min = "1m/s", \
      .max = "30m/s", .def = "10m/s")
KILN_RECORD(Vent, VENT);
KILN_LIST(Vents, Vent);

#define LIQUID_PARAMS(F, R) \
    F(R, 1, Fluid, kind, "What it is.", .def = "water") \
    F(R, 2, KilnVec2, top, "The middle of its surface.", KILN_POINT) \
    F(R, 3, KilnOptionalFix, width, "If left out, it goes right across the arena.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.3m", .max = "1000m") \
    F(R, 4, KilnOptionalFix, depth, "If left out, it goes down past the bottom of the arena.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.1m", .max = "1000m") \
    F(R, 5, KilnValue, flow, "How fast all of it carries things to the right.", \
      .unit = KILN_UNIT_SPEED, KILN_HANDED, .min = "-15m/s", .max = "15m/s", .def = "0m/s", \
      .only = WATERY) \
    F(R, 6, Currents, currents, "Areas with a flow of their own, which adds to that.", \
      .most = MOST_FLOWS, .only = WATERY) \
    F(R, 7, Vents, vents, "Jets that lift.", .most = MOST_FLOWS, .only = WATERY) \
    FLUID_ROWS(F, R)
KILN_RECORD(LiquidParams, LIQUID_PARAMS);

#define LIQUID_STATE(F, R) \
    F(R, 1, KilnSmall, value, "How many fighters are in it.", .signal = true) \
    F(R, 2, KilnEvent, hit, "It has hurt or swallowed a fighter or a prop.", .signal = true) \
    F(R, 3, KilnFix, flow, "Its speed to the right.") \
    F(R, 4, KilnFix, drift, "How far that has taken it, which its waves show.") \
    F(R, 5, Victims, victims, "Those that it has just hurt.")
KILN_RECORD(LiquidState, LIQUID_STATE);

static bool is_watery(const LiquidParams *liquid) {
    return KILN_KIND(liquid->kind) & WATERY;
}

// `open` is where it reaches when it has no width or no depth of its own.
static KilnBox box_within(const LiquidParams *liquid, KilnBox open) {
    if (liquid->width.given) {
        open.min.x = liquid->top.x - liquid->width.value / 2;
        open.max.x = open.min.x + liquid->width.value;
    }
    open.min.y = liquid->depth.given ? liquid->top.y - liquid->depth.value : open.min.y;
    open.max.y = liquid->top.y;
    return open;
}

static KilnBox cut_to(KilnBox body, KilnBox box) {
    return (KilnBox){kiln_box_nearest(body, box.min), kiln_box_nearest(body, box.max)};
}

static KilnBox column_of(const LiquidParams *liquid, const Vent *vent) {
    return kiln_box_standing(vent->at, (KilnVec2){vent->width, liquid->top.y - vent->at.y});
}

static void report_dry(KilnCheck *check, KilnPlace place) {
    kiln_check_report(check, (KilnProblem){place, "no-effect", "this is not in the water",
                                           "Move it under the surface."});
}

static void liquid_check(KilnCheck *check, const void *params) {
    const LiquidParams *liquid = params;
    kiln_harm_check(check, &liquid->damage, liquid->lethal);
    kiln_map_check_extent(check, box_within(liquid, (KilnBox){liquid->top, liquid->top}));
    KilnBox body = box_within(liquid, kiln_box_grow((KilnBox){0}, 2000 * KILN_ONE));
    for (uint32_t i = 0; i < liquid->currents.count; i++) {
        const Current *current = &liquid->currents.items[i];
        if (!kiln_box_overlaps(body, kiln_box_standing(current->at, current->size))) {
            report_dry(check, KILN_PLACE(current->at));
        }
    }
    for (uint32_t i = 0; i < liquid->vents.count; i++) {
        const Vent *vent = &liquid->vents.items[i];
        if (vent->at.y >= liquid->top.y || !kiln_box_overlaps(body, column_of(liquid, vent))) {
            report_dry(check, KILN_PLACE(vent->at));
        }
    }
    if (liquid->kind == FLUID_SEA && liquid->depth.given && liquid->out >= liquid->depth.value) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(liquid->out), "out-of-range",
                                               "the out-line is below the bottom of the sea",
                                               "Make `out` less than `depth`."});
    }
}

static KilnCost liquid_cost(const void *params) {
    const LiquidParams *liquid = params;
    uint32_t flows = is_watery(liquid) + liquid->currents.count + liquid->vents.count;
    return (KilnCost){.shapes = FLUID_SHAPES + FLUID_FLOW_SHAPES * flows};
}

static void liquid_build(KilnBuild *build, const void *params) {
    const LiquidParams *liquid = params;
    KilnFrame frame = kiln_map_frame_of(kiln_build_document(build));
    KilnBox body = box_within(liquid, kiln_fluid_flood(&frame, liquid->top.y));
    KilnFix steady = liquid->flow.source == KILN_FROM_CONSTANT ? liquid->flow.constant : 0;
    kiln_build_anchor(build, liquid->top);
    kiln_build_zone(build, (KilnZone){.kind = KILN_ZONE_LIQUID, .box = body, .vector.x = steady});
    if (liquid->kind != FLUID_WATER) {
        KilnBox danger = body;
        danger.max.y -= liquid->kind == FLUID_SEA ? liquid->out : 0;
        danger.min.y = kiln_min(danger.min.y, danger.max.y);
        kiln_build_zone(build,
                        (KilnZone){.kind = KILN_ZONE_DANGER, .box = danger, .lasting = true});
    }
    for (uint32_t i = 0; i < liquid->currents.count; i++) {
        const Current *current = &liquid->currents.items[i];
        KilnBox area = cut_to(body, kiln_box_standing(current->at, current->size));
        kiln_build_zone(build,
                        (KilnZone){.kind = KILN_ZONE_LIQUID, .box = area, .vector = current->flow});
    }
    for (uint32_t i = 0; i < liquid->vents.count; i++) {
        const Vent *vent = &liquid->vents.items[i];
        KilnBox column = cut_to(body, column_of(liquid, vent));
        kiln_build_zone(
            build, (KilnZone){.kind = KILN_ZONE_LIQUID, .box = column, .vector.y = vent->lift});
    }
}

static void liquid_start(KilnStep *step, const void *params, void *state) {
    ((LiquidState *)state)->flow = kiln_step_value(step, &((const LiquidParams *)params)->flow);
}

static void liquid_step(KilnStep *step, const void *params, void *state) {
    const LiquidParams *liquid = params;
    LiquidState *now = state;
    KilnBox box = kiln_step_zone(step, ZONE_BODY)->box;
    now->flow = kiln_step_value(step, &liquid->flow);
    now->drift = now->drift % LONGEST_DRIFT + now->flow / KILN_TICK_RATE;
    now->value = 0;
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        now->value += body->kind == KILN_BODY_PLAYER && kiln_box_overlaps(box, kiln_body_box(body));
    }
    if (liquid->kind == FLUID_SEA) {
        now->hit = kiln_fluid_swallow(step, kiln_step_zone(step, ZONE_DANGER)->box);
    } else if (!is_watery(liquid)) {
        now->hit = kiln_fluid_scald(step, box, SCALD_OF(liquid), now->victims);
    }
}

static void liquid_pose(KilnPose *pose, const void *params, const void *state) {
    pose->zones[ZONE_BODY].vector.x = ((const LiquidState *)state)->flow;
    if (((const LiquidParams *)params)->kind != FLUID_WATER) {
        pose->zones[ZONE_DANGER].off = pose->rules.no_hazards;
    }
}

static void liquid_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const LiquidParams *liquid = params;
    bool sea = liquid->kind == FLUID_SEA;
    KilnRect rect = kiln_rect(canvas->zones[ZONE_BODY].box);
    kiln_fluid_draw(canvas, (FluidArt){liquid->kind, liquid->fill, rect,
                                       .wide = !liquid->width.given, .deep = !liquid->depth.given,
                                       .swell = sea ? 2.4F : 0.8F, .out = kiln_float(liquid->out),
                                       .harmless = sea && canvas->zones[ZONE_DANGER].off,
                                       .drift = kiln_float(((const LiquidState *)state)->drift)});
    kiln_fluid_draw_current(canvas, rect, kiln_point(canvas->zones[ZONE_BODY].vector));

    const KilnZone *zone = &canvas->zones[liquid->kind == FLUID_WATER ? 1 : 2];
    for (uint32_t i = 0; i < liquid->currents.count; i++, zone++) {
        kiln_fluid_draw_current(canvas, kiln_rect(zone->box), kiln_point(zone->vector));
    }
    for (uint32_t i = 0; i < liquid->vents.count; i++, zone++) {
        kiln_fluid_draw_vent(canvas, kiln_rect(zone->box), kiln_float(zone->vector.y));
    }
}

static uint32_t liquid_implies(const void *params) {
    return SCALD_IMPLIES((const LiquidParams *)params);
}

const KilnBlock kiln_map_liquid = {
    .name = "map.liquid",
    .id = 26,
    .summary = "A pool of water, lava or acid, or a sea.",
    .known_as =
        "lava pit, pond, lake, ocean, river, swim, drown, toxic, mud, swamp, slime, quicksand",
    .details = "It has no walls or floor of its own, so fit it between solids. A swimmer can dive, "
               "and can leap out on to ground a little less than a fighter's height above the "
               "surface. With hazards off nothing in it hurts, and fighters swim in any kind.",
    .determinism = KILN_SIM,
    .params = &LiquidParams_type,
    .state = &LiquidState_type,
    .kinds = "map",
    .noun = "element",
    .most = 8,
    .cost_rule = "210 shapes. Water and the sea take 28 more, and 28 for each current and vent.",
    .tier_rule = "Low draws no bubbles, sparks or shafts of light, but shows currents and vents.",
    .bot_rule = "Bots swim across water and leap out of it. They jump or go round lava, acid and "
                "the sea.",
    .anchor = "`top`.",
    .sentence = "holds {kind} up to {top}[, flowing at {flow}][kind=sea:, and swallows what sinks "
                "by {out}]",
    .check = liquid_check,
    .implies = liquid_implies,
    .cost = liquid_cost,
    .build = liquid_build,
    .start = liquid_start,
    .step = liquid_step,
    .pose = liquid_pose,
    .draw = liquid_draw,
};
