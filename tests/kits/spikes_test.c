#include "support/ring.h"

#define SPIKES(more) \
    BLOCK("map.spikes", "spikes", \
          "'at':" POINT(0, 0) ",'rest':'2s','warning':'1s','out':'0.5s'" more)

enum { REST, WARNING, ACTIVE };

TEST(they_warn_for_a_second_and_then_hurt_once) {
    ring_open(ARENA(SPIKES("")), ALONE());
    ring_place(0, 0, 0);
    assert_int_equal(ring_until("spikes.state", WARNING, 200), 120 + 1);
    ring_hold(IDLE, 58);
    assert_int_equal(ring_fighter(0)->health, 100);
    ring_hold(IDLE, 20);
    assert_int_equal(ring_fighter(0)->health, 100 - 35);
    assert_true(ring_feet().y > 0.5F);
}

TEST(the_pace_changes_the_rest_and_never_the_warning) {
    ring_open(ARENA(SPIKES("")), ALONE(.rules.pace = KILN_PACE_CHAOS));
    assert_int_equal(ring_until("spikes.state", WARNING, 200), 78 + 1);
    assert_int_equal(ring_until("spikes.state", ACTIVE, 200), 78 + 60 + 1);
}

TEST(with_hazards_off_they_stay_in) {
    ring_open(ARENA(SPIKES(",'lethal':true")), ALONE(.rules.no_hazards = true));
    ring_place(0, 0, 0);
    ring_hold(IDLE, 600);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(with_a_trigger_they_wait_for_it_and_a_knock_out_names_them) {
    KilnMatch *match =
        ring_open(ARENA(SPIKES(",'lethal':true,'trigger':'game.time >= 10s'")), ALONE());
    ring_place(0, 0, 0);
    assert_int_equal(ring_until("spikes.state", ACTIVE, 900), 600 + 60 + 1);
    KilnDeath death = brawl_game.report(match).deaths[0];
    assert_int_equal(death.cause, CAUSE_HAZARD);
    assert_string_equal(match->stage->scene->document->nodes[death.source - 1].id, "spikes");
}

TEST(a_bot_gets_off_them_as_they_warn) {
    ring_open(ARENA(SPIKES(",'span':'4m','trigger':true,'lethal':true")), ALONE());
    ring_place(0, 0, 0);
    ring_play(600);
    assert_int_equal(ring_fighter(0)->health, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_warn_for_a_second_and_then_hurt_once),
        cmocka_unit_test(the_pace_changes_the_rest_and_never_the_warning),
        cmocka_unit_test(with_hazards_off_they_stay_in),
        cmocka_unit_test(with_a_trigger_they_wait_for_it_and_a_knock_out_names_them),
        cmocka_unit_test(a_bot_gets_off_them_as_they_warn),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
