// Ground, walls and platforms that never move.
#include "kits/map/art/surface.h"
#include "kits/map/frame.h"

#define SOLID_KINDS(V) \
    V(SOLID_BOX, "box", "A rectangle.") \
    V(SOLID_FLOOR, "floor", "Ground that reaches down out of the arena.") \
    V(SOLID_LEDGE, "ledge", "A thin platform to jump up through and drop down from.") \
    V(SOLID_SLOPE, "slope", "A filled ramp. Above 50 degrees, fighters slide off.") \
    V(SOLID_STAIRS, "stairs", "Filled steps.") \
    V(SOLID_SHELL, "shell", "The floor, walls and roof of a room.") \
    V(SOLID_POLYGON, "polygon", "Any outline that does not cross itself.")
KILN_ENUM(SolidKind, SOLID_KINDS);

#define SIDES(V) \
    V(SIDE_RIGHT, "right", "Highest at the right.") \
    V(SIDE_LEFT, "left", "Highest at the left.")
KILN_ENUM(Side, SIDES);

enum {
    RISING = KILN_KIND(SOLID_SLOPE) | KILN_KIND(SOLID_STAIRS),
    BOXED = RISING | KILN_KIND(SOLID_BOX) | KILN_KIND(SOLID_SHELL),
    FLAT = KILN_KIND(SOLID_FLOOR) | KILN_KIND(SOLID_LEDGE),
    PASSABLE = RISING | KILN_KIND(SOLID_BOX) | KILN_KIND(SOLID_POLYGON),

    MOST_POINTS = 256,
    MOST_STEPS = 64,
    USUAL_STEP = KILN_MILLI(250),
    LEDGE_THICKNESS = KILN_MILLI(200),
    FLOOR_OVERHANG = KILN_MILLI(8000), // Below the kill area, so that no camera sees it end.
};

#define SOLID_PARAMS(F, R) \
    F(R, 1, SolidKind, kind, "Its form.", .def = "box") \
    F(R, 2, KilnVec2, at, "Bottom centre.", KILN_POINT, .only = BOXED) \
    F(R, 3, KilnVec2, size, "Width and height.", .unit = KILN_UNIT_LENGTH, .min = "1cm", \
      .max = "2000m", .only = BOXED) \
    F(R, 4, KilnVec2, top, "The centre of its walking surface.", KILN_POINT, .only = FLAT) \
    F(R, 5, KilnFix, width, "Of its walking surface.", .unit = KILN_UNIT_LENGTH, .min = "1cm", \
      .max = "2000m", .only = FLAT) \
    F(R, 6, KilnPoints, points, "Its corners, in either direction.", KILN_POINT, .fewest = 3, \
      .most = MOST_POINTS, .only = KILN_KIND(SOLID_POLYGON)) \
    F(R, 7, KilnFix, angle, "Turns it anticlockwise about `at`.", KILN_HANDED, \
      .unit = KILN_UNIT_ANGLE, .def = "0deg", .only = KILN_KIND(SOLID_BOX)) \
    F(R, 8, Side, rises, "Its high side.", KILN_HANDED, .def = "right", .only = RISING) \
    F(R, 9, KilnOptionalInt, steps, "How many. About one for each 25cm of height if left out.", \
      .min = "1", .max = "64", .only = KILN_KIND(SOLID_STAIRS)) \
    F(R, 10, KilnFix, wall, "The thickness of its sides, inside `size`.", \
      .unit = KILN_UNIT_LENGTH, .min = "10cm", .max = "100m", .def = "1m", \
      .only = KILN_KIND(SOLID_SHELL)) \
    F(R, 11, KilnBool, oneWay, "Holds up what lands on it, and blocks nothing else.", \
      .def = "false", .only = PASSABLE) \
    F(R, 12, KilnMaterial, material, "What it looks made of.", .look = true, .def = "auto") \
    F(R, 13, KilnBool, ice, "Makes its top slippery.", .def = "false") \
    F(R, 14, KilnFix, conveyor, "Carries what stands on it; negative is to the left.", \
      KILN_HANDED, .unit = KILN_UNIT_SPEED, .min = "-10m/s", .max = "10m/s", .def = "0m/s") \
    F(R, 15, KilnRef, look, "Art drawn at its anchor in place of its material.", .look = true, \
      .to = "rig", .def = "")
KILN_RECORD(SolidParams, SOLID_PARAMS);

static int32_t step_count(const SolidParams *solid) {
    int32_t usual = (solid->size.y + USUAL_STEP / 2) / USUAL_STEP;
    return solid->steps.given ? solid->steps.value : kiln_clamp(usual, 1, MOST_STEPS);
}

static uint32_t trace_rise(const SolidParams *solid, KilnBox box, KilnVec2 *points) {
    KilnFix low = solid->rises == SIDE_RIGHT ? box.min.x : box.max.x;
    KilnFix high = solid->rises == SIDE_RIGHT ? box.max.x : box.min.x;
    int32_t steps = solid->kind == SOLID_STAIRS ? step_count(solid) : 0;
    uint32_t count = 0;
    for (int32_t i = 0; i < steps; i++) {
        KilnFix x = low + kiln_scale(high - low, i, steps);
        points[count++] = (KilnVec2){x, box.min.y + kiln_scale(solid->size.y, i, steps)};
        points[count++] = (KilnVec2){x, box.min.y + kiln_scale(solid->size.y, i + 1, steps)};
    }
    if (steps == 0) {
        points[count++] = (KilnVec2){low, box.min.y};
    }
    points[count++] = (KilnVec2){high, box.max.y};
    points[count++] = (KilnVec2){high, box.min.y};
    return count;
}

// A shell gives its outside. A floor reaches down to `floor_bottom`, if that is below its top.
static KilnPolygon trace(const SolidParams *solid, KilnFix floor_bottom,
                         KilnVec2 points[MOST_POINTS]) {
    if (solid->kind == SOLID_POLYGON) {
        return (KilnPolygon){solid->points.items, solid->points.count};
    }
    KilnBox box = kiln_box_standing(solid->at, solid->size);
    if (RISING & KILN_KIND(solid->kind)) {
        return (KilnPolygon){points, trace_rise(solid, box, points)};
    }
    if (FLAT & KILN_KIND(solid->kind)) {
        box = kiln_box_standing(solid->top, (KilnVec2){solid->width, 0});
        box.min.y -= LEDGE_THICKNESS;
        box.min.y = solid->kind == SOLID_FLOOR ? kiln_min(box.min.y, floor_bottom) : box.min.y;
    }
    kiln_box_corners(box, points);
    for (int i = 0; i < 4 && solid->angle != 0; i++) {
        KilnVec2 arm = kiln_vec2_rotate(kiln_vec2_sub(points[i], solid->at), solid->angle);
        points[i] = kiln_vec2_add(solid->at, arm);
    }
    return (KilnPolygon){points, 4};
}

static KilnVec2 anchor_of(const SolidParams *solid) {
    if (solid->kind == SOLID_POLYGON) {
        return solid->points.items[0];
    }
    return FLAT & KILN_KIND(solid->kind) ? solid->top : solid->at;
}

static void solid_check(KilnCheck *check, const void *params) {
    const SolidParams *solid = params;
    KilnVec2 points[MOST_POINTS];
    KilnPolygon polygon = trace(solid, INT32_MAX, points);
    uint32_t edge = 0;
    if (!kiln_map_check_extent(check, kiln_polygon_bounds(polygon))) {
        return;
    }
    if (solid->kind == SOLID_POLYGON && kiln_polygon_crosses_itself(polygon, &edge)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(solid->points.items[edge]), "bad-polygon",
                                               "the edge from this point crosses another",
                                               "List the corners in order around the outline."});
    } else if (solid->kind == SOLID_POLYGON && kiln_polygon_area(polygon) == 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(solid->points), "bad-polygon",
                                               "the points enclose nothing",
                                               "For a thin platform, use the kind \"ledge\"."});
    }
    if (solid->kind == SOLID_SHELL && 2 * solid->wall >= kiln_min(solid->size.x, solid->size.y)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(solid->size), "out-of-range",
                                               "the shell's walls leave no room inside",
                                               "Make it larger, or make `wall` thinner."});
    }
    if (solid->look.node && solid->material != KILN_MATERIAL_AUTO) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(solid->material), "no-effect",
                                               "a solid with a look shows no material",
                                               "Remove one of the two."});
    }
}

static KilnCost solid_cost(const void *params) {
    const SolidParams *solid = params;
    KilnVec2 points[MOST_POINTS];
    uint32_t edges = solid->kind == SOLID_SHELL ? 16 : trace(solid, 0, points).count;
    return (KilnCost){.shapes = 2 + edges, .edges = edges};
}

static void solid_build(KilnBuild *build, const void *params) {
    const SolidParams *solid = params;
    KilnFrame frame = kiln_map_frame_of(kiln_build_document(build));
    KilnVec2 points[MOST_POINTS];
    KilnCollider collider = {
        .polygon =
            trace(solid, kiln_min(frame.kill.min.y, frame.view.min.y) - FLOOR_OVERHANG, points),
        .one_way = solid->oneWay || solid->kind == SOLID_LEDGE,
        .slippery = solid->ice,
        .conveyor = solid->conveyor,
    };
    kiln_build_anchor(build, anchor_of(solid));
    if (solid->kind != SOLID_SHELL) {
        kiln_build_collider(build, collider);
        return;
    }
    KilnBox outer = kiln_box_standing(solid->at, solid->size);
    KilnBox inner = kiln_box_grow(outer, -solid->wall);
    KilnBox sides[] = {
        {outer.min, {outer.max.x, inner.min.y}},
        {{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}},
        {{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}},
        {{outer.min.x, inner.max.y}, outer.max},
    };
    for (size_t i = 0; i < KILN_COUNT(sides); i++) {
        kiln_box_corners(sides[i], points);
        kiln_build_collider(build, collider);
    }
}

static void solid_paint(KilnCanvas *canvas, const void *params) {
    const SolidParams *solid = params;
    if (solid->look.node && canvas->layer == KILN_LAYER_SOLIDS) {
        KilnTransform place = kiln_transform(kiln_point(anchor_of(solid)), 0, 1,
                                             canvas->scene->document->variant.mirror);
        kiln_draw_picture(canvas->list, solid->look.node->picture, place);
    }
    for (uint32_t i = 0; i < canvas->collider_count && !solid->look.node; i++) {
        kiln_surface_paint(canvas, &canvas->colliders[i], solid->material);
    }
}

static void solid_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const SolidParams *solid = params;
    if (solid->conveyor != 0 && !solid->look.node && canvas->layer == KILN_LAYER_FIGHTERS) {
        kiln_art_belt(canvas, canvas->colliders, kiln_float(solid->conveyor),
                      kiln_float(solid->conveyor) * canvas->view->time);
    }
}

const KilnBlock kiln_map_solid = {
    .name = "map.solid",
    .id = 2,
    .summary = "Ground, a wall or a platform that never moves.",
    .known_as = "floor, terrain, ledge, ramp, slope, one-way platform, ceiling, slippery ice",
    .details = "Solids may touch and overlap: they are drawn as one mass, with turf or a lit edge "
               "only where a top is open to the air.",
    .determinism = KILN_SIM,
    .params = &SolidParams_type,
    .kinds = "map",
    .noun = "element",
    .cost_rule = "An edge and a shape for each corner. It costs a tick nothing.",
    .tier_rule = "Low leaves out the material's texture and tufts.",
    .bot_rule = "Bots walk, jump and drop wherever a fighter can.",
    .anchor = "`at`, `top`, or a polygon's first point.",
    .check = solid_check,
    .cost = solid_cost,
    .build = solid_build,
    .paint = solid_paint,
    .draw = solid_draw,
};
