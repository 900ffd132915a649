#include "kits/film/take/stance.h"

enum {
    QUARTER_TURN = KILN_ONE / 4,
    TOE_REACH = KILN_MILLI(150), // A foot lies flat as it comes within this of the floor.
};

Stance kiln_stance_rest(const KilnBodyFigures *body) {
    KilnFix hang = -body->arm * 15 / 8;
    return (Stance){.hip = {0, body->limb + body->leg * 19 / 10},
                    .aim = -KILN_ONE / 6,
                    .hands = {{body->arm / 2, hang}, {-body->arm / 3, hang}},
                    .feet = {{body->leg / 2, 0}, {-body->leg / 2, 0}}};
}

#define OR(optional, otherwise) ((optional).given ? (optional).value : (otherwise))

Stance kiln_stance_change(Stance stance, StanceChanges changes) {
    return (Stance){
        OR(changes.hip, stance.hip),
        OR(changes.lean, stance.lean),
        OR(changes.nod, stance.nod),
        OR(changes.aim, stance.aim),
        OR(changes.spin, stance.spin),
        {OR(changes.front_hand, stance.hands[FRONT]), OR(changes.back_hand, stance.hands[BACK])},
        {OR(changes.front_foot, stance.feet[FRONT]), OR(changes.back_foot, stance.feet[BACK])},
        OR(changes.face, stance.face),
    };
}

Stance kiln_stance_of_posture(const KilnPosture *posture, const KilnBodyFigures *body) {
    const KilnVec2 *joints = posture->joints;
    KilnBones bones = kiln_bones_of(joints);
    KilnVec2 neck = joints[KILN_JOINT_NECK];
    KilnVec2 ankle = {0, body->limb};
    return (Stance){
        .hip = bones.hip,
        .lean = kiln_angle_wrap(QUARTER_TURN - bones.angles[KILN_JOINT_NECK]),
        .nod = kiln_angle_wrap(bones.angles[KILN_JOINT_NECK] - bones.angles[KILN_JOINT_HEAD]),
        .aim = posture->aim,
        .hands = {kiln_vec2_sub(joints[KILN_JOINT_FRONT_HAND], neck),
                  kiln_vec2_sub(joints[KILN_JOINT_BACK_HAND], neck)},
        .feet = {kiln_vec2_sub(joints[KILN_JOINT_FRONT_HEEL], ankle),
                 kiln_vec2_sub(joints[KILN_JOINT_BACK_HEEL], ankle)},
        .face = posture->face,
    };
}

Stance kiln_stance_turned(Stance stance) {
    stance.hip.x = -stance.hip.x;
    stance.lean = -stance.lean;
    stance.nod = -stance.nod;
    stance.spin = -stance.spin;
    for (int side = FRONT; side < SIDES; side++) {
        stance.hands[side].x = -stance.hands[side].x;
        stance.feet[side].x = -stance.feet[side].x;
    }
    return stance;
}

// A hand passes in front of the body, and never through the shoulder.
static KilnVec2 swing(KilnVec2 from, KilnVec2 to, KilnFix share) {
    enum { OVER_THE_SHOULDER = KILN_ONE * 7 / 16 };
    KilnFix first = kiln_vec2_angle(from);
    KilnFix last = kiln_vec2_angle(to);
    first -= first > OVER_THE_SHOULDER ? KILN_ONE : 0;
    last -= last > OVER_THE_SHOULDER ? KILN_ONE : 0;
    KilnFix length = kiln_lerp(kiln_vec2_length(from), kiln_vec2_length(to), share);
    return kiln_vec2_polar(kiln_lerp(first, last, share), length);
}

Stance kiln_stance_blend(const Stance *from, const Stance *to, KilnFix share) {
    Stance stance = {
        .hip = kiln_vec2_lerp(from->hip, to->hip, share),
        .lean = kiln_lerp(from->lean, to->lean, share),
        .nod = kiln_lerp(from->nod, to->nod, share),
        .aim = kiln_lerp(from->aim, to->aim, share),
        .spin = kiln_lerp(from->spin, to->spin, share),
        .face = from->face,
    };
    for (int side = FRONT; side < SIDES; side++) {
        stance.hands[side] = swing(from->hands[side], to->hands[side], share);
        stance.feet[side] = kiln_vec2_lerp(from->feet[side], to->feet[side], share);
    }
    return stance;
}

// A limb bends the other way rather than go into the floor.
static KilnVec2 bend_above(KilnVec2 root, KilnVec2 *tip, KilnFix bone, int32_t side,
                           KilnFix floor) {
    tip->y = kiln_max(tip->y, floor);
    KilnVec2 usual = kiln_limb_bend(root, tip, bone, side);
    KilnVec2 other = kiln_vec2_sub(kiln_vec2_add(root, *tip), usual);
    return usual.y < floor - bone / 4 && other.y > usual.y ? other : usual;
}

// A foot is square to its shin, unless it stands on the floor.
static KilnVec2 toe_of(KilnVec2 knee, KilnVec2 heel, const KilnBodyFigures *body, KilnFix floor) {
    KilnFix square = kiln_angle_wrap(kiln_vec2_angle(kiln_vec2_sub(heel, knee)) + QUARTER_TURN);
    KilnFix nearness = KILN_ONE - kiln_div(kiln_clamp(heel.y - floor, 0, TOE_REACH), TOE_REACH);
    KilnFix standing = kiln_clamp(4 * KILN_ONE - 20 * kiln_abs(square), 0, KILN_ONE);
    KilnVec2 foot =
        kiln_vec2_polar(square - kiln_mul(square, kiln_mul(nearness, standing)), body->foot);
    foot.y = kiln_max(foot.y, kiln_min(floor - heel.y, 0));
    KilnFix along = (KilnFix)kiln_sqrt((uint64_t)kiln_max(body->foot - kiln_abs(foot.y), 0) *
                                       (uint64_t)(body->foot + kiln_abs(foot.y)));
    return kiln_vec2_add(heel, (KilnVec2){foot.x < 0 ? -along : along, foot.y});
}

// How far the joints of a mask must rise to be clear of the floor.
static KilnFix sunk(const KilnVec2 *joints, uint32_t mask, const KilnBodyFigures *body) {
    KilnFix depth = 0;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        KilnFix under = kiln_joint_clearance(body, (KilnJoint)joint) - joints[joint].y;
        depth = mask & KILN_KIND(joint) ? kiln_max(depth, under) : depth;
    }
    return depth;
}

void kiln_stance_trunk(const Stance *stance, const KilnBodyFigures *body, KilnFix lift,
                       KilnVec2 joints[KILN_JOINT_COUNT]) {
    KilnFix spine = QUARTER_TURN - stance->lean;
    joints[KILN_JOINT_HIP] = (KilnVec2){stance->hip.x, stance->hip.y + lift};
    joints[KILN_JOINT_NECK] =
        kiln_vec2_add(joints[KILN_JOINT_HIP], kiln_vec2_polar(spine, body->spine));
    joints[KILN_JOINT_HEAD] =
        kiln_vec2_add(joints[KILN_JOINT_NECK], kiln_vec2_polar(spine - stance->nod, body->neck));
    KilnFix depth = sunk(joints, KILN_KIND(KILN_JOINT_HIP + 1) - 1, body);
    for (int joint = 0; joint <= KILN_JOINT_HIP; joint++) {
        joints[joint].y += depth;
    }
}

KilnPosture kiln_stance_posture(const Stance *stance, const KilnBodyFigures *body, KilnFix lift) {
    KilnPosture posture = {.aim = stance->aim - stance->spin, .facing = 1, .face = stance->face};
    KilnVec2 *joints = posture.joints;
    kiln_stance_trunk(stance, body, lift, joints);
    KilnVec2 hip = joints[KILN_JOINT_HIP];
    for (int side = FRONT; side < SIDES; side++) {
        KilnVec2 *arm = &joints[side == FRONT ? KILN_JOINT_FRONT_ELBOW : KILN_JOINT_BACK_ELBOW];
        KilnVec2 *leg = &joints[side == FRONT ? KILN_JOINT_FRONT_KNEE : KILN_JOINT_BACK_KNEE];
        arm[1] = kiln_vec2_add(joints[KILN_JOINT_NECK], stance->hands[side]);
        arm[0] = bend_above(joints[KILN_JOINT_NECK], &arm[1], body->arm, -1, body->limb);
        leg[1] = kiln_vec2_add(stance->feet[side], (KilnVec2){0, body->limb + lift});
        leg[0] = bend_above(hip, &leg[1], body->leg, 1, body->limb);
        leg[2] = toe_of(leg[0], leg[1], body, body->limb);
    }
    for (int joint = 0; joint < KILN_JOINT_COUNT && stance->spin != 0; joint++) {
        joints[joint] =
            kiln_vec2_add(hip, kiln_vec2_rotate(kiln_vec2_sub(joints[joint], hip), -stance->spin));
    }

    // An elbow or a knee may press a little into the floor, so that a planted foot stays down.
    KilnFix depth = kiln_max(sunk(joints, KILN_WHOLE_BODY, body) - body->limb / 2, 0);
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        joints[joint].y += depth;
    }
    return posture;
}

KilnPosture kiln_posture_placed(KilnPosture posture, KilnFix x, int32_t facing) {
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        posture.joints[joint].x = x + facing * posture.joints[joint].x;
    }
    posture.facing *= facing;
    return posture;
}
