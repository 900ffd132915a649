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
