// Shows which way an unseen force acts, and how hard.
#ifndef KILN_KITS_MAP_ART_FORCES_H
#define KILN_KITS_MAP_ART_FORCES_H

#include "kiln/block.h"

enum { FORCE_SHAPES = 200 };

typedef struct ForceArt {
    const KilnZone *zone; // A gravity, push or swirl zone, as it is now.
    KilnPoint push;       // A push's acceleration at full strength.
    float pull;           // Likewise a swirl's, or how much gravity is taken away.
    float strength;       // The share of that which acts now.
    float travel;         // Its strength summed over the seconds, so motes never jump.
    float warning;        // The brightness of its amber.
    float readiness;      // From 0 while it is turned off, to 1 while it is on, however calm.
    bool watery;
    KilnOptionalInk fill;
} ForceArt;

void kiln_force_draw(KilnCanvas *canvas, ForceArt art);

#endif
