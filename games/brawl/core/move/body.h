// Boxes that fall, slide, climb steps and ride on what moves: fighters, props and items.
#ifndef BRAWL_BODY_H
#define BRAWL_BODY_H

#include "brawl/core/move/terrain.h"
#include "kiln/profile.h"

enum { IN_AIR = 0, ON_PROP = -1 };

#define BODY(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre.") \
    F(R, 2, KilnVec2, velocity, "Metres a tick, apart from what carries it.") \
    F(R, 3, KilnInt, ground, "One more than the index of the edge beneath, IN_AIR or ON_PROP.") \
    F(R, 4, KilnFix, drift, "The speed that wind or water gives it when it does nothing.") \
    F(R, 5, KilnBool, afloat, "A liquid bears it up.")
KILN_RECORD(Body, BODY);

// The profile's figures, by the tick.
typedef struct Physics {
    KilnVec2 size; // Of a fighter.
    KilnFix run, jump_speed, jump_height, gravity, step, climb;
} Physics;

Physics physics_from(const KilnPlayerFigures *figures);

// What the zones at a body's place do to it.
typedef struct Surroundings {
    KilnFix gravity; // Less all that bears it up.
    KilnFix push;    // Sideways.
    KilnFix drift;
    KilnFix wetness; // The share of it that is in a liquid.
    KilnFix current; // That liquid's upward speed.
    const KilnZone *ladder, *pad;
} Surroundings;

Surroundings body_surroundings(const Terrain *terrain, const Physics *physics, KilnVec2 feet,
                               KilnVec2 size, KilnBodyKind kind);

static inline Surroundings fighter_surroundings(const Terrain *terrain, const Physics *physics,
                                                const Body *body) {
    return body_surroundings(terrain, physics, body->at, physics->size, KILN_BODY_PLAYER);
}

// NULL in the air or on a prop.
static inline const Edge *body_ground(const Terrain *terrain, const Body *body) {
    return body->ground > 0 ? &terrain->edges[body->ground - 1] : NULL;
}

// Applies gravity and drag, or a pad. Returns whether a pad launched it.
bool body_accelerate(Body *body, const Surroundings *surroundings);

typedef struct Stride {
    KilnVec2 size;
    KilnFix step; // The tallest that it climbs or follows down while on the ground.
    bool ledges;  // Whether one-way platforms hold it.
} Stride;

// Moves a box along one axis, as far as the terrain lets it.
Contact body_shift(const Terrain *terrain, KilnVec2 *at, Stride stride, Axis axis,
                   KilnFix distance);

// The movers have already moved. Each takes its riders along, scoops up feet that its top has
// passed, and if solid shoves what it has run into. Each of those stops at the rest of the terrain.
void body_meet_movers(const Terrain *terrain, Body *body, Stride stride);

// One tick of travel. Velocity into whatever stopped it becomes zero.
void body_move(const Terrain *terrain, Body *body, Stride stride);

// Moves a standing body sideways, unless that would take it off its ground.
void body_nudge(const Terrain *terrain, Body *body, KilnVec2 size, KilnFix distance);

// One tick for something with no will of its own.
void body_tumble(const Terrain *terrain, const Physics *physics, Body *body, KilnVec2 size,
                 KilnBodyKind kind);

// Finds where a box would stand on the ground at `near`, shifting it clear of walls.
bool body_fit(const Terrain *terrain, KilnVec2 size, KilnVec2 near, Body *body);

#endif
