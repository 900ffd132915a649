// The desert's silhouettes: mesas, dunes and ruins.
#include "kits/map/art/distance/distance.h"

enum { MOST_MESAS = 12, MOST_DUNES = 16, MOST_RUINS = 20, DUNE_STEPS = 15 };

// One side of a mesa from the scree up, in heights out from the edge of its top.
static const KilnPoint mesa_side[] = {{0.95F, -0.02F}, {0.5F, 0.2F},  {0.17F, 0.46F},
                                      {0.12F, 0.48F},  {0.1F, 0.76F}, {0.06F, 0.79F},
                                      {0.045F, 0.96F}, {0, 1}};

enum { SIDE_POINTS = KILN_COUNT(mesa_side) };

// Lit by the ground around it, and so never grey.
static KilnPaint warm_shadow(const Distance *distance, float depth) {
    return kiln_distance_mist(distance,
                              kiln_color_mix(distance->color, distance->style->brick, depth));
}

// `half` is half the width of its top, in heights.
static void draw_mesa(Distance *distance, float x, float height, float half) {
    KilnTransform place = stretch((KilnPoint){x, distance->base}, height, height);
    KilnPoint body[2 * SIDE_POINTS];
    KilnPoint shade[2 * SIDE_POINTS];
    for (int i = 0; i < SIDE_POINTS; i++) {
        KilnPoint side = mesa_side[i];
        float left_spread = roll(distance, 0.8F, 1.3F);
        float fold = roll(distance, 0.1F, 0.45F);
        int opposite = 2 * SIDE_POINTS - 1 - i;
        body[i] = (KilnPoint){half + side.x, side.y};
        body[opposite] = (KilnPoint){-half - side.x * left_spread, side.y};
        shade[i] = body[i];
        shade[opposite] = (KilnPoint){half * 0.4F + side.x * fold, side.y};
    }
    kiln_distance_shape(distance, place, body, KILN_COUNT(body), distance->paint);
    kiln_distance_shape(distance, place, shade, KILN_COUNT(shade), warm_shadow(distance, 0.17F));

    KilnPaint stratum = kiln_flat(kiln_color_fade(distance->style->sun, 0.13F));
    for (int i = 2; i < SIDE_POINTS; i += 2) {
        int opposite = 2 * SIDE_POINTS - 1 - i;
        KilnPoint band[] = {body[i], body[i + 1], body[opposite - 1], body[opposite]};
        kiln_distance_shape(distance, place, band, KILN_COUNT(band), stratum);
    }
}

void kiln_distance_mesas(Distance *distance) {
    int count = kiln_distance_count(distance, 1.6F, MOST_MESAS);
    for (int i = 0; i < count; i++) {
        float x = kiln_distance_place(distance, i, count);
        float height =
            distance->rise * (i % 2 ? roll(distance, 0.55F, 0.75F) : roll(distance, 0.85F, 1));
        float half = i % 3 ? roll(distance, 0.16F, 0.3F) : roll(distance, 0.4F, 0.55F);
        if (i % 2 == 0) {
            draw_mesa(distance, x + height * (half + 0.34F), height * 0.82F, 0.015F);
        }
        draw_mesa(distance, x, height, half);
    }
    kiln_distance_ridge(distance, distance->rise * 0.12F);
}

// From 0 at a dune's foot to 1 at its crest, flat at first and sharp at last.
static float dune_slope(float share) {
    return share * share * (2 - share);
}

static void draw_dune(Distance *distance, KilnTransform place) {
    const float lee_width = 0.75F; // Of the windward side's.
    KilnPoint body[2 * DUNE_STEPS + 1];
    KilnPoint lee[2 * DUNE_STEPS + 1];
    float swing = roll(distance, 0.06F, 0.1F);
    for (int i = 0; i <= DUNE_STEPS; i++) {
        float share = (float)i / DUNE_STEPS;
        float down = 1 - share;
        float crest = -0.12F * down - swing * kiln_direction(down * 1.3F).y;
        body[i] = (KilnPoint){lee_width * down, dune_slope(share)};
        body[2 * DUNE_STEPS - i] = (KilnPoint){-down, dune_slope(share)};
        lee[i] = body[i];
        lee[2 * DUNE_STEPS - i] = (KilnPoint){crest, dune_slope(share)};
    }
    kiln_distance_shape(distance, place, body, KILN_COUNT(body), distance->paint);
    kiln_distance_shape(distance, place, lee, KILN_COUNT(lee), warm_shadow(distance, 0.3F));
}

void kiln_distance_dunes(Distance *distance) {
    int count = kiln_distance_count(distance, 2.2F, MOST_DUNES);
    for (int i = 0; i < count; i++) {
        float x = kiln_distance_place(distance, i, count);
        float height = distance->rise * roll(distance, 0.6F, 1);
        float width = height * roll(distance, 2.2F, 2.9F);
        draw_dune(distance, stretch((KilnPoint){x, distance->base}, width, height));
    }
    kiln_distance_ridge(distance, distance->rise * 0.25F);
}

// Ruins are drawn in units of a whole column, and start this far under the ground.
#define BURIED (-0.3F)

static void draw_column(Distance *distance, KilnPoint foot, float size, bool whole) {
    static const KilnPoint capital[] = {{-0.06F, 0.88F}, {0.06F, 0.88F}, {0.11F, 0.95F},
                                        {0.11F, 1},      {-0.11F, 1},    {-0.11F, 0.95F}};
    float top = whole ? 0.95F : roll(distance, 0.3F, 0.65F);
    KilnPoint shaft[] = {{-0.07F, BURIED},     {0.07F, BURIED},       {0.055F, top - 0.07F},
                         {0.02F, top - 0.02F}, {-0.01F, top - 0.05F}, {-0.055F, top}};
    KilnTransform place = stretch(foot, size, size);
    kiln_distance_shape(distance, place, shaft, KILN_COUNT(shaft), distance->paint);
    if (whole) {
        kiln_distance_shape(distance, place, capital, KILN_COUNT(capital), distance->paint);
    }
}

static void draw_colonnade(Distance *distance, KilnPoint foot, float size) {
    static const KilnPoint pediment[] = {{-0.62F, 0.99F}, {0.12F, 0.99F}, {0.2F, 1.08F},
                                         {0.06F, 1.14F},  {0.02F, 1.26F}, {-0.08F, 1.33F},
                                         {-0.67F, 1.12F}, {-0.62F, 1.09F}};
    const int roofed = 3;
    for (int i = 0; i < roofed + 2; i++) {
        KilnPoint at = kiln_point_offset(foot, size * (0.27F * (float)i - 0.5F), 0);
        draw_column(distance, at, size, i < roofed);
    }
    kiln_distance_shape(distance, stretch(foot, size, size), pediment, KILN_COUNT(pediment),
                        distance->paint);
}

static void draw_arch(Distance *distance, KilnPoint foot, float size) {
    static const KilnPoint wall[] = {
        {-0.45F, BURIED}, {-0.45F, 0.9F},  {-0.5F, 0.93F},  {-0.5F, 1.02F},  {0.1F, 1.02F},
        {0.1F, 0.92F},    {0.3F, 0.92F},   {0.3F, 0.8F},    {0.42F, 0.8F},   {0.42F, 0.5F},
        {0.56F, 0.5F},    {0.56F, 0.34F},  {0.74F, 0.34F},  {0.74F, BURIED}, {0.2F, BURIED},
        {0.2F, 0.52F},    {0.18F, 0.62F},  {0.12F, 0.71F},  {0.04F, 0.76F},  {-0.03F, 0.77F},
        {-0.1F, 0.76F},   {-0.18F, 0.71F}, {-0.24F, 0.62F}, {-0.26F, 0.52F}, {-0.26F, BURIED}};
    float across = roll(distance, 0, 1) < 0.5F ? size : -size;
    kiln_distance_shape(distance, stretch(foot, across, size), wall, KILN_COUNT(wall),
                        distance->paint);
}

static void draw_obelisk(Distance *distance, KilnPoint foot, float size) {
    static const KilnPoint needle[] = {
        {-0.12F, BURIED}, {0.12F, BURIED}, {0.065F, 1.2F}, {0, 1.33F}, {-0.065F, 1.2F}};
    KilnTransform place = kiln_transform(foot, roll(distance, -0.025F, 0.025F), size, false);
    kiln_distance_shape(distance, place, needle, KILN_COUNT(needle), distance->paint);
    draw_column(distance, kiln_point_offset(foot, size * 0.4F, 0), size * 0.8F, false);
}

void kiln_distance_ruins(Distance *distance) {
    static void (*const ruins[])(Distance *, KilnPoint, float) = {draw_colonnade, draw_obelisk,
                                                                  draw_arch};
    float hill = distance->rise * 0.4F;
    int count = kiln_distance_count(distance, 1.7F, MOST_RUINS);
    for (int i = 0; i < count; i++) {
        float x = kiln_distance_place(distance, i, count);
        KilnPoint foot = {x, distance->base + hill * kiln_distance_ridge_share(distance, x)};
        float size = distance->rise * roll(distance, 0.45F, 0.6F);
        ruins[(size_t)i % KILN_COUNT(ruins)](distance, foot, size);
    }
    kiln_distance_ridge(distance, hill);
}
