// Finds routes by trying them: a fighter is simulated from each foothold toward the spans nearby.
#include "brawl/core/bots/trial.h"

enum {
    MOST_TARGETS = 6,
    MOST_STOPS = 16,
    MOST_EFFORT = 60000000, // Edges and movers looked at: a second or so.
    RIDE_TICKS = 5 * KILN_TICK_RATE,
    JUMP_ACROSS = KILN_MILLI(7500),
    SWIM_ACROSS = KILN_MILLI(24000),
    HOP_ACROSS = KILN_MILLI(3200),
    HOP_UP = KILN_MILLI(1300),
    FALL_DEPTH = KILN_MILLI(40000),
    STEP_OFF = KILN_MILLI(900),
    BESIDE = KILN_MILLI(1700), // A ladder or a pad is tried from footholds this near it.
    BOARDING_REACH = KILN_MILLI(2500),
};

typedef struct Targets {
    int32_t footholds[MOST_TARGETS];
    KilnFix distances[MOST_TARGETS];
    int32_t count;
} Targets;

static void add_route(Explorer *explorer, Foothold *from, Route route) {
    const Foothold *footholds = explorer->nav->footholds;
    for (uint32_t i = 0; i < from->route_count; i++) {
        Route *known = &from->routes[i];
        if (known->kind != ROUTE_WALK && footholds[known->to].span == footholds[route.to].span) {
            *known = route.ticks < known->ticks ? trial_keep(explorer, route) : *known;
            return;
        }
    }
    if (from->route_count < MOST_ROUTES_EACH) {
        from->routes[from->route_count++] = trial_keep(explorer, route);
    }
}

// Keeps any landing on another span. Returns whether it was on the one aimed at.
static bool try_route(Explorer *explorer, Foothold *from, Route route, const Foothold *target) {
    route.start = from->body.at;
    route.aim = target->body.at;
    if (!trial_lands(explorer, &route, from->body, (Progress){0})) {
        return false;
    }
    uint32_t span = explorer->nav->footholds[route.to].span;
    if (span != from->span) {
        add_route(explorer, from, route);
    }
    return span == target->span;
}

static void find_walks(Explorer *explorer, int32_t index, int32_t direction) {
    const Nav *nav = explorer->nav;
    Foothold *from = &nav->footholds[index];
    for (int32_t other = index + direction; other >= 0 && other < nav->count; other += direction) {
        KilnVec2 to = nav->footholds[other].body.at;
        KilnFix across = kiln_abs(to.x - from->body.at.x);
        if (across > 2 * nav->spacing) {
            return;
        }
        Route route = {ROUTE_WALK, from->body.at, to};
        if (kiln_abs(to.y - from->body.at.y) <= 2 * across + explorer->physics->step &&
            trial_lands(explorer, &route, from->body, (Progress){0}) && route.to == other) {
            route.ticks =
                (uint16_t)(1 + across / explorer->physics->run + (route.deadly ? DEADLY_TICKS : 0));
            from->routes[from->route_count++] = trial_keep(explorer, route);
            return;
        }
    }
}

// A walk that may be cut for long ends a span, so that jumps are tried across it.
static bool is_sure_walk(const Route *route) {
    for (uint32_t i = 0; i < route->guard_count; i++) {
        if (route->guards[i].kind == GUARD_GROUND) {
            return false;
        }
    }
    return route->kind == ROUTE_WALK && !route->deadly;
}

static bool walks_to(const Foothold *from, int32_t to) {
    for (uint32_t i = 0; i < from->route_count; i++) {
        if (is_sure_walk(&from->routes[i]) && from->routes[i].to == to) {
            return true;
        }
    }
    return false;
}

// Footholds run from left to right, so a span takes the number of its leftmost.
static void join_spans(Nav *nav) {
    for (int32_t i = 0; i < nav->count; i++) {
        const Foothold *from = &nav->footholds[i];
        for (uint32_t j = 0; j < from->route_count; j++) {
            Foothold *to = &nav->footholds[from->routes[j].to];
            to->span = to > from && is_sure_walk(&from->routes[j]) && walks_to(to, i) ? from->span
                                                                                      : to->span;
        }
    }
}

static void offer_target(Targets *targets, const Nav *nav, int32_t foothold, KilnFix distance) {
    int32_t slot = targets->count < MOST_TARGETS ? targets->count : 0;
    for (int32_t i = 0; i < targets->count; i++) {
        if (nav->footholds[targets->footholds[i]].span == nav->footholds[foothold].span) {
            slot = i;
            break;
        }
        slot = slot < targets->count && targets->distances[i] > targets->distances[slot] ? i : slot;
    }
    if (slot == targets->count || distance < targets->distances[slot]) {
        targets->footholds[slot] = foothold;
        targets->distances[slot] = distance;
        targets->count += slot == targets->count;
    }
}

// Of two routes that are as quick, the first is kept. Left in the footholds' order, that would send
// a bot to the east of a symmetric map a different way from its twin in the west.
static void sort_by_distance(Targets *targets) {
    for (int32_t i = 1; i < targets->count; i++) {
        int32_t foothold = targets->footholds[i];
        KilnFix distance = targets->distances[i];
        int32_t place = i;
        for (; place > 0 && targets->distances[place - 1] > distance; place--) {
            targets->footholds[place] = targets->footholds[place - 1];
            targets->distances[place] = targets->distances[place - 1];
        }
        targets->footholds[place] = foothold;
        targets->distances[place] = distance;
    }
}

// The foothold nearest to `around` on each of the nearest spans within `reach` of it.
static Targets find_targets(const Nav *nav, uint32_t own_span, KilnVec2 around, KilnBox reach) {
    Targets targets = {0};
    for (int32_t i = 0; i < nav->count; i++) {
        KilnVec2 away = kiln_vec2_sub(nav->footholds[i].body.at, around);
        if (nav->footholds[i].span != own_span && !nav->footholds[i].deadly &&
            kiln_box_contains(reach, away)) {
            offer_target(&targets, nav, i, kiln_abs(away.x) + kiln_abs(away.y) / 2);
        }
    }
    sort_by_distance(&targets);
    return targets;
}

static void try_targets(Explorer *explorer, Foothold *from, Route route, KilnVec2 around,
                        KilnBox reach) {
    Targets targets = find_targets(explorer->nav, from->span, around, reach);
    for (int32_t i = 0; i < targets.count; i++) {
        const Foothold *target = &explorer->nav->footholds[targets.footholds[i]];
        KilnVec2 away = kiln_vec2_sub(target->body.at, from->body.at);
        bool short_jump =
            route.kind == ROUTE_JUMP && kiln_abs(away.x) < HOP_ACROSS && away.y < HOP_UP;
        if (short_jump && try_route(explorer, from, (Route){ROUTE_HOP}, target)) {
            continue;
        }
        Route late = route;
        late.late = true;
        if (!try_route(explorer, from, route, target) &&
            (away.y > 0 || route.kind == ROUTE_LEAVE)) {
            try_route(explorer, from, late, target);
        }
    }
}

static void try_zone(Explorer *explorer, Foothold *from, const KilnZone *zone) {
    KilnVec2 at = from->body.at;
    KilnFix jump = explorer->physics->jump_height;
    KilnFix middle = kiln_box_centre(zone->box).x;
    if (at.x < zone->box.min.x - BESIDE || at.x > zone->box.max.x + BESIDE) {
        return;
    }
    if (zone->kind == KILN_ZONE_CLIMB && at.y > zone->box.min.y - jump && at.y < zone->box.max.y) {
        KilnBox reach = {{-JUMP_ACROSS / 2, KILN_ONE},
                         {JUMP_ACROSS / 2, zone->box.max.y - at.y + jump}};
        try_targets(explorer, from, (Route){ROUTE_CLIMB, .via = middle}, (KilnVec2){middle, at.y},
                    reach);
    } else if (zone->kind == KILN_ZONE_PORTAL && kiln_abs(at.y - zone->box.min.y) < 2 * KILN_ONE) {
        KilnBox reach = {{-JUMP_ACROSS, -FALL_DEPTH}, {JUMP_ACROSS, KILN_ONE}};
        try_targets(explorer, from, (Route){ROUTE_LEAVE, .via = middle}, zone->to, reach);
    } else if ((zone->kind == KILN_ZONE_LAUNCH || zone->kind == KILN_ZONE_BOUNCE) &&
               kiln_abs(at.y - zone->box.min.y) < KILN_ONE) {
        KilnFix rise_ticks = zone->vector.y / KILN_TICK_RATE / explorer->physics->gravity;
        KilnVec2 apex = {middle + zone->vector.x / KILN_TICK_RATE * rise_ticks,
                         at.y + zone->vector.y / KILN_TICK_RATE * rise_ticks / 2};
        KilnBox reach = {{-4 * JUMP_ACROSS, -FALL_DEPTH}, {4 * JUMP_ACROSS, jump}};
        try_targets(explorer, from, (Route){ROUTE_LEAVE, .via = middle}, apex, reach);
    }
}

static bool is_near_low_gravity(const KilnScene *scene, KilnVec2 at) {
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        const KilnZone *zone = &scene->zones[i];
        bool lifts = zone->kind == KILN_ZONE_GRAVITY
                         ? zone->strength < KILN_ONE
                         : zone->kind == KILN_ZONE_PUSH && zone->vector.y > 0;
        if (lifts && !zone->off && kiln_box_contains(kiln_box_grow(zone->box, 2 * KILN_ONE), at)) {
            return true;
        }
    }
    return false;
}

static bool is_on_shore(const KilnScene *scene, KilnVec2 at) {
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        const KilnZone *zone = &scene->zones[i];
        if (zone->kind == KILN_ZONE_LIQUID &&
            kiln_box_contains(kiln_box_grow(zone->box, 2 * KILN_ONE), at)) {
            return true;
        }
    }
    return false;
}

static void find_flights(Explorer *explorer, Foothold *from) {
    const KilnScene *scene = explorer->terrain->scene;
    KilnVec2 at = from->body.at;
    bool ends[2] = {true, true};
    for (uint32_t i = 0; i < from->route_count; i++) {
        ends[from->routes[i].aim.x > at.x] = !is_sure_walk(&from->routes[i]);
    }
    KilnBox below = {{-JUMP_ACROSS, -FALL_DEPTH}, {JUMP_ACROSS, -explorer->physics->step}};
    for (int side = 0; side < 2; side++) {
        KilnFix via = at.x + (side ? STEP_OFF : -STEP_OFF);
        if (ends[side]) {
            try_targets(explorer, from, (Route){ROUTE_LEAVE, .via = via}, (KilnVec2){via, at.y},
                        below);
        }
    }
    if (body_ground(explorer->terrain, &from->body)->one_way) {
        try_targets(explorer, from, (Route){ROUTE_DROP}, at,
                    (KilnBox){{-HOP_ACROSS, -FALL_DEPTH}, {HOP_ACROSS, 0}});
    }
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        try_zone(explorer, from, &scene->zones[i]);
    }

    // From the middle of a span only what is overhead is worth a jump; its ends try the rest.
    int32_t lightness = is_near_low_gravity(scene, at) ? 4 : 1;
    KilnFix up = explorer->physics->jump_height * lightness;
    KilnFix across = kiln_max(JUMP_ACROSS * lightness,
                              (ends[0] || ends[1]) && is_on_shore(scene, at) ? SWIM_ACROSS : 0);
    KilnBox reach = ends[0] || ends[1] ? (KilnBox){{-across, -FALL_DEPTH}, {across, up}}
                                       : (KilnBox){{-across / 2, 0}, {across / 2, up}};
    try_targets(explorer, from, (Route){ROUTE_JUMP}, at, reach);
}

static Targets beside_stop(Explorer *explorer, uint32_t mover, uint32_t stop, KilnFix down,
                           KilnFix up) {
    const Mover *placed = &explorer->terrain->movers[mover];
    terrain_place(explorer->terrain, mover, &(KilnMotion){placed->collider->stops[stop]});
    KilnFix across = kiln_box_size(placed->box).x / 2 + BOARDING_REACH;
    KilnVec2 deck = route_deck(placed);
    explorer->effort -= explorer->nav->count;
    return find_targets(explorer->nav, UINT32_MAX, deck, (KilnBox){{-across, -down}, {across, up}});
}

// Each half of a ride is tried with the mover standing at its stop.
static void find_rides(Explorer *explorer, Route ride) {
    KilnFix jump = explorer->physics->jump_height;
    Targets entries = beside_stop(explorer, ride.mover, ride.board, jump, jump);
    for (int32_t i = 0; i < entries.count; i++) {
        Foothold *from = &explorer->nav->footholds[entries.footholds[i]];
        Motion motion = {.body = from->body};
        ride.start = from->body.at;
        beside_stop(explorer, ride.mover, ride.board, 0, 0);
        if (trial_play(explorer, &ride, &motion, (Progress){0}, LEG_ABOARD) == 0) {
            continue;
        }
        Targets exits = beside_stop(explorer, ride.mover, ride.alight, jump, jump);
        Body aboard = {route_deck(&explorer->terrain->movers[ride.mover]),
                       .ground = motion.body.ground};
        for (int32_t j = 0; j < exits.count; j++) {
            ride.aim = explorer->nav->footholds[exits.footholds[j]].body.at;
            if (trial_lands(explorer, &ride, aboard, (Progress){LEG_ABOARD}) &&
                explorer->nav->footholds[ride.to].span != from->span) {
                ride.ticks += RIDE_TICKS;
                add_route(explorer, from, ride);
            }
        }
    }
}

void nav_find_routes(Nav *nav, Terrain *terrain, const Physics *physics, KilnArena *arena) {
    Explorer explorer = {nav, terrain, physics, arena, MOST_EFFORT};
    for (int32_t i = 0; i < nav->count; i++) {
        find_walks(&explorer, i, -1);
        find_walks(&explorer, i, 1);
    }
    join_spans(nav);
    for (int32_t i = 0; i < nav->count && explorer.effort > 0; i++) {
        find_flights(&explorer, &nav->footholds[i]);
    }
    const KilnScene *scene = terrain->scene;
    for (uint32_t mover = 0; mover < scene->mover_count; mover++) {
        if (terrain->movers[mover].collider->passage != KILN_RIDE) {
            continue;
        }
        uint32_t stops =
            (uint32_t)kiln_min((int32_t)terrain->movers[mover].collider->stop_count, MOST_STOPS);
        for (uint32_t pair = 0; pair < stops * stops; pair++) {
            Route ride = {ROUTE_RIDE, .mover = (uint16_t)mover, .board = (uint8_t)(pair / stops),
                          .alight = (uint8_t)(pair % stops)};
            if (ride.board != ride.alight && explorer.effort > 0) {
                find_rides(&explorer, ride);
            }
        }
        terrain_remove(terrain, mover);
    }
}
