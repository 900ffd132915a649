// Puts cosmetics on a game's players, for tools to see them worn.
#ifndef KILN_GATE_FITTING_H
#define KILN_GATE_FITTING_H

#include "kiln/game.h"

// `item` describes a cosmetic as if it were a map: its pack, its id and its libraries. This adds it
// to a loadout. The memory is a tool's.
void fitting_add(KilnLoadout *loadout, const KilnStageDesc *item, KilnArena *memory);

// Dresses each of the first `players` of a drawn match.
KilnStatus fitting_dress(const KilnGame *game, KilnMatch *match, uint32_t players,
                         const KilnLoadout *loadout, KilnError *error);

// The first of the game's poses in which it shows, and the first weapon that it is a skin for, or
// NULL for an item of any other slot.
uint32_t fitting_pose(const KilnGame *game, const KilnCosmetic *cosmetic);
const KilnNode *fitting_weapon(const KilnEngine *engine, const KilnCosmetic *cosmetic);

// The part of the game that a fitting needs and does not find, or NULL.
const char *fitting_lacks(const KilnGame *game);

#endif
