#include "studio/changes/place.h"

#include "author/member.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 12 };

static const char *id_of(const json_t *json) {
    return member_text(json, "id");
}

bool has_id(const json_t *json, const char *id) {
    return id_of(json) && strcmp(id_of(json), id) == 0;
}

static bool refuse(Place *place, const char *code, const char *message, const char *hint) {
    place->missing = (Diagnostic){.code = code, .message = message, .hint = hint};
    return false;
}

// What may have been meant, among an object's keys or the ids in a list.
static const char *suggest(json_t *parent, const char *word, KilnArena *arena) {
    KilnGuess guess = {.word = word};
    const char *listed = NULL;
    size_t count = 0;
    void *member = json_object_iter(parent);
    for (size_t i = 0; member || i < json_array_size(parent); i++) {
        const char *name = member ? json_object_iter_key(member) : id_of(json_array_get(parent, i));
        member = json_object_iter_next(parent, member);
        if (!name) {
            continue;
        }
        kiln_guess_offer(&guess, name);
        if (count++ < MOST_LISTED) {
            listed = listed ? kiln_arena_print(arena, "%s, %s", listed, name) : name;
        }
    }
    if (guess.best) {
        return kiln_arena_print(arena, "Did you mean \"%s\"?", guess.best);
    }
    return listed ? kiln_arena_print(arena, "It has: %s%s.", listed,
                                     count > MOST_LISTED ? ", and more" : "")
                  : "`kiln show` gives the document as it is.";
}

// An id such as "left.wall" is that of a block which a use places, and which is written elsewhere.
static const char *suggest_group(json_t *list, const char *id, KilnArena *arena) {
    const char *dot = strchr(id, '.');
    const char *first = dot ? kiln_arena_copy(arena, id, (size_t)(dot - id)) : NULL;
    for (size_t i = 0; first && i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const char *group = member_text(entry, "use");
        if (group && has_id(entry, first)) {
            return kiln_arena_print(arena,
                                    "It comes from the group \"%s\". Change this use of it with "
                                    "/blocks/%s/with, or every use with /groups/%s/blocks/%s.",
                                    group, first,
                                    strchr(group, '/') ? strchr(group, '/') + 1 : group, dot + 1);
        }
    }
    return NULL;
}

static bool step_by_id(Place *place, const char *where, KilnArena *arena) {
    place->by_id = true;
    for (size_t i = 0; i < json_array_size(place->parent); i++) {
        json_t *item = json_array_get(place->parent, i);
        if (has_id(item, place->key) && place->value) {
            return refuse(
                place, "ambiguous-id",
                kiln_arena_print(arena, "%s has the id \"%s\" twice", where, place->key),
                kiln_arena_print(arena, "Name one by its position, %zu or %zu.", place->index, i));
        }
        if (has_id(item, place->key)) {
            place->value = item;
            place->index = i;
        }
    }
    if (!place->value) {
        const char *group = suggest_group(place->parent, place->key, arena);
        refuse(place, "unknown-id",
               kiln_arena_print(arena, "nothing in %s has the id \"%s\"", where, place->key),
               group ? group : suggest(place->parent, place->key, arena));
    }
    return true;
}

static bool step_into_list(Place *place, const char *where, KilnArena *arena) {
    const char *key = place->key;
    size_t count = json_array_size(place->parent);
    bool is_end = strcmp(key, "-") == 0;
    bool is_index = *key && !key[strspn(key, "0123456789")] && (*key != '0' || !key[1]);
    place->index = count;
    if (!is_end && !is_index) {
        return step_by_id(place, where, arena);
    }
    place->index = is_end ? count : strtoul(key, NULL, 10);
    place->value = json_array_get(place->parent, place->index);
    if (!place->value) {
        refuse(place, "no-such-path",
               kiln_arena_print(arena, "%s has %zu item%s, so there is none at \"%s\"", where,
                                count, count == 1 ? "" : "s", key),
               "Positions start from 0, and \"-\" is the end, where \"add\" appends.");
    }
    return place->index <= count;
}

static bool holds_parameters(const json_t *entry, const char *key) {
    return (strcmp(key, "p") == 0 && json_object_get(entry, "b")) ||
           (strcmp(key, "with") == 0 && json_object_get(entry, "use"));
}

// `where` names the value that is stepped into.
static bool step(Place *place, const char *key, const char *where, KilnArena *arena) {
    place->parameter = json_is_object(place->value) && holds_parameters(place->parent, place->key);
    place->parent = place->value;
    place->depth++;
    place->value = json_object_get(place->parent, key);
    place->key = key;
    place->by_id = false;
    if (json_is_array(place->parent)) {
        bool found = step_into_list(place, where, arena);
        place->plain = kiln_arena_print(arena, "%s/%zu", place->plain, place->index);
        return found;
    }
    if (!json_is_object(place->parent)) {
        return refuse(place, "no-such-path",
                      kiln_arena_print(arena, "%s is one value, with no \"%s\" in it", where, key),
                      "Replace it whole.");
    }
    place->plain = pointer_to_key(arena, place->plain, key);
    if (!place->value) {
        refuse(place, "no-such-path", kiln_arena_print(arena, "%s has no \"%s\"", where, key),
               suggest(place->parent, key, arena));
    }
    return true;
}

static bool is_pointer(const char *text) {
    for (const char *tilde = text; (tilde = strchr(tilde, '~')) != NULL; tilde++) {
        if (tilde[1] != '0' && tilde[1] != '1') {
            return false;
        }
    }
    return !*text || *text == '/';
}

bool place_find(Place *place, json_t *document, const char *pointer, bool making,
                KilnArena *arena) {
    *place = (Place){.value = document, .key = "", .plain = ""};
    if (!is_pointer(pointer)) {
        return refuse(place, "bad-pointer",
                      kiln_arena_print(arena, "\"%s\" is not a JSON Pointer", pointer),
                      "Write one such as \"/blocks/gate/p/open\". In a key, \"/\" is \"~1\" and "
                      "\"~\" is \"~0\".");
    }
    for (const char *rest = pointer; *rest;) {
        if (!place->value && making && holds_parameters(place->parent, place->key)) {
            place->value = json_object();
            json_object_set_new(place->parent, place->key, place->value);
        }
        if (place->depth == MAX_JSON_DEPTH) {
            return refuse(place, "too-deep", "the pointer is over the limit of 64 steps",
                          "No document is that deep.");
        }
        const char *where = rest > pointer
                                ? kiln_arena_copy(arena, pointer, (size_t)(rest - pointer))
                                : "the document";
        if (!place->value || !step(place, pointer_step(arena, &rest), where, arena)) {
            return false;
        }
    }
    return true;
}
