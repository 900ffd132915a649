// Turns each shape of the draw list into a field or an outline.
//
// An outline is filled by exact area however thin it is. A field is only sampled at pixel centres,
// so one thinner than a pixel is widened to a pixel and faded to match.
#include "render/cpu/canvas.h"

#define PI 3.14159265358979323846F

// In pixels. Smaller ones could fall between the centres of pixels.
#define SMALLEST_GLOW 1.5F
#define SMALLEST_SOFT_RADIUS 1.0F

static float widen(Mark *mark, float size, float smallest) {
    if (size >= smallest) {
        return size;
    }
    mark->opacity *= size / smallest;
    return smallest;
}

// The radius to draw a round pen with, so that it lays the right amount of paint along a line.
// Fading an edge over a pixel adds a twelfth of pi to the area of any shape that it goes round.
static float fit_pen(Mark *mark, float radius, float length) {
    float fitted = radius - PI / 12 / (2 * length + 2 * PI * radius);
    if (fitted >= HALF_PIXEL) {
        return fitted;
    }
    float wanted_area = 2 * radius * length + PI * radius * radius;
    float drawn_area = length + PI / 3;
    mark->opacity *= lesser(wanted_area / drawn_area, 1);
    return HALF_PIXEL;
}

// Where a direction in the view points on the image.
static KilnPoint mark_axis(const Mark *mark, float angle) {
    const View *view = mark->view;
    KilnPoint direction = angle == 0 ? (KilnPoint){1, 0} : kiln_direction(angle);
    KilnTransform turn = {view->transform.x_axis, view->transform.y_axis, {0, 0}};
    KilnPoint axis = kiln_transform_apply(turn, direction);
    return (KilnPoint){axis.x / view->scale, axis.y / view->scale};
}

static Field round_field(const Mark *mark, FieldKind kind, KilnPoint at, float radius) {
    return (Field){kind, mark_point(mark, at), {1, 0}, {radius, radius}, .radius = radius};
}

static void draw_circle(Mark *mark, KilnDisc disc) {
    float radius = disc.radius * mark->view->scale;
    if (is_length(radius)) {
        Field field = round_field(mark, FIELD_CIRCLE, disc.at, fit_pen(mark, radius, 0));
        mark_field(mark, &field);
    }
}

static void draw_glow(Mark *mark, KilnDisc disc) {
    float radius = disc.radius * mark->view->scale;
    if (is_length(radius)) {
        Field field = round_field(mark, FIELD_GLOW, disc.at, widen(mark, radius, SMALLEST_GLOW));
        mark->opacity *= mark->opacity; // It has been widened both ways.
        mark_field(mark, &field);
    }
}

static void draw_capsule(Mark *mark, const KilnCapsule *capsule) {
    float radius = capsule->radius * mark->view->scale;
    if (is_length(radius)) {
        KilnPoint from = mark_point(mark, capsule->from);
        KilnPoint to = mark_point(mark, capsule->to);
        float length = kiln_point_length(kiln_point_sub(to, from));
        Field field = field_capsule(from, to, fit_pen(mark, radius, length));
        mark_field(mark, &field);
    }
}

static void draw_box(Mark *mark, const KilnRoundBox *box) {
    float scale = mark->view->scale;
    KilnPoint half_size = {box->half_size.x * scale, box->half_size.y * scale};
    if (!is_length(half_size.x) || !is_length(half_size.y) || !in_range(box->corner)) {
        return;
    }
    Field field = {FIELD_BOX, mark_point(mark, box->at), mark_axis(mark, box->angle),
                   .radius = kiln_clampf(box->corner * scale, 0, lesser(half_size.x, half_size.y))};
    field.half_size.x = widen(mark, half_size.x, HALF_PIXEL);
    field.half_size.y = widen(mark, half_size.y, HALF_PIXEL);
    mark_field(mark, &field);
}

static void draw_arc(Mark *mark, KilnArc arc) {
    float bend = arc.radius * mark->view->scale;
    float radius = arc.width / 2 * mark->view->scale;
    if (!is_length(radius) || !in_range(bend) || !in_range(arc.sweep) || bend < 0) {
        return;
    }
    float sweep = kiln_clampf(arc.sweep, 0, 1);
    if (sweep == 1 && bend <= radius) {
        draw_circle(mark, (KilnDisc){arc.at, arc.radius + arc.width / 2});
        return;
    }
    if (sweep == 0) {
        KilnPoint end = kiln_point_along(arc.at, kiln_direction(arc.start), arc.radius);
        draw_circle(mark, (KilnDisc){end, arc.width / 2});
        return;
    }
    radius = fit_pen(mark, radius, 2 * PI * bend * sweep);
    Field field = {FIELD_ARC,
                   mark_point(mark, arc.at),
                   mark_axis(mark, sweep == 1 ? 0 : arc.start + sweep / 2),
                   .half_size = {bend + radius, bend + radius},
                   .radius = radius,
                   .bend = bend,
                   .end = kiln_direction(sweep / 2)};
    mark_field(mark, &field);
}

static void draw_polygon(const Mark *mark, const KilnCommand *command, KilnFillRule rule) {
    Tracer tracer = mark_tracer(mark);
    kiln_trace_command(&tracer, command);
    mark_fill(mark, rule, 0);
}

// An ellipse has no simple distance, so a sharp one is a polygon.
static void draw_sharp_ellipse(const Mark *mark, const Field *ellipse) {
    KilnPoint axis = ellipse->axis;
    KilnPoint radii = ellipse->half_size;
    Tracer tracer = mark_tracer(mark);
    tracer.transform = (KilnTransform){
        {axis.x * radii.x, axis.y * radii.x}, {-axis.y * radii.y, axis.x * radii.y}, ellipse->at};
    kiln_trace_circle(&tracer, greater(radii.x, radii.y));
    mark_fill(mark, KILN_NONZERO, 0);
}

static void draw_ellipse(Mark *mark, const KilnEllipse *ellipse) {
    float scale = mark->view->scale;
    Field field = {FIELD_SOFT_ELLIPSE, mark_point(mark, ellipse->at),
                   mark_axis(mark, ellipse->angle),
                   .half_size = {ellipse->radii.x * scale, ellipse->radii.y * scale},
                   .softness = lesser(ellipse->softness, 1)};
    if (!is_length(field.half_size.x) || !is_length(field.half_size.y) ||
        !in_range(ellipse->softness) || area_is_empty(field_area(&field, mark->view->clip))) {
        return;
    }
    if (field.softness * greater(field.half_size.x, field.half_size.y) < CURVE_TOLERANCE) {
        draw_sharp_ellipse(mark, &field);
        return;
    }
    field.half_size.x = widen(mark, field.half_size.x, SMALLEST_SOFT_RADIUS);
    field.half_size.y = widen(mark, field.half_size.y, SMALLEST_SOFT_RADIUS);
    mark_field(mark, &field);
}

static void draw_stroke(Mark *mark, const KilnCommand *command) {
    float scale = mark->view->scale;
    float radius = command->stroke.width / 2 * scale;
    if (is_length(radius)) {
        Tracer tracer = mark_tracer(mark);
        kiln_trace_command(&tracer, command);
        mark_stroke(mark, fit_pen(mark, radius, kiln_stroke_length(&command->stroke) * scale));
    }
}

// All its glyphs are one outline.
static void draw_label(const Mark *mark, const KilnCommand *command) {
    const KilnLabel *label = &command->label;
    Canvas *canvas = mark->canvas;
    TextLine line;
    if (!canvas->fonts || !is_length(label->size) || !in_range(label->max_width) ||
        area_is_empty(kiln_command_area(mark->view, command)) ||
        fonts_shape(canvas->fonts, label->font, label->text, &line, canvas->error) != KILN_OK) {
        return;
    }
    KilnTransform place = kiln_label_place(label, line.width, line.capital_height);
    Tracer tracer = mark_tracer(mark);
    tracer.transform = kiln_transform_compose(tracer.transform, place);
    kiln_trace_line(&tracer, &line, place.x_axis.x * mark->view->scale);
    mark_fill(mark, KILN_NONZERO, label->grow * mark->view->scale);
}

void canvas_draw_shape(Canvas *canvas, const View *view, const KilnCommand *command) {
    Mark mark = {canvas, view, &command->paint, .opacity = 1};
    if (view->glaze && command->kind != KILN_DRAW_TEXT) {
        mark_glaze(&mark);
    }
    switch (command->kind) {
    case KILN_DRAW_CAPSULE:
        draw_capsule(&mark, &command->capsule);
        break;
    case KILN_DRAW_CIRCLE:
        draw_circle(&mark, command->disc);
        break;
    case KILN_DRAW_ELLIPSE:
        draw_ellipse(&mark, &command->ellipse);
        break;
    case KILN_DRAW_BOX:
        draw_box(&mark, &command->box);
        break;
    case KILN_DRAW_TRIANGLE:
    case KILN_DRAW_QUAD:
    case KILN_DRAW_STAR:
        draw_polygon(&mark, command, KILN_NONZERO);
        break;
    case KILN_DRAW_RING:
        draw_arc(&mark, (KilnArc){command->arc.at, command->arc.radius, command->arc.width, 0, 1});
        break;
    case KILN_DRAW_ARC:
        draw_arc(&mark, command->arc);
        break;
    case KILN_DRAW_GLOW:
        draw_glow(&mark, command->disc);
        break;
    case KILN_DRAW_PATH:
        draw_polygon(&mark, command, command->path.rule);
        break;
    case KILN_DRAW_STROKE:
        draw_stroke(&mark, command);
        break;
    case KILN_DRAW_TEXT:
        draw_label(&mark, command);
        break;
    case KILN_DRAW_PICTURE:
    case KILN_DRAW_BEGIN_GROUP:
    case KILN_DRAW_END_GROUP:
        break;
    }
}
