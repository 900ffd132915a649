// Variants: patches on a document's parameters, and mirroring.
#ifndef KILN_DOCUMENT_PATCH_H
#define KILN_DOCUMENT_PATCH_H

#include "kiln/block.h"

typedef enum KilnAxis { KILN_BY_GORE, KILN_BY_TIER, KILN_BY_MIRROR } KilnAxis;

// Other values for some of one node's parameters. A document's are in order of axis, level and
// node.
typedef struct KilnPatch {
    KilnAxis axis;
    uint32_t level; // A KilnGore or a KilnTier.
    const KilnNode *node;
    uint64_t rows; // A bit for each row that it replaces.
    void *params;  // Only those rows count.
} KilnPatch;

// The JSON Pointer of the object that holds an axis's patches at one level.
const char *kiln_patch_path(KilnArena *arena, KilnAxis axis, uint32_t level);

// Makes a decoded document what it is for one variant.
void kiln_document_vary(KilnDocument *document, KilnVariant variant);

// Mirrors a block's parameters about x = 0 if asked, and then moves them.
void kiln_params_place(const KilnBlock *block, void *params, KilnVec2 offset, bool mirrored);

#endif
