// Where imported art is worn, and the blocks that make a cosmetic of it.
#ifndef KILN_STUDIO_SVG_WEARING_H
#define KILN_STUDIO_SVG_WEARING_H

#include "import/svg/fit.h"
#include "kiln/wear.h"
#include "studio/command.h"

typedef struct Wearing {
    KilnWearSlot slot;
    KilnAnchor anchor;
    const KilnNode *weapon; // The one that it replaces, or NULL.
    uint32_t budget;        // In shapes, for each place that it is drawn.
} Wearing;

// Reads --slot, --on and --weapon, and says where the art must go.
bool wearing_read(Call *call, Wearing *wearing, SvgFitting *fitting);

// Adds to a list of blocks that has a rig called "main".
void wearing_add_blocks(const Wearing *wearing, json_t *blocks);

#endif
