// Bumpers, trampolines and bounce walls.
#include "kits/map/art/hardware.h"
#include "kits/map/bodies.h"
#include "kits/map/frame.h"
#include "kits/map/harm.h"

#define BUMPER_KINDS(V) \
    V(BUMPER_CIRCLE, "circle", "Throws bodies away from its centre.") \
    V(BUMPER_BOX, "box", \
      "A trampoline that throws bodies up or, if taller than it is wide, a wall that throws " \
      "them back.")
KILN_ENUM(BumperKind, BUMPER_KINDS);

enum {
    USUAL_BOUNCE = KILN_MILLI(800),
    USUAL_SPEED = KILN_MILLI(16000),
    FASTEST = KILN_MILLI(40000),
    HOP = KILN_MILLI(5000), // Upward, so that the ground does not brake a body thrown along it.
    WOBBLE_TICKS = 24,
    MOST_SPRINGS = 12,
};

#define BUMPER_PARAMS(F, R) \
    F(R, 1, BumperKind, kind, "Its shape.", .def = "circle") \
    F(R, 2, KilnVec2, at, "A circle's centre, or a box's bottom centre.", KILN_POINT) \
    F(R, 3, KilnFix, radius, "From its centre to its edge.", .unit = KILN_UNIT_LENGTH, \
      .min = "0.2m", .max = "5m", .def = "0.6m", .only = KILN_KIND(BUMPER_CIRCLE)) \
    F(R, 4, KilnVec2, size, "Width and height.", .unit = KILN_UNIT_LENGTH, .min = "0.2m", \
      .max = "50m", .def = "2m 0.5m", .only = KILN_KIND(BUMPER_BOX)) \
    F(R, 5, KilnOptionalFix, bounce, \
      "The share of a body's speed toward it that it gives back. 80% if left out.", .max = "200%") \
    F(R, 6, KilnOptionalFix, speed, "The least speed that it gives back. 16m/s if left out.", \
      .unit = KILN_UNIT_SPEED, .min = "1m/s", .max = "40m/s") \
    F(R, 7, KilnOptionalVec2, launch, \
      "One velocity for every body, in place of those two. With an x of 0, a body keeps its own.", \
      KILN_HANDED, .unit = KILN_UNIT_SPEED, .min = "-40m/s", .max = "40m/s") \
    F(R, 8, KilnTicks, cooldown, "How long it then lets the same body pass through.", .min = "1t", \
      .max = "60s", .def = "0.1s") \
    F(R, 9, KilnInk, color, "Of its rubber.", .def = "#ff5fa8") \
    F(R, 10, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "")
KILN_RECORD(BumperParams, BUMPER_PARAMS);

#define BUMPER_STATE(F, R) \
    F(R, 1, KilnEvent, hit, "It has thrown something.", .signal = true) \
    F(R, 2, KilnSmall, wobbling, "The time for which that still shows.") \
    F(R, 3, Victims, thrown, "Those that it has just thrown.")
KILN_RECORD(BumperState, BUMPER_STATE);

static bool is_trampoline(const BumperParams *bumper) {
    return bumper->kind == BUMPER_BOX && bumper->size.x >= bumper->size.y;
}

static KilnFix least_speed(const BumperParams *bumper) {
    return bumper->speed.given ? bumper->speed.value : USUAL_SPEED;
}

static KilnZone shape_of(const BumperParams *bumper) {
    if (bumper->kind == BUMPER_BOX) {
        return (KilnZone){.box = kiln_box_standing(bumper->at, bumper->size)};
    }
    return (KilnZone){.box = kiln_box_grow((KilnBox){bumper->at, bumper->at}, bumper->radius),
                      .from = bumper->at,
                      .to = bumper->at,
                      .radius = bumper->radius};
}

static void bumper_check(KilnCheck *check, const void *params) {
    const BumperParams *bumper = params;
    kiln_map_check_extent(check, shape_of(bumper).box);
    if (!bumper->launch.given) {
        return;
    }
    if (bumper->bounce.given || bumper->speed.given) {
        const KilnOptionalFix *unused = bumper->bounce.given ? &bumper->bounce : &bumper->speed;
        kiln_check_report(check, (KilnProblem){KILN_PLACE(*unused), "no-effect",
                                               "a bumper with a launch gives only that velocity",
                                               "Remove one of the two."});
    }
    if (is_trampoline(bumper) && bumper->launch.value.y <= 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(bumper->launch), "out-of-range",
                                               "a trampoline must launch upward",
                                               "Make the second speed positive."});
    }
}

static KilnCost bumper_cost(const void *params) {
    return (KilnCost){.shapes = 18 + (is_trampoline(params) ? 2 * MOST_SPRINGS : 0)};
}

// Where a circle or a wall throws a body depends on how it came, so bots can count on nothing. Nor
// can they plan for a bumper that moves.
static void bumper_build(KilnBuild *build, const void *params) {
    const BumperParams *bumper = params;
    KilnZone zone = shape_of(bumper);
    zone.kind = bumper->on.node ? KILN_ZONE_SENSOR : KILN_ZONE_BOUNCE;
    if (bumper->launch.given) {
        zone.vector = bumper->launch.value;
    } else if (is_trampoline(bumper)) {
        zone.vector.y = least_speed(bumper);
    }
    kiln_build_anchor(build, bumper->at);
    kiln_build_zone(build, zone);
}

// One metre long. A circle takes a body to be a capsule, so that it glances off its head and feet.
static KilnVec2 normal_of(const BumperParams *bumper, KilnVec2 centre, const KilnBody *body) {
    const KilnVec2 up = {0, KILN_ONE};
    if (bumper->kind == BUMPER_BOX) {
        KilnFix side = body->at.x != centre.x ? body->at.x - centre.x : -body->velocity.x;
        return is_trampoline(bumper) ? up : (KilnVec2){side < 0 ? -KILN_ONE : KILN_ONE, 0};
    }
    KilnFix round = kiln_min(body->size.x, body->size.y) / 2;
    KilnVec2 spine = {body->at.x,
                      kiln_clamp(centre.y, body->at.y + round, body->at.y + body->size.y - round)};
    KilnVec2 away = kiln_vec2_sub(spine, centre);
    return away.x == 0 && away.y == 0 ? up : kiln_vec2_resize(away, KILN_ONE);
}

static KilnVec2 rebound(const BumperParams *bumper, const KilnBody *body, KilnVec2 normal,
                        KilnFix closing) {
    if (bumper->launch.given) {
        KilnVec2 launch = bumper->launch.value;
        return (KilnVec2){launch.x != 0 ? launch.x : body->velocity.x, launch.y};
    }
    KilnFix back = kiln_mul(closing, bumper->bounce.given ? bumper->bounce.value : USUAL_BOUNCE);
    KilnVec2 velocity = kiln_vec2_add(
        body->velocity,
        kiln_vec2_mul(normal, closing + kiln_clamp(back, least_speed(bumper), FASTEST)));
    if (body->ground && !is_trampoline(bumper)) {
        velocity.y = kiln_max(velocity.y, HOP);
    }
    return velocity;
}

static void bumper_step(KilnStep *step, const void *params, void *state) {
    const BumperParams *bumper = params;
    BumperState *now = state;
    const KilnZone *zone = kiln_step_zone(step, 0);
    kiln_victims_age(now->thrown);
    now->wobbling = kiln_max(now->wobbling - 1, 0);
    for (uint32_t i = 0; i < step->body_count && !zone->off; i++) {
        const KilnBody *body = &step->bodies[i];
        if (!kiln_zone_touches(zone, kiln_body_sweep(body))) {
            continue;
        }
        KilnVec2 normal = normal_of(bumper, kiln_box_centre(zone->box), body);
        KilnFix closing = kiln_saturate(-kiln_vec2_dot(body->velocity, normal) / KILN_ONE);
        if (closing >= 0 && kiln_victims_claim(now->thrown, body, bumper->cooldown)) {
            kiln_step_emit(step, (KilnEffect){.kind = KILN_EFFECT_LAUNCH,
                                              .body = body->id,
                                              .at = body->at,
                                              .velocity = rebound(bumper, body, normal, closing)});
            now->hit = true;
            now->wobbling = now->wobbling > 0 ? now->wobbling : WOBBLE_TICKS;
        }
    }
}

typedef struct Rubber {
    KilnColor color;
    float fresh;  // From 1 as it is hit, to 0.
    float wobble; // Swings either side of 0, and dies away.
} Rubber;

static void draw_circle(KilnDrawList *list, KilnPoint at, float radius, Rubber rubber, bool star) {
    KilnColor white = kiln_rgb(0xfffaf0);
    if (rubber.fresh > 0) {
        kiln_draw_ring(list, at, radius + 0.9F * (1 - rubber.fresh), 0.14F * rubber.fresh,
                       kiln_flat(kiln_color_fade(white, rubber.fresh)));
    }
    radius *= 1 + 0.22F * rubber.wobble;
    kiln_draw_glow(list, at, 1.9F * radius, kiln_flat(kiln_color_fade(rubber.color, 0.55F)));
    kiln_draw_circle(list, at, radius + HARDWARE_OUTLINE, kiln_flat(kiln_rgb(INK)));
    kiln_draw_circle(
        list, at, radius,
        kiln_linear(kiln_point_offset(at, 0, radius), kiln_color_shade(rubber.color, 0.25F),
                    kiln_point_offset(at, 0, -radius), kiln_color_shade(rubber.color, -0.25F)));
    kiln_draw_arc(list, (KilnArc){at, 0.84F * radius, 0.1F * radius, 0.28F, 0.16F},
                  kiln_flat(kiln_color_fade(white, 0.7F)));
    kiln_hardware_bar(list, at, at, 0.6F * radius, white);
    if (star) {
        kiln_draw_star(list, (KilnStar){at, 0.5F * radius, 0.22F * radius, 0.25F, 5},
                       kiln_flat(kiln_color_mix(rubber.color, kiln_rgb(AMBER), rubber.fresh)));
    }
}

static void draw_trampoline(KilnDrawList *list, KilnRect rect, Rubber rubber) {
    KilnPoint size = kiln_point_sub(rect.max, rect.min);
    float thickness = fminf(0.36F * size.y, 0.3F);
    float top = rect.max.y - fminf(0.4F * size.y, 0.3F) * rubber.wobble;
    int springs = (int)kiln_clampf(size.x / 0.6F, 2, MOST_SPRINGS);
    float half = fminf(size.x / 8, 0.13F);
    for (int i = 0; i < springs; i++) {
        KilnPoint coil[6];
        float x = rect.min.x + size.x * ((float)i + 0.5F) / (float)springs;
        for (int j = 0; j < 6; j++) {
            coil[j] = (KilnPoint){x + (j % 2 ? half : -half),
                                  rect.min.y + (top - thickness - rect.min.y) * (float)j / 5};
        }
        kiln_draw_stroke(list, (KilnStroke){coil, 6, 0.1F}, kiln_flat(kiln_rgb(INK)));
        kiln_draw_stroke(list, (KilnStroke){coil, 6, 0.04F}, kiln_flat(kiln_rgb(CHROME)));
    }
    kiln_hardware_panel(
        list, (KilnRect){{rect.min.x, rect.min.y - 0.04F}, {rect.max.x, rect.min.y + 0.04F}}, 0.03F,
        kiln_rgb(STEEL));
    kiln_hardware_panel(list, (KilnRect){{rect.min.x, top - thickness}, {rect.max.x, top}},
                        thickness / 2, kiln_color_shade(rubber.color, 0.4F * rubber.fresh));
    kiln_draw_capsule(list, (KilnPoint){rect.min.x + 0.1F * size.x, top - 0.3F * thickness},
                      (KilnPoint){rect.max.x - 0.1F * size.x, top - 0.3F * thickness},
                      0.12F * thickness, kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 0.6F)));
}

static void draw_wall(KilnDrawList *list, KilnRect rect, Rubber rubber) {
    KilnPoint size = kiln_point_sub(rect.max, rect.min);
    KilnPoint foot = {rect.min.x + size.x / 2, rect.min.y};
    float half = size.x / 2 * (1 + 0.5F * rubber.wobble);
    float cap = fminf(size.y / 8, 0.16F);
    KilnEllipse halo = {
        kiln_point_offset(foot, 0, size.y / 2), {half + 0.6F, size.y * 0.65F}, 0, 1};
    kiln_draw_ellipse(list, halo, kiln_flat(kiln_color_fade(rubber.color, 0.5F)));
    kiln_hardware_panel(list, kiln_rect_about(foot, half, cap / 2, size.y - cap / 2),
                        fminf(half, 0.25F), kiln_color_shade(rubber.color, 0.4F * rubber.fresh));

    KilnPoint zigzag[2 * MOST_SPRINGS];
    int bends = (int)kiln_clampf(size.y / 0.22F, 3, 2 * MOST_SPRINGS);
    for (int i = 0; i < bends; i++) {
        zigzag[i] = kiln_point_offset(foot, (i % 2 ? 0.45F : -0.45F) * half,
                                      2 * cap + (size.y - 4 * cap) * (float)i / (float)(bends - 1));
    }
    kiln_draw_stroke(list, (KilnStroke){zigzag, (uint32_t)bends, 0.06F},
                     kiln_flat(kiln_rgb(0xfffaf0)));
    for (int end = 0; end < 2; end++) {
        float bottom = end ? size.y - cap : 0;
        kiln_hardware_panel(list, kiln_rect_about(foot, size.x / 2 + 0.05F, bottom, bottom + cap),
                            0.05F, kiln_rgb(STEEL));
    }
}

static void draw_arrow(KilnDrawList *list, KilnPoint at, float heading, float size,
                       KilnColor color) {
    static const KilnPoint arrow[] = {{1, 0},          {0, 0.8F},   {0, 0.35F}, {-0.8F, 0.35F},
                                      {-0.8F, -0.35F}, {0, -0.35F}, {0, -0.8F}};
    kiln_draw_begin(list, kiln_group(kiln_transform(at, heading, size, false)));
    kiln_draw_stroke(list, (KilnStroke){arrow, KILN_COUNT(arrow), 0.22F, true},
                     kiln_flat(kiln_rgb(INK)));
    kiln_draw_path(list, (KilnPath){arrow, .count = KILN_COUNT(arrow)}, kiln_flat(color));
    kiln_draw_end(list);
}

static void bumper_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const BumperParams *bumper = params;
    if (canvas->layer != KILN_LAYER_FIGHTERS || canvas->zones[0].off) {
        return;
    }
    KilnRect rect = kiln_rect(canvas->zones[0].box);
    KilnPoint middle = kiln_point_lerp(rect.min, rect.max, 0.5F);
    float fresh = kiln_clampf((float)((const BumperState *)state)->wobbling / WOBBLE_TICKS, 0, 1);
    Rubber rubber = {bumper->color.color, fresh, fresh * kiln_direction(2 * (1 - fresh)).x};
    float arrow_size = 0.26F;
    if (bumper->kind == BUMPER_CIRCLE) {
        draw_circle(canvas->list, middle, kiln_float(bumper->radius), rubber,
                    !bumper->launch.given);
        arrow_size = 0.42F * kiln_float(bumper->radius);
    } else if (is_trampoline(bumper)) {
        draw_trampoline(canvas->list, rect, rubber);
        middle.y = rect.max.y + 0.45F + 0.06F * kiln_direction(canvas->view->time).y;
    } else {
        draw_wall(canvas->list, rect, rubber);
    }
    if (bumper->launch.given) {
        draw_arrow(canvas->list, middle, kiln_float(kiln_vec2_angle(bumper->launch.value)),
                   arrow_size, kiln_color_shade(rubber.color, 0.3F));
    }
}

const KilnBlock kiln_map_bumper = {
    .name = "map.bumper",
    .id = 29,
    .summary = "A bumper, a trampoline or a bounce wall.",
    .known_as = "bouncy, pinball, springboard, rubber",
    .details = "It throws each fighter, prop or item that touches it and is not already leaving, "
               "which keeps its speed along the surface. It is not solid and does no harm, so it "
               "works with hazards off.",
    .determinism = KILN_SIM,
    .params = &BumperParams_type,
    .state = &BumperState_type,
    KILN_NOISES(KILN_NOISE("bounce", BumperState, hit, true)),
    .kinds = "map",
    .noun = "element",
    .most = 16,
    .cost_rule = "18 shapes, or 42 for a trampoline.",
    .bot_rule = "Bots aim their flight from a trampoline or a `launch`, and jump or go round other "
                "bumpers. They do not plan for one that is carried.",
    .anchor = "`at`.",
    .sentence = "is a {kind} that throws back what touches it[ at {launch}][ at {speed} or more][, "
                "with a bounce of {bounce}]",
    .check = bumper_check,
    .cost = bumper_cost,
    .build = bumper_build,
    .step = bumper_step,
    .draw = bumper_draw,
};
