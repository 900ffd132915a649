// Where a client finds each file, from the address that content is served at.
#ifndef KILN_TRUST_PATHS_H
#define KILN_TRUST_PATHS_H

#include "trust/digest.h"

enum { NAME_MOST_LETTERS = 32 };

#define PATH_ROOT "root.sbl"
#define PATH_FAILURES "failures"

// The files that are named by their hash, and so never change.
typedef enum Shelf { SHELF_PACK, SHELF_ENVELOPE, SHELF_ASSET, SHELF_KILLS, SHELF_COUNT } Shelf;

typedef struct Path {
    char text[sizeof(Digest) + 8];
} Path;

Path kiln_path_of(Shelf shelf, const Digest *hash);
Path kiln_path_of_list(const char *channel);

// Whether it can be the name of a game or a channel.
bool kiln_is_plain_name(const char *name);

#endif
