// Draws a match's frames, and counts what each block puts in them.
#ifndef KILN_GATE_CENSUS_H
#define KILN_GATE_CENSUS_H

#include "kiln/game.h"
#include "kiln/profile.h"

// Each array is by source: one more than the index of one of the document's nodes, or 0 for the
// rest, which is the game's own drawing, and the arena of a film or a cosmetic.
typedef struct Census {
    bool film, worn;
    KilnDrawList list;
    KilnColors sought;
    uint32_t source_count;
    uint32_t *shapes; // That can be seen: not clear, and not scaled to nothing.
    bool *stained;    // One of those has a sought colour, at any opacity, or a glaze that has.
} Census;

// A film is about a wound, so a red that is this near to blood in each channel reads as blood.
enum { FILM_BLOOD_TOLERANCE = 16 };

bool colors_hold(KilnColors colors, KilnColor color, int32_t tolerance);

// The arena is a tool's.
Census census_create(const KilnDocument *document, KilnColors sought, KilnArena *arena);

// Of the whole map, with no score or clock.
void census_take(Census *census, const KilnGame *game, const KilnMatch *match);

// One with no list of its own, and the count of a frame that keeps its origins.
Census census_tally(const KilnDocument *document, KilnColors sought, KilnArena *arena);
void census_count(Census *census, const KilnDrawList *frame);

#endif
