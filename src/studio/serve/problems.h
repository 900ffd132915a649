// Diagnostics as a set, so that it can be said which are new and which have cleared.
#ifndef KILN_STUDIO_SERVE_PROBLEMS_H
#define KILN_STUDIO_SERVE_PROBLEMS_H

#include "author/diagnostics.h"

// The caller owns what these give.

// An object with each diagnostic under its key, which it also has as "key". A key stands for the
// file, the block, the parameter and the message, and not for a line or a place in a list.
json_t *problems_by_key(const Diagnostics *diagnostics);

// A list of those in `problems` that are not in `others`, which may be NULL.
json_t *problems_apart_from(json_t *problems, const json_t *others);

// Sets "errors" and "warnings" in an object.
void problems_count(json_t *problems, json_t *object);

#endif
