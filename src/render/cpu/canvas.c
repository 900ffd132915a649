// Hands shapes to the kernel, with their paint made ready, unless they are out of sight or range.
#include "render/cpu/canvas.h"

#include <string.h>

// In pixels. A shorter gradient is all its end colour.
#define SHORTEST_GRADIENT 1e-6F

void canvas_out_of_memory(Canvas *canvas) {
    kiln_fail(&canvas->error, KILN_OUT_OF_MEMORY, "there is no memory to draw the frame");
}

static uint32_t opaque_pixel(const View *view, KilnColor color) {
    if (view->toned) {
        color = kiln_tone_apply(&view->tone, color);
    }
    color.a = UINT8_MAX;
    uint32_t pixel;
    memcpy(&pixel, &color, sizeof pixel);
    return pixel;
}

static float weight(const Mark *mark, KilnColor color) {
    return (float)color.a / UINT8_MAX * FULL_WEIGHT * mark->opacity;
}

static bool prepare_gradient(const Mark *mark, Brush *brush) {
    const KilnPaint *paint = mark->paint;
    KilnPoint from = mark_point(mark, paint->from);
    KilnPoint to = mark_point(mark, paint->to);
    if (!point_in_range(from) || !point_in_range(to)) {
        return false;
    }
    brush->end_color = opaque_pixel(mark->view, paint->end_color);
    brush->end_weight = weight(mark, paint->end_color);

    KilnPoint line = kiln_point_sub(to, from);
    float length = kiln_point_length(line);
    if (length < SHORTEST_GRADIENT) {
        brush->color = brush->end_color;
        brush->weight = brush->end_weight;
        return true;
    }
    brush->kind = paint->kind;
    brush->from = from;
    brush->rate = paint->kind == KILN_PAINT_LINEAR
                      ? (KilnPoint){line.x / length / length, line.y / length / length}
                      : (KilnPoint){1 / length, 0};
    return true;
}

// False when the paint would leave no trace.
static bool prepare_brush(const Mark *mark, Brush *brush) {
    *brush = (Brush){.image = mark->canvas->image,
                     .clip = mark->view->clip,
                     .culling = mark->canvas->culling,
                     .kind = KILN_PAINT_FLAT,
                     .color = opaque_pixel(mark->view, mark->paint->color),
                     .weight = weight(mark, mark->paint->color)};
    if (mark->paint->kind != KILN_PAINT_FLAT && !prepare_gradient(mark, brush)) {
        return false;
    }
    return brush->weight > 0 || brush->end_weight > 0;
}

void mark_field(const Mark *mark, const Field *field) {
    if (!point_in_range(field->at) || !point_in_range(field->axis) ||
        !point_in_range(field->half_size)) {
        return;
    }
    Area area = field_area(field, mark->view->clip);
    Brush brush;
    if (!area_is_empty(area) && prepare_brush(mark, &brush)) {
        mark->canvas->kernel->draw_field(field, area_in_blocks(area), &brush);
    }
}

Edge *mark_add_edges(const Mark *mark, size_t count) {
    Canvas *canvas = mark->canvas;
    Edge *edges = SCRATCH_RESERVE(&canvas->edges, Edge, canvas->edge_count + count);
    if (!edges) {
        canvas_out_of_memory(canvas);
        return NULL;
    }
    canvas->edge_count += count;
    return edges + canvas->edge_count - count;
}

// False when a point is out of range.
static bool measure_outline(const Outline *outline, KilnRect *bounds) {
    KilnPoint low = {INFINITY, INFINITY};
    KilnPoint high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < outline->count; i++) {
        KilnPoint from = outline->edges[i].from;
        KilnPoint to = outline->edges[i].to;
        if (!point_in_range(from) || !point_in_range(to)) {
            return false;
        }
        low.x = lesser(low.x, lesser(from.x, to.x));
        low.y = lesser(low.y, lesser(from.y, to.y));
        high.x = greater(high.x, greater(from.x, to.x));
        high.y = greater(high.y, greater(from.y, to.y));
    }
    *bounds = (KilnRect){low, high};
    return true;
}

static void mark_outline(const Mark *mark, Outline outline) {
    Canvas *canvas = mark->canvas;
    outline.edges = canvas->edges.data;
    outline.count = canvas->edge_count;
    canvas->edge_count = 0;

    KilnRect bounds;
    if (canvas->error.status != KILN_OK || !in_range(outline.pen_radius) ||
        !measure_outline(&outline, &bounds)) {
        return;
    }
    float margin = outline.pen_radius > 0 ? outline.pen_radius + HALF_PIXEL : 0;
    Area area = area_around(bounds, margin, mark->view->clip);
    Brush brush;
    if (!area_is_empty(area) && prepare_brush(mark, &brush)) {
        canvas->kernel->draw_outline(&outline, area_in_blocks(area), &brush, &canvas->strip);
    }
}

void mark_fill(const Mark *mark, KilnFillRule rule, float grow) {
    mark_outline(mark, (Outline){.filled = true, .rule = rule, .pen_radius = grow});
}

void mark_stroke(const Mark *mark, float radius) {
    mark_outline(mark, (Outline){.pen_radius = radius});
}
