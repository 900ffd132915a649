// Writes a description as a Markdown page.
#include "author/describe.h"
#include "author/format.h"
#include "author/member.h"
#include "author/text_buffer.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

static void write_row(FILE *out, const json_t *row) {
    fprintf(out, "| `%s` | %s", member_or_empty(row, "name"), member_or_empty(row, "type"));
    const char *formula = member_or_empty(row, "formula");
    if (strcmp(formula, "none") != 0) {
        fprintf(out, " or %s formula", strcmp(formula, "either") == 0 ? "a" : formula);
    }
    fputs(" | ", out);
    if (json_object_get(row, "min")) {
        fprintf(out, "%s to %s, by %s", member_or_empty(row, "min"), member_or_empty(row, "max"),
                member_or_empty(row, "grid"));
    }
    fputs(" | ", out);
    const json_t *usual = json_object_get(row, "default");
    if (usual) {
        fputc('`', out);
        json_dumpf(usual, out, JSON_ENCODE_ANY);
        fputc('`', out);
    } else {
        fputs(json_is_true(json_object_get(row, "required")) ? "required" : "none", out);
    }
    fprintf(out, " | %s", member_or_empty(row, "doc"));
    if (strcmp(member_or_empty(row, "type"), "wire") == 0 &&
        strcmp(member_or_empty(row, "default"), "auto") == 0) {
        fputs(" `auto` is on, but off at first if any action could start it.", out);
    }
    if (json_object_get(row, "only")) {
        fprintf(out, " Only for: %s.", member_or_empty(row, "only"));
    }
    fputs(" |\n", out);
}

// `told` has each table that the page holds so far, under its path. Returns the path of one that is
// the same as this, or else adds this and returns NULL.
static const char *find_told(json_t *told, json_t *table, const char *path) {
    const char *earlier;
    json_t *other;
    json_object_foreach(told, earlier, other) {
        if (json_equal(table, other)) {
            return earlier;
        }
    }
    json_object_set(told, path, table);
    return NULL;
}

static void write_values(FILE *out, const json_t *row, const char *path, json_t *told) {
    const char *earlier = find_told(told, json_object_get(row, "values"), path);
    if (earlier) {
        fprintf(out, "\n`%s` has the same values as `%s`.\n", path, earlier);
        return;
    }
    fprintf(out, "\n| `%s` | Meaning |\n|---|---|\n", path);
    size_t index;
    const json_t *value;
    json_array_foreach(json_object_get(row, "values"), index, value) {
        fprintf(out, "| `%s` | %s |\n", member_or_empty(value, "name"),
                member_or_empty(value, "doc"));
    }
}

static void write_table(FILE *out, const json_t *rows, const char *prefix, json_t *told,
                        KilnArena *arena) {
    fputs("\n| Name | Type | Range | Default | Meaning |\n|---|---|---|---|---|\n", out);
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        write_row(out, row);
    }
    json_array_foreach(rows, index, row) {
        if (json_object_get(row, "values")) {
            write_values(out, row,
                         kiln_arena_print(arena, "%s%s", prefix, member_or_empty(row, "name")),
                         told);
        }
    }
    json_array_foreach(rows, index, row) {
        if (json_object_get(row, "fields")) {
            const char *path =
                kiln_arena_print(arena, "%s%s", prefix, member_or_empty(row, "name"));
            fprintf(out, "\n### `%s`\n", path);
            json_t *fields = json_object_get(row, "fields");
            const char *earlier = find_told(told, fields, path);
            if (earlier) {
                fprintf(out, "\nThe same fields as `%s`.\n", earlier);
            } else {
                write_table(out, fields, kiln_arena_print(arena, "%s.", path), told, arena);
            }
        }
    }
}

static void write_fields(FILE *out, const json_t *rows, const char *prefix, KilnArena *arena) {
    json_t *told = json_object();
    write_table(out, rows, prefix, told, arena);
    json_decref(told);
}

static void write_rules(FILE *out, json_t *description) {
    const char *class = member_or_empty(description, "class");
    fprintf(out, "\n- **Class:** %s. %s\n- **Documents:**", class,
            strcmp(class, "sim") == 0    ? "It changes the match."
            : strcmp(class, "look") == 0 ? "It is only seen or heard."
                                         : "It is sim, unless something that is look bears on it.");
    size_t index;
    json_t *value;
    json_array_foreach(json_object_get(description, "kinds"), index, value) {
        fprintf(out, "%s %s", index ? "," : "", json_string_value(value));
    }
    fputs(".\n", out);
    if (json_object_get(description, "section")) {
        fprintf(out, "- **Section:** `\"%s\"` lists these by their parameters alone.\n",
                member_or_empty(description, "section"));
    }
    const char *key;
    json_object_foreach(json_object_get(description, "rules"), key, value) {
        fprintf(out, "- **%c%s:** %s\n", toupper(*key), key + 1, json_string_value(value));
    }
}

// A table of names, with the key `sort` of each in a column of that title.
static void write_names(FILE *out, const char *title, const json_t *rows, const char *column,
                        const char *sort) {
    if (json_array_size(rows) == 0) {
        return;
    }
    fprintf(out, "\n## %s\n\n| Name | %s | Meaning |\n|---|---|---|\n", title, column);
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        fprintf(out, "| `%s` | %s", member_or_empty(row, "name"), member_or_empty(row, sort));
        const json_t *states = json_object_get(row, "states");
        for (size_t i = 0; i < json_array_size(states); i++) {
            fprintf(out, "%s `%s`", i ? "," : ":", json_string_value(json_array_get(states, i)));
        }
        fprintf(out, " | %s%s |\n", member_or_empty(row, "doc"),
                strcmp(member_or_empty(row, "class"), "look") == 0 ? " It is look." : "");
    }
}

const char *describe_game_page(json_t *description, KilnArena *arena) {
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    fputs("# game\n\nWhat any wire or formula may read, and the limits on a document.\n", out);
    write_names(out, "Signals", json_object_get(description, "signals"), "Type", "type");
    write_names(out, "Inputs of formulas", json_object_get(description, "inputs"), "Type", "type");

    fputs("\nThe functions are", out);
    size_t index;
    const json_t *item;
    json_array_foreach(json_object_get(description, "functions"), index, item) {
        fprintf(out, "%s `%s`", index ? "," : "", json_string_value(item));
    }
    fputs(".\n\n## Limits\n\n| In `cost` | At most |\n|---|---|\n", out);
    json_array_foreach(json_object_get(description, "limits"), index, item) {
        uint32_t most = (uint32_t)json_integer_value(json_object_get(item, "most"));
        fprintf(out, "| `%s` | %s %s |\n", member_or_empty(item, "name"),
                kiln_count_print(arena, most), member_or_empty(item, "doc"));
    }
    return text_buffer_close(&buffer, arena);
}

const char *describe_page(json_t *description, const char *const *pictures, KilnArena *arena) {
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    fprintf(out, "# %s\n\n%s\n", member_or_empty(description, "id"),
            member_or_empty(description, "summary"));
    if (json_object_get(description, "details")) {
        fprintf(out, "\n%s\n", member_or_empty(description, "details"));
    }
    write_rules(out, description);
    fputs("\n## Parameters\n", out);
    write_fields(out, json_object_get(description, "params"), "", arena);
    write_names(out, "Signals", json_object_get(description, "signals"), "Type", "type");
    write_names(out, "Actions", json_object_get(description, "actions"), "Value", "value");

    size_t index;
    json_t *example;
    json_array_foreach(json_object_get(description, "examples"), index, example) {
        fprintf(out, "\n## Example: %s\n\n", member_or_empty(example, "name"));
        if (pictures && pictures[index]) {
            fprintf(out, "![](%s)\n\n", pictures[index]);
        }
        fprintf(out, "```json\n%s```\n", format_json(example, arena));
    }
    return text_buffer_close(&buffer, arena);
}
