// A beam that blinks, sweeps or stays on.
#include "kits/map/art/spray.h"
#include "kits/map/facing.h"
#include "kits/map/frame.h"
#include "kits/map/hazards/blow.h"
#include "kits/map/hazards/steady.h"

#define LASER_KINDS(V) \
    V(LASER_FIXED, "fixed", "Shines from one end to the other.") \
    V(LASER_PIVOT, "pivot", "Shines from a turret, at an angle that may change.")
KILN_ENUM(LaserKind, LASER_KINDS);

enum {
    BEAM_RADIUS = KILN_MILLI(70),
    SHORTEST = KILN_MILLI(500),
    LONGEST = KILN_MILLI(100000),
    FENCE_PAUSE = 6, // A beam that only pushes does so too often to be run through.

    // Bots are shown what a beam will cross in this time, up to this far ahead of its end.
    FORESIGHT_TICKS = 30,
    FURTHEST_FORESIGHT = KILN_MILLI(2400),
    TURN_RADIANS = KILN_MILLI(6283),

    MOST_DASHES = 40,
    SPARKS = 10,
};

#define LASER_PARAMS(F, R) \
    F(R, 1, LaserKind, kind, "How it is aimed.", .def = "fixed") \
    F(R, 2, KilnVec2, at, "Where the beam starts.", KILN_POINT) \
    F(R, 3, KilnVec2, to, "Where it ends, 0.5m to 100m away.", KILN_POINT, \
      .only = KILN_KIND(LASER_FIXED)) \
    F(R, 4, Facing, facing, "The way that it points at an `angle` of 0.", KILN_HANDED, \
      .def = "down", .only = KILN_KIND(LASER_PIVOT)) \
    F(R, 5, KilnValue, angle, "Anticlockwise from `facing`. A curve or a formula sweeps it.", \
      KILN_HANDED, .unit = KILN_UNIT_ANGLE, .min = "-36000deg", .max = "36000deg", .def = "0deg", \
      .only = KILN_KIND(LASER_PIVOT)) \
    F(R, 6, KilnFix, length, "How far the beam reaches.", .unit = KILN_UNIT_LENGTH, .min = "0.5m", \
      .max = "100m", .def = "12m", .only = KILN_KIND(LASER_PIVOT)) \
    F(R, 7, KilnBool, blocked, "Solids stop it, moving ones too. One-way ledges never do.", \
      .def = "true") \
    F(R, 8, KilnFix, knock, KNOCK_ROW, .def = "8m/s") \
    F(R, 9, KilnRef, on, \
      "The element that carries it. `at` and `to` are then measured from that.", .to = "element", \
      .carrier = true, .def = "") \
    STEADY_ROWS(F, R, "2s", "2s") \
    HARM_ROWS(F, R, "25", "false")
KILN_RECORD(LaserParams, LASER_PARAMS);

#define LASER_STATE(F, R) \
    CYCLE_STATE_ROWS(F, R) \
    F(R, 3, KilnEvent, hit, "It has touched a fighter or a prop.", .signal = true) \
    F(R, 4, KilnFix, angle, "From `facing`.") \
    F(R, 5, KilnFix, turned, "How far that changed in the last tick.") \
    F(R, 6, KilnFix, shaded, "The share of the beam that a solid cuts off.") \
    F(R, 7, Victims, victims, "Those that it has just touched.")
KILN_RECORD(LaserState, LASER_STATE);

static const KilnVerb verbs[] = {CYCLE_VERBS(LaserState)};

// From its start to its end, with nothing in the way.
static KilnVec2 whole_beam(const LaserParams *laser, KilnFix angle) {
    if (laser->kind == LASER_FIXED) {
        return kiln_vec2_sub(laser->to, laser->at);
    }
    return kiln_vec2_rotate(kiln_vec2_mul(kiln_facing_direction(laser->facing), laser->length),
                            angle & (KILN_ONE - 1));
}

static KilnVec2 beam_of(const LaserParams *laser, const LaserState *now) {
    return kiln_vec2_mul(whole_beam(laser, now->angle),
                         KILN_ONE - kiln_clamp(now->shaded, 0, KILN_ONE));
}

static KilnZone resting_zone(const LaserParams *laser) {
    KilnVec2 end = kiln_vec2_add(laser->at, whole_beam(laser, laser->angle.constant));
    KilnZone zone = kiln_danger_along(laser->at, end, BEAM_RADIUS);
    bool sweeps = laser->kind == LASER_PIVOT && laser->angle.source != KILN_FROM_CONSTANT;
    zone.range = sweeps ? kiln_box_grow((KilnBox){laser->at, laser->at},
                                        laser->length + FURTHEST_FORESIGHT + BEAM_RADIUS)
                        : zone.box;
    return zone;
}

static void laser_check(KilnCheck *check, const void *params) {
    const LaserParams *laser = params;
    kiln_harm_check(check, &laser->damage, laser->lethal);
    kiln_cycle_check(check, &laser->run, &laser->trigger, &laser->delay);
    KilnFix length = kiln_vec2_length(whole_beam(laser, 0));
    if (laser->kind == LASER_FIXED && (length < SHORTEST - 1 || length > LONGEST + 1)) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(laser->to), "out-of-range",
                                        "a beam must be 0.5m to 100m long", "Move `to` or `at`."});
        return;
    }
    kiln_map_check_extent(check, resting_zone(laser).range);
}

static void laser_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const LaserParams *)params)->warning);
}

static KilnCost laser_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = 30 + MOST_DASHES};
}

static void laser_build(KilnBuild *build, const void *params) {
    const LaserParams *laser = params;
    KilnZone zone = resting_zone(laser);
    zone.lasting =
        laser->kind == LASER_FIXED && kiln_steady_is_lasting(build, params, STEADY_OF(laser));
    zone.off = !zone.lasting;
    kiln_build_anchor(build, laser->at);
    kiln_build_zone(build, zone);
}

static void laser_start(KilnStep *step, const void *params, void *state) {
    const LaserParams *laser = params;
    if (laser->kind == LASER_PIVOT) {
        ((LaserState *)state)->angle = kiln_step_value(step, &laser->angle);
    }
}

static void aim(const KilnStep *step, const LaserParams *laser, LaserState *now, KilnVec2 from) {
    if (laser->kind == LASER_PIVOT) {
        KilnFix angle = kiln_step_value(step, &laser->angle);
        now->turned =
            (KilnFix)(((int64_t)angle - now->angle + KILN_ONE / 2) & (KILN_ONE - 1)) - KILN_ONE / 2;
        now->angle = angle;
    }
    KilnVec2 to = kiln_vec2_add(from, whole_beam(laser, now->angle));
    now->shaded = laser->blocked && now->state != CYCLE_REST
                      ? KILN_ONE - kiln_world_ray(step->world, from, to, false)
                      : 0;
}

static void laser_step(KilnStep *step, const void *params, void *state) {
    const LaserParams *laser = params;
    LaserState *now = state;
    KilnVec2 from = kiln_world_anchor(step->world, step->node);
    kiln_steady_step(step, STEADY_OF(laser), &now->state, &now->clock);
    kiln_victims_age(now->victims);
    aim(step, laser, now, from);
    if (now->state != CYCLE_ACTIVE || kiln_step_zone(step, 0)->off) {
        return;
    }
    KilnZone beam = kiln_danger_along(from, kiln_vec2_add(from, beam_of(laser, now)), BEAM_RADIUS);
    bool fence = HARM_DAMAGE(laser) == 0 && laser->knock > 0;
    Blow blow = {KILN_HARM_BURN, HARM_DAMAGE(laser), laser->knock,
                 .pause = fence ? FENCE_PAUSE : HARM_INTERVAL};
    now->hit = kiln_blow_deal(step, &beam, now->victims, blow) != NULL;
}

// The danger of a sweeping beam is widened on the side that it is moving toward.
static void laser_pose(KilnPose *pose, const void *params, const void *state) {
    const LaserParams *laser = params;
    const LaserState *now = state;
    KilnVec2 beam = beam_of(laser, now);
    KilnFix arc = kiln_mul(kiln_mul(kiln_vec2_length(beam), TURN_RADIANS), now->turned);
    KilnFix half = kiln_clamp(kiln_scale(arc, FORESIGHT_TICKS, 2), -FURTHEST_FORESIGHT / 2,
                              FURTHEST_FORESIGHT / 2);
    KilnVec2 ahead = kiln_vec2_resize((KilnVec2){-beam.y, beam.x}, half);
    kiln_danger_shape(&pose->zones[0], laser->at,
                      kiln_vec2_add(laser->at, kiln_vec2_add(beam, ahead)),
                      BEAM_RADIUS + kiln_abs(half));
    pose->zones[0].off = now->state == CYCLE_REST;
}

// Everything below is drawn along +x from the origin, and turned into place.

static void draw_sight(const KilnCanvas *canvas, float length, float lit) {
    KilnDrawList *list = canvas->list;
    KilnColor amber = kiln_rgb(AMBER);
    kiln_draw_capsule(list, (KilnPoint){0}, (KilnPoint){length, 0}, 0.085F,
                      kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.25F + 0.35F * lit)));
    int dashes = (int)kiln_clampf(length / 0.5F, 1, MOST_DASHES);
    float pitch = length / (float)dashes;
    for (int i = 0; i < dashes; i++) {
        float start = ((float)i + kiln_fraction(canvas->view->time * 2)) * pitch;
        kiln_draw_capsule(list, (KilnPoint){start, 0},
                          (KilnPoint){fminf(start + pitch / 2, length), 0}, 0.045F,
                          kiln_flat(kiln_color_fade(amber, 0.5F + 0.5F * lit)));
    }
    kiln_draw_glow(list, (KilnPoint){length, 0}, 0.55F, kiln_flat(kiln_color_fade(amber, lit)));
}

static void draw_beam(const KilnCanvas *canvas, float length, float power) {
    KilnDrawList *list = canvas->list;
    KilnColor red = kiln_rgb(RED);
    KilnPoint end = {length, 0};
    float width = power * (1 + 0.08F * kiln_direction(canvas->view->time * 2.5F).x);
    for (int side = -1; side <= 1; side += 2) {
        float edge = 0.42F * width * (float)side;
        kiln_draw_rect(list, (KilnRect){{0, fminf(edge, 0)}, {length, fmaxf(edge, 0)}}, 0,
                       kiln_linear((KilnPoint){0}, kiln_color_fade(red, 0.6F), (KilnPoint){0, edge},
                                   kiln_color_fade(red, 0)));
    }
    kiln_draw_capsule(list, (KilnPoint){0}, end, 0.09F * width, kiln_flat(red));
    kiln_draw_capsule(list, (KilnPoint){0}, end, 0.035F * width, kiln_flat(kiln_rgb(0xfff1e8)));
}

static void draw_turret(KilnDrawList *list, KilnTransform place, KilnColor signal, float lit) {
    KilnColor steel = kiln_rgb(STEEL);
    kiln_draw_begin(list, kiln_group(place));
    kiln_hardware_panel(list, (KilnRect){{0, -0.14F}, {0.5F, 0.14F}}, 0.03F, kiln_rgb(CHROME));
    kiln_hardware_panel(list, (KilnRect){{0.42F, -0.19F}, {0.54F, 0.19F}}, 0.04F,
                        kiln_color_mix(steel, signal, lit));
    kiln_hardware_panel(list, (KilnRect){{-0.27F, -0.27F}, {0.27F, 0.27F}}, 0.17F, steel);
    kiln_hardware_lamp(list, (KilnPoint){0}, 0.12F, signal, lit);
    kiln_draw_end(list);
}

static void draw_scorch(const KilnCanvas *canvas, KilnPoint at, float heading) {
    kiln_draw_glow(canvas->list, at, 0.8F, kiln_flat(kiln_rgb(RED)));
    kiln_draw_glow(canvas->list, at, 0.32F, kiln_flat(kiln_rgb(0xffffff)));
    kiln_spray_stream(canvas->list,
                      (Spray){at, heading, 0.2F, 1.2F, 0.4F, 0.04F, kiln_rgb(0xfff6c8),
                              kiln_rgb(RED), kiln_spray_count(canvas, SPARKS), canvas->node->index},
                      canvas->view->time * 2.5F);
}

static void laser_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const LaserParams *laser = params;
    const LaserState *now = state;
    if (canvas->layer != KILN_LAYER_FIGHTERS ||
        kiln_world_motion(canvas->world, canvas->node).absent) {
        return;
    }
    KilnPoint from = kiln_canvas_anchor(canvas, canvas->node);
    KilnVec2 whole = whole_beam(laser, now->angle);
    KilnPoint beam = kiln_point(beam_of(laser, now));
    float heading = kiln_float(kiln_vec2_angle(whole));
    bool active = now->state == CYCLE_ACTIVE;
    float lit = active ? 1 : now->state == CYCLE_WARNING ? kiln_warning_pulse(now->clock.time) : 0;
    KilnColor signal = kiln_rgb(active ? RED : AMBER);

    KilnTransform place = kiln_transform(from, heading, 1, false);
    kiln_draw_begin(canvas->list, kiln_group(place));
    if (active) {
        draw_beam(canvas, kiln_point_length(beam),
                  kiln_clampf(1.6F - 0.1F * (float)now->clock.time, 1, 1.6F));
    } else if (lit > 0) {
        draw_sight(canvas, kiln_point_length(beam), lit);
    }
    kiln_draw_end(canvas->list);

    draw_turret(canvas->list, place, signal, lit);
    bool received = laser->kind == LASER_FIXED && now->shaded < KILN_ONE / 100;
    if (laser->kind == LASER_FIXED) {
        kiln_draw_begin(
            canvas->list,
            kiln_group(kiln_transform(kiln_point_add(from, kiln_point(whole)), heading, 1, false)));
        kiln_hardware_panel(canvas->list, (KilnRect){{-0.2F, -0.17F}, {0, 0.17F}}, 0.05F,
                            kiln_color_mix(kiln_rgb(CHROME), signal, received ? lit : 0));
        kiln_hardware_panel(canvas->list, (KilnRect){{-0.09F, -0.34F}, {0.09F, 0.34F}}, 0.05F,
                            kiln_rgb(STEEL));
        kiln_draw_end(canvas->list);
    }
    if (active && !received && now->shaded > 0) {
        draw_scorch(canvas, kiln_point_add(from, beam), heading + 0.5F);
    }
}

const KilnBlock kiln_map_laser = {
    .name = "map.laser",
    .id = 22,
    .summary = "A beam that blinks, sweeps or stays on.",
    .known_as = "ray, tripwire, electric fence, trap",
    .details = "A dashed amber line shows where it is about to shine. It hurts fighters and props "
               "twice a second. With no `damage` it is a fence that pushes them back, and with no "
               "`knock` either it is a tripwire for `hit`. With hazards off it stays dark.",
    .determinism = KILN_SIM,
    .params = &LaserParams_type,
    .state = &LaserState_type,
    KILN_NOISES(KILN_NOISE("warning", LaserState, state, CYCLE_WARNING),
                KILN_NOISE("laser", LaserState, state, CYCLE_ACTIVE)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 6,
    .cost_rule = "70 shapes, and when `blocked` one ray in each tick that it warns or shines.",
    .tier_rule = "Low draws half of the sparks.",
    .bot_rule = "Bots leave its line as it warns, wait for it to go out, and keep ahead of a "
                "sweep. They jump or go round a fixed beam that never goes out.",
    .anchor = "`at`.",
    .sentence = "is a beam from {at}[kind=fixed: to {to}][kind=pivot: that points {facing}][ "
                "turned by {angle}]" STEADY_SENTENCE,
    .check = laser_check,
    .lint = laser_lint,
    .cost = laser_cost,
    .build = laser_build,
    .start = laser_start,
    .step = laser_step,
    .pose = laser_pose,
    .draw = laser_draw,
};
