// The ground that no player can get to.
#ifndef KILN_GATE_GROUND_H
#define KILN_GATE_GROUND_H

#include "kiln/game.h"

// Footholds that a player could walk between, if only one could get there.
typedef struct Stretch {
    KilnVec2 from, to;    // Its left and right ends.
    const KilnNode *node; // What it is the top of, or NULL.
} Stretch;

typedef struct Stretches {
    Stretch *items;
    size_t count;
} Stretches;

// Leaves out what lies beyond the camera's view. The arena is a tool's.
Stretches ground_unreachable(const KilnScene *scene, KilnSurvey survey, KilnArena *arena);

#endif
