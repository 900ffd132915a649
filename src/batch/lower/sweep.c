// Cuts any outline into trapezoids, whatever its holes and crossings.
//
// A line sweeps upward, and stops wherever an edge begins, ends or crosses another. Between stops
// the edges keep their order, and the fill rule pairs them. A trapezoid lasts as long as its pair.
#include "batch/lower/lowering.h"

#include <stdlib.h>

// In pixels. Edges that cross closer together than this are put in order at the next stop.
#define SHORTEST_SLAB (1.0F / 64)
#define FLATTEST_RISE 1e-6F

typedef struct Sweep {
    KilnLowering *lowering;
    KilnFillRule rule;
    uint32_t count, entered, active_count;
    float y;
} Sweep;

static float edge_x(const SweptEdge *edge, float y) {
    return edge->low.x + edge->slope * (y - edge->low.y);
}

static void add_edge(Sweep *sweep, KilnPoint from, KilnPoint to) {
    KilnLowering *lowering = sweep->lowering;
    KilnPoint low = from.y < to.y ? from : to;
    KilnPoint high = from.y < to.y ? to : from;
    if (high.y - low.y < FLATTEST_RISE || high.y <= lowering->clip.min.y ||
        low.y >= lowering->clip.max.y) {
        return;
    }
    lowering->crowded |= sweep->count == MOST_SWEPT_EDGES;
    if (!lowering->crowded) {
        lowering->edges[sweep->count++] =
            (SweptEdge){low, high.y, (high.x - low.x) / (high.y - low.y), from.y < to.y ? 1 : -1};
    }
}

static int compare_bottoms(const void *first, const void *second) {
    float a = ((const SweptEdge *)first)->low.y;
    float b = ((const SweptEdge *)second)->low.y;
    return (a > b) - (a < b);
}

// Ends the edge's trapezoid here, unless it goes on with the same partner.
static void pair(const Sweep *sweep, SweptEdge *edge, const SweptEdge *partner) {
    const SweptEdge *right = edge->partner;
    if (right == partner) {
        return;
    }
    if (right) {
        const Corner corners[] = {{{edge_x(edge, edge->since), edge->since}, 1},
                                  {{edge_x(right, edge->since), edge->since}, 1},
                                  {{edge_x(right, sweep->y), sweep->y}, 1},
                                  {{edge_x(edge, sweep->y), sweep->y}, 1}};
        kiln_lower_convex(sweep->lowering, corners, KILN_COUNT(corners));
    }
    edge->partner = partner;
    edge->since = sweep->y;
}

// Gives the height at which the next edge begins or ends.
static float update_edges(Sweep *sweep) {
    KilnLowering *lowering = sweep->lowering;
    SweptEdge **active = lowering->active;
    while (sweep->entered < sweep->count && lowering->edges[sweep->entered].low.y <= sweep->y) {
        active[sweep->active_count++] = &lowering->edges[sweep->entered++];
    }
    float next = sweep->entered < sweep->count ? lowering->edges[sweep->entered].low.y
                                               : lowering->clip.max.y;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sweep->active_count; i++) {
        if (active[i]->top > sweep->y) {
            next = lesser(next, active[i]->top);
            active[kept++] = active[i];
        } else {
            pair(sweep, active[i], NULL);
        }
    }
    sweep->active_count = kept;
    return next;
}

// They are nearly in order already. Gives the height of the first crossing, or else `next`.
static float order_edges(const Sweep *sweep, float next) {
    SweptEdge **active = sweep->lowering->active;
    float just_above = lesser(sweep->y + SHORTEST_SLAB / 2, (sweep->y + next) / 2);
    for (uint32_t i = 0; i < sweep->active_count; i++) {
        SweptEdge *edge = active[i];
        edge->key = edge_x(edge, just_above);
        uint32_t to = i;
        for (; to > 0 && active[to - 1]->key > edge->key; to--) {
            active[to] = active[to - 1];
        }
        active[to] = edge;
    }
    for (uint32_t i = 1; i < sweep->active_count; i++) {
        float closing = active[i - 1]->slope - active[i]->slope;
        if (closing > 0) {
            float crossing = just_above + (active[i]->key - active[i - 1]->key) / closing;
            next = lesser(greater(crossing, sweep->y + SHORTEST_SLAB), next);
        }
    }
    return next;
}

static void pair_edges(const Sweep *sweep) {
    SweptEdge *left = NULL;
    int32_t winding = 0;
    for (uint32_t i = 0; i < sweep->active_count; i++) {
        SweptEdge *edge = sweep->lowering->active[i];
        winding += edge->winding;
        bool inside = sweep->rule == KILN_EVEN_ODD ? winding % 2 != 0 : winding != 0;
        if (inside && !left) {
            left = edge;
            continue;
        }
        pair(sweep, edge, NULL);
        if (!inside && left) {
            pair(sweep, left, edge);
            left = NULL;
        }
    }
    if (left) {
        pair(sweep, left, NULL);
    }
}

void kiln_lower_sweep(KilnLowering *lowering, const KilnPath *path) {
    Sweep sweep = {lowering, path->rule, .y = lowering->clip.min.y};
    for (uint32_t i = 0, first = 0; i < path->contour_count; first = path->ends[i++]) {
        for (uint32_t point = first; point < path->ends[i]; point++) {
            uint32_t before = point > first ? point - 1 : path->ends[i] - 1;
            add_edge(&sweep, path->points[before], path->points[point]);
        }
    }
    qsort(lowering->edges, sweep.count, sizeof *lowering->edges, compare_bottoms);
    while (sweep.y < lowering->clip.max.y && !lowering->crowded) {
        float next = order_edges(&sweep, update_edges(&sweep));
        pair_edges(&sweep);
        sweep.y = next;
    }
    for (uint32_t i = 0; i < sweep.active_count; i++) {
        pair(&sweep, lowering->active[i], NULL);
    }
}
