// Sparks, drops and chips: each is worked out from its seed and its age, so none is remembered.
#ifndef KILN_KITS_MAP_ART_SPRAY_H
#define KILN_KITS_MAP_ART_SPRAY_H

#include "kits/map/art/hardware.h"

typedef struct Spray {
    KilnPoint at;
    float heading, spread; // In turns. They leave within `spread` either side of the heading.
    float reach, fall;     // How far the fastest gets, and how far all have dropped by then.
    float size;            // The radius of the largest.
    KilnColor color, end_color;
    int count; // Each takes one shape.
    KilnRandom seed;
} Spray;

// All leave together. `age` runs from 0 to 1, and nothing is drawn outside that.
void kiln_spray_burst(KilnDrawList *list, Spray spray, float age);

// They leave one after another for ever, and each lives for one unit of `time`.
void kiln_spray_stream(KilnDrawList *list, Spray spray, float time);

// The low tier draws half.
static inline int kiln_spray_count(const KilnCanvas *canvas, int count) {
    return canvas->tier == KILN_TIER_LOW ? (count + 1) / 2 : count;
}

#endif
