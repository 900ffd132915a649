// Sound in memory, and the work that importing does on it. With no memory, these end the process.
#ifndef KILN_IMPORT_SOUND_AUDIO_H
#define KILN_IMPORT_SOUND_AUDIO_H

#include "kiln/core.h"

typedef struct Audio {
    float *samples; // Frame by frame. Full scale is 1.
    size_t frames;
    size_t channels; // 1 or 2.
    uint32_t rate;
} Audio;

typedef struct Loudness {
    double integrated; // In LUFS. Minus infinity below the gate of -70.
    double peak;       // The true peak, in decibels from full scale.
} Loudness;

// A sound too short to fill the 400 ms that are measured at once is followed by silence, as it is
// when heard. A loop is followed by itself. Mono counts as coming from both speakers.
Loudness audio_measure(Audio audio, bool loop);

void audio_amplify(Audio audio, double decibels);

// As long as it was, to the nearest frame. A loop's ends are filtered as the neighbours they are.
Audio audio_resample(Audio audio, uint32_t rate, bool loop, KilnArena *arena);

// Whether going from its end to its start is a sharper jolt than any near it.
bool audio_seam_clicks(Audio audio);

// Bends its last moments to lead into its start, which is not touched. It keeps its length, and so
// its tempo.
void audio_mend_seam(Audio audio, KilnArena *arena);

// An Ogg Vorbis file. The same audio always gives the same bytes.
KilnBytes audio_encode(Audio audio, KilnArena *arena);

#endif
