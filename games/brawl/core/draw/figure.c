// Draws a figure: round limbs in a dark outline, a face, and whatever it holds and wears.
#include "brawl/core/draw/figure.h"

#include "kiln/cinema.h"

#define LIMB 0.068F
#define HEAD 0.225F
#define OUTLINE 0.042F
#define FLASH_SIZE 0.36F

#define LIMB_RADII(SIDE) \
    [JOINT_##SIDE##_ELBOW] = LIMB * 0.92F, [JOINT_##SIDE##_HAND] = LIMB * 0.88F, \
    [JOINT_##SIDE##_KNEE] = LIMB * 1.15F, [JOINT_##SIDE##_HEEL] = LIMB, \
    [JOINT_##SIDE##_TOE] = LIMB

static const KilnPhysique physique = {
    .radii = {[JOINT_HEAD] = HEAD, [JOINT_NECK] = 0.098F, LIMB_RADII(FRONT), LIMB_RADII(BACK)},
    .hand = LIMB * 1.3F,
    .shoulder = 0.1F,
    .outline = OUTLINE,
    .ink = {INK >> 16, INK >> 8 & 0xff, INK & 0xff, UINT8_MAX},
};

static bool has(const Figure *figure, int joint) {
    return figure->wearing.actor.bones & KILN_KIND(joint);
}

// `grow` widens every part, which is how the outline is drawn.
static void draw_bone(const Figure *figure, KilnPoint from, int joint, float grow,
                      KilnPaint paint) {
    if (has(figure, joint)) {
        kiln_draw_capsule(figure->list, from, figure->wearing.actor.joints[joint],
                          physique.radii[joint] + grow, paint);
    }
}

static void draw_limbs(const Figure *figure, bool front, float grow, KilnColor color) {
    const KilnPoint *joints = figure->wearing.actor.joints;
    int elbow = front ? JOINT_FRONT_ELBOW : JOINT_BACK_ELBOW;
    int knee = front ? JOINT_FRONT_KNEE : JOINT_BACK_KNEE;
    KilnPaint paint = kiln_flat(color);
    draw_bone(figure, joints[JOINT_HIP], knee, grow, paint);
    draw_bone(figure, joints[knee], knee + 1, grow, paint);
    draw_bone(figure, joints[knee + 1], knee + 2, grow, paint);
    draw_bone(figure, kiln_point_lerp(joints[JOINT_NECK], joints[JOINT_HIP], physique.shoulder),
              elbow, grow, paint);
    draw_bone(figure, joints[elbow], elbow + 1, grow, paint);
    if (has(figure, elbow + 1)) {
        kiln_draw_circle(figure->list, joints[elbow + 1], physique.hand + grow, paint);
    }
}

static void draw_trunk(const Figure *figure, float grow, KilnPaint paint) {
    const KilnPoint *joints = figure->wearing.actor.joints;
    if (has(figure, JOINT_HIP)) {
        kiln_draw_capsule(figure->list, joints[JOINT_NECK], joints[JOINT_HIP],
                          physique.radii[JOINT_NECK] + grow, paint);
    }
}

static void draw_head(const Figure *figure, float grow, KilnPaint paint) {
    if (has(figure, JOINT_HEAD)) {
        kiln_draw_circle(figure->list, figure->wearing.actor.joints[JOINT_HEAD], HEAD + grow,
                         paint);
    }
}

// `inward` is the way to the other eye.
static void draw_eye(KilnDrawList *list, KilnFace face, KilnPoint eye, float inward,
                     float look_up) {
    KilnPaint ink = kiln_flat(kiln_rgb(INK));
    KilnPaint white = kiln_flat(kiln_rgb(WHITE));
    if (face == KILN_FACE_FIERCE) {
        kiln_draw_ellipse(list, (KilnEllipse){eye, {0.058F, 0.07F}}, white);
        kiln_draw_circle(list, kiln_point_offset(eye, 0.018F, 0.025F * look_up - 0.006F), 0.032F,
                         ink);
        kiln_draw_capsule(list, kiln_point_offset(eye, -0.06F * inward, 0.092F),
                          kiln_point_offset(eye, 0.05F * inward, 0.05F), 0.019F, ink);
    } else if (face == KILN_FACE_SCARED) {
        kiln_draw_ellipse(list, (KilnEllipse){eye, {0.062F, 0.085F}}, white);
        kiln_draw_circle(list, kiln_point_offset(eye, 0.012F, 0), 0.02F, ink);
        kiln_draw_capsule(list, kiln_point_offset(eye, -0.05F * inward, 0.1F),
                          kiln_point_offset(eye, 0.03F * inward, 0.135F), 0.015F, ink);
    } else if (face == KILN_FACE_CALM) {
        kiln_draw_arc(
            list, (KilnArc){kiln_point_offset(eye, 0, 0.025F), 0.045F, 0.03F, 0.55F, 0.4F}, ink);
    } else {
        float tip = face == KILN_FACE_HURT ? 0 : 0.04F;
        for (int stroke = -1; stroke <= 1; stroke += 2) {
            kiln_draw_capsule(list, kiln_point_offset(eye, -0.04F * inward, 0.04F * (float)stroke),
                              kiln_point_offset(eye, 0.04F * inward, -tip * (float)stroke), 0.017F,
                              ink);
        }
    }
}

// A film turns a face as far as its head.
static void draw_face(const Figure *figure) {
    const KilnActor *actor = &figure->wearing.actor;
    KilnFace face = actor->face;
    float look_up = figure->look_up;
    KilnPoint head = actor->joints[JOINT_HEAD];
    KilnPoint neck = kiln_point_sub(head, actor->joints[JOINT_NECK]);
    float tilt = kiln_float(kiln_vec2_angle(kiln_vec2(neck))) - 0.25F;
    tilt = face == KILN_FACE_FIERCE && !actor->instant ? tilt / 3 : tilt;
    kiln_draw_begin(figure->list, kiln_group(kiln_transform(head, tilt, 1, actor->facing < 0)));
    draw_eye(figure->list, face, (KilnPoint){0.005F, 0.005F}, 1, look_up);
    draw_eye(figure->list, face, (KilnPoint){0.005F + 0.13F, 0.005F}, -1, look_up);
    kiln_draw_end(figure->list);
}

static void draw_muzzle_flash(KilnDrawList *list, KilnPoint tip, float size) {
    KilnPoint at = kiln_point_offset(tip, size * 0.55F, 0);
    kiln_draw_glow(list, at, size * 2.6F, kiln_flat(kiln_color_fade(kiln_rgb(FIRE), 0.55F)));
    kiln_draw_star(list, (KilnStar){at, size, size * 0.42F, 0, 7}, kiln_flat(kiln_rgb(FIRE)));
    kiln_draw_star(list, (KilnStar){at, size * 0.66F, size * 0.3F, 0, 7},
                   kiln_flat(kiln_rgb(WHITE)));
}

static void draw_weapon(const Figure *figure) {
    KilnDrawList *list = figure->list;
    const KilnActor *actor = &figure->wearing.actor;
    kiln_draw_begin(list, kiln_group(kiln_actor_grip(actor)));
    if (actor->flash > 0) {
        draw_muzzle_flash(list, kiln_point(((const KilnItemParams *)actor->weapon->params)->tip),
                          FLASH_SIZE * actor->flash);
    }
    kiln_outfit_draw_weapon(figure->outfit, &figure->wearing, list);
    if (!figure->bodiless) {
        kiln_draw_circle(list, (KilnPoint){0, 0}, LIMB * 1.1F + OUTLINE * 0.7F,
                         kiln_flat(kiln_rgb(INK)));
        kiln_draw_circle(list, (KilnPoint){0, 0}, LIMB * 1.1F, kiln_flat(figure->wearing.color));
    }
    kiln_draw_end(list);
}

// The part of the body that lies just under a depth.
static void draw_flesh(const Figure *figure, KilnDepth depth) {
    KilnColor color = figure->wearing.color;
    KilnPoint head = figure->wearing.actor.joints[JOINT_HEAD];
    KilnPaint lit = kiln_linear(kiln_point_offset(head, 0, HEAD), kiln_color_shade(color, 0.35F),
                                kiln_point_offset(head, 0, -HEAD * 0.6F), color);
    if (depth == KILN_DEPTH_BACK_LIMBS) {
        draw_limbs(figure, false, OUTLINE, kiln_rgb(INK));
        draw_limbs(figure, true, OUTLINE, kiln_rgb(INK));
        draw_trunk(figure, OUTLINE, kiln_flat(kiln_rgb(INK)));
        draw_head(figure, OUTLINE, kiln_flat(kiln_rgb(INK)));
        draw_limbs(figure, false, 0, kiln_color_shade(color, -0.24F));
    } else if (depth == KILN_DEPTH_TRUNK) {
        draw_trunk(figure, 0, lit);
    } else if (depth == KILN_DEPTH_HEAD) {
        draw_head(figure, 0, lit);
    } else if (depth == KILN_DEPTH_FRONT_LIMBS) {
        draw_limbs(figure, true, 0, color);
    }
}

void draw_figure(const Figure *figure, KilnDepth first, KilnDepth last) {
    const KilnActor *actor = &figure->wearing.actor;
    for (KilnDepth depth = first; depth <= last; depth++) {
        uint32_t start = figure->list->count;
        if (!figure->bodiless) {
            draw_flesh(figure, depth);
            kiln_draw_credit(figure->list, start, (KilnOrigin){.player = figure->credit});
        }
        if (depth == KILN_DEPTH_FRONT && has(figure, JOINT_HEAD) && !figure->bodiless) {
            draw_face(figure);
        } else if (depth == KILN_DEPTH_WEAPON && actor->weapon) {
            draw_weapon(figure);
        }
        kiln_outfit_draw(figure->outfit, &figure->wearing, depth, figure->list);
    }
}

Figure figure_of(const KilnMatch *match, int32_t player, KilnActor actor, KilnOccasion occasion,
                 KilnDrawList *list) {
    return (Figure){list,
                    outfit_of(match, player),
                    {actor, occasion, player_color(match, kiln_max(player, 0)), &physique}};
}
