#include "support/gallery.h"

#include <math.h>
#include <stdio.h>

// A shape's spin has the widest range of any value, so nothing here is held to a limit.
#define DIAL BLOCK("shape", "dial", "'kind':'circle','radius':'1m','spin':{'curve':'curve'}")
#define CURVE(keys, more) BLOCK("curve", "curve", "'keys':[" keys "]" more)
#define RAMP "{'at':'0s','value':0},{'at':'100t','value':'1turn'}"

static float at(KilnTicks tick) {
    gallery_run_to(tick);
    return gallery_value("dial", "spin", 0);
}

static void open_eased(const char *how) {
    char curve[256];
    snprintf(curve, sizeof curve,
             CURVE("{'at':'0s','value':0},{'at':'440t','value':'1turn',%s}", ""), how);
    gallery_open(ARENA(DIAL, curve), SHOWN());
}

TEST(each_ease_passes_through_the_values_of_its_formula) {
    static const struct {
        const char *how;
        float quarter, half;
    } eases[] = {
        {"'ease':'linear'", 0.25F, 0.5F},
        {"'ease':'smooth'", 0.15625F, 0.5F},
        {"'ease':'in'", 0.0625F, 0.25F},
        {"'ease':'out'", 0.4375F, 0.75F},
        {"'ease':'in-cubic'", 0.015625F, 0.125F},
        {"'ease':'out-cubic'", 0.578125F, 0.875F},
        {"'ease':'sine'", 0.146447F, 0.5F},
        {"'ease':'step'", 0, 0},
        {"'bezier':[[0.25,0.1],[0.25,1]]", 0.4085F, 0.8024F}, // The "ease" of CSS.
        {"'bezier':[[0,0],[1,1]]", 0.25F, 0.5F},
    };
    for (size_t i = 0; i < KILN_COUNT(eases); i++) {
        open_eased(eases[i].how);
        assert_near(at(0), 0, 0);
        assert_near(at(110), eases[i].quarter, 0.001);
        assert_near(at(220), eases[i].half, 0.001);
        assert_near(at(440), 1, 0);
        assert_near(at(500), 1, 0);
    }
}

typedef struct Course {
    float highest;
    int rebounds; // Times that it turns from rising to falling.
} Course;

static Course course_of(const char *how) {
    open_eased(how);
    Course course = {0};
    float before = 0;
    bool rising = true;
    for (int tick = 4; tick <= 440; tick += 4) {
        float now = at(tick);
        assert_near(now, before, 0.1);
        course.highest = fmaxf(course.highest, now);
        course.rebounds += rising && now < before;
        rising = now == before ? rising : now > before;
        before = now;
    }
    assert_near(before, 1, 0);
    return course;
}

TEST(back_spring_and_bounce_do_as_their_names_say_with_no_jump) {
    Course back = course_of("'ease':'back'");
    assert_near(back.highest, 1.1, 0.01);
    assert_int_equal(back.rebounds, 1);
    Course spring = course_of("'ease':'spring'");
    assert_near(spring.highest, 1.25, 0.02);
    assert_true(spring.rebounds >= 2);
    Course bounce = course_of("'ease':'bounce'");
    assert_near(bounce.highest, 1, 0.001);
    assert_int_equal(bounce.rebounds, 3);
}

TEST(it_holds_before_its_first_key) {
    gallery_open(ARENA(DIAL, CURVE("{'at':'1s','value':'2turn'},{'at':'2s','value':'-2turn'}", "")),
                 SHOWN());
    assert_near(at(30), 2, 0);
    assert_near(at(105), -1, 0.001);
}

TEST(it_repeats_as_often_as_it_is_told_and_a_ping_pong_comes_back) {
    gallery_open(ARENA(DIAL, CURVE(RAMP, ",'repeat':2")), SHOWN());
    assert_near(at(125), 0.25, 0.001);
    assert_near(at(225), 1, 0);
    gallery_open(ARENA(DIAL, CURVE(RAMP, ",'repeat':2,'pingPong':true")), SHOWN());
    assert_near(at(125), 0.75, 0.001);
    assert_near(at(225), 0, 0);
    gallery_open(ARENA(DIAL, CURVE(RAMP, ",'repeat':0")), SHOWN());
    assert_near(at(10025), 0.25, 0.001);
}

TEST(actions_start_stop_and_resume_it) {
    gallery_open(ARENA(DIAL, CURVE(RAMP, ""), AT(50, "curve.start"), AT(70, "curve.stop"),
                       AT(200, "curve.resume"), AT(300, "curve.start")),
                 SHOWN());
    assert_near(at(50), 0, 0);
    assert_near(at(200), 0.2, 0.001);
    assert_near(at(230), 0.5, 0.001);
    assert_int_equal(gallery_signal("curve.time"), 50);
    assert_near(at(310), 0.1, 0.001);
}

TEST(a_mirror_turns_a_handed_value_round) {
    gallery_open(ARENA(DIAL, CURVE(RAMP, "")), SHOWN(.variant.mirror = true));
    assert_near(at(25), -0.25, 0.001);
}

#define NOISY(seed) \
    ARENA(DIAL, CURVE("{'at':'0s','value':'5turn'}", ",'noise':'1turn','seed':" #seed))

TEST(noise_wanders_smoothly_within_its_reach_and_follows_both_seeds) {
    gallery_open(NOISY(1), SHOWN());
    float first = at(0);
    float before = first;
    float least = first;
    float most = first;
    for (int tick = 1; tick < 3000; tick++) {
        assert_near(at(tick), before, 0.11);
        before = at(tick);
        least = fminf(least, before);
        most = fmaxf(most, before);
    }
    assert_near(least, 4.1, 0.1);
    assert_near(most, 5.9, 0.1);
    gallery_open(NOISY(1), SHOWN());
    assert_true(at(0) == first);
    gallery_open(NOISY(2), SHOWN());
    assert_true(at(0) != first);
    gallery_open(NOISY(1), SHOWN(.seed = 9));
    assert_true(at(0) != first);
}

TEST(faulty_keys_are_refused) {
    assert_string_equal(
        gallery_problems(ARENA(CURVE("{'at':'1s','value':0},{'at':'1s','value':1}", ""))),
        "unsorted");
    assert_string_equal(
        gallery_problems(ARENA(CURVE("{'at':'0s','value':'1m'},{'at':'1s','value':'1s'}", ""))),
        "wrong-unit");
    assert_string_equal(gallery_problems(ARENA(DIAL, CURVE("{'at':'0s','value':'1m'}", ""))),
                        "wrong-unit");
    assert_string_equal(
        gallery_problems(ARENA(CURVE("{'at':'0s','value':1,'bezier':[[2,0],[1,1]]}", ""))),
        "out-of-range");
}

TEST(what_would_do_nothing_is_refused) {
    assert_string_equal(gallery_problems(ARENA(CURVE(RAMP, ",'pingPong':true"))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(CURVE(RAMP, ",'seed':4"))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(CURVE(RAMP, ",'wander':'2s'"))), "no-effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ease_passes_through_the_values_of_its_formula),
        cmocka_unit_test(back_spring_and_bounce_do_as_their_names_say_with_no_jump),
        cmocka_unit_test(it_holds_before_its_first_key),
        cmocka_unit_test(it_repeats_as_often_as_it_is_told_and_a_ping_pong_comes_back),
        cmocka_unit_test(actions_start_stop_and_resume_it),
        cmocka_unit_test(a_mirror_turns_a_handed_value_round),
        cmocka_unit_test(noise_wanders_smoothly_within_its_reach_and_follows_both_seeds),
        cmocka_unit_test(faulty_keys_are_refused),
        cmocka_unit_test(what_would_do_nothing_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
