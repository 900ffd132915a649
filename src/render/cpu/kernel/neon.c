// The kernel for any AArch64 processor.
#include "render/cpu/kernel/kernel.h"

#if defined(__aarch64__)

#define LANES 4
#include "render/cpu/kernel/outlines.h"

#include <arm_neon.h>

INLINE Floats minimum(Floats a, Floats b) {
    return vminq_f32(a, b);
}

INLINE Floats maximum(Floats a, Floats b) {
    return vmaxq_f32(a, b);
}

INLINE Floats square_root(Floats value) {
    return vsqrtq_f32(value);
}

INLINE unsigned lane_bits(Ints comparison) {
    return (unsigned)vaddvq_s32(comparison & (Ints){1, 2, 4, 8});
}

INLINE Halves repeat_low_halves(Words words) {
    return vtrn1q_u16((Halves)words, (Halves)words);
}

INLINE Words load_slice(const uint8_t *pixels, __attribute__((unused)) size_t stride) {
    return load_words(pixels);
}

INLINE void store_slice(uint8_t *pixels, __attribute__((unused)) size_t stride, Words slice) {
    store_words(pixels, slice);
}

const Kernel kernel_neon = {"neon", draw_field, draw_outline, fade};

#endif
