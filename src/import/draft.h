// Starts and checks a document that an importer makes.
#ifndef KILN_IMPORT_DRAFT_H
#define KILN_IMPORT_DRAFT_H

#include "author/diagnostics.h"
#include "kiln/pack.h"

// Takes the array of blocks. The caller owns the result.
json_t *draft_document(const char *kind, const char *id, const char *name, json_t *blocks);

// The pack, or no bytes on errors. The user never wrote the document, so its diagnostics are
// reported against `file`, which it was made from.
KilnBytes draft_compile(const KilnEngine *engine, json_t *document, const char *file,
                        Diagnostics *diagnostics);

#endif
