#include "import/svg/line.h"

#include <glib.h>
#include <string.h>

enum { MOST_CURVE_STEPS = 256 };

double svg_stretch(const cairo_matrix_t *matrix) {
    return (hypot(matrix->xx + matrix->yy, matrix->yx - matrix->xy) +
            hypot(matrix->xx - matrix->yy, matrix->yx + matrix->xy)) /
           2;
}

double svg_squeeze(const cairo_matrix_t *matrix) {
    return fabs(matrix->xx * matrix->yy - matrix->xy * matrix->yx) / svg_stretch(matrix);
}

static size_t take_numbers(const char **text, double *numbers, size_t most) {
    size_t count = 0;
    while (count < most) {
        *text += strcspn(*text, "-0123456789");
        char *end;
        double number = g_ascii_strtod(*text, &end);
        if (end == *text) {
            break;
        }
        numbers[count++] = isfinite(number) ? number : 0;
        *text = end;
    }
    return count;
}

size_t svg_numbers(const char *text, double *numbers, size_t most) {
    return text ? take_numbers(&text, numbers, most) : 0;
}

static bool same(SvgPoint a, SvgPoint b) {
    return a.x == b.x && a.y == b.y;
}

void svg_line_add(KilnArena *arena, SvgLine *line, SvgPoint point) {
    if (line->count == 0 || !same(line->points[line->count - 1], point)) {
        line->points = kiln_arena_grow(arena, line->points, line->count, sizeof point);
        line->points[line->count++] = point;
    }
}

SvgLine *svg_lines_add(KilnArena *arena, SvgLines *lines) {
    lines->items = kiln_arena_grow(arena, lines->items, lines->count, sizeof(SvgLine));
    lines->items[lines->count] = (SvgLine){0};
    return &lines->items[lines->count++];
}

size_t svg_lines_points(SvgLines lines) {
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        count += lines.items[i].count;
    }
    return count;
}

static void add_curve(KilnArena *arena, SvgLine *line, const SvgPoint at[4], double tolerance) {
    double bend = fmax(svg_distance(svg_lerp(at[0], at[2], 0.5), at[1]),
                       svg_distance(svg_lerp(at[1], at[3], 0.5), at[2]));
    int steps = (int)fmin(ceil(sqrt(1.5 * bend / tolerance)), MOST_CURVE_STEPS);
    for (int step = 1; step < steps; step++) {
        double share = (double)step / steps;
        SvgPoint middle = svg_lerp(at[1], at[2], share);
        svg_line_add(arena, line,
                     svg_lerp(svg_lerp(svg_lerp(at[0], at[1], share), middle, share),
                              svg_lerp(middle, svg_lerp(at[2], at[3], share), share), share));
    }
    svg_line_add(arena, line, at[3]);
}

SvgLines svg_lines_read(KilnArena *arena, const char *path, double tolerance, size_t most) {
    SvgLines lines = {0};
    SvgLine *line = NULL; // A move alone draws nothing, so it starts no line.
    SvgPoint pen = {0};
    for (size_t count = 0; count <= most && (path = strpbrk(path, "MLCZ"));) {
        char command = *path++;
        double n[6] = {0};
        take_numbers(&path, n, command == 'C' ? 6 : command == 'Z' ? 0 : 2);
        if (command == 'M') {
            pen = (SvgPoint){n[0], n[1]};
            line = NULL;
            continue;
        }
        if (!line) {
            line = svg_lines_add(arena, &lines);
            svg_line_add(arena, line, pen);
        }
        size_t before = line->count;
        if (command == 'C') {
            SvgPoint controls[] = {pen, {n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
            add_curve(arena, line, controls, tolerance);
        } else if (command == 'L') {
            svg_line_add(arena, line, (SvgPoint){n[0], n[1]});
        }
        count += line->count - before;
        pen = line->points[command == 'Z' ? 0 : line->count - 1];
        if (command == 'Z') {
            line->closed = true;
            line->count -= line->count > 1 && same(line->points[line->count - 1], pen);
            line = NULL;
        }
    }
    return lines;
}

static size_t edge_count(SvgLine line) {
    return line.closed ? line.count : line.count - 1;
}

// The last dash round a closed line runs on into its first.
static void join_dashes(KilnArena *arena, SvgLines *dashes, size_t first) {
    SvgLine last = dashes->items[--dashes->count];
    for (size_t i = 1; i < dashes->items[first].count; i++) {
        svg_line_add(arena, &last, dashes->items[first].points[i]);
    }
    dashes->items[first] = last;
}

SvgLines svg_lines_dash(KilnArena *arena, SvgLines lines, const double *pattern, size_t count,
                        double offset, size_t most) {
    double period = 0; // Twice over, as a pattern of an odd count swaps on and off.
    for (size_t i = 0; i < count; i++) {
        period += 2 * pattern[i];
    }
    if (count == 0 || !(period > 0)) {
        return lines;
    }
    SvgLines dashes = {0};
    for (const SvgLine *line = lines.items; line < lines.items + lines.count; line++) {
        size_t turn = 0;
        double left = pattern[0] - fmod(fmod(offset, period) + period, period);
        while (left < 0) {
            left += pattern[++turn % count];
        }
        SvgLine *dash = NULL;
        size_t first = dashes.count;
        bool starts_on = turn % 2 == 0;
        for (size_t i = 0; i < edge_count(*line); i++) {
            SvgPoint from = line->points[i];
            SvgPoint to = line->points[(i + 1) % line->count];
            double length = svg_distance(from, to);
            for (double done = 0; done < length && dashes.count <= most;) {
                double step = fmin(left, length - done);
                if (turn % 2 == 0) {
                    dash = dash ? dash : svg_lines_add(arena, &dashes);
                    svg_line_add(arena, dash, svg_lerp(from, to, done / length));
                    svg_line_add(arena, dash, svg_lerp(from, to, (done + step) / length));
                }
                done = step < left ? length : done + step;
                left -= step;
                if (left <= 0) {
                    left = pattern[++turn % count];
                    dash = NULL;
                }
            }
        }
        if (line->closed && starts_on && dash && dash != &dashes.items[first]) {
            join_dashes(arena, &dashes, first);
        } else if (!line->closed && turn % 2 == 0 && left == 0) { // A dot at the very end.
            svg_line_add(arena, svg_lines_add(arena, &dashes), line->points[line->count - 1]);
        }
    }
    return dashes;
}

SvgLines svg_lines_moved(KilnArena *arena, SvgLines lines, const cairo_matrix_t *matrix) {
    SvgLines moved = {KILN_NEW(arena, SvgLine, lines.count), lines.count};
    for (size_t i = 0; i < lines.count; i++) {
        SvgLine line = lines.items[i];
        moved.items[i] = (SvgLine){KILN_NEW(arena, SvgPoint, line.count), line.count, line.closed};
        for (size_t j = 0; j < line.count; j++) {
            moved.items[i].points[j] = svg_apply(matrix, line.points[j]);
        }
    }
    return moved;
}

SvgBox svg_lines_box(SvgLines lines) {
    SvgBox box = SVG_NO_BOX;
    for (size_t i = 0; i < lines.count; i++) {
        for (size_t j = 0; j < lines.items[i].count; j++) {
            SvgPoint point = lines.items[i].points[j];
            box = (SvgBox){{fmin(box.min.x, point.x), fmin(box.min.y, point.y)},
                           {fmax(box.max.x, point.x), fmax(box.max.y, point.y)}};
        }
    }
    return box;
}

double svg_line_length(SvgLine line) {
    double length = 0;
    for (size_t i = 0; i < edge_count(line); i++) {
        length += svg_distance(line.points[i], line.points[(i + 1) % line.count]);
    }
    return length;
}

SvgMoments svg_lines_moments(SvgLines rings) {
    double area = 0;
    double xx = 0;
    double yy = 0;
    double xy = 0;
    SvgPoint sum = {0};
    for (size_t i = 0; i < rings.count; i++) {
        SvgLine ring = rings.items[i];
        for (size_t j = 0; j < ring.count; j++) {
            SvgPoint a = ring.points[j];
            SvgPoint b = ring.points[(j + 1) % ring.count];
            double part = svg_cross(a, b) / 2;
            area += part;
            sum = svg_along(sum, (SvgPoint){a.x + b.x, a.y + b.y}, part / 3);
            xx += part * (a.x * a.x + a.x * b.x + b.x * b.x) / 6;
            yy += part * (a.y * a.y + a.y * b.y + b.y * b.y) / 6;
            xy += part * (2 * a.x * a.y + a.x * b.y + b.x * a.y + 2 * b.x * b.y) / 12;
        }
    }
    if (area == 0) {
        return (SvgMoments){0};
    }
    SvgPoint centre = {sum.x / area, sum.y / area};
    xx = xx / area - centre.x * centre.x;
    yy = yy / area - centre.y * centre.y;
    xy = xy / area - centre.x * centre.y;
    double mean = (xx + yy) / 2;
    double spread = hypot((xx - yy) / 2, xy);
    return (SvgMoments){fabs(area),
                        centre,
                        atan2(2 * xy, xx - yy) / 2,
                        {2 * sqrt(fmax(mean + spread, 0)), 2 * sqrt(fmax(mean - spread, 0))}};
}
