// A recorded sound, kept in a file outside its pack.
#include "base/dsp.h"
#include "kiln/block.h"

#include <math.h>

#define RELEASE_SECONDS 0.02F

#define CLIP_PARAMS(F, R) \
    F(R, 1, KilnAssetFile, file, "Its Ogg Vorbis file, which is assets/HASH.ogg.", .fixed = true) \
    F(R, 2, KilnAudioFormat, audio, "What that file holds.", .fixed = true) \
    F(R, 3, KilnProvenance, provenance, "Where it came from. Leave out what is not known.", \
      .def = "{}", .fixed = true) \
    F(R, 4, KilnFix, level, "How much louder it is than its file.", .unit = KILN_UNIT_LEVEL, \
      .def = "0dB") \
    F(R, 5, KilnBus, bus, "The volume control that it answers to.", .def = "effects") \
    F(R, 6, KilnText, caption, "What a player who cannot hear it reads.", .most = 80, .def = "", \
      .translated = true) \
    F(R, 7, KilnBool, loop, "Its end leads into its start, and it is meant to repeat.", \
      .def = "false") \
    F(R, 8, KilnFix, vary, "Each playing is higher or lower by up to this.", \
      .unit = KILN_UNIT_INTERVAL, .max = "12st", .def = "0st") \
    F(R, 9, KilnOptionalFix, root, "The pitch that it has, so that it can play other notes.", \
      .unit = KILN_UNIT_FREQUENCY)
KILN_RECORD(ClipParams, CLIP_PARAMS);

typedef struct ClipPlay {
    KilnSamples samples;
    double at; // In frames of the file.
    float transposed, gain;
    double remaining; // Seconds of the clip's own time until it has been let go and has died.
    bool wraps;
} ClipPlay;

_Static_assert(sizeof(ClipPlay) <= KILN_VOICE_BYTES, "a playing must fit in a voice");

static float seconds_of(const ClipParams *clip) {
    return (float)clip->audio.frames / (float)clip->audio.rate;
}

static KilnAsset clip_asset(const void *params) {
    const ClipParams *clip = params;
    return (KilnAsset){KILN_MEDIA_VORBIS, &clip->file, &clip->provenance, &clip->audio};
}

static KilnSoundInfo clip_describe(const void *params) {
    const ClipParams *clip = params;
    return (KilnSoundInfo){clip->caption, clip->bus, seconds_of(clip), clip->loop};
}

static bool clip_start(KilnVoice *voice, const void *params) {
    const ClipParams *clip = params;
    ClipPlay *play = voice->state;
    if (!kiln_voice_samples(voice, clip->file.hash, &play->samples)) {
        return false;
    }
    float semitones = kiln_float(clip->vary) * kiln_random_float(&voice->random, -1, 1);
    bool tuned = voice->note > 0 && clip->root.given;
    play->transposed =
        kiln_from_semitones(semitones) * (tuned ? voice->note / kiln_float(clip->root.value) : 1);
    play->gain = kiln_from_decibels(kiln_float(clip->level));

    // A clip with no pitch is a drum, which rings on after its note. A loop's end is not quiet, so
    // when it is played once it is faded.
    bool held = voice->length > 0 && (tuned || clip->loop);
    play->wraps = voice->loop || (held && clip->loop);
    play->remaining = voice->loop  ? INFINITY
                      : held       ? voice->length + RELEASE_SECONDS
                      : clip->loop ? seconds_of(clip) / play->transposed - voice->offset
                                   : INFINITY;
    play->at = (double)voice->offset * play->transposed * play->samples.rate;
    play->at = play->wraps ? fmod(play->at, play->samples.frames) : play->at;
    return true;
}

static float sample_at(const ClipPlay *play, int64_t frame, uint32_t channel) {
    int64_t frames = play->samples.frames;
    if (frame < 0 || frame >= frames) {
        if (!play->wraps) {
            return 0;
        }
        frame = (frame + frames) % frames;
    }
    return play->samples.data[frame * play->samples.channels + channel];
}

// A Catmull-Rom curve through the four nearest frames, which passes through each of them.
static float interpolate(const ClipPlay *play, uint32_t channel) {
    int64_t frame = (int64_t)play->at;
    float share = (float)(play->at - (double)frame);
    float before = sample_at(play, frame - 1, channel);
    float from = sample_at(play, frame, channel);
    float to = sample_at(play, frame + 1, channel);
    float after = sample_at(play, frame + 2, channel);
    float square = 2 * before - 5 * from + 4 * to - after;
    float cube = 3 * (from - to) + after - before;
    return from + share / 2 * (to - before + share * (square + share * cube));
}

static bool clip_render(KilnVoice *voice, const void *params, float *left, float *right,
                        uint32_t frames) {
    (void)params;
    ClipPlay *play = voice->state;
    double length = play->samples.frames;
    double step = (double)play->transposed * voice->pitch * play->samples.rate / voice->rate;
    for (uint32_t i = 0; i < frames && play->at < length && play->remaining > 0; i++) {
        float gain = play->gain * fminf(1, (float)play->remaining / RELEASE_SECONDS);
        float first = gain * interpolate(play, 0);
        left[i] += first;
        right[i] += play->samples.channels == 1 ? first : gain * interpolate(play, 1);
        play->remaining -= voice->pitch / voice->rate;
        play->at += step;
        play->at = play->wraps && play->at >= length ? fmod(play->at, length) : play->at;
    }
    return play->at < length && play->remaining > 0;
}

static void clip_lint(KilnCheck *check, const void *params) {
    const KilnProvenance *provenance = &((const ClipParams *)params)->provenance;
    const char *missing = !*provenance->author                 ? "who made it"
                          : !*provenance->licence              ? "its licence"
                          : !*provenance->source               ? "where it came from"
                          : provenance->ai == KILN_AI_UNSTATED ? "whether AI made it"
                                                               : NULL;
    if (missing) {
        kiln_check_report(
            check,
            (KilnProblem){KILN_PLACE(*provenance), "unstated-provenance",
                          kiln_arena_print(check->arena, "the clip does not state %s", missing),
                          "Find out, and do not guess. `kiln credits` lists all that is unstated.",
                          .warning = true});
    }
}

static const KilnVoicing voicing = {clip_describe, .start = clip_start, .render = clip_render};

const KilnBlock kiln_clip = {
    .name = "clip",
    .id = 20,
    .summary = "A recorded sound, kept in a file outside its pack.",
    .known_as = "sample, audio file, wav, ogg, voice",
    .details =
        "`kiln import sound` writes it, and stores its file in the assets folder beside the "
        "document. The hash pins the file's bytes, so a changed file is another clip. It plays "
        "wherever a recipe can, and is silent if the game cannot load its file. As a note of a "
        "score, it is moved to the note's pitch and let go with it if it has a `root`, and is "
        "otherwise played as it is, as a drum would be.",
    .determinism = KILN_LOOK,
    .params = &ClipParams_type,
    .kinds = "soundset",
    .noun = "sound",
    .cost_rule = "Its file counts towards the pack's 5 MB, and is decoded whole as it loads.",
    .lint = clip_lint,
    .asset = clip_asset,
    .voicing = &voicing,
};
