#include "support/gallery.h"

#define SOUND(id, more) BLOCK("map.ambience", id, "'clip':'builtin:sound/bell'" more)

static KilnSound heard(KilnTicks tick) {
    gallery_run_to(tick);
    KilnSoundList sounds = gallery_listen();
    assert_int_equal(sounds.count, 1);
    return sounds.items[0];
}

static bool silent(KilnTicks tick) {
    gallery_run_to(tick);
    return gallery_listen().count == 0;
}

TEST(a_loop_fades_with_its_wire_and_keeps_the_tick_that_it_began_in) {
    gallery_open(
        ARENA(SOUND("a", ",'volume':'80%','pitch':'150%','fade':'1s','run':'game.time > 1s'"),
              AT(200, "a.stop")),
        SHOWN());
    assert_true(silent(60));
    assert_near(heard(90).volume, 0.4, 0.001);
    KilnSound sound = heard(200);
    assert_string_equal(sound.clip->id, "bell");
    assert_true(sound.loop);
    assert_int_equal(sound.tick, 61);
    assert_near(sound.volume, 0.8, 0.001);
    assert_near(sound.pitch, 1.5, 0.001);
    assert_near(sound.pan, 0, 0.001);
    assert_near(heard(245).volume, 0.2, 0.001);
    assert_true(silent(260));
}

TEST(a_one_shot_is_listed_only_in_the_tick_of_its_trigger_or_after_its_action) {
    gallery_open(
        ARENA(SOUND("a", ",'kind':'once','trigger':'game.time >= 1s'"), AT(100, "a.start")),
        SHOWN());
    assert_true(silent(59));
    assert_false(heard(60).loop);
    assert_true(silent(61));
    assert_int_equal(heard(101).tick, 101);
    assert_true(silent(102));
}

TEST(it_falls_off_and_pans_from_the_edge_of_its_area) {
    Gallery *gallery = gallery_open(
        ARENA(SOUND("a", ",'range':'12m','at':" POINT(10, 0) ",'size':" POINT(8, 8))), SHOWN());
    assert_near(heard(60).volume, 0.25, 0.001);
    assert_near(heard(60).pan, 0.4, 0.001);
    gallery->view.centre.x = 12;
    assert_near(heard(60).volume, 1, 0.001);
    assert_near(heard(60).pan, 0, 0.001);
    gallery->view.centre.x = 30;
    assert_near(heard(60).volume, 0, 0.001);
    assert_near(heard(60).pan, -0.8, 0.001);
}

TEST(it_comes_from_its_carrier_and_a_mirror_swaps_its_side) {
    Blocks map = ARENA(LEDGE("ledge", 6, 5, 4), SOUND("a", ",'on':'ledge'"));
    gallery_open(map, SHOWN());
    assert_near(heard(60).pan, 0.4, 0.001);
    gallery_open(map, SHOWN(.variant.mirror = true));
    assert_near(heard(60).pan, -0.4, 0.001);
}

TEST(a_curve_sets_its_volume) {
    gallery_open(
        ARENA(SOUND("a", ",'volume':{'curve':'swell'}"),
              BLOCK("curve", "swell", "'keys':[{'at':'0s','value':0},{'at':'4s','value':'100%'}]")),
        SHOWN());
    assert_near(heard(60).volume, 0.25, 0.001);
}

#define SIX \
    SOUND("a", ""), SOUND("b", ""), SOUND("c", ""), SOUND("d", ""), SOUND("e", ""), SOUND("f", "")

TEST(a_map_has_six_voices_each_with_its_own_source) {
    gallery_open(ARENA(SIX), SHOWN());
    gallery_run_to(1);
    KilnSoundList sounds = gallery_listen();
    assert_int_equal(sounds.count, 6);
    assert_int_equal(sounds.items[5].source, sounds.items[0].source + 5);
    assert_string_equal(gallery_problems(ARENA(SIX, SOUND("g", ""))), "too-costly");
}

TEST(what_would_never_be_heard_is_reported) {
    assert_string_equal(gallery_problems(ARENA(SOUND("a", ",'kind':'once'"))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(SOUND("a", ",'range':'5m'"))), "no-effect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_fades_with_its_wire_and_keeps_the_tick_that_it_began_in),
        cmocka_unit_test(a_one_shot_is_listed_only_in_the_tick_of_its_trigger_or_after_its_action),
        cmocka_unit_test(it_falls_off_and_pans_from_the_edge_of_its_area),
        cmocka_unit_test(it_comes_from_its_carrier_and_a_mirror_swaps_its_side),
        cmocka_unit_test(a_curve_sets_its_volume),
        cmocka_unit_test(a_map_has_six_voices_each_with_its_own_source),
        cmocka_unit_test(what_would_never_be_heard_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
