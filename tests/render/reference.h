// Draws a draw list with Cairo: an outside opinion for the tests, and the benchmarks' peer.
#ifndef KILN_TESTS_RENDER_REFERENCE_H
#define KILN_TESTS_RENDER_REFERENCE_H

#include "kiln/draw.h"
#include "media/image.h"

#include <cairo.h>

// Cairo has no counterpart to text in Kiln's layout, soft ellipses or tones, and ignores them.
void reference_draw(cairo_surface_t *surface, const KilnDrawList *list);

// Over red, green and blue, in levels of 255.
typedef struct Difference {
    int largest;
    double psnr; // Peak signal-to-noise ratio, in decibels.
} Difference;

// The surface is an image surface of the same size.
Difference reference_compare(cairo_surface_t *surface, const Image *image);

#endif
