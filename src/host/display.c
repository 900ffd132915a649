#include "host/display.h"

enum { USUAL_REFRESH_RATE = 60, GL_RENDERER_NAME = 0x1f01 };

static KilnStatus sdl_failed(KilnError *error, const char *what) {
    return kiln_fail(error, KILN_NOT_FOUND, "%s: %s", what, SDL_GetError());
}

static bool open_window(Display *display, const DisplayDesc *desc, uint32_t flags) {
    display->window = SDL_CreateWindow(
        "", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)desc->size.x, (int)desc->size.y,
        flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return display->window != NULL;
}

static const char *gl_renderer_name(void) {
    const char *(*get_string)(unsigned) = NULL;
    *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    return name ? name : "";
}

// GL that runs on the CPU is several times slower than the rasteriser.
static bool is_software_gl(void) {
    const char *name = gl_renderer_name();
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader");
}

static void close_window(Display *display) {
    gl_destroy(display->gl);
    if (display->context) {
        SDL_GL_DeleteContext(display->context);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
    *display = (Display){.no_gl = display->no_gl};
}

static void try_gl(Display *display, const DisplayDesc *desc) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    if (open_window(display, desc, SDL_WINDOW_OPENGL)) {
        display->context = SDL_GL_CreateContext(display->window);
    }
    if (!display->context) {
        sdl_failed(&display->no_gl, "there is no OpenGL ES 3");
    } else if (desc->renderer == RENDERER_GL || !is_software_gl()) {
        display->gl = gl_create(SDL_GL_GetProcAddress, desc->fonts, &display->no_gl);
    }
    if (display->gl) {
        display->synchronised =
            SDL_GL_SetSwapInterval(desc->synchronised) == 0 && desc->synchronised;
    } else {
        close_window(display);
    }
}

KilnStatus display_open(Display *display, const DisplayDesc *desc, KilnError *error) {
    // Where a driver is broken, EGL says so. GLX ends the process.
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return sdl_failed(error, "cannot open a window");
    }
    // With no display, SDL falls back to a window that nobody can see.
    const char *driver = SDL_GetCurrentVideoDriver();
    if ((strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) &&
        !SDL_GetHint(SDL_HINT_VIDEODRIVER)) {
        return kiln_fail(error, KILN_NOT_FOUND, "cannot open a window, as there is no display");
    }
    if (desc->renderer != RENDERER_CPU) {
        try_gl(display, desc);
    }
    if (!display->gl) {
        // Left to itself, SDL would send the pixels to X through the GL that was just passed over.
        if (strcmp(driver, "wayland") != 0) {
            SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        }
        if (!open_window(display, desc, 0)) {
            return sdl_failed(error, "cannot open a window");
        }
        display->raster = raster_create(desc->fonts);
        if (!display->raster || !raster_reserve(display->raster)) {
            return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the picture");
        }
    }
    SDL_SetWindowMinimumSize(display->window, SMALLEST_WIDTH, SMALLEST_HEIGHT);
    SDL_ShowWindow(display->window);
    display_measure(display);
    return KILN_OK;
}

static void release_image(Display *display) {
    SDL_FreeSurface(display->surface);
    display->surface = NULL;
    image_release(&display->image);
}

void display_close(Display *display) {
    release_image(display);
    raster_destroy(display->raster);
    close_window(display);
}

void display_measure(Display *display) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(display->window, &width, &height);
    display->size = (KilnPoint){(float)kiln_clamp(width, 1, IMAGE_MAX_SIDE),
                                (float)kiln_clamp(height, 1, IMAGE_MAX_SIDE)};
}

static bool fit_image(Display *display) {
    Image *image = &display->image;
    int width = (int)display->size.x;
    int height = (int)display->size.y;
    if (image->width != width || image->height != height) {
        release_image(display);
        if (image_create(image, width, height)) {
            display->surface = SDL_CreateRGBSurfaceWithFormatFrom(
                image->pixels, width, height, 32, (int)image->stride, SDL_PIXELFORMAT_XBGR8888);
        }
    }
    return display->surface != NULL;
}

KilnStatus display_render(Display *display, const KilnDrawList *list, KilnError *error) {
    bool drawn = false;
    if (display->gl) {
        gl_clear(display->gl, kiln_rgb(0));
        drawn = gl_draw(display->gl, list, (int)display->size.x, (int)display->size.y);
    } else if (fit_image(display)) {
        SDL_FillRect(display->surface, NULL, 0xff000000);
        drawn = raster_draw(display->raster, list, &display->image);
    } else {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the picture");
    }
    if (drawn) {
        return KILN_OK;
    }
    *error = display->gl ? *gl_error(display->gl) : *raster_error(display->raster);
    return error->status;
}

void display_present(Display *display) {
    if (display->gl) {
        SDL_GL_SwapWindow(display->window);
        return;
    }
    SDL_Surface *target = SDL_GetWindowSurface(display->window);
    if (target && SDL_BlitSurface(display->surface, NULL, target, NULL) == 0) {
        SDL_UpdateWindowSurface(display->window);
    }
}

void display_finish(Display *display) {
    void (*finish)(void) = NULL;
    *(void **)&finish = display->gl ? SDL_GL_GetProcAddress("glFinish") : NULL;
    if (finish) {
        finish();
    }
}

const char *display_renderer(const Display *display, KilnArena *arena) {
    return display->gl ? kiln_arena_print(arena, "gl: %s", gl_renderer_name())
                       : kiln_arena_print(arena, "cpu: %s", raster_instruction_set(0));
}

bool display_capture(Display *display, Image *image) {
    if (!image_create(image, (int)display->size.x, (int)display->size.y)) {
        return false;
    }
    if (display->gl) {
        return gl_read(display->gl, image);
    }
    memcpy(image->pixels, display->image.pixels, image->stride * (size_t)image->height);
    return true;
}

void display_forget(Display *display) {
    if (display->gl) {
        gl_forget(display->gl);
    }
}

int display_refresh_rate(const Display *display) {
    SDL_DisplayMode mode;
    bool known =
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode) == 0 &&
        mode.refresh_rate > 0;
    return known ? mode.refresh_rate : USUAL_REFRESH_RATE;
}
