// Adds shapes to the plan, with their paint made ready, unless they are out of sight or range.
#include "render/cpu/canvas.h"

#include <string.h>

// In pixels. A shorter gradient is all its end colour.
#define SHORTEST_GRADIENT 1e-6F

Step *canvas_add_step(Canvas *canvas) {
    Plan *plan = canvas->plan;
    Step *steps = SCRATCH_RESERVE(&plan->steps, Step, plan->step_count + 1);
    if (!steps) {
        plan->exhausted = true;
        return NULL;
    }
    return &steps[plan->step_count++];
}

void mark_glaze(Mark *mark) {
    Plan *plan = mark->canvas->plan;
    Glazing *glazings = SCRATCH_RESERVE(&plan->glazings, Glazing, plan->glazing_count + 1);
    if (!glazings) {
        plan->exhausted = true;
        return;
    }
    const View *view = mark->view;
    Glazing *glazing = &glazings[plan->glazing_count];
    kiln_coats_prepare(&glazing->coats, view->glaze, view->glaze_transform,
                       kiln_paint_is_line(mark->paint));
    glazing->tone = view->tone;
    mark->glazed = glazing->coats.count > 0;
}

static uint32_t opaque_pixel(const Mark *mark, KilnColor color) {
    if (mark->view->toned && !mark->glazed) {
        color = kiln_tone_apply(&mark->view->tone, color);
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
    brush->end_color = opaque_pixel(mark, paint->end_color);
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
                     .color = opaque_pixel(mark, mark->paint->color),
                     .weight = weight(mark, mark->paint->color)};
    if (mark->paint->kind != KILN_PAINT_FLAT && !prepare_gradient(mark, brush)) {
        return false;
    }
    return brush->weight > 0 || brush->end_weight > 0;
}

// NULL when there is nothing to paint, or no memory.
static Step *add_painting_step(const Mark *mark, StepKind kind, Area area) {
    Brush brush;
    if (area_is_empty(area) || !prepare_brush(mark, &brush)) {
        return NULL;
    }
    Step *step = canvas_add_step(mark->canvas);
    if (step) {
        step->area = area_in_blocks(area);
        step->kind = kind;
        step->glazed = mark->glazed;
        step->brush = brush;
        mark->canvas->plan->glazing_count += mark->glazed;
    }
    return step;
}

void mark_field(const Mark *mark, const Field *field) {
    if (!point_in_range(field->at) || !point_in_range(field->axis) ||
        !point_in_range(field->half_size)) {
        return;
    }
    Step *step = add_painting_step(mark, STEP_FIELD, field_area(field, mark->view->clip));
    if (step) {
        step->field = *field;
    }
}

static Edge *add_edges(void *context, size_t count) {
    Plan *plan = context;
    Edge *edges = SCRATCH_RESERVE(&plan->edges, Edge, plan->edge_count + count);
    if (!edges) {
        plan->exhausted = true;
        return NULL;
    }
    plan->edge_count += count;
    return edges + plan->edge_count - count;
}

Tracer mark_tracer(const Mark *mark) {
    return (Tracer){add_edges, mark->canvas->plan, mark->view->transform};
}

// Empty when a point is out of range.
static Area outline_area(const Outline *outline, const Edge *edges, Area clip) {
    KilnPoint low = {INFINITY, INFINITY};
    KilnPoint high = {-INFINITY, -INFINITY};
    for (size_t i = outline->first; i < outline->first + outline->count; i++) {
        KilnPoint from = edges[i].from;
        KilnPoint to = edges[i].to;
        if (!point_in_range(from) || !point_in_range(to)) {
            return (Area){0};
        }
        low.x = lesser(low.x, lesser(from.x, to.x));
        low.y = lesser(low.y, lesser(from.y, to.y));
        high.x = greater(high.x, greater(from.x, to.x));
        high.y = greater(high.y, greater(from.y, to.y));
    }
    float margin = outline->pen_radius > 0 ? outline->pen_radius + HALF_PIXEL : 0;
    return area_around((KilnRect){low, high}, margin, clip);
}

static void mark_outline(const Mark *mark, Outline outline) {
    Canvas *canvas = mark->canvas;
    Plan *plan = canvas->plan;
    outline.first = canvas->first_edge;
    outline.count = plan->edge_count - outline.first;

    Area area = outline_area(&outline, plan->edges.data, mark->view->clip);
    Step *step = in_range(outline.pen_radius) ? add_painting_step(mark, STEP_OUTLINE, area) : NULL;
    if (step) {
        step->outline = outline;
        canvas->first_edge = plan->edge_count;
    } else {
        plan->edge_count = canvas->first_edge;
    }
}

void mark_fill(const Mark *mark, KilnFillRule rule, float grow) {
    mark_outline(mark, (Outline){.filled = true, .rule = rule, .pen_radius = grow});
}

void mark_stroke(const Mark *mark, float radius) {
    mark_outline(mark, (Outline){.pen_radius = radius});
}
