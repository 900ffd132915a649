// The common kit: blocks that every kind of content uses.
#include "kits/kits.h"

#define BLOCKS(B) \
    B(kiln_shape) \
    B(kiln_rig) \
    B(kiln_palette) \
    B(kiln_curve) \
    B(kiln_driver) \
    B(kiln_variance) \
    B(kiln_path) \
    B(kiln_look) \
    B(kiln_text) \
    B(kiln_fx) \
    B(kiln_shape_lib) \
    B(kiln_strings) \
    B(kiln_palette_set)

BLOCKS(KILN_DECLARE_BLOCK)
static const KilnBlock *const blocks[] = {BLOCKS(KILN_LIST_BLOCK)};

static const KilnKind rig = {"rig", 1, "Vector art that other documents share."};
static const KilnKind palette = {"palette", 2, "Named colours that other documents share."};
static const KilnKind path = {"path", 3, "Lines and splines that other documents share."};
static const KilnKind strings = {"strings", 4, "The texts of another document, in one language."};
static const KilnKind *const kinds[] = {&rig, &palette, &path, &strings};

const KilnKit kiln_common_kit = {"common", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
