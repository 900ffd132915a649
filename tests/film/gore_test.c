// film.blood, film.cut and film.trackedit, and the ladder that they keep to.
#include "support/theatre.h"

#include <math.h>

enum { IMPACT = 60, DOWN = 90, END = 120, RED = 0xb3122a, ICE = 0x11ddee };

#define BLOOD(params) BLOCK("film.blood", "blood", params)
#define CUT(part, more) BLOCK("film.cut", part, "'part':'" part "'," more)
#define EDIT(params) BLOCK("film.trackedit", "edit", params)
#define EXTREME(...) ((TheatreDesc){{KILN_GORE_EXTREME, KILN_TIER_HIGH}, __VA_ARGS__})
#define ISLAND(...) \
    MAP(FLOOR("ground", 0, 0, 6, ""), SPAWNS(POINT(-2, 0), POINT(2, 0), ""), __VA_ARGS__)

static int shapes_at(KilnTicks tick, const char *id) {
    theatre_run_to(tick);
    return theatre_draw(id).count;
}

static int coloured_at(KilnTicks tick, uint32_t hex) {
    theatre_run_to(tick);
    Marks marks = theatre_draw(NULL);
    KilnColor color = kiln_rgb(hex);
    int count = 0;
    for (int i = 0; i < marks.count; i++) {
        count += memcmp(&marks.items[i].color, &color, 3) == 0;
    }
    return count;
}

static uint32_t lost_at(KilnTicks tick) {
    return KILN_WHOLE_BODY & ~theatre_run_to(tick)->actors[KILN_VICTIM].bones;
}

static KilnPoint joint_at(KilnTicks tick, KilnJoint joint) {
    return theatre_run_to(tick)->actors[KILN_VICTIM].joints[joint];
}

static float in_arena(const Theatre *theatre, float x) {
    KilnSpot spot = theatre->match->now.round.finale.spot;
    return kiln_float(spot.origin.x) + (spot.mirrored ? -x : x);
}

TEST(a_wound_sheds_nothing_at_low_gore_and_half_as_much_again_at_extreme) {
    static const int drops[] = {0, 10, 15};
    for (KilnGore gore = KILN_GORE_LOW; gore <= KILN_GORE_EXTREME; gore++) {
        theatre_open(FILM(BLOOD("'drops':10")), AT_GORE(gore));
        assert_int_equal(shapes_at(IMPACT - 1, "blood"), 0);
        assert_int_equal(shapes_at(IMPACT + 5, "blood"), drops[gore]);
    }
}

TEST(weaker_devices_draw_fewer_drops) {
    static const int drops[] = {4, 7, 10};
    for (KilnTier tier = KILN_TIER_LOW; tier <= KILN_TIER_HIGH; tier++) {
        theatre_open(FILM(BLOOD("'drops':10")), FOR_TIER(tier));
        assert_int_equal(shapes_at(IMPACT + 5, "blood"), drops[tier]);
    }
}

TEST(a_film_may_keep_its_blood_for_extreme_gore) {
    theatre_open(FILM(BLOOD("'gore':'extreme'")), AT_GORE(KILN_GORE_MEDIUM));
    assert_int_equal(shapes_at(IMPACT + 5, "blood"), 0);
    theatre_open(FILM(BLOOD("'gore':'extreme','drops':2,'color':'#11ddee'")), EXTREME());
    assert_int_equal(coloured_at(IMPACT + 5, ICE), 3);
}

TEST(splats_stay_after_the_film_for_as_long_as_they_say) {
    theatre_open(FILM(BLOOD("'splats':5,'dark':'#11ddee','stays':'1s'")), SCREENED());
    assert_int_equal(coloured_at(END + 20, ICE), 5);
    assert_int_equal(shapes_at(END + 59, "blood"), 5);
    assert_int_equal(shapes_at(END + 60, "blood"), 0);
}

TEST(blood_neither_goes_through_a_wall_nor_lies_beyond_the_floor) {
    const Theatre *theatre = theatre_open(
        FILM(BLOOD("'drops':24,'splats':24")),
        EXTREME(.map = ISLAND(BLOCK("map.solid", "wall",
                                    "'kind':'box','at':['2m','0m'],'size':['1m','8m']"))));
    float face = 1.5F - in_arena(theatre, 0);
    assert_true(face < 3);
    for (KilnTicks tick = IMPACT; tick < END; tick++) {
        theatre_run_to(tick);
        Marks drops = theatre_draw("blood");
        for (int i = 0; i < drops.count; i++) {
            assert_true(drops.items[i].centre.x < theatre_pixel((KilnPoint){face, 0}).x);
        }
    }
}

TEST(a_cut_takes_its_part_at_extreme_gore_only_and_for_good) {
    uint32_t leg = KILN_KIND(KILN_JOINT_FRONT_KNEE) | KILN_KIND(KILN_JOINT_FRONT_HEEL) |
                   KILN_KIND(KILN_JOINT_FRONT_TOE);
    for (KilnGore gore = KILN_GORE_LOW; gore <= KILN_GORE_EXTREME; gore++) {
        bool cuts = gore == KILN_GORE_EXTREME;
        theatre_open(FILM(CUT("front-leg", "'time':'impact'")), AT_GORE(gore));
        assert_int_equal(lost_at(IMPACT - 1), 0);
        assert_int_equal(coloured_at(IMPACT - 1, RED), 0);
        assert_int_equal(lost_at(IMPACT), cuts ? leg : 0);
        assert_int_equal(coloured_at(IMPACT, RED), cuts ? 2 : 0); // The two ends.
        assert_int_equal(coloured_at(END + 100, RED), cuts ? 2 : 0);
    }
}

TEST(a_piece_comes_to_rest_on_the_floor_however_hard_it_is_thrown) {
    for (uint32_t round = 0; round < 2; round++) {
        const Theatre *theatre =
            theatre_open(FILM(CUT("head", "'time':'10t','velocity':['15m/s','4m/s']"),
                              CUT("back-arm", "'time':'10t','velocity':['-15m/s','4m/s']")),
                         EXTREME(.round = round, .map = ISLAND(NULL)));
        KilnPoint head = joint_at(END - 10, KILN_JOINT_HEAD);
        KilnPoint elbow = joint_at(END - 10, KILN_JOINT_BACK_ELBOW);
        KilnPoint hand = joint_at(END - 10, KILN_JOINT_BACK_HAND);
        assert_near(head.y, 0.24, 0.002); // Its radius.
        assert_near(fminf(elbow.y, hand.y), 0.07, 0.002);
        assert_near(fabsf(in_arena(theatre, head.x)), 2.5, 0.25);
        assert_near(fabsf(in_arena(theatre, hand.x)), 2.5, 0.5);
        assert_near(joint_at(END + 30, KILN_JOINT_HEAD).x, head.x, 0.001);
    }
}

TEST(a_limb_comes_off_where_it_was_reaching_to) {
    theatre_open(FILM(BLOCK("film.posefix", "reach",
                            "'who':'victim','limb':'front-hand','to':'killer.head'"),
                      CUT("front-forearm", "'time':'30t'")),
                 EXTREME());
    KilnPoint before = joint_at(29, KILN_JOINT_FRONT_HAND);
    assert_true(kiln_point_length(kiln_point_sub(joint_at(30, KILN_JOINT_FRONT_HAND), before)) <
                0.01F);
}

TEST(a_weapon_goes_with_the_hand_that_held_it) {
    theatre_open(FILM(BLOCK("film.weaponprop", "sword",
                            "'kind':'wielded','whose':'victim','weapon':'builtin:weapon/sword'"),
                      CUT("front-forearm", "'time':'30t','seal':'#11ddee'")),
                 EXTREME());
    int whole = shapes_at(29, NULL);
    assert_int_equal(shapes_at(30, NULL), whole + 4); // Two ends, of two discs each.
}

TEST(a_sealed_cut_has_its_own_colour_and_bleeds_only_once_it_opens) {
    theatre_open(
        FILM(CUT("head", "'time':'10t','seal':'#11ddee','opens':'30t'"), BLOOD("'drops':4")),
        EXTREME());
    assert_int_equal(coloured_at(29, ICE), 2);
    assert_int_equal(coloured_at(29, RED), 0);
    assert_int_equal(coloured_at(40, ICE), 0);
    assert_int_equal(shapes_at(40, "blood"), 4 * 2 * 3 / 2);

    theatre_open(FILM(CUT("head", "'time':'10t','seal':'#11ddee'")), EXTREME());
    assert_int_equal(coloured_at(END + 60, ICE), 2);
}

TEST(every_end_of_a_limb_that_is_cut_twice_is_capped) {
    theatre_open(FILM(CUT("back-forearm", "'time':'10t'"), CUT("back-arm", "'time':'20t'")),
                 EXTREME());
    assert_int_equal(coloured_at(15, RED), 2);
    assert_int_equal(coloured_at(25, RED), 4);
    assert_string_equal(theatre_problems(FILM(CUT("back-arm", "'time':'10t'"),
                                              CUT("back-forearm", "'time':'20t'"))),
                        "cut-twice");
}

TEST(a_piece_may_be_tinted_or_not_there_at_all) {
    theatre_open(FILM(CUT("head", "'time':'10t','tint':'#11ddee'")), EXTREME());
    assert_int_equal(coloured_at(9, ICE), 0);
    assert_true(coloured_at(10, ICE) >= 2);
    theatre_open(FILM(CUT("head", "'time':'10t','piece':'gone'")), EXTREME());
    assert_int_equal(coloured_at(10, RED), 1);
}

TEST(the_body_keeps_its_finish_after_the_film_unless_it_is_gone) {
#define OUTLINED BLOCK("look", "look", "'on':'victim','outline':'#11ddee'")
    theatre_open(FILM(OUTLINED), SCREENED());
    assert_true(coloured_at(END + 100, ICE) > 0);
    theatre_open(FILM(OUTLINED, CUT("head", "'time':'10t'"),
                      BLOCK("film.handoff", "handoff", "'victim':'gone'")),
                 EXTREME());
    assert_true(coloured_at(END - 1, ICE) > 0);
    assert_int_equal(coloured_at(END, ICE) + coloured_at(END, RED), 0);
}

TEST(an_edit_makes_a_miss_only_at_its_levels) {
    for (KilnGore gore = KILN_GORE_MEDIUM; gore <= KILN_GORE_EXTREME; gore++) {
        theatre_open(FILM(BLOOD(""), EDIT("'gore':'medium','miss':true")), AT_GORE(gore));
        assert_int_equal(shapes_at(IMPACT + 5, "blood") > 0, gore == KILN_GORE_EXTREME);
    }
    assert_string_equal(theatre_problems(FILM(BLOOD(""), EDIT("'gore':'medium','miss':true"))), "");
}

static float volume_at(KilnTicks tick, const char *id) {
    theatre_run_to(tick);
    KilnSoundList sounds = theatre_listen();
    const KilnSound *sound = sound_called(&sounds, id);
    return sound ? sound->volume : 0;
}

TEST(an_edit_touches_only_the_cues_of_its_kinds_names_and_window) {
    static const char *const edits[] = {EDIT("'kinds':'shot','volume':'50%'"),
                                        EDIT("'cues':'impact','volume':'50%'"),
                                        EDIT("'until':'impact','volume':'50%'")};
    for (uint32_t i = 0; i < KILN_COUNT(edits); i++) {
        theatre_open(FILM(edits[i]), SCREENED());
        assert_near(volume_at(IMPACT, "pistol"), 0.5, 0.001);
        assert_near(volume_at(DOWN, "thud"), 1, 0.001);
    }
    theatre_open(FILM(BLOOD(""), EDIT("'cues':'impact','remove':true")), SCREENED());
    assert_near(volume_at(IMPACT, "pistol"), 0, 0);
    assert_int_equal(shapes_at(IMPACT + 5, "blood"), 0);
}

TEST(an_edit_spares_the_cuts_in_its_window_or_adds_one) {
    theatre_open(FILM(EDIT("'spare':true,'from':'impact'"), CUT("head", "'time':'impact'"),
                      CUT("back-forearm", "'time':'10t'")),
                 EXTREME());
    assert_int_equal(lost_at(DOWN), KILN_KIND(KILN_JOINT_BACK_HAND));
    for (KilnGore gore = KILN_GORE_MEDIUM; gore <= KILN_GORE_EXTREME; gore++) {
        theatre_open(FILM(EDIT("'gore':'extreme','from':'down','cut':'head'")), AT_GORE(gore));
        assert_int_equal(lost_at(DOWN - 1), 0);
        assert_int_equal(lost_at(DOWN), gore == KILN_GORE_EXTREME ? KILN_KIND(KILN_JOINT_HEAD) : 0);
    }
}

TEST(an_edit_reveals_a_body_that_its_keys_hide) {
    for (KilnGore gore = KILN_GORE_LOW; gore <= KILN_GORE_MEDIUM; gore++) {
        theatre_open(MAP(BLOCK("film.take", "take",
                               "'length':'1s','killer':[{'at':'start'}],"
                               "'victim':[{'at':'start'},{'at':'20t','hidden':true}]"),
                         EDIT("'gore':'low','reveal':'victim','until':'40t'")),
                     AT_GORE(gore));
        assert_int_equal(theatre_run_to(30)->actors[KILN_VICTIM].hidden, gore != KILN_GORE_LOW);
        assert_true(theatre_run_to(40)->actors[KILN_VICTIM].hidden);
    }
}

TEST(a_block_that_breaks_the_ladder_is_refused_with_its_id_and_the_tick) {
    assert_string_equal(theatre_problems(FILM(BLOOD("'gore':'low'"))), "gore-ladder");
    assert_string_equal(theatre_complaint(), "blood would show blood at low gore, at tick 60");
    theatre_problems(FILM(BLOOD("'gore':'low'"), CUT("head", "'time':'25t'")));
    assert_string_equal(theatre_complaint(), "blood would show blood at low gore, at tick 25");
    assert_string_equal(
        theatre_problems(FILM(EDIT("'gore':['medium','extreme'],'from':'down','cut':'head'"))),
        "gore-ladder");
    assert_string_equal(theatre_complaint(), "edit would show a cut at medium gore, at tick 90");
}

TEST(what_would_do_nothing_is_reported) {
    static const char *const cases[][2] = {
        {CUT("head", "'time':'10t','opens':'down'"), "no-effect"},
        {CUT("head", "'time':'down','seal':'#11ddee','opens':'impact'"), "unsorted"},
        {EDIT(""), "no-effect"},
        {EDIT("'kinds':'slash','remove':true"), "no-effect"},
        {EDIT("'gore':'low','spare':true"), "no-effect"},
        {EDIT("'gore':'extreme','spare':true,'cut':'head'"), "no-effect"},
        {EDIT("'cues':'bang','remove':true"), "unknown-cue"},
    };
    for (uint32_t i = 0; i < KILN_COUNT(cases); i++) {
        assert_string_equal(theatre_problems(FILM(cases[i][0])), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wound_sheds_nothing_at_low_gore_and_half_as_much_again_at_extreme),
        cmocka_unit_test(weaker_devices_draw_fewer_drops),
        cmocka_unit_test(a_film_may_keep_its_blood_for_extreme_gore),
        cmocka_unit_test(splats_stay_after_the_film_for_as_long_as_they_say),
        cmocka_unit_test(blood_neither_goes_through_a_wall_nor_lies_beyond_the_floor),
        cmocka_unit_test(a_cut_takes_its_part_at_extreme_gore_only_and_for_good),
        cmocka_unit_test(a_piece_comes_to_rest_on_the_floor_however_hard_it_is_thrown),
        cmocka_unit_test(a_limb_comes_off_where_it_was_reaching_to),
        cmocka_unit_test(a_weapon_goes_with_the_hand_that_held_it),
        cmocka_unit_test(a_sealed_cut_has_its_own_colour_and_bleeds_only_once_it_opens),
        cmocka_unit_test(every_end_of_a_limb_that_is_cut_twice_is_capped),
        cmocka_unit_test(a_piece_may_be_tinted_or_not_there_at_all),
        cmocka_unit_test(the_body_keeps_its_finish_after_the_film_unless_it_is_gone),
        cmocka_unit_test(an_edit_makes_a_miss_only_at_its_levels),
        cmocka_unit_test(an_edit_touches_only_the_cues_of_its_kinds_names_and_window),
        cmocka_unit_test(an_edit_spares_the_cuts_in_its_window_or_adds_one),
        cmocka_unit_test(an_edit_reveals_a_body_that_its_keys_hide),
        cmocka_unit_test(a_block_that_breaks_the_ladder_is_refused_with_its_id_and_the_tick),
        cmocka_unit_test(what_would_do_nothing_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
