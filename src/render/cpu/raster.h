// The CPU rasteriser: the reference renderer, with the same pixels on every instruction set.
#ifndef KILN_RENDER_CPU_RASTER_H
#define KILN_RENDER_CPU_RASTER_H

#include "media/fonts.h"
#include "media/image.h"

// Keeps its working memory from frame to frame. Not for two threads at once.
typedef struct Raster Raster;

// The fonts must outlive it. With none, it leaves text out. NULL when there is no memory.
Raster *raster_create(Fonts *fonts);

// Accepts NULL.
void raster_destroy(Raster *raster);

// Takes the memory for a busy frame now, so that none has to as a game goes on. False with none.
bool raster_reserve(Raster *raster);

// Draws over the present contents of an image made by image_create(). False, leaving it as it
// was, when there is no memory or a font file is damaged.
bool raster_draw(Raster *raster, const KilnDrawList *list, Image *image);

// Why the last frame failed.
const KilnError *raster_error(const Raster *raster);

// The instruction sets that this processor has, fastest first, and then NULL. A new rasteriser uses
// the first.
const char *raster_instruction_set(size_t index);

// False when the name is not one of those.
bool raster_use_instruction_set(Raster *raster, const char *name);

// Without culling, every pixel in a shape's bounds is worked out on its own: slower, but the same.
void raster_set_culling(Raster *raster, bool culling);

#endif
