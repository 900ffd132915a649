// Boxes that fall, slide, climb steps and ride on what moves: fighters, props and items.
#ifndef BRAWL_BODY_H
#define BRAWL_BODY_H

#include "brawl/core/move/terrain.h"
#include "kiln/profile.h"

enum { IN_AIR = 0, ON_PROP = -1 };

#define BODY(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre.") \
    F(R, 2, KilnVec2, velocity, "Metres a tick, apart from what carries it.") \
    F(R, 3, KilnInt, ground, "One more than the index of the edge beneath, IN_AIR or ON_PROP.")
KILN_RECORD(Body, BODY);

// The profile's figures, by the tick.
typedef struct Physics {
    KilnVec2 size; // Of a fighter.
    KilnFix run, jump_speed, jump_height, gravity, step, climb;
} Physics;

Physics physics_from(const KilnPlayerFigures *figures);

// What the zones at a body's place do to it.
typedef struct Surroundings {
    KilnFix gravity;
    const KilnZone *ladder, *pad;
} Surroundings;

Surroundings body_surroundings(const Terrain *terrain, const Physics *physics, const Body *body);

// NULL in the air or on a prop.
static inline const Edge *body_ground(const Terrain *terrain, const Body *body) {
    return body->ground > 0 ? &terrain->edges[body->ground - 1] : NULL;
}

// Applies gravity or a pad. Returns whether a pad launched it.
bool body_accelerate(Body *body, const Surroundings *surroundings);

typedef struct Stride {
    KilnVec2 size;
    KilnFix step; // The tallest that it climbs or follows down while on the ground.
    bool ledges;  // Whether one-way platforms hold it.
} Stride;

// One tick of travel. Velocity into whatever stopped it becomes zero.
void body_move(const Terrain *terrain, Body *body, Stride stride);

// Moves a standing body sideways, unless that would take it off its ground.
void body_nudge(const Terrain *terrain, Body *body, KilnVec2 size, KilnFix distance);

// One tick for something with no will of its own.
void body_tumble(const Terrain *terrain, const Physics *physics, Body *body, KilnVec2 size);

// Finds where a box would stand on the ground at `near`, shifting it clear of walls.
bool body_fit(const Terrain *terrain, KilnVec2 size, KilnVec2 near, Body *body);

#endif
