// Draws a match's frames, and counts what each block puts in them.
#ifndef KILN_GATE_CENSUS_H
#define KILN_GATE_CENSUS_H

#include "kiln/game.h"
#include "kiln/profile.h"

// Each array is by source: one more than the index of one of the document's nodes, or 0 for the
// rest, which is the game's own drawing and a film's arena.
typedef struct Census {
    bool film;
    KilnDrawList list;
    KilnColors sought;
    uint32_t source_count;
    uint32_t *shapes; // That can be seen: not clear, and not scaled to nothing.
    bool *stained;    // One of those has a sought colour, at any opacity.
} Census;

// A film is about a wound, so a red that is this near to blood in each channel reads as blood.
enum { FILM_BLOOD_TOLERANCE = 16 };

bool colors_hold(KilnColors colors, KilnColor color, int32_t tolerance);

// The arena is a tool's.
Census census_create(const KilnDocument *document, KilnColors sought, KilnArena *arena);

// Of the whole map, with no score or clock.
void census_take(Census *census, const KilnGame *game, const KilnMatch *match);

#endif
