#include "import/svg/gradient.h"

enum {
    GRID = 12, // Samples each way.
    EDGE_SAMPLES = 32,
    MOST_SAMPLES = GRID * GRID + EDGE_SAMPLES,
    DIRECTIONS = 24,
    MOST_HALVINGS = 7,
    MOST_KNOTS = 256,
    MOST_PERIODS = 64,
    CIRCLE_POINTS = 96,
};

#define FARTHEST_FOCUS 0.99 // As a share of the radius.
#define FAR (4.0 * SVG_PAGE_SIDE)

typedef struct Cutting {
    SvgRegions *regions;
    const SvgMark *mark;
    double tolerance, overlap;
    SvgPatches patches;
    SvgRegion rest; // The band that is being cut, and all that come after it.
} Cutting;

// The true colours at places spread over a region.
typedef struct Samples {
    SvgPoint places[MOST_SAMPLES];
    SvgColor colors[MOST_SAMPLES];
    size_t count;
} Samples;

typedef struct Fit {
    KilnPaint paint;
    double error;
} Fit;

static SvgPoint focus_of(const SvgPaint *paint) {
    double share = svg_distance(paint->from, paint->to) / paint->radius;
    return share > FARTHEST_FOCUS ? svg_lerp(paint->to, paint->from, FARTHEST_FOCUS / share)
                                  : paint->from;
}

// How far along the gradient a place is: 0 at its start, and 1 at its end.
static double progress_at(const SvgPaint *paint, SvgPoint place) {
    SvgPoint start = paint->kind == KILN_PAINT_LINEAR ? paint->from : focus_of(paint);
    SvgPoint way = svg_sub(paint->to, start);
    SvgPoint at = svg_sub(svg_apply(&paint->from_page, place), start);
    double along = svg_dot(at, way);
    if (paint->kind == KILN_PAINT_LINEAR) {
        return along / svg_dot(way, way);
    }
    double room = paint->radius * paint->radius - svg_dot(way, way);
    return (sqrt(along * along + room * svg_dot(at, at)) - along) / room;
}

static SvgColor color_at(const SvgMark *mark, double progress) {
    const SvgPaint *paint = &mark->paint;
    if (paint->spread == CAIRO_EXTEND_REPEAT) {
        progress -= floor(progress);
    } else if (paint->spread == CAIRO_EXTEND_REFLECT) {
        progress = fabs(progress - 2 * round(progress / 2));
    }
    const SvgStop *last = paint->stops + paint->stop_count - 1;
    const SvgStop *low = paint->stops;
    while (low < last && low[1].offset <= progress) {
        low++;
    }
    SvgColor color = low->color;
    if (low < last && progress > low->offset) {
        double share = (progress - low->offset) / (low[1].offset - low->offset);
        for (int c = 0; c <= SVG_ALPHA; c++) {
            color.channels[c] += share * (low[1].color.channels[c] - color.channels[c]);
        }
    }
    color.channels[SVG_ALPHA] *= mark->opacity;
    return color;
}

static KilnColor rounded(SvgColor color) {
    uint8_t levels[4];
    for (int c = 0; c <= SVG_ALPHA; c++) {
        levels[c] = (uint8_t)lround(UINT8_MAX * fmin(fmax(color.channels[c], 0), 1));
    }
    return (KilnColor){levels[0], levels[1], levels[2], levels[3]};
}

KilnColor svg_flat_color(const SvgMark *mark) {
    SvgColor mean = {0};
    for (size_t i = 0; i < mark->paint.stop_count; i++) {
        for (int c = 0; c <= SVG_ALPHA; c++) {
            mean.channels[c] +=
                mark->paint.stops[i].color.channels[c] / (double)mark->paint.stop_count;
        }
    }
    mean.channels[SVG_ALPHA] *= mark->opacity;
    return rounded(mean);
}

static KilnPoint narrow(SvgPoint point) {
    return (KilnPoint){(float)point.x, (float)point.y};
}

static void add_sample(const Cutting *cutting, Samples *samples, SvgPoint place) {
    samples->places[samples->count] = place;
    samples->colors[samples->count++] =
        color_at(cutting->mark, progress_at(&cutting->mark->paint, place));
}

// A grid would miss a sliver, so the edge is sampled too: just inside, as a hard stop may lie on
// it.
static void take_samples(Cutting *cutting, SvgRegion region, Samples *samples) {
    SvgLines rings = svg_region_rings(cutting->regions, region, 0);
    SvgBox box = svg_lines_box(rings);
    samples->count = 0;
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            SvgPoint place = {svg_lerp(box.min, box.max, (column + 0.5) / GRID).x,
                              svg_lerp(box.min, box.max, (row + 0.5) / GRID).y};
            if (svg_winding(rings, place) != 0) {
                add_sample(cutting, samples, place);
            }
        }
    }
    double gap = 0;
    for (size_t i = 0; i < rings.count; i++) {
        gap += svg_line_length(rings.items[i]) / EDGE_SAMPLES;
    }
    double next = gap / 2;
    for (const SvgLine *ring = rings.items; ring < rings.items + rings.count; ring++) {
        for (size_t i = 0; i < ring->count; i++) {
            SvgPoint from = ring->points[i];
            SvgPoint way = svg_sub(ring->points[(i + 1) % ring->count], from);
            double length = sqrt(svg_dot(way, way));
            while (next < length && samples->count < MOST_SAMPLES) {
                add_sample(cutting, samples,
                           svg_along(svg_along(from, way, next / length), (SvgPoint){-way.y, way.x},
                                     1 / length));
                next += gap;
            }
            next -= length;
        }
    }
}

static double share_at(const KilnPaint *paint, SvgPoint place) {
    SvgPoint from = {paint->from.x, paint->from.y};
    SvgPoint way = svg_sub((SvgPoint){paint->to.x, paint->to.y}, from);
    double share = paint->kind == KILN_PAINT_LINEAR
                       ? svg_dot(svg_sub(place, from), way) / svg_dot(way, way)
                       : svg_distance(place, from) / sqrt(svg_dot(way, way));
    return paint->kind == KILN_PAINT_FLAT ? 0 : fmin(fmax(share, 0), 1);
}

// Keeps the paint if it is clearly nearer to the samples than the best so far.
static void consider(Fit *best, const Samples *samples, KilnPaint paint) {
    const uint8_t from[] = {paint.color.r, paint.color.g, paint.color.b, paint.color.a};
    const uint8_t to[] = {paint.end_color.r, paint.end_color.g, paint.end_color.b,
                          paint.end_color.a};
    double sum = 0;
    for (size_t i = 0; i < samples->count; i++) {
        double share = share_at(&paint, samples->places[i]);
        const double *wanted = samples->colors[i].channels;
        double alpha = (from[SVG_ALPHA] + share * (to[SVG_ALPHA] - from[SVG_ALPHA])) / UINT8_MAX;
        double cover = UINT8_MAX * (alpha - wanted[SVG_ALPHA]);
        for (int c = 0; c < SVG_ALPHA; c++) {
            double miss = (from[c] + share * (to[c] - from[c])) * alpha -
                          UINT8_MAX * wanted[c] * wanted[SVG_ALPHA];
            sum += svg_squared_miss(miss, cover);
        }
    }
    double error = sqrt(sum / (double)(3 * samples->count));
    if (error < best->error - 0.05) {
        *best = (Fit){paint, error};
    }
}

// Gives a paint the two colours that bring it nearest to the samples, by least squares.
static KilnPaint regress(const Samples *samples, KilnPaint paint) {
    double shares[MOST_SAMPLES];
    double count = (double)samples->count;
    double mean = 0;
    double spread = 1e-9;
    for (size_t i = 0; i < samples->count; i++) {
        shares[i] = share_at(&paint, samples->places[i]);
        mean += shares[i] / count;
    }
    for (size_t i = 0; i < samples->count; i++) {
        spread += (shares[i] - mean) * (shares[i] - mean);
    }
    SvgColor ends[2] = {0};
    for (size_t i = 0; i < samples->count; i++) {
        double pull = (shares[i] - mean) / spread;
        for (int c = 0; c <= SVG_ALPHA; c++) {
            ends[0].channels[c] += samples->colors[i].channels[c] * (1 / count - pull * mean);
            ends[1].channels[c] += samples->colors[i].channels[c] * (1 / count + pull * (1 - mean));
        }
    }
    paint.color = rounded(ends[0]);
    paint.end_color = rounded(ends[1]);
    return paint;
}

static void consider_direction(Fit *best, const Samples *samples, double angle) {
    SvgPoint way = {cos(angle), sin(angle)};
    double low = -1;
    double high = 1;
    for (size_t i = 0; i < samples->count; i++) {
        double along = svg_dot(svg_sub(samples->places[i], samples->places[0]), way);
        low = fmin(low, along);
        high = fmax(high, along);
    }
    KilnPaint paint = {KILN_PAINT_LINEAR, .from = narrow(svg_along(samples->places[0], way, low)),
                       .to = narrow(svg_along(samples->places[0], way, high))};
    consider(best, samples, regress(samples, paint));
}

// The straight or circular gradient that runs between two stages of the mark's own.
static KilnPaint span_of(const SvgMark *mark, double from, double to) {
    const SvgPaint *paint = &mark->paint;
    double nudge = (to - from) * 1e-6;
    KilnColor first = rounded(color_at(mark, from + nudge));
    KilnColor last = rounded(color_at(mark, to - nudge));
    if (paint->kind == KILN_PAINT_RADIAL) {
        double scale = sqrt(svg_stretch(&paint->to_page) * svg_squeeze(&paint->to_page));
        return kiln_radial(narrow(svg_apply(&paint->to_page, focus_of(paint))), first,
                           (float)(paint->radius * to * scale), last);
    }
    // A matrix may skew the bands, so the way across them is found anew.
    SvgPoint start = svg_apply(&paint->to_page, svg_lerp(paint->from, paint->to, from));
    SvgPoint slope = {progress_at(paint, (SvgPoint){start.x + 1, start.y}) - from,
                      progress_at(paint, (SvgPoint){start.x, start.y + 1}) - from};
    return kiln_linear(narrow(start), first,
                       narrow(svg_along(start, slope, (to - from) / svg_dot(slope, slope))), last);
}

static Fit fit_region(Cutting *cutting, SvgRegion region, double from, double to) {
    Samples samples;
    take_samples(cutting, region, &samples);
    Fit best = {kiln_flat(svg_flat_color(cutting->mark)), samples.count > 0 ? INFINITY : 0};
    if (samples.count == 0) {
        return best;
    }
    consider(&best, &samples, regress(&samples, best.paint));
    if (to > from) {
        KilnPaint span = span_of(cutting->mark, from, to);
        consider(&best, &samples, span);
        consider(&best, &samples, regress(&samples, span));
    }
    for (int i = 0; i < DIRECTIONS && best.error > 0.5; i++) {
        consider_direction(&best, &samples, SVG_TURN / 2 * i / DIRECTIONS);
    }
    return best;
}

static void add_patch(Cutting *cutting, SvgRegion region, KilnPaint paint) {
    SvgRegions *regions = cutting->regions;
    SvgPatches *patches = &cutting->patches;
    if (region != cutting->mark->region && svg_mark_is_opaque(cutting->mark)) {
        region = svg_region_within(regions, svg_region_grown(regions, region, cutting->overlap),
                                   cutting->rest);
    }
    patches->items =
        kiln_arena_grow(regions->arena, patches->items, patches->count, sizeof(SvgPatch));
    patches->items[patches->count++] = (SvgPatch){region, paint};
}

// All that lies behind a line across `way`, which is a unit long.
static SvgRegion half_plane(SvgRegions *regions, SvgPoint through, SvgPoint way) {
    SvgPoint across = {-way.y, way.x};
    double behind = svg_dot(through, way);
    if (behind <= -FAR) {
        return svg_region_union(regions, NULL, 0);
    }
    SvgPoint near = svg_along((SvgPoint){0}, way, fmin(behind, FAR));
    SvgPoint far = svg_along((SvgPoint){0}, way, -FAR);
    SvgPoint corners[] = {svg_along(near, across, -FAR), svg_along(near, across, FAR),
                          svg_along(far, across, FAR), svg_along(far, across, -FAR)};
    return svg_region_convex(regions, corners, KILN_COUNT(corners));
}

// Halves a band, where the gradient's circles bend most, until straight gradients will do.
static void cut_band(Cutting *cutting, SvgRegion band, double from, double to, int halvings) {
    SvgRegions *regions = cutting->regions;
    if (svg_region_parts(regions, band) == 0) {
        return;
    }
    Fit fit = fit_region(cutting, band, from, to);
    if (fit.error <= cutting->tolerance || halvings == MOST_HALVINGS ||
        svg_region_area(regions, band) < pow(8 * cutting->overlap, 2)) {
        add_patch(cutting, band, fit.paint);
        return;
    }
    const SvgPaint *paint = &cutting->mark->paint;
    SvgMoments spread = svg_lines_moments(
        svg_lines_moved(regions->arena, svg_region_rings(regions, band, 0), &paint->from_page));
    SvgPoint centre = svg_apply(&paint->to_page, spread.centre);
    SvgPoint cut = {-sin(spread.angle), cos(spread.angle)};
    if (paint->kind == KILN_PAINT_RADIAL &&
        svg_distance(spread.centre, focus_of(paint)) > spread.radii.x / 4) {
        cut = svg_sub(spread.centre, focus_of(paint));
    }
    cairo_matrix_transform_distance(&paint->to_page, &cut.x, &cut.y);
    double length = hypot(cut.x, cut.y);
    SvgRegion half = half_plane(regions, centre, (SvgPoint){cut.y / length, -cut.x / length});
    cut_band(cutting, svg_region_within(regions, band, half), from, to, halvings + 1);
    cut_band(cutting, svg_region_without(regions, band, half), from, to, halvings + 1);
}

// All of the page where the gradient has not come as far as this.
static SvgRegion region_before(Cutting *cutting, double progress) {
    const SvgPaint *paint = &cutting->mark->paint;
    if (paint->kind == KILN_PAINT_LINEAR) {
        KilnPaint span = span_of(cutting->mark, progress, progress + 1);
        SvgPoint from = {span.from.x, span.from.y};
        SvgPoint to = {span.to.x, span.to.y};
        double length = fmax(svg_distance(from, to), 1e-9);
        return half_plane(cutting->regions, from,
                          svg_along((SvgPoint){0}, svg_sub(to, from), 1 / length));
    }
    SvgPoint centre = svg_lerp(focus_of(paint), paint->to, progress);
    SvgPoint points[CIRCLE_POINTS];
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        double angle = SVG_TURN * i / CIRCLE_POINTS;
        points[i] = svg_apply(&paint->to_page, svg_along(centre, (SvgPoint){cos(angle), sin(angle)},
                                                         paint->radius * progress));
    }
    return svg_region_convex(cutting->regions, points, CIRCLE_POINTS);
}

// The least stage after `progress` at which the colour changes course, or infinity.
static double next_knot(const SvgPaint *paint, double progress) {
    bool pads = paint->spread == CAIRO_EXTEND_PAD;
    double period = pads ? 0 : floor(progress);
    bool reversed = paint->spread == CAIRO_EXTEND_REFLECT && fmod(period, 2) != 0;
    double next = pads ? INFINITY : period + 1;
    for (size_t i = 0; i < paint->stop_count; i++) {
        double knot = period + (reversed ? 1 - paint->stops[i].offset : paint->stops[i].offset);
        next = knot > progress + 1e-9 ? fmin(next, knot) : next;
    }
    return next;
}

// The stages of the gradient that the mark lies between.
static void find_range(Cutting *cutting, double *low, double *high) {
    const SvgPaint *paint = &cutting->mark->paint;
    SvgLines rings = svg_region_rings(cutting->regions, cutting->mark->region, 0);
    *low = paint->kind == KILN_PAINT_RADIAL ? 0 : INFINITY;
    *high = -INFINITY;
    for (size_t i = 0; i < rings.count; i++) {
        for (size_t j = 0; j < rings.items[i].count; j++) {
            double progress = progress_at(paint, rings.items[i].points[j]);
            *low = fmin(*low, progress);
            *high = fmax(*high, progress);
        }
    }
}

SvgPatches svg_patches(SvgRegions *regions, const SvgMark *mark, double tolerance, double overlap) {
    Cutting cutting = {regions, mark, tolerance, overlap};
    const SvgPaint *paint = &mark->paint;
    if (paint->kind == KILN_PAINT_FLAT) {
        add_patch(&cutting, mark->region, kiln_flat(svg_flat_color(mark)));
        return cutting.patches;
    }
    double low;
    double high;
    find_range(&cutting, &low, &high);
    bool pads = paint->spread == CAIRO_EXTEND_PAD;
    Fit whole = fit_region(&cutting, mark->region, pads ? fmax(low, paint->stops[0].offset) : low,
                           pads ? fmin(high, paint->stops[paint->stop_count - 1].offset) : high);
    if (whole.error <= tolerance || (!pads && high - low > MOST_PERIODS)) {
        add_patch(&cutting, mark->region, whole.paint);
        return cutting.patches;
    }
    SvgRegion rest = mark->region;
    for (int knots = 1; low < high; knots++) {
        double knot = knots < MOST_KNOTS ? fmin(next_knot(paint, low), high) : high;
        SvgRegion band = rest;
        cutting.rest = rest;
        if (knot < high) {
            SvgRegion before = region_before(&cutting, knot);
            band = svg_region_within(regions, rest, before);
            rest = svg_region_without(regions, rest, before);
        }
        cut_band(&cutting, band, low, knot, 0);
        low = knot;
    }
    return cutting.patches;
}
