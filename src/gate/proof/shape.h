// One shape of a frame, with all that its pictures and groups do to it.
#ifndef KILN_GATE_PROOF_SHAPE_H
#define KILN_GATE_PROOF_SHAPE_H

#include "kiln/draw.h"

// It has no padding, so that two can be compared as bytes.
typedef struct Setting {
    KilnTransform transform; // To pixels.
    KilnTone tone;
    float opacity;
    KilnRect clip;  // In pixels, and within the frame.
    uint32_t glaze; // A hash of its washes as they lie on the screen, or 0 for none.
} Setting;

typedef struct Shape {
    const KilnCommand *command;
    const Setting *setting;
    uint32_t origin;        // The index in the draw list of the command that it is, or is within.
    const KilnGlaze *glaze; // The innermost round it, or NULL.
} Shape;

// What a group makes of the setting that it is in.
Setting setting_within(const Setting *outer, const KilnGroup *group);

// Whether they are the same once their places are rounded and their colours are toned.
bool shapes_match(Shape first, Shape second);

bool washes_match(const KilnWash *first, const KilnWash *second); // Likewise, in one setting.

bool shape_is_in_view(Shape shape);
const char *shape_describe(Shape shape, KilnArena *arena);

#endif
