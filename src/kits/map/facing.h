// The four ways that a fitting can point. Left and right come first, so that mirroring swaps them.
#ifndef KILN_KITS_MAP_FACING_H
#define KILN_KITS_MAP_FACING_H

#include "kiln/block.h"

#define FACINGS(V) \
    V(FACING_LEFT, "left", "As from a wall on its right.") \
    V(FACING_RIGHT, "right", "As from a wall on its left.") \
    V(FACING_UP, "up", "As from a floor.") \
    V(FACING_DOWN, "down", "As from a roof.")
KILN_ENUM(Facing, FACINGS);

// One metre long.
static inline KilnVec2 kiln_facing_direction(Facing facing) {
    static const KilnVec2 directions[] = {
        {-KILN_ONE, 0}, {KILN_ONE, 0}, {0, KILN_ONE}, {0, -KILN_ONE}};
    return directions[facing];
}

#endif
