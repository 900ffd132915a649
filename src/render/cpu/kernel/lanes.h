// Vectors of LANES pixels, which the including file defines as 4 or 8.
//
// A vector holds one or two rows of a block: a "slice". Each pixel goes through the same correctly
// rounded operations whatever the width, which is why all instruction sets agree.
#ifndef KILN_RENDER_CPU_KERNEL_LANES_H
#define KILN_RENDER_CPU_KERNEL_LANES_H

#include "render/cpu/kernel/kernel.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { SLICES = BLOCK_PIXELS / LANES, SLICE_ROWS = LANES / BLOCK };

// Unrolled, so that a block stays in registers.
#define FOR_EACH_SLICE(slice) _Pragma("GCC unroll 4") for (int slice = 0; slice < SLICES; slice++)
#define FOR_EACH_ROW(row) _Pragma("GCC unroll 4") for (int row = 0; row < BLOCK; row++)

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES))); // From a comparison, 0 or -1.
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
typedef uint16_t Halves __attribute__((vector_size(4 * LANES)));

typedef struct Points {
    Floats x, y;
} Points;

// The including file defines these.
INLINE Floats minimum(Floats a, Floats b);
INLINE Floats maximum(Floats a, Floats b);
INLINE Floats square_root(Floats value);
INLINE unsigned lane_bits(Ints comparison);
INLINE Halves repeat_low_halves(Words words);
INLINE Words load_slice(const uint8_t *pixels, size_t stride);
INLINE void store_slice(uint8_t *pixels, size_t stride, Words slice);

// SHUFFLE_ROWS rearranges each row of `a` in the same way. Columns from LANES on are those of `b`.
#if LANES == 4
static const Floats lane_index = {0, 1, 2, 3};
static const Floats lane_column = {0, 1, 2, 3};
static const Floats lane_row = {0, 0, 0, 0};
#define SHUFFLE_ROWS(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#else
static const Floats lane_index = {0, 1, 2, 3, 4, 5, 6, 7};
static const Floats lane_column = {0, 1, 2, 3, 0, 1, 2, 3};
static const Floats lane_row = {0, 0, 0, 0, 1, 1, 1, 1};
#define SHUFFLE_ROWS(a, b, i, j, k, l) \
    __builtin_shufflevector(a, b, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4)
#endif

INLINE Words load_words(const void *memory) {
    Words words;
    memcpy(&words, memory, sizeof words);
    return words;
}

INLINE void store_words(void *memory, Words words) {
    memcpy(memory, &words, sizeof words);
}

INLINE Floats all(float value) {
    return value - (Floats){0};
}

INLINE Floats absolute(Floats value) {
    return (Floats)((Ints)value & INT32_MAX);
}

INLINE Floats choose(Ints comparison, Floats if_true, Floats if_false) {
    return (Floats)((comparison & (Ints)if_true) | (~comparison & (Ints)if_false));
}

INLINE Floats positive_part(Floats value) {
    return maximum(value, all(0));
}

INLINE Floats saturate(Floats value) {
    return minimum(positive_part(value), all(1));
}

INLINE Floats length(Floats x, Floats y) {
    return square_root(x * x + y * y);
}

// The centres of the pixels in one slice of the block at (x, y).
INLINE Points pixel_centres(int x, int y, int slice) {
    Floats left = __builtin_convertvector(x + (Ints){0}, Floats);
    Floats top = __builtin_convertvector(y + (Ints){0}, Floats);
    return (Points){left + (lane_column + HALF_PIXEL),
                    top + (lane_row + ((float)(slice * SLICE_ROWS) + HALF_PIXEL))};
}

// The lowest `count` bits, for a count of 1 to 64.
INLINE uint64_t low_bits(int count) {
    return UINT64_MAX >> (WORD_BITS - count);
}

// Clears the lowest set bit and returns its index.
INLINE int take_bit(uint64_t *bits) {
    int index = __builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return index;
}

#endif
