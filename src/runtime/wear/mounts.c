// Where each anchor is on a body.
#include "kiln/cinema.h"
#include "kiln/profile.h"
#include "runtime/wear/outfit.h"

#include <math.h>

#define EYES 0.31F           // How far forward they are, in radii of the head.
#define SHOULDER_BLADES 0.3F // The share of the way down the trunk.
#define MAGAZINE 0.3F        // The share of the way from the grip to the tip.

enum { KNOCK_OUT_TICKS = 2 * KILN_TICK_RATE };

static bool has(const KilnActor *actor, KilnJoint joint) {
    return actor->bones & KILN_KIND(joint) && !actor->hidden;
}

// With x along the bone that ends at a joint.
static KilnTransform along(const KilnActor *actor, KilnJoint joint, KilnPoint at) {
    KilnTransform place = kiln_actor_joint(actor, joint);
    place.y_axis = kiln_point_along((KilnPoint){0, 0}, place.y_axis, actor->facing);
    place.origin = at;
    return place;
}

// With y along it.
static KilnTransform upright(const KilnActor *actor, KilnJoint joint, KilnPoint offset) {
    return kiln_transform_compose(
        kiln_transform_compose(kiln_actor_joint(actor, joint),
                               kiln_transform((KilnPoint){0, 0}, -0.25F, 1, actor->facing < 0)),
        kiln_translation(offset));
}

static KilnMounts one(bool there, KilnTransform place, KilnDepth depth) {
    return (KilnMounts){{{place, depth}}, there};
}

static KilnMounts on_trunk(const KilnWearer *wearer, float down, KilnDepth depth) {
    const KilnActor *actor = &wearer->wearing.actor;
    KilnTransform place = upright(actor, KILN_JOINT_NECK, (KilnPoint){0, 0});
    place.origin = kiln_point_lerp(place.origin, actor->joints[KILN_JOINT_HIP], down);
    return one(has(actor, KILN_JOINT_HIP), place, depth);
}

// Adds the far or the near one of a pair. `root` puts it at the other end of the joint's bone.
static void add_limb(KilnMounts *mounts, const KilnWearer *wearer, KilnJoint joint, bool root) {
    KilnActor actor = wearer->wearing.actor;
    bool far = joint == KILN_JOINT_BACK_ELBOW || joint == KILN_JOINT_BACK_HAND ||
               joint >= KILN_JOINT_BACK_KNEE;
    KilnJoint parent = kiln_joint_parent(joint);
    if (parent == KILN_JOINT_NECK) { // An arm starts at the shoulder, a little below that.
        actor.joints[parent] = kiln_point_lerp(actor.joints[parent], actor.joints[KILN_JOINT_HIP],
                                               wearer->wearing.physique->shoulder);
    }
    KilnPoint at = actor.joints[root ? parent : joint];
    KilnDepth depth = far                              ? KILN_DEPTH_BACK_LIMBS
                      : joint == KILN_JOINT_FRONT_HAND ? KILN_DEPTH_WEAPON
                                                       : KILN_DEPTH_FRONT_LIMBS;
    if (has(&actor, joint)) {
        mounts->items[mounts->count++] = (KilnMount){along(&actor, joint, at), depth, far};
    }
}

static KilnMounts on_limbs(const KilnWearer *wearer, KilnJoint far, KilnJoint near, bool root) {
    KilnMounts mounts = {0};
    add_limb(&mounts, wearer, far, root);
    if (near != far) {
        add_limb(&mounts, wearer, near, root);
    }
    return mounts;
}

static KilnMounts on_weapon(const KilnActor *actor, KilnAnchor anchor) {
    if (!actor->weapon || !has(actor, KILN_JOINT_FRONT_HAND)) {
        return (KilnMounts){0};
    }
    const KilnItemParams *weapon = actor->weapon->params;
    KilnRect bounds = weapon->look.node->picture->bounds;
    KilnPoint tip = kiln_point(weapon->tip);
    KilnPoint at = anchor == KILN_ON_MUZZLE     ? tip
                   : anchor == KILN_ON_STOCK    ? (KilnPoint){bounds.min.x, tip.y}
                   : anchor == KILN_ON_MAGAZINE ? (KilnPoint){tip.x * MAGAZINE, bounds.min.y / 2}
                                                : (KilnPoint){0, 0};
    return one(true, kiln_transform_compose(kiln_actor_grip(actor), kiln_translation(at)),
               KILN_DEPTH_WEAPON);
}

static KilnMounts on_ground(const KilnWearer *wearer) {
    const KilnActor *actor = &wearer->wearing.actor;
    const KilnConduct *conduct = kiln_recall(wearer->past, (KilnTicks)ceilf(wearer->time));
    KilnPoint at = actor->joints[KILN_JOINT_HIP];
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        at.y = fminf(at.y, actor->joints[joint].y - kiln_float(wearer->cosmetic->body->limb));
    }
    return one(has(actor, KILN_JOINT_HIP) && !(conduct && conduct->airborne),
               kiln_transform(at, 0, 1, actor->facing < 0), KILN_DEPTH_WAKE);
}

static KilnMounts at_knock_out(const KilnWearer *wearer) {
    KilnTicks tick = (KilnTicks)ceilf(wearer->time);
    const KilnConduct *conduct = kiln_recall(wearer->past, tick);
    if (!conduct || wearer->past->knocked == 0 || tick - wearer->past->knocked > KNOCK_OUT_TICKS) {
        return (KilnMounts){0};
    }
    return one(tick >= wearer->past->knocked, kiln_translation(conduct->knock_out),
               KILN_DEPTH_WAKE);
}

KilnMounts kiln_wearer_mounts(const KilnWearer *wearer, KilnAnchor anchor) {
    const KilnActor *actor = &wearer->wearing.actor;
    float head = kiln_float(wearer->cosmetic->body->head);
    bool headed = has(actor, KILN_JOINT_HEAD);
    if (wearer->carded || anchor == KILN_ON_PLATE) {
        return one(wearer->carded && anchor == KILN_ON_PLATE, kiln_translation((KilnPoint){0, 0}),
                   KILN_DEPTH_TRUNK);
    }
    switch (anchor) {
    case KILN_ON_CROWN:
        return one(headed, upright(actor, KILN_JOINT_HEAD, (KilnPoint){0, head}), KILN_DEPTH_FRONT);
    case KILN_ON_FACE:
        return one(headed, upright(actor, KILN_JOINT_HEAD, (KilnPoint){head * EYES, 0}),
                   KILN_DEPTH_FRONT);
    case KILN_ON_HEAD:
        return one(headed, upright(actor, KILN_JOINT_HEAD, (KilnPoint){0, 0}), KILN_DEPTH_HEAD);
    case KILN_ON_ORBIT:
        return one(headed, kiln_translation(actor->joints[KILN_JOINT_HEAD]), KILN_DEPTH_FRONT);
    case KILN_ON_NECK:
        return on_trunk(wearer, 0, KILN_DEPTH_TRUNK);
    case KILN_ON_CHEST:
        return on_trunk(wearer, 0.5F, KILN_DEPTH_TRUNK);
    case KILN_ON_BACK:
        return on_trunk(wearer, SHOULDER_BLADES, KILN_DEPTH_BEHIND);
    case KILN_ON_HIPS:
        return on_trunk(wearer, 1, KILN_DEPTH_TRUNK);
    case KILN_ON_SHOULDERS:
    case KILN_ON_ELBOWS:
        return on_limbs(wearer, KILN_JOINT_BACK_ELBOW, KILN_JOINT_FRONT_ELBOW,
                        anchor == KILN_ON_SHOULDERS);
    case KILN_ON_HANDS:
    case KILN_ON_FRONT_HAND:
    case KILN_ON_BACK_HAND:
        return on_limbs(
            wearer, anchor == KILN_ON_FRONT_HAND ? KILN_JOINT_FRONT_HAND : KILN_JOINT_BACK_HAND,
            anchor == KILN_ON_BACK_HAND ? KILN_JOINT_BACK_HAND : KILN_JOINT_FRONT_HAND, false);
    case KILN_ON_KNEES:
        return on_limbs(wearer, KILN_JOINT_BACK_KNEE, KILN_JOINT_FRONT_KNEE, false);
    case KILN_ON_FEET:
        return on_limbs(wearer, KILN_JOINT_BACK_TOE, KILN_JOINT_FRONT_TOE, true);
    case KILN_ON_GROUND:
        return on_ground(wearer);
    case KILN_ON_KNOCK_OUT:
        return at_knock_out(wearer);
    default:
        return on_weapon(actor, anchor);
    }
}

bool kiln_wearer_then(const KilnWearer *wearer, KilnTicks tick, KilnWearer *then) {
    const KilnConduct *conduct = kiln_recall(wearer->past, tick);
    if (conduct) {
        *then = *wearer;
        then->wearing.actor = conduct->actor;
        then->wearing.actor.bones &= wearer->wearing.actor.bones; // Nothing comes from a lost bone.
        then->time = (float)tick;
    }
    return conduct != NULL;
}
