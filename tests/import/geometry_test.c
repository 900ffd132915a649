// Tiles and objects land where Tiled draws them, and come out as few, well-formed solids.
#include "harness.h"

#include "kiln/math.h"

#include <math.h>

#define COLLISION(objects) TMX(OBJECTS("collision", objects))

// A mark in a tile's top left that no flip or turn maps onto itself: 4 px wide and 2 px high.
#define MARKED_TILE SHAPED_TILE(0, "<object width='4' height='2'/>")

static const Level *import_polygon(const char *points) {
    return import(format(COLLISION("<object><polygon points='%s'/></object>"), points));
}

TEST(flip_flags_move_a_tiles_collision_shape) {
    static const struct {
        uint32_t flags;
        int32_t left, bottom, right, top;
    } cases[] = {
        {0x00000000, 0, 9800, 400, 10000},
        {0x10000000, 0, 9800, 400, 10000},    // The hexagonal flag does nothing.
        {0x80000000, 600, 9800, 1000, 10000}, // Mirrored.
        {0x40000000, 0, 9000, 400, 9200},     // Upside down.
        {0xc0000000, 600, 9000, 1000, 9200},  // Half a turn.
        {0x20000000, 0, 9600, 200, 10000},    // Axes swapped.
        {0xa0000000, 800, 9600, 1000, 10000}, // A quarter turn clockwise.
        {0x60000000, 0, 9000, 200, 9400},     // A quarter turn anticlockwise.
        {0xe0000000, 800, 9000, 1000, 9400},
    };
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        const Level *level =
            import(format(TMX(TILESET(MARKED_TILE) TILES("a", 1, 1, "%u")), cases[i].flags | 1));
        assert_true(has_block(level, cases[i].left, cases[i].bottom, cases[i].right, cases[i].top));
    }
}

TEST(a_large_tile_grows_up_and_right_and_takes_its_offset) {
    const char *map = TMX("<tileset firstgid='1' tilewidth='20' tileheight='30' %s>%s"
                          "</tileset>" TILES("a", 1, 4, "0,0,0,%u"));
    assert_true(has_block(import(format(map, "", "", 1)), 0, 6000, 2000, 9000));
    assert_true(has_block(import(format(map, "", "", 0x20000001)), 0, 6000, 3000, 8000));
    assert_true(has_block(import(format(map, "", "<tileoffset x='-5' y='2'/>", 1)), -500, 5800,
                          1500, 8800));
    assert_true(
        has_block(import(format(map, "tilerendersize='grid'", "", 1)), 0, 6000, 1000, 7000));
    const char *fitted = "tilerendersize='grid' fillmode='preserve-aspect-fit'";
    assert_true(has_block(import(format(map, fitted, "", 1)), 167, 6000, 833, 7000));
}

TEST(rectangles_turn_about_their_top_left_and_tile_objects_their_bottom_left) {
    const char *map =
        TMX(TILESET("") OBJECTS("collision", "<object x='50' y='50' width='20' height='10' %s/>"));
    assert_true(has_block(import(format(map, "")), 5000, 4000, 7000, 5000));
    assert_true(has_block(import(format(map, "rotation='90'")), 4000, 3000, 5000, 5000));
    assert_true(has_block(import(format(map, "gid='1'")), 5000, 5000, 7000, 6000));
    assert_true(has_block(import(format(map, "gid='1' rotation='90'")), 5000, 3000, 6000, 5000));

    // 2 m at 30 degrees below the horizontal is 1.732 m across and 1 m down.
    assert_true(has_corner(import(format(map, "rotation='30'")), 6732, 4000));
}

TEST(object_alignment_moves_the_anchor) {
    const char *map =
        TMX("<tileset firstgid='1' tilewidth='10' tileheight='10' objectalignment='%s'/>" OBJECTS(
            "collision", "<object gid='1' x='50' y='50' width='20' height='10' rotation='%d'/>"));
    assert_true(has_block(import(format(map, "topleft", 0)), 5000, 4000, 7000, 5000));
    assert_true(has_block(import(format(map, "bottom", 0)), 4000, 5000, 6000, 6000));
    assert_true(has_block(import(format(map, "right", 0)), 3000, 4500, 5000, 5500));
    assert_true(has_block(import(format(map, "center", 90)), 4500, 4000, 5500, 6000));
}

TEST(a_tile_object_scales_and_flips_its_tiles_shapes) {
    const Level *level = import(TMX(TILESET(MARKED_TILE) OBJECTS(
        "collision", "<object gid='2147483649' y='50' width='20' height='50'/>")));
    assert_true(has_block(level, 1200, 9000, 2000, 10000));
}

TEST(round_shapes_become_polygons_of_nearly_their_area) {
    const Level *ellipse = import(COLLISION("<object width='40' height='20'><ellipse/></object>"));
    assert_near(level_area(ellipse), M_PI * 2 * 1, 0.06);
    assert_true(has_corner(ellipse, 4000, 9000) && has_corner(ellipse, 2000, 8000));

    const Level *lying = import(COLLISION("<object width='40' height='20'><capsule/></object>"));
    assert_near(level_area(lying), M_PI + 4, 0.03);
    assert_true(has_corner(lying, 1000, 10000) && has_corner(lying, 3000, 10000));

    const Level *upright = import(COLLISION("<object width='20' height='40'><capsule/></object>"));
    assert_near(level_area(upright), M_PI + 4, 0.03);
    assert_true(has_corner(upright, 0, 9000) && has_corner(upright, 1000, 6000));
}

TEST(ground_hangs_below_a_polyline_and_a_wall_stands_astride_it) {
    const Level *level =
        import(COLLISION("<object y='50'><polyline points='0,0 20,0 40,-10 40,-40'/></object>"));
    assert_int_equal(level->solid_count, 3);
    assert_true(has_block(level, 0, 4900, 2000, 5000));
    assert_true(is_solid_at(level, 3000, 5450) && !is_solid_at(level, 3000, 5510));
    assert_true(has_block(level, 3950, 6000, 4050, 9000));
}

TEST(a_platform_line_is_the_top_of_a_ledge) {
    const Level *level = import(
        COLLISION("<object type='platform' x='30' y='50'><polyline points='0,0 -20,0'/></object>"
                  "<object type='platform' y='20' width='10'/>"));
    assert_true(has_ledge(level, 1000, 5000 - LEVEL_LEDGE_THICKNESS, 3000, 5000));
    assert_true(has_ledge(level, 0, 8000 - LEVEL_LEDGE_THICKNESS, 1000, 8000));
}

TEST(points_text_and_flat_polygons_are_reported) {
    const Level *level = import(COLLISION(
        SQUARE("") "<object><point/></object><object><polygon points='0,0 5,5 9,9'/></object>"
                   "<object><polygon points=''/></object>"
                   "<object width='9' height='9'><text>Hello</text></object>"));
    assert_int_equal(level->solid_count, 1);
    assert_int_equal(skipped_count(level, "collision", "no area"), 3);
    assert_int_equal(skipped_count(level, "collision", "text"), 1);
}

TEST(a_room_of_tiles_is_four_solids_with_a_seamless_floor) {
    const Level *level = import(TMX(TILESET("") TILES("a", 4, 4,
                                                      "1,2,3,4,"
                                                      "5,0,0,6,"
                                                      "7,0,0,8,"
                                                      "9,1,2,3")));
    assert_int_equal(level->solid_count, 4);
    assert_true(has_block(level, 0, 6000, 4000, 7000));
    assert_true(has_block(level, 0, 7000, 1000, 9000));
}

TEST(equal_part_tiles_merge_and_stacked_ledges_do_not) {
    const Level *level = import(TMX(TILESET(
        SHAPED_TILE(0, "<object width='10' height='5'/>") //
        SHAPED_TILE(1, "<object><polygon points='0,0 10,0 10,5 0,5'/></object>") "<tile id='2' "
                                                                                 "type='oneway'/>")
                                        TILES("a", 3, 3, "1,2,1, 3,3,0, 3,3,0")));
    assert_int_equal(level->solid_count, 3);
    assert_true(has_block(level, 0, 9500, 3000, 10000));
    assert_true(has_ledge(level, 0, 8000, 2000, 9000));
    assert_true(has_ledge(level, 0, 7000, 2000, 8000));
}

TEST(merging_keeps_exactly_the_cells_of_any_layer) {
    KilnRandom random = 7;
    for (int round = 0; round < test_repeats(20, 500); round++) {
        bool filled[100];
        int count = 0;
        const char *csv = "";
        for (int i = 0; i < 100; i++) {
            filled[i] = kiln_random_between(&random, 0, 3) > 0;
            count += filled[i];
            csv = format("%s%d,", csv, filled[i]);
        }
        const Level *level = import(format(TMX(TILESET("") TILES("a", 10, 10, "%s")), csv));
        assert_near(level_area(level), count, 0.001);
        for (int i = 0; i < 100; i++) {
            assert_int_equal(is_solid_at(level, i % 10 * 1000 + 500, 9500 - i / 10 * 1000),
                             filled[i]);
        }
    }
}

TEST(repeated_points_and_spikes_are_dropped) {
    const Level *level = import_polygon("0,0 0,0 10,0 30,0 20,0 20,20 0,20 0,0");
    assert_true(has_block(level, 0, 8000, 2000, 10000));
    assert_true(has_choice(level, "repair", "tidied"));
    assert_false(has_choice(import_polygon("0,0 10,0 20,0 20,20"), "repair", ""));
}

TEST(a_bow_tie_becomes_its_two_triangles) {
    const char *ties[] = {"0,0 20,20 20,0 0,20", "0,0 10,10 20,20 20,0 10,10 0,20"};
    for (size_t i = 0; i < KILN_COUNT(ties); i++) {
        const Level *level = import_polygon(ties[i]);
        assert_int_equal(level->solid_count, 2);
        assert_near(level_area(level), 2, 0.001);
        assert_true(has_corner(level, 1000, 9000));
        assert_true(has_choice(level, "repair", "crossed"));
    }
}

TEST(a_frame_drawn_in_one_stroke_keeps_its_hole) {
    const Level *level = import_polygon("0,0 30,0 30,30 0,30 0,0 10,10 10,20 20,20 20,10 10,10");
    assert_near(level_area(level), 8, 0.001);
    assert_false(is_solid_at(level, 1500, 8500));
}

TEST(any_scribble_keeps_what_the_even_odd_rule_puts_inside) {
    KilnRandom random = 3;
    for (int round = 0; round < test_repeats(60, 3000); round++) {
        int x[12];
        int y[12];
        const char *points = "";
        for (int i = 0; i < 12; i++) {
            x[i] = 10 * kiln_random_between(&random, 0, 6);
            y[i] = 10 * kiln_random_between(&random, 0, 6);
            points = format("%s %d,%d", points, x[i], y[i]);
        }
        const Level *level = import_polygon(points);

        // No line through two corners comes within 10 mm of these probes.
        for (int probe = 0; probe < 36; probe++) {
            int column = probe % 6;
            int row = probe / 6;
            double probe_x = 10 * column + 4.35;
            double probe_y = 10 * row + 0.15;
            bool inside = false;
            for (int i = 0, j = 11; i < 12; j = i++) {
                inside ^= (y[i] > probe_y) != (y[j] > probe_y) &&
                          probe_x < x[i] + (probe_y - y[i]) * (x[j] - x[i]) / (y[j] - y[i]);
            }

            // A point on the seam between two pieces is in neither, so its neighbour is tried too.
            LevelPoint at = {1000 * column + 435, 9985 - 1000 * row};
            if ((is_solid_at(level, at.x, at.y) || is_solid_at(level, at.x + 1, at.y)) != inside) {
                fail_msg("wrong at (%g, %g) in%s", probe_x, probe_y, points);
            }
        }
    }
}

TEST(a_polygon_of_too_many_points_keeps_its_shape) {
    const char *points = "900,0"; // One far corner, on a circle of radius 40 m.
    for (int i = 1; i < 1000; i++) {
        double angle = 2 * M_PI * i / 1000;
        points = format("%s %.2f,%.2f", points, 400 * cos(angle), 400 * sin(angle));
    }
    const Level *level = import_polygon(points);
    assert_int_equal(level->solid_count, 1);
    assert_true(has_corner(level, 90000, 10000));
    assert_near(level_area(level), M_PI * 40 * 40 + 50 * 40 * sin(2 * M_PI / 1000), 1.5);
    assert_true(has_choice(level, "repair", "simplified"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flip_flags_move_a_tiles_collision_shape),
        cmocka_unit_test(a_large_tile_grows_up_and_right_and_takes_its_offset),
        cmocka_unit_test(rectangles_turn_about_their_top_left_and_tile_objects_their_bottom_left),
        cmocka_unit_test(object_alignment_moves_the_anchor),
        cmocka_unit_test(a_tile_object_scales_and_flips_its_tiles_shapes),
        cmocka_unit_test(round_shapes_become_polygons_of_nearly_their_area),
        cmocka_unit_test(ground_hangs_below_a_polyline_and_a_wall_stands_astride_it),
        cmocka_unit_test(a_platform_line_is_the_top_of_a_ledge),
        cmocka_unit_test(points_text_and_flat_polygons_are_reported),
        cmocka_unit_test(a_room_of_tiles_is_four_solids_with_a_seamless_floor),
        cmocka_unit_test(equal_part_tiles_merge_and_stacked_ledges_do_not),
        cmocka_unit_test(merging_keeps_exactly_the_cells_of_any_layer),
        cmocka_unit_test(repeated_points_and_spikes_are_dropped),
        cmocka_unit_test(a_bow_tie_becomes_its_two_triangles),
        cmocka_unit_test(a_frame_drawn_in_one_stroke_keeps_its_hole),
        cmocka_unit_test(any_scribble_keeps_what_the_even_odd_rule_puts_inside),
        cmocka_unit_test(a_polygon_of_too_many_points_keeps_its_shape),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
