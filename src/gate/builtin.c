#include "gate/builtin.h"

#include "base/text.h"
#include "document/engine.h"
#include "document/pack.h"

#include <string.h>

const KilnBuiltin *builtin_find(const KilnGame *game, const char *name) {
    const char *wanted = kiln_text_after(name, BUILTIN_PREFIX);
    for (uint32_t i = 0; wanted && i < game->builtin_count; i++) {
        if (strcmp(game->builtins[i].name, wanted) == 0) {
            return &game->builtins[i];
        }
    }
    return NULL;
}

const char *builtin_id(const KilnBuiltin *builtin, KilnArena *arena) {
    int kind = (int)strcspn(builtin->name, "/");
    const char *rest = builtin->name + kind + (builtin->name[kind] == '/');
    return kiln_arena_print(arena, "builtin.%.*s.%s", kind, builtin->name, rest);
}

static const KilnKind *find_kind(const KilnEngine *engine, const char *name) {
    for (uint32_t i = 0; i < engine->kit_count; i++) {
        const KilnKit *kit = engine->kits[i];
        for (uint32_t j = 0; j < kit->kind_count && kit->unlisted; j++) {
            if (strcmp(kit->kinds[j]->name, name) == 0) {
                return kit->kinds[j];
            }
        }
    }
    return NULL;
}

KilnBytes builtin_pack(const KilnEngine *engine, const KilnBuiltin *builtin, const char *id,
                       KilnArena *arena) {
    const KilnKind *kind = find_kind(engine, builtin->kind);
    if (!kind) {
        return (KilnBytes){0};
    }
    const KilnKit *kit = kiln_engine_kind_kit(engine, kind);
    KilnNode *nodes = KILN_NEW(arena, KilnNode, kit->block_count);
    KilnDocument document = {
        kind, {id, .rev = 1, .engine = 1, .name = builtin->title, .proves = ""}, nodes};
    for (uint32_t i = 0; i < kit->block_count; i++) {
        const KilnBlock *block = kit->blocks[i];
        if (block->presence == KILN_REQUIRED_BLOCK && kiln_block_allowed(block, kind)) {
            nodes[document.node_count++] =
                (KilnNode){block, block->name, KILN_NEW(arena, uint8_t, block->params->size)};
        }
    }
    return kiln_pack_encode(&(KilnPack){.engine = engine, .documents = &document, .count = 1},
                            arena);
}
