#include "brawl/core/bots/watch.h"

enum {
    IN_PLACE = KILN_MILLI(400),
    ELBOW_ROOM = KILN_MILLI(250),
    DANGER_WAIT = 2 * KILN_TICK_RATE, // What a bot expects to wait at each.
    SHUT_WAIT = 10 * KILN_TICK_RATE,
};

bool watch_threatens(const Terrain *terrain, KilnBox box) {
    for (uint32_t i = 0; i < terrain->dangers.count; i++) {
        const KilnZone *zone = &terrain->zones[terrain->dangers.items[i]];
        if (!zone->off && kiln_zone_touches(zone, box)) {
            return true;
        }
    }
    return false;
}

static bool bears(const Mover *mover) {
    KilnVec2 offset = mover->motion.now.offset;
    return !mover->motion.absent && !mover->motion.unsafe &&
           kiln_abs(offset.x) + kiln_abs(offset.y) < IN_PLACE;
}

bool watch_is_safe(const Terrain *terrain, const Physics *physics, const Foothold *foothold) {
    const Edge *ground = body_ground(terrain, &foothold->body);
    KilnBox room = kiln_box_standing(foothold->body.at,
                                     (KilnVec2){physics->size.x + 2 * ELBOW_ROOM, physics->size.y});
    return (ground->mover < 0 || bears(&terrain->movers[ground->mover])) &&
           !watch_threatens(terrain, room) &&
           fighter_surroundings(terrain, physics, &foothold->body).wetness < KILN_ONE / 2;
}

// The ticks that a bot expects to wait for a guard, or zero if it need not.
static int32_t wait_for(const Terrain *terrain, const Guard *guard) {
    if (guard->kind == GUARD_GROUND) {
        return bears(&terrain->movers[guard->index]) ? 0 : SHUT_WAIT;
    }
    if (guard->kind == GUARD_WAY) {
        const Mover *mover = &terrain->movers[guard->index];
        bool barred = kiln_box_overlaps(mover->box, guard->where) &&
                      terrain_exit(terrain, mover, guard->where, AXIS_Y, 1) > 0 &&
                      (mover->collider->one_way ||
                       terrain_exit(terrain, mover, guard->where, AXIS_Y, -1) > 0);
        return barred ? SHUT_WAIT : 0;
    }
    const KilnZone *zone = &terrain->zones[guard->index];
    if (guard->kind == GUARD_PORTAL) {
        return zone->off ? SHUT_WAIT : 0;
    }
    return !zone->off && kiln_zone_touches(zone, guard->where) ? DANGER_WAIT : 0;
}

static int32_t wait_at(const Terrain *terrain, const Route *route) {
    int32_t longest = 0;
    for (uint32_t i = 0; i < route->guard_count; i++) {
        longest = kiln_max(longest, wait_for(terrain, &route->guards[i]));
    }
    return longest;
}

bool watch_is_open(const Terrain *terrain, const Route *route) {
    return wait_at(terrain, route) == 0;
}

int32_t watch_closest(const Nav *nav, const Terrain *terrain, const Physics *physics, KilnVec2 at) {
    int32_t best = nav_closest(nav, at, NOWHERE);
    if (best == NOWHERE || watch_is_safe(terrain, physics, &nav->footholds[best])) {
        return best;
    }
    int64_t least = INT64_MAX;
    best = NOWHERE;
    for (int32_t i = 0; i < nav->count; i++) {
        int64_t distance = nav_distance(&nav->footholds[i], at);
        if (distance < least && watch_is_safe(terrain, physics, &nav->footholds[i])) {
            least = distance;
            best = i;
        }
    }
    return best;
}

bool watch_is_bank(const Terrain *terrain, const Physics *physics, const Foothold *foothold,
                   KilnVec2 leap) {
    KilnVec2 feet = foothold->body.at;
    return feet.y <= leap.y && watch_is_safe(terrain, physics, foothold) &&
           terrain_ray(terrain, leap, (KilnVec2){feet.x, feet.y + physics->size.y}) == KILN_ONE;
}

int32_t watch_closest_bank(const Nav *nav, const Terrain *terrain, const Physics *physics,
                           KilnVec2 leap) {
    int32_t best = NOWHERE;
    KilnFix least = INT32_MAX;
    for (int32_t i = 0; i < nav->count; i++) {
        KilnFix distance = kiln_abs(nav->footholds[i].body.at.x - leap.x);
        bool above_water = nav->footholds[i].body.at.y > leap.y - physics->jump_height;
        if (distance < least && above_water &&
            watch_is_bank(terrain, physics, &nav->footholds[i], leap)) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static bool is_way_open(const Nav *nav, const Terrain *terrain, int32_t from, int32_t to) {
    while (nav->guarded && from != to) {
        const Route *route = &nav->footholds[from].routes[nav_first_route(nav, from, to)];
        if (!watch_is_open(terrain, route)) {
            return false;
        }
        from = route->to;
    }
    return true;
}

// A search that is led by the solved times, which can only be too short.
uint32_t watch_first_route(const Nav *nav, const Terrain *terrain, int32_t from, int32_t to) {
    if (is_way_open(nav, terrain, from, to)) {
        return nav_first_route(nav, from, to);
    }
    int32_t ticks[MOST_FOOTHOLDS];
    uint8_t first[MOST_FOOTHOLDS];
    uint16_t open[MOST_FOOTHOLDS];
    for (int32_t i = 0; i < nav->count; i++) {
        ticks[i] = INT32_MAX;
    }
    ticks[from] = 0;
    open[0] = (uint16_t)from;
    for (int32_t count = 1; count > 0;) {
        int32_t best = 0;
        for (int32_t i = 1; i < count; i++) {
            best = ticks[open[i]] + nav_ticks(nav, open[i], to) <
                           ticks[open[best]] + nav_ticks(nav, open[best], to)
                       ? i
                       : best;
        }
        int32_t here = open[best];
        open[best] = open[--count];
        if (here == to) {
            return first[to];
        }
        const Foothold *foothold = &nav->footholds[here];
        for (uint32_t i = 0; i < foothold->route_count; i++) {
            const Route *route = &foothold->routes[i];
            int32_t arrival = ticks[here] + route->ticks + wait_at(terrain, route);
            if (arrival < ticks[route->to] && nav_ticks(nav, route->to, to) != UNREACHABLE) {
                if (ticks[route->to] == INT32_MAX) {
                    open[count++] = route->to;
                }
                ticks[route->to] = arrival;
                first[route->to] = here == from ? (uint8_t)i : first[here];
            }
        }
    }
    return nav_first_route(nav, from, to);
}
