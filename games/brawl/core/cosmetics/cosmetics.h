// Brawl's own cosmetics, which are written in C. Each is a kind of document of its own.
#ifndef BRAWL_COSMETICS_H
#define BRAWL_COSMETICS_H

#include "kiln/block.h"

extern const KilnKit brawl_cosmetic_kit;

#endif
