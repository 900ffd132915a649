// Brawl's own films, which are written in C. Each is one block, in a kind of document of its own.
#ifndef BRAWL_FILMS_H
#define BRAWL_FILMS_H

#include "kiln/block.h"

extern const KilnKit brawl_film_kit;

#endif
