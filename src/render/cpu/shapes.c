// Turns each shape of the draw list into a field or an outline.
//
// An outline is filled by exact area however thin it is. A field is only sampled at pixel centres,
// so one thinner than a pixel is widened to a pixel and faded to match.
#include "render/cpu/canvas.h"

#define PI 3.14159265358979323846F

// In pixels. Smaller ones could fall between the centres of pixels.
#define SMALLEST_GLOW 1.5F
#define SMALLEST_SOFT_RADIUS 1.0F

enum { FEWEST_ELLIPSE_EDGES = 8, MOST_ELLIPSE_EDGES = 8192 };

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

// Joins each point to the next, and the last to the first if `closed`.
static void trace(const Mark *mark, const KilnPoint *points, uint32_t count, bool closed) {
    uint32_t first = closed ? 0 : 1;
    Edge *edges = count > first ? mark_add_edges(mark, count - first) : NULL;
    if (!edges) {
        return;
    }
    KilnPoint from = mark_point(mark, points[closed ? count - 1 : 0]);
    for (uint32_t i = first; i < count; i++) {
        KilnPoint to = mark_point(mark, points[i]);
        *edges++ = (Edge){from, to};
        from = to;
    }
}

static void draw_polygon(const Mark *mark, const KilnPoint *corners, uint32_t count) {
    trace(mark, corners, count, true);
    mark_fill(mark, KILN_NONZERO, 0);
}

static void draw_star(const Mark *mark, const KilnStar *star) {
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
    draw_polygon(mark, corners, count);
}

// An ellipse has no simple distance, so a sharp one is a polygon of the same area.
static void draw_sharp_ellipse(const Mark *mark, const Field *ellipse) {
    float radius = greater(ellipse->half_size.x, ellipse->half_size.y);
    // With its area kept, the polygon strays to both sides of the curve, by two thirds as much.
    float needed = PI * sqrtf(radius / (3 * CURVE_TOLERANCE));
    int count = 2 * (int)(kiln_clampf(needed, FEWEST_ELLIPSE_EDGES, MOST_ELLIPSE_EDGES) / 2);
    Edge *edges = mark_add_edges(mark, (size_t)count);
    if (!edges) {
        return;
    }
    KilnPoint step = kiln_direction(1 / (float)count);
    float swell = sqrtf(2 * PI / (float)count / step.y);
    KilnPoint radii = {ellipse->half_size.x * swell, ellipse->half_size.y * swell};
    KilnTransform from_circle = {{ellipse->axis.x * radii.x, ellipse->axis.y * radii.x},
                                 {-ellipse->axis.y * radii.y, ellipse->axis.x * radii.y},
                                 ellipse->at};
    // An even count lets each direction serve two opposite corners.
    for (int i = 0; i < count / 2; i++) {
        KilnPoint direction = kiln_direction((float)i / (float)count);
        edges[i].from = kiln_transform_apply(from_circle, direction);
        edges[i + count / 2].from =
            kiln_transform_apply(from_circle, (KilnPoint){-direction.x, -direction.y});
    }
    for (int i = 0; i < count; i++) {
        edges[i].to = edges[i + 1 < count ? i + 1 : 0].from;
    }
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

static void draw_path(const Mark *mark, const KilnPath *path) {
    const uint32_t *ends = path->ends ? path->ends : &path->count;
    uint32_t contour_count = path->ends ? path->contour_count : 1;
    uint32_t first = 0;
    for (uint32_t i = 0; i < contour_count && first <= ends[i] && ends[i] <= path->count; i++) {
        trace(mark, path->points + first, ends[i] - first, true);
        first = ends[i];
    }
    mark_fill(mark, path->rule, 0);
}

static void draw_stroke(Mark *mark, const KilnStroke *stroke) {
    float radius = stroke->width / 2 * mark->view->scale;
    if (!is_length(radius)) {
        return;
    }
    float length = 0;
    for (uint32_t i = 1; i < stroke->count; i++) {
        length += kiln_point_length(kiln_point_sub(stroke->points[i], stroke->points[i - 1]));
    }
    trace(mark, stroke->points, stroke->count, stroke->closed || stroke->count == 1);
    mark_stroke(mark, fit_pen(mark, radius, length * mark->view->scale));
}

void canvas_draw_shape(Canvas *canvas, const View *view, const KilnCommand *command) {
    Mark mark = {canvas, view, &command->paint, .opacity = 1};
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
        draw_polygon(&mark, command->corners, 3);
        break;
    case KILN_DRAW_QUAD:
        draw_polygon(&mark, command->corners, 4);
        break;
    case KILN_DRAW_RING:
        draw_arc(&mark, (KilnArc){command->arc.at, command->arc.radius, command->arc.width, 0, 1});
        break;
    case KILN_DRAW_ARC:
        draw_arc(&mark, command->arc);
        break;
    case KILN_DRAW_STAR:
        draw_star(&mark, &command->star);
        break;
    case KILN_DRAW_GLOW:
        draw_glow(&mark, command->disc);
        break;
    case KILN_DRAW_PATH:
        draw_path(&mark, &command->path);
        break;
    case KILN_DRAW_STROKE:
        draw_stroke(&mark, &command->stroke);
        break;
    case KILN_DRAW_TEXT:
        mark_label(&mark, command);
        break;
    case KILN_DRAW_PICTURE:
    case KILN_DRAW_BEGIN_GROUP:
    case KILN_DRAW_END_GROUP:
        break;
    }
}
