// Moves a material: its pattern, its light or its hue.
#include "kits/common/ease.h"
#include "kits/cosmetic/mat/material.h"

#include <math.h>

#define ANIMATIONS(V) \
    V(ANIMATE_SCROLL, "scroll", "A pattern slides by one repeat in each period.") \
    V(ANIMATE_PULSE, "pulse", "Its colours brighten, and go back.") \
    V(ANIMATE_HUE, "hue", "Its colours go round the colour wheel, or part of the way and back.") \
    V(ANIMATE_SHIMMER, "shimmer", "A band of light sweeps across it.")
KILN_ENUM(Animation, ANIMATIONS);

#define ANIMATE_PARAMS(F, R) \
    F(R, 1, Animation, kind, "What changes.") \
    F(R, 2, KilnRef, target, "The material.", .to = "material", .names = true) \
    F(R, 3, KilnTicks, period, "The time for one go.", .min = "0.4s", .max = "60s", .def = "2s") \
    F(R, 4, Ease, curve, "How each go is paced.", .def = "linear") \
    F(R, 5, KilnValue, amount, "How bright, or how much of the colour wheel.", .def = "100%", \
      .only = ~KILN_KIND(ANIMATE_SCROLL)) \
    F(R, 6, KilnFix, angle, \
      "The way that it goes, anticlockwise from forward or the pattern's x.", \
      .unit = KILN_UNIT_ANGLE, .def = "0deg", \
      .only = KILN_KIND(ANIMATE_SCROLL) | KILN_KIND(ANIMATE_SHIMMER)) \
    F(R, 7, KilnInk, fill, "The colour of the band.", .def = "#ffffff", \
      .only = KILN_KIND(ANIMATE_SHIMMER)) \
    F(R, 8, KilnWire, run, "It repeats while this is on, and then finishes its go.", .def = "auto")
KILN_RECORD(AnimateParams, ANIMATE_PARAMS);

#define ANIMATE_STATE(F, R) \
    F(R, 1, KilnBool, playing, "It is part of the way through a go.", .signal = true) \
    F(R, 2, KilnBool, called, "It has been told to play.") \
    F(R, 3, KilnTicks, time, "How long it has moved for, in all.")
KILN_RECORD(AnimateState, ANIMATE_STATE);

static const KilnVerb verbs[] = {
    {"play", "Gives it one go, unless it is in one.", KILN_SETS(AnimateState, called, true),
     .wakes = true},
};

static void animate_check(KilnCheck *check, const void *params) {
    const AnimateParams *animate = params;
    if (animate->kind == ANIMATE_SCROLL && animate->target.node->block != &kiln_mat_pattern) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(animate->target), "no-effect",
                                        "only a pattern can scroll",
                                        "Name a mat.pattern, or make its kind \"shimmer\"."});
    }
}

static void animate_step(KilnStep *step, const void *params, void *state) {
    const AnimateParams *animate = params;
    AnimateState *now = state;
    now->playing =
        now->called || now->time % animate->period != 0 || kiln_step_on(step, &animate->run);
    now->time += now->playing && now->time < INT32_MAX;
    now->called = false;
}

void kiln_animate_move(const KilnCanvas *canvas, const KilnNode *animate, const KilnNode *material,
                       const KilnWorkpiece *piece, Motion *motion) {
    const AnimateParams *params = animate->params;
    const AnimateState *now = kiln_canvas_state(canvas, animate);
    if (params->target.node != material) {
        return;
    }
    float goes = kiln_material_time(canvas, now->time, now->playing) / (float)params->period;
    float whole = floorf(goes);
    float share = kiln_float(kiln_ease(params->curve, (KilnFix)((goes - whole) * KILN_ONE)));
    float swell = (1 - kiln_direction(share).x) / 2;
    float angle = kiln_float(params->angle);
    float amount = params->kind == ANIMATE_SCROLL ? 0 : kiln_canvas_value(canvas, &params->amount);
    if (params->kind == ANIMATE_SCROLL) {
        motion->slid = kiln_point_along(motion->slid, kiln_direction(angle), whole + share);
    } else if (params->kind == ANIMATE_PULSE) {
        motion->light += amount * swell * (canvas->wearer->wearing.no_flashes ? 0.25F : 0.8F);
    } else if (params->kind == ANIMATE_HUE) {
        motion->hue += amount >= 1 ? share : amount * swell;
    } else if (share > 0) {
        motion->shimmer = kiln_wash_glint(piece, params->fill.color, amount, angle, share);
    }
}

const KilnBlock kiln_mat_animate = {
    .name = "mat.animate",
    .id = 7,
    .summary = "Animates a material: scroll, pulse, hue cycle or shimmer.",
    .known_as = "animated texture, glow, rainbow, flow, sweep",
    .details = "It repeats by itself, unless some action tells it to `play`. Several may move one "
               "material, and all that has the material moves. For a player who has asked for no "
               "flashes, a pulse is faint.",
    COSMETIC_BLOCK,
    .params = &AnimateParams_type,
    .state = &AnimateState_type,
    KILN_VERBS(verbs),
    .most = 16,
    .cost_rule = "No shapes.",
    .tier_rule = "On low it moves 30 times a second.",
    .sentence = "[kind=scroll:scrolls {target}][kind=pulse:makes {target} pulse]"
                "[kind=hue:cycles the hue of {target}][kind=shimmer:makes {target} shimmer]"
                ", taking {period} each time[, while {run}]",
    .check = animate_check,
    .step = animate_step,
};
