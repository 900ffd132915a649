// Changes a sound's rate, and keeps its pitch and its length.
#include "author/diagnostics.h"
#include "import/sound/audio.h"

#include <math.h>
#include <samplerate.h>
#include <string.h>

// On each side, in frames at the lower of the two rates. The filter reaches less far than this.
enum { MARGIN = 256 };

static Audio with_margins(Audio audio, size_t margin, bool loop, KilnArena *arena) {
    Audio wider = audio;
    wider.frames += 2 * margin;
    wider.samples = KILN_NEW(arena, float, wider.frames *audio.channels);
    size_t first = audio.frames - margin % audio.frames;
    for (size_t i = 0; i < wider.frames; i++) {
        if (loop || (i >= margin && i < margin + audio.frames)) {
            memcpy(&wider.samples[i * audio.channels],
                   &audio.samples[(first + i) % audio.frames * audio.channels],
                   audio.channels * sizeof(float));
        }
    }
    return wider;
}

Audio audio_resample(Audio audio, uint32_t rate, bool loop, KilnArena *arena) {
    if (audio.rate == rate) {
        return audio;
    }
    double ratio = (double)rate / audio.rate;
    size_t frames = (size_t)fmax(1, round((double)audio.frames * ratio));

    // A loop is stretched by a part of a frame, so that it still ends where it begins.
    ratio = loop ? (double)frames / (double)audio.frames : ratio;
    size_t margin = (size_t)ceil(MARGIN / fmin(1, ratio));
    size_t skipped = (size_t)round((double)margin * ratio);
    Audio input = with_margins(audio, margin, loop, arena);
    SRC_DATA data = {.data_in = input.samples,
                     .data_out = KILN_NEW(arena, float, (skipped + frames) * audio.channels),
                     .input_frames = (long)input.frames,
                     .output_frames = (long)(skipped + frames),
                     .src_ratio = ratio};

    // Every ratio between the rates that are read is one that it can do.
    if (src_simple(&data, SRC_SINC_MEDIUM_QUALITY, (int)audio.channels) != 0) {
        exit_out_of_memory();
    }
    return (Audio){data.data_out + skipped * audio.channels, frames, audio.channels, rate};
}
