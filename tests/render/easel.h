// A draw list and an image to draw it on, with ways to measure the result.
#ifndef KILN_TESTS_RENDER_EASEL_H
#define KILN_TESTS_RENDER_EASEL_H

#include "support/test.h"

#include "render/cpu/raster.h"
#include "render/reference.h"

#define PI 3.14159265358979323846

#define POINT(x, y) ((KilnPoint){x, y})
#define RECT(left, bottom, right, top) ((KilnRect){{left, bottom}, {right, top}})
#define WHITE kiln_flat(kiln_rgb(0xffffff))

enum { EASEL_SIDE = 100 };

typedef struct Easel {
    KilnArena arena;
    KilnDrawList *list;
    Fonts *fonts;
    Raster *raster;
    Image image; // EASEL_SIDE square at first.
} Easel;

// A test that is handed a new easel, and its entry in a list of tests.
#define EASEL_TEST(name) \
    static void name##_on(Easel *easel); \
    TEST(name) { \
        name##_on(*state); \
    } \
    static void name##_on(Easel *easel)
#define easel_test(name) cmocka_unit_test_setup_teardown(name, easel_set_up, easel_tear_down)

int easel_set_up(void **state);
int easel_tear_down(void **state);

void easel_resize(Easel *easel, int width, int height);

// Draws the list on a transparent image and empties it. Returns the paint laid, in whole pixels.
double easel_draw(Easel *easel);

// Draws the list on a transparent image and keeps it.
uint64_t easel_hash(Easel *easel);

// Draws the list here and with Cairo, and empties it.
Difference easel_compare_with_cairo(Easel *easel);

// These have y running up, as the draw list does.
KilnColor easel_pixel(const Easel *easel, int x, int y);
KilnRect easel_painted_bounds(const Easel *easel);

// Each channel may be out by one level. `expected` is 0xRRGGBBAA.
#define assert_pixel(easel, x, y, expected) \
    do { \
        KilnColor pixel = easel_pixel(easel, x, y); \
        assert_near(pixel.r, (expected) >> 24 & 0xff, 1); \
        assert_near(pixel.g, (expected) >> 16 & 0xff, 1); \
        assert_near(pixel.b, (expected) >> 8 & 0xff, 1); \
        assert_near(pixel.a, (expected) >> 0 & 0xff, 1); \
    } while (0)

#define assert_within_percent(actual, expected, percent) \
    assert_near(actual, expected, (expected) * (percent) / 100.0)

#endif
