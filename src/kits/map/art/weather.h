// Rain, snow, fog, gusts and lightning, drawn across the whole view.
#ifndef KILN_KITS_MAP_ART_WEATHER_H
#define KILN_KITS_MAP_ART_WEATHER_H

#include "kiln/block.h"

// The weather at one moment. Each amount is from 0 to 1, and a gust to the left is negative.
typedef struct Climate {
    float night, rain, snow, fog, lightning, gust;

    float drift;       // How far the wind has carried things: seconds of a full gust to the right.
    float flash;       // The light of a strike.
    KilnRandom strike; // Gives that strike its shape.
} Climate;

// The most that kiln_weather_draw takes in a frame, for amounts up to these.
uint32_t kiln_weather_shapes(const Climate *climate);

void kiln_weather_draw(KilnCanvas *canvas, const Climate *climate);
KilnTone kiln_weather_tone(const Climate *climate);

#endif
