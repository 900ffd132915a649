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

#endif
