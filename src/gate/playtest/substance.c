#include "gate/playtest/substance.h"

#include "author/diagnostics.h"
#include "author/written.h"
#include "document/patch.h"
#include "document/value.h"

typedef struct Sieve {
    KilnArena *arena;
    const KilnDocument *document; // That holds the value.
} Sieve;

static json_t *sift_record(Sieve sieve, const KilnType *type, const void *record, uint64_t rows);

static json_t *sift_node(KilnArena *arena, const KilnNode *node) {
    return json_pack(
        "[sso]", node->id, node->block->name,
        sift_record((Sieve){arena, node->document}, node->block->params, node->params, UINT64_MAX));
}

// The document's own blocks are compared in their turn, and those of others only through this.
static json_t *sift_reference(Sieve sieve, const KilnRef *ref) {
    if (!*ref->name || (ref->node && ref->node->look)) {
        return json_null();
    }
    return ref->node && ref->node->document != sieve.document ? sift_node(sieve.arena, ref->node)
                                                              : json_string(ref->name);
}

static json_t *sift_value(Sieve sieve, const KilnField *field, const KilnType *type,
                          const void *value) {
    if (type->kind == KILN_TYPE_RECORD) {
        return sift_record(sieve, type, value, UINT64_MAX);
    }
    if (type->kind == KILN_TYPE_REF) {
        return sift_reference(sieve, value);
    }
    if (type->kind == KILN_TYPE_OPTIONAL && *(const bool *)value) {
        return sift_value(sieve, field, type->item, KILN_OFFSET(value, type->item_offset));
    }
    if (type->kind == KILN_TYPE_LIST || type->kind == KILN_TYPE_TABLE) {
        KilnList list = kiln_list_get(value);
        json_t *items = json_array();
        for (uint32_t i = 0; i < list.count; i++) {
            json_array_append_new(items, sift_value(sieve, field, type->item,
                                                    KILN_OFFSET(list.items, i * type->item->size)));
        }
        return items;
    }
    KilnField leaf = *field;
    leaf.type = type;
    return written_field(sieve.arena, &leaf, value);
}

// `rows` has a bit for each that counts.
static json_t *sift_record(Sieve sieve, const KilnType *type, const void *record, uint64_t rows) {
    json_t *json = json_object();
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        KilnTypeKind kind = kiln_type_inner(field->type)->kind;
        bool look = field->look || kind == KILN_TYPE_COLOR || kind == KILN_TYPE_INK;
        bool counts = rows == UINT64_MAX ? kiln_field_applies(field, type, record) : rows >> i & 1;
        if (counts && !look) {
            json_object_set_new(
                json, field->name,
                sift_value(sieve, field, field->type, KILN_OFFSET(record, field->offset)));
        }
    }
    return json;
}

// The id is a part of it, as it seeds the random streams.
static json_t *sift_document(KilnArena *arena, const KilnDocument *document) {
    json_t *json = json_pack("[sb]", document->header.id, document->mirrorable);
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (!document->nodes[i].look) {
            json_array_append_new(json, sift_node(arena, &document->nodes[i]));
        }
    }
    for (uint32_t i = 0; i < document->patch_count; i++) {
        const KilnPatch *patch = &document->patches[i];
        json_t *rows = patch->axis == KILN_BY_MIRROR && !patch->node->look
                           ? sift_record((Sieve){arena, document}, patch->node->block->params,
                                         patch->params, patch->rows)
                           : NULL;
        if (json_object_size(rows) > 0) {
            json_array_append_new(json, json_pack("[sO]", patch->node->id, rows));
        }
        json_decref(rows);
    }
    return json;
}

bool substance_is_same(const KilnDocument *old, const KilnDocument *new) {
    KilnArena arena = tool_arena();
    json_t *before = sift_document(&arena, old);
    json_t *after = sift_document(&arena, new);
    bool same = json_equal(before, after);
    json_decref(before);
    json_decref(after);
    kiln_arena_release(&arena);
    return same;
}
