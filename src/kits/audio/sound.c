// Plays a source of sound when it is told to, or for as long as a wire holds.
#include "kits/common/checks.h"

#define SOUND_KINDS(V) \
    V(SOUND_ONCE, "once", "Plays through each time that it is set off.") \
    V(SOUND_LOOP, "loop", "Goes on for as long as it runs.")
KILN_ENUM(SoundKind, SOUND_KINDS);

// clang-format off
#define SOUND_PARAMS(F, R) \
    F(R, 1, SoundKind, kind, "How it plays.", .def = "once") \
    F(R, 2, KilnRef, clip, "A synth or a clip. With none, it only ducks or hushes.", \
      .to = "sound", .def = "") \
    F(R, 3, KilnOptionalWire, trigger, "It plays each time that this comes on.", \
      .only = KILN_KIND(SOUND_ONCE)) \
    F(R, 4, KilnWire, run, "It plays while this is on.", .def = "auto", \
      .only = KILN_KIND(SOUND_LOOP)) \
    F(R, 5, KilnValue, volume, "How loud it is.", .max = "400%", .def = "100%") \
    F(R, 6, KilnValue, pitch, "How high and fast it plays.", .min = "25%", .max = "400%", \
      .def = "100%") \
    F(R, 7, KilnValue, pan, "Which side it is on, when it has no place. -100% is left.", \
      .min = "-100%", .def = "0%", KILN_HANDED) \
    F(R, 8, KilnOptionalVec2, at, "Where it comes from.", KILN_POINT) \
    F(R, 9, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F##_AS(R, 10, KilnOptionalFix, low_pass, "lowPass", "What is higher than this is dulled.", \
      .unit = KILN_UNIT_FREQUENCY) \
    F##_AS(R, 11, KilnOptionalFix, high_pass, "highPass", "What is lower than this is thinned.", \
      .unit = KILN_UNIT_FREQUENCY) \
    F(R, 12, KilnFix, offset, "How far into its clip it starts.", .unit = KILN_UNIT_DURATION, \
      .def = "0s") \
    F(R, 13, KilnOptionalFix, length, "It has faded out after this long.", \
      .unit = KILN_UNIT_DURATION, .min = "20ms", .only = KILN_KIND(SOUND_ONCE)) \
    F##_AS(R, 14, KilnFix, fade_in, "fadeIn", "The time that it takes to come.", \
      .unit = KILN_UNIT_DURATION, .max = "60s", .def = "0s") \
    F##_AS(R, 15, KilnFix, fade_out, "fadeOut", \
      "The time that it takes to go: once a loop stops, or at the end of `length`.", \
      .unit = KILN_UNIT_DURATION, .max = "60s", .def = "0s") \
    F(R, 16, KilnOptionalBus, bus, \
      "The volume control that it answers to, in place of its clip's.") \
    F(R, 17, KilnFix, duck, "The share that it takes off music and ambience while it plays.", \
      .def = "0%") \
    F(R, 18, KilnFix, hush, "The share that it takes off all else but menus.", .def = "0%")
// clang-format on
KILN_RECORD(SoundParams, SOUND_PARAMS);

#define SOUND_STATE(F, R) \
    F(R, 1, KilnBool, playing, "A loop is running, or a sound that plays once has just begun.", \
      .signal = true, .phrase = "{id} sounds") \
    F(R, 2, KilnBool, running, "It is wanted.") \
    F(R, 3, KilnBool, was, "`run` or `trigger` in the tick before.") \
    F(R, 4, KilnTicks, began, "The tick in which it last began.")
KILN_RECORD(SoundState, SOUND_STATE);

static const KilnVerb verbs[] = {
    {"start", "Starts a loop, or plays the other kind once.", KILN_SETS(SoundState, running, true),
     .wakes = true},
    {"stop", "Fades a loop out.", KILN_SETS(SoundState, running, false)},
};

static bool has_place(const SoundParams *sound) {
    return sound->at.given || sound->on.node;
}

static void report(KilnCheck *check, KilnPlace place, const char *message, const char *hint) {
    kiln_check_report(check, (KilnProblem){place, "no-effect", message, hint});
}

static void check_silence(KilnCheck *check, const SoundParams *sound) {
    if (!sound->duck && !sound->hush) {
        report(check, KILN_PLACE(sound->clip), "there is nothing for it to play",
               "Add a \"clip\", such as \"builtin:sound/bell\", or a \"duck\" or a \"hush\".");
        return;
    }
    if (sound->kind == SOUND_ONCE && !sound->length.given) {
        report(check, KILN_PLACE(sound->length), "with no clip, it would last no time",
               "Add a \"length\".");
    }
    const KilnPlace idle[] = {KILN_PLACE(sound->volume),   KILN_PLACE(sound->pitch),
                              KILN_PLACE(sound->at),       KILN_PLACE(sound->on),
                              KILN_PLACE(sound->low_pass), KILN_PLACE(sound->high_pass),
                              KILN_PLACE(sound->offset),   KILN_PLACE(sound->bus)};
    for (size_t i = 0; i < KILN_COUNT(idle); i++) {
        kiln_check_needs(check, idle[i], "clip");
    }
}

static void sound_check(KilnCheck *check, const void *params) {
    const SoundParams *sound = params;
    if (!sound->clip.node) {
        check_silence(check, sound);
    }
    bool panned = kiln_value_least(&sound->pan) || kiln_value_most(&sound->pan);
    if (panned && !sound->clip.node) {
        report(check, KILN_PLACE(sound->pan), "pan does nothing without clip",
               "Add clip, or remove this.");
    } else if (panned && has_place(sound)) {
        report(check, KILN_PLACE(sound->pan), "its place decides its pan",
               "Remove this, or \"at\" and \"on\".");
    }
    if (sound->kind == SOUND_LOOP) {
        return;
    }
    if (!sound->length.given) {
        kiln_check_needs(check, KILN_PLACE(sound->fade_out), "length");
    }
    if (kiln_node_is_told(check->node, "stop")) {
        report(check, KILN_PLACE(sound->kind), "an action stops it, but it always plays through",
               "Make it a \"loop\", or give it a \"length\" in place of that action.");
    }
    if (!sound->trigger.given && !kiln_node_is_told(check->node, "start")) {
        kiln_check_report(
            check,
            (KilnProblem){
                KILN_PLACE(sound->kind), "no-effect", "nothing ever plays this sound",
                "Add a \"trigger\" or an action that starts it, or make its \"kind\" \"loop\".",
                .warning = true});
    }
}

static void sound_lint(KilnCheck *check, const void *params) {
    const SoundParams *sound = params;
    const KilnNode *clip = sound->clip.node;
    if (sound->low_pass.given && sound->high_pass.given &&
        sound->low_pass.value < sound->high_pass.value) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(sound->low_pass), "no-effect",
                                        "it is below highPass, so little gets through the two",
                                        "Swap them, to keep what lies between.", .warning = true});
    }
    if (!clip || sound->kind == SOUND_LOOP) {
        return;
    }
    KilnSoundInfo info = clip->block->voicing->describe(clip->params);
    if (kiln_float(sound->offset) >= info.length) {
        const char *message = kiln_arena_print(
            check->arena, "%s is over by then, as it lasts %.2fs", clip->id, (double)info.length);
        kiln_check_report(check, (KilnProblem){KILN_PLACE(sound->offset), "no-effect", message,
                                               "Start earlier in it.", .warning = true});
    }
}

static KilnCost sound_cost(const void *params) {
    (void)params;
    return (KilnCost){.voices = 1};
}

static void sound_step(KilnStep *step, const void *params, void *state) {
    const SoundParams *sound = params;
    SoundState *now = state;
    bool goes_on = now->playing && sound->kind == SOUND_LOOP;
    now->began = goes_on ? now->began : step->tick;
    if (sound->kind == SOUND_LOOP) {
        now->playing = kiln_step_follow(step, &sound->run, &now->was, &now->running) &&
                       !kiln_world_motion(step->world, step->node).absent;
        return;
    }
    bool rose = sound->trigger.given && kiln_step_rose(step, &sound->trigger.value, &now->was);
    now->playing = rose || now->running;
    now->running = false;
}

static float or_zero(KilnOptionalFix value) {
    return value.given ? kiln_float(value.value) : 0;
}

static void sound_listen(const KilnCanvas *canvas, const void *params, const void *state,
                         KilnSoundList *list) {
    const SoundParams *sound = params;
    const SoundState *now = state;
    if (!now->playing) {
        return;
    }
    uint32_t instance = (uint32_t)now->began;
    KilnSound heard = {.clip = sound->clip.node,
                       .volume = kiln_canvas_value_of(canvas, &sound->volume, instance),
                       .pan = kiln_canvas_value_of(canvas, &sound->pan, instance),
                       .pitch = kiln_canvas_value_of(canvas, &sound->pitch, instance),
                       .tick = now->began,
                       .loop = sound->kind == SOUND_LOOP,
                       .bus = sound->bus,
                       .low_pass = or_zero(sound->low_pass),
                       .high_pass = or_zero(sound->high_pass),
                       .offset = kiln_float(sound->offset),
                       .length = or_zero(sound->length),
                       .fade_in = kiln_float(sound->fade_in),
                       .fade_out = kiln_float(sound->fade_out),
                       .duck = kiln_float(sound->duck),
                       .hush = kiln_float(sound->hush)};
    if (has_place(sound)) {
        KilnVec2 at = sound->at.given ? sound->at.value : (KilnVec2){0};
        heard = kiln_sound_placed(heard, canvas->view, kiln_canvas_place(canvas, at).origin);
    }
    kiln_sound_add(canvas, list, heard);
}

const KilnBlock kiln_sound = {
    .name = "sound",
    .id = 2,
    .summary = "Plays a synth or a clip: once on a signal, or while a wire holds.",
    .known_as = "sound effect, audio, sfx",
    .details =
        "A loop follows its `volume`, `pitch` and `pan` as they change; a sound that plays once "
        "takes them as it starts. One with a place is panned toward it, is at full volume while "
        "that is in view, and cannot be heard from 20 m beyond the view. A sound that ducks is not "
        "ducked, and one that hushes is not hushed. For a score, use a music block.",
    .determinism = KILN_LOOK,
    .params = &SoundParams_type,
    .state = &SoundState_type,
    KILN_VERBS(verbs),
    .kinds = "map film",
    .cost_rule = "One of the document's 6 voices.",
    .sentence = "[kind=loop:loops][kind=once:plays] [{clip}][!clip:silence][ at {at}][ on {on}]"
                "[ while {run}][ each time {trigger}][, ducking music and ambience by {duck}]"
                "[, hushing all else by {hush}]",
    .check = sound_check,
    .lint = sound_lint,
    .cost = sound_cost,
    .step = sound_step,
    .listen = sound_listen,
};
