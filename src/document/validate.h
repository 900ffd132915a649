// The one validator. Documents read from JSON and from packs both end here.
#ifndef KILN_DOCUMENT_VALIDATE_H
#define KILN_DOCUMENT_VALIDATE_H

#include "document/pack.h"

enum { KILN_MAX_REFERENCE_DEPTH = 8 };

typedef struct KilnReporter {
    // `path` is a JSON Pointer into the document's source.
    void (*report)(void *context, const KilnDocument *document, const char *path,
                   const KilnProblem *problem);

    // Optional. Whether a value could not be read, and holds a stand-in. For a NULL address,
    // whether any value of the node does; for a NULL node, whether a block could not be read.
    bool (*unread)(void *context, const KilnDocument *document, const KilnNode *node,
                   const void *address);

    // Optional. Checks an asset's file, and reports through `check` as a block does.
    void (*inspect)(void *context, KilnCheck *check, const KilnAsset *asset);

    void *context;
    size_t most;     // Errors past this many are only counted.
    bool incomplete; // Some document could not be read at all.
    bool lint;       // With no errors, each block's lint rules run too.
} KilnReporter;

// Resolves references and palette slots, checks every rule, and returns the number of errors.
// A node whose block is NULL is passed over. Stops early if an arena has no memory.
size_t kiln_pack_validate(KilnPack *pack, KilnArena *scratch, KilnReporter reporter);

#endif
