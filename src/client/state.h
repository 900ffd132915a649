// All that a store knows, apart from the packs and assets themselves. It is one file that is
// replaced in one step, so a store is always wholly before a change or wholly after it.
#ifndef KILN_CLIENT_STATE_H
#define KILN_CLIENT_STATE_H

#include "kiln/client.h"
#include "trust/kills.h"
#include "trust/list.h"
#include "trust/root.h"

enum { STRIKES_TO_SET_ASIDE = 2 };

typedef struct Setup Setup;

// What is known of one pack or asset, which may or may not be in the store.
typedef struct Stock {
    Digest hash;
    Seconds used; // When a pack was last played, or else first listed. Zero for an asset.
    uint32_t strikes;
    bool vouched;      // Its envelope has been seen...
    PublicKey voucher; // ...and this signed it.

    // These are worked out again each time that a state is made.
    bool present, pulled;
    bool unavailable; // The update that is running has failed to get it.
} Stock;

// The newest list that has been seen, though its packs may not have arrived.
typedef struct Floor {
    uint32_t version;
    PublicKey signer;
    Digest hash;
} Floor;

// Signed files, as they were served. Each is empty until there is one.
typedef struct Papers {
    KilnBytes root, kills, list;
    Floor floor;
} Papers;

typedef struct State {
    KilnArena arena;
    Papers papers;
    Root root;
    KillList kills;
    ContentList list;

    Stock *stock; // In order of hash. It has every file that the list names.
    uint32_t stock_count;

    // The catalogue, and the pack of each item in it. Both have room for all of the list's items.
    KilnItem *items;
    const ListedPack **packs;
    uint32_t item_count;
} State;

// From the store's file. What is damaged, or is for another game, channel or root key, is left out.
KilnStatus kiln_state_read(const Setup *setup, State **state, KilnError *error);

// A state with other papers, and with stock for a list that is still to come, if that is not NULL.
KilnStatus kiln_state_follow(const Setup *setup, const State *earlier, const Papers *papers,
                             const ContentList *coming, State **state, KilnError *error);

KilnStatus kiln_state_write(const Setup *setup, const State *state, KilnError *error);

void kiln_state_destroy(State *state);

Stock *kiln_state_stock(const State *state, const Digest *hash); // Or NULL.

#endif
