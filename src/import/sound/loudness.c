// Measures loudness and true peak as ITU-R BS.1770 has them.
#include "author/diagnostics.h"
#include "import/sound/audio.h"

#include <ebur128.h>
#include <math.h>

// Loudness is read in blocks of four steps, one step apart.
enum { STEPS_PER_SECOND = 10, STEPS_PER_BLOCK = 4, SILENT_FRAMES = 256 };

// Enough to carry the last frame through the filter that finds peaks between frames.
enum { PEAK_FILTER_FRAMES = 32 };

static void add(ebur128_state *meter, Audio audio, size_t frames) {
    while (frames > 0) {
        size_t part = frames < audio.frames ? frames : audio.frames;
        ebur128_add_frames_float(meter, audio.samples, part);
        frames -= part;
    }
}

Loudness audio_measure(Audio audio, bool loop) {
    ebur128_state *meter =
        ebur128_init((unsigned)audio.channels, audio.rate, EBUR128_MODE_I | EBUR128_MODE_TRUE_PEAK);
    if (!meter) {
        exit_out_of_memory();
    }
    if (audio.channels == 1) {
        ebur128_set_channel(meter, 0, EBUR128_DUAL_MONO);
    }
    size_t step = (audio.rate + STEPS_PER_SECOND / 2) / STEPS_PER_SECOND;
    size_t steps = (audio.frames + step - 1) / step;
    size_t padding = (steps < STEPS_PER_BLOCK ? STEPS_PER_BLOCK : steps) * step - audio.frames;
    float zeros[2 * SILENT_FRAMES] = {0};
    add(meter, audio, audio.frames);
    add(meter, loop ? audio : (Audio){zeros, SILENT_FRAMES}, padding + PEAK_FILTER_FRAMES);

    Loudness level = {0};
    double highest = 0;
    ebur128_loudness_global(meter, &level.integrated);
    for (unsigned channel = 0; channel < audio.channels; channel++) {
        double peak = 0;
        ebur128_true_peak(meter, channel, &peak);
        highest = fmax(highest, peak);
    }
    level.peak = 20 * log10(highest);
    ebur128_destroy(&meter);
    return level;
}

void audio_amplify(Audio audio, double decibels) {
    float gain = (float)pow(10, decibels / 20);
    for (size_t i = 0; i < audio.frames * audio.channels; i++) {
        audio.samples[i] *= gain;
    }
}
