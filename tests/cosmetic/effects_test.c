// What moves on a wearer: reactions, particles, ribbons and auras, and their quotas.
#include "mannequin.h"

#include <stdio.h>

#define STREAM(on, fill, more) EMITTER("dust", on, ",'count':24,'fill':'" fill "'" more)
#define RIBBON(id, on, colors, more) \
    BLOCK("cos.ribbon", id, "'on':'" on "','colors':" colors ",'widths':['20cm','20cm']" more)
#define AURA(layers, more) BLOCK("cos.aura", "glow", "'layers':[" layers "]" more)
#define LIGHT(kind, more) "{'kind':'" kind "','fill':'#ff8000'" more "}"
#define WHITE "'#ffffff'"

enum { RED = 0xff0000, GREEN = 0x00ff00, SECOND = KILN_TICK_RATE };

static char text[2048];
#define FORMAT(...) (snprintf(text, sizeof text, __VA_ARGS__), text)

// A flake of snow is one shape of its own colour.
static int flakes(uint32_t rgb) {
    return count_colored(mannequin_draw(), rgb);
}

static int most_flakes(uint32_t rgb) {
    int most = 0;
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        mannequin_wait(1);
        most = kiln_max(most, flakes(rgb));
    }
    return most;
}

// cos.react

TEST(a_reaction_answers_its_own_deed_and_no_other) {
    for (KilnDeed own = 0; own <= KILN_DEED_WIN; own++) {
        mannequin_wear(
            ITEMS(FORMAT(WORN("hat") REACT("it", "%s", ""), KilnDeed_choices[own].name)));
        for (KilnDeed deed = 0; deed <= KILN_DEED_WIN; deed++) {
            mannequin_do(deed);
            assert_int_equal(mannequin_signal(0, "it.fired"), deed == own);
            mannequin_wait(SECOND / 2);
        }
    }
}

TEST(a_reaction_fades_over_its_length_and_keeps_to_its_cooldown_and_its_most) {
    Mannequin *wearer = mannequin_wear(
        ITEMS(WORN("hat") REACT("it", "jump", ",'length':'20t','cooldown':'1s','most':2")));
    mannequin_do(KILN_DEED_JUMP);
    assert_int_equal(mannequin_signal(0, "it.level"), 100);
    mannequin_wait(15);
    assert_int_equal(mannequin_signal(0, "it.level"), 25);
    assert_true(mannequin_signal(0, "it.live") && !mannequin_signal(0, "it.fired"));
    mannequin_wait(5);
    assert_false(mannequin_signal(0, "it.live"));
    for (int tick = 21; tick < 3 * SECOND; tick++) {
        mannequin_do(KILN_DEED_JUMP);
        assert_int_equal(mannequin_signal(0, "it.count"), tick < SECOND ? 1 : 2);
    }
    kiln_outfit_restart(wearer->outfit, 0);
    mannequin_do(KILN_DEED_JUMP);
    assert_true(mannequin_signal(0, "it.fired"));
}

TEST(idleness_and_low_health_are_worked_out_from_the_wearer) {
    Mannequin *wearer = mannequin_wear(ITEMS(WORN("hat") REACT("bored", "idle", ",'after':'1s'")
                                                 REACT("hurt", "low-health", ",'below':30")));
    mannequin_wait(SECOND - 1);
    mannequin_run(1, 0.1F);
    mannequin_wait(SECOND - 1);
    assert_int_equal(mannequin_signal(0, "bored.count"), 0);
    mannequin_wait(SECOND + 1);
    assert_int_equal(mannequin_signal(0, "bored.count"), 2);

    // Each is a health, and the count after it. Being knocked out outright is not low health.
    static const int steps[][2] = {{30, 0}, {29, 1}, {5, 1}, {70, 1}, {10, 2}, {70, 2}, {0, 2}};
    for (size_t i = 0; i < KILN_COUNT(steps); i++) {
        wearer->conduct.health = steps[i][0];
        mannequin_wait(SECOND);
        assert_int_equal(mannequin_signal(0, "hurt.count"), steps[i][1]);
    }
}

TEST(on_low_a_whole_outfit_has_one_live_reaction) {
    for (KilnTier tier = KILN_TIER_LOW; tier <= KILN_TIER_MEDIUM; tier++) {
        mannequin_wear_on(ITEMS(WORN("hat") REACT("it", "jump", ",'length':'30t'"),
                                WORN("aura") REACT("it", "land", "")),
                          tier);
        mannequin_do(KILN_DEED_JUMP);
        for (int tick = 1; tick <= 30; tick++) {
            mannequin_do(KILN_DEED_LAND);
            assert_int_equal(mannequin_signal(1, "it.count"), tier > KILN_TIER_LOW || tick == 30);
        }
    }
}

TEST(a_reaction_is_heard_in_one_tick_briefly_and_only_while_its_item_shows) {
    Mannequin *wearer = mannequin_wear(
        ITEMS(SKIN("pistol"), WORN("weapon") CHIME REACT("it", "fire", ",'sound':'chime'"),
              WORN("win-dance") CHIME REACT("it", "fire", ",'sound':'chime'")));
    wearer->conduct.actor.weapon = weapon_called("pistol"); // Which the first skin has taken.
    mannequin_do(KILN_DEED_FIRE);
    assert_int_equal(mannequin_listen(wearer).count, 0);

    wearer->conduct.actor.weapon = weapon_called("smg");
    mannequin_wait(SECOND);
    mannequin_do(KILN_DEED_FIRE);
    KilnSoundList sounds = mannequin_listen(wearer);
    assert_int_equal(sounds.count, 1);
    assert_string_equal(sounds.items[0].clip->id, "chime");
    assert_near(sounds.items[0].volume, 0.35, 0.001);
    assert_true(sounds.items[0].length == 1 && sounds.items[0].duck == 0 && !sounds.items[0].loop);
    mannequin_wait(1);
    assert_int_equal(mannequin_listen(wearer).count, 0);
}

// cos.emitter

// They last for seven eighths of their life on average.
TEST(a_stream_keeps_up_its_flow_and_dies_away_when_its_wire_is_off) {
    Mannequin *wearer = mannequin_wear(ITEMS(WORN("aura") STREAM(
        "chest", "#ff0000", ",'life':'1s','flow':'50%','run':'!item.airborne'")));
    assert_in_range(most_flakes(RED), 10, 12);
    assert_int_equal(count_colored(mannequin_draw_at(KILN_DEPTH_WAKE), RED), flakes(RED));
    wearer->conduct.airborne = true;
    mannequin_wait(SECOND / 2);
    assert_in_range(flakes(RED), 2, 6);
    mannequin_wait(SECOND / 2 + 1);
    assert_int_equal(flakes(RED), 0);
}

TEST(a_burst_leaves_along_its_angle_and_stays_where_it_was_born) {
    Mannequin *wearer = mannequin_wear(
        ITEMS(WORN("aura") STREAM("chest", "#ff0000",
                                  ",'life':'1s','angle':'-90deg','spread':'0deg','speed':'200%',"
                                  "'front':true") REACT("it", "jump", ",'do':'dust.burst'")));
    for (int turn = 0; turn < 2; turn++, mannequin_turn()) {
        assert_int_equal(most_flakes(RED), 0);
        mannequin_do(KILN_DEED_JUMP);
        mannequin_wait(40);
        Marks marks = mannequin_draw_at(KILN_DEPTH_WEAPON);
        assert_int_equal(count_colored(marks, RED), 24);
        for (int i = 0; i < marks.count; i++) {
            assert_true(marks.items[i].centre.x * wearer->conduct.actor.facing > 0.1F);
        }
        mannequin_wait(21);
    }
    mannequin_do(KILN_DEED_JUMP);
    mannequin_run(30, 0.2F);
    assert_true(bounds_of(mannequin_draw()).max.x < 1);
}

TEST(an_item_emits_nothing_while_it_does_not_show) {
    Mannequin *wearer = mannequin_wear(
        ITEMS(WORN("win-dance") STREAM("chest", "#ff0000", "") RIBBON("tail", "chest", WHITE, "")));
    mannequin_run(SECOND, 0.1F);
    wearer->conduct.occasion = KILN_CELEBRATING;
    mannequin_run(3, 0.1F);
    assert_true(bounds_of(mannequin_draw()).min.x > 5.9F);
}

TEST(a_wearer_has_24_particles_among_all_their_emitters_and_8_on_low) {
    for (int low = 0; low < 2; low++) {
        Mannequin *wearer = mannequin_wear_on(ITEMS(WORN("hat") STREAM("crown", "#ff0000", "")
                                                        REACT("it", "jump", ",'do':'dust.burst'"),
                                                    WORN("aura") STREAM("chest", "#00ff00", "")),
                                              low ? KILN_TIER_LOW : KILN_TIER_HIGH);
        assert_int_equal(most_flakes(GREEN), low ? 4 : 12);
        mannequin_do(KILN_DEED_JUMP);
        assert_int_equal(most_flakes(RED), low ? 4 : 12);
        assert_int_equal(kiln_outfit_meter(wearer->outfit, KILN_FIGHTING, NULL).shapes,
                         low ? 3 * 8 : 3 * 24);
    }
}

TEST(a_block_that_its_tier_leaves_out_takes_none_of_a_quota) {
    mannequin_wear_on(ITEMS(WORN("hat") STREAM("crown", "#ff0000", ",'tier':'medium'"),
                            WORN("aura") STREAM("chest", "#00ff00", "")),
                      KILN_TIER_LOW);
    assert_int_equal(most_flakes(RED), 0);
    assert_int_equal(most_flakes(GREEN), 8);
}

// cos.ribbon

TEST(a_ribbon_runs_back_through_where_its_anchor_was_for_its_life) {
    for (int low = 0; low < 2; low++) {
        mannequin_wear_on(
            ITEMS(WORN("trail") RIBBON("tail", "hips", "['#ff0000','#00ff00']", ",'life':'32t'")),
            low ? KILN_TIER_LOW : KILN_TIER_HIGH);
        mannequin_wait(SECOND);
        assert_int_equal(mannequin_draw().count, 0);
        mannequin_run(SECOND, 0.1F);
        Marks bands = mannequin_draw_at(KILN_DEPTH_WAKE);
        assert_at(bounds_of(bands).min, 6 - 3.2, 0.8);
        assert_at(bounds_of(bands).max, 6, 1);
        assert_int_equal(shapes_in(bands), low ? 2 * 5 : 2 * 9);
        assert_true(rgb_of(bands.items[0].color) == RED && bands.items[0].color.a < 255);
        assert_true(bands.items[0].centre.y > bands.items[1].centre.y);

        mannequin_run(1, 10); // Through a portal.
        assert_int_equal(mannequin_draw().count, 0);
    }
}

TEST(a_ribbon_that_is_told_to_burst_is_paid_out_for_its_life_and_left_behind) {
    mannequin_wear(ITEMS(WORN("trail") RIBBON("tail", "hips", WHITE, ",'life':'20t'")
                             REACT("it", "jump", ",'do':'tail.burst'")));
    mannequin_run(30, 0.1F);
    assert_int_equal(mannequin_draw().count, 0);
    mannequin_do(KILN_DEED_JUMP);
    mannequin_run(10, 0.1F);
    assert_near(bounds_of(mannequin_draw()).min.x, 3, 0.11);
    mannequin_run(20, 0.1F);
    assert_near(bounds_of(mannequin_draw()).max.x, 5, 0.11);
    mannequin_run(11, 0.1F);
    assert_int_equal(mannequin_draw().count, 0);
}

TEST(a_wearer_has_two_ribbons_and_earlier_slots_have_them_first) {
    mannequin_wear(ITEMS(WORN("trail") RIBBON("tail", "feet", "'#00ff00'", ""),
                         WORN("kill-fx") RIBBON("tail", "hands", "'#ff0000'", "")));
    mannequin_run(SECOND, 0.1F);
    assert_int_equal(mannequin_draw().count, 2);
    assert_int_equal(flakes(RED), 2);
    assert_string_equal(mannequin_problems(WORN("trail") RIBBON("tail", "feet", WHITE, "")
                                               RIBBON("more", "hips", WHITE, "")),
                        "too-many");
}

// cos.aura

TEST(an_aura_is_translucent_and_behind_all_but_the_near_half_of_what_circles) {
    static const struct {
        const char *layer;
        uint32_t shapes;
        bool circles;
    } layers[] = {{LIGHT("shell", ""), 6, false},
                  {LIGHT("tongues", ",'count':5"), 10, false},
                  {LIGHT("ring", ""), 8, true},
                  {LIGHT("orbiters", ",'count':4"), 8, true}};
    for (size_t i = 0; i < KILN_COUNT(layers); i++) {
        Mannequin *wearer = mannequin_wear(
            ITEMS(FORMAT(WORN("aura") AURA("%s", ",'opacity':'50%%','show':'item.health > 0'"),
                         layers[i].layer)));
        mannequin_wait(7);
        uint32_t front = shapes_in(mannequin_draw_at(KILN_DEPTH_FRONT));
        uint32_t wake = shapes_in(mannequin_draw_at(KILN_DEPTH_WAKE));
        Marks marks = mannequin_draw();
        assert_int_equal(front + wake, shapes_in(marks));
        assert_int_equal(front, layers[i].circles ? wake : 0);
        assert_in_range(front + wake, 1, layers[i].shapes);
        assert_int_equal(kiln_outfit_meter(wearer->outfit, KILN_FIGHTING, NULL).shapes,
                         layers[i].shapes);
        for (int j = 0; j < marks.count; j++) {
            assert_true(marks.items[j].color.a <= 128);
        }
        wearer->conduct.health = 0;
        mannequin_wait(1);
        assert_int_equal(mannequin_draw().count, 0);
    }
}

TEST(a_ring_goes_round_its_anchor_and_shrinks_by_its_pulse) {
    mannequin_wear(ITEMS(WORN("aura") AURA(
        LIGHT("ring", ",'on':'crown','radius':'60cm','period':'1s','pulse':'50%'"), "")));
    KilnRect full = bounds_of(mannequin_draw());
    assert_at(kiln_point_lerp(full.min, full.max, 0.5F), 0, 1.88);
    assert_near(full.max.x, 0.6, 0.08);
    mannequin_wait(SECOND / 2);
    assert_near(bounds_of(mannequin_draw()).max.x, full.max.x - 0.3F, 0.01);
}

// The first takes 24 shapes. Of the 16 that are left, the second's first two layers take 14.
TEST(a_wearer_has_40_shapes_of_aura_and_past_that_the_last_layers_go) {
    Mannequin *wearer = mannequin_wear(ITEMS(
        WORN("aura") AURA(LIGHT("shell", "") "," LIGHT("ring", "") "," LIGHT("orbiters", ""), ""),
        WORN("kill-fx") AURA(LIGHT("orbiters", ",'count':12"), "")));
    mannequin_wait(1);
    assert_int_equal(shapes_in(mannequin_draw()), 38);
    assert_int_equal(kiln_outfit_meter(wearer->outfit, KILN_FIGHTING, NULL).shapes, 38);
}

// cos.filmrule

TEST(a_film_rule_says_what_of_an_item_shows_in_a_film) {
    static const struct {
        const char *rule;
        int art, particles, ribbons;
    } rules[] = {{"'mode':'show'", 1, 24, 1},   {"'particles':5", 1, 5, 1},
                 {"'mode':'still'", 1, 0, 0},   {"'mode':'hide'", 0, 0, 0},
                 {"'gore':'medium'", 1, 24, 1}, {"'gore':'low'", 0, 0, 0}};
    for (size_t i = 0; i < KILN_COUNT(rules); i++) {
        Mannequin *wearer = mannequin_wear(
            ITEMS(FORMAT(WORN("hat") DOT_ON("crown", "#0000ff", "") STREAM("crown", "#ff0000", "")
                             RIBBON("tail", "crown", "'#00ff00'", "")
                                 REACT("it", "fire", ",'do':'dust.burst'") FILM_RULE("%s"),
                         rules[i].rule)));
        for (int acting = 0; acting < 2; acting++) {
            wearer->conduct.occasion = acting ? KILN_ACTING : KILN_FIGHTING;
            mannequin_run(SECOND, 0.1F);
            mannequin_do(KILN_DEED_FIRE);
            mannequin_run(5, 0.1F);
            assert_int_equal(flakes(0x0000ff), acting ? rules[i].art : 1);
            assert_int_equal(flakes(RED), acting ? rules[i].particles : 24);
            assert_int_equal(flakes(GREEN), acting ? rules[i].ribbons : 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reaction_answers_its_own_deed_and_no_other),
        cmocka_unit_test(a_reaction_fades_over_its_length_and_keeps_to_its_cooldown_and_its_most),
        cmocka_unit_test(idleness_and_low_health_are_worked_out_from_the_wearer),
        cmocka_unit_test(on_low_a_whole_outfit_has_one_live_reaction),
        cmocka_unit_test(a_reaction_is_heard_in_one_tick_briefly_and_only_while_its_item_shows),
        cmocka_unit_test(a_stream_keeps_up_its_flow_and_dies_away_when_its_wire_is_off),
        cmocka_unit_test(a_burst_leaves_along_its_angle_and_stays_where_it_was_born),
        cmocka_unit_test(an_item_emits_nothing_while_it_does_not_show),
        cmocka_unit_test(a_wearer_has_24_particles_among_all_their_emitters_and_8_on_low),
        cmocka_unit_test(a_block_that_its_tier_leaves_out_takes_none_of_a_quota),
        cmocka_unit_test(a_ribbon_runs_back_through_where_its_anchor_was_for_its_life),
        cmocka_unit_test(a_ribbon_that_is_told_to_burst_is_paid_out_for_its_life_and_left_behind),
        cmocka_unit_test(a_wearer_has_two_ribbons_and_earlier_slots_have_them_first),
        cmocka_unit_test(an_aura_is_translucent_and_behind_all_but_the_near_half_of_what_circles),
        cmocka_unit_test(a_ring_goes_round_its_anchor_and_shrinks_by_its_pulse),
        cmocka_unit_test(a_wearer_has_40_shapes_of_aura_and_past_that_the_last_layers_go),
        cmocka_unit_test(a_film_rule_says_what_of_an_item_shows_in_a_film),
    };
    return cmocka_run_group_tests(tests, NULL, mannequin_close);
}
