// Counts the numbers that each of a match's random streams gives on every tick.
#ifndef KILN_GATE_EXACT_DRAWS_H
#define KILN_GATE_EXACT_DRAWS_H

#include "kiln/game.h"

typedef struct Draws {
    KilnStreams streams, earlier;
    int32_t *counts; // For each stream, in the last tick. A tick that seeds one afresh counts none.
} Draws;

// The arena is a tool's. A game with no `streams` has none.
Draws draws_begin(const KilnGame *game, const KilnMatch *match, KilnArena *arena);

// Call it after each step.
void draws_count(Draws *draws, const KilnGame *game, const KilnMatch *match);

// The count of the stream that is kept there, or -1 if none is.
int32_t draws_at(const Draws *draws, const KilnWhere *where);

// "BLOCK.FIELD", or for the game's own just the field.
const char *where_name(const KilnWhere *where, KilnArena *arena);

#endif
