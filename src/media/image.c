// Allocates images.
#include "media/image.h"

#include <stdlib.h>

static size_t padded(int side) {
    return ((size_t)side + IMAGE_BLOCK - 1) / IMAGE_BLOCK * IMAGE_BLOCK;
}

bool image_create(Image *image, int width, int height) {
    *image = (Image){0};
    if (width < 1 || width > IMAGE_MAX_SIDE || height < 1 || height > IMAGE_MAX_SIDE) {
        return false;
    }
    size_t stride = padded(width) * IMAGE_PIXEL_SIZE;
    uint8_t *pixels = calloc(padded(height), stride);
    if (!pixels) {
        return false;
    }
    *image = (Image){pixels, width, height, stride};
    return true;
}

void image_release(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}
