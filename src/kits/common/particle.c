// The kinds of particle: how each moves, and how it looks.
#include "kiln/art.h"

#include <math.h>

// What is solid keeps its size, and shrinks away at the very end.
static float solid_radius(KilnMote mote) {
    return mote.radius * fminf((1 - mote.age) * 6, 1);
}

// Comes quickly and goes slowly.
static float breath(KilnMote mote) {
    return fminf(mote.age * 8, 1) * (1 - mote.age);
}

// An angle that starts anywhere, and turns either way at up to `rate` turns a second.
static float tumble(KilnMote *mote, float rate) {
    float start = kiln_random_float(&mote->random, 0, 1);
    float speed = kiln_random_float(&mote->random, 0.4F, 1) * (start < 0.5F ? rate : -rate);
    return start + speed * mote->flight;
}

// How much of a flat thing's face shows as it flips over.
static float face_of(KilnMote *mote, float rate) {
    float face = fmaxf(fabsf(kiln_direction(tumble(mote, rate)).x), 0.2F);
    return mote->resting ? 0.45F : face;
}

static KilnColor varied(KilnMote *mote, float amount) {
    return kiln_color_shade(mote->color, kiln_random_float(&mote->random, -amount, amount));
}

static void draw_billow(KilnDrawList *list, KilnMote mote, float opacity, float softness) {
    float radius = mote.radius * (0.4F + 1.1F * sqrtf(mote.age));
    KilnColor color = kiln_color_fade(varied(&mote, 0.1F), opacity * breath(mote));
    kiln_draw_ellipse(list, (KilnEllipse){mote.at, {radius, radius}, 0, softness},
                      kiln_linear(kiln_point_offset(mote.at, 0, radius),
                                  kiln_color_shade(color, 0.2F),
                                  kiln_point_offset(mote.at, 0, -radius), color));
}

static void draw_cloud(KilnDrawList *list, KilnMote mote) {
    draw_billow(list, mote, 0.9F, 0.5F);
}

static void draw_vapour(KilnDrawList *list, KilnMote mote) {
    draw_billow(list, mote, 0.8F, 0.65F);
}

static void draw_spark(KilnDrawList *list, KilnMote mote) {
    float radius = mote.radius * (1 - mote.age * mote.age);
    KilnPoint tail = kiln_point_along(mote.at, mote.velocity, -0.045F);
    kiln_draw_glow(list, mote.at, radius * 6, kiln_flat(kiln_color_fade(mote.color, 0.45F)));
    kiln_draw_capsule(list, tail, mote.at, radius, kiln_flat(mote.color));
    kiln_draw_capsule(list, kiln_point_lerp(mote.at, tail, 0.5F), mote.at, radius * 0.6F,
                      kiln_flat(kiln_color_shade(mote.color, 0.9F * (1 - mote.age))));
}

static void draw_lump(KilnDrawList *list, KilnMote mote) {
    float radius = solid_radius(mote);
    KilnColor color = varied(&mote, 0.15F);
    KilnRoundBox lump = {mote.at, {radius, radius * 0.78F}, tumble(&mote, 1.5F), radius * 0.35F};
    kiln_draw_box(list, lump, kiln_flat(kiln_color_shade(color, -0.72F)));
    lump.half_size = (KilnPoint){radius * 0.8F, radius * 0.58F};
    lump.corner = radius * 0.2F;
    kiln_draw_box(list, lump,
                  kiln_linear(kiln_point_offset(mote.at, 0, radius / 2),
                              kiln_color_shade(color, 0.3F),
                              kiln_point_offset(mote.at, 0, -radius / 2), color));
}

static void draw_coin(KilnDrawList *list, KilnMote mote) {
    float radius = solid_radius(mote);
    float face = face_of(&mote, 1.4F);
    KilnEllipse disc = {mote.at, {radius * (face + 0.15F), radius}, mote.resting ? 0.25F : 0};
    kiln_draw_ellipse(list, disc, kiln_flat(kiln_color_shade(mote.color, -0.6F)));
    disc.radii = (KilnPoint){radius * face * 0.88F, radius * 0.8F};
    kiln_draw_ellipse(list, disc, kiln_flat(mote.color));
    disc.radii = (KilnPoint){radius * face * 0.25F, radius * 0.5F};
    kiln_draw_ellipse(list, disc, kiln_flat(kiln_color_shade(mote.color, 0.7F)));
}

static void draw_leaf(KilnDrawList *list, KilnMote mote) {
    float radius = solid_radius(mote);
    KilnColor color = varied(&mote, 0.22F);
    float angle = kiln_random_float(&mote.random, -0.06F, 0.06F) +
                  kiln_clampf(mote.velocity.x * 0.09F, -0.2F, 0.2F);
    KilnPoint along = kiln_direction(angle);
    kiln_draw_ellipse(list, (KilnEllipse){mote.at, {radius, radius * 0.52F}, angle},
                      kiln_flat(kiln_color_shade(color, -0.5F)));
    kiln_draw_ellipse(list, (KilnEllipse){mote.at, {radius * 0.85F, radius * 0.38F}, angle},
                      kiln_flat(color));
    kiln_draw_capsule(list, kiln_point_along(mote.at, along, -1.35F * radius),
                      kiln_point_along(mote.at, along, 0.4F * radius), radius * 0.07F,
                      kiln_flat(kiln_color_shade(color, -0.5F)));
}

static void draw_paper(KilnDrawList *list, KilnMote mote) {
    float radius = solid_radius(mote);
    float face = face_of(&mote, 1.4F);
    float angle = mote.resting ? 0 : tumble(&mote, 0.6F);
    kiln_draw_box(list, (KilnRoundBox){mote.at, {radius, radius * 0.65F * face}, angle},
                  kiln_flat(kiln_color_shade(mote.color, 0.35F * (face - 0.8F))));
}

static void draw_snow(KilnDrawList *list, KilnMote mote) {
    float radius = solid_radius(mote) * fminf(mote.age * 10, 1);
    kiln_draw_glow(list, mote.at, radius * 2.2F,
                   kiln_flat(kiln_color_fade(kiln_color_shade(mote.color, -0.3F), 0.4F)));
    kiln_draw_circle(list, mote.at, radius, kiln_flat(mote.color));
}

static void draw_shard(KilnDrawList *list, KilnMote mote) {
    float angle = tumble(&mote, 1.8F);
    KilnTransform place =
        kiln_transform(mote.at, mote.resting ? 0.03F : angle, solid_radius(mote), false);
    KilnPoint tip = kiln_transform_apply(place, (KilnPoint){1.4F, 0});
    KilnPoint upper = kiln_transform_apply(place, (KilnPoint){-0.5F, 0.5F});
    KilnPoint heel = kiln_transform_apply(place, (KilnPoint){-1, 0});
    KilnPoint lower = kiln_transform_apply(place, (KilnPoint){-0.3F, -0.5F});
    kiln_draw_triangle(list, tip, lower, heel, kiln_flat(kiln_color_shade(mote.color, -0.35F)));
    kiln_draw_triangle(list, tip, upper, heel,
                       kiln_linear(tip, kiln_color_shade(mote.color, 0.85F), heel, mote.color));
}

static void draw_flake(KilnDrawList *list, KilnMote mote) {
    float radius = solid_radius(mote) * fminf(mote.age * 10, 1);
    KilnColor color = varied(&mote, 0.3F);
    float face = face_of(&mote, 0.7F);
    kiln_draw_box(list,
                  (KilnRoundBox){mote.at, {radius, radius * face}, tumble(&mote, 0.4F), radius / 3},
                  kiln_flat(color));
}

// A drop of flame: round below and pointed above, and hottest while it is young.
static void draw_flame(KilnDrawList *list, KilnMote mote) {
    float radius = mote.radius * fminf(0.5F + mote.age * 5, 1) * (1 - mote.age);
    KilnColor core = kiln_color_mix(kiln_color_shade(mote.color, 0.35F), kiln_rgb(0xffe66b), 0.8F);
    KilnColor color = kiln_color_mix(core, mote.color, fminf(mote.age * 2.2F, 1));
    KilnPoint tip = kiln_point_offset(mote.at, -0.5F * radius * kiln_clampf(mote.velocity.x, -1, 1),
                                      2.3F * radius);
    kiln_draw_glow(list, mote.at, radius * 3.2F, kiln_flat(kiln_color_fade(mote.color, 0.16F)));
    kiln_draw_triangle(list, kiln_point_offset(mote.at, -0.9F * radius, 0.42F * radius),
                       kiln_point_offset(mote.at, 0.9F * radius, 0.42F * radius), tip,
                       kiln_flat(color));
    kiln_draw_circle(list, mote.at, radius, kiln_flat(color));
}

static void draw_light(KilnDrawList *list, KilnMote mote) {
    float light = kiln_direction(mote.age / 2).y;
    kiln_draw_glow(list, mote.at, mote.radius * 5,
                   kiln_flat(kiln_color_fade(mote.color, 0.6F * light)));
    kiln_draw_circle(list, mote.at, mote.radius * light,
                     kiln_flat(kiln_color_shade(mote.color, 0.6F)));
}

static void draw_drop(KilnDrawList *list, KilnMote mote) {
    float radius = solid_radius(mote);
    KilnPaint paint = kiln_flat(mote.color);
    if (mote.resting) {
        KilnPoint at = kiln_point_offset(mote.at, 0, -radius / 3);
        kiln_draw_ellipse(list, (KilnEllipse){at, {radius * 2.2F, radius * 0.55F}}, paint);
        return;
    }
    kiln_draw_capsule(list, kiln_point_along(mote.at, mote.velocity, -0.035F), mote.at,
                      radius * 0.55F, paint);
    kiln_draw_circle(list, mote.at, radius, paint);
    kiln_draw_circle(list, kiln_point_offset(mote.at, -0.3F * radius, 0.35F * radius), radius / 4,
                     kiln_flat(kiln_color_shade(mote.color, 0.55F)));
}

const KilnHabit *kiln_art_habit(KilnMoteKind kind) {
    static const KilnHabit habits[] = {
        // Speed, radius, spread, gravity, drag, sway, colour.
        [KILN_MOTE_DUST] = {3.2F, 0.34F, 0.5F, -0.3F, 2.8F, 0, 0xd8c3a0, draw_cloud},
        [KILN_MOTE_SPARKS] = {9, 0.04F, 0.3F, 13, 1, 0, 0xffa92e, draw_spark},
        [KILN_MOTE_DEBRIS] = {9, 0.17F, 0.25F, 22, 0.1F, 0, 0x8d8496, draw_lump},
        [KILN_MOTE_COINS] = {10, 0.17F, 0.12F, 18, 0.1F, 0, 0xffc93a, draw_coin},
        [KILN_MOTE_LEAVES] = {1.5F, 0.17F, 1, 2.4F, 2, 1.2F, 0x86c440, draw_leaf},
        [KILN_MOTE_CONFETTI] = {15, 0.12F, 0.2F, 5, 3, 0.7F, 0, draw_paper},
        [KILN_MOTE_SNOW] = {0.8F, 0.06F, 1, 2.2F, 2, 0.45F, 0xffffff, draw_snow},
        [KILN_MOTE_SHARDS] = {8, 0.18F, 0.45F, 18, 0.3F, 0, 0x9fe3ff, draw_shard},
        [KILN_MOTE_FLAKES] = {2, 0.07F, 1, 1.2F, 1.6F, 0.6F, 0x77707e, draw_flake},
        [KILN_MOTE_SMOKE] = {1.6F, 0.5F, 0.12F, -2, 1, 0.3F, 0x565064, draw_cloud},
        [KILN_MOTE_FIRE] = {0.9F, 0.32F, 0.16F, -1.7F, 1, 0.22F, 0xff5a1f, draw_flame},
        [KILN_MOTE_GLOW] = {1, 0.06F, 1, -0.2F, 0.6F, 0.3F, 0xffe873, draw_light},
        [KILN_MOTE_STEAM] = {5.5F, 0.5F, 0.06F, -1.2F, 1.8F, 0.15F, 0xf2f7ff, draw_vapour},
        [KILN_MOTE_INK] = {7.5F, 0.11F, 0.3F, 20, 0.3F, 0, 0x241d45, draw_drop},
    };
    return &habits[kind];
}

KilnColor kiln_art_mote_color(KilnMoteKind kind, uint32_t serial) {
    static const uint32_t many[] = {0xff4f79, 0xffd23f, 0x3ddc97, 0x3fa9ff, 0xb877ff, 0xff8c42};
    uint32_t own = kiln_art_habit(kind)->color;
    return kiln_rgb(own ? own : many[serial % KILN_COUNT(many)]);
}
