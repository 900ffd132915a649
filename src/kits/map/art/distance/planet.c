// A ringed planet and its moons.
#include "kits/map/art/distance/distance.h"

#define PLANET_X 1.25F     // To the right of the middle of a wide screen.
#define RING_OPENING 0.24F // The rings' height, as a share of their width.

enum { ARC_STEPS = 40, LIMB_STEPS = 6 };

// The near or far half of a flat ring, between two radii of the planet's.
static void draw_half_ring(Distance *distance, KilnTransform planet, bool near, float inner,
                           float outer, KilnColor color) {
    KilnPoint points[2 * (ARC_STEPS + 1)];
    for (size_t i = 0; i <= ARC_STEPS; i++) {
        KilnPoint way = kiln_direction((near ? -0.5F : 0.5F) * (float)i / ARC_STEPS);
        way.y *= RING_OPENING;
        points[i] = kiln_transform_apply(planet, (KilnPoint){way.x * outer, way.y * outer});
        points[KILN_COUNT(points) - 1 - i] =
            kiln_transform_apply(planet, (KilnPoint){way.x * inner, way.y * inner});
    }
    kiln_draw_path(distance->list, (KilnPath){.points = points, .count = KILN_COUNT(points)},
                   kiln_flat(color));
}

static void draw_rings(Distance *distance, KilnTransform planet, bool near) {
    static const struct {
        float inner, outer, opacity;
    } rings[] = {{1.25F, 1.4F, 0.25F}, {1.42F, 1.7F, 0.55F}, {1.76F, 1.92F, 0.35F}};
    KilnColor dust = kiln_color_mix(distance->color, distance->style->sun, 0.3F);
    for (size_t i = 0; i < KILN_COUNT(rings); i++) {
        draw_half_ring(distance, planet, near, rings[i].inner, rings[i].outer,
                       kiln_color_fade(dust, rings[i].opacity));
    }
}

// A belt of cloud between two latitudes, in turns. It bows as the rings do.
static void draw_belt(Distance *distance, KilnTransform planet, float south, float north,
                      KilnColor color) {
    KilnPoint points[2 * (ARC_STEPS + LIMB_STEPS)];
    uint32_t count = 0;
    for (int half = 0; half < 2; half++) {
        float from = half ? north : south;
        float to = half ? south : north;
        float side = half ? -1 : 1;
        KilnPoint end = kiln_direction(from);
        for (int i = 0; i < ARC_STEPS; i++) {
            KilnPoint way = kiln_direction(0.5F * (float)i / ARC_STEPS);
            float bow = RING_OPENING * end.x * end.x * way.y * way.y;
            points[count++] =
                kiln_transform_apply(planet, (KilnPoint){-side * end.x * way.x, end.y - bow});
        }
        for (int i = 0; i < LIMB_STEPS; i++) {
            KilnPoint limb = kiln_direction(from + (to - from) * (float)i / LIMB_STEPS);
            points[count++] = kiln_transform_apply(planet, (KilnPoint){side * limb.x, limb.y});
        }
    }
    kiln_draw_path(distance->list, (KilnPath){.points = points, .count = count}, kiln_flat(color));
}

// Darkens a globe away from its upper left.
static void draw_night(Distance *distance, KilnPoint centre, float radius) {
    KilnColor night = distance->style->sky;
    KilnPoint noon = kiln_point_offset(centre, -radius * 0.55F, radius * 0.5F);
    kiln_draw_circle(
        distance->list, centre, radius,
        kiln_radial(noon, kiln_color_fade(night, 0), radius * 1.7F, kiln_color_fade(night, 0.8F)));
}

static void draw_moon(Distance *distance, KilnPoint centre, float radius) {
    static const KilnDisc craters[] = {
        {{-0.35F, 0.3F}, 0.24F}, {{0.3F, 0.1F}, 0.15F}, {{-0.1F, -0.42F}, 0.18F}};
    KilnColor rock = kiln_color_mix(distance->style->horizon, distance->style->sun, 0.5F);
    kiln_draw_circle(distance->list, centre, radius, kiln_flat(rock));
    for (size_t i = 0; i < KILN_COUNT(craters); i++) {
        kiln_draw_circle(distance->list, kiln_point_along(centre, craters[i].at, radius),
                         radius * craters[i].radius, kiln_flat(kiln_color_shade(rock, -0.16F)));
    }
    draw_night(distance, centre, radius);
}

void kiln_distance_planet(Distance *distance) {
    static const struct {
        float south, north, light;
    } belts[] = {{-0.13F, -0.09F, -0.12F}, {-0.06F, -0.035F, 0.14F}, {0, 0.035F, -0.12F},
                 {0.05F, 0.06F, 0.2F},     {0.08F, 0.11F, 0.14F},    {0.135F, 0.16F, -0.1F}};
    float radius = distance->rise / 2;
    KilnPoint centre = {PLANET_X + roll(distance, -0.1F, 0.1F), distance->base + radius};
    KilnTransform planet = kiln_transform(centre, roll(distance, 0.035F, 0.055F), radius, false);

    draw_rings(distance, planet, false);
    kiln_draw_ring(distance->list, centre, radius, radius * 0.05F,
                   kiln_flat(kiln_color_fade(distance->color, 0.18F)));
    kiln_draw_circle(distance->list, centre, radius, kiln_flat(distance->color));
    for (size_t i = 0; i < KILN_COUNT(belts); i++) {
        draw_belt(distance, planet, belts[i].south, belts[i].north,
                  kiln_color_shade(distance->color, belts[i].light));
    }
    draw_night(distance, centre, radius);
    draw_rings(distance, planet, true);

    draw_moon(distance, kiln_point_offset(centre, -0.95F, radius * 0.6F), radius * 0.16F);
    draw_moon(distance, kiln_point_offset(centre, 1.1F, radius * 0.3F), radius * 0.24F);
}
