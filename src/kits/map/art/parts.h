// The art of colliders that move: each is painted once, as a solid would be, and placed each frame.
#ifndef KILN_KITS_MAP_ART_PARTS_H
#define KILN_KITS_MAP_ART_PARTS_H

#include "kits/map/art/surface.h"

enum { PART_SHAPES = 24 }; // What one counts as.

// For a block's `prepare`. With a `look`, that is drawn at the bottom centre of each in place of
// the material.
const void *kiln_parts_record(KilnCanvas *canvas, KilnMaterial material, KilnRef look);

// Clears the canvas's list.
KilnSlab kiln_slab_record(KilnCanvas *canvas, const KilnCollider *collider, const Finish *finish);

static inline const KilnSlab *kiln_part(const KilnCanvas *canvas, uint32_t index) {
    return (const KilnSlab *)canvas->prepared + index;
}

// From where the scene has a collider to where it is now.
KilnTransform kiln_part_place(const KilnCanvas *canvas, uint32_t index);

static inline void kiln_part_draw(const KilnCanvas *canvas, uint32_t index, KilnTransform place,
                                  float opacity) {
    kiln_art_slab(canvas->list, kiln_part(canvas, index), place, opacity);
}

// Its outline alone, for one that is absent or about to be.
void kiln_part_outline(const KilnCanvas *canvas, uint32_t index, KilnTransform place,
                       KilnColor color);

// How something that is about to give way trembles, `time` into that.
KilnTransform kiln_part_tremble(KilnTransform place, KilnTicks time, float metres);

#endif
