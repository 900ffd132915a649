#include "studio/remote/table.h"

#include "author/member.h"
#include "base/text.h"
#include "studio/cli.h"

#include <glib.h>

#define TIME_KEYS "at uploaded reviewed created revoked expires"

enum { GAP = 2, LABEL_WIDTH = 16, MOST_LISTED = 3 };

static void append_value(GString *text, const char *key, const json_t *value);

static void append_time(GString *text, json_int_t seconds) {
    GDateTime *time = seconds ? g_date_time_new_from_unix_local(seconds) : NULL;
    if (time) {
        char *printed = g_date_time_format(time, "%F %R");
        g_string_append(text, printed);
        g_free(printed);
        g_date_time_unref(time);
    }
}

static void append_release(GString *text, const json_t *release) {
    const json_t *platforms = json_object_get(release, "platforms");
    g_string_append_printf(text, "%s %g%%", member_or_empty(release, "channel"),
                           json_number_value(json_object_get(release, "rollout")));
    for (size_t i = 0;
         json_array_size(platforms) < KilnPlatform_type.count && i < json_array_size(platforms);
         i++) {
        g_string_append_c(text, i ? '+' : ' ');
        append_value(text, "", json_array_get(platforms, i));
    }
    if (member_number(release, "app")) {
        g_string_append_printf(text, " from app %lld", (long long)member_number(release, "app"));
    }
    g_string_append(text, member_true(release, "listed") ? "" : " (not listed)");
}

static void append_object(GString *text, const char *key, const json_t *object) {
    if (strcmp(key, "releases") == 0) {
        append_release(text, object);
    } else if (strcmp(key, "items") == 0) {
        g_string_append_printf(text, "%s r%lld", member_or_empty(object, "id"),
                               (long long)member_number(object, "rev"));
    } else {
        size_t start = text->len;
        const char *name;
        const json_t *value;
        json_object_foreach((json_t *)object, name, value) {
            if (!json_is_string(value) || json_string_length(value) > 0) {
                g_string_append_printf(text, "%s%s: ", text->len > start ? "; " : "", name);
                append_value(text, name, value);
            }
        }
    }
}

static void append_list(GString *text, const char *key, const json_t *list) {
    size_t count = json_array_size(list);
    size_t shown = strcmp(key, "items") == 0 ? MIN(count, MOST_LISTED) : count;
    for (size_t i = 0; i < shown; i++) {
        g_string_append(text, i ? ", " : "");
        append_value(text, key, json_array_get(list, i));
    }
    if (shown < count) {
        g_string_append_printf(text, " and %zu more", count - shown);
    }
}

static void append_value(GString *text, const char *key, const json_t *value) {
    if (json_is_string(value)) {
        g_string_append(text, json_string_value(value));
    } else if (json_is_integer(value) && kiln_words_contain(TIME_KEYS, key)) {
        append_time(text, json_integer_value(value));
    } else if (json_is_number(value)) {
        g_string_append_printf(text, "%.15g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(text, json_is_true(value) ? "yes" : "no");
    } else if (json_is_array(value)) {
        append_list(text, key, value);
    } else if (json_is_object(value)) {
        append_object(text, key, value);
    }
}

// The caller frees it. With no row it is the heading.
static char *cell(const json_t *row, const char *key) {
    if (!row) {
        return g_ascii_strup(key, -1);
    }
    GString *text = g_string_new("");
    append_value(text, key, json_object_get(row, key));
    return g_string_free(text, FALSE);
}

void table_print(FILE *out, const json_t *rows, const char *columns) {
    if (json_array_size(rows) == 0) {
        fputs("There are none.\n", out);
        return;
    }
    char **keys = g_strsplit(columns, " ", -1);
    glong *widths = g_new0(glong, g_strv_length(keys));

    // The first pass measures.
    for (int printing = 0; printing < 2; printing++) {
        for (size_t line = 0; line <= json_array_size(rows); line++) {
            for (size_t i = 0; keys[i]; i++) {
                char *text = cell(line ? json_array_get(rows, line - 1) : NULL, keys[i]);
                glong width = g_utf8_strlen(text, -1);
                widths[i] = MAX(widths[i], width);
                if (printing) {
                    print_plain(out, text);
                    fprintf(out, "%*s", keys[i + 1] ? (int)(widths[i] - width) + GAP : 0,
                            keys[i + 1] ? "" : "\n");
                }
                g_free(text);
            }
        }
    }
    g_free(widths);
    g_strfreev(keys);
}

void table_print_one(FILE *out, const json_t *row, const char *columns) {
    char **keys = g_strsplit(columns, " ", -1);
    for (char **key = keys; row && *key; key++) {
        char *text = cell(row, *key);
        if (*text) {
            fprintf(out, "%-*s", LABEL_WIDTH, *key);
            print_plain(out, text);
            fputc('\n', out);
        }
        g_free(text);
    }
    g_strfreev(keys);
}
