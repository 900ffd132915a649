// Turns JSON documents into a pack.
#ifndef KILN_AUTHOR_COMPILE_H
#define KILN_AUTHOR_COMPILE_H

#include "author/source.h"
#include "kiln/pack.h"

typedef struct Compiled {
    KilnBytes pack;      // In the diagnostics' arena. No bytes when there were errors.
    const char *subject; // The id of the first playable document, or else of the first.
} Compiled;

// The documents may refer to one another. With `builtin`, they do so as built-ins.
Compiled compile_sources(const KilnEngine *engine, const Source *sources, size_t count,
                         bool builtin, Diagnostics *diagnostics);

// The source with the repairs in its diagnostics made, and nothing else touched. Adds their number
// to `repairs`.
Source repair_source(const Source *source, const Diagnostics *diagnostics, size_t *repairs);

#endif
