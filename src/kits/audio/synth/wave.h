// The raw material of a synth: tones with no aliasing, and noises.
#ifndef KILN_KITS_AUDIO_SYNTH_WAVE_H
#define KILN_KITS_AUDIO_SYNTH_WAVE_H

#include "base/dsp.h"
#include "kiln/type.h"

#define WAVES(V) \
    V(WAVE_SINE, "sine", "A pure tone.") \
    V(WAVE_TRIANGLE, "triangle", "A soft, hollow tone.") \
    V(WAVE_SQUARE, "square", "A hollow tone, or with a small `width` a nasal one.") \
    V(WAVE_SAW, "saw", "A bright, buzzing tone.") \
    V(WAVE_WHITE, "white", "A hiss.") \
    V(WAVE_PINK, "pink", "A rush, with as much in each octave.") \
    V(WAVE_BROWN, "brown", "A rumble.") \
    V(WAVE_CRACKLE, "crackle", "Pops, at random.")
KILN_ENUM(Wave, WAVES);

enum { PINK_POLES = 3 };

typedef struct Oscillator {
    float phase;    // In turns.
    uint32_t noise; // Any value seeds it.
    float memory[PINK_POLES];
} Oscillator;

// `pitch` is a tone's cycles a second, or a crackle's pops. `width` is a square's.
typedef struct WaveShape {
    Wave wave;
    float pitch, width;
    float rate; // Frames a second.
} WaveShape;

// Writes frames that peak near 1.
void kiln_wave_fill(Oscillator *oscillator, WaveShape shape, float *samples, uint32_t frames);

#endif
