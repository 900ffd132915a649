// The cosmetic kit: the blocks that a skin is made of.
#include "kiln/wear.h"
#include "kits/kits.h"

#define BLOCKS(B) \
    B(kiln_cos_item) \
    B(kiln_cos_art) \
    B(kiln_cos_premium) \
    B(kiln_cos_filmrule) \
    B(kiln_mat_layers) \
    B(kiln_mat_pattern) \
    B(kiln_mat_animate) \
    B(kiln_cos_anchors) \
    B(kiln_cos_react) \
    B(kiln_cos_emitter) \
    B(kiln_cos_ribbon) \
    B(kiln_cos_aura)

BLOCKS(KILN_DECLARE_BLOCK)
static const KilnBlock *const blocks[] = {BLOCKS(KILN_LIST_BLOCK)};

static const KilnKind cosmetic = {"cosmetic", 1, "Something that a player wears.",
                                  KILN_COSMETIC_KIND};
static const KilnKind *const kinds[] = {&cosmetic};

const KilnKit kiln_cosmetic_kit = {"cosmetic",         1,     blocks,
                                   KILN_COUNT(blocks), kinds, KILN_COUNT(kinds)};
