// Glazes: materials and patterns. A group's glaze changes the colour of each pixel of the shapes in
// it. It adds no shape, and never changes what a shape covers or how opaque it is.
#ifndef KILN_GLAZE_H
#define KILN_GLAZE_H

#include "kiln/type.h"

KILN_API_BEGIN

// Each has about one motif in each unit of its own space, with y up, and repeats exactly every 64
// units both ways. It is drawn in the second colour over the first, with details in the third.
#define KILN_PATTERNS(V) \
    V(KILN_PATTERN_STRIPES, "stripes", "Upright bands, with a pinstripe between them.") \
    V(KILN_PATTERN_DOTS, "dots", "Staggered spots, with a centre to each.") \
    V(KILN_PATTERN_CHECKER, "checker", "Squares, with thin lines between them.") \
    V(KILN_PATTERN_HEX, "hex", "The walls of a honeycomb, with some cells filled.") \
    V(KILN_PATTERN_CAMO, "camo", "Two sets of blotches.") \
    V(KILN_PATTERN_CRACKS, "cracks", "The seams between irregular plates, each with a core.") \
    V(KILN_PATTERN_CIRCUIT, "circuit", "Tracks that join pads.") \
    V(KILN_PATTERN_FLAMES, "flames", "Tongues that rise, with hot centres.") \
    V(KILN_PATTERN_SCALES, "scales", "Overlapping scales, each with a dark edge.")
KILN_ENUM(KilnPattern, KILN_PATTERNS);

// How a coat's colour meets what lies under it.
#define KILN_BLENDS(V) \
    V(KILN_BLEND_SHADE, "shade", "It takes the place of the colour, and keeps light and shade.") \
    V(KILN_BLEND_NORMAL, "normal", "It takes the place of the colour.") \
    V(KILN_BLEND_MULTIPLY, "multiply", "It only darkens.") \
    V(KILN_BLEND_SCREEN, "screen", "It only lightens.") \
    V(KILN_BLEND_ADD, "add", "It adds its light.")
KILN_ENUM(KilnBlend, KILN_BLENDS);

typedef enum KilnWashKind {
    KILN_WASH_FLAT, // The first colour.
    KILN_WASH_RAMP, // The first up to x = -1, the second at 0, and the third from 1 on.
    KILN_WASH_BAND, // The first at x = 0, fading by a smoothstep to nothing at -1 and at 1.
    KILN_WASH_PATTERN,
} KilnWashKind;

// One coat of a glaze. Where its colour is translucent, it counts for that much less.
typedef struct KilnWash {
    KilnWashKind kind;
    KilnPattern pattern;
    KilnBlend blend;
    KilnColor colors[3];
    float strength;      // From 0 to 1.
    KilnTransform place; // From its own space to the coordinates inside the group.
    uint32_t seed;       // Of camo, cracks, circuit, flames, and a honeycomb's filled cells.

    // Art has dark lines round it: shapes whose paint has no channel above KILN_LINE_LEVEL. A wash
    // leaves those alone, or with this, touches only those.
    bool lines;
} KilnWash;

enum { KILN_MAX_WASHES = 6, KILN_LINE_LEVEL = 48 };

// Washes go on in order, and then every tone applies. Only the innermost glaze counts. Text has
// none.
typedef struct KilnGlaze {
    KilnWash washes[KILN_MAX_WASHES];
    uint32_t count;
} KilnGlaze;

KILN_API_END

#endif
