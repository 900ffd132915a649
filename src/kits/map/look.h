// What the weather needs to know about the map's look.
#ifndef KILN_KITS_MAP_LOOK_H
#define KILN_KITS_MAP_LOOK_H

#include "kiln/block.h"

enum { MOONLIGHT = 0x5560a6 }; // What lights the deepest night.

bool kiln_map_night_is_locked(const KilnDocument *map);

#endif
