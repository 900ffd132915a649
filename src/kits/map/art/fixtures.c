#include "kits/map/art/fixtures.h"

#include "kits/common/strings.h"
#include "kits/map/art/hardware.h"

#define RUNG_PITCH 0.36F

enum { MOST_MOTES = 80 };

void kiln_fixture_ladder(KilnCanvas *canvas, const Style *style, KilnRect rect) {
    KilnColor color =
        kiln_color_shade(style->ledges == KILN_MATERIAL_METAL ? style->metal : style->wood, 0.12F);
    float left = rect.min.x + 0.1F;
    float right = rect.max.x - 0.1F;
    int rungs = (int)((rect.max.y - rect.min.y) / RUNG_PITCH);
    for (int i = 0; i < rungs; i++) {
        float y = rect.max.y - RUNG_PITCH * (float)i;
        kiln_hardware_bar(canvas->list, (KilnPoint){left, y}, (KilnPoint){right, y}, 0.028F, color);
    }
    kiln_hardware_bar(canvas->list, (KilnPoint){left, rect.min.y},
                      (KilnPoint){left, rect.max.y + 0.25F}, 0.04F, color);
    kiln_hardware_bar(canvas->list, (KilnPoint){right, rect.min.y},
                      (KilnPoint){right, rect.max.y + 0.25F}, 0.04F, color);
}

void kiln_fixture_cart(KilnCanvas *canvas, KilnRect rect) {
    Style style = kiln_style_of(canvas->scene->document);
    KilnPoint foot = {(rect.min.x + rect.max.x) / 2, rect.min.y};
    float half = (rect.max.x - rect.min.x) / 2;
    float height = rect.max.y - rect.min.y;
    kiln_hardware_panel(canvas->list, kiln_rect_about(foot, half - 0.06F, 0.2F, height - 0.1F),
                        0.1F, style.brick);
    kiln_hardware_panel(canvas->list, kiln_rect_about(foot, half, height - 0.14F, height), 0.04F,
                        style.metal);
    for (int side = -1; side <= 1; side += 2) {
        KilnPoint axle = kiln_point_offset(foot, half * 0.55F * (float)side, 0.2F);
        kiln_hardware_bar(canvas->list, kiln_point_offset(axle, 0, 0.1F),
                          kiln_point_offset(axle, 0, height - 0.4F), 0.03F, style.metal);
        kiln_hardware_bar(canvas->list, axle, axle, 0.17F, kiln_rgb(STEEL));
        kiln_hardware_bar(canvas->list, axle, axle, 0.04F, kiln_rgb(AMBER));
    }
}

void kiln_art_rack(KilnCanvas *canvas, KilnPoint at) {
    KilnColor light = kiln_rgb(AMBER);
    KilnPoint beam[] = {kiln_point_offset(at, -0.36F, 0.05F), kiln_point_offset(at, 0.36F, 0.05F),
                        kiln_point_offset(at, 0.5F, 1.1F), kiln_point_offset(at, -0.5F, 1.1F)};
    kiln_draw_quad(canvas->list, beam,
                   kiln_linear(at, kiln_color_fade(light, 0.42F), kiln_point_offset(at, 0, 1.1F),
                               kiln_color_fade(light, 0)));
    kiln_hardware_panel(canvas->list, kiln_rect_about(at, 0.46F, -0.04F, 0.07F), 0.04F,
                        kiln_rgb(STEEL));
    kiln_draw_rect(canvas->list, kiln_rect_about(at, 0.34F, 0.035F, 0.085F), 0.02F,
                   kiln_flat(light));
}

void kiln_art_hatch(KilnCanvas *canvas, KilnPoint at) {
    kiln_hardware_panel(canvas->list, kiln_rect_about(at, 0.42F, 0.45F, 1), 0.12F, kiln_rgb(STEEL));
    kiln_hardware_panel(canvas->list, kiln_rect_about(at, 0.56F, 0.32F, 0.52F), 0.05F,
                        kiln_rgb(AMBER));
    kiln_draw_rect(canvas->list, kiln_rect_about(at, 0.44F, 0.3F, 0.38F), 0.03F,
                   kiln_flat(kiln_rgb(INK)));
    kiln_draw_triangle(canvas->list, kiln_point_offset(at, -0.14F, 0.87F),
                       kiln_point_offset(at, 0.14F, 0.87F), kiln_point_offset(at, 0, 0.66F),
                       kiln_flat(kiln_rgb(AMBER)));
}

void kiln_fixture_sign(KilnCanvas *canvas, KilnColor wood, KilnPoint at, const char *text) {
    float half = 0.3F + kiln_strings_width(text) / 6;
    kiln_hardware_bar(canvas->list, at, kiln_point_offset(at, 0, 1.42F), 0.05F,
                      kiln_color_shade(wood, -0.15F));
    kiln_hardware_panel(canvas->list, kiln_rect_about(at, half, 0.78F, 1.32F), 0.07F,
                        kiln_color_shade(wood, 0.3F));
    KilnLabel label = {.text = text,
                       .at = kiln_point_offset(at, 0, 0.93F),
                       .size = 0.35F,
                       .max_width = 2 * half - 0.2F,
                       .grow = 0.005F,
                       .font = KILN_FONT_COMIC,
                       .align = KILN_ALIGN_CENTRE};
    kiln_draw_label(canvas->list, label, kiln_flat(kiln_color_shade(wood, -0.75F)));
}

void kiln_fixture_pad(KilnCanvas *canvas, KilnRect rect, KilnPoint launch) {
    KilnPoint foot = {(rect.min.x + rect.max.x) / 2, rect.min.y};
    float half = (rect.max.x - rect.min.x) / 2;
    float speed = kiln_point_length(launch);
    KilnPoint up = {launch.x / speed, launch.y / speed};
    KilnEllipse halo = {kiln_point_offset(foot, 0, 0.25F), {half * 1.3F, 0.6F}, 0, 1};
    kiln_draw_ellipse(canvas->list, halo, kiln_flat(kiln_color_fade(kiln_rgb(AQUA), 0.5F)));
    for (int i = 0; i < 3; i++) {
        float age = kiln_fraction(canvas->view->time * 1.1F + (float)i / 3);
        KilnPoint tip = kiln_point_along(foot, up, 0.5F + age * 1.1F);
        KilnPoint tail = kiln_point_along(tip, up, -0.2F);
        KilnPoint across = {up.y, -up.x};
        KilnPoint points[] = {kiln_point_along(tail, across, -0.3F), tip,
                              kiln_point_along(tail, across, 0.3F)};
        kiln_draw_stroke(canvas->list, (KilnStroke){points, 3, 0.09F},
                         kiln_flat(kiln_color_fade(kiln_rgb(AQUA), 1 - age)));
    }
    kiln_hardware_panel(canvas->list, kiln_rect_about(foot, half - 0.12F, 0.06F, 0.21F), 0.07F,
                        kiln_rgb(AQUA));
    kiln_hardware_panel(canvas->list, kiln_rect_about(foot, half, -0.03F, 0.09F), 0.04F,
                        kiln_rgb(STEEL));
}

void kiln_fixture_field(KilnCanvas *canvas, KilnRect rect) {
    KilnColor tint = kiln_rgb(VIOLET);
    KilnPoint size = kiln_point_sub(rect.max, rect.min);
    kiln_draw_rect(canvas->list, rect, 0.3F,
                   kiln_linear((KilnPoint){0, rect.min.y}, kiln_color_fade(tint, 0.42F),
                               (KilnPoint){0, rect.max.y}, kiln_color_fade(tint, 0.1F)));
    int motes =
        canvas->tier == KILN_TIER_LOW ? 0 : (int)kiln_clampf(size.x * size.y * 0.7F, 4, MOST_MOTES);
    KilnRandom random = canvas->node->index;
    for (int i = 0; i < motes; i++) {
        float x = kiln_random_float(&random, 0.05F, 0.95F);
        float radius = kiln_random_float(&random, 0.04F, 0.11F);
        float risen = kiln_fraction(kiln_random_float(&random, 0, 1) +
                                    canvas->view->time * radius * 8 / size.y);
        kiln_draw_ring(canvas->list, kiln_point_offset(rect.min, x * size.x, risen * size.y),
                       radius, 0.025F,
                       kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 2.8F * risen * (1 - risen))));
    }
}

void kiln_fixture_cables(KilnCanvas *canvas, KilnPoint platform, float width, float top) {
    for (int side = -1; side <= 1; side += 2) {
        KilnPoint eye = kiln_point_offset(platform, (width / 2 - 0.12F) * (float)side, 0.04F);
        kiln_draw_capsule(canvas->list, eye, (KilnPoint){eye.x, top}, 0.022F,
                          kiln_flat(kiln_rgb(INK)));
        kiln_hardware_bar(canvas->list, eye, eye, 0.05F, kiln_rgb(AMBER));
    }
    kiln_hardware_panel(
        canvas->list, kiln_rect_about((KilnPoint){platform.x, top}, width / 2 + 0.1F, -0.1F, 0.1F),
        0.05F, kiln_rgb(STEEL));
}
