// How a fighter runs, jumps, drops and climbs. Play and the bots' planning share this code.
#ifndef BRAWL_MOTION_H
#define BRAWL_MOTION_H

#include "brawl/core/move/body.h"

typedef struct Controls {
    KilnFix move; // -1 to 1.
    bool jump, up, down;
    bool stunned; // Nothing answers, and the body slides.
} Controls;

#define MOTION(F, R) \
    F(R, 1, Body, body, "Where it is.") \
    F(R, 2, KilnTicks, coyote, "A jump still works for this long after leaving the ground.") \
    F(R, 3, KilnTicks, buffered, "An early press still jumps if it lands within this long.") \
    F(R, 4, KilnTicks, dropping, "Ledges do not hold it for this long.") \
    F(R, 5, KilnBool, jump_held, "Last tick's button.") \
    F(R, 6, KilnBool, rising, "In a jump that letting go will cut short.") \
    F(R, 7, KilnBool, climbing, "On a ladder.")
KILN_RECORD(Motion, MOTION);

typedef enum Takeoff { TAKEOFF_NONE, TAKEOFF_JUMP, TAKEOFF_PAD } Takeoff;

Takeoff motion_step(const Terrain *terrain, const Physics *physics, Motion *motion,
                    Controls controls);

#endif
