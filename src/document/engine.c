#include "document/engine.h"

#include "base/text.h"
#include "document/pack.h"

#include <assert.h>
#include <string.h>

static KilnStatus add_kit(KilnEngine *engine, const KilnKit *kit, KilnError *error) {
    for (uint32_t i = 0; i < engine->kit_count; i++) {
        if (strcmp(engine->kits[i]->name, kit->name) == 0) {
            return kiln_fail(error, KILN_MISUSE, "two kits are called %s", kit->name);
        }
    }
    engine->kits[engine->kit_count++] = kit;

    for (uint32_t i = 0; i < kit->block_count; i++) {
        const KilnBlock *block = kit->blocks[i];
        const char *fault = kiln_block_fault(&engine->arena, block);
        if (kiln_engine_block(engine, block->name) ||
            (i > 0 && block->id <= kit->blocks[i - 1]->id)) {
            fault = "its name must be new, and its id above that of the block before it";
        }
        if (fault) {
            return kiln_fail(error, KILN_MISUSE, "block %s: %s", block->name, fault);
        }
        engine->blocks[engine->all_block_count++] = block;
        engine->block_count += !kit->unlisted;
    }
    for (uint32_t i = 0; i < kit->kind_count; i++) {
        const KilnKind *kind = kit->kinds[i];
        if (kiln_engine_kind(engine, kind->name) || (i > 0 && kind->id <= kit->kinds[i - 1]->id)) {
            return kiln_fail(error, KILN_MISUSE, "kind %s repeats a name or an id", kind->name);
        }
        engine->kinds[engine->kind_count] = kind;
        engine->kind_count += !kit->unlisted;
    }
    return KILN_OK;
}

KilnStatus kiln_engine_assemble(const KilnEngineDesc *desc, const KilnKit *const *kits,
                                uint32_t kit_count, KilnEngine **engine, KilnError *error) {
    uint32_t total = kit_count + desc->kit_count;
    size_t blocks = 0;
    size_t kinds = 0;
    for (uint32_t i = 0; i < total; i++) {
        const KilnKit *kit = i < kit_count ? kits[i] : desc->kits[i - kit_count];
        blocks += kit->block_count;
        kinds += kit->kind_count;
    }

    KilnArena arena = {.allocator = desc->allocator};
    KilnEngine lists = {.kits = KILN_NEW(&arena, const KilnKit *, total)};
    lists.blocks = KILN_NEW(&arena, const KilnBlock *, blocks);
    lists.kinds = KILN_NEW(&arena, const KilnKind *, kinds);
    KilnEngine *made = KILN_NEW(&arena, KilnEngine, 1);
    *engine = NULL;
    if (arena.exhausted) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the engine");
    }
    *made = lists;
    made->arena = arena;

    for (int unlisted = 0; unlisted < 2; unlisted++) {
        for (uint32_t i = 0; i < total; i++) {
            const KilnKit *kit = i < kit_count ? kits[i] : desc->kits[i - kit_count];
            KilnStatus status = kit->unlisted == unlisted ? add_kit(made, kit, error) : KILN_OK;
            if (status != KILN_OK) {
                kiln_engine_destroy(made);
                return status;
            }
        }
    }
    *engine = made;
    return KILN_OK;
}

KilnStatus kiln_engine_add_builtins(KilnEngine *engine, KilnBytes bytes, KilnError *error) {
    if (bytes.size == 0) {
        return KILN_OK;
    }
    assert(engine->builtin_count < KILN_MAX_BUILTIN_PACKS);
    KilnPack *pack = NULL;
    KilnStatus status =
        kiln_pack_open(engine, &(KilnPackDesc){bytes, KILN_USUAL_VARIANT}, true, &pack, error);
    if (status != KILN_OK) {
        return status;
    }
    engine->builtins[engine->builtin_count++] = pack;
    for (uint32_t i = 0; i < pack->count; i++) {
        if (pack->documents[i].kind->profile) {
            engine->profile = &pack->documents[i];
        }
    }
    return KILN_OK;
}

void kiln_engine_destroy(KilnEngine *engine) {
    if (!engine) {
        return;
    }
    for (uint32_t i = 0; i < engine->builtin_count; i++) {
        kiln_pack_destroy(engine->builtins[i]);
    }
    kiln_arena_release(&engine->arena);
}

KilnAllocator kiln_engine_allocator(const KilnEngine *engine) {
    return engine->arena.allocator;
}

const KilnDocument *kiln_engine_profile(const KilnEngine *engine) {
    return engine->profile;
}

const KilnBlock *kiln_engine_block(const KilnEngine *engine, const char *name) {
    for (uint32_t i = 0; i < engine->block_count; i++) {
        if (strcmp(engine->blocks[i]->name, name) == 0) {
            return engine->blocks[i];
        }
    }
    return NULL;
}

const KilnKind *kiln_engine_kind(const KilnEngine *engine, const char *name) {
    for (uint32_t i = 0; i < engine->kind_count; i++) {
        if (strcmp(engine->kinds[i]->name, name) == 0) {
            return engine->kinds[i];
        }
    }
    return NULL;
}

const KilnKit *kiln_engine_block_kit(const KilnEngine *engine, const KilnBlock *block) {
    for (uint32_t i = 0; i < engine->kit_count; i++) {
        for (uint32_t j = 0; j < engine->kits[i]->block_count; j++) {
            if (engine->kits[i]->blocks[j] == block) {
                return engine->kits[i];
            }
        }
    }
    return NULL;
}

const KilnKit *kiln_engine_kind_kit(const KilnEngine *engine, const KilnKind *kind) {
    for (uint32_t i = 0; i < engine->kit_count; i++) {
        for (uint32_t j = 0; j < engine->kits[i]->kind_count; j++) {
            if (engine->kits[i]->kinds[j] == kind) {
                return engine->kits[i];
            }
        }
    }
    return NULL;
}

bool kiln_block_allowed(const KilnBlock *block, const KilnKind *kind) {
    return !block->kinds || kiln_words_contain(block->kinds, kind->name);
}

bool kiln_block_is(const KilnBlock *block, const char *nouns) {
    return block->noun && kiln_words_share(block->noun, nouns);
}

const KilnDocument *kiln_engine_find(const KilnEngine *engine, const char *id) {
    const KilnDocument *found = NULL;
    for (uint32_t i = 0; i < engine->builtin_count && !found; i++) {
        found = kiln_pack_find(engine->builtins[i], id);
    }
    return found;
}

bool kiln_engine_lists(const KilnEngine *engine, const KilnBlock *block, const KilnKind *kind) {
    const KilnBlock *chosen = NULL;
    for (uint32_t i = 0; block->section && i < engine->block_count; i++) {
        const KilnBlock *other = engine->blocks[i];
        if (other->section && strcmp(other->section, block->section) == 0 &&
            (!chosen || (kind && kiln_block_allowed(other, kind)))) {
            chosen = other;
        }
    }
    return chosen == block;
}
