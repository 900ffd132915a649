// Builds the navigation graph, and solves it for every pair of footholds.
#include "brawl/core/bots/nav.h"

enum { LEVEL_MARGIN = KILN_MILLI(500), SAFE_MARGIN = KILN_MILLI(1100) };

// A route, filed under the foothold that it ends at.
typedef struct Arrival {
    struct Arrival *next;
    uint16_t from, ticks;
    uint8_t index;
} Arrival;

static Arrival **list_arrivals(const Nav *nav, KilnArena *scratch) {
    Arrival **lists = KILN_NEW(scratch, Arrival *, nav->count);
    Arrival *spare = KILN_NEW(scratch, Arrival, nav->count * MOST_ROUTES_EACH);
    for (int32_t from = 0; from < nav->count && lists && spare; from++) {
        for (uint32_t i = 0; i < nav->footholds[from].route_count; i++) {
            const Route *route = &nav->footholds[from].routes[i];
            *spare = (Arrival){lists[route->to], (uint16_t)from, route->ticks, (uint8_t)i};
            lists[route->to] = spare++;
        }
    }
    return spare ? lists : NULL;
}

// Relaxes outward from the goal through a ring in which each foothold waits at most once.
static void solve_for(Nav *nav, Arrival *const *arrivals, int32_t goal) {
    uint16_t *ticks = &nav->ticks[goal * nav->count];
    uint16_t ring[MOST_FOOTHOLDS] = {(uint16_t)goal};
    bool waiting[MOST_FOOTHOLDS] = {false};
    for (int32_t i = 0; i < nav->count; i++) {
        ticks[i] = i == goal ? 0 : UNREACHABLE;
    }
    for (uint32_t head = 0, tail = 1; head != tail; head++) {
        uint16_t to = ring[head % MOST_FOOTHOLDS];
        waiting[to] = false;
        for (const Arrival *arrival = arrivals[to]; arrival; arrival = arrival->next) {
            if (ticks[to] + arrival->ticks >= ticks[arrival->from]) {
                continue;
            }
            ticks[arrival->from] = (uint16_t)(ticks[to] + arrival->ticks);
            nav->first_route[goal * nav->count + arrival->from] = arrival->index;
            if (!waiting[arrival->from]) {
                waiting[arrival->from] = true;
                ring[tail++ % MOST_FOOTHOLDS] = arrival->from;
            }
        }
    }
}

static bool is_safe(const Terrain *terrain, const Physics *physics, const Body *body) {
    const Edge *ground = body_ground(terrain, body);
    bool safe = ground->normal[AXIS_X] == 0 && ground->conveyor == 0 && ground->mover < 0;
    KilnBox room = kiln_box_grow(kiln_box_standing(body->at, physics->size), SAFE_MARGIN);
    for (uint32_t i = 0; i < terrain->dangers.count && safe; i++) {
        safe = !kiln_box_overlaps(room, terrain->zones[terrain->dangers.items[i]].range);
    }
    for (int32_t side = -1; side <= 1 && safe; side += 2) {
        Body beside = {{body->at.x + side * SAFE_MARGIN, body->at.y + physics->step}};
        KilnVec2 close = {body->at.x + side * LEVEL_MARGIN, beside.at.y};
        safe = terrain_ground(terrain, close, 2 * physics->step, &close.y) &&
               terrain_ground(terrain, beside.at, physics->jump_height, &beside.at.y) &&
               !fighter_surroundings(terrain, physics, &beside).pad;
    }
    return safe;
}

static bool write_survey(Nav *nav, const Terrain *terrain, const Physics *physics,
                         KilnArena *arena) {
    KilnFoothold *footholds = KILN_NEW(arena, KilnFoothold, nav->count);
    KilnRoute *routes = KILN_NEW(arena, KilnRoute, nav->count * MOST_ROUTES_EACH);
    uint32_t route_count = 0;
    for (int32_t i = 0; i < nav->count && footholds && routes; i++) {
        const Foothold *foothold = &nav->footholds[i];
        int32_t first = 0;
        while (nav_ticks(nav, i, first) == UNREACHABLE || nav_ticks(nav, first, i) == UNREACHABLE) {
            first++;
        }
        footholds[i] = (KilnFoothold){foothold->body.at, (uint32_t)first,
                                      is_safe(terrain, physics, &foothold->body)};
        for (const Route *route = foothold->routes;
             route < foothold->routes + foothold->route_count; route++) {
            routes[route_count++] = (KilnRoute){(uint32_t)i, route->to, route->kind == ROUTE_WALK};
        }
    }
    nav->surveyed = footholds;
    nav->survey = (KilnSurvey){footholds, routes, (uint32_t)nav->count, route_count};
    return footholds && routes;
}

static bool list_errands(Nav *nav, const KilnScene *scene, KilnArena *arena) {
    nav->errands = KILN_NEW(arena, Errand, scene->zone_count);
    for (uint32_t i = 0; i < scene->zone_count && nav->errands && nav->count > 0; i++) {
        const KilnZone *zone = &scene->zones[i];
        if (zone->kind == KILN_ZONE_STAND || zone->kind == KILN_ZONE_STRIKE) {
            KilnVec2 foot = {kiln_box_centre(zone->box).x, zone->box.min.y};
            nav->errands[nav->errand_count++] = (Errand){i, nav_closest(nav, foot, NOWHERE)};
        }
    }
    return nav->errands != NULL;
}

static bool build(Nav *nav, const Terrain *terrain, const Physics *physics, KilnArena *arena,
                  KilnArena *scratch) {
    Terrain still;
    if (!terrain_copy(&still, terrain, scratch)) {
        return false;
    }
    for (uint32_t i = 0; i < terrain->scene->mover_count; i++) {
        if (still.movers[i].collider->passage != KILN_WALK) {
            terrain_remove(&still, i);
        }
    }
    if (!nav_find_footholds(nav, &still, physics, arena, scratch)) {
        return false;
    }
    nav_find_routes(nav, &still, physics, arena);

    Arrival **arrivals = list_arrivals(nav, scratch);
    nav->ticks = KILN_NEW(arena, uint16_t, nav->count * nav->count);
    nav->first_route = KILN_NEW(arena, uint8_t, nav->count * nav->count);
    if (arena->exhausted || !arrivals || !nav->ticks || !nav->first_route) {
        return false;
    }
    for (int32_t goal = 0; goal < nav->count; goal++) {
        solve_for(nav, arrivals, goal);
    }
    return list_errands(nav, terrain->scene, arena) && write_survey(nav, &still, physics, arena);
}

bool nav_build(Nav *nav, const Terrain *terrain, const Physics *physics, KilnArena *arena) {
    KilnArena scratch = {.allocator = arena->allocator};
    *nav = (Nav){0};
    bool built = build(nav, terrain, physics, arena, &scratch);
    kiln_arena_release(&scratch);
    return built;
}

void nav_reach_from(Nav *nav, KilnVec2 spawn) {
    int32_t from = nav_closest(nav, spawn, NOWHERE);
    for (int32_t i = 0; i < nav->count; i++) {
        nav->surveyed[i].reached |= nav_ticks(nav, from, i) != UNREACHABLE;
    }
}
