// Pixels in memory.
#ifndef KILN_MEDIA_IMAGE_H
#define KILN_MEDIA_IMAGE_H

#include "kiln/core.h"

enum {
    IMAGE_MAX_SIDE = 8192,
    IMAGE_PIXEL_SIZE = 4,
    IMAGE_BLOCK = 4, // Memory covers whole squares of this many pixels a side.
};

// Rows of red, green, blue and alpha bytes, top row first: sRGB, with alpha multiplied in.
typedef struct Image {
    uint8_t *pixels;
    int width, height;
    size_t stride; // Bytes from one row to the next.
} Image;

// Makes a transparent image. False, leaving it all zero, when a side is not 1 to IMAGE_MAX_SIDE or
// there is no memory.
bool image_create(Image *image, int width, int height);

// Leaves the image all zero, and accepts one that is.
void image_release(Image *image);

static inline uint8_t *image_at(const Image *image, int x, int y) {
    return image->pixels + (size_t)y * image->stride + (size_t)x * IMAGE_PIXEL_SIZE;
}

#endif
