#include "kits/map/art/alarm.h"

#include "kits/common/strings.h"
#include "kits/map/art/motes.h"

#define SCREEN_WIDTH 24.0F // The banner is laid out for a view of this size.
#define SCREEN_HEIGHT 13.5F

enum { ENTRANCE_TICKS = 10 };

// From 0 to 1 as it appears, and back as it goes.
static float presence(KilnTicks time, KilnTicks length) {
    float share = kiln_clampf((float)kiln_min(time + 1, length - time) / ENTRANCE_TICKS, 0.05F, 1);
    return share * (2 - share);
}

static void draw_sign(KilnDrawList *list, float width, KilnColor color) {
    KilnPoint corners[] = {{-0.4F, -0.26F}, {0.4F, -0.26F}, {0, 0.44F}};
    kiln_draw_stroke(list, (KilnStroke){corners, 3, width, .closed = true}, kiln_flat(color));
    kiln_draw_triangle(list, corners[0], corners[1], corners[2], kiln_flat(color));
}

void kiln_art_beacon(KilnCanvas *canvas, KilnPoint at, KilnTicks time, KilnTicks length) {
    KilnDrawList *list = canvas->list;
    KilnColor amber = kiln_rgb(AMBER);
    KilnColor ink = kiln_rgb(INK);
    float pulse = kiln_warning_pulse(time);
    float left = 1 - (float)time / (float)length;
    kiln_draw_begin(list, kiln_group(kiln_transform(kiln_point_offset(at, 0, 0.9F), 0,
                                                    presence(time, length), false)));
    kiln_draw_glow(list, (KilnPoint){0}, 1.7F, kiln_flat(kiln_color_fade(amber, 0.7F * pulse)));
    kiln_draw_arc(list, (KilnArc){{0}, 0.8F, 0.08F, 0.25F, kiln_clampf(left, 0, 1)},
                  kiln_flat(amber));
    draw_sign(list, 0.26F, ink);
    draw_sign(list, 0.15F, kiln_color_shade(amber, 0.4F * (pulse - 0.6F)));
    kiln_draw_capsule(list, (KilnPoint){0, 0.22F}, (KilnPoint){0, 0}, 0.055F, kiln_flat(ink));
    kiln_draw_circle(list, (KilnPoint){0, -0.18F}, 0.06F, kiln_flat(ink));
    kiln_draw_end(list);
}

void kiln_art_banner(KilnCanvas *canvas, KilnBanner banner, KilnTicks time, KilnTicks length) {
    KilnDrawList *list = canvas->list;
    KilnRect view = kiln_view_rect(canvas->view);
    float scale =
        fminf((view.max.x - view.min.x) / SCREEN_WIDTH, (view.max.y - view.min.y) / SCREEN_HEIGHT);
    float shown = presence(time, length);
    float top = view.max.y - scale * (1.7F + 0.6F * shown);
    float bottom = view.min.y + scale * (1.7F - 0.6F * shown);
    KilnPoint at = {canvas->view->centre.x, top + (bottom - top) * banner.lower};
    KilnGroup group = kiln_group(kiln_transform(at, 0, scale, false));
    group.opacity = shown;
    kiln_draw_begin(list, group);

    float half =
        fminf(1.2F + 0.22F * roundf(kiln_strings_width(banner.text) / USUAL_LETTER_WIDTH), 9);
    KilnColor amber = kiln_rgb(AMBER);
    kiln_draw_ellipse(list, (KilnEllipse){.radii = {half * 1.5F, 1.5F}, .softness = 1},
                      kiln_flat(kiln_color_fade(amber, 0.5F * kiln_warning_pulse(time))));
    kiln_draw_rect(list, (KilnRect){{-half, -0.6F}, {half, 0.6F}}, 0,
                   kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.88F)));
    kiln_hardware_stripes(list, (KilnRect){{-half, 0.56F}, {half, 0.7F}});
    kiln_hardware_stripes(list, (KilnRect){{-half, -0.7F}, {half, -0.56F}});
    KilnLabel label = {.text = banner.text,
                       .at = {0, -0.24F},
                       .size = 0.78F,
                       .max_width = 2 * half - 0.8F,
                       .grow = 0.012F,
                       .font = KILN_FONT_COMIC,
                       .align = KILN_ALIGN_CENTRE};
    kiln_draw_label(list, label, kiln_flat(kiln_color_shade(amber, 0.35F)));
    kiln_draw_end(list);
}
