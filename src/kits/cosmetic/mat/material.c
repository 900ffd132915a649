#include "kits/cosmetic/mat/material.h"

void kiln_material_check(KilnCheck *check, const KilnRefs *blocks) {
    if (blocks->count == 2 && blocks->items[0].node->block == blocks->items[1].node->block) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(blocks->items[1]), "too-many",
                          kiln_arena_print(check->arena, "a material has one %s at most",
                                           blocks->items[1].node->block->name),
                          "Put all of its layers in one mat.layers, and keep one mat.pattern."});
    }
}

static void glaze_with(const KilnCanvas *canvas, const KilnNode *node, const KilnWorkpiece *piece,
                       KilnGlaze *glaze, KilnWash *shimmer) {
    const KilnDocument *document = node->document;
    Motion motion = {.shimmer = *shimmer};
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (document->nodes[i].block == &kiln_mat_animate) {
            kiln_animate_move(canvas, &document->nodes[i], node, piece, &motion);
        }
    }
    uint32_t first = glaze->count;
    if (node->block == &kiln_mat_layers) {
        kiln_layers_glaze(canvas, node, piece, glaze);
    } else {
        kiln_pattern_glaze(canvas, node, piece, motion.slid, glaze);
    }
    for (uint32_t i = first; i < glaze->count; i++) {
        kiln_wash_recolor(&glaze->washes[i], motion.hue, motion.light);
    }
    *shimmer = motion.shimmer;
}

// Four layers, a pattern and a shimmer fill a glaze.
static void glaze_material(const void *context, const KilnWorkpiece *piece, KilnGlaze *glaze) {
    const Material *material = context;
    KilnWash shimmer = {0};
    for (uint32_t i = 0; i < material->blocks.count; i++) {
        glaze_with(material->canvas, material->blocks.items[i].node, piece, glaze, &shimmer);
    }
    kiln_glaze_add(glaze, shimmer);
}

KilnGlazier kiln_material_glazier(const Material *material) {
    return (KilnGlazier){glaze_material, material};
}
