#include "studio/manual/builtins.h"

#include "author/format.h"
#include "author/written.h"
#include "base/text.h"
#include "document/engine.h"
#include "document/pack.h"
#include "gate/builtin.h"

#include <string.h>

static void add(Builtins *builtins, Builtin builtin, KilnArena *arena) {
    builtins->items = kiln_arena_grow(arena, builtins->items, builtins->count, sizeof builtin);
    builtins->items[builtins->count++] = builtin;
}

static bool is_referred_to(const KilnType *type, const KilnBlock *block) {
    bool found = type->item && is_referred_to(type->item, block);
    for (uint32_t i = 0; type->fields && i < type->count && !found; i++) {
        const KilnField *field = &type->fields[i];
        found = field->to ? kiln_block_is(block, field->to) : is_referred_to(field->type, block);
    }
    return found;
}

// A reference spells out its block's one noun, and some parameter must take such a reference.
static bool can_be_named(const KilnEngine *engine, const KilnNode *node) {
    const char *noun = node->block->noun;
    for (uint32_t i = 0; noun && !strchr(noun, ' ') && i < engine->block_count; i++) {
        if (is_referred_to(engine->blocks[i]->params, node->block)) {
            return true;
        }
    }
    return false;
}

static const char *summarise(const KilnNode *node) {
    const char *caption = kiln_sound_caption(&(KilnSound){.clip = node});
    return *caption ? caption : node->block->summary;
}

static void add_document(Builtins *builtins, const Call *call, const KilnDocument *document) {
    KilnArena *arena = call->arena;
    bool by_block = document->kind->profile || document->kind->catalogue;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (by_block && can_be_named(call->engine, node)) {
            const char *reference =
                kiln_arena_print(arena, BUILTIN_PREFIX "%s/%s", node->block->noun, node->id);
            add(builtins, (Builtin){reference, summarise(node), node->block, node, 1}, arena);
        } else if (!by_block && kiln_block_is(node->block, document->kind->name)) {
            const char *dot = strrchr(document->header.id, '.');
            const char *reference =
                kiln_arena_print(arena, BUILTIN_PREFIX "%s/%s", document->kind->name,
                                 dot ? dot + 1 : document->header.id);
            add(builtins,
                (Builtin){reference, document->header.name, node->block, document->nodes,
                          document->node_count},
                arena);
            return;
        }
    }
}

Builtins builtins_list(const Call *call) {
    Builtins builtins = {0};
    for (uint32_t i = 0; i < call->engine->builtin_count; i++) {
        const KilnPack *pack = call->engine->builtins[i];
        for (uint32_t j = 0; j < pack->count; j++) {
            add_document(&builtins, call, &pack->documents[j]);
        }
    }
    return builtins;
}

json_t *builtins_write(const Builtin *builtin, KilnArena *arena) {
    json_t *blocks = json_array();
    for (const KilnNode *node = builtin->nodes; node < builtin->nodes + builtin->node_count;
         node++) {
        json_array_append_new(blocks,
                              json_pack("{ss ss so}", "b", node->block->name, "id", node->id, "p",
                                        written_record(arena, node->block->params, node->params)));
    }
    return blocks;
}

static void show(Call *call, const Builtin *builtin) {
    json_t *blocks = builtins_write(builtin, call->arena);
    fprintf(call->text, "%s\nRefer to it as \"%s\". It is made of:\n%s", builtin->summary,
            builtin->reference, format_json(blocks, call->arena));
    call_set(call, "name", json_string(builtin->reference));
    call_set(call, "summary", json_string(builtin->summary));
    call_set(call, "blocks", blocks);
}

bool builtins_show(Call *call, const char *name) {
    Builtins builtins = builtins_list(call);
    json_t *list = json_array();
    bool found = false;
    for (const Builtin *next = builtins.items; next < builtins.items + builtins.count; next++) {
        const char *rest = kiln_text_after(next->reference, name);
        if (rest && !*rest) {
            show(call, next);
            found = true;
        } else if (rest && (*rest == '/' || strcmp(name, BUILTIN_PREFIX) == 0)) {
            json_array_append_new(
                list, json_pack("{ss ss}", "name", next->reference, "summary", next->summary));
            json_object_set(call->result, "builtins", list);
            fprintf(call->text, "%-31s %s\n", next->reference, next->summary);
            found = true;
        }
    }
    json_decref(list);
    return found;
}
