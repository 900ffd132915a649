// Boxes, polygons and a grid for finding them. Integer throughout; y runs up.
#ifndef KILN_GEOMETRY_H
#define KILN_GEOMETRY_H

#include "kiln/math.h"

KILN_API_BEGIN

typedef struct KilnBox {
    KilnVec2 min, max;
} KilnBox;

// The box whose bottom centre is `at`, which is how documents place things.
static inline KilnBox kiln_box_standing(KilnVec2 at, KilnVec2 size) {
    KilnFix left = at.x - size.x / 2;
    return KILN_MAKE(KilnBox){{left, at.y}, {left + size.x, at.y + size.y}};
}

static inline KilnVec2 kiln_box_size(KilnBox box) {
    return kiln_vec2_sub(box.max, box.min);
}

static inline KilnVec2 kiln_box_centre(KilnBox box) {
    return KILN_MAKE(KilnVec2){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}

static inline KilnBox kiln_box_grow(KilnBox box, KilnFix margin) {
    return KILN_MAKE(KilnBox){{box.min.x - margin, box.min.y - margin},
                              {box.max.x + margin, box.max.y + margin}};
}

static inline KilnBox kiln_box_move(KilnBox box, KilnVec2 by) {
    return KILN_MAKE(KilnBox){kiln_vec2_add(box.min, by), kiln_vec2_add(box.max, by)};
}

static inline KilnBox kiln_box_union(KilnBox a, KilnBox b) {
    return KILN_MAKE(KilnBox){{kiln_min(a.min.x, b.min.x), kiln_min(a.min.y, b.min.y)},
                              {kiln_max(a.max.x, b.max.x), kiln_max(a.max.y, b.max.y)}};
}

// Boxes that only touch do not overlap.
static inline bool kiln_box_overlaps(KilnBox a, KilnBox b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

// The border counts as inside.
static inline bool kiln_box_contains(KilnBox box, KilnVec2 point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
           point.y <= box.max.y;
}

// Writes the four corners, anticlockwise from the bottom left.
void kiln_box_corners(KilnBox box, KilnVec2 corners[4]);

// The point of the box, or of the line between two points, that is nearest to another.
static inline KilnVec2 kiln_box_nearest(KilnBox box, KilnVec2 point) {
    return KILN_MAKE(KilnVec2){kiln_clamp(point.x, box.min.x, box.max.x),
                               kiln_clamp(point.y, box.min.y, box.max.y)};
}

KilnVec2 kiln_line_nearest(KilnVec2 from, KilnVec2 to, KilnVec2 point);

// Whether the box comes within `radius` of the line between two points, which may be the same.
bool kiln_box_near_line(KilnBox box, KilnVec2 from, KilnVec2 to, KilnFix radius);

// A view of points that someone else owns. It may be concave.
typedef struct KilnPolygon {
    const KilnVec2 *points;
    uint32_t count;
} KilnPolygon;

KilnBox kiln_polygon_bounds(KilnPolygon polygon);

// Twice the area in Q32.32: positive when the points run anticlockwise.
int64_t kiln_polygon_area(KilnPolygon polygon);

// A point on the seam between two polygons is in exactly one of them.
bool kiln_polygon_contains(KilnPolygon polygon, KilnVec2 point);

bool kiln_polygon_touches(KilnPolygon polygon, KilnBox box);

// Whether two edges cross. If so, `edge` is the index of the first point of one of them.
bool kiln_polygon_crosses_itself(KilnPolygon polygon, uint32_t *edge);

// Finds the boxes near a point with one look-up. Each box is listed in every cell that it comes
// within `reach` of, so a query never visits a second cell or meets a box twice.
typedef struct KilnGrid {
    KilnVec2 origin;
    int32_t columns, rows;
    int32_t shift; // A cell is 2^shift Q16.16 units wide.
    const uint32_t *starts;
    const uint32_t *entries;
} KilnGrid;

typedef struct KilnIndices {
    const uint32_t *items;
    uint32_t count;
} KilnIndices;

// False when the arena has no memory. Cells widen as needed to keep the grid to a few megabytes.
bool kiln_grid_build(KilnGrid *grid, KilnArena *arena, const KilnBox *boxes, uint32_t count,
                     KilnFix reach);

// In rising order, every box within reach of the point on both axes, and some that are further.
static inline KilnIndices kiln_grid_near(const KilnGrid *grid, KilnVec2 point) {
    uint32_t column = ((uint32_t)point.x - (uint32_t)grid->origin.x) >> grid->shift;
    uint32_t row = ((uint32_t)point.y - (uint32_t)grid->origin.y) >> grid->shift;
    if (column >= (uint32_t)grid->columns || row >= (uint32_t)grid->rows) {
        return KILN_MAKE(KilnIndices){NULL, 0};
    }
    const uint32_t *start = &grid->starts[row * (uint32_t)grid->columns + column];
    return KILN_MAKE(KilnIndices){grid->entries + start[0], start[1] - start[0]};
}

// The share of `ray` that passes before it enters a solid through one edge, or KILN_ONE if it does
// not. The edge runs along `span` with the solid on its left, and the ray starts `apart` from it.
static inline KilnFix kiln_ray_enters(KilnVec2 apart, KilnVec2 ray, KilnVec2 span) {
    int64_t facing = kiln_vec2_cross(span, ray);
    int64_t along_ray = kiln_vec2_cross(apart, span);
    int64_t along_edge = kiln_vec2_cross(apart, ray);
    bool enters = facing > 0 && along_ray >= 0 && along_ray <= facing && along_edge >= 0 &&
                  along_edge <= facing;
    return enters ? (KilnFix)(along_ray * (KILN_ONE - 1) / facing) : KILN_ONE;
}

KILN_API_END

#endif
