// The packs that have been pulled. It only grows: restoring a pack is a further entry.
#ifndef KILN_TRUST_KILLS_H
#define KILN_TRUST_KILLS_H

#include "trust/wire.h"

enum { KILLS_MOST_ENTRIES = 30000, KILLS_MOST_BYTES = 1024 * 1024 };

typedef struct Kill {
    Digest pack;
    bool restored;
} Kill;

typedef struct KillList {
    uint32_t version;
    Seconds expires;
    const Kill *entries; // Oldest first. A pack's last entry decides.
    uint32_t count;
} KillList;

// Empty when the arena has no memory.
KilnBytes kiln_kills_encode(KilnArena *arena, const KillList *kills);

KilnStatus kiln_kills_decode(KilnBytes payload, KilnArena *arena, KillList *kills,
                             KilnError *error);

// Whether `later` starts with all of `earlier`, and has no lower version.
bool kiln_kills_continue(const KillList *earlier, const KillList *later);

#endif
