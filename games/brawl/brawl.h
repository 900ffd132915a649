// Brawl, Kiln's reference game: stick fighters, weapons and rounds.
#ifndef BRAWL_H
#define BRAWL_H

#include "kiln/app.h"

// The bits of KilnInput.buttons.
enum {
    BRAWL_JUMP = 1,   // Held for a higher jump.
    BRAWL_ATTACK = 2, // Fires, slashes or punches.
    BRAWL_KICK = 4,
    BRAWL_THROW = 8,
    BRAWL_RELOAD = 16,
};

// KilnInput.axes, each from -32767 to 32767. Up climbs, and down drops through a ledge. With no
// aim, a fighter faces the way that it moves.
enum { BRAWL_MOVE_X, BRAWL_MOVE_Y, BRAWL_AIM_X, BRAWL_AIM_Y };

extern const KilnGame brawl_game;
extern const KilnApp brawl_app;

#endif
