// Reads records and lists, and reports keys and choices that are not known.
#include "author/reader.h"

#include "document/value.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_EXCERPT = 60 };

const char *path_text(KilnArena *arena, const Path *path) {
    if (!path) {
        return "";
    }
    const char *parent = path_text(arena, path->parent);
    return path->key ? pointer_to_key(arena, parent, path->key)
                     : kiln_arena_print(arena, "%s/%zu", parent, path->index);
}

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
    if (!diagnostics_full(reader->diagnostics)) {
        diagnostic.path = path_text(reader->arena, path);
        diagnostic.found = found ? json_excerpt(reader->arena, found) : diagnostic.found;
    }
    return scope_report(reader->scope, diagnostic, reader->diagnostics);
}

void reader_mark_unread(Reader *reader, KilnPlace place) {
    reader->unread =
        kiln_arena_grow(reader->arena, reader->unread, reader->unread_count, sizeof place);
    reader->unread[reader->unread_count++] = place;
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

static int index_of(const char *const *known, const char *word) {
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
        if (index_of(known, key) < 0) {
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
    int index = index_of(known, word);
    if (index >= 0) {
        return index;
    }
    Diagnostic diagnostic = {.code = json_is_string(json) ? code : "wrong-type"};
    diagnostic.message = kiln_arena_print(reader->arena, "there is no %s \"%s\"", what,
                                          json_excerpt(reader->arena, json));
    diagnostic.repair.value = suggest(reader, word, known, &diagnostic);
    reader_report(reader, path, json, diagnostic);
    return diagnostic.repair.value ? index_of(known, diagnostic.repair.value) : -1;
}

static bool read_value(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                       const KilnType *type, void *value);

static void read_item(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                      const KilnType *type, void *value) {
    if (!read_value(reader, path, json, field, type, value)) {
        KilnField stand_in = {.type = type};
        memset(value, 0, type->size);
        kiln_field_reset(&stand_in, value);
        reader_mark_unread(reader, (KilnPlace){value, type->size});
    }
}

// One item past the limit is enough for the validator to refuse it, and bounds the memory.
static uint32_t capped_count(const KilnField *field, size_t count) {
    return count > field->most ? field->most + 1 : (uint32_t)count;
}

static bool read_list(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                      const KilnType *type, void *value) {
    bool lone = !json_is_array(json);
    if (lone && !field->lone) {
        return reader_report_type(reader, path, json, "a list");
    }
    uint32_t count = lone ? 1 : capped_count(field, json_array_size(json));
    void *items = kiln_arena_alloc(reader->arena, count, type->item->size);
    for (uint32_t i = 0; i < count; i++) {
        read_item(reader, lone ? path : &(Path){path, NULL, i},
                  lone ? json : json_array_get(json, i), field, type->item,
                  KILN_OFFSET(items, i * type->item->size));
    }
    kiln_list_set(value, (KilnList){items, count});
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const KilnName *)a, *(const KilnName *)b);
}

static bool read_table(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                       const KilnType *type, void *value) {
    if (!json_is_object(json)) {
        return reader_report_type(reader, path, json, "an object");
    }
    uint32_t count = capped_count(field, json_object_size(json));
    size_t size = type->item->size;
    void *items = kiln_arena_alloc(reader->arena, count, size);
    void *member = json_object_iter(json);
    for (uint32_t i = 0; i < count; i++, member = json_object_iter_next(json, member)) {
        *(KilnName *)KILN_OFFSET(items, i * size) =
            kiln_arena_print(reader->arena, "%s", json_object_iter_key(member));
    }
    qsort(items, count, size, compare_names);

    const KilnField *column = &type->item->fields[1];
    for (uint32_t i = 0; i < count; i++) {
        const KilnName *item = KILN_OFFSET(items, i * size);
        read_item(reader, &(Path){path, *item}, json_object_get(json, *item), column, column->type,
                  KILN_OFFSET(item, column->offset));
    }
    kiln_list_set(value, (KilnList){items, count});
    return true;
}

static bool read_pair(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                      KilnVec2 *pair) {
    if (json_array_size(json) != 2) {
        return reader_report_type(reader, path, json, "a list of two values, [x, y]");
    }
    read_item(reader, &(Path){path, NULL, 0}, json_array_get(json, 0), field, &KilnFix_type,
              &pair->x);
    read_item(reader, &(Path){path, NULL, 1}, json_array_get(json, 1), field, &KilnFix_type,
              &pair->y);
    return true;
}

static bool read_enum(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                      const KilnType *type, void *value) {
    const char **names = KILN_NEW(reader->arena, const char *, type->count + 1);
    for (uint32_t i = 0; i < type->count; i++) {
        names[i] = type->choices[i].name;
    }
    int32_t index = reader_read_choice(reader, path, json, names, "unknown-value", field->name);
    if (index >= 0) {
        memcpy(value, &index, sizeof index);
    }
    return index >= 0;
}

static bool read_value(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                       const KilnType *type, void *value) {
    switch (type->kind) {
    case KILN_TYPE_RECORD:
        if (!json_is_object(json)) {
            return reader_report_type(reader, path, json, "an object");
        }
        reader_read_record(reader, path, json, type, value, field->name, NULL);
        return true;
    case KILN_TYPE_LIST:
        return read_list(reader, path, json, field, type, value);
    case KILN_TYPE_TABLE:
        return read_table(reader, path, json, field, type, value);
    case KILN_TYPE_OPTIONAL:
        *(bool *)value = read_value(reader, path, json, field, type->item,
                                    KILN_OFFSET(value, type->item_offset));
        return *(bool *)value;
    case KILN_TYPE_VEC2:
        return read_pair(reader, path, json, field, value);
    case KILN_TYPE_ENUM:
        return read_enum(reader, path, json, field, type, value);
    case KILN_TYPE_QUANTITY:
    case KILN_TYPE_WIRE:
    case KILN_TYPE_VALUE:
    case KILN_TYPE_ACTION:
    case KILN_TYPE_TARGET:
        return reader_read_wired(reader, path, json, field, value);
    default:
        return reader_read_leaf(reader, path, json, field, value);
    }
}

const char *kinds_with_field(KilnArena *arena, const KilnType *record, const KilnField *field) {
    const KilnType *tag = record->fields[0].type;
    const char *names = "";
    for (uint32_t i = 0; i < tag->count; i++) {
        if (field->only & KILN_KIND(i)) {
            names =
                kiln_arena_print(arena, "%s%s%s", names, *names ? ", " : "", tag->choices[i].name);
        }
    }
    return names;
}

static void report_wrong_kind(Reader *reader, const Path *path, const KilnType *type,
                              const void *record, const KilnField *field) {
    const KilnField *tag = &type->fields[0];
    int32_t kind;
    memcpy(&kind, KILN_OFFSET(record, tag->offset), sizeof kind);
    Diagnostic diagnostic = {.code = "unknown-key", .found = field->name};
    if (!diagnostics_full(reader->diagnostics)) {
        diagnostic.message = kiln_arena_print(reader->arena, "the %s \"%s\" has no %s", tag->name,
                                              tag->type->choices[kind].name, field->name);
        diagnostic.hint = kiln_arena_print(reader->arena, "Remove it, or set \"%s\" to one of: %s.",
                                           tag->name, kinds_with_field(reader->arena, type, field));
    }
    reader_report(reader, path, NULL, diagnostic);
}

const KilnField *record_field(const KilnType *type, const char *name) {
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        if (strcmp(field->name, name) == 0) {
            return field;
        }
    }
    return NULL;
}

static const char *const *record_keys(KilnArena *arena, const KilnType *type,
                                      const char *const *others) {
    const char **keys = NULL;
    size_t count = 0;
    do {
        keys = kiln_arena_grow(arena, keys, count, sizeof *keys);
        keys[count] = count < type->count ? type->fields[count].name
                      : others            ? others[count - type->count]
                                          : NULL;
    } while (keys[count++]);
    return keys;
}

// Gives a bit for each field that a misspelt key stands for.
static uint64_t report_unknown_keys(Reader *reader, const Path *path, json_t *object,
                                    const KilnType *type, const char *owner,
                                    const char *const *others) {
    const char *const *known = NULL;
    uint64_t misspelt = 0;
    for (void *next = json_object_iter(object); next; next = json_object_iter_next(object, next)) {
        const char *key = json_object_iter_key(next);
        if (record_field(type, key) || index_of(others, key) >= 0) {
            continue;
        }
        known = known ? known : record_keys(reader->arena, type, others);
        const char *meant = reader_report_key(reader, &(Path){path, key}, object, known, owner);
        const KilnField *field = meant ? record_field(type, meant) : NULL;
        misspelt |= field ? (uint64_t)1 << (field - type->fields) : 0;
    }
    return misspelt;
}

void reader_read_record(Reader *reader, const Path *path, json_t *object, const KilnType *type,
                        void *record, const char *owner, const char *const *others) {
    uint64_t misspelt = report_unknown_keys(reader, path, object, type, owner, others);
    bool kind_known = true;
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        void *value = KILN_OFFSET(record, field->offset);
        json_t *json = json_object_get(object, field->name);
        Path child = {path, field->name};
        size_t errors = reader->diagnostics->errors;
        bool applies = kiln_field_applies(field, type, record);
        bool uncertain = (misspelt >> i & 1) || (field->only && !kind_known);

        if (json && applies && !uncertain &&
            read_value(reader, &child, json, field, field->type, value)) {
            continue;
        }
        if (json && !applies && !uncertain) {
            report_wrong_kind(reader, &child, type, record, field);
        } else if (!json && applies && !uncertain && kiln_field_required(field)) {
            reader_report_missing(reader, path, owner, field->name, field->doc);
        }
        memset(value, 0, field->type->size);
        kiln_field_reset(field, value);
        if (uncertain || reader->diagnostics->errors > errors) {
            reader_mark_unread(reader, (KilnPlace){value, field->type->size});
            kind_known &= i > 0;
        }
    }
}
