#include "base/dsp.h"

#include <string.h>

#define LN_2 0.69314718F
#define ROOT_2 1.41421356F
#define HIGHEST_CUTOFF 0.48F // Of the sample rate. At a half, the filter's gain is infinite.

enum { EXPONENT_BIAS = 127, MANTISSA_BITS = 23 };

float kiln_exp2(float power) {
    power = kiln_clampf(power, -100, 100);
    int32_t whole = (int32_t)(power + (power < 0 ? -0.5F : 0.5F));
    uint32_t bits = (uint32_t)(whole + EXPONENT_BIAS) << MANTISSA_BITS;
    float scale;
    memcpy(&scale, &bits, sizeof scale);

    // What is left is at most a half, for which seven Taylor terms are enough.
    float x = (power - (float)whole) * LN_2;
    float tail = 1.0F / 24 + x * (1.0F / 120 + x * (1.0F / 720));
    return scale * (1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x * tail))));
}

float kiln_log2(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    int32_t whole = (int32_t)(bits >> MANTISSA_BITS) - EXPONENT_BIAS;
    float mantissa = 1 + (float)(bits % (1U << MANTISSA_BITS)) / (1U << MANTISSA_BITS);

    // The series of the inverse hyperbolic tangent, about the middle of the mantissa's octave.
    float x = (mantissa - ROOT_2) / (mantissa + ROOT_2);
    float square = x * x;
    float series = x * (1 + square * (1.0F / 3 + square * (1.0F / 5 + square * (1.0F / 7))));
    return (float)whole + 0.5F + series * (2 / LN_2);
}

KilnPoint kiln_pan_gains(float pan) {
    KilnPoint way = kiln_direction((kiln_clampf(pan, -1, 1) + 1) / 8);
    return pan == 0 ? (KilnPoint){1, 1} : (KilnPoint){way.x * ROOT_2, way.y * ROOT_2};
}

KilnTuning kiln_filter_tune(float cutoff, float q) {
    KilnPoint way = kiln_direction(kiln_clampf(cutoff, 0, HIGHEST_CUTOFF) / 2);
    float gain = way.y / way.x;
    float damping = 1 / q;
    return (KilnTuning){gain, damping, 1 / (1 + gain * (gain + damping))};
}
