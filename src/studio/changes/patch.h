// JSON Patch (RFC 6902), in which a pointer may name an item of a list by its id.
#ifndef KILN_STUDIO_CHANGES_PATCH_H
#define KILN_STUDIO_CHANGES_PATCH_H

#include "author/source.h"

enum { PATCH_MOST_OPERATIONS = 10000 };

typedef struct Patch {
    json_t *json;         // A list of operations, or just one.
    const Source *source; // Where it was written, and...
    const char *pointer;  // ...its place in that.
} Patch;

// A patched copy of the document, which the caller owns. Or it reports the first operation that
// cannot be done, and gives NULL.
json_t *patch_apply(Patch patch, json_t *document, Diagnostics *diagnostics);

#endif
