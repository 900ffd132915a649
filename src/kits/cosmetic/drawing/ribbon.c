// Traces a ribbon through the wearer's past, and draws it.
#include "kiln/wear_art.h"

#include <math.h>

#define SHORTEST_SEGMENT 0.04F // Any less has no direction to speak of.
#define SHORTEST_RIBBON 0.6F   // One that is shorter fades, so that it never pops into view.
#define BAND_OVERLAP 0.04F     // A share of a band, so that no seam shows between two.
#define LEAN 0.3F   // Up counts as a little to the right, so that a straight fall has a top.
#define FLARE 0.45F // The most that an edge spreads, for each metre along it.

enum { POINTS_PER_SHAPE = 8, POINTS_PER_PASS = 6 };

static uint32_t segments_on(KilnTier tier) {
    return tier == KILN_TIER_LOW ? KILN_RIBBON_SEGMENTS / 2 : KILN_RIBBON_SEGMENTS;
}

uint32_t kiln_ribbon_shapes(uint32_t bands, KilnTier tier) {
    return bands * (1 + 2 * (segments_on(tier) + 1) / POINTS_PER_SHAPE);
}

static void add_point(KilnRibbon *ribbon, KilnPoint at, float age) {
    if (ribbon->count == 0 || kiln_point_length(kiln_point_sub(
                                  at, ribbon->points[ribbon->count - 1])) >= SHORTEST_SEGMENT) {
        ribbon->points[ribbon->count] = at;
        ribbon->ages[ribbon->count++] = age;
    }
}

// Its points are those of ticks that divide by its stride, so that they do not crawl along it.
void kiln_ribbon_trace(KilnRibbon *ribbon, const KilnCanvas *canvas, KilnSpool spool) {
    const KilnWearer *wearer = canvas->wearer;
    KilnTicks segments = (KilnTicks)segments_on(canvas->tier);
    KilnTicks stride = (spool.life + segments - 1) / segments;
    KilnTicks tick = kiln_min((KilnTicks)ceilf(wearer->time) - 1, spool.until);
    KilnPoint at;
    ribbon->count = 0;
    if (wearer->past && spool.until > tick && spool.locate(spool.context, wearer, &at)) {
        add_point(ribbon, at, 0);
    }
    for (tick -= tick % stride; tick >= spool.from && (KilnTicks)ribbon->count <= segments;
         tick -= stride) {
        float age = (wearer->time - (float)tick) / (float)spool.life;
        KilnWearer then;
        if (age > 1 || !kiln_wearer_then(wearer, tick, &then) ||
            !spool.locate(spool.context, &then, &at)) {
            return;
        }
        add_point(ribbon, at, age);
    }
}

static float width_at(const KilnRibbon *ribbon, float age) {
    float place = age * (float)(ribbon->width_count - 1);
    uint32_t before = (uint32_t)kiln_min((int32_t)place, (int32_t)ribbon->width_count - 2);
    return ribbon->widths[before] +
           (ribbon->widths[before + 1] - ribbon->widths[before]) * (place - (float)before);
}

// A wearer's path has corners, where it lands or is hit, and cloth has none. The ends stay put.
static void relax(KilnRibbon *ribbon) {
    KilnPoint *points = ribbon->points;
    for (uint32_t pass = 0; pass < 1 + ribbon->count / POINTS_PER_PASS; pass++) {
        KilnPoint before = points[0];
        for (uint32_t i = 1; i + 1 < ribbon->count; i++) {
            KilnPoint between = kiln_point_lerp(before, points[i + 1], 0.5F);
            before = points[i];
            points[i] = kiln_point_lerp(points[i], between, 0.5F);
        }
    }
}

static float distance(KilnPoint from, KilnPoint to) {
    return kiln_point_length(kiln_point_sub(to, from));
}

// The least of a length and the radius of the bend at a point.
static float within_bend(float length, KilnPoint before, KilnPoint at, KilnPoint after) {
    float in = distance(before, at);
    float out = distance(at, after);
    if (in <= 0 || out <= 0) {
        return 0;
    }
    float turn =
        distance(kiln_point_lerp(at, before, -1 / in), kiln_point_lerp(at, after, 1 / out));
    return length * turn > fminf(in, out) ? fminf(in, out) / turn : length;
}

// Half of its width at each point. It gathers toward a bend that is too tight for it, where its
// inner edge would cross itself, and toward a tail that has come back from where it fades.
static void find_widths(const KilnRibbon *ribbon, uint32_t furthest, float *halves) {
    const KilnPoint *points = ribbon->points;
    uint32_t last = ribbon->count - 1;
    for (uint32_t i = 0; i <= last; i++) {
        halves[i] = i == last && furthest < last ? 0 : width_at(ribbon, ribbon->ages[i]) / 2;
        if (i > 0 && i < last) {
            halves[i] = within_bend(halves[i], points[i - 1], points[i], points[i + 1]);
        }
    }
    for (uint32_t i = 1; i <= last; i++) {
        halves[i] = fminf(halves[i], halves[i - 1] + FLARE * distance(points[i - 1], points[i]));
    }
    for (uint32_t i = last; i-- > 0;) {
        halves[i] = fminf(halves[i], halves[i + 1] + FLARE * distance(points[i], points[i + 1]));
    }
}

// From each point to its upper edge, which is the one that is on top for most of its length. That
// never swaps sides, even where the ribbon doubles back.
static void find_edges(const KilnRibbon *ribbon, const float *halves, KilnPoint *edges) {
    KilnPoint last = {0, 1};
    float upward = 0;
    for (uint32_t i = 0; i < ribbon->count; i++) {
        KilnPoint way = kiln_point_sub(ribbon->points[i > 0 ? i - 1 : 0],
                                       ribbon->points[i + 1 < ribbon->count ? i + 1 : i]);
        float length = kiln_point_length(way);
        KilnPoint up = length > 0 ? (KilnPoint){-way.y / length, way.x / length} : last;
        last = up.x * last.x + up.y * last.y < 0 ? (KilnPoint){-up.x, -up.y} : up;
        edges[i] = kiln_point_along((KilnPoint){0, 0}, last, halves[i]);
        upward += (last.y + LEAN * last.x) * length;
    }
    for (uint32_t i = 0; i < ribbon->count && upward < 0; i++) {
        edges[i] = (KilnPoint){-edges[i].x, -edges[i].y};
    }
}

static uint32_t furthest_point(const KilnRibbon *ribbon) {
    const KilnPoint *points = ribbon->points;
    uint32_t furthest = 0;
    for (uint32_t i = 1; i < ribbon->count; i++) {
        furthest =
            distance(points[0], points[i]) > distance(points[0], points[furthest]) ? i : furthest;
    }
    return furthest;
}

static void draw_bands(KilnDrawList *list, const KilnRibbon *ribbon) {
    float halves[KILN_RIBBON_SEGMENTS + 1] = {0};
    KilnPoint edges[KILN_RIBBON_SEGMENTS + 1];
    uint32_t furthest = furthest_point(ribbon);
    find_widths(ribbon, furthest, halves);
    find_edges(ribbon, halves, edges);
    KilnPoint head = ribbon->points[0];
    KilnPoint tail = ribbon->points[furthest];
    float length = distance(head, tail);
    float opacity = fminf(length / SHORTEST_RIBBON, 1);

    // A gradient runs from its tail to its head, and a pattern stays where it was laid.
    KilnWorkpiece piece = kiln_workpiece((KilnRect){{-length, -0.25F}, {0, 0.25F}});
    piece.whole = kiln_transform(
        head, kiln_float(kiln_vec2_angle(kiln_vec2(kiln_point_sub(head, tail)))), 1, false);
    KilnGlaze glaze = kiln_glazier_glaze(ribbon->glazier, &piece);
    kiln_draw_glazed(list, kiln_translation((KilnPoint){0, 0}), &glaze);
    for (uint32_t band = 0; band < ribbon->band_count; band++) {
        bool last = band + 1 == ribbon->band_count;
        float top = 1 - 2 * (float)band / (float)ribbon->band_count;
        float bottom = top - (last ? 2 : 2 + 2 * BAND_OVERLAP) / (float)ribbon->band_count;
        KilnPoint outline[2 * (KILN_RIBBON_SEGMENTS + 1)];
        for (uint32_t i = 0; i < ribbon->count; i++) {
            outline[i] = kiln_point_along(ribbon->points[i], edges[i], top);
            outline[2 * ribbon->count - 1 - i] =
                kiln_point_along(ribbon->points[i], edges[i], bottom);
        }
        KilnColor color = kiln_color_fade(ribbon->colors[band], opacity * opacity);
        kiln_draw_path(list, (KilnPath){.points = outline, .count = 2 * ribbon->count},
                       kiln_linear(kiln_point_lerp(head, tail, 0.45F), color, tail,
                                   kiln_color_fade(color, 0)));
    }
    kiln_draw_end(list);
}

void kiln_art_ribbon(KilnDrawList *list, const KilnRibbon *ribbon) {
    if (ribbon->count >= 2) {
        KilnRibbon relaxed = *ribbon;
        relax(&relaxed);
        draw_bands(list, &relaxed);
    }
}
