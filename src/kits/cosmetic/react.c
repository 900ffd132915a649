// Sets other blocks off when the wearer does something.
#include "kits/cosmetic/cosmetic.h"

#define LONGEST_SOUND 1.0F // Seconds.

// clang-format off
#define REACT_PARAMS(F, R) \
    F(R, 1, KilnDeed, event, "What it answers to.") \
    F##_AS(R, 2, KilnActions, actions, "do", \
           "Its effect, such as \"sparks.burst\" or \"flash.play\".", .lone = true, .most = 4) \
    F(R, 3, KilnTicks, after, "How long its wearer must stand still.", .min = "1s", .max = "60s", \
      .def = "3s", .only = KILN_KIND(KILN_DEED_IDLE)) \
    F(R, 4, KilnInt, below, "The health that its wearer must fall below.", .min = "2", \
      .max = "100", .def = "30", .only = KILN_KIND(KILN_DEED_LOW_HEALTH)) \
    F(R, 5, KilnTicks, length, "How long it is live for.", .min = "0.1s", .max = "2s", \
      .def = "0.5s") \
    F(R, 6, KilnTicks, cooldown, "The least time from one to the next.", .min = "0.4s", \
      .max = "60s", .def = "0.5s") \
    F(R, 7, KilnOptionalInt, most, "How many times it may happen in a round.", .min = "1", \
      .max = "100") \
    F(R, 8, KilnRef, sound, "What is heard, for 1s at most.", .to = "sound", .def = "") \
    F(R, 9, KilnFix, volume, "Of that.", .min = "5%", .max = "50%", .def = "35%")
// clang-format on
KILN_RECORD(ReactParams, REACT_PARAMS);

#define REACT_STATE(F, R) \
    F(R, 1, KilnEvent, fired, "It has just happened.", .signal = true, .phrase = "{id} happens") \
    F(R, 2, KilnBool, live, "It happened less than `length` ago.", .signal = true) \
    F(R, 3, KilnInt, level, "100 as it happens, falling to 0 over `length`.", .signal = true) \
    F(R, 4, KilnInt, count, "How many times it has happened in this round.", .signal = true) \
    F(R, 5, KilnTicks, began, "When it last did.") \
    F(R, 6, KilnBool, was_low, "Its wearer's health was low in the tick before.")
KILN_RECORD(ReactState, REACT_STATE);

static void react_check(KilnCheck *check, const void *params) {
    const ReactParams *react = params;
    if (!react->sound.node) {
        kiln_check_needs(check, KILN_PLACE(react->volume), "sound");
    }
}

static KilnCost react_cost(const void *params) {
    const ReactParams *react = params;
    return (KilnCost){.voices = react->sound.node != NULL, .sinks = react->actions.count};
}

static bool has_happened(const KilnStep *step, const ReactParams *react, ReactState *now) {
    const KilnConduct *conduct = kiln_step_conduct(step);
    if (react->event == KILN_DEED_IDLE) {
        return step->wearer->still > 0 && step->wearer->still % react->after == 0;
    }
    if (react->event == KILN_DEED_LOW_HEALTH) {
        bool was = now->was_low;
        now->was_low = conduct->health < react->below;
        return now->was_low && !was && conduct->health > 0;
    }
    return conduct->deeds & KILN_KIND(react->event);
}

static bool may_begin(const KilnStep *step, const ReactParams *react, const ReactState *now) {
    const KilnDocument *document = step->scene->document;
    bool rested = now->count == 0 || step->tick - now->began >= react->cooldown;
    bool spent = react->most.given && now->count >= react->most.value;
    bool crowded = document->variant.tier == KILN_TIER_LOW && step->tick < step->wearer->reacting;
    return rested && !spent && !crowded && kiln_step_showing(step);
}

static void react_step(KilnStep *step, const void *params, void *state) {
    const ReactParams *react = params;
    ReactState *now = state;
    if (kiln_step_conduct(step) && has_happened(step, react, now) && may_begin(step, react, now)) {
        now->fired = true;
        now->count = kiln_min(now->count + 1, KILN_SIGNAL_MAX);
        now->began = step->tick;
        step->wearer->reacting = kiln_max(step->wearer->reacting, step->tick + react->length);
        kiln_step_fire(step, react->actions);
    }
    KilnTicks left = now->count > 0 ? kiln_max(now->began + react->length - step->tick, 0) : 0;
    now->live = left > 0;
    now->level = 100 * left / react->length;
}

static void react_listen(const KilnCanvas *canvas, const void *params, const void *state,
                         KilnSoundList *list) {
    const ReactParams *react = params;
    const ReactState *now = state;
    if (react->sound.node && now->count > 0 && now->began == kiln_world_tick(canvas->world)) {
        kiln_sound_add(canvas, list,
                       (KilnSound){react->sound.node, kiln_float(react->volume),
                                   .bus = {true, KILN_BUS_EFFECTS}, .length = LONGEST_SOUND});
    }
}

const KilnBlock kiln_cos_react = {
    .name = "cos.react",
    .id = 9,
    .summary =
        "Sets off an effect when its wearer fires, is hit, wins, idles or does anything else.",
    .known_as = "reaction, on kill, on hit, trigger, hook, idle animation",
    .details = "It can tell an emitter or a ribbon to `burst` and a mat.animate to `play`. For "
               "anything else, wire a `show` to its `live`, or read its `level` in a formula. It "
               "answers only while its item shows, and only to its own wearer.",
    COSMETIC_BLOCK,
    .params = &ReactParams_type,
    .state = &ReactState_type,
    .most = 8,
    .instant = true,
    .cost_rule = "A voice, if it has a sound.",
    .tier_rule = "On low, none begins while another of its wearer's is live.",
    .sentence = "reacts when its wearer [event=fire:fires][event=reload:reloads]"
                "[event=hit-dealt:hits someone][event=hit-taken:is hit]"
                "[event=knock-out:knocks someone out][event=death:is knocked out]"
                "[event=jump:jumps][event=land:lands][event=pickup:picks something up]"
                "[event=win:wins][event=idle:has stood still for {after}]"
                "[event=low-health:falls below {below} health], at most every {cooldown}"
                "[ and {most} times a round][. Its effect is to {do}][. It plays {sound}]",
    .check = react_check,
    .cost = react_cost,
    .step = react_step,
    .listen = react_listen,
};
