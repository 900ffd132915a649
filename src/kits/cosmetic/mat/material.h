// Turns the materials that a block names into a glaze.
#ifndef KILN_KITS_COSMETIC_MAT_MATERIAL_H
#define KILN_KITS_COSMETIC_MAT_MATERIAL_H

#include "kits/cosmetic/cosmetic.h"

extern const KilnBlock kiln_mat_layers, kiln_mat_pattern, kiln_mat_animate;

typedef struct Material {
    const KilnCanvas *canvas;
    KilnRefs blocks;
} Material;

// Reports two blocks of one sort.
void kiln_material_check(KilnCheck *check, const KilnRefs *blocks);

// The material must outlive it.
KilnGlazier kiln_material_glazier(const Material *material);

// What the mat.animate blocks that target a material do to it in this frame.
typedef struct Motion {
    KilnPoint slid; // In cells of its pattern.
    float hue;      // In turns.
    float light;    // The share by which its colours go toward white.
    KilnWash shimmer;
} Motion;

// Adds one block's part.
void kiln_animate_move(const KilnCanvas *canvas, const KilnNode *animate, const KilnNode *material,
                       const KilnWorkpiece *piece, Motion *motion);

// These add a block's washes.
void kiln_layers_glaze(const KilnCanvas *canvas, const KilnNode *layers, const KilnWorkpiece *piece,
                       KilnGlaze *glaze);
void kiln_pattern_glaze(const KilnCanvas *canvas, const KilnNode *pattern,
                        const KilnWorkpiece *piece, KilnPoint slid, KilnGlaze *glaze);

static inline bool kiln_material_passive(const void *params) {
    (void)params;
    return true;
}

#endif
