#include "support/ring.h"

#define END(x, y, more) "{'at':" POINT(x, y) more "}"
#define PAIR(id, entry, exit, more) BLOCK("map.portal", id, "'entry':" entry ",'exit':" exit more)
#define PORTAL(more) PAIR("portal", END(-10, 0, ",'facing':'left'"), END(10, 0, ""), more)
#define WALL BLOCK("map.solid", "wall", "'at':" POINT(0, 0) ",'size':" POINT(4, 20))

// The first fighter's, in metres a second.
static KilnPoint velocity(void) {
    KilnPoint a_tick = kiln_point(ring_fighter(0)->motion.body.velocity);
    return (KilnPoint){a_tick.x * KILN_TICK_RATE, a_tick.y * KILN_TICK_RATE};
}

static void hold_until_moved(KilnInput input) {
    for (int tick = 0; ring_feet().x < 0; tick++) {
        assert_true(tick < 120);
        ring_hold(input, 1);
    }
}

TEST(a_fighter_runs_through_and_keeps_its_speed) {
    ring_open(ARENA(PORTAL("")), ALONE(.rules.no_hazards = true));
    ring_place(0, -14, 0);
    hold_until_moved(STICK(1, 0));
    assert_near(ring_feet().x, 10, 0.15);
    assert_near(velocity().x, 7, 0.1);
    ring_until("portal.hit", 1, 2);
}

// A fall of 4 m under 32 m/s2 ends at 16 m/s.
TEST(rotated_a_fall_into_the_floor_becomes_a_flight_from_the_wall) {
    ring_open(ARENA(PAIR("portal", END(-10, 0, ",'facing':'up','size':" POINT(2, 0.3)),
                         END(10, 5, ",'facing':'left'"), ",'velocity':'rotate'")),
              ALONE());
    ring_place(0, -10, 4.3F);
    hold_until_moved(IDLE);
    assert_near(velocity().x, -16, 0.7);
    assert_near(velocity().y, 0, 0.7);
}

TEST(a_body_must_leave_the_exit_before_it_can_go_back) {
    ring_open(ARENA(PORTAL("")), ALONE());
    ring_place(0, -10, 0);
    ring_hold(IDLE, 300);
    assert_near(ring_feet().x, 10, 0.01);
    ring_hold(STICK(1, 0), 25);
    ring_hold(STICK(-1, 0), 35);
    assert_true(ring_feet().x < -9);
}

TEST(it_must_wait_out_the_cooldown_too) {
    ring_open(ARENA(PORTAL(",'cooldown':'2s'")), ALONE());
    ring_place(0, -10, 0);
    ring_hold(IDLE, 5);
    ring_place(0, -10, 0);
    ring_hold(IDLE, 110);
    assert_near(ring_feet().x, -10, 0.01);
    ring_hold(IDLE, 10);
    assert_near(ring_feet().x, 10, 0.01);
}

TEST(one_way_its_exit_takes_nothing) {
    ring_open(ARENA(PORTAL(",'twoWay':false")), ALONE());
    ring_place(0, 10, 0);
    ring_hold(IDLE, 60);
    assert_near(ring_feet().x, 10, 0.01);
}

TEST(only_what_is_listed_passes) {
    KilnMatch *match = ring_open(
        ARENA(BLOCK("map.prop", "crate", "'at':" POINT(-10, 0)), PORTAL(",'passes':['props']")),
        ALONE());
    ring_place(0, -10, 0);
    ring_hold(IDLE, 60);
    assert_near(ring_feet().x, -10, 0.01);
    assert_near(kiln_float(match->now.round.props[0].body.at.x), 10, 0.01);
}

TEST(it_is_shut_until_its_wire_is_on) {
    ring_open(ARENA(PORTAL(",'run':'game.time >= 2s'")), ALONE());
    ring_place(0, -10, 0);
    ring_hold(IDLE, 119);
    assert_true(ring_zone("portal")->off && ring_feet().x < 0);
    ring_hold(IDLE, 1);
    assert_true(!ring_zone("portal")->off && ring_feet().x > 0);
}

TEST(an_oval_leaves_out_the_corners_of_its_box) {
    ring_open(ARENA(PAIR("portal", END(-10, 1.5, ",'size':" POINT(6, 6)), END(10, 0, ""), "")),
              ALONE());
    ring_place(0, -12.8F, 0);
    ring_hold(IDLE, 10);
    assert_true(ring_feet().x < 0);

    ring_open(ARENA(PAIR("portal", END(-10, 1.5, ",'shape':'box','size':" POINT(6, 6)),
                         END(10, 0, ""), "")),
              ALONE());
    ring_place(0, -12.8F, 0);
    ring_hold(IDLE, 10);
    assert_true(ring_feet().x > 0);
}

TEST(an_exit_inside_a_solid_takes_nobody_and_signals_nothing) {
    ring_open(ARENA(WALL, PAIR("portal", END(-10, 0, ""), END(0, 1, ""), "")), ALONE());
    ring_place(0, -10, 0);
    for (int tick = 0; tick < 120; tick++) {
        ring_hold(IDLE, 1);
        assert_int_equal(ring_signal("portal.hit"), 0);
    }
    assert_near(ring_feet().x, -10, 0.01);
}

TEST(a_fighter_can_walk_out_of_portals_that_overlap) {
    ring_open(ARENA(PAIR("same", END(0, 0, ""), END(0, 0, ""), ""),
                    PAIR("there", END(0, 0, ""), END(10, 0, ""), ",'twoWay':false"),
                    PAIR("back", END(10, 0, ""), END(0, 0, ""), ",'twoWay':false")),
              ALONE());
    ring_place(0, 0, 0);
    ring_hold(IDLE, 200);
    ring_hold(STICK(-1, 0), 200);
    assert_true(ring_feet().x < -3);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(a_bot_goes_through_to_an_enemy_behind_a_wall) {
    ring_open(ARENA(WALL, PORTAL("")), (KilnMatchDesc){.players = 2});
    ring_place(0, -20, 0);
    ring_place(1, 25, 0);
    assert_true(ring_chase(240, 15));
}

TEST(a_bot_goes_back_through_from_the_exit) {
    ring_open(ARENA(WALL, PAIR("portal", END(10, 0, ""), END(-10, 0, ""), ",'velocity':'rotate'")),
              (KilnMatchDesc){.players = 2});
    ring_place(0, -4, 0);
    ring_place(1, 25, 0);
    assert_true(ring_chase(240, 15));
}

TEST(a_bot_that_has_just_arrived_steps_out_before_it_goes_back) {
    ring_open(ARENA(WALL, PORTAL("")), (KilnMatchDesc){.players = 2});
    ring_place(1, -25, 0);
    ring_place(0, -10, 0);
    ring_hold(IDLE, 5);
    assert_near(ring_feet().x, 10, 0.6);
    bool back = false;
    for (int tick = 0; tick < 90 && !back; tick++) {
        ring_chase(1, 30);
        back = ring_feet().x < 0;
    }
    assert_true(back);
}

TEST(a_bot_waits_for_it_to_open) {
    ring_open(ARENA(WALL, PORTAL(",'run':'game.time >= 3s'")), (KilnMatchDesc){.players = 2});
    ring_place(0, -14, 0);
    ring_place(1, 25, 0);
    assert_false(ring_chase(170, 0));
    assert_true(ring_chase(400, 15));
}

TEST(a_thin_end_on_a_wall_puts_a_body_in_front_of_it) {
    ring_open(
        ARENA(WALL, PAIR("portal", END(-10, 0, ""), END(2.15, 0, ",'size':" POINT(0.3, 2.4)), "")),
        ALONE());
    ring_place(0, -10, 0);
    ring_hold(IDLE, 3);
    assert_near(ring_feet().x, 2.6, 0.01);
}

TEST(which_of_two_blocks_moves_a_body_does_not_depend_on_their_order) {
    const char *near = PAIR("near", END(-10, 0, ""), END(5, 0, ""), ",'twoWay':false");
    const char *far = PAIR("far", END(-10, 0, ""), END(15, 0, ""), ",'twoWay':false");
    float arrivals[2];
    for (int i = 0; i < 2; i++) {
        ring_open(ARENA(i ? near : far, i ? far : near), ALONE());
        ring_place(0, -10, 0);
        ring_hold(IDLE, 3);
        arrivals[i] = ring_feet().x;
    }
    assert_true(arrivals[0] > 0 && arrivals[0] == arrivals[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fighter_runs_through_and_keeps_its_speed),
        cmocka_unit_test(rotated_a_fall_into_the_floor_becomes_a_flight_from_the_wall),
        cmocka_unit_test(a_body_must_leave_the_exit_before_it_can_go_back),
        cmocka_unit_test(it_must_wait_out_the_cooldown_too),
        cmocka_unit_test(one_way_its_exit_takes_nothing),
        cmocka_unit_test(only_what_is_listed_passes),
        cmocka_unit_test(it_is_shut_until_its_wire_is_on),
        cmocka_unit_test(an_oval_leaves_out_the_corners_of_its_box),
        cmocka_unit_test(an_exit_inside_a_solid_takes_nobody_and_signals_nothing),
        cmocka_unit_test(a_fighter_can_walk_out_of_portals_that_overlap),
        cmocka_unit_test(a_bot_goes_through_to_an_enemy_behind_a_wall),
        cmocka_unit_test(a_bot_goes_back_through_from_the_exit),
        cmocka_unit_test(a_bot_that_has_just_arrived_steps_out_before_it_goes_back),
        cmocka_unit_test(a_bot_waits_for_it_to_open),
        cmocka_unit_test(a_thin_end_on_a_wall_puts_a_body_in_front_of_it),
        cmocka_unit_test(which_of_two_blocks_moves_a_body_does_not_depend_on_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
