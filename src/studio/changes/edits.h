// What a change does to files: each one's bytes before and after.
#ifndef KILN_STUDIO_CHANGES_EDITS_H
#define KILN_STUDIO_CHANGES_EDITS_H

#include "studio/changes/version.h"

#define CHANGES_FOLDER "changes"

enum { MOST_EDITS = 256 };

typedef struct Edit {
    const char *file; // From the repository's root.
    Version before, after;
} Edit;

typedef struct Edits {
    Edit *items;
    size_t count;
} Edits;

void edits_add(Edits *edits, Edit edit, KilnArena *arena);
const Edit *edits_find(Edits edits, const char *file); // The last to that file, or NULL.

// These judge a path from the root by its text alone.
bool path_is_plain(const char *path); // No step is empty or hidden, so none leads up.
bool path_is_setting(const char *path);
bool path_is_asset(const char *path);
bool path_is_editable(const char *path); // Content in a pack, or a setting.

// A link could lead anywhere, so this reports one on the way to a file, and returns false.
bool path_check_links(Call *call, const char *root, const char *file);

// As they are stored. The caller owns the list.
json_t *edits_to_json(Edits edits, KilnArena *arena);

// Returns what is wrong, or NULL. Only the paths that `allowed` passes may be named.
const char *edits_from_json(json_t *list, bool (*allowed)(const char *path), Edits *edits,
                            KilnArena *arena);

#endif
