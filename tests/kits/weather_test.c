#include "support/gallery.h"

#define WEATHER(keys, more) BLOCK("map.weather", "sky", "'keys':[" keys "]" more)
#define GATHERING "{'at':'1s'},{'at':'3s','rain':'100%','ease':'linear'}"
#define EVERYTHING "{'rain':'100%','snow':'100%','fog':'100%','lightning':'100%','gust':'100%'}"
#define WHITE(layer) BLOCK("shape", layer, "'kind':'circle','radius':'1m','layer':'" layer "'")

// A signal shows what the tick before left.
static int rain_at(KilnTicks tick) {
    gallery_run_to(tick + 1);
    return gallery_signal("sky.rain");
}

static KilnColor light_on(KilnLayer layer) {
    Marks marks = gallery_draw(layer);
    return marks.items[marks.count - 1].color;
}

static int shapes(void) {
    return gallery_draw(KILN_LAYER_SKY).count + gallery_draw(KILN_LAYER_OVER).count;
}

TEST(it_holds_before_its_first_key_eases_between_and_holds_after_its_last) {
    gallery_open(ARENA(WEATHER(GATHERING, "")), SHOWN());
    assert_int_equal(rain_at(50), 0);
    assert_int_equal(gallery_draw(KILN_LAYER_OVER).count, 0);
    assert_int_equal(rain_at(90), 25);
    int light = gallery_draw(KILN_LAYER_OVER).count;
    assert_int_equal(rain_at(600), 100);
    assert_near(gallery_draw(KILN_LAYER_OVER).count, 4 * light, 12);

    gallery_open(ARENA(WEATHER("{},{'at':'2s','rain':'100%','ease':'in'}", "")), SHOWN());
    assert_int_equal(rain_at(60), 25);
}

TEST(a_loop_comes_round_and_the_pace_stretches_it_unless_told_not_to) {
    gallery_open(ARENA(WEATHER(GATHERING, ",'loop':true")), SHOWN());
    assert_int_equal(rain_at(180 + 120), 50);
    gallery_open(ARENA(WEATHER(GATHERING, "")), SHOWN(.rules.pace = KILN_PACE_CALM));
    assert_int_equal(rain_at(180), 50);
    gallery_open(ARENA(WEATHER(GATHERING, ",'paced':false")), SHOWN(.rules.pace = KILN_PACE_CALM));
    assert_int_equal(rain_at(120), 50);
}

TEST(an_action_starts_its_time) {
    gallery_open(ARENA(WEATHER(GATHERING, ""), AT(300, "sky.start")), SHOWN());
    assert_int_equal(rain_at(299), 0);
    assert_int_equal(rain_at(300 + 120), 50);
}

TEST(dusk_is_warm_night_is_dark_and_neither_touches_the_fighters_layer) {
    gallery_open(ARENA(WEATHER("{},{'at':'1s','night':'45%'},{'at':'2s','night':'100%'}", ""),
                       WHITE("over"), WHITE("fighters")),
                 SHOWN());
    assert_int_equal(light_on(KILN_LAYER_OVER).b, 255);
    gallery_run_to(60);
    assert_true(light_on(KILN_LAYER_OVER).r > light_on(KILN_LAYER_OVER).b + 80);
    gallery_run_to(120);
    assert_true(light_on(KILN_LAYER_OVER).r < 100 && light_on(KILN_LAYER_OVER).b > 150);
    assert_int_equal(light_on(KILN_LAYER_FIGHTERS).r, 255);
}

TEST(a_map_that_is_locked_to_night_stays_just_that_dark) {
    const char *lock = BLOCK("map.look", "look", "'night':'90%'");
    gallery_open(ARENA(lock, WHITE("over")), SHOWN());
    int locked = light_on(KILN_LAYER_OVER).r;
    Blocks both = ARENA(lock, WEATHER("{},{'at':'1s','night':'100%'}", ""), WHITE("over"));
    gallery_open(both, SHOWN());
    assert_int_equal(light_on(KILN_LAYER_OVER).r, locked);
    gallery_run_to(90);
    assert_int_equal(light_on(KILN_LAYER_OVER).r, locked);
    assert_string_equal(gallery_problems(both), "no-effect");
}

TEST(each_strike_is_one_flash_and_no_two_come_within_three_quarters_of_a_second) {
    gallery_open(ARENA(WEATHER("{'night':'100%','lightning':'100%'}", ""), WHITE("over")), SHOWN());
    int before = 255;
    int last = 0;
    int flashes = 0;
    int strikes = 0;
    for (int tick = 1; tick <= 3600; tick++) {
        gallery_run_to(tick);
        int light = light_on(KILN_LAYER_OVER).r;
        if (light > before) {
            assert_true(tick - last >= 45);
            last = tick;
            flashes++;
        }
        before = light;
        strikes += gallery_signal("sky.strike");
    }
    assert_in_range(flashes, 24, 80);
    assert_in_range(strikes, flashes - 1, flashes);
}

TEST(keys_that_jump_cannot_flash_the_screen) {
    gallery_open(ARENA(WEATHER("{},{'at':'1t','night':'100%'},{'at':'2t'}", "")), SHOWN());
    gallery_run_to(2);
    assert_int_equal(gallery_signal("sky.night"), 5);
    assert_string_equal(
        gallery_problems(ARENA(WEATHER("{},{'at':'0.5s','fog':'50%'}", ",'loop':true"))),
        "out-of-range");
    assert_string_equal(gallery_problems(ARENA(WEATHER("{'at':'2s'},{'at':'1s'}", ""))),
                        "unsorted");
}

TEST(rain_leans_with_the_gust_which_a_mirror_turns_round) {
    for (int mirror = 0; mirror < 2; mirror++) {
        gallery_open(ARENA(WEATHER("{'rain':'50%','gust':'80%'}", "")),
                     SHOWN(.variant.mirror = mirror));
        Marks marks = gallery_draw(KILN_LAYER_OVER);
        KilnCapsule drop = marks.items[marks.count - 1].command->capsule;
        assert_true(drop.from.y < drop.to.y);
        assert_int_equal(drop.from.x < drop.to.x, mirror);
    }
}

TEST(everything_at_once_stays_within_its_cost_and_400_shapes_and_is_thinner_on_low) {
    int most[KILN_TIER_HIGH + 1] = {0};
    for (KilnTier tier = KILN_TIER_LOW; tier <= KILN_TIER_HIGH; tier++) {
        gallery_open(ARENA(""), ON_TIER(tier));
        int scenery = shapes();
        Gallery *gallery = gallery_open(ARENA(WEATHER(EVERYTHING, "")), ON_TIER(tier));
        for (int tick = 0; tick < 300; tick += 3) {
            gallery_run_to(tick);
            gallery->view.time = 0; // Holds the theme's clouds still, so that as many show.
            most[tier] = kiln_max(most[tier], shapes() - scenery);
        }
        assert_in_range(gallery->scene->document->nodes[3].shapes, most[tier], 400);
    }
    assert_in_range(most[KILN_TIER_LOW], 100, most[KILN_TIER_HIGH] / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_before_its_first_key_eases_between_and_holds_after_its_last),
        cmocka_unit_test(a_loop_comes_round_and_the_pace_stretches_it_unless_told_not_to),
        cmocka_unit_test(an_action_starts_its_time),
        cmocka_unit_test(dusk_is_warm_night_is_dark_and_neither_touches_the_fighters_layer),
        cmocka_unit_test(a_map_that_is_locked_to_night_stays_just_that_dark),
        cmocka_unit_test(
            each_strike_is_one_flash_and_no_two_come_within_three_quarters_of_a_second),
        cmocka_unit_test(keys_that_jump_cannot_flash_the_screen),
        cmocka_unit_test(rain_leans_with_the_gust_which_a_mirror_turns_round),
        cmocka_unit_test(
            everything_at_once_stays_within_its_cost_and_400_shapes_and_is_thinner_on_low),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
