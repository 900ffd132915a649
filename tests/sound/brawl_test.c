// Brawl's bank, and a match as it is heard.
#include "booth.h"

#include "document/engine.h"
#include "gate/play.h"

#include <ebur128.h>
#include <math.h>
#include <stdio.h>

#define USUAL ((KilnMixerDesc){0})
#define NOISE_ID(constant, id) id,

enum { TICK_FRAMES = 48000 / KILN_TICK_RATE };

// The loudest 400 ms of the tape, in LUFS.
static double loudest(void) {
    uint32_t frames = 0;
    const float *samples = tape_samples(&frames);
    ebur128_state *meter = ebur128_init(2, 48000, EBUR128_MODE_M);
    double most = -INFINITY;
    for (size_t frame = 0; frame + 2400 <= frames; frame += 2400) {
        double loudness = 0;
        ebur128_add_frames_float(meter, samples + 2 * frame, 2400);
        ebur128_loudness_momentary(meter, &loudness);
        most = fmax(most, loudness);
    }
    ebur128_destroy(&meter);
    return most;
}

static void expect(bool holds, const KilnNode *clip, const char *what, double figure) {
    if (!holds) {
        fail_msg("%s: its %s is %g", clip->id, what, figure);
    }
}

// Effects span from a footstep to an explosion. The rest are each kept close together.
static void check_sound(const KilnNode *clip) {
    static const double bands[KILN_BUS_COUNT][2] = {[KILN_BUS_EFFECTS] = {-42, -14},
                                                    [KILN_BUS_AMBIENCE] = {-38, -28},
                                                    [KILN_BUS_MUSIC] = {-26, -17},
                                                    [KILN_BUS_INTERFACE] = {-33, -23}};
    KilnSoundInfo info = clip->block->voicing->describe(clip->params);
    KilnMixer *mixer = booth_restart(USUAL);
    double seconds = info.endless ? 2.7 : info.length + 0.15;
    booth_hear(seconds, (KilnSound){clip, .volume = 1, .loop = info.endless});
    double loudness = loudest();
    double peak = tape_peak(0, seconds);
    double mean = tape_mean(0, seconds);
    double harsh = tape_band(2000, 5000) - tape_band(0, 24000);

    // An instrument is never heard alone, and tests/score measures the band that it is part of.
    bool alone = strcmp(clip->document->header.id, "brawl.instruments") != 0;
    expect(!alone || (loudness > bands[info.bus][0] && loudness < bands[info.bus][1]), clip,
           "loudness", loudness);
    expect(peak < 0.8, clip, "peak", peak);
    expect(fabs(mean) < 0.001, clip, "offset", mean);
    expect(harsh < -4.5, clip, "share from 2 to 5 kHz", harsh);
    expect(kiln_mixer_voices(mixer) == info.endless, clip, "length", info.length);
}

TEST(every_sound_is_audible_even_and_clean) {
    KilnEngine *engine = brawl_engine();
    int count = 0;
    for (uint32_t i = 0; i < engine->builtin_count; i++) {
        for (uint32_t j = 0; j < kiln_pack_count(engine->builtins[i]); j++) {
            const KilnDocument *document = kiln_pack_document(engine->builtins[i], j);
            bool is_bank = strcmp(document->kind->name, "soundset") == 0;
            for (uint32_t k = 0; is_bank && k < document->node_count; k++, count++) {
                check_sound(&document->nodes[k]);
                assert_ptr_equal(kiln_engine_sound(engine, document->nodes[k].id),
                                 &document->nodes[k]);
            }
        }
    }
    assert_true(count > 70);
    kiln_engine_destroy(engine);
}

TEST(every_sound_that_code_asks_for_is_there) {
    static const char *const ids[] = {NOISES(NOISE_ID) "ui-move",
                                      "ui-accept",
                                      "ui-back",
                                      "ui-deny",
                                      "ui-join",
                                      "ui-reload",
                                      "ui-error"};
    KilnEngine *engine = brawl_engine();
    for (size_t i = 0; i < KILN_COUNT(ids); i++) {
        assert_non_null(kiln_engine_sound(engine, ids[i]));
    }
    const KilnDocument *profile = kiln_engine_profile(engine);
    for (const KilnNode *node = profile->nodes; node < profile->nodes + profile->node_count;
         node++) {
        KilnSound shot = {kiln_engine_sound(engine, node->id)};
        assert_true(node->block != &kiln_profile_weapon || *kiln_sound_caption(&shot));
    }
    for (uint32_t i = 0; i < engine->block_count; i++) {
        for (const KilnNoise *noise = engine->blocks[i]->noises; noise && noise->sound; noise++) {
            assert_non_null(kiln_engine_sound(engine, noise->sound));
        }
    }
    assert_null(kiln_engine_sound(engine, "no-such-sound"));
    kiln_engine_destroy(engine);
}

static KilnSoundList listen_to(const KilnMatch *match) {
    KilnSoundList list = {0};
    brawl_game.listen(match, &list);
    return without_music(list, match->stage->engine);
}

// The ids of the sounds that start while an input is held, each after a space.
static const char *heard_while(const KilnMatch *match, KilnInput input, int ticks) {
    static char text[2048];
    size_t length = 0;
    *text = 0;
    for (int tick = 0; tick < ticks; tick++) {
        ring_hold(input, 1);
        KilnSoundList list = listen_to(match);
        for (uint32_t i = 0; i < list.count; i++) {
            length += (size_t)snprintf(text + length, sizeof text - length, " %s",
                                       list.items[i].clip->id);
            assert_true(length < sizeof text);
        }
    }
    return text;
}

TEST(a_fight_sounds_as_it_goes) {
    KilnMatch *match = ring_open(ARENA(""), (KilnMatchDesc){.players = 2, .drawn = true});
    assert_string_equal(heard_while(match, IDLE, 30), " round-start");
    assert_string_equal(heard_while(match, PRESS(BRAWL_JUMP), 70), " jump land");

    // 40 ticks at up to 7 m/s are 4.4 m, and a step is 1.3 m.
    assert_string_equal(heard_while(match, STICK(1, 0), 40), " step step step");
    ring_hold(IDLE, 20);
    assert_string_equal(heard_while(match, PRESS(BRAWL_ATTACK), 12), " whiff");
    ring_hold(IDLE, 20);
    ring_place(0, 0, 0);
    ring_place(1, 1, 0);
    assert_string_equal(heard_while(match, PRESS(BRAWL_KICK), 14), " swing kick");
    ring_place(1, 0, -100);
    assert_string_equal(heard_while(match, IDLE, 3), " win ring-out");
}

TEST(a_gun_fires_is_reloaded_and_runs_dry) {
    KilnMatch *match =
        ring_open(MAP(GROUND, SPAWNS(POINT(-20, 0), POINT(20, 0),
                                     ",'start':['builtin:weapon/rifle','builtin:weapon/rifle']")),
                  ALONE(.drawn = true));
    ring_fighter(0)->gear.loaded = 1;
    ring_fighter(0)->aim = (KilnVec2){0, KILN_ONE};
    KilnInput upward = {BRAWL_ATTACK, .axes[BRAWL_AIM_Y] = INT16_MAX};
    assert_string_equal(heard_while(match, upward, 300),
                        " rifle reload reloaded rifle rifle rifle empty");
}

TEST(the_last_five_seconds_are_counted) {
    KilnMatch *match = ring_open(ARENA(""), (KilnMatchDesc){.players = 2, .drawn = true});
    ring_hold(IDLE, ROUND_LIMIT - 400);
    assert_string_equal(heard_while(match, IDLE, 450),
                        " last-seconds last-seconds last-seconds last-seconds last-seconds draw");
}

TEST(elements_make_their_own_noises_from_where_they_are) {
    KilnMatch *match =
        ring_open(ARENA(BLOCK("map.plate", "plate", "'at':" POINT(0, 0)),
                        BLOCK("map.door", "door",
                              "'at':" POINT(5, 0) ",'size':" POINT(1, 2) ",'slide':" POINT(
                                  0, 2) ",'open':'plate.pressed'")),
                  ALONE(.drawn = true));
    assert_string_equal(heard_while(match, IDLE, 30), "");
    ring_place(0, 0, 0);
    assert_string_equal(heard_while(match, IDLE, 240), " plate door");
    ring_place(0, -3, 0);
    assert_string_equal(heard_while(match, IDLE, 240), " door door-shut");

    match = ring_open(ARENA(BLOCK("map.crusher", "press", "'at':" POINT(-6, 3) ",'rest':'1s'")),
                      ALONE(.drawn = true));
    ring_place(0, 0, 0);
    assert_string_equal(heard_while(match, IDLE, 170), " warning slam");
    while (listen_to(match).count == 0) {
        ring_hold(IDLE, 1);
    }
    assert_true(listen_to(match).items[0].pan < -0.1F);
}

static KilnMatch *open_brawl(bool drawn) {
    return ring_open(MAP(FLOOR("ground", 0, 0, 16, ""),
                         SPAWNS(POINT(-3, 0), POINT(3, 0),
                                ",'start':['builtin:weapon/smg','builtin:weapon/smg']"),
                         BLOCK("map.ambience", "wind", "'clip':'builtin:sound/wind'")),
                     (KilnMatchDesc){.players = 4, .seed = 5, .drawn = drawn});
}

static void hear_tick(KilnMatch *match, KilnMixer *mixer) {
    play_tick(&brawl_game, match, 4);
    KilnSoundList list = listen_to(match);
    kiln_mixer_hear(mixer, &list);
}

// Each tick's frames are asked for in pieces of this size.
static uint64_t record_brawl(uint32_t piece) {
    KilnMatch *match = open_brawl(true);
    KilnMixer *mixer = booth_restart(USUAL);
    for (int tick = 0; tick < 180; tick++) {
        hear_tick(match, mixer);
        for (uint32_t done = 0; done < TICK_FRAMES; done += piece) {
            booth_record_frames(piece < TICK_FRAMES - done ? piece : TICK_FRAMES - done);
        }
    }
    assert_true(tape_peak(1, 3) > 0.1);
    return tape_hash();
}

TEST(the_size_of_a_block_changes_nothing_and_nor_does_listening) {
    uint64_t hash = record_brawl(TICK_FRAMES);
    assert_true(record_brawl(1) == hash && record_brawl(37) == hash && record_brawl(512) == hash);

    KilnMatch *match = open_brawl(true);
    KilnMixer *mixer = booth_restart(USUAL);
    for (int tick = 0; tick < 900; tick++) {
        hear_tick(match, mixer);
    }
    uint64_t heard = brawl_game.hash(match);
    match = open_brawl(false);
    ring_play(900);
    assert_true(brawl_game.hash(match) == heard);
}

// If a tick that is played again were heard again, it would start a voice.
TEST(a_rollback_repeats_nothing) {
    KilnMatch *match = open_brawl(true);
    KilnMixer *mixer = booth_restart((KilnMixerDesc){.voices = 256});
    void *saved = malloc(brawl_game.state_size(match));
    ring_play(30);
    brawl_game.save(match, saved);
    for (int tick = 0; tick < 100; tick++) {
        hear_tick(match, mixer);
    }
    uint32_t voices = kiln_mixer_voices(mixer);
    assert_true(voices > 20 && voices < 200);
    brawl_game.restore(match, saved);
    for (int tick = 0; tick < 100; tick++) {
        hear_tick(match, mixer);
    }
    assert_int_equal(kiln_mixer_voices(mixer), voices);
    free(saved);
}

static void *count_allocation(void *context, size_t size) {
    int *left = context;
    return --*left >= 0 ? malloc(size) : NULL;
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

TEST(a_mixer_allocates_only_as_it_is_made_and_may_be_refused) {
    static int left;
    KilnMixerDesc desc = {{count_allocation, release, &left}};
    KilnMixer *refused = NULL;
    assert_int_equal(kiln_mixer_create(&desc, &refused, NULL), KILN_OUT_OF_MEMORY);
    assert_null(refused);

    left = 100;
    KilnMatch *match = open_brawl(true);
    KilnMixer *mixer = booth_restart(desc);
    int after_making = left;
    for (int tick = 0; tick < 600; tick++) {
        hear_tick(match, mixer);
        booth_record_frames(TICK_FRAMES);
    }
    kiln_mixer_forget(mixer);
    assert_true(after_making < 100 && left == after_making);
}

static int close_all(void **state) {
    return ring_close(state) + booth_close(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_audible_even_and_clean),
        cmocka_unit_test(every_sound_that_code_asks_for_is_there),
        cmocka_unit_test(a_fight_sounds_as_it_goes),
        cmocka_unit_test(a_gun_fires_is_reloaded_and_runs_dry),
        cmocka_unit_test(the_last_five_seconds_are_counted),
        cmocka_unit_test(elements_make_their_own_noises_from_where_they_are),
        cmocka_unit_test(the_size_of_a_block_changes_nothing_and_nor_does_listening),
        cmocka_unit_test(a_rollback_repeats_nothing),
        cmocka_unit_test(a_mixer_allocates_only_as_it_is_made_and_may_be_refused),
    };
    return cmocka_run_group_tests(tests, NULL, close_all);
}
