// Blows, weapons, props, supplies and knock-outs.
#include "support/ring.h"

#include "brawl/core/fight/pose.h"

#define DUEL ((KilnMatchDesc){.players = 2})
#define ARMED(weapon) ",'start':['builtin:weapon/" weapon "']"

static KilnMatch *duel_with(const char *weapon, const char *distance) {
    KilnArena arena = {0};
    const char *spawns = kiln_arena_print(&arena, SPAWNS(POINT(-1, 0), "['%s','0m']", ARMED("%s")),
                                          distance, weapon);
    KilnMatch *match = ring_open(MAP(GROUND, spawns), DUEL);
    kiln_arena_release(&arena);
    return match;
}

TEST(every_class_of_weapon_wounds_and_knocks_out_by_its_own_cause) {
    static const struct {
        const char *name, *type, *distance;
        Cause cause;
    } weapons[] = {
        {"pistol", "compact", "5m", CAUSE_SHOT},
        {"smg", "compact", "3m", CAUSE_SHOT},
        {"rifle", "long", "8m", CAUSE_SHOT},
        {"shotgun", "long", "2m", CAUSE_SHOT},
        {"minigun", "heavy", "3m", CAUSE_SHOT},
        {"flamer", "flame", "2m", CAUSE_FIRE},
        {"launcher", "explosive", "5m", CAUSE_EXPLOSION},
        {"sword", "blade", "0.5m", CAUSE_BLADE},
    };
    for (size_t i = 0; i < KILN_COUNT(weapons); i++) {
        KilnMatch *match = duel_with(weapons[i].name, weapons[i].distance);
        assert_string_equal(match->stage->item_types[ring_fighter(0)->gear.type].params->type,
                            weapons[i].type);
        ring_hold(PRESS(BRAWL_ATTACK), 40);
        assert_in_range(ring_fighter(1)->health, 1, FULL_HEALTH - 1);

        match = duel_with(weapons[i].name, weapons[i].distance);
        ring_fighter(1)->health = 1;
        ring_hold(PRESS(BRAWL_ATTACK), 40);
        KilnRoundReport report = brawl_game.report(match);
        assert_true(report.over && report.winning_spawns == 1);
        assert_int_equal(report.deaths[0].cause, weapons[i].cause);
        assert_int_equal(report.deaths_after_hit, 1);
    }
}

TEST(a_gun_reloads_runs_dry_and_is_then_thrown) {
    duel_with("pistol", "-8m");
    ring_hold(PRESS(BRAWL_ATTACK), 130);
    assert_int_equal(ring_fighter(0)->action, ACTION_RELOAD);
    ring_hold(PRESS(BRAWL_ATTACK), 300);
    assert_int_equal(ring_fighter(0)->gear.loaded + ring_fighter(0)->gear.magazines, 0);

    ring_fighter(1)->motion.body.at.x = 2 * KILN_ONE;
    ring_hold(IDLE, 1);
    ring_hold(PRESS(BRAWL_ATTACK), 20);
    assert_int_equal(ring_fighter(0)->gear.type, NOTHING);
    assert_true(ring_fighter(1)->health < FULL_HEALTH);
}

TEST(a_jab_does_not_stop_a_slash) {
    KilnMatch *match = duel_with("sword", "0m");
    ring_fighter(1)->gear = (Gear){0};
    ring_fighter(1)->facing = -1;
    const KilnInput both[KILN_MAX_PLAYERS] = {PRESS(BRAWL_ATTACK), PRESS(BRAWL_ATTACK)};
    for (int tick = 0; tick < 20; tick++) {
        brawl_game.step(match, both);
    }
    assert_true(ring_fighter(0)->health < FULL_HEALTH);
    assert_true(ring_fighter(1)->health < ring_fighter(0)->health);
}

TEST(walls_stop_shots_and_blows) {
    ring_open(MAP(GROUND, SPAWNS(POINT(-0.4, 0), POINT(0.4, 0), ARMED("rifle")),
                  BLOCK("map.solid", "wall", "'at':" POINT(0, 0) ",'size':" POINT(0.05, 4))),
              DUEL);
    ring_hold(PRESS(BRAWL_KICK), 40);
    ring_hold(PRESS(BRAWL_ATTACK), 40);
    assert_int_equal(ring_fighter(0)->gear.loaded, 2);
    assert_int_equal(ring_fighter(1)->health, FULL_HEALTH);
}

TEST(team_mates_do_not_hurt_each_other_and_win_together) {
    KilnMatch *match = ring_open(MAP(GROUND, SPAWNS(POINT(-6, 0), POINT(4, 0),
                                                    ",'extra':[" POINT(-2, 0) "]" ARMED("rifle"))),
                                 (KilnMatchDesc){.players = 3, .mode = MODE_TEAMS});
    ring_fighter(1)->health = 1;
    ring_hold(PRESS(BRAWL_ATTACK), 20);
    assert_int_equal(ring_fighter(2)->health, FULL_HEALTH);
    assert_int_equal(brawl_game.report(match).winning_spawns, 1 | 4);
}

TEST(a_kick_off_the_edge_is_a_ring_out_and_a_walk_off_it_is_a_fall) {
    Blocks pier = MAP(FLOOR("pier", 0, 0, 3, ""), SPAWNS(POINT(-0.1, 0), POINT(0.9, 0), ""));
    KilnMatch *match = ring_open(pier, DUEL);
    ring_hold(PRESS(BRAWL_KICK), 120);
    assert_int_equal(brawl_game.report(match).deaths[0].cause, CAUSE_RING_OUT);
    assert_int_equal(brawl_game.report(match).deaths_after_hit, 1);

    match = ring_open(pier, DUEL);
    ring_hold(STICK(-1, 0), 120);
    assert_int_equal(brawl_game.report(match).deaths[0].cause, CAUSE_FALL);
    assert_int_equal(brawl_game.report(match).deaths_after_hit, 0);
}

TEST(a_ragdoll_comes_to_rest_on_the_ground_in_one_piece) {
    KilnMatch *match = ring_open(MAP(GROUND, SPAWNS(POINT(-6, 0), POINT(0, 0),
                                                    ",'extra':[" POINT(-20, 0) "]" ARMED("rifle"))),
                                 (KilnMatchDesc){.players = 3});
    ring_fighter(1)->health = 1;
    ring_hold(PRESS(BRAWL_ATTACK), 10);
    ring_hold(IDLE, 400);
    const Ragdoll *ragdoll = &ring_fighter(1)->ragdoll;
    assert_false(brawl_game.report(match).over);
    assert_int_equal(ragdoll->awake, 0);
    assert_true(ragdoll->now[JOINT_HIP].x > KILN_ONE);
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        assert_in_range(ragdoll->now[joint].y, 0, KILN_MILLI(700));
    }
    KilnVec2 spine = kiln_vec2_sub(ragdoll->now[JOINT_NECK], ragdoll->now[JOINT_HIP]);
    assert_near(kiln_float(kiln_vec2_length(spine)), 0.5, 0.05);
}

TEST(a_shot_barrel_sets_off_the_next_and_hurts_who_is_near) {
    KilnMatch *match = ring_open(
        MAP(GROUND, SPAWNS(POINT(-9, 0), POINT(3, 0), ARMED("rifle")),
            BLOCK("map.prop", "a", "'kind':'barrel','height':'2m','health':5,'at':" POINT(0, 0)),
            BLOCK("map.prop", "b", "'kind':'barrel','health':5,'at':" POINT(2, 0))),
        DUEL);
    ring_hold(PRESS(BRAWL_ATTACK), 30);
    assert_false(match->now.round.props[0].present || match->now.round.props[1].present);
    assert_true(ring_fighter(1)->health < 70);
    assert_int_equal(ring_fighter(0)->health, FULL_HEALTH);
}

TEST(crates_stack_and_can_be_stood_on_and_pushed) {
    KilnMatch *match = ring_open(MAP(GROUND, SPAWNS(POINT(0, 4), POINT(20, 0), ""),
                                     BLOCK("map.prop", "a", "'at':" POINT(0, 0)),
                                     BLOCK("map.prop", "b", "'at':" POINT(0, 2)),
                                     BLOCK("map.prop", "c", "'at':" POINT(6, 0))),
                                 DUEL);
    ring_hold(IDLE, 60);
    assert_near(ring_feet().y, 2, 0.001);
    ring_hold(STICK(1, 0), 90);
    assert_true(match->now.round.props[2].body.at.x > KILN_MILLI(6200));
}

static int count_items(const KilnMatch *match) {
    int count = 0;
    for (int i = 0; i < MOST_ITEMS; i++) {
        count += match->now.round.items[i].gear.type != NOTHING;
    }
    return count;
}

TEST(a_rack_refills_only_after_it_is_emptied) {
    KilnMatch *match =
        ring_open(MAP(GROUND, SPAWNS(POINT(0, 0), POINT(20, 0),
                                     ",'racks':[{'at':" POINT(
                                         3, 0) ",'item':'builtin:pickup/medkit','refill':'2s'}]")),
                  DUEL);
    ring_hold(IDLE, 300);
    assert_int_equal(count_items(match), 1);
    ring_fighter(0)->health = 10;
    while (count_items(match) > 0) {
        ring_hold(STICK(1, 0), 1);
    }
    assert_int_equal(ring_fighter(0)->health, 50);
    ring_hold(STICK(1, 0), 119);
    assert_int_equal(count_items(match), 0);
    ring_hold(IDLE, 1);
    assert_int_equal(count_items(match), 1);
}

TEST(an_idle_round_times_out_and_the_next_starts_one_spawn_on) {
    KilnMatch *match = ring_open(MAP(GROUND, SPAWNS(POINT(-5, 0), POINT(5, 0), "")), DUEL);
    ring_hold(IDLE, 90 * KILN_TICK_RATE - 1);
    assert_false(brawl_game.report(match).over);
    ring_hold(IDLE, 1);
    assert_true(brawl_game.report(match).timed_out);
    ring_hold(IDLE, 3 * KILN_TICK_RATE);
    assert_false(brawl_game.report(match).over);
    assert_near(ring_feet().x, 5, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(every_class_of_weapon_wounds_and_knocks_out_by_its_own_cause,
                                  ring_close),
        cmocka_unit_test_teardown(a_gun_reloads_runs_dry_and_is_then_thrown, ring_close),
        cmocka_unit_test_teardown(a_jab_does_not_stop_a_slash, ring_close),
        cmocka_unit_test_teardown(walls_stop_shots_and_blows, ring_close),
        cmocka_unit_test_teardown(team_mates_do_not_hurt_each_other_and_win_together, ring_close),
        cmocka_unit_test_teardown(a_kick_off_the_edge_is_a_ring_out_and_a_walk_off_it_is_a_fall,
                                  ring_close),
        cmocka_unit_test_teardown(a_ragdoll_comes_to_rest_on_the_ground_in_one_piece, ring_close),
        cmocka_unit_test_teardown(a_shot_barrel_sets_off_the_next_and_hurts_who_is_near,
                                  ring_close),
        cmocka_unit_test_teardown(crates_stack_and_can_be_stood_on_and_pushed, ring_close),
        cmocka_unit_test_teardown(a_rack_refills_only_after_it_is_emptied, ring_close),
        cmocka_unit_test_teardown(an_idle_round_times_out_and_the_next_starts_one_spawn_on,
                                  ring_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
