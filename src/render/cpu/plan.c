// Paints a plan, strip by strip.
#include "render/cpu/plan.h"

#include <string.h>

enum { STRIP_MAX_SIZE = STRIP_MAX_BLOCKS * BLOCK_PIXELS * IMAGE_PIXEL_SIZE };

void plan_clear(Plan *plan) {
    *plan = (Plan){.steps = plan->steps,
                   .edges = plan->edges,
                   .glazings = plan->glazings,
                   .backdrops = plan->backdrops};
}

// The system gives no pages for what is never touched.
bool plan_reserve(Plan *plan) {
    enum { STEPS = 32768, EDGES = 1 << 20, GLAZINGS = 4096, BACKDROPS = 4 };
    return SCRATCH_RESERVE(&plan->steps, Step, STEPS) &&
           SCRATCH_RESERVE(&plan->edges, Edge, EDGES) &&
           SCRATCH_RESERVE(&plan->glazings, Glazing, GLAZINGS) &&
           scratch_reserve(&plan->backdrops, BACKDROPS, STRIP_MAX_SIZE);
}

void plan_release(Plan *plan) {
    scratch_release(&plan->steps);
    scratch_release(&plan->edges);
    scratch_release(&plan->glazings);
    scratch_release(&plan->backdrops);
    *plan = (Plan){0};
}

static Image backdrop_image(const Plan *plan, Backdrop backdrop, Area area) {
    int width = area.right - area.left;
    return (Image){(uint8_t *)plan->backdrops.data + (size_t)backdrop.index * STRIP_MAX_SIZE, width,
                   area.bottom - area.top, (size_t)width * IMAGE_PIXEL_SIZE};
}

static void save(const Image *image, Area area, Image backdrop) {
    for (int y = 0; y < backdrop.height; y++) {
        memcpy(image_at(&backdrop, 0, y), image_at(image, area.left, area.top + y),
               backdrop.stride);
    }
}

static void paint_strip(const Plan *plan, const Kernel *kernel, Cells *cells, const Image *image,
                        Area strip) {
    const Step *steps = plan->steps.data;
    for (size_t i = 0; i < plan->step_count; i++) {
        const Step *step = &steps[i];
        Area area = area_intersection(step->area, strip);
        if (area.top >= area.bottom) {
            continue;
        }
        switch (step->kind) {
        case STEP_FIELD:
            kernel->draw_field(&step->field, area, &step->brush);
            break;
        case STEP_OUTLINE:
            kernel->draw_outline(&step->outline, plan->edges.data, area, &step->brush, cells);
            break;
        case STEP_SAVE:
            save(image, area, backdrop_image(plan, step->backdrop, area));
            break;
        case STEP_FADE:
            kernel->fade(image, area, backdrop_image(plan, step->backdrop, area),
                         step->backdrop.weight);
            break;
        }
    }
}

static void hand_out_glazings(Plan *plan) {
    const Glazing *glazings = plan->glazings.data;
    Step *step = plan->steps.data;
    for (size_t given = 0; given < plan->glazing_count; step++) {
        if (step->glazed) {
            step->brush.glazing = &glazings[given++];
        }
    }
}

bool plan_paint(Plan *plan, const Kernel *kernel, Cells *cells, const Image *image) {
    if (plan->exhausted ||
        !scratch_reserve(&plan->backdrops, (size_t)plan->backdrop_count, STRIP_MAX_SIZE)) {
        return false;
    }
    hand_out_glazings(plan);
    int width = block_ceiling(image->width);
    int rows = BLOCK * kiln_min(STRIP_MAX_BLOCKS / (width / BLOCK), STRIP_MAX_BANDS);
    for (int top = 0; top < image->height; top += rows) {
        paint_strip(plan, kernel, cells, image, (Area){0, top, width, top + rows});
    }
    return true;
}
