// Reads a file of colours, and makes a palette document of them.
#ifndef KILN_IMPORT_PALETTE_PALETTE_H
#define KILN_IMPORT_PALETTE_PALETTE_H

#include "author/diagnostics.h"

enum { PALETTE_MAX_COLORS = 256 };

typedef struct Swatch {
    uint8_t channels[4]; // Red, green, blue and alpha.
    const char *name;    // As the file has it, in any encoding. May be empty.
} Swatch;

// Everything in it lives in the diagnostics' arena.
typedef struct Palette {
    Swatch swatches[PALETTE_MAX_COLORS];
    size_t count;
    const char *title;        // What the file calls the palette, or NULL.
    const char *format, *why; // How it was read.
} Palette;

// Reads a GIMP palette or a list of hexadecimal colours, told apart by content. Reports every
// line that it cannot read.
bool palette_read(Palette *palette, const char *file, Diagnostics *diagnostics);

// Gives each colour a slot with a valid name of its own, and adds to `choices` a row of "about",
// "choice" and "why" for each way in which it had to. The caller owns the result.
json_t *palette_document(const Palette *palette, const char *id, const char *name, json_t *choices,
                         KilnArena *arena);

#endif
