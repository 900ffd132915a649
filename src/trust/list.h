// The content list: all that one channel has approved, and who is offered it.
#ifndef KILN_TRUST_LIST_H
#define KILN_TRUST_LIST_H

#include "trust/wire.h"

enum {
    LIST_MOST_BYTES = 4 * 1024 * 1024,
    LIST_MOST_PACKS = 8192,
    LIST_MOST_ITEMS = 65536,
    LIST_MOST_LIBRARIES = 64,
    LIST_MOST_ASSETS = 1024,
    LIST_MOST_REVISIONS = 64,
    ROLLOUT_EVERYONE = 10000,
};

typedef struct ListedPack {
    FileRef content;
    FileRef envelope;
    uint32_t engine, simulation, app; // The earliest version of each that can play it.
    uint32_t platforms;               // A bit for each KilnPlatform that gets it.
    uint32_t rollout;                 // Out of ROLLOUT_EVERYONE.

    // All that it needs, directly or not, by their places in the list. They rise, and are all
    // before its own, so there can be no cycle.
    const uint32_t *libraries;
    uint32_t library_count;

    const FileRef *assets;
    uint32_t asset_count;
} ListedPack;

typedef struct Revision {
    uint32_t rev;
    uint32_t pack; // Its place in the list.
} Revision;

typedef struct ListedItem {
    const char *id, *kind;
    const Revision *revisions; // The one to prefer comes first.
    uint32_t revision_count;
} ListedItem;

typedef struct ContentList {
    uint32_t version;
    Seconds expires;
    FileRef kills; // Named by hash, so that two lists of different times cannot be mixed.
    bool formulas; // When off, every formula gives its `else`.
    const ListedPack *packs;
    const ListedItem *items; // In order of id.
    uint32_t pack_count, item_count;
} ContentList;

// Empty when the arena has no memory.
KilnBytes kiln_list_encode(KilnArena *arena, const ContentList *list);

KilnStatus kiln_list_decode(KilnBytes payload, KilnArena *arena, ContentList *list,
                            KilnError *error);

// A player who is in a rollout stays in as it widens. Each pack draws its own players, so that the
// same few do not try everything first.
bool kiln_rollout_includes(const ListedPack *pack, const char *player);

#endif
