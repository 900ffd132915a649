// Turns an SVG file into rigs. docs/svg.md is the tour.
#ifndef KILN_IMPORT_SVG_ART_H
#define KILN_IMPORT_SVG_ART_H

#include "import/svg/fit.h"

typedef struct SvgOptions {
    SvgFitting fitting;
    uint32_t budget;   // In shapes. Zero leaves it as it is drawn.
    const char *color; // For `currentColor`, or NULL.
    bool drops_background;
} SvgOptions;

typedef struct SvgArt {
    json_t *blocks;                // Rigs, of which "main" is the whole. The caller owns it.
    uint32_t drawn_shapes, shapes; // Before and after it was simplified.
    SvgBox box;                    // In metres.

    // The PSNR against librsvg's picture of all that was kept, over the art's own bounds. An added
    // outline is left out of it.
    double likeness;

    cairo_matrix_t to_metres; // From the drawing's own pixels.
} SvgArt;

// False after reporting an error.
bool svg_art_import(SvgArt *art, KilnBytes file, const SvgOptions *options, Notes *notes);

#endif
