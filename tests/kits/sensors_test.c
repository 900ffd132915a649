#include "support/ring.h"

#define TWO(...) ((KilnMatchDesc){.players = 2, __VA_ARGS__})
#define ZONE(more) BLOCK("map.zone", "it", "'at':" POINT(0, 0) ",'size':" POINT(4, 2) more)
#define SWITCH(more) BLOCK("map.switch", "it", "'at':" POINT(0, 0) more)
#define CRATE(x) BLOCK("map.prop", "crate", "'at':" POINT(x, 0))

// A sensor sees a move in the next tick, and its signals show that in the one after.
static void move_to(int player, float x) {
    ring_place(player, x, 0);
    ring_hold(IDLE, 2);
}

TEST(a_zone_counts_and_reports_comings_and_goings) {
    ring_open(ARENA(ZONE(",'hold':'1s'")), TWO());
    move_to(0, 2.4F);
    assert_false(ring_signal("it.inside"));
    move_to(0, 2.2F);
    assert_true(ring_signal("it.enter"));
    assert_int_equal(ring_signal("it.team"), 1);
    move_to(1, -1);
    assert_int_equal(ring_signal("it.count"), 2);
    assert_int_equal(ring_signal("it.team"), 0);
    assert_int_equal(ring_until("it.held", 1, 100), 4 + 59);
    move_to(0, 9);
    assert_true(ring_signal("it.leave"));
    assert_int_equal(ring_signal("it.team"), 2);
}

TEST(one_who_comes_as_another_goes_is_both) {
    ring_open(ARENA(ZONE("")), TWO());
    move_to(0, 0);
    ring_place(0, 9, 0);
    move_to(1, 0);
    assert_true(ring_signal("it.enter") && ring_signal("it.leave"));
}

static int count_with(const char *zone) {
    ring_open(ARENA(zone, CRATE(1)), TWO(.humans = 1));
    ring_place(0, -1, 0);
    move_to(1, 0);
    return ring_signal("it.count");
}

TEST(a_zone_answers_only_to_whom_it_is_told) {
    assert_int_equal(count_with(ZONE("")), 2);
    assert_int_equal(count_with(ZONE(",'who':'bots'")), 1);
    assert_int_equal(count_with(ZONE(",'who':['people','props']")), 2);
    assert_int_equal(count_with(ZONE(",'who':'items'")), 0);
    assert_int_equal(count_with(ZONE(",'team':2")), 1);
}

TEST(circles_and_polygons_leave_out_their_corners) {
    const char *shapes[] = {
        BLOCK("map.zone", "it", "'shape':'circle','at':" POINT(0, 4) ",'radius':'3m'"),
        BLOCK("map.zone", "it",
              "'shape':'polygon','points':[" POINT(0, 0) "," POINT(3, 5) "," POINT(-3, 5) "]")};
    for (size_t i = 0; i < KILN_COUNT(shapes); i++) {
        ring_open(ARENA(shapes[i]), ALONE());
        move_to(0, 2.8F);
        assert_false(ring_signal("it.inside"));
        move_to(0, 1);
        assert_true(ring_signal("it.inside"));
    }
}

TEST(a_carried_zone_goes_with_its_carrier) {
    ring_open(ARENA(ZONE(",'on':'cart'"), BLOCK("map.mover", "cart",
                                                "'kind':'carrier','points':[" POINT(
                                                    -10, 0) "," POINT(10, 0) "],'ease':'linear'")),
              ALONE());
    ring_place(0, 0, 0);

    // Its front must go 7.7 m, at 2 m/s.
    assert_in_range(ring_until("it.inside", 1, 400), 231, 235);
}

TEST(a_plate_weighs_fighters_and_props_and_lingers) {
    ring_open(
        ARENA(BLOCK("map.plate", "it",
                    "'at':" POINT(0, 0) ",'width':'4m','threshold':2,'hold':'0.5s','linger':'1s'"),
              CRATE(1.5)),
        ALONE());
    ring_hold(IDLE, 100);
    assert_int_equal(ring_signal("it.weight"), 1);
    ring_place(0, -1, 0);
    assert_int_equal(ring_until("it.pressed", 1, 100), 100 + 30 + 2);
    ring_place(0, -9, 0);
    assert_int_equal(ring_until("it.pressed", 0, 100), 132 + 60 + 2);
}

TEST(proximity_measures_to_the_nearest) {
    ring_open(ARENA(BLOCK("map.proximity", "it", "'at':" POINT(0, 1) ",'within':'3m'")), TWO());
    move_to(1, 5.3F);
    assert_in_range(ring_signal("it.value"), 499, 500);
    assert_false(ring_signal("it.near"));
    move_to(0, -3.2F);
    assert_true(ring_signal("it.near"));
}

TEST(a_lever_turns_over_at_each_pass_but_not_within_its_cooldown) {
    ring_open(ARENA(SWITCH(",'cooldown':'1s'")), ALONE());
    move_to(0, 0);
    assert_true(ring_signal("it.on") && ring_signal("it.used"));
    move_to(0, 5);
    move_to(0, 0);
    ring_hold(IDLE, 100);
    assert_true(ring_signal("it.on"));
    move_to(0, 5);
    move_to(0, 0);
    assert_false(ring_signal("it.on"));
}

TEST(a_momentary_button_is_on_while_it_is_stood_on_and_ignores_hits) {
    ring_open(ARENA(SWITCH(",'kind':'button','mode':'momentary','cooldown':'0.1s'")), ALONE());
    ring_strike(KILN_HIT_SHOT, 0, 0.1F);
    ring_hold(IDLE, 2);
    assert_false(ring_signal("it.on"));
    move_to(0, 0);
    ring_hold(IDLE, 60);
    assert_true(ring_signal("it.on"));
    move_to(0, 5);
    assert_false(ring_signal("it.on"));
}

TEST(a_target_takes_a_real_kick_or_shot_and_no_touch) {
    const char *target =
        BLOCK("map.switch", "it", "'kind':'target','mode':'once','at':" POINT(-19, 1.2));
    ring_open(ARENA(target), ALONE());
    ring_hold(STICK(1, 0), 30);
    assert_false(ring_signal("it.on"));
    ring_open(ARENA(target), ALONE());
    ring_hold(PRESS(BRAWL_KICK), 20);
    assert_true(ring_signal("it.on"));

    ring_open(MAP(GROUND, SPAWNS(POINT(-28, 0), POINT(20, 0), ",'start':['builtin:weapon/rifle']"),
                  target),
              ALONE());
    ring_hold(PRESS(BRAWL_ATTACK), 20);
    assert_true(ring_signal("it.on"));
}

#define WALL(open) \
    BLOCK("map.door", "door", "'at':" POINT(0, 0) ",'size':" POINT(1, 8) ",'open':'" open "'")

TEST(bots_who_are_shut_apart_work_what_opens_the_door) {
    const char *openers[] = {
        BLOCK("map.plate", "it", "'linger':'4s','at':" POINT(-24, 0)) WALL("it.pressed"),
        BLOCK("map.switch", "it", "'kind':'target','mode':'once','at':" POINT(-24, 1.2))
            WALL("it.on"),
    };
    for (size_t i = 0; i < KILN_COUNT(openers); i++) {
        KilnMatch *match = ring_open(ARENA(openers[i]), TWO());
        for (int second = 0; second < 60 && !match->now.round.decided; second++) {
            ring_play(KILN_TICK_RATE);
        }
        assert_int_equal(match->now.round.deaths_after_hit, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_counts_and_reports_comings_and_goings),
        cmocka_unit_test(one_who_comes_as_another_goes_is_both),
        cmocka_unit_test(a_zone_answers_only_to_whom_it_is_told),
        cmocka_unit_test(circles_and_polygons_leave_out_their_corners),
        cmocka_unit_test(a_carried_zone_goes_with_its_carrier),
        cmocka_unit_test(a_plate_weighs_fighters_and_props_and_lingers),
        cmocka_unit_test(proximity_measures_to_the_nearest),
        cmocka_unit_test(a_lever_turns_over_at_each_pass_but_not_within_its_cooldown),
        cmocka_unit_test(a_momentary_button_is_on_while_it_is_stood_on_and_ignores_hits),
        cmocka_unit_test(a_target_takes_a_real_kick_or_shot_and_no_touch),
        cmocka_unit_test(bots_who_are_shut_apart_work_what_opens_the_door),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
