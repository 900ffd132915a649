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

// How a wearer is shown alone, for some time.
typedef struct Sitting {
    const char *pose;   // The name of one of the game's.
    const char *weapon; // The id of the one in hand, or NULL.
    bool provoked;      // It does every deed, twice a second.
    uint32_t extreme;   // See extremes.h. Zero leaves the item as it was written.
} Sitting;

bool fitting_wanted(const KilnPack *pack); // Whether it has a cosmetic.

// The part of the game that a fitting needs and does not find, or NULL.
const char *fitting_lacks(const KilnGame *game);

#endif
