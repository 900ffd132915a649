#include "brawl/core/maps/ball.h"

enum {
    SHORTEST_CHAIN = KILN_MILLI(400), // From the pivot to the ball's spikes.
    CORE = KILN_MILLI(720),           // The share of its radius that is solid.
    HOIST_SPEED = KILN_ONE / MS(500) + 1,
    FORESIGHT = 20, // Each zone shows bots this many ticks of its coming arc.
};

static KilnBox around(KilnVec2 from, KilnVec2 to, KilnFix radius) {
    return kiln_box_grow(kiln_box_union((KilnBox){from, from}, (KilnBox){to, to}), radius);
}

void ball_build(KilnBuild *build, const Ball *ball) {
    KilnVec2 pivot = ball->pivot;
    KilnFix reach = kiln_mul(ball->chain, kiln_sin(kiln_abs(ball->swing)));
    KilnBox range = around((KilnVec2){pivot.x - reach, pivot.y - ball->chain},
                           (KilnVec2){pivot.x + reach, pivot.y}, ball->radius);
    for (int i = 0; i < BALL_ZONES; i++) {
        kiln_build_zone(build, (KilnZone){.kind = KILN_ZONE_DANGER,
                                          .box = around(pivot, pivot, ball->radius),
                                          .range = range,
                                          .off = true,
                                          .from = pivot,
                                          .to = pivot,
                                          .radius = ball->radius});
    }
    KilnVec2 corners[BALL_SIDES];
    for (int32_t i = 0; i < BALL_SIDES; i++) {
        KilnFix angle = i * KILN_ONE / BALL_SIDES + KILN_ONE / (2 * BALL_SIDES);
        corners[i] = kiln_vec2_add(pivot, kiln_vec2_polar(angle, kiln_mul(ball->radius, CORE)));
    }
    kiln_build_collider(
        build,
        (KilnCollider){.polygon = {corners, BALL_SIDES}, .passage = KILN_AVOID, .range = range});
}

static void wind(const Ball *ball, Winch *winch, bool called) {
    winch->time++;
    Threat before = winch->threat;
    if (before == HARMLESS && called) {
        winch->threat = THREATENING;
    } else if (before == THREATENING && winch->time == ball->lowering) {
        winch->threat = HARMFUL;
    } else if (before == HARMFUL && winch->time == ball->lasts) {
        winch->threat = HARMLESS;
    }
    winch->time = winch->threat == before ? winch->time : 0;

    if (winch->threat == HARMFUL) {
        winch->paid_out = KILN_ONE;
    } else if (winch->threat == THREATENING) {
        winch->paid_out = kiln_min(winch->paid_out + KILN_ONE / ball->lowering, KILN_ONE);
    } else {
        winch->paid_out = kiln_max(winch->paid_out - HOIST_SPEED, 0);
    }
}

// Away from the ball, and always somewhat upward.
static KilnVec2 knock_from(KilnVec2 centre, KilnBox victim, KilnFix speed) {
    KilnVec2 way = kiln_vec2_resize(kiln_vec2_sub(kiln_box_centre(victim), centre), KILN_ONE);
    return kiln_vec2_resize((KilnVec2){way.x, kiln_max(way.y, 0) + KILN_ONE / 2}, speed);
}

void ball_step(KilnStep *step, const Ball *ball, Winch *winch, const KilnZone *zones, bool called) {
    wind(ball, winch, called && !step->rules.no_hazards);
    KilnVec2 centre = zones[0].from;
    KilnZone reach = {.box = around(centre, centre, ball->radius),
                      .from = centre,
                      .to = centre,
                      .radius = ball->radius};
    for (uint32_t i = 0; i < step->body_count && winch->threat == HARMFUL; i++) {
        const KilnBody *body = &step->bodies[i];
        KilnBox box = kiln_body_box(body);
        if (body->kind != KILN_BODY_ITEM && kiln_zone_touches(&reach, box)) {
            hurt(step, winch->bruises, body,
                 (KilnEffect){.harm = KILN_HARM_BLUNT,
                              .damage = ball->damage,
                              .velocity = knock_from(centre, box, ball->knock)});
        }
    }
}

KilnStop ball_at(const Ball *ball, KilnTicks tick, KilnFix paid_out) {
    KilnFix eased = kiln_smooth(paid_out);
    KilnFix chain = kiln_lerp(ball->radius + SHORTEST_CHAIN, ball->chain, eased);
    KilnFix beat = kiln_sin(kiln_div(tick % ball->period, ball->period));
    KilnFix angle = kiln_mul(kiln_mul(ball->swing, eased), beat);
    return (KilnStop){kiln_vec2_rotate((KilnVec2){0, -chain}, angle), angle};
}

void ball_pose(const Ball *ball, const Winch *winch, KilnTicks tick, KilnMotion *motion,
               KilnZone *zones) {
    motion->now.offset = ball_at(ball, tick, winch->paid_out).offset;
    motion->absent = winch->threat != HARMFUL;
    motion->unsafe = true;

    KilnVec2 at = kiln_vec2_add(ball->pivot, motion->now.offset);
    for (int32_t i = 0; i < BALL_ZONES; i++) {
        KilnTicks ahead = tick % ball->period + (i + 1) * FORESIGHT;
        zones[i].from = at;
        zones[i].to = at = kiln_vec2_add(ball->pivot, ball_at(ball, ahead, KILN_ONE).offset);
        zones[i].box = around(zones[i].from, at, ball->radius);
        zones[i].off = winch->threat == HARMLESS;
    }
}
