// Seeded streams that blocks can share by name.
#ifndef KILN_KITS_COMMON_STREAM_H
#define KILN_KITS_COMMON_STREAM_H

#include "kiln/block.h"

#define STREAM_DOC "Blocks that name the same stream draw the same numbers. Its own if left out."

// The stream for one draw. It keeps no state, so no draw changes any other.
static inline KilnRandom kiln_stream(const KilnWorld *world, const KilnNode *node,
                                     KilnOptionalName name, uint64_t draw) {
    uint64_t seed = name.given ? kiln_hash_text(kiln_world_seed(world, NULL), name.value)
                               : kiln_world_seed(world, node);
    return kiln_hash_number(seed, draw);
}

#endif
