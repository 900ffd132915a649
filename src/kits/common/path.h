// A line or a spline through points.
#ifndef KILN_KITS_COMMON_PATH_H
#define KILN_KITS_COMMON_PATH_H

#include "kiln/block.h"

#define PATH_KINDS(V) \
    V(PATH_LINE, "line", "Straight from point to point.") \
    V(PATH_SPLINE, "spline", "A Catmull-Rom curve through the points.")
KILN_ENUM(PathKind, PATH_KINDS);

enum { PATH_MOST_POINTS = 32 };

#define PATH_PARAMS(F, R) \
    F(R, 1, KilnPoints, points, "Measured from wherever its user puts it.", \
      .unit = KILN_UNIT_LENGTH, .space = KILN_SPACE_OWN, .fewest = 2, .most = PATH_MOST_POINTS) \
    F(R, 2, PathKind, kind, "How it joins them.", .def = "line") \
    F(R, 3, KilnBool, closed, "Joins the last point to the first.", .def = "false")
KILN_RECORD(PathParams, PATH_PARAMS);

// A path, put somewhere.
typedef struct Path {
    PathParams shape;
    KilnVec2 origin;
    bool mirrored;
} Path;

static inline int32_t kiln_path_segments(const Path *path) {
    return (int32_t)path->shape.points.count - !path->shape.closed;
}

// An index past either end goes round a closed path, and stops at the end of an open one.
KilnVec2 kiln_path_node(const Path *path, int32_t index);

// A share outside 0 to 1 goes on along the segment's own line or curve.
KilnVec2 kiln_path_point(const Path *path, int32_t segment, KilnFix share);

// Never zero.
KilnFix kiln_path_length(const Path *path, int32_t segment);

// Holds every point whose share is from 0 to `most`.
KilnBox kiln_path_bounds(const Path *path, KilnFix most);

#endif
