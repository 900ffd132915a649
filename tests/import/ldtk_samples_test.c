// LDtk's own example projects, imported with no options, against figures worked out from their
// files.
#include "harness.h"

static const Level *import_sample(const char *project, const char *level) {
    return import_file(sample_path(format("ldtk/%s.ldtk", project)),
                       (LevelOptions){.level = level});
}

// The player is 24 px tall, so a pixel is 75 mm and a cell 1.2 m. The level is 21 cells high.
TEST(the_typical_platformer_has_dirt_stone_and_three_ladders) {
    const Level *level = import_sample("Typical_2D_platformer_example", NULL);
    assert_string_equal(level->name, "Your_typical_2D_platformer");
    assert_near(level->tile_millimetres, 1200, 0.001);
    assert_near(level_area(level), (441 + 195) * 1.2 * 1.2, 0.05);

    // In columns 20, 25 and 44, over rows 17 to 20, 9 to 17 and 0 to 7.
    assert_int_equal(level->ladder_count, 3);
    assert_box(level->ladders[0], 24000, 0, 25200, 4800);
    assert_box(level->ladders[1], 30000, 3600, 31200, 14400);
    assert_box(level->ladders[2], 52800, 15600, 54000, 25200);

    assert_point(level->starts[0], 184 * 75, (336 - 208) * 75);
    assert_point(level->pickups[0], 504 * 75, (336 - 288) * 75);
    assert_int_equal(skipped_count(level, "Entities", "Mob"), 3);
    assert_int_equal(skipped_count(level, "Entities", "Door"), 2);
    assert_int_equal(skipped_count(level, "Bg_textures", ""), 486);
}

TEST(its_level_at_a_negative_place_in_the_world_starts_at_the_origin) {
    const Level *level = import_sample("Typical_2D_platformer_example", "Top");
    assert_near(level_area(level), 579 + 133, 0.05);
    assert_true(has_corner(level, 0, 0) && has_corner(level, 42000, 22000));
    assert_point(level->pickups[0], 4500, 12000);
}

// The start is a square marker, so a cell is a metre. The level is 464 px high.
TEST(the_entities_demo_has_a_start_two_chests_and_a_key) {
    const Level *level = import_sample("Entities", NULL);
    assert_near(level_area(level), 1069, 0.05);
    assert_int_equal(level->start_count, 1);
    assert_point(level->starts[0], 4500, 6000);
    assert_int_equal(level->pickup_count, 3);
    assert_point(level->pickups[2], 35500, 10000);
    assert_int_equal(skipped_count(level, "GameEntities", ""), 5);
    assert_int_equal(skipped_count(level, "Triggerables", ""), 18);
}

TEST(the_separate_files_spell_three_letters) {
    static const double cells[] = {18, 20, 13};
    for (size_t i = 0; i < KILN_COUNT(cells); i++) {
        const Level *level = import_sample("SeparateLevelFiles", format("World_Level_%zu", i));
        assert_near(level_area(level), cells[i], 0.001);
    }
    assert_true(has_block(import_sample("SeparateLevelFiles", NULL), 5000, 7000, 10000, 8000));
}

int main(void) {
    if (!has_samples()) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_typical_platformer_has_dirt_stone_and_three_ladders),
        cmocka_unit_test(its_level_at_a_negative_place_in_the_world_starts_at_the_origin),
        cmocka_unit_test(the_entities_demo_has_a_start_two_chests_and_a_key),
        cmocka_unit_test(the_separate_files_spell_three_letters),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
