// What the parts of the runtime that play a scene share.
#ifndef KILN_RUNTIME_WORLD_H
#define KILN_RUNTIME_WORLD_H

#include "runtime/scene.h"

struct KilnWorld {
    KilnStep step; // First, as what a block asks for is given only this.
    KilnArena arena;
    const KilnSceneData *data;
    bool shown;
    const struct KilnCrew *crew; // While a film's frame is drawn.
    uint8_t *state;              // A KilnClock, then what the scene's seats lay out.
    int16_t *signals;

    // These follow from the state.
    KilnMotion *anchors; // For each poser.
    KilnMotion *movers;
    KilnZone *zones;

    // These last for a tick.
    const KilnAction **fired;
    uint32_t fired_count;
    KilnEffect effects[KILN_MAX_EFFECTS];
    uint32_t effect_count, ordinal;
};

static inline KilnClock *kiln_world_clock(const KilnWorld *world) {
    return (KilnClock *)world->state;
}

// NULL when the node keeps none.
static inline void *kiln_world_node_state(const KilnWorld *world, const KilnNode *node) {
    uint32_t offset = world->data->seats[node->index].state;
    return offset ? world->state + offset : NULL;
}

// The tick in which an action last reached the node. NULL when none can.
static inline KilnTicks *kiln_world_told(const KilnWorld *world, const KilnNode *node) {
    uint32_t offset = world->data->seats[node->index].told;
    return offset ? (KilnTicks *)(world->state + offset) : NULL;
}

// Places all that moves. Unless it has `stepped`, nothing has moved: it is simply elsewhere.
void kiln_world_pose(KilnWorld *world, bool stepped);

// Starts the look blocks afresh, as the simulated state is now that of another round.
void kiln_world_restart_look(KilnWorld *world);

// Takes the rules, with the signals that tell of them.
void kiln_world_set_rules(KilnWorld *world, KilnRules rules);

// Brings all that follows from the state into line, after the state has been replaced.
void kiln_world_settle(KilnWorld *world);

#endif
