// A tree of figures that is drawn as one.
#include "kits/common/rig.h"

#include "kits/common/placing.h"

#define RIG_PARAMS(F, R) \
    ANCHOR_ROW(F, R) \
    F(R, 2, Figures, parts, "Its figures, from back to front.", .fewest = 1, .most = 512, \
      .space = KILN_SPACE_OWN) \
    PLACING_ROWS(F, R) \
    KILN_DEPICTS_ROW(F, R, 11)
KILN_RECORD(RigParams, RIG_PARAMS);

static void rig_check(KilnCheck *check, const void *params) {
    const RigParams *rig = params;
    for (uint32_t i = 0; i < rig->parts.count; i++) {
        const Figure *part = &rig->parts.items[i];
        kiln_figure_check(check, part, FIGURE_PLACES(part));
    }
    kiln_placing_check(check, &rig->anchor);
}

static void rig_place(void *params, KilnVec2 offset, bool mirrored) {
    RigParams *rig = params;
    kiln_placing_move(rig->anchor, &rig->at, offset, mirrored);
}

static bool rig_passive(const void *params) {
    return ((const RigParams *)params)->anchor == ANCHOR_NONE;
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
    KilnTransform place;
    if (kiln_placing_locate(canvas, PLACING_OF(rig), &place)) {
        kiln_draw_picture(canvas->list, canvas->node->picture, place);
    }
}

static uint32_t rig_implies(const void *params) {
    return kiln_content_mask(((const RigParams *)params)->depicts);
}

Figures kiln_rig_parts(const KilnNode *node) {
    return node->block == &kiln_rig ? ((const RigParams *)node->params)->parts : (Figures){0};
}

const KilnBlock kiln_rig = {
    .name = "rig",
    .id = 2,
    .summary = "A tree of figures that is drawn as one.",
    .known_as = "model, sprite, drawing, custom art, decoration, prefab",
    .details =
        "A part of kind \"rig\" draws another rig, up to 8 levels deep. With no anchor a rig "
        "is art for other blocks to refer to, such as decor or a prop's look.",
    .determinism = KILN_LOOK,
    .params = &RigParams_type,
    .kinds = "rig map film cosmetic theme profile",
    .noun = "rig art",
    .cost_rule = "Its parts, each counted as a shape block is, for every use.",
    .tier_rule = "An anchored rig is left out below its `tier`.",
    .check = rig_check,
    .implies = rig_implies,
    .passive = rig_passive,
    .cost = rig_cost,
    .place = rig_place,
    .sketch = rig_sketch,
    .draw = rig_draw,
};
