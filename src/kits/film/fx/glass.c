#include "kits/film/fx/glass.h"

#include <math.h>

#define MARGIN 0.1F // Past the screen's edge, so that no soft pixel is left there.

enum { FINGERS = BLOT_SHAPES - 1, FINGER_POINTS = 24, BLOT_POINTS = FINGERS * FINGER_POINTS };

static KilnTransform glass_of(const KilnInstant *now) {
    return kiln_transform_compose(
        now->glass, kiln_transform((KilnPoint){0, 0}, 0, 1, now->showing->spot.mirrored));
}

void kiln_glass_begin(KilnCanvas *canvas, float opacity) {
    KilnGroup group = kiln_group(glass_of(canvas->instant));
    group.opacity = opacity;
    kiln_draw_begin(canvas->list, group);
}

static float dot(KilnPoint a, KilnPoint b) {
    return a.x * b.x + a.y * b.y;
}

KilnPoint kiln_glass_point(const KilnInstant *now, KilnPoint point) {
    KilnTransform glass = glass_of(now);
    KilnPoint way = kiln_point_sub(point, glass.origin);
    float squared = dot(glass.x_axis, glass.x_axis);
    return (KilnPoint){dot(way, glass.x_axis) / squared, dot(way, glass.y_axis) / squared};
}

KilnPoint kiln_glass_origin(const KilnInstant *now, KilnRef element, KilnVec2 offset) {
    KilnPoint from =
        element.node ? kiln_instant_place(now, element.node).origin : now->glass.origin;
    KilnPoint at = kiln_glass_point(now, kiln_point_add(from, kiln_point(offset)));
    return (KilnPoint){kiln_clampf(at.x, -now->edge.x, now->edge.x),
                       kiln_clampf(at.y, -now->edge.y, now->edge.y)};
}

float kiln_glass_reach(const KilnInstant *now, KilnPoint from) {
    return kiln_point_length(kiln_point_offset(now->edge, fabsf(from.x), fabsf(from.y))) + MARGIN;
}

static KilnRect whole_screen(const KilnInstant *now) {
    KilnPoint corner = kiln_point_offset(now->edge, MARGIN, MARGIN);
    return (KilnRect){{-corner.x, -corner.y}, corner};
}

void kiln_glass_fill(KilnCanvas *canvas, KilnColor color) {
    kiln_draw_rect(canvas->list, whole_screen(canvas->instant), 0, kiln_flat(color));
}

KilnRandom kiln_fx_random(const KilnCanvas *canvas) {
    return kiln_hash_text(canvas->instant->showing->seed, canvas->node->id);
}

// One side of a finger, from the web between two to its round tip: how far across its share of the
// blot each point is, and how far out.
static const KilnPoint finger_side[FINGER_POINTS / 2] = {
    {0.47F, 0},      {0.37F, 0.012F}, {0.28F, 0.05F},   {0.21F, 0.12F},
    {0.16F, 0.23F},  {0.13F, 0.38F},  {0.12F, 0.55F},   {0.13F, 0.72F},
    {0.135F, 0.83F}, {0.12F, 0.91F},  {0.085F, 0.968F}, {0.03F, 1}};

static void shape_finger(KilnPoint points[FINGER_POINTS], const Blot *blot, float angle, float span,
                         float length) {
    for (int i = 0; i < FINGER_POINTS; i++) {
        bool rising = i < FINGER_POINTS / 2;
        KilnPoint side = finger_side[rising ? i : FINGER_POINTS - 1 - i];
        KilnPoint way = kiln_direction(angle + (rising ? -side.x : side.x) * span);
        points[i] = kiln_point_along(blot->at, way, blot->radius * (1 + length * side.y));
    }
}

void kiln_glass_blot(KilnCanvas *canvas, Blot blot, KilnColor color) {
    KilnPoint points[BLOT_POINTS + 4];
    float spans[FINGERS];
    float whole = 0;
    for (int i = 0; i < FINGERS; i++) {
        spans[i] = kiln_random_float(&blot.random, 0.5F, 1.7F);
        whole += spans[i];
    }
    float angle = kiln_random_float(&blot.random, 0, 1);
    for (size_t i = 0; i < FINGERS; i++) {
        float span = spans[i] / whole;
        float luck = kiln_random_float(&blot.random, 0.3F, 1);
        float length = 0.85F * luck * luck;
        float flung = kiln_random_float(&blot.random, 0.15F, 0.7F);
        shape_finger(&points[i * FINGER_POINTS], &blot, angle + span / 2, span, length);
        KilnPoint drop =
            kiln_point_along(blot.at, kiln_direction(angle + span / 2),
                             blot.radius * (blot.hole ? 1 - flung : 1 + length + flung));
        kiln_draw_circle(canvas->list, drop, blot.radius * (0.75F - flung) * span * 2,
                         kiln_flat(color));
        angle += span;
    }

    // The hole's surround holds all of the blot, or a finger that left it would be painted.
    float far = 2 * blot.radius + kiln_glass_reach(canvas->instant, blot.at);
    for (int i = 0; i < 4; i++) {
        points[BLOT_POINTS + i] =
            kiln_point_offset(blot.at, i % 3 ? far : -far, i < 2 ? -far : far);
    }
    const uint32_t ends[] = {BLOT_POINTS, BLOT_POINTS + 4};
    kiln_draw_path(canvas->list,
                   (KilnPath){points, ends, ends[blot.hole], blot.hole ? 2 : 1, KILN_EVEN_ODD},
                   kiln_flat(color));
}

// From brick to crimson, and down to a red that is nearly black. Orange, pink and purple are not.
bool kiln_color_is_bloody(KilnColor color) {
    return color.r >= 48 && 5 * color.g < 2 * color.r && 2 * color.b < color.r;
}

KilnColor kiln_color_tempered(const KilnCanvas *canvas, KilnColor color) {
    KilnColor ink = kiln_rgb(GLASS_INK);
    ink.a = color.a;
    return canvas->gore == KILN_GORE_LOW && kiln_color_is_bloody(color) ? ink : color;
}
