// Brawl's own maps, which are written in C. Each is one block, in a kind of document of its own.
#ifndef BRAWL_MAPS_H
#define BRAWL_MAPS_H

#include "kiln/block.h"
#include "kiln/game.h"

enum { BRAWL_MAP_COUNT = 3 };

extern const KilnKit brawl_map_kit;
extern const KilnBuiltin brawl_maps[BRAWL_MAP_COUNT];

#endif
