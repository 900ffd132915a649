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

enum { FITTING_EVERY_DEED = KILN_KIND(KILN_DEED_IDLE) - 1 }; // That a model can be told to do.

// How a wearer is shown alone, for some time.
typedef struct Sitting {
    const char *pose;   // The name of one of the game's.
    const char *weapon; // The id of the one in hand, or NULL.
    bool provoked;      // It does every deed, twice a second.
    uint32_t extreme;   // See extremes.h. Zero leaves the item as it was written.
} Sitting;

// Of the first player. A pose that the game does not have is its first.
KilnModelDesc fitting_model(const KilnGame *game, const Sitting *sitting, KilnTicks time);

// A player who is dressed, and has been modelled for at least a tick. The game has `observe`.
typedef struct Fitted {
    const KilnOutfit *outfit;
    const KilnConduct *last;
} Fitted;

Fitted fitting_wearer(const KilnGame *game, const KilnMatch *match, uint32_t player);

#define FITTING_STREAK 1.0F // The length of a bullet's.

// These append, about the origin, what such a player has apart from their body: a plate, and what
// the skin of the weapon in their hand has of some kind, if it has any.
void fitting_draw_plate(const KilnGame *game, const KilnMatch *match, uint32_t player,
                        KilnDrawList *list);
bool fitting_draw_flourish(const KilnGame *game, const KilnMatch *match, uint32_t player,
                           KilnFlourishKind kind, KilnDrawList *list);

bool fitting_wanted(const KilnPack *pack); // Whether it has a cosmetic.

// The part of the game that a fitting needs and does not find, or NULL.
const char *fitting_lacks(const KilnGame *game);

#endif
