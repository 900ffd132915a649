#include "support/ring.h"

#define DROPPER(more) BLOCK("map.dropper", "dropper", "'points':[" POINT(0, 10) "]" more)

enum { REST, WARNING, ACTIVE };

static int in_the_air(void) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        count += !ring_zone("dropper")[i].off;
    }
    return count;
}

static int props_present(const KilnMatch *match) {
    int count = 0;
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        count += match->now.round.props[i].present;
    }
    return count;
}

TEST(it_warns_on_the_ground_below_and_then_hurts_once) {
    ring_open(ARENA(DROPPER(",'interval':'5s'")), ALONE());
    ring_place(0, 0.2F, 0);
    assert_int_equal(ring_until("dropper.state", WARNING, 400), 300 + 1);
    assert_near(kiln_float(ring_zone("dropper")->box.min.y), 0, 0.01);
    assert_int_equal(ring_until("dropper.state", ACTIVE, 100), 300 + 60 + 1);
    assert_int_equal(ring_fighter(0)->health, 100);
    ring_until("dropper.landed", 1, 100);
    assert_int_equal(ring_fighter(0)->health, 100 - 40);
    assert_int_equal(in_the_air(), 0);
}

TEST(a_ledge_gives_shelter_unless_drops_ignore_ledges) {
    ring_open(ARENA(LEDGE("shelf", 0, 3, 4), DROPPER("")), ALONE());
    ring_place(0, 0, 0);
    ring_until("dropper.landed", 1, 300);
    assert_int_equal(ring_fighter(0)->health, 100);

    ring_open(ARENA(LEDGE("shelf", 0, 3, 4), DROPPER(",'ledges':false")), ALONE());
    ring_place(0, 0, 0);
    ring_until("dropper.landed", 1, 300);
    assert_int_equal(ring_fighter(0)->health, 60);
}

TEST(none_falls_through_a_platform_that_rises_to_meet_it) {
    ring_open(ARENA(BLOCK("map.traverse", "lift",
                          "'kind':'lift','period':'1.3s','dwell':'0s','stops':[" POINT(
                              0, 3) "," POINT(0, 8) "]"),
                    DROPPER(",'interval':'47t'")),
              ALONE());
    for (int tick = 0; tick < 2000; tick++) {
        ring_place(0, 0, 0);
        ring_hold(IDLE, 1);
    }
    assert_int_equal(ring_fighter(0)->health, 100);
}

static float first_place(uint64_t seed) {
    ring_open(ARENA(BLOCK("map.dropper", "dropper",
                          "'span':'4m','points':[" POINT(-10, 10) "," POINT(10, 10) "]")),
              ALONE(.seed = seed));
    ring_until("dropper.state", WARNING, 200);
    return kiln_float(kiln_box_centre(ring_zone("dropper")->box).x);
}

TEST(the_seed_picks_a_point_and_a_place_within_the_span) {
    int quarters[4] = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        float x = first_place(seed);
        assert_near(x < 0 ? -x : x, 10, 2);
        quarters[(x > -10) + (x > 0) + (x > 10)]++;
    }
    assert_true(quarters[0] && quarters[1] && quarters[2] && quarters[3]);
    assert_true(first_place(7) == first_place(7));
}

TEST(a_fifth_waits_for_one_of_four_to_land) {
    ring_open(ARENA(DROPPER(",'interval':'0.2s','warning':'5s'")), ALONE());
    ring_hold(IDLE, 200);
    assert_int_equal(in_the_air(), 4);
    int landings = 0;
    for (int tick = 0; tick < 400; tick++) {
        ring_hold(IDLE, 1);
        landings += ring_signal("dropper.landed");
    }
    assert_int_equal(landings, 4);
}

TEST(the_pace_changes_the_interval_and_never_the_warning) {
    ring_open(ARENA(DROPPER(",'delay':'1s'")), ALONE(.rules.pace = KILN_PACE_CALM));
    assert_int_equal(ring_until("dropper.state", WARNING, 400), 270 + 1);
    assert_int_equal(ring_until("dropper.state", ACTIVE, 100), 270 + 60 + 1);
}

TEST(a_variance_gives_each_drop_its_own_interval) {
    ring_open(ARENA(DROPPER(",'interval':'5s'"),
                    BLOCK("variance", "jitter", "'target':'dropper.interval','range':'2s'")),
              ALONE());
    int before = 0;
    int shortest = INT32_MAX;
    int longest = 0;
    for (int drop = 0; drop < 8; drop++) {
        int tick = ring_until("dropper.state", WARNING, 500);
        ring_until("dropper.state", REST, 200);
        shortest = kiln_min(shortest, tick - before);
        longest = kiln_max(longest, tick - before);
        before = tick;
    }
    assert_in_range(shortest, 180, longest - 30);
    assert_true(longest <= 421);
}

TEST(told_to_fire_it_drops_just_one) {
    KilnMatch *match =
        ring_open(ARENA(DROPPER(",'kind':'barrel'"),
                        BLOCK("logic.rule", "rule", "'at':'5s','do':'dropper.fire'")),
                  ALONE());
    assert_in_range(ring_until("dropper.state", WARNING, 400), 301, 303);
    ring_hold(IDLE, 900);
    assert_int_equal(props_present(match), 1);
    assert_true(match->stage->props[0]->explosive);
}

TEST(crates_stay_and_stack_and_a_broken_one_is_dropped_again) {
    KilnMatch *match = ring_open(ARENA(DROPPER(",'kind':'crate','stock':2")), ALONE());
    assert_int_equal(props_present(match), 0);
    ring_hold(IDLE, 900);
    assert_int_equal(props_present(match), 2);
    assert_int_equal(in_the_air(), 0);
    assert_near(kiln_float(match->now.round.props[0].body.at.y), 0, 0.02);
    assert_near(kiln_float(match->now.round.props[1].body.at.y), 1, 0.02);

    match->now.round.props[1].health = 0;
    ring_hold(IDLE, 10);
    assert_int_equal(props_present(match), 1);
    ring_hold(IDLE, 200);
    assert_int_equal(props_present(match), 2);
}

TEST(a_crate_is_never_left_inside_a_wall) {
    KilnMatch *match =
        ring_open(ARENA(BLOCK("map.solid", "wall", "'at':" POINT(1.2, 0) ",'size':" POINT(2, 15)),
                        DROPPER(",'kind':'crate'")),
                  ALONE());
    ring_until("dropper.landed", 1, 300);
    assert_int_equal(props_present(match), 0);
}

TEST(one_that_meets_no_ground_leaves_the_arena) {
    ring_open(
        ARENA(BLOCK("map.dropper", "dropper", "'interval':'9s','points':[" POINT(35, 10) "]")),
        ALONE());
    ring_until("dropper.state", ACTIVE, 700);
    ring_until("dropper.state", REST, 120);
    assert_int_equal(ring_signal("dropper.landed"), 0);
}

TEST(with_hazards_off_nothing_falls) {
    KilnMatch *match =
        ring_open(ARENA(DROPPER(",'kind':'crate'")), ALONE(.rules.no_hazards = true));
    ring_hold(IDLE, 600);
    assert_int_equal(props_present(match) + in_the_air(), 0);
}

TEST(a_bot_steps_out_of_the_shadow) {
    ring_open(ARENA(DROPPER(",'interval':'0.5s','lethal':true")), ALONE());
    ring_place(0, 0, 0);
    ring_play(900);
    assert_int_equal(ring_fighter(0)->health, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_warns_on_the_ground_below_and_then_hurts_once),
        cmocka_unit_test(a_ledge_gives_shelter_unless_drops_ignore_ledges),
        cmocka_unit_test(none_falls_through_a_platform_that_rises_to_meet_it),
        cmocka_unit_test(the_seed_picks_a_point_and_a_place_within_the_span),
        cmocka_unit_test(a_fifth_waits_for_one_of_four_to_land),
        cmocka_unit_test(the_pace_changes_the_interval_and_never_the_warning),
        cmocka_unit_test(a_variance_gives_each_drop_its_own_interval),
        cmocka_unit_test(told_to_fire_it_drops_just_one),
        cmocka_unit_test(crates_stay_and_stack_and_a_broken_one_is_dropped_again),
        cmocka_unit_test(a_crate_is_never_left_inside_a_wall),
        cmocka_unit_test(one_that_meets_no_ground_leaves_the_arena),
        cmocka_unit_test(with_hazards_off_nothing_falls),
        cmocka_unit_test(a_bot_steps_out_of_the_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
