#include "kits/map/art/sky.h"

#include <math.h>

// A backdrop with full parallax moves one screen height when the camera moves this far.
#define PARALLAX_METRES 14.0F
#define CLOUD_PARALLAX 0.04F
#define CLOUD_DRIFT 0.006F // Screen heights a second.

enum { MOST_REPEATS = 64 };

struct Sky {
    Style style;
    const KilnPicture *stars, *clouds;
    const KilnPicture *backdrops[MOST_BACKDROPS];
};

static void draw_stars(KilnDrawList *list, const Style *style, KilnRandom *random) {
    for (int32_t i = 0; i < style->theme->stars; i++) {
        KilnPoint at = {.x = kiln_random_float(random, 0, SKY_PERIOD)};
        at.y = kiln_random_float(random, 0.4F, 1);
        float brightness = kiln_random_float(random, 0.3F, 1);
        KilnPaint light =
            kiln_flat(kiln_color_fade(style->sun, brightness * (at.y - 0.35F) * 1.6F));
        if (i % 9 == 0) {
            kiln_draw_star(list, (KilnStar){at, 0.008F, 0.0018F, 0, 4}, light);
        } else {
            kiln_draw_circle(list, at, 0.001F + 0.0012F * brightness, light);
        }
    }
}

// Opaque and mixed with the sky behind, so that its puffs merge with no group.
static void draw_cloud(KilnDrawList *list, const Style *style, KilnPoint at, float size,
                       KilnRandom *random) {
    KilnColor behind = kiln_color_mix(style->horizon, style->sky, (at.y - 0.3F) / 0.7F);
    KilnColor lit = kiln_color_mix(behind, style->cloud, kiln_clampf(size * 16, 0.4F, 0.92F));
    KilnPaint paint =
        kiln_linear(kiln_point_offset(at, 0, size), lit, kiln_point_offset(at, 0, -size / 3),
                    kiln_color_mix(lit, behind, 0.45F));
    kiln_draw_capsule(list, kiln_point_offset(at, -2 * size, 0), kiln_point_offset(at, 2 * size, 0),
                      size * 0.3F, paint);
    static const float puffs[][2] = {{-1.3F, 0.5F}, {-0.45F, 0.85F}, {0.5F, 0.68F}, {1.3F, 0.45F}};
    for (size_t i = 0; i < KILN_COUNT(puffs); i++) {
        float radius = size * puffs[i][1] * kiln_random_float(random, 0.88F, 1.12F);
        kiln_draw_circle(list, kiln_point_offset(at, size * puffs[i][0], radius - size * 0.3F),
                         radius, paint);
    }
}

static void draw_clouds(KilnDrawList *list, const Style *style, KilnRandom *random) {
    int32_t count = style->theme->clouds;
    for (int32_t i = 0; i < count; i++) {
        KilnPoint at = {.x = SKY_PERIOD * ((float)i + kiln_random_float(random, 0.2F, 0.8F)) /
                             (float)count};
        at.y = kiln_random_float(random, 0.62F, 0.74F) + (i % 2 ? 0.17F : 0);
        draw_cloud(list, style, at, kiln_random_float(random, 0.022F, 0.055F), random);
    }
}

static const KilnPicture *take_picture(KilnCanvas *canvas) {
    const KilnPicture *picture = kiln_picture_keep(canvas->arena, canvas->list);
    kiln_draw_list_clear(canvas->list);
    return picture;
}

const Sky *kiln_sky_record(KilnCanvas *canvas, const Style *style) {
    Sky *sky = KILN_NEW(canvas->arena, Sky, 1);
    if (!sky) {
        return NULL;
    }
    sky->style = *style;
    KilnRandom random = (KilnRandom)style->seed;
    for (uint32_t i = 0; i < style->backdrops.count; i++) {
        kiln_silhouette_draw(canvas->list, &style->backdrops.items[i], style,
                             kiln_hash_number(random, i));
        sky->backdrops[i] = take_picture(canvas);
    }
    if (canvas->tier > KILN_TIER_LOW) {
        draw_stars(canvas->list, style, &random);
        sky->stars = take_picture(canvas);
        draw_clouds(canvas->list, style, &random);
        sky->clouds = take_picture(canvas);
    }
    return sky;
}

static void draw_repeating(KilnDrawList *list, const KilnPicture *picture, KilnPoint shift,
                           float width) {
    float first = shift.x - (floorf(shift.x / SKY_PERIOD) + 2) * SKY_PERIOD;
    for (int i = 0; i < MOST_REPEATS && picture; i++) {
        float x = first + (float)i * SKY_PERIOD;
        if (x + picture->bounds.max.x > 0 && x + picture->bounds.min.x < width) {
            kiln_draw_picture(list, picture, kiln_translation((KilnPoint){x, shift.y}));
        }
    }
}

static void draw_sun(KilnDrawList *list, const Style *style, float width) {
    KilnPoint at = kiln_point(style->theme->sun.value);
    at.x *= width;
    kiln_draw_glow(list, at, 0.42F, kiln_flat(kiln_color_fade(style->sun, 0.34F)));
    kiln_draw_circle(list, at, 0.088F, kiln_flat(kiln_color_fade(style->sun, 0.22F)));
    kiln_draw_circle(list, at, 0.062F, kiln_flat(style->sun));
}

void kiln_sky_draw(KilnCanvas *canvas, const Sky *sky) {
    KilnDrawList *list = canvas->list;
    const KilnView *view = canvas->view;
    const Style *style = &sky->style;
    float width = view->size.x / view->size.y;
    KilnPoint corner = kiln_point_along(view->centre, view->size, -0.5F / view->scale);
    kiln_draw_begin(list, kiln_group(kiln_transform(corner, 0, view->size.y / view->scale, false)));

    kiln_draw_rect(
        list, (KilnRect){{-0.1F, -0.1F}, {width + 0.1F, 1.1F}}, 0,
        kiln_linear((KilnPoint){0, 1}, style->sky, (KilnPoint){0, 0.3F}, style->horizon));
    draw_repeating(list, sky->stars, (KilnPoint){0, 0}, width);
    if (style->theme->sun.given) {
        draw_sun(list, style, width);
    }

    KilnPoint home = kiln_point(kiln_box_centre(canvas->scene->frame.view));
    KilnPoint moved = kiln_point_sub(home, view->centre);
    moved =
        (KilnPoint){moved.x / PARALLAX_METRES, kiln_clampf(moved.y / PARALLAX_METRES, -0.5F, 0.5F)};
    KilnPoint drift = {moved.x * CLOUD_PARALLAX + view->time * CLOUD_DRIFT, 0};
    draw_repeating(list, sky->clouds, drift, width);
    for (uint32_t i = 0; i < style->backdrops.count; i++) {
        float parallax = kiln_float(style->backdrops.items[i].parallax);
        draw_repeating(list, sky->backdrops[i], (KilnPoint){moved.x * parallax, moved.y * parallax},
                       width);
    }
    kiln_draw_end(list);
}
