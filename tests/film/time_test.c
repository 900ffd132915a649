// Moments, cues, the clock, the timeline, and going to any time. The take's "impact" is at tick 60,
// its "down" at 90 and its end at 120.
#include "support/theatre.h"

#include "brawl/core/finale/finale.h"

#define CLOCK(params) BLOCK("clock", "clock", params)
#define HALF_FROM_IMPACT "'speeds':[{'at':'impact','speed':'50%'}]"
#define GRADED(window) BLOCK("grade", "grade", "'preset':'night'," window)

static void assert_moment(const KilnFilm *film, const char *text, float take, KilnTicks screen) {
    KilnMoment moment = kiln_film_moment(film, text);
    assert_near(kiln_float(moment.take), take, 0.001F);
    assert_int_equal(moment.screen, screen);
}

TEST(a_moment_is_a_time_a_cue_or_both_in_take_time_or_on_the_screen) {
    const KilnFilm *film = theatre_open(FILM(CLOCK(HALF_FROM_IMPACT)), SCREENED())->film;
    assert_moment(film, "start", 0, 0);
    assert_moment(film, "0.5s", 30, 30);
    assert_moment(film, "impact - 6t", 54, 54);
    assert_moment(film, "impact+6t", 66, 72);
    assert_moment(film, "impact+5t screen", 62.5F, 65);
    assert_moment(film, "2s screen", 90, 120);
    assert_moment(film, "end-0.5s", 90, 120);
    assert_moment(film, "end-0.5s screen", 105, 150);
    assert_moment(film, "end", 120, 180);
}

TEST(a_cue_may_have_a_hyphen_in_its_name) {
    Blocks blocks = MAP(BLOCK("film.take", "take",
                              "'length':'1s','cues':[{'name':'shot-2','at':'30t'}],"
                              "'killer':[{'at':'shot-2'}],'victim':[{'at':'start'}]"));
    assert_moment(theatre_open(blocks, SCREENED())->film, "shot-2-2t", 28, 28);
}

TEST(a_misspelt_cue_is_repaired_with_its_offset) {
    assert_string_equal(theatre_problems(FILM(GRADED("'from':'impcat+6t screen'"))), "unknown-cue");
    assert_string_equal(theatre_repair(), "impact+6t screen");
    assert_string_equal(theatre_problems(FILM(GRADED("'from':'zzzzzz'"))), "unknown-cue");
    assert_string_equal(theatre_repair(), "");
}

TEST(what_is_not_a_moment_is_refused) {
    assert_string_equal(theatre_problems(FILM(GRADED("'from':'impact+6'"))), "bad-literal");
    assert_string_equal(theatre_problems(FILM(GRADED("'from':'impact-6'"))), "bad-literal");
    assert_string_equal(theatre_problems(FILM(GRADED("'from':'3m'"))), "bad-literal");
    assert_string_equal(theatre_problems(FILM(GRADED("'from':' '"))), "bad-literal");
}

TEST(a_moment_must_be_within_the_take_or_within_the_film) {
    assert_string_equal(theatre_problems(FILM(GRADED("'from':'impact-61t'"))), "out-of-range");
    assert_string_equal(theatre_problems(FILM(CLOCK(HALF_FROM_IMPACT), GRADED("'until':'121t'"))),
                        "out-of-range");
    assert_mentions(theatre_complaint(), "the take, which lasts 2s");
    assert_string_equal(
        theatre_problems(FILM(CLOCK(HALF_FROM_IMPACT), GRADED("'until':'180t screen'"))), "");
    assert_string_equal(
        theatre_problems(FILM(CLOCK(HALF_FROM_IMPACT), GRADED("'until':'181t screen'"))),
        "out-of-range");
    assert_mentions(theatre_complaint(), "the film, which lasts 3s");
}

TEST(what_makes_screen_time_cannot_be_timed_by_it) {
    assert_string_equal(theatre_problems(FILM(CLOCK("'stops':{'at':'1s screen'}"))), "wrong-time");
    assert_string_equal(theatre_problems(FILM(CLOCK("'speeds':[{'at':'0.5s','speed':'50%'},"
                                                    "{'at':'1s screen','speed':'100%'}]"))),
                        "wrong-time");
    assert_string_equal(theatre_problems(MAP(BLOCK("film.take", "take",
                                                   "'length':'1s','killer':[{'at':'5t screen'}],"
                                                   "'victim':[{'at':'start'}]"))),
                        "wrong-time");
}

TEST(windows_keys_and_shots_must_be_in_order) {
    assert_string_equal(theatre_problems(FILM(GRADED("'from':'down','until':'impact'"))),
                        "unsorted");
    assert_string_equal(theatre_problems(FILM(CLOCK("'speeds':[{'at':'down','speed':'50%'},"
                                                    "{'at':'impact','speed':'100%'}]"))),
                        "unsorted");
    assert_string_equal(
        theatre_problems(FILM(BLOCK("camera", "camera", "'shots':[{'at':'1s'},{'at':'impact'}]"))),
        "unsorted");
    assert_string_equal(theatre_problems(MAP(BLOCK("film.take", "take",
                                                   "'length':'1s','victim':[{'at':'start'}],"
                                                   "'killer':[{'at':'end'},{'at':'5t'}]"))),
                        "unsorted");
}

#define CUED(cues) \
    MAP(BLOCK("film.take", "take", \
              "'length':'2s','killer':[{'at':'start'}],'victim':[{'at':'start'}],'cues':[" cues \
              "]"))

TEST(cues_have_names_of_their_own_and_come_in_order_within_the_take) {
    assert_string_equal(theatre_problems(CUED("{'name':'end','at':'1s'}")), "duplicate-id");
    assert_string_equal(theatre_problems(CUED("{'name':'a','at':'1s'},{'name':'a','at':'1s'}")),
                        "duplicate-id");
    assert_string_equal(theatre_problems(CUED("{'name':'a','at':'1s'},{'name':'b','at':'59t'}")),
                        "unsorted");
    assert_string_equal(theatre_problems(CUED("{'name':'a','at':'121t'}")), "out-of-range");
    assert_string_equal(
        theatre_problems(CUED("{'kind':'shot','name':'a','at':'5t','flight':'6t'}")),
        "out-of-range");
}

// How loud the clip is in this tick, or 0.
static float heard(KilnTicks tick, const char *id) {
    theatre_run_to(tick);
    KilnSoundList sounds = theatre_listen();
    const KilnSound *sound = sound_called(&sounds, id);
    return sound ? sound->volume : 0;
}

TEST(each_cue_sounds_once_as_its_kind_or_its_weapon_unless_it_has_a_sound) {
    theatre_open(CUED("{'kind':'blow','name':'first','at':'0s'},"
                      "{'kind':'shot','name':'a','at':'20t','flight':'5t'},"
                      "{'kind':'slash','name':'b','at':'30t','volume':'50%'},"
                      "{'kind':'fall','name':'c','at':'40t'},"
                      "{'kind':'fall','name':'d','at':'50t','sound':'builtin:sound/kick'}"),
                 SCREENED());
    assert_near(heard(1, "kick"), 1, 0);
    assert_near(heard(14, "pistol"), 0, 0);
    assert_near(heard(15, "pistol"), 1, 0);
    assert_near(heard(20, "pistol"), 0, 0);
    assert_near(heard(30, "cut"), 0.5F, 0);
    assert_near(heard(40, "thud"), 1, 0);
    assert_near(heard(50, "thud"), 0, 0);
    assert_near(heard(50, "kick"), 1, 0);
}

TEST(a_shot_flashes_as_it_is_fired_and_the_take_signals_each_cue_as_it_lands) {
    theatre_open(
        CUED("{'kind':'shot','name':'a','at':'20t','flight':'5t'},{'name':'b','at':'30t'}"),
        SCREENED());
    assert_near(theatre_run_to(14)->actors[KILN_KILLER].flash, 0, 0);
    assert_near(theatre_run_to(15)->actors[KILN_KILLER].flash, 1, 0);
    assert_near(theatre_run_to(19)->actors[KILN_KILLER].flash, 0, 0);
    assert_int_equal(theatre_signal("take.cue"), 0);
    theatre_run_to(20);
    assert_int_equal(theatre_signal("take.cue"), 1);
    theatre_run_to(30);
    assert_int_equal(theatre_signal("take.cue"), 2);
    assert_int_equal(theatre_signal("take.time"), 30);
}

TEST(a_stop_holds_the_take_at_its_moment) {
    const KilnFilm *film =
        theatre_open(FILM(CLOCK("'stops':[{'at':'impact','for':'10t'},{'at':'end','for':'5t'}]"),
                          GRADED("'from':'impact','until':'impact+4t screen'")),
                     SCREENED())
            ->film;
    assert_int_equal(film->length, 135);
    for (KilnTicks tick = 0; tick <= 135; tick++) {
        KilnTicks take = tick <= 60 ? tick : kiln_clamp(tick - 10, 60, 120);
        assert_int_equal(film->clock[tick], take * KILN_ONE);
    }
    assert_moment(film, "impact", 60, 60);
    assert_moment(film, "impact+1t", 61, 71);
}

TEST(a_speed_ramps_from_one_key_to_the_next) {
    const KilnFilm *film = theatre_open(FILM(CLOCK("'speeds':[{'at':'impact','speed':'200%'},"
                                                   "{'at':'down','speed':'50%'}]")),
                                        SCREENED())
                               ->film;
    assert_int_equal(film->speeds[59], KILN_ONE);
    assert_int_equal(film->speeds[60], 2 * KILN_ONE);
    assert_near(kiln_float(film->speeds[70]), 1.5F, 0.001F);

    // The ramp takes the integral of 1 / speed, which is 20 ln 4.
    assert_near(film->length, 60 + 27.7F + 60, 1.5F);
}

TEST(the_first_speed_comes_at_once_and_has_no_ease) {
    assert_string_equal(
        theatre_problems(FILM(CLOCK("'speeds':[{'at':'impact','speed':'50%','ease':'in'}]"))),
        "no-effect");
}

TEST(an_ease_that_overshoots_never_runs_the_take_backward) {
    const KilnFilm *film = theatre_open(FILM(CLOCK("'speeds':[{'at':'impact','speed':'400%'},"
                                                   "{'at':'70t','speed':'5%','ease':'back'},"
                                                   "{'at':'71t','speed':'100%'}]")),
                                        SCREENED())
                               ->film;
    for (KilnTicks tick = 0; tick <= 120; tick++) {
        assert_true(film->speeds[tick] > 0);
    }
}

TEST(the_clock_lands_on_every_cue_at_any_speed) {
    const KilnFilm *film =
        theatre_open(FILM(CLOCK("'speeds':[{'at':'start','speed':'370%'}]")), SCREENED())->film;

    // Sixty ticks take 16.2 of the screen's, and thirty take 8.1. Each is rounded up.
    assert_int_equal(film->clock[17], 60 * KILN_ONE);
    assert_int_equal(film->clock[26], 90 * KILN_ONE);
    assert_int_equal(film->length, 35);
}

#define HELD_FOR(last) \
    FILM(CLOCK("'stops':[{'at':'1t','for':'3s'},{'at':'2t','for':'3s'},{'at':'3t','for':'3s'}," \
               "{'at':'4t','for':'3s'},{'at':'5t','for':'" last "'}]"))

TEST(a_film_may_last_fifteen_seconds_on_the_screen) {
    assert_string_equal(theatre_problems(HELD_FOR("60t")), "");
    assert_string_equal(theatre_problems(HELD_FOR("61t")), "too-long");
}

TEST(slow_motion_lowers_and_dulls_what_is_heard) {
    theatre_open(FILM(CLOCK("'speeds':[{'at':'70t','speed':'50%'}],'drag':'100%'")), SCREENED());
    theatre_run_to(60);
    KilnSoundList sounds = theatre_listen();
    assert_near(sound_called(&sounds, "pistol")->low_pass, 0, 0);
    theatre_run_to(110);
    sounds = theatre_listen();
    assert_near(sound_called(&sounds, "thud")->pitch, 0.7F, 0.001F);
    assert_true(sound_called(&sounds, "thud")->low_pass > 0);
}

#define TALLY BLOCK("logic.counter", "tally", "")
#define TIMELINE(rules) .more = ",'timeline':[" rules "]"

static int tally_at(KilnTicks tick) {
    theatre_run_to(tick);
    return theatre_signal("tally.value");
}

TEST(a_rule_is_felt_once_in_the_very_tick_of_its_moment) {
    theatre_open(FILM(TALLY, CLOCK(HALF_FROM_IMPACT ",'stops':{'at':'down'}")),
                 SCREENED(TIMELINE("{'at':'down','do':'tally.add:1'}")));
    assert_int_equal(tally_at(119), 0);
    assert_int_equal(tally_at(120), 1);
    assert_int_equal(tally_at(180), 1);
}

TEST(a_rule_may_wait_for_a_signal_and_be_held_back_by_another) {
    theatre_open(FILM(TALLY), SCREENED(TIMELINE("{'on':'take.cue == impact','do':'tally.add:1'},"
                                                "{'at':'30t','when':'tally.value > 0','do':"
                                                "'tally.add:10'},"
                                                "{'at':'down','when':'tally.value > 0','do':"
                                                "'tally.add:100'}")));
    assert_int_equal(tally_at(60), 0);
    assert_int_equal(tally_at(61), 1);
    assert_int_equal(tally_at(119), 101);
}

TEST(a_rule_fires_only_at_its_gore_levels) {
    TheatreDesc desc =
        SCREENED(TIMELINE("{'at':'5t','gore':['low','extreme'],'do':'tally.add:1'}"));
    for (desc.variant.gore = KILN_GORE_LOW; desc.variant.gore <= KILN_GORE_EXTREME;
         desc.variant.gore++) {
        theatre_open(FILM(TALLY), desc);
        assert_int_equal(tally_at(10), desc.variant.gore != KILN_GORE_MEDIUM);
    }
}

TEST(a_rule_has_either_a_moment_or_a_signal) {
    assert_string_equal(
        theatre_problems(FILM(TALLY, BLOCK("film.rule", "rule", "'do':'tally.add:1'"))),
        "missing-key");
    assert_string_equal(
        theatre_problems(FILM(TALLY, BLOCK("film.rule", "rule",
                                           "'at':'5t','on':'take.time > 5t','do':'tally.add:1'"))),
        "two-sources");
}

static float victim_x(const KilnInstant *now, float screen) {
    return kiln_instant_at(now, screen).actors[KILN_VICTIM].joints[KILN_JOINT_HIP].x;
}

// The victim's hip goes a metre in thirty ticks.
TEST(slow_motion_and_frames_between_ticks_move_evenly) {
    theatre_open(FILM(CLOCK("'speeds':[{'at':'impact','speed':'25%'}]")), SCREENED());
    const KilnInstant *now = theatre_run_to(0);
    for (int half = 0; half <= 240; half++) {
        assert_near(victim_x(now, 60 + (float)half / 2), (float)half / 240, 0.001F);
    }
}

TEST(a_body_that_jumps_to_a_key_is_never_seen_on_the_way) {
    theatre_open(MAP(BLOCK("film.take", "take",
                           "'length':'1s','killer':[{'at':'start'}],'victim':[{'at':'start'},"
                           "{'at':'30t','x':'2m','ease':'step'}]"),
                     CLOCK("'speeds':[{'at':'start','speed':'25%'}]")),
                 SCREENED());
    const KilnInstant *now = theatre_run_to(0);
    assert_near(victim_x(now, 118), 0, 0.001F);
    assert_near(victim_x(now, 119.9F), 0, 0.001F);
    assert_near(victim_x(now, 120), 2, 0.001F);
}

static uint64_t digest_of_tick(void) {
    Marks marks = theatre_draw(NULL);
    uint64_t hash = KILN_HASH_START;
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        hash = kiln_hash_bytes(hash, &mark->bounds, sizeof mark->bounds);
        hash = kiln_hash_bytes(hash, &mark->color, sizeof mark->color);
        hash = kiln_hash_bytes(hash, &mark->opacity, sizeof mark->opacity);
    }
    KilnSoundList sounds = theatre_listen();
    for (const KilnSound *sound = sounds.items; sound < sounds.items + sounds.count; sound++) {
        hash =
            kiln_hash_bytes(kiln_hash_text(hash, sound->clip->id), &sound->pan, sizeof sound->pan);
    }
    return hash;
}

TEST(seeking_either_way_or_copying_shows_what_stepping_there_does) {
    static const KilnTicks ticks[] = {0, 3, 59, 60, 66, 75, 100, 150, 185};
    Theatre *theatre = theatre_open(
        MAP(TAKE, CLOCK(HALF_FROM_IMPACT ",'stops':{'at':'impact'}"), GRADED("'grain':'50%'"),
            BLOCK("camera", "camera",
                  "'shots':[{'move':'whip','at':'impact','on':'victim'}],'jolts':[{'at':'impact'}],"
                  "'panels':[{'on':'victim.head','delay':'9t'}]"),
            BLOCK("fx", "coins", "'kind':'coins','on':'victim.head','bounce':'40%'"),
            BLOCK("look", "ice", "'on':'victim','frost':'100%','run':'take.cue == impact'"),
            BLOCK("text", "word", "'text':'OW','visible':'take.cue == down'"),
            BLOCK("film.blood", "blood", "")),
        SCREENED(.round = 1, .seed = 7));
    uint64_t stepped[KILN_COUNT(ticks)];
    for (size_t i = 0; i < KILN_COUNT(ticks); i++) {
        theatre_run_to(ticks[i]);
        stepped[i] = digest_of_tick();
        assert_true(i == 0 || stepped[i] != stepped[i - 1]);
    }

    KilnScreening *screening = show_screening(theatre->match);
    KilnScreening *spare = NULL;
    assert_int_equal(kiln_screening_create(theatre->film, theatre->match->world, &spare, NULL),
                     KILN_OK);
    for (size_t turn = 0; turn < KILN_COUNT(ticks); turn++) {
        size_t i = turn * 4 % KILN_COUNT(ticks);
        kiln_screening_seek(screening, ticks[i]);
        assert_int_equal(digest_of_tick(), stepped[i]);

        kiln_screening_copy(spare, screening);
        kiln_screening_begin(screening, &(KilnShowing){.seed = 99});
        kiln_screening_copy(screening, spare);
        assert_int_equal(digest_of_tick(), stepped[i]);

        kiln_screening_seek(spare, ticks[KILN_COUNT(ticks) - 1]);
        kiln_screening_copy(screening, spare);
        assert_int_equal(digest_of_tick(), stepped[KILN_COUNT(ticks) - 1]);
    }
    kiln_screening_destroy(spare);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moment_is_a_time_a_cue_or_both_in_take_time_or_on_the_screen),
        cmocka_unit_test(a_cue_may_have_a_hyphen_in_its_name),
        cmocka_unit_test(a_misspelt_cue_is_repaired_with_its_offset),
        cmocka_unit_test(what_is_not_a_moment_is_refused),
        cmocka_unit_test(a_moment_must_be_within_the_take_or_within_the_film),
        cmocka_unit_test(what_makes_screen_time_cannot_be_timed_by_it),
        cmocka_unit_test(windows_keys_and_shots_must_be_in_order),
        cmocka_unit_test(cues_have_names_of_their_own_and_come_in_order_within_the_take),
        cmocka_unit_test(each_cue_sounds_once_as_its_kind_or_its_weapon_unless_it_has_a_sound),
        cmocka_unit_test(a_shot_flashes_as_it_is_fired_and_the_take_signals_each_cue_as_it_lands),
        cmocka_unit_test(a_stop_holds_the_take_at_its_moment),
        cmocka_unit_test(a_speed_ramps_from_one_key_to_the_next),
        cmocka_unit_test(the_first_speed_comes_at_once_and_has_no_ease),
        cmocka_unit_test(an_ease_that_overshoots_never_runs_the_take_backward),
        cmocka_unit_test(the_clock_lands_on_every_cue_at_any_speed),
        cmocka_unit_test(a_film_may_last_fifteen_seconds_on_the_screen),
        cmocka_unit_test(slow_motion_lowers_and_dulls_what_is_heard),
        cmocka_unit_test(a_rule_is_felt_once_in_the_very_tick_of_its_moment),
        cmocka_unit_test(a_rule_may_wait_for_a_signal_and_be_held_back_by_another),
        cmocka_unit_test(a_rule_fires_only_at_its_gore_levels),
        cmocka_unit_test(a_rule_has_either_a_moment_or_a_signal),
        cmocka_unit_test(slow_motion_and_frames_between_ticks_move_evenly),
        cmocka_unit_test(a_body_that_jumps_to_a_key_is_never_seen_on_the_way),
        cmocka_unit_test(seeking_either_way_or_copying_shows_what_stepping_there_does),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
