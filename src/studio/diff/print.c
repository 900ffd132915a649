// The changes, laid out for a person.
#include "author/member.h"
#include "document/bounds.h"
#include "studio/diff/diff.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_INLINE = 72 }; // Of two values together.

static const char *value_text(KilnArena *arena, const json_t *value) {
    if (!value || json_is_null(value)) {
        return "(none)";
    }
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (!dumped) {
        exit_out_of_memory();
    }
    const char *text = kiln_arena_print(arena, "%s", dumped);
    free(dumped);
    return text;
}

// A long list or object is shown by the parts of it that differ.
static void print_change(Call *call, const char *name, json_t *old, json_t *new) {
    KilnArena *arena = call->arena;
    if (json_equal(old, new)) {
        return;
    }
    const char *before = value_text(arena, old);
    const char *after = value_text(arena, new);
    bool lengthy = strlen(before) + strlen(after) > LONGEST_INLINE;
    if (lengthy && json_is_array(old) && json_is_array(new)) {
        for (size_t i = 0; i < json_array_size(old) || i < json_array_size(new); i++) {
            print_change(call, kiln_arena_print(arena, "%s[%zu]", name, i), json_array_get(old, i),
                         json_array_get(new, i));
        }
    } else if (lengthy && json_is_object(old) && json_is_object(new)) {
        json_t *keys = json_copy(old);
        json_object_update(keys, new);
        for (void *next = json_object_iter(keys); next; next = json_object_iter_next(keys, next)) {
            const char *key = json_object_iter_key(next);
            print_change(call, kiln_arena_print(arena, "%s.%s", name, key),
                         json_object_get(old, key), json_object_get(new, key));
        }
        json_decref(keys);
    } else {
        fprintf(call->text, "~ %s: %s -> %s\n", name, before, after);
    }
}

static void print_changes(Call *call, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *name = member_text(item, "key");
        if (!name) {
            name = kiln_arena_print(call->arena, "%s.%s", member_text(item, "id"),
                                    member_text(item, "param"));
        }
        if (member_text(item, "variant")) {
            name = kiln_arena_print(call->arena, "%s (%s)", name, member_text(item, "variant"));
        }
        print_change(call, name, json_object_get(item, "old"), json_object_get(item, "new"));
    }
}

static void print_blocks(Call *call, char sign, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const char *params = value_text(call->arena, json_object_get(item, "params"));
        fprintf(call->text, "%c %s (%s) %s\n", sign, member_text(item, "id"),
                member_text(item, "block"), strlen(params) > LONGEST_INLINE ? "{...}" : params);
    }
}

static void print_names(Call *call, const char *format, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        fprintf(call->text, format, json_string_value(json_array_get(list, i)));
    }
}

static void print_links(Call *call, char sign, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *link = json_array_get(list, i);
        fprintf(call->text, "%c %s -> %s (%s)\n", sign, member_text(link, "from"),
                member_text(link, "to"), member_text(link, "kind"));
    }
}

static void print_cost(Call *call, const json_t *cost) {
    fputs(json_object_size(cost) > 0 ? "\nCost\n" : "", call->text);
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        const json_t *change = json_object_get(cost, kiln_bounds[i].key);
        if (change) {
            print_change(call, kiln_bounds[i].things, json_object_get(change, "old"),
                         json_object_get(change, "new"));
        }
    }
}

void diff_print(Call *call, json_t *changes) {
    print_changes(call, json_object_get(changes, "header"));
    print_blocks(call, '-', json_object_get(changes, "removed"));
    print_blocks(call, '+', json_object_get(changes, "added"));
    print_changes(call, json_object_get(changes, "changed"));
    print_names(call, "~ %s now comes after a block that it came before\n",
                json_object_get(changes, "moved"));
    print_names(call, "~ another document, %s, is new, changed or gone\n",
                json_object_get(changes, "documents"));

    const json_t *wiring = json_object_get(changes, "wiring");
    const json_t *cut = json_object_get(wiring, "removed");
    const json_t *made = json_object_get(wiring, "added");
    fputs(json_array_size(cut) + json_array_size(made) > 0 ? "\nWiring\n" : "", call->text);
    print_links(call, '-', cut);
    print_links(call, '+', made);
    print_cost(call, json_object_get(changes, "cost"));
}
