// Who wears what in the window: what --wear names, and what the members of a room announce.
#ifndef KILN_HOST_WARDROBE_H
#define KILN_HOST_WARDROBE_H

#include "host/host.h"
#include "host/needs.h"
#include "host/wearing.h"

// One of the words after --wear.
typedef struct Pick {
    const char *id;     // NULL for a file, all of whose cosmetics are worn.
    const Bundle *file; // On the shelf.
    bool missed;        // The player has been told that it is not worn.
} Pick;

typedef struct Wardrobe {
    Pick *picks; // With none, the cosmetics among the operands are worn.
    uint32_t pick_count;
    bool for_bots;

    uint64_t stamp;    // Of all that decides who wears what, when that was last worked out.
    uint32_t left_out; // A bit for each item that the room had no space for.
} Wardrobe;

// wardrobe_request.c

// Once the shelf is open, and before the feed is. Reports a failure.
bool wardrobe_open(Host *host);

// What this player has asked to wear and can, now.
Wearing wardrobe_own(Host *host);

// Adds the ids that only a store could have.
void wardrobe_list_owned(const Host *host, Needs *needs);

// wardrobe.c

// Brings up to date what is worn in the match, or with none in the chosen map's showcase, and what
// the room and the store are told of that. It allocates only when something has changed.
void wardrobe_follow(Host *host);

void wardrobe_announce(Host *host);

// For a match that is the window's own.
void wardrobe_fill_finishers(Host *host, const Programme *programme, KilnMatchDesc *desc);

// Adds the packs of all that may have been worn in this match, for finding their assets.
void wardrobe_add_content(const Host *host, Content *all, KilnArena *arena);

#endif
