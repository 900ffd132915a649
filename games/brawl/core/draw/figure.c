// Draws a fighter: round limbs in a dark outline, a face, and whatever it holds.
#include "brawl/core/draw/draw.h"
#include "brawl/core/fight/pose.h"

#define LIMB 0.068F
#define TORSO 0.098F
#define HEAD 0.225F
#define OUTLINE 0.042F

enum { FLASH_TICKS = 4, MUZZLE_TICKS = 3 };

typedef struct Figure {
    KilnDrawList *list;
    KilnPoint joints[JOINT_COUNT];
    KilnColor color;
    float facing;
    bool flashes;
} Figure;

// `grow` widens every part, which is how the outline is drawn.
static void draw_limbs(const Figure *figure, bool front, float grow, KilnColor color) {
    const KilnPoint *joints = figure->joints;
    const KilnPoint *arm = &joints[front ? JOINT_FRONT_ELBOW : JOINT_BACK_ELBOW];
    const KilnPoint *leg = &joints[front ? JOINT_FRONT_KNEE : JOINT_BACK_KNEE];
    KilnPaint paint = kiln_flat(color);
    kiln_draw_capsule(figure->list, joints[JOINT_HIP], leg[0], LIMB * 1.15F + grow, paint);
    kiln_draw_capsule(figure->list, leg[0], leg[1], LIMB + grow, paint);
    kiln_draw_capsule(figure->list, leg[1], leg[2], LIMB + grow, paint);
    kiln_draw_capsule(figure->list, kiln_point_lerp(joints[JOINT_NECK], joints[JOINT_HIP], 0.1F),
                      arm[0], LIMB * 0.92F + grow, paint);
    kiln_draw_capsule(figure->list, arm[0], arm[1], LIMB * 0.88F + grow, paint);
    kiln_draw_circle(figure->list, arm[1], LIMB * 1.3F + grow, paint);
}

static void draw_trunk(const Figure *figure, float grow, KilnPaint paint) {
    kiln_draw_capsule(figure->list, figure->joints[JOINT_NECK], figure->joints[JOINT_HIP],
                      TORSO + grow, paint);
    kiln_draw_circle(figure->list, figure->joints[JOINT_HEAD], HEAD + grow, paint);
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

typedef enum Mood { MOOD_FIERCE, MOOD_HURT, MOOD_OUT } Mood;

static void draw_face(const Figure *figure, Mood mood, float look_up) {
    KilnDrawList *list = figure->list;
    KilnPoint head = figure->joints[JOINT_HEAD];
    KilnPoint neck = kiln_point_sub(head, figure->joints[JOINT_NECK]);
    float tilt = kiln_float(kiln_vec2_angle(kiln_vec2(neck))) - 0.25F;
    KilnPaint ink = kiln_flat(kiln_rgb(INK));
    kiln_draw_begin(list, kiln_group(kiln_transform(head, mood == MOOD_FIERCE ? tilt / 3 : tilt, 1,
                                                    figure->facing < 0)));
    for (int i = 0; i < 2; i++) {
        KilnPoint eye = {0.005F + 0.13F * (float)i, 0.005F};
        float inward = i == 0 ? 1 : -1;
        if (mood == MOOD_FIERCE) {
            kiln_draw_ellipse(list, (KilnEllipse){eye, {0.058F, 0.07F}},
                              kiln_flat(kiln_rgb(WHITE)));
            kiln_draw_circle(list, kiln_point_offset(eye, 0.018F, 0.025F * look_up - 0.006F),
                             0.032F, ink);
            kiln_draw_capsule(list, kiln_point_offset(eye, -0.06F * inward, 0.092F),
                              kiln_point_offset(eye, 0.05F * inward, 0.05F), 0.019F, ink);
            continue;
        }
        float tip = mood == MOOD_HURT ? 0 : 0.04F;
        for (int stroke = -1; stroke <= 1; stroke += 2) {
            kiln_draw_capsule(list, kiln_point_offset(eye, -0.04F * inward, 0.04F * (float)stroke),
                              kiln_point_offset(eye, 0.04F * inward, -tip * (float)stroke), 0.017F,
                              ink);
        }
    }
    kiln_draw_end(list);
}

static void draw_muzzle_flash(KilnDrawList *list, KilnPoint tip, KilnTicks age) {
    float size = 0.36F - 0.08F * (float)age;
    KilnPoint at = kiln_point_offset(tip, size * 0.55F, 0);
    kiln_draw_glow(list, at, size * 2.6F, kiln_flat(kiln_color_fade(kiln_rgb(FIRE), 0.55F)));
    kiln_draw_star(list, (KilnStar){at, size, size * 0.42F, 0, 7}, kiln_flat(kiln_rgb(FIRE)));
    kiln_draw_star(list, (KilnStar){at, size * 0.66F, size * 0.3F, 0, 7},
                   kiln_flat(kiln_rgb(WHITE)));
}

static void draw_weapon(const KilnMatch *match, const Fighter *fighter, const Figure *figure,
                        float angle) {
    const ItemType *type = &match->stage->item_types[fighter->gear.type];
    KilnDrawList *list = figure->list;
    kiln_draw_begin(list,
                    kiln_group(kiln_transform(figure->joints[JOINT_FRONT_HAND],
                                              angle * figure->facing, 1, figure->facing < 0)));
    if (figure->flashes && fighter->since_shot < MUZZLE_TICKS &&
        type->weapon->ammunition != AMMUNITION_FLAME) {
        draw_muzzle_flash(list, kiln_point(type->params->tip), fighter->since_shot);
    }
    kiln_draw_picture(list, type->params->look.node->picture, kiln_translation((KilnPoint){0, 0}));
    kiln_draw_circle(list, (KilnPoint){0, 0}, LIMB * 1.1F + OUTLINE * 0.7F,
                     kiln_flat(kiln_rgb(INK)));
    kiln_draw_circle(list, (KilnPoint){0, 0}, LIMB * 1.1F, kiln_flat(figure->color));

    kiln_draw_end(list);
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
                     .facing = (float)fighter->facing};
    bool out = fighter->health == 0;
    Pose pose = out ? (Pose){0} : pose_of(match, fighter);
    for (int i = 0; i < JOINT_COUNT; i++) {
        figure.joints[i] = kiln_point(out ? fighter->ragdoll.now[i] : pose.joints[i]);
    }
    if (out) {
        figure.color = kiln_color_mix(figure.color, kiln_rgb(0x6b6885), 0.25F);
        draw_shadow(match, fighter->ragdoll.now[JOINT_HIP], 0.8F, list);
        draw_body(&figure);
        draw_face(&figure, MOOD_OUT, 0);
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
              fighter->stun > 0 || fighter->since_hit < 3 * FLASH_TICKS ? MOOD_HURT : MOOD_FIERCE,
              kiln_float(fighter->aim.y));
    if (fighter->gear.type != NOTHING) {
        draw_weapon(match, fighter, &figure, kiln_float(pose.weapon_angle));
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
    draw_face(&figure, MOOD_FIERCE, 0);
}
