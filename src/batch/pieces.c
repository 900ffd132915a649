// Cuts an outline into rectangles that each need only a few of its edges. What is empty is left out
// and what is wholly covered needs none, so a large outline costs little more than its edge.
//
// A piece keeps the outline as clipped to its rectangle and a margin, which is as far as a pixel
// inside can see. A fill is closed again along the cut, so every such pixel keeps its winding.
#include "batch/batcher.h"

#include <string.h>

// In pixels: just past a turned pixel's corner, so that none sees the edges that close a cut.
#define PIXEL_REACH 0.72F

#define MOST_WORK 8192.0F   // Pixels times edges, in a piece that is not worth halving.
#define SHORTEST_CUT 8.0F   // In pixels. A shorter piece is not halved either.
#define QUAD_COST 1024.0F   // The pixels that a cut must spare from any edges.
#define MOST_SHARES 4096.0F // No piece of a giant is cut below this share of it.

enum { MOST_DEPTH = 32, MOST_UNBANDED_EDGES = 5 };

typedef enum Axis { ACROSS, UP } Axis;

typedef struct Cutter {
    KilnBatch *batch;
    Cutting cutting;
    float margin;
    float least_pixels; // Of a part that may be cut.
} Cutter;

// A rectangle and its edges, which are in the batch's pile.
typedef struct Part {
    KilnRect rect;
    uint32_t first, count;
} Part;

// A line through a part, and which side of it to keep.
typedef struct Cut {
    Axis axis;
    float at;
    bool keeps_greater;
} Cut;

typedef struct Survey {
    KilnRect all, seen; // The bounds of all edges, and of those that a pixel can see.
    uint32_t seen_count;
} Survey;

static Edge *add_edges(void *context, size_t count) {
    KilnBatch *batch = context;
    return PILE_ADD(batch, &batch->edges, Edge, count);
}

Tracer kiln_outline_tracer(KilnBatch *batch, KilnTransform transform) {
    batch->edges.count = 0;
    return (Tracer){add_edges, batch, transform};
}

static Edge *edges_of(const Cutter *cutter, Part part) {
    return (Edge *)cutter->batch->edges.items + part.first;
}

static float along(KilnPoint point, Axis axis) {
    return axis == ACROSS ? point.x : point.y;
}

static float side(KilnRect rect, Axis axis) {
    return along(rect.max, axis) - along(rect.min, axis);
}

static KilnRect edge_bounds(Edge edge) {
    return (KilnRect){{lesser(edge.from.x, edge.to.x), lesser(edge.from.y, edge.to.y)},
                      {greater(edge.from.x, edge.to.x), greater(edge.from.y, edge.to.y)}};
}

static KilnRect joined(KilnRect a, KilnRect b) {
    return (KilnRect){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                      {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}

// Unlike rects_meet(), this leaves out what only touches.
static bool overlaps(KilnRect a, KilnRect b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

// In doubles, as an edge may begin a long way off.
static KilnPoint crossing(Edge edge, Axis axis, float at) {
    Axis other = axis == ACROSS ? UP : ACROSS;
    double start = along(edge.from, axis);
    double from = along(edge.from, other);
    double share = (at - start) / (along(edge.to, axis) - start);
    float place = (float)(from + (along(edge.to, other) - from) * share);
    return axis == ACROSS ? (KilnPoint){at, place} : (KilnPoint){place, at};
}

static KilnRect kept_side(KilnRect rect, Cut cut) {
    KilnPoint *corner = cut.keeps_greater ? &rect.min : &rect.max;
    *(cut.axis == ACROSS ? &corner->x : &corner->y) = cut.at;
    return rect;
}

// Adds the part's edges on one side of a cut to the pile. A contour crosses out and in by turns,
// and in a fill each such pair of crossings is joined.
static Part clip(const Cutter *cutter, Part part, Cut cut) {
    Pile *pile = &cutter->batch->edges;
    Part kept = {kept_side(part.rect, cut), pile->count};
    if (!add_edges(cutter->batch, 2 * (size_t)part.count)) {
        return kept;
    }
    const Edge *edges = edges_of(cutter, part);
    Edge *out = edges_of(cutter, kept);
    float limit = cut.keeps_greater ? cut.at - cutter->margin : cut.at + cutter->margin;
    float way = cut.keeps_greater ? 1 : -1;
    Edge join = {0};
    uint32_t crossings = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        Edge edge = edges[i];
        bool starts_in = along(edge.from, cut.axis) * way > limit * way;
        bool ends_in = along(edge.to, cut.axis) * way > limit * way;
        if (starts_in && !ends_in) {
            edge.to = join.from = crossing(edge, cut.axis, limit);
        } else if (ends_in && !starts_in) {
            edge.from = join.to = crossing(edge, cut.axis, limit);
        }
        bool joins = starts_in != ends_in && ++crossings % 2 == 0 && cutter->cutting.filled;
        if (joins && ends_in) {
            out[kept.count++] = join;
        }
        if (starts_in || ends_in) {
            out[kept.count++] = edge;
        }
        if (joins && starts_in) {
            out[kept.count++] = join;
        }
    }
    pile->count = kept.first + kept.count;
    return kept;
}

static Survey survey(const Cutter *cutter, Part part) {
    const KilnRect nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    const Edge *edges = edges_of(cutter, part);
    KilnRect reach = rect_grown(part.rect, cutter->margin);
    Survey found = {nothing, nothing};
    for (uint32_t i = 0; i < part.count; i++) {
        KilnRect bounds = edge_bounds(edges[i]);
        found.all = joined(found.all, bounds);
        if (overlaps(bounds, reach)) {
            found.seen = joined(found.seen, bounds);
            found.seen_count++;
        }
    }
    return found;
}

// For a part in which no edge is seen, whose winding is the same throughout.
static bool is_covered(const Cutter *cutter, Part part) {
    const Edge *edges = edges_of(cutter, part);
    KilnPoint middle = kiln_point_lerp(part.rect.min, part.rect.max, 0.5F);
    int winding = 0;
    for (uint32_t i = 0; i < part.count; i++) {
        if (edges[i].from.x < middle.x) {
            winding += (edges[i].to.y > middle.y) - (edges[i].from.y > middle.y);
        }
    }
    return cutter->cutting.even_odd ? winding % 2 != 0 : winding != 0;
}

// Sorts edges into level bands, chopping those that pass from one to another.
typedef struct Bands {
    float floors[PIECE_MOST_BANDS]; // The first band has none.
    uint32_t next[PIECE_MOST_BANDS];
    int count;
    Edge *edges; // NULL while they are only being counted.
} Bands;

static int band_of(const Bands *bands, float y) {
    int band = 0;
    for (int i = 1; i < bands->count; i++) {
        band += y >= bands->floors[i];
    }
    return band;
}

static void put_in_bands(Bands *bands, Edge edge) {
    int last = band_of(bands, edge.to.y);
    int band = band_of(bands, edge.from.y);
    for (Edge stretch = edge;; band += last > band ? 1 : -1) {
        if (bands->edges) {
            stretch.to =
                band == last ? edge.to : crossing(edge, UP, bands->floors[band + (last > band)]);
            bands->edges[bands->next[band]] = stretch;
            stretch.from = stretch.to;
        }
        bands->next[band]++;
        if (band == last) {
            return;
        }
    }
}

// Shaders find a winding from the edges on a pixel's left. Drops those that can make no difference.
static Part keep_needed(const Cutter *cutter, Part part) {
    Edge *edges = edges_of(cutter, part);
    KilnRect reach = rect_grown(part.rect, cutter->margin);
    KilnRect swept = {{-INFINITY, reach.min.y}, reach.max};
    bool inked = cutter->cutting.pen_radius > 0;
    Part needed = {part.rect, part.first};
    for (uint32_t i = 0; i < part.count; i++) {
        KilnRect bounds = edge_bounds(edges[i]);
        bool winds = cutter->cutting.filled && side(bounds, UP) > 0 && overlaps(bounds, swept);
        if (winds || (inked && overlaps(bounds, reach))) {
            edges[needed.count++] = edges[i];
        }
    }
    return needed;
}

// No band is thinner than a pixel's reach, as a pixel would then go through several.
static int bands_wanted(const Cutter *cutter, Part part) {
    float reach = cutter->cutting.pen_radius + 1 / cutter->cutting.scale;
    float most = part.count > MOST_UNBANDED_EDGES ? side(part.rect, UP) / reach : 1;
    return (int)lesser(greater(most, 1), PIECE_MOST_BANDS);
}

static void store_piece(const Cutter *cutter, Part part) {
    KilnBatch *batch = cutter->batch;
    const Edge *edges = edges_of(cutter, part);
    Bands bands = {.count = bands_wanted(cutter, part)};
    for (int i = 1; i < bands.count; i++) {
        bands.floors[i] = part.rect.min.y + side(part.rect, UP) * (float)i / (float)bands.count;
    }
    for (uint32_t i = 0; i < part.count; i++) {
        put_in_bands(&bands, edges[i]);
    }
    PieceRecord record = {part.rect, .band_count = (uint16_t)bands.count};
    uint32_t total = 0;
    for (int i = 0; i < PIECE_MOST_BANDS; i++) {
        uint32_t count = bands.next[i];
        bands.next[i] = total;
        total += count;
        record.band_ends[i] = (uint16_t)total;
    }
    if (total > PIECE_MOST_EDGES) {
        kiln_fail(&batch->error, KILN_TOO_LARGE, "an outline has more than %d edges in one place",
                  PIECE_MOST_EDGES);
        return;
    }
    Texel *texels = kiln_store_add(batch, cutter->cutting.store, TEXELS(PieceRecord) + total);
    if (!texels) {
        return;
    }
    memcpy(texels, &record, sizeof record);
    bands.edges = (Edge *)(texels + TEXELS(PieceRecord));
    for (uint32_t i = 0; i < part.count; i++) {
        put_in_bands(&bands, edges[i]);
    }
}

// Prefers to take off the largest strip that sees no edge. False when no cut is worth making.
static bool choose_cut(const Cutter *cutter, KilnRect rect, const Survey *found, Cut *chosen) {
    float scale = cutter->cutting.scale;
    float pixels = rect_pixels(rect, scale);
    if (!(pixels > cutter->least_pixels)) {
        return false;
    }
    // A little more than the margin, so that rounding leaves no edge in the strip.
    KilnRect busy = rect_grown(found->seen, 1.01F * cutter->margin);
    const Cut strips[] = {{ACROSS, busy.min.x, false},
                          {ACROSS, busy.max.x, true},
                          {UP, busy.min.y, false},
                          {UP, busy.max.y, true}};
    float least = greater(QUAD_COST, pixels / 8);
    float best = least;
    for (size_t i = 0; i < KILN_COUNT(strips); i++) {
        float spared = rect_pixels(kept_side(rect, strips[i]), scale);
        if (spared > best && spared < pixels) {
            best = spared;
            *chosen = strips[i];
        }
    }
    if (best > least) {
        return true;
    }
    Axis axis = side(rect, ACROSS) > side(rect, UP) ? ACROSS : UP;
    *chosen = (Cut){axis, along(rect.min, axis) + side(rect, axis) / 2};
    return pixels * (float)found->seen_count > MOST_WORK && side(rect, axis) > 2 * cutter->margin &&
           side(rect, axis) * scale > SHORTEST_CUT;
}

static void cut_part(const Cutter *cutter, Part part, int depth) {
    KilnBatch *batch = cutter->batch;
    Survey found = survey(cutter, part);
    part.rect = rect_intersection(part.rect, rect_grown(found.all, cutter->margin));
    if (!(side(part.rect, ACROSS) > 0 && side(part.rect, UP) > 0) ||
        batch->error.status != KILN_OK) {
        return;
    }
    Cut cut = {0};
    if (found.seen_count == 0) {
        if (cutter->cutting.filled && is_covered(cutter, part)) {
            kiln_store_record(batch, cutter->cutting.store, &(PieceRecord){part.rect},
                              TEXELS(PieceRecord));
        }
    } else if (depth < MOST_DEPTH && choose_cut(cutter, part.rect, &found, &cut)) {
        uint32_t pile_top = batch->edges.count;
        for (int half = 0; half < 2; half++) {
            cut.keeps_greater = half == 1;
            cut_part(cutter, clip(cutter, part, cut), depth + 1);
            batch->edges.count = pile_top;
        }
    } else {
        store_piece(cutter, keep_needed(cutter, part));
    }
}

static Part clip_to_window(const Cutter *cutter, Part part, KilnRect window) {
    const Cut sides[] = {{ACROSS, window.min.x, true},
                         {ACROSS, window.max.x, false},
                         {UP, window.min.y, true},
                         {UP, window.max.y, false}};
    for (size_t i = 0; i < KILN_COUNT(sides); i++) {
        Cut cut = sides[i];
        if (cut.keeps_greater ? cut.at > along(part.rect.min, cut.axis)
                              : cut.at < along(part.rect.max, cut.axis)) {
            part = clip(cutter, part, cut);
        }
    }
    return part;
}

Pieces kiln_outline_cut(KilnBatch *batch, const Cutting *cutting) {
    Cutter cutter = {batch, *cutting, cutting->pen_radius + PIXEL_REACH / cutting->least_scale};
    Part whole = {.count = batch->edges.count};
    Address first = store_end(batch, cutting->store);
    const Edge *edges = edges_of(&cutter, whole);
    for (uint32_t i = 0; i < whole.count; i++) {
        if (!point_in_range(edges[i].from) || !point_in_range(edges[i].to)) {
            return (Pieces){first, first};
        }
    }
    whole.rect = rect_grown(survey(&cutter, whole).all, cutter.margin);
    if (cutting->window) {
        whole = clip_to_window(&cutter, whole, *cutting->window);
    }
    cutter.least_pixels = rect_pixels(whole.rect, cutting->scale) / MOST_SHARES;
    cut_part(&cutter, whole, 0);
    return (Pieces){first, store_end(batch, cutting->store)};
}
