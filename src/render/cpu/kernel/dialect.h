// Compiles the formulas of glazes, which the shaders share, for vectors of pixels.
#ifndef KILN_RENDER_CPU_KERNEL_DIALECT_H
#define KILN_RENDER_CPU_KERNEL_DIALECT_H

#include "render/cpu/kernel/lanes.h"

#define OUT_OF_LINE static __attribute__((noinline))

typedef struct Inks Inks;
typedef struct Noise Noise;
typedef struct Comb Comb;

// These two are for numbers that fit in 31 bits and a sign.
INLINE Words whole(Floats value) {
    return (Words) __builtin_convertvector(value, Ints);
}

INLINE Floats floating(Words value) {
    return __builtin_convertvector((Ints)value, Floats);
}

INLINE float counted(uint32_t count) {
    return (float)count;
}

INLINE Floats rounded_down(Floats value) {
    Words toward_zero = whole(value);
    return floating(toward_zero + (Words)(floating(toward_zero) > value));
}

// Each of these uses those before it.
#include "batch/glaze/blends.h"
#include "render/patterns/tools.h"
#include "render/patterns/wild.h"
#include "render/patterns/woven.h"

#include "render/patterns/washes.h"

#endif
