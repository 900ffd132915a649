// Reads the lines of a GIMP palette: headings, comments, and colours such as "255 128 0 Orange".
#include "import/palette/lines.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char EXAMPLE[] = "Write red, green and blue from 0 to 255 and then any name, as in "
                              "\"255 128 0 Orange\". Start a comment with #.";

// Aseprite adds "Channels:", and Lospec gives the name in a comment.
static bool read_heading(LineReader *reader, const char *line) {
    const char *title = after_heading(line, "Name:");
    if (!title && !reader->palette->title) {
        title = after_heading(line, "#Palette Name:");
    }
    const char *channels = after_heading(line, "Channels:");
    if (title) {
        reader->palette->title = title;
    } else if (channels) {
        reader->has_alpha = strcasecmp(channels, "RGBA") == 0;
        if (!reader->has_alpha && strcasecmp(channels, "RGB") != 0) {
            palette_report(reader, channels,
                           (Diagnostic){.code = "bad-value",
                                        .allowed = "RGB or RGBA",
                                        .message = "the channels must be RGB or RGBA",
                                        .hint = "Export the palette in one of those."});
        }
    }
    return title || channels || *line == '#' || after_heading(line, "Columns:");
}

// The value of a word of digits, which may be out of range, or -1 for any other word.
static long word_value(const char *word) {
    size_t length = strspn(word, "0123456789");
    return length > 0 && length == strcspn(word, " \t") ? strtol(word, NULL, 10) : -1;
}

static bool read_channel(LineReader *reader, const char *word, size_t channel, uint8_t *value) {
    static const char *const missing[] = {"red is missing", "green is missing", "blue is missing",
                                          "alpha is missing, and the channels are RGBA"};
    long number = word_value(word);
    if (number >= 0 && number <= UINT8_MAX) {
        *value = (uint8_t)number;
        return true;
    }
    return palette_report(
        reader, word,
        (Diagnostic){
            .code = number < 0 ? "bad-color" : "out-of-range",
            .allowed = "0 to 255",
            .message = *word ? "a channel must be a whole number from 0 to 255" : missing[channel],
            .hint = channel == ALPHA ? "Write alpha after blue: 255 is opaque." : EXAMPLE});
}

void palette_read_gimp_line(LineReader *reader, const char *line) {
    if (read_heading(reader, line)) {
        return;
    }
    Swatch swatch = {.channels[ALPHA] = OPAQUE, .name = line};
    for (size_t i = 0; i < (reader->has_alpha ? ALPHA + 1 : ALPHA); i++) {
        if (!read_channel(reader, swatch.name, i, &swatch.channels[i])) {
            return;
        }
        swatch.name = skip_blanks(swatch.name + strcspn(swatch.name, " \t"));
    }

    // A name may be a number, such as a colour's index, but seldom this one.
    if (!reader->has_alpha && word_value(swatch.name) == OPAQUE) {
        palette_doubt(reader, swatch.name);
    }
    palette_add(reader, line, swatch);
}

void palette_review_gimp(LineReader *reader) {
    Palette *palette = reader->palette;
    palette->format = reader->has_alpha ? "GIMP palette with alpha" : "GIMP palette";
    palette->why = "its first line says so";

    bool all_numbered = true;
    for (size_t i = 0; i < palette->count; i++) {
        long number = word_value(palette->swatches[i].name);
        all_numbered &= number >= 0 && number <= OPAQUE;
    }
    bool are_indices = reader->doubtful == 1 && palette->count >= OPAQUE;
    if (reader->doubtful > 0 && all_numbered && !are_indices) {
        palette_report(
            reader, reader->first_doubtful,
            (Diagnostic){SEVERITY_WARNING, "ambiguous-alpha",
                         .message = "each colour has a fourth number, which was read as its name",
                         .hint =
                             "If it is alpha, add the line \"Channels: RGBA\" under the first."});
    }
}
