// Tells a palette's format, and hands its lines to that format's reader.
#include "import/palette/lines.h"

#include "import/level.h"

#include <string.h>
#include <strings.h>

enum { LONGEST_QUOTE = 40 };

static const char NO_BREAK_SPACE[] = "\xc2\xa0";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static const char FORMATS[] =
    "Export it as a GIMP palette (.gpl), or as one hexadecimal colour a line (.hex).";

const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

const char *after_heading(const char *line, const char *heading) {
    size_t length = strlen(heading);
    return strncasecmp(line, heading, length) == 0 ? skip_blanks(line + length) : NULL;
}

bool palette_report(LineReader *reader, const char *place, Diagnostic diagnostic) {
    size_t length = strcspn(place, " \t");
    if (length > 0 && !diagnostics_full(reader->diagnostics)) {
        diagnostic.found = kiln_arena_copy(reader->diagnostics->arena, place,
                                           length < LONGEST_QUOTE ? length : LONGEST_QUOTE);
        if (strstr(diagnostic.found, NO_BREAK_SPACE) || strstr(diagnostic.found, BYTE_ORDER_MARK)) {
            diagnostic.hint = "It holds a no-break space or a byte-order mark, which cannot be "
                              "seen. Type the line again.";
        }
    }
    return source_report_at(&reader->source, (size_t)(place - reader->text), diagnostic,
                            reader->diagnostics);
}

void palette_add(LineReader *reader, const char *place, Swatch swatch) {
    Palette *palette = reader->palette;
    if (palette->count < PALETTE_MAX_COLORS) {
        palette->swatches[palette->count++] = swatch;
    } else if (!reader->first_over) {
        reader->first_over = place;
    }
    reader->colors++;
}

void palette_doubt(LineReader *reader, const char *place) {
    if (reader->doubtful++ == 0) {
        reader->first_doubtful = place;
    }
}

// One clear refusal serves better than an error for each line of a file that is something else.
static bool check_is_text(const Source *source, Diagnostics *diagnostics) {
    static const char *const others[][2] = {
        {"JASC-PAL", "the file is a JASC palette"},
        {"{", "the file is JSON, not a list of colours"},
        {"<", "the file is XML or a web page, not a list of colours"},
    };
    const char *text = source->text;
    Diagnostic refusal = {.code = "not-palette", .hint = FORMATS};
    if (after_heading(text, "\xff\xfe") || after_heading(text, "\xfe\xff")) {
        refusal = (Diagnostic){
            .code = "encoding", .message = "the file is UTF-16", .hint = "Save it as UTF-8."};
    } else if (strlen(text) < source->size) {
        refusal.message = "the file is not text";
    }
    for (size_t i = 0; i < KILN_COUNT(others) && !refusal.message; i++) {
        refusal.message =
            after_heading(text + strspn(text, " \t\r\n"), others[i][0]) ? others[i][1] : NULL;
    }
    return !refusal.message || source_report_at(source, 0, refusal, diagnostics);
}

// Cuts the next line that holds anything out of the text, and trims it. NULL at the end.
static const char *take_line(char **rest) {
    char *line = *rest + strspn(*rest, " \t\r\n");
    char *end = line + strcspn(line, "\r\n");
    *rest = *end ? end + 1 : end;
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    *end = 0;
    return *line ? line : NULL;
}

static void check_count(LineReader *reader) {
    if (reader->first_over) {
        const char *message = kiln_arena_print(
            reader->diagnostics->arena, "the file has %zu colours, over a palette's limit of %d",
            reader->colors, PALETTE_MAX_COLORS);
        palette_report(reader, reader->first_over,
                       (Diagnostic){.code = "too-many",
                                    .message = message,
                                    .hint = "Remove the colours from this line on, or move them to "
                                            "another file. One palette can be another's base."});
    }
}

static bool is_utf8(const char *text) {
    json_t *string = json_string(text);
    bool valid = string != NULL;
    json_decref(string);
    return valid;
}

// The colours are right in any encoding, so this is only a warning.
static void check_names(LineReader *reader) {
    const Palette *palette = reader->palette;
    const char *name = palette->title ? palette->title : "";
    for (size_t i = 0; i < palette->count && is_utf8(name); i++) {
        name = palette->swatches[i].name;
    }
    if (!is_utf8(name)) {
        source_report_at(&reader->source, (size_t)(name - reader->text),
                         (Diagnostic){SEVERITY_WARNING, "encoding",
                                      .message = "the file is not UTF-8, so names lose letters",
                                      .hint = "Save it as UTF-8."},
                         reader->diagnostics);
    }
}

bool palette_read(Palette *palette, const char *file, Diagnostics *diagnostics) {
    *palette = (Palette){0};
    LineReader reader = {palette, diagnostics};
    size_t errors = diagnostics->errors;
    if (!source_read(&reader.source, file, MAX_IMPORT_MEGABYTES, diagnostics) ||
        !check_is_text(&reader.source, diagnostics)) {
        return false;
    }
    char *rest = kiln_arena_copy(diagnostics->arena, reader.source.text, reader.source.size);
    reader.text = rest;

    const char *line = take_line(&rest);
    bool is_gimp = line && after_heading(line, "GIMP Palette");
    for (line = is_gimp ? take_line(&rest) : line; line; line = take_line(&rest)) {
        (is_gimp ? palette_read_gimp_line : palette_read_hex_line)(&reader, line);
    }
    check_count(&reader);
    if (diagnostics->errors > errors) {
        return false;
    }
    if (palette->count == 0) {
        return source_report_at(&reader.source, 0,
                                (Diagnostic){.code = "no-colors",
                                             .message = "the file has no colours",
                                             .hint = FORMATS},
                                diagnostics);
    }
    check_names(&reader);
    (is_gimp ? palette_review_gimp : palette_review_hex)(&reader);
    return true;
}
