// Writes JPEG files, for pages in which a picture's size matters more than its exact pixels.
#ifndef KILN_MEDIA_JPEG_H
#define KILN_MEDIA_JPEG_H

#include "media/image.h"

// A whole file of an opaque image. `quality` is 1 to 100. `data` is NULL when there is no memory.
KilnBytes jpeg_encode(KilnArena *arena, const Image *image, int quality);

#endif
