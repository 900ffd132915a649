// Turns a fighter's state into a figure, and draws it with its shadow and its smear.
#include "brawl/core/draw/figure.h"
#include "brawl/core/fight/pose.h"
#include "brawl/core/finale/finale.h"

enum { FLASH_TICKS = 4, MUZZLE_TICKS = 3, FALLEN = 0x6b6885 };

KilnActor fighter_actor(const KilnMatch *match, const Fighter *fighter) {
    bool out = fighter->health == 0;
    bool hurt = fighter->stun > 0 || fighter->since_hit < 3 * FLASH_TICKS;
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    bool fires =
        weapon && fighter->since_shot < MUZZLE_TICKS && weapon->ammunition != AMMUNITION_FLAME;
    Pose pose = out ? (Pose){0} : pose_of(match, fighter);
    KilnActor actor = {.bones = KILN_WHOLE_BODY,
                       .facing = (float)fighter->facing,
                       .aim = kiln_float(pose.weapon_angle),
                       .face = out    ? KILN_FACE_OUT
                               : hurt ? KILN_FACE_HURT
                                      : KILN_FACE_FIERCE,
                       .weapon = profile_node(match, fighter->gear.type),
                       .flash = fires ? 1 - (float)fighter->since_shot / 4.5F : 0};
    for (int i = 0; i < JOINT_COUNT; i++) {
        actor.joints[i] = kiln_point(out ? fighter->ragdoll.now[i] : pose.joints[i]);
    }
    return actor;
}

KilnOccasion fighter_occasion(const KilnMatch *match, int32_t player) {
    const Round *round = &match->now.round;
    bool cheers = round->winner == team_of(match, player) && round->fighters[player].health > 0 &&
                  round->tick - round->decided >= CHEER_DELAY;
    return cheers ? KILN_CELEBRATING : KILN_FIGHTING;
}

Figure fighter_figure(const KilnMatch *match, int32_t player, bool no_flashes, KilnDrawList *list) {
    const Fighter *fighter = &match->now.round.fighters[player];
    Figure figure = figure_of(match, player, fighter_actor(match, fighter),
                              fighter_occasion(match, player), list);
    KilnWearing *wearing = &figure.wearing;
    wearing->lag = match->spectacle->lag;
    wearing->no_flashes = no_flashes;
    wearing->actor.flash = no_flashes ? 0 : wearing->actor.flash;
    if (fighter->health == 0) {
        wearing->color = kiln_color_mix(wearing->color, kiln_rgb(FALLEN), 0.25F);
        return figure;
    }
    if (!no_flashes && fighter->since_hit < FLASH_TICKS) {
        wearing->color = kiln_color_shade(wearing->color, 0.6F - 0.15F * (float)fighter->since_hit);
    }
    figure.look_up = kiln_float(fighter->aim.y);
    figure.credit = (uint8_t)(player + 1);
    return figure;
}

// A crescent where a blade or a foot has just swept.
static void draw_smear(const Fighter *fighter, const KilnActor *actor, KilnDrawList *list) {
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
        direction.x *= actor->facing;
        KilnPoint pivot = actor->joints[slash ? JOINT_NECK : JOINT_HIP];
        points[i] = kiln_point_along(pivot, direction, radius);
        points[2 * STEPS - 1 - i] =
            kiln_point_along(pivot, direction, radius * (1 - 0.4F * share * share));
    }
    KilnColor white = kiln_color_fade(kiln_rgb(WHITE), 0.95F - (float)age / 9);
    kiln_draw_path(list, (KilnPath){.points = points, .count = 2 * STEPS},
                   kiln_linear(points[0], kiln_color_fade(white, 0.1F), points[STEPS - 1], white));
}

void draw_wake(const KilnMatch *match, int32_t player, const KilnView *view, KilnDrawList *list) {
    if (outfit_of(match, player)) {
        Figure figure = fighter_figure(match, player, view->no_flashes, list);
        draw_figure(&figure, KILN_DEPTH_WAKE, KILN_DEPTH_WAKE);
    }
}

void draw_fighter(const KilnMatch *match, int32_t player, const KilnView *view,
                  KilnDrawList *list) {
    const Fighter *fighter = &match->now.round.fighters[player];
    Figure figure = fighter_figure(match, player, view->no_flashes, list);
    if (fighter->health == 0) {
        draw_shadow(match, fighter->ragdoll.now[JOINT_HIP], 0.8F, list);
    } else {
        draw_shadow(match, fighter->motion.body.at, 0.58F, list);
        draw_smear(fighter, &figure.wearing.actor, list);
    }
    draw_figure(&figure, KILN_DEPTH_BEHIND, KILN_DEPTH_WEAPON);
}
