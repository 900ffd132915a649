// What an import of motion or art tells the user: what it chose, what it mapped and what it left
// out.
#ifndef KILN_IMPORT_NOTES_H
#define KILN_IMPORT_NOTES_H

#include "author/diagnostics.h"

#include <stdio.h>

typedef struct Notes {
    const char *file;
    KilnArena *arena;
    Diagnostics *diagnostics;
    json_t *choices, *mapped, *skipped;
} Notes;

Notes notes_begin(const char *file, Diagnostics *diagnostics);
void notes_release(Notes *notes);

void note_choice(Notes *notes, const char *about, const char *why, const char *format, ...)
    KILN_PRINTF(4);
void note_mapped(Notes *notes, const char *what, const char *as);
void note_skipped(Notes *notes, const char *what, size_t count, const char *why); // Unless none.

// For a person to read.
void notes_print(const Notes *notes, FILE *out);

// Reports an error in the file. Returns false.
bool note_error(Notes *notes, const char *code, const char *hint, const char *format, ...)
    KILN_PRINTF(4);

#endif
