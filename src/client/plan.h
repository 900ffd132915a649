// Decides what a store should hold: what to fetch, and what to evict.
//
// Packs are taken in order of need, and then of how lately they were used or first listed, until
// the store is full. That order does not depend on what is held, so nothing is evicted only to be
// fetched again.
#ifndef KILN_CLIENT_PLAN_H
#define KILN_CLIENT_PLAN_H

#include "client/client.h"

typedef struct Download {
    FileRef file;
    const ListedPack *pack; // NULL for an asset.
    bool present;           // Only its envelope is needed.
    bool spare;             // The player loses nothing for now if it does not come.

    bool done;
    PublicKey voucher;
} Download;

typedef struct Plan {
    Download *downloads; // A pack comes after all that it needs, and spare ones come last.
    uint32_t count;
    bool *kept; // For each of the state's stock.
} Plan;

// `list` is the one to come, or the client's own. False when the arena has no memory.
bool kiln_plan_make(const KilnClient *client, const ContentList *list, const KilnUpdateDesc *desc,
                    KilnArena *arena, Plan *plan);

// Removes the packs, assets and parts of them that the plan does not keep.
KilnStatus kiln_plan_evict(KilnClient *client, const Plan *plan, KilnError *error);

#endif
