// What the blocks that move the camera share.
#ifndef KILN_KITS_FILM_CAM_CAM_H
#define KILN_KITS_FILM_CAM_CAM_H

#include "kits/film/timing.h"

#define CAM_WIDTH .unit = KILN_UNIT_LENGTH, .min = "0.8m", .max = "30m"
#define CAM_ROLL .unit = KILN_UNIT_ANGLE, .min = "-45deg", .max = "45deg"

// 1 until a moment, and then down to 0 over `ticks` of the screen. The film's end is never passed.
static inline float kiln_cam_left(const KilnInstant *now, KilnMoment until, KilnTicks ticks,
                                  Ease ease) {
    float since = kiln_screen_since(now, until);
    if (since < 0 || until.screen == now->film->length) {
        return 1;
    }
    return since < (float)ticks ? 1 - kiln_easef(ease, since / (float)ticks) : 0;
}

#endif
