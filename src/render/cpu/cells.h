// Gathers the coverage of the part of an outline that lies in one strip.
#ifndef KILN_RENDER_CPU_CELLS_H
#define KILN_RENDER_CPU_CELLS_H

#include "batch/trace.h"
#include "render/cpu/area.h"

enum {
    FULL_WINDING = 4096, // One turn around the whole of a pixel.
    WORD_BITS = 64,
    BAND_WORDS = IMAGE_MAX_SIDE / BLOCK / WORD_BITS,
};

// The arrays are all zero between outlines: the kernel clears each block as it paints it.
typedef struct Cells {
    Area area; // Whole blocks.
    int band_blocks;

    // By how much each pixel's winding exceeds that of the pixel to its left. Whole numbers sum to
    // the same in any order, and these wrap where they would overflow.
    uint32_t steps[STRIP_MAX_BLOCKS][BLOCK_PIXELS];

    // The most that any stroke of the pen covers each pixel.
    float ink[STRIP_MAX_BLOCKS][BLOCK_PIXELS];

    // A bit for each block that has steps or ink.
    uint64_t touched[STRIP_MAX_BANDS][BAND_WORDS];
} Cells;

// Lays the cells over an area of whole blocks, no larger than a strip.
static inline void cells_place(Cells *cells, Area area) {
    cells->area = area;
    cells->band_blocks = (area.right - area.left) / BLOCK;
}

// Adds the exact area that closed contours enclose in each pixel.
void cells_add_edges(Cells *cells, const Edge *edges, size_t count);

// Marks a block, given by its place in the area, and returns its index in the arrays.
static inline size_t cells_touch(Cells *cells, unsigned band, unsigned block) {
    cells->touched[band][block / WORD_BITS] |= UINT64_C(1) << block % WORD_BITS;
    return (size_t)band * (size_t)cells->band_blocks + block;
}

#endif
