// Draws a fighter: round limbs in a dark outline, a face, and whatever it holds.
#include "brawl/core/draw/draw.h"
#include "brawl/core/fight/pose.h"
#include "brawl/core/finale/finale.h"

#define LIMB 0.068F
#define TORSO 0.098F
#define HEAD 0.225F
#define OUTLINE 0.042F
#define FLASH_SIZE 0.36F

enum { FLASH_TICKS = 4, MUZZLE_TICKS = 3 };

typedef struct Figure {
    KilnDrawList *list;
    KilnPoint joints[JOINT_COUNT];
    KilnColor color;
    float facing;
    bool flashes;
    bool acts;     // It is in a film, which turns its face as far as its head.
    uint32_t lost; // A mask of the joints whose bones it has not got.
    const KilnNode *skin;
} Figure;

static bool has(const Figure *figure, int joint) {
    return !(figure->lost & KILN_KIND(joint));
}

static void draw_bone(const Figure *figure, KilnPoint from, int joint, float radius,
                      KilnPaint paint) {
    if (has(figure, joint)) {
        kiln_draw_capsule(figure->list, from, figure->joints[joint], radius, paint);
    }
}

// `grow` widens every part, which is how the outline is drawn.
static void draw_limbs(const Figure *figure, bool front, float grow, KilnColor color) {
    const KilnPoint *joints = figure->joints;
    int elbow = front ? JOINT_FRONT_ELBOW : JOINT_BACK_ELBOW;
    int knee = front ? JOINT_FRONT_KNEE : JOINT_BACK_KNEE;
    KilnPaint paint = kiln_flat(color);
    draw_bone(figure, joints[JOINT_HIP], knee, LIMB * 1.15F + grow, paint);
    draw_bone(figure, joints[knee], knee + 1, LIMB + grow, paint);
    draw_bone(figure, joints[knee + 1], knee + 2, LIMB + grow, paint);
    draw_bone(figure, kiln_point_lerp(joints[JOINT_NECK], joints[JOINT_HIP], 0.1F), elbow,
              LIMB * 0.92F + grow, paint);
    draw_bone(figure, joints[elbow], elbow + 1, LIMB * 0.88F + grow, paint);
    if (has(figure, elbow + 1)) {
        kiln_draw_circle(figure->list, joints[elbow + 1], LIMB * 1.3F + grow, paint);
    }
}

static void draw_trunk(const Figure *figure, float grow, KilnPaint paint) {
    draw_bone(figure, figure->joints[JOINT_NECK], JOINT_HIP, TORSO + grow, paint);
    if (has(figure, JOINT_HEAD)) {
        kiln_draw_circle(figure->list, figure->joints[JOINT_HEAD], HEAD + grow, paint);
    }
}

static void draw_body(const Figure *figure) {
    KilnPoint head = figure->joints[JOINT_HEAD];
    draw_limbs(figure, false, OUTLINE, kiln_rgb(INK));
    draw_limbs(figure, true, OUTLINE, kiln_rgb(INK));
    draw_trunk(figure, OUTLINE, kiln_flat(kiln_rgb(INK)));
    draw_limbs(figure, false, 0, kiln_color_shade(figure->color, -0.24F));
    draw_trunk(figure, 0,
               kiln_linear(kiln_point_offset(head, 0, HEAD), kiln_color_shade(figure->color, 0.35F),
                           kiln_point_offset(head, 0, -HEAD * 0.6F), figure->color));
    draw_limbs(figure, true, 0, figure->color);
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

static void draw_face(const Figure *figure, KilnFace face, float look_up) {
    KilnPoint head = figure->joints[JOINT_HEAD];
    KilnPoint neck = kiln_point_sub(head, figure->joints[JOINT_NECK]);
    float tilt = kiln_float(kiln_vec2_angle(kiln_vec2(neck))) - 0.25F;
    tilt = face == KILN_FACE_FIERCE && !figure->acts ? tilt / 3 : tilt;
    kiln_draw_begin(figure->list, kiln_group(kiln_transform(head, tilt, 1, figure->facing < 0)));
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

// A skin keeps a weapon's light and shade, in its own colour.
static void draw_plated(KilnDrawList *list, const KilnPicture *picture, const KilnNode *skin) {
    KilnGroup plated = kiln_group(kiln_translation((KilnPoint){0, 0}));
    if (skin) {
        KilnTone bright =
            kiln_tone_compose(kiln_tone_wash(kiln_rgb(0), -1.4F), kiln_tone_saturate(0));
        plated.tone = kiln_tone_compose(
            kiln_tone_light(((const KilnSkinParams *)skin->params)->color), bright);
    }
    kiln_draw_begin(list, plated);
    kiln_draw_picture(list, picture, kiln_translation((KilnPoint){0, 0}));
    kiln_draw_end(list);
}

// `flash` is the size of the flash at its muzzle.
static void draw_weapon(const Figure *figure, const KilnItemParams *weapon, float angle,
                        float flash) {
    KilnDrawList *list = figure->list;
    kiln_draw_begin(list,
                    kiln_group(kiln_transform(figure->joints[JOINT_FRONT_HAND],
                                              angle * figure->facing, 1, figure->facing < 0)));
    if (flash > 0) {
        draw_muzzle_flash(list, kiln_point(weapon->tip), flash);
    }
    draw_plated(list, weapon->look.node->picture, figure->skin);
    kiln_draw_circle(list, (KilnPoint){0, 0}, LIMB * 1.1F + OUTLINE * 0.7F,
                     kiln_flat(kiln_rgb(INK)));
    kiln_draw_circle(list, (KilnPoint){0, 0}, LIMB * 1.1F, kiln_flat(figure->color));
    kiln_draw_end(list);
}

void draw_actor(const KilnActor *actor, KilnColor color, const KilnNode *skin, KilnDrawList *list) {
    Figure figure = {list,         .color = color,        .facing = actor->facing,
                     .acts = true, .lost = ~actor->bones, .skin = skin};
    for (int i = 0; i < JOINT_COUNT; i++) {
        figure.joints[i] = actor->joints[i];
    }
    draw_body(&figure);
    if (has(&figure, JOINT_HEAD)) {
        draw_face(&figure, actor->face, 0);
    }
    if (actor->weapon) {
        draw_weapon(&figure, actor->weapon->params, actor->aim, FLASH_SIZE * actor->flash);
    }
}

// A crescent where a blade or a foot has just swept.
static void draw_smear(const Fighter *fighter, const Figure *figure) {
    bool slash = fighter->action == ACTION_SLASH;
    if (!slash && fighter->action != ACTION_KICK) {
        return;
    }
    KilnTicks age = fighter->acting - blow_of(fighter->action)->windup;
    if (age < 1 || age > 8) {
        return;
    }
    enum { STEPS = 12 };
    KilnPoint points[2 * STEPS];
    float radius = slash ? 1.65F : 1.02F;
    for (int i = 0; i < STEPS; i++) {
        float share = (float)i / (STEPS - 1);
        KilnPoint direction = kiln_direction(slash ? 0.3F - 0.36F * share : -0.2F + 0.24F * share);
        direction.x *= figure->facing;
        KilnPoint pivot = figure->joints[slash ? JOINT_NECK : JOINT_HIP];
        points[i] = kiln_point_along(pivot, direction, radius);
        points[2 * STEPS - 1 - i] =
            kiln_point_along(pivot, direction, radius * (1 - 0.4F * share * share));
    }
    KilnColor white = kiln_color_fade(kiln_rgb(WHITE), 0.95F - (float)age / 9);
    kiln_draw_path(figure->list, (KilnPath){.points = points, .count = 2 * STEPS},
                   kiln_linear(points[0], kiln_color_fade(white, 0.1F), points[STEPS - 1], white));
}

void draw_fighter(const KilnMatch *match, int32_t player, const KilnView *view,
                  KilnDrawList *list) {
    const Fighter *fighter = &match->now.round.fighters[player];
    Figure figure = {.flashes = !view->no_flashes,
                     .list = list,
                     .color = player_color(match, player),
                     .facing = (float)fighter->facing,
                     .skin = profile_node(match, match->desc.skins[player])};
    bool out = fighter->health == 0;
    Pose pose = out ? (Pose){0} : pose_of(match, fighter);
    for (int i = 0; i < JOINT_COUNT; i++) {
        figure.joints[i] = kiln_point(out ? fighter->ragdoll.now[i] : pose.joints[i]);
    }
    if (out) {
        figure.color = kiln_color_mix(figure.color, kiln_rgb(0x6b6885), 0.25F);
        draw_shadow(match, fighter->ragdoll.now[JOINT_HIP], 0.8F, list);
        draw_body(&figure);
        draw_face(&figure, KILN_FACE_OUT, 0);
        return;
    }
    if (figure.flashes && fighter->since_hit < FLASH_TICKS) {
        figure.color = kiln_color_shade(figure.color, 0.6F - 0.15F * (float)fighter->since_hit);
    }
    draw_shadow(match, fighter->motion.body.at, 0.58F, list);
    draw_smear(fighter, &figure);
    uint32_t first = list->count;
    draw_body(&figure);
    kiln_draw_credit(list, first, (KilnOrigin){.player = (uint8_t)(player + 1)});
    draw_face(&figure,
              fighter->stun > 0 || fighter->since_hit < 3 * FLASH_TICKS ? KILN_FACE_HURT
                                                                        : KILN_FACE_FIERCE,
              kiln_float(fighter->aim.y));
    if (fighter->gear.type != NOTHING) {
        const ItemType *type = &match->stage->item_types[fighter->gear.type];
        bool fires = figure.flashes && fighter->since_shot < MUZZLE_TICKS &&
                     type->weapon->ammunition != AMMUNITION_FLAME;
        draw_weapon(&figure, type->params, kiln_float(pose.weapon_angle),
                    fires ? FLASH_SIZE - 0.08F * (float)fighter->since_shot : 0);
    }
}

void draw_portrait(const KilnMatch *match, KilnColor color, bool cheering, KilnDrawList *list) {
    KilnMatch setting = *match;
    setting.now.round.winner = cheering ? 0 : NOBODY;
    setting.now.round.decided = -LONG_AGO;
    Fighter fighter = {.motion.body.ground = ON_PROP,
                       .facing = 1,
                       .aim = {KILN_ONE, 0},
                       .since_hit = LONG_AGO,
                       .since_shot = LONG_AGO,
                       .since_landing = LONG_AGO};
    Pose pose = pose_of(&setting, &fighter);
    Figure figure = {.list = list, .color = color, .facing = 1};
    for (int i = 0; i < JOINT_COUNT; i++) {
        figure.joints[i] = kiln_point(pose.joints[i]);
    }
    draw_body(&figure);
    draw_face(&figure, KILN_FACE_FIERCE, 0);
}
