// What a map calls a bot away for: danger to get out of, and plates and switches to work.
#include "brawl/core/bots/watch.h"
#include "brawl/core/match.h"

enum {
    GLANCE_TICKS = 4, // Between looks around, which is also how slow a bot is to notice.
    FLIGHT_TICKS = 16,
    FURTHEST_REFUGE = 8 * KILN_TICK_RATE,
    CURIOSITY_TICKS = 2 * KILN_TICK_RATE,
    NEARBY = KILN_TICK_RATE,
    FURTHEST_ERRAND = 6 * KILN_TICK_RATE,
    PATIENCE = 40, // At a way that is shut, before it looks for what opens it.
    STAND_TICKS = 80,
    STRIKE_TICKS = 25,
    WITHIN_REACH = KILN_MILLI(1200),
};

static bool is_in_danger(const KilnMatch *match, const Body *body) {
    const Edge *ground = body_ground(&match->terrain, body);
    bool failing =
        ground && ground->mover >= 0 && match->terrain.movers[ground->mover].motion.unsafe;
    return failing || watch_threatens(&match->terrain,
                                      kiln_box_standing(body->at, match->stage->physics.size));
}

static void flee(const KilnMatch *match, Bot *bot, const Body *body) {
    const Nav *nav = &match->stage->nav;
    const Physics *physics = &match->stage->physics;
    if (bot->fleeing > 0 && watch_is_safe(&match->terrain, physics, &nav->footholds[bot->goal])) {
        bot->fleeing = FLIGHT_TICKS;
        return;
    }
    int32_t here = nav_locate(nav, body->at);
    int32_t least = FURTHEST_REFUGE;
    int32_t refuge = NOWHERE;
    for (int32_t i = 0; i < nav->count && here != NOWHERE; i++) {
        // Of two that are as near, the one on the way to where it was going is the better.
        int32_t ticks =
            nav_ticks(nav, here, i) +
            (nav_ticks(nav, i, bot->goal) < nav_ticks(nav, here, bot->goal) ? 0 : FLIGHT_TICKS / 2);
        if (ticks < least && watch_is_safe(&match->terrain, physics, &nav->footholds[i])) {
            least = ticks;
            refuge = i;
        }
    }
    if (refuge != NOWHERE) {
        bot->goal = refuge;
        bot->fleeing = FLIGHT_TICKS;
        bot->item = NOBODY;
        bot->errand = NOWHERE;
        bot->waiting = 0;
        bot->route = bot->progress.leg == LEG_APPROACH ? NOWHERE : bot->route;
    }
}

// Any that is within so many ticks, each as likely.
static void choose_errand(const KilnMatch *match, Bot *bot, int32_t within) {
    const Nav *nav = &match->stage->nav;
    int32_t offered = 0;
    for (uint32_t i = 0; i < nav->errand_count; i++) {
        const Errand *errand = &nav->errands[i];
        int32_t ticks = nav_ticks(nav, bot->foothold, errand->foothold);
        if (ticks <= within && !match->terrain.zones[errand->zone].off &&
            kiln_random_between(&bot->random, 0, offered++) == 0) {
            bot->errand = (int32_t)errand->zone;
            bot->errand_ticks = 2 * ticks + 2 * STAND_TICKS;
            bot->goal = errand->foothold;
            bot->item = NOBODY;
        }
    }
}

static void keep_errand(const KilnMatch *match, Bot *bot, const Body *body) {
    const KilnZone *zone = &match->terrain.zones[bot->errand];
    bool standing = zone->kind == KILN_ZONE_STAND;
    KilnBox reach = kiln_box_grow(kiln_box_standing(body->at, match->stage->physics.size),
                                  standing ? 0 : WITHIN_REACH / 2);
    if (kiln_box_overlaps(reach, zone->box)) {
        bot->errand_ticks = kiln_min(bot->errand_ticks, standing ? STAND_TICKS : STRIKE_TICKS);
    }
    if (--bot->errand_ticks <= 0 || zone->off) {
        bot->errand = NOWHERE;
    }
}

void bot_mind_map(const KilnMatch *match, Bot *bot, const Body *body) {
    KilnTicks beat = match->now.round.tick + bot->phase;
    bot->fleeing = kiln_max(bot->fleeing - 1, 0);
    if (beat % GLANCE_TICKS == 0 && body->ground != IN_AIR && is_in_danger(match, body)) {
        flee(match, bot, body);
    }
    if (bot->errand != NOWHERE) {
        keep_errand(match, bot, body);
    } else if (bot->fleeing == 0 && bot->roaming == 0 && bot->shut_out > PATIENCE) {
        bot->shut_out = 0;
        choose_errand(match, bot, FURTHEST_ERRAND);
    } else if (bot->fleeing == 0 && bot->roaming == 0 && beat % CURIOSITY_TICKS == 0 &&
               match->stage->nav.errand_count > 0 && kiln_random_between(&bot->random, 0, 2) == 0) {
        choose_errand(match, bot, NEARBY);
    }
}
