// Keeps commands out of each other's way, in one process or many: no two rewrite a file at once,
// and none reads half of a change.
#ifndef KILN_STUDIO_CHANGES_LOCK_H
#define KILN_STUDIO_CHANGES_LOCK_H

#include "studio/command.h"

// What a call holds. It lets go when it ends, as does a process that is killed.
typedef struct Locks {
    int *descriptors;
    size_t count;
} Locks;

// These two let go of what the call holds. They finish any change that was cut short in the
// repositories that they lock. They report a failure.

// Keeps changes out of the repositories of the current folder and of the operands.
bool lock_to_read(Call *call);

// Waits until the call alone may rewrite these files, which need not exist.
bool lock_to_write(Call *call, const char *const *files, size_t count);

// With the lock to write, waits a while for the repository's readers to end, or reports them.
bool lock_out_readers(Call *call, const char *root);

void lock_release(Call *call);

#endif
