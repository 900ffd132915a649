// A pack in memory, and its compiled form. docs/formats.md describes the bytes.
#ifndef KILN_DOCUMENT_PACK_H
#define KILN_DOCUMENT_PACK_H

#include "kiln/block.h"

#define KILN_PACK_MAGIC "\x89SBP"

enum {
    KILN_PACK_FORMAT = 1,
    KILN_PACK_MAGIC_SIZE = 4,
    KILN_PACK_CHECKSUM_SIZE = 8,
    KILN_MAX_DOCUMENTS = 1024,
};

struct KilnPack {
    KilnArena arena;
    const KilnEngine *engine;
    KilnDocument *documents;
    uint32_t count;
    uint32_t needs_api, needs_sim; // The versions of the engine that its bytes ask for.
    bool builtin;                  // Builtin references may name its own documents.
    const KilnLibrary *libraries;  // Only until it is validated.
    uint32_t library_count;
    KilnAssets assets; // Once it is validated.
};

// Whether the bytes start as a pack does, or are a part of that start.
bool kiln_looks_like_pack(KilnBytes bytes);

// What a document pins under the first `length` bytes of a name, or NULL.
const KilnUse *kiln_document_pin(const KilnDocument *document, const char *name, size_t length);

// The library that one of a pack's documents calls by the first `length` bytes of a name, or NULL.
const KilnPack *kiln_pack_library(const KilnPack *pack, const KilnDocument *document,
                                  const char *name, size_t length);

// kiln_pack_load_with, for built-in content too.
KilnStatus kiln_pack_open(const KilnEngine *engine, const KilnPackDesc *desc, bool builtin,
                          KilnPack **pack, KilnError *error);

// Fills in an empty pack's documents, unchecked and with references unresolved.
KilnStatus kiln_pack_decode(KilnPack *pack, KilnBytes bytes, KilnError *error);

// The one encoding of a valid pack, in the arena. No bytes when the arena has no memory.
KilnBytes kiln_pack_encode(const KilnPack *pack, KilnArena *arena);

// The bytes that end a pack.
void kiln_pack_checksum(KilnBytes body, uint8_t checksum[KILN_PACK_CHECKSUM_SIZE]);

// A sound node's picture, for a check that cannot wait until its pack has loaded. The arena is the
// pack's. NULL when there is no memory.
const KilnPicture *kiln_node_sketch(const KilnNode *node, KilnArena *arena, KilnArena *scratch);

#endif
