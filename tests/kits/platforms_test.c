// Pieces, phases and tiles: ground that gives way.
#include "support/ring.h"

#define PIECE(more) BLOCK("map.piece", "it", "'at':" POINT(0, 3) ",'size':" POINT(6, 0.3) more)
#define TILES(more) \
    BLOCK("map.tiles", "it", "'at':" POINT(0, 3) ",'columns':5,'size':" POINT(2, 0.5) more)
#define RULE(id, at, action) BLOCK("logic.rule", id, "'at':'" at "','do':'" action "'")

enum { WHOLE, SHAKING, DROPPED, BROKEN, HIDDEN };

static bool is_there(int index) {
    return !ring_mover("it", index)->motion.absent;
}

static float degrees(void) {
    return 360 * kiln_float(ring_mover("it", 0)->motion.now.angle);
}

TEST(a_piece_crumbles_shakes_drops_and_comes_back) {
    ring_open(ARENA(PIECE(",'crumble':'1s','warning':'0.8s','back':'2s'")), ALONE());
    ring_hold(IDLE, 200);
    ring_place(0, 0, 3.3F);
    int shaken = ring_until("it.state", SHAKING, 100);
    assert_in_range(shaken, 260, 264);
    assert_int_equal(ring_until("it.state", DROPPED, 100), shaken + 48);
    assert_int_equal(ring_until("it.state", WHOLE, 200), shaken + 48 + 120);
    assert_near(ring_feet().y, 0, 0.01);
}

TEST(it_breaks_after_its_hits_or_one_blast_and_waits_to_be_rebuilt) {
    ring_open(ARENA(PIECE(",'hits':2"), RULE("mend", "2s", "it.rebuild")), ALONE());
    ring_strike(KILN_HIT_SHOT, 0, 3.1F);
    ring_strike(KILN_HIT_SHOT, 0, 5);
    ring_hold(IDLE, 2);
    assert_int_equal(ring_signal("it.hits"), 1);
    ring_strike(KILN_HIT_BLOW, 2, 3.1F);
    ring_hold(IDLE, 2);
    assert_int_equal(ring_signal("it.state"), BROKEN);
    assert_int_equal(ring_until("it.state", WHOLE, 200), 121);
    ring_strike(KILN_HIT_BLAST, 2, 3.1F);
    ring_hold(IDLE, 1);
    assert_false(is_there(0));
}

TEST(real_bullets_bring_down_a_wall) {
    ring_open(MAP(GROUND, SPAWNS(POINT(-5, 0), POINT(20, 0), ",'start':['builtin:weapon/pistol']"),
                  BLOCK("map.piece", "it", "'hits':3,'at':" POINT(0, 0) ",'size':" POINT(0.5, 3))),
              ALONE());
    ring_hold(PRESS(BRAWL_ATTACK), 35);
    assert_int_equal(ring_signal("it.hits"), 2);
    ring_hold(PRESS(BRAWL_ATTACK), 20);
    assert_int_equal(ring_signal("it.state"), BROKEN);
}

TEST(a_seesaw_tips_toward_its_rider_as_far_as_its_cap_and_springs_back) {
    ring_open(ARENA(PIECE(",'motion':'seesaw','tilt':'15deg'")), ALONE());
    ring_place(0, 2.5F, 3.3F);
    ring_hold(IDLE, 120);
    assert_near(degrees(), -15, 0.1);
    assert_int_equal(ring_signal("it.riders"), 1);
    ring_place(0, 9, 0);
    ring_hold(IDLE, 300);
    assert_near(degrees(), 0, 0.5);
}

TEST(a_pivot_follows_a_curve_and_a_path_waits_to_be_moved) {
    ring_open(
        ARENA(PIECE(",'motion':'pivot','angle':{'curve':'c'}"),
              BLOCK("curve", "c", "'keys':[{'at':'0s','value':0},{'at':'2s','value':'40deg'}]")),
        ALONE());
    ring_hold(IDLE, 60);
    assert_near(degrees(), 20, 0.1);

    ring_open(ARENA(BLOCK("map.piece", "it",
                          "'motion':'path','period':'4s','dwell':'0s','points':[" POINT(
                              0, 3) "," POINT(4, 3) "]"),
                    RULE("go", "1s", "it.move")),
              ALONE());
    ring_hold(IDLE, 60 + 120);
    assert_near(kiln_float(ring_mover("it", 0)->motion.now.offset.x), 4, 0.001);
}

TEST(actions_lead_it_through_its_states) {
    ring_open(ARENA(PIECE(",'start':'hidden'"), RULE("a", "1s", "it.show"),
                    RULE("b", "2s", "it.swing:90"), RULE("c", "3s", "it.state:broken")),
              ALONE());
    assert_false(is_there(0));
    ring_hold(IDLE, 130);
    assert_true(is_there(0) && degrees() > 5);
    assert_int_equal(ring_until("it.state", BROKEN, 100), 181);
}

#define TWO_SETS "'pieces':[{'at':" POINT(0, 3) "},{'at':" POINT(5, 3) ",'set':2}]"

TEST(timed_sets_take_turns_and_warn_before_they_go) {
    ring_open(ARENA(BLOCK("map.phase", "it", TWO_SETS ",'stay':'2s','rest':'2s'")), ALONE());
    ring_place(0, 0, 3.3F);
    for (int tick = 1; tick < 480; tick++) {
        ring_hold(IDLE, 1);
        assert_int_equal(is_there(0), tick % 240 < 120);
        assert_int_equal(is_there(1), tick % 240 >= 120);
        assert_int_equal(ring_mover("it", 0)->motion.unsafe, tick % 240 >= 60);
        assert_true(tick > 120 || ring_feet().y > 3.29F);
        assert_true(tick < 130 || ring_feet().y < 3);
    }
}

TEST(a_signal_brings_one_set_at_once_and_takes_the_other_after_its_warning) {
    ring_open(
        ARENA(BLOCK("map.phase", "it", "'kind':'signal'," TWO_SETS ",'shown':'game.time >= 2s'")),
        ALONE());
    ring_hold(IDLE, 119);
    assert_true(!is_there(0) && is_there(1));
    ring_hold(IDLE, 60);
    assert_true(is_there(0) && is_there(1));
    ring_hold(IDLE, 1);
    assert_false(is_there(1));
}

TEST(only_the_tile_underfoot_gives_way_and_it_grows_back) {
    ring_open(ARENA(TILES(",'stand':'0.5s','regrow':'2s'")), ALONE());
    ring_place(0, 2, 3.5F);
    int gone = ring_until("it.broke", 1, 200);
    assert_in_range(gone, 30 + 48, 30 + 48 + 4);
    assert_int_equal(ring_signal("it.value"), 4);
    assert_true(!is_there(3) && is_there(2) && is_there(4));
    assert_int_equal(ring_until("it.value", 5, 200), gone + 120);
}

TEST(hits_and_blasts_break_tiles_but_not_fixed_ones) {
    ring_open(ARENA(TILES(",'hits':2,'fixed':{'column':1}")), ALONE());
    ring_strike(KILN_HIT_SHOT, 0, 3.2F);
    ring_strike(KILN_HIT_BLAST, -4, 3.2F);
    ring_strike(KILN_HIT_BLAST, 4, 3.2F);
    ring_hold(IDLE, 100);
    assert_true(is_there(0) && is_there(2) && !is_there(4));
    ring_strike(KILN_HIT_SHOT, 0, 3.2F);
    ring_hold(IDLE, 50);
    assert_false(is_there(2));
}

TEST(no_tile_grows_back_into_a_fighter) {
    ring_open(ARENA(BLOCK("map.tiles", "it", "'at':" POINT(0, 0) ",'columns':1,'regrow':'1s'"),
                    RULE("go", "0s", "it.drop")),
              ALONE());
    ring_until("it.broke", 1, 60);
    ring_place(0, 0, 0);
    ring_hold(IDLE, 200);
    assert_false(is_there(0));
    ring_place(0, 5, 0);
    ring_hold(IDLE, 2);
    assert_true(is_there(0));
}

#define BANKS \
    FLOOR("west", -11, 0, 10, ""), FLOOR("east", 11, 0, 10, ""), \
        SPAWNS(POINT(-12, 0), POINT(12, 0), "")

TEST(bots_wait_for_a_bridge_that_is_away_and_then_cross) {
    KilnMatch *match = ring_open(
        MAP(BANKS, BLOCK("map.phase", "it",
                         "'kind':'signal','shown':'game.time >= 8s','pieces':{'at':" POINT(
                             0, -0.3) ",'size':" POINT(12, 0.3) "}")),
        (KilnMatchDesc){.players = 2});
    ring_play(8 * KILN_TICK_RATE);
    assert_int_equal(ring_fighter(0)->health + ring_fighter(1)->health, 200);
    for (int second = 0; second < 30 && !match->now.round.decided; second++) {
        ring_play(KILN_TICK_RATE);
    }
    assert_int_equal(match->now.round.deaths_after_hit, 1);
}

TEST(a_bot_leaves_a_tile_as_it_shakes) {
    ring_open(
        MAP(BANKS, BLOCK("map.tiles", "it", "'at':" POINT(0, -0.6) ",'columns':10,'stand':'0.1s'")),
        ALONE());
    ring_place(0, -4.2F, 0);
    ring_play(300);
    assert_int_equal(ring_fighter(0)->health, 100);
    assert_true(ring_signal("it.value") < 10);
}

TEST(a_mirrored_piece_swings_the_other_way) {
    ring_open(ARENA(PIECE(",'mirror':true"), RULE("b", "1t", "it.swing:90")), ALONE());
    ring_hold(IDLE, 10);
    assert_true(degrees() < -5);
}

TEST(a_pivot_sweeps_to_an_angle_that_has_jumped) {
    ring_open(
        ARENA(PIECE(",'motion':'pivot','angle':{'expr':'step(1s, time) * 60deg','else':'0deg'}")),
        ALONE());
    ring_hold(IDLE, 64);
    assert_near(degrees(), 30, 0.1);
    ring_hold(IDLE, 10);
    assert_near(degrees(), 60, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_crumbles_shakes_drops_and_comes_back),
        cmocka_unit_test(it_breaks_after_its_hits_or_one_blast_and_waits_to_be_rebuilt),
        cmocka_unit_test(real_bullets_bring_down_a_wall),
        cmocka_unit_test(a_seesaw_tips_toward_its_rider_as_far_as_its_cap_and_springs_back),
        cmocka_unit_test(a_pivot_follows_a_curve_and_a_path_waits_to_be_moved),
        cmocka_unit_test(actions_lead_it_through_its_states),
        cmocka_unit_test(timed_sets_take_turns_and_warn_before_they_go),
        cmocka_unit_test(a_signal_brings_one_set_at_once_and_takes_the_other_after_its_warning),
        cmocka_unit_test(only_the_tile_underfoot_gives_way_and_it_grows_back),
        cmocka_unit_test(hits_and_blasts_break_tiles_but_not_fixed_ones),
        cmocka_unit_test(no_tile_grows_back_into_a_fighter),
        cmocka_unit_test(bots_wait_for_a_bridge_that_is_away_and_then_cross),
        cmocka_unit_test(a_bot_leaves_a_tile_as_it_shakes),
        cmocka_unit_test(a_mirrored_piece_swings_the_other_way),
        cmocka_unit_test(a_pivot_sweeps_to_an_angle_that_has_jumped),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
