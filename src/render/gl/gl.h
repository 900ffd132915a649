// The GLES 3.0 renderer: draws a list in a few instanced batches, and agrees with the rasteriser.
//
// Every call needs the context that it was made in to be current. It sets the state that it needs
// and leaves it so, apart from the bound framebuffer, which it keeps.
#ifndef KILN_RENDER_GL_GL_H
#define KILN_RENDER_GL_GL_H

#include "media/fonts.h"
#include "media/image.h"

typedef struct Gl Gl;

typedef struct GlCounts {
    uint32_t draw_calls;
    uint32_t instances;    // Quads.
    size_t uploaded_bytes; // Of every kind.
    size_t scenery_bytes;  // Those of them that were for pictures.
} GlCounts;

// Finds every GL function through `load`, so nothing links against a GL library. The fonts must
// outlive it, and with none it leaves text out. NULL on failure.
Gl *gl_create(void *(*load)(const char *name), Fonts *fonts, KilnError *error);

// Accepts NULL.
void gl_destroy(Gl *gl);

// Fills the bound framebuffer.
void gl_clear(Gl *gl, KilnColor color);

// Draws over the contents of the bound framebuffer, which is of this size and needs no alpha, depth
// or stencil. False when there is no memory, a font file is damaged or the frame is too large.
//
// A picture is uploaded when it is first drawn, and is then known by its address: its commands must
// not change until gl_forget(). To nest a list that changes, append it inside a group.
bool gl_draw(Gl *gl, const KilnDrawList *list, int width, int height);

// Drops what it has kept of pictures. Call it when any is destroyed, as addresses are used again.
void gl_forget(Gl *gl);

// Copies the bound framebuffer into an image of its size, made by image_create().
bool gl_read(Gl *gl, Image *image);

// Why the last gl_draw() or gl_read() failed.
const KilnError *gl_error(const Gl *gl);

// Of the last frame.
GlCounts gl_counts(const Gl *gl);

#endif
