// A whole Brawl tick in the standard arena, with eight bots, against Chipmunk's physics alone for
// the same solids, movers, zones, crates and number of fighters. The two do different work, so this
// is only a yardstick.
#include "harness.h"

#include "author/source.h"
#include "brawl/brawl.h"
#include "gate/play.h"

#include <chipmunk/chipmunk.h>

enum { ROUNDS = 41, TICKS = 1000, FIGHTERS = 8, MOST_BODIES = 64, MOST_SHAPES = 512 };

#define MAP_ID "bench.arena"

typedef struct Space {
    cpSpace *space;
    cpBody *bodies[MOST_BODIES]; // The fighters come first.
    cpVect homes[MOST_BODIES];
    cpBody *movers[MOST_BODIES];
    cpVect speeds[MOST_BODIES];
    cpShape *shapes[MOST_SHAPES];
    int body_count, mover_count, shape_count;
    KilnRandom random;
} Space;

static bool run_brawl(void *context) {
    for (int tick = 0; tick < TICKS; tick++) {
        play_tick(&brawl_game, context, FIGHTERS);
    }
    return true;
}

// Fighters run and jump at random, and whatever falls out is put back, so that nothing goes idle.
static bool run_chipmunk(void *context) {
    Space *peer = context;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < peer->body_count && tick % 30 == 0; i++) {
            bool out = cpBodyGetPosition(peer->bodies[i]).y < -5;
            if (out) {
                cpBodySetPosition(peer->bodies[i], peer->homes[i]);
                cpBodySetVelocity(peer->bodies[i], cpvzero);
            } else if (i < FIGHTERS) {
                double jump = kiln_random_next(&peer->random) % 3 == 0 ? 12 : 0;
                cpBodySetVelocity(peer->bodies[i],
                                  cpv(kiln_random_between(&peer->random, -7, 7), jump));
            }
        }
        for (int i = 0; i < peer->mover_count && tick % (TICKS / 4) == 0; i++) {
            cpBodySetVelocity(peer->movers[i], peer->speeds[i]);
            peer->speeds[i] = cpvneg(peer->speeds[i]);
        }
        cpSpaceStep(peer->space, 1.0 / KILN_TICK_RATE);
    }
    return true;
}

static cpVect vector(KilnVec2 v) {
    return cpv(kiln_float(v.x), kiln_float(v.y));
}

static void add_shape(Space *peer, cpShape *shape) {
    cpShapeSetFriction(shape, 0.5);
    peer->shapes[peer->shape_count++] = cpSpaceAddShape(peer->space, shape);
}

static void add_box(Space *peer, KilnVec2 at, cpVect size) {
    cpBody *body = cpSpaceAddBody(peer->space, cpBodyNew(1, INFINITY));
    peer->homes[peer->body_count] = cpvadd(vector(at), cpv(0, size.y / 2));
    cpBodySetPosition(body, peer->homes[peer->body_count]);
    peer->bodies[peer->body_count++] = body;
    add_shape(peer, cpBoxShapeNew(body, size.x, size.y, 0));
}

// It goes to and fro over the range that it has in the map.
static cpBody *add_mover(Space *peer, const KilnCollider *collider) {
    KilnVec2 way =
        kiln_vec2_sub(collider->stops[collider->stop_count - 1].offset, collider->stops[0].offset);
    cpBody *body = cpSpaceAddBody(peer->space, cpBodyNewKinematic());
    cpBodySetPosition(body, vector(collider->stops[0].offset));
    peer->speeds[peer->mover_count] = cpvmult(vector(way), 4.0 * KILN_TICK_RATE / TICKS);
    peer->movers[peer->mover_count++] = body;
    return body;
}

static void add_zone(Space *peer, KilnBox box) {
    cpVect low = vector(box.min);
    cpVect high = vector(box.max);
    cpShape *shape =
        cpBoxShapeNew2(cpSpaceGetStaticBody(peer->space), cpBBNew(low.x, low.y, high.x, high.y), 0);
    cpShapeSetSensor(shape, cpTrue);
    add_shape(peer, shape);
}

static void fill_space(Space *peer, const KilnScene *scene) {
    cpSpaceSetGravity(peer->space, cpv(0, -32));
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        KilnPolygon polygon = scene->colliders[i].polygon;
        cpVect points[256];
        for (uint32_t j = 0; j < polygon.count; j++) {
            points[j] = vector(polygon.points[j]);
        }
        cpBody *body = scene->colliders[i].stop_count > 0 ? add_mover(peer, &scene->colliders[i])
                                                          : cpSpaceGetStaticBody(peer->space);
        add_shape(peer, cpPolyShapeNew(body, (int)polygon.count, points, cpTransformIdentity, 0));
    }
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        add_zone(peer, scene->zones[i].box);
    }
    for (const KilnMarker *marker = scene->markers; marker < scene->markers + scene->marker_count;
         marker++) {
        if (marker->kind != KILN_MARKER_SUPPLY) {
            add_box(peer, marker->at,
                    marker->kind == KILN_MARKER_PROP ? vector(marker->size) : cpv(0.6, 1.8));
        }
    }
}

static bool race(Result *result, const KilnScene *scene, KilnMatch *match) {
    Space peer = {cpSpaceNew()};
    fill_space(&peer, scene);
    bool done = bench_race(
        result, (Contender){"1,000 whole ticks", run_brawl, match},
        (Contender){"Chipmunk 7, physics only: not like for like", run_chipmunk, &peer}, ROUNDS);
    cpSpaceFree(peer.space);
    for (int i = 0; i < peer.shape_count; i++) {
        cpShapeFree(peer.shapes[i]);
    }
    for (int i = 0; i < peer.body_count; i++) {
        cpBodyFree(peer.bodies[i]);
    }
    for (int i = 0; i < peer.mover_count; i++) {
        cpBodyFree(peer.movers[i]);
    }
    return done;
}

static bool measure(Result *result) {
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {.arena = &arena};
    Source file = {0};
    bool read = source_read(&file, WORK_FOLDER "/arena.sbp", MAX_DOCUMENT_MEGABYTES, &diagnostics);
    KilnBytes bytes = {(const uint8_t *)file.text, file.size};

    KilnEngineDesc desc = brawl_game.describe();
    KilnEngine *engine = NULL;
    KilnPack *pack = NULL;
    KilnScene *scene = NULL;
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    bool done = read &&
                brawl_game.stage_open(&(KilnStageDesc){bytes, MAP_ID, KILN_USUAL_VARIANT}, &stage,
                                      NULL) == KILN_OK &&
                brawl_game.match_start(stage, &(KilnMatchDesc){.players = FIGHTERS, .seed = 1},
                                       &match, NULL) == KILN_OK &&
                kiln_engine_create(&desc, &engine, NULL) == KILN_OK &&
                kiln_pack_load(engine, bytes, &pack, NULL) == KILN_OK &&
                kiln_scene_create(engine, kiln_pack_find(pack, MAP_ID), &scene, NULL) == KILN_OK &&
                race(result, scene, match);
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
    kiln_scene_destroy(scene);
    kiln_pack_destroy(pack);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    return done;
}

const Row tick_row = {"tick", .target = 2, measure};
