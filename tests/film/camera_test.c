// Where a film's picture looks, and how it is graded. The killer's hip is at -1.5 m throughout, and
// the victim's goes evenly from 0 m at tick 60 to 1 m at tick 90.
#include "support/theatre.h"

#include <math.h>

#define CAMERA(params) BLOCK("camera", "camera", params)
#define ON_KILLER "{'at':'start','on':'killer.floor','width':'4m'}"
#define DOT(id, more) BLOCK("shape", id, "'kind':'circle','radius':'10cm'" more)
#define CLOSE 0.002F

static KilnLens lens_at(KilnTicks tick) {
    theatre_run_to(tick);
    return theatre_framing().lens;
}

// By the main camera, and then by each panel's.
static Mark seen(const char *id, int camera) {
    Marks marks = theatre_draw(id);
    assert_true(camera < marks.count);
    return marks.items[camera];
}

static void assert_pixel(KilnPoint point, float x, float y) {
    assert_near(point.x, x, 0.5F);
    assert_near(point.y, y, 0.5F);
}

TEST(with_no_camera_both_bodies_are_in_the_picture) {
    theatre_open(MAP(BLOCK("film.take", "take", "'like':'builtin:take/uppercut'")), SCREENED());
    for (KilnTicks tick = 0; tick < 156; tick++) {
        const KilnActor *actors = theatre_run_to(tick)->actors;
        for (int i = 0; i < KILN_ROLE_COUNT * KILN_JOINT_COUNT; i++) {
            KilnPoint pixel = theatre_pixel(actors[i % 2].joints[i / 2]);
            assert_in_range((int)pixel.x, 40, THEATRE_WIDTH - 40);
            assert_in_range((int)pixel.y, 40, THEATRE_HEIGHT - 40);
        }
    }
}

// Four metres across is 320 pixels a metre.
TEST(a_shot_sets_the_middle_the_width_and_the_roll_of_the_picture) {
    theatre_open(FILM(DOT("dot", ",'at':['-0.5m','1m']"),
                      CAMERA("'shots':[{'at':'start','on':'killer.floor','offset':['0m','1m'],"
                             "'width':'4m'},{'at':'10t','on':'killer.floor','offset':['0m','1m'],"
                             "'width':'4m','roll':'30deg'}]")),
                 SCREENED());
    assert_pixel(seen("dot", 0).centre, 960, 360);
    theatre_run_to(10);
    assert_pixel(seen("dot", 0).centre, 640 + 160 * sqrtf(3), 520);
}

TEST(a_mirrored_film_is_the_same_picture_from_behind) {
    Blocks blocks =
        FILM(DOT("dot", ",'on':'victim.head'"),
             CAMERA("'shots':[{'at':'start','on':'middle','width':'6m','roll':'10deg'}],"
                    "'jolts':[{'at':'impact'}],'panels':[{'kind':'panel','on':'victim',"
                    "'roll':'-20deg','width':'2m'}]"));
    theatre_open(blocks, SCREENED());
    theatre_run_to(65);
    const KilnPoint usual[] = {seen("dot", 0).centre, seen("dot", 1).centre};
    theatre_open(blocks, SCREENED(.round = 1));
    assert_true(theatre_run_to(65)->showing->spot.mirrored);
    for (int camera = 0; camera < 2; camera++) {
        assert_pixel(seen("dot", camera).centre, THEATRE_WIDTH - usual[camera].x, usual[camera].y);
    }
}

TEST(no_frame_between_ticks_blends_across_a_cut) {
    Theatre *theatre = theatre_open(
        FILM(DOT("dot", ""),
             CAMERA("'shots':[" ON_KILLER ",{'at':'30t','on':'victim.floor','width':'4m'}]")),
        SCREENED());
    theatre_run_to(30);
    theatre->lag = 0.01F;
    assert_pixel(seen("dot", 0).centre, 1120, 360);
    theatre->lag = 0;
    assert_pixel(seen("dot", 0).centre, 640, 360);
}

TEST(a_glide_travels_evenly_through_frames_between_ticks) {
    Theatre *theatre =
        theatre_open(FILM(DOT("dot", ""),
                          CAMERA("'shots':[" ON_KILLER ",{'move':'glide','at':'30t','over':'10t',"
                                 "'ease':'linear','on':'victim.floor','width':'4m'}]")),
                     SCREENED());
    assert_near(lens_at(30).centre.x, -1.5F, CLOSE);
    assert_near(lens_at(35).centre.x, -0.75F, CLOSE);
    theatre->lag = 0.5F;
    assert_pixel(seen("dot", 0).centre, 1120 - 480 * 0.45F, 360);
    assert_near(lens_at(40).centre.x, 0, CLOSE);
}

TEST(a_whip_is_streaked_only_while_it_moves) {
    theatre_open(FILM(CAMERA("'shots':[" ON_KILLER
                             ",{'move':'whip','at':'30t','over':'10t','on':'victim.floor'}]")),
                 SCREENED());
    theatre_run_to(29);
    assert_int_equal(theatre_draw("camera").count, 0);
    assert_near(lens_at(35).centre.x, -0.75F, CLOSE);
    assert_in_range(theatre_draw("camera").count, 10, 40);
    theatre_run_to(40);
    assert_int_equal(theatre_draw("camera").count, 0);
}

TEST(a_shot_pushes_in_until_the_next) {
    theatre_open(FILM(CAMERA("'shots':[{'at':'start','width':'4m','push':'50%'},"
                             "{'at':'40t','width':'8m','push':'-50%'}]")),
                 SCREENED());
    assert_near(lens_at(20).width, 3, CLOSE);
    assert_near(lens_at(80).width, 10, CLOSE);
}

TEST(a_shot_trails_its_subject_unless_it_is_locked) {
    theatre_open(FILM(CAMERA("'shots':[{'at':'start','on':'victim.floor'}]")), SCREENED());
    float trailing = lens_at(75).centre.x;
    assert_true(trailing > 0.2F && trailing < 0.5F);
    assert_near(lens_at(110).centre.x, 1, CLOSE);

    theatre_open(FILM(CAMERA("'shots':[{'at':'start','on':'victim.floor','locked':true}]")),
                 SCREENED());
    assert_near(lens_at(110).centre.x, 0, CLOSE);
}

TEST(a_jolt_dies_away_and_a_player_may_turn_its_shake_off) {
    Theatre *theatre = theatre_open(
        FILM(DOT("dot", ",'on':'killer.floor'"),
             CAMERA("'shots':[" ON_KILLER
                    "],'jolts':[{'at':'30t','shake':'5%','punch':'25%','life':'10t'}]")),
        SCREENED());
    assert_near(lens_at(29).width, 4, CLOSE);
    assert_near(lens_at(30).width, 3, CLOSE);
    assert_near(fabsf(seen("dot", 0).centre.x - 640), 64, 0.5F);
    theatre->comfort.steadiness = 1;
    assert_pixel(seen("dot", 0).centre, 640, 360);
    theatre->comfort.steadiness = 0;
    assert_near(lens_at(40).width, 4, CLOSE);
    assert_pixel(seen("dot", 0).centre, 640, 360);
}

static uint32_t panels_at(KilnTicks tick) {
    theatre_run_to(tick);
    return theatre_framing().panel_count;
}

TEST(an_inset_slides_in_shows_its_subject_in_its_middle_and_goes) {
    theatre_open(FILM(DOT("dot", ",'on':'victim.head'"),
                      CAMERA("'panels':[{'from':'10t','until':'50t','on':'victim.head'}]")),
                 SCREENED());
    assert_int_equal(panels_at(9), 0);
    assert_int_equal(panels_at(10), 1);
    assert_true(theatre_framing().panels[0].rect.min.x > 0.95F);

    theatre_run_to(30);
    Mark inset = seen("dot", 1);
    KilnPoint middle = kiln_point_lerp(inset.clip.min, inset.clip.max, 0.5F);
    assert_pixel(inset.centre, middle.x, middle.y);
    assert_true(inset.clip.min.x > 640 && inset.clip.max.x < 1280 && inset.clip.min.y > 360);
    assert_near(inset.transform.x_axis.x * 1.5F, inset.clip.max.x - inset.clip.min.x, 0.5F);
    assert_int_equal(panels_at(50), 0);
}

TEST(a_split_gives_each_camera_half_of_the_screen) {
    theatre_open(FILM(DOT("dot", ",'on':'killer.floor'"),
                      CAMERA("'shots':[" ON_KILLER
                             "],'panels':[{'kind':'split','side':'left','on':'killer.floor'}]")),
                 SCREENED());
    assert_pixel(seen("dot", 0).centre, 960, 360);
    assert_pixel(seen("dot", 1).centre, 320, 360);
    assert_pixel(seen("dot", 1).clip.max, 640, 720);
}

TEST(a_delayed_panel_shows_the_bodies_as_they_were) {
    theatre_open(FILM(DOT("dot", ",'on':'victim.floor'"),
                      CAMERA("'panels':[{'kind':'split','on':'killer.floor','width':'6.4m',"
                             "'delay':'25t'}]")),
                 SCREENED());
    theatre_run_to(100);
    assert_pixel(seen("dot", 1).centre, 960 + 200, 360);
}

#define TWO_PANELS "'panels':[{'on':'victim'},{'on':'killer','side':'left'}]"

TEST(a_single_camera_has_no_panels_and_the_low_tier_has_the_first) {
    theatre_open(FILM(CAMERA(TWO_PANELS ",'single':'take.cue == impact'")), SCREENED());
    assert_int_equal(panels_at(59), 2);
    assert_int_equal(panels_at(60), 0);
    theatre_open(FILM(CAMERA(TWO_PANELS)), FOR_TIER(KILN_TIER_LOW));
    assert_int_equal(panels_at(10), 1);
    assert_true(theatre_framing().panels[0].rect.min.x > 0.5F);
}

#define FOUR_PANELS(end) \
    FILM(CAMERA("'panels':[{'on':'victim','until':'" end "'},{'on':'killer'},{'on':'middle'}," \
                "{'on':'round','from':'impact'}]"))

TEST(only_three_panels_may_show_at_once) {
    assert_string_equal(theatre_problems(FOUR_PANELS("impact")), "");
    assert_string_equal(theatre_problems(FOUR_PANELS("impact+1t")), "too-many");
}

TEST(bars_cover_the_top_and_the_bottom) {
    theatre_open(FILM(CAMERA("'bars':'10%'")), SCREENED());
    Marks marks = theatre_draw(NULL);
    assert_near(marks.items[marks.count - 2].bounds.max.y, 72, 0.5F);
    assert_near(marks.items[marks.count - 1].bounds.min.y, 648, 0.5F);
}

// One colour on a layer of the arena, on one of the cast, and on top.
#define SWATCH(layer) DOT(layer, ",'fill':'#c86432','layer':'" layer "'")
#define GRADED(params) \
    FILM(SWATCH("under"), SWATCH("fighters"), SWATCH("top"), BLOCK("grade", "grade", params))

static void assert_swatch(const char *layer, int red, int green, int blue) {
    KilnColor color = seen(layer, 0).color;
    assert_near(color.r, red, 1.5F);
    assert_near(color.g, green, 1.5F);
    assert_near(color.b, blue, 1.5F);
}

static bool is_grey(const char *layer) {
    KilnColor color = seen(layer, 0).color;
    return abs(color.r - color.g) < 8 && abs(color.g - color.b) < 8;
}

TEST(filters_change_every_layer_but_the_top) {
    theatre_open(GRADED("'brightness':'50%'"), SCREENED());
    assert_swatch("under", 100, 50, 25);
    assert_swatch("fighters", 100, 50, 25);
    assert_swatch("top", 200, 100, 50);
    theatre_open(GRADED("'contrast':'150%'"), SCREENED());
    assert_swatch("under", 236, 86, 11);
    theatre_open(GRADED("'hue':'120deg'"), SCREENED());
    assert_swatch("under", 50, 200, 100);
    theatre_open(GRADED("'tint':'#ff8000'"), SCREENED());
    assert_swatch("under", 200, 50, 0);
}

TEST(the_arena_and_the_cast_can_be_graded_apart) {
    theatre_open(GRADED("'saturation':'0%','only':'cast'"), SCREENED());
    assert_swatch("under", 200, 100, 50);
    assert_true(is_grey("fighters"));
    theatre_open(GRADED("'preset':'impact-split'"), SCREENED());
    assert_true(is_grey("under"));
    assert_true(seen("fighters", 0).color.r > 200);
}

TEST(a_grade_eases_in_and_out_within_its_window) {
    theatre_open(GRADED("'brightness':'50%','from':'20t','until':'50t','ease':'10t'"), SCREENED());
    static const int reds[][2] = {{19, 200}, {24, 150}, {29, 100}, {40, 100}, {45, 150}, {50, 200}};
    for (size_t i = 0; i < KILN_COUNT(reds); i++) {
        theatre_run_to(reds[i][0]);
        assert_near(seen("under", 0).color.r, reds[i][1], 1.5F);
    }
}

TEST(a_later_grade_goes_over_an_earlier_by_its_strength) {
    theatre_open(FILM(SWATCH("under"), BLOCK("grade", "first", "'hue':'120deg'"),
                      BLOCK("grade", "second", "'tint':'#ff00ff','strength':'50%'")),
                 SCREENED());
    assert_swatch("under", 50, 100, 100);
}

TEST(a_vignette_stays_on_the_edges_of_the_screen_however_the_camera_rolls) {
    theatre_open(FILM(BLOCK("grade", "grade", "'vignette':'50%'"),
                      CAMERA("'shots':[{'at':'start','roll':'20deg'}]")),
                 SCREENED(.round = 1));
    Marks marks = theatre_draw("grade");
    assert_int_equal(marks.count, 4);
    assert_pixel(marks.items[0].bounds.min, 0, 0);
    assert_pixel(marks.items[3].bounds.max, THEATRE_WIDTH, THEATRE_HEIGHT);
    assert_true(marks.items[0].bounds.max.x < 480 && marks.items[3].bounds.min.y > 450);
}

TEST(the_low_tier_has_no_grain) {
    theatre_open(GRADED("'grain':'50%'"), SCREENED());
    assert_true(theatre_draw("grade").count > 100);
    theatre_open(GRADED("'grain':'50%'"), FOR_TIER(KILN_TIER_LOW));
    assert_int_equal(theatre_draw("grade").count, 0);
}

TEST(a_spot_light_follows_its_subject_and_the_key_light_is_on_the_killers_side) {
    theatre_open(GRADED("'spot':{'on':'victim.floor'}"), SCREENED());
    theatre_run_to(75);
    KilnPoint floor = theatre_pixel((KilnPoint){0.5F, 0});
    assert_pixel(seen("grade", 0).centre, floor.x, floor.y);
    theatre_open(GRADED("'key':'#ffffff80'"), SCREENED(.round = 1));
    assert_pixel(seen("grade", 0).centre, THEATRE_WIDTH, THEATRE_HEIGHT);
}

TEST(a_shaft_throws_a_shadow_away_from_the_light) {
    theatre_open(GRADED("'shaft':{'slant':'40deg'}"), SCREENED());
    int beam = theatre_draw("grade").count;
    assert_true(seen("grade", 0).centre.x < theatre_pixel((KilnPoint){0, 0}).x);

    theatre_open(GRADED("'shaft':{'slant':'40deg','shadow':'victim'}"), SCREENED());
    Marks marks = theatre_draw("grade");
    Mark highest = marks.items[beam];
    for (int i = beam; i < marks.count; i++) {
        highest = marks.items[i].centre.y > highest.centre.y ? marks.items[i] : highest;
        assert_true(marks.items[i].color.r < 40 && marks.items[i].opacity < 1);
    }
    assert_true(highest.centre.x > theatre_pixel((KilnPoint){1, 0}).x);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_camera_both_bodies_are_in_the_picture),
        cmocka_unit_test(a_shot_sets_the_middle_the_width_and_the_roll_of_the_picture),
        cmocka_unit_test(a_mirrored_film_is_the_same_picture_from_behind),
        cmocka_unit_test(no_frame_between_ticks_blends_across_a_cut),
        cmocka_unit_test(a_glide_travels_evenly_through_frames_between_ticks),
        cmocka_unit_test(a_whip_is_streaked_only_while_it_moves),
        cmocka_unit_test(a_shot_pushes_in_until_the_next),
        cmocka_unit_test(a_shot_trails_its_subject_unless_it_is_locked),
        cmocka_unit_test(a_jolt_dies_away_and_a_player_may_turn_its_shake_off),
        cmocka_unit_test(an_inset_slides_in_shows_its_subject_in_its_middle_and_goes),
        cmocka_unit_test(a_split_gives_each_camera_half_of_the_screen),
        cmocka_unit_test(a_delayed_panel_shows_the_bodies_as_they_were),
        cmocka_unit_test(a_single_camera_has_no_panels_and_the_low_tier_has_the_first),
        cmocka_unit_test(only_three_panels_may_show_at_once),
        cmocka_unit_test(bars_cover_the_top_and_the_bottom),
        cmocka_unit_test(filters_change_every_layer_but_the_top),
        cmocka_unit_test(the_arena_and_the_cast_can_be_graded_apart),
        cmocka_unit_test(a_grade_eases_in_and_out_within_its_window),
        cmocka_unit_test(a_later_grade_goes_over_an_earlier_by_its_strength),
        cmocka_unit_test(a_vignette_stays_on_the_edges_of_the_screen_however_the_camera_rolls),
        cmocka_unit_test(the_low_tier_has_no_grain),
        cmocka_unit_test(a_spot_light_follows_its_subject_and_the_key_light_is_on_the_killers_side),
        cmocka_unit_test(a_shaft_throws_a_shadow_away_from_the_light),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
