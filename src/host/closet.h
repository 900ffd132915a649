// The packs of a store's cosmetics. Unlike the shelf, it takes a new one in the middle of a match.
#ifndef KILN_HOST_CLOSET_H
#define KILN_HOST_CLOSET_H

#include "host/host.h"
#include "host/shelf.h"

typedef struct Hanger Hanger;
struct Hanger {
    Hanger *next;
    Bundle bundle; // It has only `delivered` if it would not load.
    bool used;     // Since the closet was last tidied.
};

typedef struct Closet {
    Hanger *first;
} Closet;

// By a hash, whole or short. NULL unless the store has it now, approved and not pulled.
const Bundle *closet_find(Host *host, const char *pack);

// The pack of the revision of an item that this player gets now, or NULL.
const Bundle *closet_find_item(Host *host, const char *id);

// Lets go of all that has not been asked for since it was last called.
void closet_tidy(Closet *closet);
void closet_close(Closet *closet);

#endif
