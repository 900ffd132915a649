// One figure, placed in the world.
#include "kits/common/figure.h"

#define SHAPE_PARAMS(F, R) \
    FIGURE_ROWS(F, R) \
    F(R, 100, KilnLayer, layer, "What it lies in front of.", .def = "under") \
    F(R, 101, KilnTier, tier, "The devices that draw it.", .def = "low")
KILN_RECORD(ShapeParams, SHAPE_PARAMS);

#define COPY_ROW(shape, id, T, name, ...) .name = (shape)->name,

static Figure figure_of(const ShapeParams *shape) {
    return (Figure){FIGURE_ROWS(COPY_ROW, shape)};
}

static void shape_check(KilnCheck *check, const void *params) {
    const ShapeParams *shape = params;
    Figure figure = figure_of(shape);
    kiln_figure_check(check, &figure, KILN_PLACE(shape->points), KILN_PLACE(shape->outline));
}

static KilnCost shape_cost(const void *params) {
    Figure figure = figure_of(params);
    return (KilnCost){.shapes = kiln_figure_cost(&figure)};
}

static void shape_paint(KilnCanvas *canvas, const void *params) {
    const ShapeParams *shape = params;
    if (canvas->layer == shape->layer && canvas->tier >= shape->tier) {
        Figure figure = figure_of(shape);
        kiln_figure_draw(canvas->list, &figure);
    }
}

const KilnBlock kiln_shape = {
    .name = "shape",
    .id = 1,
    .summary = "One vector figure, drawn in the world.",
    .details = "It is only a picture: nothing stands on it or hits it. To reuse several figures or "
               "move them together, put them in a rig.",
    .determinism = KILN_LOOK,
    .params = &ShapeParams_type,
    .kinds = "map",
    .cost_rule = "One shape, one more for an outline, and one for every 8 points.",
    .tier_rule = "Left out below its `tier`.",
    .check = shape_check,
    .cost = shape_cost,
    .paint = shape_paint,
};
