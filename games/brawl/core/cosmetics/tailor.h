// What the hand-written cosmetics are made with: tables of patches, and the code that draws them.
// Nothing in this folder uses a block of Kiln's kits. docs/proof.md says why that matters.
#ifndef BRAWL_COSMETICS_TAILOR_H
#define BRAWL_COSMETICS_TAILOR_H

#include "brawl/core/films/reel.h"
#include "kiln/wear_art.h"

enum { SEAM = 0x1b1730, MOST_PATCH_POINTS = 23 }; // The first is the colour of outlines.

typedef enum PatchKind { PANEL, CORD, BEAD, SPARKLE } PatchKind;

// One piece of flat art, in millimetres.
typedef struct Patch {
    PatchKind kind;
    uint32_t color, lower; // With the second, it shades to that from top to bottom.
    int16_t size;          // The width of a cord, or the radius of a bead or a sparkle.
    int16_t seam;          // The width of its outline, if it has one. A sparkle has none.
    const int16_t *points; // An x and a y for each corner or bend, or for its middle.
    uint32_t count;
} Patch;

#define THROUGH(...) \
    .points = (const int16_t[]){__VA_ARGS__}, .count = KILN_COUNT(((int16_t[]){__VA_ARGS__})) / 2

typedef struct Patchwork {
    const Patch *patches;
    uint32_t count;
} Patchwork;

#define PATCHWORK(patches) \
    { patches, KILN_COUNT(patches) }

// What they count as against a budget.
uint32_t patchwork_shapes(Patchwork work);

// For `prepare`. NULL when there is no memory.
const KilnPicture *patchwork_keep(KilnCanvas *canvas, Patchwork work);

// Draws a picture on each of an anchor's mounts, if this is the depth for it.
void pin_on(const KilnCanvas *canvas, const KilnPicture *picture, KilnAnchor anchor,
            KilnDepth depth, KilnTransform place);

// New colours for one outlined part of a weapon, as for a patch.
typedef struct Paintwork {
    uint32_t color, lower;
} Paintwork;

// For `prepare`: a skin's weapon, with a coat for each of its parts. NULL when there is no memory.
const KilnPicture *weapon_repaint(KilnCanvas *canvas, const Paintwork *coats, uint32_t count);

// What a shop says of an item.
typedef struct Label {
    KilnWearSlot slot;
    KilnRarity rarity;
    const char *description;
    uint32_t showcase;
    const char *weapon; // Of a skin.
} Label;

void label_sew(KilnTailoring *tailoring, const Label *label);

// The ribbon that an anchor has left behind it for as long as its wearer can recall.
void trail_from(const KilnCanvas *canvas, KilnRibbon ribbon, KilnAnchor anchor, KilnTicks life);

#define GARMENT_BLOCK(id, kind) \
    .name = "brawl." id, .kinds = (kind), .determinism = KILN_LOOK, .params = &no_parameters, \
    .presence = KILN_REQUIRED_BLOCK, .most = 1

#define GARMENT_HOOKS(...) \
    .wear = &(const KilnWearHooks) { \
        __VA_ARGS__ \
    }

#endif
