// Gives each sharp shape its contours.
#include "batch/lower/lowering.h"

#define PI 3.14159265358979323846F
#define TOLERANCE 0.1F // Pixels.

enum { FEWEST_SIDES = 8, MOST_SIDES = 256 };

typedef struct Pen {
    KilnLowering *lowering;
    KilnTransform transform;
    float scale;
    uint32_t first; // Of the outline's points.
    bool wild;      // A point was out of range.
} Pen;

uint32_t kiln_lower_sides(float pixels, float tolerance) {
    return (uint32_t)lesser(greater(PI * sqrtf(pixels / (2 * tolerance)), FEWEST_SIDES),
                            MOST_SIDES);
}

static void add_point(Pen *pen, KilnPoint point) {
    KilnLowering *lowering = pen->lowering;
    point = kiln_transform_apply(pen->transform, point);
    pen->wild |= !point_in_range(point);
    lowering->crowded |= lowering->point_count == lowering->desc.vertices;
    if (!lowering->crowded) {
        lowering->points[lowering->point_count++] = point;
    }
}

static void end_contour(Pen *pen) {
    KilnLowering *lowering = pen->lowering;
    lowering->crowded |= lowering->end_count == lowering->desc.vertices;
    if (!lowering->crowded) {
        lowering->ends[lowering->end_count++] = lowering->point_count - pen->first;
    }
}

// It ends one step short of a whole turn, which would repeat its first point.
static void add_bend(Pen *pen, KilnPoint at, KilnPoint radii, float start, float sweep) {
    float pixels = greater(radii.x, radii.y) * pen->scale;
    uint32_t steps = (uint32_t)ceilf((float)kiln_lower_sides(pixels, TOLERANCE) * fabsf(sweep));
    steps = pixels > 0 ? steps : 0;
    for (uint32_t i = 0; i <= steps - (steps > 0 && fabsf(sweep) == 1); i++) {
        KilnPoint way = kiln_direction(start + (i ? sweep * (float)i / (float)steps : 0));
        add_point(pen, kiln_point_offset(at, way.x * radii.x, way.y * radii.y));
    }
}

static void add_round(Pen *pen, KilnPoint at, float radius, float start, float sweep) {
    add_bend(pen, at, (KilnPoint){radius, radius}, start, sweep);
}

// A box about the origin of `place`, whose corners may be as round as a capsule's.
static void add_box(const Pen *outer, KilnTransform place, KilnPoint half, float corner,
                    bool *wild) {
    Pen pen = *outer;
    pen.transform = kiln_transform_compose(pen.transform, place);
    for (int quarter = 0; quarter < 4; quarter++) {
        KilnPoint centre = {(quarter == 0 || quarter == 3 ? 1 : -1) * (half.x - corner),
                            (quarter < 2 ? 1 : -1) * (half.y - corner)};
        add_round(&pen, centre, corner, (float)quarter / 4, 0.25F);
    }
    end_contour(&pen);
    *wild |= pen.wild;
}

static void add_capsule(Pen *pen, KilnPoint from, KilnPoint to, float radius) {
    KilnPoint span = kiln_point_sub(to, from);
    float length = kiln_point_length(span);
    KilnPoint axis = length > 0 ? (KilnPoint){span.x / length, span.y / length} : (KilnPoint){1, 0};
    KilnTransform place = {axis, {-axis.y, axis.x}, kiln_point_lerp(from, to, 0.5F)};
    if (is_length(radius)) {
        add_box(pen, place, (KilnPoint){length / 2 + radius, radius}, radius, &pen->wild);
    }
}

static void add_round_box(Pen *pen, const KilnRoundBox *box) {
    KilnPoint half = box->half_size;
    if (is_length(half.x) && is_length(half.y) && in_range(box->corner) && in_range(box->angle)) {
        add_box(pen, kiln_transform(box->at, box->angle, 1, false), half,
                kiln_clampf(box->corner, 0, lesser(half.x, half.y)), &pen->wild);
    }
}

static void add_ellipse(Pen *pen, KilnEllipse ellipse) {
    if (is_length(ellipse.radii.x) && is_length(ellipse.radii.y) && in_range(ellipse.angle)) {
        pen->transform = kiln_transform_compose(
            pen->transform, kiln_transform(ellipse.at, ellipse.angle, 1, false));
        add_bend(pen, (KilnPoint){0, 0}, ellipse.radii, 0, 1);
        end_contour(pen);
    }
}

static void add_arc(Pen *pen, KilnArc arc) {
    float half = arc.width / 2;
    if (!is_length(half) || !(arc.radius >= 0) || !in_range(arc.radius) || !in_range(arc.start) ||
        !in_range(arc.sweep)) {
        return;
    }
    float sweep = kiln_clampf(arc.sweep, 0, 1);
    float end = arc.start + sweep;
    add_round(pen, arc.at, arc.radius + half, arc.start, sweep);
    if (sweep == 1) {
        end_contour(pen);
    } else {
        add_round(pen, kiln_point_along(arc.at, kiln_direction(end), arc.radius), half, end, 0.5F);
    }
    add_round(pen, arc.at, greater(arc.radius - half, 0), end, -sweep);
    if (sweep < 1) {
        add_round(pen, kiln_point_along(arc.at, kiln_direction(arc.start), arc.radius), half,
                  arc.start + 0.5F, 0.5F);
    }
    end_contour(pen);
}

static void add_star(Pen *pen, const KilnStar *star) {
    if (star->radius >= 0 && star->inner_radius >= 0 && star->tips <= KILN_MAX_STAR_TIPS &&
        in_range(star->angle)) {
        for (uint32_t i = 0; i < 2 * star->tips; i++) {
            KilnPoint way = kiln_direction(star->angle + (float)i / (float)(2 * star->tips));
            add_point(pen,
                      kiln_point_along(star->at, way, i % 2 ? star->inner_radius : star->radius));
        }
        end_contour(pen);
    }
}

static void add_path(Pen *pen, KilnPath path) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < (path.ends ? path.contour_count : 1); i++) {
        for (; next < path.count && (!path.ends || next < path.ends[i]); next++) {
            add_point(pen, path.points[next]);
        }
        end_contour(pen);
    }
}

// Every capsule winds the same way, so by the non-zero rule they are one shape.
static void add_stroke(Pen *pen, const KilnStroke *stroke) {
    bool closed = stroke->closed || stroke->count == 1;
    for (uint32_t i = closed ? 0 : 1; i < stroke->count; i++) {
        add_capsule(pen, stroke->points[i > 0 ? i - 1 : stroke->count - 1], stroke->points[i],
                    stroke->width / 2);
    }
}

// Returns whether its contours may be filled one by one.
static bool add_shape(Pen *pen, const KilnCommand *shape) {
    const KilnPaint *paint = &pen->lowering->paint;
    switch (shape->kind) {
    case KILN_DRAW_CAPSULE:
        add_capsule(pen, shape->capsule.from, shape->capsule.to, shape->capsule.radius);
        return true;
    case KILN_DRAW_CIRCLE:
        add_ellipse(pen, (KilnEllipse){shape->disc.at, {shape->disc.radius, shape->disc.radius}});
        return true;
    case KILN_DRAW_ELLIPSE:
        add_ellipse(pen, shape->ellipse);
        return true;
    case KILN_DRAW_BOX:
        add_round_box(pen, &shape->box);
        return true;
    case KILN_DRAW_TRIANGLE:
    case KILN_DRAW_QUAD:
        add_path(pen, (KilnPath){shape->corners, .count = shape->kind == KILN_DRAW_QUAD ? 4 : 3});
        return true;
    case KILN_DRAW_RING:
        add_arc(pen, (KilnArc){shape->arc.at, shape->arc.radius, shape->arc.width, 0, 1});
        return false;
    case KILN_DRAW_ARC:
        add_arc(pen, shape->arc);
        return false;
    case KILN_DRAW_STAR:
        add_star(pen, &shape->star);
        return false;
    case KILN_DRAW_PATH:
        add_path(pen, shape->path);
        return false;
    case KILN_DRAW_STROKE:
        add_stroke(pen, &shape->stroke);
        return paint->color.a == UINT8_MAX &&
               (paint->kind == KILN_PAINT_FLAT || paint->end_color.a == UINT8_MAX);
    default:
        return false;
    }
}

Outline kiln_lower_outline(KilnLowering *lowering, const View *view, const KilnCommand *shape) {
    Pen pen = {lowering, view->transform, view->scale, lowering->point_count};
    uint32_t first_end = lowering->end_count;
    bool convex = add_shape(&pen, shape);
    if (pen.wild || lowering->crowded) {
        return (Outline){0};
    }
    return (Outline){{lowering->points + pen.first, lowering->ends + first_end,
                      lowering->point_count - pen.first, lowering->end_count - first_end,
                      shape->kind == KILN_DRAW_PATH ? shape->path.rule : KILN_NONZERO},
                     convex};
}
