// Parses JSON, and names the cause when it is not JSON.
#include "author/source.h"

#include "base/text.h"

#include <string.h>

typedef struct Slip {
    size_t offset;
    const char *code, *message, *hint;
} Slip;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_curly_quote(const char *text) {
    return kiln_text_after(text, "\u201c") || kiln_text_after(text, "\u201d") ||
           kiln_text_after(text, "\u2018") || kiln_text_after(text, "\u2019");
}

// What is wrong at a place outside any string, if it is one of the slips that people make.
static Slip slip_at(const char *text, size_t offset, bool in_object) {
    const char *here = text + offset;
    if (here[0] == '/' ? here[1] == '/' || here[1] == '*' : here[0] == '#') {
        return (Slip){offset, "comment", "JSON has no comments",
                      "Remove it. A document keeps notes under \"studio\": {\"notes\": \"...\"}."};
    }
    if (is_curly_quote(here) || *here == '\'') {
        return (Slip){offset, "wrong-quotes",
                      *here == '\'' ? "single quotes are not JSON" : "curly quotes are not JSON",
                      "Use straight double quotes: \"."};
    }
    if (kiln_text_after(here, "\u00a0")) {
        return (Slip){offset, "syntax", "a no-break space is not JSON", "Use an ordinary space."};
    }
    if (kiln_text_after(here, "True") || kiln_text_after(here, "TRUE") ||
        kiln_text_after(here, "False") || kiln_text_after(here, "FALSE")) {
        return (Slip){offset, "wrong-case", "true and false are in lower case",
                      "Write true or false."};
    }
    if (kiln_text_after(here, "```")) {
        return (Slip){offset, "syntax", "a Markdown code fence is not JSON",
                      "Remove the lines with ```."};
    }
    if (kiln_text_after(here, "NaN") || kiln_text_after(here, "Infinity")) {
        return (Slip){offset, "syntax", "JSON has no NaN or Infinity", "Write an ordinary number."};
    }
    if (*here == ',') {
        char next = here[1 + strspn(here + 1, " \t\r\n")];
        if (next == '}' || next == ']') {
            return (Slip){offset, "trailing-comma", "JSON allows no trailing comma",
                          "Remove the comma after the last item."};
        }
        if (in_object && offset > 0 && is_digit(here[-1]) && is_digit(here[1])) {
            return (Slip){offset, "decimal-comma", "a number has a decimal comma",
                          "Use a point: 1.5, not 1,5."};
        }
    }
    return (Slip){0};
}

// Looks before `end` for nesting past the limit and, if the parser failed, for a known slip.
static Slip find_slip(const Source *source, size_t end, bool failed) {
    char open[MAX_JSON_DEPTH];
    int depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < end && i < source->size; i++) {
        char letter = source->text[i];
        if (in_string) {
            in_string = letter != '"';
            i += letter == '\\';
        } else if (letter == '"') {
            in_string = true;
        } else if (letter == '{' || letter == '[') {
            if (depth == MAX_JSON_DEPTH) {
                return (Slip){i, "too-deep", "the file nests deeper than the limit of 64 levels",
                              "Flatten it."};
            }
            open[depth++] = letter;
        } else if (letter == '}' || letter == ']') {
            depth -= depth > 0;
        } else if (failed) {
            Slip slip = slip_at(source->text, i, depth > 0 && open[depth - 1] == '{');
            if (slip.code) {
                return slip;
            }
        }
    }
    return (Slip){0};
}

// The start of the key that ends just before `end`.
static size_t key_start(const char *text, size_t end) {
    size_t start = end < 2 ? 0 : end - 2;
    while (start > 0 && (text[start] != '"' || text[start - 1] == '\\')) {
        start--;
    }
    return start;
}

static Slip explain_failure(const Source *source, const json_error_t *error, KilnArena *arena) {
    const char *text = source->text;
    size_t end = (size_t)error->position;
    if (source->size >= 2 && (text[0] == 0 || text[1] == 0 || (uint8_t)text[0] >= 0xfe)) {
        return (Slip){0, "encoding", "the file is UTF-16 or UTF-32, not UTF-8",
                      "Save it as UTF-8."};
    }
    if (kiln_text_after(text, "\x89SBR")) {
        return (Slip){0, "not-json", "this is a replay",
                      "Give it to `kiln replay` or `kiln game`."};
    }
    if (json_error_code(error) == json_error_invalid_utf8 && memchr(text, 0, source->size)) {
        return (Slip){0, "not-json", "this is not a text file",
                      "`kiln import` reads levels, palettes and sounds."};
    }
    if (strspn(text, " \t\r\n") == source->size) {
        return (Slip){0, "syntax", "the file is empty", "`kiln new --list` shows templates."};
    }
    Slip slip = find_slip(source, end + 1, true);
    if (slip.code) {
        return slip;
    }
    switch (json_error_code(error)) {
    case json_error_invalid_utf8:
        return (Slip){end, "encoding", "the file's encoding is not UTF-8", "Save it as UTF-8."};
    case json_error_null_character:
        return (Slip){end - 1, "bad-text", "a string has a null character in it",
                      "Remove the \\u0000."};
    case json_error_duplicate_key: {
        size_t start = key_start(text, end);
        return (Slip){
            start, "duplicate-key",
            kiln_arena_print(arena, "duplicate key %.*s", (int)(end - start), text + start),
            "Keep one of the two."};
    }
    case json_error_premature_end_of_input:
        return (Slip){end, "syntax", "the file ends before its JSON does",
                      "It may be cut short, or lack a closing quote or bracket."};
    default:
        return (Slip){end - (end > 0), "syntax",
                      kiln_arena_print(arena, "bad JSON: %s", error->text),
                      "Look just before here for a missing comma, quote or bracket."};
    }
}

json_t *source_parse_json(const Source *source, Diagnostics *diagnostics) {
    json_error_t error;
    json_t *root =
        json_loadb(source->text, source->size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    Slip slip = root ? find_slip(source, source->size, false)
                     : explain_failure(source, &error, diagnostics->arena);
    if (!slip.code) {
        return root;
    }
    json_decref(root);
    Diagnostic diagnostic = {
        .code = slip.code, .path = "", .message = slip.message, .hint = slip.hint};
    source_report_at(source, slip.offset, diagnostic, diagnostics);
    return NULL;
}
