// Makes up whole films.
#ifndef KILN_TESTS_SCREENPLAY_H
#define KILN_TESTS_SCREENPLAY_H

#include "invent.h"

// A valid film called "film": a take, blocks of any kind that a film allows, a timeline, variants.
json_t *invent_film(const KilnEngine *engine, int seed, KilnArena *arena);

#endif
