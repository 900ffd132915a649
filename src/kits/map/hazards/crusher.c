// A ram that slams out, holds and draws back.
#include "kits/map/art/hardware.h"
#include "kits/map/cycle.h"
#include "kits/map/moving/slab.h"

enum {
    GRAZE = KILN_MILLI(120), // A body that it only clips by this much is shoved aside.
    PIN_GAP = KILN_MILLI(150),
    FASTEST_AVERAGE = KILN_MILLI(20000),
    DUST_TICKS = 24,
};

#define CRUSHER_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre of its head, at rest.", KILN_POINT) \
    F(R, 2, KilnVec2, size, "Of its head.", .unit = KILN_UNIT_LENGTH, .min = "0.5m", .max = "50m", \
      .def = "2m 1m") \
    F(R, 3, KilnVec2, travel, "How far it goes: up, down, left or right.", \
      .unit = KILN_UNIT_LENGTH, KILN_HANDED, .min = "-50m", .max = "50m", .def = "0m -3m") \
    F(R, 4, KilnTicks, down, "How long the slam takes.", .min = "0.1s", .max = "60s", \
      .def = "0.25s") \
    F(R, 5, KilnTicks, hold, "How long it stays out.", .max = "60s", .def = "0.5s") \
    F(R, 6, KilnTicks, up, "How long it takes to draw back.", .min = "0.1s", .max = "60s", \
      .def = "1s") \
    F(R, 7, KilnBool, stopsOnProps, \
      "Whether a prop in its way stops it. Otherwise it crushes that too.", .def = "false") \
    CYCLE_ROWS(F, R, "3s") \
    HARM_ROWS(F, R, "50", "true") \
    SLAB_LOOK_ROWS(F, R, "metal", 0)
KILN_RECORD(CrusherParams, CRUSHER_PARAMS);

#define CRUSHER_STATE(F, R) \
    CYCLE_STATE_ROWS(F, R) \
    F(R, 3, KilnEvent, slam, "It has come to the end of its slam.", .signal = true, \
      .phrase = "{id} slams home") \
    F(R, 4, KilnEvent, hit, "It has crushed something.", .signal = true, \
      .phrase = "{id} crushes something") \
    F(R, 5, KilnFix, share, "Of its travel, that it is out by.") \
    F(R, 6, KilnFix, furthest, "That it has got to in this slam.") \
    F(R, 7, Victims, victims, "Those that it has just crushed.")
KILN_RECORD(CrusherState, CRUSHER_STATE);

static const KilnVerb verbs[] = {CYCLE_VERBS(CrusherState)};

static KilnBox head_at(const CrusherParams *crusher, KilnFix share) {
    return kiln_box_move(kiln_box_standing(crusher->at, crusher->size),
                         kiln_vec2_mul(crusher->travel, share));
}

static KilnVec2 direction_of(const CrusherParams *crusher) {
    return (KilnVec2){kiln_sign(crusher->travel.x), kiln_sign(crusher->travel.y)};
}

// All that its face passes over.
static KilnBox swath_of(const CrusherParams *crusher) {
    KilnBox face = head_at(crusher, 0);
    KilnVec2 way = direction_of(crusher);
    face = (KilnBox){{way.x > 0 ? face.max.x : face.min.x, way.y > 0 ? face.max.y : face.min.y},
                     {way.x < 0 ? face.min.x : face.max.x, way.y < 0 ? face.min.y : face.max.y}};
    return kiln_box_union(face, kiln_box_move(face, crusher->travel));
}

static void crusher_check(KilnCheck *check, const void *params) {
    const CrusherParams *crusher = params;
    kiln_harm_check(check, &crusher->damage, crusher->lethal);
    kiln_cycle_check(check, &crusher->run, &crusher->trigger, &crusher->delay);
    kiln_map_check_extent(check, kiln_box_union(head_at(crusher, 0), head_at(crusher, KILN_ONE)));
    KilnFix distance = kiln_abs(crusher->travel.x + crusher->travel.y);
    if ((crusher->travel.x != 0) == (crusher->travel.y != 0)) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(crusher->travel), "out-of-range",
                                               "a crusher travels straight up, down, left or right",
                                               "Make exactly one of the two zero."});
    } else if (kiln_scale(distance, KILN_TICK_RATE, kiln_min(crusher->down, crusher->up)) >
               FASTEST_AVERAGE) {
        kiln_check_report(
            check,
            (KilnProblem){
                crusher->down < crusher->up ? KILN_PLACE(crusher->down) : KILN_PLACE(crusher->up),
                "too-fast", "it would travel at over 20m/s",
                kiln_arena_print(check->arena, "It needs %dt.",
                                 (int)kiln_scale(distance, KILN_TICK_RATE, FASTEST_AVERAGE) + 1)});
    }
}

static void crusher_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const CrusherParams *)params)->warning);
}

static KilnCost crusher_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = PART_SHAPES + HARDWARE_STRIPES + 24, .edges = 4};
}

static void crusher_build(KilnBuild *build, const void *params) {
    const CrusherParams *crusher = params;
    KilnStop stops[] = {{{0}}, {crusher->travel}};
    kiln_build_anchor(build, crusher->at);
    kiln_build_travel(build,
                      kiln_box_union((KilnBox){0}, (KilnBox){crusher->travel, crusher->travel}));
    kiln_slab_build(build, head_at(crusher, 0),
                    (KilnCollider){.passage = KILN_WAIT, .stops = stops, .stop_count = 2});
    kiln_build_zone(build,
                    (KilnZone){.kind = KILN_ZONE_DANGER, .box = swath_of(crusher), .off = true});
}

// Whether the head, if it were there, would have a body against a solid.
static bool pins(const KilnStep *step, const CrusherParams *crusher, KilnFix share,
                 const KilnBody *body) {
    KilnVec2 way = direction_of(crusher);
    KilnVec2 graze = {way.x ? 0 : GRAZE, way.y ? 0 : GRAZE};
    KilnBox head = head_at(crusher, share);
    KilnBox box = kiln_body_box(body);
    if (!kiln_box_overlaps(
            (KilnBox){kiln_vec2_add(head.min, graze), kiln_vec2_sub(head.max, graze)}, box) ||
        !kiln_box_overlaps(swath_of(crusher), box)) {
        return false;
    }
    KilnVec2 middle = kiln_box_centre(box);
    KilnVec2 beyond = {middle.x + way.x * (body->size.x / 2 + PIN_GAP),
                       middle.y + way.y * (body->size.y / 2 + PIN_GAP)};
    return (way.y < 0 && body->ground != 0 && kiln_step_ground(step, body) < 0) ||
           kiln_world_ray(step->world, middle, beyond, true) < KILN_ONE;
}

static void slam(KilnStep *step, const CrusherParams *crusher, CrusherState *now) {
    KilnFix along = kiln_min(kiln_div(now->clock.time + 1, crusher->down), KILN_ONE);
    KilnFix share = kiln_mul(along, along);
    for (uint32_t i = 0; i < step->body_count && crusher->stopsOnProps; i++) {
        share =
            step->bodies[i].kind == KILN_BODY_PROP && pins(step, crusher, share, &step->bodies[i])
                ? now->share
                : share;
    }
    now->furthest = now->share = share;
    now->slam = now->clock.time + 1 == crusher->down;
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        bool spared =
            body->kind == KILN_BODY_ITEM || (body->kind == KILN_BODY_PROP && crusher->stopsOnProps);
        if (!spared && pins(step, crusher, share, body) &&
            kiln_victims_claim(now->victims, body, crusher->down + crusher->hold)) {
            kiln_harm(step, body,
                      (KilnEffect){.harm = KILN_HARM_CRUSH, .damage = HARM_DAMAGE(crusher)});
            now->hit = true;
        }
    }
}

static void crusher_step(KilnStep *step, const void *params, void *state) {
    const CrusherParams *crusher = params;
    CrusherState *now = state;
    kiln_cycle_step(step, CYCLE_OF(crusher, crusher->down + crusher->hold + crusher->up),
                    &now->state, &now->clock);
    kiln_victims_age(now->victims);
    KilnTicks rising = now->clock.time - crusher->down - crusher->hold;
    if (now->state != CYCLE_ACTIVE) {
        now->share = 0;
    } else if (rising < 0) {
        slam(step, crusher, now);
    } else {
        now->share =
            kiln_mul(now->furthest, KILN_ONE - kiln_smooth(kiln_div(rising + 1, crusher->up)));
    }
}

// It is no danger as it draws back, though it may still be in the way.
static void crusher_pose(KilnPose *pose, const void *params, const void *state) {
    const CrusherParams *crusher = params;
    const CrusherState *now = state;
    kiln_pose_whole(pose, kiln_vec2_mul(crusher->travel, kiln_clamp(now->share, 0, KILN_ONE)), 0);
    pose->zones[0].off =
        now->state == CYCLE_REST ||
        (now->state == CYCLE_ACTIVE && now->clock.time >= crusher->down + crusher->hold);
}

static const void *crusher_prepare(KilnCanvas *canvas, const void *params) {
    const CrusherParams *crusher = params;
    return kiln_parts_record(canvas, crusher->material, crusher->look);
}

// Its head's middle, the way that it slams, and its half size along and across that way.
typedef struct Ram {
    KilnPoint middle, way;
    float along, across;
} Ram;

static Ram ram_of(const CrusherParams *crusher) {
    KilnVec2 way = direction_of(crusher);
    KilnPoint half = {kiln_float(crusher->size.x) / 2, kiln_float(crusher->size.y) / 2};
    return (Ram){kiln_point(kiln_box_centre(head_at(crusher, 0))),
                 {(float)way.x, (float)way.y},
                 way.x ? half.x : half.y,
                 way.x ? half.y : half.x};
}

// The rectangle between two distances along its way from its middle at rest.
static KilnRect ram_rect(const Ram *ram, float from, float to, float across) {
    KilnPoint a = kiln_point_along(ram->middle, ram->way, from);
    KilnPoint b = kiln_point_along(ram->middle, ram->way, to);
    KilnPoint side = {across * fabsf(ram->way.y), across * fabsf(ram->way.x)};
    return (KilnRect){{fminf(a.x, b.x) - side.x, fminf(a.y, b.y) - side.y},
                      {fmaxf(a.x, b.x) + side.x, fmaxf(a.y, b.y) + side.y}};
}

static void draw_shaft(const KilnCanvas *canvas, const CrusherParams *crusher,
                       const CrusherState *now) {
    Ram ram = ram_of(crusher);
    float length = kiln_float(kiln_abs(crusher->travel.x + crusher->travel.y));
    float out = length * kiln_float(now->share);
    if (now->state == CYCLE_WARNING) {
        KilnColor amber =
            kiln_color_fade(kiln_rgb(AMBER), 0.55F * kiln_warning_pulse(now->clock.time));
        kiln_draw_rect(canvas->list, kiln_rect(swath_of(crusher)), 0,
                       kiln_linear(kiln_point_along(ram.middle, ram.way, ram.along),
                                   kiln_color_fade(amber, 0.25F),
                                   kiln_point_along(ram.middle, ram.way, ram.along + length),
                                   amber));
    }
    float rod = fminf(ram.across * 0.3F, 0.3F);
    kiln_hardware_panel(canvas->list, ram_rect(&ram, -ram.along - 0.3F, out, rod), 0,
                        kiln_rgb(CHROME));
    kiln_hardware_panel(canvas->list,
                        ram_rect(&ram, -ram.along - 0.7F, -ram.along - 0.15F,
                                 fminf(ram.across * 0.7F, rod + 0.35F)),
                        0.08F, kiln_rgb(STEEL));
}

static void draw_head(const KilnCanvas *canvas, const CrusherParams *crusher,
                      const CrusherState *now) {
    Ram ram = ram_of(crusher);
    bool warning = now->state == CYCLE_WARNING;
    KilnTransform place =
        kiln_part_tremble(kiln_part_place(canvas, 0), now->clock.time, warning ? 0.04F : 0);
    kiln_part_draw(canvas, 0, place, 1);
    kiln_draw_begin(canvas->list, kiln_group(place));
    if (!crusher->look.node) {
        kiln_hardware_stripes(canvas->list,
                              ram_rect(&ram, ram.along - 0.24F, ram.along, ram.across));
    }
    float lit = warning ? kiln_warning_pulse(now->clock.time) : canvas->zones->off ? 0 : 1;
    kiln_hardware_lamp(canvas->list, kiln_point_along(ram.middle, ram.way, -0.1F), 0.14F,
                       kiln_rgb(warning || lit == 0 ? AMBER : RED), lit);

    float age = (float)(now->clock.time + 1 - crusher->down) / DUST_TICKS;
    for (int puff = 0; puff < 8 && now->state == CYCLE_ACTIVE && age >= 0 && age < 1; puff++) {
        float side =
            (puff % 2 ? 1.0F : -1.0F) * (ram.across + (0.2F + 0.14F * (float)puff) * (0.3F + age));
        KilnPoint at =
            kiln_point_along(kiln_point_along(ram.middle, ram.way, ram.along - 0.12F - 0.3F * age),
                             (KilnPoint){ram.way.y, ram.way.x}, side);
        kiln_draw_circle(canvas->list, at, (0.3F - 0.02F * (float)puff) * (1 - age * age),
                         kiln_flat(kiln_color_fade(kiln_rgb(0xf5efe0), 0.7F)));
    }
    kiln_draw_end(canvas->list);
}

static void crusher_draw(KilnCanvas *canvas, const void *params, const void *state) {
    if (canvas->layer == KILN_LAYER_UNDER) {
        draw_shaft(canvas, params, state);
    } else if (canvas->layer == KILN_LAYER_FIGHTERS) {
        draw_head(canvas, params, state);
    }
}

const KilnBlock kiln_map_crusher = {
    .name = "map.crusher",
    .id = 21,
    .summary = "A piston or a ceiling block that slams out and draws back.",
    .known_as = "press, stomper, smasher, hammer, closing walls, squash, trap",
    .details = "It shakes and lights its path as it warns. It harms only what it pins against a "
               "solid, and shoves "
               "anything else; whoever survives is squeezed out at the side. With hazards off it "
               "stays at rest.",
    .determinism = KILN_SIM,
    .params = &CrusherParams_type,
    .state = &CrusherState_type,
    KILN_NOISES(KILN_NOISE("warning", CrusherState, state, CYCLE_WARNING),
                KILN_NOISE("slam", CrusherState, slam, true)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 8,
    .cost_rule = "4 edges and 74 shapes.",
    .bot_rule =
        "Bots get out of its path as it warns, and wait or go round until it has drawn back.",
    .anchor = "`at`, which moves with its head.",
    .sentence = "rests for {rest}, shakes for {warning} and slams by {travel}[ when {trigger}][ "
                "while {run}]",
    .check = crusher_check,
    .lint = crusher_lint,
    .cost = crusher_cost,
    .build = crusher_build,
    .step = crusher_step,
    .pose = crusher_pose,
    .prepare = crusher_prepare,
    .draw = crusher_draw,
};
