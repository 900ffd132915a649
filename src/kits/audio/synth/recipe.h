// A synth's recipe, and one layer of it as it plays.
#ifndef KILN_KITS_AUDIO_SYNTH_RECIPE_H
#define KILN_KITS_AUDIO_SYNTH_RECIPE_H

#include "kiln/block.h"
#include "kits/audio/synth/wave.h"

enum { MOST_LAYERS = 8 };

#define FILTERS(V) \
    V(FILTER_NONE, "none", "Leaves it as it is.") \
    V(FILTER_LOW, "low", "Keeps what is below the cutoff.") \
    V(FILTER_HIGH, "high", "Keeps what is above it.") \
    V(FILTER_BAND, "band", "Keeps what is near it.")
KILN_ENUM(FilterKind, FILTERS);

#define TONES \
    (KILN_KIND(WAVE_SINE) | KILN_KIND(WAVE_TRIANGLE) | KILN_KIND(WAVE_SQUARE) | KILN_KIND(WAVE_SAW))
#define IN_SECONDS .unit = KILN_UNIT_DURATION, .max = "60s"

#define LAYER(F, R) \
    F(R, 1, Wave, wave, "What it is made of.", .def = "sine") \
    F(R, 2, KilnFix, pitch, "Where it starts.", .unit = KILN_UNIT_FREQUENCY, .def = "440Hz", \
      .only = TONES) \
    F(R, 3, KilnOptionalFix, to, "The pitch that it glides to.", .unit = KILN_UNIT_FREQUENCY, \
      .only = TONES) \
    F(R, 4, KilnFix, width, "The share of each cycle that is high.", .min = "5%", .max = "50%", \
      .def = "50%", .only = KILN_KIND(WAVE_SQUARE)) \
    F(R, 5, KilnFix, density, "How many pops there are a second.", .unit = KILN_UNIT_FREQUENCY, \
      .min = "1Hz", .max = "2kHz", .def = "30Hz", .only = KILN_KIND(WAVE_CRACKLE)) \
    F(R, 6, KilnFix, level, "How loud it is beside the others.", .unit = KILN_UNIT_LEVEL, \
      .def = "0dB") \
    F(R, 7, KilnFix, pan, "-100% is left.", .min = "-100%", .def = "0%") \
    F(R, 8, KilnFix, delay, "The wait before it is struck.", IN_SECONDS, .def = "0s") \
    F(R, 9, KilnFix, attack, "The time that it takes to rise.", IN_SECONDS, .min = "1ms", \
      .def = "2ms") \
    F(R, 10, KilnFix, hold, "The time that it then stays at its peak.", IN_SECONDS, .def = "0s") \
    F(R, 11, KilnFix, decay, "The time that it then takes to fall, fast at first.", IN_SECONDS, \
      .min = "1ms", .def = "0.3s") \
    F(R, 12, KilnFix, sustain, "What it falls to, and stays at until it is let go.", .def = "0%") \
    F(R, 13, KilnFix, release, "The time that it takes to die once it is let go.", IN_SECONDS, \
      .min = "5ms", .def = "0.1s") \
    F(R, 14, KilnOptionalFix, every, "It is struck again after this long.", IN_SECONDS, \
      .min = "10ms") \
    F(R, 15, KilnInt, times, "How often it is struck in all. 0 is until it is let go.", \
      .min = "0", .max = "100", .def = "0") \
    F(R, 16, KilnFix, scatter, "How uneven the waits are, and how much softer a strike may be.", \
      .max = "90%", .def = "0%") \
    F(R, 17, KilnFix, spread, "Each strike is higher or lower by up to this.", \
      .unit = KILN_UNIT_INTERVAL, .def = "0st") \
    F(R, 18, KilnFix, drive, "Squashes its peaks, before the filter, which thickens it.", \
      .def = "0%") \
    F(R, 19, FilterKind, filter, "Which part of it is kept, at 12 dB an octave.", .def = "none") \
    F(R, 20, KilnFix, cutoff, "Where the filter starts.", .unit = KILN_UNIT_FREQUENCY, \
      .def = "1kHz") \
    F(R, 21, KilnOptionalFix, sweep, "The cutoff that it glides to.", .unit = KILN_UNIT_FREQUENCY) \
    F(R, 22, KilnFix, resonance, "How much the filter rings.", .def = "0%") \
    F(R, 23, KilnFix, glide, "The time from each strike that `to` and `sweep` take.", IN_SECONDS, \
      .min = "1ms", .def = "0.1s") \
    F(R, 24, KilnFix, wobble, "The rate of `vibrato`, `tremolo` and `wah`.", \
      .unit = KILN_UNIT_FREQUENCY, .min = "0.05Hz", .max = "100Hz", .def = "5Hz") \
    F(R, 25, KilnBool, wander, "The wobble drifts at random, as wind does.", .def = "false") \
    F(R, 26, KilnFix, vibrato, "How far the pitch wobbles each way.", .unit = KILN_UNIT_INTERVAL, \
      .def = "0st", .only = TONES) \
    F(R, 27, KilnFix, tremolo, "The share of its level that the wobble takes away.", .def = "0%") \
    F(R, 28, KilnFix, wah, "How far the cutoff wobbles each way.", .unit = KILN_UNIT_INTERVAL, \
      .def = "0st")
KILN_RECORD(Layer, LAYER);
KILN_LIST(Layers, Layer);

static inline bool kiln_layer_is_tone(const Layer *layer) {
    return KILN_KIND(layer->wave) & TONES;
}

// It goes on until it is let go.
static inline bool kiln_layer_is_endless(const Layer *layer) {
    return layer->sustain > 0 || (layer->every.given && layer->times == 0);
}

// The most seconds that it can take to rise and fall, as often as it is to be struck.
float kiln_layer_length(const Layer *layer);

typedef struct LayerPlay {
    Oscillator oscillator;
    KilnFilter filter;
    float clock;                     // Seconds since the last strike. Negative before the first.
    float wait;                      // From that strike to the next.
    int32_t strikes;                 // So far.
    float from, strength, semitones; // Of this strike: where it rose from, and to, and its spread.
    float envelope;
    float gain;                // As the last frames left it.
    float wobble;              // In turns.
    float wandered, wandering; // The last random height, and the next.
} LayerPlay;

// What all the layers of a playing share, for a few frames.
typedef struct Stretch {
    uint32_t frames;
    float rate;       // Frames a second.
    float seconds;    // Of the recipe's own time that they take.
    float transposed; // Multiplies every frequency.
    float gain;
    float released; // Seconds since it was let go, at their end. Negative while it is held.
    KilnRandom *random;
} Stretch;

void kiln_layer_start(LayerPlay *play, const Layer *layer, float offset, KilnRandom *random);

// Adds its frames. False once it has no more.
bool kiln_layer_render(LayerPlay *play, const Layer *layer, const Stretch *stretch, float *left,
                       float *right);

#endif
