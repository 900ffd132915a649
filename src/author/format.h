// The one layout of a document, so that diffs stay small.
#ifndef KILN_AUTHOR_FORMAT_H
#define KILN_AUTHOR_FORMAT_H

#include "kiln/pack.h"

#include <jansson.h>

// Puts keys in the order of their tables, and lays the JSON out in 100 columns. Values are kept as
// they are, and so is anything unknown, so the document need not be valid.
const char *format_document(const KilnEngine *engine, json_t *document, KilnArena *arena);

// The same layout, for any JSON, in the order that it has.
const char *format_json(json_t *json, KilnArena *arena);

// These put keys in the order of a list that ends with NULL, or of a type's rows. Keys that are not
// named stay in front, where they are easy to see.
void order_keys(json_t *object, const char *const *keys, KilnArena *arena);
void order_value(json_t *json, const KilnType *type, KilnArena *arena);

#endif
