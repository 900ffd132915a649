// Every way of running the rasteriser gives the same pixels.
#include "render/easel.h"

#include "render/scatter.h"

// Wider than one search for blocks, higher than one strip, and not a whole number of blocks.
enum { WIDTH = 531, HEIGHT = 141 };

enum { FRAMES_FOR_EACH_GLAZED = 12 };

static uint64_t hash_random_frame(Easel *easel, int seed) {
    kiln_draw_list_clear(easel->list);
    scatter_frame(easel->list, (KilnRandom)seed, POINT(WIDTH, HEIGHT));
    if (seed % FRAMES_FOR_EACH_GLAZED == 0) {
        scatter_glazes(easel->list, (KilnRandom)seed, POINT(WIDTH, HEIGHT));
    }
    return easel_hash(easel);
}

EASEL_TEST(culling_changes_no_pixel) {
    easel_resize(easel, WIDTH, HEIGHT);
    for (int seed = 0; seed < test_repeats(60, 5000); seed++) {
        raster_set_culling(easel->raster, true);
        uint64_t culled = hash_random_frame(easel, seed);
        raster_set_culling(easel->raster, false);
        if (easel_hash(easel) != culled) {
            fail_msg("seed %d", seed);
        }
    }
}

EASEL_TEST(instruction_sets_agree) {
    if (!raster_instruction_set(1)) {
        skip();
    }
    easel_resize(easel, WIDTH, HEIGHT);
    for (int seed = 0; seed < test_repeats(60, 5000); seed++) {
        assert_true(raster_use_instruction_set(easel->raster, raster_instruction_set(0)));
        uint64_t fastest = hash_random_frame(easel, seed);
        for (size_t i = 1; raster_instruction_set(i); i++) {
            assert_true(raster_use_instruction_set(easel->raster, raster_instruction_set(i)));
            if (easel_hash(easel) != fastest) {
                fail_msg("seed %d on %s", seed, raster_instruction_set(i));
            }
        }
    }
}

EASEL_TEST(an_unknown_instruction_set_is_refused) {
    assert_false(raster_use_instruction_set(easel->raster, "altivec"));
}

EASEL_TEST(a_frame_leaves_nothing_behind_for_the_next) {
    easel_resize(easel, WIDTH, HEIGHT);
    uint64_t first = hash_random_frame(easel, 0);
    for (int seed = 1; seed < 10; seed++) {
        assert_int_not_equal(hash_random_frame(easel, seed), first);
    }
    assert_int_equal(hash_random_frame(easel, 0), first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        easel_test(culling_changes_no_pixel),
        easel_test(instruction_sets_agree),
        easel_test(an_unknown_instruction_set_is_refused),
        easel_test(a_frame_leaves_nothing_behind_for_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
