// The standard frame, with somewhere for Kiln and for Cairo to draw it.
#ifndef KILN_BENCH_FRAME_H
#define KILN_BENCH_FRAME_H

#include "render/cpu/raster.h"
#include "render/reference.h"

typedef struct Frame {
    KilnArena arena;
    KilnDrawList list;
    Raster *raster;
    Image image;
    cairo_surface_t *surface;
    size_t png_size, peer_png_size; // Of the last file that each made.
} Frame;

// False when there is no memory. Either way the frame must be released.
bool frame_create(Frame *frame);
void frame_release(Frame *frame);

// Contenders, whose context is a Frame.
bool frame_draw(void *context);
bool frame_draw_with_cairo(void *context);
bool frame_encode_with_cairo(void *context); // Draws it first.

#endif
