// Writes PNG files.
#ifndef KILN_MEDIA_PNG_H
#define KILN_MEDIA_PNG_H

#include "media/image.h"

// A whole file, with an alpha channel only if some pixel needs one. The same pixels always give the
// same bytes. `data` is NULL when there is no memory.
KilnBytes png_encode(KilnArena *arena, const Image *image);

// The same pixels in a smaller file, which takes much longer to make.
KilnBytes png_encode_tight(KilnArena *arena, const Image *image);

#endif
