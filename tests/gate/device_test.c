// A device run is judged from the times that its clock gives, and from its hashes.
#include "support/content.h"

#include "brawl/brawl.h"
#include "gate/exact/device.h"
#include "gate/play.h"

// The first frame, and then a hundred, so that a percentile is a count of frames.
enum { TICKS = 101 };

// Frames take `usual` milliseconds, but for the first and a run of slow ones on the medium tier.
typedef struct Script {
    double first, usual, slow;
    int slow_from, slow_count; // In ticks.
    double now;
    int shown;
} Script;

static KilnArena arena;
static KilnStageDesc stage_desc;
static Scenario scenario;
static DeviceRun run;

static double read_clock(void *context) {
    return ((Script *)context)->now;
}

static KilnStatus show(void *context, const KilnDrawList *list, KilnError *error) {
    (void)error;
    Script *script = context;
    assert_true(list->count > 0);
    int tick = script->shown % TICKS + 1;
    bool slow = script->shown / TICKS == KILN_TIER_MEDIUM && tick >= script->slow_from &&
                tick < script->slow_from + script->slow_count;
    script->now += (tick == 1 ? script->first : slow ? script->slow : script->usual) / 1000;
    script->shown++;
    return KILN_OK;
}

static void forget(void *context) {
    assert_int_equal(((Script *)context)->shown % TICKS, 0);
}

static int record(void **state) {
    (void)state;
    arena = tool_arena();
    KilnEngine *engine = brawl_engine();
    stage_desc = (KilnStageDesc){
        compile_text(engine,
                     "{'doc':'map','id':'yard','blocks':[{'b':'map.frame','id':'frame'},"
                     "{'b':'map.solid','id':'ground','p':{'at':['0m','-1m'],'size':['20m','1m']}},"
                     "{'b':'map.spawns','id':'spawns','p':{'points':[['-5m','0m'],['5m','0m']]}}]}",
                     &arena),
        "yard", KILN_USUAL_VARIANT};
    kiln_engine_destroy(engine);

    scenario = (Scenario){{KILN_USUAL_VARIANT, {2, .seed = 1}}, hash_trail_begin(TICKS, &arena)};
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    assert_int_equal(brawl_game.stage_open(&stage_desc, &stage, NULL), KILN_OK);
    assert_int_equal(brawl_game.match_start(stage, &scenario.run.match, &match, NULL), KILN_OK);
    while (scenario.trail.count < TICKS) {
        play_tick(&brawl_game, match, 2);
        hash_trail_add(&scenario.trail, brawl_game.hash(match));
    }
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
    run = (DeviceRun){&brawl_game, .maps = json_array(), .findings = json_array()};
    return 0;
}

static int release(void **state) {
    (void)state;
    json_decref(run.maps);
    json_decref(run.findings);
    kiln_arena_release(&arena);
    return 0;
}

// Gives the findings as "CODE TIER TICK", each followed by a semicolon.
static const char *play(Script script) {
    json_array_clear(run.maps);
    json_array_clear(run.findings);
    run.screen = (Screen){{640, 360}, read_clock, show, forget, &script};
    assert_int_equal(device_play(&run, stage_desc.id, stage_desc, &scenario, NULL), KILN_OK);
    assert_int_equal(script.shown, 3 * TICKS);
    const char *found = "";
    for (size_t i = 0; i < json_array_size(run.findings); i++) {
        const char *code;
        const char *tier;
        int tick;
        assert_int_equal(json_unpack(json_array_get(run.findings, i), "{ss ss si}", "code", &code,
                                     "tier", &tier, "tick", &tick),
                         0);
        found = kiln_arena_print(&arena, "%s%s %s %d;", found, code, tier, tick);
    }
    return found;
}

static double time_at(const char *tier, const char *name) {
    const char *pointer = kiln_arena_print(&arena, "/0/tiers/%s/%s", tier, name);
    return json_real_value(pointer_get(run.maps, pointer, &arena));
}

TEST(times_at_the_limits_pass_and_are_recorded_for_each_tier) {
    assert_string_equal(play((Script){80, 16.7, 33, 40, 5}), "");
    assert_near(time_at("medium", "first"), 80, 1e-4);
    assert_near(time_at("medium", "p50"), 16.7, 1e-4);
    assert_near(time_at("medium", "p95"), 16.7, 1e-4);
    assert_near(time_at("medium", "worst"), 33, 1e-4);
    assert_near(time_at("high", "worst"), 16.7, 1e-4);
}

TEST(six_slow_frames_in_a_hundred_are_too_many) {
    assert_string_equal(play((Script){5, 5, 16.8, 40, 6}), "device-too-slow medium 40;");
    assert_near(time_at("medium", "p50"), 5, 1e-4);
    assert_near(time_at("medium", "p95"), 16.8, 1e-4);
}

TEST(one_hitch_is_refused_by_its_tick) {
    assert_string_equal(play((Script){5, 5, 33.1, 77, 1}), "device-too-slow medium 77;");
}

TEST(the_first_tick_whose_hash_differs_is_named) {
    scenario.trail.ticks[59 * SCENARIO_DIGITS] ^= 1;
    scenario.trail.ticks[80 * SCENARIO_DIGITS] ^= 1;
    assert_string_equal(play((Script){5, 5}),
                        "device-differs low 60;device-differs medium 60;device-differs high 60;");
}

TEST(a_difference_in_digits_that_are_not_kept_is_still_found) {
    scenario.trail.whole ^= 1;
    assert_mentions(play((Script){5, 5}), "device-differs low 101;");
}

TEST(a_run_replaces_the_last_of_its_name_and_the_report_follows_it) {
    json_t *report = json_pack("{sb s[{sb}]}", "ok", true, "stages", "ok", true);
    device_attach(report, "phone", json_pack("{s[{}]}", "findings"));
    device_attach(report, "tablet", json_pack("{s[]}", "findings"));
    assert_true(json_is_false(json_object_get(report, "ok")));

    device_attach(report, "phone", json_pack("{s[]}", "findings"));
    assert_true(json_is_true(json_object_get(report, "ok")));
    assert_int_equal(json_array_size(json_object_get(report, "devices")), 2);

    json_object_set_new(pointer_get(report, "/stages/0", &arena), "ok", json_false());
    assert_true(json_is_true(
        json_object_get(device_attach(report, "phone", json_pack("{s[]}", "findings")), "ok")));
    assert_true(json_is_false(json_object_get(report, "ok")));
    json_decref(report);
}

#define RECORDED(test) cmocka_unit_test_setup_teardown(test, record, release)

int main(void) {
    const struct CMUnitTest tests[] = {
        RECORDED(times_at_the_limits_pass_and_are_recorded_for_each_tier),
        RECORDED(six_slow_frames_in_a_hundred_are_too_many),
        RECORDED(one_hitch_is_refused_by_its_tick),
        RECORDED(the_first_tick_whose_hash_differs_is_named),
        RECORDED(a_difference_in_digits_that_are_not_kept_is_still_found),
        RECORDED(a_run_replaces_the_last_of_its_name_and_the_report_follows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
