// The silhouettes of a land of fire: volcanoes and crags.
#include "kits/map/art/distance/distance.h"

enum { MOST_VOLCANOES = 6, MOST_CRAGS = 40, PUFF_COUNT = 13, FLOW_POINTS = 7 };

// Opaque, so that its puffs merge: lit from the crater, and as dark as the sky at the top.
static void draw_plume(Distance *distance, KilnPoint crater, float height) {
    const Style *style = distance->style;
    KilnColor lit = kiln_color_mix(style->cloud, style->sun, 0.4F);
    KilnColor dark = kiln_color_mix(style->cloud, style->sky, 0.55F);
    KilnPaint smoke = kiln_radial(crater, lit, height * 0.62F, dark);
    for (int i = 0; i < PUFF_COUNT; i++) {
        float age = (float)i / PUFF_COUNT;
        float radius = height * (0.07F + 0.15F * age) * roll(distance, 0.85F, 1.15F);
        float sway = radius * (i % 2 ? 0.42F : -0.42F);
        KilnPoint at = kiln_point_offset(crater, height * 0.75F * age * age * age + sway,
                                         height * age * (0.62F + 0.3F * age));
        kiln_draw_circle(distance->list, at, radius, smoke);
    }
}

// A thread of lava that wanders down from the rim, narrowing and cooling. `lean` is -1 to 1.
static void draw_flow(Distance *distance, KilnTransform cone, float lean) {
    float length = roll(distance, 0.4F, 0.68F);
    KilnPoint points[2 * FLOW_POINTS];
    for (int i = 0; i < FLOW_POINTS; i++) {
        float share = (float)i / (FLOW_POINTS - 1);
        float drop = length * share;
        float wander = roll(distance, 0.01F, 0.04F) * (i % 2 ? share : -share);
        KilnPoint at = {lean * (0.08F + drop * (0.4F + drop * 0.5F)) + wander, 0.965F - drop};
        float half = 0.016F * (1.1F - share);
        points[i] = kiln_point_offset(at, -half, 0);
        points[2 * FLOW_POINTS - 1 - i] = kiln_point_offset(at, half, 0);
    }
    KilnColor ember = distance->style->sun;
    KilnPaint paint = kiln_linear(
        kiln_transform_apply(cone, (KilnPoint){0, 1}), kiln_color_fade(ember, 0.75F),
        kiln_transform_apply(cone, (KilnPoint){0, 0.95F - length}), kiln_color_fade(ember, 0.08F));
    kiln_distance_shape(distance, cone, points, KILN_COUNT(points), paint);
}

static void draw_volcano(Distance *distance, float x, float height, bool active) {
    static const KilnPoint body[] = {
        {-1.5F, -0.02F}, {-1, 0.2F},     {-0.64F, 0.43F}, {-0.52F, 0.55F},  {-0.44F, 0.59F},
        {-0.27F, 0.8F},  {-0.16F, 1},    {-0.1F, 0.965F}, {-0.02F, 0.975F}, {0.06F, 0.955F},
        {0.15F, 0.99F},  {0.25F, 0.82F}, {0.42F, 0.62F},  {0.66F, 0.41F},   {0.76F, 0.38F},
        {1.05F, 0.18F},  {1.5F, -0.02F}};
    static const KilnPoint shade[] = {
        {0.06F, 0.955F}, {0.15F, 0.99F}, {0.25F, 0.82F}, {0.42F, 0.62F}, {0.66F, 0.41F},
        {0.76F, 0.38F},  {1.05F, 0.18F}, {1.5F, -0.02F}, {0.5F, -0.02F}, {0.26F, 0.3F},
        {0.3F, 0.42F},   {0.12F, 0.64F}, {0.14F, 0.75F}};
    KilnTransform cone = stretch((KilnPoint){x, distance->base}, height, height);
    KilnPoint crater = {x, distance->base + height * 0.97F};
    KilnColor ember = distance->style->sun;
    if (active) {
        draw_plume(distance, crater, height);
        kiln_draw_glow(distance->list, crater, height * 0.2F,
                       kiln_flat(kiln_color_fade(ember, 0.7F)));
    }
    kiln_distance_shape(distance, cone, body, KILN_COUNT(body), distance->paint);
    kiln_distance_shape(distance, cone, shade, KILN_COUNT(shade),
                        kiln_distance_face(distance, -0.16F));
    if (active) {
        draw_flow(distance, cone, -1);
        draw_flow(distance, cone, -0.15F);
        draw_flow(distance, cone, 0.9F);
        kiln_draw_glow(distance->list, crater, height * 0.5F,
                       kiln_flat(kiln_color_fade(ember, 0.16F)));
    }
}

void kiln_distance_volcanoes(Distance *distance) {
    // Low, dead cones stand between the live ones.
    static const float heights[] = {0.66F, 0.42F, 1, 0.5F, 0.82F, 0.45F};
    int count = kiln_distance_count(distance, 1.2F, MOST_VOLCANOES);
    for (int i = 0; i < count; i++) {
        float x = kiln_distance_place(distance, i, count);
        draw_volcano(distance, x, distance->rise * heights[i], i % 2 == 0);
    }
    kiln_distance_ridge(distance, distance->rise * 0.14F);
}

static void draw_crag(Distance *distance, float x, float height) {
    static const KilnPoint body[] = {
        {-1.5F, -0.02F}, {-0.85F, 0.28F}, {-0.74F, 0.52F}, {-0.52F, 0.46F}, {-0.3F, 0.82F}, {0, 1},
        {0.2F, 0.7F},    {0.42F, 0.62F},  {0.6F, 0.3F},    {0.82F, 0.37F},  {1.4F, -0.02F}};
    static const KilnPoint facet[] = {{0, 1},          {-0.3F, 0.82F}, {-0.52F, 0.46F},
                                      {-0.62F, 0.16F}, {-0.2F, 0.42F}, {-0.2F, 0.62F}};
    float width = height * roll(distance, 0.32F, 0.55F);
    float lean = height * roll(distance, -0.22F, 0.22F);
    KilnTransform place = {{width, 0}, {lean, height}, {x, distance->base}};
    kiln_distance_shape(distance, place, body, KILN_COUNT(body), distance->paint);
    kiln_distance_shape(distance, place, facet, KILN_COUNT(facet),
                        kiln_distance_face(distance, 0.09F));
}

void kiln_distance_crags(Distance *distance) {
    int count = kiln_distance_count(distance, 0.36F, MOST_CRAGS);
    for (int i = 0; i < count; i++) {
        float x = kiln_distance_place(distance, i, count);
        float massif = 0.25F + 0.75F * kiln_distance_ridge_share(distance, x);
        draw_crag(distance, x, distance->rise * massif * roll(distance, 0.6F, 1.1F));
    }
    kiln_distance_ridge(distance, distance->rise * 0.12F);
}
