// A GLES 3 context with no display, and a framebuffer to draw on: for the tests and the benchmarks.
#ifndef KILN_TESTS_GL_SURFACE_H
#define KILN_TESTS_GL_SURFACE_H

#include <stdbool.h>

// Makes the context current for the rest of the process. False when the machine has no EGL.
bool surface_open(void);

// For gl_create().
void *surface_load(const char *name);

// Binds a framebuffer of this size, with no depth or stencil.
void surface_resize(int width, int height, bool alpha);

// Waits until all has been drawn. False if any call since the last was in error.
bool surface_finish(void);

const char *surface_renderer(void);

#endif
