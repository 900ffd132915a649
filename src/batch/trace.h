// Turns shapes and text into straight edges, for every renderer alike.
#ifndef KILN_BATCH_TRACE_H
#define KILN_BATCH_TRACE_H

#include "batch/area.h"
#include "batch/glyphs.h"

// How far, in pixels, a straight edge may stray from the curve that it stands for.
#define CURVE_TOLERANCE 0.04F

typedef struct Edge {
    KilnPoint from, to;
} Edge;

typedef struct Tracer {
    Edge *(*add)(void *context, size_t count); // Room for more edges, or NULL with no memory.
    void *context;
    KilnTransform transform; // Of every point.
} Tracer;

// A triangle, quad, star, path or stroke, contour by contour.
void kiln_trace_command(const Tracer *tracer, const KilnCommand *command);

// Of a stroke's centre line, without the part that closes it.
float kiln_stroke_length(const KilnStroke *stroke);

// The unit circle, which the transform may stretch, as a polygon of the same area. `pixels` is the
// longer radius as it will be drawn.
void kiln_trace_circle(const Tracer *tracer, float pixels);

// From a line's ems to its label's coordinates, aligned and shrunk to fit.
KilnTransform kiln_label_place(const KilnLabel *label, float width, float capital_height);

// The transform takes ems.
void kiln_trace_line(const Tracer *tracer, const TextLine *line, float em_pixels);

#endif
