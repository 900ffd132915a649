// Makes the plan of a frame from a draw list: what the files that do so share.
#ifndef KILN_RENDER_CPU_CANVAS_H
#define KILN_RENDER_CPU_CANVAS_H

#include "batch/view.h"
#include "media/fonts.h"
#include "render/cpu/plan.h"

typedef struct Canvas {
    Plan *plan;
    Fonts *fonts;
    Image image;
    bool culling;
    KilnError *error;
    size_t first_edge; // Of the outline being traced.
} Canvas;

// One shape on its way to the image.
typedef struct Mark {
    Canvas *canvas;
    const View *view;
    const KilnPaint *paint;
    float opacity; // Falls when a shape is widened to a pixel, so that it lays no more paint.
    bool glazed;   // The plan's next glazing is its own.
} Mark;

// commands.c
void canvas_draw_list(Canvas *canvas, const KilnDrawList *list);

// shapes.c
void canvas_draw_shape(Canvas *canvas, const View *view, const KilnCommand *command);

// canvas.c

// A step for the caller to fill in. NULL when there is no memory.
Step *canvas_add_step(Canvas *canvas);

// Gives a mark what its view's glaze has for it, if anything.
void mark_glaze(Mark *mark);

void mark_field(const Mark *mark, const Field *field);

// Adds edges to the outline.
Tracer mark_tracer(const Mark *mark);

// Each of these ends the outline.
void mark_fill(const Mark *mark, KilnFillRule rule, float grow);
void mark_stroke(const Mark *mark, float radius);

static inline KilnPoint mark_point(const Mark *mark, KilnPoint point) {
    return kiln_transform_apply(mark->view->transform, point);
}

#endif
