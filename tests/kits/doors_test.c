// Doors and crushers: solids that close on a fighter.
#include "support/ring.h"

#define DOOR(more) \
    BLOCK("map.door", "it", "'at':" POINT(0, 0) ",'size':" POINT(1, 3) ",'time':'1s'" more)
#define CRUSHER(more) BLOCK("map.crusher", "it", "'at':" POINT(0, 3) ",'rest':'1s'" more)

enum { REST, WARNING, ACTIVE };

static float bottom_of(int leaf) {
    return kiln_float(ring_mover("it", leaf)->box.min.y);
}

TEST(a_door_stops_a_fighter_until_it_is_open) {
    ring_open(ARENA(DOOR(",'open':'game.time >= 5s'")), ALONE());
    ring_hold(STICK(1, 0), 290);
    assert_near(ring_feet().x, -0.8, 0.01);
    assert_int_equal(ring_until("it.open", 1, 100), 300 + 60);
    assert_near(bottom_of(0), 3, 0.001);
    ring_hold(STICK(1, 0), 30);
    assert_true(ring_feet().x > 1);
}

TEST(it_holds_and_then_takes_its_own_time_to_shut) {
    ring_open(ARENA(DOOR(",'open':'game.time <= 2s','hold':'1s','closing':'3s'")), ALONE());
    ring_hold(IDLE, 100);
    assert_int_equal(ring_until("it.open", 0, 200), 120 + 60 + 2);
    assert_int_equal(ring_until("it.shut", 1, 300), 120 + 60 + 180 + 1);
}

TEST(told_to_open_it_shuts_itself) {
    ring_open(
        ARENA(DOOR(",'autoClose':'2s'"), BLOCK("logic.rule", "go", "'at':'1s','do':'it.open'")),
        ALONE());
    assert_int_equal(ring_until("it.open", 1, 200), 60 + 60 + 1);
    assert_int_equal(ring_until("it.shut", 1, 300), 121 + 120 + 60);
}

TEST(a_safe_door_stops_on_a_head_and_another_shoves_it_aside) {
    ring_open(ARENA(DOOR(",'open':'game.time <= 2s'")), ALONE());
    ring_hold(IDLE, 100);
    ring_place(0, 0.1F, 0);
    ring_hold(IDLE, 200);
    assert_true(ring_signal("it.blocked"));
    assert_near(bottom_of(0), 1.85, 0.06);

    ring_open(ARENA(DOOR(",'open':'game.time <= 2s','safe':false")), ALONE());
    ring_hold(IDLE, 100);
    ring_place(0, 0.1F, 0);
    ring_hold(IDLE, 200);
    assert_true(ring_signal("it.shut"));
    assert_near(ring_feet().x, 0.8, 0.02);
    assert_near(ring_feet().y, 0, 0.01);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(a_fighter_who_starts_inside_one_is_put_out_at_the_side) {
    ring_open(MAP(GROUND, SPAWNS(POINT(-0.1, 0), POINT(20, 0), ""), DOOR("")), ALONE());
    ring_hold(IDLE, 10);
    assert_true(ring_feet().x < -0.79F || ring_feet().x > 0.79F);
    assert_near(ring_feet().y, 0, 0.01);
}

TEST(it_swings_about_its_hinge_or_folds_past_one_side) {
    ring_open(ARENA(DOOR(",'kind':'swing','open':true")), ALONE());
    KilnRect box = kiln_rect(ring_mover("it", 0)->box);
    assert_near(box.min.x, -0.5, 0.01);
    assert_near(box.max.x, 2.5, 0.01);
    assert_near(box.min.y, 2, 0.01);

    ring_open(ARENA(DOOR(",'kind':'fold','open':true")), ALONE());
    for (int slat = 0; slat < 4; slat++) {
        assert_near(bottom_of(slat), 3, 0.001);
    }
}

TEST(a_trapdoor_drops_whoever_is_on_it) {
    ring_open(
        ARENA(BLOCK(
            "map.door", "it",
            "'kind':'swing','hinge':'left','angle':'-90deg','open':'game.time >= 1s','at':" POINT(
                0, 5) ",'size':" POINT(3, 0.3))),
        ALONE());
    ring_place(0, 0.5F, 5.3F);
    ring_hold(IDLE, 55);
    assert_near(ring_feet().y, 5.3, 0.01);
    ring_hold(IDLE, 120);
    assert_near(ring_feet().y, 0, 0.01);
}

TEST(a_crusher_knocks_out_whoever_it_pins_after_a_warning) {
    KilnMatch *match = ring_open(ARENA(CRUSHER("")), ALONE());
    ring_place(0, 0, 0);
    assert_int_equal(ring_until("it.state", WARNING, 100), 61);
    assert_int_equal(ring_until("it.state", ACTIVE, 100), 121);
    assert_int_equal(ring_fighter(0)->health, 100);
    ring_until("it.slam", 1, 20);
    assert_int_equal(ring_fighter(0)->health, 0);
    assert_int_equal(match->now.round.deaths[0].cause, CAUSE_HAZARD);
}

TEST(it_harms_nobody_beside_it_or_on_top_of_it) {
    ring_open(ARENA(CRUSHER("")), (KilnMatchDesc){.players = 2});
    ring_place(0, 1.25F, 0);
    ring_place(1, 0, 4);
    ring_hold(IDLE, 600);
    assert_int_equal(ring_fighter(0)->health + ring_fighter(1)->health, 200);
}

TEST(sideways_it_only_shoves_until_there_is_a_wall) {
    const char *ram = BLOCK(
        "map.crusher", "it",
        "'at':" POINT(-3, 0) ",'size':" POINT(1, 2) ",'travel':" POINT(4, 0) ",'down':'0.6s'");
    ring_open(ARENA(ram), ALONE());
    ring_place(0, 0, 0);
    ring_hold(IDLE, 330);
    assert_int_equal(ring_fighter(0)->health, 100);
    assert_near(ring_feet().x, 1.8, 0.02);

    ring_open(ARENA(ram, BLOCK("map.solid", "wall", "'at':" POINT(2, 0) ",'size':" POINT(1, 4))),
              ALONE());
    ring_place(0, 0, 0);
    ring_hold(IDLE, 330);
    assert_int_equal(ring_fighter(0)->health, 0);
}

TEST(a_survivor_is_hurt_once_and_squeezed_out_above_the_floor) {
    ring_open(ARENA(CRUSHER(",'lethal':false,'damage':30")), ALONE());
    ring_place(0, 0.2F, 0);
    ring_hold(IDLE, 170);
    assert_int_equal(ring_fighter(0)->health, 70);
    assert_near(ring_feet().x, 1.3, 0.02);
    assert_near(ring_feet().y, 0, 0.01);
}

TEST(it_breaks_a_crate_unless_crates_stop_it) {
    const char *crate = BLOCK("map.prop", "crate", "'at':" POINT(0, 0));
    KilnMatch *match = ring_open(ARENA(CRUSHER(""), crate), ALONE());
    ring_hold(IDLE, 150);
    assert_false(match->now.round.props[0].present);

    match = ring_open(ARENA(CRUSHER(",'stopsOnProps':true"), crate), ALONE());
    ring_hold(IDLE, 150);
    assert_true(match->now.round.props[0].present);
    assert_near(bottom_of(0), 1.2, 0.2);
}

TEST(with_hazards_off_it_never_moves_and_with_them_on_a_bot_gets_clear) {
    ring_open(ARENA(CRUSHER("")), ALONE(.rules.no_hazards = true));
    ring_hold(IDLE, 150);
    assert_near(bottom_of(0), 3, 0.001);

    ring_open(ARENA(CRUSHER(",'size':" POINT(5, 1))), ALONE());
    ring_place(0, 0, 0);
    ring_play(300);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(a_spawn_in_a_wide_door_stays_under_its_roof) {
    ring_open(MAP(GROUND, SPAWNS(POINT(0, 0), POINT(20, 0), ""),
                  BLOCK("map.door", "it", "'at':" POINT(0, 0) ",'size':" POINT(10, 2)),
                  BLOCK("map.solid", "roof", "'at':" POINT(0, 2) ",'size':" POINT(16, 0.3))),
              ALONE());
    ring_hold(IDLE, 60);
    assert_near(ring_feet().y, 0, 0.01);
}

TEST(it_can_start_open_and_stay_so_until_its_wire_goes_off) {
    ring_open(ARENA(DOOR(",'startsOpen':true,'open':'game.time < 1s'")), ALONE());
    assert_true(ring_signal("it.open"));
    assert_int_equal(ring_until("it.open", 0, 100), 61);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_stops_a_fighter_until_it_is_open),
        cmocka_unit_test(it_holds_and_then_takes_its_own_time_to_shut),
        cmocka_unit_test(told_to_open_it_shuts_itself),
        cmocka_unit_test(a_safe_door_stops_on_a_head_and_another_shoves_it_aside),
        cmocka_unit_test(a_fighter_who_starts_inside_one_is_put_out_at_the_side),
        cmocka_unit_test(it_swings_about_its_hinge_or_folds_past_one_side),
        cmocka_unit_test(a_trapdoor_drops_whoever_is_on_it),
        cmocka_unit_test(a_crusher_knocks_out_whoever_it_pins_after_a_warning),
        cmocka_unit_test(it_harms_nobody_beside_it_or_on_top_of_it),
        cmocka_unit_test(sideways_it_only_shoves_until_there_is_a_wall),
        cmocka_unit_test(a_survivor_is_hurt_once_and_squeezed_out_above_the_floor),
        cmocka_unit_test(it_breaks_a_crate_unless_crates_stop_it),
        cmocka_unit_test(with_hazards_off_it_never_moves_and_with_them_on_a_bot_gets_clear),
        cmocka_unit_test(a_spawn_in_a_wide_door_stays_under_its_roof),
        cmocka_unit_test(it_can_start_open_and_stay_so_until_its_wire_goes_off),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
