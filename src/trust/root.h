// What the offline key signs: the keys that are in use, so that they can change with no app update.
#ifndef KILN_TRUST_ROOT_H
#define KILN_TRUST_ROOT_H

#include "trust/wire.h"

enum { ROOT_MOST_KEYS = 8, ROOT_MOST_BYTES = 16 * 1024 };

typedef struct Root {
    uint32_t version;
    Seconds expires;
    PublicKeys gate_keys; // These sign envelopes.
    PublicKeys list_keys; // These sign content lists and kill lists.
} Root;

// Empty when the arena has no memory.
KilnBytes kiln_root_encode(KilnArena *arena, const Root *root);

// Refuses one that gives a key both jobs, as one leak would then be enough to ship anything.
KilnStatus kiln_root_decode(KilnBytes payload, KilnArena *arena, Root *root, KilnError *error);

#endif
