// Draws pendulums, winds and magnets, and hands the other kinds of map.hazard to their painters.
#include "kits/map/hazards/hazard_art.h"

enum { MOST_STREAKS = 36, MAGNET_WAVES = 4 };

static float chain_of(const HazardParams *hazard) {
    return kiln_float(kiln_value_most(&hazard->length));
}

static int streak_count(const HazardParams *hazard) {
    KilnPoint size = kiln_point(hazard->size);
    return (int)kiln_clampf(size.x * size.y * 0.6F, 6, MOST_STREAKS);
}

uint32_t kiln_hazard_shapes(const HazardParams *hazard) {
    switch (hazard->kind) {
    case HAZARD_PENDULUM:
        return kiln_pendulum_shapes(chain_of(hazard));
    case HAZARD_PUSH:
        return 12 + 2 * (uint32_t)streak_count(hazard);
    case HAZARD_MAGNET:
        return 20 + MAGNET_WAVES;
    default:
        return 18 + SHAPES_A_PART * (uint32_t)kiln_hazard_parts(kiln_float(hazard->size.x));
    }
}

static void draw_pendulum(const Showing *showing, const HazardParams *hazard) {
    const KilnCanvas *canvas = showing->canvas;
    KilnPendulum pendulum = {
        .pivot = showing->at,
        .ball = kiln_canvas_anchor(canvas, canvas->node),
        .chain = chain_of(hazard),
        .radius = kiln_float(hazard->radius),
        .angle = kiln_float(kiln_world_motion(canvas->world, canvas->node).now.angle),
        .look = hazard->look.node ? hazard->look.node->picture : NULL,
    };
    kiln_art_pendulum(showing->list, pendulum, (KilnLight){showing->signal, showing->lit});
}

static void draw_wind_arrows(const Showing *showing, KilnPoint way) {
    KilnPoint middle = kiln_point_lerp(showing->rect.min, showing->rect.max, 0.5F);
    KilnPoint across = {-way.y, way.x};
    float size = kiln_clampf(fminf(showing->size.x, showing->size.y) / 5, 0.1F, 0.45F);
    kiln_draw_rect(showing->list, showing->rect, 0.3F,
                   kiln_flat(kiln_color_fade(showing->signal, 0.14F * showing->lit)));
    for (int i = -1; i <= 1; i++) {
        KilnPoint back = kiln_point_along(middle, way, size * (1.5F * (float)i - 0.5F));
        KilnPoint points[] = {kiln_point_along(back, across, size),
                              kiln_point_along(back, way, size),
                              kiln_point_along(back, across, -size)};
        kiln_draw_stroke(showing->list, (KilnStroke){points, 3, 0.4F * size + 0.07F},
                         kiln_flat(kiln_color_fade(kiln_rgb(INK), showing->lit)));
        kiln_draw_stroke(showing->list, (KilnStroke){points, 3, 0.4F * size},
                         kiln_flat(kiln_color_fade(showing->signal, showing->lit)));
    }
}

// Each streak drifts a short way from a place of its own, and some curl at the head.
static void draw_wind(Showing *showing, const HazardParams *hazard) {
    float heading = kiln_float(kiln_vec2_angle(hazard->force));
    KilnPoint way = kiln_direction(heading);
    float room = fabsf(way.x) * showing->size.x + fabsf(way.y) * showing->size.y;
    float run = fminf(room / 2, 3.5F);
    float rate = 0.6F + kiln_point_length(kiln_point(hazard->force)) / 25;
    float strength = showing->power * (showing->active ? 1 : 0.4F);
    KilnPoint middle = kiln_point_lerp(showing->rect.min, showing->rect.max, 0.5F);
    KilnPoint spread = {(showing->size.x - fabsf(way.x) * run) / 2,
                        (showing->size.y - fabsf(way.y) * run) / 2};
    int streaks = strength > 0 ? kiln_spray_count(showing->canvas, streak_count(hazard)) : 0;
    for (int i = 0; i < streaks; i++) {
        float lives = showing->time * rate + (float)i / (float)streaks;
        float age = kiln_fraction(lives);
        KilnRandom random = kiln_hash_number(showing->random + (uint64_t)i, (uint64_t)lives);
        float x = kiln_random_float(&random, -spread.x, spread.x);
        float y = kiln_random_float(&random, -spread.y, spread.y);
        KilnPoint head = kiln_point_along(kiln_point_offset(middle, x, y), way, run * (age - 0.5F));
        KilnPoint tail = kiln_point_along(head, way, -0.5F * run * (0.3F + age));
        KilnColor color = kiln_color_fade(kiln_rgb(0xf2fbff), 3.6F * strength * age * (1 - age));
        kiln_draw_capsule(showing->list, tail, head, 0.035F,
                          kiln_linear(tail, kiln_color_fade(color, 0), head, color));
        if (i % 3 == 0) {
            KilnPoint eye = kiln_point_along(head, (KilnPoint){-way.y, way.x}, 0.17F);
            kiln_draw_arc(showing->list, (KilnArc){eye, 0.17F, 0.07F, heading - 0.25F, 0.65F},
                          kiln_flat(color));
        }
    }
    if (!showing->active && showing->lit > 0) {
        draw_wind_arrows(showing, way);
    }
}

// A horseshoe within waves that run the way that it pulls. It is a metre above the point that feet
// are pulled to, so that a crate hangs from its poles.
static void draw_magnet(const Showing *showing, float reach, bool repels) {
    KilnDrawList *list = showing->list;
    KilnColor field = showing->active ? kiln_rgb(0x9fdcff) : showing->signal;
    if (showing->lit > 0) {
        kiln_draw_glow(list, showing->at, fminf(reach, 2.5F),
                       kiln_flat(kiln_color_fade(field, 0.55F * showing->lit)));
        kiln_draw_ring(
            list, showing->at, reach, 0.05F,
            kiln_flat(kiln_color_fade(field, (showing->active ? 0.2F : 0.8F) * showing->lit)));
    }
    for (int i = 0; i < MAGNET_WAVES && showing->active; i++) {
        float age = kiln_fraction(showing->time * 0.6F + (float)i / MAGNET_WAVES);
        float out = repels ? age : 1 - age;
        kiln_draw_ring(list, showing->at, reach * out, 0.05F + 0.08F * (1 - out),
                       kiln_flat(kiln_color_fade(field, 2 * age * (1 - age))));
    }
    KilnPoint poles = kiln_point_offset(showing->at, 0, 1);
    KilnPoint bend = kiln_point_offset(poles, 0, 0.75F);
    KilnPaint red = kiln_flat(kiln_rgb(0xe8453c));
    kiln_draw_arc(list, (KilnArc){bend, 0.42F, 0.41F, 0, 0.5F}, kiln_flat(kiln_rgb(INK)));
    for (int side = -1; side <= 1; side += 2) {
        KilnPoint pole = kiln_point_offset(poles, 0.42F * (float)side, 0);
        kiln_draw_rect(list, kiln_rect_about(pole, 0.205F, 0.3F, 0.75F), 0,
                       kiln_flat(kiln_rgb(INK)));
        kiln_draw_rect(list, kiln_rect_about(pole, 0.17F, 0.3F, 0.76F), 0, red);
        kiln_hardware_panel(list, kiln_rect_about(pole, 0.17F, 0.05F, 0.33F), 0.02F,
                            kiln_rgb(CHROME));
    }
    kiln_draw_arc(list, (KilnArc){bend, 0.42F, 0.34F, 0, 0.5F}, red);
    kiln_draw_arc(list, (KilnArc){bend, 0.5F, 0.06F, 0.31F, 0.16F},
                  kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 0.55F)));
    kiln_hardware_panel(list, kiln_rect_about(bend, 0.19F, 0.2F, 0.68F), 0.05F, kiln_rgb(STEEL));
    kiln_hardware_lamp(list, kiln_point_offset(bend, 0, 0.44F), 0.09F, field, showing->lit);
}

void kiln_hazard_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const HazardParams *hazard = params;
    const HazardState *now = state;
    bool ours = canvas->layer == KILN_LAYER_UNDER || canvas->layer == KILN_LAYER_FIGHTERS ||
                canvas->layer == KILN_LAYER_OVER;
    KilnMotion motion = kiln_world_motion(canvas->world, canvas->node);
    if (!ours || motion.absent) {
        return;
    }
    KilnPoint origin = kiln_point(kiln_world_origin(canvas->world, canvas->node));
    bool active = now->state == CYCLE_ACTIVE;
    Showing showing = {.canvas = canvas,
                       .list = canvas->list,
                       .at = kiln_point_add(origin, kiln_point(hazard->at)),
                       .rect = kiln_rect(canvas->zones[0].box),
                       .size = kiln_point(hazard->size),
                       .time = fabsf(canvas->view->time),
                       .active = active,
                       .power = kiln_clampf(kiln_float(now->power), 0, 1),
                       .signal = kiln_rgb(active ? RED : AMBER),
                       .lit = now->state == CYCLE_WARNING ? kiln_warning_pulse(now->clock.time)
                                                          : (float)active,
                       .random = canvas->node->index};

    bool bright = canvas->layer == KILN_LAYER_FIGHTERS;
    if (hazard->kind == HAZARD_KILL) {
        kiln_hazard_draw_trap(&showing, hazard->trap);
    } else if (hazard->kind == HAZARD_DAMAGE && bright) {
        kiln_hazard_draw_substance(&showing, hazard->substance);
    } else if (hazard->kind == HAZARD_PENDULUM && bright) {
        draw_pendulum(&showing, hazard);
    } else if (hazard->kind == HAZARD_PUSH && bright) {
        draw_wind(&showing, hazard);
    } else if (hazard->kind == HAZARD_MAGNET && bright) {
        draw_magnet(&showing, kiln_float(hazard->reach), now->amount < 0);
    }
}
