// Reads the lines of a list of hexadecimal colours, as Lospec and Paint.NET write them.
#include "import/palette/lines.h"

#include <stdlib.h>
#include <string.h>

enum { LONG_RGB = 6, LONG_RGBA = 8, FEWEST_TO_DOUBT = 2 };

static const char BREAKS[] = " \t,;/";

static const char *skip_prefix(const char *word) {
    return *word == '#'                                           ? word + 1
           : word[0] == '0' && (word[1] == 'x' || word[1] == 'X') ? word + 2
                                                                  : word;
}

// A # that touches a word starts a colour, so that a mistyped one is not passed over.
static bool is_comment(const char *text) {
    return *text == ';' || after_heading(text, "//") || (*text == '#' && strchr(" \t#", text[1]));
}

// How many digits a colour has, or 0 if the word is none. The short forms need their #, as "255"
// is far more likely to be something else.
static size_t count_digits(const char *word) {
    const char *digits = skip_prefix(word);
    size_t count = strspn(digits, HEX_DIGITS);
    bool is_short = *word == '#' && (count == LONG_RGB / 2 || count == LONG_RGBA / 2);
    bool fits = is_short || count == LONG_RGB || count == LONG_RGBA;
    return fits && count == strcspn(digits, BREAKS) ? count : 0;
}

static void refuse_line(LineReader *reader, const char *line) {
    const char *second = line + strspn(line, "0123456789");
    bool is_decimal = second > line && second - line <= 3 && strspn(second, " \t,") > 0;
    const char *hint =
        "Write one colour a line, such as ff8800. Start a comment with \"# \" or \";\".";
    if (is_decimal || after_heading(line, "GIMP Palette") || after_heading(line, "Name:") ||
        after_heading(line, "Columns:")) {
        hint = "If the file is a GIMP palette, make \"GIMP Palette\" its first line.";
    }
    palette_report(reader, line,
                   (Diagnostic){.code = "bad-color",
                                .allowed = "rrggbb, rrggbbaa, #rgb or #rgba",
                                .message = "this is not a hexadecimal colour",
                                .hint = hint});
}

static Swatch read_digits(const char *digits, size_t count, bool alpha_first) {
    Swatch swatch = {.channels[ALPHA] = OPAQUE};
    size_t width = count < LONG_RGB ? 1 : 2;
    size_t turn = alpha_first && count == LONG_RGBA ? ALPHA : 0;
    for (size_t i = 0; i < count / width; i++) {
        char pair[] = {digits[i * width], digits[i * width + width - 1], 0};
        swatch.channels[(i + turn) % KILN_COUNT(swatch.channels)] =
            (uint8_t)strtoul(pair, NULL, 16);
    }
    return swatch;
}

static void read_comment(LineReader *reader, const char *line) {
    const char *words = skip_blanks(line + 1);
    const char *title = after_heading(words, "Palette Name:");
    reader->palette->title = title ? title : reader->palette->title;
    reader->alpha_first |= reader->colors == 0 && after_heading(words, "paint.net");
}

void palette_read_hex_line(LineReader *reader, const char *line) {
    if (is_comment(line)) {
        read_comment(reader, line);
        return;
    }
    size_t count = count_digits(line);
    if (count == 0) {
        refuse_line(reader, line);
        return;
    }

    const char *digits = skip_prefix(line);
    const char *rest = digits + count + strspn(digits + count, " \t,");
    const char *next = rest + strspn(rest, BREAKS);
    bool is_remark = is_comment(rest) && (*rest != ';' || count_digits(next) == 0);
    if (!is_remark && count_digits(next) > 0) {
        palette_report(reader, next,
                       (Diagnostic){.code = "bad-color",
                                    .message = "the line has a second colour",
                                    .hint = "Put each colour on a line of its own."});
        return;
    }

    Swatch swatch = read_digits(digits, count, reader->alpha_first);
    swatch.name = is_remark ? "" : rest;
    if (count == LONG_RGBA && !reader->alpha_first && swatch.channels[0] == OPAQUE) {
        palette_doubt(reader, line);
    }
    palette_add(reader, line, swatch);
}

void palette_review_hex(LineReader *reader) {
    Palette *palette = reader->palette;
    palette->format = reader->alpha_first ? "hexadecimal colours, with any alpha first"
                                          : "hexadecimal colours, with any alpha last";
    palette->why = reader->alpha_first ? "a comment says that it is for Paint.NET"
                                       : "it does not start with \"GIMP Palette\"";

    bool all_opaque = true;
    for (size_t i = 0; i < palette->count; i++) {
        all_opaque &= palette->swatches[i].channels[ALPHA] == OPAQUE;
    }
    if (reader->doubtful == palette->count && palette->count >= FEWEST_TO_DOUBT && !all_opaque) {
        palette_report(
            reader, reader->first_doubtful,
            (Diagnostic){
                SEVERITY_WARNING, "ambiguous-alpha",
                .message = "each colour has eight digits and starts with ff, which was read as red",
                .hint = "If it is alpha, make \";paint.net\" the first line."});
    }
}
