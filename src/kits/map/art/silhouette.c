// The shapes of the distance: hills, mountains, woods and buildings. Other lands' are in distance/.
#include "kits/map/art/distance/distance.h"

enum { PEAK_COUNT = 7 };

// Points are given in half widths and heights from the summit.
static void draw_facet(Distance *distance, KilnTransform peak, const KilnPoint *shape,
                       uint32_t count, KilnColor color) {
    kiln_distance_shape(distance, peak, shape, count, kiln_distance_mist(distance, color));
}

static void draw_peaks(Distance *distance) {
    static const KilnPoint body[] = {{0, 0},          {0.3F, -0.28F},  {0.42F, -0.33F},
                                     {1.3F, -1.25F},  {-1.3F, -1.25F}, {-0.5F, -0.52F},
                                     {-0.27F, -0.32F}};
    static const KilnPoint shade[] = {{0, 0},         {0.3F, -0.28F}, {0.42F, -0.33F},
                                      {1.3F, -1.25F}, {0.2F, -1.25F}, {0.02F, -0.66F},
                                      {0.1F, -0.4F}};
    static const KilnPoint snow[] = {{0, 0},           {0.1F, -0.4F},    {-0.03F, -0.27F},
                                     {-0.13F, -0.39F}, {-0.17F, -0.28F}, {-0.27F, -0.32F}};
    static const KilnPoint shaded_snow[] = {
        {0, 0}, {0.3F, -0.28F}, {0.24F, -0.36F}, {0.17F, -0.29F}, {0.1F, -0.4F}};

    KilnColor white = kiln_color_mix(distance->color, distance->style->snow, 0.7F);
    for (int i = 0; i < PEAK_COUNT; i++) {
        int place = i * 2 % PEAK_COUNT; // Out of order, so that they overlap both ways.
        float height = distance->rise * roll(distance, 0.6F, 1);
        float x = SKY_PERIOD * ((float)place + roll(distance, 0.2F, 0.8F)) / PEAK_COUNT;
        KilnTransform peak = {
            {height * roll(distance, 1.05F, 1.4F), 0}, {0, height}, {x, distance->base + height}};
        draw_facet(distance, peak, body, KILN_COUNT(body), distance->color);
        draw_facet(distance, peak, shade, KILN_COUNT(shade),
                   kiln_color_shade(distance->color, -0.1F));
        draw_facet(distance, peak, snow, KILN_COUNT(snow), white);
        draw_facet(distance, peak, shaded_snow, KILN_COUNT(shaded_snow),
                   kiln_color_mix(white, distance->color, 0.5F));
    }
    kiln_distance_ridge(distance, distance->rise * 0.15F);
}

static void draw_pine(Distance *distance, KilnPoint foot, float height) {
    for (int tier = 0; tier < 3; tier++) {
        float bottom = height * (0.27F * (float)tier - 0.05F);
        float half = height * (0.27F - 0.06F * (float)tier);
        kiln_draw_triangle(distance->list, kiln_point_offset(foot, -half, bottom),
                           kiln_point_offset(foot, half, bottom),
                           kiln_point_offset(foot, 0, bottom + height * 0.52F), distance->paint);
    }
}

static void draw_round_tree(Distance *distance, KilnPoint foot, float height) {
    float radius = height * 0.34F;
    kiln_draw_ellipse(distance->list, (KilnEllipse){foot, {radius * 1.8F, radius * 0.7F}},
                      distance->paint);
    kiln_draw_circle(distance->list, kiln_point_offset(foot, 0, height - radius * 1.3F), radius,
                     distance->paint);
    kiln_draw_circle(distance->list, kiln_point_offset(foot, -radius * 0.7F, radius * 0.6F),
                     radius * 0.8F, distance->paint);
    kiln_draw_circle(distance->list, kiln_point_offset(foot, radius * 0.75F, radius * 0.5F),
                     radius * 0.85F, distance->paint);
}

static void draw_forest(Distance *distance, void (*draw_tree)(Distance *, KilnPoint, float)) {
    float hill = distance->rise * 0.5F;
    float spacing = kiln_clampf(distance->rise * 0.2F, 0.015F, 1);
    kiln_distance_ridge(distance, hill);
    float x = 0;
    while (x < SKY_PERIOD) {
        KilnPoint foot = {x, distance->base + hill * kiln_distance_ridge_share(distance, x)};
        draw_tree(distance, foot, distance->rise * roll(distance, 0.28F, 0.62F));
        bool clearing = roll(distance, 0, 1) < 0.16F;
        x += spacing * (clearing ? 4 : roll(distance, 0.6F, 1.5F));
    }
}

static void draw_block(Distance *distance, float left, float width, float top) {
    kiln_draw_rect(distance->list, (KilnRect){{left, distance->base - 0.01F}, {left + width, top}},
                   0, distance->paint);
}

static void draw_windows(Distance *distance, float left, float width, float top, float chance) {
    KilnPaint lamp = kiln_flat(kiln_color_mix(distance->color, distance->style->sun, 0.5F));
    float pitch = distance->rise * 0.075F;
    int columns = (int)(width / pitch - 0.6F);
    int rows = (int)((top - distance->base) / pitch / 1.4F);
    for (int cell = 0; cell < columns * rows; cell++) {
        int row = cell / columns;
        KilnPoint at = {left + width / 2 +
                            pitch * ((float)(cell % columns) - (float)(columns - 1) / 2),
                        top - pitch * 1.4F * (float)(row + 1)};
        if (roll(distance, 0, 1) < chance) {
            kiln_draw_box(distance->list, (KilnRoundBox){at, {pitch * 0.22F, pitch * 0.34F}}, lamp);
        }
    }
}

static void draw_tower_block(Distance *distance, float left, float width) {
    float top = distance->base + distance->rise * roll(distance, 0.3F, 0.92F);
    draw_block(distance, left, width, top);
    draw_block(distance, left + width * 0.2F, width * roll(distance, 0.04F, 0.6F),
               top + distance->rise * 0.07F);
    draw_windows(distance, left, width, top, 0.16F);
}

static void draw_chimney(Distance *distance, float x, float top) {
    float half = distance->rise * 0.03F;
    KilnPoint corners[] = {{x - half * 1.5F, distance->base},
                           {x + half * 1.5F, distance->base},
                           {x + half, top},
                           {x - half, top}};
    for (int puff = 4; puff > 0; puff--) {
        float age = (float)puff;
        KilnPoint at = {x + half * age * age * 0.55F, top + half * age * 2.1F};
        kiln_draw_circle(distance->list, at, half * (0.6F + age * 0.62F),
                         kiln_flat(kiln_color_fade(distance->color, 0.34F - 0.06F * age)));
    }
    kiln_draw_quad(distance->list, corners, distance->paint);
    kiln_draw_box(distance->list, (KilnRoundBox){{x, top - half}, {half * 1.35F, half * 0.4F}},
                  distance->paint);
}

static void draw_plant(Distance *distance, float left, float width) {
    float eaves = distance->base + distance->rise * roll(distance, 0.2F, 0.42F);
    float sort = roll(distance, 0, 1);
    if (sort < 0.3F) {
        float radius = width * 0.42F;
        kiln_draw_capsule(distance->list, (KilnPoint){left + width / 2, distance->base},
                          (KilnPoint){left + width / 2, eaves}, radius, distance->paint);
        draw_block(distance, left, width, eaves - radius);
        return;
    }
    if (sort < 0.75F) {
        draw_chimney(distance, left + width * 0.7F,
                     distance->base + distance->rise * roll(distance, 0.7F, 1));
    }
    draw_block(distance, left, width, eaves);
    for (int tooth = 0; tooth < 3; tooth++) {
        KilnPoint corner = {left + width * (float)tooth / 3, eaves - 0.002F};
        kiln_draw_triangle(distance->list, corner, kiln_point_offset(corner, width / 3, 0),
                           kiln_point_offset(corner, 0, width / 6), distance->paint);
    }
    draw_windows(distance, left, width, eaves, 0.3F);
}

static void draw_keep(Distance *distance, float left, float width) {
    bool tower = roll(distance, 0, 1) < 0.5F;
    float top = distance->base + distance->rise * (tower ? roll(distance, 0.45F, 0.7F) : 0.24F);
    draw_block(distance, left, width * 1.25F,
               distance->base + distance->rise * 0.24F); // Meets the next.
    if (tower) {
        draw_block(distance, left + width * 0.25F, width * 0.5F, top);
        kiln_draw_triangle(distance->list, (KilnPoint){left + width * 0.15F, top - 0.002F},
                           (KilnPoint){left + width * 0.85F, top - 0.002F},
                           (KilnPoint){left + width / 2, top + distance->rise * 0.3F},
                           distance->paint);
        draw_windows(distance, left + width * 0.25F, width * 0.5F, top, 0.2F);
    }
    for (int merlon = 0; merlon < 4 && !tower; merlon++) {
        draw_block(distance, left + width * ((float)merlon + 0.2F) / 4, width * 0.15F,
                   top + width * 0.12F);
    }
}

static void draw_buildings(Distance *distance, void (*draw_building)(Distance *, float, float),
                           float size) {
    kiln_distance_ridge(distance, 0);
    float unit = kiln_clampf(distance->rise * size, 0.03F, 1);
    float x = 0;
    while (x < SKY_PERIOD) {
        float width = unit * roll(distance, 0.7F, 1.3F);
        draw_building(distance, x, width);
        x += width * roll(distance, 0.9F, 1.2F);
    }
}

void kiln_silhouette_draw(KilnDrawList *list, const Backdrop *backdrop, const Style *style,
                          KilnRandom random) {
    Distance distance = {list,
                         style,
                         random,
                         kiln_float(backdrop->base),
                         kiln_float(backdrop->rise),
                         backdrop->fill.color};
    distance.paint = kiln_distance_mist(&distance, distance.color);
    for (int i = 0; i < WAVE_COUNT; i++) {
        distance.phases[i] = roll(&distance, 0, 1);
    }
    switch (backdrop->kind) {
    case SILHOUETTE_HILLS:
        kiln_distance_ridge(&distance, distance.rise);
        break;
    case SILHOUETTE_PEAKS:
        draw_peaks(&distance);
        break;
    case SILHOUETTE_WOODS:
        draw_forest(&distance, draw_round_tree);
        break;
    case SILHOUETTE_PINES:
        draw_forest(&distance, draw_pine);
        break;
    case SILHOUETTE_CITY:
        draw_buildings(&distance, draw_tower_block, 0.28F);
        break;
    case SILHOUETTE_WORKS:
        draw_buildings(&distance, draw_plant, 0.5F);
        break;
    case SILHOUETTE_CASTLE:
        draw_buildings(&distance, draw_keep, 0.4F);
        break;
    case SILHOUETTE_MESAS:
        kiln_distance_mesas(&distance);
        break;
    case SILHOUETTE_DUNES:
        kiln_distance_dunes(&distance);
        break;
    case SILHOUETTE_RUINS:
        kiln_distance_ruins(&distance);
        break;
    case SILHOUETTE_VOLCANOES:
        kiln_distance_volcanoes(&distance);
        break;
    case SILHOUETTE_CRAGS:
        kiln_distance_crags(&distance);
        break;
    case SILHOUETTE_CANOPY:
        kiln_distance_canopy(&distance);
        break;
    case SILHOUETTE_PYRAMIDS:
        kiln_distance_pyramids(&distance);
        break;
    case SILHOUETTE_PALMS:
        kiln_distance_palms(&distance);
        break;
    case SILHOUETTE_PLANET:
        kiln_distance_planet(&distance);
        break;
    case SILHOUETTE_GANTRIES:
        kiln_distance_gantries(&distance);
        break;
    case SILHOUETTE_DOMES:
        kiln_distance_domes(&distance);
        break;
    }
}
