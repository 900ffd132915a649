#include "support/gallery.h"

// A grey bar, from x = -4 to 4 and y = 4 to 5.
#define BAR \
    BLOCK( \
        "shape", "bar", \
        "'kind':'box','layer':'top','fill':'#808080','size':" POINT(8, 1) ",'at':" POINT(0, 4.5))
#define LOOK(more) BLOCK("look", "look", "'on':'bar'" more)
#define ON_GROUND(id, more) BLOCK("look", id, "'on':'ground'" more)

static KilnColor finished(Blocks blocks) {
    gallery_open(blocks, SHOWN());
    assert_int_equal(gallery_top().count, 1);
    return gallery_top().items[0].color;
}

TEST(a_tint_takes_grey_to_its_colour_by_its_strength) {
    KilnColor full = finished(ARENA(BAR, LOOK(",'tint':'#ff0000','strength':'100%'")));
    assert_near(full.r, 255, 2);
    assert_near(full.g, 0, 2);
    assert_near(finished(ARENA(BAR, LOOK(",'tint':'#ff0000'"))).g, 64, 2);
}

TEST(gold_is_yellow_frost_is_pale_blue_and_char_is_dark) {
    KilnColor gold = finished(ARENA(BAR, LOOK(",'gold':'100%'")));
    assert_true(gold.r > 220 && gold.g > 160 && gold.b < 80);
    KilnColor frost = finished(ARENA(BAR, LOOK(",'frost':'100%'")));
    assert_true(frost.b > 230 && frost.r > 150 && frost.r < frost.g);
    KilnColor burnt = finished(ARENA(BAR, LOOK(",'char':'100%'")));
    assert_true(burnt.r < 64 && burnt.g < 64 && burnt.b < 64);
}

TEST(actions_apply_and_remove_it_over_its_ease) {
    gallery_open(ARENA(BAR, LOOK(",'opacity':'20%','ease':'1s'"), AT(10, "look.start"),
                       AT(100, "look.stop")),
                 SHOWN());
    gallery_run_to(10);
    assert_near(gallery_top().items[0].opacity, 1, 0.001);
    gallery_run_to(40);
    assert_near(gallery_top().items[0].opacity, 0.6, 0.001);
    gallery_run_to(100);
    assert_near(gallery_top().items[0].opacity, 0.2, 0.001);
    gallery_run_to(160);
    assert_near(gallery_top().items[0].opacity, 1, 0.001);
}

TEST(the_back_light_the_outline_and_the_rim_lie_behind_it_in_that_order) {
    gallery_open(
        ARENA(BAR, LOOK(",'back':'#0000ff','outline':'#ff0000','rim':'#00ff00','stroke':'10cm'")),
        SHOWN());
    Marks marks = gallery_top();
    assert_int_equal(marks.count, 1 + 8 + 1 + 1);
    assert_true(marks.items[0].color.b == 255 && marks.items[0].bounds.max.x > 4.5F);
    for (int i = 1; i <= 8; i++) {
        assert_int_equal(marks.items[i].color.r, 255);
        assert_near(kiln_point_length(kiln_point_offset(marks.items[i].centre, 0, -4.5F)), 0.1,
                    0.001);
    }
    assert_true(marks.items[9].color.g == 255 && marks.items[9].centre.x < 0 &&
                marks.items[9].centre.y > 4.5F);
    assert_int_equal(marks.items[10].color.r, 128);
}

TEST(a_finish_spreads_from_its_point_until_it_covers_all) {
    gallery_open(ARENA(BAR, LOOK(",'char':'100%','ease':'2s','from':" POINT(-4, 0))), SHOWN());
    gallery_run_to(60);
    Marks marks = gallery_top();
    Mark last = marks.items[marks.count - 1];
    assert_true(!marks.items[0].clipped && marks.items[0].color.r == 128);
    assert_true(last.clipped && last.color.r < 64 && last.clip.min.x < -4);
    assert_near(last.clip.max.x, 0, 0.5);
    gallery_run_to(120);
    marks = gallery_top();
    assert_true(marks.count == 1 && !marks.items[0].clipped && marks.items[0].color.r < 64);
}

TEST(a_glint_crosses_from_left_to_right) {
    gallery_open(ARENA(BAR, LOOK(",'gloss':'100%'")), SHOWN());
    gallery_run_to(20);
    Mark glint = gallery_top().items[2];
    assert_true(glint.clipped && glint.color.r > 180 && glint.clip.max.x < 0);
    gallery_run_to(55);
    assert_true(gallery_top().items[2].clip.min.x > 0);
}

TEST(it_hides_and_shows_art_even_when_it_is_shed) {
    Blocks map = ARENA(
        BLOCK("rig", "bar",
              "'anchor':'world','layer':'top','parts':[{'kind':'circle','radius':'1m'}]"),
        LOOK(",'visible':false,'outline':'#000000'"), AT(10, "look.show"), AT(50, "look.hide"));
    for (uint32_t budget = 0; budget < 2; budget++) {
        gallery_open(map, SHOWN(.budget = budget));
        assert_int_equal(gallery_top().count, 0);
        gallery_run_to(50);
        assert_int_equal(gallery_top().count, budget ? 1 : 9);
        gallery_run_to(68);
        assert_int_equal(gallery_top().count, 0);
    }
}

TEST(it_may_not_hide_what_is_solid) {
    assert_string_equal(gallery_problems(ARENA(ON_GROUND("a", ",'visible':'game.time < 5s'"))),
                        "hides-sim");
    assert_string_equal(gallery_problems(ARENA(ON_GROUND("a", ""), AT(5, "a.hide"))), "hides-sim");
    assert_string_equal(gallery_problems(ARENA(ON_GROUND("a", ",'opacity':'49%'"))), "hides-sim");
    assert_string_equal(gallery_problems(ARENA(ON_GROUND("a", ",'opacity':'60%'"),
                                               ON_GROUND("b", ",'opacity':'60%'"))),
                        "hides-sim");
    gallery_open(ARENA(ON_GROUND("a", ",'opacity':{'expr':'time / 100s','else':'0%'}")), SHOWN());
    assert_near(gallery_draw(KILN_LAYER_SOLIDS).items[0].opacity, 0.5, 0.001);
}

static int reddest(void) {
    gallery_run_to(70);
    Marks marks = gallery_draw(KILN_LAYER_FIGHTERS);
    int most = 0;
    for (int i = 0; i < marks.count; i++) {
        most = kiln_max(most, marks.items[i].color.r - marks.items[i].color.g);
    }
    return most;
}

#define SPIKES BLOCK("map.spikes", "spikes", "'trigger':true,'at':" POINT(0, 0))
#define BURNT(id) BLOCK("look", id, "'on':'spikes','char':'100%'")

TEST(a_hazard_keeps_half_of_its_red_however_many_looks_it_has) {
    gallery_open(ARENA(SPIKES), SHOWN());
    int plain = reddest();
    gallery_open(ARENA(SPIKES, BURNT("a")), SHOWN());
    assert_near(reddest(), plain / 2.0, 10);
    gallery_open(ARENA(SPIKES, BURNT("a"), BURNT("b"), BURNT("c")), SHOWN());
    assert_true(reddest() >= plain / 2);
}

TEST(what_would_do_nothing_or_cost_too_much_is_refused) {
    assert_string_equal(gallery_problems(ARENA(BAR, LOOK(",'gold':'9%','strength':'80%'"))),
                        "no-effect");
    assert_string_equal(gallery_problems(ARENA(BAR, LOOK(",'gold':'9%','stroke':'2cm'"))),
                        "no-effect");
    assert_string_equal(gallery_problems(ARENA(BAR, LOOK(",'from':" POINT(0, 0)))), "no-effect");
    assert_string_equal(
        gallery_problems(ARENA(BLOCK("shape.lib", "bar", "'part':'star'"), LOOK(",'gold':'9%'"))),
        "no-effect");
    assert_string_equal(gallery_problems(ARENA(BAR, LOOK(""))), "no-effect");
    assert_string_equal(gallery_problems(ARENA(ON_GROUND("a", ",'rim':'#ffffff'"),
                                               ON_GROUND("b", ",'gloss':'10%'"))),
                        "too-costly");
    assert_string_equal(
        gallery_problems(ARENA(SPIKES, BURNT("a"), BURNT("b"), BURNT("c"), BURNT("d"), BURNT("e"))),
        "too-many");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tint_takes_grey_to_its_colour_by_its_strength),
        cmocka_unit_test(gold_is_yellow_frost_is_pale_blue_and_char_is_dark),
        cmocka_unit_test(actions_apply_and_remove_it_over_its_ease),
        cmocka_unit_test(the_back_light_the_outline_and_the_rim_lie_behind_it_in_that_order),
        cmocka_unit_test(a_finish_spreads_from_its_point_until_it_covers_all),
        cmocka_unit_test(a_glint_crosses_from_left_to_right),
        cmocka_unit_test(it_hides_and_shows_art_even_when_it_is_shed),
        cmocka_unit_test(it_may_not_hide_what_is_solid),
        cmocka_unit_test(a_hazard_keeps_half_of_its_red_however_many_looks_it_has),
        cmocka_unit_test(what_would_do_nothing_or_cost_too_much_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
