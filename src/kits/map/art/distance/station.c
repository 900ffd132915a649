// The silhouettes of a space station: gantries and domes.
#include "kits/map/art/distance/distance.h"

enum { MOST_GANTRIES = 10, MOST_DOMES = 14, MOST_BAYS = 24, RIB_STEPS = 24 };

static KilnPaint lamplight(const Distance *distance) {
    return kiln_flat(kiln_color_mix(distance->color, distance->style->ice, 0.5F));
}

// Two rails and the zigzag between them. `across` leads from the middle to a rail.
static void draw_truss(Distance *distance, KilnPoint from, KilnPoint to, KilnPoint across) {
    float half = kiln_point_length(across);
    float length = kiln_point_length(kiln_point_sub(to, from));
    int bays = (int)kiln_clampf(length / (2 * half), 1, MOST_BAYS);
    KilnPoint zigzag[MOST_BAYS + 1];
    for (int i = 0; i <= bays; i++) {
        KilnPoint middle = kiln_point_lerp(from, to, (float)i / (float)bays);
        zigzag[i] = kiln_point_along(middle, across, i % 2 ? 1 : -1);
    }
    kiln_draw_stroke(distance->list, (KilnStroke){zigzag, (uint32_t)bays + 1, half * 0.26F},
                     distance->paint);
    for (int side = -1; side <= 1; side += 2) {
        kiln_draw_capsule(distance->list, kiln_point_along(from, across, (float)side),
                          kiln_point_along(to, across, (float)side), half * 0.2F, distance->paint);
    }
}

// Tilted, so that nobody takes them for ledges.
static void draw_solar_wings(Distance *distance, KilnPoint hub, float size) {
    const int cells = 3;
    float tilt = roll(distance, 0.04F, 0.08F);
    KilnPoint way = kiln_direction(tilt);
    KilnPaint glass = kiln_flat(kiln_color_mix(distance->color, distance->style->ice, 0.26F));
    kiln_draw_capsule(distance->list, kiln_point_along(hub, way, -size),
                      kiln_point_along(hub, way, size), size * 0.025F, distance->paint);
    kiln_draw_circle(distance->list, hub, size * 0.17F, distance->paint);
    for (int i = -cells; i <= cells; i++) {
        if (i != 0) {
            KilnPoint at =
                kiln_point_along(hub, way, size * (0.26F * (float)i + (i < 0 ? -0.12F : 0.12F)));
            kiln_draw_box(distance->list, (KilnRoundBox){at, {size * 0.115F, size * 0.24F}, tilt},
                          glass);
        }
    }
}

static void draw_dish(Distance *distance, KilnPoint hub, float size) {
    static const KilnPoint bowl[] = {{-1, 0.5F},      {-0.8F, 0.24F}, {-0.5F, 0.04F},
                                     {-0.2F, -0.04F}, {0.2F, -0.04F}, {0.5F, 0.04F},
                                     {0.8F, 0.24F},   {1, 0.5F}};
    KilnTransform place = kiln_transform(hub, roll(distance, 0.05F, 0.11F), size, false);
    KilnPoint feed[] = {kiln_transform_apply(place, (KilnPoint){-0.6F, 0.48F}),
                        kiln_transform_apply(place, (KilnPoint){0, 1.15F}),
                        kiln_transform_apply(place, (KilnPoint){0.6F, 0.48F})};
    kiln_draw_circle(distance->list, hub, size * 0.32F, distance->paint);
    kiln_distance_shape(distance, place, bowl, KILN_COUNT(bowl), distance->paint);
    kiln_draw_stroke(distance->list, (KilnStroke){feed, KILN_COUNT(feed), size * 0.05F},
                     distance->paint);
    kiln_draw_circle(distance->list, feed[1], size * 0.07F, lamplight(distance));
}

static void draw_cabin(Distance *distance, KilnPoint hub, float size) {
    KilnPoint tip = kiln_point_offset(hub, 0, size * 1.7F);
    kiln_draw_capsule(distance->list, hub, tip, size * 0.035F, distance->paint);
    kiln_draw_circle(distance->list, tip, size * 0.07F, lamplight(distance));
    kiln_draw_ellipse(distance->list, (KilnEllipse){hub, {size * 0.6F, size * 0.62F}},
                      distance->paint);
    kiln_draw_ellipse(distance->list, (KilnEllipse){hub, {size, size * 0.34F}}, distance->paint);
    for (int i = -2; i <= 2; i++) {
        KilnPoint at = kiln_point_offset(hub, size * 0.28F * (float)i, 0);
        kiln_draw_box(distance->list, (KilnRoundBox){at, {size * 0.08F, size * 0.06F}},
                      lamplight(distance));
    }
}

void kiln_distance_gantries(Distance *distance) {
    float rise = distance->rise;
    float half = rise * 0.032F;
    int count = kiln_distance_count(distance, 0.95F, MOST_GANTRIES);
    kiln_distance_ridge(distance, 0);
    for (int i = 0; i < count; i++) {
        float left = SKY_PERIOD * (float)i / (float)count;
        float deck = distance->base + rise * 0.05F;
        draw_truss(distance, (KilnPoint){left, deck},
                   (KilnPoint){left + SKY_PERIOD / (float)count, deck}, (KilnPoint){0, half});

        KilnPoint foot = {kiln_distance_place(distance, i, count), distance->base};
        float tallest = i % 3 == 0 ? 0.9F : 0.62F;
        KilnPoint top = kiln_point_offset(foot, 0, rise * tallest * roll(distance, 0.78F, 1));
        draw_truss(distance, foot, top, (KilnPoint){half, 0});
        kiln_distance_slab(distance, kiln_point_offset(foot, 0, -half), half * 2, rise * 0.2F,
                           distance->paint);
        if (i % 3 == 0) {
            draw_solar_wings(distance, top, rise * 0.3F);
        } else if (i % 3 == 1) {
            draw_dish(distance, top, rise * 0.13F);
        } else {
            draw_cabin(distance, top, rise * 0.13F);
        }
    }
}

// Glass over ribs, on a drum.
static void draw_dome(Distance *distance, KilnPoint foot, float radius) {
    static const float ribs[] = {1, 0.72F, 0.27F};
    KilnPoint spring = kiln_point_offset(foot, 0, radius * 0.3F);
    KilnColor glass = kiln_color_mix(distance->color, distance->style->ice, 0.13F);
    for (size_t rib = 0; rib < KILN_COUNT(ribs); rib++) {
        KilnPoint points[RIB_STEPS + 1];
        for (int i = 0; i <= RIB_STEPS; i++) {
            KilnPoint way = kiln_direction(0.5F * (float)i / RIB_STEPS);
            points[i] = kiln_point_offset(spring, way.x * radius * ribs[rib], way.y * radius);
        }
        if (rib == 0) {
            kiln_draw_path(distance->list, (KilnPath){.points = points, .count = RIB_STEPS + 1},
                           kiln_distance_mist(distance, glass));
        }
        kiln_draw_stroke(distance->list, (KilnStroke){points, RIB_STEPS + 1, radius * 0.04F},
                         distance->paint);
    }
    kiln_distance_slab(distance, kiln_point_offset(spring, 0, radius * 0.5F), radius * 0.86F,
                       radius * 0.035F, distance->paint);
    kiln_distance_slab(distance, kiln_point_offset(spring, 0, radius * 0.94F), radius * 0.18F,
                       radius * 0.11F, distance->paint);
    kiln_distance_slab(distance, kiln_point_offset(foot, 0, -radius * 0.1F), radius * 1.08F,
                       radius * 0.42F, distance->paint);
}

static void draw_module(Distance *distance, KilnPoint foot, float size) {
    KilnPoint middle = kiln_point_offset(foot, 0, size * 0.62F);
    kiln_draw_box(distance->list, (KilnRoundBox){middle, {size, size * 0.32F}, 0, size * 0.26F},
                  distance->paint);
    kiln_distance_slab(distance, kiln_point_offset(middle, size * 0.5F, 0), size * 0.02F, size,
                       distance->paint);
    kiln_distance_slab(distance, kiln_point_offset(middle, size * 0.3F, 0), size * 0.3F,
                       size * 0.42F, distance->paint);
    for (int side = -1; side <= 1; side += 2) {
        kiln_distance_slab(distance, kiln_point_offset(foot, size * 0.55F * (float)side, 0),
                           size * 0.12F, size * 0.5F, distance->paint);
    }
    for (int i = -2; i <= 2; i++) {
        bool lit = roll(distance, 0, 1) < 0.6F;
        kiln_draw_circle(distance->list, kiln_point_offset(middle, size * 0.32F * (float)i, 0),
                         size * 0.075F,
                         lit ? lamplight(distance) : kiln_distance_face(distance, -0.3F));
    }
}

// Seams and strip lights, for where a pit lets the hull be seen.
static void draw_hull(Distance *distance) {
    const int sections = 15;
    const float deck_height = 0.07F;
    KilnPaint seam = kiln_flat(kiln_color_fade(distance->style->sky, 0.18F));
    KilnPaint lamp = kiln_flat(kiln_color_fade(distance->style->ice, 0.16F));
    float pitch = SKY_PERIOD / (float)sections;
    for (int i = 0; i < sections; i++) {
        float x = pitch * (float)i;
        kiln_distance_slab(distance, (KilnPoint){x + pitch / 2, BELOW_SCREEN}, 0.003F,
                           distance->base - BELOW_SCREEN, seam);
        int deck = (int)roll(distance, 0, 3);
        KilnPoint at = {x + pitch * 0.75F, distance->base - deck_height * ((float)deck + 0.5F)};
        kiln_distance_slab(distance, at, pitch * 0.14F, 0.007F, lamp);
    }
}

void kiln_distance_domes(Distance *distance) {
    int count = kiln_distance_count(distance, 1.6F, MOST_DOMES);
    kiln_distance_ridge(distance, 0);
    kiln_distance_slab(distance, (KilnPoint){SKY_PERIOD / 2, distance->base - 0.01F},
                       SKY_PERIOD * 0.502F, distance->rise * 0.08F + 0.01F, distance->paint);
    draw_hull(distance);
    for (int i = 0; i < count; i++) {
        KilnPoint foot = {kiln_distance_place(distance, i, count), distance->base};
        if (i % 2 == 0) {
            draw_dome(distance, foot, distance->rise * roll(distance, 0.52F, 0.74F));
        } else {
            draw_module(distance, foot, distance->rise * roll(distance, 0.4F, 0.52F));
        }
    }
}
