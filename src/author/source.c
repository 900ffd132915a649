// Reads a file, and turns offsets and JSON Pointers into lines and columns.
#include "author/source.h"

#include "author/disk.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEGABYTE = 1024 * 1024, READ_SIZE = 64 * 1024 };

// Stops soon after `limit`, so that an endless stream is refused too. The caller frees the text.
static bool read_stream(FILE *stream, size_t limit, char **text, size_t *size) {
    FILE *memory = open_memstream(text, size);
    if (!memory) {
        return false;
    }
    char piece[READ_SIZE];
    size_t total = 0;
    size_t length = 0;
    while (total <= limit && (length = fread(piece, 1, sizeof piece, stream)) > 0) {
        total += fwrite(piece, 1, length, memory);
    }
    bool whole = !ferror(stream) && !ferror(memory);
    return fclose(memory) == 0 && whole;
}

bool source_read_stream(Source *source, FILE *stream, const char *file, size_t megabytes,
                        Diagnostics *diagnostics) {
    KilnArena *arena = diagnostics->arena;
    char *text = NULL;
    size_t size = 0;
    bool read = stream && read_stream(stream, megabytes * MEGABYTE, &text, &size);
    int cause = errno;

    bool fits = size <= megabytes * MEGABYTE;
    if (read && fits) {
        size_t mark = kiln_text_after(text, "\xef\xbb\xbf") ? 3 : 0;
        *source =
            (Source){file, kiln_arena_copy(arena, text + mark, size - mark), size - mark, mark > 0};
    } else if (read) {
        const char *message =
            kiln_arena_print(arena, "the file is over the limit of %zu MB", megabytes);
        diagnostics_add(diagnostics,
                        (Diagnostic){.code = "too-large",
                                     .file = file,
                                     .message = message,
                                     .hint = "Split it, or remove what is not needed."});
    } else {
        const char *message = kiln_arena_print(arena, "cannot read %s: %s", file, strerror(cause));
        diagnostics_add(diagnostics, (Diagnostic){.code = "unreadable",
                                                  .file = file,
                                                  .message = message,
                                                  .hint = "Check the path and its permissions."});
    }
    free(text);
    return read && fits;
}

bool source_read(Source *source, const char *file, size_t megabytes, Diagnostics *diagnostics) {
    if (strcmp(file, "-") == 0) {
        return source_read_stream(source, stdin, file, megabytes, diagnostics);
    }
    if (!disk_check(file, DISK_READ, diagnostics)) {
        return false;
    }
    FILE *stream = disk_fopen(file, "rb");
    bool read = source_read_stream(source, stream, file, megabytes, diagnostics);
    if (stream) {
        fclose(stream);
    }
    return read;
}

bool source_report_at(const Source *source, size_t offset, Diagnostic diagnostic,
                      Diagnostics *diagnostics) {
    if (diagnostics_full(diagnostics)) {
        return diagnostics_add(diagnostics, diagnostic);
    }
    diagnostic.file = source->file;
    diagnostic.text = source->text;
    diagnostic.line = 1;
    diagnostic.column = 1;
    for (size_t i = 0; i < offset && i < source->size; i++) {
        if (source->text[i] == '\n') {
            diagnostic.line++;
            diagnostic.column = 1;
        } else if ((source->text[i] & 0xc0) != 0x80) {
            diagnostic.column++;
        }
    }
    return diagnostics_add(diagnostics, diagnostic);
}

static const char *skip_separators(const char *text) {
    return text + strspn(text, " \t\r\n,:");
}

// The text has been parsed, so brackets and quotes are known to balance.
static const char *skip_value(const char *text) {
    if (!strchr("\"[{", *text)) {
        return text + strcspn(text, " \t\r\n,]}");
    }
    int depth = 0;
    do {
        if (*text == '"') {
            for (text++; *text != '"'; text++) {
                text += *text == '\\';
            }
        }
        depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
        text++;
    } while (depth > 0);
    return text;
}

static bool key_equals(const char *key, const char *name) {
    json_t *parsed = json_loadb(key, (size_t)(skip_value(key) - key), JSON_DECODE_ANY, NULL);
    bool equal = parsed && strcmp(json_string_value(parsed), name) == 0;
    json_decref(parsed);
    return equal;
}

// The member's key, or the array's item, or NULL.
static const char *find_child(const char *parent, const char *name) {
    if (*parent != '{' && *parent != '[') {
        return NULL;
    }
    unsigned long index = strtoul(name, NULL, 10);
    const char *next = skip_separators(parent + 1);
    for (; *next != '}' && *next != ']'; next = skip_separators(skip_value(next))) {
        if (*parent == '[' ? index-- == 0 : key_equals(next, name)) {
            return next;
        }
        if (*parent == '{') {
            next = skip_separators(skip_value(next));
        }
    }
    return NULL;
}

Span source_find(const Source *source, const char *pointer, bool key_wanted, KilnArena *arena) {
    const char *value = skip_separators(source->text);
    const char *key = value;
    while (*pointer) {
        const char *child = find_child(value, pointer_step(arena, &pointer));
        if (!child) {
            break;
        }
        key = child;
        value = *value == '{' ? skip_separators(skip_value(child)) : child;
    }
    const char *start = key_wanted ? key : value;
    return (Span){(size_t)(start - source->text), (size_t)(skip_value(start) - source->text)};
}

// The bytes from a JSON string's opening quote to one of its characters, counted from 1.
static size_t string_offset(const char *quote, uint32_t position) {
    const char *next = quote + 1;
    for (uint32_t i = 1; i < position && *next != '"'; i++) {
        if (*next != '\\') {
            do {
                next++;
            } while ((*next & 0xc0) == 0x80);
        } else if (next[1] != 'u') {
            next += sizeof "\\n" - 1;
        } else {
            bool paired = strchr("dD", next[2]) && strchr("89abAB", next[3]);
            next += (sizeof "\\u0000" - 1) * (paired ? 2 : 1);
        }
    }
    return (size_t)(next - quote);
}

bool source_report(const Source *source, Diagnostic diagnostic, Diagnostics *diagnostics) {
    if (diagnostics_full(diagnostics)) {
        return diagnostics_add(diagnostics, diagnostic);
    }
    bool at_key = diagnostic.repair.key || strcmp(diagnostic.code, "unknown-key") == 0;
    const char *path = diagnostic.path ? diagnostic.path : "";
    Span span = source_find(source, path, at_key, diagnostics->arena);
    if (diagnostic.position > 0 && source->text[span.start] == '"') {
        span.start += string_offset(source->text + span.start, diagnostic.position);
    }
    return source_report_at(source, span.start, diagnostic, diagnostics);
}

const char *pointer_to_key(KilnArena *arena, const char *parent, const char *key) {
    size_t length = strlen(parent);
    char *pointer = KILN_NEW(arena, char, length + 2 * strlen(key) + 2);
    memcpy(pointer, parent, length + 1);
    pointer[length++] = '/';
    for (; *key; key++) {
        if (*key == '~' || *key == '/') {
            pointer[length++] = '~';
            pointer[length++] = *key == '~' ? '0' : '1';
        } else {
            pointer[length++] = *key;
        }
    }
    return pointer;
}

const char *pointer_step(KilnArena *arena, const char **pointer) {
    const char *next = *pointer + 1;
    char *name = KILN_NEW(arena, char, strcspn(next, "/") + 1);
    for (char *end = name; *next && *next != '/'; next++, end++) {
        *end = *next;
        if (*next == '~' && next[1]) {
            *end = *++next == '0' ? '~' : '/';
        }
    }
    *pointer = next;
    return name;
}

json_t *pointer_get(json_t *root, const char *pointer, KilnArena *arena) {
    while (root && *pointer) {
        const char *name = pointer_step(arena, &pointer);
        root = json_is_array(root) ? json_array_get(root, strtoul(name, NULL, 10))
                                   : json_object_get(root, name);
    }
    return root;
}
