// Plans each frame and paints it, with the best kernel that the processor has.
#include "render/cpu/raster.h"

#include "render/cpu/canvas.h"

#include <stdlib.h>
#include <string.h>

struct Raster {
    const Kernel *kernel;
    bool culling;
    Fonts *fonts;
    KilnError error;
    Plan plan;
    Cells cells;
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
        raster->kernel = supported_kernel(0);
        raster->culling = true;
        raster->fonts = fonts;
    }
    return raster;
}

void raster_destroy(Raster *raster) {
    if (raster) {
        plan_release(&raster->plan);
        free(raster);
    }
}

bool raster_reserve(Raster *raster) {
    return plan_reserve(&raster->plan);
}

bool raster_draw(Raster *raster, const KilnDrawList *list, Image *image) {
    Canvas canvas = {&raster->plan, raster->fonts, *image, raster->culling, &raster->error};
    raster->error = (KilnError){0};
    plan_clear(&raster->plan);
    canvas_draw_list(&canvas, list);
    if (raster->error.status == KILN_OK &&
        !plan_paint(&raster->plan, raster->kernel, &raster->cells, image)) {
        kiln_fail(&raster->error, KILN_OUT_OF_MEMORY, "there is no memory to draw the frame");
    }
    return raster->error.status == KILN_OK;
}

const KilnError *raster_error(const Raster *raster) {
    return &raster->error;
}

const char *raster_instruction_set(size_t index) {
    const Kernel *kernel = supported_kernel(index);
    return kernel ? kernel->name : NULL;
}

bool raster_use_instruction_set(Raster *raster, const char *name) {
    for (size_t i = 0; supported_kernel(i); i++) {
        if (strcmp(supported_kernel(i)->name, name) == 0) {
            raster->kernel = supported_kernel(i);
            return true;
        }
    }
    return false;
}

void raster_set_culling(Raster *raster, bool culling) {
    raster->culling = culling;
}
