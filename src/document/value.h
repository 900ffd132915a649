// What the type tables say about a value: its default, its range, its parts and its path.
#ifndef KILN_DOCUMENT_VALUE_H
#define KILN_DOCUMENT_VALUE_H

#include "kiln/block.h"

// Every list type is laid out like this one. Copy it in and out, as C forbids the cast.
typedef struct KilnList {
    const void *items;
    uint32_t count;
} KilnList;

KilnList kiln_list_get(const void *value);
void kiln_list_set(void *value, KilnList list);

#define KILN_OFFSET(pointer, offset) ((void *)((uint8_t *)(pointer) + (offset)))

// The type inside any lists and optionals.
const KilnType *kiln_type_inner(const KilnType *type);

KilnUnit kiln_field_unit(const KilnField *field);

// The bounds as an author writes them, and as they are in memory.
const char *kiln_field_min_text(const KilnField *field);
const char *kiln_field_max_text(const KilnField *field);
void kiln_field_range(const KilnField *field, int32_t *min, int32_t *max);

bool kiln_field_required(const KilnField *field);

// Whether a record of this kind has the field.
bool kiln_field_applies(const KilnField *field, const KilnType *type, const void *record);

// Reads a value that has no parts from a descriptor's own text. The text is not copied.
bool kiln_value_parse(const KilnField *field, const char *text, void *value);

// A constant of the field's unit and range.
KilnValue kiln_value_constant(const KilnField *field, int32_t constant);

// Gives a zeroed field its default. A required one is left as an empty value of its type.
void kiln_field_reset(const KilnField *field, void *value);
void kiln_record_reset(const KilnType *type, void *record);

bool kiln_field_is_default(const KilnField *field, const void *value);

// Calls `visit` for a record's fields that apply, and for everything within them, outside first.
typedef void KilnVisit(void *context, const KilnField *field, const KilnType *type, void *value);
void kiln_record_walk(const KilnType *type, const void *record, KilnVisit *visit, void *context);

// The same for one field's value.
void kiln_field_walk(const KilnField *field, void *value, KilnVisit *visit, void *context);

// The JSON Pointer of a place within a record, or NULL when it is not there.
const char *kiln_record_path(KilnArena *arena, const KilnType *type, const void *record,
                             KilnPlace place);

// Whether the text is a valid KilnName, or dotted KilnNames.
bool kiln_is_name(const char *text, bool dotted);

// Whether it could be a block's id, a dot and one more name.
bool kiln_is_path(const char *text);

enum { KILN_MAX_NAME_LENGTH = 96 };

// A row states its range and its default as text, which is slow to read for each of a thousand
// values. Whoever keeps what they have read finds a row's place in their table with this.
enum { KILN_ROWS_KEPT = 128 };

static inline size_t kiln_row_place(const KilnField *field) {
    return (uintptr_t)field / sizeof *field % KILN_ROWS_KEPT;
}

#endif
