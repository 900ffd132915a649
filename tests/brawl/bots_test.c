// Each map has one way to reach an idle enemy, so a bot that wins has found and taken it.
#include "support/ring.h"

#define TRAVERSE(params) BLOCK("map.traverse", "way", params)
#define FENCE(x) BLOCK("map.solid", "fence", "'at':" POINT(x, -3) ",'size':" POINT(1, 25))

static void assert_bot_wins(Blocks blocks) {
    for (uint64_t seed = 0; seed < (uint64_t)test_repeats(5, 100); seed++) {
        KilnMatch *match = ring_open(blocks, (KilnMatchDesc){.players = 2, .seed = seed});
        ring_fighter(1)->health = 1;
        while (!brawl_game.report(match).over) {
            ring_hold(brawl_game.bot(match, 0), 1);
        }
        KilnRoundReport report = brawl_game.report(match);
        assert_int_equal(report.winning_spawns, 1);
        assert_true(report.ticks < 20 * KILN_TICK_RATE);
    }
}

TEST(a_bot_jumps_gaps) {
    assert_bot_wins(MAP(FLOOR("a", -10, 0, 4, ""), FLOOR("b", -2, 1, 3, ""),
                        FLOOR("c", 6, 0, 3, ""), SPAWNS(POINT(-10, 0), POINT(6, 0), "")));
}

TEST(a_bot_goes_up_ledges_and_down_through_them) {
#define TOWER GROUND, LEDGE("a", 0, 2.5, 4), LEDGE("b", 4, 5, 3), LEDGE("c", 0, 7.5, 40)
    assert_bot_wins(MAP(TOWER, SPAWNS(POINT(-10, 0), POINT(-10, 7.5), "")));
    assert_bot_wins(MAP(TOWER, SPAWNS(POINT(-10, 7.5), POINT(-10, 0), "")));
}

TEST(a_bot_goes_round_an_overhang) {
    assert_bot_wins(MAP(GROUND,
                        BLOCK("map.solid", "slab", "'at':" POINT(0, 2) ",'size':" POINT(8, 0.7)),
                        SPAWNS(POINT(0, 0), POINT(0, 2.7), "")));
}

TEST(a_bot_climbs_a_ladder) {
    assert_bot_wins(MAP(GROUND, LEDGE("top", 5, 9, 8),
                        TRAVERSE("'kind':'ladder','at':" POINT(2, 0) ",'height':'9m'"),
                        SPAWNS(POINT(8, 0), POINT(8, 9), "")));
}

TEST(a_bot_flies_from_a_pad) {
    assert_bot_wins(MAP(GROUND, FLOOR("cliff", 8, 7, 8, ""),
                        TRAVERSE("'kind':'pad','at':" POINT(1, 0) ",'launch':['0m/s','24m/s']"),
                        SPAWNS(POINT(-8, 0), POINT(9, 7), "")));
}

TEST(a_bot_floats_up_in_low_gravity) {
    assert_bot_wins(MAP(GROUND, LEDGE("top", 0, 7, 4),
                        TRAVERSE("'kind':'low-gravity','at':" POINT(0, 0) ",'size':" POINT(6, 12)),
                        SPAWNS(POINT(-8, 0), POINT(0, 7), "")));
}

TEST(a_bot_waits_for_a_lift_and_rides_it) {
    assert_bot_wins(MAP(GROUND, FLOOR("cliff", 8, 10, 8, ""),
                        TRAVERSE("'kind':'lift','stops':[" POINT(2.5, 10) "," POINT(2.5, 0.5) "]"),
                        SPAWNS(POINT(-8, 0), POINT(9, 10), "")));
}

TEST(a_bot_rides_a_cart_over_a_chasm) {
    assert_bot_wins(
        MAP(FLOOR("a", -12, 0, 6, ""), FLOOR("b", 12, 0, 6, ""),
            TRAVERSE("'kind':'cart','width':'2m','stops':[" POINT(-7, -1) "," POINT(7, -1) "]"),
            SPAWNS(POINT(-12, 0), POINT(12, 0), "")));
}

TEST(a_bot_keeps_its_feet_on_ice_and_conveyors) {
    assert_bot_wins(MAP(FLOOR("a", -10, 0, 8, ",'ice':true"),
                        FLOOR("b", 0, 0, 6, ",'conveyor':'-3m/s'"), FLOOR("c", 9, 0, 6, ""),
                        SPAWNS(POINT(-12, 0), POINT(9, 0), "")));
}

TEST(a_bot_fetches_a_gun_for_an_enemy_that_it_cannot_reach) {
    assert_bot_wins(MAP(
        FLOOR("a", -8, 0, 12, ""), FLOOR("b", 10, 0, 2, ""),
        SPAWNS(POINT(-4, 0), POINT(10, 0),
               ",'racks':[{'at':" POINT(-12, 0) ",'item':'builtin:weapon/rifle','refill':'1s'}]")));
}

TEST(a_bot_that_is_walled_off_is_counted_as_stuck_and_does_not_jump_to_its_death) {
    KilnMatch *match = ring_open(MAP(FLOOR("a", -1, 0, 1, ""), FLOOR("b", 4, 0, 4, ""), FENCE(0),
                                     SPAWNS(POINT(-1, 0), POINT(4, 0), "")),
                                 (KilnMatchDesc){.players = 2});
    while (!brawl_game.report(match).over) {
        ring_hold(brawl_game.bot(match, 0), 1);
    }
    KilnRoundReport report = brawl_game.report(match);
    assert_true(report.timed_out);
    assert_true(report.stuck_ticks > report.bot_ticks * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_bot_jumps_gaps, ring_close),
        cmocka_unit_test_teardown(a_bot_goes_up_ledges_and_down_through_them, ring_close),
        cmocka_unit_test_teardown(a_bot_goes_round_an_overhang, ring_close),
        cmocka_unit_test_teardown(a_bot_climbs_a_ladder, ring_close),
        cmocka_unit_test_teardown(a_bot_flies_from_a_pad, ring_close),
        cmocka_unit_test_teardown(a_bot_floats_up_in_low_gravity, ring_close),
        cmocka_unit_test_teardown(a_bot_waits_for_a_lift_and_rides_it, ring_close),
        cmocka_unit_test_teardown(a_bot_rides_a_cart_over_a_chasm, ring_close),
        cmocka_unit_test_teardown(a_bot_keeps_its_feet_on_ice_and_conveyors, ring_close),
        cmocka_unit_test_teardown(a_bot_fetches_a_gun_for_an_enemy_that_it_cannot_reach,
                                  ring_close),
        cmocka_unit_test_teardown(
            a_bot_that_is_walled_off_is_counted_as_stuck_and_does_not_jump_to_its_death,
            ring_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
