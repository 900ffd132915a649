#include "gl/twins.h"

#include "gl/surface.h"
#include "media/png.h"

#include <math.h>
#include <stdio.h>

enum { LIST_CAPACITY = 1 << 16, NAME_SIZE = 200, DIFFERENCE_GAIN = 8 };

Twins twins;

bool twins_open(void) {
    if (!surface_open()) {
        return false;
    }
    KilnError error = {0};
    twins.fonts = fonts_open(&error);
    twins.raster = raster_create(twins.fonts);
    twins.gl = gl_create(surface_load, twins.fonts, &error);
    fputs(error.message, stderr);
    return true;
}

int twins_missing(void) {
    const char *ci = getenv("CI");
    puts("EGL with GLES 3 is missing: install libegl1, libegl-mesa0 and libgl1-mesa-dri");
    return ci && strcmp(ci, "true") == 0 ? EXIT_FAILURE : EXIT_SKIPPED;
}

int twins_close(__attribute__((unused)) void **state) {
    gl_destroy(twins.gl);
    raster_destroy(twins.raster);
    fonts_close(twins.fonts);
    image_release(&twins.cpu);
    image_release(&twins.gpu);
    twins = (Twins){0};
    return 0;
}

int twins_set_up(__attribute__((unused)) void **state) {
    assert_true(twins.fonts && twins.raster && twins.gl);
    twins.list = KILN_NEW(&twins.arena, KilnDrawList, 1);
    twins.background = kiln_rgb(0);
    assert_true(twins.list && kiln_draw_list_init(twins.list, &twins.arena, LIST_CAPACITY));
    twins_resize(256, 192, true);
    return 0;
}

int twins_tear_down(__attribute__((unused)) void **state) {
    gl_forget(twins.gl);
    kiln_arena_release(&twins.arena);
    return 0;
}

void twins_resize(int width, int height, bool alpha) {
    image_release(&twins.cpu);
    image_release(&twins.gpu);
    assert_true(image_create(&twins.cpu, width, height) && image_create(&twins.gpu, width, height));
    surface_resize(width, height, alpha);
}

const KilnPicture *twins_keep(void) {
    const KilnPicture *picture = kiln_picture_keep(&twins.arena, twins.list);
    assert_non_null(picture);
    kiln_draw_list_clear(twins.list);
    kiln_draw_picture(twins.list, picture, IN_PLACE);
    return picture;
}

void twins_draw(void) {
    assert_int_equal(twins.list->dropped, 0);
    gl_clear(twins.gl, twins.background);
    if (!gl_draw(twins.gl, twins.list, twins.gpu.width, twins.gpu.height)) {
        fail_msg("%s", gl_error(twins.gl)->message);
    }
    assert_true(surface_finish());
}

double twins_painted(void) {
    const Image *cpu = &twins.cpu;
    int pixels = cpu->width * cpu->height;
    for (int i = 0; i < pixels; i++) {
        memcpy(image_at(cpu, i % cpu->width, i / cpu->width), &twins.background, IMAGE_PIXEL_SIZE);
    }
    assert_int_equal(twins.list->dropped, 0);
    assert_true(raster_draw(twins.raster, twins.list, &twins.cpu));
    int painted = 0;
    for (int i = 0; i < pixels; i++) {
        const uint8_t *pixel = image_at(cpu, i % cpu->width, i / cpu->width);
        painted += memcmp(pixel, &twins.background, IMAGE_PIXEL_SIZE) != 0;
    }
    return (double)painted / pixels;
}

Likeness twins_compare(void) {
    const Image *cpu = &twins.cpu;
    Likeness likeness = {.painted = twins_painted()};
    twins_draw();
    assert_true(gl_read(twins.gl, &twins.gpu));

    double squares = 0;
    for (int y = 0; y < cpu->height; y++) {
        for (int x = 0; x < cpu->width; x++) {
            const uint8_t *expected = image_at(cpu, x, y);
            const uint8_t *actual = image_at(&twins.gpu, x, y);
            for (int channel = 0; channel < IMAGE_PIXEL_SIZE; channel++) {
                int difference = abs(actual[channel] - expected[channel]);
                likeness.largest = kiln_max(likeness.largest, difference);
                squares += channel < 3 ? difference * difference : 0;
            }
        }
    }
    double pixels = (double)cpu->width * cpu->height;
    likeness.psnr = squares > 0 ? 10 * log10(255.0 * 255 * 3 * pixels / squares) : INFINITY;
    return likeness;
}

// The rasteriser's frame is at the top, then GL's, and then their difference, brightened.
static void save_pictures(const char *path) {
    int width = twins.cpu.width;
    int height = twins.cpu.height;
    Image sheet;
    if (!image_create(&sheet, width, 3 * height)) {
        return;
    }
    for (int y = 0; y < height; y++) {
        for (int i = 0; i < width * IMAGE_PIXEL_SIZE; i++) {
            uint8_t expected = image_at(&sheet, 0, y)[i] = image_at(&twins.cpu, 0, y)[i];
            uint8_t actual = image_at(&sheet, 0, y + height)[i] = image_at(&twins.gpu, 0, y)[i];
            int shown = i % IMAGE_PIXEL_SIZE < 3 ? DIFFERENCE_GAIN * abs(actual - expected) : 255;
            image_at(&sheet, 0, y + 2 * height)[i] = (uint8_t)kiln_min(shown, 255);
        }
    }
    KilnBytes png = png_encode(&twins.arena, &sheet);
    image_release(&sheet);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(png.data, 1, png.size, file), png.size);
    assert_int_equal(fclose(file), 0);
}

Likeness twins_agree(double least_painted, const char *format, ...) {
    char name[NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);

    Likeness likeness = twins_compare();
    GlCounts counts = gl_counts(twins.gl);
    const char *figures = kiln_arena_print(
        &twins.arena, "%s: %.1f dB, out by up to %d, %.0f%% painted, %u calls, %u quads, %zu bytes",
        name, likeness.psnr, likeness.largest, 100 * likeness.painted, counts.draw_calls,
        counts.instances, counts.uploaded_bytes);
    const char *folder = getenv("KILN_PICTURES");
    if (folder) {
        puts(figures);
        save_pictures(kiln_arena_print(&twins.arena, "%s/%s.png", folder, name));
    }
    if (likeness.psnr < LEAST_PSNR || likeness.painted < least_painted) {
        fail_msg("%s", figures);
    }
    kiln_draw_list_clear(twins.list);
    return likeness;
}
