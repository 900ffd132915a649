#include "support/ring.h"

#define LEVEL(params) BLOCK("map.level", "level", params)
#define RULE(id, at, action) BLOCK("logic.rule", id, "'at':'" at "','do':'" action "'")
#define RISING(kind) "'kind':'" kind "','from':'-2m','speed':'0.5m/s','warning':'1s'"

enum { REST, WARNING, RISING, FULL, DRAINING };

static float surface(void) {
    return kiln_float(ring_zone("level")->box.max.y);
}

TEST(it_warns_and_then_rises_at_its_speed_up_to_its_most) {
    ring_open(ARENA(LEVEL(RISING("water") ",'max':'1m'")), ALONE());
    ring_hold(IDLE, 60);
    assert_int_equal(ring_signal("level.state"), WARNING);
    assert_float_equal(surface(), -2, 0.001);
    ring_hold(IDLE, 1 + 180);
    assert_float_equal(surface(), -2 + 3 * 0.5, 0.001);
    ring_hold(IDLE, 600);
    assert_float_equal(surface(), 1, 0.001);
    assert_int_equal(ring_signal("level.state"), FULL);
    assert_int_equal(ring_signal("level.value"), 100);
}

TEST(the_pace_changes_its_rise_and_never_its_warning) {
    ring_open(ARENA(LEVEL(RISING("water"))), ALONE(.rules.pace = KILN_PACE_CALM));
    ring_hold(IDLE, 1 + 60 + 180);
    assert_float_equal(surface(), -2 + 3 * 0.5 / 1.5, 0.001);
}

TEST(given_only_a_kind_and_a_formula_it_waits_under_the_whole_arena) {
    ring_open(ARENA(LEVEL("'kind':'lava','speed':{'expr':'lerp(0.3m/s, 0.05m/s, (alive - 2) / 6)',"
                          "'else':'0.1m/s'}") RULE("go", "20s", "level.start")),
              (KilnMatchDesc){.players = 2});
    ring_hold(IDLE, 1200);
    assert_float_equal(surface(), -3, 0.001);
    assert_true(ring_zone("level")->box.min.x <= -40 * KILN_ONE);
    assert_true(ring_zone("level")->box.max.x >= 40 * KILN_ONE);
    ring_hold(IDLE, 1 + 90 + 300);
    assert_float_equal(surface(), -3 + 5 * 0.3, 0.001);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(stop_holds_it_and_drain_takes_it_back) {
    ring_open(ARENA(LEVEL(RISING("water") ",'ebb':'2m/s'") RULE("hold", "181t", "level.stop")
                        RULE("empty", "300t", "level.drain")),
              ALONE());
    ring_hold(IDLE, 300);
    assert_float_equal(surface(), -1, 0.001);
    ring_hold(IDLE, 15);
    assert_int_equal(ring_signal("level.state"), DRAINING);
    assert_float_equal(surface(), -1.5, 0.001);
    ring_hold(IDLE, 60);
    assert_float_equal(surface(), -2, 0.001);
    assert_int_equal(ring_signal("level.state"), REST);
}

TEST(it_follows_a_curve_up_and_down) {
    ring_open(ARENA(LEVEL("'level':{'curve':'tide'}") BLOCK(
                  "curve", "tide",
                  "'keys':[{'at':'0s','value':'-2m'},{'at':'4s','value':'2m'},{'at':'8s','value':"
                  "'0m'}]")),
              ALONE());
    assert_float_equal(surface(), -2, 0.001);
    ring_hold(IDLE, 180);
    assert_float_equal(surface(), 1, 0.02);
    ring_hold(IDLE, 180);
    assert_float_equal(surface(), 1, 0.02);
}

TEST(a_leap_in_its_level_is_warned_of_and_can_be_outrun) {
    ring_open(ARENA(LEVEL("'kind':'lava','warning':'1s','level':{'expr':'lerp(-3m, 9m, step(2s, "
                          "time))','else':'-3m'}")),
              ALONE());
    ring_hold(IDLE, 120 + 59);
    assert_int_equal(ring_signal("level.state"), WARNING);
    assert_float_equal(surface(), -3, 0.001);
    ring_hold(IDLE, 31);
    assert_float_equal(surface(), -1.5, 0.06);
}

TEST(lava_hurts_burns_and_throws_up_whoever_it_reaches) {
    ring_open(ARENA(LEVEL(RISING("lava") ",'damage':30")), ALONE());
    assert_in_range(ring_until("level.hit", 1, 600), 60 + 240, 60 + 240 + 4);
    assert_int_equal(ring_fighter(0)->health, 70);
    ring_hold(IDLE, 25);
    assert_true(ring_feet().y > 2);
    assert_in_range(ring_fighter(0)->health, 66, 69);
}

TEST(with_hazards_off_it_neither_rises_nor_hurts) {
    ring_open(ARENA(LEVEL("'kind':'lava','from':'0.5m','lethal':true")),
              ALONE(.rules.no_hazards = true));
    ring_hold(IDLE, 600);
    assert_float_equal(surface(), 0.5, 0.001);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(a_bot_climbs_ahead_of_lava) {
    ring_open(ARENA(LEDGE("low", -17, 2.5, 4) LEDGE("high", -13, 5, 4)
                        LEVEL(RISING("lava") ",'max':'4m','lethal':true")),
              ALONE());
    ring_place(0, -20, 0);
    ring_play(20 * KILN_TICK_RATE);
    assert_int_equal(ring_signal("level.state"), FULL);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(a_bot_swims_across_a_flood_to_its_enemy) {
    KilnMatch *match = ring_open(ARENA(LEDGE("west", -8, 2.5, 4) LEDGE("east", 8, 2.5, 4)
                                           LEVEL("'speed':'5m/s','max':'1.6m'")),
                                 (KilnMatchDesc){.players = 2});
    ring_until("level.state", FULL, 300);
    ring_place(0, -8, 2.5F);
    ring_place(1, 8, 2.5F);
    for (int tick = 0; ring_fighter(1)->health == 100; tick++) {
        assert_true(tick < 10 * KILN_TICK_RATE);
        ring_hold(brawl_game.bot(match, 0), 1);
    }
}

TEST(its_level_is_measured_from_its_base) {
    ring_open(ARENA(LEVEL("'base':'-2m','level':{'expr':'1m + 2m','else':'0m'}")), ALONE());
    ring_hold(IDLE, 1);
    assert_near(kiln_float(ring_zone("level")->box.max.y), 1, 0.001);
}

TEST(it_is_draining_while_it_follows_its_level_down) {
    ring_open(ARENA(LEVEL("'level':{'expr':'lerp(2m, 0m, time / 2s)','else':'0m'}")), ALONE());
    assert_in_range(ring_until("level.state", DRAINING, 10), 1, 3);
    assert_in_range(ring_until("level.state", REST, 130), 120, 123);
}

TEST(a_sea_can_be_waded_in_and_swallows_at_its_out_line) {
    ring_open(ARENA(LEVEL(RISING("sea") ",'out':'0.5m'")), ALONE());
    ring_hold(IDLE, 60 + 290);
    assert_true(surface() > 0.3F);
    assert_int_equal(ring_fighter(0)->health, 100);

    // After a second's warning it takes five to rise 2.5m, which brings its out-line to the floor.
    assert_in_range(ring_until("level.hit", 1, 30), 60 + 300, 60 + 304);
    assert_true(ring_fighter(0)->health <= 0);
}

TEST(a_bot_climbs_ahead_of_a_sea) {
    ring_open(ARENA(LEDGE("low", -17, 2.5, 4) LEDGE("high", -13, 5, 4)
                        LEVEL(RISING("sea") ",'max':'4m'")),
              ALONE());
    ring_place(0, -20, 0);
    ring_play(20 * KILN_TICK_RATE);
    assert_int_equal(ring_signal("level.state"), FULL);
    assert_int_equal(ring_fighter(0)->health, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_warns_and_then_rises_at_its_speed_up_to_its_most),
        cmocka_unit_test(the_pace_changes_its_rise_and_never_its_warning),
        cmocka_unit_test(given_only_a_kind_and_a_formula_it_waits_under_the_whole_arena),
        cmocka_unit_test(stop_holds_it_and_drain_takes_it_back),
        cmocka_unit_test(it_follows_a_curve_up_and_down),
        cmocka_unit_test(a_leap_in_its_level_is_warned_of_and_can_be_outrun),
        cmocka_unit_test(lava_hurts_burns_and_throws_up_whoever_it_reaches),
        cmocka_unit_test(with_hazards_off_it_neither_rises_nor_hurts),
        cmocka_unit_test(a_bot_climbs_ahead_of_lava),
        cmocka_unit_test(a_bot_swims_across_a_flood_to_its_enemy),
        cmocka_unit_test(its_level_is_measured_from_its_base),
        cmocka_unit_test(it_is_draining_while_it_follows_its_level_down),
        cmocka_unit_test(a_sea_can_be_waded_in_and_swallows_at_its_out_line),
        cmocka_unit_test(a_bot_climbs_ahead_of_a_sea),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
