// Tries a route by simulating a fighter along it, and notes what it depends on.
#ifndef BRAWL_TRIAL_H
#define BRAWL_TRIAL_H

#include "brawl/core/bots/nav.h"

enum { MOST_GUARDS = 8, DEADLY_TICKS = 20 * KILN_TICK_RATE };

typedef struct Explorer {
    Nav *nav;
    Terrain *terrain;
    const Physics *physics;
    KilnArena *arena;

    // What is left. Counted, not timed, so that every machine finds the same routes.
    int64_t effort;

    // Of the last trial.
    Guard guards[MOST_GUARDS];
    uint8_t guard_count;
    bool deadly;
} Explorer;

// Plays a route from `progress` until it ends or reaches `goal`. Gives the ticks taken, or 0.
int32_t trial_play(Explorer *explorer, const Route *route, Motion *motion, Progress progress,
                   Leg goal);

// Plays a route to its end, and fills in where that was and what it costs.
bool trial_lands(Explorer *explorer, Route *route, Body from, Progress progress);

// The route with the guards of the last trial.
Route trial_keep(const Explorer *explorer, Route route);

// The bumper or portal that a fighter there would meet, or NULL.
const KilnZone *trial_thrower(const Terrain *terrain, KilnBox box);

// Whether a danger lies there whenever hazards are on.
bool trial_is_deadly(const Terrain *terrain, KilnBox box);

#endif
