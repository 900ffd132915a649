#include "support/ring.h"

// Banks at y = 0, on each side of a pit 5 m deep that is `width` wide about x = 0.
#define PIT(width, bank, params) \
    FLOOR("west", -bank, 0, 20, ""), FLOOR("east", bank, 0, 20, ""), \
        FLOOR("bed", 0, -5, width, ""), SPAWNS(POINT(-bank, 0), POINT(bank, 0), ""), \
        BLOCK("map.liquid", "pool", \
              "'top':" POINT(0, -0.5) ",'width':'" #width "m','depth':'4.5m'" params)
#define POOL(params) PIT(16, 18, params)

#define FLOATING (-0.5F - 1.8F * 2 / 3) // Where a swimmer's feet are.

static void play_first_only(KilnMatch *match, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        ring_hold(brawl_game.bot(match, 0), 1);
    }
}

TEST(fighters_props_and_items_float_two_thirds_under) {
    KilnMatch *match = ring_open(
        MAP(POOL(""), BLOCK("map.prop", "crate", "'at':" POINT(4, 1)),
            BLOCK("map.spawner", "drop",
                  "'limit':1,'pool':{'item':'builtin:weapon/smg'},'points':[" POINT(-4, 1) "]")),
        ALONE());
    ring_place(0, 0, 1);
    ring_hold(IDLE, 600);
    assert_float_equal(ring_feet().y, FLOATING, 0.05);
    assert_float_equal(kiln_float(match->now.round.props[0].body.at.y), -0.5 - 2.0 / 3, 0.05);
    assert_float_equal(kiln_float(match->now.round.items[0].body.at.y), -0.8, 0.2);
    assert_int_equal(ring_fighter(0)->health, 100);
    assert_int_equal(ring_signal("pool.value"), 1);
}

TEST(a_swimmer_can_dive_and_can_leap_on_to_the_bank) {
    ring_open(MAP(POOL("")), ALONE());
    ring_place(0, 7, FLOATING);
    ring_hold(STICK(0, -1), 90);
    assert_true(ring_feet().y < -4);
    ring_hold(IDLE, 400);
    KilnInput leap = STICK(1, 0);
    leap.buttons = BRAWL_JUMP;
    ring_hold(leap, 60);
    assert_true(ring_feet().x > 8);
    assert_float_equal(ring_feet().y, 0, 0.01);
}

TEST(flow_and_currents_add_up_and_carry_a_swimmer) {
    ring_open(MAP(POOL(",'flow':'1m/s','currents':[{'at':" POINT(-4, -5) ",'size':" POINT(
                  8, 9) ",'flow':['-3m/s','0m/s']}]")),
              ALONE());
    ring_place(0, 2, FLOATING);
    ring_hold(IDLE, 120);
    assert_float_equal(ring_feet().x, 2 + 2 * 1, 0.1);
    ring_place(0, -2, FLOATING);
    ring_hold(IDLE, 120);
    assert_float_equal(ring_feet().x, -2 - 2 * 2, 0.1);
}

TEST(a_vent_throws_a_diver_clear_of_the_water) {
    ring_open(MAP(POOL(",'vents':[{'at':" POINT(0, -5) ",'lift':'12m/s'}]")), ALONE());
    ring_place(0, 0, -5);
    ring_hold(IDLE, 45);
    assert_true(ring_feet().y > -0.5F);
    ring_place(0, 3, -5);
    ring_hold(IDLE, 45);
    assert_true(ring_feet().y < FLOATING);
}

// A throw of 16 m/s against 32 m/s2 rises 4 m.
TEST(lava_hurts_once_a_touch_and_throws_as_high_as_its_bounce) {
    ring_open(MAP(POOL(",'kind':'lava','damage':20,'bounce':'16m/s','burning':'0s'")), ALONE());
    ring_place(0, 0, 0);
    ring_until("pool.hit", 1, 60);
    ring_hold(IDLE, 28);
    assert_int_equal(ring_fighter(0)->health, 80);
    assert_float_equal(ring_feet().y, -0.5 + 4, 0.4);
}

TEST(lava_destroys_props_and_items) {
    KilnMatch *match =
        ring_open(MAP(POOL(",'kind':'lava'"), BLOCK("map.prop", "crate", "'at':" POINT(4, 1)),
                      BLOCK("map.spawner", "drop",
                            "'pool':{'item':'builtin:weapon/smg'},'points':[" POINT(-4, 1) "]")),
                  ALONE());
    ring_hold(IDLE, 62);
    assert_int_equal(ring_signal("drop.value"), 1);
    ring_hold(IDLE, 60);
    assert_int_equal(ring_signal("drop.value"), 0);
    assert_false(match->now.round.props[0].present);
}

TEST(the_sea_swallows_only_what_reaches_its_out_line) {
    KilnMatch *match = ring_open(MAP(POOL(",'kind':'sea','out':'2m'")), ALONE());
    ring_place(0, 0, FLOATING);
    ring_hold(IDLE, 300);
    assert_int_equal(ring_fighter(0)->health, 100);
    ring_hold(STICK(0, -1), 40);
    KilnDeath death = brawl_game.report(match).deaths[0];
    assert_int_equal(ring_fighter(0)->health, 0);
    assert_string_equal(match->stage->scene->document->nodes[death.source - 1].id, "pool");
}

TEST(with_hazards_off_fighters_swim_in_lava_and_the_sea) {
    Blocks maps[] = {MAP(POOL(",'kind':'lava','lethal':true")), MAP(POOL(",'kind':'sea'"))};
    for (size_t i = 0; i < KILN_COUNT(maps); i++) {
        ring_open(maps[i], ALONE(.rules.no_hazards = true));
        ring_place(0, 0, 1);
        ring_hold(IDLE, 600);
        assert_int_equal(ring_fighter(0)->health, 100);
        assert_float_equal(ring_feet().y, FLOATING, 0.05);
    }
}

TEST(a_bot_gets_out_of_water_from_anywhere_in_it) {
    for (int x = -7; x <= 7; x += 2) {
        ring_open(MAP(POOL(",'flow':'1.5m/s'")), ALONE());
        ring_place(0, (float)x, x > 0 ? -5 : FLOATING);
        int ticks = 0;
        for (; ring_fighter(0)->motion.body.ground == IN_AIR || ring_feet().y < 0; ticks++) {
            assert_true(ticks < 5 * KILN_TICK_RATE);
            ring_play(1);
        }
    }
}

TEST(a_bot_swims_past_a_cliff_to_the_bank_that_it_can_climb) {
    ring_open(MAP(POOL(""), FLOOR("cliff", -10, 2.5, 4, "")), ALONE());
    ring_place(0, -7, FLOATING);
    for (int ticks = 0; ring_fighter(0)->motion.body.ground == IN_AIR; ticks++) {
        assert_true(ticks < 8 * KILN_TICK_RATE);
        ring_play(1);
    }
}

TEST(a_bot_swims_to_an_enemy_across_water_too_wide_to_jump) {
    KilnMatch *match = ring_open(MAP(POOL("")), (KilnMatchDesc){.players = 2});
    ring_place(0, -18, 0);
    ring_place(1, 18, 0);
    play_first_only(match, 12 * KILN_TICK_RATE);
    assert_true(ring_fighter(1)->health < 100);
}

TEST(a_bot_jumps_over_lava_to_reach_an_enemy) {
    KilnMatch *match =
        ring_open(MAP(PIT(4, 12, ",'kind':'lava','lethal':true")), (KilnMatchDesc){.players = 2});
    ring_place(0, -12, 0);
    ring_place(1, 12, 0);
    play_first_only(match, 6 * KILN_TICK_RATE);
    assert_int_equal(ring_fighter(0)->health, 100);
    assert_true(ring_fighter(1)->health < 100);
}

TEST(a_bot_does_not_swim_across_lava) {
    KilnMatch *match = ring_open(MAP(POOL(",'kind':'lava'")), (KilnMatchDesc){.players = 2});
    play_first_only(match, 20 * KILN_TICK_RATE);
    assert_int_equal(ring_fighter(0)->health, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fighters_props_and_items_float_two_thirds_under),
        cmocka_unit_test(a_swimmer_can_dive_and_can_leap_on_to_the_bank),
        cmocka_unit_test(flow_and_currents_add_up_and_carry_a_swimmer),
        cmocka_unit_test(a_vent_throws_a_diver_clear_of_the_water),
        cmocka_unit_test(lava_hurts_once_a_touch_and_throws_as_high_as_its_bounce),
        cmocka_unit_test(lava_destroys_props_and_items),
        cmocka_unit_test(the_sea_swallows_only_what_reaches_its_out_line),
        cmocka_unit_test(with_hazards_off_fighters_swim_in_lava_and_the_sea),
        cmocka_unit_test(a_bot_gets_out_of_water_from_anywhere_in_it),
        cmocka_unit_test(a_bot_swims_past_a_cliff_to_the_bank_that_it_can_climb),
        cmocka_unit_test(a_bot_swims_to_an_enemy_across_water_too_wide_to_jump),
        cmocka_unit_test(a_bot_jumps_over_lava_to_reach_an_enemy),
        cmocka_unit_test(a_bot_does_not_swim_across_lava),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
