// Makes the copy of a match that is drawn between two ticks.
#include "brawl/core/draw/draw.h"

enum { LONGEST_MOVE = 2 * KILN_ONE }; // In one tick. Further is a jump, such as through a portal.

static KilnVec2 look_back(KilnVec2 now, KilnVec2 before, KilnFix lag) {
    bool jumped =
        kiln_abs(now.x - before.x) > LONGEST_MOVE || kiln_abs(now.y - before.y) > LONGEST_MOVE;
    return jumped ? now : kiln_vec2_lerp(now, before, lag);
}

static void ease_fighter(Fighter *fighter, const Fighter *before, KilnFix lag) {
    Body *body = &fighter->motion.body;
    body->at = look_back(body->at, before->motion.body.at, lag);

    // The legs go round, so they take the short way.
    KilnFix turned =
        (fighter->stride - before->stride + STRIDE_CYCLE * 3 / 2) % STRIDE_CYCLE - STRIDE_CYCLE / 2;
    fighter->stride = (fighter->stride - kiln_mul(turned, lag) + STRIDE_CYCLE) % STRIDE_CYCLE;
    fighter->gait += kiln_mul(before->gait - fighter->gait, lag);

    for (int joint = 0; joint < JOINT_COUNT && before->health == 0; joint++) {
        KilnVec2 *at = &fighter->ragdoll.now[joint];
        *at = look_back(*at, before->ragdoll.now[joint], lag);
    }
}

static void ease_round(Round *round, const Earlier *before, KilnFix lag) {
    for (int player = 0; player < KILN_MAX_PLAYERS; player++) {
        ease_fighter(&round->fighters[player], &before->fighters[player], lag);
    }
    for (int i = 0; i < MOST_ITEMS; i++) {
        Item *item = &round->items[i];
        if (item->age > 0 && item->gear.type == before->items[i].gear.type) {
            item->body.at = look_back(item->body.at, before->items[i].body.at, lag);
        }
    }
    for (int i = 0; i < MOST_PROPS; i++) {
        Prop *prop = &round->props[i];
        if (before->props[i].present) {
            prop->body.at = look_back(prop->body.at, before->props[i].body.at, lag);
        }
    }
    for (Shot *shot = round->shots; shot < round->shots + round->shot_count; shot++) {
        shot->at = kiln_vec2_sub(shot->at, kiln_vec2_mul(shot->velocity, lag));
    }
}

const KilnMatch *match_between(const KilnMatch *match, float lag, Between *room) {
    if (!(lag > 0) || match->now.round.tick == 0) {
        return match;
    }
    lag = kiln_clampf(lag, 0, 1);
    const Earlier *before = &match->spectacle->before;
    *room = (Between){*match, *match->spectacle};
    room->match.spectacle = &room->spectacle;
    room->match.world = match->spectacle->lagging_world;

    kiln_world_look_back(room->match.world, match->world, lag);
    ease_round(&room->match.now.round, before, (KilnFix)(lag * KILN_ONE));
    KilnRect *subject = &room->spectacle.subject;
    *subject = (KilnRect){kiln_point_lerp(subject->min, before->subject.min, lag),
                          kiln_point_lerp(subject->max, before->subject.max, lag)};
    room->spectacle.lag = lag;
    return &room->match;
}
