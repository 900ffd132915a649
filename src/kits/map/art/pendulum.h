// The measures of a spiked ball on a chain. kiln_art_pendulum draws one.
#ifndef KILN_KITS_MAP_ART_PENDULUM_H
#define KILN_KITS_MAP_ART_PENDULUM_H

#include "kiln/art.h"

enum { BALL_CORE = KILN_MILLI(720) }; // The share of a ball's radius that is not spikes.

uint32_t kiln_pendulum_shapes(float chain);

#endif
