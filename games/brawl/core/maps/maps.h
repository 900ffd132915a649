// Brawl's own maps, which are written in C. Each is one block, in a kind of document of its own.
#ifndef BRAWL_MAPS_H
#define BRAWL_MAPS_H

#include "kiln/block.h"

extern const KilnKit brawl_map_kit;

#endif
