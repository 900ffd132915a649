// Clips from their files, through a document and a pack, to the mixer's output.
#include "tone.h"

#include "studio/assets/clips.h"
#include "studio/assets/store.h"
#include "studio/output.h"
#include "support/content.h"
#include "trust/digest.h"

#include <ftw.h>
#include <math.h>

enum { RATE = 48000, HALF = RATE / 2, SETTLED = 2400 };

typedef struct Bench {
    KilnArena arena;
    Diagnostics diagnostics;
    Call call;
    char folder[32];
    Content content;
    Clips *clips;
} Bench;

static int set_up(void **state) {
    static const Command command = {"test"};
    Bench *bench = *state = calloc(1, sizeof *bench);
    *bench = (Bench){tool_arena(), {&bench->arena}, .folder = "/tmp/kiln-test-XXXXXX"};
    bench->call = (Call){&command,
                         .engine = brawl_engine(),
                         .arena = &bench->arena,
                         .result = json_object(),
                         .text = tmpfile(),
                         .diagnostics = &bench->diagnostics};
    return mkdtemp(bench->folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int tear_down(void **state) {
    Bench *bench = *state;
    int failed = nftw(bench->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    clips_release(bench->clips);
    content_release(&bench->call, &bench->content);
    kiln_engine_destroy((KilnEngine *)bench->call.engine);
    json_decref(bench->call.result);
    fclose(bench->call.text);
    kiln_arena_release(&bench->arena);
    free(bench);
    return failed;
}

typedef struct Stored {
    Source source; // A soundset with one clip.
    const char *hash, *path;
    KilnBytes bytes;
} Stored;

// `more` is further parameters, each after a comma.
static Stored store(Bench *bench, const char *name, Audio audio, const char *more) {
    KilnArena *arena = &bench->arena;
    Stored stored = {.bytes = audio_encode(audio, arena)};
    stored.hash = kiln_arena_print(arena, "%s", kiln_digest_of(stored.bytes).hex);
    stored.source = source_of_text(
        kiln_arena_print(
            arena,
            "{'doc': 'soundset', 'id': '%s', 'blocks': [{'b': 'clip', 'id': 'it', 'p': "
            "{'file': {'hash': '%s', 'bytes': %zu}, 'audio': {'frames': %zu, "
            "'channels': %zu, 'rate': %u}%s}}]}",
            name, stored.hash, stored.bytes.size, audio.frames, audio.channels, audio.rate, more),
        arena);
    stored.source.file = kiln_arena_print(arena, "%s/%s/set.json", bench->folder, name);
    stored.path = asset_path(arena, stored.source.file, KILN_MEDIA_VORBIS, stored.hash);
    assert_true(asset_write(&bench->call, stored.source.file, KILN_MEDIA_VORBIS, stored.bytes));
    return stored;
}

static Audio tone(Bench *bench, size_t frames, uint32_t rate, double hertz) {
    return tone_make(&bench->arena, (Audio){NULL, frames, 1, rate}, hertz, 0.25);
}

static void load(Bench *bench, const Source *sources, size_t count) {
    content_release(&bench->call, &bench->content);
    assert_true(content_load(&bench->call, sources, count, &bench->content));
    Clips *next = clips_load(&bench->call, &bench->content, bench->clips);
    clips_release(bench->clips);
    bench->clips = next;
}

static const KilnNode *first_clip(const Bench *bench) {
    return kiln_pack_document(bench->content.pack, 0)->nodes;
}

// A second of the mixer's output.
static Audio play(Bench *bench, KilnSound sound, uint32_t rate) {
    KilnMixer *mixer = NULL;
    KilnMixerDesc desc = {.rate = rate, .samples = clips_host(&bench->clips)};
    assert_int_equal(kiln_mixer_create(&desc, &mixer, NULL), KILN_OK);
    sound.clip = sound.clip ? sound.clip : first_clip(bench);
    sound.volume = 1;
    kiln_mixer_hear(mixer, &(KilnSoundList){{sound}, .count = 1});
    Audio heard = {KILN_NEW(&bench->arena, float, 2 * (size_t)rate), rate, 2, rate};
    kiln_mixer_render(mixer, heard.samples, rate);
    kiln_mixer_destroy(mixer);
    return heard;
}

static Audio play_new(Bench *bench, Audio audio, const char *more, KilnSound sound) {
    Stored stored = store(bench, "set", audio, more);
    load(bench, &stored.source, 1);
    return play(bench, sound, RATE);
}

// From the first sample that can be heard to the last.
static double seconds_heard(Audio heard) {
    size_t first = 0;
    size_t end = heard.frames;
    while (first < end && tone_peak(heard, 0, first, first + 1) < 0.01) {
        first++;
    }
    while (first < end && tone_peak(heard, 0, end - 1, end) < 0.01) {
        end--;
    }
    return (double)(end - first) / heard.rate;
}

TEST(a_tone_keeps_its_pitch_length_and_level_at_any_rates) {
    static const uint32_t mixer_rates[] = {22050, 44100, 48000, 96000};
    Bench *bench = *state;
    Audio resampled = audio_resample(tone(bench, 22050, 44100, 440), RATE, false, &bench->arena);
    Audio stored_as[] = {resampled, tone(bench, 11025, 22050, 440)};
    for (size_t i = 0; i < KILN_COUNT(stored_as); i++) {
        Stored stored = store(bench, "set", stored_as[i], "");
        load(bench, &stored.source, 1);
        for (size_t j = 0; j < KILN_COUNT(mixer_rates); j++) {
            Audio heard = play(bench, (KilnSound){0}, mixer_rates[j]);
            assert_near(tone_pitch(heard, heard.rate / 10, heard.rate * 4 / 10), 440, 0.1);
            assert_near(seconds_heard(heard), 0.5, 0.001);
            assert_near(tone_peak(heard, 1, heard.rate / 10, heard.rate * 4 / 10), 0.25, 0.01);
        }
    }
    assert_int_equal(bench->diagnostics.count, 0);
}

TEST(level_pitch_and_offset_apply) {
    Bench *bench = *state;
    Audio heard = play_new(bench, tone(bench, HALF, RATE, 440), ", 'level': '-6dB'",
                           (KilnSound){.pitch = 2, .offset = 0.1F});
    assert_near(tone_pitch(heard, SETTLED, RATE / 6), 880, 0.5);
    assert_near(tone_peak(heard, 0, SETTLED, RATE / 6), 0.125, 0.005);
    assert_near(seconds_heard(heard), (0.5 - 0.1) / 2, 0.005);
}

TEST(each_playing_varies_within_its_interval) {
    Bench *bench = *state;
    play_new(bench, tone(bench, HALF, RATE, 440), ", 'vary': '12st'", (KilnSound){0});
    double lowest = INFINITY;
    double highest = 0;
    for (uint32_t ordinal = 0; ordinal < 12; ordinal++) {
        double pitch = tone_pitch(play(bench, (KilnSound){.ordinal = ordinal}, RATE), 0, RATE / 5);
        lowest = fmin(lowest, pitch);
        highest = fmax(highest, pitch);
    }
    assert_true(lowest > 219 && lowest < 400 && highest > 480 && highest < 881);
}

TEST(stereo_keeps_its_sides) {
    Bench *bench = *state;
    Audio audio = tone_make(&bench->arena, (Audio){NULL, HALF, 2, RATE}, 440, 0.25);
    for (size_t i = 0; i < audio.frames; i++) {
        audio.samples[2 * i] = 0;
    }
    Audio heard = play_new(bench, audio, "", (KilnSound){0});
    assert_true(tone_peak(heard, 0, 0, RATE) < 0.005);
    assert_near(tone_peak(heard, 1, SETTLED, HALF - SETTLED), 0.25, 0.01);
}

// A jump of the whole tone would bend it by 0.25. Lossy coding leaves a little.
TEST(a_mended_loop_goes_round_with_no_click) {
    Bench *bench = *state;
    Audio audio = tone(bench, 4410 + 25, 44100, 440);
    assert_true(tone_sharpest_bend(audio, 0, 0, 2 * audio.frames) > 0.24);
    audio_mend_seam(audio, &bench->arena);
    audio = audio_resample(audio, RATE, true, &bench->arena);
    Audio heard = play_new(bench, audio, ", 'loop': true", (KilnSound){.loop = true});
    assert_near(tone_peak(heard, 0, RATE - SETTLED, RATE), 0.25, 0.01);
    assert_true(tone_sharpest_bend(heard, 0, SETTLED, RATE) < 0.005);

    heard = play(bench, (KilnSound){0}, RATE);
    assert_near(seconds_heard(heard), 0.1, 0.002);
    assert_true(tone_sharpest_bend(heard, 0, SETTLED, RATE) < 0.005);
}

// Stands in for a score: it plays its parameters, which are a clip, as one note.
static bool play_note(KilnVoice *voice, const void *params, float *left, float *right,
                      uint32_t frames) {
    (void)frames, (void)left, (void)right;
    kiln_voice_play(voice, (KilnNote){params, .volume = 1, .note = 330, .length = 0.3F});
    return false;
}

static KilnSoundInfo describe_note(const void *params) {
    (void)params;
    return (KilnSoundInfo){.length = 1};
}

static Audio play_as_note(Bench *bench, size_t frames, const char *more) {
    static const KilnVoicing voicing = {describe_note, .render = play_note};
    static const KilnBlock block = {.voicing = &voicing};
    play_new(bench, tone(bench, frames, RATE, 440), more, (KilnSound){0});
    KilnNode node = {&block, "note", first_clip(bench), first_clip(bench)->document};
    return play(bench, (KilnSound){&node}, RATE);
}

TEST(a_note_tunes_and_ends_a_clip_that_has_a_root_and_leaves_a_drum_alone) {
    Bench *bench = *state;
    Audio heard = play_as_note(bench, HALF, ", 'root': '440Hz'");
    assert_near(tone_pitch(heard, SETTLED, RATE / 4), 330, 0.2);
    assert_near(seconds_heard(heard), 0.32, 0.003);

    heard = play_as_note(bench, RATE / 10, ", 'root': '440Hz', 'loop': true");
    assert_near(seconds_heard(heard), 0.32, 0.003);

    heard = play_as_note(bench, HALF, "");
    assert_near(tone_pitch(heard, SETTLED, RATE / 4), 440, 0.2);
    assert_near(seconds_heard(heard), 0.5, 0.002);
}

TEST(a_clip_has_its_bus_and_its_caption) {
    Bench *bench = *state;
    play_new(bench, tone(bench, HALF, RATE, 440), ", 'bus': 'voice', 'caption': 'A whistle'",
             (KilnSound){0});
    const KilnNode *clip = first_clip(bench);
    assert_string_equal(kiln_sound_caption(&(KilnSound){clip}), "A whistle");
    assert_int_equal(clip->block->voicing->describe(clip->params).bus, KILN_BUS_VOICE);
}

TEST(a_hash_that_has_been_decoded_is_not_read_again) {
    Bench *bench = *state;
    Stored first = store(bench, "first", tone(bench, HALF, RATE, 440), "");
    Stored second = store(bench, "second", tone(bench, HALF, RATE, 880), "");
    KilnSamples before;
    KilnSamples after;
    load(bench, &first.source, 1);
    assert_true(clips_find(&bench->clips, first.hash, &before));
    assert_false(clips_find(&bench->clips, second.hash, &after));

    assert_int_equal(remove(first.path), 0);
    load(bench, (Source[]){second.source, first.source}, 2);
    assert_true(clips_find(&bench->clips, first.hash, &after));
    assert_ptr_equal(after.data, before.data);
    assert_near(tone_pitch(play(bench, (KilnSound){0}, RATE), SETTLED, HALF - SETTLED), 440, 0.1);

    load(bench, &second.source, 1);
    assert_false(clips_find(&bench->clips, first.hash, &after));
    assert_true(clips_find(&bench->clips, second.hash, &after));
    assert_int_equal(bench->diagnostics.count, 0);
}

TEST(an_altered_clip_is_silent_with_one_warning_until_it_is_restored) {
    Bench *bench = *state;
    Stored stored = store(bench, "set", tone(bench, HALF, RATE, 440), "");
    KilnBytes other = audio_encode(tone(bench, HALF, RATE, 441), &bench->arena);
    assert_true(output_write(&bench->call, stored.path, other));
    for (int i = 0; i < 3; i++) {
        load(bench, &stored.source, 1);
        assert_near(tone_peak(play(bench, (KilnSound){0}, RATE), 0, 0, RATE), 0, 0);
    }
    assert_int_equal(bench->diagnostics.errors, 0);
    assert_int_equal(bench->diagnostics.warnings, 1);
    assert_string_equal(bench->diagnostics.items[0].code, "altered-asset");
    assert_mentions(bench->diagnostics.items[0].message, "set/it");

    assert_true(output_write(&bench->call, stored.path, stored.bytes));
    load(bench, &stored.source, 1);
    assert_near(seconds_heard(play(bench, (KilnSound){0}, RATE)), 0.5, 0.001);
}

TEST(a_library_has_its_clips_beside_it) {
    Bench *bench = *state;
    KilnArena *arena = &bench->arena;
    Stored stored = store(bench, "set", tone(bench, HALF, RATE, 440), "");
    load(bench, &stored.source, 1);
    KilnBytes pack = bench->content.bytes;
    clips_release(bench->clips);
    bench->clips = NULL;

    Source sources[] = {
        source_of_text(kiln_arena_print(arena,
                                        "{'doc': 'soundset', 'id': 'user', 'uses': {'lib': '%s'}, "
                                        "'blocks': []}",
                                        kiln_digest_of(pack).hex),
                       arena),
        {kiln_arena_print(arena, "%s/set/library.sbp", bench->folder), (const char *)pack.data,
         pack.size}};
    load(bench, sources, KILN_COUNT(sources));
    assert_int_equal(kiln_pack_assets(bench->content.pack).count, 0);
    assert_true(clips_find(&bench->clips, stored.hash, &(KilnSamples){0}));
}

TEST(a_pack_lists_its_assets_and_counts_a_shared_file_once) {
    Bench *bench = *state;
    Stored stored[] = {store(bench, "a", tone(bench, HALF, RATE, 440), ""),
                       store(bench, "b", tone(bench, RATE, RATE, 880), ""),
                       store(bench, "c", tone(bench, HALF, RATE, 440),
                             ", 'provenance': {'author': 'Ada', 'ai': 'no'}")};
    load(bench, (Source[]){stored[2].source, stored[1].source, stored[0].source}, 3);
    KilnAssets assets = kiln_pack_assets(bench->content.pack);
    assert_int_equal(assets.count, 3);
    assert_int_equal(assets.bytes, stored[0].bytes.size + stored[1].bytes.size);
    assert_int_equal(assets.decoded_bytes, (HALF + RATE) * sizeof(float));

    const KilnAsset *shared = &assets.items[strcmp(stored[0].hash, stored[1].hash) > 0];
    assert_string_equal(shared[0].file->hash, stored[0].hash);
    assert_string_equal(kiln_media_type(shared[0].media), "audio/ogg");
    assert_true(!shared[0].repeat && shared[1].repeat);
    assert_int_equal(shared[0].provenance->ai, KILN_AI_UNSTATED);
    assert_string_equal(shared[1].provenance->author, "Ada");
    assert_string_equal(shared[1].node->document->header.id, "c");
}

#define BENCH_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_tone_keeps_its_pitch_length_and_level_at_any_rates),
        BENCH_TEST(level_pitch_and_offset_apply),
        BENCH_TEST(each_playing_varies_within_its_interval),
        BENCH_TEST(stereo_keeps_its_sides),
        BENCH_TEST(a_mended_loop_goes_round_with_no_click),
        BENCH_TEST(a_note_tunes_and_ends_a_clip_that_has_a_root_and_leaves_a_drum_alone),
        BENCH_TEST(a_clip_has_its_bus_and_its_caption),
        BENCH_TEST(a_hash_that_has_been_decoded_is_not_read_again),
        BENCH_TEST(an_altered_clip_is_silent_with_one_warning_until_it_is_restored),
        BENCH_TEST(a_library_has_its_clips_beside_it),
        BENCH_TEST(a_pack_lists_its_assets_and_counts_a_shared_file_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
