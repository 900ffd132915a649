// EGL is found at run time, so that a machine without it can still run the program and say so.
#include "gl/surface.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define CALL(name) ((__typeof__(name) *)find(#name))

static PFNEGLGETPROCADDRESSPROC find;
static GLuint framebuffer, renderbuffer;

// The context is never ended: unloading Mesa would show LeakSanitizer all that Mesa keeps for good.
bool surface_open(void) {
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!symbol) {
        return false;
    }
    memcpy(&find, &symbol, sizeof find);

    EGLDisplay display = CALL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (display == EGL_NO_DISPLAY || !CALL(eglInitialize)(display, NULL, NULL)) {
        return false;
    }
    const EGLint wishes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = CALL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wishes);
    if (context == EGL_NO_CONTEXT ||
        !CALL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        return false;
    }
    CALL(glGenFramebuffers)(1, &framebuffer);
    CALL(glGenRenderbuffers)(1, &renderbuffer);
    return true;
}

void *surface_load(const char *name) {
    __eglMustCastToProperFunctionPointerType function = find(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

void surface_resize(int width, int height, bool alpha) {
    PFNGLFRAMEBUFFERRENDERBUFFERPROC attach = CALL(glFramebufferRenderbuffer);
    CALL(glBindRenderbuffer)(GL_RENDERBUFFER, renderbuffer);
    CALL(glRenderbufferStorage)(GL_RENDERBUFFER, alpha ? GL_RGBA8 : GL_RGB8, width, height);
    CALL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    attach(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
}

bool surface_finish(void) {
    CALL(glFinish)();
    return CALL(glGetError)() == GL_NO_ERROR;
}

const char *surface_renderer(void) {
    return (const char *)CALL(glGetString)(GL_RENDERER);
}
