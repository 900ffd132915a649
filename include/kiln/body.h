// The figure that films pose: thirteen joints, seen from the side. Its sizes are the game's.
#ifndef KILN_BODY_H
#define KILN_BODY_H

#include "kiln/type.h"

KILN_API_BEGIN

// The front limbs are those that are drawn in front. The front hand holds a weapon.
#define KILN_JOINTS(V) \
    V(KILN_JOINT_HEAD, "head", "The middle of the head.") \
    V(KILN_JOINT_NECK, "neck", "Where the arms join.") \
    V(KILN_JOINT_HIP, "hip", "Where the legs join.") \
    V(KILN_JOINT_FRONT_ELBOW, "front-elbow", "Of the weapon arm.") \
    V(KILN_JOINT_FRONT_HAND, "front-hand", "It holds the weapon.") \
    V(KILN_JOINT_BACK_ELBOW, "back-elbow", "Of the other arm.") \
    V(KILN_JOINT_BACK_HAND, "back-hand", "Of the other arm.") \
    V(KILN_JOINT_FRONT_KNEE, "front-knee", "Of the leading leg.") \
    V(KILN_JOINT_FRONT_HEEL, "front-heel", "Of the leading leg.") \
    V(KILN_JOINT_FRONT_TOE, "front-toe", "Of the leading leg.") \
    V(KILN_JOINT_BACK_KNEE, "back-knee", "Of the other leg.") \
    V(KILN_JOINT_BACK_HEEL, "back-heel", "Of the other leg.") \
    V(KILN_JOINT_BACK_TOE, "back-toe", "Of the other leg.")
KILN_ENUM(KilnJoint, KILN_JOINTS);
KILN_OPTIONAL(KilnOptionalJoint, KilnJoint);

enum {
    KILN_JOINT_COUNT = KILN_JOINT_BACK_TOE + 1,
    KILN_WHOLE_BODY = (1 << KILN_JOINT_COUNT) - 1, // As a mask of KILN_KIND(joint).
};

#define KILN_FACES(V) \
    V(KILN_FACE_FIERCE, "fierce", "Eyes open, and frowning.") \
    V(KILN_FACE_HURT, "hurt", "Eyes screwed shut.") \
    V(KILN_FACE_OUT, "out", "Knocked out.") \
    V(KILN_FACE_SCARED, "scared", "Eyes wide.") \
    V(KILN_FACE_CALM, "calm", "Eyes closed.")
KILN_ENUM(KilnFace, KILN_FACES);

#define KILN_BONE_RANGE .unit = KILN_UNIT_LENGTH, .min = "2cm", .max = "2m"

#define KILN_BODY_FIGURES(F, R) \
    F(R, 1, KilnFix, neck, "From the neck to the middle of the head.", KILN_BONE_RANGE) \
    F(R, 2, KilnFix, spine, "From the hip to the neck.", KILN_BONE_RANGE) \
    F(R, 3, KilnFix, arm, "Each of an arm's two bones.", KILN_BONE_RANGE) \
    F(R, 4, KilnFix, leg, "Each of a leg's two bones.", KILN_BONE_RANGE) \
    F(R, 5, KilnFix, foot, "From the heel to the toe.", KILN_BONE_RANGE) \
    F(R, 6, KilnFix, head, "The head's radius.", KILN_BONE_RANGE) \
    F(R, 7, KilnFix, limb, "A limb's radius: how far its joints stay above the floor.", \
      KILN_BONE_RANGE)
KILN_RECORD(KilnBodyFigures, KILN_BODY_FIGURES);

// The other end of a joint's bone, toward the hip. The hip has no bone, and gives itself.
KilnJoint kiln_joint_parent(KilnJoint joint);

// A mask of the joint and all that hang from it.
uint32_t kiln_joint_branch(KilnJoint joint);

KilnFix kiln_bone_length(const KilnBodyFigures *body, KilnJoint joint);

// How high the joint is when it lies on the floor.
KilnFix kiln_joint_clearance(const KilnBodyFigures *body, KilnJoint joint);

// Where the middle joint of a limb of two equal bones goes. A tip that is out of reach is pulled
// in. With a `side` of 1 it bends anticlockwise of the line from root to tip, and with -1 the other
// way.
KilnVec2 kiln_limb_bend(KilnVec2 root, KilnVec2 *tip, KilnFix bone, int32_t side);

// A body in one tick.
typedef struct KilnPosture {
    KilnVec2 joints[KILN_JOINT_COUNT];
    KilnFix aim;    // Of its weapon, upward from straight ahead.
    int32_t facing; // 1 is right, and -1 left.
    KilnFace face;
    bool hidden;
    bool sudden; // It jumps here from the tick before, and is never shown on the way.
} KilnPosture;

// A posture's joints as the hip's place and the direction of each bone, which keeps their lengths.
typedef struct KilnBones {
    KilnVec2 hip;
    KilnFix angles[KILN_JOINT_COUNT]; // From each joint's parent to it. The hip's is unused.
} KilnBones;

KilnBones kiln_bones_of(const KilnVec2 joints[KILN_JOINT_COUNT]);
void kiln_bones_place(const KilnBones *bones, const KilnBodyFigures *body,
                      KilnVec2 joints[KILN_JOINT_COUNT]);

// Each bone turns the short way round.
KilnBones kiln_bones_blend(const KilnBones *from, const KilnBones *to, KilnFix share);

// The same angle, from minus half a turn to just under half a turn.
static inline KilnFix kiln_angle_wrap(KilnFix angle) {
    return (KilnFix)(((uint32_t)angle + KILN_ONE / 2) % KILN_ONE) - KILN_ONE / 2;
}

KILN_API_END

#endif
