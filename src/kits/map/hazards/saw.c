// A spinning blade, fixed or carried.
#include "kits/map/art/spray.h"
#include "kits/map/frame.h"
#include "kits/map/hazards/blow.h"
#include "kits/map/hazards/steady.h"

enum {
    COAST_TICKS = 45, // From full speed to still.
    TWIST = KILN_ONE / 10,

    // Bots are shown where a carried blade will be in this time, up to this far ahead.
    FORESIGHT_TICKS = 24,
    FURTHEST_FORESIGHT = KILN_MILLI(2000),

    CUT_TICKS = 36,
    STAIN_TICKS = 6 * KILN_TICK_RATE,
    MOST_TEETH = 28,
    CUT_SPARKS = 12,
    BLOOD_DROPS = 14, // At medium gore. Extreme has three times as many.
    BLOOD = 0xb3122a,
};

#define SAW_PARAMS(F, R) \
    F(R, 1, KilnVec2, at, "Its centre.", KILN_POINT, .def = "0m 0m") \
    F(R, 2, KilnFix, radius, "To the tips of its teeth.", .unit = KILN_UNIT_LENGTH, .min = "0.3m", \
      .max = "5m", .def = "0.8m") \
    F(R, 3, KilnValue, spin, "Anticlockwise. It throws what it cuts somewhat the same way.", \
      KILN_HANDED, .unit = KILN_UNIT_SPIN, .def = "-540deg/s") \
    F(R, 4, KilnFix, knock, KNOCK_ROW, .def = "11m/s") \
    F(R, 5, KilnInt, sparks, "How many fly from its rim at once.", .look = true, .min = "0", \
      .max = "32", .def = "12") \
    F(R, 6, KilnRef, look, "Art in place of the blade, 1m tall about its bottom centre.", \
      .look = true, .to = "rig", .def = "") \
    F(R, 7, KilnLayer, layer, "What the blade lies in front of.", .look = true, .def = "under") \
    F(R, 8, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    STEADY_ROWS(F, R, "0s", "0s") \
    HARM_ROWS(F, R, "30", "false")
KILN_RECORD(SawParams, SAW_PARAMS);

#define SAW_STATE(F, R) \
    CYCLE_STATE_ROWS(F, R) \
    F(R, 3, KilnEvent, hit, "It has cut something.", .signal = true) \
    F(R, 4, KilnFix, power, "Its share of full speed.") \
    F(R, 5, KilnInt, turned, "How far round it is, in sixtieths of a step of angle.") \
    F(R, 6, KilnVec2, centre, "Where it was as the tick began.") \
    F(R, 7, KilnVec2, drift, "How far that was from the tick before.") \
    F(R, 8, KilnSmall, cutting, "The time for which its last cut still shows.") \
    F(R, 9, KilnSmall, stained, "The same, for its last cut of a fighter.") \
    F(R, 10, KilnFix, cut, "The angle of that cut from its centre.") \
    F(R, 11, Victims, victims, "Those that it has just cut.")
KILN_RECORD(SawState, SAW_STATE);

static const KilnVerb verbs[] = {CYCLE_VERBS(SawState)};

static void saw_check(KilnCheck *check, const void *params) {
    const SawParams *saw = params;
    kiln_harm_check(check, &saw->damage, saw->lethal);
    kiln_cycle_check(check, &saw->run, &saw->trigger, &saw->delay);
    kiln_map_check_extent(check, kiln_danger_along(saw->at, saw->at, saw->radius).box);
}

static void saw_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const SawParams *)params)->warning);
}

static KilnCost saw_cost(const void *params) {
    return (KilnCost){.shapes = 28 + CUT_SPARKS + 3 * BLOOD_DROPS +
                                (uint32_t)((const SawParams *)params)->sparks};
}

static void saw_build(KilnBuild *build, const void *params) {
    const SawParams *saw = params;
    KilnZone zone = kiln_danger_along(saw->at, saw->at, saw->radius);
    zone.range = kiln_box_grow(zone.box, saw->on.node ? FURTHEST_FORESIGHT : 0);
    zone.lasting = kiln_steady_is_lasting(build, params, STEADY_OF(saw));
    zone.off = !zone.lasting;
    kiln_build_anchor(build, saw->at);
    kiln_build_zone(build, zone);
}

static void track(const KilnStep *step, SawState *now) {
    KilnVec2 centre = kiln_world_anchor(step->world, step->node);
    KilnVec2 drift = {kiln_saturate((int64_t)centre.x - now->centre.x),
                      kiln_saturate((int64_t)centre.y - now->centre.y)};
    now->drift = step->tick > 1 ? drift : (KilnVec2){0};
    now->centre = centre;
}

static void saw_step(KilnStep *step, const void *params, void *state) {
    const SawParams *saw = params;
    SawState *now = state;
    kiln_steady_step(step, STEADY_OF(saw), &now->state, &now->clock);
    kiln_victims_age(now->victims);
    track(step, now);

    KilnFix spin = kiln_step_value(step, &saw->spin);
    now->power = kiln_steady_ramp(now->power, now->state, saw->warning, COAST_TICKS);
    now->turned = (int32_t)(((int64_t)now->turned + kiln_mul(spin, now->power)) %
                            (KILN_ONE * KILN_TICK_RATE));
    now->cutting = kiln_max(now->cutting - 1, 0);
    now->stained = kiln_max(now->stained - 1, 0);
    if (now->state != CYCLE_ACTIVE || kiln_step_zone(step, 0)->off) {
        return;
    }
    KilnZone blade = kiln_danger_along(now->centre, now->centre, saw->radius);
    Blow blow = {KILN_HARM_CUT, HARM_DAMAGE(saw), saw->knock, TWIST * kiln_sign(spin),
                 HARM_INTERVAL};
    const KilnBody *body = kiln_blow_deal(step, &blade, now->victims, blow);
    if (body) {
        now->hit = true;
        now->cutting = CUT_TICKS;
        now->stained = body->kind == KILN_BODY_PLAYER ? STAIN_TICKS : now->stained;
        now->cut =
            kiln_vec2_angle(kiln_vec2_sub(kiln_box_centre(kiln_body_box(body)), now->centre));
    }
}

static KilnFix foresee(KilnFix drift) {
    return kiln_clamp(kiln_scale(drift, FORESIGHT_TICKS, 1), -FURTHEST_FORESIGHT,
                      FURTHEST_FORESIGHT);
}

static void saw_pose(KilnPose *pose, const void *params, const void *state) {
    const SawParams *saw = params;
    const SawState *now = state;
    KilnVec2 ahead = {saw->at.x + foresee(now->drift.x), saw->at.y + foresee(now->drift.y)};
    kiln_danger_shape(&pose->zones[0], saw->at, ahead, saw->radius);
    pose->zones[0].off = now->state == CYCLE_REST;
}

// One metre in radius about the origin, with teeth that hook anticlockwise. `line` is the width of
// an outline at that scale.
static void draw_blade(KilnDrawList *list, int teeth, float line, KilnColor tips) {
    KilnPoint rim[3 * MOST_TEETH];
    uint32_t count = 0;
    float root = 1 - 3.0F / (float)teeth;
    for (int i = 0; i < teeth; i++) {
        const KilnPoint tooth[] = {{0, root}, {0.45F, (root + 2) / 3}, {0.95F, 1}};
        for (size_t j = 0; j < KILN_COUNT(tooth); j++) {
            rim[count++] = kiln_point_along(
                (KilnPoint){0}, kiln_direction(((float)i + tooth[j].x) / (float)teeth), tooth[j].y);
        }
    }
    KilnPoint centre = {0};
    KilnColor chrome = kiln_rgb(CHROME);
    kiln_draw_stroke(list, (KilnStroke){rim, count, 2 * line, true}, kiln_flat(kiln_rgb(INK)));
    kiln_draw_path(list, (KilnPath){rim, .count = count}, kiln_flat(tips));
    kiln_draw_circle(list, centre, root - 0.02F,
                     kiln_radial(centre, kiln_color_shade(chrome, -0.35F), root, chrome));
    kiln_draw_ring(list, centre, root - 0.09F, line / 2,
                   kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.3F)));
    for (int i = 0; i < 3; i++) {
        kiln_draw_arc(list, (KilnArc){centre, 0.48F, 0.1F, (float)i / 3, 0.14F},
                      kiln_flat(kiln_rgb(0x343a52)));
    }
}

static void draw_stains(KilnDrawList *list, KilnGore gore, KilnTicks left) {
    int stains = gore == KILN_GORE_EXTREME ? 7 : gore == KILN_GORE_MEDIUM ? 2 : 0;
    float fresh = fminf(3 * (float)left / STAIN_TICKS, 0.9F);
    KilnRandom random = 0;
    for (int i = 0; i < stains && left > 0; i++) {
        float radius = kiln_random_float(&random, 0.5F, 0.78F);
        float width = kiln_random_float(&random, 0.07F, 0.17F);
        kiln_draw_arc(list, (KilnArc){{0}, radius, width, 0.382F * (float)i, 0.16F},
                      kiln_flat(kiln_color_fade(kiln_rgb(BLOOD), fresh)));
    }
}

static void draw_saw(const KilnCanvas *canvas, const SawParams *saw, const SawState *now) {
    KilnDrawList *list = canvas->list;
    KilnPoint centre = kiln_canvas_anchor(canvas, canvas->node);
    float radius = kiln_float(saw->radius);
    bool active = now->state == CYCLE_ACTIVE;
    float lit = active ? 1 : now->state == CYCLE_WARNING ? kiln_warning_pulse(now->clock.time) : 0;
    KilnColor signal = kiln_rgb(active ? RED : AMBER);
    if (lit > 0) {
        kiln_draw_glow(list, centre, radius * 1.4F + 0.5F, kiln_flat(kiln_color_fade(signal, lit)));
    }

    float angle = kiln_float(now->turned / KILN_TICK_RATE);
    bool clockwise = kiln_canvas_value(canvas, &saw->spin) < 0;
    kiln_draw_begin(list, kiln_group(kiln_transform(centre, angle, radius, clockwise)));
    if (saw->look.node) {
        kiln_draw_picture(list, saw->look.node->picture,
                          kiln_transform((KilnPoint){0, -1}, 0, 2, false));
    } else {
        draw_blade(list, (int)kiln_clampf(8 + 6 * radius, 10, MOST_TEETH),
                   HARDWARE_OUTLINE / radius, kiln_color_mix(kiln_rgb(CHROME), signal, lit));
    }
    draw_stains(list, canvas->gore, now->stained);
    kiln_draw_end(list);
    if (saw->look.node) {
        return;
    }
    // The light does not turn with it.
    for (int i = 0; i < 2; i++) {
        kiln_draw_arc(list,
                      (KilnArc){centre, 0.63F * radius, 0.06F * radius, 0.28F + 0.5F * i, 0.15F},
                      kiln_flat(kiln_color_fade(kiln_rgb(0xffffff), 0.75F)));
    }
    kiln_hardware_bar(list, centre, centre, 0.26F * radius, kiln_rgb(STEEL));
    kiln_hardware_lamp(list, centre, 0.12F * radius, signal, lit);
}

// The first place on the rim, the way that it spins, where it comes out of a solid. Else its top.
static float grinding_angle(const KilnCanvas *canvas, KilnPoint centre, float radius, float way) {
    enum { PROBES = 24 };
    bool buried = false;
    for (int i = 0; i <= PROBES; i++) {
        float angle = way * (float)i / PROBES;
        KilnPoint probe = kiln_point_along(centre, kiln_direction(angle), radius);
        bool solid = kiln_scene_solid_at(canvas->scene, kiln_vec2(probe));
        if (buried && !solid) {
            return angle;
        }
        buried = solid;
    }
    return 0.25F;
}

static void draw_sprays(const KilnCanvas *canvas, const SawParams *saw, const SawState *now) {
    KilnPoint centre = kiln_canvas_anchor(canvas, canvas->node);
    float radius = kiln_float(saw->radius);
    float way = kiln_canvas_value(canvas, &saw->spin) < 0 ? -1 : 1;
    Spray spray = {.spread = 0.06F,
                   .reach = 1.8F,
                   .fall = 0.6F,
                   .size = 0.04F,
                   .color = kiln_rgb(0xfffbd6),
                   .end_color = kiln_rgb(0xff8a24),
                   .count = kiln_spray_count(canvas, saw->sparks),
                   .seed = canvas->node->index};
    if (now->state == CYCLE_ACTIVE) {
        float angle = grinding_angle(canvas, centre, radius, way);
        spray.at = kiln_point_along(centre, kiln_direction(angle), radius);
        spray.heading = angle + 0.17F * way;
        kiln_spray_stream(canvas->list, spray, canvas->view->time * 2.5F);
    }

    float age = 1 - (float)now->cutting / CUT_TICKS;
    spray.at = kiln_point_along(centre, kiln_direction(kiln_float(now->cut)), radius);
    spray.heading = kiln_float(now->cut) + 0.1F * way;
    spray.spread = 0.2F;
    spray.count = kiln_spray_count(canvas, CUT_SPARKS);
    kiln_spray_burst(canvas->list, spray, 2 * age);

    bool bleeds = STAIN_TICKS - now->stained == CUT_TICKS - now->cutting;
    if (bleeds && canvas->gore != KILN_GORE_LOW) {
        bool extreme = canvas->gore == KILN_GORE_EXTREME;
        kiln_spray_burst(canvas->list,
                         (Spray){spray.at, spray.heading, 0.24F, extreme ? 4.2F : 2.6F, 1.8F,
                                 0.055F, kiln_rgb(0xe01b34), kiln_rgb(BLOOD),
                                 kiln_spray_count(canvas, BLOOD_DROPS * (extreme ? 3 : 1)),
                                 ~spray.seed},
                         age);
    }
}

static void saw_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const SawParams *saw = params;
    if (kiln_world_motion(canvas->world, canvas->node).absent) {
        return;
    }
    if (canvas->layer == saw->layer) {
        draw_saw(canvas, saw, state);
    }
    if (canvas->layer == KILN_LAYER_OVER) {
        draw_sprays(canvas, saw, state);
    }
}

static uint32_t saw_implies(const void *params) {
    (void)params;
    return KILN_KIND(KILN_CONTENT_BLOOD);
}

const KilnBlock kiln_map_saw = {
    .name = "map.saw",
    .id = 23,
    .summary = "A spinning blade, on one spot or carried along a path.",
    .known_as = "buzzsaw, circular saw, grinder, trap",
    .details = "It glows amber as it spins up, and then cuts fighters and props twice a second. It "
               "is harmless as soon as it starts to run down. To move it, put it `on` something "
               "that moves. With hazards off it stands still.",
    .determinism = KILN_SIM,
    .params = &SawParams_type,
    .state = &SawState_type,
    KILN_NOISES(KILN_NOISE("warning", SawState, state, CYCLE_WARNING),
                KILN_NOISE("saw", SawState, hit, true)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 8,
    .cost_rule = "82 shapes, one for each spark, and its look.",
    .tier_rule = "Low draws half of the sparks and the blood.",
    .gore_rule = "A cut throws only sparks at low. Medium adds blood and stains the blade, and "
                 "extreme has three times as much. The damage is the same.",
    .bot_rule = "Bots get clear as it spins up, jump one that never stops, and keep out of the way "
                "of one that moves.",
    .anchor = "`at`.",
    .sentence = "is a blade that spins at {spin}[ on {on}]" STEADY_SENTENCE,
    .check = saw_check,
    .implies = saw_implies,
    .tempers_gore = true,
    .lint = saw_lint,
    .cost = saw_cost,
    .build = saw_build,
    .step = saw_step,
    .pose = saw_pose,
    .draw = saw_draw,
};
