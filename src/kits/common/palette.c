// Named colours.
#include "kiln/block.h"

#define NAMED_COLOR(F, R) \
    F(R, 1, KilnName, name, "What colours call it.") \
    F(R, 2, KilnColor, color, "Its colour.")
KILN_RECORD(NamedColor, NAMED_COLOR);
KILN_TABLE(NamedColors, NamedColor);

#define PALETTE_PARAMS(F, R) \
    F(R, 1, NamedColors, slots, "A colour for each name.", .most = 256) \
    F(R, 2, KilnRef, base, "A palette that supplies the slots that this one lacks.", \
      .to = "palette", .def = "")
KILN_RECORD(PaletteParams, PALETTE_PARAMS);

static bool palette_slot(const KilnNode *node, uint32_t index, KilnSlot *slot) {
    const PaletteParams *palette = node->params;
    if (index < palette->slots.count) {
        *slot = (KilnSlot){palette->slots.items[index].name, palette->slots.items[index].color};
        return true;
    }
    const KilnNode *base = palette->base.node;
    return base && base->block->slot(base, index - palette->slots.count, slot);
}

const KilnBlock kiln_palette = {
    .name = "palette",
    .id = 3,
    .summary = "Named colours.",
    .details = "Any colour in the same document may be written as a slot's name in place of "
               "\"#rrggbb\". When two palettes have the same slot, the earlier one counts.",
    .determinism = KILN_LOOK,
    .params = &PaletteParams_type,
    .noun = "palette",
    .most = 8,
    .slot = palette_slot,
};
