// Sound rendered with no device: through a mixer, into a WAV file, and measured on the way.
#ifndef KILN_STUDIO_PREVIEW_SOUNDTRACK_H
#define KILN_STUDIO_PREVIEW_SOUNDTRACK_H

#include "studio/assets/clips.h"

#include <ebur128.h>

typedef struct Soundtrack {
    Call *call;
    KilnMixer *mixer;
    Clips *clips;
    FILE *file;
    KilnTicks ticks; // Written so far.

    // Since it was last measured.
    ebur128_state *meter;
    KilnTicks measured_ticks;
    float peak;
    double loudest;
} Soundtrack;

// Reports a failure and returns false. Close it either way, and do not move it until then.
bool soundtrack_open(Soundtrack *track, Call *call, const Content *content, const char *file);

// Reports a failure and returns false, as it does when the command has already failed.
bool soundtrack_close(Soundtrack *track);

// Writes a tick of what the mixer is playing.
void soundtrack_tick(Soundtrack *track);

// Writes the last of what was playing and then silence, and leaves it out of the figures.
void soundtrack_pause(Soundtrack *track, KilnTicks ticks);

// The figures of what has been written since the last call. They are added to the command's text
// under this name.
json_t *soundtrack_measure(Soundtrack *track, const char *name);

#endif
