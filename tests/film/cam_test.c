// The blocks that move the camera, and those that bend time.
#include "support/theatre.h"

#include <math.h>

// It looks at (0 m, 1 m), and shows 8 m.
#define STILL_CAMERA \
    BLOCK("film.point", "mark", "'kind':'floor','who':'killer','offset':['1.5m','1m']") \
    BLOCK("camera", "camera", "'shots':[{'at':'start','on':'mark','width':'8m','locked':true}]")

// 3 m to the right, and then 1 m up.
#define RAIL BLOCK("path", "rail", "'points':[['0m','0m'],['3m','0m'],['3m','1m']]")
#define DOLLY(more) RAIL BLOCK("cam.path", "dolly", "'path':'rail','ease':'1t'," more)

// It flies straight from (0 m, 1 m) to (4 m, 3 m), between ticks 20 and 60.
#define FLYING_SWORD \
    BLOCK("film.weaponprop", "sword", \
          "'weapon':'builtin:weapon/sword','path':[{'offset':['0m','1m']},{'kind':'flown'," \
          "'at':'20t','over':'40t','arc':'0m','offset':['4m','3m']}]")
#define RIDE(more) FLYING_SWORD BLOCK("cam.ride", "ride", "'on':'sword','from':'20t'," more)

// A point that stays at (2 m, 2 m).
#define CORNER \
    BLOCK("film.weaponprop", "corner", \
          "'weapon':'builtin:weapon/sword','path':{'offset':['2m','2m']}")
#define SNAP(more) CORNER BLOCK("cam.snap", "snap", "'on':'corner','from':'20t'," more)

static KilnLens lens_at(KilnTicks tick) {
    theatre_run_to(tick);
    return theatre_framing().lens;
}

static void assert_at(KilnPoint point, KilnPoint expected) {
    assert_near(point.x, expected.x, 0.01);
    assert_near(point.y, expected.y, 0.01);
}

static KilnPoint place_of(const KilnInstant *now, const char *id) {
    const KilnDocument *document = now->film->document;
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (strcmp(document->nodes[i].id, id) == 0) {
            return kiln_instant_place(now, &document->nodes[i]).origin;
        }
    }
    fail();
    return (KilnPoint){0, 0};
}

TEST(a_dolly_travels_its_path_by_length_and_only_within_its_window) {
    theatre_open(FILM(STILL_CAMERA, DOLLY("'from':'20t','until':'100t','pace':'linear',"
                                          "'offset':['-1m','0.5m']")),
                 SCREENED());
    KilnPoint own = lens_at(19).centre;
    assert_at(lens_at(20).centre, (KilnPoint){-1, 0.5F});
    assert_at(lens_at(60).centre, (KilnPoint){1, 0.5F});
    assert_at(lens_at(90).centre, (KilnPoint){2, 1});
    assert_near(lens_at(90).width, 8, 0.01);
    assert_at(lens_at(100).centre, own);
}

TEST(each_of_a_dollys_curves_runs_through_its_own_keys) {
    theatre_open(FILM(STILL_CAMERA,
                      DOLLY("'pace':'linear','keys':[{'at':'20t','along':'50%','ease':'linear'},"
                            "{'at':'40t','width':'4m','roll':'36deg','ease':'linear'}]")),
                 SCREENED());
    assert_near(lens_at(10).centre.x, 1, 0.01);
    assert_near(lens_at(20).width, 6, 0.01);
    assert_near(lens_at(20).roll, 0.05, 0.001);
    assert_near(lens_at(45).centre.x, 2.5, 0.01);
    assert_near(lens_at(100).width, 4, 0.01);
}

TEST(a_dolly_leans_toward_its_target_as_it_goes) {
    theatre_open(FILM(CORNER, DOLLY("'pace':'linear','target':'corner','pull':'100%'")),
                 SCREENED());
    assert_at(lens_at(0).centre, (KilnPoint){0, 0});
    assert_at(lens_at(60).centre, (KilnPoint){2, 1});
    assert_near(lens_at(119).centre.y, 2, 0.01);
}

TEST(a_dollys_keys_must_set_something_within_the_move) {
    assert_string_equal(theatre_problems(FILM(DOLLY("'keys':{'at':'1s'}"))), "no-effect");
    assert_string_equal(
        theatre_problems(FILM(DOLLY("'until':'1s','keys':{'at':'down','width':'2m'}"))),
        "out-of-range");
}

TEST(a_ride_keeps_to_its_subject_and_then_lets_go) {
    theatre_open(FILM(STILL_CAMERA, RIDE("'until':'50t','offset':['0m','0.5m'],'width':'2m',"
                                         "'exit':'20t','ease':'linear'")),
                 SCREENED());
    KilnPoint own = lens_at(19).centre;
    KilnPoint ridden = {0, 0};
    for (KilnTicks tick = 30; tick <= 50; tick += 10) {
        ridden = kiln_point_offset(place_of(theatre_run_to(tick), "sword"), 0, 0.5F);
        assert_at(lens_at(tick).centre, ridden);
        assert_near(lens_at(tick).width, 2, 0.01);
    }
    assert_at(lens_at(60).centre, kiln_point_lerp(own, ridden, 0.5F));
    assert_at(lens_at(70).centre, own);
}

TEST(a_ride_looks_ahead_and_banks_to_make_the_flight_level) {
    theatre_open(FILM(RIDE("'lead':'5t','bank':'100%'")), SCREENED());
    KilnLens lens = lens_at(40);
    KilnPoint before = theatre_pixel((KilnPoint){0, 1});
    KilnPoint after = theatre_pixel((KilnPoint){4, 3});
    assert_near(after.y, before.y, 3);
    assert_at(lens.centre, place_of(theatre_run_to(45), "sword"));
    assert_near(lens_at(80).roll, 0, 0.0001);
}

typedef struct Shaking {
    float furthest, fastest; // On either axis, and from one tick to the next.
} Shaking;

static Shaking shaking_over(KilnTicks first, KilnTicks last) {
    Shaking shaking = {0};
    KilnPoint before = {0, 0};
    for (KilnTicks tick = first; tick <= last; tick++) {
        theatre_run_to(tick);
        KilnPoint shake = theatre_framing().shake;
        float moved = tick > first ? kiln_point_length(kiln_point_sub(shake, before)) : 0;
        shaking.furthest = fmaxf(shaking.furthest, fmaxf(fabsf(shake.x), fabsf(shake.y)));
        shaking.fastest = fmaxf(shaking.fastest, moved);
        before = shake;
    }
    return shaking;
}

#define HANDHELD(more) FILM(BLOCK("cam.handheld", "hands", "'amount':'2%'," more))

TEST(a_held_camera_stays_within_its_amount_and_a_run_is_rougher_than_a_breath) {
    for (int seed = 0; seed < test_repeats(2, 200); seed++) {
        theatre_open(HANDHELD("'profile':'breathing'"), SCREENED(.seed = (uint64_t)seed));
        Shaking breath = shaking_over(0, 110);
        theatre_open(HANDHELD("'profile':'run'"), SCREENED(.seed = (uint64_t)seed));
        Shaking run = shaking_over(0, 110);
        assert_true(breath.furthest > 0.002F && breath.furthest <= 0.02F);
        assert_true(run.furthest > 0.008F && run.furthest <= 0.02F);
        assert_true(run.fastest > 3 * breath.fastest);
    }
}

TEST(a_rattle_dies_away_within_its_window) {
    theatre_open(HANDHELD("'profile':'impact','from':'20t','until':'80t','seed':1"), SCREENED());
    assert_near(shaking_over(0, 19).furthest, 0, 0);
    assert_true(shaking_over(20, 40).furthest > 0.005F);
    assert_true(shaking_over(65, 79).furthest <= 0.02F / 16);
    assert_near(shaking_over(80, 100).furthest, 0, 0);
}

static float shake_with(Blocks blocks, uint64_t seed) {
    theatre_open(blocks, SCREENED(.seed = seed));
    theatre_run_to(30);
    return theatre_framing().shake.x;
}

TEST(a_seed_makes_every_showing_shake_alike) {
    assert_near(shake_with(HANDHELD("'seed':4"), 1), shake_with(HANDHELD("'seed':4"), 2), 0);
    assert_true(shake_with(HANDHELD("'from':'start'"), 1) !=
                shake_with(HANDHELD("'from':'start'"), 2));
}

TEST(a_crash_zoom_overshoots_settles_and_gives_the_camera_back) {
    theatre_open(
        FILM(STILL_CAMERA, SNAP("'until':'60t','width':'2m','over':'4t','overshoot':'25%'")),
        SCREENED());
    KilnLens own = lens_at(19);
    assert_at(lens_at(24).centre, kiln_point_lerp(own.centre, (KilnPoint){2, 2}, 1.25F));
    assert_true(lens_at(24).width < 2);
    assert_at(lens_at(40).centre, (KilnPoint){2, 2});
    assert_near(lens_at(59).width, 2, 0.01);
    assert_near(lens_at(60).width, 8, 0.01);
}

TEST(a_snap_pan_keeps_its_width_and_blurs_only_on_the_way) {
    theatre_open(FILM(STILL_CAMERA, SNAP("'kind':'pan','over':'6t'")), SCREENED());
    assert_near(lens_at(23).width, 8, 0.01);
    assert_true(theatre_draw("snap").count > 10);
    assert_at(lens_at(40).centre, (KilnPoint){2, 2});
    assert_int_equal(theatre_draw("snap").count, 0);
}

TEST(a_smash_cut_is_there_at_once_and_flashes_only_for_those_who_allow_it) {
    Theatre *theatre = theatre_open(FILM(SNAP("'kind':'cut','flash':'#ffffff'")), SCREENED());
    assert_at(lens_at(20).centre, (KilnPoint){2, 2});
    Marks flash = theatre_draw("snap");
    assert_int_equal(flash.count, 1);
    assert_int_equal(flash.items[0].color.a, 255);
    assert_true(flash.items[0].bounds.min.x <= 0 && flash.items[0].bounds.max.x >= THEATRE_WIDTH);
    theatre->comfort.no_flashes = true;
    assert_int_equal(theatre_draw("snap").count, 0);
    theatre->comfort.no_flashes = false;
    theatre_run_to(25);
    assert_int_equal(theatre_draw("snap").count, 0);
}

TEST(a_way_back_after_the_films_end_is_refused) {
    assert_string_equal(theatre_problems(FILM(SNAP("'exit':'1s'"))), "no-effect");
    assert_string_equal(theatre_problems(FILM(RIDE("'exit':'1s'"))), "no-effect");
}

#define FREEZE(more) \
    BLOCK("cam.freeze", "freeze", \
          "'for':'40t','keys':{'offset':['2m','0m'],'zoom':'200%','roll':'36deg'," \
          "'ease':'linear'}," more)

TEST(a_freeze_stops_the_take_while_the_camera_moves) {
    Theatre *theatre =
        theatre_open(FILM(STILL_CAMERA, FREEZE("'time':'impact','release':'0t'")), SCREENED());
    assert_int_equal(theatre->film->length, 120 + 40);
    KilnLens own = lens_at(60);
    assert_near(theatre_run_to(80)->take, 60, 0);
    assert_near(lens_at(80).centre.x, own.centre.x + 1, 0.01);
    assert_near(lens_at(80).roll, 0.05, 0.001);
    assert_near(theatre_run_to(100)->take, 60, 0);
    assert_near(lens_at(100).width, 4, 0.01);
    assert_near(theatre_run_to(101)->take, 61, 0);
    assert_near(lens_at(101).width, 8, 0.01);
}

TEST(a_release_brings_the_take_and_the_camera_back_by_degrees) {
    theatre_open(FILM(STILL_CAMERA, FREEZE("'time':'impact','release':'10t'")), SCREENED());
    assert_near(theatre_run_to(101)->take, 60.125, 0.001);
    float speed = 0;
    float width = 4;
    for (KilnTicks tick = 101; tick < 140; tick++) {
        assert_true(kiln_instant_speed(theatre_run_to(tick)) >= speed);
        assert_true(lens_at(tick).width >= width);
        speed = kiln_instant_speed(theatre_run_to(tick));
        width = lens_at(tick).width;
    }
    assert_near(speed, 1, 0);
    assert_near(width, 8, 0.01);
}

TEST(a_freeze_at_the_very_end_still_moves_the_camera) {
    theatre_open(FILM(STILL_CAMERA, FREEZE("'time':'end'")), SCREENED());
    assert_near(lens_at(140).roll, 0.05, 0.001);
}

TEST(a_freeze_is_in_take_time_and_after_the_clock) {
    assert_string_equal(theatre_problems(FILM(FREEZE("'time':'1s screen'"))), "wrong-time");
    assert_string_equal(theatre_problems(FILM(FREEZE("'time':'1s'"),
                                              BLOCK("clock", "clock", "'stops':{'at':'down'}"))),
                        "unsorted");
}

TEST(a_stutter_holds_poses_by_its_pattern_and_changes_no_length) {
    float hips[100];
    theatre_open(FILM(STILL_CAMERA), SCREENED());
    for (KilnTicks tick = 0; tick < 100; tick++) {
        hips[tick] = theatre_run_to(tick)->actors[KILN_VICTIM].joints[KILN_JOINT_HIP].x;
    }
    assert_true(hips[71] > hips[70] + 0.01F);

    Theatre *theatre = theatre_open(
        FILM(BLOCK(
            "time.stutter", "stutter",
            "'from':'70t','until':'80t','pattern':[{'hold':'2t','play':'1t'},{'hold':'3t'}]")),
        SCREENED());
    static const KilnTicks shown[] = {69, 70, 70, 72, 73, 73, 73, 76, 76, 78, 79, 80, 81};
    for (KilnTicks i = 0; i < (KilnTicks)KILN_COUNT(shown); i++) {
        const KilnInstant *now = theatre_run_to(69 + i);
        assert_near(now->actors[KILN_VICTIM].joints[KILN_JOINT_HIP].x, hips[shown[i]], 0.0001);
    }
    assert_int_equal(theatre->film->length, 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dolly_travels_its_path_by_length_and_only_within_its_window),
        cmocka_unit_test(each_of_a_dollys_curves_runs_through_its_own_keys),
        cmocka_unit_test(a_dolly_leans_toward_its_target_as_it_goes),
        cmocka_unit_test(a_dollys_keys_must_set_something_within_the_move),
        cmocka_unit_test(a_ride_keeps_to_its_subject_and_then_lets_go),
        cmocka_unit_test(a_ride_looks_ahead_and_banks_to_make_the_flight_level),
        cmocka_unit_test(a_held_camera_stays_within_its_amount_and_a_run_is_rougher_than_a_breath),
        cmocka_unit_test(a_rattle_dies_away_within_its_window),
        cmocka_unit_test(a_seed_makes_every_showing_shake_alike),
        cmocka_unit_test(a_crash_zoom_overshoots_settles_and_gives_the_camera_back),
        cmocka_unit_test(a_snap_pan_keeps_its_width_and_blurs_only_on_the_way),
        cmocka_unit_test(a_smash_cut_is_there_at_once_and_flashes_only_for_those_who_allow_it),
        cmocka_unit_test(a_way_back_after_the_films_end_is_refused),
        cmocka_unit_test(a_freeze_stops_the_take_while_the_camera_moves),
        cmocka_unit_test(a_release_brings_the_take_and_the_camera_back_by_degrees),
        cmocka_unit_test(a_freeze_at_the_very_end_still_moves_the_camera),
        cmocka_unit_test(a_freeze_is_in_take_time_and_after_the_clock),
        cmocka_unit_test(a_stutter_holds_poses_by_its_pattern_and_changes_no_length),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
