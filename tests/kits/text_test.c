#include "support/gallery.h"

#define TEXT(more) BLOCK("text", "text", "'layer':'top'," more)

static const char *words(void) {
    return gallery_words(KILN_LAYER_TOP);
}

TEST(a_plain_one_shows_from_the_first_frame_at_its_place_size_and_angle) {
    gallery_open(ARENA(TEXT("'text':'HI','style':'plain','size':'0.7m','angle':'90deg','fill':'#"
                            "ff0000','at':" POINT(3, 4))),
                 SHOWN());
    assert_string_equal(words(), "HI");
    Mark letters = gallery_top().items[1];
    assert_near(letters.transform.origin.x, 3, 0.001);
    assert_near(letters.transform.origin.y, 4, 0.001);
    assert_near(letters.transform.x_axis.y, 1, 0.001);
    assert_int_equal(letters.color.g, 0);
    assert_int_equal(letters.command->label.font, KILN_FONT_INTERFACE);
}

TEST(a_mirror_moves_it_and_leaves_it_readable) {
    gallery_open(ARENA(TEXT("'text':'HI','at':" POINT(3, 4))), SHOWN(.variant.mirror = true));
    assert_near(gallery_top().items[0].transform.origin.x, -3, 0.001);
    assert_true(gallery_top().items[0].transform.x_axis.x > 0);
}

TEST(a_burst_lies_behind_the_letters) {
    gallery_open(ARENA(TEXT("'text':'POW','burst':'#00ff00'")), SHOWN());
    Marks marks = gallery_top();
    assert_int_equal(marks.items[1].command->kind, KILN_DRAW_PATH);
    assert_int_equal(marks.items[1].command->paint.end_color.g, 255);
    assert_int_equal(marks.items[marks.count - 1].command->label.font, KILN_FONT_COMIC);
}

TEST(it_follows_its_wire_and_fades_over_ten_ticks) {
    gallery_open(ARENA(TEXT("'text':'HI','style':'plain','visible':'game.time < 1s'")), SHOWN());
    gallery_run_to(59);
    assert_near(gallery_top().items[0].opacity, 1, 0.001);
    gallery_run_to(64);
    assert_near(gallery_top().items[0].opacity, 0.5, 0.001);
    gallery_run_to(69);
    assert_string_equal(words(), "");
}

TEST(an_action_shows_it_for_its_life_and_another_starts_that_again) {
    gallery_open(ARENA(TEXT("'text':'HI','life':'1s'"), AT(30, "text.show"), AT(70, "text.show")),
                 SHOWN());
    gallery_run_to(30);
    assert_string_equal(words(), "");
    gallery_run_to(130);
    assert_string_equal(words(), "HI");
    assert_true(gallery_signal("text.shown"));
    gallery_run_to(140);
    assert_string_equal(words(), "");
}

TEST(on_the_screen_it_keeps_its_place_and_size_as_the_camera_moves) {
    Gallery *gallery = gallery_open(
        ARENA(TEXT("'text':'HI','anchor':'camera','size':'0.7m','at':" POINT(0, 4))), SHOWN());
    gallery->view = (KilnView){{1600, 1000}, {30, 7}, 50};
    KilnTransform place = gallery_top().items[0].transform;
    assert_near(place.origin.x, 30, 0.001);
    assert_near(place.origin.y, 7 + 8, 0.001);
    assert_near(place.x_axis.x, 2, 0.001);
}

TEST(on_a_block_it_is_measured_from_that) {
    gallery_open(ARENA(LEDGE("ledge", 6, 2, 4),
                       TEXT("'text':'HI','anchor':'block','on':'ledge','at':" POINT(1, 1))),
                 SHOWN());
    assert_near(gallery_top().items[0].transform.origin.x, 7, 0.001);
    assert_near(gallery_top().items[0].transform.origin.y, 3, 0.001);
}

TEST(it_shows_a_count_a_time_in_seconds_and_a_state_by_name) {
    gallery_open(ARENA(TEXT("'text':'{} TO GO','number':'left.value'"),
                       BLOCK("logic.counter", "left", "'start':-12")),
                 SHOWN());
    assert_string_equal(words(), "-12 TO GO");
    gallery_open(ARENA(TEXT("'text':'100%s','number':'game.time'")), SHOWN());
    gallery_run_to(179);
    assert_string_equal(words(), "100%s 2");
    gallery_open(ARENA(TEXT("'text':'{}','number':'game.pace'")),
                 SHOWN(.rules.pace = KILN_PACE_CALM));
    assert_string_equal(words(), "calm");
}

TEST(an_event_needs_a_life) {
    assert_string_equal(gallery_problems(ARENA(TEXT("'text':'OW','visible':'game.hit'"))),
                        "no-effect");
}

TEST(a_width_bounds_its_letters_in_metres_at_any_size) {
    gallery_open(ARENA(TEXT("'text':'RISQUE DE FUITE','style':'plain','size':'1.4m','width':'3m'")),
                 SHOWN());
    Mark letters = gallery_top().items[1];
    assert_near(letters.command->label.max_width * letters.transform.x_axis.x, 3, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_one_shows_from_the_first_frame_at_its_place_size_and_angle),
        cmocka_unit_test(a_mirror_moves_it_and_leaves_it_readable),
        cmocka_unit_test(a_burst_lies_behind_the_letters),
        cmocka_unit_test(it_follows_its_wire_and_fades_over_ten_ticks),
        cmocka_unit_test(an_action_shows_it_for_its_life_and_another_starts_that_again),
        cmocka_unit_test(on_the_screen_it_keeps_its_place_and_size_as_the_camera_moves),
        cmocka_unit_test(on_a_block_it_is_measured_from_that),
        cmocka_unit_test(it_shows_a_count_a_time_in_seconds_and_a_state_by_name),
        cmocka_unit_test(an_event_needs_a_life),
        cmocka_unit_test(a_width_bounds_its_letters_in_metres_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
