#include "studio/preview/soundtrack.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    RATE = 48000,
    CHANNELS = 2,
    TICK_FRAMES = RATE / KILN_TICK_RATE,
    SAMPLE_BYTES = 2,
    FRAME_BYTES = CHANNELS * SAMPLE_BYTES,
    METER_TICKS = 3, // Between readings of the last 400 ms.
};

// Least significant byte first. Gives what follows it.
static uint8_t *put(uint8_t *to, uint32_t number, int size) {
    for (int i = 0; i < size; i++) {
        *to++ = (uint8_t)(number >> 8 * i);
    }
    return to;
}

static uint8_t *put_text(uint8_t *to, const char *text) {
    while (*text) {
        *to++ = (uint8_t)*text++;
    }
    return to;
}

// A reader takes the largest size to mean "until the end", which serves for a pipe.
static void write_header(FILE *file, uint32_t size) {
    enum { HEADER_BYTES = 44, FORMAT_BYTES = 16, WHOLE_NUMBERS = 1 };
    uint8_t header[HEADER_BYTES];
    uint8_t *next = put(put_text(header, "RIFF"), size + HEADER_BYTES - 8, 4);
    next = put(put_text(next, "WAVEfmt "), FORMAT_BYTES, 4);
    next = put(put(next, WHOLE_NUMBERS, 2), CHANNELS, 2);
    next = put(put(next, RATE, 4), RATE * FRAME_BYTES, 4);
    next = put(put(next, FRAME_BYTES, 2), 8 * SAMPLE_BYTES, 2);
    put(put_text(next, "data"), size, 4);
    fwrite(header, 1, sizeof header, file);
}

static bool reset_meter(Soundtrack *track) {
    if (track->meter) {
        ebur128_destroy(&track->meter);
    }
    track->meter = ebur128_init(CHANNELS, RATE, EBUR128_MODE_I);
    track->measured_ticks = 0;
    track->peak = 0;
    track->loudest = -INFINITY;
    return track->meter ||
           call_fail(track->call, "render-failed", NULL, "no memory to measure the sound");
}

static bool fail_to_write(Call *call) {
    return call_fail(call, "unwritable", "Check the folder, and that its disk has room.",
                     "cannot write the sound: %s", strerror(errno));
}

bool soundtrack_open(Soundtrack *track, Call *call, const Content *content, const char *file) {
    *track = (Soundtrack){call, .clips = clips_load(call, content, NULL)};
    KilnMixerDesc desc = {.rate = RATE, .samples = clips_host(&track->clips)};
    KilnError error;
    if (kiln_mixer_create(&desc, &track->mixer, &error) != KILN_OK) {
        return call_fail(call, "render-failed", NULL, "%s", error.message);
    }
    track->file = fopen(file, "wb");
    if (!track->file) {
        return fail_to_write(call);
    }
    write_header(track->file, INT32_MAX / FRAME_BYTES * FRAME_BYTES);
    return reset_meter(track);
}

bool soundtrack_close(Soundtrack *track) {
    bool written = true;
    if (track->file) {
        written = fflush(track->file) == 0 && !ferror(track->file);
        if (written && fseek(track->file, 0, SEEK_SET) == 0) {
            write_header(track->file, (uint32_t)track->ticks * TICK_FRAMES * FRAME_BYTES);
        }
        written &= fclose(track->file) == 0;
    }
    if (!written && !track->call->failed) {
        fail_to_write(track->call);
    }
    if (track->meter) {
        ebur128_destroy(&track->meter);
    }
    kiln_mixer_destroy(track->mixer);
    clips_release(track->clips);
    return !track->call->failed;
}

static void read_meter(Soundtrack *track) {
    double loudness = -INFINITY;
    ebur128_loudness_momentary(track->meter, &loudness);
    track->loudest = fmax(track->loudest, loudness);
}

void soundtrack_tick(Soundtrack *track) {
    float samples[TICK_FRAMES * CHANNELS];
    uint8_t bytes[TICK_FRAMES * FRAME_BYTES];
    kiln_mixer_render(track->mixer, samples, TICK_FRAMES);
    for (size_t i = 0; i < KILN_COUNT(samples); i++) {
        put(bytes + i * SAMPLE_BYTES, (uint32_t)lrintf(samples[i] * INT16_MAX), SAMPLE_BYTES);
        track->peak = fmaxf(track->peak, fabsf(samples[i]));
    }
    fwrite(bytes, 1, sizeof bytes, track->file);
    track->ticks++;
    ebur128_add_frames_float(track->meter, samples, TICK_FRAMES);
    if (++track->measured_ticks % METER_TICKS == 0) {
        read_meter(track);
    }
}

void soundtrack_pause(Soundtrack *track, KilnTicks ticks) {
    for (KilnTicks tick = 0; tick < ticks; tick++) {
        soundtrack_tick(track);
    }
    reset_meter(track);
}

// Silence has no level.
static json_t *level(double decibels) {
    return isfinite(decibels) ? json_real(round(decibels * 10) / 10) : json_null();
}

static json_t *seconds(KilnTicks ticks) {
    return json_real(round(ticks * 1000.0 / KILN_TICK_RATE) / 1000);
}

json_t *soundtrack_measure(Soundtrack *track, const char *name) {
    // A loudness needs 400 ms of sound. What is shorter counts as if silence came before it.
    double loudness = -INFINITY;
    ebur128_loudness_global(track->meter, &loudness);
    read_meter(track);
    loudness = isfinite(loudness) ? loudness : track->loudest;
    double peak = 20 * log10((double)track->peak);
    fprintf(track->call->text, "%-16s %7.2f s  ", name,
            (double)track->measured_ticks / KILN_TICK_RATE);
    if (track->peak > 0) {
        fprintf(track->call->text, "peak %5.1f dB  loudness %5.1f LUFS  loudest %5.1f LUFS\n", peak,
                loudness, track->loudest);
    } else {
        fputs("silent\n", track->call->text);
    }
    json_t *figures =
        json_pack("{so so so so so}", "start", seconds(track->ticks - track->measured_ticks),
                  "length", seconds(track->measured_ticks), "peak", level(peak), "loudness",
                  level(loudness), "loudest", level(track->loudest));
    reset_meter(track);
    return figures;
}
