// A sound that is made from a recipe as it plays.
#include "kits/audio/jingle.h"
#include "kits/audio/synth/recipe.h"
#include "kits/common/checks.h"

#include <math.h>
#include <string.h>

#define USUAL_HOLD 1.0F   // Seconds, for an endless recipe that is played once.
#define NOISE_ROOT 440.0F // The note at which a recipe with no tone sounds as written.
#define DRIFT_RATE 70.0F  // Radians a second. What is slower is not sound, and is taken out.
#define SETTLED 1e-4F

#define SYNTH_PARAMS(F, R) \
    F(R, 1, Layers, layers, "Its parts, which sound together.", .fewest = 1, .most = MOST_LAYERS, \
      .lone = true) \
    F(R, 2, KilnFix, level, "How loud it is. At 0 dB, one tone fills the whole range.", \
      .unit = KILN_UNIT_LEVEL, .def = "-18dB") \
    F(R, 3, KilnBus, bus, "The volume control that it answers to.", .def = "effects") \
    F(R, 4, KilnText, caption, "What a player who cannot hear it reads.", .most = 80, .def = "", \
      .translated = true) \
    F(R, 5, KilnOptionalFix, length, \
      "It, or each of its notes, is let go after this long. A loop is never let go.", IN_SECONDS, \
      .min = "1ms") \
    F(R, 6, KilnFix, vary, "Each playing is higher or lower by up to this.", \
      .unit = KILN_UNIT_INTERVAL, .max = "12st", .def = "0st") \
    F(R, 7, KilnFix, soften, "Each playing is quieter by up to this.", .unit = KILN_UNIT_LEVEL, \
      .min = "0dB", .def = "0dB") \
    F(R, 8, KilnText, notes, "Makes it a jingle, such as \"C5 E5 - G5+C6:2\".", .most = 400, \
      .def = "") \
    F(R, 9, KilnFix, step, "The time from one of those notes to the next.", \
      .unit = KILN_UNIT_DURATION, .min = "10ms", .max = "4s", .def = "0.1s")
KILN_RECORD(SynthParams, SYNTH_PARAMS);

typedef struct SynthPlay {
    double time; // Seconds of the recipe's own.
    double due;  // When a jingle's next beat is.
    size_t read; // Of a jingle's text.
    float held;  // The time at which it is let go.
    float transposed, gain;
    float drift[2];
    LayerPlay layers[MOST_LAYERS];
} SynthPlay;

_Static_assert(sizeof(SynthPlay) <= KILN_VOICE_BYTES, "a playing must fit in a voice");

static bool is_endless(const SynthParams *synth) {
    bool endless = false;
    for (uint32_t i = 0; i < synth->layers.count; i++) {
        endless |= kiln_layer_is_endless(&synth->layers.items[i]);
    }
    return endless;
}

// For when nothing else says.
static float own_hold(const SynthParams *synth) {
    float hold = is_endless(synth) ? USUAL_HOLD : 0;
    for (uint32_t i = 0; i < synth->layers.count; i++) {
        hold = fmaxf(hold, kiln_layer_length(&synth->layers.items[i]));
    }
    return synth->length.given ? kiln_float(synth->length.value) : hold;
}

static float length_when_held(const SynthParams *synth, float hold) {
    float length = 0;
    for (uint32_t i = 0; i < synth->layers.count; i++) {
        const Layer *layer = &synth->layers.items[i];
        float own = kiln_layer_is_endless(layer) ? INFINITY : kiln_layer_length(layer);
        length = fmaxf(length, fminf(own, hold + kiln_float(layer->release)));
    }
    return length;
}

static float beat_hold(const SynthParams *synth, const JingleBeat *beat) {
    return synth->length.given ? kiln_float(synth->length.value)
                               : kiln_float(synth->step) * (float)beat->steps;
}

// Until its last note has died, or with `ringing` false, until it would start again.
static float jingle_length(const SynthParams *synth, bool ringing) {
    float time = 0;
    float end = 0;
    JingleBeat beat;
    for (size_t at = 0, read; (read = kiln_jingle_read(synth->notes + at, &beat)); at += read) {
        end = fmaxf(end,
                    time + (beat.key_count ? length_when_held(synth, beat_hold(synth, &beat)) : 0));
        time += kiln_float(synth->step) * (float)beat.steps;
    }
    return ringing ? fmaxf(end, time) : time;
}

static KilnSoundInfo synth_describe(const void *params) {
    const SynthParams *synth = params;
    float length =
        *synth->notes ? jingle_length(synth, true) : length_when_held(synth, own_hold(synth));
    return (KilnSoundInfo){synth->caption, synth->bus, length,
                           is_endless(synth) && !*synth->notes && !synth->length.given};
}

// The pitch that its first tone settles at.
static float root_of(const SynthParams *synth) {
    for (uint32_t i = 0; i < synth->layers.count; i++) {
        const Layer *layer = &synth->layers.items[i];
        if (kiln_layer_is_tone(layer)) {
            return kiln_float(layer->to.given ? layer->to.value : layer->pitch);
        }
    }
    return NOISE_ROOT;
}

// A jingle plays each of its notes with its own recipe.
static bool is_jingle(const KilnVoice *voice, const SynthParams *synth) {
    return *synth->notes && voice->note == 0;
}

static bool synth_start(KilnVoice *voice, const void *params) {
    const SynthParams *synth = params;
    SynthPlay *play = voice->state;
    bool sustained = voice->loop && is_endless(synth);
    if (is_jingle(voice, synth)) {
        play->time =
            voice->loop ? fmodf(voice->offset, jingle_length(synth, false)) : voice->offset;
        return true;
    }
    play->held = sustained ? INFINITY : voice->length > 0 ? voice->length : own_hold(synth);
    play->time = voice->loop && !sustained
                     ? fmodf(voice->offset, length_when_held(synth, play->held))
                     : voice->offset;
    float semitones = kiln_float(synth->vary) * kiln_random_float(&voice->random, -1, 1);
    float softer = kiln_random_float(&voice->random, 0, kiln_float(synth->soften));
    play->transposed =
        kiln_from_semitones(semitones) * (voice->note > 0 ? voice->note / root_of(synth) : 1);
    play->gain = kiln_from_decibels(kiln_float(synth->level) - softer);
    for (uint32_t i = 0; i < synth->layers.count; i++) {
        kiln_layer_start(&play->layers[i], &synth->layers.items[i], (float)play->time,
                         &voice->random);
    }
    return true;
}

static bool play_jingle(KilnVoice *voice, const SynthParams *synth, uint32_t frames) {
    SynthPlay *play = voice->state;
    double frame = voice->pitch / voice->rate;
    double now = play->time;
    play->time += frames * frame;
    while (play->due < play->time) {
        play->read = synth->notes[play->read] || !voice->loop ? play->read : 0;
        JingleBeat beat;
        size_t read = kiln_jingle_read(synth->notes + play->read, &beat);
        if (read == 0) {
            return false;
        }
        for (int32_t i = 0; i < beat.key_count && play->due >= now; i++) {
            kiln_voice_play(voice, (KilnNote){voice->clip, .volume = 1,
                                              .note = kiln_key_pitch((float)beat.keys[i]),
                                              .length = beat_hold(synth, &beat),
                                              .delay = (uint32_t)((play->due - now) / frame)});
        }
        play->read += read;
        play->due += kiln_float(synth->step) * (float)beat.steps;
    }
    return true;
}

static void add_without_drift(float *to, const float *samples, uint32_t frames, float share,
                              float *drift) {
    float slow = *drift;
    for (uint32_t i = 0; i < frames; i++) {
        slow += (samples[i] - slow) * share;
        to[i] += samples[i] - slow;
    }
    *drift = kiln_flush(slow);
}

static bool synth_render(KilnVoice *voice, const void *params, float *left, float *right,
                         uint32_t frames) {
    const SynthParams *synth = params;
    SynthPlay *play = voice->state;
    if (is_jingle(voice, synth)) {
        return play_jingle(voice, synth, frames);
    }
    float seconds = (float)frames * voice->pitch / voice->rate;
    play->time += seconds;
    Stretch stretch = {.frames = frames,
                       .rate = voice->rate,
                       .seconds = seconds,
                       .transposed = play->transposed * voice->pitch,
                       .gain = play->gain,
                       .released = (float)play->time - play->held,
                       .random = &voice->random};
    float sides[2][KILN_VOICE_FRAMES] = {0};
    bool going = false;
    for (uint32_t i = 0; i < synth->layers.count; i++) {
        going |= kiln_layer_render(&play->layers[i], &synth->layers.items[i], &stretch, sides[0],
                                   sides[1]);
    }
    add_without_drift(left, sides[0], frames, DRIFT_RATE / voice->rate, &play->drift[0]);
    add_without_drift(right, sides[1], frames, DRIFT_RATE / voice->rate, &play->drift[1]);
    return going || fabsf(play->drift[0]) + fabsf(play->drift[1]) > SETTLED;
}

#define NEEDS(member, needed) \
    kiln_check_part_needs(check, &Layer_type, layer, KILN_PLACE(layer->member), needed)

static void check_layer(KilnCheck *check, const Layer *layer) {
    if (layer->filter == FILTER_NONE) {
        NEEDS(cutoff, "filter");
        NEEDS(sweep, "filter");
        NEEDS(resonance, "filter");
        NEEDS(wah, "filter");
    }
    if (layer->filter == FILTER_NONE && !kiln_layer_is_tone(layer)) {
        NEEDS(spread, "filter");
    }
    if (!layer->to.given && !layer->sweep.given) {
        NEEDS(glide, kiln_layer_is_tone(layer) ? "to" : "sweep");
    }
    if (!layer->every.given) {
        NEEDS(times, "every");
    }
    if (!layer->vibrato && !layer->tremolo && !layer->wah) {
        NEEDS(wobble, "tremolo");
        NEEDS(wander, "tremolo");
    }
}

static void synth_check(KilnCheck *check, const void *params) {
    const SynthParams *synth = params;
    for (uint32_t i = 0; i < synth->layers.count; i++) {
        check_layer(check, &synth->layers.items[i]);
    }
    if (!*synth->notes) {
        kiln_check_needs(check, KILN_PLACE(synth->step), "notes");
    }
    const char *rest = synth->notes;
    for (size_t read; (read = kiln_jingle_read(rest, &(JingleBeat){0}));) {
        rest += read;
    }
    if (*rest) {
        rest += strspn(rest, " ");
        const char *message = kiln_arena_print(check->arena, "\"%.*s\" is not a note or a rest",
                                               (int)strcspn(rest, " "), rest);
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(synth->notes), "bad-note", message,
                                 "Write a capital from A to G, perhaps \"#\" or \"b\", and an "
                                 "octave from 0 to 8, or \"-\" for a rest. Join up to 4 notes with "
                                 "\"+\", and add \":2\" for a length of up to 64 steps.",
                                 .position = (uint32_t)(rest - synth->notes) + 1});
    }
}

static void synth_lint(KilnCheck *check, const void *params) {
    const SynthParams *synth = params;
    for (uint32_t i = 0; i < synth->layers.count; i++) {
        const Layer *layer = &synth->layers.items[i];
        if (kiln_layer_is_tone(layer) && layer->filter == FILTER_NONE &&
            synth->level + layer->level > 0) {
            kiln_check_report(
                check, (KilnProblem){KILN_PLACE(layer->level), "too-loud",
                                     "this tone is louder than the mix can hold",
                                     "Keep its level and the recipe's at 0dB or less in all, "
                                     "or it will push every other sound down.",
                                     .warning = true});
        }
    }
}

static const KilnVoicing voicing = {synth_describe, .start = synth_start, .render = synth_render};

const KilnBlock kiln_synth = {
    .name = "synth",
    .id = 1,
    .summary = "A sound that is made from a recipe as it plays.",
    .known_as = "make a sound effect, beep, jingle, synthesiser",
    .details =
        "Each layer is a wave that goes through its drive, filter and envelope. A recipe with a "
        "layer that sustains, or is struck without end, is a bed: as a loop it goes on with no "
        "seam, and played once it is held for 1 s. As a note of a jingle or a score, it is moved, "
        "filters and all, so that its first tone settles at the note's pitch, and is let go when "
        "the note ends. It makes no sound until a block or the game plays it.",
    .determinism = KILN_LOOK,
    .params = &SynthParams_type,
    .kinds = "soundset score map film cosmetic",
    .noun = "sound",
    .cost_rule = "Nothing until it is played.",
    .check = synth_check,
    .lint = synth_lint,
    .voicing = &voicing,
};
