// Reads what a document says of itself: its kind and its header.
#include "author/draft.h"
#include "document/engine.h"

#include <string.h>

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

// The keys of a document that are not its header's.
static const char *const *other_keys(const KilnEngine *engine, KilnArena *arena) {
    static const char *const fixed[] = {"doc", "blocks", "studio", "$schema"};
    size_t count = KILN_COUNT(fixed);
    const char **keys = KILN_NEW(arena, const char *, count + engine->block_count + 1);
    memcpy(keys, fixed, sizeof fixed);
    for (uint32_t i = 0; i < engine->block_count; i++) {
        if (engine->blocks[i]->section) {
            keys[count++] = engine->blocks[i]->section;
        }
    }
    return keys;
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

bool draft_read_envelope(const Compiler *compiler, Draft *draft) {
    Reader *reader = &draft->reader;
    json_t *root = draft->scope.root;
    if (!json_is_object(root)) {
        return reader_report_type(reader, NULL, root, "an object");
    }
    if (!json_object_get(root, "doc") && json_object_get(root, "tilesets")) {
        draft_report_missing(reader, NULL, NULL, "a document", "doc",
                             "This looks like a Tiled map: use `kiln import tiled`.");
        return false;
    }
    draft->document->kind = read_kind(compiler, reader, root);
    draft->document->groups = "{}";
    reader_read_record(reader, NULL, root, &KilnHeader_type, &draft->document->header, "a document",
                       other_keys(compiler->pack.engine, reader->arena));

    json_t *studio = json_object_get(root, "studio");
    json_t *schema = json_object_get(root, "$schema");
    if (studio && !json_is_object(studio)) {
        reader_report_type(reader, &(Path){NULL, "studio"}, studio, "an object");
    }
    if (schema && !json_is_string(schema)) {
        reader_report_type(reader, &(Path){NULL, "$schema"}, schema, "a string");
    }
    return draft->document->kind != NULL;
}
