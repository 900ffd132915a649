// Measures polygons and tests points against them.
#include "kiln/geometry.h"

void kiln_box_corners(KilnBox box, KilnVec2 corners[4]) {
    corners[0] = box.min;
    corners[1] = (KilnVec2){box.max.x, box.min.y};
    corners[2] = box.max;
    corners[3] = (KilnVec2){box.min.x, box.max.y};
}

KilnBox kiln_polygon_bounds(KilnPolygon polygon) {
    KilnBox bounds = {0};
    for (uint32_t i = 0; i < polygon.count; i++) {
        KilnBox point = {polygon.points[i], polygon.points[i]};
        bounds = i == 0 ? point : kiln_box_union(bounds, point);
    }
    return bounds;
}

// Positive when the point is to the left of the line from a to b.
static int64_t side(KilnVec2 a, KilnVec2 b, KilnVec2 point) {
    return kiln_vec2_cross(kiln_vec2_sub(b, a), kiln_vec2_sub(point, a));
}

int64_t kiln_polygon_area(KilnPolygon polygon) {
    int64_t area = 0;
    for (uint32_t i = 2; i < polygon.count; i++) {
        area += side(polygon.points[0], polygon.points[i - 1], polygon.points[i]);
    }
    return area;
}

bool kiln_polygon_contains(KilnPolygon polygon, KilnVec2 point) {
    bool inside = false;
    for (uint32_t i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
        KilnVec2 a = polygon.points[previous];
        KilnVec2 b = polygon.points[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            (b.y > a.y ? side(a, b, point) : side(b, a, point)) > 0) {
            inside = !inside;
        }
    }
    return inside;
}

static bool straddles(KilnVec2 a, KilnVec2 b, KilnVec2 first, KilnVec2 second) {
    int64_t first_side = side(a, b, first);
    int64_t second_side = side(a, b, second);
    return (first_side < 0 && second_side > 0) || (first_side > 0 && second_side < 0);
}

bool kiln_polygon_crosses_itself(KilnPolygon polygon, uint32_t *edge) {
    for (uint32_t i = 0; i + 2 < polygon.count; i++) {
        KilnVec2 a = polygon.points[i];
        KilnVec2 b = polygon.points[i + 1];
        for (uint32_t j = i + 2; j < polygon.count; j++) {
            KilnVec2 c = polygon.points[j];
            KilnVec2 d = polygon.points[(j + 1) % polygon.count];
            if (straddles(a, b, c, d) && straddles(c, d, a, b)) {
                *edge = i;
                return true;
            }
        }
    }
    return false;
}

// Whether the line between two points meets the box, border included.
static bool line_meets(KilnBox box, KilnVec2 from, KilnVec2 to) {
    KilnBox span = kiln_box_union((KilnBox){from, from}, (KilnBox){to, to});
    if (!kiln_box_overlaps(kiln_box_grow(span, 1), box)) {
        return false;
    }
    KilnVec2 corners[4];
    kiln_box_corners(box, corners);
    bool left = false;
    bool right = false;
    for (int i = 0; i < 4; i++) {
        int64_t found = side(from, to, corners[i]);
        left |= found >= 0;
        right |= found <= 0;
    }
    return left && right;
}

static bool is_within(KilnVec2 a, KilnVec2 b, KilnFix radius) {
    KilnVec2 apart = kiln_vec2_sub(a, b);
    return kiln_vec2_dot(apart, apart) <= (int64_t)radius * radius;
}

KilnVec2 kiln_line_nearest(KilnVec2 from, KilnVec2 to, KilnVec2 point) {
    KilnVec2 line = kiln_vec2_sub(to, from);
    KilnFix length = kiln_vec2_length(line);
    int64_t along = length > 0 ? kiln_vec2_dot(line, kiln_vec2_sub(point, from)) / length : 0;
    KilnFix held = kiln_clamp(kiln_saturate(along), 0, length);
    return (KilnVec2){from.x + kiln_scale(line.x, held, length),
                      from.y + kiln_scale(line.y, held, length)};
}

bool kiln_box_near_line(KilnBox box, KilnVec2 from, KilnVec2 to, KilnFix radius) {
    if (!line_meets(kiln_box_grow(box, radius), from, to)) {
        return false;
    }
    // What does not meet is nearest at an end of the line or at a corner of the box.
    bool near = is_within(kiln_box_nearest(box, from), from, radius) ||
                is_within(kiln_box_nearest(box, to), to, radius) || line_meets(box, from, to);
    KilnVec2 corners[4];
    kiln_box_corners(box, corners);
    for (int i = 0; i < 4 && !near; i++) {
        near = is_within(kiln_line_nearest(from, to, corners[i]), corners[i], radius);
    }
    return near;
}

bool kiln_polygon_touches(KilnPolygon polygon, KilnBox box) {
    for (uint32_t i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
        if (line_meets(box, polygon.points[previous], polygon.points[i])) {
            return true;
        }
    }
    return kiln_polygon_contains(polygon, box.min);
}
