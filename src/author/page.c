// Writes a block's description as a Markdown page.
#include "author/describe.h"
#include "author/format.h"
#include "author/text_buffer.h"

#include <ctype.h>
#include <string.h>

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void write_row(FILE *out, const json_t *row) {
    fprintf(out, "| `%s` | %s | ", text_at(row, "name"), text_at(row, "type"));
    if (json_object_get(row, "min")) {
        fprintf(out, "%s to %s, by %s", text_at(row, "min"), text_at(row, "max"),
                text_at(row, "grid"));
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
    fprintf(out, " | %s", text_at(row, "doc"));
    if (json_object_get(row, "only")) {
        fprintf(out, " Only for: %s.", text_at(row, "only"));
    }
    fputs(" |\n", out);
}

static void write_values(FILE *out, const json_t *row, const char *path) {
    fprintf(out, "\n| `%s` | Meaning |\n|---|---|\n", path);
    size_t index;
    const json_t *value;
    json_array_foreach(json_object_get(row, "values"), index, value) {
        fprintf(out, "| `%s` | %s |\n", text_at(value, "name"), text_at(value, "doc"));
    }
}

static void write_fields(FILE *out, const json_t *rows, const char *prefix, KilnArena *arena) {
    fputs("\n| Name | Type | Range | Default | Meaning |\n|---|---|---|---|---|\n", out);
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        write_row(out, row);
    }
    json_array_foreach(rows, index, row) {
        if (json_object_get(row, "values")) {
            write_values(out, row, kiln_arena_print(arena, "%s%s", prefix, text_at(row, "name")));
        }
    }
    json_array_foreach(rows, index, row) {
        if (json_object_get(row, "fields")) {
            const char *path = kiln_arena_print(arena, "%s%s", prefix, text_at(row, "name"));
            fprintf(out, "\n### `%s`\n", path);
            write_fields(out, json_object_get(row, "fields"), kiln_arena_print(arena, "%s.", path),
                         arena);
        }
    }
}

static void write_rules(FILE *out, json_t *description) {
    bool sim = strcmp(text_at(description, "class"), "sim") == 0;
    fprintf(out, "\n- **Class:** %s\n- **Documents:**",
            sim ? "sim. It changes the match." : "look. It is only seen.");
    size_t index;
    json_t *value;
    json_array_foreach(json_object_get(description, "kinds"), index, value) {
        fprintf(out, "%s %s", index ? "," : "", json_string_value(value));
    }
    fputs(".\n", out);
    const char *key;
    json_object_foreach(json_object_get(description, "rules"), key, value) {
        fprintf(out, "- **%c%s:** %s\n", toupper(*key), key + 1, json_string_value(value));
    }
}

const char *describe_page(json_t *description, KilnArena *arena) {
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    fprintf(out, "# %s\n\n%s\n", text_at(description, "id"), text_at(description, "summary"));
    if (json_object_get(description, "details")) {
        fprintf(out, "\n%s\n", text_at(description, "details"));
    }
    write_rules(out, description);
    fputs("\n## Parameters\n", out);
    write_fields(out, json_object_get(description, "params"), "", arena);

    size_t index;
    json_t *example;
    json_array_foreach(json_object_get(description, "examples"), index, example) {
        fprintf(out, "\n## Example: %s\n\n```json\n%s```\n", text_at(example, "name"),
                format_json(example, arena));
    }
    return text_buffer_close(&buffer, arena);
}
