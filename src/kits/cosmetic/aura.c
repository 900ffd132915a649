// Light round the wearer, in up to three layers.
#include "kits/cosmetic/mat/material.h"

enum {
    AURA_SLOTS = KILN_KIND(KILN_WEAR_AURA) | KILN_KIND(KILN_WEAR_KILL_FX) | OCCASIONAL_SLOTS,
    COUNTED = KILN_KIND(KILN_AURA_TONGUES) | KILN_KIND(KILN_AURA_ORBITERS),
    CENTRED = KILN_KIND(KILN_AURA_RING) | KILN_KIND(KILN_AURA_ORBITERS),
};

#define LAYER(F, R) \
    F(R, 1, KilnAuraKind, kind, "What it is.") \
    F(R, 2, KilnInk, fill, "Its colour.") \
    F(R, 3, KilnFix, radius, \
      "Of a ring or an orbit. How far a shell glows, or how tall tongues are.", \
      .unit = KILN_UNIT_LENGTH, .min = "10cm", .max = "70cm", .def = "45cm") \
    F(R, 4, KilnInt, count, "How many there are.", .min = "1", .max = "12", .def = "6", \
      .only = COUNTED) \
    F(R, 5, KilnRef, on, "What it goes round. The chest if left out.", .to = "anchor", \
      .names = true, .def = "", .only = CENTRED) \
    F(R, 6, KilnTicks, period, "Of an orbit, of a tongue's rise, and of its pulse.", \
      .min = "0.4s", .max = "20s", .def = "1.5s") \
    F(R, 7, KilnFix, pulse, "The share by which its radius shrinks and swells again.", \
      .max = "50%", .def = "10%") \
    MATERIAL_ROW(F, R, 8)
KILN_RECORD(AuraLayer, LAYER);
KILN_LIST(AuraLayers, AuraLayer);

#define AURA_PARAMS(F, R) \
    F(R, 1, AuraLayers, layers, "From back to front.", .fewest = 1, .most = 3, \
      .phrase = "{kind} in {fill}") \
    F(R, 2, KilnValue, opacity, "Of all of it.", .max = "85%", .def = "70%") \
    F(R, 3, KilnWire, show, "It is drawn only while this is on.", .def = "true") \
    TIER_ROW(F, R, 4)
KILN_RECORD(AuraParams, AURA_PARAMS);

static const KilnQuota quota = {"shapes in auras", 40};

static void aura_check(KilnCheck *check, const void *params) {
    const AuraParams *aura = params;
    for (uint32_t i = 0; i < aura->layers.count; i++) {
        kiln_material_check(check, &aura->layers.items[i].material);
    }
}

static uint32_t shapes_of(const AuraLayer *layer) {
    return kiln_aura_shapes(layer->kind, (uint32_t)layer->count);
}

static KilnCost aura_cost(const void *params) {
    const AuraParams *aura = params;
    uint32_t shapes = 0;
    for (uint32_t i = 0; i < aura->layers.count; i++) {
        shapes += shapes_of(&aura->layers.items[i]);
    }
    return (KilnCost){.shapes = shapes, .share = shapes};
}

static void aura_fit(KilnTailoring *tailoring, const void *params) {
    const AuraParams *aura = params;
    bool fits = kiln_fit_slots(tailoring, AURA_SLOTS, (KilnPlace){0}, "an aura");
    for (const AuraLayer *layer = aura->layers.items;
         fits && layer < aura->layers.items + aura->layers.count; layer++) {
        if (layer->on.node && kiln_fit_anchor(tailoring, &layer->on) &&
            kiln_anchors_count(layer->on.node) > 1) {
            kiln_check_report(
                tailoring->check,
                (KilnProblem){KILN_PLACE(layer->on), "ambiguous",
                              "a layer goes round one place, and this is several",
                              "Use a single anchor, such as \"chest\", \"crown\" or \"ground\"."});
        }
    }
}

static uint32_t aura_weigh(const void *params, KilnWeighing weighing) {
    const AuraParams *aura = params;
    uint32_t shapes = 0;
    for (uint32_t i = 0; i < aura->layers.count && weighing.tier >= aura->tier; i++) {
        if (shapes + shapes_of(&aura->layers.items[i]) > weighing.ration) {
            break;
        }
        shapes += shapes_of(&aura->layers.items[i]);
    }
    return shapes;
}

static void draw_layer(const KilnCanvas *canvas, const AuraLayer *layer, float opacity) {
    const KilnWearer *wearer = canvas->wearer;
    KilnMounts mounts = layer->on.node ? kiln_anchors_mounts(layer->on.node, wearer)
                                       : kiln_wearer_mounts(wearer, KILN_ON_CHEST);
    Material material = {canvas, layer->material};
    if (mounts.count > 0) {
        kiln_art_aura(canvas,
                      &(KilnAuraStyle){layer->kind, kiln_color_fade(layer->fill.color, opacity),
                                       kiln_float(layer->radius), mounts.items[0].place.origin,
                                       (uint32_t)layer->count, wearer->time / (float)layer->period,
                                       kiln_float(layer->pulse), kiln_material_glazier(&material)});
    }
}

static void aura_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const AuraParams *aura = params;
    float opacity = kiln_canvas_value(canvas, &aura->opacity);
    if (canvas->tier < aura->tier || !kiln_canvas_on(canvas, &aura->show) || opacity <= 0) {
        return;
    }
    uint32_t shapes = 0;
    for (const AuraLayer *layer = aura->layers.items;
         layer < aura->layers.items + aura->layers.count; layer++) {
        shapes += shapes_of(layer);
        if (shapes <= canvas->wearer->ration) {
            draw_layer(canvas, layer, opacity);
        }
    }
}

const KilnBlock kiln_cos_aura = {
    .name = "cos.aura",
    .id = 12,
    .summary = "Light round the wearer: a glowing shell, flames, rings and orbiters.",
    .known_as = "glow, halo, fire, energy, orbs",
    .details = "It lies behind every player, but for the near half of a ring or an orbit.",
    COSMETIC_BLOCK,
    .params = &AuraParams_type,
    .most = 1,
    .quota = &quota,
    .shedding = KILN_SHED_LAST,
    .cost_rule =
        "A shell takes 6 shapes, a ring 8, and each tongue or orbiter 2. A wearer has 40 at "
        "most, and past that the last layers go.",
    .tier_rule = "Left out below its `tier`.",
    .sentence = "surrounds its wearer with light: {layers}[, while {show}]",
    .check = aura_check,
    .cost = aura_cost,
    WEAR_HOOKS(.fit = aura_fit, .weigh = aura_weigh, .draw = aura_draw),
};
