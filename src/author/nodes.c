// Reads a document's entries into nodes.
#include "author/draft.h"
#include "document/engine.h"
#include "document/patch.h"
#include "document/unit.h"
#include "document/value.h"

#include <string.h>

// Returns whether "p" is what one of them was meant to be, or to be in. A parameter beside "b" and
// "id", where it does not belong, is a common slip.
static bool report_block_keys(Reader *reader, const Path *path, json_t *json,
                              const KilnBlock *block) {
    static const char *const known[] = {"b", "id", "p", NULL};
    bool misplaced = false;
    const char *key;
    json_t *member;
    json_object_foreach(json, key, member) {
        if (block && record_field(block->params, key)) {
            reader_report(
                reader, &(Path){path, key}, NULL,
                (Diagnostic){.code = "unknown-key",
                             .message = "a parameter is outside \"p\"",
                             .hint = "Write {\"b\": ..., \"id\": ..., \"p\": {parameters}}."});
            misplaced = true;
        } else if (!kiln_words_contain("b id p", key)) {
            reader_report_key(reader, &(Path){path, key}, json, known, "a block");
            misplaced |= json_is_object(member);
        }
    }
    return misplaced && !json_object_get(json, "p");
}

static const KilnBlock *read_block(const Compiler *compiler, Reader *reader, const Entry *entry) {
    json_t *name = json_object_get(entry->json, "b");
    if (!name) {
        draft_report_missing(reader, entry->path, entry->json, "a block", "b",
                             "Add \"b\": its name. `kiln docs` lists them.");
        return NULL;
    }
    int index = reader_read_choice(reader, &(Path){entry->path, "b"}, name, compiler->block_names,
                                   "unknown-block", "block");
    return index >= 0 ? compiler->pack.engine->blocks[index] : NULL;
}

static void read_id(Reader *reader, const Entry *entry, KilnNode *node) {
    const Path path = {entry->path, "id"};
    json_t *id = json_object_get(entry->json, "id");
    if (json_is_string(id)) {
        node->id =
            kiln_arena_print(reader->arena, "%s%s", entry->scope->prefix, json_string_value(id));
        if (!strchr(json_string_value(id), '.')) {
            return;
        }
    }
    reader_mark_unread(reader, KILN_PLACE(node->id));
    if (json_is_string(id)) {
        reader_report(reader, &path, id,
                      (Diagnostic){.code = "bad-name",
                                   .message = "a block's id cannot have a dot in it",
                                   .hint = "Use ASCII letters, digits, \"-\" and \"_\"."});
    } else if (id) {
        reader_report_type(reader, &path, id, "a string");
    } else {
        draft_report_missing(reader, entry->path, entry->json, "a block", "id",
                             "Add \"id\": a name of its own, such as \"ground\".");
    }
}

static void read_params(Reader *reader, const Path *path, json_t *json, const KilnBlock *block,
                        KilnNode *node) {
    void *params = kiln_arena_alloc(reader->arena, 1, block->params->size);
    reader_read_record(reader, path, json, block->params, params, block->name, NULL);
    node->block = block;
    node->params = params;
}

static void read_node(const Compiler *compiler, Reader *reader, const Entry *entry,
                      KilnNode *node) {
    const Path *path = entry->path;
    if (!json_is_object(entry->json)) {
        reader_report_type(reader, path, entry->json,
                           "a block: {\"b\": name, \"id\": id, \"p\": {parameters}}");
        return;
    }
    const KilnBlock *block = read_block(compiler, reader, entry);
    read_id(reader, entry, node);

    json_t *params = json_object_get(entry->json, "p");
    bool misplaced = report_block_keys(reader, path, entry->json, block);
    if (params && !json_is_object(params)) {
        reader_report_type(reader, &(Path){path, "p"}, params, "an object");
    } else if (block && !misplaced) {
        read_params(reader, params ? &(Path){path, "p"} : path, params, block, node);
    }
}

static void read_listed_node(Reader *reader, const Entry *entry, KilnNode *node) {
    node->id = kiln_arena_print(reader->arena, "%s%s.%zu", entry->scope->prefix,
                                entry->listed->section, entry->path->index);
    if (json_is_object(entry->json)) {
        read_params(reader, entry->path, entry->json, entry->listed, node);
    } else {
        reader_report_type(reader, entry->path, entry->json, "an object");
    }
}

static void add_implied_nodes(const KilnEngine *engine, Reader *reader, KilnDocument *document,
                              KilnNode *nodes) {
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        bool wanted =
            block->presence == KILN_IMPLIED_BLOCK && kiln_block_allowed(block, document->kind);
        for (uint32_t j = 0; j < document->node_count && wanted; j++) {
            wanted = nodes[j].block != block;
        }
        if (wanted) {
            KilnNode *node = &nodes[document->node_count];
            *node = (KilnNode){.id = block->name, .document = document};
            node->index = document->node_count++;
            read_params(reader, NULL, NULL, block, node);
        }
    }
}

static void note_reference(void *names, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    if (type->kind == KILN_TYPE_REF) {
        json_object_set_new(names, ((const KilnRef *)value)->name, json_true());
    }
}

static void note_texts(json_t *names, json_t *json) {
    const char *key;
    size_t index;
    json_t *member;
    json_object_foreach(json, key, member) {
        note_texts(names, member);
    }
    json_array_foreach(json, index, member) {
        note_texts(names, member);
    }
    if (json_is_string(json)) {
        json_object_set_new(names, json_string_value(json), json_true());
    }
}

// Variants are read later, so any text in them counts as a reference.
static json_t *list_wanted(Compiler *compiler, const Draft *draft) {
    const KilnDocument *document = draft->document;
    json_t *names = compiler_keep(compiler, json_object());
    note_texts(names, json_object_get(draft->home.root, "variants"));
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (document->nodes[i].block) {
            kiln_record_walk(document->nodes[i].block->params, document->nodes[i].params,
                             note_reference, names);
        }
    }
    for (uint32_t i = 0; i < document->node_count; i++) {
        json_object_del(names, document->nodes[i].id);
    }
    return names;
}

static void add_stock_nodes(Compiler *compiler, Draft *draft, const KilnBlock *block,
                            KilnNode *nodes) {
    KilnDocument *document = draft->document;
    json_t *wanted = list_wanted(compiler, draft);
    for (uint32_t i = 0; block->stock(i, NULL); i++) {
        if (json_object_get(wanted, block->stock(i, NULL))) {
            void *params = kiln_arena_alloc(draft->reader.arena, 1, block->params->size);
            kiln_record_reset(block->params, params);
            nodes[document->node_count] =
                (KilnNode){block, block->stock(i, params), params, document, document->node_count};
            document->node_count++;
        }
    }
}

static bool has_stock(const KilnBlock *block, const KilnDocument *document) {
    return block->stock && kiln_block_allowed(block, document->kind);
}

// The most that compiling can add to those that were written.
static uint32_t room_to_add(const KilnEngine *engine, const KilnDocument *document) {
    uint32_t room = engine->block_count;
    for (uint32_t i = 0; i < engine->block_count; i++) {
        const KilnBlock *block = engine->blocks[i];
        for (uint32_t j = 0; has_stock(block, document) && block->stock(j, NULL); j++) {
            room++;
        }
    }
    return room;
}

// A sum of two lengths may lie a hair off the grid that a pack would put it on.
static void snap(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)context;
    KilnUnit unit = kiln_field_unit(field);
    int32_t *numbers = value;
    size_t count = type->kind == KILN_TYPE_VEC2 ? 2 : type->kind == KILN_TYPE_NUMBER;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = kiln_unit_from_steps(unit, kiln_unit_to_steps(unit, numbers[i]));
    }
}

static void place(const Scope *scope, const KilnNode *node) {
    if (scope_moves(scope)) {
        kiln_params_place(node->block, (void *)node->params, scope->offset, scope->mirrored);
        kiln_record_walk(node->block->params, node->params, snap, NULL);
    }
}

void draft_read_nodes(Compiler *compiler, Draft *draft) {
    Reader *reader = &draft->reader;
    const KilnEngine *engine = compiler->pack.engine;
    KilnNode *nodes = KILN_NEW(reader->arena, KilnNode,
                               draft->entry_count + room_to_add(engine, draft->document));
    for (uint32_t i = 0; i < draft->entry_count; i++) {
        Entry *entry = &draft->entries[i];
        size_t errors = reader->errors;
        nodes[i] = (KilnNode){.id = "", .document = draft->document, .index = i};
        reader->scope = entry->scope;
        if (entry->listed) {
            read_listed_node(reader, entry, &nodes[i]);
        } else {
            read_node(compiler, reader, entry, &nodes[i]);
        }
        if (entry->scope->outer && nodes[i].block) {
            draft_settle_names(compiler, draft, entry, &nodes[i]);
            place(entry->scope, &nodes[i]);
        }
        entry->damaged = reader->errors > errors;
        draft->incomplete |= !nodes[i].block;
    }
    reader->scope = &draft->scope;
    draft->document->nodes = nodes;
    draft->document->node_count = draft->entry_count;
    add_implied_nodes(engine, reader, draft->document, nodes);
    for (uint32_t i = 0; i < engine->block_count; i++) {
        if (has_stock(engine->blocks[i], draft->document)) {
            add_stock_nodes(compiler, draft, engine->blocks[i], nodes);
        }
    }
}
