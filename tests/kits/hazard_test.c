#include "support/gallery.h"

#define HAZARD(kind, x, y, more) \
    BLOCK("map.hazard", "hazard", "'kind':'" kind "','at':" POINT(x, y) more)
#define CRATE(x) BLOCK("map.prop", "crate", "'at':" POINT(x, 0))
#define NO_HAZARDS ALONE(.rules.no_hazards = true)

static KilnMatch *stand_in(Blocks blocks, KilnMatchDesc desc, int ticks) {
    KilnMatch *match = ring_open(blocks, desc);
    ring_place(0, 0, 0);
    ring_hold(IDLE, ticks);
    return match;
}

static KilnPoint ball_of(const KilnMatch *match) {
    return kiln_point(kiln_world_anchor(match->world, ring_zone("hazard")->node));
}

TEST(a_pendulum_swings_as_a_sine_from_its_phase) {
    KilnMatch *match = ring_open(
        ARENA(HAZARD("pendulum", 0, 10, ",'length':'4m','swing':'30deg','phase':'25%'")), ALONE());
    ring_hold(IDLE, 120);
    assert_near(ball_of(match).x, -2, 0.01);
    ring_hold(IDLE, 60);
    assert_near(ball_of(match).x, 0, 0.01);
    assert_near(ball_of(match).y, 6, 0.01);
    ring_hold(IDLE, 60);
    assert_near(ball_of(match).x, 2, 0.01);
}

// It passes the bottom from right to left after half of its period.
TEST(a_ball_throws_a_fighter_the_way_that_it_goes) {
    stand_in(ARENA(HAZARD("pendulum", 0, 6, "")), ALONE(), 140);
    assert_int_equal(ring_fighter(0)->health, 80);
    assert_true(ring_feet().x < -2);
}

#define STILL_BALL(more) HAZARD("pendulum", 2, 6, ",'swing':'0deg','damage':0,'knock':'0m/s'" more)

TEST(only_a_solid_ball_bars_the_way) {
    stand_in(ARENA(STILL_BALL(",'solid':true")), ALONE(), 70);
    ring_hold(STICK(1, 0), 60);
    assert_true(ring_feet().x < 1.5F);

    stand_in(ARENA(STILL_BALL("")), ALONE(), 70);
    ring_hold(STICK(1, 0), 60);
    assert_true(ring_feet().x > 5);
}

TEST(with_hazards_off_a_ball_stays_hoisted) {
    KilnMatch *match = stand_in(ARENA(HAZARD("pendulum", 0, 6, ",'solid':true")), NO_HAZARDS, 400);
    assert_int_equal(ring_fighter(0)->health, 100);
    assert_true(ball_of(match).y > 4.5F && ring_mover("hazard", 0)->motion.absent);
}

TEST(a_carried_ball_cannot_be_solid) {
    assert_string_equal(
        gallery_problems(ARENA(HAZARD("pendulum", 0, 6, ",'solid':true,'on':'ground'"))),
        "no-effect");
}

TEST(a_kill_zone_warns_and_then_takes_fighters_and_props) {
    KilnMatch *match = stand_in(ARENA(CRATE(1), HAZARD("kill", 0, 0, "")), ALONE(), 60);
    assert_int_equal(ring_fighter(0)->health, 100);
    ring_hold(IDLE, 2);
    assert_int_equal(ring_fighter(0)->health, 0);
    assert_int_equal(brawl_game.report(match).deaths[0].cause, CAUSE_HAZARD);
    assert_false(match->now.round.props[0].present);
}

TEST(a_damage_area_hurts_burns_and_bounces) {
    stand_in(ARENA(HAZARD("damage", 0, 0, ",'burn':'0s','bounce':'16m/s'")), ALONE(), 90);
    assert_int_equal(ring_fighter(0)->health, 80);
    assert_near(ring_feet().y, 16.0 * 16 / (2 * 32), 0.2);

    stand_in(ARENA(HAZARD("damage", 0, 0, ",'burn':'2s','lasts':'0.2s','rest':'0s','run':false"),
                   AT(1, "hazard.fire")),
             ALONE(), 70);
    int touched = ring_fighter(0)->health;
    ring_hold(IDLE, 200);
    assert_in_range(touched - ring_fighter(0)->health, 10, 12);
}

TEST(gusts_push_only_while_they_blow) {
    stand_in(ARENA(HAZARD("push", 0, 0, ",'size':" POINT(40, 5) ",'rest':'1s','lasts':'1s'")),
             ALONE(), 119);
    assert_near(ring_feet().x, 0, 0.001);
    ring_hold(IDLE, 80);
    float blown = ring_feet().x;
    assert_true(blown > 2);
    ring_hold(IDLE, 80);
    assert_near(ring_feet().x, blown, 0.001);
}

TEST(a_magnet_pulls_only_what_it_is_told_to_within_its_reach) {
    KilnMatch *match =
        stand_in(ARENA(CRATE(3), BLOCK("map.prop", "far", "'at':" POINT(-5, 0)),
                       HAZARD("magnet", 1, 3, ",'strength':'60m/s2','moves':'props'")),
                 ALONE(), 90);
    assert_true(match->now.round.props[0].body.at.y > KILN_ONE);
    assert_int_equal(match->now.round.props[1].body.at.x, -5 * KILN_ONE);
    assert_near(ring_feet().x, 0, 0.001);
}

TEST(with_hazards_off_no_area_acts) {
    const Blocks maps[] = {ARENA(HAZARD("kill", 0, 0, "")), ARENA(HAZARD("damage", 0, 0, "")),
                           ARENA(HAZARD("push", 0, 0, "")), ARENA(HAZARD("magnet", 2, 1, ""))};
    for (size_t i = 0; i < KILN_COUNT(maps); i++) {
        stand_in(maps[i], NO_HAZARDS, 200);
        assert_int_equal(ring_fighter(0)->health, 100);
        assert_near(ring_feet().x, 0, 0.001);
    }
}

TEST(a_bot_jumps_a_kill_zone) {
    ring_open(ARENA(HAZARD("kill", 0, 0, ",'size':" POINT(2, 0.5))), (KilnMatchDesc){.players = 2});
    ring_place(0, -10, 0);
    ring_place(1, 20, 0);
    assert_true(ring_chase(300, 5) && ring_fighter(0)->health == 100);
}

TEST(a_bot_gets_out_of_a_balls_arc) {
    ring_open(ARENA(HAZARD("pendulum", 0, 6, "")), ALONE());
    ring_place(0, 0, 0);
    ring_play(140);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(a_bot_leans_against_a_current) {
    ring_open(ARENA(HAZARD("push", 0, 0, ",'size':" POINT(60, 5))), ALONE());
    ring_place(0, 0, 0);
    ring_play(115);
    assert_near(ring_feet().x, 0, 0.5);
}

static int close_all(void **state) {
    return ring_close(state) | gallery_close(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_swings_as_a_sine_from_its_phase),
        cmocka_unit_test(a_ball_throws_a_fighter_the_way_that_it_goes),
        cmocka_unit_test(only_a_solid_ball_bars_the_way),
        cmocka_unit_test(with_hazards_off_a_ball_stays_hoisted),
        cmocka_unit_test(a_carried_ball_cannot_be_solid),
        cmocka_unit_test(a_kill_zone_warns_and_then_takes_fighters_and_props),
        cmocka_unit_test(a_damage_area_hurts_burns_and_bounces),
        cmocka_unit_test(gusts_push_only_while_they_blow),
        cmocka_unit_test(a_magnet_pulls_only_what_it_is_told_to_within_its_reach),
        cmocka_unit_test(with_hazards_off_no_area_acts),
        cmocka_unit_test(a_bot_jumps_a_kill_zone),
        cmocka_unit_test(a_bot_gets_out_of_a_balls_arc),
        cmocka_unit_test(a_bot_leans_against_a_current),
    };
    return cmocka_run_group_tests(tests, NULL, close_all);
}
