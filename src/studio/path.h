// Paths as text. Nothing here looks at the disk.
#ifndef KILN_STUDIO_PATH_H
#define KILN_STUDIO_PATH_H

#include "kiln/core.h"

// A path from a folder, with no "." and no needless "..".
const char *path_join(KilnArena *arena, const char *folder, const char *path);
const char *path_folder(KilnArena *arena, const char *path);
const char *path_name(const char *path);                     // Its last step.
const char *path_quoted(KilnArena *arena, const char *path); // As one word for a shell.
bool path_is_content(const char *path);                      // By its extension.

// Whether a file is named by a bare hash. It is then in a client's store, as is all that it needs.
bool path_is_in_store(const char *path);

// What follows a folder in the path of something within it, or NULL. Both are as path_join gives.
const char *path_within(const char *folder, const char *path);

#endif
