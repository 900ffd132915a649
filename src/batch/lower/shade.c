// Clips a convex piece, and cuts it up until colours at its corners can stand for its paint.
#include "batch/lower/lowering.h"

// A radial gradient is cut into squares about this many pixels wide.
#define CELL_PIXELS 8.0F

enum { MOST_CORNERS = 16, FEWEST_CELLS = 2, MOST_CELLS = 8 }; // Cells are along its radius.

typedef struct Piece {
    Corner corners[MOST_CORNERS];
    uint32_t count;
} Piece;

static float dot(KilnPoint a, KilnPoint b) {
    return a.x * b.x + a.y * b.y;
}

static void add_corner(Piece *piece, Corner corner) {
    if (piece->count < MOST_CORNERS) {
        piece->corners[piece->count++] = corner;
    }
}

// Takes off, and gives, the part that is less far than `limit` along `way`.
static Piece cut(Piece *piece, KilnPoint way, float limit) {
    Piece near = {0};
    Piece far = {0};
    for (uint32_t i = 0; i < piece->count; i++) {
        Corner from = piece->corners[i];
        Corner to = piece->corners[i + 1 < piece->count ? i + 1 : 0];
        float first = dot(from.at, way) - limit;
        float second = dot(to.at, way) - limit;
        add_corner(first < 0 ? &near : &far, from);
        if ((first < 0) != (second < 0)) {
            // From the same end whichever way the edge runs, so that neighbours leave no crack.
            Corner start = first < 0 ? from : to;
            Corner end = first < 0 ? to : from;
            float share = lesser(first, second) / -fabsf(first - second);
            Corner crossing = {kiln_point_lerp(start.at, end.at, share),
                               start.weight + (end.weight - start.weight) * share};
            add_corner(&near, crossing);
            add_corner(&far, crossing);
        }
    }
    *piece = far;
    return near;
}

static KilnColor color_at(const KilnPaint *paint, Corner corner) {
    KilnColor color = paint->color;
    if (paint->kind != KILN_PAINT_FLAT) {
        KilnPoint span = kiln_point_sub(paint->to, paint->from);
        KilnPoint away = kiln_point_sub(corner.at, paint->from);
        float share = paint->kind == KILN_PAINT_LINEAR ? dot(away, span) / dot(span, span)
                                                       : sqrtf(dot(away, away) / dot(span, span));
        color = kiln_color_mix(color, paint->end_color, greater(lesser(share, 1), 0));
    }
    return corner.weight < 1 ? kiln_color_fade(color, greater(corner.weight, 0)) : color;
}

static void emit(KilnLowering *lowering, const Corner *corners, uint32_t count) {
    KilnLowered *frame = &lowering->frame;
    for (uint32_t i = 2; i < count && !lowering->crowded; i++) {
        const Corner triangle[] = {corners[0], corners[i - 1], corners[i]};
        KilnPoint first = kiln_point_sub(triangle[1].at, triangle[0].at);
        KilnPoint second = kiln_point_sub(triangle[2].at, triangle[0].at);
        if (first.x * second.y == first.y * second.x) {
            continue;
        }
        lowering->crowded = lowering->desc.vertices - frame->vertex_count < KILN_COUNT(triangle);
        for (size_t j = 0; j < KILN_COUNT(triangle) && !lowering->crowded; j++) {
            lowering->vertices[frame->vertex_count++] =
                (KilnVertex){triangle[j].at, color_at(&lowering->paint, triangle[j])};
        }
    }
}

// Between its two ends a linear gradient is exact.
static void emit_linear(KilnLowering *lowering, Piece piece) {
    KilnPoint span = kiln_point_sub(lowering->paint.to, lowering->paint.from);
    Piece before = cut(&piece, span, dot(lowering->paint.from, span));
    Piece between = cut(&piece, span, dot(lowering->paint.to, span));
    emit(lowering, before.corners, before.count);
    emit(lowering, between.corners, between.count);
    emit(lowering, piece.corners, piece.count);
}

// Into columns, and each of those into rows.
static void emit_radial(KilnLowering *lowering, Piece piece, bool rows) {
    const KilnPaint *paint = &lowering->paint;
    KilnPoint way = {!rows, rows};
    float radius = kiln_point_length(kiln_point_sub(paint->to, paint->from));
    int cells = (int)kiln_clampf(radius / CELL_PIXELS, FEWEST_CELLS, MOST_CELLS);
    for (int line = -cells; line <= cells + 1 && piece.count > 0; line++) {
        float limit = dot(paint->from, way) + radius * (float)line / (float)cells;
        Piece strip = line > cells ? piece : cut(&piece, way, limit);
        if (rows) {
            emit(lowering, strip.corners, strip.count);
        } else {
            emit_radial(lowering, strip, true);
        }
    }
}

void kiln_lower_convex(KilnLowering *lowering, const Corner *corners, uint32_t count) {
    KilnRect clip = lowering->clip;
    bool inside = true;
    for (uint32_t i = 0; i < count; i++) {
        KilnPoint at = corners[i].at;
        inside &=
            at.x >= clip.min.x && at.x <= clip.max.x && at.y >= clip.min.y && at.y <= clip.max.y;
    }
    if (inside && lowering->paint.kind == KILN_PAINT_FLAT) {
        emit(lowering, corners, count);
        return;
    }
    Piece piece = {0};
    for (uint32_t i = 0; i < count; i++) {
        add_corner(&piece, corners[i]);
    }
    if (!inside) {
        cut(&piece, (KilnPoint){1, 0}, clip.min.x);
        cut(&piece, (KilnPoint){0, 1}, clip.min.y);
        cut(&piece, (KilnPoint){-1, 0}, -clip.max.x);
        cut(&piece, (KilnPoint){0, -1}, -clip.max.y);
    }
    if (lowering->paint.kind == KILN_PAINT_LINEAR) {
        emit_linear(lowering, piece);
    } else if (lowering->paint.kind == KILN_PAINT_RADIAL) {
        emit_radial(lowering, piece, false);
    } else {
        emit(lowering, piece.corners, piece.count);
    }
}
