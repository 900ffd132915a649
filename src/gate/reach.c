#include "gate/reach.h"

#include "document/patch.h"

#include <jansson.h>

typedef struct Search {
    KilnArena *arena;
    Reach reach;
    json_t *seen; // Its keys are the addresses of nodes.
    const KilnNode *user;
} Search;

void reach_walk(const KilnNode *node, KilnVisit *visit, void *context) {
    const KilnType *type = node->block->params;
    kiln_record_walk(type, node->params, visit, context);
    for (uint32_t i = 0; i < node->document->patch_count; i++) {
        const KilnPatch *patch = &node->document->patches[i];
        for (uint32_t row = 0; patch->node == node && row < type->count; row++) {
            const KilnField *field = &type->fields[row];
            if (patch->rows >> row & 1) {
                kiln_field_walk(field, KILN_OFFSET(patch->params, field->offset), visit, context);
            }
        }
    }
}

static void add(Search *search, const KilnNode *node, const KilnNode *user) {
    Reach *reach = &search->reach;
    uintptr_t key = (uintptr_t)node;
    if (!node || json_object_getn(search->seen, (const char *)&key, sizeof key)) {
        return;
    }
    json_object_setn_new_nocheck(search->seen, (const char *)&key, sizeof key, json_true());
    reach->nodes = kiln_arena_grow(search->arena, reach->nodes, reach->count, sizeof *reach->nodes);
    reach->users = kiln_arena_grow(search->arena, reach->users, reach->count, sizeof *reach->users);
    reach->nodes[reach->count] = node;
    reach->users[reach->count++] = user;
}

static void follow(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    Search *search = context;
    if (type->kind == KILN_TYPE_REF) {
        add(search, ((const KilnRef *)value)->node, search->user);
    } else if (type->kind == KILN_TYPE_VALUE) {
        add(search, ((const KilnValue *)value)->sampled.node, search->user);
    }
}

static void add_translations(Search *search, const KilnDocument *document) {
    for (uint32_t i = 0; i < document->translation_count; i++) {
        add(search, document->translations[i], search->user);
    }
}

Reach reach_from(const KilnDocument *document, KilnArena *arena) {
    Search search = {arena, .seen = json_object()};
    for (uint32_t i = 0; i < document->node_count; i++) {
        add(&search, &document->nodes[i], &document->nodes[i]);
    }
    for (size_t i = 0; i < search.reach.count; i++) {
        search.user = search.reach.users[i];
        reach_walk(search.reach.nodes[i], follow, &search);
        add_translations(&search, search.reach.nodes[i]->document);
    }
    json_decref(search.seen);
    return search.reach;
}
