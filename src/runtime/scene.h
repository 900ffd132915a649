// What the runtime keeps about a scene beyond its public face.
#ifndef KILN_RUNTIME_SCENE_H
#define KILN_RUNTIME_SCENE_H

#include "kiln/block.h"

enum { KILN_GRID_REACH = KILN_ONE };

// Where one node's parts lie.
typedef struct KilnSeat {
    uint32_t first_collider, collider_count;
    uint32_t first_zone, zone_count;
    uint32_t first_marker, marker_count;
    uint32_t first_mover, mover_count;
    uint32_t poser; // One more than its place among the posers, or zero.

    // Offsets in a world's state, or zero for none.
    uint32_t state;
    uint32_t told; // The tick in which an action last reached it.

    KilnVec2 own_anchor, anchor; // From its carrier's, and in the world.
    KilnBox travel;
    bool turning;
    uint64_t id_hash;
} KilnSeat;

typedef struct KilnNodes {
    const KilnNode **items;
    uint32_t count;
} KilnNodes;

void kiln_nodes_add(KilnNodes *nodes, KilnArena *arena, const KilnNode *node);

// Copies one row of state into its slot.
typedef struct KilnLatch {
    uint32_t offset;
    uint16_t slot;
    bool number, event;
} KilnLatch;

typedef struct KilnLatches {
    KilnLatch *items;
    uint32_t count;
} KilnLatches;

// Its wires' inversions are folded into its table.
typedef struct KilnGate {
    KilnTest test_a, test_b;
    uint16_t a, b, out;
    uint16_t table;
} KilnGate;

// A run of gates, and then an instant block that steps, or the end.
typedef struct KilnWave {
    uint32_t gate_count;
    const KilnNode *node;
    KilnLatches latches;
} KilnWave;

// How a world's state begins.
typedef struct KilnClock {
    uint64_t seed;
    KilnTicks tick;
} KilnClock;

typedef struct KilnSceneData {
    KilnScene scene; // First, as callers hold only this.
    KilnArena arena;
    KilnSeat *seats;
    const KilnZone *own_zones; // As built: those of a carried node are measured from its carrier.
    KilnGrid solid_grid, force_grid;
    const uint32_t *force_zones; // The zone that each entry of that grid stands for.

    // What a tick does. A node that is in none of these costs it nothing.
    uint32_t game_signal_count;
    KilnLatches latches;
    KilnGate *gates;
    uint32_t gate_count;
    KilnWave *waves;
    KilnNodes steppers;
    KilnNodes posers; // Each after its carrier.

    KilnNodes simulated;         // Those with state that is hashed.
    size_t sim_size, state_size; // What is only look comes after what is simulated.
} KilnSceneData;

static inline const KilnSceneData *kiln_scene_data(const KilnScene *scene) {
    return (const KilnSceneData *)scene;
}

static inline const KilnSeat *kiln_seat(const KilnScene *scene, const KilnNode *node) {
    return &kiln_scene_data(scene)->seats[node->index];
}

struct KilnBuild {
    KilnSceneData *data;
    const KilnNode *node;
    KilnCollider *colliders;
    KilnZone *zones;
    KilnMarker *markers;
    KilnTag *tags;
};

// Lays out a world's state, and lists what a tick does. The scene's parts have been built.
void kiln_scene_plan(KilnSceneData *data);

// kiln_world_ray, with the scene's movers where these motions have them.
KilnFix kiln_scene_ray(const KilnScene *scene, const KilnMotion *movers, KilnVec2 from, KilnVec2 to,
                       bool ledges);

static inline void kiln_zone_move(KilnZone *zone, KilnVec2 by) {
    zone->box = kiln_box_move(zone->box, by);
    zone->from = kiln_vec2_add(zone->from, by);
    zone->to = kiln_vec2_add(zone->to, by);
}

#endif
