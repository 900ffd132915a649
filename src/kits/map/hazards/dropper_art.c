// Draws a dropper's drops, their shadows and their dust.
#include "kits/map/art/spray.h"
#include "kits/map/hazards/dropper.h"

// It closes in and darkens as `nearness` goes from 0 to 1.
static void draw_shadow(KilnDrawList *list, KilnPoint at, float half, float nearness,
                        KilnColor signal, float lit) {
    KilnPoint top = kiln_point_offset(at, 0, 2.6F);
    kiln_draw_rect(
        list, kiln_rect_about(at, half, 0, 2.6F), 0,
        kiln_linear(at, kiln_color_fade(signal, 0.6F * lit), top, kiln_color_fade(signal, 0)));
    kiln_draw_ellipse(list, (KilnEllipse){at, {half + 0.22F, 0.2F}},
                      kiln_flat(kiln_color_fade(signal, 0.4F + 0.6F * lit)));
    kiln_draw_ellipse(list, (KilnEllipse){at, {(half + 0.12F) * (0.45F + 0.55F * nearness), 0.13F}},
                      kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.6F + 0.35F * nearness)));

    KilnPoint tip = kiln_point_offset(at, 0, 0.55F + 0.15F * lit);
    KilnPoint arrow[] = {kiln_point_offset(tip, -0.22F, 0.22F), tip,
                         kiln_point_offset(tip, 0.22F, 0.22F)};
    kiln_draw_stroke(list, (KilnStroke){arrow, 3, 0.19F}, kiln_flat(kiln_rgb(INK)));
    kiln_draw_stroke(list, (KilnStroke){arrow, 3, 0.11F}, kiln_flat(signal));
}

static void draw_drop(const KilnCanvas *canvas, const DropperParams *dropper, const Drop *drop) {
    KilnDrawList *list = canvas->list;
    KilnPoint at = kiln_point(drop->at);
    float half = kiln_float(size_of(dropper).x) / 2;
    float height = kiln_float(dropper->height);
    float time = (float)drop->time;
    bool falling = drop->phase == CYCLE_ACTIVE;
    float lit = falling ? 1 : kiln_warning_pulse(drop->time);
    KilnColor signal = kiln_rgb(falling ? RED : AMBER);
    draw_shadow(list, (KilnPoint){at.x, kiln_float(drop->ground)}, half,
                falling ? 1 : time / (float)dropper->warning, signal, lit);

    KilnPoint middle = kiln_point_offset(at, 0, height / 2);
    kiln_draw_glow(list, middle, 1.2F * height, kiln_flat(kiln_color_fade(signal, 0.7F * lit)));
    for (int i = -1; i <= 1 && falling; i++) {
        KilnPoint from = kiln_point_offset(middle, 0.65F * half * (float)i, 0);
        KilnPoint to = kiln_point_offset(from, 0, fminf(0.08F * time, 2.6F) * (i == 0 ? 1 : 0.7F));
        KilnColor white = kiln_rgb(0xffffff);
        kiln_draw_capsule(list, from, to, 0.045F,
                          kiln_linear(from, white, to, kiln_color_fade(white, 0)));
    }

    // It swells into view, and works itself loose.
    float scale = height * (falling ? 1 : kiln_clampf((time + 1) / 10, 0.1F, 1));
    float shake = falling ? 0 : 0.018F * kiln_direction(time / 10).y;
    kiln_draw_picture(list, art_of(dropper)->picture,
                      kiln_transform_compose(kiln_transform(middle, shake, scale, false),
                                             kiln_translation((KilnPoint){0, -0.5F})));
}

static void draw_impact(const KilnCanvas *canvas, const DropperParams *dropper, const Drop *drop) {
    KilnPoint at = kiln_point(drop->impact);
    float height = kiln_float(dropper->height);
    float age = 1 - (float)drop->shattering / SHATTER_TICKS;
    float spread = age * (2 - age);
    for (int i = 0; i < 6; i++) {
        float side = (float)i / 2.5F - 1;
        float radius = height * (0.16F + 0.2F * spread) * (1.2F - 0.5F * fabsf(side));
        kiln_draw_circle(canvas->list,
                         kiln_point_offset(at, side * height * (0.5F + spread), radius * 0.8F),
                         radius, kiln_flat(kiln_color_fade(kiln_rgb(0xf1e9dc), 0.7F * (1 - age))));
    }
    if (dropper->kind == DROP_RIG) {
        KilnColor color = dropper->chips.color;
        kiln_spray_burst(canvas->list,
                         (Spray){kiln_point_offset(at, 0, 0.3F * height), 0.25F, 0.19F,
                                 2.8F * height, 1.9F * height, 0.15F * height, color,
                                 kiln_color_shade(color, -0.4F), kiln_spray_count(canvas, CHIPS),
                                 (uint32_t)drop->impact.x},
                         age);
    }
}

void kiln_dropper_draw(KilnCanvas *canvas, const void *params, const void *state) {
    for (int i = 0; i < MOST_DROPS && canvas->layer == KILN_LAYER_FIGHTERS; i++) {
        const Drop *drop = &((const DropperState *)state)->drops[i];
        if (drop->phase != CYCLE_REST) {
            draw_drop(canvas, params, drop);
        }
        if (drop->shattering > 0) {
            draw_impact(canvas, params, drop);
        }
    }
}
