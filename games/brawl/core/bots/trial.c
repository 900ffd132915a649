#include "brawl/core/bots/trial.h"

enum {
    TICK_EFFORT = 20,
    LONGEST_TRY = 6 * KILN_TICK_RATE,
    LONGEST_CLIMB = 50 * KILN_TICK_RATE,
    AIR_PENALTY = 18, // Ticks. Walking is surer than jumping.
    CLEARANCE = KILN_MILLI(30),
    DANGER_MARGIN = KILN_MILLI(120),
};

const KilnZone *trial_thrower(const Terrain *terrain, KilnBox box) {
    for (uint32_t i = 0; i < terrain->scene->zone_count; i++) {
        const KilnZone *zone = &terrain->zones[i];
        bool throws = zone->kind == KILN_ZONE_BOUNCE || zone->kind == KILN_ZONE_PORTAL;
        if (throws && !(zone->spares & KILN_KIND(KILN_BODY_PLAYER)) &&
            kiln_zone_touches(zone, box)) {
            return zone;
        }
    }
    return NULL;
}

bool trial_is_deadly(const Terrain *terrain, KilnBox box) {
    for (uint32_t i = 0; i < terrain->dangers.count; i++) {
        const KilnZone *zone = &terrain->zones[terrain->dangers.items[i]];
        if (zone->lasting && kiln_zone_touches(zone, kiln_box_grow(box, DANGER_MARGIN))) {
            return true;
        }
    }
    return false;
}

static void add_guard(Explorer *explorer, Guard guard) {
    for (Guard *known = explorer->guards; known < explorer->guards + explorer->guard_count;
         known++) {
        if (known->kind == guard.kind && known->index == guard.index) {
            known->where = kiln_box_union(known->where, guard.where);
            return;
        }
    }
    if (explorer->guard_count < MOST_GUARDS) {
        explorer->guards[explorer->guard_count++] = guard;
    }
}

// `own` is the mover that the route starts on, which it must be free to leave.
static void note_guards(Explorer *explorer, const Body *body, int32_t own) {
    const Terrain *terrain = explorer->terrain;
    KilnBox box = kiln_box_standing(body->at, explorer->physics->size);
    const Edge *ground = body_ground(terrain, body);
    if (ground && ground->collider->passage == KILN_WALK && ground->mover != own) {
        add_guard(explorer, (Guard){GUARD_GROUND, (uint32_t)ground->mover});
    }
    KilnIndices near = kiln_grid_near(&terrain->mover_grid, kiln_box_centre(box));
    for (uint32_t i = 0; i < near.count; i++) {
        const KilnCollider *collider = terrain->movers[near.items[i]].collider;
        if (collider->passage == KILN_WAIT &&
            kiln_box_overlaps(kiln_box_grow(box, -CLEARANCE), collider->range)) {
            add_guard(explorer, (Guard){GUARD_WAY, near.items[i], kiln_box_grow(box, -CLEARANCE)});
        }
    }
    for (uint32_t i = 0; i < terrain->dangers.count; i++) {
        if (kiln_box_overlaps(box, terrain->zones[terrain->dangers.items[i]].range)) {
            add_guard(explorer, (Guard){GUARD_DANGER, terrain->dangers.items[i], box});
        }
    }
    explorer->deadly |= trial_is_deadly(terrain, box);
}

static bool is_wild(const KilnZone *zone) {
    return zone && zone->kind == KILN_ZONE_BOUNCE && zone->vector.x == 0 && zone->vector.y == 0;
}

// Does what a bumper or a portal would. Gives whether a portal did.
static bool meet_thrower(Explorer *explorer, const KilnZone *zone, Motion *motion,
                         bool teleported) {
    Body *body = &motion->body;
    if (zone && zone->kind == KILN_ZONE_BOUNCE && body->velocity.y <= 0) {
        KilnFix across = zone->vector.x != 0 ? zone->vector.x / KILN_TICK_RATE : body->velocity.x;
        *motion = (Motion){{body->at, {across, zone->vector.y / KILN_TICK_RATE}},
                           .jump_held = motion->jump_held};
    } else if (zone && zone->kind == KILN_ZONE_PORTAL && !teleported) {
        add_guard(explorer, (Guard){GUARD_PORTAL, (uint32_t)(zone - explorer->terrain->zones)});
        *motion = (Motion){{zone->to, body->velocity}, .jump_held = motion->jump_held};
        return true;
    }
    return teleported;
}

int32_t trial_play(Explorer *explorer, const Route *route, Motion *motion, Progress progress,
                   Leg goal) {
    const Terrain *terrain = explorer->terrain;
    const Edge *start = body_ground(terrain, &motion->body);
    int32_t limit = route->kind == ROUTE_CLIMB ? LONGEST_CLIMB : LONGEST_TRY;
    bool teleported = false;
    explorer->guard_count = 0;
    explorer->deadly = false;
    for (int32_t tick = 1; tick < limit && motion->body.at.y > terrain->scene->frame.kill.min.y &&
                           explorer->effort > 0;
         tick++) {
        explorer->effort -= TICK_EFFORT + kiln_grid_near(&terrain->grid, motion->body.at).count +
                            terrain->scene->zone_count;
        Controls controls = route_controls(terrain, explorer->physics, route, motion, &progress);
        if (progress.leg >= goal) {
            return progress.leg == goal ? tick : 0;
        }
        KilnVec2 before = motion->body.at;
        motion_step(terrain, explorer->physics, motion, controls);
        note_guards(explorer, &motion->body, start ? start->mover : -1);
        const KilnZone *thrower =
            trial_thrower(terrain, kiln_box_standing(motion->body.at, explorer->physics->size));
        if (is_wild(thrower)) {
            break;
        }
        teleported = meet_thrower(explorer, thrower, motion, teleported);
        if (before.x == motion->body.at.x && before.y == motion->body.at.y && progress.ticks > 4) {
            break;
        }
    }
    return 0;
}

bool trial_lands(Explorer *explorer, Route *route, Body from, Progress progress) {
    Motion motion = {.body = from};
    int32_t ticks = trial_play(explorer, route, &motion, progress, LEG_DONE);
    const Edge *ground = body_ground(explorer->terrain, &motion.body);
    bool firm = ground && (ground->mover < 0 || ground->collider->passage == KILN_WALK);
    int32_t landing = ticks > 0 && firm ? nav_locate(explorer->nav, motion.body.at) : NOWHERE;
    route->to = (uint16_t)landing;
    route->deadly = explorer->deadly;
    route->ticks = (uint16_t)(ticks + AIR_PENALTY + (route->deadly ? DEADLY_TICKS : 0));
    return landing != NOWHERE;
}

Route trial_keep(const Explorer *explorer, Route route) {
    if (explorer->guard_count > 0) {
        route.guards = kiln_arena_copy(explorer->arena, explorer->guards,
                                       explorer->guard_count * sizeof(Guard));
        explorer->nav->guarded = true;
        route.guard_count = route.guards ? explorer->guard_count : 0;
    }
    return route;
}
