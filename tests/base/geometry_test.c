// Polygons, the grid, and guessing at misspelt words.
#include "support/test.h"

#include "base/text.h"
#include "kiln/geometry.h"

#define M(x, y) \
    { (x) * KILN_ONE, (y)*KILN_ONE }

TEST(a_concave_polygon_has_its_area_and_its_notch) {
    static const KilnVec2 corners[] = {M(0, 0), M(3, 0), M(3, 2), M(2, 2),
                                       M(2, 1), M(1, 1), M(1, 2), M(0, 2)};
    KilnPolygon cup = {corners, 8};
    assert_int_equal(kiln_polygon_area(cup), INT64_C(10) * KILN_ONE * KILN_ONE);
    assert_true(kiln_polygon_contains(cup, (KilnVec2){KILN_MILLI(500), KILN_MILLI(1500)}));
    assert_false(kiln_polygon_contains(cup, (KilnVec2){KILN_MILLI(1500), KILN_MILLI(1500)}));
    assert_false(kiln_polygon_crosses_itself(cup, &(uint32_t){0}));
}

TEST(a_point_on_a_seam_is_in_exactly_one_neighbour) {
    static const KilnVec2 ramp[] = {M(0, 0), M(2, 0), M(2, 2)};
    static const KilnVec2 box[] = {M(2, 0), M(4, 0), M(4, 2), M(2, 2)};
    KilnVec2 seam = M(2, 1);
    assert_int_equal(kiln_polygon_contains((KilnPolygon){ramp, 3}, seam) +
                         kiln_polygon_contains((KilnPolygon){box, 4}, seam),
                     1);
}

TEST(a_bow_tie_crosses_itself) {
    static const KilnVec2 corners[] = {M(0, 0), M(1000, 1000), M(1000, 0), M(0, 1000)};
    uint32_t edge = 9;
    assert_true(kiln_polygon_crosses_itself((KilnPolygon){corners, 4}, &edge));
    assert_int_equal(edge, 0);
}

static KilnVec2 random_point(KilnRandom *random, KilnFix extent) {
    KilnFix x = kiln_random_between(random, -extent, extent);
    return (KilnVec2){x, kiln_random_between(random, -extent, extent)};
}

TEST(the_grid_finds_every_box_within_reach) {
    enum { COUNT = 200, REACH = 2 * KILN_ONE };
    KilnRandom random = 3;
    for (KilnFix extent = 10 * KILN_ONE; extent <= 1000 * KILN_ONE; extent *= 10) {
        KilnBox boxes[COUNT];
        for (int i = 0; i < COUNT; i++) {
            KilnVec2 at = random_point(&random, extent);
            boxes[i] =
                kiln_box_grow((KilnBox){at, at}, kiln_random_between(&random, 0, extent / 8));
        }
        KilnArena arena = {0};
        KilnGrid grid;
        assert_true(kiln_grid_build(&grid, &arena, boxes, COUNT, REACH));
        for (int query = 0; query < 2000; query++) {
            KilnVec2 point = random_point(&random, 2 * extent);
            KilnIndices near = kiln_grid_near(&grid, point);
            uint32_t next = 0;
            for (uint32_t i = 0; i < COUNT; i++) {
                bool listed = next < near.count && near.items[next] == i;
                next += listed;
                assert_true(listed || !kiln_box_contains(kiln_box_grow(boxes[i], REACH), point));
            }
        }
        kiln_arena_release(&arena);
    }
}

static KilnGuess guess(const char *word) {
    static const char *const known[] = {"map.solid", "map.look", "size", "rise", "at"};
    KilnGuess made = {.word = word};
    for (size_t i = 0; i < KILN_COUNT(known); i++) {
        kiln_guess_offer(&made, known[i]);
    }
    return made;
}

TEST(a_guess_is_made_only_when_it_is_close) {
    assert_string_equal(guess("map.soild").best, "map.solid");
    assert_string_equal(guess("solid").best, "map.solid");
    assert_string_equal(guess("SIZE").best, "size");
    assert_null(guess("map.door").best);
    assert_true(guess("rize").doubtful);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concave_polygon_has_its_area_and_its_notch),
        cmocka_unit_test(a_point_on_a_seam_is_in_exactly_one_neighbour),
        cmocka_unit_test(a_bow_tie_crosses_itself),
        cmocka_unit_test(the_grid_finds_every_box_within_reach),
        cmocka_unit_test(a_guess_is_made_only_when_it_is_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
