// The light of a film: its grades, its beams, and what lies on the glass.
#include "kiln/film_art.h"

#include <math.h>

#define SHAFT_HEIGHT 14.0F

enum {
    INK = 0x16122b,
    GRAINS = 150,
    GRAIN_TICKS = 4,
    STREAKS = 36,
    STREAK_TICKS = 12,
    SHAFT_BANDS = 3
};

KilnTone kiln_tone_contrast(float contrast) {
    return kiln_tone_wash(kiln_rgb(0x808080), 1 - contrast);
}

static KilnTone toned(float saturation, float contrast, uint32_t light) {
    KilnTone tone = kiln_tone_compose(kiln_tone_contrast(contrast), kiln_tone_saturate(saturation));
    return kiln_tone_compose(kiln_tone_light(kiln_rgb(light)), tone);
}

KilnGrade kiln_art_grade(KilnGradePreset preset) {
    KilnTone none = kiln_tone_saturate(1);
    switch (preset) {
    case KILN_GRADE_CINEMA:
        return (KilnGrade){toned(1.05F, 1.12F, 0xfff4e4), toned(0.85F, 1, 0xdde2ee), none};
    case KILN_GRADE_COLD:
        return (KilnGrade){toned(0.75F, 1.08F, 0xd8eaff), toned(0.5F, 1, 0xb4c6e6), none};
    case KILN_GRADE_NIGHT:
        return (KilnGrade){none, toned(0.5F, 1.1F, 0x48548e), toned(1, 1, 0xe4e8ff)};
    case KILN_GRADE_SPLIT:
        return (KilnGrade){none, toned(0, 1.5F, 0xb8b8c0), toned(1.25F, 1.1F, 0xffffff)};
    default:
        return (KilnGrade){none, none, none};
    }
}

void kiln_grade_apply(KilnGrade *grade, const KilnGrade *over, float share) {
    KilnTone none = kiln_tone_saturate(1);
    if (share > 0) {
        grade->whole = kiln_tone_compose(kiln_tone_blend(none, over->whole, share), grade->whole);
        grade->arena = kiln_tone_compose(kiln_tone_blend(none, over->arena, share), grade->arena);
        grade->cast = kiln_tone_compose(kiln_tone_blend(none, over->cast, share), grade->cast);
    }
}

void kiln_art_realm(KilnCanvas *canvas, KilnColor color, float opacity) {
    const KilnView *view = canvas->view;
    KilnPoint half = {view->size.x / 2 / view->scale + 1, view->size.y / 2 / view->scale + 1};
    KilnRect all = {kiln_point_sub(view->centre, half), kiln_point_add(view->centre, half)};
    KilnGroup group = kiln_group(kiln_translation((KilnPoint){0, 0}));
    group.opacity = opacity;
    if (opacity <= 0) {
        return;
    }
    kiln_draw_begin(canvas->list, group);
    kiln_draw_rect(canvas->list, all, 0,
                   kiln_radial((KilnPoint){-0.75F, 1}, kiln_color_shade(color, 0.45F), 6.5F,
                               kiln_color_shade(color, -0.55F)));
    KilnRect floor = {{all.min.x, fminf(all.min.y, -1)}, {all.max.x, 0}};
    kiln_draw_rect(canvas->list, floor, 0,
                   kiln_linear((KilnPoint){0, 0}, kiln_color_shade(color, -0.5F),
                               (KilnPoint){0, -1.5F}, kiln_color_shade(color, -0.85F)));
    floor.min.y = -0.025F;
    kiln_draw_rect(canvas->list, floor, 0, kiln_flat(kiln_color_shade(color, 0.55F)));
    kiln_draw_end(canvas->list);
}

void kiln_art_shaft(KilnCanvas *canvas, KilnShaft shaft) {
    KilnPoint up = kiln_direction(0.25F + shaft.slant);
    KilnColor color = kiln_color_fade(shaft.color, 0.5F);
    for (int band = 0; band < SHAFT_BANDS; band++) {
        float half = shaft.width / 2 * (1 - 0.18F * (float)band);
        KilnPoint corners[4] = {{shaft.x - half, 0}, {shaft.x + half, 0}};
        corners[2] = kiln_point_along((KilnPoint){shaft.x + half * 0.6F, 0}, up, SHAFT_HEIGHT);
        corners[3] = kiln_point_along((KilnPoint){shaft.x - half * 0.6F, 0}, up, SHAFT_HEIGHT);
        kiln_draw_quad(canvas->list, corners, kiln_flat(color));
    }
    kiln_draw_ellipse(canvas->list,
                      (KilnEllipse){{shaft.x, -0.04F}, {shaft.width * 0.6F, 0.14F}, 0, 0.7F},
                      kiln_flat(shaft.color));
}

// It is thrown on the air behind the bodies, away from the light and larger than life.
void kiln_art_cast_shadow(KilnCanvas *canvas, KilnShaft shaft, const KilnActor *actor) {
    KilnPoint up = kiln_direction(0.25F + shaft.slant);
    KilnActor shadow = *actor;
    shadow.flash = 0;
    for (KilnPoint *joint = shadow.joints; joint < shadow.joints + KILN_JOINT_COUNT; joint++) {
        *joint = (KilnPoint){joint->x - joint->y * up.x / up.y * 1.6F, joint->y * 1.15F};
    }
    KilnGroup group = kiln_group(kiln_translation((KilnPoint){0, 0}));
    group.tone = kiln_tone_wash(kiln_rgb(INK), 1);
    group.opacity = 0.7F * (float)shaft.color.a / UINT8_MAX;
    kiln_draw_begin(canvas->list, group);
    kiln_canvas_actor(canvas, &shadow);
    kiln_draw_end(canvas->list);
}

void kiln_art_key_light(KilnCanvas *canvas, KilnColor color) {
    const KilnInstant *now = canvas->instant;
    KilnPoint corner = {now->showing->spot.mirrored ? now->edge.x : -now->edge.x, now->edge.y};
    kiln_draw_begin(canvas->list, kiln_group(now->glass));
    kiln_draw_glow(canvas->list, corner, 14, kiln_flat(color));
    kiln_draw_end(canvas->list);
}

// A gradient is even from its centre, so the middle of the picture is kept clear by darkening from
// each side in turn.
void kiln_art_vignette(KilnCanvas *canvas, KilnColor color) {
    KilnPoint edge = canvas->instant->edge;
    KilnColor clear = kiln_color_fade(color, 0);
    if (color.a == 0) {
        return;
    }
    kiln_draw_begin(canvas->list, kiln_group(canvas->instant->glass));
    for (int side = -1; side <= 1; side += 2) {
        KilnPoint far = {(float)side * edge.x, (float)side * edge.y};
        KilnPoint near = {far.x * 0.45F, far.y * 0.4F};
        kiln_draw_rect(canvas->list,
                       (KilnRect){{fminf(near.x, far.x), -edge.y}, {fmaxf(near.x, far.x), edge.y}},
                       0,
                       kiln_linear((KilnPoint){near.x, 0}, clear, (KilnPoint){far.x, 0},
                                   kiln_color_fade(color, 0.8F)));
        kiln_draw_rect(canvas->list,
                       (KilnRect){{-edge.x, fminf(near.y, far.y)}, {edge.x, fmaxf(near.y, far.y)}},
                       0,
                       kiln_linear((KilnPoint){0, near.y}, clear, (KilnPoint){0, far.y},
                                   kiln_color_fade(color, 0.6F)));
    }
    kiln_draw_end(canvas->list);
}

void kiln_art_grain(KilnCanvas *canvas, float strength) {
    const KilnInstant *now = canvas->instant;
    KilnRandom random = kiln_hash_number(now->showing->seed, (uint64_t)(now->screen / GRAIN_TICKS));
    if (strength <= 0 || canvas->tier == KILN_TIER_LOW) {
        return;
    }
    kiln_draw_begin(canvas->list, kiln_group(now->glass));
    for (int i = 0; i < GRAINS; i++) {
        KilnPoint at = {kiln_random_float(&random, -now->edge.x, now->edge.x), 0};
        at.y = kiln_random_float(&random, -now->edge.y, now->edge.y);
        kiln_draw_circle(
            canvas->list, at, kiln_random_float(&random, 0.012F, 0.04F),
            kiln_flat(kiln_color_fade(kiln_rgb(i % 2 ? INK : 0xffffff), 0.6F * strength)));
    }
    kiln_draw_end(canvas->list);
}

// Each streak keeps its row and slides along it. New rows in each frame would be a strobe.
void kiln_art_whip(KilnCanvas *canvas, float strength) {
    const KilnInstant *now = canvas->instant;
    KilnRandom random = ~now->showing->seed;
    if (strength <= 0) {
        return;
    }
    kiln_draw_begin(canvas->list, kiln_group(now->glass));
    for (int i = 0; i < STREAKS; i++) {
        float along = kiln_random_float(&random, 0, 1) + now->screen / STREAK_TICKS;
        KilnPoint at = {(1 - 2 * (along - floorf(along))) * now->edge.x, 0};
        at.y = kiln_random_float(&random, -0.85F, 0.85F) * now->edge.y;
        KilnPoint radii = {kiln_random_float(&random, 2, 6), 0};
        radii.y = kiln_random_float(&random, 0.02F, 0.12F);
        kiln_draw_ellipse(canvas->list, (KilnEllipse){at, radii},
                          kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 0.45F * strength)));
    }
    kiln_draw_end(canvas->list);
}
