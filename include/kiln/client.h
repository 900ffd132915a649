// The client: keeps a store of approved packs up to date, and loads from it. docs/client.md is the
// tour. It is the library kiln-client, which needs libsodium.
//
// A client, and all that is made from it, belongs to one thread. Only kiln_update_work may run on
// another. One store has one client at a time.
#ifndef KILN_CLIENT_H
#define KILN_CLIENT_H

#include "kiln/pack.h"
#include "kiln/ports.h"

KILN_API_BEGIN

enum { KILN_STORE_BYTES = 150 * 1024 * 1024 };

// A pack that is asked after, borrowed or wanted may be named by just so many digits of its hash.
enum { KILN_SHORT_HASH_DIGITS = 24 };

typedef struct KilnClient KilnClient;
typedef struct KilnUpdate KilnUpdate;
typedef struct KilnLoan KilnLoan;

// Its text is copied. What its ports and its allocator point at must outlive the client.
typedef struct KilnClientDesc {
    const char *game, *channel;   // Each up to 32 of a to z, 0 to 9 and "-".
    const char *const *root_keys; // Public, as 64 hexadecimal digits each.
    uint32_t root_key_count;

    const char *player; // Any stable id. It places the player in rollouts, and is never sent.
    KilnPlatform platform;
    uint32_t app; // The app's own version, which only rises.

    // Whether the last run ended in a crash, and not by being closed or killed. Only the app's
    // crash handler or the system knows. Packs that were on loan in two such runs are set aside.
    bool crashed;

    bool report_failures; // The player has agreed to send counts of what went wrong.
    uint32_t capacity;    // In bytes, of packs and assets. Zero is KILN_STORE_BYTES.

    KilnAllocator allocator;
    KilnFiles files;
    KilnTransport transport;
    KilnClock clock;
} KilnClientDesc;

// Uses no network. A store that is new or damaged opens empty. One that a later version of the
// client wrote is KILN_TOO_NEW, and is left as it is.
KilnStatus kiln_client_open(const KilnClientDesc *desc, KilnClient **client, KilnError *error);

// End its loans and its update first.
void kiln_client_close(KilnClient *client);

// The catalogue.

// Something that can be played now, at the revision that this player gets.
typedef struct KilnItem {
    const char *id, *kind;
    const char *pack; // Its hash.
    uint32_t rev;
    bool offered;  // The player is in its rollout, so a shop may show it.
    bool fallback; // The revision that the player should have is pulled, set aside or not here yet.
} KilnItem;

typedef struct KilnCatalogue {
    const KilnItem *items; // In order of id.
    uint32_t count;
    uint32_t version; // Of the content list. Zero before the first.
    uint32_t waiting; // Files that the player should have and does not, as far as is known.
    bool formulas;    // The channel's switch, for KilnRules.
} KilnCatalogue;

// Borrowing may change what is in the catalogue, and the text lasts until an update advances.
KilnCatalogue kiln_client_catalogue(const KilnClient *client);

// NULL when it is unknown, or hides because no revision of it can be played.
const KilnItem *kiln_client_item(const KilnClient *client, const char *id);

// Whether the pack is approved, not pulled, and all here. Ask after an update, of those on loan.
bool kiln_client_has(const KilnClient *client, const char *hash);

// Loading.

// Checks and loads a pack and its libraries, which the store then keeps until the loan ends.
// KILN_NOT_FOUND unless the client has it. After KILN_CORRUPT, KILN_INVALID or KILN_TOO_NEW the
// catalogue no longer names this pack, so look the item up again.
KilnStatus kiln_loan_begin(KilnClient *client, const KilnEngine *engine, const char *hash,
                           KilnVariant variant, KilnLoan **loan, KilnError *error);

const KilnPack *kiln_loan_pack(const KilnLoan *loan);

typedef struct KilnLoaned {
    const KilnLibrary *packs; // Its libraries, each after those that it uses, and then the pack.
    uint32_t count;
} KilnLoaned;

KilnLoaned kiln_loan_packs(const KilnLoan *loan);

// Checks and reads one of those packs' own bytes, or one of their assets.
KilnStatus kiln_loan_read(KilnLoan *loan, const char *hash, KilnArena *arena, KilnBytes *bytes,
                          KilnError *error);

void kiln_loan_end(KilnLoan *loan);

// Updating.

typedef struct KilnProgress {
    uint64_t done, total; // In bytes. The total is zero until the lists have been read.
} KilnProgress;

// Its text is copied.
typedef struct KilnUpdateDesc {
    // The ids of all that the player owns. Each keeps its revision and the one before.
    const char *const *owned;
    uint32_t owned_count;

    // Further packs to fetch, such as those of a room, by hash. Only approved ones are.
    const char *const *wanted;
    uint32_t wanted_count;

    // Optional, and called on the thread that works. Return false to stop.
    bool (*progress)(void *context, KilnProgress progress);
    void *context;
} KilnUpdateDesc;

// Blocks until the store is up to date, or it has given up. Whatever the status, the catalogue is
// then fit to play from.
KilnStatus kiln_client_sync(KilnClient *client, const KilnUpdateDesc *desc, KilnError *error);

// Whether it is time for another update: 15 minutes after one that worked, and one after a failure.
bool kiln_client_due(const KilnClient *client);

// kiln_client_sync in parts, for an update in the background:
//
//     do { kiln_update_work(update); } while (kiln_update_advance(update));
//
// Work blocks, and shares nothing with the client but its ports and its allocator. The others are
// for the client's thread, and use no network.
KilnStatus kiln_update_begin(KilnClient *client, const KilnUpdateDesc *desc, KilnUpdate **update,
                             KilnError *error);
void kiln_update_work(KilnUpdate *update);
bool kiln_update_advance(KilnUpdate *update);

// Frees it, and gives the first failure. It may come early, but not during work.
KilnStatus kiln_update_end(KilnUpdate *update, KilnError *error);

KILN_API_END

#endif
