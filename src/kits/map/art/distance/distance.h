// What the painters of silhouettes share. Lengths are in screen heights, and light comes from the
// left.
#ifndef KILN_KITS_MAP_ART_DISTANCE_DISTANCE_H
#define KILN_KITS_MAP_ART_DISTANCE_DISTANCE_H

#include "kits/map/art/sky.h"

#define BELOW_SCREEN (-0.6F)

enum { WAVE_COUNT = 3, MOST_SHAPE_POINTS = 32 };

typedef struct Distance {
    KilnDrawList *list;
    const Style *style;
    KilnRandom random;
    float base, rise;
    KilnColor color;
    KilnPaint paint; // Shared by every part, so that they merge into one mass.
    float phases[WAVE_COUNT];
} Distance;

static inline float roll(Distance *distance, float low, float high) {
    return kiln_random_float(&distance->random, low, high);
}

// Stretches a unit shape about `origin`. It is for points only, as it does not keep circles round.
static inline KilnTransform stretch(KilnPoint origin, float across, float up) {
    return (KilnTransform){{across, 0}, {0, up}, origin};
}

// From `color` at the top of the backdrop to mist below its base.
KilnPaint kiln_distance_mist(const Distance *distance, KilnColor color);

// The backdrop's paint on a face that is turned to the light (positive) or from it (negative).
KilnPaint kiln_distance_face(const Distance *distance, float light);

// The height of the ridge at x, from 0 to 1 of its rise.
float kiln_distance_ridge_share(const Distance *distance, float x);

// Rolling ground, from below the screen to at most `rise` above the base.
void kiln_distance_ridge(Distance *distance, float rise);

// Somewhere near the middle of one of `count` equal parts of the period.
float kiln_distance_place(Distance *distance, int index, int count);

// How many things fit in the period at this share of the rise apart: at least 1, and at most
// `most`.
int kiln_distance_count(const Distance *distance, float spacing, int most);

// Fills an outline of at most MOST_SHAPE_POINTS.
void kiln_distance_shape(Distance *distance, KilnTransform place, const KilnPoint *shape,
                         uint32_t count, KilnPaint paint);

// An upright rectangle, by the middle of its foot.
void kiln_distance_slab(Distance *distance, KilnPoint foot, float half_width, float height,
                        KilnPaint paint);

// One period of each kind.
void kiln_distance_mesas(Distance *distance);
void kiln_distance_dunes(Distance *distance);
void kiln_distance_ruins(Distance *distance);
void kiln_distance_volcanoes(Distance *distance);
void kiln_distance_crags(Distance *distance);
void kiln_distance_canopy(Distance *distance);
void kiln_distance_pyramids(Distance *distance);
void kiln_distance_palms(Distance *distance);
void kiln_distance_planet(Distance *distance);
void kiln_distance_gantries(Distance *distance);
void kiln_distance_domes(Distance *distance);

#endif
