#include "import/svg/piece.h"

#include "document/unit.h"
#include "import/svg/gradient.h"

#include <string.h>

// Shares of the art's longer side.
#define TOLERANCE (1.0 / 3000)
#define OVERLAP (1.0 / 120)
#define THIN_STROKE (1.0 / 25)

#define MILLIMETRE 0.001
#define FARTHEST_POINT 900.0 // In metres, for the end of a gradient.

enum { MERGE_DISTANCE = 16, MOST_CUTS = 20, MOST_COARSENINGS = 6, LEAST_ELLIPSE_POINTS = 12 };

typedef struct Making {
    SvgRegions *regions;
    const cairo_matrix_t *to_metres;
    double size, scale;
    SvgRecipe recipe;
    SvgPieces pieces;
} Making;

static SvgPiece *add_piece(Making *making, SvgPiece piece) {
    SvgPieces *pieces = &making->pieces;
    piece.lines = svg_lines_moved(making->regions->arena, piece.lines, making->to_metres);
    KilnPoint *ends[] = {&piece.paint.from, &piece.paint.to};
    for (size_t i = 0; i < KILN_COUNT(ends); i++) {
        SvgPoint end = svg_apply(making->to_metres, (SvgPoint){ends[i]->x, ends[i]->y});
        *ends[i] = (KilnPoint){(float)end.x, (float)end.y};
    }
    piece.width *= making->scale;
    piece.spread = svg_lines_moments(piece.lines);
    pieces->items =
        kiln_arena_grow(making->regions->arena, pieces->items, pieces->count, sizeof piece);
    pieces->items[pieces->count] = piece;
    return &pieces->items[pieces->count++];
}

static bool is_circle(SvgMoments spread) {
    return spread.radii.x - spread.radii.y < MILLIMETRE;
}

bool svg_ellipse_is_within(SvgMoments spread, SvgBox box) {
    double level = is_circle(spread) ? 1 : fabs(cos(spread.angle));
    double steep = is_circle(spread) ? 0 : fabs(sin(spread.angle));
    SvgPoint half = {level * spread.radii.x + steep * spread.radii.y,
                     steep * spread.radii.x + level * spread.radii.y};
    return svg_box_holds(box, svg_along(spread.centre, half, 1)) &&
           svg_box_holds(box, svg_along(spread.centre, half, -1));
}

static bool is_ellipse(const SvgPiece *piece, double tolerance) {
    SvgLine edge = piece->lines.items[0];
    SvgMoments spread = piece->spread;
    SvgPoint axis = {cos(spread.angle), sin(spread.angle)};
    bool fits = piece->lines.count == 1 && edge.count >= LEAST_ELLIPSE_POINTS && spread.radii.y > 0;
    for (size_t i = 0; fits && i < edge.count; i++) {
        SvgPoint at = svg_sub(edge.points[i], spread.centre);
        double reach =
            hypot(svg_dot(axis, at) / spread.radii.x, svg_cross(axis, at) / spread.radii.y);
        fits = fabs(reach - 1) * svg_distance(edge.points[i], spread.centre) < tolerance;
    }
    return fits;
}

static bool fits_a_figure(SvgLines rings) {
    return svg_lines_points(rings) <= FIGURE_MOST_POINTS && rings.count <= 1 + FIGURE_MOST_HOLES;
}

// Holes that are only a few times the tolerance across are filled.
static SvgLines coarse_rings(SvgRegions *regions, SvgRegion polygon, double tolerance) {
    SvgLines rings = svg_region_rings(regions, polygon, tolerance);
    size_t kept = 0;
    for (size_t i = 0; i < rings.count; i++) {
        if (i == 0 ||
            svg_lines_moments((SvgLines){&rings.items[i], 1}).area > pow(4 * tolerance, 2)) {
            rings.items[kept++] = rings.items[i];
        }
    }
    return (SvgLines){rings.items, kept};
}

static void add_region(Making *making, SvgRegion region, KilnPaint paint, int cuts);

// The halves of an opaque polygon overlap, so that no seam shows.
static void add_halves(Making *making, SvgRegion polygon, KilnPaint paint, int cuts) {
    SvgRegions *regions = making->regions;
    SvgBox first = svg_region_box(regions, polygon);
    SvgBox second = first;
    SvgPoint size = svg_sub(first.max, first.min);
    SvgPoint middle = svg_lerp(first.min, first.max, 0.5);
    double overlap =
        paint.color.a == UINT8_MAX ? fmin(making->size * OVERLAP, fmax(size.x, size.y) / 8) : 0;
    if (size.x > size.y) {
        first.max.x = middle.x + overlap;
        second.min.x = middle.x;
    } else {
        first.max.y = middle.y + overlap;
        second.min.y = middle.y;
    }
    add_region(making, svg_region_within(regions, polygon, svg_region_of_box(regions, first)),
               paint, cuts + 1);
    add_region(making, svg_region_within(regions, polygon, svg_region_of_box(regions, second)),
               paint, cuts + 1);
}

static void add_region(Making *making, SvgRegion region, KilnPaint paint, int cuts) {
    SvgRegions *regions = making->regions;
    double tolerance = making->size * TOLERANCE;
    for (size_t i = 0; i < svg_region_parts(regions, region); i++) {
        SvgRegion polygon = svg_region_part(regions, region, i);
        if (svg_region_area(regions, polygon) < 4 * tolerance * tolerance) {
            continue;
        }
        SvgLines rings = svg_region_rings(regions, polygon, tolerance);
        for (int round = 1;
             making->recipe.thinned && !fits_a_figure(rings) && round <= MOST_COARSENINGS;
             round++) {
            rings = coarse_rings(regions, polygon, ldexp(tolerance, round));
        }
        if (!fits_a_figure(rings)) {
            regions->failures += cuts == MOST_CUTS;
            if (cuts < MOST_CUTS) {
                add_halves(making, polygon, paint, cuts);
            }
        } else if (rings.count > 0) {
            SvgPiece *piece = add_piece(making, (SvgPiece){FIGURE_POLYGON, rings, paint});
            if (is_ellipse(piece, 2 * tolerance * making->scale) &&
                svg_ellipse_is_within(piece->spread, making->pieces.limit)) {
                piece->kind = FIGURE_ELLIPSE;
            }
        }
    }
}

// A line costs half of what the polygon round it would, and keeps its width when it is thinned.
static bool can_be_lines(const Making *making, const SvgMark *mark) {
    bool near = mark->round || (making->recipe.loose && mark->width < making->size * THIN_STROKE);
    bool fits = mark->spine.count == 1 || (mark->spine.count > 1 && svg_mark_is_opaque(mark));
    for (size_t i = 0; i < mark->spine.count; i++) {
        fits = fits && mark->spine.items[i].count < FIGURE_MOST_POINTS;
    }
    return near && fits;
}

// `filled` is how many pieces the mark before it made.
static void add_stroke(Making *making, const SvgMark *mark, size_t filled) {
    KilnColor color = svg_flat_color(mark);
    SvgPiece *last = filled == 1 ? &making->pieces.items[making->pieces.count - 1] : NULL;
    if (mark->outline && last && last->lines.count == 1) {
        last->kind = is_circle(last->spread) ? last->kind : FIGURE_POLYGON;
        last->width = mark->width * making->scale;
        last->outline = color;
        return;
    }
    for (size_t i = 0; i < mark->spine.count; i++) {
        add_piece(
            making,
            (SvgPiece){FIGURE_LINE, {&mark->spine.items[i], 1}, kiln_flat(color), mark->width});
    }
}

static bool can_merge(const Making *making, const SvgMark *mark) {
    return mark->paint.kind == KILN_PAINT_FLAT && svg_mark_is_opaque(mark) &&
           !can_be_lines(making, mark);
}

// A mark joins an earlier one of its colour that it touches, unless another lies between them.
static SvgMarks merge_marks(const Making *making, SvgMarks marks) {
    SvgRegions *regions = making->regions;
    SvgMarks merged = {KILN_NEW(regions->arena, SvgMark, marks.count)};
    for (const SvgMark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        bool outlined = mark + 1 < marks.items + marks.count && mark[1].outline;
        size_t nearest = merged.count;
        size_t oldest = merged.count > MERGE_DISTANCE ? merged.count - MERGE_DISTANCE : 0;
        while (!outlined && nearest > oldest &&
               !svg_regions_meet(regions, merged.items[nearest - 1].region, mark->region)) {
            nearest--;
        }
        SvgMark *under = !outlined && nearest > oldest ? &merged.items[nearest - 1] : NULL;
        KilnColor colors[] = {svg_flat_color(mark), svg_flat_color(under ? under : mark)};
        if (under && can_merge(making, mark) && can_merge(making, under) &&
            memcmp(&colors[0], &colors[1], sizeof(KilnColor)) == 0) {
            under->region =
                svg_region_union(regions, (SvgRegion[]){under->region, mark->region}, 2);
            under->spine = (SvgLines){0};
        } else {
            merged.items[merged.count++] = *mark;
        }
    }
    return merged;
}

SvgPieces svg_pieces(SvgRegions *regions, SvgMarks marks, const cairo_matrix_t *to_metres,
                     double size, SvgBox limit, SvgRecipe recipe) {
    Making making = {regions, to_metres, size, svg_stretch(to_metres), recipe, {.limit = limit}};
    marks = recipe.loose ? merge_marks(&making, marks) : marks;
    size_t made = 0;
    for (const SvgMark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        size_t before = making.pieces.count;
        if (can_be_lines(&making, mark)) {
            add_stroke(&making, mark, made);
        } else {
            SvgPatches patches =
                svg_patches(regions, mark, recipe.gradient_tolerance, size * OVERLAP);
            for (size_t i = 0; i < patches.count; i++) {
                add_region(&making, patches.items[i].region, patches.items[i].paint, 0);
            }
        }
        made = making.pieces.count - before;
    }
    return making.pieces;
}

static KilnFix length_of(double metres) {
    double held = fmin(fmax(metres, -FARTHEST_POINT), FARTHEST_POINT);
    return kiln_unit_from_steps(KILN_UNIT_LENGTH, lround(held / MILLIMETRE));
}

static KilnVec2 place_of(SvgPoint point) {
    return (KilnVec2){length_of(point.x), length_of(point.y)};
}

// A line needs two points, so one that is a dot has its own twice.
static KilnPoints points_of(KilnArena *arena, SvgLine line, bool stroked) {
    uint32_t count = (uint32_t)line.count + (stroked && (line.closed || line.count == 1));
    KilnVec2 *points = KILN_NEW(arena, KilnVec2, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = place_of(line.points[i % line.count]);
    }
    return (KilnPoints){points, count};
}

static void paint_figure(Figure *figure, const KilnPaint *paint) {
    SvgPoint at = {kiln_float(figure->at.x), kiln_float(figure->at.y)};
    KilnVec2 from = place_of(svg_sub((SvgPoint){paint->from.x, paint->from.y}, at));
    KilnVec2 to = place_of(svg_sub((SvgPoint){paint->to.x, paint->to.y}, at));
    figure->fill.color = paint->color;
    if (paint->kind != KILN_PAINT_FLAT && (from.x != to.x || from.y != to.y) &&
        memcmp(&paint->color, &paint->end_color, sizeof(KilnColor)) != 0) {
        figure->shade = (KilnOptionalInk){true, {paint->end_color}};
        figure->gradient = (OptionalFigureGradient){
            true, {paint->kind == KILN_PAINT_LINEAR ? FIGURE_LINEAR : FIGURE_RADIAL, from, to}};
    }
}

static void shape_ellipse(Figure *figure, SvgMoments spread) {
    figure->at = place_of(spread.centre);
    figure->size = place_of(
        (SvgPoint){fmax(2 * spread.radii.x, MILLIMETRE), fmax(2 * spread.radii.y, MILLIMETRE)});
    if (is_circle(spread)) {
        figure->kind = FIGURE_CIRCLE;
        figure->radius = length_of(fmax(spread.radii.x, MILLIMETRE));
    } else {
        figure->angle = (KilnFix)lround(spread.angle / SVG_TURN * KILN_ONE);
    }
}

Figure svg_figure(KilnArena *arena, const SvgPiece *piece) {
    Figure figure = {piece->kind, .alpha = KILN_ONE};
    KilnFix width = length_of(fmax(piece->width, MILLIMETRE));
    if (piece->kind == FIGURE_ELLIPSE) {
        shape_ellipse(&figure, piece->spread);
    } else if (piece->kind == FIGURE_LINE) {
        figure.points = points_of(arena, piece->lines.items[0], true);
        figure.width = width;
    } else {
        uint32_t count = (uint32_t)piece->lines.count - 1;
        FigureHole *holes = KILN_NEW(arena, FigureHole, count);
        for (uint32_t i = 0; i < count; i++) {
            holes[i].points = points_of(arena, piece->lines.items[1 + i], false);
        }
        figure.points = points_of(arena, piece->lines.items[0], false);
        figure.holes = (FigureHoles){holes, count};
    }
    if (piece->kind != FIGURE_LINE && piece->width > 0) {
        figure.stroke = width;
        figure.outline = (KilnOptionalInk){true, {piece->outline}};
    }
    paint_figure(&figure, &piece->paint);
    return figure;
}
