#include "tone.h"

#include <math.h>

Audio tone_make(KilnArena *arena, Audio shape, double hertz, double amplitude) {
    shape.samples = KILN_NEW(arena, float, shape.frames *shape.channels);
    for (size_t frame = 0; frame < shape.frames; frame++) {
        for (size_t channel = 0; channel < shape.channels; channel++) {
            shape.samples[frame * shape.channels + channel] =
                (float)(amplitude * sin(2 * M_PI * hertz * (double)frame / shape.rate));
        }
    }
    return shape;
}

static double sample_at(Audio audio, size_t frame, size_t channel) {
    return audio.samples[frame % audio.frames * audio.channels + channel];
}

double tone_pitch(Audio audio, size_t from, size_t to) {
    double first = 0;
    double last = 0;
    int rises = 0;
    for (size_t i = from; i + 1 < to; i++) {
        double before = sample_at(audio, i, 0);
        double after = sample_at(audio, i + 1, 0);
        if (before < 0 && after >= 0) {
            last = (double)i + before / (before - after);
            first = rises++ ? first : last;
        }
    }
    assert_true(rises > 2);
    return (rises - 1) * (double)audio.rate / (last - first);
}

double tone_peak(Audio audio, size_t channel, size_t from, size_t to) {
    double peak = 0;
    for (size_t i = from; i < to; i++) {
        peak = fmax(peak, fabs(sample_at(audio, i, channel)));
    }
    return peak;
}

double tone_sharpest_bend(Audio audio, size_t channel, size_t from, size_t to) {
    double sharpest = 0;
    for (size_t i = from; i + 2 < to; i++) {
        sharpest =
            fmax(sharpest, fabs(sample_at(audio, i, channel) + sample_at(audio, i + 2, channel) -
                                2 * sample_at(audio, i + 1, channel)));
    }
    return sharpest;
}
