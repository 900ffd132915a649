// Reports what cannot be read, and suggests what an unknown key or choice was meant to be.
#include "author/reader.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_EXCERPT = 60 };

static const char *shorten(KilnArena *arena, const char *text) {
    int length = (int)strnlen(text, LONGEST_EXCERPT);
    while ((text[length] & 0xc0) == 0x80) {
        length--;
    }
    return kiln_arena_print(arena, "%.*s%s", length, text, text[length] ? "..." : "");
}

const char *json_excerpt(KilnArena *arena, const json_t *json) {
    if (json_is_string(json)) {
        return shorten(arena, json_string_value(json));
    }
    char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    const char *excerpt = shorten(arena, text ? text : "");
    free(text);
    return excerpt;
}

bool reader_report(Reader *reader, const Path *path, const json_t *found, Diagnostic diagnostic) {
    reader->errors++;

    // In a group it may prove to be no error, which matters only while there is no other.
    if (diagnostics_full(reader->diagnostics) &&
        (!reader->scope->outer || reader->diagnostics->errors > 0)) {
        return diagnostics_add(reader->diagnostics, diagnostic);
    }
    diagnostic.found = found ? json_excerpt(reader->arena, found) : diagnostic.found;
    Spot spot = scope_locate(reader->scope, path_text(reader->arena, path), reader->arena);
    return scope_report(reader->scope, spot, false, diagnostic, reader->diagnostics);
}

void reader_mark_unread(Reader *reader, KilnPlace place) {
    reader->unread =
        kiln_arena_grow(reader->arena, reader->unread, reader->unread_count, sizeof place);
    reader->unread[reader->unread_count++] = place;
}

bool reader_left_unread(const Reader *reader, const void *address) {
    for (size_t i = 0; i < reader->unread_count; i++) {
        if ((uintptr_t)address - (uintptr_t)reader->unread[i].address < reader->unread[i].size) {
            return true;
        }
    }
    return false;
}

bool reader_report_type(Reader *reader, const Path *path, const json_t *json,
                        const char *expected) {
    static const char *const sorts[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    Diagnostic diagnostic = {.code = "wrong-type", .allowed = expected};
    if (!diagnostics_full(reader->diagnostics)) {
        const char *name = !path       ? "a document"
                           : path->key ? shorten(reader->arena, path->key)
                                       : "this";
        diagnostic.message = kiln_arena_print(reader->arena, "%s must be %s", name, expected);
        diagnostic.hint =
            kiln_arena_print(reader->arena, "It is %s here.%s", sorts[json_typeof(json)],
                             json_is_null(json) ? " For a default, leave the key out." : "");
    }
    return reader_report(reader, path, json, diagnostic);
}

int word_index(const char *const *known, const char *word) {
    for (int i = 0; known && known[i]; i++) {
        if (strcmp(known[i], word) == 0) {
            return i;
        }
    }
    return -1;
}

// Fills in `allowed` and the hint. Gives the word that was meant, if only one can have been.
static const char *suggest(Reader *reader, const char *word, const char *const *known,
                           Diagnostic *diagnostic) {
    if (diagnostics_full(reader->diagnostics)) {
        return NULL;
    }
    KilnGuess guess = {.word = word};
    const char *listed = "";
    for (size_t i = 0; known[i]; i++) {
        kiln_guess_offer(&guess, known[i]);
        listed = kiln_arena_print(reader->arena, "%s%s%s", listed, i ? ", " : "", known[i]);
    }
    diagnostic->allowed = listed;
    diagnostic->hint = guess.best
                           ? kiln_arena_print(reader->arena, "Did you mean \"%s\"?%s", guess.best,
                                              guess.distance == 0 ? " Letter case matters." : "")
                           : kiln_arena_print(reader->arena, "Use one of: %s.", listed);
    return guess.doubtful ? NULL : guess.best;
}

const char *reader_report_key(Reader *reader, const Path *path, const json_t *object,
                              const char *const *known, const char *owner) {
    Diagnostic diagnostic = {.code = "unknown-key", .found = shorten(reader->arena, path->key)};
    diagnostic.message =
        kiln_arena_print(reader->arena, "%s has no key \"%s\"", owner, diagnostic.found);
    const char *meant = suggest(reader, path->key, known, &diagnostic);
    diagnostic.repair.key = meant && !json_object_get(object, meant) ? meant : NULL;
    reader_report(reader, path, NULL, diagnostic);
    return diagnostic.repair.key;
}

bool reader_check_keys(Reader *reader, const Path *path, json_t *object, const char *const *known,
                       const char *owner) {
    bool sound = true;
    for (void *next = json_object_iter(object); next; next = json_object_iter_next(object, next)) {
        const char *key = json_object_iter_key(next);
        if (word_index(known, key) < 0) {
            reader_report_key(reader, &(Path){path, key}, object, known, owner);
            sound = false;
        }
    }
    return sound;
}

bool reader_report_missing(Reader *reader, const Path *path, const char *owner, const char *key,
                           const char *meaning) {
    Diagnostic diagnostic = {.code = "missing-key"};
    if (!diagnostics_full(reader->diagnostics)) {
        diagnostic.message = kiln_arena_print(reader->arena, "%s needs \"%s\"", owner, key);
        diagnostic.hint = kiln_arena_print(reader->arena, "Add \"%s\": %s", key, meaning);
    }
    return reader_report(reader, path, NULL, diagnostic);
}

int reader_read_choice(Reader *reader, const Path *path, const json_t *json,
                       const char *const *known, const char *code, const char *what) {
    const char *word = json_is_string(json) ? json_string_value(json) : "";
    int index = word_index(known, word);
    if (index >= 0) {
        return index;
    }
    Diagnostic diagnostic = {.code = json_is_string(json) ? code : "wrong-type"};
    diagnostic.message = kiln_arena_print(reader->arena, "there is no %s \"%s\"", what,
                                          json_excerpt(reader->arena, json));
    diagnostic.repair.value = suggest(reader, word, known, &diagnostic);
    reader_report(reader, path, json, diagnostic);
    return diagnostic.repair.value ? word_index(known, diagnostic.repair.value) : -1;
}
