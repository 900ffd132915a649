// The sky and the silhouettes behind a map.
#ifndef KILN_KITS_MAP_ART_SKY_H
#define KILN_KITS_MAP_ART_SKY_H

#include "kits/map/style.h"

// The distance is measured in screen heights, and repeats after this many.
#define SKY_PERIOD 3.0F

typedef struct Sky Sky;

// NULL when the canvas's arena has no memory.
const Sky *kiln_sky_record(KilnCanvas *canvas, const Style *style);
void kiln_sky_draw(KilnCanvas *canvas, const Sky *sky);

// Draws one period of a silhouette, from x = 0.
void kiln_silhouette_draw(KilnDrawList *list, const Backdrop *backdrop, const Style *style,
                          KilnRandom random);

#endif
