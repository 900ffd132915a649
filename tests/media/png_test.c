// Images, and PNG files read back by libpng.
#include "support/test.h"

#include "kiln/math.h"
#include "media/png.h"

#include <png.h>
#include <string.h>

typedef struct Decoded {
    const uint8_t *pixels; // RGBA, with no padding.
    bool had_alpha;
} Decoded;

static Image opaque_noise(int width, int height) {
    Image image;
    assert_true(image_create(&image, width, height));
    KilnRandom random = 1;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t bits = kiln_random_next(&random);
            memcpy(image_at(&image, x, y), &bits, sizeof bits);
            image_at(&image, x, y)[3] = 255;
        }
    }
    return image;
}

static Decoded round_trip(KilnArena *arena, const Image *image) {
    KilnBytes file = png_encode(arena, image);
    png_image read = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&read, file.data, file.size));
    assert_int_equal(read.width, image->width);
    assert_int_equal(read.height, image->height);

    bool had_alpha = read.format & PNG_FORMAT_FLAG_ALPHA;
    read.format = PNG_FORMAT_RGBA;
    uint8_t *pixels = kiln_arena_alloc(arena, PNG_IMAGE_SIZE(read), 1);
    assert_true(png_image_finish_read(&read, NULL, pixels, 0, NULL));
    assert_int_equal(read.warning_or_error, 0);
    return (Decoded){pixels, had_alpha};
}

TEST(an_image_starts_transparent_and_its_sides_are_limited) {
    Image image;
    assert_false(image_create(&image, 0, 10));
    assert_false(image_create(&image, 10, -1));
    assert_false(image_create(&image, 8193, 1));
    assert_null(image.pixels);

    assert_true(image_create(&image, 8192, 1));
    assert_memory_equal(image_at(&image, 8191, 0), "\0\0\0\0", 4);
    image_release(&image);
}

TEST(opaque_pixels_of_any_width_come_back_exactly_with_no_alpha_channel) {
    for (int width = 1; width < 300; width += width < 9 ? 1 : 97) {
        KilnArena arena = {0};
        Image image = opaque_noise(width, 1 + width % 7);
        Decoded decoded = round_trip(&arena, &image);
        assert_false(decoded.had_alpha);
        for (int y = 0; y < image.height; y++) {
            size_t size = (size_t)width * 4;
            assert_memory_equal(decoded.pixels + y * size, image_at(&image, 0, y), size);
        }
        image_release(&image);
        kiln_arena_release(&arena);
    }
}

TEST(one_translucent_pixel_anywhere_keeps_alpha_and_has_it_divided_out) {
    enum { WIDTH = 6, HEIGHT = 3 };
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        KilnArena arena = {0};
        Image image = opaque_noise(WIDTH, HEIGHT);
        memcpy(image_at(&image, (int)i % WIDTH, (int)i / WIDTH), (uint8_t[]){51, 20, 0, 51}, 4);
        Decoded decoded = round_trip(&arena, &image);
        assert_true(decoded.had_alpha);
        assert_memory_equal(decoded.pixels + i * 4, ((uint8_t[]){255, 100, 0, 51}), 4);
        image_release(&image);
        kiln_arena_release(&arena);
    }
}

TEST(the_file_depends_on_the_pixels_and_not_on_the_padding) {
    KilnArena arena = {0};
    Image image = opaque_noise(5, 5);
    KilnBytes first = png_encode(&arena, &image);
    for (int y = 0; y < image.height; y++) {
        memset(image_at(&image, 5, y), 7 + y, image.stride - (size_t)5 * 4);
    }
    KilnBytes second = png_encode(&arena, &image);
    assert_int_equal(second.size, first.size);
    assert_memory_equal(second.data, first.data, first.size);
    image_release(&image);
    kiln_arena_release(&arena);
}

static void *refuse(__attribute__((unused)) void *context, __attribute__((unused)) size_t size) {
    return NULL;
}

TEST(without_memory_there_is_no_file) {
    KilnArena arena = {.allocator = {refuse}};
    Image image = opaque_noise(5, 5);
    assert_null(png_encode(&arena, &image).data);
    image_release(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_starts_transparent_and_its_sides_are_limited),
        cmocka_unit_test(opaque_pixels_of_any_width_come_back_exactly_with_no_alpha_channel),
        cmocka_unit_test(one_translucent_pixel_anywhere_keeps_alpha_and_has_it_divided_out),
        cmocka_unit_test(the_file_depends_on_the_pixels_and_not_on_the_padding),
        cmocka_unit_test(without_memory_there_is_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
