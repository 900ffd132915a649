// What librsvg makes of a drawing.
#ifndef KILN_IMPORT_SVG_PAGE_H
#define KILN_IMPORT_SVG_PAGE_H

#include "import/notes.h"
#include "kiln/type.h"
#include "media/image.h"

#include <cairo.h>

// Page units run right and down from the top left corner. The longer side has this many.
enum { SVG_PAGE_SIDE = 4096 };

typedef struct SvgPage {
    struct _RsvgHandle *handle; // NOLINT(bugprone-reserved-identifier)
    double width, height;       // In page units.
    cairo_rectangle_t viewport; // In the drawing's own pixels, as the rest are.
    cairo_matrix_t to_page;
} SvgPage;

// `text` is from svg_screen(). `color` is for `currentColor`, or NULL. Close it even if it fails.
bool svg_page_open(SvgPage *page, const char *text, const char *color, Notes *notes);
void svg_page_close(SvgPage *page);

// The drawing as cairo writes it: paths, clips and gradients, in page units. No bytes on an error.
KilnBytes svg_page_plain(const SvgPage *page, Notes *notes);

// Draws into a clear image. The matrix takes page units to pixels, from the top left.
void svg_page_draw(const SvgPage *page, const cairo_matrix_t *to_pixels, Image *image);

#endif
