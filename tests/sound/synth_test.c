// What a recipe sounds like.
#include "booth.h"

#include <math.h>
#include <stdio.h>

#define USUAL ((KilnMixerDesc){0})
#define HELD "'sustain':1,"

// Records the block "a" once through, or as a loop.
static void play(Blocks blocks, double seconds) {
    booth_open(blocks, USUAL);
    booth_hear(seconds, booth_sound("a"));
}

static void hold(Blocks blocks, double seconds) {
    booth_open(blocks, USUAL);
    booth_hear(seconds, booth_loop("a"));
}

TEST(a_tone_has_its_pitch_and_its_level_at_any_rate) {
    static const uint32_t rates[] = {8000, 22050, 44100, 48000, 192000};
    for (size_t i = 0; i < KILN_COUNT(rates); i++) {
        booth_open(ARENA(STEADY("a", "440Hz")), (KilnMixerDesc){.rate = rates[i]});
        booth_hear(0.6, booth_loop("a"));
        assert_near(tape_cents(440, 0.1, 0.5), 0, 0.5);
        assert_near(tape_tone(440, 0.1, 0.5), -20, 0.1);
    }
}

// The amplitudes are those of each wave's Fourier series.
TEST(each_wave_has_its_own_harmonics) {
    hold(ARENA(TONE("a", HELD "'wave':'saw','pitch':'200Hz'")), 0.5);
    assert_near(tape_tone(200, 0.1, 0.4), -20 + 20 * log10(2 / M_PI), 0.1);
    assert_near(tape_tone(400, 0.1, 0.4), -20 + 20 * log10(1 / M_PI), 0.1);
    hold(ARENA(TONE("a", HELD "'wave':'square','pitch':'200Hz'")), 0.5);
    assert_near(tape_tone(600, 0.1, 0.4), -20 + 20 * log10(4 / M_PI / 3), 0.1);
    assert_true(tape_tone(400, 0.1, 0.4) < -90);
    hold(ARENA(TONE("a", HELD "'wave':'triangle','pitch':'200Hz'")), 0.5);
    assert_near(tape_tone(600, 0.1, 0.4), -20 + 20 * log10(8 / M_PI / M_PI / 9), 0.1);

    // A pulse a quarter of a cycle wide lacks every fourth harmonic, and has no offset.
    hold(ARENA(TONE("a", HELD "'wave':'square','width':'25%','pitch':'200Hz'")), 0.5);
    assert_true(tape_tone(400, 0.1, 0.4) > -30 && tape_tone(800, 0.1, 0.4) < -90);
    assert_near(tape_mean(0.1, 0.4), 0, 1e-4);
}

// At 48 kHz, harmonics 20, 21 and 23 of 2.3 kHz would fold to 2, 0.3 and 4.9 kHz. In a plain saw
// they would be 26 dB under the fundamental.
TEST(no_harmonic_folds_back_to_where_it_can_be_heard) {
    Blocks waves[] = {ARENA(TONE("a", HELD "'wave':'saw','pitch':'2.3kHz'")),
                      ARENA(TONE("a", HELD "'wave':'square','width':'30%','pitch':'2.3kHz'")),
                      ARENA(TONE("a", HELD "'wave':'triangle','pitch':'2.3kHz'"))};
    for (size_t i = 0; i < KILN_COUNT(waves); i++) {
        hold(waves[i], 0.4);
        for (int harmonic = 17; harmonic <= 25; harmonic++) {
            double folded = fabs(48000 - 2300.0 * harmonic);
            assert_true(tape_tone(folded, 0.1, 0.3) < tape_tone(2300, 0.1, 0.3) - 70);
        }
    }
    booth_open(ARENA(STEADY("a", "7kHz")), (KilnMixerDesc){.rate = 8000});
    booth_hear(0.5, booth_loop("a"));
    assert_true(tape_peak(0, 0.5) == 0);
}

// From one octave to that three higher, white noise has 8 times the power and brown an eighth.
TEST(each_noise_has_its_own_slope) {
    hold(ARENA(TONE("a", HELD "'wave':'white'")), 4);
    assert_near(tape_band(3200, 6400) - tape_band(400, 800), 9, 0.7);
    hold(ARENA(TONE("a", HELD "'wave':'pink'")), 4);
    assert_near(tape_band(3200, 6400) - tape_band(400, 800), 0, 1.2);
    assert_near(tape_band(400, 800) - tape_band(50, 100), 0, 1.5);
    hold(ARENA(TONE("a", HELD "'wave':'brown'")), 4);
    assert_near(tape_band(3200, 6400) - tape_band(400, 800), -9, 0.7);
}

TEST(a_glide_is_even_in_pitch_and_stays_where_it_ends) {
    hold(ARENA(TONE("a", HELD "'pitch':'400Hz','to':'1.6kHz','glide':'1s'")), 1.5);
    assert_near(tape_cents(400, 0.24, 0.26), 600, 3);
    assert_near(tape_cents(800, 0.49, 0.51), 0, 3);
    assert_near(tape_cents(1600, 1.1, 1.4), 0, 0.5);
}

TEST(a_wobble_moves_pitch_and_level_by_its_depth) {
    hold(ARENA(TONE("a", HELD "'pitch':'1kHz','wobble':'1Hz','vibrato':'2st','tremolo':0.5")), 1);
    assert_near(tape_cents(1000, 0.24, 0.26), 200, 2);
    assert_near(tape_cents(1000, 0.74, 0.76), -200, 2);
    assert_near(tape_peak(0.24, 0.26), 0.1, 0.001);
    assert_near(tape_peak(0.74, 0.76), 0.05, 0.001);
}

TEST(an_envelope_waits_rises_holds_falls_sustains_and_is_let_go) {
    play(ARENA(SYNTH("a", "'level':'-20dB','length':'1.5s','layers':{'pitch':'2kHz','delay':'0.1s',"
                          "'attack':'0.2s','hold':'0.2s','decay':'0.4s','sustain':'25%',"
                          "'release':'0.3s'}")),
         2);
    assert_true(tape_peak(0, 0.099) == 0);
    assert_near(tape_peak(0.199, 0.2), 0.05, 0.001);
    assert_near(tape_peak(0.3, 0.301), 0.1, 0.001);
    assert_near(tape_peak(0.499, 0.5), 0.1, 0.001);
    assert_true(tape_peak(0.7, 0.701) < (0.1 + 0.025) / 2 && tape_peak(0.7, 0.701) > 0.026);
    assert_near(tape_peak(0.9, 0.901), 0.025, 0.0005);
    assert_near(tape_peak(1.499, 1.5), 0.025, 0.0005);
    assert_near(tape_end(), 1.8, 0.04);
    const KilnNode *clip = booth_sound("a").clip;
    assert_near(clip->block->voicing->describe(clip->params).length, 1.8, 0.001);
}

TEST(a_layer_is_struck_as_often_as_it_says_with_no_click) {
    play(ARENA(
             TONE("a", "'pitch':'200Hz','attack':'10ms','decay':'0.9s','every':'0.25s','times':3")),
         2);
    assert_near(tape_peak(0.505, 0.52), 0.1, 0.005);
    assert_true(tape_peak(0.48, 0.5) < 0.03 && tape_peak(0.74, 2) < 0.03);
    assert_near(tape_end(), 0.5 + 0.91, 0.05);
    assert_true(tape_sharpest() < SMOOTH);
}

#define THREE_TONES(filter) \
    SYNTH("a", "'level':'-20dB','layers':[{" HELD "'pitch':'250Hz'," filter "},{" HELD \
               "'pitch':'1kHz'," filter "},{" HELD "'pitch':'4kHz'," filter "}]")

// Two poles leave 3 dB less at the cutoff, and 24 dB less two octaves beyond it.
TEST(a_filter_keeps_its_part_and_a_sweep_moves_it) {
    hold(ARENA(THREE_TONES("'filter':'low'")), 0.5);
    assert_near(tape_tone(250, 0.1, 0.4), -20, 0.1);
    assert_near(tape_tone(1000, 0.1, 0.4), -23, 0.1);
    assert_near(tape_tone(4000, 0.1, 0.4), -44, 0.6);
    hold(ARENA(THREE_TONES("'filter':'high'")), 0.5);
    assert_near(tape_tone(250, 0.1, 0.4), -44, 0.3);
    assert_near(tape_tone(4000, 0.1, 0.4), -20, 0.1);
    hold(ARENA(THREE_TONES("'filter':'band','resonance':'60%','sweep':'4kHz','glide':'1s'")), 1.5);
    assert_true(tape_tone(1000, 0.01, 0.05) > -23 && tape_tone(4000, 0.01, 0.05) < -40);
    assert_true(tape_tone(1000, 1.1, 1.4) < -40 && tape_tone(4000, 1.1, 1.4) > -20.2);
}

#define JINGLE(notes) \
    SYNTH("a", "'level':'-20dB','notes':'" notes "','step':'0.2s','layers':{'pitch':'50Hz'," \
               "'to':'100Hz','glide':'1ms','sustain':1,'release':'5ms'}")

// The pitches are those of equal temperament, from any table of it.
TEST(a_jingle_plays_each_note_at_its_pitch_for_its_length) {
    play(ARENA(JINGLE("C5 F#4:2 - Bb3 A4+E6")), 1.5);
    assert_near(tape_cents(523.251, 0.02, 0.19), 0, 1);
    assert_near(tape_cents(369.994, 0.22, 0.59), 0, 1);
    assert_near(tape_peak(0.59, 0.6), 0.1, 0.003);
    assert_true(tape_peak(0.66, 0.799) < 1e-3);
    assert_near(tape_peak(0.803, 0.81), 0.1, 0.005);
    assert_near(tape_cents(233.082, 0.84, 0.99), 0, 1);
    assert_near(tape_tone(440, 1.02, 1.19), -20, 0.1);
    assert_near(tape_tone(1318.51, 1.02, 1.19), -20, 0.1);
    assert_near(tape_end(), 1.205, 0.03);
}

TEST(a_jingle_that_loops_keeps_time) {
    hold(ARENA(JINGLE("A4 - -")), 12.5);
    assert_true(tape_peak(11.9, 11.9995) < 1e-3);
    assert_near(tape_peak(12.002, 12.005), 0.1, 0.005);
}

TEST(a_bad_note_and_an_idle_parameter_are_refused) {
    Blocks bad[] = {ARENA(JINGLE("C5 H5")),         ARENA(JINGLE("c5")),    ARENA(JINGLE("C")),
                    ARENA(JINGLE("C5:0")),          ARENA(JINGLE("C5:65")), ARENA(JINGLE("C5+")),
                    ARENA(JINGLE("C5E5")),          ARENA(JINGLE(" ")),     ARENA(JINGLE("C9")),
                    ARENA(JINGLE("C1+C2+C3+C4+C5"))};
    for (size_t i = 0; i < KILN_COUNT(bad); i++) {
        assert_string_equal(gallery_problems(bad[i]), "bad-note");
    }
    assert_string_equal(gallery_problems(ARENA(TONE("a", "'cutoff':'2kHz'"))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(TONE("a", "'times':2"))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(TONE("a", "'wander':true"))), "no-effect");
}

TEST(each_playing_varies_within_its_bounds_and_the_same_playing_does_not) {
    booth_open(
        ARENA(SYNTH("a", "'level':'-20dB','vary':'1st','soften':'6dB','layers':{'hold':'1s'}")),
        USUAL);
    double lowest = 0;
    double highest = 0;
    double softest = 0;
    for (uint32_t ordinal = 0; ordinal < 40; ordinal++) {
        uint64_t hashes[2];
        for (int i = 0; i < 2; i++) {
            booth_restart(USUAL);
            KilnSound sound = booth_sound("a");
            sound.ordinal = ordinal;
            booth_hear(0.1, sound);
            hashes[i] = tape_hash();
        }
        assert_true(hashes[0] == hashes[1]);
        lowest = fmin(lowest, tape_cents(440, 0.02, 0.09));
        highest = fmax(highest, tape_cents(440, 0.02, 0.09));
        softest = fmin(softest, 20 * log10(tape_peak(0.05, 0.09) / 0.1));
        assert_true(tape_peak(0.05, 0.09) < 0.1005);
    }
    assert_true(lowest > -101 && lowest < -70 && highest < 101 && highest > 70);
    assert_true(softest > -6.1 && softest < -4.5);
}

static uint64_t hash_of(const char *recipe, const char *layer, const char *more) {
    char text[1024];
    snprintf(text, sizeof text,
             SYNTH("a", "%s 'layers':[{'every':'60ms','filter':'low','to':'300Hz','tremolo':0.3,"
                        "'wave':'square' %s},{'wave':'crackle','sustain':1 %s}]"),
             recipe, layer, more);
    KilnMixer *mixer = booth_open(ARENA(text), USUAL);
    kiln_mixer_set_volume(mixer, KILN_BUS_VOICE, 0.5F);
    booth_hear(1.2, booth_sound("a"));
    return tape_hash();
}

// With those that the recipe itself has, which other tests measure, these are all that there are.
TEST(each_parameter_changes_the_samples) {
    static const char *const of_recipe[] = {"'level':'-9dB',",
                                            "'bus':'voice',",
                                            "'length':'0.2s',",
                                            "'vary':'1st',",
                                            "'soften':'3dB',",
                                            "'notes':'A4 A4',",
                                            "'notes':'A4 A4','step':'0.2s',"};
    static const char *const of_layer[] = {
        ",'pitch':'500Hz'", ",'width':0.2",    ",'level':'-3dB'",  ",'pan':0.5",
        ",'delay':'5ms'",   ",'attack':'9ms'", ",'hold':'9ms'",    ",'decay':'0.1s'",
        ",'sustain':0.5",   ",'release':'1s'", ",'times':2",       ",'scatter':0.5",
        ",'spread':'1st'",  ",'drive':0.5",    ",'cutoff':'2kHz'", ",'sweep':'2kHz'",
        ",'resonance':0.5", ",'glide':'20ms'", ",'wobble':'9Hz'",  ",'wander':true",
        ",'vibrato':'1st'", ",'wah':'1st'"};
    uint64_t hashes[KILN_COUNT(of_recipe) + KILN_COUNT(of_layer) + 2] = {
        hash_of("", "", ""), hash_of("", "", ",'density':'90Hz'")};
    size_t count = 2;
    for (size_t i = 0; i < KILN_COUNT(of_recipe); i++) {
        hashes[count++] = hash_of(of_recipe[i], "", "");
    }
    for (size_t i = 0; i < KILN_COUNT(of_layer); i++) {
        hashes[count++] = hash_of("", of_layer[i], "");
    }
    assert_true(hashes[0] == hash_of("", "", ""));
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            assert_true(hashes[i] != hashes[j]);
        }
    }
}

TEST(the_wildest_recipes_stay_within_range) {
    Blocks wild[] = {
        ARENA(SYNTH("a", "'level':'24dB','layers':{'wave':'saw','pitch':'20Hz','to':'20kHz',"
                         "'level':'24dB','every':'10ms','scatter':0.9,'spread':'48st','drive':1,"
                         "'filter':'high','sweep':'20Hz','cutoff':'20kHz','resonance':1,"
                         "'glide':'1ms','wobble':'100Hz','vibrato':'48st','wah':'48st'}")),
        ARENA(SYNTH("a", "'level':'24dB','notes':'C0+C8+B8+Cb0','step':'10ms','length':'60s',"
                         "'layers':{'wave':'crackle','density':'2kHz','sustain':1,'filter':'low',"
                         "'resonance':1,'release':'60s'}"))};
    for (size_t i = 0; i < 4 * KILN_COUNT(wild); i++) {
        booth_open(wild[i / 4], (KilnMixerDesc){.rate = i % 2 ? 8000 : 48000});
        KilnSound sound = booth_loop("a");
        sound.pitch = i % 4 < 2 ? 16 : 0.01F;
        sound.offset = 86400;
        booth_hear(0.5, sound);
        assert_true(tape_peak(0, 0.5) < 0.9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tone_has_its_pitch_and_its_level_at_any_rate),
        cmocka_unit_test(each_wave_has_its_own_harmonics),
        cmocka_unit_test(no_harmonic_folds_back_to_where_it_can_be_heard),
        cmocka_unit_test(each_noise_has_its_own_slope),
        cmocka_unit_test(a_glide_is_even_in_pitch_and_stays_where_it_ends),
        cmocka_unit_test(a_wobble_moves_pitch_and_level_by_its_depth),
        cmocka_unit_test(an_envelope_waits_rises_holds_falls_sustains_and_is_let_go),
        cmocka_unit_test(a_layer_is_struck_as_often_as_it_says_with_no_click),
        cmocka_unit_test(a_filter_keeps_its_part_and_a_sweep_moves_it),
        cmocka_unit_test(a_jingle_plays_each_note_at_its_pitch_for_its_length),
        cmocka_unit_test(a_jingle_that_loops_keeps_time),
        cmocka_unit_test(a_bad_note_and_an_idle_parameter_are_refused),
        cmocka_unit_test(each_playing_varies_within_its_bounds_and_the_same_playing_does_not),
        cmocka_unit_test(each_parameter_changes_the_samples),
        cmocka_unit_test(the_wildest_recipes_stay_within_range),
    };
    return cmocka_run_group_tests(tests, NULL, booth_close);
}
