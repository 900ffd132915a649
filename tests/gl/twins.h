// Draws one list with both renderers, and compares the results.
#ifndef KILN_TESTS_GL_TWINS_H
#define KILN_TESTS_GL_TWINS_H

#include "support/test.h"

#include "render/cpu/raster.h"
#include "render/gl/gl.h"

#define POINT(x, y) ((KilnPoint){x, y})
#define RECT(left, bottom, right, top) ((KilnRect){{left, bottom}, {right, top}})
#define WHITE kiln_flat(kiln_rgb(0xffffff))
#define IN_PLACE kiln_translation(POINT(0, 0))

enum { LEAST_PSNR = 40 };

typedef struct Twins {
    KilnArena arena; // Lasts for one test.
    KilnDrawList *list;
    Fonts *fonts;
    Raster *raster;
    Gl *gl;
    Image cpu, gpu;
    KilnColor background; // Black, unless a test changes it.
} Twins;

typedef struct Likeness {
    double psnr;    // In decibels, over red, green and blue.
    int largest;    // The largest difference in any channel, alpha too.
    double painted; // The share of the pixels that the rasteriser changed.
} Likeness;

extern Twins twins;

// Runs tests that are listed with twins_test(), or says why it cannot. Gives the exit status.
#define TWINS_RUN(tests) \
    (twins_open() ? cmocka_run_group_tests(tests, NULL, twins_close) : twins_missing())
#define twins_test(name) cmocka_unit_test_setup_teardown(name, twins_set_up, twins_tear_down)

bool twins_open(void);
int twins_missing(void);
int twins_close(void **state);
int twins_set_up(void **state);
int twins_tear_down(void **state);

// Each test starts at 256 by 192, with alpha.
void twins_resize(int width, int height, bool alpha);

// Replaces the list's commands by a picture of them, and gives that.
const KilnPicture *twins_keep(void);

// Draws the list with GL alone, and keeps it.
void twins_draw(void);

// Draws it with the rasteriser alone, and gives the share of the pixels that it changed.
double twins_painted(void);

// Draws it with both, and keeps it.
Likeness twins_compare(void);

// Fails unless the two agree and at least this share of the frame is painted, and empties the list.
// If KILN_PICTURES names a folder, it prints the figures, and saves both frames and their
// difference there.
Likeness twins_agree(double least_painted, const char *format, ...) KILN_PRINTF(2);

#endif
