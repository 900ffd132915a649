#include "studio/mcp/excerpt.h"

#include "author/source.h"

#include <string.h>

enum {
    LEAST_SHARE = 1024, // With less than this each, a few whole parts are of more use.
    LEAST_TEXT = 200,
    LONGEST_ESCAPE = 6,
    PUNCTUATION = 4, // Around a key.
};

typedef struct Part {
    const char *key; // NULL in a list.
    json_t *value;
    size_t size;
} Part;

size_t excerpt_length(const json_t *value) {
    return json_array_size(value) + json_object_size(value) + json_string_length(value);
}

static size_t printed_size(const json_t *value) {
    return json_dumpb(value, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static void note_cut(json_t *cuts, const json_t *value, const char *path, size_t from) {
    if (from < excerpt_length(value)) {
        json_array_append_new(cuts, json_pack("{ss sI sI}", "path", path, "from", (json_int_t)from,
                                              "of", (json_int_t)excerpt_length(value)));
    }
}

static bool is_mid_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

// It ends with a whole line if it can, and always with a whole character.
static json_t *take_text(json_t *value, const char *path, size_t from, size_t budget,
                         json_t *cuts) {
    const char *text = json_string_value(value);
    size_t length = json_string_length(value);
    while (is_mid_character(text[from])) {
        from--;
    }
    size_t end = from;
    size_t line_end = from;
    for (size_t used = 0; end < length && (used < budget || used < LEAST_TEXT); end++) {
        unsigned char byte = (unsigned char)text[end];
        used += strchr("\"\\\n\r\t", byte) ? 2 : byte < ' ' ? LONGEST_ESCAPE : 1;
        line_end = byte == '\n' ? end + 1 : line_end;
    }
    end = end < length && line_end - from > (end - from) / 2 ? line_end : end;
    while (is_mid_character(text[end])) {
        end--;
    }
    note_cut(cuts, value, path, end);
    return json_stringn(text + from, end - from);
}

static Part *list_parts(json_t *value, KilnArena *arena) {
    Part *parts = KILN_NEW(arena, Part, excerpt_length(value) + 1);
    void *member = json_object_iter(value);
    for (size_t i = 0; i < excerpt_length(value); i++) {
        const char *key = json_object_iter_key(member);
        json_t *inner = key ? json_object_iter_value(member) : json_array_get(value, i);
        parts[i] = (Part){key, inner, printed_size(inner) + (key ? strlen(key) + PUNCTUATION : 1)};
        member = json_object_iter_next(value, member);
    }
    return parts;
}

// The most that any part may have, if all of them are to fit and the small ones stay whole.
static size_t fair_share(const Part *parts, size_t count, size_t budget) {
    size_t low = 0;
    for (size_t high = budget; low < high;) {
        size_t share = (low + high + 1) / 2;
        size_t total = 0;
        for (size_t i = 0; i < count; i++) {
            total += parts[i].size < share ? parts[i].size : share;
        }
        if (total <= budget) {
            low = share;
        } else {
            high = share - 1;
        }
    }
    return low;
}

static json_t *take_parts(json_t *value, const char *path, size_t from, size_t budget, json_t *cuts,
                          KilnArena *arena) {
    const Part *parts = list_parts(value, arena);
    size_t count = excerpt_length(value);
    size_t share = fair_share(parts + from, count - from, budget);
    json_t *taken = json_is_array(value) ? json_array() : json_object();
    size_t next = from;
    for (size_t left = budget; next < count; next++) {
        const Part *part = &parts[next];
        size_t room = share >= LEAST_SHARE ? share : left;
        if (part->size > room && share < LEAST_SHARE && next > from) {
            break;
        }
        json_t *inner = NULL;
        if (part->size <= room) {
            inner = json_incref(part->value);
        } else {
            const char *key = part->key ? part->key : kiln_arena_print(arena, "%zu", next);
            inner =
                excerpt_take(part->value, pointer_to_key(arena, path, key), 0, room, cuts, arena);
        }
        if (part->key) {
            json_object_set_new(taken, part->key, inner);
        } else {
            json_array_append_new(taken, inner);
        }
        left -= part->size < left ? part->size : left;
    }
    note_cut(cuts, value, path, next);
    return taken;
}

json_t *excerpt_take(json_t *value, const char *path, size_t from, size_t budget, json_t *cuts,
                     KilnArena *arena) {
    if (json_is_string(value)) {
        return take_text(value, path, from, budget, cuts);
    }
    return json_is_array(value) || json_is_object(value)
               ? take_parts(value, path, from, budget, cuts, arena)
               : json_incref(value);
}
