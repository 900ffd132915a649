// The kernel for any x86-64 processor.
#include "render/cpu/kernel/kernel.h"

#if defined(__x86_64__)

#define LANES 4
#include "render/cpu/kernel/outlines.h"

#include <emmintrin.h>

INLINE Floats minimum(Floats a, Floats b) {
    return _mm_min_ps(a, b);
}

INLINE Floats maximum(Floats a, Floats b) {
    return _mm_max_ps(a, b);
}

INLINE Floats square_root(Floats value) {
    return _mm_sqrt_ps(value);
}

INLINE unsigned lane_bits(Ints comparison) {
    return (unsigned)_mm_movemask_ps((Floats)comparison);
}

const Kernel kernel_sse2 = {"sse2", draw_field, draw_outline, fade};

#endif
