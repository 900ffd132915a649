// The sound block, as it is heard.
#include "booth.h"

#include <math.h>

#define USUAL ((KilnMixerDesc){0})
#define SOUND(id, params) BLOCK("sound", id, params)
#define LOOP(params) STEADY("tone", "1kHz"), SOUND("a", "'kind':'loop','clip':'tone'" params)
#define ONCE(params) \
    TONE("tone", "'pitch':'1kHz','hold':'0.5s','decay':'1ms'"), SOUND("a", "'clip':'tone'" params)

static void hear(Blocks blocks, KilnTicks ticks) {
    booth_open(blocks, USUAL);
    booth_run_to(ticks);
}

// An action shows in the tick after it.
TEST(it_plays_once_for_each_trigger_and_each_action) {
    hear(ARENA(ONCE(",'trigger':'game.time >= 1s'"), AT(119, "a.start")), 180);
    assert_true(tape_peak(0, 0.999) == 0 && tape_peak(1.55, 1.999) < 1e-4);
    assert_near(tape_tone(1000, 1.01, 1.49), -20, 0.1);
    assert_near(tape_tone(1000, 2.01, 2.49), -20, 0.1);
}

TEST(a_loop_fades_in_when_it_runs_and_out_when_it_is_stopped) {
    hear(ARENA(LOOP(",'run':'game.time >= 1s','fadeIn':'1s','fadeOut':'0.5s'"), AT(179, "a.stop")),
         240);
    assert_true(tape_peak(0, 0.999) == 0);
    assert_near(tape_peak(1.498, 1.5), 0.05, 0.001);
    assert_near(tape_peak(2.9, 3), 0.1, 0.001);
    assert_near(tape_peak(3.25, 3.252), 0.05, 0.001);
    assert_near(tape_end(), 3.5, 0.002);
}

TEST(a_loop_follows_formulas) {
    hear(ARENA(LOOP(",'volume':{'expr':'1 + step(1s, time)','else':1},"
                    "'pitch':{'expr':'1 + step(1s, time) / 2','else':1}")),
         120);
    assert_near(tape_tone(1000, 0.5, 0.9), -20, 0.1);
    assert_near(tape_tone(1500, 1.5, 1.9), -14, 0.1);
}

// The view is 24 m wide, and a sound dies away over the 20 m beyond it.
TEST(it_is_panned_by_hand_or_by_its_place) {
    hear(ARENA(LOOP(",'pan':'-100%'")), 30);
    assert_true(tape_level(LEFT, 0.2, 0.4) > -21 && tape_level(RIGHT, 0.2, 0.4) < -100);
    hear(ARENA(LOOP(",'at':" POINT(0, 1))), 30);
    assert_near(tape_level(LEFT, 0.2, 0.4), -23, 0.1);
    assert_near(tape_level(RIGHT, 0.2, 0.4), -23, 0.1);

    hear(ARENA(LEDGE("ledge", 12, 3, 2), LOOP(",'on':'ledge'")), 30);
    double at_edge = tape_level(RIGHT, 0.2, 0.4);
    assert_true(at_edge > tape_level(LEFT, 0.2, 0.4) + 12);
    hear(ARENA(LOOP(",'at':" POINT(22, 3))), 30);
    assert_near(tape_level(RIGHT, 0.2, 0.4), at_edge - 12, 0.1);
    hear(ARENA(LOOP(",'at':" POINT(32, 3))), 30);
    assert_true(tape_peak(0, 0.5) == 0);
}

TEST(it_filters_and_trims_its_clip) {
    hear(ARENA(LOOP(",'lowPass':'1kHz'")), 30);
    assert_near(tape_tone(1000, 0.2, 0.4), -23, 0.1);
    hear(ARENA(LOOP(",'highPass':'4kHz'")), 30);
    assert_near(tape_tone(1000, 0.2, 0.4), -44, 0.6);
    hear(ARENA(ONCE(",'trigger':'game.time >= 1s','offset':'0.2s'")), 120);
    assert_near(tape_end(), 1.303, 0.03);
    hear(ARENA(ONCE(",'trigger':'game.time >= 1s','length':'0.1s'")), 120);
    assert_near(tape_end(), 1.1, 0.002);
}

#define CUT(params) SOUND("cut", "'trigger':'game.time >= 1s','length':'1s'," params)

TEST(with_no_clip_it_ducks_or_hushes_by_bus) {
    hear(ARENA(LOOP(",'bus':'music'"), CUT("'duck':'90%'")), 120);
    assert_near(tape_tone(1000, 0.5, 0.9), -20, 0.1);
    assert_near(tape_tone(1000, 1.5, 1.9), -40, 0.1);
    hear(ARENA(LOOP(""), CUT("'duck':'90%'")), 120);
    assert_near(tape_tone(1000, 1.5, 1.9), -20, 0.1);
    hear(ARENA(LOOP(""), CUT("'hush':'90%'")), 120);
    assert_near(tape_tone(1000, 1.5, 1.9), -40, 0.1);
}

TEST(what_would_do_nothing_is_reported) {
    Blocks idle[] = {
        ARENA(ONCE("")),
        ARENA(ONCE(",'trigger':'game.kill','fadeOut':'1s'")),
        ARENA(ONCE(",'trigger':'game.kill'"), AT(5, "a.stop")),
        ARENA(LOOP(",'pan':0.5,'at':" POINT(1, 1))),
        ARENA(SOUND("a", "'kind':'loop'")),
        ARENA(SOUND("a", "'trigger':'game.kill','duck':0.5")),
        ARENA(SOUND("a", "'kind':'loop','duck':0.5,'lowPass':'1kHz'")),
    };
    for (size_t i = 0; i < KILN_COUNT(idle); i++) {
        assert_string_equal(gallery_problems(idle[i]), "no-effect");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_once_for_each_trigger_and_each_action),
        cmocka_unit_test(a_loop_fades_in_when_it_runs_and_out_when_it_is_stopped),
        cmocka_unit_test(a_loop_follows_formulas),
        cmocka_unit_test(it_is_panned_by_hand_or_by_its_place),
        cmocka_unit_test(it_filters_and_trims_its_clip),
        cmocka_unit_test(with_no_clip_it_ducks_or_hushes_by_bus),
        cmocka_unit_test(what_would_do_nothing_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, booth_close);
}
