// Takes a bot along the navigation graph, and back onto it when it is knocked off.
#include "brawl/core/match.h"

enum {
    PATIENCE = 90, // Ticks to reach a route's start.
    RIDE_PATIENCE = 40 * KILN_TICK_RATE,
    LOOK_AHEAD = KILN_MILLI(350),
    BRAKING_TICKS = 5,
    ICE_BRAKING_TICKS = 26,
    BLOCKED_TICKS = 8,
    LEAP_TICKS = 16,
    REAIM_TICKS = 4,
};

static bool has_ground(const Terrain *terrain, const Edge *ground, KilnVec2 feet, KilnFix ahead) {
    KilnVec2 probe = {feet.x + ahead + kiln_sign(ahead) * LOOK_AHEAD, feet.y + KILN_ONE};
    bool on_this_edge = probe.x > ground->low[AXIS_X] && probe.x < ground->high[AXIS_X];
    return ahead == 0 || on_this_edge || terrain_ground(terrain, probe, 5 * KILN_ONE / 2, &probe.y);
}

KilnFix bot_edge_toward(const KilnMatch *match, const Body *body, KilnFix x) {
    const Terrain *terrain = &match->terrain;
    const Edge *ground = body_ground(terrain, body);
    KilnFix move = route_steer(terrain, &match->stage->physics, body, x);
    if (!ground) {
        return move;
    }
    KilnFix drift =
        body->velocity.x * (ground->collider->slippery ? ICE_BRAKING_TICKS : BRAKING_TICKS);
    bool safe =
        has_ground(terrain, ground, body->at, kiln_sign(move)) &&
        (kiln_sign(move) == -kiln_sign(drift) || has_ground(terrain, ground, body->at, drift));
    return safe ? move : route_steer(terrain, &match->stage->physics, body, body->at.x - drift);
}

static bool follow_route(const KilnMatch *match, Bot *bot, const Motion *motion,
                         Controls *controls) {
    const Route *route = &match->stage->nav.footholds[bot->foothold].routes[bot->route];
    *controls =
        route_controls(&match->terrain, &match->stage->physics, route, motion, &bot->progress);
    bool dawdling = bot->progress.leg == LEG_APPROACH && route->kind != ROUTE_RIDE;
    if (bot->progress.leg == LEG_DONE ||
        bot->progress.ticks > (dawdling ? PATIENCE : RIDE_PATIENCE)) {
        bot->route = NOWHERE;
    }
    return bot->route != NOWHERE;
}

// In the air with no plan: makes for the ground nearest to where it is heading.
static Controls recover(const KilnMatch *match, Bot *bot, const Motion *motion) {
    const Nav *nav = &match->stage->nav;
    const Body *body = &motion->body;
    if (bot->foothold == NOWHERE || (match->now.round.tick + bot->phase) % REAIM_TICKS == 0) {
        bot->foothold =
            nav_closest(nav, (KilnVec2){body->at.x + 12 * body->velocity.x, body->at.y}, NOWHERE);
    }
    KilnFix x = bot->foothold == NOWHERE ? body->at.x : nav->footholds[bot->foothold].body.at.x;
    return (Controls){.move = route_steer(&match->terrain, &match->stage->physics, body, x),
                      .down = motion->climbing};
}

static Controls steer(const KilnMatch *match, Bot *bot, const Motion *motion, KilnFix x) {
    const Nav *nav = &match->stage->nav;
    const Body *body = &motion->body;
    Controls controls;
    if (bot->route != NOWHERE && follow_route(match, bot, motion, &controls)) {
        return controls;
    }
    if (body->ground == IN_AIR) {
        return recover(match, bot, motion);
    }
    int32_t here = nav_locate(nav, body->at);
    bot->foothold = here != NOWHERE ? here : nav_closest(nav, body->at, NOWHERE);
    int32_t ticks = nav_ticks(nav, bot->foothold, bot->goal);
    if (ticks == 0 || ticks == UNREACHABLE) {
        return (Controls){.move = bot_edge_toward(match, body, x)};
    }
    bot->route = (int32_t)nav_first_route(nav, bot->foothold, bot->goal);
    bot->progress = (Progress){0};
    if (follow_route(match, bot, motion, &controls)) {
        return controls;
    }
    return (Controls){.move = bot_edge_toward(match, body, nav->footholds[bot->goal].body.at.x)};
}

Controls bot_travel(const KilnMatch *match, Bot *bot, const Motion *motion, KilnFix x) {
    Controls controls = steer(match, bot, motion, x);

    // The graph does not know where a cart is, so what blocks the way is simply jumped.
    bool pushing = kiln_abs(controls.move) > KILN_ONE / 2 && motion->body.ground != IN_AIR;
    bot->blocked = pushing && motion->body.velocity.x == 0 ? bot->blocked + 1 : 0;
    bot->leaping = bot->blocked == BLOCKED_TICKS ? LEAP_TICKS : kiln_max(bot->leaping - 1, 0);
    if (bot->leaping > 0 && bot->route == NOWHERE && bot->goal != NOWHERE) {
        controls.move =
            kiln_sign(match->stage->nav.footholds[bot->goal].body.at.x - motion->body.at.x) *
            KILN_ONE;
    }
    controls.jump |= bot->leaping > 0;
    return controls;
}
