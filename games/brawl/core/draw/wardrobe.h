// What each player wears. The match tells their outfits what they do, and reads nothing back.
#ifndef BRAWL_WARDROBE_H
#define BRAWL_WARDROBE_H

#include "kiln/game.h"

KilnStatus wardrobe_dress(KilnMatch *match, uint32_t player, const KilnLoadout *loadout,
                          KilnError *error);
void wardrobe_close(KilnMatch *match);
void wardrobe_restart(KilnMatch *match);
void wardrobe_step(KilnMatch *match); // After a tick.
void wardrobe_copy(KilnMatch *match, const KilnMatch *from);

// NULL for NOBODY, and for a player who wears nothing.
const KilnOutfit *outfit_of(const KilnMatch *match, int32_t player);

#endif
