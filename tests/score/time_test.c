// When a score's notes, sections and layers come and go.
#include "stand.h"

#include <math.h>
#include <stdio.h>

#define TAU 6.2831853F
#define FRAME (1.0 / STAND_RATE)
#define FULL (0.7F * 0.126F) // The usual strength, at a synth's usual -18 dB.

#define TICKS(more) "{'kind':'drum','sound':'tick'," more "}"

// A blip takes two or three frames to rise out of silence.
static void assert_starts(double seconds) {
    double late = stand_onset(fmax(seconds - 0.02, 0)) - seconds;
    assert_true(late >= 0 && late <= 4 * FRAME);
}

TEST(steps_come_at_the_tempo) {
    static const int steps[] = {1, 2, 3, 4, 6, 8};
    for (size_t i = 0; i < KILN_COUNT(steps); i++) {
        char params[256];
        snprintf(params, sizeof params,
                 "'key':'C','mode':'major','tempo':97,'meter':'2/4'" ONE_SECTION("I")
                     STEMS(TICKS("'steps':%d,'pattern':'%.*s'")),
                 steps[i], 2 * steps[i], "xxxxxxxxxxxxxxxx");
        stand_open(params);
        stand_play(LOOP(), 3);
        for (int step = 0; step < 4 * steps[i]; step++) {
            assert_starts(step * 60.0 / 97 / steps[i]);
        }
    }
}

TEST(a_bar_has_its_meters_beats) {
    static const char *const meters[] = {"2/4", "3/4", "4/4", "5/4", "6/8", "7/8", "9/8", "12/8"};
    for (size_t i = 0; i < KILN_COUNT(meters); i++) {
        char params[256];
        snprintf(params, sizeof params,
                 "'key':'C','mode':'major','tempo':300,'meter':'%s'" ONE_SECTION("I")
                     STEMS("{'kind':'pad','sound':'tick'}"),
                 meters[i]);
        stand_open(params);
        stand_play(LOOP(), 2.5);
        assert_near(stand_onset(0.1), 0.2 * strtod(meters[i], NULL), 4 * FRAME);
    }
}

// Three bars of five at 397 are 54,408.06 frames, so rounding a loop would be out by 6 frames in
// 100, and rounding a pulse by far more.
TEST(a_section_lasts_exactly_its_beats_however_often_it_goes_round) {
    stand_open("'key':'C','mode':'major','tempo':397,'meter':'5/"
               "4','sections':[{'name':'a','chords':'I','bars':3}]" STEMS(
                   TICKS("'steps':1,'pattern':'x....|.....|.....'")));
    double loop = 3 * 5 * 60.0 / 397;
    int loops = test_repeats(100, 1500);
    stand_play(LOOP(), loops * loop + 1);
    for (int i = 0; i <= loops; i++) {
        assert_starts(i * loop);
    }
}

TEST(a_note_is_held_for_its_steps_and_as_hard_as_it_says) {
    stand_open(IN_C ONE_SECTION("I") STEMS(TONE("'gate':'50%','notes':'A4:4 - A4! A4? -'")));
    stand_play(LOOP(), 2);
    assert_near(stand_peak(0.48, 0.5), FULL, 0.003);
    assert_near(stand_onset(0.56), 1.25, 4 * FRAME);
    assert_near(stand_peak(1.3, 1.35), FULL / 0.7, 0.003);
    assert_near(stand_peak(1.55, 1.6), FULL / 2, 0.003);
}

TEST(played_once_it_ends_with_its_section_and_pitch_speeds_it_up) {
    stand_open(IN_C ONE_SECTION("I | I") STEMS(TONE("'notes':'A4 -:7'")));
    assert_near(stand_score()->block->voicing->describe(stand_score()->params).length, 4, 1e-4);
    stand_play((KilnSound){.volume = 1, .pitch = 2}, 3);
    assert_near(stand_key(0.02, 0.1), 81, 0.01);
    assert_starts(1);
    assert_true(isinf(stand_onset(1.3)));
}

TEST(a_late_start_takes_up_at_its_bar) {
    stand_open(IN_C ONE_SECTION("I | I | I") STEMS(TONE("'notes':'C4:8 | D4:8 | E4:8'")));
    stand_play(LOOP(.offset = 9), 3);
    assert_near(stand_key(0.1, 1.7), 62, 0.01);
    assert_near(stand_key(2.1, 3), 64, 0.01);
}

#define A_AND_B(more) \
    ",'sections':[{'name':'b','chords':'V','when':'game.alive < 3'}," \
    "{'name':'a','chords':'I','bars':6" more "}]"
#define IN_B ASKING(1)
#define IN_A ASKING(2)

// A sine wave bends by its amplitude times the square of its angle a frame, and a click by about
// the amplitude itself, which is 70 times more. Two notes overlap at a seam.
TEST(tails_ring_across_a_loop_and_a_change_with_no_click) {
    stand_open(IN_C ",'sections':[{'name':'b','chords':'I','when':'game.alive < "
                    "3'},{'name':'a','chords':'I'}]" STEMS(
                        "{'sound':'swell','in':'a','gate':'100%','notes':'C4:4 A4:4'},"
                        "{'sound':'swell','in':'b','gate':'100%','notes':'E4:8'}"));
    stand_play(IN_A, 3);
    stand_play(IN_B, 5);
    assert_true(stand_amplitude(69, 2, 2.1) > FULL / 2 && stand_amplitude(60, 2, 2.1) > FULL / 2);
    assert_true(stand_amplitude(69, 4, 4.1) > FULL / 2 && stand_amplitude(64, 4, 4.1) > FULL / 2);
    float angle = TAU * 440 / STAND_RATE;
    assert_true(stand_bend(0.1, 5) < 2 * FULL * angle * angle);
}

#define COUNTING \
    STEMS(TONE("'in':'a','notes':'1:8|2:8|3:8|4:8|5:8|6:8'") "," TONE("'in':'b','notes':'A5:8'"))

TEST(the_section_changes_only_on_a_bar_line) {
    static const double asked[] = {2.01, 3, 3.98};
    for (size_t i = 0; i < KILN_COUNT(asked); i++) {
        stand_open(IN_C A_AND_B("") COUNTING);
        stand_play(IN_A, asked[i]);
        stand_play(IN_B, 5);
        assert_near(stand_key(2.05, 3.75), 62, 0.01);
        assert_starts(4);
        assert_near(stand_key(4.05, 5), 81, 0.01);
    }
}

TEST(a_wish_that_is_withdrawn_within_the_bar_changes_nothing) {
    stand_open(IN_C A_AND_B("") COUNTING);
    stand_play(IN_A, 0.5);
    stand_play(IN_B, 1.5);
    stand_play(LOOP(), 3);
    assert_near(stand_key(2.05, 3), 62, 0.01);
}

static double key_on_return(const char *params, double left) {
    stand_open(params);
    stand_play(IN_A, left - 1);
    stand_play(IN_B, left + 1);
    stand_play(IN_A, left + 3);
    return stand_key(left + 2.05, left + 3);
}

TEST(a_section_comes_back_at_its_start_or_at_its_next_phrase) {
    assert_near(key_on_return(IN_C A_AND_B("") COUNTING, 2), 60, 0.01);
    assert_near(key_on_return(IN_C A_AND_B(",'phrase':2") COUNTING, 2), 64, 0.01);
    assert_near(key_on_return(IN_C A_AND_B(",'phrase':2") COUNTING, 4), 64, 0.01);
    assert_near(key_on_return(IN_C A_AND_B(",'phrase':2") COUNTING, 6), 67, 0.01);
    assert_near(key_on_return(IN_C A_AND_B(",'phrase':2") COUNTING, 10), 60, 0.01);
}

TEST(a_riser_climbs_to_the_bar_line_of_a_change) {
    stand_open(IN_C A_AND_B("")
                   STEMS("{'kind':'riser','sound':'swell','in':'b','floor':'C4','steps':1}"));
    stand_play(IN_A, 2.9);
    stand_play(IN_B, 4);
    assert_true(stand_onset(0) >= 3);
    assert_near(stand_key(3.05, 3.45), 69, 0.01);
    assert_true(stand_amplitude(71, 3.55, 3.95) > 1.5 * stand_amplitude(69, 3.05, 3.45));
}

TEST(a_hit_marks_only_a_change_into_its_section) {
    stand_open(IN_C A_AND_B("") STEMS("{'kind':'hit','sound':'tick','in':'b'}"));
    stand_play(IN_A, 3);
    stand_play(IN_B, 7);
    stand_play(IN_A, 9);
    assert_near(stand_onset(0), 4, 4 * FRAME);
    assert_true(isinf(stand_onset(4.1)));
}

#define LAYERED(ease) \
    IN_C ONE_SECTION("I") ",'layers':[{'name':'more','level':'25%','ease':" ease \
                          "}]" STEMS(TONE("'layer':'more','gate':'100%','notes':'A4:8'"))

TEST(a_layer_slides_to_its_level_over_its_bars) {
    stand_open(LAYERED("2"));
    stand_play(ASKING(1, {1}), 1);
    stand_play(ASKING(1, {0}), 6);
    stand_play(ASKING(1, {0.5F}), 10);
    static const double levels[][2] = {{0.5, 1},     {1.5, 0.875}, {3, 0.5},
                                       {4.5, 0.125}, {5.5, 0},     {9, 0.5}};
    for (size_t i = 0; i < KILN_COUNT(levels); i++) {
        assert_near(stand_peak(levels[i][0], levels[i][0] + 0.01) / FULL, levels[i][1], 0.015);
    }
}

TEST(a_layer_with_no_ease_is_quick_but_does_not_click) {
    stand_open(LAYERED("0"));
    stand_play(LOOP(), 0.5);
    assert_near(stand_peak(0.4, 0.5) / FULL, 0.25, 0.01);
    stand_play(ASKING(1, {1}), 1);
    assert_near(stand_peak(0.53, 0.54) / FULL, 1, 0.015);
    float angle = TAU * 440 / STAND_RATE;
    assert_true(stand_bend(0.1, 1) < 1.2F * FULL * angle * angle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_come_at_the_tempo),
        cmocka_unit_test(a_bar_has_its_meters_beats),
        cmocka_unit_test(a_section_lasts_exactly_its_beats_however_often_it_goes_round),
        cmocka_unit_test(a_note_is_held_for_its_steps_and_as_hard_as_it_says),
        cmocka_unit_test(played_once_it_ends_with_its_section_and_pitch_speeds_it_up),
        cmocka_unit_test(a_late_start_takes_up_at_its_bar),
        cmocka_unit_test(tails_ring_across_a_loop_and_a_change_with_no_click),
        cmocka_unit_test(the_section_changes_only_on_a_bar_line),
        cmocka_unit_test(a_wish_that_is_withdrawn_within_the_bar_changes_nothing),
        cmocka_unit_test(a_section_comes_back_at_its_start_or_at_its_next_phrase),
        cmocka_unit_test(a_riser_climbs_to_the_bar_line_of_a_change),
        cmocka_unit_test(a_hit_marks_only_a_change_into_its_section),
        cmocka_unit_test(a_layer_slides_to_its_level_over_its_bars),
        cmocka_unit_test(a_layer_with_no_ease_is_quick_but_does_not_click),
    };
    return cmocka_run_group_tests(tests, NULL, stand_close);
}
