// Reads records, lists and the other values that have parts.
#include "author/reader.h"
#include "document/value.h"

#include <stdlib.h>
#include <string.h>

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

const char *const *choice_names(KilnArena *arena, const KilnType *type) {
    const char **names = KILN_NEW(arena, const char *, type->count + 1);
    for (uint32_t i = 0; i < type->count; i++) {
        names[i] = type->choices[i].name;
    }
    return names;
}

static bool read_enum(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                      const KilnType *type, void *value) {
    const char *const *names = choice_names(reader->arena, type);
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
        if (record_field(type, key) || word_index(others, key) >= 0) {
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
        size_t errors = reader->errors;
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
        if (uncertain || reader->errors > errors) {
            reader_mark_unread(reader, (KilnPlace){value, field->type->size});
            kind_known &= i > 0;
        }
    }
}

uint64_t reader_read_changes(Reader *reader, const Path *path, json_t *object,
                             const KilnBlock *block, const void *params, void *changes) {
    const KilnType *type = block->params;
    report_unknown_keys(reader, path, object, type, block->name, NULL);
    uint64_t rows = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const KilnField *field = &type->fields[i];
        json_t *json = json_object_get(object, field->name);
        Path child = {path, field->name};
        if (json && !kiln_field_applies(field, type, params)) {
            report_wrong_kind(reader, &child, type, params, field);
        } else if (json && read_value(reader, &child, json, field, field->type,
                                      KILN_OFFSET(changes, field->offset))) {
            rows |= (uint64_t)1 << i;
        }
    }
    return rows;
}
