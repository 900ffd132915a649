// A network within one process, whose time is in ticks and whose bad luck comes from a seed.
#ifndef KILN_GATE_ONLINE_LOOPBACK_H
#define KILN_GATE_ONLINE_LOOPBACK_H

#include "kiln/math.h"
#include "kiln/network.h"

typedef struct Conditions {
    KilnTicks delay, jitter; // Each way. The second is the most that is added to the first.
    int32_t loss; // In hundredths. A reliable message that is lost comes a round trip later.
} Conditions;

typedef struct Loopback Loopback;

Loopback *loopback_create(Conditions conditions, uint64_t seed);
void loopback_destroy(Loopback *loopback);

// End 0 is the host's. It knows each other end, below KILN_MAX_PEERS, as the peer of that number.
KilnNetwork loopback_end(Loopback *loopback, uint32_t end);

void loopback_tick(Loopback *loopback);

// Cuts a guest off, which both ends learn at once, or lets it dial again.
void loopback_cut(Loopback *loopback, uint32_t end, bool cut);

#endif
