// What the readers of each format's lines share.
#ifndef KILN_IMPORT_PALETTE_LINES_H
#define KILN_IMPORT_PALETTE_LINES_H

#include "author/source.h"
#include "import/palette/palette.h"

enum { ALPHA = 3, OPAQUE = 255 };

#define HEX_DIGITS "0123456789abcdefABCDEF"

typedef struct LineReader {
    Palette *palette;
    Diagnostics *diagnostics;
    Source source;
    const char *text; // A copy of the source's, cut into lines. Every place points into it.

    size_t colors;          // Including those past the limit.
    const char *first_over; // The first of those.
    bool has_alpha;         // A header says that a GIMP palette has four channels.
    bool alpha_first;       // A header says that eight digits are aarrggbb.

    // Colours that would make more sense with such a header, and the place of the first.
    size_t doubtful;
    const char *first_doubtful;
} LineReader;

// Each takes a line that is not empty, with no white space around it.
void palette_read_gimp_line(LineReader *reader, const char *line);
void palette_read_hex_line(LineReader *reader, const char *line);

// Each warns if the file's colours as a whole suggest that a header has been lost.
void palette_review_gimp(LineReader *reader);
void palette_review_hex(LineReader *reader);

void palette_add(LineReader *reader, const char *place, Swatch swatch);
void palette_doubt(LineReader *reader, const char *place);

// Reports a problem, and quotes the word at its place. Returns false.
bool palette_report(LineReader *reader, const char *place, Diagnostic diagnostic);

const char *skip_blanks(const char *text);

// What follows a heading such as "Name:", in any case, or NULL when the line starts otherwise.
const char *after_heading(const char *line, const char *heading);

#endif
