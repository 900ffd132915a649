// Rectangles of whole pixels, and the blocks that they are drawn in.
//
// Below the draw list, coordinates are the image's: pixels, with y running down from the top left.
#ifndef KILN_RENDER_CPU_AREA_H
#define KILN_RENDER_CPU_AREA_H

#include "kiln/draw.h"
#include "media/image.h"

#include <math.h>

// A row of blocks is a band. The image is painted one strip of whole bands at a time, each small
// enough to stay in the processor's cache while every shape passes over it.
enum {
    BLOCK = IMAGE_BLOCK,
    BLOCK_PIXELS = BLOCK * BLOCK,
    STRIP_MAX_BLOCKS = 4096,
    STRIP_MAX_BANDS = 64,
};

// The right and bottom are one past the last pixel.
typedef struct Area {
    int left, top, right, bottom;
} Area;

// A shape is drawn only if all its numbers pass. That keeps their squares finite, so no infinity or
// NaN, on which instruction sets disagree, reaches a kernel.
static inline bool in_range(float value) {
    return fabsf(value) <= 1e15F;
}

static inline bool point_in_range(KilnPoint point) {
    return in_range(point.x) && in_range(point.y);
}

static inline bool is_length(float value) {
    return value > 0 && in_range(value);
}

// Unlike fminf() and fmaxf(), one instruction each. Both give `b` when `a` is NaN.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline bool area_is_empty(Area area) {
    return area.left >= area.right || area.top >= area.bottom;
}

static inline Area area_intersection(Area a, Area b) {
    return (Area){kiln_max(a.left, b.left), kiln_max(a.top, b.top), kiln_min(a.right, b.right),
                  kiln_min(a.bottom, b.bottom)};
}

static inline Area area_union(Area a, Area b) {
    if (area_is_empty(a) || area_is_empty(b)) {
        return area_is_empty(a) ? b : a;
    }
    return (Area){kiln_min(a.left, b.left), kiln_min(a.top, b.top), kiln_max(a.right, b.right),
                  kiln_max(a.bottom, b.bottom)};
}

// The pixel that holds a coordinate, kept between two limits that are not negative.
static inline int pixel_between(float coordinate, int low, int high) {
    return (int)lesser(greater(coordinate, (float)low), (float)high);
}

// The pixels of `clip` that come within `margin` of a rectangle.
static inline Area area_around(KilnRect rect, float margin, Area clip) {
    return (Area){pixel_between(rect.min.x - margin, clip.left, clip.right),
                  pixel_between(rect.min.y - margin, clip.top, clip.bottom),
                  pixel_between(rect.max.x + margin + 1, clip.left, clip.right),
                  pixel_between(rect.max.y + margin + 1, clip.top, clip.bottom)};
}

static inline int block_floor(int coordinate) {
    return coordinate & -BLOCK;
}

static inline int block_ceiling(int coordinate) {
    return block_floor(coordinate + BLOCK - 1);
}

static inline Area area_in_blocks(Area area) {
    return (Area){block_floor(area.left), block_floor(area.top), block_ceiling(area.right),
                  block_ceiling(area.bottom)};
}

#endif
