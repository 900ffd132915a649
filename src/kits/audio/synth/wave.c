// A tone's jumps and corners are rounded by a cubic B-spline four frames wide. What would fold back
// from above half the sample rate is then too faint to hear.
#include "kits/audio/synth/wave.h"

#include <math.h>

#define TAU 6.2831853F
#define FASTEST_EDGES 0.25F // Cycles a frame. Above it, a tone has no harmonic that can be played.
#define NOISE_RATE 48000    // At other rates, noise is scaled to have as much in each hertz.
#define BROWN_HERTZ 60
#define BROWN_GAIN 8.5F
#define POP_SECONDS 0.0012F

// What the spline adds `frames` from a jump of one (power 4), or from a turn of one (power 5).
static float spline(float frames, int power) {
    float outer = 2 - frames;
    float inner = frames < 1 ? 1 - frames : 0;
    float outer_4 = outer * outer * outer * outer;
    float inner_4 = inner * inner * inner * inner;
    return power == 4 ? (outer_4 - 4 * inner_4) / 24
                      : (outer_4 * outer - 4 * inner_4 * inner) / 120;
}

static float wrapped(float phase) {
    return phase >= 1 ? phase - 1 : phase < 0 ? phase + 1 : phase;
}

// These two are for a jump up, or a turn upward, at phase zero.
static float jump(float phase, float step) {
    return phase < 2 * step       ? -spline(phase / step, 4)
           : 1 - phase < 2 * step ? spline((1 - phase) / step, 4)
                                  : 0;
}

static float turn(float phase, float step) {
    float distance = phase < 0.5F ? phase : 1 - phase;
    return distance < 2 * step ? step * spline(distance / step, 5) : 0;
}

static float edged(WaveShape shape, float phase, float step) {
    if (shape.wave == WAVE_SAW) {
        float since = wrapped(phase + 0.5F);
        return 2 * since - 1 - 2 * jump(since, step);
    }
    if (shape.wave == WAVE_SQUARE) {
        float high = (phase < shape.width ? 1.0F : 0.0F) + jump(phase, step) -
                     jump(wrapped(phase - shape.width), step);
        return (high - shape.width) / (1 - shape.width);
    }
    float since = wrapped(phase + 0.25F);
    return 1 - 4 * fabsf(since - 0.5F) +
           8 * (turn(since, step) - turn(wrapped(since + 0.5F), step));
}

static void fill_tone(Oscillator *oscillator, WaveShape shape, float *samples, uint32_t frames) {
    float step = fminf(shape.pitch / shape.rate, 0.5F);
    if (shape.wave == WAVE_SINE || step > FASTEST_EDGES) {
        KilnPoint now = kiln_direction(oscillator->phase);
        KilnPoint by = kiln_direction(step);
        for (uint32_t i = 0; i < frames; i++) {
            samples[i] = now.y;
            now = (KilnPoint){now.x * by.x - now.y * by.y, now.x * by.y + now.y * by.x};
        }
    } else {
        float phase = oscillator->phase;
        for (uint32_t i = 0; i < frames; i++) {
            samples[i] = edged(shape, phase, step);
            phase = wrapped(phase + step);
        }
    }
    float ahead = oscillator->phase + step * (float)frames;
    oscillator->phase = ahead - (float)(int32_t)ahead;
}

// From -1 to 1: a counter, with its bits stirred.
static float next_noise(Oscillator *oscillator) {
    uint32_t bits = oscillator->noise += 0x9e3779b9U;
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return (float)(bits >> 8) / (1U << 23) - 1;
}

// The share of the way to its input that a one-pole low pass goes in a frame.
static float pole(float hertz, float rate) {
    return TAU * hertz / (rate + TAU / 2 * hertz);
}

// Low passes three octaves apart, each 9 dB under the last, sum to a slope of 3 dB an octave.
static void make_pink(Oscillator *oscillator, float rate, float *samples, uint32_t frames) {
    static const float gains[PINK_POLES] = {3.4F, 1.2F, 0.42F};
    static const float unfiltered = 0.17F;
    const float poles[PINK_POLES] = {pole(40, rate), pole(320, rate), pole(2560, rate)};
    for (uint32_t i = 0; i < frames; i++) {
        float sum = samples[i] * unfiltered;
        for (int j = 0; j < PINK_POLES; j++) {
            oscillator->memory[j] += (samples[i] - oscillator->memory[j]) * poles[j];
            sum += oscillator->memory[j] * gains[j];
        }
        samples[i] = sum;
    }
}

static void make_brown(Oscillator *oscillator, float rate, float *samples, uint32_t frames) {
    float share = pole(BROWN_HERTZ, rate);
    for (uint32_t i = 0; i < frames; i++) {
        oscillator->memory[0] += (samples[i] - oscillator->memory[0]) * share;
        samples[i] = oscillator->memory[0] * BROWN_GAIN;
    }
}

// Most pops are small, as in a fire.
static void make_pops(Oscillator *oscillator, WaveShape shape, float *samples, uint32_t frames) {
    float *size = &oscillator->memory[0];
    float chance = shape.pitch / shape.rate;
    float kept = 1 - 1 / (POP_SECONDS * shape.rate);
    for (uint32_t i = 0; i < frames; i++) {
        if (fabsf(next_noise(oscillator)) < chance) {
            float draw = next_noise(oscillator);
            *size = fmaxf(*size, draw * draw);
        }
        samples[i] *= *size;
        *size = kiln_flush(*size * kept);
    }
}

void kiln_wave_fill(Oscillator *oscillator, WaveShape shape, float *samples, uint32_t frames) {
    if (shape.wave < WAVE_WHITE) {
        fill_tone(oscillator, shape, samples, frames);
        return;
    }
    float gain = sqrtf(shape.rate / NOISE_RATE);
    for (uint32_t i = 0; i < frames; i++) {
        samples[i] = next_noise(oscillator) * gain;
    }
    if (shape.wave == WAVE_PINK) {
        make_pink(oscillator, shape.rate, samples, frames);
    } else if (shape.wave == WAVE_BROWN) {
        make_brown(oscillator, shape.rate, samples, frames);
    } else if (shape.wave == WAVE_CRACKLE) {
        make_pops(oscillator, shape, samples, frames);
    }
}
