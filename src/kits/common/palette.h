// The table of colours that a palette and a set of palettes are made of.
#ifndef KILN_KITS_COMMON_PALETTE_H
#define KILN_KITS_COMMON_PALETTE_H

#include "kiln/block.h"

#define NAMED_COLOR(F, R) \
    F(R, 1, KilnName, name, "What colours call it.") \
    F(R, 2, KilnColor, color, "Its colour.")
KILN_RECORD(NamedColor, NAMED_COLOR);
KILN_TABLE(NamedColors, NamedColor);

// For a block's `slot`: these colours, and then those of `base`, which may be NULL.
bool kiln_palette_slot(NamedColors colors, const KilnNode *base, uint32_t index, KilnSlot *slot);

#endif
