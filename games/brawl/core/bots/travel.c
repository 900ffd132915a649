// Takes a bot along the navigation graph, and back onto it when it is knocked off.
#include "brawl/core/bots/trial.h"
#include "brawl/core/bots/watch.h"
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
    SWIMMER_REACH = KILN_MILLI(2000),
    WAIT_TICKS = 6, // Between looks at a way that is shut.
    BREATH_TICKS = 18,
    SWIM_PATIENCE = 6 * KILN_TICK_RATE,
    LEAP_ACROSS = KILN_MILLI(3000),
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
    KilnVec2 size = match->stage->physics.size;
    KilnVec2 ahead = {body->at.x + drift + kiln_sign(move) * LOOK_AHEAD, body->at.y};
    safe = safe && (!watch_threatens(terrain, kiln_box_standing(ahead, size)) ||
                    watch_threatens(terrain, kiln_box_standing(body->at, size)));
    return safe ? move : route_steer(terrain, &match->stage->physics, body, body->at.x - drift);
}

static bool follow_route(const KilnMatch *match, Bot *bot, const Motion *motion,
                         Controls *controls) {
    const Route *route = &match->stage->nav.footholds[bot->foothold].routes[bot->route];
    *controls =
        route_controls(&match->terrain, &match->stage->physics, route, motion, &bot->progress);
    bool shut = bot->progress.leg == LEG_APPROACH && bot->fleeing == 0 &&
                !watch_is_open(&match->terrain, route);
    bool dawdling = bot->progress.leg == LEG_APPROACH && route->kind != ROUTE_RIDE;
    bool adrift = motion->body.afloat &&
                  (bot->progress.leg != LEG_FLIGHT || bot->progress.ticks > SWIM_PATIENCE ||
                   !watch_is_safe(&match->terrain, &match->stage->physics,
                                  &match->stage->nav.footholds[route->to]));
    if (bot->progress.leg == LEG_DONE || shut || adrift ||
        bot->progress.ticks > (dawdling ? PATIENCE : RIDE_PATIENCE)) {
        bot->route = NOWHERE;
    }
    return bot->route != NOWHERE;
}

// A flood drowns the routes, so in harmless water a swimmer goes straight to its goal if it can.
static int32_t choose_bank(const KilnMatch *match, const Bot *bot, const Body *body) {
    const Nav *nav = &match->stage->nav;
    const Terrain *terrain = &match->terrain;
    const Physics *physics = &match->stage->physics;
    KilnVec2 leap = {body->at.x, bot->highest_bank};
    KilnVec2 floating = {leap.x, leap.y - physics->jump_height};
    bool direct = bot->goal != NOWHERE &&
                  !watch_threatens(terrain, kiln_box_standing(floating, physics->size)) &&
                  watch_is_bank(terrain, physics, &nav->footholds[bot->goal], leap);
    return direct ? bot->goal : watch_closest_bank(nav, terrain, physics, leap);
}

// In the air with no plan: makes for the ground nearest to where it is heading.
static Controls recover(const KilnMatch *match, Bot *bot, const Motion *motion, KilnFix otherwise) {
    const Nav *nav = &match->stage->nav;
    const Body *body = &motion->body;
    if (bot->foothold == NOWHERE || (match->now.round.tick + bot->phase) % REAIM_TICKS == 0) {
        KilnVec2 heading = {body->at.x + 12 * body->velocity.x,
                            body->at.y + (body->afloat ? SWIMMER_REACH : 0)};
        int32_t bank = bot->highest_bank == INT32_MAX ? NOWHERE : choose_bank(match, bot, body);
        bot->foothold = bank != NOWHERE
                            ? bank
                            : watch_closest(nav, &match->terrain, &match->stage->physics, heading);
    }
    KilnFix x = bot->foothold == NOWHERE ? otherwise : nav->footholds[bot->foothold].body.at.x;
    return (Controls){.move = route_steer(&match->terrain, &match->stage->physics, body, x),
                      .jump = route_strokes(motion),
                      .down = motion->climbing};
}

// On something that the graph does not count on: keeps to its middle until ground is in reach.
static Controls disembark(const KilnMatch *match, Bot *bot, const Motion *motion,
                          const Mover *mover) {
    const Nav *nav = &match->stage->nav;
    const Physics *physics = &match->stage->physics;
    const Body *body = &motion->body;
    bot->foothold = watch_closest(nav, &match->terrain, physics, body->at);
    KilnVec2 to = bot->foothold == NOWHERE ? body->at : nav->footholds[bot->foothold].body.at;
    KilnVec2 away = kiln_vec2_sub(to, body->at);
    bool in_reach = kiln_abs(away.x) < LEAP_ACROSS - kiln_min(away.y, 0) / 3 &&
                    away.y < physics->jump_height * 3 / 4;
    bool beneath = to.x > mover->box.min.x - physics->size.x &&
                   to.x < mover->box.max.x + physics->size.x && away.y < 0;
    if (beneath && !mover->collider->one_way) {
        return (Controls){.move = body->at.x < route_deck(mover).x ? -KILN_ONE : KILN_ONE};
    }
    return (Controls){
        .move = route_steer(&match->terrain, physics, body, in_reach ? to.x : route_deck(mover).x),
        .jump = in_reach && !beneath && !motion->jump_held,
        .down = beneath};
}

static bool can_swim_to_item(const KilnMatch *match, const Bot *bot, const Body *body) {
    if (!body->afloat || bot->item == NOBODY) {
        return false;
    }
    const Body *item = &match->now.round.items[bot->item].body;
    return item->afloat &&
           !watch_threatens(&match->terrain,
                            kiln_box_standing(body->at, match->stage->physics.size));
}

static Controls steer(const KilnMatch *match, Bot *bot, const Motion *motion, KilnFix x) {
    const Nav *nav = &match->stage->nav;
    const Body *body = &motion->body;
    Controls controls;
    if (can_swim_to_item(match, bot, body)) {
        bot->route = NOWHERE;
        return (Controls){.move = route_steer(&match->terrain, &match->stage->physics, body, x)};
    }
    if (bot->route != NOWHERE && follow_route(match, bot, motion, &controls)) {
        return controls;
    }
    if (body->ground == IN_AIR) {
        return recover(match, bot, motion, x);
    }
    const Edge *ground = body_ground(&match->terrain, body);
    int32_t here = nav_locate(nav, body->at);

    // A door that has sunk level with the floor is as good as the floor.
    bool sunk = ground && ground->collider->passage == KILN_WAIT && here != NOWHERE;
    if (ground && ground->mover >= 0 && ground->collider->passage != KILN_WALK && !sunk) {
        return disembark(match, bot, motion, &match->terrain.movers[ground->mover]);
    }
    if (bot->waiting > 0) {
        bot->waiting--;
        return (Controls){.move = bot_edge_toward(match, body, body->at.x)};
    }
    bot->foothold = here != NOWHERE ? here : nav_closest(nav, body->at, NOWHERE);

    // A portal takes no one who has not left it since arriving.
    if (bot->foothold != NOWHERE &&
        trial_thrower(&match->terrain, kiln_box_standing(body->at, match->stage->physics.size))) {
        return (Controls){
            .move = bot_edge_toward(match, body, nav->footholds[bot->foothold].body.at.x)};
    }
    int32_t ticks = nav_ticks(nav, bot->foothold, bot->goal);
    if (ticks == 0 || ticks == UNREACHABLE) {
        return (Controls){.move = bot_edge_toward(match, body, x)};
    }
    uint32_t route = watch_first_route(nav, &match->terrain, bot->foothold, bot->goal);
    if (bot->fleeing == 0 &&
        !watch_is_open(&match->terrain, &nav->footholds[bot->foothold].routes[route])) {
        bot->waiting = WAIT_TICKS;
        bot->shut_out += WAIT_TICKS;
        return (Controls){.move = bot_edge_toward(match, body, body->at.x)};
    }
    bot->route = (int32_t)route;
    bot->progress = (Progress){0};
    if (follow_route(match, bot, motion, &controls)) {
        return controls;
    }
    return (Controls){.move = bot_edge_toward(match, body, nav->footholds[bot->goal].body.at.x)};
}

// The highest bank is kept between leaps, or each would tempt it back to a cliff out of reach.
static void track_swim(const KilnMatch *match, Bot *bot, const Body *body) {
    const Terrain *terrain = &match->terrain;
    const Physics *physics = &match->stage->physics;
    if (body->afloat) {
        KilnFix depth =
            kiln_scene_forces(terrain->scene, terrain->zones, body->at, KILN_BODY_PLAYER).depth;
        bot->highest_bank = body->at.y + depth + physics->jump_height - physics->size.y * 2 / 3;
    } else if (body->ground != IN_AIR && bot->highest_bank != INT32_MAX) {
        // It plans afresh on the bank, or it would dive straight back after what it wanted
        // mid-swim.
        bot->waiting = bot->fleeing > 0 ? 0 : BREATH_TICKS;
        bot->highest_bank = INT32_MAX;
    }
}

Controls bot_travel(const KilnMatch *match, Bot *bot, const Motion *motion, KilnFix x) {
    track_swim(match, bot, &motion->body);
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
