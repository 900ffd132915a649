// A fighter as a film would pose it, for tools that make takes from a match.
#include "brawl/core/fight/pose.h"

#include <string.h>

KilnPosture match_posture(const KilnMatch *match, uint32_t player) {
    const Fighter *fighter = &match->now.round.fighters[player];
    KilnPosture posture = {.facing = fighter->facing < 0 ? -1 : 1, .face = KILN_FACE_OUT};
    if (fighter->health == 0) {
        memcpy(posture.joints, fighter->ragdoll.now, sizeof posture.joints);
        return posture;
    }
    Pose pose = pose_of(match, fighter);
    memcpy(posture.joints, pose.joints, sizeof posture.joints);
    posture.aim = pose.weapon_angle;
    posture.face = fighter->stun > 0 ? KILN_FACE_HURT : KILN_FACE_FIERCE;
    return posture;
}
