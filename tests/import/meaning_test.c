// The importer's choices: the scale, what is solid, and what everything else is.
#include "harness.h"

#include "import/marks.h"

#include <string.h>

#define MARKED(attributes, name, value) \
    "<object width='10' height='10' " attributes ">" PROPERTY(name, value) "</object>"
#define IMAGE_TILE(id, image) "<tile id='" #id "'><image source='art/" image "'/></tile>"

static double tile_with(const char *object) {
    return import(format(TMX(FLOOR OBJECTS("things", "%s")), object))->tile_millimetres;
}

TEST(names_are_read_word_by_word) {
    static const struct {
        const char *name;
        Role role;
    } cases[] = {
        {"Collisions", ROLE_SOLID},
        {"WALLS_2", ROLE_SOLID},
        {"start platform", ROLE_SOLID},
        {"Background", ROLE_SCENERY},
        {"back ground", ROLE_SCENERY},
        {"background walls", ROLE_SCENERY},
        {"no-collision", ROLE_PASSABLE},
        {"water collision", ROLE_FOREIGN},
        {"mainPlayer", ROLE_START},
        {"Spawn point 2", ROLE_START},
        {"NPCSpawn", ROLE_FOREIGN},
        {"slime spawn", ROLE_NONE},
        {"coin_spawn", ROLE_PICKUP},
        {"Moving Platforms", ROLE_LIFT},
        {"Dynamic Items", ROLE_CRATE},
        {"Ladders", ROLE_LADDER},
        {"wallpaper", ROLE_NONE},
        {"monkey", ROLE_NONE},
        {"地面", ROLE_NONE},
    };
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        if (marks_role((Marks){.name = senses_in(cases[i].name)}) != cases[i].role) {
            fail_msg("misread \"%s\"", cases[i].name);
        }
    }
}

TEST(a_players_height_gives_the_scale) {
    const Level *level = import(
        TMX(FLOOR OBJECTS("things", "<object type='hero' x='10' y='60' width='10' height='30'/>")));
    assert_near(level->tile_millimetres, 600, 0.001);
    assert_true(has_block(level, 0, 0, 6000, 600));
    assert_point(level->starts[0], 900, 600);
    assert_true(has_choice(level, "scale", "30 px"));
}

TEST(a_marker_or_a_zone_gives_no_scale) {
    assert_near(tile_with("<object name='player'><point/></object>"), 1000, 0);
    assert_near(tile_with("<object name='player' width='2' height='2'/>"), 1000, 0);
    assert_near(tile_with("<object name='player' width='90' height='20'/>"), 1000, 0);
    assert_near(tile_with("<object name='player' width='90' height='500'/>"), 1000, 0);
    assert_near(tile_with(SQUARE("name='spawn'")), 1000, 0);
    assert_near(tile_with("<object name='spawn' width='10' height='20'/>"), 900, 0);
}

TEST(the_tile_option_outranks_a_player) {
    const Level *level = import_with(TMX(FLOOR OBJECTS("things", SQUARE("name='player'"))),
                                     (LevelOptions){.tile_millimetres = 250});
    assert_true(has_block(level, 0, 0, 2500, 250));
}

TEST(a_cell_of_one_pixel_or_a_thousand_is_not_a_metre) {
    const char *map = "<map height='0' tilewidth='%d' tileheight='%d'>" OBJECTS(
        "collision", "<object y='-128' width='128' height='128'/>") "</map>";
    assert_true(has_block(import(format(map, 1, 1)), 0, 0, 8000, 8000));
    assert_true(has_block(import(format(map, 1024, 1024)), 0, 0, 1000, 1000));
    assert_true(has_block(import(format(map, 64, 32)), 0, 0, 2000, 2000));
}

TEST(a_hidden_collision_layer_makes_the_other_layers_art) {
    const Level *level =
        import(TMX(TILESET("") TILES("Ground", 2, 1, "1,1") //
                   "<objectgroup name='Collision' visible='0'>" SQUARE("y='50'") "</objectgroup>"));
    assert_int_equal(level->solid_count, 1);
    assert_true(has_block(level, 0, 4000, 1000, 5000));
    assert_int_equal(skipped_count(level, "Ground", "art"), 2);
    assert_true(has_choice(level, "solid layer", "Collision"));
}

TEST(an_empty_collision_layer_says_nothing) {
    const Level *level =
        import(TMX(TILESET("") TILES("Ground", 1, 1, "1") OBJECTS("Collision", "")));
    assert_int_equal(mapped_count(level, "Ground", "solids"), 1);
}

TEST(a_property_picks_the_solids_out_of_a_ground_layer) {
    const Level *objects =
        import(TMX(OBJECTS("ground", SQUARE("") MARKED("x='20'", "bodyType", "static"))));
    assert_int_equal(objects->solid_count, 1);
    assert_true(has_block(objects, 2000, 9000, 3000, 10000));
    assert_int_equal(skipped_count(objects, "ground", "decoration"), 1);

    const Level *tiles = import(TMX(TILESET("<tile id='1'>" PROPERTY("collides", "true") "</tile>")
                                        TILES("ground", 3, 1, "1,2,2")));
    assert_int_equal(tiles->solid_count, 1);
    assert_true(has_block(tiles, 1000, 9000, 3000, 10000));
}

TEST(properties_outrank_layer_names) {
    const Level *level = import(TMX(
        OBJECTS("walls", PROPERTY("solid", "false") SQUARE("") MARKED("y='10'", "solid", "true"))
            OBJECTS("decor", PROPERTY("isSolid", "true") SQUARE("x='20'"))
                OBJECTS("collision", MARKED("x='40'", "collides", "false"))
                    OBJECTS("things", MARKED("x='60'", "wall_jump", "true"))));
    assert_int_equal(level->solid_count, 2);
    assert_true(has_block(level, 0, 8000, 1000, 9000));
    assert_true(has_block(level, 2000, 9000, 3000, 10000));
    assert_int_equal(skipped_count(level, "walls", "not solid"), 1);
    assert_int_equal(skipped_count(level, "collision", "not solid"), 1);
}

TEST(flat_tiles_beside_shaped_slopes_are_full_squares) {
    const Level *level = import(TMX(TILESET(SHAPED_TILE(1, SLOPE) SHAPED_TILE(2, SQUARE("")))
                                        TILES("one", 4, 1, "2,3,1,1") TILES("two", 1, 2, "0,4")));
    assert_near(level_area(level), 3.5, 0.001);
    assert_true(has_block(level, 1000, 9000, 4000, 10000));
    assert_true(is_solid_at(level, 800, 9200) && !is_solid_at(level, 200, 9800));
    assert_int_equal(skipped_count(level, "two", ""), 1);
}

TEST(a_rare_shapeless_tile_among_shaped_flats_is_an_ornament) {
    const Level *level = import(
        TMX(TILESET(SHAPED_TILE(0, SQUARE(""))) TILES("terrain", 5, 2, "0,0,2,0,0, 1,1,1,1,1")));
    assert_near(level_area(level), 5, 0.001);
    assert_int_equal(skipped_count(level, "terrain", "decoration"), 1);
}

TEST(a_layer_called_platforms_is_not_one_way_but_one_called_one_way_is) {
    const Level *level = import(TMX(TILESET("") TILES("Platforms", 1, 1, "1")
                                        OBJECTS("One-way", SQUARE("x='20' name='platform'"))));
    assert_true(has_block(level, 0, 9000, 1000, 10000));
    assert_true(has_ledge(level, 2000, 9000, 3000, 10000));
}

TEST(a_tiles_shapes_may_be_marked_one_by_one) {
    const Level *level =
        import(TMX(TILESET(SHAPED_TILE(0, "<object type='oneway' width='10' height='2'/>" SQUARE(
                                              "type='sensor'"))) TILES("a", 1, 1, "1")));
    assert_int_equal(level->solid_count, 1);
    assert_true(has_ledge(level, 0, 9800, 1000, 10000));
    assert_int_equal(skipped_count(level, "a", "sensor"), 1);
}

TEST(when_it_cannot_tell_it_lists_the_layers) {
    const Diagnostic *error =
        refuse(TMX(TILESET("") TILES("Eins", 1, 1, "1") TILES("Zwei", 1, 1, "1")), "no-solids", "");
    assert_non_null(strstr(error->hint, "--solid"));
    assert_non_null(strstr(error->hint, "\"Eins\", \"Zwei\""));
    refuse(TMX(""), "no-solids", "");
    refuse(TMX(TILESET("") TILES("Background", 1, 1, "1")), "no-solids", "");
}

TEST(the_solid_option_takes_paths_names_and_groups_and_nothing_else) {
    const char *map = TMX(FLOOR "<group name='Cave'>" OBJECTS("Rock", SQUARE("")) OBJECTS(
        "Sky", SQUARE("x='20'")) "</group>" OBJECTS("Rock", SQUARE("x='40'")));
    const Level *level = import_with(map, SOLID_LAYERS("Cave/Rock"));
    assert_int_equal(level->solid_count, 1);
    assert_true(has_block(level, 0, 9000, 1000, 10000));
    assert_int_equal(skipped_count(level, "collision", "--solid"), 1);
    assert_int_equal(import_with(map, SOLID_LAYERS("Rock"))->solid_count, 2);
    assert_int_equal(import_with(map, SOLID_LAYERS("Cave", "collision"))->solid_count, 3);

    const Diagnostic *error =
        refuse_file(write_text("map", map), SOLID_LAYERS("colision"), "unknown-layer", "colision");
    assert_string_equal(error->hint, "Did you mean \"collision\"?");
}

TEST(ladders_merge_into_columns) {
    const Level *level = import(TMX(TILESET("") FLOOR TILES("Ladders", 2, 3, "1,0, 2,1, 2,2")
                                        OBJECTS("things", MARKED("x='50'", "climbable", "true"))));
    assert_int_equal(level->ladder_count, 3);
    assert_box(level->ladders[0], 0, 7000, 1000, 10000);
    assert_box(level->ladders[1], 1000, 7000, 2000, 9000);
    assert_box(level->ladders[2], 5000, 9000, 6000, 10000);
}

TEST(a_dynamic_body_is_a_crate_unless_it_is_something_more) {
    const Level *level = import(TMX(FLOOR OBJECTS(
        "things", MARKED("", "bodyType", "dynamic") MARKED("name='player'", "bodyType", "dynamic")
                      MARKED("type='enemy'", "bodyType", "dynamic")
                          MARKED("type='coin'", "bodyType", "static"))));
    assert_int_equal(level->solid_count, 1);
    assert_int_equal(level->crate_count, 1);
    assert_int_equal(level->start_count, 1);
    assert_int_equal(level->pickup_count, 1);
    assert_int_equal(skipped_count(level, "things", "enemy"), 1);
}

TEST(images_sort_out_a_dynamic_layer) {
    const Level *level = import(TMX(TILESET(IMAGE_TILE(0, "boxWood.png") IMAGE_TILE(
        1, "gemRed.png") IMAGE_TILE(2, "fern.png")) FLOOR TILES("Dynamic Items", 3, 1, "1,2,3")));
    assert_int_equal(level->crate_count, 1);
    assert_box(level->crates[0], 0, 9000, 1000, 10000);
    assert_point(level->pickups[0], 1500, 9000);
    assert_int_equal(skipped_count(level, "Dynamic Items", "fern.png"), 1);
}

// The platform is 2 m by 0.5 m, with the centre of its top at (5 m, 5 m).
static const Level *import_platform(const char *layer, const char *properties) {
    return import(format(TMJ("'layers': [{'type': 'objectgroup', 'name': 'floor', 'objects': "
                             "[{'width': 9, 'height': 9}]}, {'type': 'objectgroup', 'name': '%s', "
                             "'objects': [{'x': 40, 'y': 50, 'width': 20, 'height': 5, "
                             "'properties': {%s}}]}]"),
                         layer, properties));
}

TEST(a_lift_turns_where_its_leading_side_meets_a_boundary) {
    const char *bounds = "'boundary_left': 10, 'boundary_right': 90, 'boundary_bottom': 20, "
                         "'boundary_top': 70";
    const LevelLift *rising = import_platform("a", format("%s, 'change_y': 1", bounds))->lifts;
    assert_point(rising->stops[0], 5000, 2500);
    assert_point(rising->stops[1], 5000, 7000);
    assert_int_equal(rising->width, 2000);

    const LevelLift *slanting =
        import_platform("a", format("%s, 'change_x': 1, 'change_y': -1", bounds))->lifts;
    assert_point(slanting->stops[0], 2000, 7000);
    assert_point(slanting->stops[1], 8000, 2500);

    const LevelLift *half_bounded = import_platform("a", "'boundary_right': 90")->lifts;
    assert_point(half_bounded->stops[0], 5000, 5000);
    assert_point(half_bounded->stops[1], 8000, 5000);

    assert_int_equal(import_platform("Enemies", bounds)->lift_count, 0);
}

TEST(a_lift_with_no_route_stands_still) {
    const Level *level = import_platform("Moving Platforms", "");
    assert_int_equal(level->lift_count, 0);
    assert_true(has_block(level, 4000, 4500, 6000, 5000));
    assert_true(has_choice(level, "repair", "standing still"));
}

TEST(a_named_player_is_the_only_start_in_its_layer) {
    const Level *level = import(TMX(FLOOR OBJECTS(
        "Player",
        "<object name='mainPlayer' x='5' y='20'><point/></object>" SQUARE("name='door'"))));
    assert_int_equal(level->start_count, 1);
    assert_point(level->starts[0], 500, 8000);
    assert_int_equal(skipped_count(level, "Player", "door"), 1);
}

TEST(image_and_parallax_layers_are_reported_as_left_out) {
    const Level *level =
        import(TMX(TILESET("") TILES("a", 1, 1, "1") //
                   "<imagelayer name='b'><image source='absent.png'/></imagelayer>"
                   "<group name='far' parallaxx='0.5'>" TILES("ground", 1, 1, "1") "</group>"));
    assert_int_equal(skipped_count(level, "b", "image"), 1);
    assert_int_equal(skipped_count(level, "far/ground", "scenery"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_read_word_by_word),
        cmocka_unit_test(a_players_height_gives_the_scale),
        cmocka_unit_test(a_marker_or_a_zone_gives_no_scale),
        cmocka_unit_test(the_tile_option_outranks_a_player),
        cmocka_unit_test(a_cell_of_one_pixel_or_a_thousand_is_not_a_metre),
        cmocka_unit_test(a_hidden_collision_layer_makes_the_other_layers_art),
        cmocka_unit_test(an_empty_collision_layer_says_nothing),
        cmocka_unit_test(a_property_picks_the_solids_out_of_a_ground_layer),
        cmocka_unit_test(properties_outrank_layer_names),
        cmocka_unit_test(flat_tiles_beside_shaped_slopes_are_full_squares),
        cmocka_unit_test(a_rare_shapeless_tile_among_shaped_flats_is_an_ornament),
        cmocka_unit_test(a_layer_called_platforms_is_not_one_way_but_one_called_one_way_is),
        cmocka_unit_test(a_tiles_shapes_may_be_marked_one_by_one),
        cmocka_unit_test(when_it_cannot_tell_it_lists_the_layers),
        cmocka_unit_test(the_solid_option_takes_paths_names_and_groups_and_nothing_else),
        cmocka_unit_test(ladders_merge_into_columns),
        cmocka_unit_test(a_dynamic_body_is_a_crate_unless_it_is_something_more),
        cmocka_unit_test(images_sort_out_a_dynamic_layer),
        cmocka_unit_test(a_lift_turns_where_its_leading_side_meets_a_boundary),
        cmocka_unit_test(a_lift_with_no_route_stands_still),
        cmocka_unit_test(a_named_player_is_the_only_start_in_its_layer),
        cmocka_unit_test(image_and_parallax_layers_are_reported_as_left_out),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
