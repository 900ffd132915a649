// Watching a match: what each check lets pass, what it finds, and whom it blames.
#include "support/ring.h"

#include "brawl/brawl.h"
#include "gate/look/watch.h"

// A bare sky, which is quick to draw.
#define PLAIN \
    BLOCK("map.theme", "bare", ""), BLOCK("map.art", "art", "'theme':'bare','scatter':'0%'")
#define BOX(id, x, y, width, height, more) \
    BLOCK("shape", id, "'kind':'box','at':" POINT(x, y) ",'size':" POINT(width, height) more)
#define CLOSE_UP(x) \
    BLOCK("map.camrule", "close", \
          "'ease':'0.2s','frame':{'at':" POINT(x, -1) ",'size':" POINT(8, 4.5) "}")

enum { SECOND = KILN_TICK_RATE };

static KilnArena arena;

// One idle fighter, who stands at (-20, 0).
static LookReport watch_game(const KilnGame *game, Blocks blocks, KilnTicks ticks) {
    kiln_arena_release(&arena);
    KilnMatch *match = ring_open(blocks, ALONE(.drawn = true));
    Watch *watch = watch_start(&(WatchDesc){game, match->stage->scene, &arena, 12}, NULL);
    assert_non_null(watch);
    for (KilnTicks tick = 0; tick <= ticks; tick++) {
        watch_tick(watch, match);
        ring_hold(IDLE, 1);
    }
    LookReport report;
    assert_int_equal(watch_finish(watch, &report, NULL), KILN_OK);
    return report;
}

static LookReport watch_for(KilnTicks ticks, Blocks blocks) {
    return watch_game(&brawl_game, blocks, ticks);
}

static LookFault only_fault(LookReport report, const char *code, const char *block) {
    assert_int_equal(report.fault_count, 1);
    assert_string_equal(report.faults->code, code);
    assert_string_equal(report.faults->node ? report.faults->node->id : "none", block);
    return report.faults[0];
}

// The fighter's red has an Oklab of (0.664, 0.208, 0.082), and white of (1, 0, 0): 0.40 apart.
TEST(contrast_is_the_distance_from_the_body_to_the_scenery) {
    LookReport report =
        watch_for(2 * SECOND, ARENA(PLAIN, BOX("wall", -20, 1, 6, 6, ",'layer':'trim'")));
    assert_int_equal(report.fault_count, 0);
    assert_near(report.contrast[SIGHT_TYPICAL], 0.40, 0.01);
}

// The arena is 80 m wide, so the fighter stands a quarter of the way across the frame.
TEST(art_in_front_hides_a_player_after_two_seconds_unless_it_is_sheer) {
    Blocks hoarding = ARENA(PLAIN, BOX("hoarding", -20, 1, 4, 4, ",'layer':'over'"),
                            BOX("elsewhere", 0, 1, 4, 4, ",'layer':'top'"));
    LookFault fault = only_fault(watch_for(3 * SECOND, hoarding), "hidden-player", "hoarding");
    assert_int_equal(fault.tick, 2 * SECOND);
    assert_near((fault.mark.min.x + fault.mark.max.x) / 2, 0.25, 0.002);

    Blocks veil = ARENA(PLAIN, BOX("veil", -20, 1, 4, 4, ",'layer':'over','alpha':'50%'"));
    assert_int_equal(watch_for(3 * SECOND, veil).hidden, 0);
}

TEST(a_camera_rule_may_look_away_for_less_than_three_seconds) {
    LookReport brief = watch_for(3 * SECOND, ARENA(PLAIN, CLOSE_UP(0)));
    assert_int_equal(brief.fault_count, 0);
    assert_true(brief.out_of_view > 2 * SECOND);
    only_fault(watch_for(4 * SECOND, ARENA(PLAIN, CLOSE_UP(0))), "out-of-view", "close");
}

#define PEBBLE BLOCK("rig", "pebble", "'parts':[{'kind':'circle','radius':'0.2m'}]")
#define UNSEEN \
    BLOCK("map.solid", "unseen", "'at':" POINT(0, 2) ",'size':" POINT(50, 1) ",'look':'pebble'")
#define ON_UNSEEN SPAWNS(POINT(-20, 3), POINT(20, 3), "")

TEST(other_art_may_stand_for_the_ground_but_a_backdrop_does_not) {
    Blocks drawn = MAP(GROUND, ON_UNSEEN, PLAIN, PEBBLE, UNSEEN, BOX("beam", 0, 2.5, 50, 1, ""));
    assert_int_equal(watch_for(SECOND, drawn).fault_count, 0);
    Blocks backed = MAP(GROUND, ON_UNSEEN, PLAIN, PEBBLE, UNSEEN, BOX("wall", 0, 4, 50, 8, ""));
    only_fault(watch_for(SECOND, backed), "floating", "unseen");
}

static void observe_lower(const KilnMatch *match, KilnObservation *observation) {
    brawl_game.observe(match, observation);
    observation->players[0].at.y -= KILN_MILLI(1200);
    observation->players[0].ground = 0;
}

TEST(a_player_in_a_still_solid_is_the_fault_of_the_game) {
    KilnGame game = brawl_game;
    game.observe = observe_lower;
    assert_true(only_fault(watch_game(&game, ARENA(PLAIN), SECOND), "sunk", "ground").warning);
}

static void observe_in_the_lift(const KilnMatch *match, KilnObservation *observation) {
    brawl_game.observe(match, observation);
    observation->players[0].at = kiln_vec2_add(kiln_vec2((KilnPoint){0, 6}), //
                                               observation->movers[0].now.offset);
    observation->players[0].ground = 0;
}

// In a second the lift has moved further than its own width.
TEST(a_player_in_a_moving_solid_is_the_fault_of_the_map) {
    KilnGame game = brawl_game;
    game.observe = observe_in_the_lift;
    Blocks lift = ARENA(PLAIN, BLOCK("map.mover", "lift",
                                     "'kind':'solid','speed':'4m/s','ease':'linear','size':" POINT(
                                         2, 3) ",'points':[" POINT(0, 8) "," POINT(12, 8) "]"));
    assert_false(only_fault(watch_game(&game, lift, SECOND), "inside-solid", "lift").warning);
}

static KilnRoundReport report_short_rounds(const KilnMatch *match) {
    KilnRoundReport report = brawl_game.report(match);
    report.ticks %= SECOND;
    return report;
}

TEST(particles_that_a_game_carries_into_a_new_round_are_a_warning) {
    KilnGame game = brawl_game;
    game.report = report_short_rounds;
    Blocks fountain = ARENA(PLAIN, BLOCK("fx", "coins", "'kind':'coins','at':" POINT(0, 4)));
    assert_true(
        only_fault(watch_game(&game, fountain, SECOND), "carried-particles", "coins").warning);
}

TEST(a_stream_of_long_lived_particles_is_not_left_over) {
    Blocks motes = ARENA(
        PLAIN, BLOCK("fx", "motes", "'kind':'glow','count':1,'life':'15s','at':" POINT(0, 4)));
    assert_int_equal(watch_for(26 * SECOND, motes).fault_count, 0);
}

#define STROBE(target, steps, period) \
    BLOCK("driver", "strobe", \
          "'kind':'steps','repeat':0,'target':'" target "','steps':" steps ",'period':'" period \
          "'")

TEST(glances_find_a_strobe_of_any_rate_and_blame_what_changes) {
    Blocks fast =
        ARENA(PLAIN, BOX("sign", 0, 14, 30, 14, ",'fill':'#000000'"),
              BOX("frame-of-sign", 0, 14, 8, 4, ""), STROBE("sign.opacity", "['0%','100%']", "1t"));
    only_fault(watch_for(2 * SECOND, fast), "flashing", "sign");
    Blocks lights =
        ARENA(PLAIN, BLOCK("map.look", "lights", ""), STROBE("lights.dim", "['0%','80%']", "6t"));
    only_fault(watch_for(2 * SECOND, lights), "flashing", "lights");
}

static int finish(void **state) {
    kiln_arena_release(&arena);
    return ring_close(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contrast_is_the_distance_from_the_body_to_the_scenery),
        cmocka_unit_test(art_in_front_hides_a_player_after_two_seconds_unless_it_is_sheer),
        cmocka_unit_test(a_camera_rule_may_look_away_for_less_than_three_seconds),
        cmocka_unit_test(other_art_may_stand_for_the_ground_but_a_backdrop_does_not),
        cmocka_unit_test(a_player_in_a_still_solid_is_the_fault_of_the_game),
        cmocka_unit_test(a_player_in_a_moving_solid_is_the_fault_of_the_map),
        cmocka_unit_test(particles_that_a_game_carries_into_a_new_round_are_a_warning),
        cmocka_unit_test(a_stream_of_long_lived_particles_is_not_left_over),
        cmocka_unit_test(glances_find_a_strobe_of_any_rate_and_blame_what_changes),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
