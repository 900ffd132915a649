// Scatters small things over an area, one to each cell of a grid that is fixed in the world. Only
// the cells in view are visited, so a vast area costs no more than a screenful.
#ifndef KILN_KITS_MAP_ART_MOTES_H
#define KILN_KITS_MAP_ART_MOTES_H

#include "kits/map/art/hardware.h"

typedef struct Motes {
    KilnRect area;
    KilnPoint cell;
    int first_column, first_row, columns;
    int count;
} Motes;

typedef struct Mote {
    KilnPoint at;
    float phase, size; // Each from 0 to 1, and the same in every frame.
} Mote;

// The part of the world that a view shows.
KilnRect kiln_view_rect(const KilnView *view);

// About `pitch` apart, or further if more than `most` would be in view.
Motes kiln_motes(const KilnView *view, KilnRect area, float pitch, int most);
Mote kiln_mote(const Motes *motes, int index);

// From 0 up to 1 and back, as a life goes from 0 to 1.
static inline float kiln_swell(float life) {
    return 4 * life * (1 - life);
}

// An arrowhead of two strokes, in one shape. `way` is one metre long.
void kiln_draw_chevron(KilnDrawList *list, KilnPoint tip, KilnPoint way, float half_width,
                       KilnColor color);

#endif
