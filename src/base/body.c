#include "kiln/body.h"

static const KilnJoint parents[KILN_JOINT_COUNT] = {
    [KILN_JOINT_HEAD] = KILN_JOINT_NECK,
    [KILN_JOINT_NECK] = KILN_JOINT_HIP,
    [KILN_JOINT_HIP] = KILN_JOINT_HIP,
    [KILN_JOINT_FRONT_ELBOW] = KILN_JOINT_NECK,
    [KILN_JOINT_FRONT_HAND] = KILN_JOINT_FRONT_ELBOW,
    [KILN_JOINT_BACK_ELBOW] = KILN_JOINT_NECK,
    [KILN_JOINT_BACK_HAND] = KILN_JOINT_BACK_ELBOW,
    [KILN_JOINT_FRONT_KNEE] = KILN_JOINT_HIP,
    [KILN_JOINT_FRONT_HEEL] = KILN_JOINT_FRONT_KNEE,
    [KILN_JOINT_FRONT_TOE] = KILN_JOINT_FRONT_HEEL,
    [KILN_JOINT_BACK_KNEE] = KILN_JOINT_HIP,
    [KILN_JOINT_BACK_HEEL] = KILN_JOINT_BACK_KNEE,
    [KILN_JOINT_BACK_TOE] = KILN_JOINT_BACK_HEEL,
};

KilnJoint kiln_joint_parent(KilnJoint joint) {
    return parents[joint];
}

uint32_t kiln_joint_branch(KilnJoint joint) {
    uint32_t branch = 0;
    for (KilnJoint tip = 0; tip < (KilnJoint)KILN_JOINT_COUNT; tip++) {
        KilnJoint above = tip;
        while (above != joint && above != KILN_JOINT_HIP) {
            above = parents[above];
        }
        branch |= above == joint ? KILN_KIND(tip) : 0;
    }
    return branch;
}

KilnFix kiln_bone_length(const KilnBodyFigures *body, KilnJoint joint) {
    switch (joint) {
    case KILN_JOINT_HEAD:
        return body->neck;
    case KILN_JOINT_NECK:
        return body->spine;
    case KILN_JOINT_HIP:
        return 0;
    case KILN_JOINT_FRONT_TOE:
    case KILN_JOINT_BACK_TOE:
        return body->foot;
    default:
        return joint < KILN_JOINT_FRONT_KNEE ? body->arm : body->leg;
    }
}

// The trunk is half as thick again as a limb.
KilnFix kiln_joint_clearance(const KilnBodyFigures *body, KilnJoint joint) {
    return joint == KILN_JOINT_HEAD  ? body->head
           : joint <= KILN_JOINT_HIP ? body->limb * 3 / 2
                                     : body->limb;
}

KilnVec2 kiln_limb_bend(KilnVec2 root, KilnVec2 *tip, KilnFix bone, int32_t side) {
    KilnVec2 span = kiln_vec2_sub(*tip, root);
    span = span.x == 0 && span.y == 0 ? (KilnVec2){0, -1} : span;
    KilnFix reach = kiln_clamp(kiln_vec2_length(span), bone / 16, 2 * bone);
    span = kiln_vec2_resize(span, reach);
    *tip = kiln_vec2_add(root, span);

    int64_t half = reach / 2;
    KilnFix bow = (KilnFix)kiln_sqrt((uint64_t)((int64_t)bone * bone - half * half));
    KilnVec2 aside = kiln_vec2_resize((KilnVec2){-span.y * side, span.x * side}, bow);
    return kiln_vec2_add(kiln_vec2_lerp(root, *tip, KILN_ONE / 2), aside);
}

KilnBones kiln_bones_of(const KilnVec2 joints[KILN_JOINT_COUNT]) {
    KilnBones bones = {joints[KILN_JOINT_HIP]};
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        bones.angles[joint] = kiln_vec2_angle(kiln_vec2_sub(joints[joint], joints[parents[joint]]));
    }
    return bones;
}

static void place_joint(const KilnBones *bones, const KilnBodyFigures *body, KilnJoint joint,
                        KilnVec2 *joints) {
    KilnVec2 bone = kiln_vec2_polar(bones->angles[joint], kiln_bone_length(body, joint));
    joints[joint] = kiln_vec2_add(joints[parents[joint]], bone);
}

// After the first three, each joint comes later than its parent.
void kiln_bones_place(const KilnBones *bones, const KilnBodyFigures *body,
                      KilnVec2 joints[KILN_JOINT_COUNT]) {
    joints[KILN_JOINT_HIP] = bones->hip;
    place_joint(bones, body, KILN_JOINT_NECK, joints);
    place_joint(bones, body, KILN_JOINT_HEAD, joints);
    for (int joint = KILN_JOINT_FRONT_ELBOW; joint < KILN_JOINT_COUNT; joint++) {
        place_joint(bones, body, (KilnJoint)joint, joints);
    }
}

KilnBones kiln_bones_blend(const KilnBones *from, const KilnBones *to, KilnFix share) {
    KilnBones bones = {kiln_vec2_lerp(from->hip, to->hip, share)};
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        KilnFix turn = kiln_angle_wrap(to->angles[joint] - from->angles[joint]);
        bones.angles[joint] = from->angles[joint] + kiln_mul(turn, share);
    }
    return bones;
}
