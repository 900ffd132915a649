// The bytes of the state's file. docs/formats.md describes them.
#ifndef KILN_CLIENT_SAVED_H
#define KILN_CLIENT_SAVED_H

#include "client/state.h"

enum { SAVED_MOST_BYTES = 16 * 1024 * 1024 };

typedef struct Saved {
    uint32_t app; // The version that gave the strikes.
    Papers papers;
    Stock *stock;
    uint32_t stock_count;
} Saved;

// Empty when the arena has no memory.
KilnBytes kiln_saved_encode(KilnArena *arena, const Saved *saved);

// The papers stay within the bytes.
KilnStatus kiln_saved_decode(KilnBytes bytes, KilnArena *arena, Saved *saved, KilnError *error);

#endif
