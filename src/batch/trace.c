#include "batch/trace.h"

#define PI 3.14159265358979323846F

enum { FEWEST_CIRCLE_EDGES = 8, MOST_CIRCLE_EDGES = 8192, MOST_CURVE_EDGES = 256 };

// Joins each point to the next, and the last to the first if `closed`.
static void trace_points(const Tracer *tracer, const KilnPoint *points, uint32_t count,
                         bool closed) {
    uint32_t first = closed ? 0 : 1;
    Edge *edges = count > first ? tracer->add(tracer->context, count - first) : NULL;
    if (!edges) {
        return;
    }
    KilnTransform transform = tracer->transform;
    KilnPoint from = kiln_transform_apply(transform, points[closed ? count - 1 : 0]);
    for (uint32_t i = first; i < count; i++) {
        KilnPoint to = kiln_transform_apply(transform, points[i]);
        *edges++ = (Edge){from, to};
        from = to;
    }
}

static void trace_star(const Tracer *tracer, const KilnStar *star) {
    if (!(star->radius >= 0 && star->inner_radius >= 0) || star->tips > KILN_MAX_STAR_TIPS) {
        return;
    }
    KilnPoint corners[2 * KILN_MAX_STAR_TIPS];
    uint32_t count = 2 * star->tips;
    for (uint32_t i = 0; i < count; i++) {
        KilnPoint direction = kiln_direction(star->angle + (float)i / (float)count);
        corners[i] =
            kiln_point_along(star->at, direction, i % 2 ? star->inner_radius : star->radius);
    }
    trace_points(tracer, corners, count, true);
}

static void trace_path(const Tracer *tracer, const KilnPath *path) {
    const uint32_t *ends = path->ends ? path->ends : &path->count;
    uint32_t contour_count = path->ends ? path->contour_count : 1;
    uint32_t first = 0;
    for (uint32_t i = 0; i < contour_count && first <= ends[i] && ends[i] <= path->count; i++) {
        trace_points(tracer, path->points + first, ends[i] - first, true);
        first = ends[i];
    }
}

void kiln_trace_command(const Tracer *tracer, const KilnCommand *command) {
    if (command->kind == KILN_DRAW_STAR) {
        trace_star(tracer, &command->star);
    } else if (command->kind == KILN_DRAW_PATH) {
        trace_path(tracer, &command->path);
    } else if (command->kind == KILN_DRAW_STROKE) {
        const KilnStroke *stroke = &command->stroke;
        trace_points(tracer, stroke->points, stroke->count, stroke->closed || stroke->count == 1);
    } else {
        trace_points(tracer, command->corners, command->kind == KILN_DRAW_TRIANGLE ? 3 : 4, true);
    }
}

float kiln_stroke_length(const KilnStroke *stroke) {
    float length = 0;
    for (uint32_t i = 1; i < stroke->count; i++) {
        length += kiln_point_length(kiln_point_sub(stroke->points[i], stroke->points[i - 1]));
    }
    return length;
}

void kiln_trace_circle(const Tracer *tracer, float pixels) {
    // With its area kept, the polygon strays to both sides of the curve, by two thirds as much.
    float needed = PI * sqrtf(pixels / (3 * CURVE_TOLERANCE));
    int count = 2 * (int)(kiln_clampf(needed, FEWEST_CIRCLE_EDGES, MOST_CIRCLE_EDGES) / 2);
    Edge *edges = tracer->add(tracer->context, (size_t)count);
    if (!edges) {
        return;
    }
    float swell = sqrtf(2 * PI / (float)count / kiln_direction(1 / (float)count).y);
    KilnTransform swollen =
        kiln_transform_compose(tracer->transform, (KilnTransform){{swell, 0}, {0, swell}});

    // An even count lets each direction serve two opposite corners.
    for (int i = 0; i < count / 2; i++) {
        KilnPoint direction = kiln_direction((float)i / (float)count);
        edges[i].from = kiln_transform_apply(swollen, direction);
        edges[i + count / 2].from =
            kiln_transform_apply(swollen, (KilnPoint){-direction.x, -direction.y});
    }
    for (int i = 0; i < count; i++) {
        edges[i].to = edges[i + 1 < count ? i + 1 : 0].from;
    }
}

KilnTransform kiln_label_place(const KilnLabel *label, float width, float capital_height) {
    float size = label->size;
    if (label->max_width > 0 && width * size > label->max_width) {
        size = label->max_width / width;
    }
    KilnPoint start = kiln_point_offset(label->at, -width * size * (float)label->align / 2,
                                        capital_height * (label->size - size) / 2);
    return (KilnTransform){{size, 0}, {0, size}, start};
}

static KilnPoint curve_point(const GlyphCurve *curve, float share) {
    KilnPoint first = kiln_point_lerp(curve->from, curve->controls[0], share);
    KilnPoint second = kiln_point_lerp(curve->controls[0], curve->controls[1], share);
    KilnPoint third = kiln_point_lerp(curve->controls[1], curve->to, share);
    return kiln_point_lerp(kiln_point_lerp(first, second, share),
                           kiln_point_lerp(second, third, share), share);
}

static float bend(KilnPoint a, KilnPoint b, KilnPoint c) {
    return kiln_point_length(kiln_point_sub(kiln_point_sub(c, b), kiln_point_sub(b, a)));
}

// Wang's formula for how many even steps keep within the tolerance.
static int edges_needed(const GlyphCurve *curve, float em_pixels) {
    float most = greater(bend(curve->from, curve->controls[0], curve->controls[1]),
                         bend(curve->controls[0], curve->controls[1], curve->to));
    float steps = sqrtf(0.75F * most * em_pixels / CURVE_TOLERANCE);
    return (int)lesser(steps + 1, MOST_CURVE_EDGES);
}

static void trace_curve(const Tracer *tracer, const GlyphCurve *curve, float em_pixels) {
    int count = edges_needed(curve, em_pixels);
    Edge *edges = tracer->add(tracer->context, (size_t)count);
    if (!edges) {
        return;
    }
    KilnPoint from = kiln_transform_apply(tracer->transform, curve->from);
    for (int i = 1; i <= count; i++) {
        KilnPoint point = i < count ? curve_point(curve, (float)i / (float)count) : curve->to;
        KilnPoint to = kiln_transform_apply(tracer->transform, point);
        *edges++ = (Edge){from, to};
        from = to;
    }
}

void kiln_trace_line(const Tracer *tracer, const TextLine *line, float em_pixels) {
    for (uint32_t index = 0; index < line->count; index++) {
        const Glyph *glyph = &line->glyphs[index];
        Tracer placed = *tracer;
        placed.transform.origin = kiln_transform_apply(tracer->transform, glyph->at);
        for (uint32_t i = 0; i < glyph->curve_count; i++) {
            trace_curve(&placed, &glyph->curves[i], em_pixels);
        }
    }
}
