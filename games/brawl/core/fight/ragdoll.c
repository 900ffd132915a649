// A fallen fighter: thirteen points held together by bones, moved by Verlet integration.
#include "brawl/core/fight/pose.h"

enum {
    JUST_CLEAR = KILN_MILLI(10),
    HALF_WIDTH = KILN_MILLI(200), // No joint is wider than the fighter that it came from.
    RELAXATIONS = 3,
    AWAKE_TICKS = 20, // Of lying still, before it sleeps.
    STILL = PER_TICK(250),
    FLING = PER_TICK(5000),
    FASTEST = PER_TICK(24000),
};

typedef struct Bone {
    Joint a, b;
    KilnFix length;
    bool brace; // Only keeps its ends apart.
} Bone;

static const Bone bones[] = {
    {JOINT_HEAD, JOINT_NECK, NECK_LENGTH},
    {JOINT_NECK, JOINT_HIP, SPINE_LENGTH},
    {JOINT_NECK, JOINT_FRONT_ELBOW, ARM_BONE},
    {JOINT_FRONT_ELBOW, JOINT_FRONT_HAND, ARM_BONE},
    {JOINT_NECK, JOINT_BACK_ELBOW, ARM_BONE},
    {JOINT_BACK_ELBOW, JOINT_BACK_HAND, ARM_BONE},
    {JOINT_HIP, JOINT_FRONT_KNEE, LEG_BONE},
    {JOINT_FRONT_KNEE, JOINT_FRONT_HEEL, LEG_BONE},
    {JOINT_FRONT_HEEL, JOINT_FRONT_TOE, FOOT_LENGTH},
    {JOINT_HIP, JOINT_BACK_KNEE, LEG_BONE},
    {JOINT_BACK_KNEE, JOINT_BACK_HEEL, LEG_BONE},
    {JOINT_BACK_HEEL, JOINT_BACK_TOE, FOOT_LENGTH},
    {JOINT_HEAD, JOINT_HIP, SPINE_LENGTH + NECK_LENGTH * 4 / 5, true},
    {JOINT_HIP, JOINT_FRONT_HEEL, LEG_BONE * 4 / 3, true},
    {JOINT_HIP, JOINT_BACK_HEEL, LEG_BONE * 5 / 3, true},
};

// One knee and one elbow keep clear of the ground, so that a body lies in a heap and not in a line.
static const int16_t millimetres_around[JOINT_COUNT] = {
    [JOINT_HEAD] = 210,        [JOINT_NECK] = 120,       [JOINT_HIP] = 110,
    [JOINT_FRONT_ELBOW] = 330, [JOINT_FRONT_HAND] = 70,  [JOINT_BACK_ELBOW] = 70,
    [JOINT_BACK_HAND] = 70,    [JOINT_FRONT_KNEE] = 380, [JOINT_FRONT_HEEL] = 70,
    [JOINT_FRONT_TOE] = 60,    [JOINT_BACK_KNEE] = 90,   [JOINT_BACK_HEEL] = 70,
    [JOINT_BACK_TOE] = 170,
};

// Moves a joint toward a place, as far as the terrain lets it. Gives what it came down on.
static const Edge *slide(const Terrain *terrain, Ragdoll *ragdoll, Joint joint, KilnVec2 to) {
    KilnVec2 *at = &ragdoll->now[joint];
    KilnFix radius = KILN_MILLI(millimetres_around[joint]);
    KilnFix half_width = kiln_min(radius, HALF_WIDTH);
    KilnBox box = {{at->x - half_width, at->y - radius}, {at->x + half_width, at->y + half_width}};
    KilnFix across =
        terrain_sweep(terrain, box, AXIS_X, kiln_clamp(to.x - at->x, -TOP_SPEED, TOP_SPEED), true)
            .travel;
    box = kiln_box_move(box, (KilnVec2){across, 0});

    // A ledge that the hip has slipped under must not hang the body by its head.
    bool ledges = ragdoll->now[JOINT_HIP].y >= box.min.y;
    Contact contact = terrain_sweep(terrain, box, AXIS_Y,
                                    kiln_clamp(to.y - at->y, -TOP_SPEED, TOP_SPEED), ledges);
    bool landed = to.y < at->y;
    *at = kiln_vec2_add(*at, (KilnVec2){across, contact.travel});
    return landed ? contact.edge : NULL;
}

// A rising platform lifts a joint that lies on it.
static void ride(const Terrain *terrain, KilnVec2 *at, Joint joint) {
    KilnFix radius = KILN_MILLI(millimetres_around[joint]);
    KilnFix half_width = kiln_min(radius, HALF_WIDTH);
    Body body = {{at->x, at->y - radius}};
    body_meet_movers(terrain, &body,
                     (Stride){{2 * half_width, radius + half_width}, .ledges = true});
    *at = (KilnVec2){body.at.x, body.at.y + radius};
}

void ragdoll_start(const KilnMatch *match, Fighter *fighter, Hit hit) {
    Ragdoll *ragdoll = &fighter->ragdoll;
    Pose pose = pose_of(match, fighter);
    KilnVec2 fling = kiln_vec2_add(hit.knock, kiln_vec2_resize(hit.knock, FLING));
    fling.y += hit.damage > 0 ? FLING : 0;
    for (int i = 0; i < JOINT_COUNT; i++) {
        // A limb may be posed inside a wall, so each joint sets out from the middle of the body.
        // Two slides cover the longest limb.
        ragdoll->now[i] = kiln_box_centre(fighter_box(match, fighter));
        slide(&match->terrain, ragdoll, (Joint)i, pose.joints[i]);
        slide(&match->terrain, ragdoll, (Joint)i, pose.joints[i]);

        // The higher the joint the harder it is thrown, which sets the body tumbling.
        KilnFix share = KILN_ONE / 3 + (pose.joints[i].y - fighter->motion.body.at.y) / 2;
        KilnVec2 velocity =
            kiln_vec2_add(fighter->motion.body.velocity, kiln_vec2_mul(fling, share));
        ragdoll->before[i] = kiln_vec2_sub(ragdoll->now[i], velocity);
    }
    ragdoll->awake = AWAKE_TICKS;
}

void ragdoll_lay(Ragdoll *ragdoll, const KilnVec2 joints[JOINT_COUNT], KilnFix floor, bool limp) {
    for (int i = 0; i < JOINT_COUNT; i++) {
        // One that goes limp must start clear of the ground, or it would fall through.
        KilnFix rise = limp ? KILN_MILLI(millimetres_around[i]) + JUST_CLEAR : 0;
        ragdoll->now[i] = (KilnVec2){joints[i].x, kiln_max(joints[i].y, floor + rise)};
        ragdoll->before[i] = ragdoll->now[i];
    }
    ragdoll->awake = limp ? AWAKE_TICKS : 0;
}

void ragdoll_blast(Ragdoll *ragdoll, KilnVec2 at, KilnFix speed) {
    for (int i = 0; i < JOINT_COUNT; i++) {
        KilnVec2 away = kiln_vec2_sub(ragdoll->now[i], at);
        if (kiln_vec2_length(away) < BLAST_RADIUS) {
            away.y += 2 * KILN_ONE;
            ragdoll->before[i] = kiln_vec2_sub(ragdoll->before[i], kiln_vec2_resize(away, speed));
            ragdoll->awake = AWAKE_TICKS;
        }
    }
}

// One step of Newton's method stands in for the square root, and the passes converge all the same.
static void relax(KilnVec2 *joints, const Bone *bone) {
    KilnVec2 span = kiln_vec2_sub(joints[bone->b], joints[bone->a]);
    int64_t rest = (int64_t)bone->length * bone->length;
    int64_t actual = kiln_vec2_dot(span, span);
    if (bone->brace && actual > rest) {
        return;
    }
    KilnVec2 push =
        kiln_vec2_mul(span, (KilnFix)(rest * KILN_ONE / (actual + rest)) - KILN_ONE / 2);
    joints[bone->a] = kiln_vec2_sub(joints[bone->a], push);
    joints[bone->b] = kiln_vec2_add(joints[bone->b], push);
}

void ragdoll_step(const KilnMatch *match, Ragdoll *ragdoll) {
    const Terrain *terrain = &match->terrain;
    if (ragdoll->awake == 0 ||
        ragdoll->now[JOINT_HIP].y < terrain->scene->frame.kill.min.y - 20 * KILN_ONE) {
        return;
    }
    Surroundings around =
        body_surroundings(terrain, &match->stage->physics, ragdoll->now[JOINT_HIP],
                          (KilnVec2){0, HALF_WIDTH}, KILN_BODY_PLAYER);
    KilnFix kept = KILN_ONE - around.wetness / 8;
    Joints wanted;
    for (int i = 0; i < JOINT_COUNT; i++) {
        KilnVec2 velocity = kiln_vec2_mul(kiln_vec2_sub(ragdoll->now[i], ragdoll->before[i]), kept);
        velocity = (KilnVec2){kiln_clamp(velocity.x + around.push, -FASTEST, FASTEST),
                              kiln_clamp(velocity.y - around.gravity, -FASTEST, FASTEST)};
        wanted[i] = kiln_vec2_add(ragdoll->now[i], velocity);
    }
    for (size_t i = 0; i < RELAXATIONS * KILN_COUNT(bones); i++) {
        relax(wanted, &bones[i % KILN_COUNT(bones)]);
    }

    bool resting = false;
    bool stirring = false;
    for (int i = 0; i < JOINT_COUNT; i++) {
        KilnVec2 *now = &ragdoll->now[i];
        KilnVec2 *before = &ragdoll->before[i];
        ride(terrain, now, (Joint)i);
        *before = *now;
        const Edge *ground = slide(terrain, ragdoll, (Joint)i, wanted[i]);
        if (ground) {
            KilnFix belt =
                ground->conveyor +
                (ground->mover >= 0 ? terrain->movers[ground->mover].motion.moved.offset.x : 0);
            before->x += (now->x - before->x - belt) / (ground->collider->slippery ? 30 : 3);
            resting = true;
            stirring |= ground->mover >= 0;
        }
        stirring |=
            i <= JOINT_HIP && kiln_abs(now->x - before->x) + kiln_abs(now->y - before->y) > STILL;
    }
    ragdoll->awake = resting && !stirring ? ragdoll->awake - 1 : AWAKE_TICKS;
}
