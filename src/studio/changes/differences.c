#include "studio/changes/differences.h"

#include "author/member.h"

#include <string.h>

typedef struct Comparer {
    json_t *list;
    KilnArena *arena;
} Comparer;

static void compare(Comparer *comparer, const char *path, json_t *old, json_t *new);

static void compare_members(Comparer *comparer, const char *path, json_t *old, json_t *new) {
    json_t *keys = json_object();
    json_object_update(keys, old);
    json_object_update(keys, new);
    for (void *next = json_object_iter(keys); next; next = json_object_iter_next(keys, next)) {
        const char *key = json_object_iter_key(next);
        compare(comparer, pointer_to_key(comparer->arena, path, key), json_object_get(old, key),
                json_object_get(new, key));
    }
    json_decref(keys);
}

// A list's items under their ids, or NULL unless each has its own.
static json_t *by_id(const json_t *list) {
    json_t *items = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        json_object_set(items, member_text(item, "id"), item);
    }
    if (json_object_size(items) < json_array_size(list)) {
        json_decref(items);
        return NULL;
    }
    return items;
}

// The next member that the other object has too, or NULL.
static void *next_shared(json_t *object, void *next, const json_t *other) {
    while (next && !json_object_get(other, json_object_iter_key(next))) {
        next = json_object_iter_next(object, next);
    }
    return next;
}

static bool same_order(json_t *old, json_t *new) {
    void *first = next_shared(old, json_object_iter(old), new);
    void *second = next_shared(new, json_object_iter(new), old);
    while (first && strcmp(json_object_iter_key(first), json_object_iter_key(second)) == 0) {
        first = next_shared(old, json_object_iter_next(old, first), new);
        second = next_shared(new, json_object_iter_next(new, second), old);
    }
    return !first;
}

// The ends that are alike are set aside first, so that one new item does not displace the rest.
static void compare_positions(Comparer *comparer, const char *path, json_t *old, json_t *new) {
    size_t old_end = json_array_size(old);
    size_t new_end = json_array_size(new);
    while (old_end > 0 && new_end > 0 &&
           json_equal(json_array_get(old, old_end - 1), json_array_get(new, new_end - 1))) {
        old_end--;
        new_end--;
    }
    for (size_t i = 0; i < old_end || i < new_end; i++) {
        compare(comparer, kiln_arena_print(comparer->arena, "%s/%zu", path, i),
                i < old_end ? json_array_get(old, i) : NULL,
                i < new_end ? json_array_get(new, i) : NULL);
    }
}

static void compare_lists(Comparer *comparer, const char *path, json_t *old, json_t *new) {
    json_t *old_items = by_id(old);
    json_t *new_items = by_id(new);
    if (old_items && new_items) {
        compare_members(comparer, path, old_items, new_items);
    } else {
        compare_positions(comparer, path, old, new);
    }
    if (old_items && new_items && !same_order(old_items, new_items)) {
        json_array_append_new(comparer->list,
                              json_pack("{ss sb}", "path", path, "reordered", true));
    }
    json_decref(old_items);
    json_decref(new_items);
}

// A point or a size reads best whole.
static bool is_tuple(const json_t *list) {
    enum { LONGEST_TUPLE = 4 };
    const json_t *first = json_array_get(list, 0);
    return json_array_size(list) <= LONGEST_TUPLE && !json_is_object(first) &&
           !json_is_array(first);
}

static void compare(Comparer *comparer, const char *path, json_t *old, json_t *new) {
    if (json_equal(old, new) || (!old && !new)) {
        return;
    }
    bool lists = json_is_array(old) && json_is_array(new) && !(is_tuple(old) && is_tuple(new));
    if (json_is_object(old) && json_is_object(new)) {
        compare_members(comparer, path, old, new);
    } else if (lists || (!old && json_is_object(json_array_get(new, 0)))) {
        compare_lists(comparer, path, old, new);
    } else {
        json_array_append_new(comparer->list,
                              json_pack("{ss sO* sO*}", "path", path, "old", old, "new", new));
    }
}

static json_t *parse(Version version, KilnArena *arena) {
    if (!version.data) {
        return json_object();
    }
    Source source = version_source(version, "");
    return source_parse_json(&source, &(Diagnostics){.arena = arena});
}

json_t *differences_of(const Edit *edit, KilnArena *arena) {
    json_t *old = parse(edit->before, arena);
    json_t *new = parse(edit->after, arena);
    Comparer comparer = {old && new ? json_array() : NULL, arena};
    if (comparer.list) {
        compare(&comparer, "", old, new);
    }
    json_decref(old);
    json_decref(new);
    return comparer.list;
}
