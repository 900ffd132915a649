#include "brawl/core/move/body.h"

enum {
    TERMINAL_FALL = PER_TICK(26000),
    FRICTION = PER_TICK(22000) / KILN_TICK_RATE,
    SLIDE_SPEED = PER_TICK(3000),
    TERMINAL_RISE = PER_TICK(12000), // That an updraught gives.
    HEAVIEST = 4 * KILN_ONE,
    DRIFT_TICKS = 18, // A steady push moves a body as fast as this much of it would from rest.
    BUOYANCY = KILN_MILLI(1500), // So a body floats two thirds under.
    WATER_DRAG = KILN_MILLI(70),
    FIT_LIFT = KILN_MILLI(420), // Clears the steepest walkable slope under a fighter's width.
    TOUCH = KILN_MILLI(10),
};

Physics physics_from(const KilnPlayerFigures *figures) {
    KilnFix gravity = figures->gravity / (KILN_TICK_RATE * KILN_TICK_RATE);
    return (Physics){
        .size = figures->size,
        .run = figures->run / KILN_TICK_RATE,
        // Moving after gravity is applied loses half a tick of it.
        .jump_speed =
            (KilnFix)kiln_sqrt(2 * (uint64_t)gravity * (uint64_t)figures->jump) + gravity / 2,
        .jump_height = figures->jump,
        .gravity = gravity,
        .step = figures->step,
        .climb = figures->climb / KILN_TICK_RATE,
    };
}

Surroundings body_surroundings(const Terrain *terrain, const Physics *physics, KilnVec2 feet,
                               KilnVec2 size, KilnBodyKind kind) {
    KilnForces forces = kiln_scene_forces(terrain->scene, terrain->zones, feet, kind);
    Surroundings found = {kiln_mul(physics->gravity, kiln_min(forces.gravity, HEAVIEST)),
                          .ladder = forces.ladder, .pad = forces.pad};
    if (forces.push.x != 0 || forces.push.y != 0) {
        found.gravity -= forces.push.y / (KILN_TICK_RATE * KILN_TICK_RATE);
        found.push = forces.push.x / (KILN_TICK_RATE * KILN_TICK_RATE);
        found.drift = found.push * DRIFT_TICKS;
    }
    if (forces.depth > 0) {
        found.wetness = kiln_min(kiln_div(forces.depth, size.y), KILN_ONE);
        found.gravity -= kiln_mul(kiln_mul(physics->gravity, BUOYANCY), found.wetness);
        found.drift +=
            kiln_mul(forces.flow.x / KILN_TICK_RATE, kiln_min(2 * found.wetness, KILN_ONE));
        found.current = forces.flow.y / KILN_TICK_RATE;
    }
    return found;
}

bool body_accelerate(Body *body, const Surroundings *surroundings) {
    bool launched = surroundings->pad && body->velocity.y <= 0;
    body->drift = surroundings->drift;
    body->afloat = surroundings->wetness > KILN_ONE / 2;
    if (launched) {
        KilnVec2 launch = surroundings->pad->vector;
        body->velocity = (KilnVec2){launch.x ? launch.x / KILN_TICK_RATE : body->velocity.x,
                                    launch.y / KILN_TICK_RATE};
        body->ground = IN_AIR;
    } else if (body->ground <= 0 || body->velocity.y > 0 || surroundings->gravity < 0) {
        KilnFix drag = kiln_mul(surroundings->current - body->velocity.y,
                                kiln_mul(WATER_DRAG, surroundings->wetness));
        KilnFix fastest_rise = kiln_max(body->velocity.y, TERMINAL_RISE);
        body->velocity.y = kiln_clamp(body->velocity.y + drag - surroundings->gravity,
                                      -TERMINAL_FALL, fastest_rise);
    }
    return launched;
}

Contact body_shift(const Terrain *terrain, KilnVec2 *at, Stride stride, Axis axis,
                   KilnFix distance) {
    distance = kiln_clamp(distance, -TOP_SPEED, TOP_SPEED);
    Contact contact =
        terrain_sweep(terrain, kiln_box_standing(*at, stride.size), axis, distance, stride.ledges);
    *(axis == AXIS_X ? &at->x : &at->y) += contact.travel;
    return contact;
}

static int32_t ground_of(const Terrain *terrain, Contact contact) {
    return contact.footing ? (int32_t)(contact.edge - terrain->edges) + 1 : IN_AIR;
}

// Up by a step, along, and down again. False if that would leave it on something too steep.
static bool walk_over(const Terrain *terrain, Body *body, Stride stride, KilnFix distance) {
    KilnVec2 at = body->at;
    KilnFix lifted = body_shift(terrain, &at, stride, AXIS_Y, stride.step).travel;
    bool blocked = body_shift(terrain, &at, stride, AXIS_X, distance).edge;
    Contact landing = body_shift(terrain, &at, stride, AXIS_Y, -lifted);
    if (landing.edge && !landing.footing) {
        return false;
    }
    body->at = at;
    body->velocity.x = blocked ? 0 : body->velocity.x;
    return true;
}

static void move_on_ground(const Terrain *terrain, Body *body, Stride stride, const Edge *ground) {
    KilnFix distance = body->velocity.x + ground->conveyor;
    if (distance == 0 && ground->mover < 0 && stride.ledges) {
        return;
    }
    KilnVec2 level = body->at;
    bool blocked = body_shift(terrain, &level, stride, AXIS_X, distance).edge;
    if ((!blocked && ground->normal[AXIS_X] == 0) || !walk_over(terrain, body, stride, distance)) {
        body->at = level;
        body->velocity.x = blocked ? 0 : body->velocity.x;
    }

    // The search for ground starts above the feet, to find a one-way ramp that begins there.
    KilnFix above = kiln_min(kiln_abs(distance) * 5 / 4, TOP_SPEED - stride.step);
    KilnVec2 found = {body->at.x, body->at.y + above};
    body->ground =
        ground_of(terrain, body_shift(terrain, &found, stride, AXIS_Y, -above - stride.step));
    if (body->ground && found.y > body->at.y) {
        body_shift(terrain, &body->at, stride, AXIS_Y, found.y - body->at.y);
    } else if (body->ground) {
        body->at = found;
    }
    body->velocity.y = 0;
}

static void move_in_air(const Terrain *terrain, Body *body, Stride stride) {
    if (body_shift(terrain, &body->at, stride, AXIS_X, body->velocity.x).edge) {
        body->velocity.x = 0;
    }
    Contact contact = body_shift(terrain, &body->at, stride, AXIS_Y, body->velocity.y);
    body->ground = ground_of(terrain, contact);
    if (contact.edge && body->velocity.y < 0 && !contact.footing) {
        // Too steep to stand on, unless it is wedged against something else.
        contact.footing = body_shift(terrain, &body->at, stride, AXIS_X,
                                     contact.edge->normal[AXIS_X] * SLIDE_SPEED)
                              .travel == 0;
        body->ground = ground_of(terrain, contact);
        body->velocity.y = body->ground ? 0 : kiln_max(body->velocity.y, -4 * SLIDE_SPEED);
    } else if (contact.edge) {
        body->velocity.y = 0;
    }
}

void body_move(const Terrain *terrain, Body *body, Stride stride) {
    body->velocity.x = kiln_clamp(body->velocity.x, -TOP_SPEED, TOP_SPEED);
    body->velocity.y = kiln_clamp(body->velocity.y, -TOP_SPEED, TOP_SPEED);
    body_meet_movers(terrain, body, stride);
    const Edge *ground = body_ground(terrain, body);
    if (ground && body->velocity.y <= 0) {
        move_on_ground(terrain, body, stride, ground);
    } else {
        move_in_air(terrain, body, stride);
    }
}

void body_nudge(const Terrain *terrain, Body *body, KilnVec2 size, KilnFix distance) {
    Stride stride = {size, .ledges = true};
    KilnVec2 at = body->at;
    body_shift(terrain, &at, stride, AXIS_X, distance);
    int32_t ground = ground_of(terrain, body_shift(terrain, &at, stride, AXIS_Y, -TOUCH));
    if (ground != IN_AIR) {
        body->at = at;
        body->ground = ground;
    }
}

void body_tumble(const Terrain *terrain, const Physics *physics, Body *body, KilnVec2 size,
                 KilnBodyKind kind) {
    const Edge *ground = body_ground(terrain, body);
    Surroundings surroundings = body_surroundings(terrain, physics, body->at, size, kind);
    if (body->ground != IN_AIR || surroundings.wetness > 0) {
        bool slippery = ground && ground->collider->slippery;
        body->velocity.x = kiln_approach(body->velocity.x, surroundings.drift,
                                         slippery ? FRICTION / 12 : FRICTION);
    } else {
        body->velocity.x += surroundings.push;
    }
    body_accelerate(body, &surroundings);
    body_move(terrain, body, (Stride){size, KILN_MILLI(120), true});
}

bool body_fit(const Terrain *terrain, KilnVec2 size, KilnVec2 near, Body *body) {
    KilnVec2 at = {near.x, near.y + FIT_LIFT};
    if (kiln_scene_solid_at(terrain->scene, (KilnVec2){near.x, near.y + TOUCH}) ||
        kiln_scene_solid_at(terrain->scene, at)) {
        return false;
    }

    // A thin post grows to head height, then finds the room on each side of it.
    Stride post = {{TOUCH, 0}};
    while (post.size.y < size.y - FIT_LIFT) {
        KilnFix growth = kiln_min(size.y - FIT_LIFT - post.size.y, TOP_SPEED);
        if (terrain_sweep(terrain, kiln_box_standing(at, post.size), AXIS_Y, growth, false).edge) {
            return false;
        }
        post.size.y += growth;
    }
    KilnFix left =
        terrain_sweep(terrain, kiln_box_standing(at, post.size), AXIS_X, -size.x, false).travel;
    KilnFix right =
        terrain_sweep(terrain, kiln_box_standing(at, post.size), AXIS_X, size.x, false).travel;
    if (right - left < size.x) {
        return false;
    }
    at.x += kiln_clamp(0, left + size.x / 2, right - size.x / 2);

    Stride upper = {{size.x, post.size.y}, .ledges = true};
    Contact head =
        terrain_sweep(terrain, kiln_box_standing(at, upper.size), AXIS_Y, FIT_LIFT, false);
    Contact feet = body_shift(terrain, &at, upper, AXIS_Y, -FIT_LIFT - KILN_MILLI(250));
    *body = (Body){.at = at, .ground = ground_of(terrain, feet)};
    return feet.footing && head.travel - feet.travel >= FIT_LIFT - TOUCH / 5;
}
