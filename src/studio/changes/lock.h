// Keeps commands that rewrite files out of each other's way, in one process or many.
#ifndef KILN_STUDIO_CHANGES_LOCK_H
#define KILN_STUDIO_CHANGES_LOCK_H

#include "studio/command.h"

// What a call holds. It lets go when it ends, as does a process that is killed.
typedef struct Locks {
    int *descriptors;
    size_t count;
} Locks;

// Lets go of what the call holds, and waits until it alone may rewrite these files, which need not
// exist. Reports a failure.
bool lock_to_write(Call *call, const char *const *files, size_t count);

void lock_release(Call *call);

#endif
