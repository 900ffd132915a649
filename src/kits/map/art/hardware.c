#include "kits/map/art/hardware.h"

#define STRIPE_PITCH 0.36F

enum { PULSE_TICKS = 24 };

void kiln_hardware_bar(KilnDrawList *list, KilnPoint from, KilnPoint to, float radius,
                       KilnColor color) {
    kiln_draw_capsule(list, from, to, radius + HARDWARE_OUTLINE,
                      kiln_flat(kiln_color_shade(color, -0.72F)));
    kiln_draw_capsule(list, from, to, radius, kiln_flat(color));
}

void kiln_hardware_panel(KilnDrawList *list, KilnRect rect, float corner, KilnColor color) {
    KilnRect outer = {kiln_point_offset(rect.min, -HARDWARE_OUTLINE, -HARDWARE_OUTLINE),
                      kiln_point_offset(rect.max, HARDWARE_OUTLINE, HARDWARE_OUTLINE)};
    kiln_draw_rect(list, outer, corner + HARDWARE_OUTLINE,
                   kiln_flat(kiln_color_shade(color, -0.75F)));
    kiln_draw_rect(list, rect, corner,
                   kiln_linear((KilnPoint){0, rect.max.y}, kiln_color_shade(color, 0.18F),
                               (KilnPoint){0, rect.min.y}, kiln_color_shade(color, -0.15F)));
}

void kiln_hardware_lamp(KilnDrawList *list, KilnPoint at, float radius, KilnColor color,
                        float lit) {
    if (lit > 0) {
        kiln_draw_glow(list, at, radius * 5, kiln_flat(kiln_color_fade(color, 0.7F * lit)));
    }
    kiln_draw_circle(list, at, radius + HARDWARE_OUTLINE, kiln_flat(kiln_rgb(INK)));
    kiln_draw_circle(list, at, radius, kiln_flat(kiln_color_shade(color, 0.6F * (lit - 1))));
    kiln_draw_circle(list, kiln_point_offset(at, -0.25F * radius, 0.3F * radius), 0.35F * radius,
                     kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 0.25F + 0.6F * lit)));
}

void kiln_art_lamp(KilnDrawList *list, KilnPoint at, float radius, KilnLight light) {
    kiln_hardware_lamp(list, at, radius, light.color, light.lit);
}

void kiln_hardware_stripes(KilnDrawList *list, KilnRect rect) {
    KilnPoint size = kiln_point_sub(rect.max, rect.min);
    bool upright = size.y > size.x;
    float length = upright ? size.y : size.x;
    int stripes = (int)kiln_clampf(length / STRIPE_PITCH, 1, HARDWARE_STRIPES - 2);
    float pitch = length / (float)stripes;
    KilnPoint along = upright ? (KilnPoint){0, pitch} : (KilnPoint){pitch, 0};
    KilnPoint far =
        upright ? (KilnPoint){rect.max.x, rect.min.y} : (KilnPoint){rect.min.x, rect.max.y};
    kiln_hardware_panel(list, rect, 0, kiln_rgb(AMBER));
    for (int i = 0; i < stripes; i++) {
        float start = (float)i;
        KilnPoint corners[] = {kiln_point_along(rect.min, along, start + 0.05F),
                               kiln_point_along(rect.min, along, start + 0.55F),
                               kiln_point_along(far, along, start + 0.95F),
                               kiln_point_along(far, along, start + 0.45F)};
        kiln_draw_quad(list, corners, kiln_flat(kiln_rgb(INK)));
    }
}

float kiln_warning_pulse(KilnTicks since_it_began) {
    return 0.625F + 0.375F * kiln_direction((float)(since_it_began % PULSE_TICKS) / PULSE_TICKS).x;
}
