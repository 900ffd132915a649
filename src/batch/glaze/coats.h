// A glaze made ready for pixels, for every renderer alike.
#ifndef KILN_BATCH_GLAZE_COATS_H
#define KILN_BATCH_GLAZE_COATS_H

#include "batch/area.h"

// One wash. Shaders read it as it is, as render/gl/shaders/glaze.glsl describes.
//
// At each point it is its first colour, with some share of the second laid over that, and then
// some share of the third.
typedef struct Coat {
    KilnPoint x_rate, y_rate; // How fast its own x and y grow across the target.
    KilnPoint origin;         // On the target.
    float pixel;              // How wide one is in its own space.
    uint32_t seed;
    uint32_t kind, pattern, blend, spare;
    float colors[3][4]; // From 0 to 1, with alpha and strength multiplied in.
} Coat;

typedef struct Coats {
    Coat items[KILN_MAX_WASHES];
    uint32_t count;
} Coats;

bool kiln_paint_is_line(const KilnPaint *paint);

// Gives the washes that touch lines, or else those that do not, less any that would leave no trace
// or have bad numbers. `transform` is from the glaze's group to the target.
void kiln_coats_prepare(Coats *coats, const KilnGlaze *glaze, KilnTransform transform, bool lines);

// What they make of a colour at one point of the target, with each pattern as its mean.
KilnColor kiln_coats_estimate(const Coats *coats, KilnColor color, KilnPoint at);

#endif
