// A client with a real folder, a server in memory, and a clock that only waits when told to. Any
// one file operation or allocation can be made to fail.
#ifndef KILN_TESTS_DELIVERY_RIG_H
#define KILN_TESTS_DELIVERY_RIG_H

#include "kiln/client.h"
#include "support/content.h"
#include "trust/list.h"
#include "trust/paths.h"

enum { MOST_SERVED = 512 };

// One revision of one item, alone in its pack.
typedef struct Ware {
    const char *id;
    uint32_t rev;
    uint32_t asset_bytes;
    bool pulled;
} Ware;

typedef enum Mischief { MISCHIEF_ONCE, MISCHIEF_FROM_THEN, MISCHIEF_DEATH } Mischief;

typedef struct Countdown {
    long left; // Until the one that fails. Negative for none.
    Mischief mischief;
    bool struck;
} Countdown;

typedef struct Rig {
    KilnArena arena;
    KilnEngine *engine;
    KeyPair root, gate, list;
    const char *root_key;
    uint32_t version;
    struct {
        Path path;
        KilnBytes bytes;
    } served[MOST_SERVED];
    size_t served_count, requests;
    bool offline;
    char report[1024];

    char folder[64];
    Countdown files, allocations;
    Seconds now;
    uint32_t waited; // In milliseconds.
    KilnClientDesc desc;
} Rig;

int rig_open(void **state);
int rig_close(void **state);

// The wares are in order of id, with an item's newest first, and end with a NULL id.
void rig_publish(Rig *rig, const Ware *wares);

Digest rig_hash(Rig *rig, Ware ware);
bool rig_holds(Rig *rig, Ware ware);
void rig_empty_store(Rig *rig);

KilnClient *rig_client(Rig *rig);
void rig_sync(KilnClient *client);

// Such as "cape 1, hat 2". With `loading`, it fails the test unless each can be borrowed.
const char *rig_catalogue(Rig *rig, KilnClient *client, bool loading);

#endif
