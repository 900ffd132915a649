// The blocks of pixels that an image is drawn in.
#ifndef KILN_RENDER_CPU_AREA_H
#define KILN_RENDER_CPU_AREA_H

#include "batch/area.h"
#include "media/image.h"

// A row of blocks is a band. The image is painted one strip of whole bands at a time, each small
// enough to stay in the processor's cache while every shape passes over it.
enum {
    BLOCK = IMAGE_BLOCK,
    BLOCK_PIXELS = BLOCK * BLOCK,
    STRIP_MAX_BLOCKS = 4096,
    STRIP_MAX_BANDS = 64,
};

static inline int block_floor(int coordinate) {
    return coordinate & -BLOCK;
}

static inline int block_ceiling(int coordinate) {
    return block_floor(coordinate + BLOCK - 1);
}

static inline Area area_in_blocks(Area area) {
    return (Area){block_floor(area.left), block_floor(area.top), block_ceiling(area.right),
                  block_ceiling(area.bottom)};
}

#endif
