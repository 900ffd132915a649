// The blocks that edit a film's sound.
#include "support/theatre.h"

#include <math.h>

// At 144 beats a minute, a beat is 25 ticks and a bar 100. Its sections are "decided", "overtime"
// and "fight", and its layers "heat", "duel" and "countdown".
#define MUSIC(more) BLOCK("snd.layers", "music", "'score':'builtin:score/battle'," more)
#define BEAT(more) BLOCK("snd.beat", "beat", "'music':'music'," more)
#define SILENCE(more) BLOCK("snd.silence", "silence", more)
#define SLOWMO(more) BLOCK("snd.slowmo", "slowmo", more)
#define CLOCK(speeds) BLOCK("clock", "clock", "'drag':'0%','speeds':[" speeds "]")

enum { RATE = 8400, FRAMES_A_TICK = RATE / KILN_TICK_RATE };

static KilnSoundList heard_at(KilnTicks tick) {
    theatre_run_to(tick);
    return theatre_listen();
}

// The film's playing of the score, or the game's. It is all zero if there is none.
static KilnSound score_at(KilnTicks tick, bool films) {
    KilnSoundList list = heard_at(tick);
    for (const KilnSound *sound = list.items; sound < list.items + list.count; sound++) {
        if (sound->clip && strcmp(sound->clip->id, "battle") == 0 &&
            (sound->source >= KILN_FILM_SOURCE) == films) {
            return *sound;
        }
    }
    return (KilnSound){0};
}

typedef struct Playings {
    KilnSound items[8];
    int count;
} Playings;

static Playings playings_of(const char *id, KilnTicks last) {
    Playings playings = {0};
    for (KilnTicks tick = 1; tick <= last; tick++) {
        KilnSoundList list = heard_at(tick);
        const KilnSound *sound = sound_called(&list, id);
        if (sound) {
            assert_true(playings.count < 8);
            assert_int_equal(sound->tick, tick);
            playings.items[playings.count++] = *sound;
        }
    }
    return playings;
}

// The tick of a sound that must be heard just once.
static KilnTicks tick_of(Blocks blocks, const char *id) {
    theatre_open(blocks, SCREENED());
    Playings playings = playings_of(id, 119);
    assert_int_equal(playings.count, 1);
    return playings.items[0].tick;
}

// Mixes the film, and gives the highest sample of each tick.
static void measure(Blocks blocks, float peaks[100]) {
    KilnMixer *mixer = NULL;
    theatre_open(blocks, SCREENED());
    assert_int_equal(kiln_mixer_create(&(KilnMixerDesc){.rate = RATE}, &mixer, NULL), KILN_OK);
    for (KilnTicks tick = 0; tick < 100; tick++) {
        KilnSoundList list = heard_at(tick);
        float samples[2 * FRAMES_A_TICK];
        kiln_mixer_hear(mixer, &list);
        kiln_mixer_render(mixer, samples, FRAMES_A_TICK);
        peaks[tick] = 0;
        for (size_t i = 0; i < KILN_COUNT(samples); i++) {
            peaks[tick] = fmaxf(peaks[tick], fabsf(samples[i]));
        }
    }
    kiln_mixer_destroy(mixer);
}

TEST(a_films_score_takes_the_place_of_the_games_music_while_it_plays) {
    theatre_open(FILM(MUSIC("'steps':{'at':'20t'},'until':'80t','crossfade':'10t'")), SCREENED());
    float usual = score_at(19, false).volume;
    assert_true(usual > 0);
    assert_null(score_at(19, true).clip);
    assert_int_equal(score_at(20, true).cue.section, 3);
    assert_near(score_at(24, false).volume, usual / 2, 0.001);
    assert_near(score_at(29, false).volume, 0, 0);
    assert_near(score_at(79, true).volume, 1, 0);
    assert_null(score_at(80, true).clip);
    assert_near(score_at(89, false).volume, usual, 0);
}

TEST(layers_crossfade_within_one_playing_and_a_section_starts_another) {
    theatre_open(FILM(MUSIC("'crossfade':'10t','steps':[{'layers':'heat'},"
                            "{'at':'30t','layers':'duel','volume':'50%'},"
                            "{'at':'impact','section':'decided','layers':'countdown',"
                            "'hit':'builtin:sound/cymbal'}]")),
                 SCREENED());
    KilnSound first = score_at(29, true);
    assert_near(first.cue.levels[0], 1, 0);
    assert_near(first.cue.levels[1], 0, 0);

    KilnSound fading = score_at(31, true);
    assert_near(fading.cue.levels[0], 0.8, 0.001);
    assert_near(fading.cue.levels[1], 0.2, 0.001);
    assert_near(fading.volume, 0.9, 0.001);
    assert_int_equal(fading.ordinal, first.ordinal);

    KilnSound afresh = score_at(60, true);
    KilnSoundList list = heard_at(60);
    assert_int_not_equal(afresh.ordinal, first.ordinal);
    assert_int_equal(afresh.tick, 60);
    assert_int_equal(afresh.cue.section, 1);
    assert_near(afresh.cue.levels[1], 0, 0);
    assert_near(afresh.cue.levels[2], 1, 0);
    assert_non_null(sound_called(&list, "cymbal"));
}

TEST(slow_motion_dulls_a_films_score_but_keeps_its_tempo) {
    theatre_open(FILM(BLOCK("clock", "clock", "'speeds':[{'at':'10t','speed':'25%'}]"),
                      MUSIC("'steps':{}"), SLOWMO("")),
                 SCREENED());
    assert_near(score_at(40, true).pitch, 1, 0);
    assert_near(score_at(40, true).low_pass, 900, 1);
}

TEST(steps_must_be_in_order_and_use_the_scores_own_names) {
    assert_string_equal(theatre_problems(FILM(MUSIC("'steps':{'layers':'drums'}"))),
                        "unknown-name");
    assert_mentions(theatre_complaint(), "layer called \"drums\"");
    assert_string_equal(theatre_problems(FILM(MUSIC("'steps':{'section':'heat'}"))),
                        "unknown-name");
    assert_string_equal(theatre_problems(FILM(MUSIC("'steps':[{'at':'1s'},{'at':'0.5s'}]"))),
                        "unsorted");
    assert_string_equal(theatre_problems(FILM(MUSIC("'steps':{}"),
                                              BLOCK("clock", "clock", "'stops':{'at':'down'}"))),
                        "unsorted");
}

// The fall is at tick 90. From tick 11, beats fall at 86 and 111, and half beats at 86 and 98.5.
#define FROM_11 MUSIC("'steps':{'at':'11t'}")
#define BELL "'sound':'builtin:sound/bell',"

TEST(a_cues_own_sound_moves_to_the_nearest_beat) {
    assert_int_equal(tick_of(FILM(FROM_11), "thud"), 90);
    assert_int_equal(tick_of(FILM(FROM_11, BEAT("'time':'down'")), "thud"), 86);
    assert_int_equal(tick_of(FILM(MUSIC("'steps':{'at':'18t'}"), BEAT("'time':'down'")), "thud"),
                     93);
}

TEST(a_stinger_lands_on_the_grid_that_it_asks_for) {
    assert_int_equal(tick_of(FILM(FROM_11, BEAT(BELL "'time':'95t','shift':'1s'")), "bell"), 86);
    assert_int_equal(tick_of(FILM(FROM_11, BEAT(BELL "'time':'95t','grid':'half'")), "bell"), 99);
    assert_int_equal(
        tick_of(FILM(FROM_11, BEAT(BELL "'time':'95t','grid':'bar','shift':'1s'")), "bell"), 111);
}

TEST(the_grid_starts_again_with_each_section) {
    assert_int_equal(tick_of(FILM(MUSIC("'steps':[{'at':'11t'},{'at':'45t','section':'overtime'}]"),
                                  BEAT("'time':'down'")),
                             "thud"),
                     95);
}

TEST(a_sound_that_is_too_far_from_the_grid_stays_and_is_warned_of) {
    Blocks far = FILM(FROM_11, BEAT("'time':'down','shift':'3t'"));
    assert_int_equal(tick_of(far, "thud"), 90);
    assert_string_equal(theatre_problems(far), "no-effect");
    assert_mentions(theatre_complaint(), "4t earlier");
    assert_string_equal(theatre_problems(FILM(FROM_11, BEAT("'time':'36t'"))), "no-effect");
    assert_mentions(theatre_complaint(), "nothing to move");
    assert_string_equal(
        theatre_problems(FILM(FROM_11, BEAT("'time':'down'"),
                              BLOCK("snd.beat", "again", "'music':'music','time':'down'"))),
        "two-sources");
}

TEST(a_silence_is_silent_and_what_breaks_it_is_at_once_louder_than_ever) {
    float usual[100];
    float muted[100];
    measure(FILM(""), usual);
    measure(FILM(SILENCE("'from':'30t','until':'down','slam':'200%'")), muted);
    assert_near(muted[29], usual[29], 0);
    for (KilnTicks tick = 45; tick < 90; tick++) {
        assert_true(usual[tick] > 0.003F && muted[tick] < 0.0003F);
    }
    assert_true(muted[91] > 1.5F * usual[91]);
}

TEST(the_slam_settles_in_half_a_second) {
    theatre_open(
        FILM(SILENCE("'from':'10t','until':'30t','slam':'300%','hit':'builtin:sound/bell'")),
        SCREENED());
    float usual = score_at(9, false).volume;
    KilnSoundList list = heard_at(30);
    assert_near(sound_called(&list, "bell")->volume, 3, 0.001);
    assert_near(score_at(45, false).volume, 2 * usual, 0.001);
    assert_near(score_at(60, false).volume, usual, 0);
}

TEST(a_heartbeat_is_heard_through_the_silence) {
    Blocks film = FILM(SILENCE("'keeps':'heartbeat','from':'10t','until':'85t','every':'40t'"));
    theatre_open(film, SCREENED());
    Playings beats = playings_of("thud", 85);
    assert_int_equal(beats.count, 4);
    assert_int_equal(beats.items[0].tick, 10);
    assert_int_equal(beats.items[2].tick, 50);
    assert_true(beats.items[1].volume < beats.items[0].volume);

    float peaks[100];
    measure(film, peaks);
    assert_true(peaks[52] > 0.02F && peaks[52] > 5 * peaks[49]);
}

// Halfway down, the cutoff is halfway in octaves from 16 kHz to 1 kHz.
TEST(sound_sinks_with_the_clock_along_its_curve) {
    theatre_open(FILM(CLOCK("{'at':'20t','speed':'60%','ease':'step'},{'at':'40t','speed':'10%','"
                            "ease':'step'}"),
                      SLOWMO("'deepest':'20%','curve':'linear','pitch':'50%','floor':'1kHz'")),
                 SCREENED());
    assert_near(score_at(10, false).low_pass, 0, 0);
    assert_near(score_at(30, false).pitch, 0.75, 0.001);
    assert_near(score_at(30, false).low_pass, 4000, 5);
    assert_near(score_at(80, false).pitch, 0.5, 0.001);
    assert_near(score_at(80, false).low_pass, 1000, 1);
}

// The take is at half speed from the fall, for two of its ticks.
#define SLOW_FALL \
    CLOCK("{'at':'down','speed':'50%'},{'at':'down+2t','speed':'100%','ease':'step'}") \
    SLOWMO("'deepest':'50%','send':'40%','gap':'4t'")

TEST(a_cue_in_slow_motion_echoes_ever_fainter_and_duller_from_side_to_side) {
    theatre_open(FILM(SLOW_FALL), SCREENED());
    Playings thuds = playings_of("thud", 121);
    assert_int_equal(thuds.count, 6);
    assert_near(thuds.items[1].volume, 0.4F * thuds.items[0].volume, 0.001);
    for (int i = 1; i < thuds.count; i++) {
        const KilnSound *echo = &thuds.items[i];
        assert_int_equal(echo->tick, 90 + 4 * i);
        assert_near(echo->pitch, thuds.items[0].pitch, 0.001);
        assert_true(echo->volume < echo[-1].volume);
        assert_true(i == 1 || (echo->low_pass < echo[-1].low_pass && echo->pan * echo[-1].pan < 0));
    }
}

TEST(echoes_follow_a_sound_that_has_moved_to_the_beat) {
    theatre_open(FILM(SLOW_FALL, MUSIC("'steps':{'at':'17t'}"), BEAT("'time':'down'")), SCREENED());
    Playings thuds = playings_of("thud", 121);
    assert_int_equal(thuds.items[0].tick, 92);
    assert_int_equal(thuds.items[1].tick, 96);
}

TEST(at_full_speed_there_is_no_echo_and_lint_says_so) {
    assert_int_equal(tick_of(FILM(SLOWMO("")), "thud"), 90);
    assert_string_equal(theatre_problems(FILM(SLOWMO(""))), "no-effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_films_score_takes_the_place_of_the_games_music_while_it_plays),
        cmocka_unit_test(layers_crossfade_within_one_playing_and_a_section_starts_another),
        cmocka_unit_test(slow_motion_dulls_a_films_score_but_keeps_its_tempo),
        cmocka_unit_test(steps_must_be_in_order_and_use_the_scores_own_names),
        cmocka_unit_test(a_cues_own_sound_moves_to_the_nearest_beat),
        cmocka_unit_test(a_stinger_lands_on_the_grid_that_it_asks_for),
        cmocka_unit_test(the_grid_starts_again_with_each_section),
        cmocka_unit_test(a_sound_that_is_too_far_from_the_grid_stays_and_is_warned_of),
        cmocka_unit_test(a_silence_is_silent_and_what_breaks_it_is_at_once_louder_than_ever),
        cmocka_unit_test(the_slam_settles_in_half_a_second),
        cmocka_unit_test(a_heartbeat_is_heard_through_the_silence),
        cmocka_unit_test(sound_sinks_with_the_clock_along_its_curve),
        cmocka_unit_test(a_cue_in_slow_motion_echoes_ever_fainter_and_duller_from_side_to_side),
        cmocka_unit_test(echoes_follow_a_sound_that_has_moved_to_the_beat),
        cmocka_unit_test(at_full_speed_there_is_no_echo_and_lint_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
