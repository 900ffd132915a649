// Pairs the times at which two versions of a film show the same thing, however they are paced.
#ifndef KILN_STUDIO_DIFF_MOMENTS_H
#define KILN_STUDIO_DIFF_MOMENTS_H

#include "studio/diff/diff.h"

typedef struct DiffMoment {
    const char *name; // NULL for a plain time.
    KilnTicks old, new;
} DiffMoment;

typedef struct DiffMoments {
    DiffMoment items[DIFF_MOST_TIMES]; // Rising on both sides.
    size_t count;
} DiffMoments;

// The opening, just after each of the cues that both have, or some of those, and the last frame.
DiffMoments diff_match_moments(const KilnFilm *old, const KilnFilm *new);

#endif
