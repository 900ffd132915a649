// The beacons and the banner that tell players of what is about to happen.
#ifndef KILN_KITS_MAP_ART_ALARM_H
#define KILN_KITS_MAP_ART_ALARM_H

#include "kits/map/art/hardware.h"

enum { BEACON_SHAPES = 8, BANNER_SHAPES = 6 + 2 * HARDWARE_STRIPES };

#endif
