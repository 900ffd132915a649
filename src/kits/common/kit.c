// The common kit: blocks that every kind of content uses.
#include "kits/kits.h"

extern const KilnBlock kiln_shape, kiln_rig, kiln_palette;

static const KilnBlock *const blocks[] = {&kiln_shape, &kiln_rig, &kiln_palette};

static const KilnKind rig = {"rig", 1, "Vector art that other documents share."};
static const KilnKind palette = {"palette", 2, "Named colours that other documents share."};
static const KilnKind *const kinds[] = {&rig, &palette};

const KilnKit kiln_common_kit = {"common", 1, blocks, KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
