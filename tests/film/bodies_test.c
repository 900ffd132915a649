// film.order, film.posefix and film.soul, and the looks that a body may wear.
#include "support/theatre.h"

// The head is the only circle of that size in a fighter's own colour or its outline.
static int last_head_at(KilnPoint head) {
    Marks marks = theatre_draw(NULL);
    KilnPoint pixel = theatre_pixel(head);
    for (int i = marks.count; i-- > 0;) {
        const KilnCommand *command = marks.items[i].command;
        if (command->kind == KILN_DRAW_CIRCLE && command->disc.radius > 0.2F &&
            kiln_point_length(kiln_point_sub(marks.items[i].centre, pixel)) < 1) {
            return i;
        }
    }
    fail();
    return -1;
}

static bool victim_is_in_front(KilnTicks tick) {
    const KilnActor *actors = theatre_run_to(tick)->actors;
    return last_head_at(actors[KILN_VICTIM].joints[KILN_JOINT_HEAD]) >
           last_head_at(actors[KILN_KILLER].joints[KILN_JOINT_HEAD]);
}

TEST(the_victim_is_in_front_only_within_the_window) {
    theatre_open(FILM(BLOCK("film.order", "order", "'over':'victim','from':'20t','until':'30t'")),
                 SCREENED());
    assert_false(victim_is_in_front(19));
    assert_true(victim_is_in_front(20));
    assert_true(victim_is_in_front(29));
    assert_false(victim_is_in_front(30));
}

TEST(a_head_can_come_to_the_front_alone) {
    theatre_open(FILM(BLOCK("film.order", "order", "'over':'head'")), SCREENED());
    assert_true(victim_is_in_front(10));
    assert_int_equal(theatre_run_to(10)->front, KILN_KILLER);
}

static bool panel_is_over_star(void) {
    KilnColor gutter = kiln_rgb(0xf6f2e8);
    KilnColor star = kiln_rgb(0x11ddee);
    theatre_run_to(30);
    Marks marks = theatre_draw(NULL);
    int last_gutter = -1;
    int last_star = -1;
    for (int i = 0; i < marks.count; i++) {
        last_gutter = memcmp(&marks.items[i].color, &gutter, sizeof gutter) == 0 ? i : last_gutter;
        last_star = memcmp(&marks.items[i].color, &star, sizeof star) == 0 ? i : last_star;
    }
    assert_true(last_gutter >= 0 && last_star >= 0);
    return last_gutter > last_star;
}

TEST(panels_can_come_over_the_top_layer) {
#define PANEL_AND_STAR \
    BLOCK("camera", "camera", "'panels':[{'on':'victim.head'}]"), \
        BLOCK("shape", "star", "'kind':'star','fill':'#11ddee','radius':'1m','layer':'top'")
    theatre_open(FILM(PANEL_AND_STAR), SCREENED());
    assert_false(panel_is_over_star());
    theatre_open(FILM(PANEL_AND_STAR, BLOCK("film.order", "order", "'over':'panels'")), SCREENED());
    assert_true(panel_is_over_star());
}

#define REACH(params) BLOCK("film.posefix", "reach", params)

static float gap_at(KilnTicks tick, KilnJoint first, KilnJoint second) {
    const KilnPoint *joints = theatre_run_to(tick)->actors[KILN_VICTIM].joints;
    return kiln_point_length(kiln_point_sub(joints[first], joints[second]));
}

TEST(a_hand_holds_on_to_what_moves_and_then_lets_go) {
    theatre_open(FILM(REACH("'who':'victim','limb':'back-hand','to':'victim.head','from':'40t',"
                            "'until':'100t','ease':'10t'")),
                 SCREENED());
    float apart = gap_at(39, KILN_JOINT_BACK_HAND, KILN_JOINT_HEAD);
    assert_true(apart > 0.5F);
    assert_near(gap_at(44, KILN_JOINT_BACK_HAND, KILN_JOINT_HEAD), apart / 2, 0.01);
    for (KilnTicks tick = 50; tick <= 90; tick += 5) {
        assert_near(gap_at(tick, KILN_JOINT_BACK_HAND, KILN_JOINT_HEAD), 0, 0.01);
    }
    assert_true(gap_at(100, KILN_JOINT_BACK_HAND, KILN_JOINT_HEAD) > 0.1F);
}

TEST(a_limb_neither_stretches_nor_goes_into_the_floor) {
    theatre_open(FILM(REACH("'who':'victim','limb':'front-hand','to':'killer.head'")), SCREENED());
    assert_near(gap_at(10, KILN_JOINT_NECK, KILN_JOINT_FRONT_ELBOW), 0.31, 0.005);
    assert_near(gap_at(10, KILN_JOINT_FRONT_ELBOW, KILN_JOINT_FRONT_HAND), 0.31, 0.005);
    theatre_open(FILM(REACH("'who':'victim','limb':'front-hand','to':'victim.neck',"
                            "'offset':['0.3m','-3m']")),
                 SCREENED());
    assert_near(theatre_run_to(100)->actors[KILN_VICTIM].joints[KILN_JOINT_FRONT_HAND].y, 0.07,
                0.005);
}

#define SOUL(params) BLOCK("film.soul", "soul", params)

static int soul_at(KilnTicks tick) {
    theatre_run_to(tick);
    return theatre_draw("soul").count;
}

static float height_at(KilnTicks tick) {
    assert_true(soul_at(tick) > 0);
    return theatre_draw("soul").items[0].centre.y - theatre_pixel((KilnPoint){0, 0}).y;
}

TEST(a_soul_rises_for_its_life_even_at_low_gore) {
    theatre_open(FILM(SOUL("'time':'10t','life':'40t','strength':'50%'")), AT_GORE(KILN_GORE_LOW));
    assert_int_equal(soul_at(9), 0);
    float low = height_at(20);
    assert_true(height_at(30) > low);
    assert_near(theatre_draw("soul").items[0].opacity, 0.5, 0.01);
    assert_int_equal(soul_at(50), 0);
}

TEST(a_soul_does_not_outlast_the_film) {
    theatre_open(FILM(SOUL("'time':'down','life':'5s'")), SCREENED());
    assert_true(soul_at(119) > 0);
    assert_int_equal(soul_at(120), 0);
}

TEST(a_hidden_body_has_a_soul_only_if_that_is_asked_for) {
#define UNSEEN \
    BLOCK("film.take", "take", \
          "'length':'1s','killer':[{'at':'start'}],'victim':[{'at':'start','hidden':true}]")
    theatre_open(MAP(UNSEEN, SOUL("'time':'20t'")), SCREENED());
    assert_int_equal(soul_at(40), 0);
    theatre_open(MAP(UNSEEN, SOUL("'time':'20t','whenHidden':true")), SCREENED());
    assert_true(soul_at(40) > 0);
}

// Each outline draws all that is within it ten times, so a few of them would never finish.
TEST(the_looks_on_all_of_a_bodys_points_share_one_limit) {
#define OUTLINE(id, on) BLOCK("look", id, "'on':'" on "','outline':'#ffffff'")
    assert_string_equal(theatre_problems(FILM(OUTLINE("a", "victim.head"), OUTLINE("b", "killer"))),
                        "");
    assert_string_equal(theatre_problems(FILM(OUTLINE("a", "victim.head"), OUTLINE("b", "victim"))),
                        "too-costly");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_victim_is_in_front_only_within_the_window),
        cmocka_unit_test(a_head_can_come_to_the_front_alone),
        cmocka_unit_test(panels_can_come_over_the_top_layer),
        cmocka_unit_test(a_hand_holds_on_to_what_moves_and_then_lets_go),
        cmocka_unit_test(a_limb_neither_stretches_nor_goes_into_the_floor),
        cmocka_unit_test(a_soul_rises_for_its_life_even_at_low_gore),
        cmocka_unit_test(a_soul_does_not_outlast_the_film),
        cmocka_unit_test(a_hidden_body_has_a_soul_only_if_that_is_asked_for),
        cmocka_unit_test(the_looks_on_all_of_a_bodys_points_share_one_limit),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
