// Named cues, in order, at times that follow the room's pace.
#include "kits/logic/logic.h"

#include <string.h>

#define NO_CUE "none"

#define CUE(F, R) \
    F(R, 1, KilnName, name, "What wires call it.") \
    F(R, 2, KilnTicks, at, "Its time on the timeline's clock, at the normal pace.", .max = "300s") \
    F(R, 3, KilnBool, calmSkip, "It is left out at the calm pace.", .def = "false") \
    F(R, 4, KilnBool, chaosOnly, "It is left out at every pace but chaos.", .def = "false") \
    F##_AS(R, 5, KilnActions, actions, "do", "What it does, in order.", LOGIC_ACTIONS)
KILN_RECORD(Cue, CUE);
KILN_LIST(Cues, Cue);

#define HOLD(F, R) \
    F(R, 1, KilnWire, when, "What counts as busy, such as \"game.hit\" or an event's state.") \
    F(R, 2, KilnTicks, quiet, "How long that must have been off before a cue may fire.", \
      .min = "1t", .max = "60s", .def = "1s") \
    F(R, 3, KilnOptionalTicks, patience, "The longest that a cue waits. For ever if left out.", \
      .min = "1t", .max = "300s")
KILN_RECORD(Hold, HOLD);
KILN_OPTIONAL(OptionalHold, Hold);

#define TIMELINE_PARAMS(F, R) \
    F(R, 1, Cues, cues, "In order of time.", .fewest = 1, .most = 32) \
    F(R, 2, KilnOptionalTicks, loop, "The time at which its clock goes back to zero.", \
      .min = "0.5s", .max = "300s") \
    F(R, 3, OptionalHold, hold, \
      "Has a cue that is due wait for a quiet stretch. The clock waits with it.") \
    F(R, 4, KilnWire, run, "Its clock goes on while this is on.", .def = "auto")
KILN_RECORD(TimelineParams, TIMELINE_PARAMS);

#define TIMELINE_STATE(F, R) \
    F(R, 1, KilnSmall, state, "The cue that fired last, or \"none\".", .signal = true, \
      .labelled = true) \
    F(R, 2, KilnEvent, fired, "A cue has just fired.", .signal = true) \
    F(R, 3, KilnSmall, value, "The time on its clock.", .unit = KILN_UNIT_TIME, .signal = true) \
    F(R, 4, KilnSmall, next, "The index of the cue that comes next.") \
    F(R, 5, KilnSmall, unrest, "The time until it will have been quiet for long enough.") \
    F(R, 6, KilnSmall, held, "How long the next cue has waited.") \
    F(R, 7, KilnBool, running, "Whether its clock goes on.") \
    F(R, 8, KilnBool, was, "`run` in the tick before.")
KILN_RECORD(TimelineState, TIMELINE_STATE);

static void reset(const void *params, void *state, int32_t argument) {
    (void)params;
    (void)argument;
    TimelineState *now = state;
    now->state = 0;
    now->value = 0;
    now->next = 0;
    now->held = 0;
}

static const KilnVerb verbs[] = {
    {"start", "Sets its clock going.", KILN_SETS(TimelineState, running, true), .wakes = true},
    {"stop", "Holds its clock.", KILN_SETS(TimelineState, running, false)},
    {"reset", "Goes back to the beginning.", .apply = reset},
};

static const char *timeline_label(const void *params, uint32_t index) {
    Cues cues = ((const TimelineParams *)params)->cues;
    return index == 0 ? NO_CUE : index <= cues.count ? cues.items[index - 1].name : NULL;
}

static void check_cue(KilnCheck *check, const TimelineParams *timeline, uint32_t index) {
    const Cue *cue = &timeline->cues.items[index];
    for (uint32_t earlier = 0; earlier <= index; earlier++) {
        if (strcmp(timeline_label(timeline, earlier), cue->name) == 0) {
            kiln_check_report(check, (KilnProblem){KILN_PLACE(cue->name), "duplicate-id",
                                                   "this name is taken",
                                                   "Give each cue its own, other than \"none\"."});
            break;
        }
    }
    if (index > 0 && cue->at <= cue[-1].at) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(cue->at), "out-of-range",
                                               "this cue is no later than the one before it",
                                               "Put cues in order, and merge any at one time."});
    }
    if (timeline->loop.given && cue->at > timeline->loop.value) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(cue->at), "out-of-range",
                                               "the timeline loops before this cue",
                                               "Bring the cue forward, or raise `loop`."});
    }
    if (cue->calmSkip && cue->chaosOnly) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(cue->calmSkip), "no-effect",
                                               "a cue for chaos only is skipped at the calm pace",
                                               "Remove calmSkip.", .warning = true});
    }
}

static void timeline_check(KilnCheck *check, const void *params) {
    const TimelineParams *timeline = params;
    for (uint32_t i = 0; i < timeline->cues.count; i++) {
        check_cue(check, timeline, i);
    }
}

static KilnCost timeline_cost(const void *params) {
    Cues cues = ((const TimelineParams *)params)->cues;
    KilnCost cost = {.nodes = cues.count, .timers = 1};
    for (uint32_t i = 0; i < cues.count; i++) {
        cost.sinks = (uint32_t)kiln_max((int32_t)cost.sinks, (int32_t)cues.items[i].actions.count);
    }
    return cost;
}

// Where its clock loops or stops, at the normal pace.
static KilnTicks length_of(const TimelineParams *timeline) {
    Cues cues = timeline->cues;
    return timeline->loop.given ? timeline->loop.value
           : cues.count > 0     ? cues.items[cues.count - 1].at
                                : 0;
}

static KilnRange timeline_smalls(const void *params) {
    const TimelineParams *timeline = params;
    const Hold *hold = &timeline->hold.value;
    KilnTicks longest = kiln_max(kiln_logic_longest(length_of(timeline)),
                                 kiln_max(hold->quiet, hold->patience.value));
    return (KilnRange){0, kiln_max(longest, (int32_t)timeline->cues.count)};
}

static bool suits_pace(const Cue *cue, KilnPace pace) {
    return cue->chaosOnly ? pace == KILN_PACE_CHAOS : !(cue->calmSkip && pace == KILN_PACE_CALM);
}

// The next cue for this pace, or NULL after the last.
static const Cue *next_cue(const KilnStep *step, Cues cues, TimelineState *now) {
    for (; (uint32_t)now->next < cues.count; now->next++) {
        if (suits_pace(&cues.items[now->next], step->rules.pace)) {
            return &cues.items[now->next];
        }
    }
    return NULL;
}

// One cue fires in a tick. Any that the pace brings into the same tick follow it.
static void timeline_step(KilnStep *step, const void *params, void *state) {
    const TimelineParams *timeline = params;
    const Hold *hold = &timeline->hold.value;
    TimelineState *now = state;
    bool busy = timeline->hold.given && kiln_step_on(step, &hold->when);
    now->unrest = busy ? hold->quiet : kiln_max(now->unrest - 1, 0);
    if (!kiln_step_follow(step, &timeline->run, &now->was, &now->running)) {
        return;
    }

    KilnTicks length = kiln_step_paced(step, length_of(timeline));
    const Cue *cue = next_cue(step, timeline->cues, now);
    if (!cue && timeline->loop.given && now->value >= length) {
        now->value = 0;
        now->next = 0;
        cue = next_cue(step, timeline->cues, now);
    }
    now->value += now->held == 0 && now->value < length;
    if (!cue || now->value < kiln_step_paced(step, cue->at)) {
        return;
    }
    if (now->unrest > 0 && !(hold->patience.given && now->held >= hold->patience.value)) {
        now->held = hold->patience.given ? now->held + 1 : 1;
        return;
    }
    now->held = 0;
    now->state = ++now->next;
    now->fired = true;
    kiln_step_fire(step, cue->actions);
}

const KilnBlock kiln_map_timeline = {
    .name = "map.timeline",
    .id = 32,
    .summary = "Named cues at times that follow the pace, which can loop and wait for a lull.",
    .known_as = "schedule, script, waves, pacing",
    .details = "The calm pace stretches its times to 150%, and chaos shortens them to 65%. Wires "
               "can read the cue in force, as in \"show.state == finale\". For a few actions at "
               "fixed times, the rules under a document's \"timeline\" are enough.",
    .determinism = KILN_SIM,
    .params = &TimelineParams_type,
    .state = &TimelineState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .most = 8,
    .cost_rule = "A logic node for each cue, one timer, and the actions of its busiest cue.",
    .sentence = "goes through the cues {cues}[, starting again every {loop}][, while {run}]",
    .check = timeline_check,
    .cost = timeline_cost,
    .label = timeline_label,
    .smalls = timeline_smalls,
    .step = timeline_step,
};
