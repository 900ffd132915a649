// Where the JSON that is being compiled was written, so that a problem can point there.
#ifndef KILN_AUTHOR_SCOPE_H
#define KILN_AUTHOR_SCOPE_H

#include "author/source.h"

typedef struct Scope {
    const Source *source;
    json_t *root; // Of that source.
} Scope;

// What a path stands for in a source.
typedef struct Spot {
    const Scope *scope;
    const char *path;
    json_t *json; // NULL when nothing was written there.
} Spot;

// The path may go through the one item of a list that was written with no brackets.
Spot scope_locate(const Scope *scope, const char *path, KilnArena *arena);

// Adds a diagnostic at the spot that its path stands for. Returns false.
bool scope_report(const Scope *scope, Diagnostic diagnostic, Diagnostics *diagnostics);

#endif
