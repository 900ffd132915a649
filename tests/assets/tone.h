// Makes tones, and measures them.
#ifndef KILN_TESTS_ASSETS_TONE_H
#define KILN_TESTS_ASSETS_TONE_H

#include "support/test.h"

#include "import/sound/audio.h"

// A sine that starts at zero, the same in every channel.
Audio tone_make(KilnArena *arena, Audio shape, double hertz, double amplitude);

// Of the first channel between two frames, from the times at which it rises through zero.
double tone_pitch(Audio audio, size_t from, size_t to);

// The largest sample, and the largest second difference, of one channel between two frames.
double tone_peak(Audio audio, size_t channel, size_t from, size_t to);
double tone_sharpest_bend(Audio audio, size_t channel, size_t from, size_t to);

#endif
