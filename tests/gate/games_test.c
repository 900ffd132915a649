// The gate with games that are not as Brawl is: ones that lack a part, and ones that break a rule.
#include "support/content.h"

#include "brawl/brawl.h"
#include "gate/verdict.h"

#include <string.h>

static const char *const map =
    "{'doc': 'map', 'id': 'test.map', 'blocks': ["
    "{'b': 'map.frame', 'id': 'frame', 'p': {'players': {'min': 2, 'max': 2}}},"
    "{'b': 'map.solid', 'id': 'ground', 'p': {'at': ['0m', '-1m'], 'size': ['20m', '1m']}},"
    "{'b': 'map.spawns', 'id': 'spawns', 'p': {'points': [['-5m', '0m'], ['5m', '0m']]}},"
    "{'b': 'map.saw', 'id': 'saw', 'p': {'at': ['0m', '0.5m']}}]}";

static const char *const hat =
    "{'doc': 'cosmetic', 'id': 'test.hat', 'blocks': ["
    "{'b': 'cos.item', 'id': 'item', 'p': {'slot': 'hat'}},"
    "{'b': 'cos.emitter', 'id': 'snow', 'p': {'preset': 'snow', 'on': 'crown'}}]}";

// The caller owns the stage's part of the report.
static json_t *check_text(const KilnGame *game, const char *name, const char *text) {
    KilnArena arena = tool_arena();
    KilnEngine *engine = brawl_engine();
    Gate gate = {game, engine, compile_text(engine, text, &arena), .seed = 1, .fast = true};
    gate.arenas = (Arenas){&(Arena){"test", {compile_text(engine, map, &arena), "test.map"}}, 1};
    KilnPack *pack = NULL;
    assert_int_equal(kiln_pack_load(engine, gate.bytes, &pack, NULL), KILN_OK);
    gate.pack = pack;
    GateDesc desc = {gate_stages, (const char *[]){name, NULL}, "map.json", .threads = 1};
    json_t *report = gate_check(&gate, &desc).report;

    size_t index = 0;
    while (strcmp(gate_stages[index]->name, name) != 0) {
        index++;
    }
    json_t *stage = json_incref(json_array_get(json_object_get(report, "stages"), index));
    json_decref(report);
    kiln_pack_destroy(pack);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    return stage;
}

static json_t *check(const KilnGame *game, const char *name) {
    return check_text(game, name, map);
}

static void expect_refusal(const KilnGame *game, const char *name, const char *code) {
    json_t *stage = check(game, name);
    const json_t *finding = json_array_get(json_object_get(stage, "findings"), 0);
    assert_true(json_is_false(json_object_get(stage, "ok")));
    assert_string_equal(json_string_value(json_object_get(finding, "code")), code);
    json_decref(stage);
}

static void a_stage_that_lacks_a_part_of_the_game_is_skipped(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.bot = NULL;
    json_t *stage = check(&game, "fairness");
    assert_string_equal(json_string_value(json_object_get(stage, "skipped")), "Brawl has no bots");
    json_decref(stage);
}

static KilnStatus start_with_hazards(const KilnStage *stage, const KilnMatchDesc *desc,
                                     KilnMatch **match, KilnError *error) {
    KilnMatchDesc changed = *desc;
    changed.rules.no_hazards = false;
    return brawl_game.match_start(stage, &changed, match, error);
}

static void harm_with_hazards_off_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.match_start = start_with_hazards;
    expect_refusal(&game, "coverage", "harm-with-hazards-off");
}

static KilnStatus open_at_extreme(const KilnStageDesc *desc, KilnStage **stage, KilnError *error) {
    KilnStageDesc changed = *desc;
    changed.variant.gore = KILN_GORE_EXTREME;
    return brawl_game.stage_open(&changed, stage, error);
}

static void a_game_that_bleeds_at_low_gore_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.stage_open = open_at_extreme;
    expect_refusal(&game, "gore", "blood-colour");
}

// Each gore level has a stage of its own.
static KilnStatus start_by_stage(const KilnStage *stage, const KilnMatchDesc *desc,
                                 KilnMatch **match, KilnError *error) {
    KilnMatchDesc changed = *desc;
    changed.seed = (uintptr_t)stage;
    return brawl_game.match_start(stage, &changed, match, error);
}

static void a_match_that_depends_on_gore_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.match_start = start_by_stage;
    expect_refusal(&game, "gore", "gore-changes-match");
}

static KilnStatus never_start(const KilnStage *stage, const KilnMatchDesc *desc, KilnMatch **match,
                              KilnError *error) {
    (void)stage;
    (void)desc;
    *match = NULL;
    return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the match");
}

static void work_that_cannot_be_done_refuses_the_pack(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.match_start = never_start;
    expect_refusal(&game, "fairness", "not-checked");
}

static size_t huge_state(const KilnMatch *match) {
    return brawl_game.state_size(match) + 65536;
}

static void state_over_its_budget_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.state_size = huge_state;
    expect_refusal(&game, "cost", "state-over-budget");
}

static uint64_t vain_hash(const KilnMatch *match) {
    KilnObservation seen = {0};
    brawl_game.observe(match, &seen);
    return brawl_game.hash(match) + (seen.outfits[1] != NULL);
}

static void a_match_that_depends_on_what_is_worn_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.hash = vain_hash;
    game.builtin_count = 0;
    json_t *stage = check_text(&game, "determinism", hat);
    const json_t *finding = json_array_get(json_object_get(stage, "findings"), 0);
    assert_string_equal(json_string_value(json_object_get(finding, "code")), "wear-changes-match");
    json_decref(stage);
}

static void a_game_that_dresses_nobody_skips_advantage_only_for_cosmetics(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.dress = NULL;
    json_t *worn = check_text(&game, "advantage", hat);
    json_t *played = check(&game, "advantage");
    assert_string_equal(json_string_value(json_object_get(worn, "skipped")),
                        "Brawl has no cosmetics");
    assert_null(json_object_get(played, "skipped"));
    json_decref(worn);
    json_decref(played);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stage_that_lacks_a_part_of_the_game_is_skipped),
        cmocka_unit_test(harm_with_hazards_off_is_refused),
        cmocka_unit_test(a_game_that_bleeds_at_low_gore_is_refused),
        cmocka_unit_test(a_match_that_depends_on_gore_is_refused),
        cmocka_unit_test(work_that_cannot_be_done_refuses_the_pack),
        cmocka_unit_test(state_over_its_budget_is_refused),
        cmocka_unit_test(a_match_that_depends_on_what_is_worn_is_refused),
        cmocka_unit_test(a_game_that_dresses_nobody_skips_advantage_only_for_cosmetics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
