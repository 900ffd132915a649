// What is fixed to the body: pictures on its mounts, and cloth on its bones.
#include "kiln/cinema.h"
#include "kiln/wear_art.h"

#define GRIP_OUTLINE 0.6F // Of a hand on a weapon, as a share of the body's, so as to hide less.

enum {
    SHADE = 0xc4c2cc, // The light on the far side of the body.
    FAR_BONES = KILN_KIND(KILN_JOINT_BACK_ELBOW) | KILN_KIND(KILN_JOINT_BACK_HAND) |
                KILN_KIND(KILN_JOINT_BACK_KNEE) | KILN_KIND(KILN_JOINT_BACK_HEEL) |
                KILN_KIND(KILN_JOINT_BACK_TOE),
    FOREARMS = KILN_KIND(KILN_JOINT_FRONT_HAND) | KILN_KIND(KILN_JOINT_BACK_HAND),
    CLOTHED = KILN_WHOLE_BODY & ~KILN_KIND(KILN_JOINT_HEAD) & ~KILN_KIND(KILN_JOINT_HIP),
};

// A body stands within this of its hip.
static const KilnRect figure = {{-0.5F, -0.9F}, {0.5F, 0.6F}};

static void begin_surface(KilnDrawList *list, KilnTransform place, const KilnGlaze *glaze,
                          bool far) {
    KilnGroup group = kiln_group(place);
    group.glaze = glaze->count > 0 ? glaze : NULL;
    group.tone = far ? kiln_tone_light(kiln_rgb(SHADE)) : group.tone;
    kiln_draw_begin(list, group);
}

void kiln_art_mounted(KilnDrawList *list, const KilnPicture *picture, KilnMount mount,
                      KilnGlazier glazier) {
    KilnWorkpiece piece = kiln_workpiece(picture->bounds);
    KilnGlaze glaze = kiln_glazier_glaze(glazier, &piece);
    if (glaze.count == 0 && !mount.far) {
        kiln_draw_picture(list, picture, mount.place);
        return;
    }
    begin_surface(list, mount.place, &glaze, mount.far);
    kiln_draw_picture(list, picture, piece.whole);
    kiln_draw_end(list);
}

static bool has_hand(const KilnCloth *cloth, KilnJoint joint) {
    return FOREARMS & KILN_KIND(joint) && cloth->until >= 1;
}

uint32_t kiln_cloth_shapes(const KilnCloth *cloth) {
    uint32_t shapes = 0;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        shapes +=
            cloth->bones & CLOTHED & KILN_KIND(joint) ? 1U + has_hand(cloth, (KilnJoint)joint) : 0;
    }
    return cloth->thickness > 0 ? 2 * shapes : shapes;
}

static KilnCapsule sleeve_of(const KilnWearing *wearing, const KilnCloth *cloth, KilnJoint joint) {
    const KilnPoint *joints = wearing->actor.joints;
    KilnJoint parent = kiln_joint_parent(joint);
    KilnPoint root = kiln_point_lerp(joints[parent], joints[KILN_JOINT_HIP],
                                     parent == KILN_JOINT_NECK ? wearing->physique->shoulder : 0);
    return (KilnCapsule){kiln_point_lerp(root, joints[joint], cloth->from),
                         kiln_point_lerp(root, joints[joint], cloth->until),
                         wearing->physique->radii[joint] + cloth->thickness};
}

// A limb hangs, so its up is toward the hip. The trunk's is toward the neck.
static KilnWorkpiece workpiece_of(const KilnActor *actor, KilnJoint joint, KilnCapsule sleeve) {
    bool mirrored = actor->facing < 0;
    bool trunk = joint == KILN_JOINT_NECK;
    KilnTransform whole =
        kiln_transform_compose(kiln_actor_joint(actor, KILN_JOINT_HIP),
                               kiln_transform((KilnPoint){0, 0}, -0.25F, 1, mirrored));
    KilnTransform part = kiln_transform_compose(
        kiln_actor_joint(actor, joint),
        kiln_transform((KilnPoint){0, 0}, trunk ? -0.25F : 0.25F, 1, mirrored));
    part.origin = kiln_point_lerp(sleeve.from, sleeve.to, 0.5F);
    float half = kiln_point_length(kiln_point_sub(sleeve.to, sleeve.from)) / 2 + sleeve.radius;
    return (KilnWorkpiece){whole, part, figure, {{-sleeve.radius, -half}, {sleeve.radius, half}}};
}

static KilnDepth depth_of(KilnJoint joint) {
    return joint == KILN_JOINT_NECK       ? KILN_DEPTH_TRUNK
           : FAR_BONES & KILN_KIND(joint) ? KILN_DEPTH_BACK_LIMBS
                                          : KILN_DEPTH_FRONT_LIMBS;
}

// Either part may be left out, by a radius of zero.
typedef struct Sleeve {
    KilnCapsule limb;
    float hand;
} Sleeve;

static void draw_sleeve(KilnDrawList *list, Sleeve sleeve, float grow, KilnColor color) {
    KilnCapsule limb = sleeve.limb;
    if (limb.radius > 0) {
        kiln_draw_capsule(list, limb.from, limb.to, limb.radius + grow, kiln_flat(color));
    }
    if (sleeve.hand > 0) {
        kiln_draw_circle(list, limb.to, sleeve.hand + grow, kiln_flat(color));
    }
}

static void draw_bone(const KilnCanvas *canvas, const KilnCloth *cloth, KilnJoint joint) {
    const KilnWearing *wearing = &canvas->wearer->wearing;
    const KilnPhysique *physique = wearing->physique;
    KilnDepth depth = canvas->wearer->depth;

    // A hand that holds a weapon is in front of it.
    bool holds = joint == KILN_JOINT_FRONT_HAND && wearing->actor.weapon && has_hand(cloth, joint);
    bool gripping = holds && depth == KILN_DEPTH_WEAPON;
    bool outlined = cloth->thickness > 0 && (gripping || depth == KILN_DEPTH_BEHIND);
    bool filled = gripping || depth == depth_of(joint);
    if (!outlined && !filled) {
        return;
    }
    KilnCapsule limb = sleeve_of(wearing, cloth, joint);
    bool handed = has_hand(cloth, joint) && holds == gripping;
    Sleeve sleeve = {limb, handed ? physique->hand + cloth->thickness : 0};
    sleeve.limb.radius = gripping ? 0 : limb.radius;
    if (outlined) {
        draw_sleeve(canvas->list, sleeve, physique->outline * (gripping ? GRIP_OUTLINE : 1),
                    physique->ink);
    }
    if (!filled) {
        return;
    }
    KilnWorkpiece piece = workpiece_of(&wearing->actor, joint, limb);
    KilnGlaze glaze = kiln_glazier_glaze(cloth->glazier, &piece);
    bool grouped = glaze.count > 0 || depth == KILN_DEPTH_BACK_LIMBS;
    if (grouped) {
        begin_surface(canvas->list, kiln_translation((KilnPoint){0, 0}), &glaze,
                      depth == KILN_DEPTH_BACK_LIMBS);
    }
    draw_sleeve(canvas->list, sleeve, 0, cloth->color);
    if (grouped) {
        kiln_draw_end(canvas->list);
    }
}

void kiln_art_cloth(const KilnCanvas *canvas, const KilnCloth *cloth) {
    const KilnActor *actor = &canvas->wearer->wearing.actor;
    uint32_t bones = actor->hidden ? 0 : actor->bones & cloth->bones & CLOTHED;
    for (KilnJoint joint = 0; joint < (KilnJoint)KILN_JOINT_COUNT; joint++) {
        if (bones & KILN_KIND(joint)) {
            draw_bone(canvas, cloth, joint);
        }
    }
}
