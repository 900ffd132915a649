// A part of the arena, for the blocks that say what the camera shows.
#ifndef KILN_KITS_MAP_AREA_H
#define KILN_KITS_MAP_AREA_H

#include "kiln/block.h"

#define AREA(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre.", KILN_POINT) \
    F(R, 2, KilnVec2, size, "Width and height.", .unit = KILN_UNIT_LENGTH, .min = "1m", \
      .max = "2000m")
KILN_RECORD(Area, AREA);
KILN_OPTIONAL(OptionalArea, Area);

#endif
