// A ready-made shape, placed in the world or used as a rig.
#include "kits/common/placing.h"
#include "kits/common/stock.h"

enum { FEWEST_TIPS = 3 };

#define LIB_PARAMS(F, R) \
    ANCHOR_ROW(F, R) \
    F(R, 2, Part, part, "What it is.") \
    PLACING_ROWS(F, R) \
    F(R, 11, KilnFix, size, "The width of a gear, a star or a crack, and the height of the rest.", \
      .unit = KILN_UNIT_LENGTH, .min = "5cm", .max = "100m", .def = "1m") \
    F(R, 12, KilnOptionalInt, count, \
      "How many links, teeth and so on. The part's own if left out.", .min = "1", .max = "32") \
    F(R, 13, KilnOptionalInk, fill, "Its colour. The part's own if left out.") \
    F(R, 14, KilnOptionalInk, accent, \
      "The colour of its highlight or core; a pale `fill` if left out.") \
    F(R, 15, KilnOptionalInk, outline, "The colour of its outline; a dark `fill` if left out.")
KILN_RECORD(LibParams, LIB_PARAMS);

static Stock stock_of(const LibParams *lib) {
    Stock stock = kiln_stock(lib->part);
    stock.size = kiln_float(lib->size);
    stock.count = lib->count.given ? lib->count.value : stock.count;
    if (lib->fill.given) {
        stock.fill = lib->fill.value.color;
        stock.accent = kiln_color_shade(stock.fill, 0.6F);
        stock.outline = kiln_color_shade(stock.fill, -0.72F);
    }
    stock.accent = lib->accent.given ? lib->accent.value.color : stock.accent;
    stock.outline = lib->outline.given ? lib->outline.value.color : stock.outline;
    return stock;
}

static void lib_check(KilnCheck *check, const void *params) {
    const LibParams *lib = params;
    kiln_placing_check(check, &lib->anchor);
    if ((lib->part == PART_GEAR || lib->part == PART_STAR) && stock_of(lib).count < FEWEST_TIPS) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(lib->count), "out-of-range",
                                               "a gear or a star needs a count of 3 or more",
                                               "Raise it.", "3 to 32", "3"});
    }
}

static void lib_place(void *params, KilnVec2 offset, bool mirrored) {
    LibParams *lib = params;
    kiln_placing_move(lib->anchor, &lib->at, offset, mirrored);
}

static KilnCost lib_cost(const void *params) {
    return (KilnCost){.shapes = kiln_stock_shapes(stock_of(params))};
}

static void lib_sketch(KilnDrawList *list, const void *params) {
    kiln_stock_draw(list, stock_of(params));
}

static void lib_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const LibParams *lib = params;
    KilnTransform place;
    if (!kiln_placing_locate(canvas, PLACING_OF(lib), &place)) {
        return;
    }
    if (lib->part != PART_FLAME) {
        kiln_draw_picture(canvas->list, canvas->node->picture, place);
        return;
    }
    // Each is out of step with its neighbours.
    Stock flame = stock_of(lib);
    flame.time = canvas->view->time + (float)canvas->node->index * 0.29F;
    kiln_draw_begin(canvas->list, kiln_group(place));
    kiln_stock_draw(canvas->list, flame);
    kiln_draw_end(canvas->list);
}

static bool lib_busy(const KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const LibParams *lib = params;
    return lib->anchor != ANCHOR_NONE && canvas->tier >= lib->tier;
}

const KilnBlock kiln_shape_lib = {
    .name = "shape.lib",
    .id = 11,
    .summary = "A ready-made shape: a chain, flame, spike, gear, star, crack, drip or bolt.",
    .known_as = "ornament, cog, stock art",
    .details = "It is a rig whose parts are given. With an anchor it draws itself. With none it is "
               "art for other blocks to refer to: as decor, as a look, or as a part of a rig.",
    .determinism = KILN_LOOK,
    .params = &LibParams_type,
    .kinds = "rig map film cosmetic theme profile",
    .noun = "rig art",
    .shedding = KILN_SHED_LAST,
    .cost_rule = "Up to 10 shapes, and 1 to 12 for each of `count`, for every use.",
    .tier_rule = "An anchored one is left out below its `tier`.",
    .sentence = "is a {part}, {size} in size[, on {on}]",
    .check = lib_check,
    .cost = lib_cost,
    .place = lib_place,
    .sketch = lib_sketch,
    .draw = lib_draw,
    .busy = lib_busy,
};
