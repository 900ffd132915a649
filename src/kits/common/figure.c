#include "kits/common/figure.h"

enum { CORNER_POINTS = 6, ELLIPSE_POINTS = 40 };

static uint32_t count_points(const Figure *figure) {
    uint32_t count = figure->points.count;
    for (uint32_t i = 0; i < figure->holes.count; i++) {
        count += figure->holes.items[i].points.count;
    }
    return count;
}

static void check_gradient(KilnCheck *check, const Figure *figure, KilnPlace place) {
    const FigureGradient *gradient = &figure->gradient.value;
    if (!figure->shade.given) {
        kiln_check_report(check, (KilnProblem){place, "no-effect", "a gradient needs a shade",
                                               "Give the colour that it ends in as \"shade\"."});
    } else if (gradient->from.x == gradient->to.x && gradient->from.y == gradient->to.y) {
        kiln_check_report(check, (KilnProblem){place, "no-effect", "a gradient needs a length",
                                               "Move \"to\" away from \"from\"."});
    }
}

void kiln_figure_check(KilnCheck *check, const Figure *figure, FigurePlaces places) {
    if (figure->kind == FIGURE_POLYGON && figure->points.count < 3) {
        kiln_check_report(check, (KilnProblem){places.points, "too-few",
                                               "a polygon needs 3 points or more",
                                               "Add a point, or make its kind \"line\"."});
    }
    if (figure->holes.count > 0 && count_points(figure) > FIGURE_MOST_POINTS) {
        kiln_check_report(check, (KilnProblem){places.points, "too-many",
                                               "a polygon and its holes have over 1024 points",
                                               "Leave some out, or make two polygons of it."});
    }
    if (figure->outline.given && figure->stroke == 0) {
        kiln_check_report(check,
                          (KilnProblem){places.outline, "no-effect", "an outline needs a stroke",
                                        "Give it a width, such as \"stroke\": \"3cm\"."});
    }
    if (figure->gradient.given) {
        check_gradient(check, figure, places.gradient);
    }
}

static void mirror_points(KilnPoints points) {
    for (uint32_t i = 0; i < points.count; i++) {
        ((KilnVec2 *)points.items)[i].x = -points.items[i].x;
    }
}

void kiln_figure_mirror(Figure *figure) {
    figure->at.x = -figure->at.x;
    figure->angle = -figure->angle;
    figure->mirror = !figure->mirror && figure->kind == FIGURE_RIG;
    if (figure->kind == FIGURE_ARC) {
        figure->angle = (figure->angle + KILN_ONE / 2 - figure->sweep) % KILN_ONE;
    }
    figure->gradient.value.from.x = -figure->gradient.value.from.x;
    figure->gradient.value.to.x = -figure->gradient.value.to.x;
    mirror_points(figure->points);
    for (uint32_t i = 0; i < figure->holes.count; i++) {
        mirror_points(figure->holes.items[i].points);
    }
}

static uint32_t trace_box(KilnPoint half, float corner, KilnPoint *points) {
    corner = kiln_clampf(corner, 0, half.x < half.y ? half.x : half.y);
    uint32_t count = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        KilnPoint centre = {(half.x - corner) * (quarter == 0 || quarter == 3 ? 1 : -1),
                            (half.y - corner) * (quarter < 2 ? 1 : -1)};
        for (int i = 0; i < (corner > 0 ? CORNER_POINTS : 1); i++) {
            float angle = ((float)quarter + (float)i / (CORNER_POINTS - 1)) / 4;
            points[count++] = kiln_point_along(centre, kiln_direction(angle), corner);
        }
    }
    return count;
}

// The figure's edge, or a line's spine, before it is turned and placed.
static uint32_t trace(const Figure *figure, KilnPoint points[FIGURE_MOST_POINTS]) {
    KilnPoint half = {kiln_float(figure->size.x) / 2, kiln_float(figure->size.y) / 2};
    uint32_t count = 0;
    if (figure->kind == FIGURE_BOX) {
        return trace_box(half, kiln_float(figure->corner), points);
    }
    for (; figure->kind == FIGURE_ELLIPSE && count < ELLIPSE_POINTS; count++) {
        KilnPoint direction = kiln_direction((float)count / ELLIPSE_POINTS);
        points[count] = (KilnPoint){direction.x * half.x, direction.y * half.y};
    }
    for (; figure->kind == FIGURE_STAR && count < 2 * (uint32_t)figure->tips; count++) {
        float reach = kiln_float(figure->radius) * (count % 2 ? kiln_float(figure->inner) : 1);
        KilnPoint direction = kiln_direction(0.25F + (float)count / (float)(2 * figure->tips));
        points[count] = (KilnPoint){direction.x * reach, direction.y * reach};
    }
    for (; count < figure->points.count; count++) {
        points[count] = kiln_point(figure->points.items[count]);
    }
    return count;
}

// Adds a contour for each hole to an edge that lies in `points`.
static void trace_holes(const Figure *figure, KilnPath *edge, KilnPoint points[FIGURE_MOST_POINTS],
                        uint32_t ends[1 + FIGURE_MOST_HOLES]) {
    ends[0] = edge->count;
    for (uint32_t i = 0; i < figure->holes.count; i++) {
        KilnPoints hole = figure->holes.items[i].points;
        for (uint32_t j = 0; j < hole.count && edge->count < FIGURE_MOST_POINTS; j++) {
            points[edge->count++] = kiln_point(hole.items[j]);
        }
        ends[1 + i] = edge->count;
    }
    *edge = (KilnPath){points, ends, edge->count, 1 + figure->holes.count, KILN_EVEN_ODD};
}

uint32_t kiln_figure_cost(const Figure *figure) {
    uint32_t count = count_points(figure);
    uint32_t cost = 1 + count / FIGURE_POINTS_PER_SHAPE;
    if (figure->stroke > 0) {
        KilnPoint points[FIGURE_MOST_POINTS];
        count = count > 0 ? count : trace(figure, points);
        cost += 1 + figure->holes.count + count / FIGURE_POINTS_PER_SHAPE;
    }
    return cost;
}

// `grow` widens a line or a band on both sides, which is how those get an outline.
static void draw_body(KilnDrawList *list, const Figure *figure, KilnPath edge, float grow,
                      KilnPaint paint) {
    KilnPoint at = kiln_point(figure->at);
    KilnPoint half = {kiln_float(figure->size.x) / 2, kiln_float(figure->size.y) / 2};
    float angle = kiln_float(figure->angle);
    float radius = kiln_float(figure->radius);
    float width = kiln_float(figure->width) + 2 * grow;
    switch (figure->kind) {
    case FIGURE_LINE:
        if (edge.count == 2) {
            kiln_draw_capsule(list, edge.points[0], edge.points[1], width / 2, paint);
        } else {
            kiln_draw_stroke(list, (KilnStroke){edge.points, edge.count, width}, paint);
        }
        break;
    case FIGURE_CIRCLE:
        kiln_draw_circle(list, at, radius, paint);
        break;
    case FIGURE_ELLIPSE:
        kiln_draw_ellipse(list, (KilnEllipse){at, half, angle, kiln_float(figure->softness)},
                          paint);
        break;
    case FIGURE_BOX:
        kiln_draw_box(list, (KilnRoundBox){at, half, angle, kiln_float(figure->corner)}, paint);
        break;
    case FIGURE_POLYGON:
        if (edge.count == 3) {
            kiln_draw_triangle(list, edge.points[0], edge.points[1], edge.points[2], paint);
        } else {
            kiln_draw_path(list, edge, paint);
        }
        break;
    case FIGURE_ARC:
        kiln_draw_arc(list, (KilnArc){at, radius, width, angle, kiln_float(figure->sweep)}, paint);
        break;
    case FIGURE_RING:
        kiln_draw_ring(list, at, radius, width, paint);
        break;
    case FIGURE_STAR: {
        float inner = radius * kiln_float(figure->inner);
        kiln_draw_star(list, (KilnStar){at, radius, inner, angle + 0.25F, (uint32_t)figure->tips},
                       paint);
        break;
    }
    case FIGURE_GLOW:
        kiln_draw_glow(list, at, radius, paint);
        break;
    case FIGURE_RIG:
        kiln_draw_picture(list, figure->rig.node->picture,
                          kiln_transform(at, angle, kiln_float(figure->scale), figure->mirror));
        break;
    }
}

static KilnPaint fill_paint(const Figure *figure, KilnPath edge) {
    if (!figure->shade.given) {
        return kiln_flat(figure->fill.color);
    }
    if (figure->gradient.given) {
        const FigureGradient *gradient = &figure->gradient.value;
        KilnPoint at = kiln_point(figure->at);
        KilnPoint from = kiln_point_add(at, kiln_point(gradient->from));
        KilnPoint to = kiln_point_add(at, kiln_point(gradient->to));
        return gradient->kind == FIGURE_LINEAR
                   ? kiln_linear(from, figure->fill.color, to, figure->shade.value.color)
                   : kiln_radial(from, figure->fill.color,
                                 kiln_point_length(kiln_point_sub(to, from)),
                                 figure->shade.value.color);
    }
    KilnCommand extent = {KILN_DRAW_CIRCLE,
                          .disc = {kiln_point(figure->at), kiln_float(figure->radius)}};
    if (edge.count > 0) {
        float width = figure->kind == FIGURE_LINE ? kiln_float(figure->width) : 0;
        extent = (KilnCommand){KILN_DRAW_STROKE, .stroke = {edge.points, edge.count, width}};
    }
    KilnRect bounds = kiln_command_bounds(&extent);
    return kiln_linear((KilnPoint){0, bounds.max.y}, figure->fill.color,
                       (KilnPoint){0, bounds.min.y}, figure->shade.value.color);
}

static void draw_outlined(KilnDrawList *list, const Figure *figure, KilnPath edge) {
    float stroke = kiln_float(figure->stroke);
    bool banded = FIGURES_BANDED & KILN_KIND(figure->kind);
    KilnPaint outline =
        kiln_flat(figure->outline.given ? figure->outline.value.color
                                        : kiln_color_shade(figure->fill.color, -0.75F));
    if (stroke > 0 && banded) {
        draw_body(list, figure, edge, stroke, outline);
    }
    draw_body(list, figure, edge, 0, fill_paint(figure, edge));
    if (stroke > 0 && figure->kind == FIGURE_CIRCLE) {
        kiln_draw_ring(list, kiln_point(figure->at), kiln_float(figure->radius), stroke, outline);
    } else if (stroke > 0 && !banded) {
        for (uint32_t i = 0, first = 0; i <= figure->holes.count; i++) {
            uint32_t end = edge.ends ? edge.ends[i] : edge.count;
            kiln_draw_stroke(list, (KilnStroke){edge.points + first, end - first, stroke, true},
                             outline);
            first = end;
        }
    }
}

void kiln_figure_draw(KilnDrawList *list, const Figure *figure) {
    KilnPoint points[FIGURE_MOST_POINTS];
    uint32_t ends[1 + FIGURE_MOST_HOLES];
    KilnPath edge = {.points = points, .count = trace(figure, points)};
    if (figure->holes.count > 0) {
        trace_holes(figure, &edge, points, ends);
    }
    KilnTransform place =
        kiln_transform(kiln_point(figure->at), kiln_float(figure->angle), 1, false);
    for (uint32_t i = 0; i < edge.count; i++) {
        points[i] = kiln_transform_apply(place, points[i]);
    }

    float alpha = kiln_float(figure->alpha);
    bool overlaps_itself = figure->kind == FIGURE_RIG || figure->stroke > 0;
    if (alpha < 1 && overlaps_itself) {
        KilnGroup group = kiln_group(kiln_translation((KilnPoint){0, 0}));
        group.opacity = alpha;
        kiln_draw_begin(list, group);
        draw_outlined(list, figure, edge);
        kiln_draw_end(list);
        return;
    }
    Figure faded = *figure;
    faded.fill.color = kiln_color_fade(faded.fill.color, alpha);
    faded.shade.value.color = kiln_color_fade(faded.shade.value.color, alpha);
    draw_outlined(list, &faded, edge);
}
