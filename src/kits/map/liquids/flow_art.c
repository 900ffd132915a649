// Draws where a liquid is going: its currents, its vents, and the warning that it will rise.
#include "kits/map/art/motes.h"
#include "kits/map/liquids/fluid.h"

enum { WHITE = 0xffffff };

// A surface that is still out of sight warns from the bottom of the view.
void kiln_fluid_draw_warning(KilnCanvas *canvas, KilnRect rect, KilnTicks since_it_began) {
    if (canvas->layer != KILN_LAYER_TOP) {
        return;
    }
    KilnRect view = kiln_view_rect(canvas->view);
    float base = fmaxf(rect.max.y, view.min.y);
    float pulse = kiln_warning_pulse(since_it_began);
    KilnColor amber = kiln_rgb(AMBER);
    kiln_draw_rect(canvas->list, (KilnRect){{view.min.x, base}, {view.max.x, base + 1.8F}}, 0,
                   kiln_linear((KilnPoint){0, base}, kiln_color_fade(amber, 0.6F * pulse),
                               (KilnPoint){0, base + 1.8F}, kiln_color_fade(amber, 0)));
    const int arrows = (FLUID_WARNING_SHAPES - 1) / 2;
    float rise = kiln_fraction((float)since_it_began / KILN_TICK_RATE);
    for (int i = 0; i < arrows; i++) {
        float x = view.min.x + (view.max.x - view.min.x) * ((float)i + 0.5F) / (float)arrows;
        KilnPoint tip = {x, base + 0.65F + 0.5F * rise};
        KilnPoint up = {0, 1};
        kiln_draw_chevron(canvas->list, kiln_point_offset(tip, 0, -0.07F), up, 0.36F,
                          kiln_color_fade(kiln_rgb(INK), 0.6F * pulse));
        kiln_draw_chevron(canvas->list, tip, up, 0.36F, kiln_color_fade(amber, pulse));
    }
}

void kiln_fluid_draw_current(KilnCanvas *canvas, KilnRect rect, KilnPoint velocity) {
    float speed = kiln_point_length(velocity);
    if (canvas->layer != KILN_LAYER_OVER || speed < 0.05F) {
        return;
    }
    KilnPoint way = {velocity.x / speed, velocity.y / speed};
    Motes motes = kiln_motes(canvas->view, rect, 1.3F, FLUID_FLOW_SHAPES);
    for (int i = 0; i < motes.count; i++) {
        Mote mote = kiln_mote(&motes, i);
        float life = kiln_fraction(mote.phase + canvas->view->time * 0.8F);
        KilnPoint at = kiln_point_along(mote.at, way, (life - 0.5F) * fminf(speed, 4));
        float room = fminf(fminf(at.x - rect.min.x, rect.max.x - at.x),
                           fminf(at.y - rect.min.y, rect.max.y - at.y));
        float opacity = 0.55F * kiln_swell(life) * kiln_clampf(4 * room - 0.6F, 0, 1);
        kiln_draw_chevron(canvas->list, at, way, 0.13F + 0.06F * mote.size,
                          kiln_color_fade(kiln_rgb(WHITE), opacity * fminf(speed, 1)));
    }
}

void kiln_fluid_draw_vent(KilnCanvas *canvas, KilnRect column, float speed) {
    const int bubbles = FLUID_FLOW_SHAPES - 8;
    KilnPoint mouth = {(column.min.x + column.max.x) / 2, column.min.y};
    float half = (column.max.x - column.min.x) / 2;
    float height = fmaxf(column.max.y - column.min.y, 0.1F);
    KilnColor foam = kiln_rgb(WHITE);
    if (canvas->layer == KILN_LAYER_TRIM) {
        kiln_hardware_panel(canvas->list, kiln_rect_about(mouth, half * 0.8F, 0, 0.24F), 0.06F,
                            kiln_rgb(CHROME));
        kiln_hardware_panel(canvas->list, kiln_rect_about(mouth, half, -0.04F, 0.12F), 0.04F,
                            kiln_rgb(STEEL));
    }
    if (canvas->layer != KILN_LAYER_OVER) {
        return;
    }
    KilnEllipse jet = {kiln_point_offset(mouth, 0, height / 2), {half, height / 2}, .softness = 1};
    kiln_draw_ellipse(canvas->list, jet, kiln_flat(kiln_color_fade(foam, 0.35F)));
    KilnRandom random = KILN_HASH_START;
    for (int i = 0; i < bubbles; i++) {
        float across = kiln_random_float(&random, -0.85F, 0.85F);
        float radius = kiln_random_float(&random, 0.04F, 0.12F);
        float life = kiln_fraction((float)i / (float)bubbles +
                                   canvas->view->time * (0.5F + 0.25F * speed) / height);
        KilnPoint at =
            kiln_point_offset(mouth, across * half * (0.6F + 0.4F * life), life * height);
        kiln_draw_ring(canvas->list, at, radius, 0.03F,
                       kiln_flat(kiln_color_fade(foam, fminf(1.5F * kiln_swell(life), 0.8F))));
    }
    for (int side = -1; side <= 1; side++) {
        float heave =
            0.14F +
            0.05F *
                kiln_direction(kiln_fraction(canvas->view->time * 1.3F + 0.37F * (float)side)).y;
        KilnEllipse boil = {{mouth.x + (float)side * half * 0.55F, column.max.y + 0.03F},
                            {half * 0.45F, side ? heave : 1.4F * heave}};
        kiln_draw_ellipse(canvas->list, boil, kiln_flat(kiln_color_fade(foam, 0.85F)));
    }
}
