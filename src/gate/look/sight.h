// Colours as people see them: how bright, how far apart, and with a kind of cone missing.
#ifndef KILN_GATE_LOOK_SIGHT_H
#define KILN_GATE_LOOK_SIGHT_H

#include "kiln/paint.h"
#include "media/image.h"

typedef enum Sight {
    SIGHT_TYPICAL,
    SIGHT_PROTANOPIA,
    SIGHT_DEUTERANOPIA,
    SIGHT_TRITANOPIA,
    SIGHT_COUNT
} Sight;

extern const char *const sight_names[SIGHT_COUNT];

// Linear light in sRGB's primaries, each from 0 to 1.
typedef struct Light {
    float r, g, b;
} Light;

// The light that each byte of sRGB stands for.
typedef struct Gamma {
    float light[UINT8_MAX + 1];
} Gamma;

void gamma_init(Gamma *gamma);

static inline Light light_of(const Gamma *gamma, const uint8_t *pixel) {
    return (Light){gamma->light[pixel[0]], gamma->light[pixel[1]], gamma->light[pixel[2]]};
}

// WCAG's relative luminance.
static inline float light_luminance(Light light) {
    return 0.2126F * light.r + 0.7152F * light.g + 0.0722F * light.b;
}

// (u', v') in the CIE 1976 UCS diagram. Black is given white's.
KilnPoint light_chromaticity(Light light);

// By the model of Machado, Oliveira and Fernandes (2009), at full severity.
Light light_seen(Light light, Sight sight);

// Ottosson's Oklab, in which equal steps look about equally large. Black to white is 1.
typedef struct Shade {
    float lightness, a, b;
} Shade;

Shade shade_of(Light light);
float shade_distance(Shade first, Shade second);

// Changes an opaque image to what someone with that sight sees of it.
void sight_apply(Sight sight, Image *image);

#endif
