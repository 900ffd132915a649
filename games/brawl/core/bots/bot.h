// A bot: it sees the match, and presses only what a player can.
#ifndef BRAWL_BOT_H
#define BRAWL_BOT_H

#include "brawl/core/bots/nav.h"

typedef struct Bot {
    KilnRandom random;
    KilnTicks phase; // Staggers the bots' thinking.

    // What it wants.
    int32_t enemy, item; // Or NOBODY.
    int32_t goal;        // A foothold, or NOWHERE.
    KilnTicks roaming;   // While this runs, the goal is a random place.

    int32_t errand;         // A zone to stand on or to strike, or NOWHERE.
    KilnTicks errand_ticks; // Until it gives that up, or has done it.
    KilnTicks fleeing;      // While this runs, the goal is a place of safety.

    // How it fights.
    KilnTicks sighted; // How long the enemy has been in view.
    KilnFix aim_error;
    int32_t sidestep;
    KilnTicks fruitless; // Since it last attacked.
    KilnTicks lurking;   // While this runs, it waits for the enemy to come.

    // How it travels.
    int32_t foothold; // The last that it stood by.
    int32_t route;    // Of that foothold, or NOWHERE.
    Progress progress;
    KilnTicks leaping; // While this runs, it holds jump to clear something unplanned.
    KilnTicks blocked;
    KilnFix highest_bank; // That it can leap on to from the liquid it is in, or INT32_MAX.
    KilnTicks waiting;    // While this runs, its way is shut.
    KilnTicks shut_out;   // How long that has been so.

    KilnVec2 last_progress;
    KilnTicks idle, ticks, stuck_ticks;
} Bot;

Bot bot_start(uint64_t seed);
KilnInput bot_think(KilnMatch *match, uint32_t player);

// The controls that take a bot to its goal, and from there straight toward `x`.
Controls bot_travel(const KilnMatch *match, Bot *bot, const Motion *motion, KilnFix x);

// Sends a bot to safety if it is in danger, or else on an errand if one is called for.
void bot_mind_map(const KilnMatch *match, Bot *bot, const Body *body);

// Steers toward x, but not off an edge or into danger.
KilnFix bot_edge_toward(const KilnMatch *match, const Body *body, KilnFix x);

#endif
