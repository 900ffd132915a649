// What one server keeps in memory for all of its threads, so that players' requests need neither
// the database nor the bucket, and are answered even while those are down.
#ifndef KILN_REGISTRY_API_FRONT_H
#define KILN_REGISTRY_API_FRONT_H

#include "registry/api/route.h"

#include <stdatomic.h>

typedef enum Audience { AUDIENCE_PLAYERS, AUDIENCE_OPERATORS, AUDIENCE_COUNT } Audience;

enum { STATUS_CLASSES = 6 }; // By the first digit.

typedef struct Front {
    GRWLock lock;
    GHashTable *signed_files, *files; // From a request's path to its Reply.
    size_t bytes;                     // Of `files`.

    GMutex refreshing;
    char *edition; // What `signed_files` was made from.

    atomic_int logins; // That are being checked.
    atomic_ullong answered[AUDIENCE_COUNT][STATUS_CLASSES];
} Front;

void front_open(Front *front);
void front_close(Front *front);

// Reads the root document and the lists again, if they have changed.
void front_refresh(Front *front, Clerk *clerk);

// Gives a copy of the reply, for the caller to release. False if it is not in memory.
bool front_find(Front *front, const char *path, Reply *reply);

// Keeps a file that is named by its hash, and gives its reply likewise.
Reply front_add(Front *front, const char *path, KilnBytes bytes);

#endif
