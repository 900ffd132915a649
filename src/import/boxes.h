// Merges the many small boxes of a grid into few large ones.
#ifndef KILN_IMPORT_BOXES_H
#define KILN_IMPORT_BOXES_H

#include "import/level.h"

// Set `across`, `upward` or both, add boxes, merge, read `items`.
typedef struct BoxSet {
    bool across, upward; // The directions in which boxes may join.
    LevelBox *items;
    size_t count, capacity;
} BoxSet;

// Merges as it goes, to bound its memory. False when the boxes have proved too scattered to come
// down to anything like LEVEL_MAX_SOLIDS.
bool boxes_add(BoxSet *set, LevelBox box, KilnArena *arena);

// Joins rows before columns, so that a floor has no seam for a foot to catch on.
void boxes_merge(BoxSet *set);

#endif
