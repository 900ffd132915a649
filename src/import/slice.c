// Cuts an outline that crosses or touches itself into simple pieces, by sweeping across it.
//
// Between one corner or crossing and the next, the edges keep their order from bottom to top, and
// each pair of them bounds a part of the inside. A piece lasts for as long as its pair does.
#include "import/outline.h"

#include <math.h>
#include <stdlib.h>

typedef struct Edge {
    LevelPoint left, right;
    double height;           // In the middle of the current strip.
    const struct Edge *roof; // The top of the open piece that this edge is the floor of.
    int32_t opened;          // The x at which that piece starts.
} Edge;

typedef struct Sweep {
    Edge edges[LEVEL_MAX_POINTS];
    size_t edge_count;
    TakePiece *take;
    void *context;
} Sweep;

static double height_at(const Edge *edge, double x) {
    double rise = edge->right.y - edge->left.y;
    return edge->left.y + rise * (x - edge->left.x) / (edge->right.x - edge->left.x);
}

static int compare_stops(const void *first, const void *second) {
    return *(const int32_t *)first - *(const int32_t *)second;
}

// Ties go by address, so that the pieces do not depend on the C library's sort.
static int compare_heights(const void *first, const void *second) {
    const Edge *a = *(const Edge *const *)first;
    const Edge *b = *(const Edge *const *)second;
    if (a->height != b->height) {
        return a->height < b->height ? -1 : 1;
    }
    return (int)(a - b);
}

static bool find_crossing(const Edge *a, const Edge *b, int32_t *x) {
    double from = fmax(a->left.x, b->left.x);
    double to = fmin(a->right.x, b->right.x);
    double gap_before = height_at(a, from) - height_at(b, from);
    double gap_after = height_at(a, to) - height_at(b, to);
    if (from >= to || gap_before * gap_after >= 0) {
        return false;
    }
    *x = (int32_t)lround(from + (to - from) * gap_before / (gap_before - gap_after));
    return true;
}

// The x of every corner and crossing, in order.
static size_t find_stops(const Sweep *sweep, int32_t *stops) {
    size_t count = 0;
    for (size_t i = 0; i < sweep->edge_count; i++) {
        stops[count++] = sweep->edges[i].left.x;
        stops[count++] = sweep->edges[i].right.x;
        for (size_t j = 0; j < i; j++) {
            count += find_crossing(&sweep->edges[i], &sweep->edges[j], &stops[count]);
        }
    }
    qsort(stops, count, sizeof *stops, compare_stops);
    return count;
}

// Closes the piece above an edge at x, if its roof changes there, and opens the next.
static void set_roof(const Sweep *sweep, Edge *edge, const Edge *roof, int32_t x) {
    if (edge->roof == roof) {
        return;
    }
    if (edge->roof) {
        // Crossings are rounded to the millimetre, so a roof may dip just under its floor.
        double left = height_at(edge, edge->opened);
        double right = height_at(edge, x);
        LevelPoint corners[] = {
            {edge->opened, (int32_t)lround(left)},
            {x, (int32_t)lround(right)},
            {x, (int32_t)lround(fmax(right, height_at(edge->roof, x)))},
            {edge->opened, (int32_t)lround(fmax(left, height_at(edge->roof, edge->opened)))},
        };
        sweep->take(sweep->context, (Outline){corners, KILN_COUNT(corners)});
    }
    edge->roof = roof;
    edge->opened = x;
}

static void enter_strip(Sweep *sweep, int32_t left, int32_t right) {
    Edge *present[LEVEL_MAX_POINTS];
    size_t count = 0;
    for (size_t i = 0; i < sweep->edge_count; i++) {
        Edge *edge = &sweep->edges[i];
        if (edge->left.x <= left && edge->right.x >= right) {
            edge->height = height_at(edge, (left + right) / 2.0);
            present[count++] = edge;
        } else {
            set_roof(sweep, edge, NULL, left);
        }
    }
    qsort(present, count, sizeof *present, compare_heights);
    for (size_t i = 0; i + 1 < count; i += 2) {
        set_roof(sweep, present[i], present[i + 1], left);
        set_roof(sweep, present[i + 1], NULL, left);
    }
}

void outline_slice(Outline outline, TakePiece *take, void *context) {
    Sweep sweep = {.take = take, .context = context};
    for (size_t i = 0; i < outline.count; i++) {
        LevelPoint a = outline.points[i];
        LevelPoint b = outline.points[(i + 1) % outline.count];
        if (a.x != b.x) {
            sweep.edges[sweep.edge_count++] = a.x < b.x ? (Edge){a, b} : (Edge){b, a};
        }
    }

    KilnArena arena = tool_arena();
    int32_t *stops = KILN_NEW(&arena, int32_t, sweep.edge_count * (sweep.edge_count + 3) / 2);
    size_t count = find_stops(&sweep, stops);
    for (size_t i = 0; i < count; i++) {
        // No edge reaches the strip past the last stop, so entering it closes every piece.
        int32_t next = i + 1 < count ? stops[i + 1] : stops[i] + 1;
        if (next > stops[i]) {
            enter_strip(&sweep, stops[i], next);
        }
    }
    kiln_arena_release(&arena);
}
