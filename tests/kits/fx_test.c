#include "support/gallery.h"

#include <math.h>
#include <stdio.h>

// Each piece of confetti is one shape.
#define CONFETTI(more) BLOCK("fx", "fx", "'kind':'confetti','layer':'top'" more)
#define ONCE ",'trigger':true"

TEST(a_burst_comes_with_its_trigger_and_lasts_its_life) {
    gallery_open(ARENA(CONFETTI(",'count':30,'life':'2s','trigger':'game.time >= 1s'")), SHOWN());
    gallery_run_to(59);
    assert_int_equal(gallery_top().count, 0);
    gallery_run_to(60);
    assert_int_equal(gallery_top().count, 30);
    gallery_run_to(60 + 88);
    assert_int_equal(gallery_top().count, 30);
    assert_int_equal(gallery_signal("fx.value"), 30);
    gallery_run_to(60 + 120);
    assert_int_equal(gallery_top().count, 0);
}

TEST(an_action_bursts_it_and_it_then_does_not_stream) {
    gallery_open(ARENA(CONFETTI(",'flow':'50%'"), AT(30, "fx.burst")), SHOWN());
    gallery_run_to(30);
    assert_int_equal(gallery_top().count, 0);
    gallery_run_to(31);
    assert_int_equal(gallery_top().count, 12);
}

TEST(a_stream_keeps_about_its_count_alive_and_dies_away_when_stopped) {
    gallery_open(ARENA(CONFETTI(",'count':40,'life':'1s'"), AT(200, "fx.stop")), SHOWN());
    gallery_run_to(200);
    assert_in_range(gallery_top().count, 36, 44);
    gallery_run_to(230);
    assert_in_range(gallery_top().count, 12, 24);
    gallery_run_to(260);
    assert_int_equal(gallery_top().count, 0);
}

TEST(lower_tiers_emit_fewer_or_none) {
    static const int expected[] = {20, 35, 50};
    for (KilnTier tier = KILN_TIER_LOW; tier <= KILN_TIER_HIGH; tier++) {
        gallery_open(ARENA(CONFETTI(",'count':50" ONCE)), ON_TIER(tier));
        gallery_run_to(5);
        assert_int_equal(gallery_top().count, expected[tier]);
    }
    gallery_open(ARENA(CONFETTI(",'tier':'medium'")), ON_TIER(KILN_TIER_LOW));
    gallery_run_to(60);
    assert_int_equal(gallery_top().count, 0);
}

TEST(they_leave_at_its_angle_and_a_mirror_turns_that_round) {
    for (int mirror = 0; mirror < 2; mirror++) {
        gallery_open(ARENA(CONFETTI(",'at':" POINT(5, 4) ",'angle':'-90deg','spread':'0deg'" ONCE)),
                     SHOWN(.variant.mirror = mirror));
        gallery_run_to(10);
        Marks marks = gallery_top();
        assert_int_equal(marks.count, 24);
        for (int i = 0; i < marks.count; i++) {
            assert_true(marks.items[i].centre.x * (mirror ? -1 : 1) > 5.5F);
            assert_near(marks.items[i].centre.y, 4, 0.1);
        }
    }
}

// Rock is two shapes, a little above the point that meets the ground.
#define ROCK(more) \
    BLOCK("fx", "fx", \
          "'kind':'debris','layer':'top','count':1,'speed':'0%','life':'10s','at':" POINT(0, 4) \
              ONCE more)

TEST(what_drops_bounces_to_a_quarter_of_its_height_at_half_its_speed_and_rests) {
    gallery_open(ARENA(ROCK(",'bounce':'50%'")), SHOWN());
    float highest = 0;
    for (int tick = 45; tick < 120; tick++) {
        gallery_run_to(tick);
        highest = fmaxf(highest, gallery_top().items[0].centre.y);
    }
    assert_near(highest, 1, 0.12);
    gallery_run_to(240);
    Mark lying = gallery_top().items[0];
    float angle = lying.command->box.angle;
    assert_near(lying.centre.y, 0.07, 0.04);
    gallery_run_to(300);
    assert_near(gallery_top().items[0].centre.y, lying.centre.y, 0.001);
    assert_near(gallery_top().items[0].command->box.angle, angle, 0.001);
}

TEST(a_ledge_catches_what_drops_and_nothing_else) {
    gallery_open(ARENA(LEDGE("ledge", 0, 2, 4), ROCK(",'bounce':'0%'")), SHOWN());
    gallery_run_to(120);
    assert_near(gallery_top().items[0].centre.y, 2.07, 0.04);
    gallery_open(ARENA(LEDGE("ledge", 0, 2, 4), ROCK("")), SHOWN());
    gallery_run_to(120);
    assert_true(gallery_top().items[0].centre.y < -10);
}

TEST(a_carried_stream_leaves_a_trail) {
    gallery_open(ARENA(BLOCK("map.traverse", "lift",
                             "'kind':'lift','dwell':'0s','period':'8s','stops':[" POINT(
                                 0, 9) "," POINT(20, 9) "]"),
                       CONFETTI(",'on':'lift','speed':'0%','life':'2s'")),
                 SHOWN());
    gallery_run_to(120);
    Marks marks = gallery_top();
    assert_true(marks.items[0].centre.x < 3);
    assert_near(marks.items[marks.count - 1].centre.x, 10, 1);
}

static float widest_over_narrowest(void) {
    gallery_run_to(5);
    Marks marks = gallery_top();
    float least = INFINITY;
    float most = 0;
    for (int i = 0; i < marks.count; i++) {
        least = fminf(least, marks.items[i].command->box.half_size.x);
        most = fmaxf(most, marks.items[i].command->box.half_size.x);
    }
    return most / least;
}

TEST(a_variance_makes_each_particle_of_one_burst_differ) {
    gallery_open(ARENA(CONFETTI(",'count':80" ONCE)), SHOWN());
    assert_true(widest_over_narrowest() < 1.6F);
    gallery_open(ARENA(CONFETTI(",'count':80" ONCE),
                       BLOCK("variance", "mix", "'target':'fx.size','range':'80%'")),
                 SHOWN());
    assert_true(widest_over_narrowest() > 4);
}

TEST(every_kind_takes_its_fill_and_keeps_within_its_cost_at_its_extremes) {
    static const char *const kinds[] = {"dust",     "sparks", "debris", "coins",  "leaves",
                                        "confetti", "snow",   "shards", "flakes", "smoke",
                                        "fire",     "glow",   "steam",  "ink"};
    for (size_t kind = 0; kind < KILN_COUNT(kinds); kind++) {
        char block[512];
        snprintf(block, sizeof block,
                 BLOCK("fx", "fx",
                       "'kind':'%s','layer':'top','count':80,'speed':'500%%','life':'15s','fill':'#"
                       "0000ff','bounce':'90%%','run':true,'trigger':'beat.out','at':" POINT(1000,
                                                                                             1000)),
                 kinds[kind]);
        gallery_open(ARENA(block, BLOCK("logic.timer", "beat", "'time':'5s','repeat':true")),
                     SHOWN());
        gallery_run_to(910);
        Marks marks = gallery_top();
        assert_in_range(marks.count, 150, 6 * 80);
        assert_true(marks.items[0].color.b > marks.items[0].color.r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_comes_with_its_trigger_and_lasts_its_life),
        cmocka_unit_test(an_action_bursts_it_and_it_then_does_not_stream),
        cmocka_unit_test(a_stream_keeps_about_its_count_alive_and_dies_away_when_stopped),
        cmocka_unit_test(lower_tiers_emit_fewer_or_none),
        cmocka_unit_test(they_leave_at_its_angle_and_a_mirror_turns_that_round),
        cmocka_unit_test(what_drops_bounces_to_a_quarter_of_its_height_at_half_its_speed_and_rests),
        cmocka_unit_test(a_ledge_catches_what_drops_and_nothing_else),
        cmocka_unit_test(a_carried_stream_leaves_a_trail),
        cmocka_unit_test(a_variance_makes_each_particle_of_one_burst_differ),
        cmocka_unit_test(every_kind_takes_its_fill_and_keeps_within_its_cost_at_its_extremes),
    };
    return cmocka_run_group_tests(tests, NULL, gallery_close);
}
