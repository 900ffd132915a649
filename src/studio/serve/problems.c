#include "studio/serve/problems.h"

#include "author/member.h"
#include "author/source.h"
#include "trust/digest.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_DIGITS = 16 };

// The pointer, with an item of a list named by its id, or not at all.
static const char *steady_path(const char *pointer, json_t *value, KilnArena *arena) {
    const char *path = "";
    while (pointer && *pointer) {
        const char *step = pointer_step(arena, &pointer);
        if (json_is_array(value)) {
            value = json_array_get(value, strtoul(step, NULL, 10));
            step = member_text(value, "id");
        } else {
            value = json_object_get(value, step);
        }
        path = kiln_arena_print(arena, "%s/%s", path, step ? step : "");
    }
    return path;
}

// Problems that are alike in every way are told apart by their order.
static const char *free_key(const json_t *taken, const char *identity, KilnArena *arena) {
    for (int twin = 0;; twin++) {
        const char *text = kiln_arena_print(arena, "%s\n%d", identity, twin);
        Digest digest = kiln_digest_of((KilnBytes){(const uint8_t *)text, strlen(text)});
        const char *key = kiln_arena_copy(arena, digest.hex, KEY_DIGITS);
        if (!json_object_get(taken, key)) {
            return key;
        }
    }
}

json_t *problems_by_key(const Diagnostics *diagnostics) {
    KilnArena *arena = diagnostics->arena;
    json_t *list = diagnostics_to_json(diagnostics);
    json_t *problems = json_object();
    const char *parsed = NULL;
    json_t *document = NULL;
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *item = &diagnostics->items[i];
        if (item->text != parsed) {
            json_decref(document);
            parsed = item->text;
            document = parsed ? json_loads(parsed, 0, NULL) : NULL;
        }
        const char *identity = kiln_arena_print(
            arena, "%d\n%s\n%s\n%s\n%s", item->severity, item->file ? item->file : "",
            steady_path(item->path, document, arena), item->code, item->message);
        const char *key = free_key(problems, identity, arena);
        json_object_set_new(json_array_get(list, i), "key", json_string(key));
        json_object_set(problems, key, json_array_get(list, i));
    }
    json_decref(document);
    json_decref(list);
    return problems;
}

json_t *problems_apart_from(json_t *problems, const json_t *others) {
    json_t *list = json_array();
    const char *key;
    json_t *problem;
    json_object_foreach(problems, key, problem) {
        if (!json_object_get(others, key)) {
            json_array_append(list, problem);
        }
    }
    return list;
}

void problems_count(json_t *problems, json_t *object) {
    json_int_t errors = 0;
    const char *key;
    json_t *problem;
    json_object_foreach(problems, key, problem) {
        errors += g_strcmp0(member_text(problem, "severity"), "error") == 0;
    }
    json_object_set_new(object, "errors", json_integer(errors));
    json_object_set_new(object, "warnings",
                        json_integer((json_int_t)json_object_size(problems) - errors));
}
