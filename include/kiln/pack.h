// Engines, packs and documents: loading content.
//
// An engine, a pack and everything reached from them never change once made, so any number of
// threads may read them.
#ifndef KILN_PACK_H
#define KILN_PACK_H

#include "kiln/draw.h"
#include "kiln/type.h"

enum { KILN_MAX_PACK_BYTES = 5 * 1024 * 1024, KILN_MAX_BLOCKS = 8192 };

typedef struct KilnEngine KilnEngine;
typedef struct KilnPack KilnPack;
typedef struct KilnDocument KilnDocument;
typedef struct KilnBlock KilnBlock;
typedef struct KilnKind KilnKind;
typedef struct KilnKit KilnKit;

// One use of a block in a document.
typedef struct KilnNode {
    const KilnBlock *block;
    const char *id;
    const void *params; // The struct that the block declares, complete and checked.
    const KilnDocument *document;
    uint32_t index;             // In its document.
    const KilnPicture *picture; // For blocks that are art, such as rigs.
} KilnNode;

#define KILN_HEADER(F, R) \
    F(R, 1, KilnText, id, "A stable, dotted name such as \"eng.map.vault\". Never reused.", \
      .fewest = 1, .most = 96) \
    F(R, 2, KilnInt, rev, "The author's revision.", .min = "1", .max = "1000000", .def = "1") \
    F(R, 3, KilnInt, engine, "The earliest engine version that can play it.", .min = "1", \
      .max = "1000000", .def = "1") \
    F(R, 4, KilnText, name, "What players see it called.", .most = 80, .def = "")
KILN_RECORD(KilnHeader, KILN_HEADER);

struct KilnDocument {
    const KilnKind *kind;
    KilnHeader header;
    const KilnNode *nodes;
    uint32_t node_count;
    const KilnNode *const *singles; // The nodes of blocks that a document may use only once.
    uint32_t single_count;
};

typedef struct KilnEngineDesc {
    KilnAllocator allocator; // Serves the engine and all that is made from it.

    // The game's own kits, beside the standard ones. They must outlive the engine.
    const KilnKit *const *kits;
    uint32_t kit_count;

    // A pack of the game's built-in documents, its profile among them. May be empty.
    KilnBytes content;
} KilnEngineDesc;

KilnStatus kiln_engine_create(const KilnEngineDesc *desc, KilnEngine **engine, KilnError *error);

// Destroy its packs first. Like every destroy function, it accepts NULL.
void kiln_engine_destroy(KilnEngine *engine);

KilnAllocator kiln_engine_allocator(const KilnEngine *engine);

// The game's profile document, or NULL when it gave none.
const KilnDocument *kiln_engine_profile(const KilnEngine *engine);

// Checks every document as `kiln validate` does, and refuses the pack whole on any fault. The
// bytes are not kept.
KilnStatus kiln_pack_load(const KilnEngine *engine, KilnBytes bytes, KilnPack **pack,
                          KilnError *error);
void kiln_pack_destroy(KilnPack *pack);

// Documents are in order of id, and live as long as their pack.
uint32_t kiln_pack_count(const KilnPack *pack);
const KilnDocument *kiln_pack_document(const KilnPack *pack, uint32_t index);
const KilnDocument *kiln_pack_find(const KilnPack *pack, const char *id);

// The parameters of a block that a document may use only once, or NULL when it does not use it.
const void *kiln_document_single(const KilnDocument *document, const KilnBlock *block);

#endif
