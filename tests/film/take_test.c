// Poses and keys, and the two bodies that they make. Brawl's legs are two bones of 43 cm, its arms
// two of 31 cm, its spine 50 cm, and a limb's joints lie 7 cm above the floor.
#include "support/theatre.h"

#include <math.h>

#define POSE(name) "'pose':'builtin:pose/" name "'"
#define STILL "{'at':'start'," POSE("stand") "}"
#define KEYED(killer, victim, more) \
    BLOCK("film.take", "take", "'length':'2s','killer':[" killer "],'victim':[" victim "]" more)
#define NO_MELT BLOCK("film.fit", "fit", "'melt':'0s'")
#define KILLER_DOES(keys) MAP(KEYED(keys, STILL, ""), NO_MELT)

#define ANKLE 0.07F
#define CLOSE 0.002F

static const KilnFilm *film;

static void open_take(Blocks blocks) {
    film = theatre_open(blocks, SCREENED())->film;
}

static const KilnPosture *killer_at(KilnTicks tick) {
    return &film->take.tracks[KILN_KILLER][tick];
}

static KilnPoint joint(KilnTicks tick, KilnJoint which) {
    return kiln_point(killer_at(tick)->joints[which]);
}

static KilnPoint victim_joint(KilnTicks tick, KilnJoint which) {
    return kiln_point(film->take.tracks[KILN_VICTIM][tick].joints[which]);
}

static float distance(KilnPoint from, KilnPoint to) {
    return kiln_point_length(kiln_point_sub(to, from));
}

static void assert_at(KilnPoint point, float x, float y) {
    assert_near(point.x, x, CLOSE);
    assert_near(point.y, y, CLOSE);
}

// The most that the joint moves in any one tick.
static float fastest(KilnJoint which) {
    float most = 0;
    for (KilnTicks tick = 1; tick <= film->take.length; tick++) {
        most = fmaxf(most, distance(joint(tick - 1, which), joint(tick, which)));
    }
    return most;
}

// How far the spine turns forward between two ticks, in turns.
static float turned(KilnTicks from, KilnTicks until) {
    KilnFix sum = 0;
    for (KilnTicks tick = from; tick < until; tick++) {
        sum += kiln_angle_wrap(kiln_bones_of(killer_at(tick)->joints).angles[KILN_JOINT_NECK] -
                               kiln_bones_of(killer_at(tick + 1)->joints).angles[KILN_JOINT_NECK]);
    }
    return kiln_float(sum);
}

TEST(a_pose_puts_the_hip_the_hands_and_the_feet_where_it_says) {
    open_take(MAP(BLOCK("pose", "wave",
                        "'hip':['0.1m','0.8m'],'lean':'0deg','frontHand':['0.4m','0.2m'],"
                        "'frontFoot':['0.3m','0m'],'aim':'90deg','face':'calm'"),
                  KEYED("{'at':'start','pose':'wave'}", "{'at':'start','pose':'wave'}", "")));
    assert_at(joint(0, KILN_JOINT_HIP), -1.4F, 0.8F);
    assert_at(joint(0, KILN_JOINT_HEAD), -1.4F, 1.54F);
    assert_at(joint(0, KILN_JOINT_FRONT_HAND), -1, 1.5F);
    assert_at(joint(0, KILN_JOINT_FRONT_HEEL), -1.2F, ANKLE);
    assert_at(joint(0, KILN_JOINT_FRONT_TOE), -1.08F, ANKLE);
    assert_int_equal(killer_at(0)->aim, KILN_ONE / 4);
    assert_int_equal(killer_at(0)->face, KILN_FACE_CALM);

    // Knees bend forward, elbows down, and the victim faces the other way.
    assert_true(joint(0, KILN_JOINT_FRONT_KNEE).x > -1.3F);
    assert_true(joint(0, KILN_JOINT_FRONT_ELBOW).y < 1.4F);
    assert_at(victim_joint(0, KILN_JOINT_FRONT_HAND), -0.5F, 1.5F);
}

TEST(a_pose_like_another_changes_only_what_it_gives) {
    open_take(MAP(BLOCK("pose", "low", "'hip':['0m','0.6m'],'lean':'0deg'"),
                  BLOCK("pose", "bent", "'like':'low','lean':'90deg'"),
                  KEYED("{'at':'start','pose':'bent'}", STILL, "")));
    assert_at(joint(0, KILN_JOINT_HIP), -1.5F, 0.6F);
    assert_at(joint(0, KILN_JOINT_NECK), -1, 0.6F);
}

TEST(nothing_can_be_like_itself) {
    assert_string_equal(theatre_problems(MAP(BLOCK("pose", "one", "'like':'two'"),
                                             BLOCK("pose", "two", "'like':'one'"),
                                             KEYED("{'at':'start','pose':'one'}", STILL, ""))),
                        "reference-loop");
    assert_string_equal(theatre_problems(MAP(BLOCK("film.take", "take", "'like':'take'"))),
                        "reference-loop");
}

TEST(a_hand_that_cannot_reach_points_that_way) {
    open_take(KILLER_DOES("{'at':'start','hip':['0m','0.8m'],'frontHand':['3m','4m']}"));
    assert_at(joint(0, KILN_JOINT_FRONT_HAND), -1.5F + 0.62F * 0.6F, 1.3F + 0.62F * 0.8F);
}

TEST(a_body_holds_its_first_and_last_keys_and_eases_between_them) {
    open_take(KILLER_DOES("{'at':'20t','x':'-3m'},{'at':'40t','x':'-2m','ease':'linear'},"
                          "{'at':'60t','x':'-1m','ease':'in'},{'at':'80t','x':'-2m'}"));
    assert_near(joint(0, KILN_JOINT_HIP).x, -3, CLOSE);
    assert_near(joint(25, KILN_JOINT_HIP).x, -2.75F, CLOSE);
    assert_near(joint(50, KILN_JOINT_HIP).x, -1.75F, CLOSE);
    assert_near(joint(65, KILN_JOINT_HIP).x, -1 - 5.0F / 32, CLOSE);
    assert_near(joint(120, KILN_JOINT_HIP).x, -2, CLOSE);
}

TEST(there_is_no_way_to_a_first_key) {
    assert_string_equal(theatre_problems(KILLER_DOES("{'at':'20t','arc':'1m','ease':'in'}")),
                        "no-effect no-effect");
}

// How far a heel moves along the floor while it is on it, and how often it leaves it.
static float slide_of(KilnJoint heel, int *steps) {
    float slid = 0;
    for (KilnTicks tick = 1; tick <= film->take.length; tick++) {
        KilnPoint from = joint(tick - 1, heel);
        KilnPoint to = joint(tick, heel);
        bool was_down = from.y < ANKLE + 0.001F;
        bool down = to.y < ANKLE + 0.001F;
        slid += was_down && down ? fabsf(to.x - from.x) : 0;
        *steps += was_down && !down;
    }
    return slid;
}

TEST(feet_take_turns_to_step_and_never_slide) {
    open_take(
        KILLER_DOES("{'at':'start'," POSE("stand") ",'x':'-3m'},"
                                                   "{'at':'end','x':'-1.25m','ease':'linear'}"));
    for (KilnTicks tick = 0; tick <= 120; tick++) {
        assert_near(
            fminf(joint(tick, KILN_JOINT_FRONT_HEEL).y, joint(tick, KILN_JOINT_BACK_HEEL).y), ANKLE,
            0.001F);
    }
    // No step is over 45 cm, so 1.75 m takes four with each foot.
    int steps = 0;
    assert_near(slide_of(KILN_JOINT_FRONT_HEEL, &steps), 0, 0.005F);
    assert_near(slide_of(KILN_JOINT_BACK_HEEL, &steps), 0, 0.005F);
    assert_int_equal(steps, 8);
}

TEST(feet_that_skid_stay_on_the_floor) {
    open_take(KILLER_DOES(STILL ",{'at':'end','x':'-0.5m','skid':true}"));
    int steps = 0;
    assert_near(slide_of(KILN_JOINT_FRONT_HEEL, &steps), 1, 0.01F);
    assert_int_equal(steps, 0);
}

TEST(a_lift_raises_the_body_and_an_arc_throws_it_along_a_parabola) {
    open_take(KILLER_DOES(STILL ",{'at':'40t','x':'-3m','arc':'1m'},{'at':'60t','lift':'0.5m'},"
                                "{'at':'80t'}"));
    assert_near(joint(10, KILN_JOINT_BACK_HEEL).y, ANKLE + 0.75F, CLOSE);
    assert_near(joint(20, KILN_JOINT_BACK_HEEL).y, ANKLE + 1, CLOSE);
    assert_near(joint(40, KILN_JOINT_HIP).y, 0.88F, CLOSE);
    assert_near(joint(60, KILN_JOINT_HIP).y, 1.38F, CLOSE);
    assert_near(joint(80, KILN_JOINT_HIP).y, 0.88F, CLOSE);
}

TEST(a_flip_turns_the_body_once_and_is_not_unwound) {
    open_take(KILLER_DOES(STILL ",{'at':'40t','spin':'1turn','arc':'1m'},"
                                "{'at':'80t'," POSE("stand") "}"));
    assert_near(turned(0, 40), 1, 0.01F);
    assert_true(joint(20, KILN_JOINT_HEAD).y < joint(20, KILN_JOINT_HIP).y);
    assert_near(turned(40, 120), 0, 0.01F);
}

TEST(a_flip_may_be_spread_over_several_keys) {
    open_take(KILLER_DOES(STILL ",{'at':'20t','spin':'180deg','lift':'1m'},"
                                "{'at':'40t','spin':'270deg','lift':'1m'},"
                                "{'at':'60t','spin':'360deg'},"
                                "{'at':'80t','spin':'-300deg','lift':'1m'},"
                                "{'at':'100t'," POSE("stand") "}"));
    assert_near(turned(0, 60), 1, 0.01F);

    // A key that gives no spin comes upright by the short way.
    assert_near(turned(60, 120), -1, 0.01F);
}

TEST(a_body_turns_halfway_to_its_key_and_no_hand_jumps) {
    open_take(KILLER_DOES("{'at':'start','frontHand':['0.6m','0.1m']},"
                          "{'at':'40t','facing':'left','frontHand':['0.45m','0.4m']}"));
    assert_int_equal(killer_at(19)->facing, 1);
    assert_int_equal(killer_at(20)->facing, -1);
    assert_near(joint(40, KILN_JOINT_FRONT_HAND).x, -1.95F, CLOSE);
    assert_true(fastest(KILN_JOINT_FRONT_HAND) < 0.1F);
}

#define FALL(from, to) KILLER_DOES("{'at':'start'," POSE(from) "},{'at':'end'," POSE(to) "}")

// A limb that is lying on the floor may bend the other way from one that is not.
TEST(no_knee_or_elbow_snaps_as_a_body_goes_down) {
    const Blocks falls[] = {FALL("stand", "down-front"), FALL("flung", "down-back"),
                            FALL("crouch", "sit"), FALL("kneel", "down-back")};
    for (size_t i = 0; i < KILN_COUNT(falls); i++) {
        open_take(falls[i]);
        assert_true(fmaxf(fastest(KILN_JOINT_FRONT_KNEE), fastest(KILN_JOINT_BACK_KNEE)) < 0.15F);
        assert_true(fmaxf(fastest(KILN_JOINT_FRONT_ELBOW), fastest(KILN_JOINT_BACK_ELBOW)) < 0.15F);
    }
}

TEST(hands_and_feet_reach_joints_of_the_other_body) {
    open_take(
        KILLER_DOES("{'at':'start','x':'-0.6m','reach':[{'limb':'back-hand','to':'head','offset':"
                    "['-0.2m','0m']},{'limb':'front-foot','to':'hip'}]}"));
    KilnPoint head = victim_joint(0, KILN_JOINT_HEAD);
    assert_at(joint(0, KILN_JOINT_BACK_HAND), head.x - 0.2F, head.y);
    assert_at(joint(0, KILN_JOINT_FRONT_HEEL), 0, 0.88F);
}

TEST(a_body_that_is_turned_over_reaches_the_same_place) {
    open_take(KILLER_DOES("{'at':'start','x':'-0.9m','lift':'0.7m','spin':'-90deg','reach':"
                          "{'limb':'front-foot','to':'head','offset':['-0.2m','0m']}}"));
    KilnPoint head = victim_joint(0, KILN_JOINT_HEAD);
    assert_at(joint(0, KILN_JOINT_FRONT_HEEL), head.x - 0.2F, head.y);
}

TEST(a_reach_that_falls_short_is_a_warning) {
    assert_string_equal(theatre_problems(KILLER_DOES(
                            "{'at':'start','x':'-2m','reach':{'limb':'front-hand','to':'neck'}}")),
                        "out-of-reach");
    assert_mentions(theatre_complaint(), "front-hand falls short of the neck");
}

// How far the victim's joint is to one side of the line of the barrel.
static float miss_of(KilnTicks tick, KilnJoint target) {
    KilnTransform muzzle = kiln_actor_muzzle(&theatre_run_to(tick)->actors[KILN_KILLER]);
    KilnPoint way = kiln_point_sub(victim_joint(tick, target), muzzle.origin);
    assert_true(muzzle.x_axis.x > 0);
    return muzzle.x_axis.x * way.y - muzzle.x_axis.y * way.x;
}

TEST(a_weapon_points_at_a_joint_from_afar_and_at_point_blank) {
    open_take(KILLER_DOES("{'at':'start'," POSE("aim") ",'x':'-3m','point':'head'},"
                                                       "{'at':'30t','point':'front-knee'},"
                                                       "{'at':'60t','x':'-0.5m','point':'neck'}"));
    assert_near(miss_of(0, KILN_JOINT_HEAD), 0, 0.02F);
    assert_near(miss_of(30, KILN_JOINT_FRONT_KNEE), 0, 0.02F);
    assert_near(miss_of(60, KILN_JOINT_NECK), 0, 0.02F);
}

TEST(a_hidden_body_is_not_drawn_until_its_next_key_and_needs_no_room) {
    open_take(MAP(KEYED(STILL,
                        STILL ",{'at':'20t','hidden':true},{'at':'30t','x':'20m','hidden':true},"
                              "{'at':'40t','x':'0m'}",
                        ""),
                  BLOCK("camera", "camera", "'shots':[{'at':'start','on':'killer','width':'6m'}]"),
                  NO_MELT));
    theatre_run_to(19);
    int both = theatre_draw(NULL).count;
    theatre_run_to(20);
    assert_true(theatre_draw(NULL).count < both - KILN_JOINT_COUNT);
    assert_true(theatre_run_to(39)->actors[KILN_VICTIM].hidden);
    assert_false(theatre_run_to(40)->actors[KILN_VICTIM].hidden);
    assert_true(film->take.extent.max.x < KILN_ONE);
}

TEST(a_killer_who_ends_hidden_still_needs_floor_to_be_handed_back_on) {
    open_take(KILLER_DOES(STILL ",{'at':'20t','hidden':true},{'at':'40t','x':'5m','hidden':true}"));
    assert_true(film->take.extent.max.x > 5 * KILN_ONE);
}

TEST(a_face_changes_at_its_key) {
    open_take(KILLER_DOES(STILL ",{'at':'30t','face':'calm'}"));
    assert_int_equal(killer_at(29)->face, KILN_FACE_FIERCE);
    assert_int_equal(killer_at(30)->face, KILN_FACE_CALM);
}

// Brawl lists its pistol, its smg and then its rifle, and each is rehearsed for two rounds.
TEST(a_class_of_weapon_has_its_own_keys) {
    Blocks gripped = MAP(
        KEYED(STILL, STILL, ",'grips':[{'classes':'long','killer':[{'at':'start','x':'-3m'}]}]"),
        NO_MELT);
    theatre_open(gripped, SCREENED());
    assert_near(theatre_run_to(1)->actors[KILN_KILLER].joints[KILN_JOINT_HIP].x, -1.5F, CLOSE);
    film = theatre_open(gripped, SCREENED(.round = 4))->film;
    assert_near(theatre_run_to(1)->actors[KILN_KILLER].joints[KILN_JOINT_HIP].x, -3, CLOSE);
    assert_true(film->take.extent.min.x < -3 * KILN_ONE);

    assert_string_equal(theatre_problems(MAP(KEYED(
                            STILL, STILL, ",'grips':[{'classes':'lonng','killer':[" STILL "]}]"))),
                        "unknown-value");
    assert_string_equal(theatre_repair(), "long");
}

#define THROWN_AT_EXTREME(ending) \
    MAP(KEYED(STILL, STILL, \
              ",'levels':[{'gore':'extreme','victim':[" STILL \
              ",{'at':'1s','x':'2m'},{'at':'end','x':'" ending "'}]}]"))

TEST(a_gore_level_shows_its_own_keys_and_changes_nothing_that_players_share) {
    film = theatre_open(THROWN_AT_EXTREME("0m"), AT_GORE(KILN_GORE_LOW))->film;
    KilnBox extent = film->take.extent;
    assert_near(theatre_run_to(60)->actors[KILN_VICTIM].joints[KILN_JOINT_HIP].x, 0, CLOSE);

    film = theatre_open(THROWN_AT_EXTREME("0m"), AT_GORE(KILN_GORE_EXTREME))->film;
    assert_near(theatre_run_to(60)->actors[KILN_VICTIM].joints[KILN_JOINT_HIP].x, 2, CLOSE);
    assert_near(victim_joint(60, KILN_JOINT_HIP).x, 0, CLOSE);
    assert_memory_equal(&film->take.extent, &extent, sizeof extent);
}

TEST(a_level_that_ends_elsewhere_is_refused) {
    assert_string_equal(theatre_problems(THROWN_AT_EXTREME("1cm")), "uneven-ending");
    assert_mentions(theatre_complaint(), "at extreme gore");
    assert_mentions(theatre_complaint(), "tick 120");
}

TEST(a_take_like_a_shared_one_has_its_length_and_cues_and_nothing_of_its_own) {
    open_take(MAP(BLOCK("film.take", "take", "'like':'builtin:take/gunshot'")));
    assert_int_equal(film->length, 150);
    assert_int_equal(kiln_film_moment(film, "down").screen, 96);
    assert_string_equal(theatre_problems(MAP(BLOCK("film.take", "take",
                                                   "'like':'builtin:take/gunshot','length':'1s'"))),
                        "no-effect");
}

TEST(a_film_needs_one_whole_take) {
    assert_string_equal(theatre_problems(MAP(BLOCK("camera", "camera", ""))), "missing-block");
    assert_string_equal(theatre_problems(MAP(BLOCK("film.take", "take", "'length':'1s'"))),
                        "missing-key");
    assert_string_equal(
        theatre_problems(MAP(TAKE, BLOCK("film.take", "two", "'like':'builtin:take/gunshot'"))),
        "too-many");
}

static const char *one_of(KilnRandom *random, const char *const *words, size_t count) {
    return words[kiln_random_between(random, 0, (int32_t)count - 1)];
}

static const char *random_keys(KilnRandom *random, KilnArena *arena) {
    static const char *const poses[] = {"stand",     "crouch",     "kick",  "tuck",
                                        "flung",     "sit",        "kneel", "raise",
                                        "down-back", "down-front", "bow"};
    static const char *const eases[] = {"smooth", "linear", "back", "spring", "bounce", "step"};
    static const char *const extras[] = {"",
                                         ",'facing':'left'",
                                         ",'facing':'right'",
                                         ",'spin':'130deg'",
                                         ",'spin':'-1turn','arc':'0.5m'",
                                         ",'lift':'0.4m'",
                                         ",'hip':['0.3m','-1m'],'lean':'170deg'",
                                         ",'frontHand':['0m','0m'],'backFoot':['-4m','-4m']",
                                         ",'point':'head'",
                                         ",'reach':{'limb':'back-foot','to':'front-toe'}"};
    const char *keys = "{'at':'start'}";
    for (int tick = 15; tick <= 120; tick += 15) {
        const char *pose = one_of(random, poses, KILN_COUNT(poses));
        const char *ease = one_of(random, eases, KILN_COUNT(eases));
        const char *extra = one_of(random, extras, KILN_COUNT(extras));
        keys = kiln_arena_print(
            arena, "%s,{'at':'%dt','pose':'builtin:pose/%s','ease':'%s','x':'%dcm'%s}", keys, tick,
            pose, ease, (int)kiln_random_between(random, -200, 200), extra);
    }
    return keys;
}

static void assert_whole(const KilnActor *actor) {
    for (KilnJoint which = 0; which < (KilnJoint)KILN_JOINT_COUNT; which++) {
        assert_near(distance(actor->joints[which], actor->joints[kiln_joint_parent(which)]),
                    kiln_float(kiln_bone_length(film->body, which)), CLOSE);
        assert_true(actor->joints[which].y > ANKLE / 2 - CLOSE);
    }
}

TEST(whatever_the_keys_bones_keep_their_lengths_and_nothing_is_in_the_floor) {
    KilnRandom random = 1;
    for (int round = 0; round < test_repeats(20, 1000); round++) {
        KilnArena arena = {0};
        const char *killer = random_keys(&random, &arena);
        const char *victim = random_keys(&random, &arena);
        open_take(MAP(kiln_arena_print(&arena, KEYED("%s", "%s", ""), killer, victim), NO_MELT));
        const KilnInstant *first = theatre_run_to(0);
        for (int third = 0; third <= 3 * film->length; third++) {
            KilnInstant now = kiln_instant_at(first, (float)third / 3);
            assert_whole(&now.actors[KILN_KILLER]);
            assert_whole(&now.actors[KILN_VICTIM]);
        }
        kiln_arena_release(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pose_puts_the_hip_the_hands_and_the_feet_where_it_says),
        cmocka_unit_test(a_pose_like_another_changes_only_what_it_gives),
        cmocka_unit_test(nothing_can_be_like_itself),
        cmocka_unit_test(a_hand_that_cannot_reach_points_that_way),
        cmocka_unit_test(a_body_holds_its_first_and_last_keys_and_eases_between_them),
        cmocka_unit_test(there_is_no_way_to_a_first_key),
        cmocka_unit_test(feet_take_turns_to_step_and_never_slide),
        cmocka_unit_test(feet_that_skid_stay_on_the_floor),
        cmocka_unit_test(a_lift_raises_the_body_and_an_arc_throws_it_along_a_parabola),
        cmocka_unit_test(a_flip_turns_the_body_once_and_is_not_unwound),
        cmocka_unit_test(a_flip_may_be_spread_over_several_keys),
        cmocka_unit_test(a_body_turns_halfway_to_its_key_and_no_hand_jumps),
        cmocka_unit_test(no_knee_or_elbow_snaps_as_a_body_goes_down),
        cmocka_unit_test(hands_and_feet_reach_joints_of_the_other_body),
        cmocka_unit_test(a_body_that_is_turned_over_reaches_the_same_place),
        cmocka_unit_test(a_reach_that_falls_short_is_a_warning),
        cmocka_unit_test(a_weapon_points_at_a_joint_from_afar_and_at_point_blank),
        cmocka_unit_test(a_hidden_body_is_not_drawn_until_its_next_key_and_needs_no_room),
        cmocka_unit_test(a_killer_who_ends_hidden_still_needs_floor_to_be_handed_back_on),
        cmocka_unit_test(a_face_changes_at_its_key),
        cmocka_unit_test(a_class_of_weapon_has_its_own_keys),
        cmocka_unit_test(a_gore_level_shows_its_own_keys_and_changes_nothing_that_players_share),
        cmocka_unit_test(a_level_that_ends_elsewhere_is_refused),
        cmocka_unit_test(a_take_like_a_shared_one_has_its_length_and_cues_and_nothing_of_its_own),
        cmocka_unit_test(a_film_needs_one_whole_take),
        cmocka_unit_test(whatever_the_keys_bones_keep_their_lengths_and_nothing_is_in_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
