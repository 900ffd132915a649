// Which bodies a block acts on, and where they are about to be.
#ifndef KILN_KITS_MAP_BODIES_H
#define KILN_KITS_MAP_BODIES_H

#include "kiln/block.h"

// In the order of KilnBodyKind.
#define BODY_SORTS(V) \
    V(SORT_FIGHTERS, "fighters", "Players and bots.") \
    V(SORT_PROPS, "props", "Loose crates and barrels.") \
    V(SORT_ITEMS, "items", "Weapons and pickups that nobody holds.")
KILN_ENUM(BodySort, BODY_SORTS);
KILN_LIST(BodySorts, BodySort);

// The attributes of a row that lists them.
#define SOME_BODIES .most = 3, .lone = true

// Those that are not listed, as a zone's `spares`. An empty list stands for all of them.
static inline uint8_t kiln_bodies_spared(BodySorts sorts) {
    unsigned spared = sorts.count > 0 ? KILN_KIND(BodySort_type.count) - 1 : 0;
    for (uint32_t i = 0; i < sorts.count; i++) {
        spared &= ~KILN_KIND(sorts.items[i]);
    }
    return (uint8_t)spared;
}

// All that a body covers in this tick. Testing this finds a fast body before the floor or wall
// behind a thin fitting has stopped it.
static inline KilnBox kiln_body_sweep(const KilnBody *body) {
    KilnBox box = kiln_body_box(body);
    KilnVec2 travel = {body->velocity.x / KILN_TICK_RATE, body->velocity.y / KILN_TICK_RATE};
    return kiln_box_union(box, kiln_box_move(box, travel));
}

#endif
