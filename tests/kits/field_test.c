#include "support/gallery.h"
#include "support/ring.h"

#define FIELD(params) \
    BLOCK("map.field", "field", "'at':" POINT(0, 0) ",'size':" POINT(20, 20) params)
#define GUSTS(more) ",'push':['10m/s2','0m/s2'],'gusts':{'length':'2s','strength':'200%'" more "}"

enum { REST, WARNING, ACTIVE };

static float push_now(void) {
    return ring_zone("field")->off ? 0 : kiln_float(ring_zone("field")->vector.x);
}

static float height_of_a_jump(void) {
    float highest = 0;
    ring_place(0, 0, 0);
    ring_hold(IDLE, 5);
    for (int tick = 0; tick < 120; tick++) {
        ring_hold(PRESS(BRAWL_JUMP), 1);
        highest = ring_feet().y > highest ? ring_feet().y : highest;
    }
    return highest;
}

TEST(half_the_gravity_doubles_a_jump_and_half_the_strength_halves_the_change) {
    ring_open(ARENA(FIELD(",'kind':'gravity','gravity':'50%'")), ALONE());
    assert_float_equal(height_of_a_jump(), 3 / 0.5, 0.2);
    ring_open(ARENA(FIELD(",'kind':'gravity','gravity':'50%','strength':'50%'")), ALONE());
    assert_float_equal(height_of_a_jump(), 3 / 0.75, 0.2);
}

TEST(wind_moves_a_fighter_and_a_crate_inside_it_and_nothing_outside) {
    KilnMatch *match = ring_open(
        ARENA(FIELD(",'push':['-10m/s2','0m/s2']") BLOCK("map.prop", "crate", "'at':" POINT(8, 0))),
        (KilnMatchDesc){.players = 2});
    ring_place(0, 0, 0);
    ring_place(1, 15, 0);
    ring_hold(IDLE, 60);
    assert_true(ring_feet().x < -2);
    assert_true(match->now.round.props[0].body.at.x < 6 * KILN_ONE);
    assert_int_equal(ring_fighter(1)->motion.body.at.x, 15 * KILN_ONE);
}

TEST(a_swirl_pushes_anticlockwise) {
    KilnMatch *match = ring_open(ARENA(FIELD(",'kind':'swirl','swirl':'20m/s2'")), ALONE());
    const KilnScene *scene = match->stage->scene;
    const KilnZone *zones = kiln_world_zones(match->world);
    KilnVec2 below = kiln_scene_forces(scene, zones, (KilnVec2){0, KILN_ONE}, KILN_BODY_PROP).push;
    KilnVec2 right =
        kiln_scene_forces(scene, zones, (KilnVec2){5 * KILN_ONE, 10 * KILN_ONE}, KILN_BODY_PROP)
            .push;
    assert_float_equal(kiln_float(below.x), 20, 0.01);
    assert_float_equal(kiln_float(right.y), 20, 0.01);
    assert_int_equal(right.x, 0);
}

TEST(its_strength_follows_a_formula_and_may_reverse_it) {
    ring_open(ARENA(FIELD(",'push':['10m/s2','0m/s2'],'strength':{'expr':'1 - time / 2s','else':"
                          "'100%'}")),
              ALONE());
    ring_hold(IDLE, 60);
    assert_float_equal(push_now(), 5, 0.01);
    ring_hold(IDLE, 180);
    assert_float_equal(push_now(), -10, 0.01);
}

TEST(it_comes_on_over_half_a_second) {
    ring_open(ARENA(FIELD(GUSTS("") ",'run':'game.time > 1s'")), ALONE());
    ring_hold(IDLE, 60);
    assert_float_equal(push_now(), 0, 0);
    ring_hold(IDLE, 15);
    assert_float_equal(push_now(), 5, 0.01);
    ring_hold(IDLE, 600);
    assert_float_equal(push_now(), 10, 0.01);
}

TEST(fire_gives_one_gust_after_a_warning) {
    ring_open(ARENA(FIELD(GUSTS(",'vary':'0%'"))
                        BLOCK("logic.rule", "go", "'at':'1s','do':'field.fire'")),
              ALONE());
    ring_hold(IDLE, 60 + 60);
    assert_int_equal(ring_signal("field.state"), WARNING);
    assert_float_equal(push_now(), 0, 0);
    ring_hold(IDLE, 60);
    assert_float_equal(push_now(), 20, 0.01);
    ring_hold(IDLE, 62);
    for (int tick = 0; tick < 600; tick++) {
        ring_hold(IDLE, 1);
        assert_float_equal(push_now(), 0, 0);
    }
}

static int first_gust(KilnMatchDesc desc) {
    ring_open(ARENA(FIELD(GUSTS(",'rest':'10s','vary':'50%'"))), desc);
    return ring_until("field.state", WARNING, 1500);
}

TEST(gusts_come_at_seeded_and_paced_times) {
    int first = first_gust(ALONE(.seed = 1));
    assert_in_range(first, 300, 901);
    assert_int_equal(first_gust(ALONE(.seed = 1)), first);
    assert_int_not_equal(first_gust(ALONE(.seed = 2)), first);
    assert_float_equal(first_gust(ALONE(.seed = 1, .rules.pace = KILN_PACE_CALM)), first * 1.5, 2);
}

TEST(with_hazards_off_it_blows_steadily) {
    ring_open(ARENA(FIELD(GUSTS(",'rest':'1s'"))), ALONE(.rules.no_hazards = true));
    for (int tick = 0; tick < 600; tick++) {
        ring_hold(IDLE, 1);
        assert_float_equal(push_now(), 10, 0.01);
    }
}

TEST(a_bot_leans_against_wind_that_would_blow_it_off) {
    ring_open(MAP(FLOOR("ground", 0, 0, 10, ""), SPAWNS(POINT(-2, 0), POINT(2, 0), ""), FIELD("")),
              ALONE());
    ring_play(600);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(bots_plan_higher_jumps_in_steady_low_gravity) {
    KilnMatch *match = ring_open(ARENA(LEDGE("high", 0, 5, 4) FIELD(",'kind':'gravity'")), ALONE());
    const Nav *nav = &match->stage->nav;
    assert_int_not_equal(nav_ticks(nav, nav_locate(nav, (KilnVec2){0}),
                                   nav_locate(nav, (KilnVec2){0, 5 * KILN_ONE})),
                         UNREACHABLE);
}

TEST(one_that_is_off_draws_nothing_and_a_calm_one_shows_where_it_is) {
    gallery_open(ARENA(BLOCK("map.art", "art", "'scatter':'0%'")), SHOWN());
    int bare = gallery_draw(KILN_LAYER_UNDER).count;
    gallery_open(ARENA(BLOCK("map.art", "art", "'scatter':'0%'"), FIELD(",'run':false")), SHOWN());
    assert_int_equal(gallery_draw(KILN_LAYER_UNDER).count, bare);
    gallery_open(ARENA(BLOCK("map.art", "art", "'scatter':'0%'"), FIELD(",'strength':'0%'")),
                 SHOWN());
    assert_true(gallery_draw(KILN_LAYER_UNDER).count > bare);
    gallery_close(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_the_gravity_doubles_a_jump_and_half_the_strength_halves_the_change),
        cmocka_unit_test(wind_moves_a_fighter_and_a_crate_inside_it_and_nothing_outside),
        cmocka_unit_test(a_swirl_pushes_anticlockwise),
        cmocka_unit_test(its_strength_follows_a_formula_and_may_reverse_it),
        cmocka_unit_test(it_comes_on_over_half_a_second),
        cmocka_unit_test(fire_gives_one_gust_after_a_warning),
        cmocka_unit_test(gusts_come_at_seeded_and_paced_times),
        cmocka_unit_test(with_hazards_off_it_blows_steadily),
        cmocka_unit_test(a_bot_leans_against_wind_that_would_blow_it_off),
        cmocka_unit_test(bots_plan_higher_jumps_in_steady_low_gravity),
        cmocka_unit_test(one_that_is_off_draws_nothing_and_a_calm_one_shows_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
