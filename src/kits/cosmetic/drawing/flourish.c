// What a premium skin draws in the game's place: bullets, sprays and the feed's icon.
#include "kiln/wear_art.h"

#include <math.h>

#define STREAK 0.058F  // A bullet's radius.
#define FLASH_AGE 0.5F // By this, a spray's flash has gone.

enum { EDGE = 0x16122b };

typedef struct Splash {
    uint32_t count;
    float reach, fan, turn; // The fan is each way from the heading, turned by `turn`.
    float radius;           // Of the largest particle.
    float seconds;          // That it seems to fly for.
    float flash;            // Its radius.
} Splash;

static KilnColor color_of(const KilnSprayStyle *spray, uint32_t index) {
    return spray->color_count > 0 ? spray->colors[index % spray->color_count]
                                  : kiln_art_mote_color(spray->kind, index);
}

// A star of light at the blow, which shrinks as the particles leave it. A burst has a ring too.
static void draw_flash(KilnDrawList *list, const KilnFlourish *flourish, float size, float flown,
                       KilnColor color) {
    float left = 1 - flourish->age / FLASH_AGE;
    if (left <= 0) {
        return;
    }
    bool bursts = flourish->kind == KILN_FLOURISH_BURST;
    if (bursts) {
        kiln_draw_ring(list, flourish->at, size * (0.5F + 1.3F * flown), 0.16F * left,
                       kiln_flat(kiln_color_fade(color, 0.9F * left)));
    }
    float radius = size * left * sqrtf(left);
    KilnStar star = {flourish->at, radius, 0.4F * radius, flourish->heading, bursts ? 8 : 6};
    kiln_draw_star(list, star, kiln_flat(color));
    star.radius *= 0.62F;
    star.inner_radius *= 0.62F;
    kiln_draw_star(list, star, kiln_flat(kiln_color_shade(color, 0.85F)));
}

// Each particle has a slice of the fan to itself, so that they never bunch.
void kiln_art_flourish_spray(const KilnCanvas *canvas, const KilnSprayStyle *spray,
                             const KilnFlourish *flourish) {
    static const Splash splashes[] = {
        [KILN_FLOURISH_IMPACT] = {4, 0.55F, 0.2F, 0.5F, 0.1F, 0.2F, 0.24F},
        [KILN_FLOURISH_SPARKS] = {8, 1.1F, 0.16F, 0, 0.14F, 0.25F, 0.38F},
        [KILN_FLOURISH_BURST] = {16, 1.7F, 0.5F, 0, 0.2F, 0.8F, 0.8F},
    };
    const Splash *splash = &splashes[flourish->kind];
    const KilnHabit *habit = kiln_art_habit(spray->kind);
    KilnRandom random = flourish->seed;
    float left = 1 - flourish->age;
    float flown = 1 - left * left * left;
    float share = spray->amount * (canvas->tier == KILN_TIER_LOW ? 0.5F : 1);
    uint32_t count = (uint32_t)ceilf(share * (float)splash->count);
    draw_flash(canvas->list, flourish, splash->flash, flown, color_of(spray, 0));
    for (uint32_t i = 0; i < count; i++) {
        float slice = ((float)i + kiln_random_float(&random, 0.1F, 0.9F)) / (float)count;
        KilnPoint way =
            kiln_direction(flourish->heading + splash->turn + splash->fan * (2 * slice - 1));
        float reach = splash->reach * kiln_random_float(&random, 0.45F, 1);
        float size = kiln_random_float(&random, 0.65F, 1);
        float flight = flourish->age * splash->seconds;
        KilnMote mote = {
            kiln_point_along(flourish->at, way, reach * (0.2F + 0.8F * flown)),
            kiln_point_along((KilnPoint){0, 0}, way, 2.4F * reach * left * left / splash->seconds),
            fminf(habit->radius, splash->radius) * size,
            flourish->age,
            flight,
            .color = color_of(spray, i),
            .random = random};
        mote.at.y -= kiln_clampf(habit->gravity, -2, 2) * flight * flight / 2;
        habit->draw(canvas->list, mote);
    }
}

void kiln_art_themed_round(KilnDrawList *list, const KilnPicture *round, KilnColor trail,
                           const KilnFlourish *flourish) {
    KilnPoint at = flourish->at;
    KilnPoint tail = kiln_point_along(at, kiln_direction(flourish->heading), -flourish->age);
    KilnPoint middle = kiln_point_lerp(tail, at, 0.55F);
    trail.a = UINT8_MAX;
    kiln_draw_capsule(list, middle, at, STREAK * 1.3F,
                      kiln_linear(middle, kiln_color_fade(kiln_rgb(EDGE), 0), at, kiln_rgb(EDGE)));
    kiln_draw_capsule(list, tail, at, STREAK,
                      kiln_linear(tail, kiln_color_fade(trail, 0), at, trail));
    kiln_draw_capsule(list, middle, at, STREAK * 0.45F, kiln_flat(kiln_color_shade(trail, 0.85F)));
    if (round) {
        kiln_draw_picture(list, round, kiln_transform(at, flourish->heading, 1, false));
    }
}

void kiln_art_feed_icon(KilnDrawList *list, const KilnPicture *icon, const KilnFlourish *flourish) {
    KilnPoint size = kiln_point_sub(icon->bounds.max, icon->bounds.min);
    KilnPoint middle = kiln_point_lerp(icon->bounds.min, icon->bounds.max, 0.5F);
    if (size.x > 0) {
        float scale = 1 / fmaxf(size.x, size.y);
        kiln_draw_picture(
            list, icon,
            kiln_transform(kiln_point_along(flourish->at, middle, -scale), 0, scale, false));
    }
}
