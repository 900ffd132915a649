// Compiled values, back in the form that an author writes. Equal values give equal text.
#ifndef KILN_AUTHOR_WRITTEN_H
#define KILN_AUTHOR_WRITTEN_H

#include "document/formula.h"

#include <jansson.h>

// Nothing in these need be resolved. The caller owns the JSON.

// A field's value, or JSON's null for an optional one that is left out.
json_t *written_field(KilnArena *arena, const KilnField *field, const void *value);

// The fields that are not at their defaults.
json_t *written_record(KilnArena *arena, const KilnType *type, const void *record);

// Infix, with no more brackets than it needs.
const char *written_formula(KilnArena *arena, const KilnFormula *formula);

const char *written_color(KilnArena *arena, KilnColor color);

#endif
