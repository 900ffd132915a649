// Points, transforms, colours and paints: the floating-point values that drawing works in.
// Nothing here may reach the simulation.
#ifndef KILN_PAINT_H
#define KILN_PAINT_H

#include "kiln/math.h"

KILN_API_BEGIN

typedef struct KilnPoint {
    float x, y;
} KilnPoint;

static inline float kiln_float(KilnFix value) {
    return (float)value / (float)KILN_ONE;
}

static inline KilnPoint kiln_point(KilnVec2 v) {
    return KILN_MAKE(KilnPoint){kiln_float(v.x), kiln_float(v.y)};
}

// Back to fixed point, to ask a scene about a place that is only drawn. Within 30 km.
static inline KilnVec2 kiln_vec2(KilnPoint point) {
    return KILN_MAKE(KilnVec2){(KilnFix)(point.x * (float)KILN_ONE),
                               (KilnFix)(point.y * (float)KILN_ONE)};
}

static inline KilnPoint kiln_point_add(KilnPoint a, KilnPoint b) {
    return KILN_MAKE(KilnPoint){a.x + b.x, a.y + b.y};
}

static inline KilnPoint kiln_point_sub(KilnPoint a, KilnPoint b) {
    return KILN_MAKE(KilnPoint){a.x - b.x, a.y - b.y};
}

static inline KilnPoint kiln_point_offset(KilnPoint point, float x, float y) {
    return KILN_MAKE(KilnPoint){point.x + x, point.y + y};
}

// The point reached by going `distance` times `direction`.
static inline KilnPoint kiln_point_along(KilnPoint point, KilnPoint direction, float distance) {
    return KILN_MAKE(KilnPoint){point.x + direction.x * distance, point.y + direction.y * distance};
}

static inline KilnPoint kiln_point_lerp(KilnPoint from, KilnPoint to, float share) {
    return kiln_point_along(from, kiln_point_sub(to, from), share);
}

static inline float kiln_clampf(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

float kiln_point_length(KilnPoint v);

// The cosine and sine of an angle in turns. Unlike the C library's, the same on every platform.
KilnPoint kiln_direction(float angle);

// Between low and high, for scattering things that are only drawn.
float kiln_random_float(KilnRandom *stream, float low, float high);

// Moves, turns, mirrors and scales evenly, so that a circle stays a circle: the axes are
// perpendicular and equally long.
typedef struct KilnTransform {
    KilnPoint x_axis, y_axis, origin;
} KilnTransform;

// Mirrors left and right if asked, then scales, turns and moves to `at`.
KilnTransform kiln_transform(KilnPoint at, float angle, float scale, bool mirrored);
KilnTransform kiln_translation(KilnPoint at);
KilnTransform kiln_transform_compose(KilnTransform outer, KilnTransform inner);

static inline KilnPoint kiln_transform_apply(KilnTransform transform, KilnPoint point) {
    KilnPoint along_x = kiln_point_along(transform.origin, transform.x_axis, point.x);
    return kiln_point_along(along_x, transform.y_axis, point.y);
}

// sRGB, with alpha not multiplied in.
typedef struct KilnColor {
    uint8_t r, g, b, a;
} KilnColor;

// An opaque colour from 0xRRGGBB.
static inline KilnColor kiln_rgb(uint32_t hex) {
    return KILN_MAKE(KilnColor){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

KilnColor kiln_color_mix(KilnColor from, KilnColor to, float share);
KilnColor kiln_color_fade(KilnColor color, float opacity);

// Toward a warm white when positive and a cool black when negative, from -1 to 1.
KilnColor kiln_color_shade(KilnColor color, float amount);

typedef enum KilnPaintKind { KILN_PAINT_FLAT, KILN_PAINT_LINEAR, KILN_PAINT_RADIAL } KilnPaintKind;

// A gradient is `color` at `from` and `end_color` at `to` and beyond. A radial one is centred on
// `from`. Each of the four channels is interpolated on its own.
typedef struct KilnPaint {
    KilnPaintKind kind;
    KilnColor color, end_color;
    KilnPoint from, to;
} KilnPaint;

static inline KilnPaint kiln_flat(KilnColor color) {
    return KILN_MAKE(KilnPaint){KILN_PAINT_FLAT, color, {0, 0, 0, 0}, {0, 0}, {0, 0}};
}

static inline KilnPaint kiln_linear(KilnPoint from, KilnColor color, KilnPoint to,
                                    KilnColor end_color) {
    return KILN_MAKE(KilnPaint){KILN_PAINT_LINEAR, color, end_color, from, to};
}

static inline KilnPaint kiln_radial(KilnPoint at, KilnColor color, float radius,
                                    KilnColor end_color) {
    return KILN_MAKE(KilnPaint){KILN_PAINT_RADIAL, color, end_color, at, {at.x + radius, at.y}};
}

// A change of colour: each row makes one of red, green and blue from (r, g, b, 255).
typedef struct KilnTone {
    float rows[3][4];
} KilnTone;

// 1 changes nothing, and 0 is grey.
KilnTone kiln_tone_saturate(float saturation);

// As if lit by `light`.
KilnTone kiln_tone_light(KilnColor light);

// Toward `color` by `share`, as haze or a flash does.
KilnTone kiln_tone_wash(KilnColor color, float share);

KilnTone kiln_tone_blend(KilnTone from, KilnTone to, float share);
KilnTone kiln_tone_compose(KilnTone outer, KilnTone inner);
KilnColor kiln_tone_apply(const KilnTone *tone, KilnColor color);

KILN_API_END

#endif
