// The engine's registry of kits and built-in content.
#ifndef KILN_DOCUMENT_ENGINE_H
#define KILN_DOCUMENT_ENGINE_H

#include "kiln/block.h"

enum { KILN_MAX_BUILTIN_PACKS = 2 }; // Kiln's own, and the game's.

struct KilnEngine {
    KilnArena arena;
    const KilnKit **kits;
    const KilnBlock **blocks; // Of every kit, in order.
    const KilnKind **kinds;
    uint32_t kit_count, block_count, kind_count;
    uint32_t all_block_count; // With those of unlisted kits, which come last.
    KilnPack *builtins[KILN_MAX_BUILTIN_PACKS];
    uint32_t builtin_count;
    const KilnDocument *profile;
};

// An engine with the given kits and those of `desc`, and no content yet. Refuses a kit whose
// tables break the rules of kiln/type.h or kiln/block.h.
KilnStatus kiln_engine_assemble(const KilnEngineDesc *desc, const KilnKit *const *kits,
                                uint32_t kit_count, KilnEngine **engine, KilnError *error);

// Loads a pack whose documents become built-ins. Does nothing for no bytes.
KilnStatus kiln_engine_add_builtins(KilnEngine *engine, KilnBytes bytes, KilnError *error);

const KilnBlock *kiln_engine_block(const KilnEngine *engine, const char *name);
const KilnKind *kiln_engine_kind(const KilnEngine *engine, const char *name);
const KilnKit *kiln_engine_block_kit(const KilnEngine *engine, const KilnBlock *block);
const KilnKit *kiln_engine_kind_kit(const KilnEngine *engine, const KilnKind *kind);

bool kiln_block_allowed(const KilnBlock *block, const KilnKind *kind);

// Whether references call the block by one of these space-separated nouns.
bool kiln_block_is(const KilnBlock *block, const char *nouns);

// NULL when the block's descriptor is sound, and otherwise what is wrong with it.
const char *kiln_block_fault(KilnArena *arena, const KilnBlock *block);

// Whether a document of this kind, which may be NULL, lists the block under its section. Of several
// blocks with one section, that is the one that the kind may use, or else the first.
bool kiln_engine_lists(const KilnEngine *engine, const KilnBlock *block, const KilnKind *kind);

#endif
