#include "import/motion/series.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

double series_rank(const double *values, int count, double share, KilnArena *arena) {
    double *sorted = kiln_arena_copy(arena, values, (size_t)count * sizeof *values);
    qsort(sorted, (size_t)count, sizeof *sorted, by_value);
    return sorted[lround(share * (count - 1))];
}

void series_blur(double *values, int count, int radius, KilnArena *arena) {
    const double *sharp = kiln_arena_copy(arena, values, (size_t)count * sizeof *values);
    for (int i = 0; i < count; i++) {
        double sum = 0;
        for (int near = i - radius; near <= i + radius; near++) {
            sum += sharp[near < 0 ? 0 : near < count ? near : count - 1];
        }
        values[i] = sum / (2 * radius + 1);
    }
}

void series_widen(double *values, int count, double slope) {
    for (int i = 1; i < count; i++) {
        values[i] = fmax(values[i], values[i - 1] - slope);
    }
    for (int i = count - 2; i >= 0; i--) {
        values[i] = fmax(values[i], values[i + 1] - slope);
    }
}

void series_signs(double *values, int count, double margin, int shortest) {
    double sign = 1;
    bool known = false;
    for (int first = 0, end = 0; first < count; first = end) {
        bool negative = values[first] < 0;
        bool clear = false;
        while (end < count && (values[end] < 0) == negative) {
            clear |= fabs(values[end++]) > margin;
        }
        clear &= end - first >= shortest || end - first == count;
        sign = !clear ? sign : negative ? -1 : 1;
        for (int i = clear && !known ? 0 : first; i < end; i++) {
            values[i] = sign;
        }
        known |= clear;
    }
}
