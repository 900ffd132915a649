// An area that senses who is in it.
#include "kits/map/frame.h"
#include "kits/map/sensors/who.h"

#define ZONE_SHAPES(V) \
    V(SHAPE_BOX, "box", "A rectangle.") \
    V(SHAPE_CIRCLE, "circle", "A disc.") \
    V(SHAPE_POLYGON, "polygon", "Any outline.")
KILN_ENUM(ZoneShape, ZONE_SHAPES);

enum { MOST_POINTS = 32 };

#define ZONE_PARAMS(F, R) \
    F(R, 1, ZoneShape, shape, "Its form.", .def = "box") \
    F(R, 2, KilnVec2, at, "The bottom centre of a box, or the centre of a circle.", KILN_POINT, \
      .only = KILN_KIND(SHAPE_BOX) | KILN_KIND(SHAPE_CIRCLE)) \
    F(R, 3, KilnVec2, size, "Width and height.", .unit = KILN_UNIT_LENGTH, .min = "1cm", \
      .max = "2000m", .only = KILN_KIND(SHAPE_BOX)) \
    F(R, 4, KilnFix, radius, "From its centre to its edge.", .unit = KILN_UNIT_LENGTH, \
      .min = "1cm", .only = KILN_KIND(SHAPE_CIRCLE)) \
    F(R, 5, KilnPoints, points, "Its corners.", KILN_POINT, .fewest = 3, .most = MOST_POINTS, \
      .only = KILN_KIND(SHAPE_POLYGON)) \
    F(R, 6, KilnTicks, hold, "How long it must stay occupied to be held.", .max = "300s", \
      .def = "1s") \
    F(R, 7, KilnRef, on, "The element that carries it. Its place is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F(R, 8, KilnOptionalInk, tint, \
      "Shows it in this colour, brighter while it is occupied. Unseen if left out.") \
    WHO_ROWS(F, R, "Fighters")
KILN_RECORD(ZoneParams, ZONE_PARAMS);

#define ZONE_STATE(F, R) \
    F(R, 1, KilnBool, inside, "Something is in it.", .signal = true, \
      .phrase = "something is in {id}") \
    F(R, 2, KilnSmall, count, "How many are.", .signal = true, .phrase = "{value} are in {id}") \
    F(R, 3, KilnEvent, enter, "Something has come in.", .signal = true, \
      .phrase = "something enters {id}") \
    F(R, 4, KilnEvent, leave, "Something has gone out, or been knocked out.", .signal = true, \
      .phrase = "something leaves {id}") \
    F(R, 5, KilnBool, held, "It has been occupied for `hold`.", .signal = true) \
    F(R, 6, KilnSmall, time, "How long it has been occupied.", .unit = KILN_UNIT_TIME, \
      .signal = true) \
    F(R, 7, KilnSmall, team, "The one team or player in it, from 1. Otherwise 0.", .signal = true) \
    F(R, 8, KilnInt, members, "A bit for each body in it, by its id. Ids 31 apart share one.")
KILN_RECORD(ZoneState, ZONE_STATE);

const KilnQuota kiln_zone_quota = {"zones, plates and proximity sensors", 32};

static KilnZone zone_of(const ZoneParams *zone) {
    KilnZone area = {.kind = KILN_ZONE_SENSOR, .box = kiln_box_standing(zone->at, zone->size)};
    if (zone->shape == SHAPE_CIRCLE) {
        area = (KilnZone){.kind = KILN_ZONE_SENSOR,
                          .box = kiln_box_grow(area.box, zone->radius),
                          .from = zone->at,
                          .to = zone->at,
                          .radius = zone->radius};
    } else if (zone->shape == SHAPE_POLYGON) {
        area.box = kiln_polygon_bounds((KilnPolygon){zone->points.items, zone->points.count});
    }
    return area;
}

static void zone_check(KilnCheck *check, const void *params) {
    kiln_map_check_extent(check, zone_of(params).box);
}

static KilnCost zone_cost(const void *params) {
    return (KilnCost){.shapes = 2U * ((const ZoneParams *)params)->tint.given, .share = 1};
}

static void zone_build(KilnBuild *build, const void *params) {
    const ZoneParams *zone = params;
    kiln_build_anchor(build, zone->shape == SHAPE_POLYGON ? zone->points.items[0] : zone->at);
    kiln_build_zone(build, zone_of(zone));
}

static bool holds(const KilnStep *step, const ZoneParams *zone, const KilnZone *area, KilnBox box) {
    if (zone->shape != SHAPE_POLYGON) {
        return kiln_zone_touches(area, box);
    }
    KilnVec2 back = kiln_vec2_sub((KilnVec2){0}, kiln_world_origin(step->world, step->node));
    return kiln_polygon_touches((KilnPolygon){zone->points.items, zone->points.count},
                                kiln_box_move(box, back));
}

static void zone_step(KilnStep *step, const void *params, void *state) {
    const ZoneParams *zone = params;
    ZoneState *now = state;
    const KilnZone *area = kiln_step_zone(step, 0);
    Filter filter = kiln_filter(zone->who, zone->team, WHO_ANY_FIGHTER);
    int32_t count = 0;
    int32_t members = 0;
    int32_t team = 0;
    for (uint32_t i = kiln_step_next_body(step, area->box, 0); i < step->body_count && !area->off;
         i = kiln_step_next_body(step, area->box, i + 1)) {
        const KilnBody *body = &step->bodies[i];
        if (kiln_filter_admits(filter, body) && holds(step, zone, area, kiln_body_box(body))) {
            count = kiln_min(count + 1, KILN_SIGNAL_MAX);
            members |= 1 << body->id % 31;
            team = body->kind != KILN_BODY_PLAYER        ? team
                   : team == 0 || team == body->team + 1 ? body->team + 1
                                                         : -1;
        }
    }
    now->enter = count > now->count || (members & ~now->members);
    now->leave = count < now->count || (now->members & ~members);
    now->count = count;
    now->members = members;
    now->inside = count > 0;
    now->team = kiln_max(team, 0);
    now->time = count > 0 ? kiln_min(now->time + 1, KILN_SIGNAL_MAX) : 0;
    now->held = count > 0 && now->time >= zone->hold;
}

static void draw_polygon(const KilnCanvas *canvas, const ZoneParams *zone, KilnPaint fill,
                         KilnPaint edge) {
    KilnPoint points[MOST_POINTS];
    KilnPoint origin =
        kiln_point_sub(kiln_canvas_anchor(canvas, canvas->node), kiln_point(zone->points.items[0]));
    for (uint32_t i = 0; i < zone->points.count; i++) {
        points[i] = kiln_point_add(origin, kiln_point(zone->points.items[i]));
    }
    kiln_draw_path(canvas->list, (KilnPath){.points = points, .count = zone->points.count}, fill);
    kiln_draw_stroke(canvas->list, (KilnStroke){points, zone->points.count, 0.06F, true}, edge);
}

static void zone_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const ZoneParams *zone = params;
    const ZoneState *now = state;
    if (!zone->tint.given || canvas->layer != KILN_LAYER_UNDER || canvas->zones->off) {
        return;
    }
    KilnRect rect = kiln_rect(canvas->zones->box);
    KilnColor tint = zone->tint.value.color;
    float strength = now->held ? 0.6F : now->inside ? 0.42F : 0.25F;
    KilnPaint fill = kiln_linear((KilnPoint){0, rect.min.y}, kiln_color_fade(tint, strength),
                                 (KilnPoint){0, rect.max.y}, kiln_color_fade(tint, strength / 4));
    KilnPaint edge = kiln_flat(kiln_color_fade(tint, 0.3F + strength));
    if (zone->shape == SHAPE_POLYGON) {
        draw_polygon(canvas, zone, fill, edge);
    } else if (zone->shape == SHAPE_CIRCLE) {
        kiln_draw_circle(canvas->list, kiln_point(canvas->zones->from), kiln_float(zone->radius),
                         fill);
        kiln_draw_ring(canvas->list, kiln_point(canvas->zones->from), kiln_float(zone->radius),
                       0.06F, edge);
    } else {
        KilnPoint corners[] = {
            rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}};
        kiln_draw_rect(canvas->list, rect, 0, fill);
        kiln_draw_stroke(canvas->list, (KilnStroke){corners, 4, 0.06F, true}, edge);
    }
}

const KilnBlock kiln_map_zone = {
    .name = "map.zone",
    .id = 9,
    .summary = "An area that senses who is in it.",
    .known_as = "trigger volume, region, detect a player entering, capture point, king of the "
                "hill, goal, checkpoint",
    .details = "A body is in it while any part of its box is.",
    .determinism = KILN_SIM,
    .params = &ZoneParams_type,
    .state = &ZoneState_type,
    .kinds = "map",
    .noun = "element",
    .quota = &kiln_zone_quota,
    .cost_rule = "One of the 32 zones, and 2 shapes if it has a tint.",
    .bot_rule = "Bots pay it no heed.",
    .anchor = "`at`, or a polygon's first point.",
    .sentence = "senses who is inside it[, of {who}][, on team {team}]",
    .check = zone_check,
    .cost = zone_cost,
    .build = zone_build,
    .step = zone_step,
    .draw = zone_draw,
};
