// Says each command in the way that comes naturally to Cairo.
#include "render/reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TAU 6.283185307179586

// Enough straight pieces to follow a glow's falloff to within one level.
enum { GLOW_STEPS = 16 };

static void draw_commands(cairo_t *cairo, const KilnCommand **next, const KilnCommand *end);

static void add_stop(cairo_pattern_t *pattern, double share, KilnColor color, double opacity) {
    cairo_pattern_add_color_stop_rgba(pattern, share, color.r / 255.0, color.g / 255.0,
                                      color.b / 255.0, color.a / 255.0 * opacity);
}

static cairo_pattern_t *radial_pattern(KilnPoint at, double radius) {
    return cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, radius);
}

static void set_paint(cairo_t *cairo, const KilnPaint *paint) {
    KilnColor color = paint->color;
    if (paint->kind == KILN_PAINT_FLAT) {
        cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
                              color.a / 255.0);
        return;
    }
    KilnPoint from = paint->from;
    KilnPoint to = paint->to;
    cairo_pattern_t *pattern =
        paint->kind == KILN_PAINT_LINEAR
            ? cairo_pattern_create_linear(from.x, from.y, to.x, to.y)
            : radial_pattern(from, kiln_point_length(kiln_point_sub(to, from)));
    add_stop(pattern, 0, color, 1);
    add_stop(pattern, 1, paint->end_color, 1);
    cairo_set_source(cairo, pattern);
    cairo_pattern_destroy(pattern);
}

static void set_glow(cairo_t *cairo, KilnDisc disc, KilnColor color) {
    cairo_pattern_t *pattern = radial_pattern(disc.at, disc.radius);
    for (int i = 0; i <= GLOW_STEPS; i++) {
        double share = (double)i / GLOW_STEPS;
        add_stop(pattern, share, color, pow(1 - share * share, 2));
    }
    cairo_set_source(cairo, pattern);
    cairo_pattern_destroy(pattern);
}

static void trace_points(cairo_t *cairo, const KilnPoint *points, uint32_t count, bool closed) {
    cairo_move_to(cairo, points[0].x, points[0].y);
    for (uint32_t i = 1; i < count; i++) {
        cairo_line_to(cairo, points[i].x, points[i].y);
    }
    if (closed) {
        cairo_close_path(cairo);
    }
}

static void trace_ellipse(cairo_t *cairo, const KilnEllipse *ellipse) {
    cairo_save(cairo);
    cairo_translate(cairo, ellipse->at.x, ellipse->at.y);
    cairo_rotate(cairo, ellipse->angle * TAU);
    cairo_scale(cairo, ellipse->radii.x, ellipse->radii.y);
    cairo_arc(cairo, 0, 0, 1, 0, TAU);
    cairo_restore(cairo);
}

static void trace_box(cairo_t *cairo, const KilnRoundBox *box) {
    double corner = fminf(box->corner, fminf(box->half_size.x, box->half_size.y));
    double x = box->half_size.x - corner;
    double y = box->half_size.y - corner;
    cairo_save(cairo);
    cairo_translate(cairo, box->at.x, box->at.y);
    cairo_rotate(cairo, box->angle * TAU);
    if (corner > 0) {
        cairo_arc(cairo, x, y, corner, 0, TAU / 4);
        cairo_arc(cairo, -x, y, corner, TAU / 4, TAU / 2);
        cairo_arc(cairo, -x, -y, corner, TAU / 2, TAU * 3 / 4);
        cairo_arc(cairo, x, -y, corner, TAU * 3 / 4, TAU);
    } else {
        cairo_rectangle(cairo, -x, -y, 2 * x, 2 * y);
    }
    cairo_restore(cairo);
}

static void trace_star(cairo_t *cairo, const KilnStar *star) {
    for (uint32_t i = 0; i < 2 * star->tips; i++) {
        double angle = (star->angle + i / (2.0 * star->tips)) * TAU;
        double radius = i % 2 ? star->inner_radius : star->radius;
        cairo_line_to(cairo, star->at.x + radius * cos(angle), star->at.y + radius * sin(angle));
    }
}

static void trace_path(cairo_t *cairo, const KilnPath *path) {
    for (uint32_t first = 0, contour = 0; first < path->count; contour++) {
        uint32_t end = path->ends ? path->ends[contour] : path->count;
        trace_points(cairo, path->points + first, end - first, true);
        first = end;
    }
}

static void stroke(cairo_t *cairo, double width) {
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

static void fill(cairo_t *cairo, KilnFillRule rule) {
    bool even_odd = rule == KILN_EVEN_ODD;
    cairo_set_fill_rule(cairo, even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_fill(cairo);
}

static void draw_shape(cairo_t *cairo, const KilnCommand *command) {
    set_paint(cairo, &command->paint);
    switch (command->kind) {
    case KILN_DRAW_CAPSULE:
        trace_points(cairo, (KilnPoint[]){command->capsule.from, command->capsule.to}, 2, false);
        stroke(cairo, 2 * command->capsule.radius);
        return;
    case KILN_DRAW_RING:
    case KILN_DRAW_ARC: {
        KilnArc arc = command->arc;
        cairo_arc(cairo, arc.at.x, arc.at.y, arc.radius, arc.start * TAU,
                  (arc.start + arc.sweep) * TAU);
        stroke(cairo, arc.width);
        return;
    }
    case KILN_DRAW_STROKE:
        trace_points(cairo, command->stroke.points, command->stroke.count, command->stroke.closed);
        stroke(cairo, command->stroke.width);
        return;
    case KILN_DRAW_PATH:
        trace_path(cairo, &command->path);
        fill(cairo, command->path.rule);
        return;
    case KILN_DRAW_GLOW:
        set_glow(cairo, command->disc, command->paint.color);
        __attribute__((fallthrough));
    case KILN_DRAW_CIRCLE:
        cairo_arc(cairo, command->disc.at.x, command->disc.at.y, command->disc.radius, 0, TAU);
        break;
    case KILN_DRAW_ELLIPSE:
        trace_ellipse(cairo, &command->ellipse);
        break;
    case KILN_DRAW_BOX:
        trace_box(cairo, &command->box);
        break;
    case KILN_DRAW_TRIANGLE:
    case KILN_DRAW_QUAD:
        trace_points(cairo, command->corners, command->kind == KILN_DRAW_QUAD ? 4 : 3, true);
        break;
    case KILN_DRAW_STAR:
        trace_star(cairo, &command->star);
        break;
    default:
        return;
    }
    fill(cairo, KILN_NONZERO);
}

static void draw_group(cairo_t *cairo, const KilnGroup *group, const KilnCommand **next,
                       const KilnCommand *end) {
    KilnTransform to = group->transform;
    cairo_save(cairo);
    cairo_transform(cairo, &(cairo_matrix_t){to.x_axis.x, to.x_axis.y, to.y_axis.x, to.y_axis.y,
                                             to.origin.x, to.origin.y});
    if (group->clipped) {
        KilnPoint size = kiln_point_sub(group->clip.max, group->clip.min);
        cairo_rectangle(cairo, group->clip.min.x, group->clip.min.y, size.x, size.y);
        cairo_clip(cairo);
    }
    cairo_push_group(cairo);
    draw_commands(cairo, next, end);
    cairo_pop_group_to_source(cairo);
    cairo_paint_with_alpha(cairo, group->opacity);
    cairo_restore(cairo);
}

// Stops after the end of the present group.
static void draw_commands(cairo_t *cairo, const KilnCommand **next, const KilnCommand *end) {
    while (*next < end) {
        const KilnCommand *command = (*next)++;
        if (command->kind == KILN_DRAW_END_GROUP) {
            return;
        }
        if (command->kind == KILN_DRAW_BEGIN_GROUP) {
            draw_group(cairo, command->group, next, end);
        } else if (command->kind == KILN_DRAW_PICTURE) {
            KilnGroup group = kiln_group(command->placed.transform);
            const KilnCommand *first = command->placed.picture->commands;
            draw_group(cairo, &group, &first, first + command->placed.picture->count);
        } else {
            draw_shape(cairo, command);
        }
    }
}

void reference_draw(cairo_surface_t *surface, const KilnDrawList *list) {
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, 0, cairo_image_surface_get_height(surface));
    cairo_scale(cairo, 1, -1);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);

    const KilnCommand *next = list->commands;
    draw_commands(cairo, &next, list->commands + list->count);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
}

Difference reference_compare(cairo_surface_t *surface, const Image *image) {
    const uint8_t *data = cairo_image_surface_get_data(surface);
    int stride = cairo_image_surface_get_stride(surface);
    int largest = 0;
    double squares = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint32_t argb;
            memcpy(&argb, data + y * stride + x * sizeof argb, sizeof argb);
            for (int channel = 0; channel < 3; channel++) {
                int theirs = (int)(argb >> (16 - 8 * channel) & 0xff);
                int error = abs(theirs - image_at(image, x, y)[channel]);
                largest = kiln_max(largest, error);
                squares += error * error;
            }
        }
    }
    double mean_square = squares / (3.0 * image->width * image->height);
    return (Difference){largest, 10 * log10(255 * 255 / mean_square)};
}
