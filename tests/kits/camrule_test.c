#include "support/gallery.h"

#define CAMRULE(params) BLOCK("map.camrule", "rule", params)
#define YARD "'areas':[{'at':" POINT(0, 0) ",'size':" POINT(10, 5) "}]"

static Gallery *gallery;

static KilnView aimed(KilnTicks tick) {
    gallery_run_to(tick);
    return kiln_scenery_aim(gallery->scenery, gallery->world, gallery->view);
}

static float height(KilnTicks tick) {
    return 675 / aimed(tick).scale;
}

static void stand(uint32_t player, int x, int speed) {
    gallery->bodies[player] = (KilnBody){player,
                                         KILN_BODY_PLAYER,
                                         {x * KILN_ONE, 0},
                                         {KILN_ONE / 2, KILN_ONE},
                                         {speed * KILN_ONE, 0}};
    gallery->body_count = (uint32_t)kiln_max((int32_t)gallery->body_count, (int32_t)player + 1);
}

TEST(zoom_limits_change_only_a_view_that_is_outside_them) {
    gallery = gallery_open(ARENA(CAMRULE("'closest':'10m','widest':'15m'")), SHOWN());
    assert_near(height(1), 13.5, 0.001);
    gallery->view.scale = 100;
    assert_near(height(1), 10, 0.001);
    gallery->view.scale = 25;
    assert_near(height(1), 15, 0.001);
}

TEST(it_eases_in_and_out_as_its_wire_says) {
    gallery = gallery_open(
        ARENA(CAMRULE("'lockX':'8m','ease':'1s','run':'game.time > 1s'"), AT(200, "rule.stop")),
        SHOWN());
    assert_near(aimed(60).centre.x, 0, 0.001);
    assert_near(aimed(75).centre.x, 8 * 0.15625, 0.01);
    assert_near(aimed(90).centre.x, 4, 0.01);
    assert_near(aimed(200).centre.x, 8, 0.001);
    assert_near(aimed(200).centre.y, 5, 0.001);
    assert_near(aimed(230).centre.x, 4, 0.01);
    assert_near(aimed(260).centre.x, 0, 0.001);
}

TEST(a_mirror_moves_a_lock) {
    gallery =
        gallery_open(ARENA(CAMRULE("'lockX':'8m','lockY':'9m'")), SHOWN(.variant.mirror = true));
    assert_near(aimed(1).centre.x, -8, 0.001);
    assert_near(aimed(1).centre.y, 9, 0.001);
}

TEST(an_area_waits_for_any_fighter_or_for_all) {
    gallery = gallery_open(ARENA(CAMRULE(YARD ",'lockY':'9m'")), SHOWN());
    stand(0, 20, 0);
    stand(1, -20, 0);
    assert_near(aimed(60).centre.y, 5, 0.001);
    stand(0, 2, 0);
    assert_near(aimed(120).centre.y, 9, 0.001);

    gallery = gallery_open(ARENA(CAMRULE(YARD ",'lockY':'9m','who':'all'")), SHOWN());
    stand(0, 2, 0);
    stand(1, -20, 0);
    assert_near(aimed(60).centre.y, 5, 0.001);
    stand(1, -2, 0);
    assert_near(aimed(120).centre.y, 9, 0.001);
    assert_true(gallery_signal("rule.active"));
}

TEST(it_looks_ahead_by_the_fighters_mean_speed) {
    gallery = gallery_open(ARENA(CAMRULE("'lead':'0.5s'")), SHOWN());
    stand(0, 0, -7);
    stand(1, 0, -1);
    assert_near(aimed(1).centre.x, 0, 0.1);
    assert_near(aimed(240).centre.x, -2, 0.01);
}

TEST(a_moment_frames_its_area_and_then_lets_go) {
    gallery = gallery_open(ARENA(CAMRULE("'life':'2s','ease':'0.5s','frame':{'at':" POINT(
                                     20, 4) ",'size':" POINT(16, 2) "}"),
                                 AT(60, "rule.start")),
                           SHOWN());
    assert_near(height(60), 13.5, 0.001);
    assert_near(height(90), 9, 0.001);
    assert_near(aimed(180).centre.x, 20, 0.001);
    assert_near(aimed(180).centre.y, 5, 0.001);
    assert_near(height(210), 13.5, 0.001);
}

TEST(no_rule_shows_what_lies_outside_the_maps_view) {
    gallery = gallery_open(ARENA(CAMRULE("'lockX':'500m','lockY':'-500m'")), SHOWN());
    assert_near(aimed(1).centre.x, 40 - 12, 0.001);
    assert_near(aimed(1).centre.y, -3 + 6.75, 0.001);
    gallery = gallery_open(ARENA(CAMRULE("'closest':'900m'")), SHOWN());
    assert_near(1200 / aimed(1).scale, 80, 0.001);
}

TEST(the_games_camera_obeys_it) {
    KilnMatch *match =
        ring_open(ARENA(CAMRULE("'frame':{'at':" POINT(20, 4) ",'size':" POINT(16, 9) "}")),
                  ALONE(.drawn = true));
    ring_hold(IDLE, 5);
    KilnView view = brawl_game.draw(match, (KilnShot){{160, 90}}, &(KilnDrawList){0});
    assert_near(view.centre.x, 20, 0.001);
    assert_near(view.scale, 10, 0.001);
    ring_close(NULL);
}

TEST(a_rule_that_cannot_work_is_refused) {
    assert_string_equal(gallery_problems(ARENA(CAMRULE(YARD))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(CAMRULE("'closest':'20m','widest':'10m'"))),
                        "out-of-range");
    assert_string_equal(gallery_problems(ARENA(CAMRULE("'lockX':'0m','lead':'1s'"))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(CAMRULE("'lead':'1s','who':'all'"))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(CAMRULE("'lead':'1s','run':'game.kill'"))),
                        "no-effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zoom_limits_change_only_a_view_that_is_outside_them),
        cmocka_unit_test(it_eases_in_and_out_as_its_wire_says),
        cmocka_unit_test(a_mirror_moves_a_lock),
        cmocka_unit_test(an_area_waits_for_any_fighter_or_for_all),
        cmocka_unit_test(it_looks_ahead_by_the_fighters_mean_speed),
        cmocka_unit_test(a_moment_frames_its_area_and_then_lets_go),
        cmocka_unit_test(no_rule_shows_what_lies_outside_the_maps_view),
        cmocka_unit_test(the_games_camera_obeys_it),
        cmocka_unit_test(a_rule_that_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
