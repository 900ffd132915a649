// The arithmetic of sound: pitch, level, pan and filters. Unlike the C library's functions, these
// give the same results on every platform.
#ifndef KILN_BASE_DSP_H
#define KILN_BASE_DSP_H

#include "kiln/paint.h"

#define KILN_FLAT_Q 0.7071F // The most resonance that a filter can have with no peak.

// Two to a power, to a float's precision. The power is kept within 100 of zero.
float kiln_exp2(float power);

// Of a number above zero.
float kiln_log2(float value);

static inline float kiln_from_semitones(float semitones) {
    return kiln_exp2(semitones / 12);
}

static inline float kiln_from_decibels(float decibels) {
    return kiln_exp2(decibels / 6.0206F);
}

// In hertz. Keys are numbered as in MIDI: middle C is 60, and the A above it is 440 Hz.
static inline float kiln_key_pitch(float key) {
    return 440 * kiln_from_semitones(key - 69);
}

// The gains of the left and right channels, as x and y: of constant power, and both 1 at centre.
KilnPoint kiln_pan_gains(float pan);

// A two-pole state-variable filter, integrated by trapezoids, which stays stable however fast it
// is swept.
typedef struct KilnTuning {
    float gain, damping, feedback;
} KilnTuning;

typedef struct KilnFilter {
    float band, low;
} KilnFilter;

typedef struct KilnBands {
    float low, band, high; // `band` peaks at the level of the input.
} KilnBands;

// `cutoff` is a share of the sample rate.
KilnTuning kiln_filter_tune(float cutoff, float q);

static inline KilnBands kiln_filter_step(KilnFilter *filter, KilnTuning tuning, float input) {
    float high =
        (input - (tuning.damping + tuning.gain) * filter->band - filter->low) * tuning.feedback;
    float band = filter->band + tuning.gain * high;
    float low = filter->low + tuning.gain * band;
    *filter = (KilnFilter){2 * band - filter->band, 2 * low - filter->low};
    return (KilnBands){low, band * tuning.damping, high};
}

// Zero for what is far too small to hear. Left to decay, it would become subnormal, and slow.
static inline float kiln_flush(float value) {
    return value > 1e-15F || value < -1e-15F ? value : 0;
}

static inline void kiln_filter_flush(KilnFilter *filter) {
    *filter = (KilnFilter){kiln_flush(filter->band), kiln_flush(filter->low)};
}

#endif
