// Reads each document's envelope and blocks, then hands them to the validator and the encoder.
#include "author/compile.h"

#include "author/reader.h"
#include "document/engine.h"
#include "document/unit.h"
#include "document/validate.h"

#include <stdlib.h>
#include <string.h>

// One document's source, and what could not be read from it.
typedef struct Draft {
    Reader reader;
    json_t *root;
    bool *damaged;   // For each node.
    bool incomplete; // Some block could not be read at all.
} Draft;

typedef struct Compiler {
    KilnPack pack;
    Draft *drafts;
    const char **block_names, **kind_names;
} Compiler;

// A key that is only misspelt is reported as that, and not here as well.
static void report_missing(Reader *reader, const Path *path, json_t *object, const char *key,
                           const char *hint) {
    for (void *next = json_object_iter(object); next; next = json_object_iter_next(object, next)) {
        KilnGuess guess = {.word = json_object_iter_key(next)};
        kiln_guess_offer(&guess, key);
        if (guess.best && !kiln_words_contain("b id p doc", guess.word)) {
            return;
        }
    }
    const char *message =
        kiln_arena_print(reader->arena, "a %s needs \"%s\"", path ? "block" : "document", key);
    reader_report(reader, path, NULL,
                  (Diagnostic){.code = "missing-key", .message = message, .hint = hint});
}

// A parameter beside "b" and "id", where it does not belong, is a common slip.
static bool is_parameter(const KilnBlock *block, const char *key) {
    for (uint32_t i = 0; block && i < block->params->count; i++) {
        if (strcmp(block->params->fields[i].name, key) == 0) {
            return true;
        }
    }
    return false;
}

// Returns whether "p" is what one of them was meant to be, or to be in.
static bool report_block_keys(Reader *reader, const Path *path, json_t *json,
                              const KilnBlock *block) {
    static const char *const known[] = {"b", "id", "p", NULL};
    bool misplaced = false;
    const char *key;
    json_t *member;
    json_object_foreach(json, key, member) {
        if (is_parameter(block, key)) {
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

static void read_node(Compiler *compiler, Reader *reader, const Path *path, json_t *json,
                      KilnNode *node) {
    if (!json_is_object(json)) {
        reader_report_type(reader, path, json,
                           "a block: {\"b\": name, \"id\": id, \"p\": {parameters}}");
        return;
    }
    json_t *name = json_object_get(json, "b");
    int index = name ? reader_read_choice(reader, &(Path){path, "b"}, name, compiler->block_names,
                                          "unknown-block", "block")
                     : -1;
    const KilnBlock *block = index >= 0 ? compiler->pack.engine->blocks[index] : NULL;
    if (!name) {
        report_missing(reader, path, json, "b", "Add \"b\": its name. `kiln docs` lists them.");
    }

    json_t *id = json_object_get(json, "id");
    if (json_is_string(id)) {
        node->id = kiln_arena_print(reader->arena, "%s", json_string_value(id));
    } else {
        reader_mark_unread(reader, KILN_PLACE(node->id));
        if (id) {
            reader_report_type(reader, &(Path){path, "id"}, id, "a string");
        } else {
            report_missing(reader, path, json, "id",
                           "Add \"id\": a name of its own, such as \"ground\".");
        }
    }

    json_t *params = json_object_get(json, "p");
    bool misplaced = report_block_keys(reader, path, json, block);
    if (params && !json_is_object(params)) {
        reader_report_type(reader, &(Path){path, "p"}, params, "an object");
    } else if (block && !misplaced) {
        void *values = kiln_arena_alloc(reader->arena, 1, block->params->size);
        reader_read_record(reader, params ? &(Path){path, "p"} : path, params, block->params,
                           values, block->name, NULL);
        node->block = block;
        node->params = values;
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
            void *values = kiln_arena_alloc(reader->arena, 1, block->params->size);
            reader_read_record(reader, NULL, NULL, block->params, values, block->name, NULL);
            nodes[document->node_count] =
                (KilnNode){block, block->name, values, document, document->node_count};
            document->node_count++;
        }
    }
}

static bool read_blocks(Compiler *compiler, Draft *draft, KilnDocument *document) {
    Reader *reader = &draft->reader;
    const KilnEngine *engine = compiler->pack.engine;
    const Path path = {NULL, "blocks"};
    json_t *blocks = json_object_get(draft->root, "blocks");
    size_t count = json_array_size(blocks);
    if (count > KILN_MAX_BLOCKS) {
        return reader_report(
            reader, &path, NULL,
            (Diagnostic){.code = "too-many",
                         .message = "the document is over the limit of 8,192 blocks",
                         .hint = "Merge solids, and gather shapes into rigs."});
    }
    if (!blocks) {
        report_missing(reader, NULL, draft->root, "blocks",
                       "Add \"blocks\": a list. `kiln new --list` shows templates.");
    } else if (!json_is_array(blocks)) {
        reader_report_type(reader, &path, blocks, "a list");
    }
    draft->incomplete = !json_is_array(blocks);

    KilnNode *nodes = KILN_NEW(reader->arena, KilnNode, count + engine->block_count);
    draft->damaged = KILN_NEW(reader->arena, bool, count + engine->block_count);
    for (uint32_t i = 0; i < count; i++) {
        size_t errors = reader->diagnostics->errors;
        nodes[i] = (KilnNode){.id = "", .document = document, .index = i};
        read_node(compiler, reader, &(Path){&path, NULL, i}, json_array_get(blocks, i), &nodes[i]);
        draft->damaged[i] = reader->diagnostics->errors > errors;
        draft->incomplete |= !nodes[i].block;
    }
    document->nodes = nodes;
    document->node_count = (uint32_t)count;
    add_implied_nodes(engine, reader, document, nodes);
    return true;
}

static int compare_places(const void *first, const void *second) {
    uintptr_t a = (uintptr_t)((const KilnPlace *)first)->address;
    uintptr_t b = (uintptr_t)((const KilnPlace *)second)->address;
    return (a > b) - (a < b);
}

// False when there is too little of a document to validate.
static bool read_document(Compiler *compiler, Draft *draft, KilnDocument *document) {
    static const char *const others[] = {"doc", "blocks", "studio", "$schema", NULL};
    Reader *reader = &draft->reader;
    if (!json_is_object(draft->root)) {
        return reader_report_type(reader, NULL, draft->root, "an object");
    }
    json_t *kind = json_object_get(draft->root, "doc");
    if (!kind && json_object_get(draft->root, "tilesets")) {
        report_missing(reader, NULL, NULL, "doc",
                       "This looks like a Tiled map: use `kiln import tiled`.");
        return false;
    }
    int index = -1;
    if (kind) {
        index = reader_read_choice(reader, &(Path){NULL, "doc"}, kind, compiler->kind_names,
                                   "unknown-kind", "kind of document");
    } else {
        report_missing(reader, NULL, draft->root, "doc", "Add its kind, such as \"doc\": \"map\".");
    }
    reader_read_record(reader, NULL, draft->root, &KilnHeader_type, &document->header, "a document",
                       others);

    json_t *studio = json_object_get(draft->root, "studio");
    json_t *schema = json_object_get(draft->root, "$schema");
    if (studio && !json_is_object(studio)) {
        reader_report_type(reader, &(Path){NULL, "studio"}, studio, "an object");
    }
    if (schema && !json_is_string(schema)) {
        reader_report_type(reader, &(Path){NULL, "$schema"}, schema, "a string");
    }
    if (index < 0) {
        return false;
    }
    document->kind = compiler->pack.engine->kinds[index];
    bool whole = read_blocks(compiler, draft, document);
    if (reader->unread_count > 0) {
        qsort(reader->unread, reader->unread_count, sizeof *reader->unread, compare_places);
    }
    return whole;
}

static int compare_address_with_place(const void *address, const void *element) {
    const KilnPlace *place = element;
    uintptr_t start = (uintptr_t)place->address;
    return (uintptr_t)address < start ? -1 : (uintptr_t)address >= start + place->size;
}

static bool is_unread(void *context, const KilnDocument *document, const KilnNode *node,
                      const void *address) {
    const Compiler *compiler = context;
    const Draft *draft = &compiler->drafts[document - compiler->pack.documents];
    const Reader *reader = &draft->reader;
    if (!address) {
        return node ? draft->damaged[node->index] : draft->incomplete;
    }
    return reader->unread_count > 0 && bsearch(address, reader->unread, reader->unread_count,
                                               sizeof *reader->unread, compare_address_with_place);
}

static void report_problem(void *context, const KilnDocument *document, const char *path,
                           const KilnProblem *problem) {
    const Compiler *compiler = context;
    const Draft *draft = &compiler->drafts[document - compiler->pack.documents];
    const Reader *reader = &draft->reader;
    Diagnostic diagnostic = {
        .severity = problem->warning ? SEVERITY_WARNING : SEVERITY_ERROR,
        .code = problem->code,
        .path = path,
        .allowed = problem->allowed,
        .message = problem->message,
        .hint = problem->hint,
    };
    json_t *found = diagnostics_full(reader->diagnostics)
                        ? NULL
                        : pointer_get(draft->root, path, reader->arena);
    if (found && problem->place.address) {
        diagnostic.found = json_excerpt(reader->arena, found);
    }
    if (found && problem->fix) {
        bool bare_number =
            json_is_number(found) && kiln_number_length(problem->fix) == strlen(problem->fix);
        diagnostic.repair =
            bare_number ? (Repair){.json = problem->fix} : (Repair){.value = problem->fix};
        if (json_number_value(found) > 1 && strchr(problem->fix, '%')) {
            diagnostic.hint = kiln_arena_print(
                reader->arena, "A bare 1 is 100%%. Did you mean \"%s%%\"?", diagnostic.found);
            diagnostic.repair = (Repair){0};
        }
    }
    source_report(reader->source, diagnostic, reader->diagnostics);
}

static void validate(Compiler *compiler, bool incomplete, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    KilnReporter reporter = {report_problem, is_unread, compiler, MAX_DIAGNOSTICS, incomplete};
    diagnostics->errors =
        errors + kiln_pack_validate(&compiler->pack, diagnostics->arena, reporter);
}

static Compiled encode(const Compiler *compiler, Diagnostics *diagnostics) {
    const KilnPack *pack = &compiler->pack;
    Compiled compiled = {kiln_pack_encode(pack, diagnostics->arena), pack->documents[0].header.id};
    if (compiled.pack.size > KILN_MAX_PACK_BYTES) {
        source_report(compiler->drafts[0].reader.source,
                      (Diagnostic){.code = "too-large",
                                   .path = "",
                                   .message = "the pack would be over the limit of 5 MB",
                                   .hint = "Simplify the documents, or split them between packs."},
                      diagnostics);
        return (Compiled){0};
    }
    for (uint32_t i = pack->count; i-- > 0;) {
        compiled.subject =
            pack->documents[i].kind->playable ? pack->documents[i].header.id : compiled.subject;
    }
    return compiled;
}

static Compiler start_compiler(const KilnEngine *engine, size_t count, KilnArena *arena) {
    Compiler compiler = {
        .pack = {.arena = tool_arena(),
                 .engine = engine,
                 .documents = KILN_NEW(arena, KilnDocument, count)},
        .drafts = KILN_NEW(arena, Draft, count),
        .block_names = KILN_NEW(arena, const char *, engine->block_count + 1),
        .kind_names = KILN_NEW(arena, const char *, engine->kind_count + 1),
    };
    for (uint32_t i = 0; i < engine->block_count; i++) {
        compiler.block_names[i] = engine->blocks[i]->name;
    }
    for (uint32_t i = 0; i < engine->kind_count; i++) {
        compiler.kind_names[i] = engine->kinds[i]->name;
    }
    return compiler;
}

Compiled compile_sources(const KilnEngine *engine, const Source *sources, size_t count,
                         bool builtin, Diagnostics *diagnostics) {
    if (count > KILN_MAX_DOCUMENTS) {
        diagnostics_add(diagnostics, (Diagnostic){.code = "too-many",
                                                  .message = "a pack holds at most 1,024 documents",
                                                  .hint = "Split them between packs."});
        return (Compiled){0};
    }
    size_t errors = diagnostics->errors;
    Compiler compiler = start_compiler(engine, count, diagnostics->arena);
    KilnPack *pack = &compiler.pack;
    pack->builtin = builtin;
    for (size_t i = 0; i < count; i++) {
        Draft *draft = &compiler.drafts[pack->count];
        *draft = (Draft){{&sources[i], diagnostics, diagnostics->arena},
                         source_parse_json(&sources[i], diagnostics)};
        pack->documents[pack->count] = (KilnDocument){0};
        if (draft->root && read_document(&compiler, draft, &pack->documents[pack->count])) {
            pack->count++;
        } else {
            json_decref(draft->root);
        }
    }
    validate(&compiler, errors > 0 || pack->count < count, diagnostics);

    Compiled compiled =
        diagnostics->errors == errors && count > 0 ? encode(&compiler, diagnostics) : (Compiled){0};
    for (uint32_t i = 0; i < pack->count; i++) {
        json_decref(compiler.drafts[i].root);
    }
    kiln_arena_release(&pack->arena);
    diagnostics_sort(diagnostics);
    return compiled;
}
