// The art of colliders that move: each is painted once, as a solid would be, and placed each frame.
#ifndef KILN_KITS_MAP_ART_PARTS_H
#define KILN_KITS_MAP_ART_PARTS_H

#include "kits/map/style.h"

enum { PART_SHAPES = 24 }; // What one counts as.

// For a block's `prepare`. With a `look`, that is drawn at the bottom centre of each in place of
// the material.
const void *kiln_parts_record(KilnCanvas *canvas, Material material, KilnRef look);

// From where the scene has a collider to where it is now.
KilnTransform kiln_part_place(const KilnCanvas *canvas, uint32_t index);

void kiln_part_draw(const KilnCanvas *canvas, uint32_t index, KilnTransform place, float opacity);

// Its outline alone, for one that is absent or about to be.
void kiln_part_outline(const KilnCanvas *canvas, uint32_t index, KilnTransform place,
                       KilnColor color);

// Up to six cracks, as `damage` goes from 0 to 1.
void kiln_part_cracks(const KilnCanvas *canvas, uint32_t index, KilnTransform place, float damage);

// How something that is about to give way trembles, `time` into that.
KilnTransform kiln_part_tremble(KilnTransform place, KilnTicks time, float metres);

// Chunks of a collider that broke `age` ago, flying apart and fading.
enum { DEBRIS_TICKS = 45 };
void kiln_part_debris(const KilnCanvas *canvas, uint32_t index, int32_t chunks, KilnTicks age);

#endif
