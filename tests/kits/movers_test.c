// Movers, rotors and belts: where they go, and what they take with them.
#include "support/ring.h"

#define MOVER(points, more) BLOCK("map.mover", "it", "'points':[" points "]" more)
#define ACROSS POINT(0, 3) "," POINT(6, 3)
#define SQUARE POINT(0, 3) "," POINT(4, 3) "," POINT(4, 7) "," POINT(0, 7)
#define ROTOR(more) BLOCK("map.rotor", "it", "'at':" POINT(0, 6) ",'radius':'4m'" more)
#define BELT(more) \
    BLOCK("map.belt", "it", "'pieces':{'at':" POINT(0, 1) ",'size':" POINT(40, 0.5) "}" more)

static KilnPoint offset_after(int ticks) {
    ring_hold(IDLE, ticks);
    return kiln_point(ring_mover("it", 0)->motion.now.offset);
}

TEST(a_mover_goes_at_its_speed_waits_and_comes_back) {
    ring_open(ARENA(MOVER(ACROSS, ",'speed':'3m/s','ease':'linear','dwell':['0s','1s']")), ALONE());
    assert_near(offset_after(60).x, 3, 0.001);
    assert_int_equal(ring_until("it.arrived", 1, 100), 121);
    assert_int_equal(ring_signal("it.stop"), 2);
    assert_near(offset_after(59).x, 6, 0.001);
    assert_near(offset_after(30).x, 4.5, 0.001);
}

TEST(with_a_period_it_is_back_to_the_tick_for_ever) {
    ring_open(ARENA(MOVER(SQUARE, ",'closed':true,'curve':'spline','period':'7s','dwell':'0.3s'")),
              ALONE());
    KilnPoint first = offset_after(100);
    KilnPoint later = offset_after(420 * 12);
    assert_memory_equal(&first, &later, sizeof first);
}

TEST(a_spline_passes_through_its_points_and_bulges_between_them) {
    ring_open(ARENA(MOVER(SQUARE, ",'closed':true,'curve':'spline','period':'8s'")), ALONE());

    // Halfway, Catmull-Rom gives (-p0 + 9 p1 + 9 p2 - p3) / 16.
    KilnPoint halfway = offset_after(60);
    assert_near(halfway.x, 2, 0.01);
    assert_near(halfway.y, -0.5, 0.01);
    assert_near(offset_after(60).x, 4, 0.001);
}

TEST(phase_reverse_and_run) {
    ring_open(
        ARENA(MOVER(
            ACROSS,
            ",'ease':'linear','phase':'75%','reverse':'game.time > 1s','run':'game.time <= 90t'")),
        ALONE());
    assert_near(offset_after(0).x, 3, 0.001);
    assert_near(offset_after(60).x, 1, 0.001);
    assert_near(offset_after(200).x, 2, 0.001);
}

TEST(the_ends_once_and_restart) {
    ring_open(ARENA(MOVER(ACROSS, ",'ends':'once','speed':'6m/s'")), ALONE());
    assert_near(offset_after(500).x, 6, 0.001);
    ring_open(ARENA(MOVER(ACROSS, ",'ends':'restart','speed':'6m/s'")), ALONE());
    assert_near(offset_after(70).x, 1, 0.001);
}

TEST(a_formula_sets_its_speed_unless_formulas_are_off) {
    const char *mover =
        MOVER(ACROSS, ",'ease':'linear','speed':{'expr':'players * 4m/s','else':'1m/s'}");
    ring_open(ARENA(mover), ALONE());
    assert_near(offset_after(60).x, 4, 0.001);
    ring_open(ARENA(mover), ALONE(.rules.no_formulas = true));
    assert_near(offset_after(60).x, 1, 0.001);
}

TEST(it_carries_fighters_and_props_round_a_whole_loop) {
    KilnMatch *match =
        ring_open(ARENA(MOVER(SQUARE, ",'closed':true,'period':'3s','size':" POINT(4, 0.3)),
                        BLOCK("map.prop", "crate", "'at':" POINT(1, 3))),
                  ALONE());
    ring_place(0, -1, 3);
    for (int i = 0; i < 20; i++) {
        KilnPoint offset = offset_after(17);
        assert_near(ring_feet().x, offset.x - 1, 0.15);
        assert_near(ring_feet().y, offset.y + 3, 0.01);
        assert_near(kiln_float(match->now.round.props[0].body.at.x), offset.x + 1, 0.15);
    }
}

TEST(one_that_does_not_carry_slides_from_under_its_rider) {
    ring_open(ARENA(MOVER(ACROSS, ",'carries':false")), ALONE());
    ring_place(0, 0, 3);
    ring_hold(IDLE, 180);
    assert_near(ring_feet().x, 0, 0.01);
    assert_near(ring_feet().y, 0, 0.01);
}

TEST(a_solid_one_shoves_a_fighter_but_never_through_a_wall) {
    ring_open(ARENA(MOVER(POINT(-4, 3) "," POINT(6, 3),
                          ",'kind':'solid','size':" POINT(2, 3) ",'speed':'6m/s'"),
                    BLOCK("map.solid", "wall", "'at':" POINT(4, 0) ",'size':" POINT(0.2, 9))),
              ALONE());
    ring_place(0, 0, 0);
    float furthest = 0;
    for (int tick = 0; tick < 600; tick++) {
        ring_hold(IDLE, 1);
        furthest = ring_feet().x > furthest ? ring_feet().x : furthest;
        assert_true(ring_feet().y >= 0);
    }
    assert_near(furthest, 3.6, 0.05);
}

TEST(a_shared_path_is_put_where_its_user_says) {
    ring_open(ARENA(BLOCK("path", "way", "'points':[" POINT(1, 0) "," POINT(5, 2) "]"),
                    BLOCK("map.mover", "it",
                          "'path':'way','mirror':true,'ends':'once','at':" POINT(10, 3))),
              ALONE());
    ring_hold(IDLE, 300);
    assert_near(kiln_float(kiln_box_centre(ring_mover("it", 0)->box).x), 5, 0.001);
    assert_near(kiln_float(ring_mover("it", 0)->box.max.y), 5, 0.001);
}

TEST(a_wheel_takes_its_rider_round_on_a_level_plank) {
    ring_open(ARENA(ROTOR(",'speed':'45deg/s'")), ALONE());
    ring_place(0, 4, 6);
    ring_hold(IDLE, 120);
    assert_near(ring_feet().x, 0, 0.05);
    assert_near(ring_feet().y, 10, 0.01);
    assert_near(kiln_float(ring_mover("it", 1)->motion.now.offset.x), -4, 0.01);
    ring_hold(IDLE, 240);
    assert_near(ring_feet().y, 2, 0.01);
}

TEST(a_quarter_of_a_degree_a_second_is_not_lost_to_rounding) {
    ring_open(ARENA(ROTOR(",'speed':'0.25deg/s'")), ALONE());
    ring_hold(IDLE, 42 * KILN_TICK_RATE);
    assert_int_equal(ring_signal("it.value"), 10);
}

TEST(reversed_it_turns_back_after_half_a_second_each_way) {
    ring_open(ARENA(ROTOR(",'speed':'60deg/s','reverse':'game.time > 2s'")), ALONE());
    ring_hold(IDLE, 120 + 60 + 60);
    assert_in_range(ring_signal("it.value"), 58, 61);
}

TEST(an_arm_lifts_its_rider_until_it_is_too_steep) {
    ring_open(ARENA(ROTOR(",'kind':'arms','arms':1,'speed':'20deg/s','oneWay':false")), ALONE());
    ring_place(0, 3, 6.2F);
    ring_hold(IDLE, 90);

    // At 30 degrees the box rests on its uphill corner.
    assert_near(ring_feet().y, 6 + (ring_feet().x + 0.3) * 0.577 + 0.173, 0.03);
    assert_true(ring_feet().x > 2);
    ring_hold(IDLE, 300);
    assert_true(ring_feet().x < 1.5F || ring_feet().y < 6);
}

TEST(a_belt_carries_warns_and_reverses) {
    ring_open(ARENA(BELT(",'speed':'3m/s','reverse':'game.time >= 2s','warning':'1s'")), ALONE());
    ring_place(0, 0, 1.5F);
    ring_hold(IDLE, 60);
    float before = ring_feet().x;
    ring_hold(IDLE, 60);
    assert_near(ring_feet().x - before, 3, 0.01);
    assert_int_equal(ring_until("it.reversed", 1, 100), 120 + 60 + 1);
    ring_hold(IDLE, 40);
    before = ring_feet().x;
    ring_hold(IDLE, 60);
    assert_near(ring_feet().x - before, -3, 0.01);
}

#define BANKS \
    FLOOR("west", -14, 0, 10, ""), FLOOR("east", 14, 0, 10, ""), \
        SPAWNS(POINT(-14, 0), POINT(14, 0), "")

TEST(bots_cross_a_gap_too_wide_to_jump_by_mover_and_by_wheel) {
    const char *ways[] = {
        MOVER(POINT(-7.5, 0) "," POINT(7.5, 0), ",'speed':'5m/s','dwell':'1s'"),
        BLOCK("map.rotor", "it",
              "'at':" POINT(0, 0.5) ",'radius':'7.5m','speed':'-25deg/s','width':'2.6m'")};
    for (size_t i = 0; i < KILN_COUNT(ways); i++) {
        KilnMatch *match = ring_open(MAP(BANKS, ways[i]), (KilnMatchDesc){.players = 2});
        int crossings = 0;
        for (int second = 0; second < 60; second++) {
            ring_play(KILN_TICK_RATE);
            for (int player = 0; player < 2; player++) {
                const Fighter *fighter = ring_fighter(player);
                crossings +=
                    kiln_float(fighter->motion.body.at.x) * (fighter->spawn == 0 ? 1 : -1) > 9 &&
                    fighter->motion.body.at.y >= 0;
            }
        }
        assert_true(crossings > 0 || match->now.scores[0] + match->now.scores[1] > 0);
        assert_true(match->stage->nav.surveyed[0].region ==
                    match->stage->nav.surveyed[match->stage->nav.count - 1].region);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_goes_at_its_speed_waits_and_comes_back),
        cmocka_unit_test(with_a_period_it_is_back_to_the_tick_for_ever),
        cmocka_unit_test(a_spline_passes_through_its_points_and_bulges_between_them),
        cmocka_unit_test(phase_reverse_and_run),
        cmocka_unit_test(the_ends_once_and_restart),
        cmocka_unit_test(a_formula_sets_its_speed_unless_formulas_are_off),
        cmocka_unit_test(it_carries_fighters_and_props_round_a_whole_loop),
        cmocka_unit_test(one_that_does_not_carry_slides_from_under_its_rider),
        cmocka_unit_test(a_solid_one_shoves_a_fighter_but_never_through_a_wall),
        cmocka_unit_test(a_shared_path_is_put_where_its_user_says),
        cmocka_unit_test(a_wheel_takes_its_rider_round_on_a_level_plank),
        cmocka_unit_test(a_quarter_of_a_degree_a_second_is_not_lost_to_rounding),
        cmocka_unit_test(reversed_it_turns_back_after_half_a_second_each_way),
        cmocka_unit_test(an_arm_lifts_its_rider_until_it_is_too_steep),
        cmocka_unit_test(a_belt_carries_warns_and_reverses),
        cmocka_unit_test(bots_cross_a_gap_too_wide_to_jump_by_mover_and_by_wheel),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
