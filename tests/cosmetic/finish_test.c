// What a cosmetic finishes its art and its weapon with: materials, and a premium skin's flourishes.
#include "mannequin.h"

#include "kiln/profile.h"

#include <math.h>

#define RED "#ff0000"
#define GREEN "#00ff00"
#define CLOTH(more) WORN("outfit") ART("'kind':'cloth'," more)
#define BAR(length) RIG("bar", "'kind':'box','size':['" length "','8cm'],'fill':'" GREEN "'")
#define LAYERS(list) BLOCK("mat.layers", "coat", "'layers':[" list "]")
#define LAYER(kind, colors, more) "{'kind':'" kind "','colors':" colors more "}"
#define BASE LAYER("base", "'" RED "'", "")
#define PATTERN(more) BLOCK("mat.pattern", "print", "'colors':['" RED "','" GREEN "']," more)
#define ANIMATE(kind, target, more) \
    BLOCK("mat.animate", "move", "'kind':'" kind "','target':'" target "','period':'1s'" more)
#define COATED(material) WORN("hat") DOT_ON("crown", "#ffffff", ",'material':" material)
#define PREMIUM(params) BLOCK("cos.premium", "extras", params)

// Materials. Each is on the dot.

static KilnGlaze glaze_after(int ticks) {
    mannequin_wait(ticks);
    assert_int_equal(mannequin_draw().count, 1); // No material adds a shape.
    return mannequin_glaze();
}

TEST(layers_go_on_from_the_bottom_up_and_low_has_the_first_two) {
    Blocks hat = ITEMS(COATED("'coat'") LAYERS(
        LAYER("gradient", "['#000000','#ff0000']", ",'angle':'0deg'") "," LAYER(
            "sheen", "'#ffffff'",
            ",'offset':'-50%','width':'20%','strength':'40%'") "," LAYER("outline", "'#402000'",
                                                                         "") "," LAYER("rim",
                                                                                       "'" GREEN
                                                                                       "'",
                                                                                       ",'angle':'"
                                                                                       "180deg'")));
    mannequin_wear_on(hat, KILN_TIER_MEDIUM);
    KilnGlaze glaze = glaze_after(0);
    const KilnWash *washes = glaze.washes;
    assert_int_equal(glaze.count, 4);
    assert_true(washes[0].kind == KILN_WASH_RAMP && washes[0].blend == KILN_BLEND_SHADE);
    assert_in_range(washes[0].colors[1].r, 127, 128);
    assert_at(washes[0].place.x_axis, 0.05, 0);
    assert_true(washes[1].kind == KILN_WASH_BAND && washes[1].blend == KILN_BLEND_SCREEN);
    assert_at(washes[1].place.origin, 0, -0.025);
    assert_at(washes[1].place.x_axis, 0, 0.01);
    assert_near(washes[1].strength, 0.4, 0.001);
    assert_true(washes[2].lines && !washes[0].lines && !washes[1].lines && !washes[3].lines);
    assert_at(washes[3].place.origin, -0.05, 0);

    mannequin_wear_on(hat, KILN_TIER_LOW);
    assert_int_equal(glaze_after(0).count, 2);

    mannequin_wear(ITEMS(COATED("'coat'") LAYERS(BASE "," LAYER(
        "emissive", "'" RED "'", "") "," LAYER("base", "'" RED "'", ",'blend':'multiply'"))));
    glaze = glaze_after(0);
    assert_int_equal(glaze.count, 3);
    assert_true(washes[0].kind == KILN_WASH_FLAT && washes[0].blend == KILN_BLEND_SHADE);
    assert_true(washes[1].blend == KILN_BLEND_ADD && washes[2].blend == KILN_BLEND_MULTIPLY);
}

TEST(a_pattern_has_its_place_among_layers_on_every_tier_and_keeps_to_a_bone) {
    Mannequin *wearer =
        mannequin_wear_on(ITEMS(COATED("['print','coat']") LAYERS(BASE "," BASE "," BASE) PATTERN(
                              "'kind':'camo','scale':'20cm','angle':'90deg','seed':7")),
                          KILN_TIER_LOW);
    KilnGlaze glaze = glaze_after(0);
    assert_int_equal(glaze.count, 3);
    assert_true(glaze.washes[0].pattern == KILN_PATTERN_CAMO && glaze.washes[0].seed == 7);
    assert_at(glaze.washes[0].place.x_axis, 0, 0.2);
    assert_int_equal(rgb_of(glaze.washes[0].colors[2]), 0x00ff00);

    mannequin_wear(ITEMS(CLOTH("'bones':'front-knee','material':'print'")
                             PATTERN("'kind':'flames','scale':'10cm'")));
    for (int turn = 0; turn < 2; turn++, mannequin_turn()) {
        KilnTransform cells = glaze_after(0).washes[0].place;
        assert_at(cells.origin, wearer->conduct.actor.facing * 0.2F, 0.9);
        assert_at(cells.y_axis, wearer->conduct.actor.facing * -0.1F, 0); // Up the thigh.
    }
}

TEST(a_scroll_slides_one_repeat_a_period_and_on_low_moves_every_second_tick) {
    Blocks hat = ITEMS(COATED("'print'") PATTERN("'kind':'dots','scale':'60cm'")
                           ANIMATE("scroll", "print", ",'angle':'90deg'"));
    Mannequin *wearer = mannequin_wear(hat);
    assert_at(glaze_after(15).washes[0].place.origin, 0, 0.15);
    wearer->lag = 0.5F;
    assert_at(glaze_after(60).washes[0].place.origin, 0, 0.745);
    mannequin_wear_on(hat, KILN_TIER_LOW);
    assert_at(glaze_after(14).washes[0].place.origin, 0, 0.14);
    assert_at(glaze_after(1).washes[0].place.origin, 0, 0.14);
    assert_at(glaze_after(1).washes[0].place.origin, 0, 0.16);
}

TEST(a_hue_goes_round_the_wheel_and_a_pulse_is_faint_with_no_flashes) {
    mannequin_wear(ITEMS(COATED("'coat'") LAYERS(BASE) ANIMATE("hue", "coat", "")));
    assert_int_equal(rgb_of(glaze_after(20).washes[0].colors[0]), 0x00ff00);
    assert_int_equal(rgb_of(glaze_after(20).washes[0].colors[0]), 0x0000ff);

    Mannequin *wearer =
        mannequin_wear(ITEMS(COATED("'coat'") LAYERS(BASE) ANIMATE("pulse", "coat", "")));
    assert_true(glaze_after(30).washes[0].colors[0].g > 180);
    wearer->no_flashes = true;
    assert_in_range(glaze_after(0).washes[0].colors[0].g, 1, 70);
    assert_int_equal(rgb_of(glaze_after(30).washes[0].colors[0]), 0xff0000);
}

TEST(an_animation_that_is_told_to_play_rests_until_then_and_finishes_its_go) {
    mannequin_wear(ITEMS(COATED("'coat'") LAYERS(BASE) ANIMATE("shimmer", "coat", "")
                             REACT("leap", "jump", ",'do':'move.play'")));
    assert_int_equal(glaze_after(100).count, 1);
    mannequin_do(KILN_DEED_JUMP);
    assert_true(glaze_after(14).washes[1].place.origin.x < -0.02F);
    assert_true(glaze_after(30).washes[1].place.origin.x > 0.02F);
    mannequin_do(KILN_DEED_JUMP);
    assert_int_equal(mannequin_signal(0, "move.playing"), 1);
    assert_int_equal(glaze_after(20).count, 1);
    assert_int_equal(mannequin_signal(0, "move.playing"), 0);
}

// cos.premium

// Its count is -1 when the game is left to draw its own.
static Marks flourish(Mannequin *wearer, KilnFlourishKind kind, const char *weapon) {
    kiln_draw_list_clear(&wearer->list);
    KilnFlourish wanted = {kind, weapon ? weapon_called(weapon) : NULL, {3, 1}, 0, 0.6F, 5};
    bool drawn = kiln_outfit_flourish(wearer->outfit, &wanted, &wearer->list);
    assert_true(drawn || wearer->list.count == 0);
    return drawn ? marks_in(&wearer->list, NULL) : (Marks){.count = -1};
}

TEST(a_premium_draws_what_it_has_for_its_own_weapon_and_leaves_the_rest) {
    Mannequin *wearer = mannequin_wear(ITEMS(SKIN("pistol") BAR("40cm") PREMIUM(
        "'film':'builtin:film/drip','icon':'bar','ammo':{'trail':'#00000000'}")));
    assert_true(mannequin_first_item(wearer)->premium);
    assert_string_equal(mannequin_first_item(wearer)->film, "builtin:film/drip");
    assert_int_equal(flourish(wearer, KILN_FLOURISH_SPARKS, "pistol").count, -1);
    assert_int_equal(flourish(wearer, KILN_FLOURISH_ICON, "smg").count, -1);
    assert_int_equal(flourish(wearer, KILN_FLOURISH_ICON, NULL).count, -1);
    KilnRect icon = bounds_of(flourish(wearer, KILN_FLOURISH_ICON, "pistol"));
    assert_at(icon.min, 2.5, 0.9);
    assert_at(icon.max, 3.5, 1.1);

    // However clear and dark its trail, a bullet has a bright core, and the length it was given.
    Marks bullet = flourish(wearer, KILN_FLOURISH_ROUND, "pistol");
    assert_true(bullet.count > 0);
    KilnColor core = bullet.items[bullet.count - 1].color;
    assert_true(core.a == 255 && core.g > 200);
    assert_near(bounds_of(bullet).min.x, 3 - 0.6, 0.07);
}

TEST(sprays_have_4_8_and_16_particles_in_their_colours_and_half_as_many_on_low) {
    Blocks skin = ITEMS(WORN("weapon") PREMIUM(
        "'impact':{'kind':'snow','colors':'" RED "'},'sparks':{'kind':'snow','colors':['" RED
        "','" GREEN "']},'burst':{'kind':'snow','colors':'" GREEN "','amount':'50%'}"));
    for (int low = 0; low < 2; low++) {
        Mannequin *wearer = mannequin_wear_on(skin, low ? KILN_TIER_LOW : KILN_TIER_HIGH);
        assert_int_equal(count_colored(flourish(wearer, KILN_FLOURISH_IMPACT, "smg"), 0xff0000),
                         4 >> low);
        assert_int_equal(count_colored(flourish(wearer, KILN_FLOURISH_SPARKS, "smg"), 0x00ff00),
                         4 >> low);
        assert_int_equal(count_colored(flourish(wearer, KILN_FLOURISH_BURST, "smg"), 0x00ff00),
                         8 >> low);
        assert_int_equal(flourish(wearer, KILN_FLOURISH_ROUND, "smg").count, -1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_go_on_from_the_bottom_up_and_low_has_the_first_two),
        cmocka_unit_test(a_pattern_has_its_place_among_layers_on_every_tier_and_keeps_to_a_bone),
        cmocka_unit_test(a_scroll_slides_one_repeat_a_period_and_on_low_moves_every_second_tick),
        cmocka_unit_test(a_hue_goes_round_the_wheel_and_a_pulse_is_faint_with_no_flashes),
        cmocka_unit_test(an_animation_that_is_told_to_play_rests_until_then_and_finishes_its_go),
        cmocka_unit_test(a_premium_draws_what_it_has_for_its_own_weapon_and_leaves_the_rest),
        cmocka_unit_test(sprays_have_4_8_and_16_particles_in_their_colours_and_half_as_many_on_low),
    };
    return cmocka_run_group_tests(tests, NULL, mannequin_close);
}
