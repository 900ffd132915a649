// Brawl's music, and how maps choose it.
#include "stand.h"
#include "support/allocations.h"
#include "support/ring.h"

#include <math.h>

enum { RATE = 12000, TICK_FRAMES = RATE / KILN_TICK_RATE };

#define YARD \
    FLOOR("ground", 0, 0, 12, ""), \
        SPAWNS(POINT(-4, 0), POINT(4, 0) "," POINT(-2, 0) "," POINT(2, 0), "")
#define FOUR_BOTS ((KilnMatchDesc){.players = 4, .seed = 1, .drawn = true})

// The list that the match gives, with nothing in it but its score.
static KilnSoundList music_of(const KilnMatch *match) {
    KilnSoundList all = {0};
    brawl_game.listen(match, &all);
    KilnSoundList music = {.tick = all.tick, .round = all.round};
    for (uint32_t i = 0; i < all.count; i++) {
        if (all.items[i].clip && strcmp(all.items[i].clip->block->name, "score") == 0) {
            music.items[music.count++] = all.items[i];
        }
    }
    return music;
}

static const char *section_of(const KilnSound *sound) {
    assert_non_null(sound->clip);
    return sound->clip->block->label(sound->clip->params, sound->cue.section - 1);
}

TEST(a_map_has_the_games_music_or_its_own_or_none) {
    KilnSoundList usual = music_of(ring_open(MAP(YARD), FOUR_BOTS));
    assert_int_equal(usual.count, 1);
    assert_string_equal(usual.items[0].clip->id, "battle");

    KilnSoundList own = music_of(
        ring_open(MAP(YARD, BLOCK("music", "tune", "'score':'builtin:score/menu','volume':'50%'")),
                  FOUR_BOTS));
    assert_int_equal(own.count, 1);
    assert_string_equal(own.items[0].clip->id, "menu");
    assert_near(own.items[0].volume, 0.5, 1e-4);

    assert_int_equal(music_of(ring_open(MAP(YARD, BLOCK("music", "tune", "")), FOUR_BOTS)).count,
                     0);
}

static KilnSound after_ticks(const KilnMatch *match, int ticks) {
    ring_hold(IDLE, ticks);
    return music_of(match).items[0];
}

static KilnSound after_the_fall_of(const KilnMatch *match, int player) {
    ring_place(player, 30, -100);
    return after_ticks(match, 5);
}

TEST(the_fight_builds_as_fighters_fall_and_resolves_when_it_is_decided) {
    KilnMatch *match = ring_open(MAP(YARD), FOUR_BOTS);
    KilnSound four = after_ticks(match, 5);
    KilnSound three = after_the_fall_of(match, 3);
    KilnSound two = after_the_fall_of(match, 2);
    KilnSound one = after_the_fall_of(match, 1);
    assert_true(four.cue.levels[0] == 0 && three.cue.levels[0] == 0.5F && two.cue.levels[0] == 1);
    assert_true(three.cue.levels[1] == 0 && two.cue.levels[1] == 1);
    assert_string_equal(section_of(&two), "fight");
    assert_string_equal(section_of(&one), "decided");
}

TEST(it_builds_again_as_time_runs_out) {
    KilnMatch *match = ring_open(MAP(YARD), FOUR_BOTS);
    KilnSound late = after_ticks(match, 61 * KILN_TICK_RATE);
    KilnSound last = after_ticks(match, 20 * KILN_TICK_RATE);
    assert_string_equal(section_of(&late), "overtime");
    assert_true(late.cue.levels[2] == 0 && last.cue.levels[2] == 1);
}

// The second mixer is told the same cues as if they were all of one round.
TEST(it_runs_on_across_rounds_and_allocates_nothing) {
    KilnMatch *match = ring_open(MAP(YARD), FOUR_BOTS);
    KilnMixer *mixers[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(kiln_mixer_create(&(KilnMixerDesc){.rate = RATE}, &mixers[i], NULL),
                         KILN_OK);
    }
    uint64_t first_round = music_of(match).round;
    size_t before = allocations;
    float peak = 0;
    for (int tick = 0; match->now.round.number < 2; tick++) {
        float samples[2][2 * TICK_FRAMES];
        KilnSoundList list = music_of(match);
        for (int i = 0; i < 2; i++) {
            kiln_mixer_hear(mixers[i], &list);
            kiln_mixer_render(mixers[i], samples[i], TICK_FRAMES);
            list.round = first_round;
            list.tick = tick;
        }
        assert_memory_equal(samples[0], samples[1], sizeof samples[0]);
        assert_int_equal(kiln_mixer_voices(mixers[0]), 1);
        peak = fmaxf(peak, samples[0][0]);
        ring_play(1);
    }
    assert_true(before > 0 && peak > 0.05F);
    assert_int_equal(allocations, before);
    kiln_mixer_destroy(mixers[0]);
    kiln_mixer_destroy(mixers[1]);
}

static KilnEngine *open_stand(void) {
    stand_open(IN_C ONE_SECTION("I") STEMS(TONE("'kind':'pad'")));
    return brawl_engine();
}

// Half the range is left for the effects, and the limiter has nothing to do.
TEST(at_its_fullest_it_stays_six_decibels_under_clipping) {
    KilnEngine *engine = open_stand();
    static const double sections[][2] = {{3, 27.5}, {2, 35.5}, {1, 39}, {3, 42}};
    for (size_t i = 0; i < KILN_COUNT(sections); i++) {
        stand_play(LOOP(.clip = kiln_engine_sound(engine, "battle"),
                        .cue = {(uint32_t)sections[i][0], {1, 1, 1}}),
                   sections[i][1]);
    }
    for (int second = 0; second < 42; second++) {
        float peak = stand_peak(second, second + 1);
        assert_true(peak > 0.05F && peak < 0.5F);
    }
    stand_close(NULL);
    kiln_engine_destroy(engine);
}

TEST(the_menus_music_starts_and_stops_with_no_world) {
    KilnEngine *engine = open_stand();
    stand_play(LOOP(.clip = kiln_engine_sound(engine, "menu")), 4);
    stand_play((KilnSound){0}, 5);

    // Its tune starts on B4.
    assert_true(stand_amplitude(71, 0, 0.5) > 5 * stand_amplitude(70, 0, 0.5));
    assert_true(stand_peak(0, 4) > 0.05F && stand_peak(0, 4) < 0.5F);
    assert_true(stand_peak(4.5, 5) == 0);
    stand_close(NULL);
    kiln_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_has_the_games_music_or_its_own_or_none),
        cmocka_unit_test(the_fight_builds_as_fighters_fall_and_resolves_when_it_is_decided),
        cmocka_unit_test(it_builds_again_as_time_runs_out),
        cmocka_unit_test(it_runs_on_across_rounds_and_allocates_nothing),
        cmocka_unit_test(at_its_fullest_it_stays_six_decibels_under_clipping),
        cmocka_unit_test(the_menus_music_starts_and_stops_with_no_world),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
