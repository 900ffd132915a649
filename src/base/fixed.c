// Square roots and trigonometry in Q16.16.
#include "kiln/math.h"

enum { QUARTER_TURN = KILN_ONE / 4, HALF_TURN = KILN_ONE / 2 };

static int bit_length(uint64_t value) {
    int length = 0;
    for (int step = 32; step > 0; step /= 2) {
        int shift = value >> step ? step : 0;
        value >>= shift;
        length += shift;
    }
    return length + (int)value;
}

// Newton's method from above, which falls to the whole root and stops there.
uint32_t kiln_sqrt(uint64_t value) {
    if (value == 0) {
        return 0;
    }
    int half = (bit_length(value) + 1) / 2;
    uint64_t root = (((uint64_t)1 << half) + (value >> half)) / 2;
    while (root * root > value) {
        root = (root + value / root) / 2;
    }
    return (uint32_t)root;
}

KilnFix kiln_vec2_length(KilnVec2 v) {
    return kiln_saturate(kiln_sqrt((uint64_t)kiln_vec2_dot(v, v)));
}

KilnVec2 kiln_vec2_resize(KilnVec2 v, KilnFix length) {
    KilnFix current = kiln_vec2_length(v);
    return (KilnVec2){kiln_scale(v.x, length, current), kiln_scale(v.y, length, current)};
}

// An odd polynomial in Q2.30 of x in 0 to 1, highest power first. Gives Q16.16.
static KilnFix odd_polynomial(const int64_t *terms, size_t count, int64_t x) {
    const int64_t one = (int64_t)1 << 30;
    int64_t square = x * x / one;
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum = sum * square / one + terms[i];
    }
    return (KilnFix)((sum * x / one + (1 << 13)) >> 14);
}

KilnFix kiln_sin(KilnFix angle) {
    // The Taylor series of sin(x * pi / 2), to the ninth power.
    static const int64_t terms[] = {172272, -5026995, 85569306, -693598668, 1686629713};
    int32_t within_half = (int32_t)((uint32_t)angle % HALF_TURN);
    int32_t from_zero = kiln_min(within_half, HALF_TURN - within_half);
    KilnFix sine = odd_polynomial(terms, KILN_COUNT(terms), (int64_t)from_zero << 16);
    return (uint32_t)angle & HALF_TURN ? -sine : sine;
}

KilnFix kiln_cos(KilnFix angle) {
    return kiln_sin(angle % KILN_ONE + QUARTER_TURN);
}

KilnVec2 kiln_vec2_polar(KilnFix angle, KilnFix length) {
    return (KilnVec2){kiln_mul(kiln_cos(angle), length), kiln_mul(kiln_sin(angle), length)};
}

KilnVec2 kiln_vec2_rotate(KilnVec2 v, KilnFix angle) {
    KilnVec2 axis = {kiln_cos(angle), -kiln_sin(angle)};
    return (KilnVec2){kiln_saturate(kiln_vec2_dot(axis, v) / KILN_ONE),
                      kiln_saturate(kiln_vec2_cross(axis, v) / KILN_ONE)};
}

KilnFix kiln_vec2_angle(KilnVec2 v) {
    // A minimax fit of atan(x) / (2 * pi) over 0 to 1.
    static const int64_t terms[] = {3560537, -14548491, 30784678, -56445280, 170868419};
    int64_t across = v.x < 0 ? -(int64_t)v.x : v.x;
    int64_t up = v.y < 0 ? -(int64_t)v.y : v.y;
    bool steep = up > across;
    int64_t longer = steep ? up : across;
    if (longer == 0) {
        return 0;
    }
    int64_t ratio = ((steep ? across : up) << 30) / longer;
    KilnFix angle = odd_polynomial(terms, KILN_COUNT(terms), ratio);
    angle = steep ? QUARTER_TURN - angle : angle;
    angle = v.x < 0 ? HALF_TURN - angle : angle;
    return v.y < 0 ? -angle : angle;
}

int32_t kiln_to_millimetres(KilnFix length) {
    int64_t half = length < 0 ? -KILN_ONE / 2 : KILN_ONE / 2;
    return (int32_t)(((int64_t)length * 1000 + half) / KILN_ONE);
}
