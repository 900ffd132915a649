// Gathers an outline's coverage, a few rows at a time so that it stays in the cache.
#ifndef KILN_RENDER_CPU_STRIP_H
#define KILN_RENDER_CPU_STRIP_H

#include "render/cpu/area.h"

enum {
    FULL_WINDING = 4096, // One turn around the whole of a pixel.
    WORD_BITS = 64,
    STRIP_BLOCKS = 4096,
    STRIP_MAX_BANDS = 64, // A band is a row of blocks.
    STRIP_BAND_WORDS = IMAGE_MAX_SIDE / BLOCK / WORD_BITS,
};

typedef struct Edge {
    KilnPoint from, to;
} Edge;

// The arrays are all zero between outlines: the kernel clears each block as it paints it.
typedef struct Strip {
    Area area; // Whole blocks.
    int band_blocks;

    // By how much each pixel's winding exceeds that of the pixel to its left. Whole numbers sum to
    // the same in any order, and these wrap where they would overflow.
    uint32_t steps[STRIP_BLOCKS][BLOCK_PIXELS];

    // The most that any stroke of the pen covers each pixel.
    float ink[STRIP_BLOCKS][BLOCK_PIXELS];

    // A bit for each block that has steps or ink.
    uint64_t touched[STRIP_MAX_BANDS][STRIP_BAND_WORDS];
} Strip;

// Lays the strip over as much of the top of an area of whole blocks as it can hold.
void strip_place(Strip *strip, Area area);

// Adds the exact area that closed contours enclose in each pixel.
void strip_add_edges(Strip *strip, const Edge *edges, size_t count);

// Marks a block, given by its place in the strip, and returns its index in the arrays.
static inline size_t strip_touch(Strip *strip, unsigned band, unsigned block) {
    strip->touched[band][block / WORD_BITS] |= UINT64_C(1) << block % WORD_BITS;
    return (size_t)band * (size_t)strip->band_blocks + block;
}

#endif
