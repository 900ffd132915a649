// Lays JSON out.
#include "author/format.h"

#include "author/text_buffer.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 2, FEWEST_DIGITS = 15, MOST_DIGITS = 17 };

typedef struct Layout {
    FILE *out;
    size_t column;
} Layout;

static void put(Layout *layout, const char *text) {
    fputs(text, layout->out);
    layout->column += strlen(text);
}

static void new_line(Layout *layout, size_t indent) {
    fprintf(layout->out, "\n%*s", (int)indent, "");
    layout->column = indent;
}

// The fewest digits that keep a number's value.
static size_t scalar_flags(const json_t *json) {
    int digits = FEWEST_DIGITS;
    for (char text[32]; json_is_real(json) && digits < MOST_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, json_real_value(json));
        if (strtod(text, NULL) == json_real_value(json)) {
            break;
        }
    }
    return JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
}

static size_t key_width(const char *key) {
    return strlen(key) + sizeof "\"\": " - 1;
}

// Its width on one line, or anything over `room` once that is passed.
static size_t flat_width(json_t *json, size_t room) {
    if (!json_is_object(json) && !json_is_array(json)) {
        return json_dumpb(json, NULL, 0, scalar_flags(json));
    }
    size_t width = json_object_size(json) > 0 ? 2 : 0;
    for (size_t i = 0; i < json_array_size(json) && width <= room; i++) {
        width += 2 + flat_width(json_array_get(json, i), room - width);
    }
    for (void *next = json_object_iter(json); next && width <= room;
         next = json_object_iter_next(json, next)) {
        width += 2 + key_width(json_object_iter_key(next)) +
                 flat_width(json_object_iter_value(next), room - width);
    }
    return width > 0 ? width : 2;
}

static bool fits(const Layout *layout, json_t *json, size_t before) {
    return layout->column + before + flat_width(json, LINE_WIDTH) < LINE_WIDTH;
}

static void put_scalar(Layout *layout, json_t *json) {
    json_dumpf(json, layout->out, scalar_flags(json));
    layout->column += flat_width(json, LINE_WIDTH);
}

static void put_key(Layout *layout, const char *key) {
    json_t *name = json_string(key);
    put_scalar(layout, name);
    json_decref(name);
    put(layout, ": ");
}

static void put_value(Layout *layout, json_t *json, size_t indent);

// Objects get a line each. Anything else, such as points, fills the lines.
static void put_array(Layout *layout, json_t *array, size_t indent) {
    bool flat = json_array_size(array) == 0 || fits(layout, array, 0);
    put(layout, "[");
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        put(layout, i > 0 ? "," : "");
        if (!flat && (i == 0 || json_is_object(item) || !fits(layout, item, 1))) {
            new_line(layout, indent + INDENT);
        } else {
            put(layout, i > 0 ? " " : "");
        }
        put_value(layout, item, indent + INDENT);
    }
    if (!flat) {
        new_line(layout, indent);
    }
    put(layout, "]");
}

// Members fill the lines, but at the top level each has its own.
static void put_object(Layout *layout, json_t *object, size_t indent) {
    bool flat = json_object_size(object) == 0 || (indent > 0 && fits(layout, object, 0));
    bool first = true;
    bool after_break = false;
    const char *key;
    json_t *value;
    put(layout, "{");
    json_object_foreach(object, key, value) {
        put(layout, first ? "" : ",");
        if (!flat &&
            (first || indent == 0 || after_break || !fits(layout, value, 1 + key_width(key)))) {
            new_line(layout, indent + INDENT);
        } else {
            put(layout, " ");
        }
        put_key(layout, key);
        after_break = !fits(layout, value, 0);
        put_value(layout, value, indent + INDENT);
        first = false;
    }
    if (!flat) {
        new_line(layout, indent);
    }
    put(layout, flat && !first ? " }" : "}");
}

static void put_value(Layout *layout, json_t *json, size_t indent) {
    if (json_is_array(json)) {
        put_array(layout, json, indent);
    } else if (json_is_object(json)) {
        put_object(layout, json, indent);
    } else {
        put_scalar(layout, json);
    }
}

const char *format_json(json_t *json, KilnArena *arena) {
    TextBuffer buffer;
    Layout layout = {text_buffer_open(&buffer)};
    put_value(&layout, json, 0);
    new_line(&layout, 0);
    return text_buffer_close(&buffer, arena);
}
