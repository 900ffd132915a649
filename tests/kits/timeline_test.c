#include "support/ring.h"

#define CUES \
    "'cues':[{'name':'one','at':'2s','do':'sum.add:1'},{'name':'ten','at':'4s','calmSkip':true," \
    "'do':'sum.add:10'},{'name':'hundred','at':'6s','chaosOnly':true,'do':'sum.add:100'}]"
#define SHOW(more) BLOCK("logic.counter", "sum", "") BLOCK("map.timeline", "show", CUES more)
#define BUSY_UNTIL(time, more) ",'hold':{'when':'game.time <= " time "','quiet':'1s'" more "}"

enum { NONE, ONE, TEN, HUNDRED };

// The tick in which the next cue fires. Signals show it one later.
static int next_firing(void) {
    ring_hold(IDLE, 1);
    return ring_until("show.fired", 1, 2000) - 1;
}

TEST(cues_fire_at_their_times_and_the_last_stays_in_force) {
    ring_open(ARENA(SHOW("")), ALONE());
    assert_int_equal(ring_signal("show.state"), NONE);
    assert_int_equal(next_firing(), 120);
    assert_int_equal(ring_signal("show.state"), ONE);
    assert_int_equal(next_firing(), 240);
    ring_hold(IDLE, 900);
    assert_int_equal(ring_signal("show.state"), TEN);
    assert_int_equal(ring_signal("sum.value"), 1 + 10);
}

TEST(calm_stretches_times_and_skips_what_it_is_told_to) {
    ring_open(ARENA(SHOW("")), ALONE(.rules.pace = KILN_PACE_CALM));
    assert_int_equal(next_firing(), 180);
    ring_hold(IDLE, 900);
    assert_int_equal(ring_signal("sum.value"), 1);
}

TEST(chaos_shortens_times_and_has_cues_of_its_own) {
    ring_open(ARENA(SHOW("")), ALONE(.rules.pace = KILN_PACE_CHAOS));
    assert_int_equal(next_firing(), 78);
    assert_int_equal(next_firing(), 156);
    assert_int_equal(next_firing(), 234);
    assert_int_equal(ring_signal("sum.value"), 111);
}

TEST(a_loop_repeats_with_no_drift) {
    ring_open(ARENA(SHOW(",'loop':'7s'")), ALONE());
    for (int lap = 0; lap < 3; lap++) {
        assert_int_equal(next_firing(), lap * 420 + 120);
        assert_int_equal(next_firing(), lap * 420 + 240);
    }
}

TEST(a_cue_waits_for_a_quiet_stretch_and_those_after_it_keep_their_spacing) {
    ring_open(ARENA(SHOW(BUSY_UNTIL("5s", ""))), ALONE());
    assert_int_equal(next_firing(), 300 + 60);
    assert_int_equal(next_firing(), 300 + 60 + 120);
}

TEST(a_cue_waits_no_longer_than_its_patience) {
    ring_open(ARENA(SHOW(BUSY_UNTIL("60s", ",'patience':'0.5s'"))), ALONE());
    assert_int_equal(next_firing(), 120 + 30);
    assert_int_equal(next_firing(), 240 + 30 + 30);
}

TEST(its_clock_waits_to_be_started_and_can_be_reset) {
    ring_open(ARENA(SHOW("") BLOCK("logic.rule", "go", "'at':'10s','do':'show.start'")
                        BLOCK("logic.rule", "again", "'at':'13s','do':'show.reset'")),
              ALONE());
    assert_int_equal(next_firing(), 600 + 120);
    assert_int_equal(next_firing(), 780 + 120);
    assert_int_equal(ring_signal("show.state"), ONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cues_fire_at_their_times_and_the_last_stays_in_force),
        cmocka_unit_test(calm_stretches_times_and_skips_what_it_is_told_to),
        cmocka_unit_test(chaos_shortens_times_and_has_cues_of_its_own),
        cmocka_unit_test(a_loop_repeats_with_no_drift),
        cmocka_unit_test(a_cue_waits_for_a_quiet_stretch_and_those_after_it_keep_their_spacing),
        cmocka_unit_test(a_cue_waits_no_longer_than_its_patience),
        cmocka_unit_test(its_clock_waits_to_be_started_and_can_be_reset),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
