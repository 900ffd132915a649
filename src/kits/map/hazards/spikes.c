// Spikes that spring from a floor, a wall or a roof.
#include "kits/map/art/hardware.h"
#include "kits/map/cycle.h"
#include "kits/map/facing.h"
#include "kits/map/frame.h"

#define SPIKE_PITCH 0.34F
#define PEEPING 0.22F // The share of them that shows while they warn.

enum { SPRING_TICKS = 4, SHEATHE_TICKS = 12, MOST_SPIKES = 60, KNOCK = KILN_MILLI(9000) };

#define SPIKES_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "The middle of their base, on the surface that they spring from.", \
      KILN_POINT) \
    F(R, 2, KilnFix, span, "The length of that base.", .unit = KILN_UNIT_LENGTH, .min = "0.3m", \
      .max = "50m", .def = "2m") \
    F(R, 3, KilnFix, reach, "How far they come out.", .unit = KILN_UNIT_LENGTH, .min = "0.2m", \
      .max = "3m", .def = "0.7m") \
    F(R, 4, Facing, facing, "The way that they point.", KILN_HANDED, .def = "up") \
    F(R, 5, KilnValue, out, "How long they stay out.", .unit = KILN_UNIT_TIME, .min = "0.1s", \
      .max = "300s", .def = "1s") \
    F(R, 6, KilnRef, on, "The element that carries them. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    CYCLE_ROWS(F, R, "3s") \
    HARM_ROWS(F, R, "35", "false")
KILN_RECORD(SpikesParams, SPIKES_PARAMS);

#define SPIKES_STATE(F, R) \
    CYCLE_STATE_ROWS(F, R) \
    F(R, 3, KilnEvent, hit, "They have hurt something.", .signal = true, \
      .phrase = "{id} hurts something") \
    F(R, 4, KilnSmall, sheathing, "The time until they are back in.") \
    F(R, 5, Victims, victims, "Those that they have just hurt.")
KILN_RECORD(SpikesState, SPIKES_STATE);

static const KilnVerb verbs[] = {CYCLE_VERBS(SpikesState)};

static KilnBox box_of(const SpikesParams *spikes) {
    KilnVec2 out = kiln_facing_direction(spikes->facing);
    KilnVec2 half = kiln_vec2_mul((KilnVec2){kiln_abs(out.y), kiln_abs(out.x)}, spikes->span / 2);
    KilnBox base = {kiln_vec2_sub(spikes->at, half), kiln_vec2_add(spikes->at, half)};
    return kiln_box_union(base, kiln_box_move(base, kiln_vec2_mul(out, spikes->reach)));
}

static int spike_count(const SpikesParams *spikes) {
    return (int)kiln_clampf(kiln_float(spikes->span) / SPIKE_PITCH, 1, MOST_SPIKES);
}

static void spikes_check(KilnCheck *check, const void *params) {
    const SpikesParams *spikes = params;
    kiln_harm_check(check, &spikes->damage, spikes->lethal);
    kiln_cycle_check(check, &spikes->run, &spikes->trigger, &spikes->delay);
    kiln_map_check_extent(check, box_of(params));
}

static void spikes_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const SpikesParams *)params)->warning);
}

static KilnCost spikes_cost(const void *params) {
    return (KilnCost){.shapes = 4 + 4 * (uint32_t)spike_count(params)};
}

static void spikes_build(KilnBuild *build, const void *params) {
    kiln_build_anchor(build, ((const SpikesParams *)params)->at);
    kiln_build_zone(build,
                    (KilnZone){.kind = KILN_ZONE_DANGER, .box = box_of(params), .off = true});
}

static void spikes_step(KilnStep *step, const void *params, void *state) {
    const SpikesParams *spikes = params;
    SpikesState *now = state;
    kiln_cycle_step(step, CYCLE_OF(spikes, kiln_step_value(step, &spikes->out)), &now->state,
                    &now->clock);
    kiln_victims_age(now->victims);
    now->sheathing = now->state == CYCLE_ACTIVE ? SHEATHE_TICKS : kiln_max(now->sheathing - 1, 0);

    const KilnZone *zone = kiln_step_zone(step, 0);
    for (uint32_t i = 0; i < step->body_count && now->state == CYCLE_ACTIVE && !zone->off; i++) {
        const KilnBody *body = &step->bodies[i];
        if (body->kind != KILN_BODY_ITEM && kiln_zone_touches(zone, kiln_body_box(body)) &&
            kiln_victims_claim(now->victims, body, HARM_INTERVAL)) {
            KilnVec2 behind =
                kiln_vec2_sub(kiln_box_centre(zone->box),
                              kiln_vec2_mul(kiln_facing_direction(spikes->facing), spikes->span));
            kiln_harm(step, body,
                      (KilnEffect){.harm = KILN_HARM_PIERCE,
                                   .damage = HARM_DAMAGE(spikes),
                                   .velocity = kiln_harm_knock(body, behind, KNOCK)});
            now->hit = true;
        }
    }
}

static void spikes_pose(KilnPose *pose, const void *params, const void *state) {
    (void)params;
    pose->zones[0].off = ((const SpikesState *)state)->state == CYCLE_REST;
}

static void draw_spike(KilnDrawList *list, float x, float half, float height, KilnColor tip) {
    KilnPoint left = {x - half, 0};
    KilnPoint right = {x + half, 0};
    KilnPoint point = {x, height};
    kiln_draw_triangle(list, kiln_point_offset(left, -HARDWARE_OUTLINE, 0),
                       kiln_point_offset(right, HARDWARE_OUTLINE, 0),
                       kiln_point_offset(point, 0, 0.12F), kiln_flat(kiln_rgb(INK)));
    kiln_draw_triangle(list, left, right, point,
                       kiln_linear((KilnPoint){x, height * 0.25F}, kiln_rgb(CHROME),
                                   (KilnPoint){x, height * 0.8F}, tip));
    kiln_draw_triangle(list, (KilnPoint){x, 0}, right, point,
                       kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.25F)));
}

// They are drawn pointing up from the origin, and turned into place.
static void spikes_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const SpikesParams *spikes = params;
    const SpikesState *now = state;
    if (canvas->layer != KILN_LAYER_FIGHTERS ||
        kiln_world_motion(canvas->world, canvas->node).absent) {
        return;
    }
    KilnDrawList *list = canvas->list;
    float half = kiln_float(spikes->span) / 2;
    float reach = kiln_float(spikes->reach);
    float turn = kiln_float(kiln_vec2_angle(kiln_facing_direction(spikes->facing))) - 0.25F;
    kiln_draw_begin(
        list, kiln_group(kiln_transform(kiln_canvas_anchor(canvas, canvas->node), turn, 1, false)));

    bool active = now->state == CYCLE_ACTIVE;
    float lit = active ? 1 : now->state == CYCLE_WARNING ? kiln_warning_pulse(now->clock.time) : 0;
    float out = active ? fminf((float)(now->clock.time + 1) / SPRING_TICKS, 1)
                       : fmaxf((float)now->sheathing / SHEATHE_TICKS, lit > 0 ? PEEPING : 0);
    KilnColor signal = kiln_rgb(active ? RED : AMBER);
    if (lit > 0) {
        kiln_draw_rect(list, (KilnRect){{-half, 0}, {half, reach * 1.3F}}, 0,
                       kiln_linear((KilnPoint){0, 0}, kiln_color_fade(signal, 0.7F * lit),
                                   (KilnPoint){0, reach * 1.3F}, kiln_color_fade(signal, 0)));
    }
    int count = spike_count(spikes);
    float pitch = 2 * half / (float)count;
    for (int i = 0; i < count && out > 0; i++) {
        draw_spike(list, ((float)i + 0.5F) * pitch - half, fminf(pitch * 0.42F, 0.2F), reach * out,
                   lit > 0 ? signal : kiln_rgb(CHROME));
    }
    kiln_hardware_panel(list, (KilnRect){{-half, -0.14F}, {half, 0.05F}}, 0.03F, kiln_rgb(STEEL));
    for (int i = 0; i < count; i++) {
        kiln_draw_rect(list,
                       kiln_rect_about((KilnPoint){((float)i + 0.5F) * pitch - half, 0},
                                       pitch * 0.3F, -0.075F, -0.005F),
                       0.03F,
                       kiln_flat(kiln_color_mix(
                           kiln_color_mix(kiln_rgb(INK), kiln_rgb(AMBER), 0.35F), signal, lit)));
    }
    kiln_draw_end(list);
}

const KilnBlock kiln_map_spikes = {
    .name = "map.spikes",
    .id = 19,
    .summary = "Spikes that spring out on a timer or a signal.",
    .known_as = "spike trap, spike pit, thorns, spears",
    .details = "Their tips show and glow amber while they warn. They hurt fighters and props twice "
               "a second, and "
               "throw them clear. With hazards off they stay in.",
    .determinism = KILN_SIM,
    .params = &SpikesParams_type,
    .state = &SpikesState_type,
    KILN_NOISES(KILN_NOISE("warning", SpikesState, state, CYCLE_WARNING),
                KILN_NOISE("spikes", SpikesState, state, CYCLE_ACTIVE)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 16,
    .cost_rule = "4 shapes, and 4 for each spike. There are three to a metre, up to 60.",
    .bot_rule = "Bots get off them as they warn, and wait or go round while they are out.",
    .anchor = "`at`.",
    .sentence = "[!trigger:rests for {rest}, ]warns for {warning} and springs out for {out}[ when "
                "{trigger}][ while {run}], [lethal=true:with a lethal touch][lethal=false:dealing "
                "{damage} damage]",
    .check = spikes_check,
    .lint = spikes_lint,
    .cost = spikes_cost,
    .build = spikes_build,
    .step = spikes_step,
    .pose = spikes_pose,
    .draw = spikes_draw,
};
