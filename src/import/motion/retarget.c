// Puts a performance on the game's figure, which is flat and has bones that cannot shorten. The
// trunk and the arms keep their directions, and the legs reach for where the feet were.
#include "import/motion/performance.h"
#include "import/motion/series.h"

#include <string.h>

enum { FRONT, BACK, SHORTEST_FACING = 6, SHORTEST_BEND = 4, STEADYING = 3 };

#define QUARTER (M_PI / 2)
#define SINKING 0.012 // Metres a tick, at which the hip makes ready for a long stride.

typedef struct Retarget {
    const Performance *performance;
    const KilnBodyFigures *body;
    KilnArena *arena;
    int count;
    int arms[2], legs[2]; // The actor's side for the front limb, and for the back.

    // Each of these has a value for each frame. Angles are in radians.
    double *facing;
    double *angles[KILN_JOINT_COUNT];
    Vec3 *hips;
    Heel *heels[2];
    double *bends[2]; // Which way each knee goes.
} Retarget;

static double metres(KilnFix length) {
    return (double)length / KILN_ONE;
}

static KilnFix fixed(double value) {
    return (KilnFix)lround(value * KILN_ONE);
}

static double *new_series(const Retarget *retarget) {
    return KILN_NEW(retarget->arena, double, (size_t)retarget->count);
}

static double path_length(const Retarget *retarget, int part) {
    const Frame *frames = retarget->performance->frames;
    double length = 0;
    for (int i = 1; i < retarget->count; i++) {
        length += vec3_distance(frames[i].at[part], frames[i - 1].at[part]);
    }
    return length;
}

static void choose_front(const Retarget *retarget, Part tip, int *sides, Notes *notes) {
    bool left =
        path_length(retarget, LEFT + tip) > 1.25 * path_length(retarget, RIGHT + tip) + 0.01;
    sides[FRONT] = left ? LEFT : RIGHT;
    sides[BACK] = left ? RIGHT : LEFT;
    note_choice(notes, tip == PART_WRIST ? "front arm" : "front leg",
                left ? "it does more than the right" : "the left does little or no more", "%s",
                left ? "left" : "right");
}

// Whoever shows their right side faces right, even upside down.
static void find_facing(Retarget *retarget, Notes *notes) {
    retarget->facing = new_series(retarget);
    for (int i = 0; i < retarget->count; i++) {
        const Vec3 *at = retarget->performance->frames[i].at;
        retarget->facing[i] = vec3_toward(at[LEFT + PART_HIP], at[RIGHT + PART_HIP]).z +
                              vec3_toward(at[LEFT + PART_SHOULDER], at[RIGHT + PART_SHOULDER]).z;
    }
    series_signs(retarget->facing, retarget->count, 1.2, SHORTEST_FACING);
    const char *times = "";
    for (int i = 1; i < retarget->count; i++) {
        if (retarget->facing[i] != retarget->facing[i - 1]) {
            times = kiln_arena_print(retarget->arena, "%s%s%.2fs", times, *times ? ", " : "",
                                     (double)i / KILN_TICK_RATE);
        }
    }
    if (*times) {
        note_choice(notes, "turns", "the actor turns round at those times of the motion", "%s",
                    times);
    }
}

static Vec3 bone_of(const Retarget *retarget, const Frame *frame, KilnJoint joint) {
    Vec3 neck = frame_between(frame, PART_SHOULDER);
    if (joint == KILN_JOINT_NECK) {
        return vec3_toward(frame_between(frame, PART_HIP), neck);
    }
    if (joint == KILN_JOINT_HEAD) {
        return vec3_toward(neck, vec3_middle(frame->at[PART_HEAD], frame->at[PART_CROWN]));
    }
    int along = (int)joint - KILN_JOINT_FRONT_ELBOW;
    const Vec3 *root = &frame->at[retarget->arms[along / 2] + PART_SHOULDER + along % 2];
    return vec3_toward(root[0], root[1]);
}

// A bone that points at the camera has no direction to speak of. The more it does, the more it
// goes by the ticks round it, and by how it would lie at rest.
static void follow_bone(Retarget *retarget, KilnJoint joint) {
    double *xs = new_series(retarget);
    double *ys = new_series(retarget);
    for (int i = 0; i < retarget->count; i++) {
        Vec3 bone = bone_of(retarget, &retarget->performance->frames[i], joint);
        xs[i] = bone.x;
        ys[i] = bone.y;
    }
    series_blur(xs, retarget->count, STEADYING, retarget->arena);
    series_blur(ys, retarget->count, STEADYING, retarget->arena);
    retarget->angles[joint] = new_series(retarget);
    bool elbow = joint == KILN_JOINT_FRONT_ELBOW || joint == KILN_JOINT_BACK_ELBOW;
    for (int i = 0; i < retarget->count; i++) {
        Vec3 bone = bone_of(retarget, &retarget->performance->frames[i], joint);
        double rest = joint == KILN_JOINT_NECK ? QUARTER
                      : elbow                  ? retarget->angles[KILN_JOINT_NECK][i] + M_PI
                                               : retarget->angles[kiln_joint_parent(joint)][i];
        double doubt = bone.z * bone.z;
        double pull = 0.3 * doubt * doubt + 1e-9;
        retarget->angles[joint][i] = atan2(bone.y + (ys[i] - bone.y) * doubt + pull * sin(rest),
                                           bone.x + (xs[i] - bone.x) * doubt + pull * cos(rest));
    }
}

// From 0 for a foot that is on the floor or near it, to 1 for one that is well clear.
static double raised(const Retarget *retarget, int tick, int limb) {
    return limited(retarget->heels[limb][tick].y / metres(retarget->body->leg) * 1.5 - 0.15, 0, 1);
}

// A knee goes the way that it is seen to, and forward when that is in doubt.
static void find_bends(Retarget *retarget, int limb) {
    double *bends = retarget->bends[limb] = new_series(retarget);
    for (int i = 0; i < retarget->count; i++) {
        const Vec3 *leg = &retarget->performance->frames[i].at[retarget->legs[limb] + PART_HIP];
        double bow = vec3_cross(vec3_toward(leg[0], leg[2]), vec3_sub(leg[1], leg[0])).z;
        bends[i] = bow + 0.14 * retarget->facing[i];
    }
    series_signs(bends, retarget->count, 0.04, SHORTEST_BEND);

    // A raised leg changes sides by way of being straight. A planted one has no room to.
    double *eased =
        kiln_arena_copy(retarget->arena, bends, (size_t)retarget->count * sizeof *bends);
    series_blur(eased, retarget->count, STEADYING, retarget->arena);
    for (int i = 0; i < retarget->count; i++) {
        bends[i] += (eased[i] - bends[i]) * raised(retarget, i, limb);
    }
}

// The hip rises to keep a head that hangs below it off the floor, and sinks to keep a planted foot
// within reach.
static void place_hips(Retarget *retarget) {
    const KilnBodyFigures *body = retarget->body;
    double reach = 2 * metres(body->leg) * 0.999;
    double *sinking = new_series(retarget);
    retarget->hips = KILN_NEW(retarget->arena, Vec3, (size_t)retarget->count);
    for (int i = 0; i < retarget->count; i++) {
        Vec3 *hip = &retarget->hips[i];
        *hip = frame_between(&retarget->performance->frames[i], PART_HIP);
        hip->y += metres(body->limb);
        hip->z = 0;
        double slope = sin(retarget->angles[KILN_JOINT_NECK][i]);
        double buried = metres(body->head) - hip->y - slope * metres(body->spine + body->neck);
        hip->y += fmax(buried, 0) * limited(-2 * slope - 0.5, 0, 1);
        for (int limb = FRONT; limb <= BACK; limb++) {
            const Heel *heel = &retarget->heels[limb][i];
            double highest = sqrt(fmax(reach * reach - pow(heel->x - hip->x, 2), 0));
            sinking[i] =
                fmax(sinking[i], heel->planted ? hip->y - metres(body->limb) - highest : 0);
        }
    }
    series_widen(sinking, retarget->count, SINKING);
    for (int i = 0; i < retarget->count; i++) {
        retarget->hips[i].y = fmax(retarget->hips[i].y - sinking[i],
                                   metres(kiln_joint_clearance(body, KILN_JOINT_HIP)));
    }
}

// Puts a joint at the end of its bone, which swings up as far as it must to stay at `lowest`.
static void hang(const Retarget *retarget, Vec3 *joints, KilnJoint joint, double angle,
                 KilnFix lowest) {
    Vec3 root = joints[kiln_joint_parent(joint)];
    double length = metres(kiln_bone_length(retarget->body, joint));
    double rise = limited((metres(lowest) - root.y) / length, sin(angle), 1);
    joints[joint] = (Vec3){root.x + copysign(sqrt(1 - rise * rise), cos(angle)) * length,
                           root.y + rise * length};
}

static double angle_to(Vec3 from, Vec3 to) {
    return atan2(to.y - from.y, to.x - from.x);
}

// From the line of the shin. An actor's foot slopes down from the ankle, and the figure's is level.
static double foot_angle(const Retarget *retarget, int tick, int limb) {
    const double slope = 0.4;
    const Vec3 *leg = &retarget->performance->frames[tick].at[retarget->legs[limb] + PART_KNEE];
    double cosine = vec3_dot(vec3_toward(leg[0], leg[1]), vec3_toward(leg[1], leg[2]));
    return retarget->performance->has_toes ? fmin(acos(limited(cosine, -1, 1)) + slope, QUARTER)
                                           : QUARTER;
}

// How far the heel is to be from the hip. A raised leg that is seen aslant stays as straight as it
// really is, unless it points so nearly at the camera that it has no direction.
static double leg_span(const Retarget *retarget, int tick, int limb, double seen) {
    const Vec3 *leg = &retarget->performance->frames[tick].at[retarget->legs[limb] + PART_HIP];
    double real = vec3_distance(leg[0], leg[2]);
    double clearness = limited(seen / metres(retarget->body->leg), 0, 1);
    return seen + (real - seen) * raised(retarget, tick, limb) * clearness;
}

static void place_leg(const Retarget *retarget, int tick, int limb, Vec3 *joints) {
    const KilnBodyFigures *body = retarget->body;
    KilnJoint knee = limb == FRONT ? KILN_JOINT_FRONT_KNEE : KILN_JOINT_BACK_KNEE;
    Heel heel = retarget->heels[limb][tick];
    Vec3 hip = joints[KILN_JOINT_HIP];
    Vec3 target = {heel.x, heel.y + metres(body->limb)};
    double line = angle_to(hip, target);
    double span = leg_span(retarget, tick, limb, vec3_distance(hip, target));
    double bow = acos(fmin(span / (2 * metres(body->leg)), 1));
    target = (Vec3){hip.x + span * cos(line), hip.y + span * sin(line)};
    double thigh = line + retarget->bends[limb][tick] * bow;
    if (heel.planted && hip.y + sin(thigh) * metres(body->leg) < 0) {
        thigh = 2 * line - thigh;
    }
    hang(retarget, joints, knee, thigh, heel.planted ? 0 : body->limb / 2);
    hang(retarget, joints, knee + 1, angle_to(joints[knee], target),
         body->limb + fixed(fmin(heel.y, LEAST_LIFT)));

    // A foot levels out as it nears the floor, unless its leg lies along that.
    double facing = retarget->facing[tick];
    double shin = angle_to(joints[knee], joints[knee + 1]);
    double free = shin + facing * foot_angle(retarget, tick, limb);
    double level =
        limited(1 - heel.y / metres(body->foot), 0, 1) * limited(-3 * sin(shin) - 0.5, 0, 1);
    double toe = free + remainder((facing > 0 ? 0 : M_PI) - free, 2 * M_PI) * level;
    hang(retarget, joints, knee + 2, toe, body->limb);
}

static KilnPosture posture_at(const Retarget *retarget, int tick) {
    Vec3 joints[KILN_JOINT_COUNT] = {[KILN_JOINT_HIP] = retarget->hips[tick]};
    const KilnBodyFigures *body = retarget->body;
    hang(retarget, joints, KILN_JOINT_NECK, retarget->angles[KILN_JOINT_NECK][tick],
         kiln_max(kiln_joint_clearance(body, KILN_JOINT_NECK), body->head * 2 / 3));
    for (KilnJoint joint = 0; joint < KILN_JOINT_FRONT_KNEE; joint++) {
        if (joint != KILN_JOINT_NECK && joint != KILN_JOINT_HIP) {
            hang(retarget, joints, joint, retarget->angles[joint][tick],
                 kiln_joint_clearance(body, joint));
        }
    }
    place_leg(retarget, tick, FRONT, joints);
    place_leg(retarget, tick, BACK, joints);

    KilnPosture posture = {.facing = (int32_t)retarget->facing[tick]};
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        posture.joints[joint] = (KilnVec2){fixed(joints[joint].x), fixed(joints[joint].y)};
    }
    return posture;
}

KilnPosture *performance_retarget(const Performance *performance, const KilnBodyFigures *body,
                                  Notes *notes) {
    Retarget retarget = {performance, body, notes->arena, performance->count};
    choose_front(&retarget, PART_WRIST, retarget.arms, notes);
    choose_front(&retarget, PART_ANKLE, retarget.legs, notes);
    find_facing(&retarget, notes);
    follow_bone(&retarget, KILN_JOINT_NECK);
    follow_bone(&retarget, KILN_JOINT_HEAD);
    for (KilnJoint joint = KILN_JOINT_FRONT_ELBOW; joint <= KILN_JOINT_BACK_HAND; joint++) {
        follow_bone(&retarget, joint);
    }
    int steps = 0;
    for (int limb = FRONT; limb <= BACK; limb++) {
        retarget.heels[limb] = feet_plant(performance, retarget.legs[limb], &steps, notes->arena);
        find_bends(&retarget, limb);
    }
    note_choice(notes, "feet", "a foot that is low and slow is held still on the floor",
                "planted %d times", steps);
    place_hips(&retarget);

    KilnPosture *postures = KILN_NEW(notes->arena, KilnPosture, (size_t)retarget.count);
    for (int i = 0; i < retarget.count; i++) {
        postures[i] = posture_at(&retarget, i);
    }
    return postures;
}
