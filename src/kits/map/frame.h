// What other map blocks need to know about the arena's frame.
#ifndef KILN_KITS_MAP_FRAME_H
#define KILN_KITS_MAP_FRAME_H

#include "kiln/block.h"

// False when the map has no frame, which the validator reports.
bool kiln_map_frame_of(const KilnDocument *document, KilnFrame *frame);

// Reports a box that reaches more than 1,000 m from the origin, and returns whether it is within.
bool kiln_map_check_extent(KilnCheck *check, KilnBox box);

#endif
