// What other map blocks need to know about the arena's frame.
#ifndef KILN_KITS_MAP_FRAME_H
#define KILN_KITS_MAP_FRAME_H

#include "kiln/block.h"

// The map must be valid.
KilnFrame kiln_map_frame_of(const KilnDocument *document);

// Reports a parameter that lies beyond the walls or the kill area.
void kiln_map_check_inside(KilnCheck *check, const KilnVec2 *point);

// Reports a box that reaches more than 1,000 m from the origin, and returns whether it is within.
bool kiln_map_check_extent(KilnCheck *check, KilnBox box);

#endif
