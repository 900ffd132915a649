// Reads users' files, and finds places in them.
#ifndef KILN_AUTHOR_SOURCE_H
#define KILN_AUTHOR_SOURCE_H

#include "author/diagnostics.h"

#include <stdio.h>

enum { MAX_DOCUMENT_MEGABYTES = 16, MAX_JSON_DEPTH = 64 };

typedef struct Source {
    const char *file; // As the user named it.
    const char *text; // After any UTF-8 byte order mark, and followed by a zero byte.
    size_t size;
    bool marked;                   // The file had that mark.
    const struct Setting *setting; // For a compiler. Usually NULL.
} Source;

// Reads a whole file, or stdin for "-", into the diagnostics' arena. Reports a file that is
// missing, unreadable or over the limit.
bool source_read(Source *source, const char *file, size_t megabytes, Diagnostics *diagnostics);

// The same from an open stream, which `file` names in messages. With none, it reports errno.
bool source_read_stream(Source *source, FILE *stream, const char *file, size_t megabytes,
                        Diagnostics *diagnostics);

// The caller owns the result. On bad JSON it reports the cause and the place, and gives NULL.
json_t *source_parse_json(const Source *source, Diagnostics *diagnostics);

// Adds a diagnostic at a byte offset, filling in its file, line and column. Returns false.
bool source_report_at(const Source *source, size_t offset, Diagnostic diagnostic,
                      Diagnostics *diagnostics);

typedef struct Span {
    size_t start, end;
} Span;

// Where a value or its key lies in a source that parses, or else its nearest parent that exists.
Span source_find(const Source *source, const char *pointer, bool key_wanted, KilnArena *arena);

// Adds a diagnostic at its path in a JSON source. It points at the key when the repair renames one
// or the code is "unknown-key", and into a string when it has a position. Returns false.
bool source_report(const Source *source, Diagnostic diagnostic, Diagnostics *diagnostics);

// JSON Pointers: a child of `parent`, escaped, and the value that one names, or NULL.
const char *pointer_to_key(KilnArena *arena, const char *parent, const char *key);
json_t *pointer_get(json_t *root, const char *pointer, KilnArena *arena);

// Reads the first step of a non-empty pointer, unescaped, and moves past it.
const char *pointer_step(KilnArena *arena, const char **pointer);

#endif
