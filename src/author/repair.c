// Makes the repairs that diagnostics carry, in the text, so that the author's layout survives.
#include "author/compile.h"

#include <stdlib.h>
#include <string.h>

typedef struct Edit {
    Span span;
    const Diagnostic *diagnostic;
} Edit;

static int compare_edits(const void *first, const void *second) {
    size_t a = ((const Edit *)first)->span.start;
    size_t b = ((const Edit *)second)->span.start;
    return (a > b) - (a < b);
}

// Two misspellings of one key must not both become it.
static bool is_taken(const Edit *edits, size_t count, const Diagnostic *diagnostic) {
    size_t parent = (size_t)(strrchr(diagnostic->path, '/') - diagnostic->path) + 1;
    for (size_t i = 0; i < count; i++) {
        const Diagnostic *other = edits[i].diagnostic;
        if (other->repair.key && strcmp(other->repair.key, diagnostic->repair.key) == 0 &&
            strncmp(other->path, diagnostic->path, parent) == 0 &&
            !strchr(other->path + parent, '/')) {
            return true;
        }
    }
    return false;
}

static const char *replacement(KilnArena *arena, const Repair *repair) {
    if (repair->json) {
        return repair->json;
    }
    json_t *string = json_string(repair->key ? repair->key : repair->value);
    size_t size = json_dumpb(string, NULL, 0, JSON_ENCODE_ANY);
    char *text = KILN_NEW(arena, char, size + 1);
    json_dumpb(string, text, size, JSON_ENCODE_ANY);
    json_decref(string);
    return text;
}

Source repair_source(const Source *source, const Diagnostics *diagnostics, size_t *repairs) {
    KilnArena *arena = diagnostics->arena;
    Edit edits[MAX_DIAGNOSTICS];
    size_t count = 0;
    size_t capacity = source->size + 1;
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *diagnostic = &diagnostics->items[i];
        const Repair *repair = &diagnostic->repair;
        bool wanted =
            repair->key ? !is_taken(edits, count, diagnostic) : repair->value || repair->json;
        if (wanted && diagnostic->text == source->text) {
            edits[count++] =
                (Edit){source_find(source, diagnostic->path, repair->key, arena), diagnostic};
            capacity += strlen(replacement(arena, repair));
        }
    }
    qsort(edits, count, sizeof *edits, compare_edits);

    char *text = KILN_NEW(arena, char, capacity);
    char *end = text;
    size_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        if (edits[i].span.start >= copied) {
            end = stpncpy(end, source->text + copied, edits[i].span.start - copied);
            end = stpcpy(end, replacement(arena, &edits[i].diagnostic->repair));
            copied = edits[i].span.end;
            ++*repairs;
        }
    }
    end = stpcpy(end, source->text + copied);
    return (Source){source->file, text, (size_t)(end - text)};
}
