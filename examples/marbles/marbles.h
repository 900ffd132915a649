// Marbles: a small game that is not Brawl. Marbles roll and hop about a Kiln map on Chipmunk2D's
// float physics, and the last one left on it wins.
#ifndef MARBLES_H
#define MARBLES_H

#include <kiln/kiln.h>

#include <chipmunk/chipmunk.h>

enum { HOP = 1 }; // The one button. The first axis rolls.

typedef enum Cause { CAUSE_FALL, CAUSE_HAZARD } Cause;

struct KilnStage {
    KilnArena arena;
    KilnEngine *engine;
    KilnLibrary *packs; // Its libraries, and then the map's own.
    uint32_t pack_count;
    KilnScene *scene;
    const KilnPlayerFigures *figures;
    KilnVec2 spawns[KILN_MAX_PLAYERS];
    uint32_t spawn_count;
};

typedef struct Marble {
    cpBody *body;
    cpShape *shape;
    bool out;
    int32_t damage;
    uint32_t spawn;
    KilnTicks since_bump;
    KilnRandom whim; // For its bot.
} Marble;

struct KilnMatch {
    KilnArena arena;
    const KilnStage *stage;
    KilnMatchDesc desc;
    KilnWorld *world;
    KilnScenery *scenery;

    cpSpace *space;
    cpBody **movers; // For each of the scene's.
    Marble marbles[KILN_MAX_PLAYERS];

    uint32_t round;
    KilnRoundReport report;
    KilnEffects effects;
};

extern const KilnGame marbles_game;
extern const KilnBlock marbles_bell;

static inline cpVect vect(KilnVec2 v) {
    return cpv(kiln_float(v.x), kiln_float(v.y));
}

static inline KilnVec2 fixed(cpVect v) {
    return kiln_vec2((KilnPoint){(float)v.x, (float)v.y});
}

static inline cpFloat marble_radius(const KilnMatch *match) {
    return kiln_float(match->stage->figures->size.x) / 2;
}

// physics.c
void physics_open(KilnMatch *match); // With the scene's colliders, and a marble at each spawn.
void physics_close(KilnMatch *match);
void physics_step(KilnMatch *match, const KilnInput *inputs);
void physics_remove(KilnMatch *match, Marble *marble);
KilnBody physics_describe(const KilnMatch *match, uint32_t player);

// round.c
void round_start(KilnMatch *match, uint32_t number);
void round_step(KilnMatch *match, const KilnInput *inputs);
KilnInput round_bot(KilnMatch *match, uint32_t player);

// draw.c
KilnView draw_match(const KilnMatch *match, KilnShot shot, KilnDrawList *list);

#endif
