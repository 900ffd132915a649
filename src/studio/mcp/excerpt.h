// As much of a JSON value as fits a size, and an exact account of what was left out.
#ifndef KILN_STUDIO_MCP_EXCERPT_H
#define KILN_STUDIO_MCP_EXCERPT_H

#include "kiln/core.h"

#include <jansson.h>

// A list's items, an object's keys or a text's bytes. 0 for anything else.
size_t excerpt_length(const json_t *value);

// The caller owns the excerpt, which prints in about `budget` bytes. It skips the first `from`
// parts of the value, which is at `path`. Each list, object or text that stops early gets an entry
// in `cuts`: {"path", "from", "of"}, where "from" is the first part left out. Something is always
// taken, so following the cuts comes to an end.
json_t *excerpt_take(json_t *value, const char *path, size_t from, size_t budget, json_t *cuts,
                     KilnArena *arena);

#endif
