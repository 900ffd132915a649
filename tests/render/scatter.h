// Shapes made from rows of numbers, so that a test can vary every kind in the same way.
#ifndef KILN_TESTS_RENDER_SCATTER_H
#define KILN_TESTS_RENDER_SCATTER_H

#include "kiln/draw.h"

enum { SHAPE_KINDS = KILN_DRAW_TEXT + 1, MOST_SHAPE_NUMBERS = 10 };

typedef struct Shape {
    KilnCommandKind kind;
    float numbers[MOST_SHAPE_NUMBERS];
    bool variant; // The even-odd rule, a closed stroke or the comic font.
} Shape;

// How many of its numbers a kind uses.
size_t shape_number_count(KilnCommandKind kind);

// A shape that reaches about `size` from `at`.
Shape shape_random(KilnRandom *random, KilnCommandKind kind, KilnPoint at, float size);

void shape_draw(KilnDrawList *list, const Shape *shape, KilnPaint paint);

// Every kind of shape, paint and group, from specks to giants, in and around a target of `size`.
void scatter_frame(KilnDrawList *list, KilnRandom seed, KilnPoint size);

// A grid of shapes, with a column for each kind of wash and pattern, and a row for each blend.
void scatter_glazes(KilnDrawList *list, KilnRandom seed, KilnPoint size);

#endif
