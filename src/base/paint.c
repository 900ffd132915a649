// Transforms, colours and tones.
#include "kiln/paint.h"

#include <math.h>

#define TAU 6.28318530717958647692F

float kiln_point_length(KilnPoint v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

KilnPoint kiln_direction(float angle) {
    // Within an eighth of a turn of an axis, four Taylor terms are exact to a float's precision.
    float quarters = floorf(angle * 4 + 0.5F);
    float x = (angle - quarters / 4) * TAU;
    float square = x * x;
    float sine = x * (1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72))));
    float cosine = 1 - square / 2 * (1 - square / 12 * (1 - square / 30 * (1 - square / 56)));

    float quadrant = quarters - floorf(quarters / 4) * 4;
    if (quadrant < 1) {
        return (KilnPoint){cosine, sine};
    }
    if (quadrant < 2) {
        return (KilnPoint){-sine, cosine};
    }
    return quadrant < 3 ? (KilnPoint){-cosine, -sine} : (KilnPoint){sine, -cosine};
}

float kiln_random_float(KilnRandom *stream, float low, float high) {
    float share = (float)(kiln_random_next(stream) >> 8) / (float)(1 << 24);
    return low + (high - low) * share;
}

KilnTransform kiln_transform(KilnPoint at, float angle, float scale, bool mirrored) {
    KilnPoint axis = kiln_direction(angle);
    float across = mirrored ? -scale : scale;
    return (KilnTransform){
        {axis.x * across, axis.y * across}, {-axis.y * scale, axis.x * scale}, at};
}

KilnTransform kiln_translation(KilnPoint at) {
    return (KilnTransform){{1, 0}, {0, 1}, at};
}

KilnTransform kiln_transform_compose(KilnTransform outer, KilnTransform inner) {
    KilnTransform turn = {outer.x_axis, outer.y_axis, {0, 0}};
    return (KilnTransform){kiln_transform_apply(turn, inner.x_axis),
                           kiln_transform_apply(turn, inner.y_axis),
                           kiln_transform_apply(outer, inner.origin)};
}

static uint8_t channel(float value) {
    return (uint8_t)floorf(kiln_clampf(value, 0, 255) + 0.5F);
}

static uint8_t mix_channel(uint8_t from, uint8_t to, float share) {
    return channel((float)from + (float)(to - from) * share);
}

KilnColor kiln_color_mix(KilnColor from, KilnColor to, float share) {
    return (KilnColor){mix_channel(from.r, to.r, share), mix_channel(from.g, to.g, share),
                       mix_channel(from.b, to.b, share), mix_channel(from.a, to.a, share)};
}

KilnColor kiln_color_fade(KilnColor color, float opacity) {
    color.a = channel((float)color.a * opacity);
    return color;
}

KilnColor kiln_color_shade(KilnColor color, float amount) {
    KilnColor toward = kiln_rgb(amount > 0 ? 0xfffbe6 : 0x120e24);
    toward.a = color.a;
    return kiln_color_mix(color, toward, fabsf(amount));
}

KilnTone kiln_tone_saturate(float saturation) {
    static const float luma[3] = {0.2126F, 0.7152F, 0.0722F};
    KilnTone tone = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            tone.rows[row][column] = luma[column] * (1 - saturation);
        }
        tone.rows[row][row] += saturation;
    }
    return tone;
}

KilnTone kiln_tone_light(KilnColor light) {
    KilnTone tone = {0};
    tone.rows[0][0] = (float)light.r / 255;
    tone.rows[1][1] = (float)light.g / 255;
    tone.rows[2][2] = (float)light.b / 255;
    return tone;
}

KilnTone kiln_tone_wash(KilnColor color, float share) {
    const uint8_t channels[3] = {color.r, color.g, color.b};
    KilnTone tone = {0};
    for (int row = 0; row < 3; row++) {
        tone.rows[row][row] = 1 - share;
        tone.rows[row][3] = (float)channels[row] / 255 * share;
    }
    return tone;
}

KilnTone kiln_tone_blend(KilnTone from, KilnTone to, float share) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            from.rows[row][column] += (to.rows[row][column] - from.rows[row][column]) * share;
        }
    }
    return from;
}

KilnTone kiln_tone_compose(KilnTone outer, KilnTone inner) {
    KilnTone tone = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 3; k++) {
                tone.rows[row][column] += outer.rows[row][k] * inner.rows[k][column];
            }
        }
        tone.rows[row][3] += outer.rows[row][3];
    }
    return tone;
}

static uint8_t toned_channel(const float row[4], KilnColor color) {
    return channel(row[0] * (float)color.r + row[1] * (float)color.g + row[2] * (float)color.b +
                   row[3] * 255);
}

KilnColor kiln_tone_apply(const KilnTone *tone, KilnColor color) {
    return (KilnColor){toned_channel(tone->rows[0], color), toned_channel(tone->rows[1], color),
                       toned_channel(tone->rows[2], color), color.a};
}
