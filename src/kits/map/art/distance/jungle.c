// The jungle's silhouettes: giant trees, stepped pyramids and palms.
#include "kits/map/art/distance/distance.h"

enum {
    MOST_GIANTS = 9,
    MOST_PYRAMIDS = 6,
    MOST_PALMS = 14,
    MOST_BUSHES = 50,
    TERRACE_COUNT = 5,
    CURVE_STEPS = 8,
};

// Ground that is hidden under round treetops.
static void draw_thicket(Distance *distance, float rise, float size) {
    int count = kiln_distance_count(distance, size * 1.3F, MOST_BUSHES);
    kiln_distance_ridge(distance, rise);
    for (int i = 0; i < count; i++) {
        float x = kiln_distance_place(distance, i, count);
        float radius = distance->rise * size * roll(distance, 0.65F, 1.15F);
        float y = distance->base + rise * kiln_distance_ridge_share(distance, x) - radius * 0.2F;
        kiln_draw_ellipse(distance->list, (KilnEllipse){{x, y}, {radius * 1.2F, radius}},
                          distance->paint);
    }
}

// A wide, low dome of leaves.
static void draw_crown(Distance *distance, KilnPoint at, float half_width) {
    static const struct {
        KilnPoint at;
        float radius;
    } clumps[] = {{{-0.72F, 0}, 0.2F},     {{-0.38F, 0.13F}, 0.27F}, {{0.06F, 0.2F}, 0.3F},
                  {{0.46F, 0.1F}, 0.25F},  {{0.76F, -0.01F}, 0.18F}, {{-0.22F, -0.04F}, 0.2F},
                  {{0.26F, -0.05F}, 0.19F}};
    for (size_t i = 0; i < KILN_COUNT(clumps); i++) {
        float radius = half_width * clumps[i].radius * roll(distance, 0.9F, 1.12F);
        KilnEllipse clump = {kiln_point_along(at, clumps[i].at, half_width),
                             {radius * 1.4F, radius}};
        kiln_draw_ellipse(distance->list, clump, distance->paint);
    }
}

static void draw_creeper(Distance *distance, KilnPoint from, KilnPoint to, float sag) {
    KilnPoint points[2 * CURVE_STEPS + 1];
    for (size_t i = 0; i < KILN_COUNT(points); i++) {
        float share = (float)i / (2 * CURVE_STEPS);
        points[i] = kiln_point_lerp(from, to, share);
        points[i].y -= sag * 4 * share * (1 - share);
    }
    kiln_draw_stroke(distance->list,
                     (KilnStroke){points, KILN_COUNT(points), distance->rise * 0.005F},
                     distance->paint);
}

static void draw_giant(Distance *distance, float x, float height) {
    static const KilnPoint trunk[] = {
        {-0.1F, 0},      {-0.045F, 0.14F}, {-0.028F, 0.4F}, {-0.035F, 0.55F}, {-0.1F, 0.64F},
        {-0.22F, 0.72F}, {-0.19F, 0.73F},  {-0.08F, 0.67F}, {-0.02F, 0.62F},  {-0.02F, 0.76F},
        {-0.08F, 0.9F},  {-0.05F, 0.9F},   {0.005F, 0.79F}, {0.1F, 0.9F},     {0.13F, 0.9F},
        {0.025F, 0.74F}, {0.025F, 0.52F},  {0.08F, 0.57F},  {0.16F, 0.63F},   {0.18F, 0.62F},
        {0.09F, 0.54F},  {0.03F, 0.45F},   {0.045F, 0.15F}, {0.11F, 0}};
    float across = roll(distance, 0, 1) < 0.5F ? height : -height;
    KilnTransform place = stretch((KilnPoint){x, distance->base}, across, height);
    kiln_distance_shape(distance, place, trunk, KILN_COUNT(trunk), distance->paint);

    KilnPoint top = kiln_transform_apply(place, (KilnPoint){0.02F, 0.9F});
    KilnPoint high = kiln_transform_apply(place, (KilnPoint){-0.22F, 0.74F});
    KilnPoint low = kiln_transform_apply(place, (KilnPoint){0.18F, 0.64F});
    draw_crown(distance, top, height * 0.32F);
    draw_crown(distance, high, height * 0.18F);
    draw_crown(distance, low, height * 0.14F);
    draw_creeper(distance, high, kiln_transform_apply(place, (KilnPoint){0, 0.5F}), height * 0.13F);
    for (int i = 0; i < 3; i++) {
        KilnPoint root = kiln_point_offset(i ? top : high, across * (0.17F * (float)i - 0.08F), 0);
        KilnPoint tip = kiln_point_offset(root, 0, -height * roll(distance, 0.14F, 0.34F));
        kiln_draw_capsule(distance->list, root, tip, distance->rise * 0.0025F, distance->paint);
    }
}

void kiln_distance_canopy(Distance *distance) {
    int count = kiln_distance_count(distance, 0.62F, MOST_GIANTS);
    for (int i = 0; i < count; i++) {
        float x = kiln_distance_place(distance, i, count);
        float tallest = i % 2 ? 0.72F : 1;
        draw_giant(distance, x, distance->rise * tallest * roll(distance, 0.85F, 1));
    }
    draw_thicket(distance, distance->rise * 0.24F, 0.07F);
}

static void draw_pyramid(Distance *distance, float x, float height) {
    const float terraced = 0.78F; // Of its height. The shrine is the rest.
    KilnTransform place = stretch((KilnPoint){x, distance->base}, height, height);
    KilnPaint lit = kiln_distance_face(distance, 0.2F);
    KilnPaint dark = kiln_distance_face(distance, -0.16F);
    KilnPaint stone = kiln_distance_face(distance, 0.07F);
    float step = terraced / TERRACE_COUNT;
    for (int i = TERRACE_COUNT - 1; i >= 0; i--) {
        float half = 0.74F - 0.122F * (float)i;
        float low = step * (float)i - 0.01F;
        float high = step * (float)(i + 1);
        KilnPoint wall[] = {{-half, low}, {half, low}, {half - 0.04F, high}, {0.04F - half, high}};
        kiln_distance_shape(distance, place, wall, KILN_COUNT(wall), stone);
        KilnPoint cornice = kiln_transform_apply(place, (KilnPoint){0, high - 0.025F});
        kiln_distance_slab(distance, kiln_point_offset(cornice, 0, -height * 0.018F),
                           height * (half - 0.035F), height * 0.02F, dark);
        kiln_distance_slab(distance, cornice, height * (half - 0.02F), height * 0.025F, lit);
    }

    KilnPoint stair_shadow[] = {{0, 0}, {0.24F, 0}, {0.1F, terraced}, {0, terraced}};
    KilnPoint stair[] = {{-0.17F, 0}, {0.17F, 0}, {0.075F, terraced}, {-0.075F, terraced}};
    kiln_distance_shape(distance, place, stair_shadow, KILN_COUNT(stair_shadow), dark);
    kiln_distance_shape(distance, place, stair, KILN_COUNT(stair), lit);
    const int treads = 14;
    for (int i = 2; i < treads; i++) {
        float share = (float)i / (float)treads;
        kiln_distance_slab(distance, (KilnPoint){x, distance->base + height * terraced * share},
                           height * (0.14F - 0.09F * share), height * 0.014F, stone);
    }

    KilnPoint floor = {x, distance->base + height * terraced};
    kiln_distance_slab(distance, floor, height * 0.14F, height * 0.15F, stone);
    kiln_distance_slab(distance, floor, height * 0.04F, height * 0.1F,
                       kiln_distance_face(distance, -0.3F));
    kiln_distance_slab(distance, kiln_point_offset(floor, 0, height * 0.16F), height * 0.085F,
                       height * 0.06F, stone);
    kiln_distance_slab(distance, kiln_point_offset(floor, 0, height * 0.135F), height * 0.17F,
                       height * 0.035F, lit);
}

void kiln_distance_pyramids(Distance *distance) {
    static const float heights[] = {0.66F, 1, 0.55F, 0.85F, 0.6F, 0.9F};
    int count = kiln_distance_count(distance, 1.7F, MOST_PYRAMIDS);
    for (int i = 0; i < count; i++) {
        float x = kiln_distance_place(distance, i, count);
        draw_pyramid(distance, x, distance->rise * heights[i]);
    }
    draw_thicket(distance, distance->rise * 0.2F, 0.09F);
}

// A leaf that sets out at `angle` and droops, with a smooth back and a toothed underside.
static void draw_frond(Distance *distance, KilnPoint root, float angle, float length) {
    KilnPoint heading = kiln_direction(angle);
    float side = heading.x < 0 ? -1 : 1;
    KilnPoint points[3 * CURVE_STEPS + 1];
    uint32_t count = KILN_COUNT(points);
    for (uint32_t i = 0; i <= CURVE_STEPS; i++) {
        float share = (float)i / CURVE_STEPS;
        KilnPoint spine = {heading.x * share, heading.y * share - 0.5F * share * share};
        points[i] = spine;
        if (i > 0 && i < CURVE_STEPS) {
            KilnPoint tangent = {heading.x, heading.y - share};
            KilnPoint under = {tangent.y * side, -tangent.x * side};
            float width = 0.2F * kiln_direction(share / 2).y / kiln_point_length(tangent);
            points[count - 2 * i - 1] =
                kiln_point_along(kiln_point_along(spine, tangent, 0.1F), under, width);
            points[count - 2 * i] = kiln_point_along(spine, under, width * 0.4F);
        }
    }
    points[CURVE_STEPS + 1] = points[CURVE_STEPS];
    points[count - 1] = points[0];
    kiln_distance_shape(distance, stretch(root, length, length), points, count, distance->paint);
}

static void draw_palm(Distance *distance, KilnPoint foot, float height) {
    static const float angles[] = {-0.03F, 0.07F, 0.15F, 0.22F, 0.32F, 0.42F, 0.52F};
    float lean = roll(distance, -0.3F, 0.3F);
    KilnPoint trunk[2 * (CURVE_STEPS + 1)];
    for (size_t i = 0; i <= CURVE_STEPS; i++) {
        float share = (float)i / CURVE_STEPS;
        float half = 0.032F - 0.016F * share;
        trunk[i] = (KilnPoint){lean * share * share - half, share};
        trunk[KILN_COUNT(trunk) - 1 - i] = (KilnPoint){lean * share * share + half, share};
    }
    kiln_distance_shape(distance, stretch(foot, height, height), trunk, KILN_COUNT(trunk),
                        distance->paint);

    KilnPoint top = kiln_point_offset(foot, lean * height, height);
    kiln_draw_circle(distance->list, top, height * 0.035F, distance->paint);
    for (size_t i = 0; i < KILN_COUNT(angles); i++) {
        float angle = angles[i] + roll(distance, -0.015F, 0.015F);
        draw_frond(distance, top, angle, distance->rise * roll(distance, 0.24F, 0.3F));
    }
}

void kiln_distance_palms(Distance *distance) {
    int count = kiln_distance_count(distance, 0.85F, MOST_PALMS);
    for (int i = 0; i < count; i++) {
        KilnPoint foot = {kiln_distance_place(distance, i, count), distance->base};
        draw_palm(distance, foot, distance->rise * roll(distance, 0.5F, 0.92F));
    }
    draw_thicket(distance, distance->rise * 0.24F, 0.11F);
}
