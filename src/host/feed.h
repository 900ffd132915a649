// Maps and films from a registry. Updates run on a thread of their own, first behind the splash
// screen and then in the background, and what they bring goes on the shelf between matches.
#ifndef KILN_HOST_FEED_H
#define KILN_HOST_FEED_H

#include "host/host.h"
#include "host/needs.h"
#include "host/shelf.h"
#include "studio/remote/subscription.h"
#include "trust/digest.h"

#include <SDL.h>
#include <stdatomic.h>

// A pack that is on loan is kept, and is blamed for a crash.
typedef struct Borrowed {
    KilnLoan *loan;
    Digest pack; // "" when there is none.
} Borrowed;

// All zero is a game with no registry.
typedef struct Feed {
    Subscription subscription;
    Digest shelved; // Of what the catalogue said when the shelf was last stocked.
    bool unshelved, warned;
    bool stranded; // The match in play has a film that is pulled, and cannot go on without it.

    const KilnRoomSet *wanted; // By a room. These are shelved whether or not they are on offer.
    bool asked, fetching;      // An update for them has yet to begin, or to end.

    Needs needs;        // Nobody waits for these.
    bool grown;         // They have, since an update last began with them.
    double next_errand; // The earliest that an update may begin for their sake, by timings_now.
    uint32_t revision;  // Rises whenever the catalogue may have changed.

    KilnUpdate *update;
    SDL_Thread *thread;
    atomic_bool working, stopping;
    _Atomic uint64_t done, total;

    Borrowed map;  // The chosen one's.
    Borrowed film; // Only while it is on, so that a crash in a fight does not blame every film.
} Feed;

bool feed_is_wanted(const Call *call); // The command line names a registry or its key.

// Does nothing unless it is wanted. With `wait`, the first update
// is over when it returns. Reports a failure.
bool feed_open(Host *host, bool wait);
void feed_close(Feed *feed);

// Shelves those of a room's packs that are approved, and with `fetch` updates the store for them.
// The set must last until this is called again, which may be with NULL.
void feed_want(Host *host, const KilnRoomSet *wanted, bool fetch);

// Takes these in place of those that it had. Their films are shelved even if they are not on offer.
void feed_need(Host *host, Needs needs);

// Loads a pack of the store, by its hash, whole or short. After a failure the bundle is all zero.
bool feed_load_bundle(Host *host, const char *hash, Bundle *bundle);

// Until a room's packs are on the shelf.
static inline bool feed_is_fetching(const Feed *feed) {
    return feed->fetching || feed->unshelved;
}

// Once a frame.
void feed_poll(Host *host);
void feed_borrow_film(Host *host, const Bundle *bundle); // That of the film that is on, or NULL.

#endif
