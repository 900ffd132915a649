// The kernel for x86-64 processors that have AVX2.
#include "render/cpu/kernel/kernel.h"

#if defined(__x86_64__)

#define LANES 8
#include "render/cpu/kernel/outlines.h"

#include <immintrin.h>

INLINE Floats minimum(Floats a, Floats b) {
    return _mm256_min_ps(a, b);
}

INLINE Floats maximum(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}

INLINE Floats square_root(Floats value) {
    return _mm256_sqrt_ps(value);
}

INLINE unsigned lane_bits(Ints comparison) {
    return (unsigned)_mm256_movemask_ps((Floats)comparison);
}

const Kernel kernel_avx2 = {"avx2", draw_field, draw_outline, fade};

#endif
