// A scene's colliders as edges, and the sweeps that everything in Brawl moves by.
//
// A box moves along one axis at a time and stops at the first edge that faces it, so no speed
// takes it through a solid, and polygons need not be convex.
#ifndef BRAWL_TERRAIN_H
#define BRAWL_TERRAIN_H

#include "kiln/world.h"

// Brawl's velocities are in metres a tick.
#define PER_TICK(millimetres_a_second) (KILN_MILLI(millimetres_a_second) / KILN_TICK_RATE)

enum { TOP_SPEED = PER_TICK(42000) }; // On each axis. No sweep may be longer.

typedef enum Axis { AXIS_X, AXIS_Y } Axis;

typedef struct Edge {
    KilnFix low[2], high[2]; // Its bounds on each axis.
    int8_t normal[2];        // The signs of its outward normal.
    bool one_way, walkable;
    KilnFix conveyor; // Metres a tick.
    int32_t mover;    // An index into the scene's movers, or -1.
    const KilnCollider *collider;
} Edge;

typedef struct Mover {
    const KilnCollider *collider;
    uint32_t first_edge; // It has one for each corner, as any may turn to face upward.
    KilnMotion motion;
    KilnBox box;
} Mover;

// Copies share the grid, and each has its own moving parts.
typedef struct Terrain {
    const KilnScene *scene;
    KilnGrid grid, mover_grid;
    Edge *edges;
    uint32_t edge_count;
    Mover *movers;
    const KilnZone *zones; // A world's, or the scene's own.
    KilnIndices dangers;   // Which of them can harm.
} Terrain;

// Both fail only when the arena has no memory.
bool terrain_build(Terrain *terrain, const KilnScene *scene, KilnArena *arena);
bool terrain_copy(Terrain *copy, const Terrain *terrain, KilnArena *arena);

// Puts a mover within its range, or takes it away.
void terrain_place(Terrain *terrain, uint32_t mover, const KilnMotion *motion);
void terrain_remove(Terrain *terrain, uint32_t mover);

typedef struct Contact {
    KilnFix travel;   // Signed, and no longer than was asked.
    const Edge *edge; // NULL when nothing was in the way.
    bool footing;     // Something can stand there.
} Contact;

// The box is at most 2 m a side. One-way edges stop only a fall, and only with `ledges`.
Contact terrain_sweep(const Terrain *terrain, KilnBox box, Axis axis, KilnFix distance,
                      bool ledges);

// How far a box must go one way to be clear of a mover. It is in the mover if all four are
// positive.
KilnFix terrain_exit(const Terrain *terrain, const Mover *mover, KilnBox box, Axis axis,
                     int32_t direction);

// Whether nothing solid and still is within a box, and nothing solid crosses its sides.
bool terrain_is_clear(const Terrain *terrain, KilnBox box);

// The share of the way from one point to another before the first solid edge: KILN_ONE if clear.
KilnFix terrain_ray(const Terrain *terrain, KilnVec2 from, KilnVec2 to);

// The height of the ground under a point, if it is within `depth`.
bool terrain_ground(const Terrain *terrain, KilnVec2 from, KilnFix depth, KilnFix *height);

// The most edges that one sweep has to consider.
uint32_t terrain_crowding(const Terrain *terrain);

// The edge's coordinate on one axis, where it has `across` on the other.
KilnFix edge_coordinate(const Edge *edge, Axis axis, KilnFix across);

#endif
