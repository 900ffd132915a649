// The problems found in users' input, in the form that every command reports them.
#ifndef KILN_AUTHOR_DIAGNOSTICS_H
#define KILN_AUTHOR_DIAGNOSTICS_H

#include "kiln/core.h"

#include <jansson.h>

enum { MAX_DIAGNOSTICS = 50 };

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

// The one right repair, at the diagnostic's path. At most one member is set.
typedef struct Repair {
    const char *value; // Replaces the value with this string.
    const char *json;  // Replaces the value with this JSON.
    const char *key;   // Renames the key.
} Repair;

// Strings are not copied: they are literals, or live in the list's arena. Only `code` and
// `message` are required.
typedef struct Diagnostic {
    Severity severity;
    const char *code; // Such as "out-of-range".
    const char *file;
    int line, column;  // From 1, in characters. 0 when there is no place in the text.
    const char *path;  // A JSON Pointer.
    uint32_t position; // Within a formula's text, in characters from 1. 0 for anything else.
    const char *found, *allowed;
    const char *message; // A lower-case clause with no full stop.
    const char *hint;    // Whole sentences that say what to do.
    Repair repair;
    const char *text; // The file's contents, for showing the line.
} Diagnostic;

typedef struct Diagnostics {
    KilnArena *arena;
    Diagnostic items[MAX_DIAGNOSTICS];
    size_t count;
    size_t errors, warnings; // Including those past MAX_DIAGNOSTICS.
    size_t repeats;          // Errors that were left out, as they had been given already.
} Diagnostics;

// Returns false, so that a function may report a problem and fail in one statement.
bool diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic);

// Whether more will only be counted, and so are not worth describing.
bool diagnostics_full(const Diagnostics *diagnostics);

const Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics); // Or NULL.

// By file, in the order first reported, then by place.
void diagnostics_sort(Diagnostics *diagnostics);

// The repair as a JSON Patch, or NULL when there is none.
json_t *diagnostic_patch(const Diagnostic *diagnostic);

json_t *diagnostics_to_json(const Diagnostics *diagnostics);

// The reverse, for showing another process's diagnostics. Their repairs are left out.
void diagnostics_add_json(Diagnostics *diagnostics, const json_t *list);

// File names and quoted input may hold any bytes, and JSON only UTF-8: the rest become "?".
json_t *json_text(KilnArena *arena, const char *text);

// An arena for the tools. It never returns NULL: with no memory left, it ends the process.
KilnArena tool_arena(void);
_Noreturn void exit_out_of_memory(void);

#endif
