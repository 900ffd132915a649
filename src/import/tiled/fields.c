// Reads typed fields from a node. XML gives every value as text, so text may stand for any type.
#include "import/tiled/file.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 40 };

static json_t *field(TiledNode node, const char *key) {
    json_t *value = json_object_get(node.json, key);
    return json_is_null(value) ? NULL : value;
}

static void reject(TiledNode node, const char *key, const char *allowed) {
    if (!tiled_ok(node)) {
        return;
    }
    KilnArena *arena = node.file->reader->diagnostics->arena;
    const json_t *value = field(node, key);
    const char *found = NULL;
    if (json_is_string(value)) {
        found = kiln_arena_print(arena, "%.*s", LONGEST_QUOTE, json_string_value(value));
    } else if (json_is_number(value)) {
        found = kiln_arena_print(arena, "%.15g", json_number_value(value));
    }
    tiled_report(node, key,
                 (Diagnostic){.code = "bad-value",
                              .found = found,
                              .allowed = allowed,
                              .message = kiln_arena_print(arena, "%s must be %s", key, allowed),
                              .hint = TILED_DAMAGED});
}

bool tiled_has(TiledNode node, const char *key) {
    return field(node, key) != NULL;
}

bool tiled_require(TiledNode node, const char *key) {
    return tiled_has(node, key) ||
           tiled_fail(node, NULL, "missing-key", TILED_DAMAGED, "%s is missing", key);
}

const char *tiled_text(TiledNode node, const char *key, const char *fallback) {
    const json_t *value = field(node, key);
    if (value && !json_is_string(value)) {
        reject(node, key, "text");
    }
    return json_is_string(value) ? json_string_value(value) : fallback;
}

bool tiled_flag(TiledNode node, const char *key) {
    const json_t *value = field(node, key);
    if (json_is_string(value)) {
        return kiln_words_contain("1 true", json_string_value(value));
    }
    return json_is_true(value) || json_number_value(value) != 0;
}

// NaN for anything that is not a number.
static double number_in(const json_t *value) {
    const char *text = json_string_value(value);
    if (!text) {
        return json_is_number(value) ? json_number_value(value) : NAN;
    }
    char *end = NULL;
    double number = strtod(text, &end);
    return end > text && end[strspn(end, " ")] == 0 ? number : NAN;
}

double tiled_number(TiledNode node, const char *key, double fallback) {
    const json_t *value = field(node, key);
    if (!value) {
        return fallback;
    }
    double number = number_in(value);
    if (fabs(number) <= TILED_MAX_NUMBER) {
        return number;
    }
    reject(node, key, "a number such as 1.5, no further than a thousand million from zero");
    return fallback;
}

int64_t tiled_integer(TiledNode node, const char *key, int64_t least, int64_t most,
                      int64_t fallback) {
    const json_t *value = field(node, key);
    if (!value) {
        return fallback;
    }
    double number = number_in(value);
    if (number >= (double)least && number <= (double)most && number == floor(number)) {
        return (int64_t)number;
    }
    reject(node, key,
           kiln_arena_print(node.file->reader->diagnostics->arena,
                            "a whole number from %" PRId64 " to %" PRId64, least, most));
    return fallback;
}

static TiledNode field_of_type(TiledNode node, const char *key, json_type type, const char *name) {
    json_t *value = field(node, key);
    if (value && json_typeof(value) != type) {
        reject(node, key, name);
        value = NULL;
    }
    return (TiledNode){node.file, value};
}

TiledNode tiled_member(TiledNode node, const char *key) {
    return field_of_type(node, key, JSON_OBJECT, "an object");
}

TiledNode tiled_list(TiledNode node, const char *key) {
    return field_of_type(node, key, JSON_ARRAY, "an array");
}

TiledNode tiled_item(TiledNode list, size_t index) {
    json_t *item = json_array_get(list.json, index);
    if (!json_is_object(item)) {
        tiled_fail(list, kiln_arena_print(tiled_arena(list), "%zu", index), "bad-value",
                   TILED_DAMAGED, "each item of this array must be an object");
        item = NULL;
    }
    return (TiledNode){list.file, item};
}
