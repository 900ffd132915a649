#include "kits/map/art/distance/distance.h"

#include <assert.h>

#define SEAM_OVERLAP 0.01F

enum { RIDGE_POINTS = 96 };

KilnPaint kiln_distance_mist(const Distance *distance, KilnColor color) {
    return kiln_linear((KilnPoint){0, distance->base + distance->rise * 0.7F}, color,
                       (KilnPoint){0, distance->base - 0.22F},
                       kiln_color_mix(distance->color, distance->style->horizon, 0.55F));
}

KilnPaint kiln_distance_face(const Distance *distance, float light) {
    KilnColor color = light > 0 ? kiln_color_mix(distance->color, distance->style->sun, light)
                                : kiln_color_shade(distance->color, light);
    return kiln_distance_mist(distance, color);
}

// Whole waves to a period, so that the ends meet.
float kiln_distance_ridge_share(const Distance *distance, float x) {
    static const float waves[WAVE_COUNT][2] = {{2, 0.26F}, {5, 0.18F}, {9, 0.06F}};
    float share = 0.5F;
    for (int i = 0; i < WAVE_COUNT; i++) {
        share += kiln_direction(x / SKY_PERIOD * waves[i][0] + distance->phases[i]).y * waves[i][1];
    }
    return share;
}

void kiln_distance_ridge(Distance *distance, float rise) {
    KilnPoint points[RIDGE_POINTS + 3];
    for (int i = 0; i <= RIDGE_POINTS; i++) {
        float x = (SKY_PERIOD + SEAM_OVERLAP) * (float)i / RIDGE_POINTS;
        points[i] = (KilnPoint){x, distance->base + rise * kiln_distance_ridge_share(distance, x)};
    }
    points[RIDGE_POINTS + 1] = (KilnPoint){SKY_PERIOD + SEAM_OVERLAP, BELOW_SCREEN};
    points[RIDGE_POINTS + 2] = (KilnPoint){0, BELOW_SCREEN};
    kiln_draw_path(distance->list, (KilnPath){.points = points, .count = KILN_COUNT(points)},
                   distance->paint);
}

float kiln_distance_place(Distance *distance, int index, int count) {
    return SKY_PERIOD * ((float)index + roll(distance, 0.3F, 0.7F)) / (float)count;
}

int kiln_distance_count(const Distance *distance, float spacing, int most) {
    return (int)kiln_clampf(SKY_PERIOD / (distance->rise * spacing), 1, (float)most);
}

void kiln_distance_shape(Distance *distance, KilnTransform place, const KilnPoint *shape,
                         uint32_t count, KilnPaint paint) {
    assert(count <= MOST_SHAPE_POINTS);
    KilnPoint points[MOST_SHAPE_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        points[i] = kiln_transform_apply(place, shape[i]);
    }
    kiln_draw_path(distance->list, (KilnPath){.points = points, .count = count}, paint);
}

void kiln_distance_slab(Distance *distance, KilnPoint foot, float half_width, float height,
                        KilnPaint paint) {
    KilnRect rect = {kiln_point_offset(foot, -half_width, 0),
                     kiln_point_offset(foot, half_width, height)};
    kiln_draw_rect(distance->list, rect, 0, paint);
}
