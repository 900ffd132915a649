// A standing fighter's joints, worked out from its state. It is integer, because a ragdoll starts
// from it.
#ifndef BRAWL_POSE_H
#define BRAWL_POSE_H

#include "brawl/core/fight/fight.h"

enum {
    NECK_LENGTH = KILN_MILLI(240),
    SPINE_LENGTH = KILN_MILLI(500),
    ARM_BONE = KILN_MILLI(310),
    LEG_BONE = KILN_MILLI(430),
    FOOT_LENGTH = KILN_MILLI(120),
    CHEER_DELAY = 20, // Ticks after a win.
};

typedef struct Pose {
    Joints joints;
    KilnFix weapon_angle; // From straight ahead, upward.
} Pose;

Pose pose_of(const KilnMatch *match, const Fighter *fighter);

#endif
