// The beacons and the banner that tell players of what is about to happen.
#ifndef KILN_KITS_MAP_ART_ALARM_H
#define KILN_KITS_MAP_ART_ALARM_H

#include "kits/map/art/hardware.h"

enum { BEACON_SHAPES = 8, BANNER_SHAPES = 6 + 2 * HARDWARE_STRIPES };

// `time` is how long it has warned, of `length`. A beacon stands over its point.
void kiln_alarm_beacon(KilnCanvas *canvas, KilnPoint at, KilnTicks time, KilnTicks length);

// It keeps its place and its size on the screen.
void kiln_alarm_banner(KilnCanvas *canvas, const char *text, KilnTicks time, KilnTicks length);

#endif
