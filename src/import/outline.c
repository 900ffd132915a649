// Tidies, simplifies and measures outlines.
#include "import/outline.h"

#include "kiln/math.h"

#include <math.h>
#include <string.h>

// Positive when the point is to the left of the line from a to b.
static int64_t side(LevelPoint a, LevelPoint b, LevelPoint point) {
    return (int64_t)(b.x - a.x) * (point.y - a.y) - (int64_t)(b.y - a.y) * (point.x - a.x);
}

// Positive when a and b lie in much the same direction from `origin`.
static int64_t agreement(LevelPoint origin, LevelPoint a, LevelPoint b) {
    return (int64_t)(a.x - origin.x) * (b.x - origin.x) +
           (int64_t)(a.y - origin.y) * (b.y - origin.y);
}

static bool is_corner(LevelPoint before, LevelPoint point, LevelPoint after, bool *repeated) {
    if (side(before, point, after) != 0) {
        return true;
    }
    *repeated |= agreement(point, before, after) >= 0;
    return false;
}

bool outline_tidy(Outline *outline) {
    LevelPoint *points = outline->points;
    bool repeated = false;
    size_t end = 0;
    for (size_t i = 0; i < outline->count; i++) {
        while (end >= 2 && !is_corner(points[end - 2], points[end - 1], points[i], &repeated)) {
            end--;
        }
        points[end++] = points[i];
    }

    // Only the two points where the outline closes are still to be judged.
    size_t start = 0;
    while (end - start >= 3) {
        if (!is_corner(points[end - 2], points[end - 1], points[start], &repeated)) {
            end--;
        } else if (!is_corner(points[end - 1], points[start], points[start + 1], &repeated)) {
            start++;
        } else {
            break;
        }
    }
    *outline = (Outline){points + start, end - start};
    return repeated;
}

static double squared_distance(LevelPoint a, LevelPoint b, LevelPoint point) {
    if (agreement(a, b, point) <= 0) {
        return (double)agreement(a, point, point);
    }
    if (agreement(b, a, point) <= 0) {
        return (double)agreement(b, point, point);
    }
    double across = (double)side(a, b, point);
    return across * across / (double)agreement(a, b, b);
}

// One edge of a simplified outline, and the point that it represents worst.
typedef struct Chord {
    size_t start, end, farthest;
    double error;
} Chord;

static Chord chord_between(Outline outline, size_t start, size_t end) {
    Chord chord = {.start = start, .end = end, .error = -1};
    LevelPoint last = outline.points[end == outline.count ? 0 : end];
    for (size_t i = start + 1; i < end; i++) {
        double error = squared_distance(outline.points[start], last, outline.points[i]);
        if (error > chord.error) {
            chord.error = error;
            chord.farthest = i;
        }
    }
    return chord;
}

// Douglas-Peucker, worst chord first, so that it can stop at a count.
void outline_simplify(Outline *outline) {
    if (outline->count <= LEVEL_MAX_POINTS) {
        return;
    }
    Chord chords[LEVEL_MAX_POINTS] = {chord_between(*outline, 0, outline->count)};
    for (size_t count = 1; count < LEVEL_MAX_POINTS; count++) {
        size_t worst = 0;
        for (size_t i = 1; i < count; i++) {
            worst = chords[i].error > chords[worst].error ? i : worst;
        }
        Chord split = chords[worst];
        memmove(&chords[worst + 1], &chords[worst], (count - worst) * sizeof *chords);
        chords[worst] = chord_between(*outline, split.start, split.farthest);
        chords[worst + 1] = chord_between(*outline, split.farthest, split.end);
    }
    for (size_t i = 0; i < LEVEL_MAX_POINTS; i++) {
        outline->points[i] = outline->points[chords[i].start];
    }
    outline->count = LEVEL_MAX_POINTS;
    outline_tidy(outline);
}

static bool lies_on(LevelPoint a, LevelPoint b, LevelPoint point) {
    return side(a, b, point) == 0 && agreement(point, a, b) <= 0;
}

static bool straddles(LevelPoint a, LevelPoint b, LevelPoint first, LevelPoint second) {
    int64_t first_side = side(a, b, first);
    int64_t second_side = side(a, b, second);
    return (first_side < 0 && second_side > 0) || (first_side > 0 && second_side < 0);
}

static bool edges_meet(LevelPoint a, LevelPoint b, LevelPoint c, LevelPoint d) {
    return (straddles(a, b, c, d) && straddles(c, d, a, b)) || lies_on(a, b, c) ||
           lies_on(a, b, d) || lies_on(c, d, a) || lies_on(c, d, b);
}

bool outline_is_simple(Outline outline) {
    const LevelPoint *points = outline.points;
    for (size_t i = 0; i + 2 < outline.count; i++) {
        size_t end = outline.count - (i == 0); // The last edge is a neighbour of the first.
        for (size_t j = i + 2; j < end; j++) {
            if (edges_meet(points[i], points[i + 1], points[j], points[(j + 1) % outline.count])) {
                return false;
            }
        }
    }
    return true;
}

bool outline_orient(Outline outline) {
    LevelPoint *points = outline.points;
    int64_t twice_area = 0;
    for (size_t i = 2; i < outline.count; i++) {
        twice_area += side(points[0], points[i - 1], points[i]);
    }
    for (size_t i = 0; twice_area < 0 && i < outline.count / 2; i++) {
        LevelPoint swapped = points[i];
        points[i] = points[outline.count - 1 - i];
        points[outline.count - 1 - i] = swapped;
    }
    LevelBox bounds = outline_bounds(outline);
    int32_t length = kiln_max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    return fabs((double)twice_area) > length;
}

LevelBox outline_bounds(Outline outline) {
    LevelBox bounds = {0};
    for (size_t i = 0; i < outline.count; i++) {
        LevelPoint point = outline.points[i];
        if (i == 0) {
            bounds = (LevelBox){point, point};
        }
        bounds.min = (LevelPoint){kiln_min(bounds.min.x, point.x), kiln_min(bounds.min.y, point.y)};
        bounds.max = (LevelPoint){kiln_max(bounds.max.x, point.x), kiln_max(bounds.max.y, point.y)};
    }
    return bounds;
}

bool outline_is_box(Outline outline) {
    if (outline.count != 4) {
        return false;
    }
    for (size_t i = 0; i < 4; i++) {
        LevelPoint a = outline.points[i];
        LevelPoint b = outline.points[(i + 1) % 4];
        if (a.x != b.x && a.y != b.y) {
            return false;
        }
    }
    return true;
}
