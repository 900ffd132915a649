// One body's recorded movement. Each list has a first value and then a change for each tick, so
// that most numbers take one byte in a pack, and it holds angles, so that no bone can stretch.
#include "kits/film/take/motion.h"

enum {
    STEPS_IN_A_TURN = 4096,
    MOST_FRAMES = KILN_LONGEST_TAKE + 1,
    FURTHEST = 30000, // Millimetres.
};

KILN_LIST(Changes, KilnInt);
KILN_LIST(Turns, KilnTicks);

#define CHANGES .min = "-30000", .max = "30000", .most = MOST_FRAMES

#define BONE(F, R) \
    F(R, 1, KilnJoint, joint, "The far end of the bone.") \
    F(R, 2, Changes, angle, "The way that it points, anticlockwise from the right.", CHANGES, \
      .fewest = 2)
KILN_RECORD(Bone, BONE);
KILN_LIST(Bones, Bone);

#define MOTION_PARAMS(F, R) \
    F(R, 1, Changes, x, "The hip, to the right, in millimetres.", CHANGES, .fewest = 2) \
    F(R, 2, Changes, y, "The hip, above the floor.", CHANGES, .fewest = 2) \
    F(R, 3, Bones, bones, "One for each joint but the hip.", .fewest = KILN_JOINT_COUNT - 1, \
      .most = KILN_JOINT_COUNT - 1) \
    F(R, 4, Changes, aim, \
      "The weapon, upward from straight ahead. If left out, it is in line with the forearm.", \
      CHANGES) \
    F(R, 5, Turns, turns, "When the body turns to face the other way. It starts facing right.", \
      .max = "12s", .most = 128)
KILN_RECORD(MotionParams, MOTION_PARAMS);

static void check_count(KilnCheck *check, const Changes *changes, uint32_t frames) {
    if (changes->count != frames) {
        const char *message = kiln_arena_print(check->arena, "this has %u numbers, and x has %u",
                                               (unsigned)changes->count, (unsigned)frames);
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*changes), "uneven", message,
                                               "Give each list one number for each tick."});
    }
}

static void motion_check(KilnCheck *check, const void *params) {
    const MotionParams *motion = params;
    uint32_t seen = KILN_KIND(KILN_JOINT_HIP);
    check_count(check, &motion->y, motion->x.count);
    if (motion->aim.count > 0) {
        check_count(check, &motion->aim, motion->x.count);
    }
    for (const Bone *bone = motion->bones.items; bone < motion->bones.items + motion->bones.count;
         bone++) {
        check_count(check, &bone->angle, motion->x.count);
        if (seen & KILN_KIND(bone->joint)) {
            kiln_check_report(check, (KilnProblem){KILN_PLACE(bone->joint), "duplicate-id",
                                                   "this joint has no bone, or has one already",
                                                   "List each joint but the hip once."});
        }
        seen |= KILN_KIND(bone->joint);
    }
}

KilnTicks kiln_motion_length(const KilnNode *motion) {
    return (KilnTicks)((const MotionParams *)motion->params)->x.count - 1;
}

static int32_t change_at(Changes changes, KilnTicks frame) {
    return (uint32_t)frame < changes.count ? changes.items[frame] : 0;
}

static KilnFix angle_change(Changes changes, KilnTicks frame) {
    return change_at(changes, frame) * (KILN_ONE / STEPS_IN_A_TURN);
}

static int32_t facing_at(const MotionParams *motion, KilnTicks frame) {
    int32_t facing = 1;
    for (uint32_t i = 0; i < motion->turns.count; i++) {
        facing *= motion->turns.items[i] <= frame ? -1 : 1;
    }
    return facing;
}

void kiln_motion_play(const KilnNode *motion, const KilnBodyFigures *body, KilnTicks first,
                      KilnTicks count, KilnPosture *postures) {
    const MotionParams *params = motion->params;
    KilnBones bones = {0};
    KilnVec2 hip = {0};
    KilnFix aim = 0;
    for (KilnTicks frame = 0; frame < first + count; frame++) {
        hip.x = frame <= first
                    ? 0
                    : kiln_clamp(hip.x + change_at(params->x, frame), -FURTHEST, FURTHEST);
        hip.y = kiln_clamp(hip.y + change_at(params->y, frame), -FURTHEST, FURTHEST);
        aim = kiln_angle_wrap(aim + angle_change(params->aim, frame));
        for (uint32_t i = 0; i < params->bones.count; i++) {
            KilnFix *angle = &bones.angles[params->bones.items[i].joint];
            *angle = kiln_angle_wrap(*angle + angle_change(params->bones.items[i].angle, frame));
        }
        if (frame < first) {
            continue;
        }
        KilnPosture *posture = &postures[frame - first];
        KilnFix forearm = bones.angles[KILN_JOINT_FRONT_HAND];
        *posture = (KilnPosture){.facing = facing_at(params, frame)};
        posture->aim = params->aim.count > 0 ? aim
                       : posture->facing > 0 ? forearm
                                             : kiln_angle_wrap(KILN_ONE / 2 - forearm);
        bones.hip = (KilnVec2){KILN_MILLI(hip.x), KILN_MILLI(hip.y)};
        kiln_bones_place(&bones, body, posture->joints);
    }
}

const KilnBlock kiln_motion = {
    .name = "motion",
    .id = 2,
    .summary = "One body's recorded movement, a frame for each tick.",
    .known_as = "mocap, motion capture, animation clip, BVH, FBX, glTF",
    .details = "`kiln import motion` writes it, and a film.take's key plays it. Each list starts "
               "with a value, and goes on with the change in each tick. Angles are in 4096ths of a "
               "turn. The bones have the lengths of the game's profile.body.",
    .determinism = KILN_SIM,
    .params = &MotionParams_type,
    .kinds = "film motion",
    .noun = "motion",
    .check = motion_check,
};
