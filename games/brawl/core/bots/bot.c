// What a bot wants, and how it fights.
#include "brawl/core/fight/fight.h"

enum {
    PLAN_TICKS = 15,
    LOOK_TICKS = 5,
    WHIM_TICKS = 25,
    REACTION_TICKS = 24,
    WEAPON_DETOUR = 70, // Ticks that a weapon is worth, beyond the walk to the enemy.
    HURT = 55,
    AIM_ERROR = KILN_ONE * 9 / 360,
    FIST_RANGE = KILN_MILLI(1000),
    SAFE_FROM_BLAST = KILN_MILLI(3200),
    STUCK_TICKS = 2 * KILN_TICK_RATE, // Without moving a metre, fighting or waiting for a ride.
    ROAM_TICKS = 150,
    LONG_CHASE = 6 * KILN_TICK_RATE,
    LURK_TICKS = 90,
    FULL_STICK = 32767,
};

Bot bot_start(uint64_t seed) {
    Bot bot = {.random = seed,
               .enemy = NOBODY,
               .item = NOBODY,
               .goal = NOWHERE,
               .errand = NOWHERE,
               .foothold = NOWHERE,
               .route = NOWHERE,
               .highest_bank = INT32_MAX};
    bot.phase = kiln_random_between(&bot.random, 0, PLAN_TICKS * WHIM_TICKS);
    return bot;
}

// The foothold that a body is on or will come down on.
static int32_t foothold_under(const KilnMatch *match, const Body *body) {
    KilnVec2 at = body->at;
    if (body->ground <= 0) {
        terrain_ground(&match->terrain, at, 4 * KILN_ONE, &at.y);
    }
    return nav_locate(&match->stage->nav, at);
}

static int32_t choose_enemy(const KilnMatch *match, Bot *bot, int32_t player) {
    const Fighter *fighters = match->now.round.fighters;
    int32_t least = INT32_MAX;
    int32_t before = bot->enemy;
    bot->enemy = NOBODY;
    for (int32_t other = 0; other < match->players; other++) {
        if (fighters[other].health == 0 || !are_enemies(match, player, other)) {
            continue;
        }
        const Body *body = &fighters[other].motion.body;
        KilnVec2 away = kiln_vec2_sub(body->at, fighters[player].motion.body.at);
        int32_t foothold = foothold_under(match, body);
        int32_t straight = (kiln_abs(away.x) + kiln_abs(away.y)) / match->stage->physics.run;
        int32_t ticks = kiln_min(nav_ticks(&match->stage->nav, bot->foothold, foothold),
                                 3 * straight + 2 * PLAN_TICKS);
        ticks -= other == before ? PLAN_TICKS : 0;
        if (ticks < least) {
            least = ticks;
            bot->enemy = other;
            bot->goal = foothold;
        }
    }
    bot->sighted = bot->enemy == before ? bot->sighted : 0;
    return least;
}

static void choose_item(const KilnMatch *match, Bot *bot, const Fighter *fighter,
                        int32_t enemy_ticks) {
    int32_t least =
        kiln_min(enemy_ticks, UNREACHABLE / 4) * 2 + (enemy_ticks > PLAN_TICKS ? WEAPON_DETOUR : 0);
    for (int32_t i = 0; i < MOST_ITEMS; i++) {
        const Item *item = &match->now.round.items[i];
        if (!item_is_wanted(match, item, fighter) ||
            (!weapon_of(match, item->gear.type) && fighter->health > HURT)) {
            continue;
        }
        int32_t foothold = foothold_under(match, &item->body);
        int32_t ticks = nav_ticks(&match->stage->nav, bot->foothold, foothold);
        if (ticks < least) {
            least = ticks;
            bot->item = i;
            bot->goal = foothold;
        }
    }
}

static bool is_called_away(const Bot *bot) {
    return bot->roaming > 0 || bot->fleeing > 0 || bot->errand != NOWHERE;
}

static void plan(const KilnMatch *match, Bot *bot, int32_t player) {
    const Nav *nav = &match->stage->nav;
    const Fighter *fighters = match->now.round.fighters;
    int32_t roaming_to = bot->goal;
    bot->goal = NOWHERE;
    bot->item = NOBODY;
    int32_t enemy_ticks = choose_enemy(match, bot, player);
    if (bot->enemy != NOBODY && nav_ticks(nav, bot->foothold, bot->goal) == UNREACHABLE) {
        enemy_ticks = bot->goal == NOWHERE ? enemy_ticks : UNREACHABLE;
        bot->goal = nav_closest(nav, fighters[bot->enemy].motion.body.at, bot->foothold);
    }
    if (is_called_away(bot)) {
        bot->goal = roaming_to;
    } else if (bot->enemy != NOBODY) {
        choose_item(match, bot, &fighters[player], enemy_ticks);
    }
}

// A bot that gets nowhere tries somewhere else for a while.
static void watch_progress(const KilnMatch *match, Bot *bot, const Fighter *fighter, bool busy) {
    const Nav *nav = &match->stage->nav;
    KilnVec2 moved = kiln_vec2_sub(fighter->motion.body.at, bot->last_progress);
    bool riding = bot->route != NOWHERE &&
                  nav->footholds[bot->foothold].routes[bot->route].kind == ROUTE_RIDE;
    bot->ticks++;
    bot->roaming = kiln_max(bot->roaming - 1, 0);
    if (busy || riding || kiln_abs(moved.x) + kiln_abs(moved.y) > KILN_ONE) {
        bot->last_progress = fighter->motion.body.at;
        bot->idle = 0;
        return;
    }
    bot->idle++;
    bot->stuck_ticks += bot->idle == STUCK_TICKS ? STUCK_TICKS : bot->idle > STUCK_TICKS;
    if (bot->idle % STUCK_TICKS == 0 && nav->count > 0) {
        KilnVec2 somewhere =
            nav->footholds[kiln_random_between(&bot->random, 0, nav->count - 1)].body.at;
        bot->goal = nav_closest(nav, somewhere, bot->foothold);
        bot->item = NOBODY;
        bot->route = NOWHERE;
        bot->errand = NOWHERE;
        bot->fleeing = 0;
        bot->roaming = ROAM_TICKS;
    }
}

static uint32_t choose_attack(const KilnMatch *match, Bot *bot, const Fighter *fighter,
                              KilnVec2 away) {
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    KilnFix across = kiln_abs(away.x);
    bool level = kiln_abs(away.y) < KILN_MILLI(1300);
    bool gun = weapon && weapon->ammunition != AMMUNITION_NONE;
    bool tapping = match->now.round.tick % 2 == 0;
    if (level && across < KILN_MILLI(1350) &&
        kiln_random_between(&bot->random, 0, gun ? 50 : 24) == 0) {
        return BRAWL_KICK;
    }
    if (!gun) {
        bool in_reach = level && across < (weapon ? weapon->range : FIST_RANGE) + KILN_MILLI(250);
        return in_reach && kiln_random_between(&bot->random, 0, 7) == 0 ? BRAWL_ATTACK : 0;
    }
    if (gear_is_spent(match, fighter->gear)) {
        return tapping ? BRAWL_THROW : 0;
    }
    KilnFix distance = across + kiln_abs(away.y) / 2;
    bool too_close = weapon->ammunition == AMMUNITION_ROCKET && distance < SAFE_FROM_BLAST;
    bool in_range = distance < kiln_min(weapon->speed * weapon->flight, 2 * weapon->range);
    return in_range && !too_close && bot->sighted > REACTION_TICKS ? BRAWL_ATTACK : 0;
}

// Within its weapon's range a bot stops travelling, keeps its distance and shifts about.
static bool holds_ground(const KilnMatch *match, const Bot *bot, const Fighter *fighter,
                         KilnVec2 away, KilnFix *x) {
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    KilnFix range = weapon ? weapon->range : FIST_RANGE;
    bool gun = weapon && weapon->ammunition != AMMUNITION_NONE;
    int32_t side = away.x != 0 ? kiln_sign(away.x) : fighter->facing;
    *x = fighter->motion.body.at.x + away.x - side * range * 3 / 4 +
         (gun ? bot->sidestep * range / 5 : 0);
    return kiln_abs(away.x) < range + KILN_MILLI(200) &&
           kiln_abs(away.y) < (gun ? range / 2 : KILN_ONE);
}

static void reconsider(KilnMatch *match, Bot *bot, int32_t player) {
    const Round *round = &match->now.round;
    KilnTicks beat = round->tick + bot->phase;
    if (beat % PLAN_TICKS == 0 ||
        (bot->enemy != NOBODY && round->fighters[bot->enemy].health == 0)) {
        plan(match, bot, player);
    }
    if (beat % WHIM_TICKS == 0) {
        bot->aim_error = kiln_random_between(&bot->random, -AIM_ERROR, AIM_ERROR);
        bot->sidestep = kiln_random_between(&bot->random, -1, 1);

        // Two who chase each other can go round the same loop for ever, unless one of them stops.
        if (bot->fruitless > LONG_CHASE && kiln_random_between(&bot->random, 0, 5) == 0) {
            bot->fruitless = LONG_CHASE / 2;
            bot->lurking = LURK_TICKS;
        }
    }
    bot->lurking = kiln_max(bot->lurking - 1, 0);
    if (bot->enemy != NOBODY && beat % LOOK_TICKS == 0) {
        KilnVec2 eye = fighter_shoulder(&round->fighters[player]);
        KilnVec2 target = fighter_shoulder(&round->fighters[bot->enemy]);
        bool near = kiln_abs(target.x - eye.x) + kiln_abs(target.y - eye.y) < 24 * KILN_ONE;
        bot->sighted = near && terrain_ray(&match->terrain, eye, target) == KILN_ONE
                           ? bot->sighted + LOOK_TICKS
                           : 0;
    }
}

static void set_aim(KilnInput *input, KilnVec2 direction) {
    KilnFix longest = kiln_max(kiln_abs(direction.x), kiln_abs(direction.y));
    input->axes[BRAWL_AIM_X] = (int16_t)kiln_scale(direction.x, FULL_STICK, longest);
    input->axes[BRAWL_AIM_Y] = (int16_t)kiln_scale(direction.y, FULL_STICK, longest);
}

// Gives the place to make for, and strikes the zone once it is in reach.
static KilnFix run_errand(const KilnMatch *match, const Bot *bot, const Fighter *fighter,
                          KilnInput *input) {
    const KilnZone *zone = &match->terrain.zones[bot->errand];
    KilnVec2 target = kiln_box_centre(zone->box);
    KilnVec2 away = kiln_vec2_sub(target, fighter_shoulder(fighter));
    if (zone->kind == KILN_ZONE_STAND) {
        return target.x;
    }
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    bool gun =
        weapon && weapon->ammunition == AMMUNITION_BULLET && !gear_is_spent(match, fighter->gear);
    bool by_hand = kiln_abs(away.x) < FIST_RANGE + KILN_MILLI(200) && away.y < KILN_MILLI(600) &&
                   away.y > -SHOULDER_HEIGHT;
    if (by_hand || (gun && kiln_abs(away.x) + kiln_abs(away.y) < weapon->range)) {
        set_aim(input, away);
        input->buttons = match->now.round.tick % 2 ? 0 : by_hand ? BRAWL_KICK : BRAWL_ATTACK;
    }
    return target.x - (away.x < 0 ? -FIST_RANGE : FIST_RANGE) * 2 / 3;
}

KilnInput bot_think(KilnMatch *match, uint32_t player) {
    const Round *round = &match->now.round;
    const Fighter *fighter = &round->fighters[player];
    const Body *body = &fighter->motion.body;
    Bot *bot = &match->now.bots[player];
    KilnInput input = {0};
    if (fighter->health == 0 || fighter->frozen > 0) {
        return input;
    }
    reconsider(match, bot, (int32_t)player);
    bot_mind_map(match, bot, body);
    bot->route = fighter->stun > 0 ? NOWHERE : bot->route;

    KilnFix x = body->at.x;
    bool holding = false;
    if (bot->enemy != NOBODY) {
        const Body *enemy = &round->fighters[bot->enemy].motion.body;
        KilnVec2 away = kiln_vec2_sub(enemy->at, body->at);
        bool committed =
            body->ground == IN_AIR || (bot->route != NOWHERE && bot->progress.leg != LEG_APPROACH);
        bool free = bot->item == NOBODY && !is_called_away(bot) && bot->sighted > 0 && !committed;
        holding = holds_ground(match, bot, fighter, away, &x) && free;
        x = bot->item != NOBODY ? round->items[bot->item].body.at.x : holding ? x : enemy->at.x;
        if (!holding && !committed && bot->lurking > 0 && bot->item == NOBODY &&
            !is_called_away(bot)) {
            holding = true;
            x = body->at.x;
        }
        input.buttons = bot->sighted > 0 ? choose_attack(match, bot, fighter, away) : 0;
        if (bot->sighted > 0 && (input.buttons || holding || fighter->gear.type != NOTHING)) {
            KilnVec2 chest = {away.x + 4 * enemy->velocity.x, away.y - KILN_MILLI(150)};
            set_aim(&input, kiln_vec2_rotate(chest, bot->aim_error));
        }
    }

    if (bot->fleeing > 0) {
        x = match->stage->nav.footholds[bot->goal].body.at.x;
    } else if (bot->errand != NOWHERE) {
        x = run_errand(match, bot, fighter, &input);
    }
    Controls controls = holding ? (Controls){bot_edge_toward(match, body, x)}
                                : bot_travel(match, bot, &fighter->motion, x);
    if (holding) {
        bot->route = NOWHERE;
        bot->foothold = nav_locate(&match->stage->nav, body->at);
    }
    bot->fruitless = input.buttons ? 0 : bot->fruitless + 1;
    if (!round->decided) {
        watch_progress(match, bot, fighter,
                       input.buttons || fighter->since_hit == 0 || fighter->action != ACTION_NONE);
    }
    input.buttons |= controls.jump ? BRAWL_JUMP : 0;
    input.axes[BRAWL_MOVE_X] = (int16_t)kiln_mul(controls.move, FULL_STICK);
    input.axes[BRAWL_MOVE_Y] = (int16_t)((controls.up - controls.down) * FULL_STICK);
    return input;
}
