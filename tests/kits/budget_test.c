#include "support/gallery.h"

#define MATCH \
    LEDGE("ledge", 0, 2, 4), BLOCK("map.spikes", "spikes", "'at':" POINT(6, 0)), \
        BLOCK("map.prop", "crate", "'at':" POINT(-6, 0))

// Listed in no order of shedding. Their costs are 1, 60, 9, 120 and whatever the rain's is.
#define LOOKS \
    BLOCK("shape", "moon", "'kind':'circle','radius':'1m','layer':'top'"), \
        BLOCK("fx", "first", "'kind':'confetti','count':10,'layer':'top','bounce':'50%'"), \
        BLOCK("look", "halo", "'on':'moon','outline':'#000000','back':'#ffffff'"), \
        BLOCK("fx", "second", "'kind':'confetti','count':20,'layer':'top'"), \
        BLOCK("map.weather", "rain", "'keys':[{'rain':'50%','night':'100%','lightning':'100%'}]"), \
        BLOCK("text", "word", "'text':'HI','layer':'trim','number':'game.alive'")

static KilnMeter meter_at(uint32_t budget) {
    Gallery *gallery = gallery_open(ARENA(MATCH, LOOKS), SHOWN(.budget = budget));
    gallery_run_to(30);
    return kiln_scenery_meter(gallery->scenery, gallery->world);
}

TEST(within_its_budget_a_frame_loses_nothing) {
    KilnMeter meter = meter_at(0);
    assert_int_equal(meter.budget, kiln_tier_budget(KILN_TIER_HIGH));
    assert_int_equal(meter.shapes, meter.wanted);
    assert_int_equal(meter_at(meter.wanted).shed_count, 0);
}

TEST(particles_go_first_then_weather_and_finishes_then_decoration_and_the_last_listed_first) {
    static const char *const order[] = {"second", "first", "rain", "halo", "moon"};
    static const uint32_t costs[] = {120, 60, 0, 9, 1};
    uint32_t shapes = meter_at(0).shapes;
    for (uint32_t i = 0; i < KILN_COUNT(order); i++) {
        KilnMeter meter = meter_at(shapes - 1);
        assert_int_equal(meter.shed_count, i + 1);
        assert_string_equal(meter.shed[i]->id, order[i]);
        assert_int_equal(shapes - meter.shapes, costs[i] ? costs[i] : meter.shed[i]->shapes);
        shapes = meter.shapes;
    }
    assert_int_equal(meter_at(1).shapes, shapes);
}

TEST(what_is_shed_is_not_drawn_and_what_is_simulated_always_is) {
    int counts[KILN_LAYER_COUNT];
    gallery_open(ARENA(MATCH, BLOCK("text", "word", "'text':'HI','layer':'trim'")), SHOWN());
    gallery_run_to(30);
    for (int layer = 0; layer < KILN_LAYER_COUNT; layer++) {
        counts[layer] = gallery_draw((KilnLayer)layer).count;
    }
    KilnMeter meter = meter_at(1);
    for (int layer = 0; layer < KILN_LAYER_COUNT; layer++) {
        assert_int_equal(gallery_draw((KilnLayer)layer).count, counts[layer]);
    }
    for (uint32_t i = 0; i < meter.shed_count; i++) {
        assert_true(meter.shed[i]->look);
    }
    assert_true(gallery_draw(KILN_LAYER_SKY).items[0].color.b < 160); // It is still night.
}

TEST(an_emitter_costs_nothing_while_it_has_no_particles) {
    Gallery *gallery = gallery_open(
        ARENA(
            BLOCK("fx", "fx", "'kind':'dust','count':10,'life':'1s','trigger':'game.time >= 1s'")),
        SHOWN());
    uint32_t idle = kiln_scenery_meter(gallery->scenery, gallery->world).wanted;
    gallery_run_to(60);
    assert_int_equal(kiln_scenery_meter(gallery->scenery, gallery->world).wanted, idle + 60);
    gallery_run_to(120);
    assert_int_equal(kiln_scenery_meter(gallery->scenery, gallery->world).wanted, idle);
}

static uint64_t hash_of(Blocks blocks, bool drawn) {
    KilnMatch *match = ring_open(blocks, (KilnMatchDesc){.players = 4, .seed = 7, .drawn = drawn});
    ring_play(900);
    uint64_t hash = brawl_game.hash(match);
    ring_close(NULL);
    return hash;
}

TEST(the_match_is_the_same_with_and_without_every_look_block) {
    Blocks dressed = ARENA(
        LOOKS,
        BLOCK("look", "gilding", "'on':'spikes','gold':'100%','run':'spikes.state == active'"),
        BLOCK("shape.lib", "gear", "'part':'gear','anchor':'block','on':'ledge'"),
        BLOCK("palette.set", "colors",
              "'slots':{'a':'#ffffff'},'seasons':{'winter':{'a':'#000000'}}"),
        BLOCK("map.camrule", "lead", "'lead':'1s'"),
        BLOCK("map.ambience", "thunder",
              "'kind':'once','clip':'builtin:sound/thunder','trigger':'rain.strike'"),
        MATCH);
    uint64_t plain = hash_of(ARENA(MATCH), false);
    assert_int_equal(hash_of(dressed, true), plain);
    assert_int_equal(hash_of(dressed, false), plain);
}

TEST(a_look_blocks_signal_cannot_reach_the_match) {
    assert_string_equal(
        gallery_problems(ARENA(
            LOOKS, BLOCK("map.spikes", "spikes", "'trigger':'rain.strike','at':" POINT(6, 0)))),
        "look-reaches-sim");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(within_its_budget_a_frame_loses_nothing),
        cmocka_unit_test(
            particles_go_first_then_weather_and_finishes_then_decoration_and_the_last_listed_first),
        cmocka_unit_test(what_is_shed_is_not_drawn_and_what_is_simulated_always_is),
        cmocka_unit_test(an_emitter_costs_nothing_while_it_has_no_particles),
        cmocka_unit_test(the_match_is_the_same_with_and_without_every_look_block),
        cmocka_unit_test(a_look_blocks_signal_cannot_reach_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
