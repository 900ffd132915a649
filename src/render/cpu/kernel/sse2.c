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

INLINE Halves repeat_low_halves(Words words) {
    enum { EVEN_HALVES = _MM_SHUFFLE(2, 2, 0, 0) };
    return (Halves)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)words, EVEN_HALVES),
                                       EVEN_HALVES);
}

INLINE Words load_slice(const uint8_t *pixels, __attribute__((unused)) size_t stride) {
    return load_words(pixels);
}

INLINE void store_slice(uint8_t *pixels, __attribute__((unused)) size_t stride, Words slice) {
    store_words(pixels, slice);
}

const Kernel kernel_sse2 = {"sse2", draw_field, draw_outline, fade};

#endif
