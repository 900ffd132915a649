// The bars, panels, lamps and stripes that fittings and hazards are drawn from, and their colours.
//
// Hazards share one language: an amber pulse while they warn, and red while they harm.
#ifndef KILN_KITS_MAP_ART_HARDWARE_H
#define KILN_KITS_MAP_ART_HARDWARE_H

#include "kiln/art.h"
#include "kiln/block.h"

#include <math.h>

#define HARDWARE_OUTLINE 0.035F

enum {
    INK = 0x1b1730,
    STEEL = 0x59627c,
    CHROME = 0xc9d3e6,
    AMBER = 0xffc83d,
    RED = 0xff4438,
    GREEN = 0x5be37d,
    AQUA = 0x5ef2d6,
    VIOLET = 0xb79bff,
};

static inline float kiln_fraction(float value) {
    return value - floorf(value);
}

// A rectangle given by its half width and two heights, about a point.
static inline KilnRect kiln_rect_about(KilnPoint at, float half_width, float bottom, float top) {
    return (KilnRect){kiln_point_offset(at, -half_width, bottom),
                      kiln_point_offset(at, half_width, top)};
}

// Both are outlined, and take two shapes.
void kiln_hardware_bar(KilnDrawList *list, KilnPoint from, KilnPoint to, float radius,
                       KilnColor color);
void kiln_hardware_panel(KilnDrawList *list, KilnRect rect, float corner, KilnColor color);

// Dull when `lit` is 0, and glowing when it is 1. Four shapes.
void kiln_hardware_lamp(KilnDrawList *list, KilnPoint at, float radius, KilnColor color, float lit);

// Amber and black, in at most HARDWARE_STRIPES shapes.
enum { HARDWARE_STRIPES = 26 };
void kiln_hardware_stripes(KilnDrawList *list, KilnRect rect);

#endif
