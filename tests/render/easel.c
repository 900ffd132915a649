// Draws and measures for the tests.
#include "render/easel.h"

#include <math.h>
#include <string.h>

enum { LIST_CAPACITY = 4096 };

int easel_set_up(void **state) {
    KilnArena arena = {0};
    Easel *easel = KILN_NEW(&arena, Easel, 1);
    easel->list = KILN_NEW(&arena, KilnDrawList, 1);
    assert_true(kiln_draw_list_init(easel->list, &arena, LIST_CAPACITY));
    easel->arena = arena;

    KilnError error;
    easel->fonts = fonts_open(&error);
    if (!easel->fonts) {
        fail_msg("%s", error.message);
    }
    easel->raster = raster_create(easel->fonts);
    easel_resize(easel, EASEL_SIDE, EASEL_SIDE);
    *state = easel;
    return 0;
}

int easel_tear_down(void **state) {
    Easel *easel = *state;
    image_release(&easel->image);
    raster_destroy(easel->raster);
    fonts_close(easel->fonts);
    kiln_arena_release(&easel->arena);
    return 0;
}

void easel_resize(Easel *easel, int width, int height) {
    image_release(&easel->image);
    assert_true(image_create(&easel->image, width, height));
}

static size_t image_size(const Image *image) {
    return image->stride * (size_t)image->height;
}

static void draw_afresh(Easel *easel) {
    memset(easel->image.pixels, 0, image_size(&easel->image));
    assert_int_equal(easel->list->dropped, 0);
    assert_true(raster_draw(easel->raster, easel->list, &easel->image));
}

double easel_draw(Easel *easel) {
    draw_afresh(easel);
    kiln_draw_list_clear(easel->list);
    double paint = 0;
    for (int y = 0; y < easel->image.height; y++) {
        for (int x = 0; x < easel->image.width; x++) {
            paint += easel_pixel(easel, x, y).a;
        }
    }
    return paint / UINT8_MAX;
}

uint64_t easel_hash(Easel *easel) {
    draw_afresh(easel);
    return kiln_hash_bytes(KILN_HASH_START, easel->image.pixels, image_size(&easel->image));
}

Difference easel_compare_with_cairo(Easel *easel) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, easel->image.width, easel->image.height);
    reference_draw(surface, easel->list);
    easel_draw(easel);
    Difference difference = reference_compare(surface, &easel->image);
    cairo_surface_destroy(surface);
    return difference;
}

KilnColor easel_pixel(const Easel *easel, int x, int y) {
    const uint8_t *pixel = image_at(&easel->image, x, easel->image.height - 1 - y);
    return (KilnColor){pixel[0], pixel[1], pixel[2], pixel[3]};
}

KilnRect easel_painted_bounds(const Easel *easel) {
    KilnRect bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int y = 0; y < easel->image.height; y++) {
        for (int x = 0; x < easel->image.width; x++) {
            if (easel_pixel(easel, x, y).a > 0) {
                bounds.min = POINT(fminf(bounds.min.x, x), fminf(bounds.min.y, y));
                bounds.max = POINT(fmaxf(bounds.max.x, x + 1), fmaxf(bounds.max.y, y + 1));
            }
        }
    }
    return bounds;
}
