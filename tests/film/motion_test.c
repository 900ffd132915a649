#include "support/theatre.h"

// Three frames. The trunk is upright, every limb hangs, and the front forearm swings up by an
// eighth of a turn in each tick, while the hip goes 100 mm to the right and 50 mm up.
#define STILL(joint, angle) "{'joint':'" joint "','angle':[" angle ",0,0]},"
#define MOST_BONES \
    STILL("head", "1024") \
    STILL("neck", "1024") \
    STILL("front-elbow", "-1024") \
    STILL("back-elbow", "-1024") \
    STILL("back-hand", "-1024") \
    STILL("front-knee", "-1024") \
    STILL("front-heel", "-1024") \
    STILL("front-toe", "0") \
    STILL("back-knee", "-1024") STILL("back-heel", "-1024") STILL("back-toe", "0")
#define FOREARM "{'joint':'front-hand','angle':[-1024,512,512]}"

#define SWING(last_bone, more) \
    BLOCK("motion", "swing", \
          "'x':[700,100,100],'y':[930,50,50],'bones':[" MOST_BONES last_bone "]" more)

// Both play it from tick 10: the killer at -2 m, and the victim at the origin.
#define PLAYING(motion, key) \
    MAP(BLOCK("film.take", "take", \
              "'length':'1s','killer':[{'at':'10t','x':'-2m','motion':'swing'" key "}]," \
              "'victim':[{'at':'10t','motion':'swing'}]"), \
        BLOCK("film.fit", "fit", "'melt':'0s'"), motion)

static KilnActor actor_at(KilnRole role, KilnTicks tick) {
    return theatre_run_to(tick)->actors[role];
}

static void assert_at(KilnPoint point, float x, float y) {
    assert_float_equal(point.x, x, 0.002F);
    assert_float_equal(point.y, y, 0.002F);
}

// Brawl's spine is 0.5 m, and each bone of its arm 0.31 m.
TEST(changes_add_up_from_the_place_of_the_key_and_the_last_frame_holds) {
    theatre_open(PLAYING(SWING(FOREARM, ""), ""), SCREENED());
    assert_at(actor_at(KILN_KILLER, 10).joints[KILN_JOINT_FRONT_HAND], -2, 0.93F + 0.5F - 0.62F);
    assert_at(actor_at(KILN_KILLER, 11).joints[KILN_JOINT_HIP], -1.9F, 0.98F);
    assert_at(actor_at(KILN_KILLER, 12).joints[KILN_JOINT_FRONT_HAND], -1.8F + 0.31F,
              1.53F - 0.31F);
    assert_at(actor_at(KILN_KILLER, 40).joints[KILN_JOINT_HIP], -1.8F, 1.03F);
}

TEST(a_body_that_faces_left_plays_it_mirrored) {
    theatre_open(PLAYING(SWING(FOREARM, ""), ""), SCREENED());
    KilnActor victim = actor_at(KILN_VICTIM, 12);
    assert_at(victim.joints[KILN_JOINT_FRONT_HAND], -0.2F - 0.31F, 1.53F - 0.31F);
    assert_true(victim.facing < 0);
}

TEST(a_key_may_skip_its_start_or_stop_it_short) {
    theatre_open(PLAYING(SWING(FOREARM, ""), ",'skip':'1t'"), SCREENED());
    assert_at(actor_at(KILN_KILLER, 10).joints[KILN_JOINT_HIP], -2, 0.98F);
    theatre_open(PLAYING(SWING(FOREARM, ""), ",'for':'1t'"), SCREENED());
    assert_at(actor_at(KILN_KILLER, 40).joints[KILN_JOINT_HIP], -1.9F, 0.98F);
}

TEST(a_weapon_follows_the_forearm_unless_it_has_an_aim_of_its_own) {
    theatre_open(PLAYING(SWING(FOREARM, ""), ""), SCREENED());
    assert_float_equal(actor_at(KILN_KILLER, 11).aim, -0.125F, 0.001F);
    theatre_open(PLAYING(SWING(FOREARM, ",'aim':[0,256,256]"), ""), SCREENED());
    assert_float_equal(actor_at(KILN_KILLER, 11).aim, 0.0625F, 0.001F);
}

TEST(a_turn_changes_the_facing_and_moves_no_joint) {
    theatre_open(PLAYING(SWING(FOREARM, ",'turns':['2t']"), ""), SCREENED());
    assert_true(actor_at(KILN_KILLER, 11).facing > 0);
    KilnActor turned = actor_at(KILN_KILLER, 12);
    assert_true(turned.facing < 0);
    assert_at(turned.joints[KILN_JOINT_FRONT_HAND], -1.8F + 0.31F, 1.53F - 0.31F);
}

TEST(every_bone_is_listed_once_with_a_number_for_each_frame) {
    assert_string_equal(
        theatre_problems(PLAYING(SWING("{'joint':'front-hand','angle':[0,0]}", ""), "")), "uneven");
    assert_string_equal(
        theatre_problems(PLAYING(SWING("{'joint':'head','angle':[0,0,0]}", ""), "")),
        "duplicate-id");
    assert_string_equal(theatre_problems(PLAYING(SWING(FOREARM, ""), ",'skip':'2t'")),
                        "out-of-range");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_add_up_from_the_place_of_the_key_and_the_last_frame_holds),
        cmocka_unit_test(a_body_that_faces_left_plays_it_mirrored),
        cmocka_unit_test(a_key_may_skip_its_start_or_stop_it_short),
        cmocka_unit_test(a_weapon_follows_the_forearm_unless_it_has_an_aim_of_its_own),
        cmocka_unit_test(a_turn_changes_the_facing_and_moves_no_joint),
        cmocka_unit_test(every_bone_is_listed_once_with_a_number_for_each_frame),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
