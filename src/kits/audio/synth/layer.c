// Plays one layer of a recipe: its strikes, envelope, glides, wobble and filter. Each is worked out
// once for a stretch of frames, and the gain slides between.
#include "kits/audio/synth/recipe.h"

#include <math.h>

#define FALL_OCTAVES 8      // A fall is exponential over 48 dB, and then bent to reach nothing.
#define RESONANCE_OCTAVES 5 // Of Q, from none to full.
#define HARDEST_DRIVE 8
#define HIGHEST_PITCH 0.45F // Of the sample rate.

static float strike_length(const Layer *layer) {
    return kiln_float(layer->attack + layer->hold + layer->decay);
}

float kiln_layer_length(const Layer *layer) {
    float wait =
        layer->every.given ? kiln_float(layer->every.value) * (1 + kiln_float(layer->scatter)) : 0;
    return kiln_float(layer->delay) + wait * (float)kiln_max(layer->times - 1, 0) +
           strike_length(layer);
}

// The share of a level that is left at this share of the way through a decay or a release.
static float fallen(float share) {
    static const float least = 1.0F / (1 << FALL_OCTAVES);
    return share >= 1 ? 0 : (kiln_exp2(-FALL_OCTAVES * share) - least) / (1 - least);
}

static bool strikes_again(const LayerPlay *play, const Layer *layer) {
    return layer->every.given && (layer->times == 0 || play->strikes < layer->times);
}

// It rises from where the last strike had fallen to, so there is no jump.
static void strike(LayerPlay *play, const Layer *layer, KilnRandom *random) {
    float scatter = kiln_float(layer->scatter);
    float every = layer->every.given ? kiln_float(layer->every.value) : 0;
    play->strikes = kiln_min(play->strikes, INT16_MAX) + 1;
    play->from = play->envelope;
    play->wait = every * (1 + kiln_random_float(random, -scatter, scatter));
    play->strength = 1 - kiln_random_float(random, 0, scatter);
    play->semitones = kiln_float(layer->spread) * kiln_random_float(random, -1, 1);
}

void kiln_layer_start(LayerPlay *play, const Layer *layer, float offset, KilnRandom *random) {
    play->oscillator.noise = kiln_random_next(random);
    play->wandering = kiln_random_float(random, -1, 1);
    play->clock = offset - kiln_float(layer->delay);
    if (layer->every.given && play->clock > 0) {
        float every = kiln_float(layer->every.value);
        float missed = floorf(play->clock / every);
        missed = layer->times > 0 ? fminf(missed, (float)layer->times - 1) : missed;
        play->clock = fmaxf(play->clock - missed * every, 0);
        play->strikes = (int32_t)fminf(missed, INT16_MAX);
    }
    strike(play, layer, random);
}

static float envelope_now(const LayerPlay *play, const Layer *layer) {
    float attack = kiln_float(layer->attack);
    if (play->clock < attack) {
        return play->from + (play->strength - play->from) * play->clock / attack;
    }
    float falling = fmaxf(play->clock - attack - kiln_float(layer->hold), 0);
    float sustain = kiln_float(layer->sustain);
    return play->strength * (sustain + (1 - sustain) * fallen(falling / kiln_float(layer->decay)));
}

// From -1 to 1.
static float wobble_on(LayerPlay *play, const Layer *layer, const Stretch *stretch) {
    if (!layer->vibrato && !layer->tremolo && !layer->wah) {
        return 0;
    }
    play->wobble += kiln_float(layer->wobble) * stretch->seconds;
    if (play->wobble >= 1) {
        play->wobble -= floorf(play->wobble);
        play->wandered = play->wandering;
        play->wandering = kiln_random_float(stretch->random, -1, 1);
    }
    float eased = play->wobble * play->wobble * (3 - 2 * play->wobble);
    return layer->wander ? play->wandered + (play->wandering - play->wandered) * eased
                         : kiln_direction(play->wobble).y;
}

// Evenly in pitch, so that half way from 100 Hz to 400 Hz is 200 Hz.
static float glided(KilnFix from, KilnOptionalFix to, float share, float semitones) {
    float octaves = to.given ? share * kiln_log2(kiln_float(to.value) / kiln_float(from)) : 0;
    return kiln_float(from) * kiln_exp2(octaves + semitones / 12);
}

static void drive(float amount, float *samples, uint32_t frames) {
    float gain = 1 + amount * (HARDEST_DRIVE - 1);
    for (uint32_t i = 0; i < frames; i++) {
        samples[i] *= gain / sqrtf(1 + (gain * gain - 1) * samples[i] * samples[i]);
    }
}

static void filter(LayerPlay *play, const Layer *layer, float cutoff, float *samples,
                   uint32_t frames) {
    float q = KILN_FLAT_Q * kiln_exp2(RESONANCE_OCTAVES * kiln_float(layer->resonance));
    KilnTuning tuning = kiln_filter_tune(cutoff, q);
    KilnFilter state = play->filter;
    FilterKind kind = layer->filter;
    for (uint32_t i = 0; i < frames; i++) {
        KilnBands bands = kiln_filter_step(&state, tuning, samples[i]);
        samples[i] = kind == FILTER_LOW ? bands.low : kind == FILTER_HIGH ? bands.high : bands.band;
    }
    kiln_filter_flush(&state);
    play->filter = state;
}

static void sound(LayerPlay *play, const Layer *layer, const Stretch *stretch, float level,
                  float *left, float *right) {
    float wobble = wobble_on(play, layer, stretch);
    float share =
        kiln_clampf((play->clock - stretch->seconds / 2) / kiln_float(layer->glide), 0, 1);
    WaveShape shape = {layer->wave, kiln_float(layer->density) * stretch->transposed,
                       kiln_float(layer->width), stretch->rate};
    if (kiln_layer_is_tone(layer)) {
        float semitones = play->semitones + wobble * kiln_float(layer->vibrato);
        shape.pitch = glided(layer->pitch, layer->to, share, semitones) * stretch->transposed;
        level = shape.pitch < HIGHEST_PITCH * stretch->rate ? level : 0;
    }
    float samples[KILN_VOICE_FRAMES];
    kiln_wave_fill(&play->oscillator, shape, samples, stretch->frames);
    if (layer->drive) {
        drive(kiln_float(layer->drive), samples, stretch->frames);
    }
    if (layer->filter != FILTER_NONE) {
        float semitones = play->semitones + wobble * kiln_float(layer->wah);
        float cutoff = glided(layer->cutoff, layer->sweep, share, semitones) * stretch->transposed;
        filter(play, layer, cutoff / stretch->rate, samples, stretch->frames);
    }

    float gain = level * stretch->gain * kiln_from_decibels(kiln_float(layer->level)) *
                 (1 - kiln_float(layer->tremolo) * (1 - wobble) / 2);
    float slope = (gain - play->gain) / (float)stretch->frames;
    KilnPoint sides = layer->pan ? kiln_pan_gains(kiln_float(layer->pan)) : (KilnPoint){1, 1};
    for (uint32_t i = 0; i < stretch->frames; i++) {
        float sample = samples[i] * (play->gain + slope * (float)(i + 1));
        left[i] += sample * sides.x;
        right[i] += sample * sides.y;
    }
    play->gain = gain;
}

bool kiln_layer_render(LayerPlay *play, const Layer *layer, const Stretch *stretch, float *left,
                       float *right) {
    play->clock += stretch->seconds;
    if (strikes_again(play, layer) && play->clock >= play->wait) {
        play->clock = fmodf(play->clock, play->wait);
        strike(play, layer, stretch->random);
    }
    play->envelope = play->clock > 0 ? envelope_now(play, layer) : 0;
    float held = stretch->released > 0 ? fallen(stretch->released / kiln_float(layer->release)) : 1;
    if (play->envelope * held > 0 || play->gain > 0) {
        sound(play, layer, stretch, play->envelope * held, left, right);
    }
    return held > 0 &&
           (layer->sustain > 0 || strikes_again(play, layer) || play->clock < strike_length(layer));
}
