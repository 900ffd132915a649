// Filters for a number that has a value in each tick.
#ifndef KILN_IMPORT_MOTION_SERIES_H
#define KILN_IMPORT_MOTION_SERIES_H

#include "kiln/core.h"

// The value that this share of them are below. There must be at least one.
double series_rank(const double *values, int count, double share, KilnArena *arena);

// Each becomes the mean of those within `radius` ticks.
void series_blur(double *values, int count, int radius, KilnArena *arena);

// Raises the values round each peak, so that none changes by more than `slope` in a tick.
void series_widen(double *values, int count, double slope);

// Each becomes 1 or -1. The sign changes where the values cross zero, but only if they go on to
// pass `margin`, and keep their sign for `shortest` ticks. If they never do, all are 1.
void series_signs(double *values, int count, double margin, int shortest);

#endif
