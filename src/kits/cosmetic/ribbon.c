// A ribbon, drawn through where an anchor is remembered to have been.
#include "kits/cosmetic/mat/material.h"

enum {
    RIBBON_SLOTS = KILN_KIND(KILN_WEAR_TRAIL) | KILN_KIND(KILN_WEAR_WEAPON) |
                   KILN_KIND(KILN_WEAR_BACK) | KILN_KIND(KILN_WEAR_HAT) |
                   KILN_KIND(KILN_WEAR_HAIR) | KILN_KIND(KILN_WEAR_KILL_FX) | OCCASIONAL_SLOTS,
};

KILN_LIST(Widths, KilnFix);

#define RIBBON_PARAMS(F, R) \
    F(R, 1, KilnRef, on, "Where it comes from. A pair of anchors makes two.", .to = "anchor", \
      .names = true) \
    F(R, 2, Inks, colors, "Its bands, side by side, from the top.", .lone = true, .fewest = 1, \
      .most = KILN_RIBBON_BANDS) \
    F(R, 3, Widths, widths, "From its head to its tail, evenly spaced. One tapers to nothing.", \
      .unit = KILN_UNIT_LENGTH, .min = "0m", .max = "45cm", .lone = true, .fewest = 1, .most = 4) \
    F(R, 4, KilnTicks, life, "How long ago its tail was at its anchor.", .min = "0.1s", \
      .max = "0.6s", .def = "0.35s") \
    F(R, 5, KilnValue, opacity, "At its head. It fades to nothing at its tail.", .max = "85%", \
      .def = "80%") \
    MATERIAL_ROW(F, R, 6) \
    F(R, 7, KilnWire, run, "It is paid out while this is on.", .def = "auto") \
    TIER_ROW(F, R, 8)
KILN_RECORD(RibbonParams, RIBBON_PARAMS);

#define RIBBON_STATE(F, R) \
    F(R, 1, KilnBool, called, "It has been told to burst.") \
    F(R, 2, KilnTicks, left, "Of that burst.") \
    F(R, 3, KilnTicks, from, "The tick in which it last began to be paid out.") \
    F(R, 4, KilnTicks, until, "The last in which it was.")
KILN_RECORD(RibbonState, RIBBON_STATE);

static const KilnVerb verbs[] = {
    {"burst", "Pays it out for its `life`.", KILN_SETS(RibbonState, called, true), .wakes = true},
};

static const KilnQuota quota = {"ribbons", 2};

static void ribbon_check(KilnCheck *check, const void *params) {
    kiln_material_check(check, &((const RibbonParams *)params)->material);
}

static void ribbon_fit(KilnTailoring *tailoring, const void *params) {
    if (kiln_fit_slots(tailoring, RIBBON_SLOTS, (KilnPlace){0}, "a ribbon")) {
        kiln_fit_anchor(tailoring, &((const RibbonParams *)params)->on);
    }
}

static uint32_t ribbon_weigh(const void *params, KilnWeighing weighing) {
    const RibbonParams *ribbon = params;
    return weighing.tier < ribbon->tier
               ? 0
               : weighing.ration * kiln_ribbon_shapes(ribbon->colors.count, weighing.tier);
}

static KilnCost ribbon_cost(const void *params) {
    uint32_t count = kiln_anchors_count(((const RibbonParams *)params)->on.node);
    return (KilnCost){.shapes = ribbon_weigh(params, (KilnWeighing){KILN_TIER_HIGH, count}),
                      .share = count};
}

static void ribbon_step(KilnStep *step, const void *params, void *state) {
    const RibbonParams *ribbon = params;
    RibbonState *now = state;
    now->left = now->called ? ribbon->life : kiln_max(now->left - 1, 0);
    now->called = false;
    if (kiln_step_showing(step) && (now->left > 0 || kiln_step_on(step, &ribbon->run))) {
        now->from = now->until == step->tick - 1 ? now->from : step->tick;
        now->until = step->tick;
    }
}

// One of a block's anchors.
typedef struct Source {
    const KilnNode *anchors;
    uint32_t index;
} Source;

static bool locate(const void *context, const KilnWearer *wearer, KilnPoint *at) {
    const Source *source = context;
    KilnMounts mounts = kiln_anchors_mounts(source->anchors, wearer);
    *at = mounts.items[source->index].place.origin;
    return source->index < mounts.count;
}

static void ribbon_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const RibbonParams *ribbon = params;
    const RibbonState *now = state;
    if (canvas->wearer->depth != KILN_DEPTH_WAKE || canvas->tier < ribbon->tier) {
        return;
    }
    Material material = {canvas, ribbon->material};
    KilnRibbon strip = {.width_count = (uint32_t)kiln_max((int32_t)ribbon->widths.count, 2),
                        .band_count = ribbon->colors.count,
                        .glazier = kiln_material_glazier(&material)};
    for (uint32_t i = 0; i < ribbon->widths.count; i++) {
        strip.widths[i] = kiln_float(ribbon->widths.items[i]);
    }
    for (uint32_t i = 0; i < ribbon->colors.count; i++) {
        strip.colors[i] = kiln_color_fade(ribbon->colors.items[i].color,
                                          kiln_canvas_value(canvas, &ribbon->opacity));
    }
    for (Source source = {ribbon->on.node}; source.index < canvas->wearer->ration; source.index++) {
        kiln_ribbon_trace(&strip, canvas,
                          (KilnSpool){locate, &source, ribbon->life, now->from, now->until});
        kiln_art_ribbon(canvas->list, &strip);
    }
}

const KilnBlock kiln_cos_ribbon = {
    .name = "cos.ribbon",
    .id = 11,
    .summary = "A ribbon that trails from a joint or from part of a weapon.",
    .known_as = "trail, streak, rainbow, sword trail, scarf",
    .details =
        "It is drawn through where its anchor has been, behind every player, so it shows only "
        "while that moves. It is paid out by itself, unless some action tells it to `burst`.",
    COSMETIC_BLOCK,
    .params = &RibbonParams_type,
    .state = &RibbonState_type,
    KILN_VERBS(verbs),
    .most = 2,
    .quota = &quota,
    .shedding = KILN_SHED_SECOND,
    .cost_rule = "9 shapes for each band of 32 segments. A wearer has two ribbons at most.",
    .tier_rule = "On low it has 16 segments, and a band takes 5 shapes. Left out below its `tier`.",
    .sentence =
        "trails {colors} from the {on} for {life}[, finished with {material}][, while {run}]",
    .check = ribbon_check,
    .cost = ribbon_cost,
    .step = ribbon_step,
    WEAR_HOOKS(.fit = ribbon_fit, .weigh = ribbon_weigh, .draw = ribbon_draw),
};
