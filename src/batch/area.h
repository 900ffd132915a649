// Rectangles of whole pixels, and the range of numbers that can be drawn.
//
// An area is in the image's coordinates: pixels, with y running down from the top left.
#ifndef KILN_BATCH_AREA_H
#define KILN_BATCH_AREA_H

#include "kiln/draw.h"

#include <math.h>

// An edge fades out over one pixel, half of it outside the shape.
#define HALF_PIXEL 0.5F

// The right and bottom are one past the last pixel.
typedef struct Area {
    int left, top, right, bottom;
} Area;

// A shape is drawn only if all its numbers pass. That keeps their squares finite, so no infinity or
// NaN, on which processors disagree, reaches a pixel.
static inline bool in_range(float value) {
    return fabsf(value) <= 1e15F;
}

static inline bool point_in_range(KilnPoint point) {
    return in_range(point.x) && in_range(point.y);
}

static inline bool rect_in_range(KilnRect rect) {
    return point_in_range(rect.min) && point_in_range(rect.max);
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

#endif
