// Fixed-point arithmetic, seeded streams and hashes. Results are the same on every platform.
#ifndef KILN_MATH_H
#define KILN_MATH_H

#include "kiln/core.h"

KILN_API_BEGIN

// Q16.16: metres, metres a second, turns or a ratio. Documents keep lengths within 1,000 m, a
// thirty-second of the range, so sums of a few of them need no care. Products and quotients go
// through the functions below, which saturate.
typedef int32_t KilnFix;

typedef int32_t KilnTicks;

typedef struct KilnVec2 {
    KilnFix x, y;
} KilnVec2;

enum { KILN_ONE = 65536 };

// A constant in thousandths: KILN_MILLI(1800) is 1.8.
#define KILN_MILLI(count) \
    ((KilnFix)(((int64_t)(count)*KILN_ONE + ((count) < 0 ? -500 : 500)) / 1000))

static inline int32_t kiln_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t kiln_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t kiln_clamp(int32_t value, int32_t low, int32_t high) {
    return kiln_min(kiln_max(value, low), high);
}

static inline int32_t kiln_abs(int32_t value) {
    return value < 0 ? -value : value;
}

static inline int32_t kiln_sign(int32_t value) {
    return (value > 0) - (value < 0);
}

// Never gives INT32_MIN, so every result can be negated.
static inline int32_t kiln_saturate(int64_t value) {
    return value > INT32_MAX ? INT32_MAX : value < -INT32_MAX ? -INT32_MAX : (int32_t)value;
}

// Rounds toward zero, so a mirrored match stays mirrored.
static inline KilnFix kiln_mul(KilnFix a, KilnFix b) {
    return kiln_saturate((int64_t)a * b / KILN_ONE);
}

// value * numerator / denominator with no loss in between. Dividing by zero gives zero.
static inline int32_t kiln_scale(int32_t value, int32_t numerator, int32_t denominator) {
    return denominator == 0 ? 0 : kiln_saturate((int64_t)value * numerator / denominator);
}

static inline KilnFix kiln_div(KilnFix a, KilnFix b) {
    return kiln_scale(a, KILN_ONE, b);
}

static inline KilnFix kiln_lerp(KilnFix from, KilnFix to, KilnFix share) {
    return from + kiln_mul(to - from, share);
}

static inline KilnFix kiln_approach(KilnFix from, KilnFix to, KilnFix step) {
    return from + kiln_clamp(to - from, -step, step);
}

// Eases a share of 0 to 1 in and out.
static inline KilnFix kiln_smooth(KilnFix share) {
    return kiln_mul(kiln_mul(share, share), 3 * KILN_ONE - 2 * share);
}

static inline KilnVec2 kiln_vec2_add(KilnVec2 a, KilnVec2 b) {
    return KILN_MAKE(KilnVec2){a.x + b.x, a.y + b.y};
}

static inline KilnVec2 kiln_vec2_sub(KilnVec2 a, KilnVec2 b) {
    return KILN_MAKE(KilnVec2){a.x - b.x, a.y - b.y};
}

static inline KilnVec2 kiln_vec2_mul(KilnVec2 v, KilnFix factor) {
    return KILN_MAKE(KilnVec2){kiln_mul(v.x, factor), kiln_mul(v.y, factor)};
}

static inline KilnVec2 kiln_vec2_lerp(KilnVec2 from, KilnVec2 to, KilnFix share) {
    return KILN_MAKE(KilnVec2){kiln_lerp(from.x, to.x, share), kiln_lerp(from.y, to.y, share)};
}

// Q32.32, as a squared distance leaves Q16.16 at 181 m.
static inline int64_t kiln_vec2_dot(KilnVec2 a, KilnVec2 b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

// Q32.32. Positive when b lies anticlockwise of a.
static inline int64_t kiln_vec2_cross(KilnVec2 a, KilnVec2 b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

// The whole part of the square root. Of a Q32.32 value, that is Q16.16.
uint32_t kiln_sqrt(uint64_t value);

KilnFix kiln_vec2_length(KilnVec2 v);

// The vector of the given length along v, or zero when v is.
KilnVec2 kiln_vec2_resize(KilnVec2 v, KilnFix length);

// Angles are in turns, anticlockwise from +x.
KilnFix kiln_sin(KilnFix angle);
KilnFix kiln_cos(KilnFix angle);
KilnVec2 kiln_vec2_polar(KilnFix angle, KilnFix length);
KilnVec2 kiln_vec2_rotate(KilnVec2 v, KilnFix angle);
KilnFix kiln_vec2_angle(KilnVec2 v); // -0.5 to 0.5, within 0.02 degrees.

// Whole millimetres survive the round trip exactly.
int32_t kiln_to_millimetres(KilnFix length);

// 64-bit FNV-1a. Start from KILN_HASH_START.
#define KILN_HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t kiln_hash_bytes(uint64_t hash, const void *data, size_t size);
uint64_t kiln_hash_text(uint64_t hash, const char *text);

// Folds a whole number into a hash, whatever the platform's byte order.
uint64_t kiln_hash_number(uint64_t hash, uint64_t number);

// A random stream is its seed: any value starts one, and each draw moves it on.
typedef uint64_t KilnRandom;

uint32_t kiln_random_next(KilnRandom *stream);

// Between low and high, both included.
int32_t kiln_random_between(KilnRandom *stream, int32_t low, int32_t high);

// How many draws took a stream from one state to the other, or -1 if it has been seeded afresh.
int32_t kiln_random_draws(KilnRandom before, KilnRandom after);

KILN_API_END

#endif
