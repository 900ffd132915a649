// What the runtime keeps about a scene beyond its public face.
#ifndef KILN_RUNTIME_SCENE_H
#define KILN_RUNTIME_SCENE_H

#include "kiln/block.h"

// Where one node's parts lie.
typedef struct KilnSeat {
    uint32_t first_collider, collider_count;
    uint32_t state_offset; // In a world's state, if its block has any.
    uint32_t actor;        // Its place among the actors, if it is one.
    KilnVec2 anchor;
} KilnSeat;

typedef struct KilnSceneData {
    KilnScene scene; // First, as callers hold only this.
    KilnArena arena;
    KilnSeat *seats;
    const KilnNode *
        *actors; // The nodes that have state, step or move. The rest cost a tick nothing.
    uint32_t actor_count;
    size_t state_size;
    KilnGrid solid_grid, zone_grid;
} KilnSceneData;

static inline const KilnSceneData *kiln_scene_data(const KilnScene *scene) {
    return (const KilnSceneData *)scene;
}

// The node's state, or NULL when its block has none.
const void *kiln_world_node_state(const KilnWorld *world, const KilnNode *node);

#endif
