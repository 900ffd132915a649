// Finds and mends the click where a loop's end meets its start.
#include "import/sound/audio.h"

#include <math.h>
#include <string.h>

enum {
    NEARBY_MILLISECONDS = 25, // On each side of the seam.
    BLEND_MILLISECONDS = 10,
    STUDIED_FRAMES = 4096, // Of the start, to learn how it would have begun.
    ORDER = 32,            // Frames that each predicted one is worked out from.
};

#define FAINTEST_CLICK 0.002F // Of the loudest sample.
#define CLICK_FACTOR 1.5F     // Times the sharpest bend nearby.

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// `frame` may be in the second time round.
static float *sample_at(Audio audio, size_t frame, size_t channel) {
    frame -= frame < audio.frames ? 0 : audio.frames;
    return &audio.samples[frame * audio.channels + channel];
}

// The second difference, which a jump makes large in the frames on both sides of it.
static float bend_at(Audio audio, size_t frame, size_t channel) {
    return fabsf(*sample_at(audio, frame + audio.frames - 1, channel) -
                 2 * *sample_at(audio, frame, channel) + *sample_at(audio, frame + 1, channel));
}

static bool channel_clicks(Audio audio, size_t channel) {
    size_t last = audio.frames - 1;
    size_t reach = smaller((size_t)audio.rate * NEARBY_MILLISECONDS / 1000, last / 2);
    float nearby = 0;
    for (size_t i = 1; i <= reach; i++) {
        nearby =
            fmaxf(nearby, fmaxf(bend_at(audio, i, channel), bend_at(audio, last - i, channel)));
    }
    float loudest = 0;
    for (size_t i = 0; i <= last; i++) {
        loudest = fmaxf(loudest, fabsf(*sample_at(audio, i, channel)));
    }
    float seam = fmaxf(bend_at(audio, 0, channel), bend_at(audio, last, channel));
    return seam > FAINTEST_CLICK * loudest && seam > CLICK_FACTOR * nearby;
}

bool audio_seam_clicks(Audio audio) {
    return channel_clicks(audio, 0) || channel_clicks(audio, audio.channels - 1);
}

// Burg's method. Its filter never grows without bound, and predicts backwards as well as forwards.
// `forward` and `backward` both start as the samples, and end as what could not be predicted.
static void fit_predictor(double *forward, double *backward, size_t count,
                          double filter[ORDER + 1]) {
    filter[0] = 1;
    for (size_t order = 1; order <= ORDER && order < count; order++) {
        double product = 0;
        double energy = 0;
        for (size_t i = order; i < count; i++) {
            product += forward[i] * backward[i - 1];
            energy += forward[i] * forward[i] + backward[i - 1] * backward[i - 1];
        }
        double reflection = energy > 0 ? -2 * product / energy : 0;
        double before[ORDER + 1];
        memcpy(before, filter, sizeof before);
        for (size_t i = 1; i <= order; i++) {
            filter[i] += reflection * before[order - i];
        }
        for (size_t i = count - 1; i >= order; i--) {
            backward[i] = backward[i - 1] + reflection * forward[i];
            forward[i] += reflection * backward[i - 1];
        }
    }
}

// The `count` samples that would have come before the start.
static const double *predict_lead_in(Audio audio, size_t channel, size_t count, KilnArena *arena) {
    size_t studied = smaller(STUDIED_FRAMES, audio.frames);
    double *line = KILN_NEW(arena, double, count + studied + ORDER);
    for (size_t i = 0; i < studied; i++) {
        line[count + i] = *sample_at(audio, i, channel);
    }
    double filter[ORDER + 1] = {0};
    fit_predictor(kiln_arena_copy(arena, line + count, studied * sizeof *line),
                  kiln_arena_copy(arena, line + count, studied * sizeof *line), studied, filter);
    for (size_t i = count; i-- > 0;) {
        for (size_t lag = 1; lag <= ORDER; lag++) {
            line[i] -= filter[lag] * line[i + lag];
        }
    }
    return line;
}

void audio_mend_seam(Audio audio, KilnArena *arena) {
    size_t count = smaller((size_t)audio.rate * BLEND_MILLISECONDS / 1000, audio.frames / 2);
    for (size_t channel = 0; channel < audio.channels; channel++) {
        double loudest = 0;
        for (size_t i = 0; i < audio.frames; i++) {
            loudest = fmax(loudest, fabsf(*sample_at(audio, i, channel)));
        }
        const double *lead_in = predict_lead_in(audio, channel, count, arena);

        // A sound that dies away would seem to have been ever louder before it began.
        double scale = 1;
        for (size_t i = count; i-- > 0;) {
            scale = fabs(lead_in[i]) * scale > loudest ? loudest / fabs(lead_in[i]) : scale;
            float *sample = sample_at(audio, audio.frames - count + i, channel);
            double share = (1 - cos(M_PI * (double)(i + 1) / (double)count)) / 2;
            *sample += (float)(share * (scale * lead_in[i] - *sample));
        }
    }
}
