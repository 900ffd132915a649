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

INLINE Halves repeat_low_halves(Words words) {
    return __builtin_shufflevector((Halves)words, (Halves)words, 0, 0, 2, 2, 4, 4, 6, 6, 8, 8, 10,
                                   10, 12, 12, 14, 14);
}

INLINE Words load_slice(const uint8_t *pixels, size_t stride) {
    return (Words)_mm256_loadu2_m128i((const void *)(pixels + stride), (const void *)pixels);
}

INLINE void store_slice(uint8_t *pixels, size_t stride, Words slice) {
    _mm256_storeu2_m128i((void *)(pixels + stride), (void *)pixels, (__m256i)slice);
}

const Kernel kernel_avx2 = {"avx2", draw_field, draw_outline, fade};

#endif
