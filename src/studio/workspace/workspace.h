// A content repository: a folder with a kiln.json, and a folder under packs/ for each pack.
#ifndef KILN_STUDIO_WORKSPACE_H
#define KILN_STUDIO_WORKSPACE_H

#include "studio/playtest/checkout.h"
#include "studio/workspace/forms.h"

#define WORKSPACE_MARKER "kiln.json"
#define WORKSPACE_BRIEF "brief.json"
#define WORKSPACE_MANIFEST "pack.json"
#define WORKSPACE_PACKS "packs"
#define WORKSPACE_OUTPUT "out"    // Previews and reports. Git ignores it.
#define WORKSPACE_PRIVATE ".kiln" // Locks, sockets and scratch files. Git ignores it.

// The root of the repository that holds a file or a folder, which need not exist, or NULL. It is
// relative if the path is.
const char *workspace_find(KilnArena *arena, const char *path);

// The same, but it reports that there is none.
const char *workspace_require(Call *call, const char *path);

// Reads a repository's kiln.json. Reports what is wrong with it, and returns false.
bool workspace_read(Call *call, const char *root, Repository *repository);

// Every file of its packs.
Files workspace_files(Checkout *checkout, const char *root);

// Those among `all` that need a file, directly or not, in its own pack or in another. A
// document needs its manifest and the whole of each pack that it names, and a playtest needs its
// map. The first call on a checkout works out every need, and later ones are quick.
Files workspace_dependants(const File *file, Files all, KilnArena *arena);

#endif
