// Either a point goes, or two give way to one that keeps the area as it was. The second stops a
// curve from shrinking, and restores a corner that was rounded.
#include "import/svg/thin.h"

#define HIDDEN_WEIGHT 0.02 // What a change counts for under another piece.
#define SWEEP_GROWTH 1.5

typedef struct Thinning {
    const SvgOwners *owners;
    size_t index;
    SvgBox limit;
    size_t left, most; // Points.
} Thinning;

// What may be done at one point.
typedef struct Step {
    double error;
    bool merges; // It and the next become `point`. Otherwise it goes.
    SvgPoint point;
} Step;

static double visibility(const Thinning *thinning, SvgPoint a, SvgPoint b, SvgPoint c) {
    const SvgOwners *owners = thinning->owners;
    SvgPoint places[] = {b, svg_lerp(a, b, 0.5), svg_lerp(b, c, 0.5), svg_lerp(a, c, 0.33),
                         svg_lerp(a, c, 0.67)};
    double seen = 0;
    for (size_t i = 0; i < KILN_COUNT(places); i++) {
        SvgPoint at = svg_apply(&owners->to_pixels, places[i]);
        bool inside = at.x >= 0 && at.y >= 0 && at.x < owners->side && at.y < owners->side;
        uint32_t owner = inside ? owners->pixels[(int)at.y * owners->side + (int)at.x] : 0;
        seen += (owner & 0xffffff) <= thinning->index + 1;
    }
    return HIDDEN_WEIGHT + fmin(seen / 3, 1);
}

// Twice the area that it alters. A spike has little area and is still seen, so it counts for more.
static double removal_error(SvgPoint a, SvgPoint b, SvgPoint c) {
    double detour = svg_distance(a, b) + svg_distance(b, c) - svg_distance(a, c);
    return fabs(svg_cross(svg_sub(b, a), svg_sub(c, a))) + detour * detour / 8;
}

// Slides b along the line from a, until a, b, d enclose what a, b, c, d did.
static Step merge_along(SvgPoint a, SvgPoint b, SvgPoint c, SvgPoint d) {
    SvgPoint base = svg_sub(d, a);
    double height = svg_cross(svg_sub(b, a), base);
    double cut = svg_cross(svg_sub(c, b), svg_sub(d, b));
    double slide = height != 0 ? cut / height : INFINITY;
    if (slide < -0.5 || slide * svg_distance(a, b) > svg_distance(b, c) + svg_distance(c, d)) {
        return (Step){INFINITY};
    }
    SvgPoint point = svg_lerp(a, b, 1 + slide);

    // The new edge crosses b to c, and leaves two slivers of equal area.
    double before = svg_cross(svg_sub(point, d), svg_sub(b, d));
    double after = svg_cross(svg_sub(point, d), svg_sub(c, d));
    double share = before * after < 0 ? before / (before - after) : 0;
    double detour = fabs(svg_distance(a, b) + svg_distance(b, c) + svg_distance(c, d) -
                         svg_distance(a, point) - svg_distance(point, d));
    return (Step){2 * fabs(cut) * (1 - share) + detour * detour / 8, true, point};
}

static Step best_step(const Thinning *thinning, SvgLine line, size_t i) {
    size_t fewest = line.closed ? 3 : 2;
    if (line.count <= fewest || (!line.closed && (i == 0 || i + 1 == line.count))) {
        return (Step){INFINITY};
    }
    SvgPoint a = line.points[(i + line.count - 1) % line.count];
    SvgPoint b = line.points[i];
    SvgPoint c = line.points[(i + 1) % line.count];
    SvgPoint d = line.points[(i + 2) % line.count];
    Step best = {removal_error(a, b, c) / 2 * visibility(thinning, a, b, c)};
    if (line.closed || i + 2 < line.count) {
        Step merges[] = {merge_along(a, b, c, d), merge_along(d, c, b, a)};
        Step merge = merges[merges[1].error < merges[0].error];
        if (isfinite(merge.error) && svg_box_holds(thinning->limit, merge.point)) {
            merge.error *= visibility(thinning, a, merge.point, d) / 2;
            best = merge.error < best.error ? merge : best;
        }
    }
    return best;
}

// Takes the steps that are within the limit, passing over those that one before has outdated.
static void sweep(Thinning *thinning, SvgLine *line, const Step *steps, double limit) {
    size_t count = line->count;
    size_t kept = 0;
    size_t next = 0;    // The first step that still holds.
    size_t end = count; // The last steps depend on the first points.
    for (size_t i = 0; i < count; i++) {
        size_t left = count - (i - kept);
        if (i < next || i >= end || steps[i].error > limit || thinning->left <= thinning->most ||
            left <= (line->closed ? 3U : 2U)) {
            line->points[kept++] = line->points[i];
            continue;
        }
        if (steps[i].merges) {
            line->points[(i + 1) % count] = steps[i].point;
        }
        end = line->closed && i < 2 ? count - 2 : end;
        next = i + 3;
        thinning->left--;
    }
    line->count = kept;
}

static double hole_error(const Thinning *thinning, SvgLine hole) {
    const SvgPoint *at = hole.points;
    return hole.count > 3 ? INFINITY
                          : fabs(svg_cross(svg_sub(at[1], at[0]), svg_sub(at[2], at[0]))) / 2 *
                                visibility(thinning, at[0], at[1], at[2]) / 3;
}

static void fill_holes(Thinning *thinning, SvgLines *lines, double limit) {
    size_t kept = 1;
    for (size_t i = 1; i < lines->count; i++) {
        if (thinning->left > thinning->most && hole_error(thinning, lines->items[i]) <= limit) {
            thinning->left -= lines->items[i].count;
        } else {
            lines->items[kept++] = lines->items[i];
        }
    }
    lines->count = kept;
}

SvgLines svg_thin(KilnArena *arena, const SvgPiece *piece, size_t most, double tolerance,
                  const SvgOwners *owners, size_t index) {
    cairo_matrix_t same;
    cairo_matrix_init_identity(&same);
    SvgLines lines = svg_lines_moved(arena, piece->lines, &same);
    Thinning thinning = {owners, index, svg_box_grown(owners->limit, -piece->width / 2),
                         svg_lines_points(lines), most};
    Step *steps = KILN_NEW(arena, Step, thinning.left);
    double limit = isfinite(tolerance) ? tolerance / 16 : 0;
    while (thinning.left > most) {
        double least = INFINITY;
        Step *step = steps;
        for (size_t i = 0; i < lines.count; i++) {
            for (size_t j = 0; j < lines.items[i].count; j++, step++) {
                *step = best_step(&thinning, lines.items[i], j);
                least = fmin(least, step->error);
            }
            least = i > 0 ? fmin(least, hole_error(&thinning, lines.items[i])) : least;
        }
        if (least > tolerance || isinf(least)) {
            break;
        }
        limit = fmin(fmax(limit, least * SWEEP_GROWTH), tolerance);
        step = steps;
        for (size_t i = 0; i < lines.count; i++) {
            size_t count = lines.items[i].count;
            sweep(&thinning, &lines.items[i], step, limit);
            step += count;
        }
        fill_holes(&thinning, &lines, limit);
    }
    return lines;
}
