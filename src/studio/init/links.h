// Keeps a page's links whole when it is copied without all that it links to.
#ifndef KILN_STUDIO_INIT_LINKS_H
#define KILN_STUDIO_INIT_LINKS_H

#include "kiln/core.h"

// The Markdown of the page at `path`, in which each link to a file that is not `present` has become
// its own text, and each such picture has gone.
const char *links_prune(KilnArena *arena, const char *path, const char *page,
                        bool (*present)(const void *context, const char *path),
                        const void *context);

#endif
