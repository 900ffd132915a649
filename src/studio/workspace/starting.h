// Where a new pack or a new document goes in a repository.
#ifndef KILN_STUDIO_WORKSPACE_STARTING_H
#define KILN_STUDIO_WORKSPACE_STARTING_H

#include "studio/workspace/packs.h"

// These report a failure, and return false or NULL.

bool pack_check_name(Call *call, const char *name);

// Writes a pack's manifest, unless it has one.
bool pack_start(Call *call, const char *root, const char *name);

// The file for a document in a pack of the repository that holds the working folder. It is the one
// that has the id already, or else a name that is free. An id of another pack is refused. It
// takes the lock to write, so that the name stays free.
const char *pack_place(Call *call, const char *name, const char *kind, const char *id);

// For a file that has just been written: if it is in a pack's folder, this starts that pack, and
// warns of a cap in the brief that is now passed.
bool pack_welcome(Call *call, const char *file);

#endif
