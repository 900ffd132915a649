// A tree of figures that is drawn as one.
#include "kits/common/figure.h"

#define ANCHORS(V) \
    V(ANCHOR_NONE, "none", "Drawn only where another block refers to it.") \
    V(ANCHOR_WORLD, "world", "Fixed in the world.") \
    V(ANCHOR_BLOCK, "block", "Fixed to the block named by `on`, and moving with it.") \
    V(ANCHOR_CAMERA, "camera", "Fixed on the screen, which counts as 10m tall about its centre.")
KILN_ENUM(Anchor, ANCHORS);

enum {
    PLACED = KILN_KIND(ANCHOR_WORLD) | KILN_KIND(ANCHOR_BLOCK) | KILN_KIND(ANCHOR_CAMERA),
    SCREEN_METRES = 10,
};

KILN_LIST(Figures, Figure);

#define RIG_PARAMS(F, R) \
    F(R, 1, Anchor, anchor, "Where it is drawn.", .def = "none") \
    F(R, 2, Figures, parts, "Its figures, from back to front.", .fewest = 1, .most = 512, \
      .space = KILN_SPACE_OWN) \
    F(R, 3, KilnRef, on, "The element that carries it.", .to = "element", .carrier = true, \
      .only = KILN_KIND(ANCHOR_BLOCK)) \
    F(R, 4, KilnVec2, at, "Its origin, from the anchor.", .unit = KILN_UNIT_LENGTH, \
      .def = "0m 0m", .only = PLACED) \
    F(R, 5, KilnValue, angle, "Turns it anticlockwise.", .unit = KILN_UNIT_ANGLE, \
      .min = "-1000turn", .max = "1000turn", KILN_HANDED, .def = "0deg", .only = PLACED) \
    F(R, 6, KilnValue, scale, "Its size.", .min = "1%", .max = "10000%", .def = "100%", \
      .only = PLACED) \
    F(R, 7, KilnBool, flip, "Mirrors it while its carrier travels left.", .def = "false", \
      .only = KILN_KIND(ANCHOR_BLOCK)) \
    F(R, 8, KilnLayer, layer, "What it lies in front of.", .def = "under", .only = PLACED) \
    F(R, 9, KilnTier, tier, "The devices that draw it.", .def = "low", .only = PLACED) \
    F(R, 10, KilnBool, mirror, "Swaps its left and right.", KILN_HANDED, .def = "false", \
      .only = PLACED)
KILN_RECORD(RigParams, RIG_PARAMS);

static void rig_check(KilnCheck *check, const void *params) {
    const RigParams *rig = params;
    const KilnDocument *document = check->node->document;
    for (uint32_t i = 0; i < rig->parts.count; i++) {
        const Figure *part = &rig->parts.items[i];
        kiln_figure_check(check, part, KILN_PLACE(part->points), KILN_PLACE(part->outline));
    }
    if (rig->anchor != ANCHOR_NONE && !document->kind->playable) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(rig->anchor), "no-effect",
                                        "a rig in a shared document cannot be anchored",
                                        "Remove the anchor, and place the rig from the map."});
    }
}

// One that is fixed on the screen stays where it is when its group is placed.
static void rig_place(void *params, KilnVec2 offset, bool mirrored) {
    RigParams *rig = params;
    if (rig->anchor != ANCHOR_NONE) {
        rig->at.x = mirrored ? -rig->at.x : rig->at.x;
        rig->at = kiln_vec2_add(rig->at, rig->anchor == ANCHOR_WORLD ? offset : (KilnVec2){0});
    }
}

static KilnCost rig_cost(const void *params) {
    const RigParams *rig = params;
    KilnCost cost = {0};
    for (uint32_t i = 0; i < rig->parts.count; i++) {
        cost.shapes += kiln_figure_cost(&rig->parts.items[i]);
    }
    return cost;
}

static void rig_sketch(KilnDrawList *list, const void *params) {
    const RigParams *rig = params;
    for (uint32_t i = 0; i < rig->parts.count; i++) {
        kiln_figure_draw(list, &rig->parts.items[i]);
    }
}

static void rig_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const RigParams *rig = params;
    if (rig->anchor == ANCHOR_NONE || canvas->layer != rig->layer || canvas->tier < rig->tier) {
        return;
    }
    KilnMotion carrier = kiln_world_motion(canvas->world, canvas->node);
    bool flipped = rig->flip && carrier.moved.offset.x < 0;
    KilnTransform place =
        kiln_canvas_place(canvas, (KilnVec2){flipped ? -rig->at.x : rig->at.x, rig->at.y});
    if (rig->anchor == ANCHOR_CAMERA) {
        const KilnView *view = canvas->view;
        place = kiln_transform_compose(
            kiln_transform(view->centre, 0, view->size.y / view->scale / SCREEN_METRES, false),
            place);
    }
    float angle = kiln_canvas_value(canvas, &rig->angle);
    KilnTransform own =
        kiln_transform((KilnPoint){0, 0}, flipped ? -angle : angle,
                       kiln_canvas_value(canvas, &rig->scale), rig->mirror != flipped);
    if (!carrier.absent) {
        kiln_draw_picture(canvas->list, canvas->node->picture, kiln_transform_compose(place, own));
    }
}

const KilnBlock kiln_rig = {
    .name = "rig",
    .id = 2,
    .summary = "A tree of figures that is drawn as one.",
    .details =
        "A part of kind \"rig\" draws another rig, up to 8 levels deep. With no anchor a rig "
        "is art for other blocks to refer to, such as decor or a prop's look.",
    .determinism = KILN_LOOK,
    .params = &RigParams_type,
    .kinds = "rig map theme profile",
    .noun = "rig art",
    .cost_rule = "Its parts, each counted as a shape block is, for every use.",
    .tier_rule = "An anchored rig is left out below its `tier`.",
    .check = rig_check,
    .cost = rig_cost,
    .place = rig_place,
    .sketch = rig_sketch,
    .draw = rig_draw,
};
