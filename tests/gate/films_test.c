// The gate's checks of a film that only warn, and those that only a game can fail.
#include "support/content.h"

#include "brawl/brawl.h"
#include "gate/verdict.h"

#include <string.h>

#define MAP(width) \
    "{'doc': 'map', 'id': 'test.map', 'blocks': [{'b': 'map.frame', 'id': 'frame'}," \
    "{'b': 'map.art', 'id': 'art', 'p': {'theme': 'builtin:theme/dunes'}}," \
    "{'b': 'map.solid', 'id': 'ground', 'p': {'at': ['0m', '-1m'], 'size': ['" width "', '1m']}}," \
    "{'b': 'map.spawns', 'id': 'spawns', 'p': {'points': [['-1m', '0m'], ['1m', '0m']]}}]}"

#define UPPERCUT "{'b': 'film.take', 'id': 'take', 'p': {'like': 'builtin:take/uppercut'}}"

enum { SHORT_FILM = 30 };

#define STILL "{'at': 'start', 'pose': 'builtin:pose/stand'}"
#define SHORT \
    "{'b': 'film.take', 'id': 'take', 'p': {'length': '30t', 'killer': [" STILL \
    "], 'victim': [" STILL "]}}"

// The caller owns the stage's part of the report. Of the three arenas, only the first is wide.
static json_t *check(const KilnGame *game, const char *name, const char *blocks) {
    KilnArena memory = tool_arena();
    KilnEngine *engine = brawl_engine();
    KilnStageDesc narrow = {compile_text(engine, MAP("3m"), &memory), "test.map"};
    const Arena arenas[] = {{"wide", {compile_text(engine, MAP("20m"), &memory), "test.map"}},
                            {"perch", narrow},
                            {"post", narrow}};
    const char *film =
        kiln_arena_print(&memory, "{'doc': 'film', 'id': 'test.film', 'blocks': [%s]}", blocks);
    Gate gate = {game,      engine,       compile_text(engine, film, &memory),
                 .seed = 1, .fast = true, .arenas = {arenas, strcmp(name, "arenas") ? 1 : 3}};
    KilnPack *pack = NULL;
    assert_int_equal(kiln_pack_load(engine, gate.bytes, &pack, NULL), KILN_OK);
    gate.pack = pack;
    GateDesc desc = {gate_stages, (const char *[]){name, NULL}, "film.json", .threads = 1};
    json_t *report = gate_check(&gate, &desc).report;

    size_t index = 0;
    while (strcmp(gate_stages[index]->name, name) != 0) {
        index++;
    }
    json_t *stage = json_incref(json_array_get(json_object_get(report, "stages"), index));
    json_decref(report);
    kiln_pack_destroy(pack);
    kiln_engine_destroy(engine);
    kiln_arena_release(&memory);
    return stage;
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void expect(const KilnGame *game, const char *name, const char *blocks, const char *severity,
                   const char *code) {
    json_t *stage = check(game, name, blocks);
    const char *found = "nothing";
    size_t index;
    json_t *finding;
    json_array_foreach(json_object_get(stage, "findings"), index, finding) {
        found = strcmp(text_of(finding, "code"), code) == 0 ? text_of(finding, "severity") : found;
    }
    assert_string_equal(found, severity);
    json_decref(stage);
}

static void a_film_that_few_arenas_have_room_for_is_warned_of(void **state) {
    (void)state;
    json_t *stage = check(&brawl_game, "arenas", UPPERCUT);
    const json_t *finding = json_array_get(json_object_get(stage, "findings"), 0);
    assert_true(json_is_true(json_object_get(stage, "ok")));
    assert_string_equal(text_of(finding, "code"), "seldom-fits");
    assert_string_equal(text_of(finding, "message"), "the film fits in 1 of 3 arenas");
    const json_t *fits =
        json_object_get(json_object_get(json_object_get(stage, "metrics"), "test.film"), "fits");
    assert_string_equal(text_of(fits, "wide"), "fits");
    assert_string_not_equal(text_of(fits, "perch"), "fits");
    json_decref(stage);
}

static void a_game_without_films_has_the_stage_skipped(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.shows_films = false;
    json_t *stage = check(&game, "arenas", SHORT);
    assert_string_equal(text_of(stage, "skipped"), "Brawl has no films");
    json_decref(stage);
}

static void a_body_that_hangs_in_the_air_is_warned_of(void **state) {
    (void)state;
    expect(&brawl_game, "look",
           "{'b': 'film.take', 'id': 'take', 'p': {'length': '1.5s', 'killer': [" STILL
           "], 'victim': ["
           "{'at': 'start', 'lift': '1m'}, {'at': '1.3s', 'lift': '1m'}, {'at': 'end'}]}}",
           "warning", "body-floats");
}

static void a_blow_that_the_camera_misses_is_warned_of(void **state) {
    (void)state;
    expect(&brawl_game, "look",
           UPPERCUT ", {'b': 'camera', 'id': 'camera', 'p': {'shots': ["
                    "{'at': 'start', 'on': 'killer.back-heel', 'width': '1m'}]}}",
           "warning", "blow-unseen");
}

#define STAIN(y) \
    SHORT ", {'b': 'rig', 'id': 'art', 'p': {'depicts': 'blood', 'parts': [{'kind': 'circle'," \
          "'at': ['0m', '" y "'], 'radius': '0.3m', 'fill': '#b3122a'}]}}," \
          "{'b': 'film.prop', 'id': 'stain', 'p': {'look': 'art', 'path': {}, 'stays': '5s'}}"

static void blood_that_is_left_in_the_air_is_warned_of(void **state) {
    (void)state;
    expect(&brawl_game, "look", STAIN("2m"), "warning", "blood-in-air");
    expect(&brawl_game, "look", STAIN("0m"), "nothing", "blood-in-air");
}

static KilnView draw_without_hud(const KilnMatch *match, KilnShot shot, KilnDrawList *list) {
    shot.hud = false;
    return brawl_game.draw(match, shot, list);
}

static void a_game_that_keeps_its_screen_hidden_is_warned_of(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    expect(&game, "look", SHORT, "nothing", "no-hud");
    game.draw = draw_without_hud;
    expect(&game, "look", SHORT, "warning", "no-hud");
}

static KilnView draw_film_on(const KilnMatch *match, KilnShot shot, KilnDrawList *list) {
    KilnView view = brawl_game.draw(match, shot, list);
    kiln_draw_circle(list, (KilnPoint){0, 0}, 1, kiln_flat(kiln_rgb(0)));
    list->origins[list->count - 1] = (KilnOrigin){1, .film = true};
    return view;
}

static void a_game_that_draws_a_film_after_its_end_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.draw = draw_film_on;
    expect(&game, "look", SHORT, "error", "film-left-over");
}

static uint64_t hash_with_gore(const KilnMatch *match) {
    KilnObservation seen = {0};
    brawl_game.observe(match, &seen);
    return brawl_game.hash(match) + kiln_world_scene(seen.world)->document->variant.gore;
}

static void an_ending_that_depends_on_the_level_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.hash = hash_with_gore;
    expect(&game, "arenas", SHORT, "error", "ending-differs");
}

static void observe_nobody(const KilnMatch *match, KilnObservation *seen) {
    brawl_game.observe(match, seen);
    seen->player_count = 0;
}

static void a_killer_who_is_lost_in_the_hand_back_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.observe = observe_nobody;
    expect(&game, "arenas", SHORT, "error", "killer-lost");
}

static void step_until_film_ends(KilnMatch *match, const KilnInput *inputs) {
    if (brawl_game.report(match).film.tick < SHORT_FILM) {
        brawl_game.step(match, inputs);
    }
}

static void a_game_that_never_goes_on_is_refused(void **state) {
    (void)state;
    KilnGame game = brawl_game;
    game.step = step_until_film_ends;
    expect(&game, "arenas", SHORT, "error", "no-hand-back");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_film_that_few_arenas_have_room_for_is_warned_of),
        cmocka_unit_test(a_game_without_films_has_the_stage_skipped),
        cmocka_unit_test(a_body_that_hangs_in_the_air_is_warned_of),
        cmocka_unit_test(a_blow_that_the_camera_misses_is_warned_of),
        cmocka_unit_test(blood_that_is_left_in_the_air_is_warned_of),
        cmocka_unit_test(a_game_that_keeps_its_screen_hidden_is_warned_of),
        cmocka_unit_test(a_game_that_draws_a_film_after_its_end_is_refused),
        cmocka_unit_test(an_ending_that_depends_on_the_level_is_refused),
        cmocka_unit_test(a_killer_who_is_lost_in_the_hand_back_is_refused),
        cmocka_unit_test(a_game_that_never_goes_on_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
