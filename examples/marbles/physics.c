// Kiln's colliders and zones, in Chipmunk's terms.
#include "marbles.h"

#define TICK (1.0 / KILN_TICK_RATE)
#define TURN (2 * CP_PI)
#define ROLLING 22.0 // Metres a second, each second, with the stick right over.
#define BUOYANCY 1.6 // Times gravity.

enum { TYPE_MARBLE = 1, TYPE_SOLID };

// Building.

// A still polygon may be concave, so each edge is a shape of its own.
static void add_collider(KilnMatch *match, const KilnCollider *collider, cpBody *body,
                         cpVect pivot) {
    KilnPolygon polygon = collider->polygon;
    for (uint32_t i = 0; i < polygon.count; i++) {
        cpVect from = cpvsub(vect(polygon.points[i]), pivot);
        cpVect to = cpvsub(vect(polygon.points[(i + 1) % polygon.count]), pivot);
        cpShape *edge = cpSpaceAddShape(match->space, cpSegmentShapeNew(body, from, to, 0));
        cpShapeSetCollisionType(edge, TYPE_SOLID);
        cpShapeSetUserData(edge, (void *)collider);
        cpShapeSetFriction(edge, collider->slippery ? 0.05 : 1);
        cpShapeSetElasticity(edge, 0.25);
    }
}

// With more marbles than spawns, the later ones start to the side.
static void add_marble(KilnMatch *match, uint32_t player) {
    Marble *marble = &match->marbles[player];
    cpFloat radius = marble_radius(match);
    cpVect at = vect(match->stage->spawns[marble->spawn]);
    uint32_t arrival = player / match->stage->spawn_count;
    at.x += (at.x < 0 ? -2.1 : 2.1) * radius * arrival;
    marble->body =
        cpSpaceAddBody(match->space, cpBodyNew(1, cpMomentForCircle(1, 0, radius, cpvzero)));
    cpBodySetPosition(marble->body, cpvadd(at, cpv(0, radius)));
    marble->shape = cpSpaceAddShape(match->space, cpCircleShapeNew(marble->body, radius, cpvzero));
    cpShapeSetCollisionType(marble->shape, TYPE_MARBLE);
    cpShapeSetUserData(marble->shape, marble);
    cpShapeSetFriction(marble->shape, 0.6);
    cpShapeSetElasticity(marble->shape, 1.15); // Each bump is harder than the last.
}

// A ledge holds only what comes down on it, and a part that is absent holds nothing.
static cpBool meet_solid(cpArbiter *arbiter, cpSpace *space, void *context) {
    const KilnMatch *match = context;
    CP_ARBITER_GET_SHAPES(arbiter, marble, solid);
    const KilnCollider *collider = cpShapeGetUserData(solid);
    KilnMotion motion = collider->passage == KILN_STILL
                            ? (KilnMotion){.conveyor = collider->conveyor}
                            : kiln_world_movers(match->world)[collider->mover];
    (void)space;
    cpArbiterSetSurfaceVelocity(arbiter, cpv(kiln_float(motion.conveyor), 0));
    return !motion.absent &&
           (!collider->one_way || cpArbiterGetNormal(arbiter).y < -0.5 || cpArbiterIgnore(arbiter));
}

static cpBool meet_marble(cpArbiter *arbiter, cpSpace *space, void *context) {
    CP_ARBITER_GET_SHAPES(arbiter, first, second);
    (void)space, (void)context;
    ((Marble *)cpShapeGetUserData(first))->since_bump = 0;
    ((Marble *)cpShapeGetUserData(second))->since_bump = 0;
    return cpTrue;
}

// It is put where it was a tick ago, and given the speed that brings it to where it is now.
static void place_mover(const KilnMatch *match, uint32_t index) {
    const KilnScene *scene = match->stage->scene;
    const KilnMotion *motion = &kiln_world_movers(match->world)[index];
    KilnVec2 before = kiln_vec2_sub(motion->now.offset, motion->moved.offset);
    cpBody *body = match->movers[index];
    cpBodySetPosition(body,
                      vect(kiln_vec2_add(scene->colliders[scene->movers[index]].pivot, before)));
    cpBodySetAngle(body, kiln_float(motion->now.angle - motion->moved.angle) * TURN);
    cpBodySetVelocity(body, cpvmult(vect(motion->moved.offset), KILN_TICK_RATE));
    cpBodySetAngularVelocity(body, kiln_float(motion->moved.angle) * TURN * KILN_TICK_RATE);
}

void physics_open(KilnMatch *match) {
    const KilnScene *scene = match->stage->scene;
    match->space = cpSpaceNew();
    cpSpaceSetCollisionSlop(match->space, 0.01);
    cpCollisionHandler *solids = cpSpaceAddCollisionHandler(match->space, TYPE_MARBLE, TYPE_SOLID);
    solids->preSolveFunc = meet_solid;
    solids->userData = match;
    cpSpaceAddCollisionHandler(match->space, TYPE_MARBLE, TYPE_MARBLE)->beginFunc = meet_marble;

    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const KilnCollider *collider = &scene->colliders[i];
        if (collider->passage == KILN_STILL) {
            add_collider(match, collider, cpSpaceGetStaticBody(match->space), cpvzero);
        } else {
            match->movers[collider->mover] = cpSpaceAddBody(match->space, cpBodyNewKinematic());
            place_mover(match, collider->mover);
            add_collider(match, collider, match->movers[collider->mover], vect(collider->pivot));
        }
    }
    for (uint32_t player = 0; player < match->desc.players; player++) {
        add_marble(match, player);
    }
}

static void free_shape(cpBody *body, cpShape *shape, void *space) {
    (void)body;
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

static void free_body(cpSpace *space, cpBody *body) {
    cpBodyEachShape(body, free_shape, space);
    cpSpaceRemoveBody(space, body);
    cpBodyFree(body);
}

void physics_close(KilnMatch *match) {
    if (!match->space) {
        return;
    }
    for (uint32_t i = 0; i < match->stage->scene->mover_count; i++) {
        free_body(match->space, match->movers[i]);
    }
    for (uint32_t player = 0; player < match->desc.players; player++) {
        free_body(match->space, match->marbles[player].body);
    }
    cpBodyEachShape(cpSpaceGetStaticBody(match->space), free_shape, match->space);
    cpSpaceFree(match->space);
    match->space = NULL;
}

void physics_remove(KilnMatch *match, Marble *marble) {
    cpBodyEachShape(marble->body, free_shape, match->space);
    cpBodySetVelocity(marble->body, cpvzero);
}

// Playing.

static void find_ground(cpBody *body, cpArbiter *arbiter, void *ground) {
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    (void)body;
    if (cpShapeGetCollisionType(other) == TYPE_SOLID && cpArbiterGetNormal(arbiter).y < -0.5) {
        *(const KilnCollider **)ground = cpShapeGetUserData(other);
    }
}

KilnBody physics_describe(const KilnMatch *match, uint32_t player) {
    cpBody *body = match->marbles[player].body;
    const KilnCollider *ground = NULL;
    cpBodyEachArbiter(body, find_ground, &ground);
    return (KilnBody){
        .id = player,
        .kind = KILN_BODY_PLAYER,
        .at = fixed(cpvsub(cpBodyGetPosition(body), cpv(0, marble_radius(match)))),
        .size = match->stage->figures->size,
        .velocity = fixed(cpBodyGetVelocity(body)),
        .ground = ground ? (uint32_t)(ground - match->stage->scene->colliders) + 1 : 0,
        .team = (uint8_t)player,
        .bot = !(match->desc.humans >> player & 1),
    };
}

static void drive(const KilnMatch *match, uint32_t player, KilnInput input) {
    const KilnPlayerFigures *figures = match->stage->figures;
    cpBody *body = match->marbles[player].body;
    KilnBody now = physics_describe(match, player);
    KilnForces forces = kiln_scene_forces(match->stage->scene, kiln_world_zones(match->world),
                                          now.at, KILN_BODY_PLAYER);
    cpFloat gravity = kiln_float(figures->gravity);
    cpFloat wet = cpfclamp01(kiln_float(forces.depth) / (2 * marble_radius(match)));
    cpFloat stick = (cpFloat)input.axes[0] / INT16_MAX;
    cpVect velocity = cpBodyGetVelocity(body);
    cpVect own = {stick * velocity.x < kiln_float(figures->run) ? ROLLING * stick : 0,
                  gravity * (BUOYANCY * wet - kiln_float(forces.gravity))};
    cpVect drag = cpvmult(cpvsub(vect(forces.flow), velocity), 2 * wet);
    cpBodySetForce(body, cpvadd(cpvadd(own, drag), vect(forces.push)));
    if (forces.pad) {
        cpBodySetVelocity(body, vect(forces.pad->vector));
    } else if (now.ground && input.buttons & HOP) {
        cpBodySetVelocity(body, cpv(velocity.x, cpfsqrt(2 * gravity * kiln_float(figures->jump))));
    }
}

void physics_step(KilnMatch *match, const KilnInput *inputs) {
    for (uint32_t i = 0; i < match->stage->scene->mover_count; i++) {
        place_mover(match, i);
    }
    for (uint32_t player = 0; player < match->desc.players; player++) {
        match->marbles[player].since_bump++;
        if (!match->marbles[player].out) {
            drive(match, player, inputs[player]);
        }
    }
    cpSpaceStep(match->space, TICK);
}
