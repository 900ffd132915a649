// Makes rasterisers, and picks the kernel for the processor.
#include "render/cpu/raster.h"

#include "render/cpu/canvas.h"

#include <stdlib.h>
#include <string.h>

struct Raster {
    Canvas canvas;
};

static const Kernel *supported_kernel(size_t index) {
#if defined(__x86_64__)
    static const Kernel *const kernels[] = {&kernel_avx2, &kernel_sse2};
    size_t first = __builtin_cpu_supports("avx2") ? 0 : 1;
#else
    static const Kernel *const kernels[] = {&kernel_neon};
    size_t first = 0;
#endif
    return index < KILN_COUNT(kernels) - first ? kernels[first + index] : NULL;
}

Raster *raster_create(Fonts *fonts) {
    Raster *raster = calloc(1, sizeof *raster);
    if (raster) {
        raster->canvas.kernel = supported_kernel(0);
        raster->canvas.culling = true;
        raster->canvas.fonts = fonts;
    }
    return raster;
}

void raster_destroy(Raster *raster) {
    if (raster) {
        scratch_release(&raster->canvas.edges);
        scratch_release(&raster->canvas.backdrops);
        free(raster);
    }
}

bool raster_draw(Raster *raster, const KilnDrawList *list, Image *image) {
    Canvas *canvas = &raster->canvas;
    canvas->image = *image;
    canvas->error = (KilnError){0};
    canvas_draw_list(canvas, list);
    return canvas->error.status == KILN_OK;
}

const KilnError *raster_error(const Raster *raster) {
    return &raster->canvas.error;
}

const char *raster_instruction_set(size_t index) {
    const Kernel *kernel = supported_kernel(index);
    return kernel ? kernel->name : NULL;
}

bool raster_use_instruction_set(Raster *raster, const char *name) {
    for (size_t i = 0; supported_kernel(i); i++) {
        if (strcmp(supported_kernel(i)->name, name) == 0) {
            raster->canvas.kernel = supported_kernel(i);
            return true;
        }
    }
    return false;
}

void raster_set_culling(Raster *raster, bool culling) {
    raster->canvas.culling = culling;
}
