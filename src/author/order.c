// Puts a document's keys in their one order.
#include "author/format.h"
#include "author/groups.h"
#include "author/member.h"
#include "author/reader.h"
#include "document/engine.h"

static void move_to_end(json_t *object, const char *key, KilnArena *arena) {
    json_t *value = json_incref(json_object_get(object, key));
    if (value) {
        key = kiln_arena_print(arena, "%s", key);
        json_object_del(object, key);
        json_object_set_new(object, key, value);
    }
}

void order_keys(json_t *object, const char *const *keys, KilnArena *arena) {
    for (; *keys; keys++) {
        move_to_end(object, *keys, arena);
    }
}

void order_value(json_t *json, const KilnType *type, KilnArena *arena) {
    if (type->kind == KILN_TYPE_LIST && json_is_array(json)) {
        for (size_t i = 0; i < json_array_size(json); i++) {
            order_value(json_array_get(json, i), type->item, arena);
        }
    } else if (type->kind == KILN_TYPE_LIST || type->kind == KILN_TYPE_OPTIONAL) {
        order_value(json, type->item, arena);
    } else if (type->kind == KILN_TYPE_VALUE) {
        order_keys(json, (const char *[]){"expr", "else", NULL}, arena);
    } else if (type->kind == KILN_TYPE_ACTION) {
        order_keys(json, (const char *[]){"do", "value", NULL}, arena);
    }
    for (uint32_t i = 0; type->kind == KILN_TYPE_RECORD && i < type->count; i++) {
        order_value(json_object_get(json, type->fields[i].name), type->fields[i].type, arena);
        move_to_end(json, type->fields[i].name, arena);
    }
}

static void order_entry(const KilnEngine *engine, json_t *entry, KilnArena *arena) {
    if (json_object_get(entry, "use")) {
        move_to_end(entry, "use", arena);
        order_value(entry, &Use_type, arena);
        move_to_end(entry, "with", arena);
        return;
    }
    const char *name = member_text(entry, "b");
    const KilnBlock *block = name ? kiln_engine_block(engine, name) : NULL;
    order_keys(entry, (const char *[]){"b", "id", "p", NULL}, arena);
    if (block) {
        order_value(json_object_get(entry, "p"), block->params, arena);
    }
}

// Of a document or a group: "blocks", and then each section.
static void order_lists(const KilnEngine *engine, const KilnKind *kind, json_t *object,
                        KilnArena *arena) {
    size_t index;
    json_t *entry;
    move_to_end(object, "blocks", arena);
    json_array_foreach(json_object_get(object, "blocks"), index, entry) {
        order_entry(engine, entry, arena);
    }
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        if (kiln_engine_lists(engine, block, kind)) {
            move_to_end(object, block->section, arena);
            json_array_foreach(json_object_get(object, block->section), index, entry) {
                order_value(entry, block->params, arena);
            }
        }
    }
}

const char *format_document(const KilnEngine *engine, json_t *document, KilnArena *arena) {
    const char *named = json_string_value(json_object_get(document, "doc"));
    const KilnKind *kind = named ? kiln_engine_kind(engine, named) : NULL;
    order_keys(document, (const char *[]){"$schema", "doc", NULL}, arena);
    order_value(document, &KilnHeader_type, arena);

    const char *name;
    json_t *group;
    move_to_end(document, "groups", arena);
    json_object_foreach(json_object_get(document, "groups"), name, group) {
        move_to_end(group, "args", arena);
        order_lists(engine, kind, group, arena);
    }
    order_lists(engine, kind, document, arena);

    json_t *variants = json_object_get(document, "variants");
    order_keys(variants, (const char *[]){"gore", "tier", "mirror", NULL}, arena);
    order_keys(json_object_get(variants, "gore"), choice_names(arena, &KilnGore_type), arena);
    order_keys(json_object_get(variants, "tier"), choice_names(arena, &KilnTier_type), arena);
    order_keys(document, (const char *[]){"variants", "studio", NULL}, arena);
    return format_json(document, arena);
}
