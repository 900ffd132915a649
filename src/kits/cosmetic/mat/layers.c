// Up to four coats on a piece of art.
#include "kits/cosmetic/mat/material.h"

enum {
    MOST_ON_LOW = 2,
    BANDED = KILN_KIND(KILN_COAT_SHEEN) | KILN_KIND(KILN_COAT_RIM),
};

KILN_OPTIONAL(OptionalBlend, KilnBlend);

#define LAYER(F, R) \
    F(R, 1, KilnCoating, kind, "What it is.") \
    F(R, 2, Inks, colors, "One, or for a gradient two or three.", .lone = true, .fewest = 1, \
      .most = 3) \
    F(R, 3, KilnValue, strength, "How much it counts.", .def = "100%") \
    F(R, 4, OptionalBlend, blend, "How it meets what is under it. Its kind's own if left out.") \
    F(R, 5, KilnFix, angle, "The way that it runs, crosses or faces, anticlockwise from forward.", \
      .unit = KILN_UNIT_ANGLE, .def = "90deg", .only = BANDED | KILN_KIND(KILN_COAT_GRADIENT)) \
    F(R, 6, KilnValue, offset, "Where it lies, from -100% at one side to 100% at the other.", \
      .min = "-100%", .def = "35%", .only = KILN_KIND(KILN_COAT_SHEEN)) \
    F(R, 7, KilnFix, width, "As a share of the way across.", .min = "2%", .def = "30%", \
      .only = BANDED)
KILN_RECORD(Layer, LAYER);
KILN_LIST(Layers, Layer);

#define LAYERS_PARAMS(F, R) \
    F(R, 1, Layers, layers, "From the bottom up.", .fewest = 1, .most = 4, \
      .phrase = "{kind} ({colors})")
KILN_RECORD(LayersParams, LAYERS_PARAMS);

static void layers_check(KilnCheck *check, const void *params) {
    const Layers *layers = &((const LayersParams *)params)->layers;
    for (const Layer *layer = layers->items; layer < layers->items + layers->count; layer++) {
        bool gradient = layer->kind == KILN_COAT_GRADIENT;
        if (gradient != (layer->colors.count > 1)) {
            kiln_check_report(
                check, (KilnProblem){KILN_PLACE(layer->colors), gradient ? "too-few" : "too-many",
                                     gradient ? "a gradient needs two or three colours"
                                              : "only a gradient has more than one colour",
                                     "Change the number of its colours, or its kind."});
        }
    }
}

static KilnWash wash_of(const KilnCanvas *canvas, const Layer *layer, const KilnWorkpiece *piece) {
    const KilnInk *inks = layer->colors.items;
    KilnColor last = inks[layer->colors.count - 1].color;
    KilnColor middle =
        layer->colors.count == 3 ? inks[1].color : kiln_color_mix(inks[0].color, last, 0.5F);
    KilnCoatStyle style = {
        layer->kind,
        {inks[0].color, middle, last},
        kiln_canvas_value(canvas, &layer->strength),
        kiln_float(layer->angle),
        layer->kind == KILN_COAT_SHEEN ? kiln_canvas_value(canvas, &layer->offset) : 0,
        kiln_float(layer->width)};
    KilnWash wash = kiln_wash_coat(&style, piece);
    wash.blend = layer->blend.given ? layer->blend.value : wash.blend;
    return wash;
}

void kiln_layers_glaze(const KilnCanvas *canvas, const KilnNode *layers, const KilnWorkpiece *piece,
                       KilnGlaze *glaze) {
    Layers list = ((const LayersParams *)layers->params)->layers;
    for (uint32_t i = 0; i < list.count && (i < MOST_ON_LOW || canvas->tier > KILN_TIER_LOW); i++) {
        kiln_glaze_add(glaze, wash_of(canvas, &list.items[i], piece));
    }
}

const KilnBlock kiln_mat_layers = {
    .name = "mat.layers",
    .id = 5,
    .summary = "Up to four layers of material: base, gradient, sheen, rim, outline and emissive.",
    .known_as = "material, metal, gold, chrome, finish, shader, paint job",
    .details = "Name it as the `material` of art, a ribbon or an aura. It changes only colours, so "
               "nothing grows or fades. A base and a gradient keep the art's light and shade. The "
               "art's dark lines are left to an outline layer.",
    COSMETIC_BLOCK,
    .params = &LayersParams_type,
    .noun = "material",
    .most = 16,
    .cost_rule = "No shapes.",
    .tier_rule = "Low has only its first two layers.",
    .sentence = "is a material of {layers}",
    .check = layers_check,
    .passive = kiln_material_passive,
};
