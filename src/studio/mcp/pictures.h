// The pictures that a result names, as images for an agent to look at.
#ifndef KILN_STUDIO_MCP_PICTURES_H
#define KILN_STUDIO_MCP_PICTURES_H

#include "kiln/core.h"

#include <jansson.h>

enum { MOST_PICTURES = 4, PICTURE_MEGABYTES = 3 }; // In one reply.

// Looks through a value, which is at `path`, for the names of PNG files. Each goes into `content`,
// after a line that names it, or else gets an entry in `cuts`: {"path", "why"}.
void pictures_attach(json_t *value, const char *path, json_t *content, json_t *cuts,
                     KilnArena *arena);

#endif
