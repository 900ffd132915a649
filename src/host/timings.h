// The time that each phase of a frame takes, and the overlay that shows it.
#ifndef KILN_HOST_TIMINGS_H
#define KILN_HOST_TIMINGS_H

#include "kiln/draw.h"

#include <jansson.h>

typedef enum Phase {
    PHASE_INPUT,
    PHASE_RELOAD,
    PHASE_SIMULATE,
    PHASE_DRAW,
    PHASE_RENDER,
    PHASE_PRESENT,
    PHASE_SOUND, // On a thread of its own.
    PHASE_COUNT,
} Phase;

// In seconds.
typedef struct PhaseTimes {
    double sums[PHASE_COUNT], worsts[PHASE_COUNT];
    double elapsed;
    uint64_t frames;
} PhaseTimes;

typedef struct Timings {
    double mark;
    PhaseTimes whole;    // Since the start.
    PhaseTimes gathered; // Since the overlay last changed.
    PhaseTimes shown;
} Timings;

// On a clock that never goes back.
double timings_now(void);
void timings_wait_until(double time);

void timings_begin_frame(Timings *timings, double elapsed);
void timings_add(Timings *timings, Phase phase, double seconds);

// Gives a phase the time since the frame began or the last phase ended.
void timings_end_phase(Timings *timings, Phase phase);

// `footnote` says what drew the frame.
void timings_draw(const Timings *timings, const char *footnote, KilnPoint size, KilnDrawList *list);

// Each phase's mean and worst, in milliseconds a frame. The caller owns it.
json_t *timings_to_json(const Timings *timings);

#endif
