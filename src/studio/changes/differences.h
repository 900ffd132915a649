// What an edit does to a file, value by value. It goes by the text alone, so it leaves nothing out,
// and works for a file of any kind.
#ifndef KILN_STUDIO_CHANGES_DIFFERENCES_H
#define KILN_STUDIO_CHANGES_DIFFERENCES_H

#include "studio/changes/edits.h"

// [{path, old?, new?}], with ids in the paths, or {path, reordered: true} for a list. The caller
// owns it. NULL when a version is not JSON.
json_t *differences_of(const Edit *edit, KilnArena *arena);

#endif
