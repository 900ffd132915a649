// What the values, tiles and entities of an LDtk level become, and where they end up.
#include "ldtk_fixture.h"

static const LevelOptions NO_OPTIONS = {0};

TEST(values_mean_what_their_identifiers_say_in_any_order) {
    const Level *level = import_layers(
        LAYERS({"Collisions", "33.2./...2./45.26/11111",
                VALUE(3, "one_way") "," VALUE(1, "walls") "," VALUE(2, "Ladder") "," VALUE(
                    4, "water") "," VALUE(5, "spikes") "," VALUE(6, "exit_door")}));
    assert_int_equal(level->solid_count, 2);
    assert_true(has_block(level, 0, 6000, 5000, 7000));
    assert_true(has_ledge(level, 0, 9000, 2000, 10000));
    assert_int_equal(level->ladder_count, 1);
    assert_box(level->ladders[0], 3000, 7000, 4000, 10000);
    assert_int_equal(skipped_count(level, "Collisions", "(water, spikes)"), 2);
    assert_int_equal(skipped_count(level, "Collisions", "(exit_door)"), 1);
    assert_true(has_choice(level, "solid layer", "Collisions: \"one_way\", \"walls\""));
}

TEST(a_group_speaks_for_its_values) {
    const Level *level = import_layers(
        LAYERS({"Grid", "1.2.3.4",
                "{'value': 1, 'identifier': 'basalt', 'groupUid': 1},"
                "{'value': 2, 'identifier': 'wall', 'groupUid': 2},"
                "{'value': 3, 'identifier': 'ladder', 'groupUid': 1},"
                "{'value': 4, 'identifier': null, 'groupUid': 0}",
                .definition = ", 'intGridValuesGroups': [{'uid': 1, 'identifier': 'walls'},"
                              "{'uid': 2, 'identifier': 'background'}]"}));
    assert_near(level_area(level), 1, 0.001);
    assert_true(has_block(level, 0, 9000, 1000, 10000));
    assert_int_equal(level->ladder_count, 1);
    assert_int_equal(skipped_count(level, "Grid", "scenery (wall)"), 1);
    assert_int_equal(skipped_count(level, "Grid", "anything else (4)"), 1);
}

TEST(a_layer_speaks_for_values_with_no_name) {
    const Level *level = import_layers(LAYERS({"Collision", "12"}, {"Ladders", "..1"},
                                              {"Lava", "...1"}, {"JumpThrough", "....1"}));
    assert_int_equal(level->solid_count, 2);
    assert_true(has_block(level, 0, 9000, 2000, 10000));
    assert_true(has_ledge(level, 4000, 9000, 5000, 10000));
    assert_box(level->ladders[0], 2000, 9000, 3000, 10000);
    assert_int_equal(skipped_count(level, "Lava", "hazard"), 1);
}

TEST(materials_are_ground_unless_another_layer_is) {
    Layer biome = {"Biome", ".123", VALUE(1, "dirt") "," VALUE(2, "Stones") "," VALUE(3, "fog")};
    assert_true(has_block(import_layers(LAYERS(biome)), 1000, 9000, 3000, 10000));
    assert_near(level_area(import_layers(LAYERS(biome, ROCK))), 1, 0.001);

    Layer mixed = {"Main", "12", VALUE(1, "wall") "," VALUE(2, "dirt")};
    assert_near(level_area(import_layers(LAYERS(mixed))), 2, 0.001);
}

TEST(walls_in_scenery_or_parallax_are_not_solid) {
    const Level *level = import_layers(
        LAYERS(ROCK, {"Background", ".1", VALUE(1, "wall")},
               {"Far", "..1", VALUE(1, "wall"), .definition = ", 'parallaxFactorX': 0.5"}));
    assert_near(level_area(level), 1, 0.001);
    assert_int_equal(skipped_count(level, "Background", "scenery"), 1);
    assert_int_equal(skipped_count(level, "Far", "parallax"), 1);
}

TEST(a_lone_value_or_tile_layer_is_the_ground) {
    const Level *level = import_layers(LAYERS({"IntGrid", "112", VALUE(2, "ladder")}));
    assert_true(has_block(level, 0, 9000, 2000, 10000));
    assert_true(has_choice(level, "solid layer", "only IntGrid value"));

    level = import_layers(LAYERS({"Tiles", .tiles = TILE(4, 1, 2) "," TILE(5, 2, 2)},
                                 {"Bg", .tiles = TILE(4, 5, 5)}));
    assert_int_equal(level->solid_count, 1);
    assert_true(has_block(level, 1000, 7000, 3000, 8000));
}

TEST(values_that_nothing_explains_are_listed_for_solid) {
    const char *path = write_level(
        LAYERS({"Grid", "1.2.3", VALUE(1, "red") "," VALUE(3, "platform") "," VALUE(4, "unused")},
               {"Things", .entities = ENTITY("Wall", 50, 50, 10, 10, "")}));
    const Diagnostic *error = refuse_file(path, NO_OPTIONS, "no-solids", "cannot tell");
    assert_string_equal(error->allowed, "\"Grid\", \"Things\", \"Grid:red\", \"Grid:platform\", "
                                        "\"Grid:2\", \"Things:Wall\"");

    assert_near(level_area(import_file(path, SOLID_LAYERS("Grid"))), 3, 0.001);
    const Level *level = import_file(path, SOLID_LAYERS("Grid:2", "Things:Wall", "Grid:unused"));
    assert_int_equal(level->solid_count, 2);
    assert_true(has_block(level, 2000, 9000, 3000, 10000));
    assert_true(has_block(level, 4500, 5000, 5500, 6000));
    assert_int_equal(skipped_count(level, "Grid", "not named with --solid"), 2);
    refuse_file(path, SOLID_LAYERS("Grid:unused"), "no-solids", "holds nothing");
}

TEST(a_named_layer_keeps_its_ladders_and_a_named_value_is_solid_whatever_it_is) {
    const char *path = write_level(
        LAYERS({"Grid", "1.2.3", VALUE(1, "wall") "," VALUE(2, "ladder") "," VALUE(3, "water")}));
    const Level *level = import_file(path, SOLID_LAYERS("Grid"));
    assert_int_equal(level->solid_count, 1);
    assert_int_equal(level->ladder_count, 1);

    level = import_file(path, SOLID_LAYERS("Grid:water", "Grid:2"));
    assert_true(!is_solid_at(level, 500, 9500) && is_solid_at(level, 2500, 9500));
    assert_true(is_solid_at(level, 4500, 9500));
    assert_int_equal(level->ladder_count, 0);

    assert_string_equal(refuse_file(path, SOLID_LAYERS("Gird"), "unknown-layer", "Gird")->hint,
                        "Did you mean \"Grid\"?");
    assert_string_equal(refuse_file(path, SOLID_LAYERS("Grid:wal"), "unknown-value", "wal")->hint,
                        "Did you mean \"wall\"?");
}

TEST(enum_tags_and_custom_data_mark_tiles) {
    const char *tiles = "";
    for (int id = 1; id <= 8; id++) {
        tiles = format("%s%s{'t': %d, 'px': [0, %d]}", tiles, id > 1 ? "," : "", id, 10 * id);
    }
    const char *path = write_tagged_level(
        LAYERS({"Ground", .tiles = tiles}),
        ", 'enumTags': [{'enumValueId': 'Solid', 'tileIds': [1, 3]},"
        "{'enumValueId': 'Ladder', 'tileIds': [2]}, {'enumValueId': 'OneWay', 'tileIds': [3]}],"
        "'customData': [{'tileId': 4, 'data': '{\\n \\'hp\\': 3,\\n \\'solid\\': true\\n}'},"
        "{'tileId': 5, 'data': 'solid = 0'}, {'tileId': 6, 'data': 'spikes'},"
        "{'tileId': 7, 'data': 'sound: tap\\r\\ncollision: one-way'}]");
    const Level *level = import_file(path, NO_OPTIONS);
    assert_int_equal(level->solid_count, 4);
    assert_true(has_block(level, 0, 8000, 1000, 9000));
    assert_box(level->ladders[0], 0, 7000, 1000, 8000);
    assert_true(has_ledge(level, 0, 6000, 1000, 7000));
    assert_true(has_block(level, 0, 5000, 1000, 6000));
    assert_int_equal(skipped_count(level, "Ground", "not solid"), 1);
    assert_int_equal(skipped_count(level, "Ground", "hazard"), 1);
    assert_true(has_ledge(level, 0, 2000, 1000, 3000));
    assert_int_equal(skipped_count(level, "Ground", "decoration"), 1);

    assert_int_equal(import_file(path, SOLID_LAYERS("Ground:OneWay"))->solid_count, 1);
}

TEST(tiles_beside_a_solid_grid_are_art_unless_named_with_solid) {
    const char *path = write_level(
        LAYERS({"Collisions", "1", .auto_tiles = TILE(1, 0, 0) "," TILE(2, 0, 1)},
               {"Walls", .tiles = TILE(1, 3, 3)}, {"Auto_ground", .auto_tiles = TILE(1, 5, 5)}));
    const Level *level = import_file(path, NO_OPTIONS);
    assert_near(level_area(level), 1, 0.001);
    assert_int_equal(skipped_count(level, "Collisions", "rules"), 2);
    assert_int_equal(skipped_count(level, "Walls", "art"), 1);
    assert_int_equal(skipped_count(level, "Auto_ground", "rules"), 1);

    level = import_file(path, SOLID_LAYERS("Auto_ground"));
    assert_int_equal(level->solid_count, 1);
    assert_true(has_block(level, 5000, 4000, 6000, 5000));
}

TEST(tiles_stacked_in_a_cell_make_one_solid) {
    const Level *level = import_layers(
        LAYERS({"Walls", .tiles = TILE(1, 1, 1) "," TILE(1, 2, 1) "," TILE(2, 1, 1)}));
    assert_int_equal(level->solid_count, 1);
    assert_true(has_block(level, 1000, 8000, 3000, 9000));
}

TEST(an_entity_is_placed_by_its_pivot) {
    static const struct {
        const char *pivot;
        int32_t left, bottom;
    } cases[] = {{"0, 0", 5000, 4000}, {"0.5, 1", 4000, 5000}, {"1, 0.5", 3000, 4500}};
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        const char *crate = format("{'__identifier': 'Crate', 'px': [50, 50], '__pivot': [%s], "
                                   "'width': 20, 'height': 10}",
                                   cases[i].pivot);
        const Level *level = import_layers(LAYERS(ROCK, {"Things", .entities = crate}));
        assert_box(level->crates[0], cases[i].left, cases[i].bottom, cases[i].left + 2000,
                   cases[i].bottom + 1000);
    }
}

TEST(each_layer_has_its_own_offset_and_grid) {
    const Level *level = import_layers(
        LAYERS({"Ledges", ".11", VALUE(1, "platform"), .grid = 5, .offset_y = 30},
               {"Walls", "1", .grid = 20, .offset_x = -10, .offset_y = 4},
               {"Things", .entities = ENTITY("Gem", 20, 60, 8, 8, ""), .grid = 4, .offset_x = 6}));

    // The walls have the most area, so 20 px are a metre and the level is 5 m tall.
    assert_point(level->origin, 0, 5000);
    assert_true(has_block(level, -500, 3800, 500, 4800));
    assert_true(has_ledge(level, 250, 3250, 750, 3500));
    assert_point(level->pickups[0], 1300, 2000);
}

TEST(entities_are_read_by_identifier_tags_and_fields) {
    static const char *const entities[] = {
        ENTITY("Player", 10, 90, 10, 10, FIELD("hasKey", "Bool", "true")),
        ENTITY("Chest", 20, 90, 10, 10, ""),
        ENTITY("Banjo", 30, 90, 10, 10, ", '__tags': ['weapon']"),
        ENTITY("Spawn", 40, 90, 10, 10, FIELD("type", "LocalEnum.Who", "'Enemy'")),
        ENTITY("Statue", 55, 90, 10, 10, FIELD("solid", "Bool", "true")),
        ENTITY("WallTorch", 70, 90, 10, 10, ""),
        ENTITY("WoodenPlatform2", 80, 50, 20, 5, ""),
        ENTITY("Ladder", 95, 90, 10, 40, ""),
    };
    const char *list = entities[0];
    for (size_t i = 1; i < KILN_COUNT(entities); i++) {
        list = format("%s, %s", list, entities[i]);
    }
    const Level *level = import_layers(LAYERS(ROCK, {"Things", .entities = list}));
    assert_int_equal(level->start_count, 1);
    assert_point(level->starts[0], 1000, 1000);
    assert_int_equal(level->pickup_count, 2);
    assert_point(level->pickups[1], 3000, 1000);
    assert_int_equal(skipped_count(level, "Things", "not in the map (Spawn)"), 1);
    assert_true(has_block(level, 5000, 1000, 6000, 2000));
    assert_int_equal(skipped_count(level, "Things", "(WallTorch)"), 1);
    assert_true(has_ledge(level, 7000, 5000, 9000, 5500));
    assert_box(level->ladders[0], 9000, 1000, 10000, 5000);
}

static const Level *import_lift(const char *field) {
    const char *lift =
        format(ENTITY("MovingPlatform", 25, 90, 30, 10, ", '__grid': [2, 8]%s"), field);
    return import_layers(LAYERS(ROCK, {"Things", .entities = lift}));
}

TEST(a_lift_travels_to_its_point) {
    const Level *level = import_lift(FIELD("to", "Point", "{'cx': 2, 'cy': 3}"));
    assert_int_equal(level->lifts[0].width, 3000);
    assert_point(level->lifts[0].stops[0], 2500, 2000);
    assert_point(level->lifts[0].stops[1], 2500, 7000);

    level = import_lift(
        FIELD("path", "Array<Point>", "[{'cx': 8, 'cy': 8}, null, {'cx': 4, 'cy': 7}]"));
    assert_point(level->lifts[0].stops[1], 8500, 2000);
    assert_true(has_choice(level, "repair", "furthest point"));

    level = import_lift(FIELD("to", "Point", "null"));
    assert_int_equal(level->lift_count, 0);
    assert_true(is_solid_at(level, 2500, 1500) && has_choice(level, "repair", "standing still"));
}

static double tile_with(const char *entity, LevelOptions options) {
    return import_file(write_level(LAYERS(ROCK, {"Things", .entities = entity})), options)
        ->tile_millimetres;
}

TEST(a_player_that_was_given_a_size_sets_the_scale) {
    assert_near(tile_with(ENTITY("Player", 50, 50, 20, 30, ""), NO_OPTIONS), 600, 0.001);
    assert_near(tile_with(ENTITY("Player", 50, 50, 10, 10, ""), NO_OPTIONS), 1000, 0.001);
    assert_near(tile_with(ENTITY("PlayerStart", 50, 50, 20, 20, ""), NO_OPTIONS), 1000, 0.001);
    assert_near(tile_with(ENTITY("Player", 50, 50, 20, 30, ""), (LevelOptions){750}), 750, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_mean_what_their_identifiers_say_in_any_order),
        cmocka_unit_test(a_group_speaks_for_its_values),
        cmocka_unit_test(a_layer_speaks_for_values_with_no_name),
        cmocka_unit_test(materials_are_ground_unless_another_layer_is),
        cmocka_unit_test(walls_in_scenery_or_parallax_are_not_solid),
        cmocka_unit_test(a_lone_value_or_tile_layer_is_the_ground),
        cmocka_unit_test(values_that_nothing_explains_are_listed_for_solid),
        cmocka_unit_test(a_named_layer_keeps_its_ladders_and_a_named_value_is_solid_whatever_it_is),
        cmocka_unit_test(enum_tags_and_custom_data_mark_tiles),
        cmocka_unit_test(tiles_beside_a_solid_grid_are_art_unless_named_with_solid),
        cmocka_unit_test(tiles_stacked_in_a_cell_make_one_solid),
        cmocka_unit_test(an_entity_is_placed_by_its_pivot),
        cmocka_unit_test(each_layer_has_its_own_offset_and_grid),
        cmocka_unit_test(entities_are_read_by_identifier_tags_and_fields),
        cmocka_unit_test(a_lift_travels_to_its_point),
        cmocka_unit_test(a_player_that_was_given_a_size_sets_the_scale),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
