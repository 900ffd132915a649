// Brings a repository's generated files up to date, and leaves alone each that someone has edited.
// It tells the two apart by a ledger of the hashes of what Kiln last generated.
#ifndef KILN_STUDIO_INIT_REFRESH_H
#define KILN_STUDIO_INIT_REFRESH_H

#include "studio/init/generated.h"

#define REFRESH_LEDGER ".generated.json"

typedef struct Refresh {
    Call *call;
    const char *root;
    json_t *ledger; // A hash for each path. Empty in a new repository.

    size_t written, current;
    json_t *kept, *removed; // Paths from the root.
} Refresh;

// These two report a failure and return false. Call refresh_end whatever they return.
bool refresh_begin(Refresh *refresh, Call *call, const char *root);
bool refresh_apply(Refresh *refresh, GeneratedFiles files);

void refresh_end(Refresh *refresh);

#endif
