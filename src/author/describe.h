// What is generated from the descriptors: the JSON Schema, and each block's reference.
#ifndef KILN_AUTHOR_DESCRIBE_H
#define KILN_AUTHOR_DESCRIBE_H

#include "kiln/block.h"

#include <jansson.h>

// Draft 2020-12. It states structure, and the ranges of bare numbers. The ranges of values with
// units, and references, are beyond it, so `kiln validate` has the last word.
json_t *describe_schema(const KilnEngine *engine, const KilnKind *kind, KilnArena *arena);

// {id, kit, summary, details, class, kinds, rules, params}. Each parameter is {id, name, type, doc,
// required, unit?, grid?, min?, max?, default?, only?, values?, fields?}.
json_t *describe_block(const KilnEngine *engine, const KilnBlock *block, KilnArena *arena);

// The Markdown page for a description that has had its "examples" added.
const char *describe_page(json_t *description, KilnArena *arena);

// A field's default as JSON, or NULL when it has none to show.
json_t *describe_default(const KilnField *field);

#endif
