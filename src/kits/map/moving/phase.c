// Platforms that come and go.
#include "kits/map/art/hardware.h"
#include "kits/map/harm.h"
#include "kits/map/moving/slab.h"

#define PHASE_KINDS(V) \
    V(PHASE_TIMED, "timed", "Its sets take turns, evenly spaced in time.") \
    V(PHASE_SIGNAL, "signal", "Set 1 is there while it is shown, and set 2 while it is not.")
KILN_ENUM(PhaseKind, PHASE_KINDS);

enum { MOST_SETS = 4, MOST_PIECES = 32, FADE_TICKS = 10 };

#define PHASE_PIECE(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre.", KILN_POINT) \
    F(R, 2, KilnVec2, size, "Width and thickness.", SLAB_SIZE, .def = "2.5m 0.3m") \
    F(R, 3, KilnInt, set, "Those of one set come and go together.", .min = "1", .max = "4", \
      .def = "1")
KILN_RECORD(PhasePiece, PHASE_PIECE);
KILN_LIST(PhasePieces, PhasePiece);

#define PHASE_PARAMS(F, R) \
    F(R, 1, PhaseKind, kind, "What makes them come and go.", .def = "timed") \
    F(R, 2, PhasePieces, pieces, "The platforms.", .lone = true, .fewest = 1, .most = MOST_PIECES) \
    F(R, 3, KilnTicks, stay, "How long a set is there, with its warning.", .min = "0.6s", \
      .max = "300s", .def = "4s", .only = KILN_KIND(PHASE_TIMED)) \
    F(R, 4, KilnTicks, rest, "How long it is away, at the normal pace.", .min = "0.1s", \
      .max = "300s", .def = "2s", .only = KILN_KIND(PHASE_TIMED)) \
    F(R, 5, KilnWire, run, "Their time goes on while this is on.", .def = "auto", \
      .only = KILN_KIND(PHASE_TIMED)) \
    F(R, 6, KilnWire, shown, "Shows it as this comes on, and hides it as this goes off.", \
      .def = "auto", .only = KILN_KIND(PHASE_SIGNAL)) \
    F(R, 7, KilnTicks, warning, "How long a set blinks before it goes.", HARM_WARNING, \
      .def = "1s") \
    F(R, 8, KilnBool, oneWay, "They hold up what lands on them, and block nothing else.", \
      .def = "true") \
    SLAB_LOOK_ROWS(F, R, "panel", 0)
KILN_RECORD(PhaseParams, PHASE_PARAMS);

#define SET(F, R) \
    F(R, 1, KilnSmall, left, \
      "Until it goes, or more than the warning while it stays. Zero while it is away.") \
    F(R, 2, KilnSmall, fade, "How solid it looks, in ticks of fading in.")
KILN_RECORD(Set, SET);
KILN_ARRAY(Sets, Set, MOST_SETS);

#define PHASE_STATE(F, R) \
    F(R, 1, KilnBool, present, "Set 1 is there.", .signal = true) \
    F(R, 2, KilnBool, on, "It is running, or shown.") \
    F(R, 3, KilnBool, was, "`run` or `shown` in the tick before.") \
    F(R, 4, KilnTicks, time, "Within one turn of all the sets.") \
    F(R, 5, Sets, sets, "How each stands.")
KILN_RECORD(PhaseState, PHASE_STATE);

static const KilnVerb verbs[] = {
    {"start", "Starts its time, or shows it.", KILN_SETS(PhaseState, on, true), .wakes = true},
    {"stop", "Stops its time, or hides it.", KILN_SETS(PhaseState, on, false)},
    {"toggle", "Does whichever it has not.", KILN_FLIPS(PhaseState, on)},
};

static const KilnQuota quota = {"phase pieces", MOST_PIECES};

static int32_t set_count(const PhaseParams *phase) {
    int32_t count = 1;
    for (uint32_t i = 0; i < phase->pieces.count; i++) {
        count = kiln_max(count, phase->pieces.items[i].set);
    }
    return count;
}

static void phase_check(KilnCheck *check, const void *params) {
    const PhaseParams *phase = params;
    for (const PhasePiece *piece = phase->pieces.items;
         piece < phase->pieces.items + phase->pieces.count; piece++) {
        if (!kiln_map_check_extent(check, kiln_box_standing(piece->at, piece->size))) {
            return;
        }
        if (phase->kind == PHASE_SIGNAL && piece->set > 2) {
            kiln_check_report(check, (KilnProblem){KILN_PLACE(piece->set), "out-of-range",
                                                   "a signal chooses between only two sets",
                                                   "Use 1 or 2."});
        }
    }
    if (phase->kind == PHASE_TIMED && phase->warning > phase->stay) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(phase->warning), "out-of-range",
                                               "the warning is longer than the stay",
                                               "Shorten it, or raise `stay`."});
    }
}

static void phase_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const PhaseParams *)params)->warning);
}

static KilnCost phase_cost(const void *params) {
    uint32_t count = ((const PhaseParams *)params)->pieces.count;
    return (KilnCost){.shapes = (PART_SHAPES + 2) * count, .edges = 4 * count, .share = count};
}

static KilnRange phase_smalls(const void *params) {
    return (KilnRange){0, ((const PhaseParams *)params)->warning + 1};
}

static void phase_build(KilnBuild *build, const void *params) {
    const PhaseParams *phase = params;
    kiln_build_anchor(build, phase->pieces.items[0].at);
    for (const PhasePiece *piece = phase->pieces.items;
         piece < phase->pieces.items + phase->pieces.count; piece++) {
        bool wall = piece->size.y > piece->size.x && !phase->oneWay;
        kiln_slab_build(
            build, kiln_box_standing(piece->at, piece->size),
            (KilnCollider){.one_way = phase->oneWay, .passage = wall ? KILN_WAIT : KILN_WALK});
    }
}

static void update_sets(const KilnStep *step, const PhaseParams *phase, PhaseState *now) {
    int32_t count = set_count(phase);
    KilnTicks turn = phase->stay + kiln_step_paced(step, phase->rest);
    now->time = kiln_max(now->time, 0) % turn;
    for (int32_t i = 0; i < count; i++) {
        Set *set = &now->sets[i];
        KilnTicks into = (now->time + turn - turn * i / count) % turn;
        KilnTicks left = phase->kind == PHASE_TIMED ? phase->stay - into
                         : now->on == (i == 0)      ? INT32_MAX
                                                    : set->left - 1;
        set->left = kiln_clamp(left, 0, phase->warning + 1);
        set->fade = kiln_approach(set->fade, set->left > 0 ? FADE_TICKS : 0,
                                  step->tick == 0 ? FADE_TICKS : 1);
    }
    now->present = now->sets[0].left > 0;
}

static void phase_start(KilnStep *step, const void *params, void *state) {
    const PhaseParams *phase = params;
    PhaseState *now = state;
    now->on = now->was = phase->kind == PHASE_SIGNAL && kiln_step_on(step, &phase->shown);
    update_sets(step, phase, now);
}

static void phase_step(KilnStep *step, const void *params, void *state) {
    const PhaseParams *phase = params;
    PhaseState *now = state;
    bool on = kiln_step_follow(step, phase->kind == PHASE_TIMED ? &phase->run : &phase->shown,
                               &now->was, &now->on);
    now->time = kiln_min(now->time, INT32_MAX - 1) + on;
    update_sets(step, phase, now);
}

static void phase_pose(KilnPose *pose, const void *params, const void *state) {
    const PhaseParams *phase = params;
    for (uint32_t i = 0; i < phase->pieces.count; i++) {
        KilnTicks left = ((const PhaseState *)state)->sets[phase->pieces.items[i].set - 1].left;
        pose->colliders[i].absent = left == 0;
        pose->colliders[i].unsafe = left <= phase->warning;
    }
}

static const void *phase_prepare(KilnCanvas *canvas, const void *params) {
    const PhaseParams *phase = params;
    return kiln_parts_record(canvas, phase->material, phase->look);
}

static void phase_draw(KilnCanvas *canvas, const void *params, const void *state) {
    static const uint32_t tints[MOST_SETS] = {AQUA, VIOLET, GREEN, 0xff9ad5};
    const PhaseParams *phase = params;
    for (uint32_t i = 0; i < phase->pieces.count && canvas->layer == KILN_LAYER_TRIM; i++) {
        int32_t index = phase->pieces.items[i].set - 1;
        const Set *set = &((const PhaseState *)state)->sets[index];
        KilnTransform place = kiln_part_place(canvas, i);
        float solid = (float)set->fade / FADE_TICKS;
        bool warning = set->left > 0 && set->left <= phase->warning;
        float pulse = warning ? kiln_warning_pulse(phase->warning - set->left) : 1;
        kiln_part_draw(canvas, i, place, solid * (0.4F + 0.6F * pulse));
        kiln_part_outline(canvas, i, place,
                          warning ? kiln_color_fade(kiln_rgb(AMBER), pulse)
                                  : kiln_color_fade(kiln_rgb(tints[index]), 0.35F + 0.55F * solid));
    }
}

const KilnBlock kiln_map_phase = {
    .name = "map.phase",
    .id = 17,
    .summary = "Platforms that fade in and out, by turns or on a signal.",
    .known_as = "disappearing platform, vanishing, blinking, appear, ghost blocks",
    .details = "One that is away leaves a faint outline. A solid one that comes back puts whoever "
               "is inside it out by the nearest side.",
    .determinism = KILN_SIM,
    .params = &PhaseParams_type,
    .state = &PhaseState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .quota = &quota,
    .cost_rule = "4 edges and 26 shapes for each piece.",
    .bot_rule =
        "Bots step onto a piece only while it is there and steady, and leave it as it blinks.",
    .anchor = "Its first piece's `at`.",
    .sentence =
        "has platforms that [kind=timed:stay for {stay} and are away for {rest}][kind=signal:come "
        "and go][, there while {shown}], blinking for {warning} before they go",
    .check = phase_check,
    .lint = phase_lint,
    .cost = phase_cost,
    .smalls = phase_smalls,
    .build = phase_build,
    .start = phase_start,
    .step = phase_step,
    .pose = phase_pose,
    .prepare = phase_prepare,
    .draw = phase_draw,
};
