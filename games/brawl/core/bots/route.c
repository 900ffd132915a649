#include "brawl/core/bots/route.h"

enum {
    ARRIVED = KILN_MILLI(160),
    AT_STOP = KILN_MILLI(250),
    AT_ANGLE = KILN_ONE / 72,
    SLOW = PER_TICK(2600),
    STEERING_TICKS = 6,
    ICE_FORESIGHT = 22,
    HOP_TICKS = 7,
    TAKEOFF_TICKS = 2,
};

KilnFix route_steer(const Terrain *terrain, const Physics *physics, const Body *body, KilnFix x) {
    const Edge *ground = body_ground(terrain, body);
    KilnFix error = x - body->at.x -
                    (ground && ground->collider->slippery ? body->velocity.x * ICE_FORESIGHT : 0);
    KilnFix wanted = error / STEERING_TICKS - body->drift - (ground ? ground->conveyor : 0);
    return kiln_div(kiln_clamp(wanted, -physics->run, physics->run), physics->run);
}

static bool is_at_stop(const Terrain *terrain, uint32_t index, uint32_t stop) {
    const Mover *mover = &terrain->movers[index];
    KilnVec2 away = kiln_vec2_sub(mover->motion.now.offset, mover->collider->stops[stop].offset);
    KilnFix turned =
        (mover->motion.now.angle - mover->collider->stops[stop].angle + AT_ANGLE) & (KILN_ONE - 1);
    return kiln_abs(away.x) + kiln_abs(away.y) < AT_STOP && turned < 2 * AT_ANGLE &&
           !mover->motion.absent;
}

// A jump across may be taken at a run. One that must rise first starts from rest.
static bool is_ready(const Terrain *terrain, const Route *route, const Body *body) {
    const Edge *ground = body_ground(terrain, body);
    KilnFix speed = body->velocity.x + (ground ? ground->conveyor : 0);
    bool across = !route->late && route->aim.y - route->start.y < KILN_ONE;
    bool heading_there = kiln_sign(speed) == kiln_sign(route->aim.x - body->at.x);
    return kiln_abs(body->at.x - route->start.x) < ARRIVED &&
           (kiln_abs(speed) < SLOW || (across && heading_there));
}

static Leg after_approach(const Terrain *terrain, const Route *route, const Motion *motion) {
    const Body *body = &motion->body;
    switch (route->kind) {
    case ROUTE_WALK: {
        bool passed =
            (route->aim.x - body->at.x) * kiln_sign(route->aim.x - route->start.x) < ARRIVED;
        return passed || body->ground == IN_AIR ? LEG_DONE : LEG_APPROACH;
    }
    case ROUTE_LEAVE:
        return body->ground == IN_AIR ? LEG_FLIGHT : LEG_APPROACH;
    case ROUTE_CLIMB:
        return motion->climbing ? LEG_LADDER : LEG_APPROACH;
    case ROUTE_RIDE:
        return is_ready(terrain, route, body) && is_at_stop(terrain, route->mover, route->board)
                   ? LEG_BOARDING
                   : LEG_APPROACH;
    default:
        // The button must come up between two jumps from one spot.
        return is_ready(terrain, route, body) && !motion->jump_held ? LEG_FLIGHT : LEG_APPROACH;
    }
}

static Leg next_leg(const Terrain *terrain, const Route *route, const Motion *motion,
                    const Progress *progress) {
    const Edge *ground = body_ground(terrain, &motion->body);
    bool landed = progress->ticks > TAKEOFF_TICKS && motion->body.ground != IN_AIR;
    bool aboard = ground && ground->mover == route->mover;
    switch (progress->leg) {
    case LEG_APPROACH:
        return after_approach(terrain, route, motion);
    case LEG_LADDER:
        return !motion->climbing || motion->body.at.y >= route->aim.y ? LEG_FLIGHT : LEG_LADDER;
    case LEG_BOARDING:
        return !landed ? LEG_BOARDING : aboard ? LEG_ABOARD : LEG_DONE;
    case LEG_ABOARD:
        return !aboard                                            ? LEG_DONE
               : is_at_stop(terrain, route->mover, route->alight) ? LEG_FLIGHT
                                                                  : LEG_ABOARD;
    default:
        return landed ? LEG_DONE : progress->leg;
    }
}

// Holds the button for as long as the jump still needs height.
static bool keeps_jumping(const Body *body, KilnVec2 aim) {
    return body->at.y < aim.y + kiln_abs(aim.x - body->at.x) / 2;
}

static Controls fly(const Terrain *terrain, const Physics *physics, const Route *route,
                    const Body *body, Progress *progress) {
    Controls controls = {.down = route->kind == ROUTE_DROP && progress->ticks == 0};
    if (route->kind == ROUTE_JUMP || route->kind == ROUTE_HOP) {
        controls.jump = route->kind == ROUTE_JUMP || progress->ticks < HOP_TICKS;
    } else if (route->kind == ROUTE_CLIMB || route->kind == ROUTE_RIDE) {
        controls.jump = progress->ticks == 0 || keeps_jumping(body, route->aim);
    }
    bool upward = route->aim.y > route->start.y;
    bool past_the_top =
        body->at.y > route->aim.y - KILN_ONE / 2 || (progress->ticks > 0 && body->velocity.y <= 0);
    progress->clear |=
        !route->late || (upward ? past_the_top : body->at.y < route->start.y - KILN_ONE / 2);

    KilnFix waiting = route->kind == ROUTE_LEAVE ? route->via : route->start.x;
    bool coasting =
        !progress->clear && route->kind == ROUTE_LEAVE && kiln_abs(body->velocity.x) > physics->run;
    controls.move =
        coasting ? 0
                 : route_steer(terrain, physics, body, progress->clear ? route->aim.x : waiting);
    return controls;
}

static Controls approach(const Terrain *terrain, const Physics *physics, const Route *route,
                         const Motion *motion) {
    const Body *body = &motion->body;
    if (route->kind == ROUTE_WALK) {
        return (Controls){.move = kiln_sign(route->aim.x - body->at.x) * KILN_ONE};
    }
    bool by_via = route->kind == ROUTE_LEAVE || route->kind == ROUTE_CLIMB;
    Controls controls = {
        .move = route_steer(terrain, physics, body, by_via ? route->via : route->start.x)};
    if (route->kind == ROUTE_CLIMB && kiln_abs(route->via - body->at.x) < 2 * ARRIVED) {
        controls.up = true;
        controls.jump = !fighter_surroundings(terrain, physics, body).ladder;
    }
    return controls;
}

Controls route_controls(const Terrain *terrain, const Physics *physics, const Route *route,
                        const Motion *motion, Progress *progress) {
    const Body *body = &motion->body;
    Leg leg = next_leg(terrain, route, motion, progress);
    progress->ticks++;
    *progress = leg == progress->leg ? *progress : (Progress){leg};

    switch (leg) {
    case LEG_APPROACH:
        return approach(terrain, physics, route, motion);
    case LEG_LADDER:
        return (Controls){.move = route_steer(terrain, physics, body, route->via), .up = true};
    case LEG_BOARDING:
    case LEG_ABOARD: {
        KilnVec2 deck = route_deck(&terrain->movers[route->mover]);
        return (Controls){.move = route_steer(terrain, physics, body, deck.x),
                          .jump = leg == LEG_BOARDING &&
                                  (progress->ticks == 0 || keeps_jumping(body, deck))};
    }
    case LEG_FLIGHT:
        progress->swimming |= body->afloat;
        return progress->swimming
                   ? (Controls){.move = route_steer(terrain, physics, body, route->aim.x),
                                .jump = route_strokes(motion)}
                   : fly(terrain, physics, route, body, progress);
    case LEG_DONE:
        break;
    }
    return (Controls){0};
}
