// What the mixer does to the sounds that it is given.
#include "booth.h"

#include <math.h>

#define USUAL ((KilnMixerDesc){0})
#define BLIP(id) TONE(id, "'pitch':'200Hz','attack':'10ms','hold':'50ms','decay':'50ms'")
#define TONES ARENA(STEADY("a", "200Hz"), STEADY("b", "1kHz"), STEADY("c", "4kHz"), BLIP("blip"))

static KilnSound on_bus(KilnSound sound, KilnBus bus) {
    sound.bus = (KilnOptionalBus){true, bus};
    return sound;
}

static void hear_nothing(double seconds) {
    booth_hear_all(seconds, NULL, 0);
}

TEST(a_pan_keeps_its_power_and_favours_its_side) {
    static const float pans[] = {-1, -0.5F, 0, 0.5F};
    for (size_t i = 0; i < KILN_COUNT(pans); i++) {
        booth_open(TONES, USUAL);
        KilnSound sound = booth_loop("b");
        sound.pan = pans[i];
        booth_hear(0.3, sound);
        double left = pow(10, tape_level(LEFT, 0.1, 0.2) / 20);
        double right = pow(10, tape_level(RIGHT, 0.1, 0.2) / 20);
        assert_near(hypot(left, right), 0.1, 0.0005);
        assert_near(atan2(right, left), (pans[i] + 1) * M_PI / 4, 0.001);
    }
}

TEST(a_sound_has_its_own_low_and_high_pass) {
    booth_open(TONES, USUAL);
    KilnSound sounds[] = {booth_loop("a"), booth_loop("b"), booth_loop("c")};
    sounds[0].high_pass = 800;
    sounds[1].low_pass = 1000;
    sounds[2].low_pass = 1000;
    booth_hear_all(0.5, sounds, KILN_COUNT(sounds));
    assert_near(tape_tone(200, 0.1, 0.4), -44, 0.3);
    assert_near(tape_tone(1000, 0.1, 0.4), -23, 0.1);
    assert_near(tape_tone(4000, 0.1, 0.4), -44, 0.6);
}

TEST(each_bus_and_the_master_have_a_volume) {
    for (uint32_t bus = 0; bus < KILN_BUS_COUNT; bus++) {
        KilnMixer *mixer = booth_open(TONES, USUAL);
        kiln_mixer_set_volume(mixer, bus, 0.1F);
        booth_hear(0.5, on_bus(booth_loop("a"), bus),
                   on_bus(booth_loop("b"), (bus + 1) % KILN_BUS_COUNT));
        kiln_mixer_set_master(mixer, 0.5F);
        booth_record(0.5);
        assert_near(tape_tone(200, 0.3, 0.5), -40, 0.1);
        assert_near(tape_tone(1000, 0.3, 0.5), -20, 0.1);
        assert_near(tape_tone(1000, 0.8, 1), -26, 0.1);
    }
}

TEST(a_loop_follows_what_is_listed_and_fades_when_it_is_not_with_no_click) {
    KilnMixer *mixer = booth_open(TONES, USUAL);
    KilnSound sound = booth_loop("a");
    booth_hear(2.0013, sound);
    sound.volume = 0.25F;
    sound.pitch = 0.5F;
    booth_hear(0.9987, sound);
    hear_nothing(0.5);
    assert_near(tape_tone(200, 1.5, 2), -20, 0.1);
    assert_near(tape_tone(100, 2.5, 3), -32, 0.15);
    assert_true(tape_peak(3, 3.02) > 0.02 && tape_end() < 3.06);
    assert_int_equal(kiln_mixer_voices(mixer), 0);
    assert_true(tape_sharpest() < SMOOTH);
}

TEST(a_sound_that_ends_is_started_again_when_it_is_a_loop) {
    booth_open(TONES, USUAL);
    booth_hear(2, booth_loop("blip"));
    assert_near(tape_peak(1.7, 2), 0.1, 0.005);
    assert_true(tape_sharpest() < SMOOTH);
}

TEST(an_offset_a_length_and_fades_cut_a_sound_with_no_click) {
    booth_open(ARENA(TONE("a", "'pitch':'100Hz','to':'200Hz','glide':'1s','hold':'9s'")), USUAL);
    KilnSound sound = booth_sound("a");
    sound.offset = 2;
    sound.length = 0.5013F;
    booth_hear(1, sound);
    assert_near(tape_cents(200, 0.05, 0.2), 0, 1);
    assert_near(tape_end(), 0.5013, 0.002);

    sound.tick++;
    sound.length = 2;
    sound.fade_in = 1;
    sound.fade_out = 0.5F;
    booth_hear(2.5, sound);
    assert_near(tape_peak(1.495, 1.5), 0.05, 0.001);
    assert_near(tape_peak(2.1, 2.4), 0.1, 0.001);
    assert_near(tape_peak(2.75, 2.755), 0.05, 0.001);
    assert_near(tape_end(), 3, 0.002);
    assert_true(tape_sharpest() < SMOOTH);
}

TEST(a_duck_lowers_the_background_and_a_hush_all_but_menus) {
    booth_open(TONES, USUAL);
    KilnSound music = on_bus(booth_loop("a"), KILN_BUS_MUSIC);
    KilnSound effect = booth_loop("b");
    KilnSound menu = on_bus(booth_loop("c"), KILN_BUS_INTERFACE);
    booth_hear(3, music, effect, menu, (KilnSound){.tick = 1, .length = 1, .duck = 0.9F});
    assert_near(tape_tone(200, 0.5, 0.9), -40, 0.1);
    assert_near(tape_tone(1000, 0.5, 0.9), -20, 0.1);
    assert_near(tape_tone(200, 2.6, 3), -20, 0.1);

    booth_hear(1, music, effect, menu, (KilnSound){.tick = 2, .length = 1, .hush = 0.9F});
    assert_near(tape_tone(200, 3.5, 3.9), -40, 0.1);
    assert_near(tape_tone(1000, 3.5, 3.9), -40, 0.1);
    assert_near(tape_tone(4000, 3.5, 3.9), -20, 0.1);

    booth_restart(USUAL);
    music.duck = music.hush = 0.9F;
    booth_hear(1, music, effect);
    assert_near(tape_tone(200, 0.5, 0.9), -20, 0.1);
    assert_near(tape_tone(1000, 0.5, 0.9), -40, 0.1);
}

TEST(a_pause_stops_the_game_where_it_is_and_leaves_menus_alone) {
    KilnMixer *mixer = booth_open(ARENA(TONE("a", "'pitch':'200Hz','attack':'10ms','hold':'1s'"),
                                        TONE("b", "'pitch':'100Hz','attack':'10ms','hold':'0.5s'")),
                                  USUAL);
    booth_hear(0.5, booth_sound("a"));
    kiln_mixer_hold(mixer, KILN_HOLD_PAUSED);
    kiln_mixer_play(mixer, booth_sound("b"));
    booth_record(2);
    kiln_mixer_hold(mixer, KILN_HOLD_NONE);
    booth_record(1.5);
    assert_near(tape_tone(100, 0.6, 1), -20, 0.15);
    assert_true(tape_tone(200, 0.6, 1) < -90 && tape_peak(1.5, 2.5) == 0);
    assert_near(tape_tone(200, 2.6, 2.95), -20, 0.1);
    assert_near(tape_end(), 2 + 1.31, 0.06);
    assert_true(tape_sharpest() < SMOOTH);
}

TEST(a_muffle_dulls_the_game_and_leaves_menus_alone) {
    KilnMixer *mixer = booth_open(TONES, USUAL);
    kiln_mixer_hold(mixer, KILN_HOLD_MUFFLED);
    booth_hear(1, booth_loop("a"), on_bus(booth_loop("b"), KILN_BUS_INTERFACE), booth_loop("c"));
    assert_near(tape_tone(200, 0.5, 1), -26, 0.3);
    assert_near(tape_tone(1000, 0.5, 1), -20, 0.1);
    assert_true(tape_tone(4000, 0.5, 1) < -60);
}

TEST(no_number_of_loud_sounds_can_clip_or_pass_the_cap) {
    KilnMixer *mixer = booth_open(
        ARENA(SYNTH("a", "'level':'0dB','vary':'12st','layers':[{'wave':'square','hold':'1s'},"
                         "{'wave':'white','attack':'1ms'}]")),
        USUAL);
    KilnSound sound = booth_sound("a");
    for (int i = 0; i < 300; i++) {
        sound.volume = 1 + (float)i / 20;
        kiln_mixer_play(mixer, sound);
        booth_record(i % 10 ? 0 : 0.02);
        assert_int_equal(kiln_mixer_voices(mixer), kiln_min(i + 1, 24));
    }
    assert_true(tape_peak(0, 1) > 0.85 && tape_peak(0, 1) < 0.8901);
}

// A clipped sine would have a third harmonic some 10 dB down.
TEST(the_limiter_turns_a_loud_tone_down_cleanly_and_then_lets_go) {
    booth_open(TONES, USUAL);
    KilnSound loud = booth_loop("a");
    loud.volume = 16;
    KilnSound quiet = booth_loop("b");
    booth_hear(1, loud, quiet);
    booth_hear(1.5, quiet);
    assert_true(tape_peak(0, 1) < 0.8901 && tape_tone(200, 0.5, 0.9) > -2);
    assert_true(tape_tone(600, 0.5, 0.9) < -70);
    assert_near(tape_tone(1000, 2, 2.4), -20, 0.05);
}

TEST(the_quietest_sound_gives_way_with_no_click_and_a_loop_never_does) {
    KilnMixer *mixer = booth_open(ARENA(STEADY("a", "100Hz"), STEADY("b", "150Hz"),
                                        STEADY("c", "200Hz"), STEADY("d", "250Hz")),
                                  (KilnMixerDesc){.voices = 3});
    KilnSound loop = booth_loop("a");
    KilnSound quiet = booth_sound("c");
    loop.volume = 0.1F;
    quiet.volume = 0.8F;
    booth_hear(0.4013, loop, booth_sound("b"), quiet);
    kiln_mixer_play(mixer, booth_sound("d"));
    booth_record(0.5);
    assert_near(tape_tone(100, 0.5, 0.9), -40, 0.2);
    assert_near(tape_tone(150, 0.5, 0.9), -20, 0.1);
    assert_near(tape_tone(250, 0.5, 0.9), -20, 0.1);
    assert_true(tape_tone(200, 0.5, 0.9) < -90 && tape_tone(200, 0.1, 0.4) > -22.1);
    assert_true(tape_sharpest() < SMOOTH);
}

TEST(when_notes_run_out_the_oldest_give_way_with_no_click) {
    booth_open(ARENA(SYNTH("a", "'level':'-40dB','notes':'G3','step':'10.2ms','length':'9s',"
                                "'layers':{'sustain':1,'attack':'10ms'}")),
               USUAL);
    booth_hear(2, booth_loop("a"));

    // A step is two cycles of G3, so the notes add up.
    assert_near(tape_peak(1.5, 2), 0.01 * KILN_MAX_NOTES, 0.02);
    assert_true(tape_sharpest() < 0.001);
}

static uint32_t voices_after(KilnMixer *mixer, uint64_t round, KilnTicks now, KilnSound sound) {
    booth_record(0.3);
    kiln_mixer_hear(mixer, &(KilnSoundList){{sound}, 1, now, round});
    return kiln_mixer_voices(mixer);
}

TEST(a_sound_is_played_once_in_a_round) {
    KilnMixer *mixer = booth_open(TONES, USUAL);
    KilnSound sound = booth_sound("blip");
    sound.tick = 10;
    assert_int_equal(voices_after(mixer, 7, 10, sound), 1);
    assert_int_equal(voices_after(mixer, 7, 10 + KILN_LONGEST_ROLLBACK, (KilnSound){0}), 0);
    assert_int_equal(voices_after(mixer, 7, 10, sound), 0);
    assert_int_equal(voices_after(mixer, 8, 10, sound), 1);
    sound.ordinal++;
    assert_int_equal(voices_after(mixer, 8, 10, sound), 1);

    // The same match, played again from its start.
    assert_int_equal(voices_after(mixer, 8, 500, (KilnSound){0}), 0);
    assert_int_equal(voices_after(mixer, 8, 10, sound), 1);
}

TEST(after_it_forgets_the_content_may_go_and_there_is_no_click) {
    KilnMixer *mixer = booth_open(TONES, USUAL);
    booth_hear(0.5013, booth_loop("a"));
    kiln_mixer_forget(mixer);
    assert_int_equal(kiln_mixer_voices(mixer), 0);
    gallery_close(NULL);
    booth_record(0.5);
    assert_true(tape_peak(0.502, 0.51) > 0.05 && tape_end() < 0.525);
    assert_true(tape_sharpest() < SMOOTH);
}

TEST(a_loop_that_is_joined_late_is_where_its_ticks_say) {
    KilnMixer *mixer = booth_open(
        ARENA(TONE("a", "'pitch':'100Hz','to':'400Hz','glide':'20s','sustain':1")), USUAL);
    kiln_mixer_hear(mixer, &(KilnSoundList){{booth_loop("a")}, 1, .tick = 10 * KILN_TICK_RATE});
    booth_record(0.2);
    assert_near(tape_cents(200, 0.05, 0.15), 12, 2); // It rises by 120 cents a second.
    assert_true(tape_sharpest() < SMOOTH);
}

TEST(numbers_that_make_no_sense_spoil_nothing) {
    KilnMixer *mixer = booth_open(TONES, USUAL);
    static const float wild[] = {NAN, INFINITY, -INFINITY, 1e30F};
    for (size_t i = 0; i < KILN_COUNT(wild); i++) {
        float x = wild[i];
        KilnSound sound = {
            booth_sound("blip").clip, x, x, x, .bus = {true, 99}, x, x, x, 0.1F, x, x, x, x};
        kiln_mixer_play(mixer, sound);
        kiln_mixer_set_master(mixer, x);
        kiln_mixer_set_volume(mixer, (KilnBus)99, x);
        booth_record(0.25);
    }
    booth_hear(3, booth_loop("b"));
    assert_true(tape_peak(0, 4) < 0.9);
    assert_near(tape_tone(1000, 3.5, 3.9), -20, 0.1);

    KilnMixer *refused = NULL;
    assert_int_equal(kiln_mixer_create(&(KilnMixerDesc){.rate = 100}, &refused, NULL), KILN_MISUSE);
    assert_int_equal(kiln_mixer_create(&(KilnMixerDesc){.voices = 257}, &refused, NULL),
                     KILN_MISUSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pan_keeps_its_power_and_favours_its_side),
        cmocka_unit_test(a_sound_has_its_own_low_and_high_pass),
        cmocka_unit_test(each_bus_and_the_master_have_a_volume),
        cmocka_unit_test(a_loop_follows_what_is_listed_and_fades_when_it_is_not_with_no_click),
        cmocka_unit_test(a_sound_that_ends_is_started_again_when_it_is_a_loop),
        cmocka_unit_test(an_offset_a_length_and_fades_cut_a_sound_with_no_click),
        cmocka_unit_test(a_duck_lowers_the_background_and_a_hush_all_but_menus),
        cmocka_unit_test(a_pause_stops_the_game_where_it_is_and_leaves_menus_alone),
        cmocka_unit_test(a_muffle_dulls_the_game_and_leaves_menus_alone),
        cmocka_unit_test(no_number_of_loud_sounds_can_clip_or_pass_the_cap),
        cmocka_unit_test(the_limiter_turns_a_loud_tone_down_cleanly_and_then_lets_go),
        cmocka_unit_test(the_quietest_sound_gives_way_with_no_click_and_a_loop_never_does),
        cmocka_unit_test(when_notes_run_out_the_oldest_give_way_with_no_click),
        cmocka_unit_test(a_sound_is_played_once_in_a_round),
        cmocka_unit_test(after_it_forgets_the_content_may_go_and_there_is_no_click),
        cmocka_unit_test(a_loop_that_is_joined_late_is_where_its_ticks_say),
        cmocka_unit_test(numbers_that_make_no_sense_spoil_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, booth_close);
}
