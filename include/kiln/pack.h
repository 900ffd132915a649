// Engines, packs and documents: loading content.
//
// An engine, a pack and everything reached from them never change once made, so any number of
// threads may read them.
#ifndef KILN_PACK_H
#define KILN_PACK_H

#include "kiln/draw.h"
#include "kiln/rating.h"
#include "kiln/variant.h"
#include "kiln/wiring.h"

KILN_API_BEGIN

enum { KILN_MAX_PACK_BYTES = 5 * 1024 * 1024, KILN_MAX_BLOCKS = 8192 };

typedef struct KilnEngine KilnEngine;
typedef struct KilnPack KilnPack;
typedef struct KilnDocument KilnDocument;
typedef struct KilnBlock KilnBlock;
typedef struct KilnKind KilnKind;
typedef struct KilnKit KilnKit;
typedef struct KilnFilmHooks KilnFilmHooks;

// One use of a block in a document.
typedef struct KilnNode {
    const KilnBlock *block;
    const char *id;
    const void *params; // The struct that the block declares, complete and checked.
    const KilnDocument *document;
    uint32_t index;             // In its document.
    const KilnPicture *picture; // For blocks that are art, such as rigs.

    bool look;           // Its block is, or it derives from something that is.
    bool timed;          // A sim formula asks how long ago it was last told to do something.
    uint32_t first_slot; // Of its signals.
    const struct KilnNode *carrier; // What it is attached to, or NULL.
    const struct KilnNode *driver;  // What moves it, or NULL.
    uint32_t shapes;                // That it costs, with those of the rigs that it uses.
    uint32_t depth;                 // Of the longest chain of references from it.
} KilnNode;

enum { KILN_HASH_DIGITS = 64, KILN_MAX_LIBRARIES = 16 };

#define KILN_USE(F, R) \
    F(R, 1, KilnName, name, "What references call it.") \
    F(R, 2, KilnText, hash, "Its SHA-256, in lower-case hexadecimal.", .fewest = KILN_HASH_DIGITS, \
      .most = KILN_HASH_DIGITS)
KILN_RECORD(KilnUse, KILN_USE);
KILN_TABLE(KilnUses, KilnUse);

#define KILN_HEADER(F, R) \
    F(R, 1, KilnText, id, "A stable, dotted name such as \"eng.map.vault\". Never reused.", \
      .fewest = 1, .most = 96) \
    F(R, 2, KilnInt, rev, "The author's revision.", .min = "1", .max = "1000000", .def = "1") \
    F(R, 3, KilnInt, engine, "The earliest engine version that can play it.", .min = "1", \
      .max = "1000000", .def = "1") \
    F(R, 4, KilnText, name, "What players see it called.", .most = 80, .def = "") \
    F(R, 5, KilnUses, uses, \
      "The hash of each library pack that it refers to, under a short name.", \
      .most = KILN_MAX_LIBRARIES) \
    F(R, 6, KilnContentFlags, content, \
      "What it holds that bears on a rating, beyond what its blocks imply.", .most = 6) \
    F(R, 7, KilnText, proves, \
      "A hand-written built-in, such as \"builtin:map/backyard\", that the gate holds it to.", \
      .most = 96, .def = "")
KILN_RECORD(KilnHeader, KILN_HEADER);

struct KilnDocument {
    const KilnKind *kind;
    KilnHeader header;
    const KilnNode *nodes;
    uint32_t node_count;
    const KilnNode *const *singles; // The nodes of blocks that a document may use only once.
    uint32_t single_count;
    const KilnNode *const *translations; // The pack's tables that translate it. See words.h.
    uint32_t translation_count;

    KilnVariant variant; // As it was loaded, with `mirror` only if it can be mirrored.
    bool mirrorable;
    const struct KilnPatch *patches;
    uint32_t patch_count;
    const char *groups; // A logic document's, as JSON, for compilers. A game never reads it.

    const KilnSignal *signals; // By slot: the game's, and then each node's.
    const KilnLink *links;
    const KilnNode *const *instants; // The nodes that answer within a tick, each after its inputs.
    uint32_t signal_count, link_count, instant_count;

    const void *settled; // What its kind's `settle` made of it.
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

// A built-in document, Kiln's or the game's, or NULL.
const KilnDocument *kiln_engine_find(const KilnEngine *engine, const char *id);

// Checks every document as `kiln validate` does, and refuses the pack whole on any fault. The
// bytes are not kept.
KilnStatus kiln_pack_load(const KilnEngine *engine, KilnBytes bytes, KilnPack **pack,
                          KilnError *error);
void kiln_pack_destroy(KilnPack *pack);

// A loaded pack that others may refer to. It must outlive them. The caller vouches for the hash.
typedef struct KilnLibrary {
    const char *hash;
    const KilnPack *pack;
} KilnLibrary;

typedef struct KilnPackDesc {
    KilnBytes bytes;
    KilnVariant variant;
    const KilnLibrary *libraries; // At least those that it uses.
    uint32_t library_count;
} KilnPackDesc;

// kiln_pack_load is this with KILN_USUAL_VARIANT and no libraries. When a library is missing, the
// status is KILN_NOT_FOUND and the message ends with its hash.
KilnStatus kiln_pack_load_with(const KilnEngine *engine, const KilnPackDesc *desc, KilnPack **pack,
                               KilnError *error);

// Documents are in order of id, and live as long as their pack.
uint32_t kiln_pack_count(const KilnPack *pack);
const KilnDocument *kiln_pack_document(const KilnPack *pack, uint32_t index);
const KilnDocument *kiln_pack_find(const KilnPack *pack, const char *id);

// The parameters of a block that a document may use only once, or NULL when it does not use it.
const void *kiln_document_single(const KilnDocument *document, const KilnBlock *block);

// The slot of "ID.SIGNAL" or "game.SIGNAL", or zero when there is no such signal.
uint32_t kiln_document_slot(const KilnDocument *document, const char *name);

KILN_API_END

#endif
