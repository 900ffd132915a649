// Reads typed fields from a node. XML gives every value as text, so text may stand for any type.
#include "import/tree.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 40 };

static json_t *field(Node node, const char *key) {
    json_t *value = json_object_get(node.json, key);
    return json_is_null(value) ? NULL : value;
}

static void reject(Node node, const char *key, const char *allowed) {
    if (!node_ok(node)) {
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
    node_report(node, key,
                (Diagnostic){.code = "bad-value",
                             .found = found,
                             .allowed = allowed,
                             .message = kiln_arena_print(arena, "%s must be %s", key, allowed),
                             .hint = node.file->reader->damaged});
}

bool node_has(Node node, const char *key) {
    return field(node, key) != NULL;
}

bool node_require(Node node, const char *key) {
    return node_has(node, key) ||
           node_fail(node, NULL, "missing-key", node.file->reader->damaged, "%s is missing", key);
}

const char *node_text(Node node, const char *key, const char *fallback) {
    const json_t *value = field(node, key);
    if (value && !json_is_string(value)) {
        reject(node, key, "text");
    }
    return json_is_string(value) ? json_string_value(value) : fallback;
}

bool node_flag(Node node, const char *key) {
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

double node_number(Node node, const char *key, double fallback) {
    const json_t *value = field(node, key);
    if (!value) {
        return fallback;
    }
    double number = number_in(value);
    if (fabs(number) <= NODE_MAX_NUMBER) {
        return number;
    }
    reject(node, key, "a number such as 1.5, no further than a thousand million from zero");
    return fallback;
}

int64_t node_integer(Node node, const char *key, int64_t least, int64_t most, int64_t fallback) {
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

static Node field_of_type(Node node, const char *key, json_type type, const char *name) {
    json_t *value = field(node, key);
    if (value && json_typeof(value) != type) {
        reject(node, key, name);
        value = NULL;
    }
    return (Node){node.file, value};
}

Node node_member(Node node, const char *key) {
    return field_of_type(node, key, JSON_OBJECT, "an object");
}

Node node_list(Node node, const char *key) {
    return field_of_type(node, key, JSON_ARRAY, "an array");
}

Node node_item(Node list, size_t index) {
    json_t *item = json_array_get(list.json, index);
    if (!json_is_object(item)) {
        node_fail(list, kiln_arena_print(node_arena(list), "%zu", index), "bad-value",
                  list.file->reader->damaged, "each item of this array must be an object");
        item = NULL;
    }
    return (Node){list.file, item};
}
