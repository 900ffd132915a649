// What the steps of lowering share. A shape becomes an outline, that becomes convex pieces, and
// those are clipped and coloured. All of it is in pixels, with y running up.
#ifndef KILN_BATCH_LOWERING_H
#define KILN_BATCH_LOWERING_H

#include "batch/view.h"
#include "kiln/lower.h"

enum { MOST_SWEPT_EDGES = 16384 };

typedef struct SweptEdge {
    KilnPoint low;
    float top, slope;
    int32_t winding;
    float key;                       // Where it crosses the present slab.
    const struct SweptEdge *partner; // The right side of the trapezoid that it is the left of.
    float since;                     // That trapezoid's bottom.
} SweptEdge;

struct KilnLowering {
    KilnArena arena;
    KilnLoweringDesc desc;

    KilnVertex *vertices;
    KilnPart *parts;
    KilnLowered frame;
    uint32_t parted; // The vertices that are in a part already.

    // Outlines. Those that are handed on as paths stay until the next frame.
    KilnPoint *points;
    uint32_t *ends;
    uint32_t point_count, end_count;

    SweptEdge *edges;
    SweptEdge **active;

    // The shape in hand.
    KilnPaint paint;
    KilnRect clip;
    bool crowded; // Some of it did not fit.
};

typedef struct Outline {
    KilnPath path;
    bool convex; // Each contour is, and may be filled on its own.
} Outline;

// outline.c. Of any shape with a sharp edge but text. It has no points if there is nothing to draw.
Outline kiln_lower_outline(KilnLowering *lowering, const View *view, const KilnCommand *shape);

// How many straight edges stand for a whole circle of this radius.
uint32_t kiln_lower_sides(float pixels, float tolerance);

// sweep.c
void kiln_lower_sweep(KilnLowering *lowering, const KilnPath *path);

// shade.c. `weight` scales the paint's opacity.
typedef struct Corner {
    KilnPoint at;
    float weight;
} Corner;

void kiln_lower_convex(KilnLowering *lowering, const Corner *corners, uint32_t count); // Up to 4.

#endif
