// A pattern on a piece of art.
#include "kits/cosmetic/mat/material.h"

enum {
    SEEDED = KILN_KIND(KILN_PATTERN_HEX) | KILN_KIND(KILN_PATTERN_CAMO) |
             KILN_KIND(KILN_PATTERN_CRACKS) | KILN_KIND(KILN_PATTERN_CIRCUIT) |
             KILN_KIND(KILN_PATTERN_FLAMES),
};

#define PATTERN_PARAMS(F, R) \
    F(R, 1, KilnPattern, kind, "Which pattern.") \
    F(R, 2, Inks, colors, "Its ground, its figure and, if there is a third, its details.", \
      .fewest = 2, .most = 3) \
    F(R, 3, KilnFix, scale, "How far apart its repeats are.", .unit = KILN_UNIT_LENGTH, \
      .min = "2cm", .max = "2m", .def = "12cm") \
    F(R, 4, KilnFix, angle, "Turns it anticlockwise.", .unit = KILN_UNIT_ANGLE, .def = "0deg") \
    F(R, 5, KilnInt, seed, "Another gives another arrangement.", .min = "0", .max = "9999", \
      .def = "0", .only = SEEDED) \
    F(R, 6, KilnValue, strength, "How much it counts.", .def = "100%") \
    F(R, 7, KilnBlend, blend, "How it meets what is under it.", .def = "shade")
KILN_RECORD(PatternParams, PATTERN_PARAMS);

void kiln_pattern_glaze(const KilnCanvas *canvas, const KilnNode *pattern,
                        const KilnWorkpiece *piece, KilnPoint slid, KilnGlaze *glaze) {
    const PatternParams *params = pattern->params;
    const KilnInk *inks = params->colors.items;
    kiln_glaze_add(glaze,
                   (KilnWash){KILN_WASH_PATTERN,
                              params->kind,
                              params->blend,
                              {inks[0].color, inks[1].color, inks[params->colors.count - 1].color},
                              kiln_canvas_value(canvas, &params->strength),
                              kiln_pattern_place(piece, kiln_float(params->scale),
                                                 kiln_float(params->angle), slid),
                              (uint32_t)params->seed});
}

const KilnBlock kiln_mat_pattern = {
    .name = "mat.pattern",
    .id = 6,
    .summary = "A pattern: stripes, dots, checker, hex, camo, cracks, circuit, flames or scales.",
    .known_as = "texture, camouflage, print, material, wrap",
    .details =
        "Name it as the `material` of art, a ribbon or an aura. A colour that is clear, such as "
        "\"#00000000\", leaves what is under it. On cloth it keeps to each bone, with its up "
        "along that.",
    COSMETIC_BLOCK,
    .params = &PatternParams_type,
    .noun = "material",
    .most = 16,
    .cost_rule = "No shapes.",
    .tier_rule = "The same on every tier.",
    .sentence = "is a pattern of {kind} in {colors}, which repeats every {scale}",
    .passive = kiln_material_passive,
};
