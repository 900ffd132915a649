// Moves two bodies from an arena, with its ledges and pits, on to a film's level floor.
#include "studio/motion/bout.h"

enum { FURTHEST = 28 * KILN_ONE, HIGHEST = 8 * KILN_ONE, UNEVEN = KILN_MILLI(100) };

// In the air, the ground is taken to slope evenly from where a body left it to where it lands.
// Returns whether it is of more than one level.
static bool find_ground(Sighting *sightings, KilnTicks length) {
    KilnTicks left = NO_TICK;
    bool uneven = false;
    for (KilnTicks landed = 0; landed <= length; landed++) {
        if (!sightings[landed].grounded) {
            continue;
        }
        KilnFix to = sightings[landed].ground;
        KilnFix from = left == NO_TICK ? to : sightings[left].ground;
        for (KilnTicks tick = left + 1; tick < landed; tick++) {
            sightings[tick].ground = kiln_lerp(from, to, kiln_div(tick - left, landed - left));
        }
        uneven |= kiln_abs(to - from) > UNEVEN;
        left = landed;
    }
    KilnFix last = sightings[kiln_max(left, 0)].ground;
    for (KilnTicks tick = left + 1; tick <= length; tick++) {
        sightings[tick].ground = last;
    }
    return uneven;
}

// It gets the bones' true lengths, which a ragdoll only comes near, and stays above the floor.
static KilnPosture into_set(Sighting sighting, KilnFix origin, int32_t side,
                            const KilnBodyFigures *body) {
    KilnPosture posture = sighting.posture;
    posture.facing *= side;
    for (KilnVec2 *joint = posture.joints; joint < posture.joints + KILN_JOINT_COUNT; joint++) {
        *joint = (KilnVec2){(joint->x - origin) * side, joint->y - sighting.ground};
    }
    KilnBones bones = kiln_bones_of(posture.joints);
    bones.hip.y = kiln_clamp(bones.hip.y, 0, HIGHEST);
    kiln_bones_place(&bones, body, posture.joints);
    KilnFix sunk = 0;
    for (KilnJoint joint = 0; joint < (KilnJoint)KILN_JOINT_COUNT; joint++) {
        KilnFix lowest = kiln_joint_clearance(body, joint) - body->limb / 2;
        sunk = kiln_max(sunk, lowest - posture.joints[joint].y);
    }
    bones.hip.y += sunk;
    kiln_bones_place(&bones, body, posture.joints);
    return posture;
}

bool bout_stage(Script *script, Sighting *const sightings[KILN_ROLE_COUNT], Notes *notes) {
    KilnTicks moment = kiln_max(script->impact, 0);
    const Sighting *killer = &sightings[KILN_KILLER][moment];
    const Sighting *victim = &sightings[KILN_VICTIM][moment];
    KilnFix origin = victim->posture.joints[KILN_JOINT_HIP].x;
    int32_t side = killer->posture.joints[KILN_JOINT_HIP].x <= origin ? 1 : -1;
    bool uneven = false;
    for (KilnRole role = 0; role < (KilnRole)KILN_ROLE_COUNT; role++) {
        uneven |= find_ground(sightings[role], script->length);
        script->tracks[role] = KILN_NEW(notes->arena, KilnPosture, (size_t)script->length + 1);
        for (KilnTicks tick = 0; tick <= script->length; tick++) {
            KilnPosture *posture = &script->tracks[role][tick];
            *posture = into_set(sightings[role][tick], origin, side, script->body);
            if (kiln_abs(posture->joints[KILN_JOINT_HIP].x) > FURTHEST) {
                return note_error(notes, "too-large",
                                  "Take a shorter stretch, with --from and --to.",
                                  "the %s goes over %dm from the set's origin",
                                  KilnRole_choices[role].name, FURTHEST / KILN_ONE);
            }
        }
    }
    if (side < 0) {
        note_choice(notes, "side", "a film has its killer on the left", "mirrored");
    }
    if (uneven || kiln_abs(killer->ground - victim->ground) > UNEVEN) {
        note_choice(notes, "floor", "the two stood at several heights, and a set has one",
                    "levelled");
    }
    return true;
}
