#include "import/sound/prepare.h"

#include "import/report.h"
#include "media/vorbis.h"

#include <math.h>

enum {
    GREAT_GAIN = 30,      // Decibels. More than this brings up a recording's noise with it.
    HIGHEST_KEPT_PEAK = 6 // dBTP.
};

#define QUIET_SHARE 0.001F // Of the loudest sample: 60 dB down.
#define LATE_SECONDS 0.25

static void warn(Diagnostics *diagnostics, const char *file, const char *code, const char *hint,
                 const char *message) {
    diagnostics_add(diagnostics,
                    (Diagnostic){SEVERITY_WARNING, code, file, .message = message, .hint = hint});
}

static double leading_silence(Audio audio) {
    size_t count = audio.frames * audio.channels;
    float loudest = 0;
    for (size_t i = 0; i < count; i++) {
        loudest = fmaxf(loudest, fabsf(audio.samples[i]));
    }
    size_t first = 0;
    while (fabsf(audio.samples[first]) < QUIET_SHARE * loudest) {
        first++;
    }
    return (double)first / (double)audio.channels / audio.rate;
}

static void warn_of_recording(const Original *original, const char *file, SoundOptions options,
                              Diagnostics *diagnostics) {
    KilnArena *arena = diagnostics->arena;
    size_t runs = original->clipped_runs;
    if (runs > 0) {
        warn(diagnostics, file, "clipped",
             "Turning it down does not undo that. If it sounds harsh, export it at a lower level.",
             kiln_arena_print(arena, "the sound is clipped at full scale in %zu place%s", runs,
                              runs == 1 ? "" : "s"));
    }
    double late = leading_silence(original->audio);
    if (!options.loop && late > LATE_SECONDS) {
        warn(diagnostics, file, "late-start", "Trim it, or it will be heard after its cause.",
             kiln_arena_print(arena, "the sound starts with %.2f s of silence", late));
    }
}

// A level that never changes is silence too, though its start would measure as a sound.
static bool is_still(Audio audio) {
    size_t same = audio.channels;
    while (same < audio.frames * audio.channels &&
           audio.samples[same] == audio.samples[same - audio.channels]) {
        same++;
    }
    return same == audio.frames * audio.channels;
}

static bool choose_gain(Sound *sound, const char *file, SoundOptions options,
                        Diagnostics *diagnostics) {
    KilnArena *arena = diagnostics->arena;
    Loudness before = sound->before;
    if (!isfinite(before.integrated) || is_still(sound->original.audio)) {
        return sound_refuse(diagnostics, file, "silent",
                            "Check that the right track was exported, and that it is not muted.",
                            "the sound is silent, or quieter than -70 LUFS throughout");
    }
    if (options.keep_level && before.peak > HIGHEST_KEPT_PEAK) {
        return sound_refuse(diagnostics, file, "too-loud", "Leave out --keep-level.",
                            "the sound peaks %.1f dB above full scale", before.peak);
    }
    if (options.keep_level && before.peak > 0) {
        warn(diagnostics, file, "too-loud", "Leave out --keep-level, or turn the clip down.",
             kiln_arena_print(arena, "the sound peaks %.1f dB above full scale", before.peak));
    }
    if (!options.keep_level) {
        sound->peak_bound = HIGHEST_PEAK - before.peak < TARGET_LOUDNESS - before.integrated;
        sound->gain = fmin(HIGHEST_PEAK - before.peak, TARGET_LOUDNESS - before.integrated);
    }
    if (sound->gain > GREAT_GAIN) {
        warn(diagnostics, file, "very-quiet", "Listen for noise, or give --keep-level.",
             kiln_arena_print(arena, "the sound was turned up by %.1f dB", sound->gain));
    }
    return true;
}

// The audio is overwritten with what players will hear.
static bool encode(Sound *sound, Audio audio, const char *file, SoundOptions options,
                   Diagnostics *diagnostics) {
    sound->bytes = audio_encode(audio, diagnostics->arena);
    sound->format = (KilnAudioFormat){(int32_t)audio.frames, (int32_t)audio.channels, SOUND_RATE};
    if (sound->bytes.size > KILN_MAX_PACK_BYTES) {
        return sound_refuse(diagnostics, file, "too-large", "Trim it, or export it in mono.",
                            "the sound is %.1f MB once encoded, over a pack's limit of 5 MB",
                            (double)sound->bytes.size / (1024 * 1024));
    }
    const char *fault = vorbis_decode(sound->bytes, sound->format, audio.samples);
    if (fault) {
        return sound_refuse(diagnostics, file, "bad-asset", "This is a fault in Kiln or libvorbis.",
                            "the encoded sound cannot be read back, as %s", fault);
    }
    sound->after = audio_measure(audio, options.loop);
    return true;
}

static bool convert(Sound *sound, const char *file, SoundOptions options, KilnArena *scratch,
                    Diagnostics *diagnostics) {
    Audio audio = sound->original.audio;
    if (options.loop) {
        sound->seam = audio_seam_clicks(audio) ? SEAM_MENDED : SEAM_CLEAN;
    }
    if (sound->seam == SEAM_MENDED) {
        audio_mend_seam(audio, scratch);
    }
    audio = audio_resample(audio, SOUND_RATE, options.loop, scratch);
    sound->before = audio_measure(audio, options.loop);
    if (!choose_gain(sound, file, options, diagnostics)) {
        return false;
    }
    warn_of_recording(&sound->original, file, options, diagnostics);
    audio_amplify(audio, sound->gain);
    return encode(sound, audio, file, options, diagnostics);
}

// Only the report is wanted afterwards, and there may be many large files.
static bool read_source(Source *source, const char *file, KilnArena *scratch,
                        Diagnostics *diagnostics) {
    Diagnostics found = {scratch};
    if (source_read(source, file, MAX_IMPORT_MEGABYTES, &found)) {
        return true;
    }
    return sound_refuse(diagnostics, file, found.items[0].code, found.items[0].hint, "%s",
                        found.items[0].message);
}

bool sound_prepare(Sound *sound, const char *file, SoundOptions options, Diagnostics *diagnostics) {
    KilnArena scratch = tool_arena();
    Source source;
    *sound = (Sound){0};
    bool prepared = read_source(&source, file, &scratch, diagnostics) &&
                    sound_read(&sound->original, &source, &scratch, diagnostics) &&
                    convert(sound, file, options, &scratch, diagnostics);
    sound->original.audio.samples = NULL;
    kiln_arena_release(&scratch);
    return prepared;
}

static const char *level_choice(const Sound *sound, SoundOptions options, KilnArena *arena) {
    const char *figures = kiln_arena_print(arena, "%.1f LUFS, peak %.1f dBTP",
                                           sound->after.integrated, sound->after.peak);
    return options.keep_level ? kiln_arena_print(arena, "kept at %s", figures)
                              : kiln_arena_print(arena, "%+.1f dB, to %s", sound->gain, figures);
}

static void choose(json_t *choices, const char *about, const char *id, const char *choice,
                   const char *why) {
    json_t *row = report_choice_row(about, choice, why);
    json_object_set_new(row, "clip", json_string(id));
    json_array_append_new(choices, row);
}

void sound_list_choices(const Sound *sound, const char *id, SoundOptions options, json_t *choices,
                        KilnArena *arena) {
    const Original *original = &sound->original;
    choose(choices, "format", id,
           kiln_arena_print(arena, "%s, %s", original->container, original->encoding),
           "its bytes say so");
    if (original->mixdown) {
        choose(choices, "channels", id,
               kiln_arena_print(arena, "%zu, %s", original->channels, original->mixdown),
               "a clip is mono or stereo");
    }
    if (original->audio.rate != SOUND_RATE) {
        choose(choices, "rate", id,
               kiln_arena_print(arena, "%u Hz to %d Hz", original->audio.rate, SOUND_RATE),
               "that is the mixer's usual rate");
    }
    if (sound->seam != SEAM_NONE) {
        bool mended = sound->seam == SEAM_MENDED;
        choose(choices, "seam", id, mended ? "its end blended into its start" : "left as it is",
               mended ? "it clicked" : "it does not click");
    }
    choose(choices, "level", id, level_choice(sound, options, arena),
           options.keep_level ? "--keep-level was given"
           : sound->peak_bound
               ? kiln_arena_print(arena, "its peak must stay near %d dBTP", HIGHEST_PEAK)
               : kiln_arena_print(arena, "clips are brought to %d LUFS", TARGET_LOUDNESS));
}

// Null for what is too quiet to measure.
static json_t *decibels(double value) {
    return isfinite(value) ? json_real(round(value * 100) / 100) : json_null();
}

static json_t *describe_audio(size_t frames, size_t channels, uint32_t rate, Loudness loudness) {
    return json_pack("{sI sI sI sf so so}", "frames", (json_int_t)frames, "channels",
                     (json_int_t)channels, "rate", (json_int_t)rate, "seconds",
                     round(1e6 * (double)frames / rate) / 1e6, "loudness",
                     decibels(loudness.integrated), "peak", decibels(loudness.peak));
}

json_t *sound_describe(const Sound *sound) {
    static const char *const seams[] = {[SEAM_CLEAN] = "clean", [SEAM_MENDED] = "mended"};
    const Original *original = &sound->original;
    json_t *before = describe_audio(original->audio.frames, original->channels,
                                    original->audio.rate, sound->before);
    json_object_update_new(before, json_pack("{ss ss sI}", "format", original->container,
                                             "encoding", original->encoding, "clipped",
                                             (json_int_t)original->clipped_runs));
    json_t *after = describe_audio((size_t)sound->format.frames, (size_t)sound->format.channels,
                                   SOUND_RATE, sound->after);
    return json_pack("{so so so ss*}", "original", before, "stored", after, "gain",
                     decibels(sound->gain), "seam", seams[sound->seam]);
}
