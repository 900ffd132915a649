// Holds the bodies' poses for a few ticks at a time, as hand-drawn animation does.
#include "kits/film/film.h"

#include <math.h>

#define STUTTER_STEP(F, R) \
    F(R, 1, KilnTicks, hold, "How long one pose is shown.", .min = "2t", .max = "1s") \
    F(R, 2, KilnTicks, play, "How long the bodies then move freely.", .max = "1s", .def = "0t")
KILN_RECORD(StutterStep, STUTTER_STEP);
KILN_LIST(StutterSteps, StutterStep);

#define STUTTER_PARAMS(F, R) \
    WINDOW_ROWS(F, R, 1) \
    F(R, 3, StutterSteps, pattern, "It goes round until the window closes. In screen time.", \
      .lone = true, .fewest = 1, .most = 8, .phrase = "holds for {hold}[ and plays for {play}]")
KILN_RECORD(StutterParams, STUTTER_PARAMS);

static float stutter_retime(const void *params, float screen) {
    const StutterParams *stutter = params;
    const StutterStep *steps = stutter->pattern.items;
    if (screen < (float)stutter->from.screen || screen >= (float)stutter->until.screen) {
        return screen;
    }
    KilnTicks period = 0;
    for (uint32_t i = 0; i < stutter->pattern.count; i++) {
        period += steps[i].hold + steps[i].play;
    }
    float into = fmodf(screen - (float)stutter->from.screen, (float)period);
    for (uint32_t i = 0; i < stutter->pattern.count && into >= 0; i++) {
        if (into < (float)steps[i].hold) {
            return roundf(screen - into);
        }
        into -= (float)(steps[i].hold + steps[i].play);
    }
    return screen;
}

const KilnBlock kiln_time_stutter = {
    .name = "time.stutter",
    .id = 32,
    .summary = "Holds each pose for a few ticks, so that the bodies move in steps.",
    .known_as = "frame hold, on twos, step printing, stop motion, low frame rate, choppy",
    .details = "After each hold the bodies jump to where they would have been, so the film is no "
               "longer and no cue moves. Rounds, sparks and sound go on smoothly. A pose that "
               "comes during a hold is never seen: to show a blow land, open or close the window "
               "on its cue.",
    FILM_LOOK,
    .params = &StutterParams_type,
    .most = 8,
    .sentence = "from {from} until {until}, {pattern}",
    FILM_HOOKS(.retime = stutter_retime),
};
