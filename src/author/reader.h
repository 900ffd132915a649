// Reads JSON into the structs that type tables describe. It reports what cannot be read, and
// leaves ranges, counts and references to the validator.
#ifndef KILN_AUTHOR_READER_H
#define KILN_AUTHOR_READER_H

#include "author/scope.h"
#include "base/text.h"
#include "kiln/block.h"

typedef struct Reader {
    const Scope *scope; // Of what is being read.
    Diagnostics *diagnostics;
    KilnArena *arena;
    size_t errors; // With those that were left out as repeats.

    // Values that hold stand-ins, because the JSON for them was wrong or missing.
    KilnPlace *unread;
    size_t unread_count;
} Reader;

// Fills in the diagnostic's place, and `found` from the JSON if there is any. Returns false.
bool reader_report(Reader *reader, const Path *path, const json_t *found, Diagnostic diagnostic);

void reader_mark_unread(Reader *reader, KilnPlace place);
bool reader_left_unread(const Reader *reader, const void *address);

// Reports a key that is not one of `known`, which ends with NULL. Returns the one meant, if any.
const char *reader_report_key(Reader *reader, const Path *path, const json_t *object,
                              const char *const *known, const char *owner);

// Reports each key of the object that is not one of `known`. Returns whether there was none.
bool reader_check_keys(Reader *reader, const Path *path, json_t *object, const char *const *known,
                       const char *owner);

// Reports that `owner`, such as "a formula", lacks a key. Returns false.
bool reader_report_missing(Reader *reader, const Path *path, const char *owner, const char *key,
                           const char *meaning);

// Reads a string that must be one of `known`. A near miss is reported, and read as what was meant.
// Returns the index, or -1.
int reader_read_choice(Reader *reader, const Path *path, const json_t *json,
                       const char *const *known, const char *code, const char *what);

// `object` may be NULL. Keys in `others`, which ends with NULL, are the caller's to read.
void reader_read_record(Reader *reader, const Path *path, json_t *object, const KilnType *type,
                        void *record, const char *owner, const char *const *others);

// Reads some of a block's parameters into `changes`, and gives a bit for the row of each.
uint64_t reader_read_changes(Reader *reader, const Path *path, json_t *object,
                             const KilnBlock *block, const void *params, void *changes);

// Reads a value that has no parts. Reports and returns false when it cannot.
bool reader_read_leaf(Reader *reader, const Path *path, const json_t *json, const KilnField *field,
                      void *value);

// The same for a number of the field's unit, and for the types of kiln/wiring.h.
bool reader_read_number(Reader *reader, const Path *path, const json_t *json,
                        const KilnField *field, int32_t *value);
bool reader_read_wired(Reader *reader, const Path *path, json_t *json, const KilnField *field,
                       void *value);

// Reports that the value must be `expected`, such as "a list". Returns false.
bool reader_report_type(Reader *reader, const Path *path, const json_t *json, const char *expected);

// A short form of a value, for a diagnostic's `found`.
const char *json_excerpt(KilnArena *arena, const json_t *json);

// The place of a word in a list that ends with NULL, or -1. The list may be NULL.
int word_index(const char *const *known, const char *word);

// The names of an enum's values, and then NULL.
const char *const *choice_names(KilnArena *arena, const KilnType *type);

// NULL when the record has no such field.
const KilnField *record_field(const KilnType *type, const char *name);

// The names of a record's kinds that have the field, joined by commas.
const char *kinds_with_field(KilnArena *arena, const KilnType *record, const KilnField *field);

#endif
