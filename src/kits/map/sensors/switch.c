// A lever, a button or a target that flips a signal.
#include "kits/map/art/hardware.h"
#include "kits/map/frame.h"
#include "kits/map/sensors/who.h"

#define SWITCH_KINDS(V) \
    V(SWITCH_LEVER, "lever", "Used by running into it or by hitting it.") \
    V(SWITCH_BUTTON, "button", "Used by stepping on it.") \
    V(SWITCH_TARGET, "target", "Used by a blow, a shot or a blast.")
KILN_ENUM(SwitchKind, SWITCH_KINDS);

#define SWITCH_MODES(V) \
    V(MODE_TOGGLE, "toggle", "Each use turns it over.") \
    V(MODE_MOMENTARY, "momentary", "On while it is touched, and until its cooldown has run.") \
    V(MODE_ONCE, "once", "Comes on, and stays on until it is reset.")
KILN_ENUM(SwitchMode, SWITCH_MODES);

enum { THROW_TICKS = 8 };

#define SWITCH_PARAMS(F, R) \
    F(R, 1, SwitchKind, kind, "What it is.", .def = "lever") \
    F(R, 2, KilnVec2, at, "The foot of a lever or a button, or the centre of a target.", \
      KILN_POINT) \
    F(R, 3, SwitchMode, mode, "What a use does.", .def = "toggle") \
    F(R, 4, KilnTicks, cooldown, "After a use, it takes no other for this long.", .min = "0.1s", \
      .max = "300s", .def = "1s") \
    F(R, 5, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F(R, 6, KilnInk, color, "Of its knob, cap or rings. Give what it works the same.", \
      .def = "#5ef2d6") \
    F(R, 7, KilnRef, look, "Art drawn at `at` in place of its own, with a glow while it is on.", \
      .to = "rig", .look = true, .def = "") \
    WHO_ROWS(F, R, "Fighters")
KILN_RECORD(SwitchParams, SWITCH_PARAMS);

#define SWITCH_STATE(F, R) \
    F(R, 1, KilnBool, on, "Whether it is on.", .signal = true) \
    F(R, 2, KilnEvent, used, "It has just been used.", .signal = true, .phrase = "{id} is used") \
    F(R, 3, KilnBool, touched, "Something touched it in the tick before.") \
    F(R, 4, KilnSmall, cooling, "Until it can be used again.") \
    F(R, 5, KilnSmall, thrown, "How far over it is, in ticks of travel.")
KILN_RECORD(SwitchState, SWITCH_STATE);

static const KilnVerb verbs[] = {
    {"set", "Turns it on.", KILN_SETS(SwitchState, on, true)},
    {"reset", "Turns it off.", KILN_SETS(SwitchState, on, false)},
};

static KilnBox box_of(const SwitchParams *control) {
    static const KilnBox boxes[] = {
        [SWITCH_LEVER] = {{KILN_MILLI(-250), 0}, {KILN_MILLI(250), KILN_MILLI(1000)}},
        [SWITCH_BUTTON] = {{KILN_MILLI(-350), 0}, {KILN_MILLI(350), KILN_MILLI(250)}},
        [SWITCH_TARGET] = {{KILN_MILLI(-420), KILN_MILLI(-420)},
                           {KILN_MILLI(420), KILN_MILLI(420)}},
    };
    return kiln_box_move(boxes[control->kind], control->at);
}

static void switch_check(KilnCheck *check, const void *params) {
    const SwitchParams *control = params;
    kiln_map_check_extent(check, box_of(control));
    if (control->kind == SWITCH_TARGET &&
        kiln_filter(control->who, control->team, 0).whos & ~(uint32_t)WHO_ANY_FIGHTER) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(control->who), "no-effect",
                                               "props and items strike no target",
                                               "Remove them, or use a button."});
    }
}

static KilnCost switch_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = 12};
}

static KilnRange switch_smalls(const void *params) {
    return (KilnRange){0, kiln_max(((const SwitchParams *)params)->cooldown, THROW_TICKS)};
}

static void switch_build(KilnBuild *build, const void *params) {
    const SwitchParams *control = params;
    Filter filter = kiln_filter(control->who, control->team, WHO_ANY_FIGHTER);
    kiln_build_anchor(build, control->at);
    kiln_build_zone(build,
                    (KilnZone){.kind = kiln_filter_zone(filter, control->kind == SWITCH_BUTTON
                                                                    ? KILN_ZONE_STAND
                                                                    : KILN_ZONE_STRIKE),
                               .box = box_of(control)});
}

static bool is_touched(const KilnStep *step, Filter filter, KilnBox box) {
    for (uint32_t i = kiln_step_next_body(step, box, 0); i < step->body_count;
         i = kiln_step_next_body(step, box, i + 1)) {
        if (kiln_filter_admits(filter, &step->bodies[i]) &&
            step->bodies[i].at.y > box.min.y - KILN_ONE / 4) {
            return true;
        }
    }
    return false;
}

static bool is_struck(const KilnStep *step, Filter filter, KilnBox box) {
    for (uint32_t i = 0; i < step->hit_count; i++) {
        const KilnHit *hit = &step->hits[i];
        if (kiln_filter_admits_fighter(filter, hit->team, hit->bot) &&
            kiln_box_near_line(box, hit->from, hit->to, hit->radius)) {
            return true;
        }
    }
    return false;
}

static void switch_step(KilnStep *step, const void *params, void *state) {
    const SwitchParams *control = params;
    SwitchState *now = state;
    const KilnZone *zone = kiln_step_zone(step, 0);
    Filter filter = kiln_filter(control->who, control->team, WHO_ANY_FIGHTER);
    bool touched = control->kind != SWITCH_TARGET && is_touched(step, filter, zone->box);
    bool tried = (touched && !now->touched) ||
                 (control->kind != SWITCH_BUTTON && is_struck(step, filter, zone->box));
    now->touched = touched;
    now->cooling -= now->cooling > 0;
    now->used = tried && now->cooling == 0 && !kiln_world_motion(step->world, step->node).absent &&
                !(control->mode == MODE_ONCE && now->on);
    if (now->used) {
        now->on = control->mode != MODE_TOGGLE || !now->on;
        now->cooling = control->cooldown;
    } else if (control->mode == MODE_MOMENTARY && now->cooling == 0) {
        now->on = touched;
    }
    now->thrown = kiln_approach(now->thrown, now->on ? THROW_TICKS : 0, 1);
}

// Bots have no business with it while it would not answer.
static void switch_pose(KilnPose *pose, const void *params, const void *state) {
    const SwitchState *now = state;
    pose->zones[0].off =
        now->cooling > 0 || (((const SwitchParams *)params)->mode == MODE_ONCE && now->on);
}

static void draw_lever(KilnDrawList *list, KilnPoint at, KilnColor color, float thrown) {
    KilnPoint hinge = kiln_point_offset(at, 0, 0.14F);
    KilnPoint knob = kiln_point_along(hinge, kiln_direction(0.34F - 0.18F * thrown), 0.82F);
    kiln_hardware_bar(list, hinge, knob, 0.04F, kiln_rgb(CHROME));
    kiln_hardware_lamp(list, knob, 0.14F, color, 0.45F + 0.55F * thrown);
    kiln_hardware_bar(list, hinge, hinge, 0.21F, kiln_color_shade(kiln_rgb(STEEL), 0.2F));
    kiln_hardware_panel(list, kiln_rect_about(at, 0.38F, -0.08F, 0.13F), 0.04F, kiln_rgb(STEEL));
}

static void draw_button(KilnDrawList *list, KilnPoint at, KilnColor color, float thrown) {
    kiln_draw_glow(list, kiln_point_offset(at, 0, 0.2F), 0.9F,
                   kiln_flat(kiln_color_fade(color, 0.7F * thrown)));
    kiln_hardware_panel(list, kiln_rect_about(at, 0.27F, -0.05F, 0.34F - 0.15F * thrown), 0.13F,
                        kiln_color_shade(color, 0.45F * thrown - 0.15F));
    kiln_hardware_panel(list, kiln_rect_about(at, 0.42F, -0.08F, 0.1F), 0.04F, kiln_rgb(STEEL));
}

static void draw_target(KilnDrawList *list, KilnPoint at, KilnColor color, float thrown) {
    KilnColor ring = kiln_color_shade(color, 0.3F * (thrown - 1));
    kiln_draw_glow(list, at, 1.3F, kiln_flat(kiln_color_fade(color, 0.8F * thrown)));
    kiln_hardware_bar(list, at, at, 0.44F, kiln_rgb(STEEL));
    for (int i = 0; i < 4; i++) {
        KilnColor pale = kiln_color_mix(kiln_rgb(0xf4f1e8), kiln_color_shade(color, 0.55F), thrown);
        kiln_draw_circle(list, at, 0.38F - 0.095F * (float)i, kiln_flat(i % 2 ? ring : pale));
    }
    kiln_draw_star(list, (KilnStar){at, 0.3F * thrown, 0.09F * thrown, 0.125F, 4},
                   kiln_flat(kiln_rgb(0xffffff)));
}

static void switch_draw(KilnCanvas *canvas, const void *params, const void *state) {
    static void (*const draws[])(KilnDrawList *, KilnPoint, KilnColor,
                                 float) = {draw_lever, draw_button, draw_target};
    const SwitchParams *control = params;
    if (canvas->layer != KILN_LAYER_FIGHTERS ||
        kiln_world_motion(canvas->world, canvas->node).absent) {
        return;
    }
    KilnPoint at = kiln_canvas_anchor(canvas, canvas->node);
    float thrown = (float)((const SwitchState *)state)->thrown / THROW_TICKS;
    if (control->look.node) {
        kiln_draw_glow(canvas->list, kiln_point(kiln_box_centre(canvas->zones->box)), 1.3F,
                       kiln_flat(kiln_color_fade(control->color.color, 0.8F * thrown)));
        kiln_draw_picture(canvas->list, control->look.node->picture, kiln_translation(at));
    } else {
        draws[control->kind](canvas->list, at, control->color.color, thrown);
    }
}

const KilnBlock kiln_map_switch = {
    .name = "map.switch",
    .id = 12,
    .summary = "A lever, a button or a target that flips a signal.",
    .known_as = "shoot to activate, punch, press, crank",
    .details = "It blocks nothing: fighters and shots pass through it.",
    .determinism = KILN_SIM,
    .params = &SwitchParams_type,
    .state = &SwitchState_type,
    KILN_NOISES(KILN_NOISE("switch", SwitchState, used, true)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 32,
    .feels_hits = true,
    .cost_rule = "12 shapes.",
    .bot_rule = "Bots use it when their way is shut, and now and then when it is near. A target "
                "out of a kick's reach needs a gun.",
    .anchor = "`at`.",
    .sentence = "is a {kind} in {mode} mode, which can be used every {cooldown}[ by {who}]",
    .check = switch_check,
    .cost = switch_cost,
    .smalls = switch_smalls,
    .build = switch_build,
    .step = switch_step,
    .pose = switch_pose,
    .draw = switch_draw,
};
