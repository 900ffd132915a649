#include "support/gallery.h"

#include <math.h>

#define DOT \
    BLOCK("shape", "dot", \
          "'kind':'circle','radius':'1m','layer':'top','spin':'2turn','at':" POINT(1, 2))
#define SPIN(more) BLOCK("driver", "driver", "'target':'dot.spin'," more)
#define MOVE(more) BLOCK("driver", "driver", "'target':'dot.at'," more)
#define STEPS "'kind':'steps','steps':['1turn','2turn','3turn'],'period':'10t'"
#define LIFT \
    BLOCK("map.traverse", "lift", \
          "'kind':'lift','dwell':'0s','period':'4s','stops':[" POINT(8, 2) "," POINT(8, 6) "]")

static float spin(KilnTicks tick) {
    gallery_run_to(tick);
    return gallery_value("dot", "spin", 0);
}

static KilnPoint dot(KilnTicks tick) {
    gallery_run_to(tick);
    return gallery_top().items[0].centre;
}

static void assert_dot(KilnTicks tick, float x, float y) {
    assert_near(dot(tick).x, x, 0.01);
    assert_near(dot(tick).y, y, 0.01);
}

// The value in the middle of each of nine periods.
static void assert_steps(const char *driver, const char *expected) {
    gallery_open(ARENA(DOT, driver), SHOWN());
    char seen[10] = {0};
    for (int i = 0; i < 9; i++) {
        seen[i] = (char)('0' + (int)spin(10 * i + 5));
    }
    assert_string_equal(seen, expected);
}

TEST(keys_replace_the_targets_own_value_within_its_range) {
    gallery_open(ARENA(DOT, BLOCK("driver", "driver",
                                  "'target':'dot.opacity','keys':[{'at':'0s','value':0},{'at':'1s',"
                                  "'value':'400%','ease':'in'}]")),
                 SHOWN());
    gallery_run_to(15);
    assert_near(gallery_value("dot", "opacity", 0), 0.25, 0.001);
    gallery_run_to(60);
    assert_near(gallery_value("dot", "opacity", 0), 1, 0);
}

TEST(steps_hold_repeat_and_come_back) {
    assert_steps(SPIN(STEPS), "123333333");
    assert_steps(SPIN(STEPS ",'repeat':2"), "123123333");
    assert_steps(SPIN(STEPS ",'repeat':0"), "123123123");
    assert_steps(SPIN(STEPS ",'repeat':2,'pingPong':true"), "123211111");
    assert_steps(SPIN(STEPS ",'repeat':0,'pingPong':true"), "123212321");
    assert_steps(SPIN(STEPS ",'run':'game.time > 40t'"), "111112333");
}

TEST(noise_wanders_about_a_number_by_its_amplitude_times_its_strength) {
    gallery_open(
        ARENA(DOT, SPIN("'kind':'noise','amplitude':'1turn','strength':'50%','period':'5t'")),
        SHOWN());
    float least = 2;
    float most = 2;
    for (int tick = 0; tick < 600; tick++) {
        least = fminf(least, spin(tick));
        most = fmaxf(most, spin(tick));
    }
    assert_near(least, 1.55, 0.05);
    assert_near(most, 2.45, 0.05);
}

TEST(noise_wanders_about_a_position_on_each_axis_by_itself) {
    gallery_open(ARENA(DOT, MOVE("'kind':'noise','amplitude':'1m','period':'5t'")), SHOWN());
    float apart = 0;
    for (int tick = 0; tick < 300; tick++) {
        KilnPoint off = kiln_point_offset(dot(tick), -1, -2);
        assert_true(fabsf(off.x) <= 1.001F && fabsf(off.y) <= 1.001F);
        apart = fmaxf(apart, fabsf(off.x - off.y));
    }
    assert_true(apart > 1);
}

TEST(a_mirror_turns_the_noise_of_a_position_round) {
    Blocks map = ARENA(DOT, MOVE("'kind':'noise','amplitude':'1m'"));
    gallery_open(map, SHOWN());
    KilnPoint usual = dot(45);
    gallery_open(map, SHOWN(.variant.mirror = true));
    assert_dot(45, -usual.x, usual.y);
}

TEST(an_orbit_goes_anticlockwise_and_a_mirror_turns_it_round) {
    Blocks map =
        ARENA(DOT, MOVE("'kind':'orbit','period':'4s','strength':'50%','radius':" POINT(4, 2)));
    gallery_open(map, SHOWN());
    assert_dot(0, 3, 2);
    assert_dot(60, 1, 3);
    assert_dot(120, -1, 2);
    assert_dot(240, 3, 2);
    gallery_open(map, SHOWN(.variant.mirror = true));
    assert_dot(0, -3, 2);
    assert_dot(60, -1, 3);
}

TEST(follow_and_between_measure_from_moving_anchors) {
    gallery_open(ARENA(DOT, LIFT, MOVE("'kind':'follow','from':'lift'")), SHOWN());
    assert_dot(0, 9, 4);
    assert_dot(120, 9, 8);
    gallery_open(
        ARENA(DOT, LIFT, MOVE("'kind':'between','from':'ground','to':'lift','share':'25%'")),
        SHOWN());
    assert_dot(0, 3, 2.5F);
    assert_dot(120, 3, 3.5F);
}

TEST(it_drives_the_match_too) {
    ring_open(ARENA(BLOCK("map.spikes", "spikes", "'at':" POINT(0, 0)),
                    BLOCK("driver", "driver",
                          "'target':'spikes.rest','keys':[{'at':'0s','value':'4s'},{'at':'2s','"
                          "value':'0s'}]")),
              ALONE());
    // The rest of 240 - 2t ticks has gone by when t is 80.
    assert_in_range(ring_until("spikes.state", 1, 200), 80, 82);
    ring_close(NULL);
}

TEST(a_driver_that_does_not_suit_its_target_is_refused) {
    assert_string_equal(gallery_problems(ARENA(DOT, SPIN("'kind':'orbit'"))), "wrong-reference");
    assert_string_equal(gallery_problems(ARENA(DOT, MOVE(STEPS))), "wrong-reference");
    assert_string_equal(gallery_problems(ARENA(DOT, SPIN("'kind':'noise','amplitude':'1m'"))),
                        "wrong-unit");
    assert_string_equal(gallery_problems(ARENA(DOT, SPIN("'keys':[{'at':'0s','value':'1m'}]"))),
                        "wrong-unit");
    assert_string_equal(gallery_problems(ARENA(DOT, SPIN(STEPS ",'pingPong':true"))), "no-effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_replace_the_targets_own_value_within_its_range),
        cmocka_unit_test(steps_hold_repeat_and_come_back),
        cmocka_unit_test(noise_wanders_about_a_number_by_its_amplitude_times_its_strength),
        cmocka_unit_test(noise_wanders_about_a_position_on_each_axis_by_itself),
        cmocka_unit_test(a_mirror_turns_the_noise_of_a_position_round),
        cmocka_unit_test(an_orbit_goes_anticlockwise_and_a_mirror_turns_it_round),
        cmocka_unit_test(follow_and_between_measure_from_moving_anchors),
        cmocka_unit_test(it_drives_the_match_too),
        cmocka_unit_test(a_driver_that_does_not_suit_its_target_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
