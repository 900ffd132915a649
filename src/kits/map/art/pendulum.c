#include "kits/map/art/pendulum.h"

#include "kits/map/art/hardware.h"

#define LINK_PITCH 0.24F

enum { MOST_LINKS = 40, BALL_SPIKES = 10, IRON = 0x474e68 };

static int link_count(float chain) {
    return (int)kiln_clampf(chain / LINK_PITCH, 2, MOST_LINKS);
}

uint32_t kiln_pendulum_shapes(float chain) {
    return 20 + 2 * BALL_SPIKES + 2 * (uint32_t)link_count(chain);
}

// Links are seen face on and edge on by turns, and are counted from the ball.
static void draw_chain(KilnDrawList *list, KilnPoint ball, KilnPoint pivot, int most) {
    int links = (int)kiln_clampf(kiln_point_length(kiln_point_sub(pivot, ball)) / LINK_PITCH, 1,
                                 (float)most);
    for (int edge_on = 0; edge_on < 2; edge_on++) {
        for (int i = edge_on; i < links; i += 2) {
            KilnPoint from = kiln_point_lerp(ball, pivot, ((float)i + 0.1F) / (float)links);
            KilnPoint to = kiln_point_lerp(ball, pivot, ((float)i + 0.9F) / (float)links);
            kiln_hardware_bar(list, from, to, edge_on ? 0.03F : 0.07F,
                              kiln_rgb(edge_on ? CHROME : 0x8590ab));
        }
    }
}

static void draw_ball(KilnDrawList *list, KilnPoint centre, float radius, float angle,
                      KilnLight signal) {
    float core = radius * kiln_float(BALL_CORE);
    KilnColor tips = kiln_color_mix(kiln_rgb(CHROME), signal.color, signal.lit);
    for (int i = 0; i < BALL_SPIKES; i++) {
        KilnPoint out = kiln_direction(angle + (float)i / BALL_SPIKES);
        KilnPoint side = {-out.y, out.x};
        KilnPoint root = kiln_point_along(centre, out, 0.9F * core);
        KilnPoint tip = kiln_point_along(centre, out, radius);
        float half = 0.15F * radius;
        kiln_draw_triangle(list, kiln_point_along(root, side, half + 0.05F),
                           kiln_point_along(root, side, -half - 0.05F),
                           kiln_point_along(tip, out, 0.1F), kiln_flat(kiln_rgb(INK)));
        kiln_draw_triangle(
            list, kiln_point_along(root, side, half), kiln_point_along(root, side, -half), tip,
            kiln_linear(root, kiln_rgb(CHROME), kiln_point_lerp(root, tip, 0.6F), tips));
    }
    KilnPoint light = kiln_point_offset(centre, -0.35F * core, 0.4F * core);
    kiln_draw_circle(list, centre, core + HARDWARE_OUTLINE, kiln_flat(kiln_rgb(INK)));
    kiln_draw_circle(list, centre, core,
                     kiln_radial(light, kiln_color_shade(kiln_rgb(IRON), 0.4F), 1.4F * core,
                                 kiln_color_shade(kiln_rgb(IRON), -0.4F)));
    kiln_draw_arc(list, (KilnArc){centre, 0.78F * core, 0.1F * core, 0.29F, 0.14F},
                  kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 0.6F)));
    kiln_hardware_lamp(list, centre, 0.2F * core, signal.color, signal.lit);
}

void kiln_art_pendulum(KilnDrawList *list, KilnPendulum pendulum, KilnLight light) {
    KilnPoint pivot = pendulum.pivot;
    if (light.lit > 0) {
        kiln_draw_glow(list, pendulum.ball, 1.5F * pendulum.radius + 0.4F,
                       kiln_flat(kiln_color_fade(light.color, 0.8F * light.lit)));
    }
    draw_chain(list, pendulum.ball, pivot, link_count(pendulum.chain));
    kiln_hardware_panel(list, kiln_rect_about(pivot, 0.55F, 0.06F, 0.28F), 0.05F, kiln_rgb(STEEL));
    kiln_hardware_bar(list, pivot, pivot, 0.22F, kiln_rgb(STEEL));
    kiln_hardware_bar(list, pivot, pivot, 0.08F, kiln_rgb(AMBER));
    if (pendulum.look) {
        KilnTransform place =
            kiln_transform(pendulum.ball, pendulum.angle, 2 * pendulum.radius, false);
        kiln_draw_picture(list, pendulum.look,
                          kiln_transform_compose(place, kiln_translation((KilnPoint){0, -0.5F})));
    } else {
        draw_ball(list, pendulum.ball, pendulum.radius, pendulum.angle, light);
    }
}
