// Follows a JSON Pointer whose steps into lists may be ids.
#ifndef KILN_STUDIO_CHANGES_PLACE_H
#define KILN_STUDIO_CHANGES_PLACE_H

#include "author/source.h"

// Where a value is, or could be put.
typedef struct Place {
    json_t *parent; // NULL for the whole document.
    json_t *value;  // NULL when there is none yet.
    const char *key;
    size_t index;   // When the parent is a list. Its length, for what it does not have.
    bool by_id;     // The key is an id.
    bool parameter; // It is one of a block's parameters, or of a use's arguments.

    const char *plain; // The pointer as RFC 6901 has it, with no ids.
    size_t depth;      // Its steps.

    Diagnostic missing; // With no value, why.
} Place;

// Returns false, with the reason in `missing`, when there is nothing that could hold the value.
// With `making`, a block on the way is given the "p" that it lacks.
bool place_find(Place *place, json_t *document, const char *pointer, bool making, KilnArena *arena);

// Whether a value is an object with this id.
bool has_id(const json_t *json, const char *id);

#endif
