// Other people's maps, imported with no options, against figures worked out from their files.
#include "harness.h"

#include <math.h>

static const Level *import_sample(const char *name) {
    return import_file(sample_path(format("tiled/%s", name)), (LevelOptions){0});
}

static size_t ledge_count(const Level *level) {
    size_t count = 0;
    for (size_t i = 0; i < level->solid_count; i++) {
        count += level->solids[i].one_way;
    }
    return count;
}

// The hero is 160 px tall, so a pixel is 11.25 mm. The map is 1440 px high.
TEST(sticker_knight_is_built_from_marked_tile_objects) {
    const Level *level = import_sample("sticker-knight/sandbox.tmx");
    assert_near(level->tile_millimetres, 360, 0.001);

    // 16 of the 35 objects in "ground" are static, each 256 by 96 px. Two bounds are 32 by 992.
    assert_int_equal(level->solid_count, 18);
    assert_near(level_area(level), (16 * 256 * 96 + 2 * 32 * 992) * 0.01125 * 0.01125, 0.01);
    assert_true(has_block(level, 0, 3971, 2880, 5051));
    assert_true(has_block(level, 28080, 5040, 28440, 16200));
    assert_false(is_solid_at(level, 1665, 3251));  // A wall ornament, at (148, 1151) px.
    assert_false(is_solid_at(level, 23400, 9000)); // The castle.
    assert_int_equal(skipped_count(level, "ground", ""), 19);

    assert_int_equal(level->start_count, 1);
    assert_point(level->starts[0], 1226, 5181);
    assert_int_equal(level->crate_count, 2);
    assert_box(level->crates[1], 15120, 7211, 16200, 8291);
    assert_int_equal(level->pickup_count, 6);
}

// 128 px cells, ten high. The platforms' tileset has no collision shapes.
TEST(arcade_has_a_ladder_a_lift_and_loose_things) {
    const Level *level = import_sample("arcade/tiled_maps/pymunk_test_map.json");
    assert_near(level_area(level), 65, 0.001);

    // A floor, two walls, two rows of a hill and five platforms.
    assert_int_equal(level->solid_count, 10);
    assert_int_equal(ledge_count(level), 0);
    assert_true(has_block(level, 0, 0, 25000, 1000));
    assert_true(has_block(level, 24000, 1000, 25000, 10000));
    assert_true(has_block(level, 14000, 5000, 18000, 6000));

    assert_int_equal(level->ladder_count, 1);
    assert_box(level->ladders[0], 7000, 1000, 8000, 8000);
    assert_int_equal(level->crate_count, 2);
    assert_int_equal(level->pickup_count, 6);
    assert_int_equal(skipped_count(level, "Dynamic Items", ""), 2);

    // Its centre is at 1472.43 px. Its bottom falls to 300 px, and its top rises to 800.
    assert_int_equal(level->lift_count, 1);
    assert_point(level->lifts[0].stops[0], 11503, 3344);
    assert_point(level->lifts[0].stops[1], 11503, 6250);
}

// 128 px cells, twenty high. Of 107 tiles, 7 are 74 px deep, 3 are slopes and 4 are ornaments.
TEST(the_bevy_platformer_reaches_into_negative_chunks) {
    const Level *level = import_sample("bevy-platformer/demo.tmx");
    assert_near(level_area(level), 93 + 7 * 74 / 128.0 + 3 * 0.495, 0.01);
    assert_true(has_block(level, -12000, 9000, 15000, 12000));
    assert_true(has_block(level, -7000, 15422, -3000, 16000));
    assert_true(has_block(level, -2000, 13422, 1000, 14000));
    assert_true(is_solid_at(level, 9800, 12200) && !is_solid_at(level, 9200, 12800));
    assert_false(is_solid_at(level, 0, 8000)); // The kill zone.
    assert_int_equal(skipped_count(level, "Terrain", ""), 4);
    assert_int_equal(level->start_count, 1);
    assert_point(level->starts[0], -4867, 16654);
}

// In both melonJS maps the player is 88 px tall, and the map is 1050 px high.
static const double MELON_METRES = 1.8 / 88;

TEST(the_first_melon_map_draws_its_collision_as_objects) {
    const Level *level = import_sample("melonjs/map1.tmx");
    assert_near(level->tile_millimetres, 35 * MELON_METRES * 1000, 0.001);
    assert_int_equal(level->solid_count, 19);
    assert_int_equal(ledge_count(level), 6);

    double boxes = (421 + 210 + 280 + 70 + 210) * 70 + 3 * 70 * 35 + (420 + 70) * 140;
    double slope = 70 * (70 + 140) / 2.0;
    double lines = (630 + 770) * 0.1 + (4 * 70 + 39 + 139) * 0.2;
    assert_near(level_area(level), ((boxes + slope) * MELON_METRES + lines) * MELON_METRES, 0.03);
    assert_true(has_ledge(level, 14318, 2664, 15750, 2864));
    assert_true(has_corner(level, 28636, 1432) && has_corner(level, 30068, 2864));
    assert_int_equal(level->start_count, 1);
    assert_point(level->starts[0], 5492, 1411);
    assert_int_equal(level->pickup_count, 1);
    assert_int_equal(skipped_count(level, "Front Layer", "art"), 40);
}

TEST(the_second_melon_map_is_old_json) {
    const Level *level = import_sample("melonjs/map2.json");
    assert_int_equal(level->solid_count, 13);
    assert_int_equal(ledge_count(level), 7);

    double boxes = (352 + 70 + 70 + 1225) * 70;
    double lines = (315 + 350) * 0.1 + (840 + 700 + 560 + 420 + 280 + 210 + 140) * 0.2;
    assert_near(level_area(level), (boxes * MELON_METRES + lines) * MELON_METRES, 0.03);
    assert_true(has_ledge(level, 18614, 2664, 35795, 2864));
    assert_false(is_solid_at(level, 10700, 700)); // The pit.
    assert_int_equal(level->pickup_count, 13);
    assert_int_equal(skipped_count(level, "slimes", "SlimeEntity"), 6);
}

// 32 px cells, ten high.
TEST(the_bevy_groups_turn_and_flip_their_objects) {
    const Level *level = import_sample("bevy-groups/maps/orthogonal/group_layers.tmx");
    assert_int_equal(mapped_count(level, "Parent/Intermediate/Collisions", "solids"), 7);

    // A border of four sides, around seven bars, six ellipses and seven quadrilaterals.
    assert_int_equal(mapped_count(level, "Parent/Tile Layer 1", "solids"), 24);
    assert_true(has_block(level, 0, 0, 10000, 1000));
    assert_true(has_block(level, 11167, -3958, 14833, 4188));

    // The ellipse of 254 by 61 px at (33, 226), and the point (158, 0) turned by 56.7816 degrees
    // about (56.0546, 102.91).
    assert_near(solid_area(&level->solids[0]), M_PI / 4 * 254 * 61 / 1024, 0.1);
    assert_true(has_corner(level, 4457, 2653));

    // The mirrored ellipse's centre is (11.2063, -5.7284) px from its tile's bottom left. Scaled to
    // 152 by 89 px and turned by 55.0381 degrees, it lies at (415.5, -18.8) px.
    assert_true(is_solid_at(level, 12985, 10587));
    assert_true(is_solid_at(level, 12391, 11438)); // 33 px back along its axis.
    assert_false(is_solid_at(level, 14360, 8621)); // 77 px on, where it would reach unmirrored.
}

// 161 cells in the top 17 of 100 rows. The objects say nothing of being solid.
TEST(gzip_and_zstandard_give_the_same_cells) {
    const char *names[] = {"gzip", "zstandard"};
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        const Level *level = import_sample(format("encodings/tiled_base64_%s.tmx", names[i]));
        assert_near(level_area(level), 161, 0.001);
        assert_true(has_block(level, 0, 99000, 11000, 100000));
        assert_true(has_block(level, 12000, 83000, 14000, 84000));
        assert_true(is_solid_at(level, 6500, 97500) && !is_solid_at(level, 7500, 97500));
        assert_true(has_choice(level, "solid layer", "only tile layer"));
        assert_int_equal(skipped_count(level, "Object group", ""), 4);
    }
}

int main(void) {
    if (!has_samples()) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sticker_knight_is_built_from_marked_tile_objects),
        cmocka_unit_test(arcade_has_a_ladder_a_lift_and_loose_things),
        cmocka_unit_test(the_bevy_platformer_reaches_into_negative_chunks),
        cmocka_unit_test(the_first_melon_map_draws_its_collision_as_objects),
        cmocka_unit_test(the_second_melon_map_is_old_json),
        cmocka_unit_test(the_bevy_groups_turn_and_flip_their_objects),
        cmocka_unit_test(gzip_and_zstandard_give_the_same_cells),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
