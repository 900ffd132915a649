// Holds a worn cosmetic's wires and formulas at the ends of what they could ever be, so that a
// check need not find the moment at which they are.
//
// Extreme 0 leaves them alone. 1 has every wire on and every number at its most, and 2 the
// opposite. Then each block that can change is at its most while the rest are at their least, and
// later ones are mixtures, with numbers in between. What a variant settles is never held.
#ifndef KILN_GATE_EXTREMES_H
#define KILN_GATE_EXTREMES_H

#include "kiln/game.h"

enum {
    EXTREME_NONE,
    EXTREME_MOST,
    EXTREME_LEAST,
    MOST_EXTREMES = 1000,

    // Only the wires from the clock and from the wearer are held, and on. All that moves goes on
    // moving.
    EXTREME_UNCONDITIONAL = MOST_EXTREMES,
};

// How many there are before the mixtures. It is 1 when nothing can change.
uint32_t extremes_count(const KilnDocument *document);

// Whether any wire is from the clock or from the wearer.
bool extremes_has_conditions(const KilnDocument *document);

// For all that an outfit has, which may be NULL, for as long as it lasts.
void extremes_hold_outfit(const KilnOutfit *outfit, uint32_t extreme);

// The same for what a player wears. Unless the extreme is 0, the game has `observe`.
void extremes_hold(const KilnGame *game, KilnMatch *match, uint32_t player, uint32_t extreme);

#endif
