// A frame as a flat list of steps in the image's own coordinates, with groups, pictures and text
// resolved and all that is out of sight gone. It is cheap to go through once for every strip.
#ifndef KILN_RENDER_CPU_PLAN_H
#define KILN_RENDER_CPU_PLAN_H

#include "media/scratch.h"
#include "render/cpu/kernel/kernel.h"

typedef enum StepKind {
    STEP_FIELD,
    STEP_OUTLINE,
    STEP_SAVE, // Copies what lies under a translucent group.
    STEP_FADE, // Mixes that back in.
} StepKind;

typedef struct Backdrop {
    int index;    // The number of translucent groups around this one.
    float weight; // Of the group.
} Backdrop;

typedef struct Step {
    Area area; // Whole blocks.
    StepKind kind;
    bool glazed; // It has the next of the plan's glazings, which may move until the plan is whole.
    Brush brush;
    union {
        Field field;
        Outline outline;
        Backdrop backdrop;
    };
} Step;

// All zero is an empty plan.
typedef struct Plan {
    Scratch steps, edges, glazings, backdrops;
    size_t step_count, edge_count, glazing_count;
    int backdrop_count;
    bool exhausted; // Something was left out for want of memory.
} Plan;

// Keeps the memory.
void plan_clear(Plan *plan);
bool plan_reserve(Plan *plan);
void plan_release(Plan *plan);

// False, having painted nothing, when there was or is no memory.
bool plan_paint(Plan *plan, const Kernel *kernel, Cells *cells, const Image *image);

#endif
