// What beams, blades, balls and falling things do to whatever they touch.
#ifndef KILN_KITS_MAP_HAZARDS_BLOW_H
#define KILN_KITS_MAP_HAZARDS_BLOW_H

#include "kits/map/harm.h"

// The meaning and attributes of the row `knock`.
#define KNOCK_ROW \
    "The speed at which it throws what it touches.", .unit = KILN_UNIT_SPEED, .min = "0m/s", \
                                                     .max = "40m/s"

typedef struct Blow {
    KilnHarm harm;
    int32_t damage;
    KilnFix knock;
    KilnFix twist;    // Turns the knock anticlockwise.
    KilnTicks pause;  // Before it touches the same body again.
    bool spare_props; // Items are always spared.
} Blow;

// A danger that is all that lies within `radius` of the line between two points.
KilnZone kiln_danger_along(KilnVec2 from, KilnVec2 to, KilnFix radius);

// Gives a zone that shape, and keeps the rest of it.
void kiln_danger_shape(KilnZone *zone, KilnVec2 from, KilnVec2 to, KilnFix radius);

// Deals the blow to each body in the area that is due one, and throws it away from the area's line.
// Gives the last of them, or NULL.
const KilnBody *kiln_blow_deal(KilnStep *step, const KilnZone *area, Victims victims, Blow blow);

#endif
