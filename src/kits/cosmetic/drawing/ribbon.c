// Traces a ribbon through the wearer's past, and draws it.
#include "kiln/wear_art.h"

#include <math.h>

#define SHORTEST_SEGMENT 0.04F // Any less has no direction to speak of.
#define SHORTEST_RIBBON 0.6F   // One that is shorter fades, so that it never pops into view.
#define BAND_OVERLAP 0.04F     // A share of a band, so that no seam shows between two.

enum { POINTS_PER_SHAPE = 8 };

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

// From each point to its upper edge. That never swaps sides, even where the ribbon doubles back.
static void find_edges(const KilnRibbon *ribbon, KilnPoint *edges) {
    KilnPoint last = {0, 1};
    for (uint32_t i = 0; i < ribbon->count; i++) {
        KilnPoint way = kiln_point_sub(ribbon->points[i > 0 ? i - 1 : 0],
                                       ribbon->points[i + 1 < ribbon->count ? i + 1 : i]);
        float length = kiln_point_length(way);
        KilnPoint up = length > 0 ? (KilnPoint){-way.y / length, way.x / length} : last;
        last = up.x * last.x + up.y * last.y < 0 ? (KilnPoint){-up.x, -up.y} : up;
        edges[i] = kiln_point_along((KilnPoint){0, 0}, last, width_at(ribbon, ribbon->ages[i]) / 2);
    }
}

static KilnPoint furthest_point(const KilnRibbon *ribbon) {
    KilnPoint head = ribbon->points[0];
    KilnPoint furthest = head;
    for (const KilnPoint *point = ribbon->points; point < ribbon->points + ribbon->count; point++) {
        bool further = kiln_point_length(kiln_point_sub(*point, head)) >
                       kiln_point_length(kiln_point_sub(furthest, head));
        furthest = further ? *point : furthest;
    }
    return furthest;
}

void kiln_art_ribbon(KilnDrawList *list, const KilnRibbon *ribbon) {
    if (ribbon->count < 2) {
        return;
    }
    KilnPoint edges[KILN_RIBBON_SEGMENTS + 1];
    find_edges(ribbon, edges);
    KilnPoint head = ribbon->points[0];
    KilnPoint tail = furthest_point(ribbon);
    float length = kiln_point_length(kiln_point_sub(tail, head));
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
