// One figure, placed in the world.
#include "kits/common/figure.h"

#define SHAPE_PARAMS(F, R) \
    FIGURE_ROWS(F, R) \
    F(R, 100, KilnLayer, layer, "What it lies in front of.", .def = "under") \
    F(R, 101, KilnTier, tier, "The devices that draw it.", .def = "low") \
    F(R, 102, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F(R, 103, KilnValue, opacity, "Multiplies `alpha`, and may change.", .def = "100%") \
    F(R, 104, KilnValue, zoom, "Scales it about `at`, and may change.", .max = "1000%", \
      .def = "100%") \
    F(R, 105, KilnValue, spin, "Turns it further about `at`, and may change.", \
      .unit = KILN_UNIT_ANGLE, .min = "-1000turn", .max = "1000turn", KILN_HANDED, .def = "0deg") \
    KILN_DEPICTS_ROW(F, R, 106)
KILN_RECORD(ShapeParams, SHAPE_PARAMS);

#define COPY_ROW(shape, id, T, name, ...) .name = (shape)->name,

static Figure figure_of(const ShapeParams *shape) {
    return (Figure){FIGURE_ROWS(COPY_ROW, shape)};
}

static void shape_check(KilnCheck *check, const void *params) {
    const ShapeParams *shape = params;
    Figure figure = figure_of(shape);
    kiln_figure_check(check, &figure, FIGURE_PLACES(shape));
}

static void shape_place(void *params, KilnVec2 offset, bool mirrored) {
    ShapeParams *shape = params;
    Figure figure = figure_of(shape);
    if (mirrored) {
        kiln_figure_mirror(&figure);
    }
    shape->at = kiln_vec2_add(figure.at, offset);
    shape->angle = figure.angle;
    shape->mirror = figure.mirror;
    shape->gradient = figure.gradient;
}

static KilnCost shape_cost(const void *params) {
    Figure figure = figure_of(params);
    return (KilnCost){.shapes = kiln_figure_cost(&figure)};
}

static bool shows(const KilnCanvas *canvas, const ShapeParams *shape) {
    return canvas->layer == shape->layer && canvas->tier >= shape->tier;
}

static bool is_changing(const KilnNode *node, const ShapeParams *shape) {
    return node->driver || node->carrier || shape->opacity.source != KILN_FROM_CONSTANT ||
           shape->zoom.source != KILN_FROM_CONSTANT || shape->spin.source != KILN_FROM_CONSTANT;
}

static void draw_placed(KilnCanvas *canvas, const ShapeParams *shape) {
    Figure figure = figure_of(shape);
    float zoom = kiln_canvas_value(canvas, &shape->zoom);
    float spin = kiln_canvas_value(canvas, &shape->spin);
    figure.alpha = (KilnFix)((float)figure.alpha * kiln_canvas_value(canvas, &shape->opacity));
    if (zoom == 1 && spin == 0 && !is_changing(canvas->node, shape)) {
        kiln_figure_draw(canvas->list, &figure);
    } else if (zoom > 0) {
        KilnTransform place = kiln_canvas_place(canvas, figure.at);
        figure.at = (KilnVec2){0};
        kiln_draw_begin(canvas->list,
                        kiln_group(kiln_transform_compose(
                            place, kiln_transform((KilnPoint){0, 0}, spin, zoom, false))));
        kiln_figure_draw(canvas->list, &figure);
        kiln_draw_end(canvas->list);
    }
}

static void shape_paint(KilnCanvas *canvas, const void *params) {
    if (shows(canvas, params) && !is_changing(canvas->node, params)) {
        draw_placed(canvas, params);
    }
}

static void shape_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    if (shows(canvas, params) && is_changing(canvas->node, params) &&
        !kiln_world_motion(canvas->world, canvas->node).absent) {
        draw_placed(canvas, params);
    }
}

static uint32_t shape_implies(const void *params) {
    return kiln_content_mask(((const ShapeParams *)params)->depicts);
}

const KilnBlock kiln_shape = {
    .name = "shape",
    .id = 1,
    .summary = "One vector figure, drawn in the world.",
    .known_as = "draw, circle, rectangle, polygon, line, sprite, graphic",
    .details = "It is only a picture: nothing stands on it or hits it. To reuse several figures or "
               "move them together, put them in a rig.",
    .determinism = KILN_LOOK,
    .params = &ShapeParams_type,
    .kinds = "map film",
    .noun = "art",
    .shedding = KILN_SHED_LAST,
    .cost_rule = "One shape, one more for each outline, and one for every 8 points.",
    .tier_rule = "Left out below its `tier`.",
    .check = shape_check,
    .implies = shape_implies,
    .cost = shape_cost,
    .place = shape_place,
    .paint = shape_paint,
    .draw = shape_draw,
};
