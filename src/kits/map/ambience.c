// A sound that comes from somewhere on the map.
#include "kits/common/checks.h"

#include <math.h>

#define AMBIENCE_KINDS(V) \
    V(AMBIENCE_LOOP, "loop", "Plays round and round while it runs.") \
    V(AMBIENCE_ONCE, "once", "Plays through each time that it is set off.")
KILN_ENUM(AmbienceKind, AMBIENCE_KINDS);

#define AMBIENCE_PARAMS(F, R) \
    F(R, 1, AmbienceKind, kind, "How it plays.", .def = "loop") \
    F(R, 2, KilnRef, clip, "A synth or a clip, such as \"builtin:sound/wind\".", .to = "sound") \
    F(R, 3, KilnOptionalVec2, at, \
      "Bottom centre of where it comes from. With neither this nor `on`, it is everywhere.", \
      KILN_POINT) \
    F(R, 4, KilnRef, on, "The element that carries it. `at` is then measured from that.", \
      .to = "element", .carrier = true, .def = "") \
    F(R, 5, KilnVec2, size, "Width and height of the area in which it is at full volume.", \
      .unit = KILN_UNIT_LENGTH, .min = "0m", .max = "2000m", .def = "0m 0m") \
    F(R, 6, KilnFix, range, "How far from that area it falls silent.", .unit = KILN_UNIT_LENGTH, \
      .min = "1m", .def = "30m") \
    F(R, 7, KilnValue, volume, "How loud it is.", .def = "100%") \
    F(R, 8, KilnValue, pitch, "How high and fast it plays.", .min = "25%", .max = "400%", \
      .def = "100%") \
    F(R, 9, KilnWire, run, "It plays while this is on.", .def = "auto", \
      .only = KILN_KIND(AMBIENCE_LOOP)) \
    F(R, 10, KilnTicks, fade, "The time that it takes to come and to go.", .min = "1t", \
      .max = "30s", .def = "0.5s", .only = KILN_KIND(AMBIENCE_LOOP)) \
    F(R, 11, KilnOptionalWire, trigger, "It plays each time that this comes on.", \
      .only = KILN_KIND(AMBIENCE_ONCE))
KILN_RECORD(AmbienceParams, AMBIENCE_PARAMS);

#define AMBIENCE_STATE(F, R) \
    F(R, 1, KilnBool, playing, "A loop can be heard, or a sound that plays once has just begun.", \
      .signal = true) \
    F(R, 2, KilnBool, running, "It is wanted.") \
    F(R, 3, KilnBool, was, "`run` or `trigger` in the tick before.") \
    F(R, 4, KilnTicks, faded, "How far a loop has faded in.") \
    F(R, 5, KilnTicks, began, "The tick in which it last began.")
KILN_RECORD(AmbienceState, AMBIENCE_STATE);

static const KilnVerb verbs[] = {
    {"start", "Fades a loop in, or plays the other kind once.",
     KILN_SETS(AmbienceState, running, true), .wakes = true},
    {"stop", "Fades a loop out.", KILN_SETS(AmbienceState, running, false)},
};

static bool has_place(const AmbienceParams *ambience) {
    return ambience->at.given || ambience->on.node;
}

static void ambience_check(KilnCheck *check, const void *params) {
    const AmbienceParams *ambience = params;
    if (!has_place(ambience)) {
        kiln_check_needs(check, KILN_PLACE(ambience->size), "at");
        kiln_check_needs(check, KILN_PLACE(ambience->range), "at");
    }
    if (ambience->kind == AMBIENCE_ONCE && !ambience->trigger.given &&
        !kiln_node_is_told(check->node, "start")) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(ambience->kind), "no-effect",
                                               "nothing ever plays this sound",
                                               "Add a \"trigger\", or an action that starts it.",
                                               .warning = true});
    }
}

static KilnCost ambience_cost(const void *params) {
    (void)params;
    return (KilnCost){.voices = 1};
}

static void ambience_step(KilnStep *step, const void *params, void *state) {
    const AmbienceParams *ambience = params;
    AmbienceState *now = state;
    bool present = !kiln_world_motion(step->world, step->node).absent;
    if (ambience->kind == AMBIENCE_ONCE) {
        bool rose =
            ambience->trigger.given && kiln_step_rose(step, &ambience->trigger.value, &now->was);
        now->playing = rose || now->running;
        now->running = false;
        now->began = step->tick;
        return;
    }
    bool wanted = kiln_step_follow(step, &ambience->run, &now->was, &now->running) && present;
    now->began = now->playing ? now->began : step->tick;
    now->faded = kiln_approach(now->faded, wanted ? ambience->fade : 0, 1);
    now->playing = now->faded > 0;
}

// From the middle of the view to the nearest point of its area.
static KilnPoint way_to(const KilnCanvas *canvas, const AmbienceParams *ambience) {
    KilnVec2 at = ambience->at.given ? ambience->at.value : (KilnVec2){0};
    KilnPoint foot = kiln_point_sub(kiln_canvas_place(canvas, at).origin, canvas->view->centre);
    KilnPoint size = kiln_point(ambience->size);
    return (KilnPoint){kiln_clampf(0, foot.x - size.x / 2, foot.x + size.x / 2),
                       kiln_clampf(0, foot.y, foot.y + size.y)};
}

static void ambience_listen(const KilnCanvas *canvas, const void *params, const void *state,
                            KilnSoundList *list) {
    const AmbienceParams *ambience = params;
    const AmbienceState *now = state;
    if (!now->playing) {
        return;
    }
    KilnSound sound = {
        .clip = ambience->clip.node,
        .tick = now->began,
        .bus = {true, KILN_BUS_AMBIENCE},
        .loop = ambience->kind == AMBIENCE_LOOP,
        .volume = kiln_canvas_value_of(canvas, &ambience->volume, (uint32_t)now->began),
        .pitch = kiln_canvas_value_of(canvas, &ambience->pitch, (uint32_t)now->began)};
    if (sound.loop) {
        sound.volume *= (float)now->faded / (float)ambience->fade;
    }
    if (has_place(ambience)) {
        KilnPoint way = way_to(canvas, ambience);
        float nearness = fmaxf(1 - kiln_point_length(way) / kiln_float(ambience->range), 0);
        sound.volume *= nearness * nearness;
        sound.pan = kiln_view_pan(canvas->view, canvas->view->centre.x + way.x);
    }
    kiln_sound_add(canvas, list, sound);
}

const KilnBlock kiln_map_ambience = {
    .name = "map.ambience",
    .id = 37,
    .summary = "A sound from a place or an area: a loop, or one that plays on a signal.",
    .known_as = "background noise, atmosphere, positional audio",
    .details =
        "It is heard from the middle of the view: half way out to its `range` it is a quarter "
        "as loud, and it pans toward the side that it is on. A variance on `volume` or "
        "`pitch` makes each playing differ.",
    .determinism = KILN_LOOK,
    .params = &AmbienceParams_type,
    .state = &AmbienceState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .cost_rule = "One of the document's 6 voices.",
    .sentence = "[kind=loop:loops][kind=once:plays] {clip}[ at {at}][ on {on}][ while {run}][ each "
                "time {trigger}]",
    .check = ambience_check,
    .cost = ambience_cost,
    .step = ambience_step,
    .listen = ambience_listen,
};
