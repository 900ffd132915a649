// What the parts of the client share.
#ifndef KILN_CLIENT_CLIENT_H
#define KILN_CLIENT_CLIENT_H

#include "client/report.h"
#include "client/state.h"
#include "kiln/client.h"

// What never changes while a client is open, so that an update may read it on any thread.
typedef struct Setup {
    KilnClientDesc desc; // With text of its own, and no root keys.
    PublicKeys root_keys;
} Setup;

struct KilnLoan {
    KilnArena arena;
    KilnClient *client;
    KilnLoan *next;
    Digest hash;
    Seconds began;

    KilnLibrary *packs; // Its libraries, and then itself.
    uint32_t pack_count;
    FileRef *files; // Those packs, and all their assets.
    uint32_t file_count;
};

struct KilnClient {
    KilnArena arena;
    Setup setup;
    State *state;
    KilnLoan *loans;
    Report report;

    bool updating;
    bool unsaved; // The stock says more than the state's file does.
    bool urgent;  // Something has been lost since the last plan was made.
    Seconds next_update;
    uint32_t waiting;
};

static inline Seconds setup_now(const Setup *setup) {
    return setup->desc.clock.now(setup->desc.clock.context);
}

// Packs that were on loan when the last run crashed get a strike.
void kiln_loans_recall(KilnClient *client);

#endif
