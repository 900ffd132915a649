// What each of map.hazard's painters is given.
#ifndef KILN_KITS_MAP_HAZARDS_HAZARD_ART_H
#define KILN_KITS_MAP_HAZARDS_HAZARD_ART_H

#include "kits/map/art/spray.h"
#include "kits/map/hazards/hazard.h"

typedef struct Showing {
    const KilnCanvas *canvas;
    KilnDrawList *list;
    KilnPoint at;
    KilnRect rect; // Of an area, with its size.
    KilnPoint size;
    float time;
    bool active;
    float power;      // From 0 to 1.
    KilnColor signal; // Amber or red.
    float lit;        // How brightly that shows.
    KilnRandom random;
} Showing;

// An area is drawn as a row of like parts, each of which takes at most this many shapes.
enum { SHAPES_A_PART = 6, MOST_PARTS = 32 };

// How many parts an area of this width has.
static inline int kiln_hazard_parts(float width) {
    return (int)kiln_clampf(width / 0.4F, 2, MOST_PARTS);
}

void kiln_hazard_draw_trap(Showing *showing, Trap trap);
void kiln_hazard_draw_substance(Showing *showing, Substance substance);

#endif
