// Draws figures with Kiln's own rasteriser, and says how far two pictures are apart.
#ifndef KILN_IMPORT_SVG_EASEL_H
#define KILN_IMPORT_SVG_EASEL_H

#include "import/svg/line.h"
#include "kits/common/figure.h"
#include "render/cpu/raster.h"

// Pixels from the top left, up to but not including `right` and `bottom`.
typedef struct SvgWindow {
    int left, top, right, bottom;
} SvgWindow;

typedef struct SvgEasel {
    Raster *raster;
    KilnDrawList list;
    Image image;
    cairo_matrix_t to_pixels; // From metres, to pixels from the top left.
    SvgWindow whole;
} SvgEasel;

// A picture that just holds the box, with `side` pixels along its longer side. It has room for
// figures that cost up to `shapes`.
SvgEasel svg_easel_open(KilnArena *arena, SvgBox box, int side, uint32_t shapes);
void svg_easel_close(SvgEasel *easel);

// A clear one of the same size, which the caller releases.
Image svg_easel_image(const SvgEasel *easel);

SvgWindow svg_easel_window(const SvgEasel *easel, SvgBox box);

// Between these, figures are drawn into `list`. The window is cleared, and the rest left alone.
void svg_easel_begin(SvgEasel *easel, SvgWindow window);
void svg_easel_end(SvgEasel *easel);

// Puts an opaque colour behind the picture.
void svg_image_back(Image *image, KilnColor color);

// The sum of squared errors in levels of 255, as the two would be seen over black and over white.
double svg_image_miss(const Image *first, const Image *second, SvgWindow window);

// The peak signal-to-noise ratio over the whole of them, in decibels, up to 99.
double svg_image_likeness(const Image *first, const Image *second);

#endif
