// How a fighter moves over each block. The figures are the profile's: 7 m/s, 3 m, 32 m/s2.
#include "support/ring.h"

#include "brawl/core/fight/pose.h"

#include <math.h>

#define SOLO(...) \
    ring_open(MAP(SPAWNS(POINT(0, 0), POINT(20, 0), ""), __VA_ARGS__), \
              (KilnMatchDesc){.players = 1})
#define TRAVERSE(params) BLOCK("map.traverse", "way", params)
#define SOLID(params) BLOCK("map.solid", "solid", params)

static float highest(KilnInput input, int ticks) {
    float top = ring_feet().y;
    for (int tick = 0; tick < ticks; tick++) {
        ring_hold(input, 1);
        top = fmaxf(top, ring_feet().y);
    }
    return top;
}

TEST(it_runs_at_seven_metres_a_second_and_stops_at_a_wall) {
    SOLO(GROUND, SOLID("'at':" POINT(12, 0) ",'size':" POINT(0.01, 4)));
    ring_hold(STICK(1, 0), 20);
    float start = ring_feet().x;
    ring_hold(STICK(1, 0), 60);
    assert_near(ring_feet().x - start, 7, 0.01);
    ring_hold(STICK(1, 0), 120);
    assert_near(ring_feet().x, 12 - 0.005 - 0.3, 0.002);
}

TEST(a_held_jump_rises_three_metres_and_a_tap_about_one) {
    SOLO(GROUND);
    assert_near(highest(PRESS(BRAWL_JUMP), 80), 3, 0.01);
    ring_hold(IDLE, 10);
    ring_hold(PRESS(BRAWL_JUMP), 1);
    assert_near(highest(IDLE, 60), 0.9, 0.15);
}

TEST(a_jump_works_just_after_an_edge_but_not_later) {
    for (int late = 4; late <= 12; late += 8) {
        SOLO(FLOOR("ground", 0, 0, 2, ""));
        while (ring_fighter(0)->motion.body.ground != IN_AIR) {
            ring_hold(STICK(1, 0), 1);
        }
        ring_hold(STICK(1, 0), late);
        assert_true((highest(PRESS(BRAWL_JUMP), 25) > 2) == (late == 4));
    }
}

TEST(a_press_just_before_landing_jumps_again) {
    SOLO(GROUND);
    ring_hold(PRESS(BRAWL_JUMP), 30);
    while (ring_feet().y > 0.6F) {
        ring_hold(IDLE, 1);
    }
    assert_near(highest(PRESS(BRAWL_JUMP), 40), 3, 0.01);
}

TEST(a_ledge_is_jumped_through_stood_on_and_dropped_from) {
    SOLO(GROUND, LEDGE("ledge", 0, 2.5, 4));
    ring_hold(PRESS(BRAWL_JUMP), 60);
    assert_near(ring_feet().y, 2.5, 0.001);
    ring_hold(STICK(0, -1), 1);
    ring_hold(IDLE, 40);
    assert_near(ring_feet().y, 0, 0.001);
}

TEST(a_solid_overhead_stops_a_jump) {
    SOLO(GROUND, SOLID("'at':" POINT(0, 2.5) ",'size':" POINT(4, 0.2)));
    assert_near(highest(PRESS(BRAWL_JUMP), 60), 2.5 - 1.8, 0.002);
}

TEST(slopes_and_stairs_are_walked_both_ways_without_leaving_the_ground) {
#define RISE(more) \
    MAP(SPAWNS(POINT(0, 0), POINT(20, 0), ""), GROUND, FLOOR("top", 9, 3, 8, ""), \
        SOLID(more ",'at':" POINT(3.5, 0) ",'size':" POINT(3, 3)))
    const Blocks maps[] = {RISE("'kind':'slope'"), RISE("'kind':'stairs'"),
                           RISE("'kind':'slope','oneWay':true")};
    for (size_t i = 0; i < KILN_COUNT(maps); i++) {
        ring_open(maps[i], (KilnMatchDesc){.players = 1});
        for (int tick = 0; tick < 170; tick++) {
            ring_hold(STICK(tick < 80 ? 1 : -1, 0), 1);
            assert_int_not_equal(ring_fighter(0)->motion.body.ground, IN_AIR);
            assert_true(tick != 79 || fabsf(ring_feet().y - 3) < 0.002F);
        }
        assert_near(ring_feet().y, 0, 0.002);
    }
}

TEST(a_slope_over_fifty_degrees_cannot_be_walked_up) {
    SOLO(GROUND, SOLID("'kind':'slope','at':" POINT(3, 0) ",'size':" POINT(2, 4)));
    assert_true(highest(STICK(1, 0), 120) < 0.1F);
}

TEST(a_conveyor_carries_and_ice_slides) {
    SOLO(FLOOR("belt", 0, 0, 40, ",'conveyor':'-2m/s'"));
    ring_hold(IDLE, 120);
    assert_near(ring_feet().x, -4, 0.01);

    // From 7 m/s, ice's 9 m/s2 takes 49 / 18 metres to stop.
    SOLO(FLOOR("ice", 0, 0, 40, ",'ice':true"));
    ring_hold(STICK(1, 0), 60);
    float start = ring_feet().x;
    ring_hold(IDLE, 90);
    assert_near(ring_feet().x - start, 49.0 / 18, 0.1);
}

TEST(a_ladder_is_climbed_to_its_ledge) {
    SOLO(GROUND, LEDGE("top", 0, 6, 3),
         TRAVERSE("'kind':'ladder','at':" POINT(0, 0) ",'height':'6m'"));
    ring_hold(STICK(0, 1), 60);
    assert_near(ring_feet().y, 4.5, 0.01);
    ring_hold(IDLE, 60);
    assert_near(ring_feet().y, 4.5, 0.01);
    ring_hold(STICK(0, 1), 24);
    ring_hold(IDLE, 40);
    assert_near(ring_feet().y, 6, 0.001);
}

TEST(a_pad_and_low_gravity_give_the_heights_that_physics_does) {
    SOLO(GROUND, TRAVERSE("'kind':'pad','at':" POINT(0, 0) ",'launch':['0m/s','24m/s']"));
    assert_near(highest(IDLE, 60), 24.0 * 24 / (2 * 32), 0.25);
    SOLO(GROUND, TRAVERSE("'kind':'low-gravity','at':" POINT(0, 0) ",'size':" POINT(
                     6, 20) ",'gravity':'25%'"));
    assert_near(highest(PRESS(BRAWL_JUMP), 150), 3 / 0.25, 0.4);
}

TEST(a_lift_keeps_its_timetable_and_carries_its_rider) {
    ring_open(MAP(SPAWNS(POINT(0, 1), POINT(20, 0), ""), GROUND,
                  TRAVERSE("'kind':'lift','stops':[" POINT(0, 1) "," POINT(
                      6, 9) "],'period':'6s','dwell':'1s'")),
              (KilnMatchDesc){.players = 1});
    static const float expected[][2] = {{0, 1}, {3, 5}, {6, 9}, {6, 9}, {3, 5}, {0, 1}};
    for (size_t second = 0; second < KILN_COUNT(expected); second++) {
        ring_hold(IDLE, KILN_TICK_RATE);
        assert_near(ring_feet().x, expected[second][0], 0.005);
        assert_near(ring_feet().y, expected[second][1], 0.005);
    }
}

TEST(a_cart_shoves_a_fighter_but_not_through_a_wall) {
    SOLO(GROUND, SOLID("'at':" POINT(3.5, 0) ",'size':" POINT(1, 3)),
         TRAVERSE("'kind':'cart','stops':[" POINT(-4, 0) "," POINT(6, 0) "]"));
    float furthest = 0;
    for (int tick = 0; tick < 4 * KILN_TICK_RATE; tick++) {
        ring_hold(IDLE, 1);
        furthest = ring_feet().x > furthest ? ring_feet().x : furthest;
    }
    assert_near(furthest, 3 - 0.3, 0.002);
}

TEST(a_planted_foot_does_not_slide) {
    KilnMatch *match = SOLO(GROUND);
    ring_hold(STICK(1, 0), 30);
    int planted = 0;
    for (int tick = 0; tick < 100; tick++) {
        KilnVec2 before = pose_of(match, ring_fighter(0)).joints[JOINT_FRONT_HEEL];
        ring_hold(STICK(1, 0), 1);
        KilnVec2 after = pose_of(match, ring_fighter(0)).joints[JOINT_FRONT_HEEL];
        if (kiln_max(before.y, after.y) < KILN_MILLI(72)) {
            assert_near(kiln_float(after.x), kiln_float(before.x), 0.005);
            planted++;
        }
    }
    assert_true(planted > 20);
}

// Jagged rock, a hairline wall, a wedge and movers, under random input and hard shoves.
TEST(nothing_puts_a_fighter_inside_a_solid) {
    KilnMatch *match = ring_open(
        MAP(SPAWNS(POINT(-2, 0), POINT(2, 0), ""),
            SOLID("'kind':'shell','at':" POINT(0, -1) ",'size':" POINT(22, 14)),
            BLOCK("map.solid", "rock",
                  "'kind':'polygon','points':[" POINT(-10, 0) "," POINT(-4, 0) "," POINT(
                      -5, 2.2) "," POINT(-6, 0.7) "," POINT(-6.4, 4) "," POINT(-10, 3) "]"),
            BLOCK("map.solid", "wedge",
                  "'kind':'polygon','points':[" POINT(3, 3) "," POINT(10, 1) "," POINT(10, 5) "]"),
            BLOCK("map.solid", "ramp", "'kind':'slope','at':" POINT(7, 0) ",'size':" POINT(6, 0.4)),
            BLOCK("map.solid", "hair",
                  "'at':" POINT(0, 4) ",'size':" POINT(0.01, 4) ",'angle':'20deg'"),
            BLOCK("map.prop", "crate", "'at':" POINT(1, 0) ",'health':1000"),
            BLOCK("map.traverse", "cart",
                  "'kind':'cart','stops':[" POINT(-9, 0) "," POINT(9, 0) "]"),
            TRAVERSE("'kind':'lift','width':'4m','stops':[" POINT(5, -0.5) "," POINT(-3, 13) "]")),
        (KilnMatchDesc){.players = 1});
    KilnRandom random = 5;
    KilnInput input = IDLE;
    for (int tick = 0; tick < test_repeats(100000, 5000000); tick++) {
        Body *body = &ring_fighter(0)->motion.body;
        if (tick % 13 == 0) {
            input = STICK(kiln_random_between(&random, -1, 1), 0);
            input.buttons = kiln_random_next(&random) & BRAWL_JUMP;
        }
        if (tick % 97 == 0) {
            body->velocity =
                kiln_vec2_polar((KilnFix)(kiln_random_next(&random) % KILN_ONE), TOP_SPEED);
        }
        ring_hold(input, 1);
        KilnVec2 corners[4];
        kiln_box_corners(kiln_box_grow(fighter_box(match, ring_fighter(0)), -KILN_MILLI(6)),
                         corners);
        for (int i = 0; i < 4; i++) {
            if (kiln_scene_solid_at(match->stage->scene, corners[i])) {
                fail_msg("tick %d: inside a solid at %f, %f", tick, (double)ring_feet().x,
                         (double)ring_feet().y);
            }
        }
        assert_true(fabsf(ring_feet().x) < 10 && ring_feet().y > -0.01F && ring_feet().y < 12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_runs_at_seven_metres_a_second_and_stops_at_a_wall, ring_close),
        cmocka_unit_test_teardown(a_held_jump_rises_three_metres_and_a_tap_about_one, ring_close),
        cmocka_unit_test_teardown(a_jump_works_just_after_an_edge_but_not_later, ring_close),
        cmocka_unit_test_teardown(a_press_just_before_landing_jumps_again, ring_close),
        cmocka_unit_test_teardown(a_ledge_is_jumped_through_stood_on_and_dropped_from, ring_close),
        cmocka_unit_test_teardown(a_solid_overhead_stops_a_jump, ring_close),
        cmocka_unit_test_teardown(slopes_and_stairs_are_walked_both_ways_without_leaving_the_ground,
                                  ring_close),
        cmocka_unit_test_teardown(a_slope_over_fifty_degrees_cannot_be_walked_up, ring_close),
        cmocka_unit_test_teardown(a_conveyor_carries_and_ice_slides, ring_close),
        cmocka_unit_test_teardown(a_ladder_is_climbed_to_its_ledge, ring_close),
        cmocka_unit_test_teardown(a_pad_and_low_gravity_give_the_heights_that_physics_does,
                                  ring_close),
        cmocka_unit_test_teardown(a_lift_keeps_its_timetable_and_carries_its_rider, ring_close),
        cmocka_unit_test_teardown(a_cart_shoves_a_fighter_but_not_through_a_wall, ring_close),
        cmocka_unit_test_teardown(a_planted_foot_does_not_slide, ring_close),
        cmocka_unit_test_teardown(nothing_puts_a_fighter_inside_a_solid, ring_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
