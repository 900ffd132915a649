// Named colours.
#include "kits/common/palette.h"

#define PALETTE_PARAMS(F, R) \
    F(R, 1, NamedColors, slots, "A colour for each name.", .most = 256) \
    F(R, 2, KilnRef, base, "A palette that supplies the slots that this one lacks.", \
      .to = "palette", .def = "")
KILN_RECORD(PaletteParams, PALETTE_PARAMS);

bool kiln_palette_slot(NamedColors colors, const KilnNode *base, uint32_t index, KilnSlot *slot) {
    if (index < colors.count) {
        *slot = (KilnSlot){colors.items[index].name, colors.items[index].color};
        return true;
    }
    return base && base->block->slot(base, index - colors.count, slot);
}

static bool palette_slot(const KilnNode *node, uint32_t index, KilnSlot *slot) {
    const PaletteParams *palette = node->params;
    return kiln_palette_slot(palette->slots, palette->base.node, index, slot);
}

const KilnBlock kiln_palette = {
    .name = "palette",
    .id = 3,
    .summary = "Named colours.",
    .known_as = "colors, colour scheme, recolour, tint",
    .details = "Any colour in the same document may be written as a slot's name in place of "
               "\"#rrggbb\". When two palettes have the same slot, the earlier one counts.",
    .determinism = KILN_LOOK,
    .params = &PaletteParams_type,
    .noun = "palette",
    .most = 8,
    .slot = palette_slot,
};
