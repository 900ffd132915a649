// Props and marks as they come, fly and fall, and the soul.
#include "kiln/film_art.h"

#include <math.h>

#define LARGEST_THING 30.0F // Metres from its origin that count toward its size.

enum { INK = 0x16122b, BLOTS = 12 };

static KilnGroup faded(KilnTransform transform, float opacity) {
    KilnGroup group = kiln_group(transform);
    group.opacity = opacity;
    return group;
}

// A rig may draw nothing at all, or be far larger than any set.
static KilnRect extent_of(const KilnPicture *picture) {
    KilnRect bounds = picture->bounds;
    if (!(bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y)) {
        return (KilnRect){0};
    }
    return (KilnRect){{kiln_clampf(bounds.min.x, -LARGEST_THING, LARGEST_THING),
                       kiln_clampf(bounds.min.y, -LARGEST_THING, LARGEST_THING)},
                      {kiln_clampf(bounds.max.x, -LARGEST_THING, LARGEST_THING),
                       kiln_clampf(bounds.max.y, -LARGEST_THING, LARGEST_THING)}};
}

// Blots gather into its shape, which grows out of its origin and then takes its colours.
void kiln_art_inked(KilnDrawList *list, const KilnPicture *picture, KilnTransform place,
                    float share, float opacity) {
    if (opacity <= 0) {
        return;
    }
    KilnGroup group = faded(place, opacity);
    group.tone = kiln_tone_wash(kiln_rgb(INK), kiln_clampf(3 - 3 * share, 0, 1));
    kiln_draw_begin(list, group);
    float grown = fminf(share * 1.5F, 1);
    kiln_draw_picture(list, picture,
                      kiln_transform((KilnPoint){0, 0}, 0, grown * (2 - grown), false));
    KilnRect bounds = extent_of(picture);
    KilnRandom random = picture->count;
    for (int i = 0; i < BLOTS && share < 1; i++) {
        KilnPoint at = {kiln_random_float(&random, bounds.min.x, bounds.max.x), 0};
        at.y = kiln_random_float(&random, bounds.min.y, bounds.max.y);
        KilnPoint way = kiln_direction(kiln_random_float(&random, 0, 1));
        float radius = kiln_random_float(&random, 0.1F, 0.32F) * share * (1 - share);
        kiln_draw_circle(list, kiln_point_along(at, way, 0.7F * (1 - share)), radius,
                         kiln_flat(kiln_rgb(INK)));
    }
    kiln_draw_end(list);
}

void kiln_art_decal(KilnDrawList *list, const KilnPicture *picture, KilnPoint at, float share,
                    float opacity) {
    if (opacity <= 0) {
        return;
    }
    KilnRect bounds = extent_of(picture);
    KilnGroup group = faded(kiln_translation(at), opacity);
    group.clipped = share < 1;
    group.clip =
        (KilnRect){kiln_point_offset(bounds.min, -1, -1), kiln_point_offset(bounds.max, 0, 1)};
    group.clip.max.x -= (bounds.max.x - bounds.min.x) * fmaxf(1 - share, 0);
    kiln_draw_begin(list, group);
    kiln_draw_picture(list, picture, kiln_translation((KilnPoint){0, 0}));
    kiln_draw_end(list);
}

KilnPoint kiln_art_floored(const KilnInstant *now, const KilnPicture *picture, float x) {
    KilnRect bounds = extent_of(picture);
    float least = now->floor_from - bounds.min.x;
    float most = now->floor_to - bounds.max.x;
    return (KilnPoint){least < most ? kiln_clampf(x, least, most) : (least + most) / 2, 0};
}

static bool is_mirrored(KilnTransform place) {
    return place.x_axis.x * place.y_axis.y < place.x_axis.y * place.y_axis.x;
}

static float angle_of(KilnTransform place) {
    return kiln_float(kiln_angle_wrap(kiln_vec2_angle(kiln_vec2(place.y_axis)) - KILN_ONE / 4));
}

KilnTransform kiln_art_flown(KilnTransform from, KilnTransform to, float arc, float turns,
                             float share) {
    float turn = angle_of(to) - angle_of(from);
    turn += turns - roundf(turn);
    KilnPoint at = kiln_point_lerp(from.origin, to.origin, share);
    return kiln_transform(kiln_point_offset(at, 0, 4 * arc * share * (1 - share)),
                          angle_of(from) + turn * share, 1, is_mirrored(share < 0.5F ? from : to));
}

KilnTransform kiln_art_dropped(const KilnInstant *now, const KilnPicture *picture,
                               KilnTransform from, KilnPoint velocity, float spin, float age) {
    KilnRect bounds = extent_of(picture);
    KilnPoint middle = kiln_point_lerp(bounds.min, bounds.max, 0.5F);
    KilnPoint half = kiln_point_sub(bounds.max, middle);
    KilnToss toss = {
        kiln_transform_apply(from, middle), velocity, angle_of(from), spin, half.y, .flat = true};
    KilnTossed tossed = kiln_instant_toss(now, toss, age);

    // What lands on its end topples over, and does not sink in.
    KilnPoint way = kiln_direction(tossed.angle);
    tossed.at.y =
        fmaxf(tossed.at.y, kiln_point_length((KilnPoint){half.x * way.y, half.y * way.x}));
    return kiln_transform_compose(kiln_transform(tossed.at, tossed.angle, 1, is_mirrored(from)),
                                  kiln_translation((KilnPoint){-middle.x, -middle.y}));
}

void kiln_art_soul(KilnCanvas *canvas, const KilnActor *body, KilnColor color, float age,
                   float life) {
    KilnDrawList *list = canvas->list;
    float share = age / life;
    if (share >= 1) {
        return;
    }
    KilnPoint sway = kiln_direction(age / 50);
    KilnPoint at =
        kiln_point_offset(body->joints[KILN_JOINT_NECK], 0.12F * sway.y, 0.2F + 1.7F * share);
    float size = kiln_float(canvas->instant->film->body->head) * fminf(0.4F + 5 * share, 1);
    float opacity = fminf(fminf(8 * share, 3 - 3 * share), 1) * (float)color.a / UINT8_MAX;
    color.a = UINT8_MAX;

    kiln_draw_begin(list,
                    faded(kiln_transform(at, -0.03F * sway.x, size, body->facing < 0), opacity));
    kiln_draw_glow(list, (KilnPoint){0, -0.3F}, 3.4F, kiln_flat(kiln_color_fade(color, 0.5F)));
    for (int pass = 0; pass < 2; pass++) {
        KilnPaint paint = kiln_flat(pass ? color : kiln_color_shade(color, -0.55F));
        float edge = pass ? 0 : 0.13F;
        kiln_draw_circle(list, (KilnPoint){0, 0}, 1 + edge, paint);
        kiln_draw_capsule(list, (KilnPoint){0, -0.5F}, (KilnPoint){-0.15F, -1.2F}, 0.7F + edge,
                          paint);
        kiln_draw_capsule(list, (KilnPoint){-0.2F, -1.5F},
                          (KilnPoint){-0.5F - 0.3F * sway.x, -2.2F}, 0.3F + edge, paint);
    }
    for (int eye = 0; eye < 2; eye++) {
        kiln_draw_arc(list, (KilnArc){{0.55F * (float)eye - 0.1F, 0.1F}, 0.17F, 0.1F, 0.5F, 0.5F},
                      kiln_flat(kiln_rgb(INK)));
    }
    kiln_draw_capsule(list, (KilnPoint){-0.6F, 1.55F}, (KilnPoint){0.6F, 1.55F}, 0.13F,
                      kiln_flat(kiln_rgb(0xffd12b)));
    kiln_draw_end(list);
}
