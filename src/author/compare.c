#include "author/compare.h"

#include "author/diagnostics.h"
#include "author/written.h"
#include "base/text.h"
#include "document/bounds.h"
#include "document/patch.h"
#include "document/signals.h"
#include "document/value.h"

#include <string.h>

typedef struct Comparison {
    const KilnDocument *old, *new;
    KilnArena *arena;
    const KilnNode **former; // For each new node, the old one that it was, or NULL.
    bool *kept;              // For each old node.
} Comparison;

static json_t *add_list(json_t *object, const char *key) {
    json_t *list = json_array();
    json_object_set_new(object, key, list);
    return list;
}

// Takes all three. `about` becomes an item of the list if the values differ.
static void note_change(json_t *list, json_t *about, json_t *old, json_t *new) {
    bool same = json_equal(old, new);
    json_object_set_new(about, "old", old);
    json_object_set_new(about, "new", new);
    if (!same) {
        json_array_append(list, about);
    }
    json_decref(about);
}

static json_t *groups_json(const KilnDocument *document) {
    json_t *groups = document->groups ? json_loads(document->groups, 0, NULL) : NULL;
    return groups ? groups : json_null();
}

static void compare_headers(const Comparison *comparison, json_t *list) {
    const KilnDocument *old = comparison->old;
    const KilnDocument *new = comparison->new;
    note_change(list, json_pack("{ss}", "key", "doc"), json_string(old->kind->name),
                json_string(new->kind->name));
    for (uint32_t i = 0; i < KilnHeader_type.count; i++) {
        const KilnField *row = &KilnHeader_type.fields[i];
        note_change(list, json_pack("{ss}", "key", row->name),
                    written_field(comparison->arena, row, KILN_OFFSET(&old->header, row->offset)),
                    written_field(comparison->arena, row, KILN_OFFSET(&new->header, row->offset)));
    }
    note_change(list, json_pack("{ss}", "key", "mirror"), json_boolean(old->mirrorable),
                json_boolean(new->mirrorable));
    note_change(list, json_pack("{ss}", "key", "groups"), groups_json(old), groups_json(new));
}

// Matching nodes.

// The id of a section's entry is only its place there, as in "timeline.3".
static bool is_listed(const KilnNode *node) {
    const char *section = node->block->section;
    const char *rest = section ? strstr(node->id, section) : NULL;
    return rest && kiln_text_after(rest + strlen(section), ".");
}

static void pair(const Comparison *comparison, const KilnNode *old, const KilnNode *new) {
    comparison->former[new->index] = old;
    comparison->kept[old->index] = true;
}

static void pair_by_id(const Comparison *comparison) {
    json_t *indices = json_object();
    for (uint32_t i = 0; i < comparison->old->node_count; i++) {
        json_object_set_new(indices, comparison->old->nodes[i].id, json_integer(i));
    }
    for (uint32_t i = 0; i < comparison->new->node_count; i++) {
        const KilnNode *new = &comparison->new->nodes[i];
        const json_t *index = json_object_get(indices, new->id);
        const KilnNode *old = index ? &comparison->old->nodes[json_integer_value(index)] : NULL;
        if (old && old->block == new->block && !is_listed(new)) {
            pair(comparison, old, new);
        }
    }
    json_decref(indices);
}

// How many rows two nodes of one block differ in.
static uint32_t count_differences(const KilnNode *old, const KilnNode *new) {
    KilnArena arena = tool_arena();
    const KilnType *type = new->block->params;
    uint32_t count = 0;
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        json_t *before = written_field(&arena, row, KILN_OFFSET(old->params, row->offset));
        json_t *after = written_field(&arena, row, KILN_OFFSET(new->params, row->offset));
        count += !json_equal(before, after);
        json_decref(before);
        json_decref(after);
    }
    kiln_arena_release(&arena);
    return count;
}

// Entries are matched by what they say, so that adding one does not change all that follow it.
static void pair_entries(const Comparison *comparison, uint32_t most_differences) {
    for (uint32_t i = 0; i < comparison->new->node_count; i++) {
        const KilnNode *new = &comparison->new->nodes[i];
        for (uint32_t j = 0;
             !comparison->former[i] && is_listed(new) && j < comparison->old->node_count; j++) {
            const KilnNode *old = &comparison->old->nodes[j];
            if (!comparison->kept[j] && old->block == new->block && is_listed(old) &&
                count_differences(old, new) <= most_differences) {
                pair(comparison, old, new);
            }
        }
    }
}

// Parameters.

static json_t *describe_node(KilnArena *arena, const KilnNode *node) {
    return json_pack("{ss ss so}", "id", node->id, "block", node->block->name, "params",
                     written_record(arena, node->block->params, node->params));
}

// Whether it is one that compiling adds for a name, such as the anchor "crown".
static bool is_stock(KilnArena *arena, const KilnNode *node) {
    const KilnBlock *block = node->block;
    for (uint32_t i = 0; block->stock && block->stock(i, NULL); i++) {
        if (strcmp(block->stock(i, NULL), node->id) == 0) {
            void *params = kiln_arena_alloc(arena, 1, block->params->size);
            kiln_record_reset(block->params, params);
            return count_differences(&(KilnNode){block, block->stock(i, params), params}, node) ==
                   0;
        }
    }
    return false;
}

static void note_node(KilnArena *arena, const KilnNode *node, json_t *list) {
    if (!is_stock(arena, node)) {
        json_array_append_new(list, describe_node(arena, node));
    }
}

static const KilnPatch *find_patch(const KilnNode *node, const KilnPatch *like) {
    const KilnDocument *document = node->document;
    for (uint32_t i = 0; i < document->patch_count; i++) {
        const KilnPatch *patch = &document->patches[i];
        if (patch->node == node && patch->axis == like->axis && patch->level == like->level) {
            return patch;
        }
    }
    return NULL;
}

// A node's row as it is written, or with `variant`, as that patch of its own has it.
static json_t *row_json(KilnArena *arena, const KilnNode *node, const KilnPatch *variant,
                        uint32_t index) {
    const KilnType *type = node->block->params;
    const KilnField *row = &type->fields[index];
    const KilnPatch *patch = variant ? find_patch(node, variant) : NULL;
    bool present =
        variant ? patch && (patch->rows >> index & 1) : kiln_field_applies(row, type, node->params);
    return present ? written_field(arena, row,
                                   KILN_OFFSET(patch ? patch->params : node->params, row->offset))
                   : json_null();
}

static void compare_rows(KilnArena *arena, const KilnNode *old, const KilnNode *new,
                         const KilnPatch *variant, json_t *list) {
    const KilnType *type = new->block->params;
    const char *name =
        variant
            ? kiln_text_after(kiln_patch_path(arena, variant->axis, variant->level), "/variants/")
            : NULL;
    for (uint32_t i = 0; i < type->count; i++) {
        note_change(list,
                    json_pack("{ss ss ss ss*}", "id", new->id, "block", new->block->name, "param",
                              type->fields[i].name, "variant", name),
                    row_json(arena, old, variant, i), row_json(arena, new, variant, i));
    }
}

static void compare_nodes(KilnArena *arena, const KilnNode *old, const KilnNode *new,
                          json_t *list) {
    compare_rows(arena, old, new, NULL, list);
    for (uint32_t i = 0; i < new->document->patch_count; i++) {
        const KilnPatch *patch = &new->document->patches[i];
        if (patch->node == new) {
            compare_rows(arena, old, new, patch, list);
        }
    }
    for (uint32_t i = 0; i < old->document->patch_count; i++) {
        const KilnPatch *patch = &old->document->patches[i];
        if (patch->node == old && !find_patch(new, patch)) {
            compare_rows(arena, old, new, patch, list);
        }
    }
}

void compare_blocks(const KilnDocument *old, const KilnDocument *new, json_t *changes,
                    KilnArena *arena) {
    Comparison comparison = {old, new, arena, KILN_NEW(arena, const KilnNode *, new->node_count),
                             KILN_NEW(arena, bool, old->node_count)};
    compare_headers(&comparison, add_list(changes, "header"));
    pair_by_id(&comparison);
    pair_entries(&comparison, 0);
    pair_entries(&comparison, 1);

    json_t *added = add_list(changes, "added");
    json_t *removed = add_list(changes, "removed");
    json_t *changed = add_list(changes, "changed");
    json_t *moved = add_list(changes, "moved");
    const KilnNode *previous = NULL;
    for (const KilnNode *node = new->nodes; node < new->nodes + new->node_count; node++) {
        const KilnNode *former = comparison.former[node->index];
        if (!former) {
            note_node(arena, node, added);
            continue;
        }
        compare_nodes(arena, former, node, changed);

        // A block that compiling adds comes last, wherever an author might have written it.
        if (node->block->presence != KILN_IMPLIED_BLOCK && !is_stock(arena, node)) {
            if (previous && former < previous) {
                json_array_append_new(moved, json_string(node->id));
            }
            previous = former;
        }
    }
    for (uint32_t i = 0; i < old->node_count; i++) {
        if (!comparison.kept[i]) {
            note_node(arena, &old->nodes[i], removed);
        }
    }
}

// Wiring and cost.

static const char *name_of(const KilnNode *node) {
    return is_listed(node) ? node->block->section : node->id;
}

// Each link under a key of its own, so that one that is made twice comes once.
static json_t *gather_links(const KilnDocument *document, KilnArena *arena) {
    static const char *const kinds[] = {[KILN_LINK_WIRE] = "wire",
                                        [KILN_LINK_FORMULA] = "formula",
                                        [KILN_LINK_SAMPLE] = "sample",
                                        [KILN_LINK_ACTION] = "action"};
    json_t *links = json_object();
    for (uint32_t i = 0; i < document->link_count; i++) {
        const KilnLink *link = &document->links[i];
        const char *from = link->slot   ? kiln_signal_name(arena, &document->signals[link->slot])
                           : link->from ? name_of(link->from)
                                        : "game";
        const char *to = kiln_arena_print(arena, "%s.%s", name_of(link->to), link->inlet);
        json_object_set_new(
            links, kiln_arena_print(arena, "%d %s %s", (int)link->kind, from, to),
            json_pack("{ss ss ss}", "kind", kinds[link->kind], "from", from, "to", to));
    }
    return links;
}

static json_t *links_beyond(json_t *links, const json_t *others) {
    json_t *list = json_array();
    for (void *next = json_object_iter(links); next; next = json_object_iter_next(links, next)) {
        if (!json_object_get(others, json_object_iter_key(next))) {
            json_array_append(list, json_object_iter_value(next));
        }
    }
    return list;
}

void compare_wiring(const KilnDocument *old, const KilnDocument *new, json_t *changes,
                    KilnArena *arena) {
    KilnUsage before = kiln_document_usage(old);
    KilnUsage after = kiln_document_usage(new);
    json_t *cost = json_object();
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        if (before.used[i] != after.used[i]) {
            json_object_set_new(
                cost, kiln_bounds[i].key,
                json_pack("{si si}", "old", (int)before.used[i], "new", (int)after.used[i]));
        }
    }
    json_t *old_links = gather_links(old, arena);
    json_t *new_links = gather_links(new, arena);
    json_object_set_new(changes, "cost", cost);
    json_object_set_new(changes, "wiring",
                        json_pack("{so so}", "added", links_beyond(new_links, old_links), "removed",
                                  links_beyond(old_links, new_links)));
    json_decref(old_links);
    json_decref(new_links);
}

bool compare_differs(json_t *changes) {
    bool differs =
        !json_is_object(changes) && (!json_is_array(changes) || json_array_size(changes));
    for (void *next = json_object_iter(changes); next;
         next = json_object_iter_next(changes, next)) {
        differs |= compare_differs(json_object_iter_value(next));
    }
    return differs;
}
