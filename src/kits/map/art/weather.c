#include "kits/map/art/weather.h"

#include "kits/map/art/hardware.h"
#include "kits/map/look.h"
#include "kits/map/style.h"

#define PARALLAX_METRES \
    14.0F                  // The nearest things move a screen's height as the camera goes this far.
#define SUNSET 0.45F       // Of the way from day to night.
#define SPLASH_RATE 2.5F   // For each splash, times a second.
#define SPLASH_REACH 40.0F // How far below the top of the view rain looks for the ground.

enum {
    MOST_DROPS = 170,
    MOST_SPLASHES = 24,
    MOST_FLAKES = 150,
    MOST_GUSTS = 9,
    GUST_POINTS = 16,
    FOG_BANKS = 8,
    BOLT_POINTS = 12,
    CLOUD_BANKS = 7,
    MIST = 0xdde6ee,
};

// The view, measured in screen heights from its bottom left corner.
typedef struct Screen {
    KilnDrawList *list;
    const Climate *climate;
    float width;
    KilnPoint shift; // What the camera's travel does to the nearest things.
    float time;
    float detail; // The share of things that this tier draws.
    uint64_t seed;
    bool front; // Of the fighters. Only a third of what falls is, so that they stay easy to see.
} Screen;

static uint32_t share_of(int most, float amount) {
    return (uint32_t)ceilf((float)most * fabsf(amount));
}

static float overcast(const Climate *climate) {
    return fmaxf(fmaxf(climate->rain, climate->lightning), climate->snow * 0.6F);
}

uint32_t kiln_weather_shapes(const Climate *climate) {
    return share_of(MOST_DROPS, climate->rain) + share_of(MOST_SPLASHES, climate->rain) +
           share_of(MOST_FLAKES, climate->snow) + 2 * share_of(MOST_GUSTS, climate->gust) +
           (climate->fog > 0 ? FOG_BANKS + 1 : 0) + (climate->lightning > 0 ? 7 : 0) +
           (overcast(climate) > 0 ? CLOUD_BANKS + 1 : 0) + (climate->night > 0);
}

static KilnRandom stream_of(const Screen *screen, char sort, uint32_t index) {
    return kiln_hash_number(kiln_hash_number(screen->seed, (uint64_t)sort), index);
}

// Where something is that started anywhere, has travelled, and comes back in at the far side.
static KilnPoint wrapped(const Screen *screen, KilnRandom *random, KilnPoint travel, float depth,
                         float margin) {
    KilnPoint span = {screen->width + 2 * margin, 1 + 2 * margin};
    KilnPoint moved = kiln_point_along(travel, screen->shift, depth);
    float x = kiln_fraction(kiln_random_float(random, 0, 1) + moved.x / span.x);
    float y = kiln_fraction(kiln_random_float(random, 0, 1) + moved.y / span.y);
    return (KilnPoint){x * span.x - margin, y * span.y - margin};
}

static void fill_screen(const Screen *screen, KilnColor top, KilnColor bottom) {
    kiln_draw_rect(screen->list, (KilnRect){{-0.1F, -0.1F}, {screen->width + 0.1F, 1.1F}}, 0,
                   kiln_linear((KilnPoint){0, 1}, top, (KilnPoint){0, 0.2F}, bottom));
}

static void draw_rain(const Screen *screen) {
    const Climate *climate = screen->climate;
    for (uint32_t i = 0; i < share_of(MOST_DROPS, climate->rain * screen->detail); i++) {
        if ((i % 3 == 0) != screen->front) {
            continue;
        }
        KilnRandom random = stream_of(screen, 'r', i);
        float depth = kiln_random_float(&random, 0.55F, 0.8F) + (screen->front ? 0.3F : 0);
        KilnPoint travel = {(climate->drift + 0.1F * screen->time) * depth,
                            -1.7F * screen->time * depth};
        KilnPoint head = wrapped(screen, &random, travel, depth, 0.08F);
        KilnPoint tail =
            kiln_point_along(head, (KilnPoint){-climate->gust - 0.1F, 1.7F}, 0.042F * depth);
        KilnColor water = kiln_color_fade(kiln_rgb(0xe6f3ff), 0.3F + 0.6F * depth);
        kiln_draw_capsule(screen->list, head, tail, 0.0022F * depth,
                          kiln_linear(head, water, tail, kiln_color_fade(water, 0.1F)));
    }
}

static void draw_snow(const Screen *screen) {
    const Climate *climate = screen->climate;
    for (uint32_t i = 0; i < share_of(MOST_FLAKES, climate->snow * screen->detail); i++) {
        if ((i % 3 == 0) != screen->front) {
            continue;
        }
        KilnRandom random = stream_of(screen, 's', i);
        float depth = kiln_random_float(&random, 0.45F, 0.8F) + (screen->front ? 0.35F : 0);
        float sway =
            kiln_direction(kiln_random_float(&random, 0, 1) + screen->time * 0.4F * depth).x;
        KilnPoint travel = {(climate->drift * 0.6F + sway * 0.018F) * depth,
                            -0.14F * screen->time * depth};
        float radius = 0.0072F * depth;
        kiln_draw_ellipse(
            screen->list,
            (KilnEllipse){
                wrapped(screen, &random, travel, depth, 0.02F), {radius, radius}, 0, 0.45F},
            kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 0.55F + 0.4F * depth)));
    }
}

// A streak that runs along a shallow wave, and is drawn in and out as it goes.
static void draw_gusts(const Screen *screen) {
    float gust = screen->climate->gust;
    for (uint32_t i = 0; i < share_of(MOST_GUSTS, gust * screen->detail); i++) {
        float cycles = screen->time * 0.7F + (float)i * 0.382F;
        float phase = kiln_fraction(cycles);
        KilnRandom random = stream_of(screen, 'g', (uint32_t)cycles * MOST_GUSTS + i);
        float start = kiln_random_float(&random, 0, screen->width);
        float height = kiln_random_float(&random, 0.28F, 0.92F);
        KilnPoint points[GUST_POINTS];
        for (int point = 0; point < GUST_POINTS; point++) {
            float along = phase * 0.9F - 0.6F + 0.36F * (float)point / GUST_POINTS;
            points[point] = (KilnPoint){start + copysignf(1, gust) * along,
                                        height + 0.014F * kiln_direction(along * 2.4F + start).y};
        }
        KilnColor air = kiln_color_fade(kiln_rgb(0xffffff), fminf(fabsf(gust) * 3, 0.75F) *
                                                                kiln_direction(phase / 2).y);
        kiln_draw_stroke(
            screen->list, (KilnStroke){points, GUST_POINTS, 0.005F},
            kiln_linear(points[GUST_POINTS - 1], air, points[0], kiln_color_fade(air, 0)));
    }
}

// Long, soft clouds that creep across at about one height.
static void draw_banks(const Screen *screen, uint32_t count, float height, KilnColor color) {
    for (uint32_t i = 0; i < count; i++) {
        KilnRandom random = stream_of(screen, screen->front ? 'f' : 'b', i);
        float depth = kiln_random_float(&random, 0.3F, 0.7F);
        float moved =
            (screen->shift.x + screen->climate->drift * 0.3F + screen->time * 0.03F) * depth;
        float span = screen->width + 1.4F;
        KilnPoint at = {kiln_fraction((float)i / (float)count + moved / span) * span - 0.7F,
                        height + kiln_random_float(&random, -0.1F, 0.1F)};
        kiln_draw_ellipse(screen->list, (KilnEllipse){at, {0.7F, 0.08F + 0.14F * depth}, 0, 0.9F},
                          kiln_flat(color));
    }
}

static void draw_bolt(const Screen *screen) {
    KilnRandom random = screen->climate->strike;
    KilnPoint bolt[BOLT_POINTS] = {{screen->width * kiln_random_float(&random, 0.1F, 0.9F), 1.02F}};
    for (int i = 1; i < BOLT_POINTS; i++) {
        float jag = kiln_random_float(&random, 0.005F, 0.05F) * (i % 2 ? 1 : -1);
        bolt[i] = kiln_point_offset(bolt[i - 1], jag, -kiln_random_float(&random, 0.04F, 0.085F));
    }
    KilnPoint fork[BOLT_POINTS / 2] = {bolt[3]};
    for (int i = 1; i < BOLT_POINTS / 2; i++) {
        fork[i] = kiln_point_offset(fork[i - 1], kiln_random_float(&random, -0.01F, 0.06F), -0.04F);
    }
    KilnColor light = kiln_color_fade(kiln_rgb(0xffffff), fminf(screen->climate->flash * 2, 1));
    KilnColor halo = kiln_color_fade(kiln_rgb(0xb9c4ff), 0.4F * screen->climate->flash);
    kiln_draw_glow(screen->list, bolt[2], 0.6F, kiln_flat(halo));
    kiln_draw_stroke(screen->list, (KilnStroke){bolt, BOLT_POINTS, 0.022F}, kiln_flat(halo));
    kiln_draw_stroke(screen->list, (KilnStroke){fork, BOLT_POINTS / 2, 0.004F}, kiln_flat(light));
    kiln_draw_stroke(screen->list, (KilnStroke){bolt, BOLT_POINTS, 0.008F},
                     kiln_linear(bolt[BOLT_POINTS - 4], light, bolt[BOLT_POINTS - 1],
                                 kiln_color_fade(light, 0)));
}

static void draw_distance(const Screen *screen, KilnColor horizon) {
    const Climate *climate = screen->climate;
    float cover = overcast(climate);
    float glow = fminf(climate->night / SUNSET, (1 - climate->night) / (1 - SUNSET)) * (1 - cover);
    if (glow > 0) {
        fill_screen(screen, kiln_color_fade(kiln_rgb(0x8a55e0), 0.5F * glow),
                    kiln_color_fade(kiln_rgb(0xff9d62), 0.6F * glow));
    }
    if (cover > 0) {
        // A dark theme has dark cloud.
        float gloom = 0.7F * (1 - (float)horizon.g / 255);
        KilnColor cloud = kiln_color_shade(kiln_rgb(0x7583a3), -gloom);
        fill_screen(screen, kiln_color_fade(cloud, fminf(cover * 1.2F, 0.92F)),
                    kiln_color_fade(cloud, 0.25F * cover));
        draw_banks(screen, CLOUD_BANKS, 0.93F,
                   kiln_color_fade(kiln_color_shade(cloud, -0.3F), 0.75F * cover));
    }
    if (climate->flash > 0) {
        draw_bolt(screen);
    }
    if (climate->fog > 0) {
        fill_screen(screen, kiln_color_fade(kiln_rgb(MIST), 0.5F * climate->fog),
                    kiln_color_fade(kiln_rgb(MIST), 0.85F * climate->fog));
    }
}

// In the world's metres, on whatever is open to the sky.
static void draw_splashes(const KilnCanvas *canvas, const Screen *screen) {
    const KilnView *view = canvas->view;
    KilnPoint half = {view->size.x / view->scale / 2, view->size.y / view->scale / 2};
    for (uint32_t i = 0; i < share_of(MOST_SPLASHES, screen->climate->rain * screen->detail); i++) {
        float cycles = screen->time * SPLASH_RATE + (float)i * 0.382F;
        float phase = kiln_fraction(cycles);
        KilnRandom random = stream_of(screen, 'p', (uint32_t)cycles * MOST_SPLASHES + i);

        // On a coarse grid, so that a splash stays put as the camera moves.
        float tile = 8 * ceilf(half.x / 4);
        float x = kiln_random_float(&random, 0, tile);
        KilnPoint top = {x + tile * floorf((view->centre.x - x) / tile + 0.5F),
                         view->centre.y + half.y};
        if (fmaxf(fabsf(top.x), fabsf(top.y)) > 2000) {
            continue;
        }
        KilnPoint bottom = kiln_point_offset(top, 0, -fminf(2 * half.y, SPLASH_REACH));
        KilnFix share = kiln_world_ray(canvas->world, kiln_vec2(top), kiln_vec2(bottom), true);
        if (share < KILN_ONE) {
            KilnArc crown = {kiln_point_lerp(top, bottom, kiln_float(share)), 0.05F + 0.17F * phase,
                             0.035F, 0.05F, 0.4F};
            kiln_draw_arc(screen->list, crown,
                          kiln_flat(kiln_color_fade(kiln_rgb(0xe6f3ff), 0.85F * (1 - phase))));
        }
    }
}

void kiln_weather_draw(KilnCanvas *canvas, const Climate *climate) {
    static const float details[] = {0.4F, 0.7F, 1};
    const KilnView *view = canvas->view;
    bool front = canvas->layer == KILN_LAYER_OVER;
    if (canvas->layer != KILN_LAYER_SKY && !front) {
        return;
    }
    KilnPoint moved =
        kiln_point_sub(kiln_point(kiln_box_centre(canvas->scene->frame.view)), view->centre);
    Screen screen = {.list = canvas->list,
                     .climate = climate,
                     .width = view->size.x / view->size.y,
                     .shift = {moved.x / PARALLAX_METRES, moved.y / PARALLAX_METRES},
                     .time = (float)kiln_world_tick(canvas->world) / KILN_TICK_RATE,
                     .detail = details[canvas->tier],
                     .seed = kiln_world_seed(canvas->world, canvas->node),
                     .front = front};
    if (front) {
        draw_splashes(canvas, &screen);
    }
    KilnPoint corner = kiln_point_along(view->centre, view->size, -0.5F / view->scale);
    kiln_draw_begin(canvas->list,
                    kiln_group(kiln_transform(corner, 0, view->size.y / view->scale, false)));
    if (front) {
        draw_banks(&screen, climate->fog > 0 ? FOG_BANKS : 0, 0.24F,
                   kiln_color_fade(kiln_rgb(MIST), 0.22F * climate->fog));
        draw_gusts(&screen);
    } else {
        draw_distance(&screen, kiln_style_of(canvas->scene->document).horizon);
    }
    draw_rain(&screen);
    draw_snow(&screen);
    kiln_draw_end(canvas->list);
}

// Cloud takes the warmth out of a sunset. A strike lifts the gloom, and is never white.
KilnTone kiln_weather_tone(const Climate *climate) {
    float night = climate->night;
    KilnColor dusk = kiln_color_mix(kiln_rgb(0xffcba8), kiln_rgb(0xb2b7d7), overcast(climate));
    KilnColor light =
        night < SUNSET ? kiln_color_mix(kiln_rgb(0xffffff), dusk, night / SUNSET)
                       : kiln_color_mix(dusk, kiln_rgb(MOONLIGHT), (night - SUNSET) / (1 - SUNSET));
    light = kiln_color_shade(light, -0.14F * climate->rain * (1 - night));
    light = kiln_color_mix(light, kiln_rgb(0xf0f4ff), 0.8F * climate->flash);
    float saturation = (1 - night * night / 2) * (1 - 0.2F * overcast(climate));
    KilnTone tone = kiln_tone_compose(kiln_tone_wash(kiln_rgb(MIST), 0.12F * climate->fog),
                                      kiln_tone_saturate(saturation));
    tone = kiln_tone_compose(kiln_tone_light(light), tone);
    return kiln_tone_compose(kiln_tone_wash(kiln_rgb(0xe4eaff), 0.08F * climate->flash), tone);
}
