// The text and numbers of a JSON object's members. Any other value counts as none.
#ifndef KILN_AUTHOR_MEMBER_H
#define KILN_AUTHOR_MEMBER_H

#include <kiln/core.h>

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

// Or NULL. It lives as long as the object does.
static inline const char *member_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline const char *member_or_empty(const json_t *object, const char *key) {
    const char *text = member_text(object, key);
    return text ? text : "";
}

// Or NULL.
static inline const char *member_copy(KilnArena *arena, const json_t *object, const char *key) {
    const char *text = member_text(object, key);
    return text ? kiln_arena_copy(arena, text, strlen(text)) : NULL;
}

// Or 0.
static inline int64_t member_number(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline bool member_true(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static inline bool member_is(const json_t *object, const char *key, const char *wanted) {
    const char *text = member_text(object, key);
    return text && strcmp(text, wanted) == 0;
}

#endif
