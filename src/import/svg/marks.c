// Reads back the plain SVG that cairo writes.
#include "import/svg/marks.h"

#include "import/svg/fade.h"
#include "import/svg/xml.h"

#include <string.h>

enum { MOST_POINTS = 400000, MOST_DASHES = 4000, MOST_DASH_LENGTHS = 64, MOST_MARKS = 20000 };

#define CURVE_TOLERANCE 0.2 // In page units.
#define SPECK 0.25          // An area too small to keep.

typedef struct Reading {
    SvgTree tree;
    SvgMarks *marks;
    SvgRegions *regions;
    KilnArena *arena;
    size_t points, rasterised;
    const char *excess; // What there is too much of.
} Reading;

// Cairo writes a property in `style` or as an attribute, by its version. What is returned may run
// on into other properties.
static const char *property(const SvgElement *element, const char *name) {
    const char *style = svg_attribute(element, "style");
    size_t length = strlen(name);
    for (const char *at = style; at && (at = strstr(at, name)); at += length) {
        if (at[length] == ':' && (at == style || strchr("; ", at[-1]))) {
            return at + length + 1;
        }
    }
    return svg_attribute(element, name);
}

static bool property_is(const SvgElement *element, const char *name, const char *start) {
    const char *value = property(element, name);
    return value && strncmp(value, start, strlen(start)) == 0;
}

static double number(const SvgElement *element, const char *name, double usual) {
    svg_numbers(property(element, name), &usual, 1);
    return usual;
}

static SvgPoint point_of(const SvgElement *element, const char *x, const char *y) {
    return (SvgPoint){number(element, x, 0), number(element, y, 0)};
}

static cairo_matrix_t compose(const cairo_matrix_t *outer, const SvgElement *element,
                              const char *name) {
    double n[6] = {1, 0, 0, 1, 0, 0};
    svg_numbers(svg_attribute(element, name), n, KILN_COUNT(n));
    cairo_matrix_t matrix = {n[0], n[1], n[2], n[3], n[4], n[5]};
    cairo_matrix_multiply(&matrix, &matrix, outer);
    return matrix;
}

static SvgColor color_of(const SvgElement *element, const char *name, const char *opacity) {
    double percent[3] = {0};
    svg_numbers(property(element, name), percent, KILN_COUNT(percent));
    return (SvgColor){
        {percent[0] / 100, percent[1] / 100, percent[2] / 100, number(element, opacity, 1)}};
}

static bool read_gradient(Reading *reading, SvgPaint *paint, const SvgElement *gradient,
                          const cairo_matrix_t *matrix) {
    bool linear = svg_is(gradient, "linearGradient");
    *paint =
        (SvgPaint){linear ? KILN_PAINT_LINEAR : KILN_PAINT_RADIAL,
                   .spread = property_is(gradient, "spreadMethod", "reflect") ? CAIRO_EXTEND_REFLECT
                             : property_is(gradient, "spreadMethod", "repeat") ? CAIRO_EXTEND_REPEAT
                                                                               : CAIRO_EXTEND_PAD,
                   .to_page = compose(matrix, gradient, "gradientTransform"),
                   .from = linear ? point_of(gradient, "x1", "y1") : point_of(gradient, "fx", "fy"),
                   .to = linear ? point_of(gradient, "x2", "y2") : point_of(gradient, "cx", "cy"),
                   .radius = number(gradient, "r", 0)};
    SvgStop *stops = NULL;
    size_t count = 0;
    for (const SvgElement *stop = gradient->child; stop; stop = stop->next) {
        stops = kiln_arena_grow(reading->arena, stops, count, sizeof *stops);
        stops[count++] =
            (SvgStop){number(stop, "offset", 0), color_of(stop, "stop-color", "stop-opacity")};
    }
    paint->stops = stops;
    paint->stop_count = count;
    paint->from_page = paint->to_page;
    bool spans = (linear ? svg_distance(paint->from, paint->to) : paint->radius) > 0 &&
                 cairo_matrix_invert(&paint->from_page) == CAIRO_STATUS_SUCCESS;
    if (count > 0 && (count == 1 || !spans)) {
        *paint = (SvgPaint){KILN_PAINT_FLAT, stops + count - 1, 1};
    }
    return count > 0;
}

// False when it paints nothing.
static bool read_paint(Reading *reading, SvgPaint *paint, const SvgElement *shape, const char *name,
                       const char *opacity, const cairo_matrix_t *matrix) {
    if (property_is(shape, name, "rgb")) {
        SvgStop *stop = KILN_NEW(reading->arena, SvgStop, 1);
        stop->color = color_of(shape, name, opacity);
        *paint = (SvgPaint){KILN_PAINT_FLAT, stop, 1};
        return stop->color.channels[SVG_ALPHA] > 0;
    }
    const SvgElement *server =
        property_is(shape, name, "url") ? svg_find(&reading->tree, property(shape, name)) : NULL;
    if (server && svg_is(server, "pattern")) {
        reading->rasterised++;
        return false;
    }
    return server && read_gradient(reading, paint, server, matrix);
}

static SvgLines read_lines(Reading *reading, const SvgElement *shape, double tolerance) {
    const char *path = svg_attribute(shape, "d");
    SvgLines lines = {0};
    if (path) {
        lines = svg_lines_read(reading->arena, path, tolerance, MOST_POINTS);
    } else if (svg_is(shape, "rect")) {
        SvgPoint min = point_of(shape, "x", "y");
        SvgPoint max = svg_along(min, point_of(shape, "width", "height"), 1);
        SvgPoint corners[] = {min, {max.x, min.y}, max, {min.x, max.y}};
        *svg_lines_add(reading->arena, &lines) = (SvgLine){
            kiln_arena_copy(reading->arena, corners, sizeof corners), KILN_COUNT(corners), true};
    }
    reading->points += svg_lines_points(lines);
    if (reading->points > MOST_POINTS) {
        reading->excess = kiln_arena_print(reading->arena, "%d points", MOST_POINTS);
        return (SvgLines){0};
    }
    return lines;
}

void svg_marks_add(KilnArena *arena, SvgMarks *marks, SvgMark mark) {
    marks->items = kiln_arena_grow(arena, marks->items, marks->count, sizeof mark);
    marks->items[marks->count++] = mark;
}

// False when the clip cuts it, or nothing is left.
static bool add_mark(Reading *reading, SvgMark mark, SvgRegion clip) {
    SvgMarks *marks = reading->marks;
    SvgRegion whole = mark.region;
    mark.region = svg_region_within(reading->regions, whole, clip);
    if (svg_region_area(reading->regions, mark.region) < SPECK) {
        return false;
    }
    if (mark.region != whole) {
        mark.spine = (SvgLines){0};
    }
    svg_marks_add(reading->arena, marks, mark);
    if (marks->count > MOST_MARKS) {
        reading->excess = kiln_arena_print(reading->arena, "%d fills and strokes", MOST_MARKS);
    }
    return mark.region == whole;
}

static SvgLines apply_dashes(Reading *reading, const SvgElement *shape, SvgLines lines) {
    const char *list = property(shape, "stroke-dasharray");
    if (!list) {
        return lines;
    }
    double pattern[MOST_DASH_LENGTHS];
    size_t count = svg_numbers(kiln_arena_copy(reading->arena, list, strcspn(list, ";")), pattern,
                               MOST_DASH_LENGTHS);
    lines = svg_lines_dash(reading->arena, lines, pattern, count,
                           number(shape, "stroke-dashoffset", 0), MOST_DASHES);
    reading->points += 4 * svg_lines_points(lines);
    if (lines.count > MOST_DASHES) {
        reading->excess = kiln_arena_print(reading->arena, "%d dashes in one stroke", MOST_DASHES);
        return (SvgLines){0};
    }
    return lines;
}

static SvgPen pen_of(const SvgElement *shape) {
    return (SvgPen){number(shape, "stroke-width", 1), number(shape, "stroke-miterlimit", 4),
                    property_is(shape, "stroke-linecap", "round")    ? CAIRO_LINE_CAP_ROUND
                    : property_is(shape, "stroke-linecap", "square") ? CAIRO_LINE_CAP_SQUARE
                                                                     : CAIRO_LINE_CAP_BUTT,
                    property_is(shape, "stroke-linejoin", "round")   ? CAIRO_LINE_JOIN_ROUND
                    : property_is(shape, "stroke-linejoin", "bevel") ? CAIRO_LINE_JOIN_BEVEL
                                                                     : CAIRO_LINE_JOIN_MITER};
}

static void read_shape(Reading *reading, const SvgElement *shape, const cairo_matrix_t *matrix,
                       SvgRegion clip) {
    double stretch = svg_stretch(matrix);
    double squeeze = svg_squeeze(matrix);
    if (!(squeeze > 0)) {
        return;
    }
    double tolerance = CURVE_TOLERANCE / stretch;
    SvgLines lines = read_lines(reading, shape, tolerance);
    SvgMark mark = {.opacity = 1};
    bool filled = read_paint(reading, &mark.paint, shape, "fill", "fill-opacity", matrix);
    if (filled) {
        mark.region =
            svg_region_fill(reading->regions, svg_lines_moved(reading->arena, lines, matrix),
                            property_is(shape, "fill-rule", "evenodd"));
        filled = add_mark(reading, mark, clip);
    }
    SvgPen pen = pen_of(shape);
    if (pen.width > 0 &&
        read_paint(reading, &mark.paint, shape, "stroke", "stroke-opacity", matrix)) {
        SvgLines drawn = apply_dashes(reading, shape, lines);
        mark.region = svg_region_stroke(reading->regions, drawn, pen, tolerance, matrix);
        if (mark.paint.kind == KILN_PAINT_FLAT && stretch < 2 * squeeze) {
            mark.spine = svg_lines_moved(reading->arena, drawn, matrix);
            mark.width = pen.width * sqrt(stretch * squeeze);
            mark.round =
                svg_pen_is_round(pen, drawn, tolerance) && pen.width * (stretch - squeeze) < 1;
            mark.outline = filled && drawn.count == 1 && drawn.items[0].closed;
        }
        add_mark(reading, mark, clip);
    }
}

bool svg_mark_is_opaque(const SvgMark *mark) {
    bool opaque = mark->opacity == 1;
    for (size_t i = 0; i < mark->paint.stop_count; i++) {
        opaque = opaque && mark->paint.stops[i].color.channels[SVG_ALPHA] == 1;
    }
    return opaque;
}

// Cairo writes a group's opacity as a mask of one rectangle.
static double mask_opacity(Reading *reading, const SvgElement *mask) {
    while (mask->child) {
        mask = mask->child;
    }
    reading->rasterised += !svg_is(mask, "rect");
    return number(mask, "fill-opacity", 1);
}

static SvgRegion narrow_clip(Reading *reading, const SvgElement *element,
                             const cairo_matrix_t *matrix, SvgRegion clip) {
    const SvgElement *path = svg_find(&reading->tree, svg_attribute(element, "clip-path"));
    if (!path || !path->child) {
        return clip;
    }
    SvgLines lines = read_lines(reading, path->child, CURVE_TOLERANCE / svg_stretch(matrix));
    bool even_odd = property_is(element, "clip-rule", "evenodd") ||
                    property_is(path->child, "clip-rule", "evenodd");
    SvgRegion region =
        svg_region_fill(reading->regions, svg_lines_moved(reading->arena, lines, matrix), even_odd);
    return svg_region_within(reading->regions, region, clip);
}

static void read_element(Reading *reading, const SvgElement *element, const cairo_matrix_t *outer,
                         SvgRegion clip) {
    if (reading->excess || svg_is(element, "defs")) {
        return;
    }
    cairo_matrix_t matrix = compose(outer, element, "transform");
    clip = narrow_clip(reading, element, &matrix, clip);
    size_t first = reading->marks->count;
    const SvgElement *used = svg_find(&reading->tree, svg_attribute(element, "href"));
    if (svg_is(element, "path") || svg_is(element, "rect")) {
        read_shape(reading, element, &matrix, clip);
    } else if (svg_is(element, "image")) {
        reading->rasterised++;
    } else if (used) {
        read_element(reading, used, &matrix, clip);
    }
    for (const SvgElement *child = element->child; child; child = child->next) {
        read_element(reading, child, &matrix, clip);
    }
    const SvgElement *mask = svg_find(&reading->tree, svg_attribute(element, "mask"));
    double opacity = mask ? mask_opacity(reading, mask) : 1;
    if (opacity <= 0) {
        reading->marks->count = first;
    } else if (opacity < 1 && !reading->excess) {
        svg_fade_group(reading->regions, reading->marks, first, opacity);
    }
}

bool svg_marks_read(SvgMarks *marks, const SvgPage *page, SvgRegions *regions, Notes *notes) {
    *marks = (SvgMarks){0};
    Reading reading = {.marks = marks, .regions = regions, .arena = notes->arena};
    KilnBytes plain = svg_page_plain(page, notes);
    if (!plain.data || !svg_parse(&reading.tree, plain, notes)) {
        return false;
    }
    cairo_matrix_t same;
    cairo_matrix_init_identity(&same);
    read_element(&reading, reading.tree.root, &same,
                 svg_region_of_box(regions, (SvgBox){{0, 0}, {page->width, page->height}}));
    note_skipped(notes, "effect", reading.rasterised, "it can be drawn only as pixels");
    return !reading.excess ||
           note_error(notes, "too-complex", "Simplify it in your editor.",
                      "it has over %s, which is far more than a rig can hold", reading.excess);
}
