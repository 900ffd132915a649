// What players are seen against in the stock arenas, and how much of a picture stands out from it.
#ifndef KILN_GATE_ADVANTAGE_BACKDROPS_H
#define KILN_GATE_ADVANTAGE_BACKDROPS_H

#include "gate/worn/darkroom.h"

enum { BACKDROP_SPOTS = 12, SWATCH_BINS = 16 * 16 * 16 };

typedef struct Backdrop {
    const char *arena;
    Shade spots[BACKDROP_SPOTS]; // Behind the chest of one who stands here and there in it.
} Backdrop;

typedef struct Backdrops {
    Backdrop *items;
    size_t count;
} Backdrops;

// They lie in the arena of the darkroom's work.
Backdrops backdrops_find(Darkroom *room);

// The colours of a picture, with those that are alike taken together.
typedef struct Swatches {
    struct Swatch {
        float sums[3], weight;
        Shade shade;
    } items[SWATCH_BINS];
    uint16_t places[SWATCH_BINS]; // By bin: one more than an index, or zero.
    uint32_t count;
} Swatches;

void swatches_clear(Swatches *swatches);

// What is translucent counts for much less than its weight.
void swatches_add(Swatches *swatches, const uint8_t *pixel, float weight);
void swatches_finish(Swatches *swatches, const Gamma *gamma);

// The weight of those that can be told from a colour behind them.
float swatches_showing(const Swatches *swatches, Shade backdrop);

#endif
