// Reads what a document says of itself: its kind, its header and the names of its groups.
#include "author/draft.h"
#include "author/groups.h"
#include "document/engine.h"
#include "document/value.h"

#include <stdlib.h>

void draft_report_missing(Reader *reader, const Path *path, json_t *object, const char *owner,
                          const char *key, const char *hint) {
    for (void *next = json_object_iter(object); next; next = json_object_iter_next(object, next)) {
        KilnGuess guess = {.word = json_object_iter_key(next)};
        kiln_guess_offer(&guess, key);
        if (guess.best && !kiln_words_contain("b id p doc", guess.word)) {
            return;
        }
    }
    const char *message = kiln_arena_print(reader->arena, "%s needs \"%s\"", owner, key);
    reader_report(reader, path, NULL,
                  (Diagnostic){.code = "missing-key", .message = message, .hint = hint});
}

const char *const *compiler_keys(const Compiler *compiler, const char *const *first) {
    const KilnEngine *engine = compiler->pack.engine;
    KilnArena *arena = compiler->diagnostics->arena;
    const char **keys = NULL;
    size_t count = 0;
    for (; first[count]; count++) {
        keys = kiln_arena_grow(arena, keys, count, sizeof *keys);
        keys[count] = first[count];
    }
    for (uint32_t i = 0; i < engine->block_count; i++) {
        if (kiln_engine_lists(engine, engine->blocks[i], NULL)) {
            keys = kiln_arena_grow(arena, keys, count, sizeof *keys);
            keys[count++] = engine->blocks[i]->section;
        }
    }
    return kiln_arena_grow(arena, keys, count, sizeof *keys);
}

// What is wrong with a group itself is found when it is used or tried.
static bool check_groups(Reader *reader, json_t *groups) {
    const Path path = {NULL, "groups"};
    if (!json_is_object(groups)) {
        return reader_report_type(reader, &path, groups, "an object of names and groups");
    }
    if (json_object_size(groups) > MAX_GROUPS) {
        return reader_report(reader, &path, NULL,
                             (Diagnostic){.code = "too-many",
                                          .message = "a document may have at most 256 groups",
                                          .hint = "Move some to another document."});
    }
    for (void *next = json_object_iter(groups); next; next = json_object_iter_next(groups, next)) {
        const char *name = json_object_iter_key(next);
        if (!kiln_is_name(name, false)) {
            reader_report(reader, &(Path){&path, name}, NULL,
                          (Diagnostic){.code = "bad-name",
                                       .message = "this is not a valid name for a group",
                                       .hint = "Use ASCII letters, digits, \"-\" and \"_\"."});
        }
    }
    return true;
}

// Neither layout nor the order of keys changes a pack.
static const char *canonical_text(KilnArena *arena, const json_t *groups) {
    char *text = groups ? json_dumps(groups, JSON_COMPACT | JSON_SORT_KEYS) : NULL;
    const char *kept = kiln_arena_print(arena, "%s", text ? text : "{}");
    free(text);
    return kept;
}

static const KilnKind *read_kind(const Compiler *compiler, Reader *reader, json_t *root) {
    json_t *kind = json_object_get(root, "doc");
    if (!kind) {
        draft_report_missing(reader, NULL, root, "a document", "doc",
                             "Add its kind, such as \"doc\": \"map\".");
        return NULL;
    }
    int index = reader_read_choice(reader, &(Path){NULL, "doc"}, kind, compiler->kind_names,
                                   "unknown-kind", "kind of document");
    return index >= 0 ? compiler->pack.engine->kinds[index] : NULL;
}

bool draft_read_envelope(Compiler *compiler, Draft *draft) {
    static const char *const keys[] = {"doc",    "blocks",  "groups", "variants",
                                       "studio", "$schema", NULL};
    Reader *reader = &draft->reader;
    json_t *root = draft->home.root;
    if (!json_is_object(root)) {
        return reader_report_type(reader, NULL, root, "an object");
    }
    if (!json_object_get(root, "doc") && json_object_get(root, "tilesets")) {
        draft_report_missing(reader, NULL, NULL, "a document", "doc",
                             "This looks like a Tiled map: use `kiln import tiled`.");
        return false;
    }
    if (!json_object_get(root, "doc") && json_object_get(root, "tape")) {
        draft_report_missing(reader, NULL, NULL, "a document", "doc",
                             "This is a tape: give it after --tape.");
        return false;
    }
    draft->document->kind = read_kind(compiler, reader, root);
    reader_read_record(reader, NULL, root, &KilnHeader_type, &draft->document->header, "a document",
                       compiler_keys(compiler, keys));

    json_t *studio = json_object_get(root, "studio");
    json_t *schema = json_object_get(root, "$schema");
    if (studio && !json_is_object(studio)) {
        reader_report_type(reader, &(Path){NULL, "studio"}, studio, "an object");
    }
    if (schema && !json_is_string(schema)) {
        reader_report_type(reader, &(Path){NULL, "$schema"}, schema, "a string");
    }
    json_t *groups = json_object_get(root, "groups");
    const KilnKind *kind = draft->document->kind;
    if (!kind || (groups && !check_groups(reader, groups))) {
        return false;
    }
    if (kind->groups) {
        draft->document->groups = canonical_text(reader->arena, groups);
    } else if (!json_object_get(root, "blocks")) {
        draft_report_missing(reader, NULL, root, "a document", "blocks",
                             "Add \"blocks\": a list. `kiln new --list` shows templates.");
        draft->incomplete = true;
    }
    return true;
}
