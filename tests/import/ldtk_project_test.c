// Finding a level in an LDtk project, and refusing a project that is damaged or too large.
#include "ldtk_fixture.h"

#include <string.h>

static const LevelOptions NO_OPTIONS = {0};

// Each level here is told by the area of its walls.
static const char *room(const char *name, size_t walls, const char *entities) {
    return level_text(name,
                      LAYERS({"Walls", repeated("1", walls)}, {"Things", .entities = entities}));
}

static const char *write_rooms(const char *rest) {
    return write_project(LAYERS({"Walls"}, {"Things"}), rest);
}

static double area_of(const char *path, const char *level) {
    return level_area(import_file(path, (LevelOptions){.level = level}));
}

static const char PLAYER[] = ENTITY("Player", 50, 50, 10, 10, "");

TEST(the_first_level_with_a_player_is_chosen_and_the_others_are_listed) {
    const char *path = write_rooms(format("'levels': [%s, %s, %s]", room("Menu", 1, ""),
                                          room("Cave", 2, PLAYER), room("Peak", 3, PLAYER)));
    const Level *level = import_file(path, NO_OPTIONS);
    assert_string_equal(level->name, "Cave");
    assert_near(level_area(level), 2, 0.001);
    assert_true(has_choice(level, "level", "Cave: it is the first with a player"));
    assert_int_equal(skipped_count(level, "other levels", "(Menu, Peak)"), 2);
    assert_near(area_of(path, "Menu"), 1, 0.001);

    path = write_rooms(format("'levels': [%s, %s]", room("Menu", 1, ""), room("Cave", 2, "")));
    assert_near(area_of(path, NULL), 1, 0.001);
}

TEST(a_misspelt_level_gets_what_was_meant_or_the_list) {
    const char *path =
        write_rooms(format("'levels': [%s, %s]", room("Cavern", 1, ""), room("Peak", 2, "")));
    const Diagnostic *error =
        refuse_file(path, (LevelOptions){.level = "cavren"}, "unknown-level", "cavren");
    assert_string_equal(error->hint, "Did you mean \"Cavern\"?");
    error = refuse_file(path, (LevelOptions){.level = "Swamp"}, "unknown-level", "Swamp");
    assert_string_equal(error->hint, "The levels are: \"Cavern\", \"Peak\".");
}

TEST(a_world_tells_levels_of_one_name_apart) {
    const char *path =
        write_rooms(format("'levels': [], 'worlds': [{'identifier': 'Over', 'levels': [%s]},"
                           "{'identifier': 'Under', 'levels': [%s, %s]}]",
                           room("Start", 1, ""), room("Start", 2, ""), room("Deep", 3, "")));
    assert_string_equal(import_file(path, NO_OPTIONS)->name, "Over/Start");
    assert_near(area_of(path, "Under/Start"), 2, 0.001);
    assert_near(area_of(path, "Deep"), 3, 0.001);
    const Diagnostic *error =
        refuse_file(path, (LevelOptions){.level = "Start"}, "ambiguous-level", "2 levels");
    assert_non_null(strstr(error->hint, "\"Over/Start\", \"Under/Start\""));
}

static const char *listed(const char *name, const char *file) {
    return format("{'identifier': '%s', 'layerInstances': null, 'externalRelPath': '%s'}", name,
                  file);
}

TEST(levels_may_be_in_files_of_their_own) {
    write_text("game/Menu.ldtkl", room("Menu", 1, ""));
    const char *cave =
        write_text("game/Cave.ldtkl", format("\xef\xbb\xbf%s", room("Cave", 2, PLAYER)));
    write_text("game/Torn.ldtkl", "{\n'pxHei': 'tall', 'layerInstances': []}");
    const char *path =
        write_rooms(format("'levels': [%s, %s, %s, %s, %s]", listed("Menu", "game/Menu.ldtkl"),
                           listed("Lost", "game/Lost.ldtkl"), listed("Cave", "game\\\\Cave.ldtkl"),
                           listed("Torn", "game/Torn.ldtkl"), listed("Folder", "game")));
    assert_near(area_of(path, NULL), 2, 0.001);
    assert_near(area_of(path, "Menu"), 1, 0.001);

    const Diagnostic *error =
        refuse_file(path, (LevelOptions){.level = "Lost"}, "missing-file", "game/Lost.ldtkl");
    assert_string_equal(error->path, "/levels/1/externalRelPath");
    refuse_file(path, (LevelOptions){.level = "Folder"}, "missing-file", "not a plain file");
    error = refuse_file(path, (LevelOptions){.level = "Torn"}, "bad-value", "pxHei");
    assert_non_null(strstr(error->file, "game/Torn.ldtkl"));
    assert_int_equal(error->line, 2);
    assert_int_equal(error->column, 10);

    error = refuse_file(cave, NO_OPTIONS, "not-ldtk", "one level");
    assert_non_null(strstr(error->hint, "--level Cave"));
}

TEST(the_first_level_is_read_again_after_a_search_that_finds_no_player) {
    write_text("game/A.ldtkl", room("A", 1, ""));
    write_text("game/B.ldtkl", room("B", 2, ""));
    const char *path = write_rooms(
        format("'levels': [%s, %s]", listed("A", "game/A.ldtkl"), listed("B", "game/B.ldtkl")));
    assert_near(area_of(path, NULL), 1, 0.001);
}

static const Diagnostic *refuse_text(const char *text, const char *code, const char *words) {
    return refuse_file(write_text("game.ldtk", text), NO_OPTIONS, code, words);
}

TEST(what_is_not_a_project_is_named) {
    refuse_text(" \n", "not-ldtk", "empty");
    refuse_text("[['", "not-ldtk", "does not start");
    refuse_text("{}", "not-ldtk", "not an LDtk project");
    refuse_text("{'defs': {}, 'levels': []}", "no-levels", "no levels");
    refuse_text("{'defs': {},}", "trailing-comma", "comma");
    refuse_text("// Mine\n{'defs': {}}", "comment", "comments");
    assert_non_null(strstr(refuse_text(TMX(""), "not-ldtk", "JSON")->hint, "import tiled"));
    assert_non_null(
        strstr(refuse_text(TMJ("'tilesets': []"), "not-ldtk", "LDtk")->hint, "import tiled"));
    refuse_file(write_level(LAYERS({"Walls", "..."})), NO_OPTIONS, "no-solids",
                "\"Only\" is empty");
}

static const Diagnostic *refuse_layer(const char *fields, const char *code, const char *words) {
    const char *levels = format("'levels': [{'identifier': 'A', 'pxHei': 10, 'layerInstances': ["
                                "{'__identifier': 'Walls', %s}]}]",
                                fields);
    return refuse_file(write_rooms(levels), NO_OPTIONS, code, words);
}

#define LAYER(type) "'layerDefUid': 0, '__gridSize': 10, '__type': '" type "'"
#define GRID LAYER("IntGrid") ", '__cWid': 2, '__cHei': 1"

TEST(damage_is_reported_at_its_place) {
    assert_string_equal(
        refuse_layer(GRID ", 'intGridCsv': [1, -1]", "bad-value", "whole number")->path,
        "/levels/0/layerInstances/0/intGridCsv/1");
    refuse_layer(GRID ", 'intGridCsv': [1, 'x']", "bad-value", "whole number");
    refuse_layer(GRID ", 'intGridCsv': [1, 1, 1]", "bad-value", "2 by 1 cells, but has 3");
    refuse_layer(GRID ", 'intGrid': [{'coordId': 0, 'v': 0}]", "missing-key", "intGridCsv");
    refuse_layer("'layerDefUid': 0, '__gridSize': 0", "bad-value", "__gridSize");
    refuse_layer("'layerDefUid': 7, '__gridSize': 10", "bad-value", "uid 7");
    refuse_layer(LAYER("Voxels"), "bad-value", "__type");
    refuse_layer(LAYER("Tiles") ", 'gridTiles': [{'t': 1, 'px': [0]}]", "bad-value", "two numbers");
    refuse_layer(LAYER("Entities") ", 'entityInstances': [3]", "bad-value", "must be an object");
}

TEST(a_refusal_past_a_limit_names_it) {
    refuse_file(write_level(LAYERS({"Walls", "1", .offset_x = 10000})), NO_OPTIONS, "too-far",
                "950 m");
    const char *chequers = format("%s%s", repeated(",1,0", 100), repeated(",0,1", 100));
    refuse_layer(format(LAYER("IntGrid") ", '__cWid': 200, '__cHei': 200, 'intGridCsv': [%s]",
                        repeated(chequers, 100) + 1),
                 "too-large", "8000 solids");
    refuse_layer(format(LAYER("Tiles") ", 'gridTiles': [%snull]", repeated("null,", 5000000)),
                 "too-large", "5000000 cells");
    refuse_text(format("{'defs': {}, 'levels': [%s{}]}", repeated("{},", 4096)), "too-large",
                "4096 levels");
    refuse_text(format("{'defs': [%s", repeated("{},", 4000000)), "too-large", "4000000 objects");
    refuse_text(format("{'defs': %s%s}", repeated("[", 70), repeated("]", 70)), "too-deep", "64");
    refuse_file(write_level(LAYERS({repeated("a", 1025), "1"})), NO_OPTIONS, "too-large",
                "1024 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_level_with_a_player_is_chosen_and_the_others_are_listed),
        cmocka_unit_test(a_misspelt_level_gets_what_was_meant_or_the_list),
        cmocka_unit_test(a_world_tells_levels_of_one_name_apart),
        cmocka_unit_test(levels_may_be_in_files_of_their_own),
        cmocka_unit_test(the_first_level_is_read_again_after_a_search_that_finds_no_player),
        cmocka_unit_test(what_is_not_a_project_is_named),
        cmocka_unit_test(damage_is_reported_at_its_place),
        cmocka_unit_test(a_refusal_past_a_limit_names_it),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
