#include "author/diagnostics.h"

#include "author/member.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_TOOL_FAILURE = 3, MOST_REPEATS = 2000 };

bool diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic) {
    diagnostics->errors += diagnostic.severity == SEVERITY_ERROR;
    diagnostics->warnings += diagnostic.severity == SEVERITY_WARNING;
    if (!diagnostics_full(diagnostics)) {
        diagnostics->items[diagnostics->count++] = diagnostic;
    }
    return false;
}

bool diagnostics_full(const Diagnostics *diagnostics) {
    return diagnostics->count == MAX_DIAGNOSTICS || diagnostics->repeats >= MOST_REPEATS;
}

const Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->count; i++) {
        if (diagnostics->items[i].severity == SEVERITY_ERROR) {
            return &diagnostics->items[i];
        }
    }
    return NULL;
}

static bool same_file(const Diagnostic *a, const Diagnostic *b) {
    return a->file && b->file && strcmp(a->file, b->file) == 0;
}

static bool comes_before(const Diagnostic *a, const Diagnostic *b) {
    return a->line < b->line || (a->line == b->line && a->column < b->column);
}

void diagnostics_sort(Diagnostics *diagnostics) {
    Diagnostic *items = diagnostics->items;
    for (size_t i = 1; i < diagnostics->count; i++) {
        Diagnostic moved = items[i];
        size_t place = i;
        for (size_t j = 0; j < i; j++) {
            if (same_file(&moved, &items[j])) {
                place = comes_before(&moved, &items[j]) ? j : j + 1;
                if (place == j) {
                    break;
                }
            }
        }
        memmove(&items[place + 1], &items[place], (i - place) * sizeof *items);
        items[place] = moved;
    }
}

json_t *diagnostic_patch(const Diagnostic *diagnostic) {
    const Repair *repair = &diagnostic->repair;
    const char *path = diagnostic->path;
    if (repair->key) {
        size_t parent_length = (size_t)(strrchr(path, '/') - path) + 1;
        return json_pack("[{ss ss ss#+}]", "op", "move", "from", path, "path", path,
                         (int)parent_length, repair->key);
    }
    if (!repair->value && !repair->json) {
        return NULL;
    }
    json_t *value = repair->value ? json_string(repair->value)
                                  : json_loads(repair->json, JSON_DECODE_ANY, NULL);
    return json_pack("[{ss ss so}]", "op", "replace", "path", path, "value", value);
}

json_t *json_text(KilnArena *arena, const char *text) {
    json_t *value = json_string(text);
    if (value) {
        return value;
    }
    char *plain = kiln_arena_copy(arena, text, strlen(text));
    for (char *next = plain; *next; next++) {
        *next = (char)((unsigned char)*next < 0x80 ? *next : '?');
    }
    return json_string(plain);
}

static void set_text(json_t *object, const char *key, const char *text, KilnArena *arena) {
    if (text) {
        json_object_set_new(object, key, json_text(arena, text));
    }
}

json_t *diagnostics_to_json(const Diagnostics *diagnostics) {
    KilnArena *arena = diagnostics->arena;
    json_t *list = json_array();
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *item = &diagnostics->items[i];
        json_t *object = json_object();
        set_text(object, "severity", item->severity == SEVERITY_ERROR ? "error" : "warning", arena);
        set_text(object, "code", item->code, arena);
        set_text(object, "file", item->file, arena);
        if (item->line > 0) {
            json_object_set_new(object, "line", json_integer(item->line));
            json_object_set_new(object, "column", json_integer(item->column));
        }
        set_text(object, "path", item->path, arena);
        if (item->position > 0) {
            json_object_set_new(object, "position", json_integer(item->position));
        }
        set_text(object, "found", item->found, arena);
        set_text(object, "allowed", item->allowed, arena);
        set_text(object, "message", item->message, arena);
        set_text(object, "hint", item->hint, arena);
        json_t *patch = diagnostic_patch(item);
        if (patch) {
            json_object_set_new(object, "fix", patch);
        }
        json_array_append_new(list, object);
    }
    return list;
}

void diagnostics_add_json(Diagnostics *diagnostics, const json_t *list) {
    KilnArena *arena = diagnostics->arena;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *severity = member_copy(arena, item, "severity");
        bool warning = severity && strcmp(severity, "warning") == 0;
        Diagnostic diagnostic = {
            warning ? SEVERITY_WARNING : SEVERITY_ERROR,
            member_copy(arena, item, "code"),
            member_copy(arena, item, "file"),
            (int)json_integer_value(json_object_get(item, "line")),
            (int)json_integer_value(json_object_get(item, "column")),
            member_copy(arena, item, "path"),
            (uint32_t)json_integer_value(json_object_get(item, "position")),
            member_copy(arena, item, "found"),
            member_copy(arena, item, "allowed"),
            member_copy(arena, item, "message"),
            member_copy(arena, item, "hint"),
        };
        if (diagnostic.code && diagnostic.message) {
            diagnostics_add(diagnostics, diagnostic);
        }
    }
}

_Noreturn void exit_out_of_memory(void) {
    fputs("kiln: out of memory\n", stderr);
    _Exit(EXIT_TOOL_FAILURE);
}

static void *allocate_or_exit(void *context, size_t size) {
    (void)context;
    void *memory = malloc(size);
    if (!memory) {
        exit_out_of_memory();
    }
    return memory;
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

KilnArena tool_arena(void) {
    return (KilnArena){.allocator = {.allocate = allocate_or_exit, .release = release}};
}
