// What the parts of the runtime that wear cosmetics share.
#ifndef KILN_RUNTIME_WEAR_OUTFIT_H
#define KILN_RUNTIME_WEAR_OUTFIT_H

#include "kiln/wear.h"
#include "runtime/scenery.h"

// One item of an outfit.
typedef struct KilnGarment {
    const KilnCosmetic *cosmetic;
    KilnScene *scene;
    KilnScenery *scenery;
    KilnWorld *world;
    uint32_t weapons; // Of a skin: a bit for each that no earlier one of the loadout has.
    bool covered;     // It is a colour, and there are clothes over it.
    KilnRect extent;  // Of what a film can knock off, about the middle of an upright head.

    // How its blocks fare on the occasion that was last metered. Zero leaves one out, and any other
    // number is one more than its ration.
    uint32_t *allowances;
} KilnGarment;

// What the garments' allowances were worked out for.
typedef struct KilnMetering {
    bool done;
    KilnOccasion occasion;
    const KilnNode *weapon;
    KilnOutfitMeter meter;
} KilnMetering;

struct KilnOutfit {
    KilnArena arena;
    KilnTier tier;
    uint32_t budget;
    uint64_t identity; // The same for the same loadout.
    KilnLibrary *packs;
    uint32_t pack_count;
    KilnGarment garments[KILN_MAX_WORN]; // In order of slot.
    uint32_t count;
    KilnMetering *metering;
    KilnRecollection past;
};

// For a loop over the nodes of a cosmetic that have some hook.
#define KILN_EACH_WORN(node, document, hook) \
    for (const KilnNode *node = (document)->nodes; \
         node < (document)->nodes + (document)->node_count; node++) \
        if (node->block->wear && node->block->wear->hook)

bool kiln_garment_shows(const KilnGarment *garment, KilnOccasion occasion, const KilnNode *weapon);

// Finds its extent. False when there is no memory.
bool kiln_garment_measure(const KilnOutfit *outfit, KilnGarment *garment);

// Where a film has knocked art of some extent that was on a body's head: a head alone, for it to be
// drawn on. False while it is still on.
bool kiln_loose_head(const KilnActor *actor, KilnRect extent, KilnActor *head);

#endif
