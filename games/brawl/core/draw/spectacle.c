#include "brawl/core/match.h"

#include <math.h>
#include <string.h>

#define EASE 0.07F
#define SMALLEST_HEIGHT 9.5F
#define SIDE_ROOM 3.0F
#define FOOT_ROOM 2.0F
#define HEAD_ROOM 4.0F
#define SHAKE_TICKS 14.0F

static KilnRect wanted_subject(const KilnMatch *match) {
    const KilnFrame *frame = &match->stage->scene->frame;
    KilnBox box = frame->focused ? frame->focus : frame->view;
    bool found = frame->focused;
    for (int32_t player = 0; player < match->players; player++) {
        const Fighter *fighter = &match->now.round.fighters[player];
        KilnVec2 at = {kiln_clamp(fighter->motion.body.at.x, frame->view.min.x, frame->view.max.x),
                       kiln_clamp(fighter->motion.body.at.y, frame->view.min.y, frame->view.max.y)};
        KilnBox room = {kiln_vec2_sub(at, kiln_vec2((KilnPoint){SIDE_ROOM, FOOT_ROOM})),
                        kiln_vec2_add(at, kiln_vec2((KilnPoint){SIDE_ROOM, HEAD_ROOM}))};
        if (fighter->health > 0) {
            box = found ? kiln_box_union(box, room) : room;
            found = true;
        }
    }
    return kiln_rect(box);
}

void spectacle_reset(KilnMatch *match) {
    if (match->spectacle) {
        match->spectacle->moment_count = 0;
        match->spectacle->feed_count = 0;
        match->spectacle->subject = wanted_subject(match);
        spectacle_remember(match);
    }
}

void spectacle_remember(KilnMatch *match) {
    if (match->spectacle) {
        const Round *round = &match->now.round;
        Earlier *before = &match->spectacle->before;
        memcpy(before->fighters, round->fighters, sizeof before->fighters);
        memcpy(before->items, round->items, sizeof before->items);
        memcpy(before->props, round->props, sizeof before->props);
        before->subject = match->spectacle->subject;
        memset(match->spectacle->deeds, 0, sizeof match->spectacle->deeds);
    }
}

void spectacle_note(KilnMatch *match, int32_t player, KilnDeed deed) {
    if (match->spectacle && player != NOBODY) {
        match->spectacle->deeds[player] |= KILN_KIND(deed);
    }
}

void spectacle_add(KilnMatch *match, Moment moment) {
    Spectacle *spectacle = match->spectacle;
    if (!spectacle) {
        return;
    }
    moment.tick = match->now.round.tick;
    spectacle->moments[spectacle->moment_count++ % MOST_MOMENTS] = moment;
    if (moment.kind == MOMENT_KNOCK_OUT) {
        spectacle->feed[spectacle->feed_count++ % FEED_ROWS] = moment;
        spectacle_note(match, moment.player, KILN_DEED_DEATH);
        spectacle_note(match, moment.attacker, KILN_DEED_KNOCK_OUT);
    }
    if (moment.kind == MOMENT_KNOCK_OUT && moment.attacker != NOBODY) {
        spectacle->knock_outs[moment.attacker] = moment.at;
    }
}

void spectacle_step(KilnMatch *match) {
    if (match->spectacle) {
        KilnRect *subject = &match->spectacle->subject;
        KilnRect wanted = wanted_subject(match);
        *subject = (KilnRect){kiln_point_lerp(subject->min, wanted.min, EASE),
                              kiln_point_lerp(subject->max, wanted.max, EASE)};
    }
}

// Keeps a span of the given half length within two limits, or centres it when it is the longer.
static float hold_within(float centre, float half, float low, float high) {
    return 2 * half >= high - low ? (low + high) / 2 : kiln_clampf(centre, low + half, high - half);
}

static KilnPoint shake(const KilnMatch *match) {
    static const float strengths[] = {
        [MOMENT_BLOW] = 0.07F, [MOMENT_EXPLOSION] = 0.26F, [MOMENT_KNOCK_OUT] = 0.15F};
    const Spectacle *spectacle = match->spectacle;
    KilnTicks tick = match->now.round.tick;
    float strength = 0;
    for (uint32_t i = 0; i < spectacle->moment_count && i < MOST_MOMENTS; i++) {
        const Moment *moment = &spectacle->moments[i];
        strength = fmaxf(strength, strengths[moment->kind] *
                                       (1 - (float)(tick - moment->tick) / SHAKE_TICKS));
    }
    return kiln_point_along((KilnPoint){0, 0}, kiln_direction((float)(tick % 100) * 0.39F),
                            strength);
}

KilnView spectacle_view(const KilnMatch *match, KilnShot shot) {
    const KilnFrame *frame = &match->stage->scene->frame;
    KilnRect limits =
        kiln_rect(frame->focused ? kiln_box_union(frame->view, frame->focus) : frame->view);
    KilnView view = kiln_view_fit(shot.size, limits);
    if (frame->follow && !shot.whole_map) {
        KilnView close = kiln_view_fit(shot.size, match->spectacle->subject);
        view.scale = fmaxf(view.scale, fminf(close.scale, shot.size.y / SMALLEST_HEIGHT));
        view.centre = close.centre;
    }
    float half_height = shot.size.y / 2 / view.scale;
    view.centre.x =
        hold_within(view.centre.x, shot.size.x / 2 / view.scale, limits.min.x, limits.max.x);

    // Spare height goes to the sky, as there is nothing to see under the ground.
    view.centre.y =
        fmaxf(fminf(view.centre.y, limits.max.y - half_height), limits.min.y + half_height);
    view.time = ((float)match->now.round.tick - match->spectacle->lag) / KILN_TICK_RATE;
    view.no_flashes = shot.comfort.no_flashes;
    if (!shot.whole_map) {
        view = kiln_scenery_aim(match->scenery, match->world, view);
        view.centre = kiln_point_along(view.centre, shake(match), 1 - shot.comfort.steadiness);
    }
    return view;
}
