#include "kits/common/ease.h"

enum { BISECTIONS = 16 };

static KilnFix square(KilnFix share) {
    return kiln_mul(share, share);
}

static KilnFix cube(KilnFix share) {
    return kiln_mul(square(share), share);
}

// Each bounce takes half as long as the one before, and so is a quarter as high.
static KilnFix bounce(KilnFix share) {
    KilnFix time = share * 11 / 4; // In falls.
    KilnFix top = 0;
    KilnFix half = KILN_ONE;
    while (time > top + half && half > KILN_ONE / 8) {
        top += half + half / 2;
        half /= 2;
    }
    return KILN_ONE - square(half) + square(time - top);
}

KilnFix kiln_ease(Ease ease, KilnFix share) {
    if (share <= 0 || share >= KILN_ONE) {
        return kiln_clamp(share, 0, KILN_ONE);
    }
    KilnFix left = KILN_ONE - share;
    switch (ease) {
    case EASE_LINEAR:
        return share;
    case EASE_SMOOTH:
        return kiln_smooth(share);
    case EASE_IN:
        return square(share);
    case EASE_OUT:
        return KILN_ONE - square(left);
    case EASE_IN_CUBIC:
        return cube(share);
    case EASE_OUT_CUBIC:
        return KILN_ONE - cube(left);
    case EASE_SINE:
        return (KILN_ONE - kiln_cos(share / 2)) / 2;
    case EASE_BACK:
        return KILN_ONE - kiln_mul(KILN_MILLI(2700), cube(left)) +
               kiln_mul(KILN_MILLI(1700), square(left));
    case EASE_SPRING:
        return KILN_ONE - kiln_mul(square(cube(left)), kiln_cos(share * 9 / 4));
    case EASE_BOUNCE:
        return bounce(share);
    case EASE_STEP:
        break;
    }
    return 0;
}

static KilnFix bezier(KilnFix first, KilnFix second, KilnFix along) {
    KilnFix left = KILN_ONE - along;
    return 3 * kiln_mul(kiln_mul(left, along), kiln_mul(first, left) + kiln_mul(second, along)) +
           cube(along);
}

KilnFix kiln_ease_bezier(KilnVec2 first, KilnVec2 second, KilnFix share) {
    if (share <= 0 || share >= KILN_ONE) {
        return kiln_clamp(share, 0, KILN_ONE);
    }
    KilnFix along = 0;
    for (int i = 1; i <= BISECTIONS; i++) {
        KilnFix further = along + (KILN_ONE >> i);
        along = bezier(first.x, second.x, further) <= share ? further : along;
    }
    return bezier(first.y, second.y, along);
}

static KilnFix knot(uint64_t seed, int32_t index) {
    KilnRandom random = kiln_hash_number(seed, (uint64_t)index);
    return kiln_random_between(&random, -KILN_ONE, KILN_ONE);
}

KilnFix kiln_noise(uint64_t seed, KilnTicks time, KilnTicks period) {
    return kiln_lerp(knot(seed, time / period), knot(seed, time / period + 1),
                     kiln_smooth(kiln_div(time % period, period)));
}
