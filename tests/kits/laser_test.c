#include "support/gallery.h"

#define GATE(more) BLOCK("map.laser", "laser", "'at':" POINT(0, 8) ",'to':" POINT(0, 0) more)
#define TURRET(more) BLOCK("map.laser", "laser", "'kind':'pivot','at':" POINT(0, 6) STEADY more)
#define STEADY ",'rest':'0s','lasts':'0s'"
#define ROOF BLOCK("map.solid", "roof", "'at':" POINT(0, 3) ",'size':" POINT(4, 1))

enum { REST, WARNING, ACTIVE };

static int health_under(Blocks blocks, KilnMatchDesc desc) {
    ring_open(blocks, desc);
    ring_place(0, 0, 0);
    ring_hold(IDLE, 80);
    return ring_fighter(0)->health;
}

TEST(it_rests_warns_shines_and_rests_again) {
    ring_open(ARENA(GATE(",'rest':'2s','warning':'1s','lasts':'0.25s'")), ALONE());
    ring_place(0, 0, 0);
    assert_true(ring_zone("laser")->off);
    assert_int_equal(ring_until("laser.state", WARNING, 200), 120 + 1);
    ring_hold(IDLE, 58);
    assert_false(ring_zone("laser")->off);
    assert_int_equal(ring_fighter(0)->health, 100);
    assert_int_equal(ring_until("laser.state", REST, 200), 120 + 60 + 15 + 1);
    assert_int_equal(ring_fighter(0)->health, 100 - 25);
}

TEST(a_steady_one_warns_once_and_shines_while_it_runs) {
    ring_open(ARENA(GATE(STEADY ",'run':'game.time < 20s'")), ALONE());
    ring_until("laser.state", ACTIVE, 70);
    assert_int_equal(ring_until("laser.state", REST, 2000), 1200 + 1);
}

TEST(a_solid_shades_it_only_if_it_is_blocked_and_a_ledge_never_does) {
    assert_int_equal(health_under(ARENA(ROOF, GATE(STEADY)), ALONE()), 100);
    assert_near(kiln_float(ring_zone("laser")->to.y), 4, 0.01);
    assert_int_equal(health_under(ARENA(ROOF, GATE(STEADY ",'blocked':false")), ALONE()), 75);
    assert_int_equal(health_under(ARENA(LEDGE("shelf", 0, 3, 4), GATE(STEADY)), ALONE()), 75);
}

TEST(it_can_knock_out_but_not_with_hazards_off) {
    assert_int_equal(health_under(ARENA(GATE(STEADY ",'lethal':true")), ALONE()), 0);
    assert_int_equal(
        health_under(ARENA(GATE(STEADY ",'lethal':true")), ALONE(.rules.no_hazards = true)), 100);
}

TEST(with_no_damage_it_is_a_fence_that_cannot_be_run_through) {
    ring_open(ARENA(GATE(STEADY ",'damage':0")), ALONE());
    ring_until("laser.state", ACTIVE, 70);
    ring_place(0, -3, 0);
    for (int tick = 0; tick < 300; tick++) {
        ring_hold(STICK(1, 0), 1);
        assert_true(ring_feet().x < 0);
    }
    assert_int_equal(ring_fighter(0)->health, 100);
}

// From 6 m up, the beam meets the near top corner of a fighter at x = 6 m when it has turned
// atan(5.7 / 6) = 43.5 degrees to reach its feet, less half a degree for its own width.
TEST(a_formula_sweeps_it_onto_a_fighter) {
    ring_open(ARENA(TURRET(",'angle':{'expr':'time * 10deg/s','else':'0deg'}")), ALONE());
    ring_place(0, 6, 0);
    assert_near(ring_until("laser.hit", 1, 400), 43 * 6, 4);
}

TEST(mirrored_it_points_the_other_way) {
    Gallery *gallery = gallery_open(ARENA(TURRET(",'facing':'right','angle':'-45deg'")),
                                    SHOWN(.variant.mirror = true));
    gallery_run_to(70);
    KilnPoint end = kiln_point(kiln_world_zones(gallery->world)[0].to);
    assert_near(end.x, -6, 0.02);
    assert_near(end.y, 0, 0.02);
}

TEST(a_carrier_takes_it_along) {
    ring_open(
        ARENA(BLOCK("map.traverse", "lift",
                    "'kind':'lift','stops':[" POINT(-5, 6) "," POINT(5, 6) "]"),
              BLOCK("map.laser", "laser", "'kind':'pivot','on':'lift','at':" POINT(0, -1) STEADY)),
        ALONE());
    ring_place(0, 5, 0);
    assert_in_range(ring_until("laser.hit", 1, 300), 200, 240);
}

TEST(a_beam_with_no_length_is_refused) {
    assert_string_equal(gallery_problems(ARENA(
                            BLOCK("map.laser", "laser", "'at':" POINT(1, 1) ",'to':" POINT(1, 1)))),
                        "out-of-range");
}

TEST(a_bot_leaves_its_line_as_it_warns) {
    ring_open(ARENA(GATE(",'trigger':true,'lethal':true")), ALONE());
    ring_place(0, 0, 0);
    ring_play(900);
    assert_int_equal(ring_fighter(0)->health, 100);
}

static int close_all(void **state) {
    return ring_close(state) | gallery_close(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_rests_warns_shines_and_rests_again),
        cmocka_unit_test(a_steady_one_warns_once_and_shines_while_it_runs),
        cmocka_unit_test(a_solid_shades_it_only_if_it_is_blocked_and_a_ledge_never_does),
        cmocka_unit_test(it_can_knock_out_but_not_with_hazards_off),
        cmocka_unit_test(with_no_damage_it_is_a_fence_that_cannot_be_run_through),
        cmocka_unit_test(a_formula_sweeps_it_onto_a_fighter),
        cmocka_unit_test(mirrored_it_points_the_other_way),
        cmocka_unit_test(a_carrier_takes_it_along),
        cmocka_unit_test(a_beam_with_no_length_is_refused),
        cmocka_unit_test(a_bot_leaves_its_line_as_it_warns),
    };
    return cmocka_run_group_tests(tests, NULL, close_all);
}
