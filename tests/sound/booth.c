#include "booth.h"

#include "audio/limiter.h"

#include <math.h>

enum { MOST_FRAMES = BOOTH_SECONDS * 48000, LATENCY = KILN_LOOK_AHEAD * KILN_VOICE_FRAMES };

static Gallery *gallery;
static KilnMixer *mixer;
static float tape[2 * MOST_FRAMES];
static uint32_t recorded;
static double rate;
static KilnTicks last_tick;

KilnMixer *booth_restart(KilnMixerDesc desc) {
    kiln_mixer_destroy(mixer);
    assert_int_equal(kiln_mixer_create(&desc, &mixer, NULL), KILN_OK);
    recorded = 0;
    last_tick = 0;
    rate = desc.rate ? desc.rate : 48000;
    return mixer;
}

KilnMixer *booth_open(Blocks blocks, KilnMixerDesc desc) {
    gallery = gallery_open(blocks, SHOWN());
    return booth_restart(desc);
}

int booth_close(void **state) {
    kiln_mixer_destroy(mixer);
    mixer = NULL;
    return gallery_close(state);
}

KilnSound booth_sound(const char *id) {
    const KilnDocument *document = gallery->scene->document;
    uint32_t index = 0;
    while (strcmp(document->nodes[index].id, id) != 0) {
        assert_true(++index < document->node_count);
    }
    return (KilnSound){&document->nodes[index], .volume = 1, .tick = last_tick, .source = index};
}

KilnSound booth_loop(const char *id) {
    KilnSound sound = booth_sound(id);
    sound.loop = true;
    return sound;
}

void booth_record_frames(uint32_t frames) {
    assert_true(recorded + frames <= MOST_FRAMES);
    kiln_mixer_render(mixer, &tape[2 * (size_t)recorded], frames);
    recorded += frames;
}

void booth_record(double seconds) {
    booth_record_frames((uint32_t)lround(seconds * rate));
}

void booth_hear_all(double seconds, const KilnSound *sounds, size_t count) {
    KilnSoundList list = {.tick = last_tick++};
    for (; list.count < count; list.count++) {
        list.items[list.count] = sounds[list.count];
    }
    kiln_mixer_hear(mixer, &list);
    booth_record(seconds);
}

void booth_run_to(KilnTicks tick) {
    for (; last_tick < tick; last_tick++) {
        gallery_run_to(last_tick);
        KilnSoundList list = gallery_listen();
        kiln_mixer_hear(mixer, &list);
        booth_record(1.0 / KILN_TICK_RATE);
    }
}

const float *tape_samples(uint32_t *frames) {
    *frames = recorded;
    return tape;
}

uint64_t tape_hash(void) {
    return kiln_hash_bytes(KILN_HASH_START, tape, 2 * sizeof *tape * recorded);
}

static size_t frame_at(double seconds) {
    return (size_t)fmin(round(seconds * rate) + LATENCY, recorded);
}

static double left(size_t frame) {
    return tape[2 * frame];
}

static double decibels(double amplitude) {
    return 20 * log10(fmax(amplitude, 1e-10));
}

double tape_peak(double from, double to) {
    double peak = 0;
    for (size_t i = 2 * frame_at(from); i < 2 * frame_at(to); i++) {
        assert_true(isfinite(tape[i]));
        peak = fmax(peak, fabsf(tape[i]));
    }
    return peak;
}

double tape_level(int side, double from, double to) {
    double sum = 0;
    assert_true(frame_at(from) < frame_at(to));
    for (size_t i = frame_at(from); i < frame_at(to); i++) {
        sum += pow(tape[2 * i + (size_t)side], 2);
    }
    return decibels(sqrt(sum / (double)(frame_at(to) - frame_at(from))));
}

double tape_mean(double from, double to) {
    double sum = 0;
    for (size_t i = frame_at(from); i < frame_at(to); i++) {
        sum += left(i);
    }
    return sum / (double)(frame_at(to) - frame_at(from));
}

double tape_end(void) {
    size_t end = recorded;
    while (end > LATENCY && fabs(left(end - 1)) < 1e-4) {
        end--;
    }
    return ((double)end - LATENCY) / rate;
}

// Through a Hann window squared, whose mean is 3/8, so that other frequencies hardly leak in.
double tape_tone(double hertz, double from, double to) {
    size_t first = frame_at(from);
    size_t count = frame_at(to) - first;
    double real = 0;
    double imaginary = 0;
    for (size_t i = 0; i < count; i++) {
        double sample = left(first + i) * pow(sin(M_PI * (double)i / (double)count), 4);
        real += sample * cos(2 * M_PI * hertz * (double)i / rate);
        imaginary += sample * sin(2 * M_PI * hertz * (double)i / rate);
    }
    return decibels(hypot(real, imaginary) * 2 / (0.375 * (double)count));
}

double tape_cents(double hertz, double from, double to) {
    double first = 0;
    double last = 0;
    int crossings = 0;
    for (size_t i = frame_at(from) + 1; i < frame_at(to); i++) {
        if (left(i - 1) < 0 && left(i) >= 0) {
            last = (double)i - left(i) / (left(i) - left(i - 1));
            first = crossings++ ? first : last;
        }
    }
    assert_true(crossings > 1);
    return 1200 * log2((crossings - 1) * rate / (last - first) / hertz);
}

double tape_sharpest(void) {
    double sharpest = 0;
    for (size_t i = 2; i < recorded; i++) {
        sharpest = fmax(sharpest, fabs(left(i) - 2 * left(i - 1) + left(i - 2)));
    }
    assert_true(tape_peak(0, BOOTH_SECONDS) > 0);
    return sharpest / tape_peak(0, BOOTH_SECONDS);
}

// A fast Fourier transform in place, by halving in frequency. Its bins are left in the order of
// their indices with the bits reversed.
static void transform(double *real, double *imaginary, size_t count) {
    for (size_t half = count / 2; half > 0; half /= 2) {
        for (size_t k = 0; k < half; k++) {
            double cosine = cos(M_PI * (double)k / (double)half);
            double sine = -sin(M_PI * (double)k / (double)half);
            for (size_t i = k; i < count; i += 2 * half) {
                double x = real[i] - real[i + half];
                double y = imaginary[i] - imaginary[i + half];
                real[i] += real[i + half];
                imaginary[i] += imaginary[i + half];
                real[i + half] = x * cosine - y * sine;
                imaginary[i + half] = x * sine + y * cosine;
            }
        }
    }
}

double tape_band(double low, double high) {
    size_t count = 2;
    while (count < recorded) {
        count *= 2;
    }
    double *real = calloc(2 * count, sizeof *real);
    double *imaginary = real + count;
    for (size_t i = 0; i < recorded; i++) {
        real[i] = left(i);
    }
    transform(real, imaginary, count);
    double power = 0;
    for (size_t i = 0, bin = 0; i < count; i++) {
        double hertz = (double)bin * rate / (double)count;
        power += hertz >= low && hertz < high ? real[i] * real[i] + imaginary[i] * imaginary[i] : 0;
        for (size_t bit = count / 2; bit > 0 && !((bin ^= bit) & bit); bit /= 2) {
        }
    }
    free(real);
    return decibels(sqrt(2 * power / (double)count / recorded));
}
