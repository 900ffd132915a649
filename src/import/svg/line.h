// Curves as chains of points.
#ifndef KILN_IMPORT_SVG_LINE_H
#define KILN_IMPORT_SVG_LINE_H

#include "kiln/core.h"

#include <cairo.h>
#include <math.h>

#define SVG_TURN 6.28318530717958647692

typedef struct SvgPoint {
    double x, y;
} SvgPoint;

typedef struct SvgLine {
    SvgPoint *points;
    size_t count;
    bool closed; // The first point is not repeated.
} SvgLine;

typedef struct SvgLines {
    SvgLine *items;
    size_t count;
} SvgLines;

typedef struct SvgBox {
    SvgPoint min, max;
} SvgBox;

#define SVG_NO_BOX ((SvgBox){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline SvgPoint svg_sub(SvgPoint a, SvgPoint b) {
    return (SvgPoint){a.x - b.x, a.y - b.y};
}

static inline SvgPoint svg_along(SvgPoint from, SvgPoint direction, double distance) {
    return (SvgPoint){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline SvgPoint svg_lerp(SvgPoint from, SvgPoint to, double share) {
    return svg_along(from, svg_sub(to, from), share);
}

static inline double svg_dot(SvgPoint a, SvgPoint b) {
    return a.x * b.x + a.y * b.y;
}

static inline double svg_cross(SvgPoint a, SvgPoint b) {
    return a.x * b.y - a.y * b.x;
}

static inline double svg_distance(SvgPoint a, SvgPoint b) {
    return sqrt(svg_dot(svg_sub(a, b), svg_sub(a, b)));
}

static inline bool svg_box_holds(SvgBox box, SvgPoint point) {
    return point.x >= box.min.x && point.y >= box.min.y && point.x <= box.max.x &&
           point.y <= box.max.y;
}

static inline SvgBox svg_box_grown(SvgBox box, double margin) {
    return (SvgBox){{box.min.x - margin, box.min.y - margin},
                    {box.max.x + margin, box.max.y + margin}};
}

static inline SvgPoint svg_apply(const cairo_matrix_t *matrix, SvgPoint point) {
    cairo_matrix_transform_point(matrix, &point.x, &point.y);
    return point;
}

// The most, and the least, that it stretches any length by.
double svg_stretch(const cairo_matrix_t *matrix);
double svg_squeeze(const cairo_matrix_t *matrix);

// Reads up to `most` numbers, skipping whatever lies between them. Gives how many. Accepts NULL.
size_t svg_numbers(const char *text, double *numbers, size_t most);

// Passes over a point that is the same as the last.
void svg_line_add(KilnArena *arena, SvgLine *line, SvgPoint point);
SvgLine *svg_lines_add(KilnArena *arena, SvgLines *lines);
size_t svg_lines_points(SvgLines lines);

// Reads a path as cairo writes one, with only M, L, C and Z. It stops after `most` points.
SvgLines svg_lines_read(KilnArena *arena, const char *path, double tolerance, size_t most);

// The dashes of a pattern of lengths that are on and off in turn. It stops after `most` of them.
SvgLines svg_lines_dash(KilnArena *arena, SvgLines lines, const double *pattern, size_t count,
                        double offset, size_t most);

SvgLines svg_lines_moved(KilnArena *arena, SvgLines lines, const cairo_matrix_t *matrix);
SvgBox svg_lines_box(SvgLines lines);
double svg_line_length(SvgLine line);

// How much a shape is spread, and which way.
typedef struct SvgMoments {
    double area;
    SvgPoint centre;
    double angle;   // Of its long axis, in radians.
    SvgPoint radii; // Of the ellipse that is spread as it is, the longer first.
} SvgMoments;

// Holes must wind the other way from the rings that they are in.
SvgMoments svg_lines_moments(SvgLines rings);

#endif
