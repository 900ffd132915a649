// What the vector code offers to the rest of the rasteriser.
//
// It is written once, in the other headers of this folder. Each C file here compiles those for one
// instruction set, and supplies the few operations that vector extensions cannot spell.
#ifndef KILN_RENDER_CPU_KERNEL_KERNEL_H
#define KILN_RENDER_CPU_KERNEL_KERNEL_H

#include "batch/glaze/coats.h"
#include "render/cpu/cells.h"
#include "render/cpu/field.h"

// The weight at which a colour replaces what is under it.
#define FULL_WEIGHT 256.0F

// What happens to each pixel of a glazed shape's own colour.
typedef struct Glazing {
    Coats coats;
    KilnTone tone;
} Glazing;

// A paint made ready for one shape, and where it goes.
typedef struct Brush {
    Image image;
    Area clip;
    bool culling;
    KilnPaintKind kind;
    uint32_t color, end_color; // As opaque pixels.
    float weight, end_weight;
    KilnPoint from;
    KilnPoint rate; // The share of a gradient passed in one pixel. A radial one uses only x.
    const Glazing *glazing; // Nearly always NULL. With one, the colours are not yet toned.
} Brush;

// Straight edges that are filled, or followed with a round pen, or both as one shape.
typedef struct Outline {
    size_t first, count; // Among the edges of the frame.
    bool filled;
    KilnFillRule rule;
    float pen_radius; // 0 for no pen.
} Outline;

// Every area here is of whole blocks, lies in one strip, and is not empty.
typedef struct Kernel {
    const char *name;
    void (*draw_field)(const Field *field, Area area, const Brush *brush);
    void (*draw_outline)(const Outline *outline, const Edge *edges, Area area, const Brush *brush,
                         Cells *cells);

    // Takes an area back toward `backdrop`, an earlier copy of just that area, keeping `weight` of
    // what has been drawn since.
    void (*fade)(const Image *image, Area area, Image backdrop, float weight);
} Kernel;

#if defined(__x86_64__)
extern const Kernel kernel_avx2, kernel_sse2;
#elif defined(__aarch64__)
extern const Kernel kernel_neon;
#else
#error "The rasteriser needs x86-64 or AArch64"
#endif

#endif
