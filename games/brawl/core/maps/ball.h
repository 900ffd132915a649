// A solid, spiked ball on a chain, which swings by the round's clock.
#ifndef BRAWL_MAPS_BALL_H
#define BRAWL_MAPS_BALL_H

#include "brawl/core/maps/fittings.h"

enum { BALL_SIDES = 8, BALL_ZONES = 2 };

typedef struct Ball {
    KilnVec2 pivot;
    KilnFix chain, radius;
    KilnFix swing; // In turns: first to the right, if positive.
    KilnTicks period;
    KilnTicks lowering; // It warns while it is let down.
    KilnTicks lasts;    // Before it is hoisted again. Zero is for ever.
    int32_t damage;
    KilnFix knock;
} Ball;

#define WINCH(F, R) \
    F(R, 1, Threat, threat, "What its ball is doing.") \
    F(R, 2, KilnTicks, time, "Since it began to.") \
    F(R, 3, KilnFix, paid_out, "From 0, hoisted, to 1.") \
    F(R, 4, Bruises, bruises, "What the ball has just struck.")
KILN_RECORD(Winch, WINCH);

// Adds one collider, and BALL_ZONES zones.
void ball_build(KilnBuild *build, const Ball *ball);

// `zones` are the ball's own. A call lets it down, if it is hoisted.
void ball_step(KilnStep *step, const Ball *ball, Winch *winch, const KilnZone *zones, bool called);
void ball_pose(const Ball *ball, const Winch *winch, KilnTicks tick, KilnMotion *motion,
               KilnZone *zones);

// Where it is from its pivot, and how it hangs.
KilnStop ball_at(const Ball *ball, KilnTicks tick, KilnFix paid_out);

#endif
