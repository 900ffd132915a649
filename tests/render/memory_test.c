// When the rasteriser allocates, and what it does when it cannot.
#include "render/easel.h"

#include "render/scatter.h"

#include <limits.h>

static size_t allocations;
static int reallocations_allowed = INT_MAX;

// NOLINTBEGIN(bugprone-reserved-identifier): these names belong to the linker and the C library.

// The linker sends Kiln's own calls here.
void *__real_realloc(void *memory, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_realloc(void *memory, size_t size) {
    allocations++;
    return reallocations_allowed-- > 0 ? __real_realloc(memory, size) : NULL;
}

// These see the font libraries' calls too.
#if defined(__SANITIZE_ADDRESS__)
void __sanitizer_malloc_hook(const volatile void *memory, size_t size);

void __sanitizer_malloc_hook(__attribute__((unused)) const volatile void *memory,
                             __attribute__((unused)) size_t size) {
    allocations++;
}
#else
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    allocations++;
    return __libc_calloc(nmemb, size);
}
#endif

// NOLINTEND(bugprone-reserved-identifier)

static void fill_list(Easel *easel) {
    for (KilnRandom seed = 0; seed < 5; seed++) {
        scatter_frame(easel->list, seed, POINT(EASEL_SIDE, EASEL_SIDE));
    }
    kiln_draw_label(easel->list, (KilnLabel){"Kiln 1 مرحبا नमस्ते", {5, 50}, .size = 10}, WHITE);
}

EASEL_TEST(a_frame_drawn_again_allocates_nothing) {
    fill_list(easel);
    allocations = 0;
    easel_hash(easel);
    assert_true(allocations > 0);

    allocations = 0;
    easel_hash(easel);
    assert_int_equal(allocations, 0);
}

EASEL_TEST(a_frame_without_memory_fails_whole_and_the_next_is_sound) {
    uint64_t blank = easel_hash(easel);
    fill_list(easel);
    uint64_t expected = easel_hash(easel);

    int failures = 0;
    for (;; failures++) {
        raster_destroy(easel->raster);
        easel->raster = raster_create(easel->fonts);
        easel_resize(easel, EASEL_SIDE, EASEL_SIDE);

        reallocations_allowed = failures;
        bool drawn = raster_draw(easel->raster, easel->list, &easel->image);
        reallocations_allowed = INT_MAX;
        if (drawn) {
            break;
        }
        assert_int_equal(raster_error(easel->raster)->status, KILN_OUT_OF_MEMORY);
        assert_int_equal(
            kiln_hash_bytes(KILN_HASH_START, easel->image.pixels, easel->image.stride * EASEL_SIDE),
            blank);
        assert_int_equal(easel_hash(easel), expected);
    }
    assert_true(failures > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        easel_test(a_frame_drawn_again_allocates_nothing),
        easel_test(a_frame_without_memory_fails_whole_and_the_next_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
