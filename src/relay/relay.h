// A relay: it gives rooms codes, and passes their messages between players who cannot reach one
// another. It reads none of them, and keeps nothing.
#ifndef KILN_RELAY_RELAY_H
#define KILN_RELAY_RELAY_H

#include "kiln/network.h"

typedef struct Relay Relay;

typedef struct RelayCounts {
    uint32_t port;
    uint64_t rooms, guests, messages, bytes; // Since it was opened.
    uint64_t wrong_codes;
    KilnDrops drops;
} RelayCounts;

// NULL on a failure.
Relay *relay_open(const char *address, KilnError *error);
void relay_close(Relay *relay);

// Works for up to about this long.
void relay_serve(Relay *relay, uint32_t milliseconds);

RelayCounts relay_counts(const Relay *relay);

#endif
