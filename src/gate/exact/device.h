// A device run: the report's scenarios, played and timed on this machine, and judged.
#ifndef KILN_GATE_EXACT_DEVICE_H
#define KILN_GATE_EXACT_DEVICE_H

#include "gate/exact/scenario.h"

// Where frames go, and the clock that times them.
typedef struct Screen {
    KilnPoint size;
    double (*now)(void *context); // In seconds.

    // Returns once the frame has been drawn in full.
    KilnStatus (*show)(void *context, const KilnDrawList *list, KilnError *error);

    void (*forget)(void *context); // The pictures that it has been shown are about to go.
    void *context;
} Screen;

typedef struct DeviceRun {
    const KilnGame *game; // It has `bot`, `hash` and `draw`.
    Screen screen;
    json_t *maps, *findings; // Lists, which the caller makes and owns.
    KilnLoadout worn;        // By every player, if it has any items.
} DeviceRun;

// Plays a map's scenario on each tier, with a frame for every tick. Adds its times and hashes to
// `maps`, and to `findings` a hash that differs and a tier that is too slow. Of the stage's
// description, the variant is not read.
KilnStatus device_play(DeviceRun *run, const char *id, KilnStageDesc stage,
                       const Scenario *scenario, KilnError *error);

// Puts a run among the report's devices, in place of any with its name, and settles "ok" for both
// from their findings and stages. Takes `device`, and gives the run as it lies in the report.
json_t *device_attach(json_t *report, const char *name, json_t *device);

#endif
