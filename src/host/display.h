// The window, and the renderer that fills it: GL, or else the CPU rasteriser.
#ifndef KILN_HOST_DISPLAY_H
#define KILN_HOST_DISPLAY_H

#include "render/cpu/raster.h"
#include "render/gl/gl.h"

#include <SDL.h>

enum { SMALLEST_WIDTH = 320, SMALLEST_HEIGHT = 180 };

typedef enum Renderer { RENDERER_AUTO, RENDERER_GL, RENDERER_CPU } Renderer;

typedef struct DisplayDesc {
    KilnPoint size;
    Renderer renderer;
    bool synchronised; // Frames wait for the display, where they can.
    Fonts *fonts;
} DisplayDesc;

typedef struct Display {
    SDL_Window *window;
    KilnPoint size; // In pixels.
    bool synchronised;
    KilnError no_gl; // Why GL could not be had, if it was tried.

    SDL_GLContext context;
    Gl *gl;

    Raster *raster;
    Image image;
    SDL_Surface *surface; // Of the image's pixels.
} Display;

// Close it whether or not this succeeds.
KilnStatus display_open(Display *display, const DisplayDesc *desc, KilnError *error);
void display_close(Display *display);

// Reads the window's size, which a frame then keeps.
void display_measure(Display *display);

KilnStatus display_render(Display *display, const KilnDrawList *list, KilnError *error);
void display_present(Display *display);

// Waits until the GPU has done all that it was given, so that a frame can be timed.
void display_finish(Display *display);

// "gl: " and the GPU's name, or "cpu: " and the instruction set.
const char *display_renderer(const Display *display, KilnArena *arena);

// A new image of what has been rendered and not yet presented.
bool display_capture(Display *display, Image *image);

// Call it when pictures that were drawn are destroyed.
void display_forget(Display *display);

int display_refresh_rate(const Display *display);

#endif
