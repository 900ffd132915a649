// Something that happens to an arena: a warning, and then phases that act on other blocks.
#include "kits/common/stream.h"
#include "kits/logic/logic.h"
#include "kits/map/art/alarm.h"
#include "kits/map/frame.h"
#include "kits/map/harm.h"

#include <string.h>

enum { AT_REST, WARNING, FIRST_PHASE }; // The values of its state.
enum { MOST_FIELDS = 4 };

#define PHASE(F, R) \
    F(R, 1, KilnName, name, "What wires and actions call it.") \
    F(R, 2, KilnTicks, length, "How long it lasts, at every pace.", .min = "1t", .max = "300s", \
      .def = "1s") \
    F##_AS(R, 3, KilnActions, actions, "do", "What is done as it begins.", LOGIC_ACTIONS)
KILN_RECORD(Phase, PHASE);
KILN_LIST(Phases, Phase);

#define FIELD(F, R) \
    F(R, 1, KilnName, name, "\"ID.NAME\" reads it, and the action \"ID.NAME:3\" sets it.") \
    F(R, 2, KilnInt, min, "The least that it can be. It starts as near zero as it can.", \
      .def = "0") \
    F(R, 3, KilnInt, max, "The most.", .def = "100") \
    F(R, 4, KilnBool, random, "It takes a seeded number in that range as each warning begins.", \
      .def = "false")
KILN_RECORD(Field, FIELD);
KILN_LIST(Fields, Field);

#define EVENT_PARAMS(F, R) \
    F(R, 1, Phases, phases, "What follows the warning, in order.", .lone = true, .fewest = 1, \
      .most = 14) \
    F(R, 2, KilnTicks, warning, "How long it warns for.", HARM_WARNING, .def = "2s") \
    F(R, 3, KilnText, banner, "Shown across the screen while it warns.", .look = true, \
      .translated = true, .most = 40, .def = "") \
    F(R, 4, KilnPoints, beacons, "Places to mark while it warns.", KILN_POINT, .look = true, \
      .most = 8) \
    F(R, 5, KilnRef, sound, "Played as the warning begins.", .look = true, .to = "sound", \
      .def = "") \
    F(R, 6, KilnOptionalWire, trigger, "Starts it each time that this comes on.") \
    F(R, 7, KilnBool, hazard, "It never starts with hazards off.", .def = "false") \
    F(R, 8, Fields, payload, "Whole numbers that it carries, for wires and formulas to read.", \
      .most = MOST_FIELDS) \
    F(R, 9, KilnFix, lower, \
      "Moves the banner down the screen, off what it warns of. At 100% it is at the bottom.", \
      .look = true, .min = "0%", .max = "100%", .def = "0%")
KILN_RECORD(EventParams, EVENT_PARAMS);

#define FIELD_DOC(place) "The " place " field of `payload`, under that field's name."

#define EVENT_STATE(F, R) \
    F(R, 1, KilnSmall, state, "\"rest\", \"warning\" or the name of a phase.", .signal = true, \
      .labelled = true) \
    F(R, 2, KilnEvent, started, "It has just left its rest.", .signal = true) \
    F(R, 3, KilnEvent, ended, "Its last phase has just run out.", .signal = true) \
    F(R, 4, KilnSmall, field1, FIELD_DOC("first"), .signal = true) \
    F(R, 5, KilnSmall, field2, FIELD_DOC("second"), .signal = true) \
    F(R, 6, KilnSmall, field3, FIELD_DOC("third"), .signal = true) \
    F(R, 7, KilnSmall, field4, FIELD_DOC("fourth"), .signal = true) \
    F(R, 8, KilnTicks, time, "In this state.") \
    F(R, 9, KilnSmall, bound, "One more than the state that it has been told to go to, or zero.") \
    F(R, 10, KilnBool, was, "`trigger` in the tick before.")
KILN_RECORD(EventState, EVENT_STATE);

static void set_field(const EventParams *event, EventState *now, uint32_t index, int32_t number) {
    KilnSmall *fields[MOST_FIELDS] = {&now->field1, &now->field2, &now->field3, &now->field4};
    if (index < event->payload.count) {
        const Field *field = &event->payload.items[index];
        *fields[index] = kiln_clamp(number, field->min, field->max);
    }
}

static void set_first(const void *params, void *state, int32_t number) {
    set_field(params, state, 0, number);
}

static void set_second(const void *params, void *state, int32_t number) {
    set_field(params, state, 1, number);
}

static void set_third(const void *params, void *state, int32_t number) {
    set_field(params, state, 2, number);
}

static void set_fourth(const void *params, void *state, int32_t number) {
    set_field(params, state, 3, number);
}

static void go_to(const void *params, void *state, int32_t index) {
    (void)params;
    ((EventState *)state)->bound = index + 1;
}

static void start(const void *params, void *state, int32_t argument) {
    (void)argument;
    const EventState *now = state;
    if ((now->bound > 0 ? now->bound - 1 : now->state) == AT_REST) {
        go_to(params, state, WARNING);
    }
}

static void stop(const void *params, void *state, int32_t argument) {
    (void)argument;
    go_to(params, state, AT_REST);
}

#define SETTER(name, place, function) \
    { \
        name, "Sets the " place " field of `payload`, and goes by that field's name.", \
            .apply = (function), .argument = KILN_SIGNAL_COUNT \
    }

// The setters come first, in the order of the fields.
static const KilnVerb verbs[] = {
    SETTER("field1", "first", set_first),
    SETTER("field2", "second", set_second),
    SETTER("field3", "third", set_third),
    SETTER("field4", "fourth", set_fourth),
    {"start", "Has it warn and go through its phases, if it is at rest.", .apply = start},
    {"stop", "Puts it at rest, and leaves out the phases that remain.", .apply = stop},
    {"phase", "Goes straight to this phase, and on from there.", .apply = go_to,
     .argument = KILN_SIGNAL_STATE},
};

static const char *event_alias(const void *params, const char *name) {
    Fields payload = ((const EventParams *)params)->payload;
    for (uint32_t i = 0; i < MOST_FIELDS && i < payload.count; i++) {
        if (strcmp(name, verbs[i].name) == 0) {
            return payload.items[i].name;
        }
    }
    return NULL;
}

static const char *event_label(const void *params, uint32_t index) {
    Phases phases = ((const EventParams *)params)->phases;
    if (index < FIRST_PHASE) {
        return index == AT_REST ? "rest" : "warning";
    }
    return index - FIRST_PHASE < phases.count ? phases.items[index - FIRST_PHASE].name : NULL;
}

static void report_taken(KilnCheck *check, const KilnName *name, const char *hint) {
    kiln_check_report(check,
                      (KilnProblem){KILN_PLACE(*name), "duplicate-id", "this name is taken", hint});
}

static void check_field(KilnCheck *check, Fields payload, const Field *field) {
    bool taken = false;
    for (const Field *earlier = payload.items; earlier < field; earlier++) {
        taken |= strcmp(earlier->name, field->name) == 0;
    }
    for (size_t i = 0; i < KILN_COUNT(verbs); i++) {
        taken |= strcmp(verbs[i].name, field->name) == 0;
    }
    for (size_t i = 0; i < KILN_COUNT(EventState_fields); i++) {
        taken |= EventState_fields[i].signal && strcmp(EventState_fields[i].name, field->name) == 0;
    }
    if (taken) {
        report_taken(check, &field->name,
                     "Give each field its own, unlike any of this block's signals and actions.");
    }
    if (field->min > field->max) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(field->min), "out-of-range",
                                               "min is above max", "Swap them."});
    }
}

static void event_check(KilnCheck *check, const void *params) {
    const EventParams *event = params;
    if (event->lower > 0 && !*event->banner) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(event->lower), "no-effect",
                                        "there is no banner to lower",
                                        "Give it a banner, or remove this.", .warning = true});
    }
    for (uint32_t i = 0; i < event->phases.count; i++) {
        const KilnName *name = &event->phases.items[i].name;
        uint32_t first = 0;
        while (strcmp(event_label(params, first), *name) != 0) {
            first++;
        }
        if (first != FIRST_PHASE + i) {
            report_taken(check, name,
                         "Give each phase its own, other than \"rest\" and \"warning\".");
        }
    }
    for (uint32_t i = 0; i < event->payload.count; i++) {
        check_field(check, event->payload, &event->payload.items[i]);
    }
    for (uint32_t i = 0; i < event->beacons.count; i++) {
        kiln_map_check_inside(check, &event->beacons.items[i]);
    }
}

static void event_lint(KilnCheck *check, const void *params) {
    const EventParams *event = params;
    const KilnDocument *document = check->node->document;
    kiln_harm_lint_warning(check, &event->warning);
    if (!*event->banner && event->beacons.count == 0) {
        kiln_check_report(check, (KilnProblem){.code = "short-warning",
                                               .message = "nothing shows that it is warning",
                                               .hint = "Give it a banner or beacons.",
                                               .warning = true});
    }
    bool startable = event->trigger.given;
    for (const KilnLink *link = document->links; link < document->links + document->link_count;
         link++) {
        startable |= link->kind == KILN_LINK_ACTION && link->to == check->node &&
                     link->from != check->node &&
                     (strcmp(link->inlet, "start") == 0 || strcmp(link->inlet, "phase") == 0);
    }
    if (!startable) {
        kiln_check_report(check, (KilnProblem){.code = "no-effect",
                                               .message = "nothing starts it",
                                               .hint = "Give it a trigger, or start it from a cue.",
                                               .warning = true});
    }
}

static KilnCost event_cost(const void *params) {
    const EventParams *event = params;
    KilnCost cost = {.shapes = BEACON_SHAPES * event->beacons.count +
                               (*event->banner ? BANNER_SHAPES : 0),
                     .nodes = 1 + event->phases.count,
                     .timers = 1};
    for (uint32_t i = 0; i < event->phases.count; i++) {
        cost.sinks =
            (uint32_t)kiln_max((int32_t)cost.sinks, (int32_t)event->phases.items[i].actions.count);
    }
    return cost;
}

static KilnRange event_smalls(const void *params) {
    const EventParams *event = params;
    KilnRange range = {0, FIRST_PHASE + (int32_t)event->phases.count};
    for (uint32_t i = 0; i < event->payload.count; i++) {
        range.low = kiln_min(range.low, event->payload.items[i].min);
        range.high = kiln_max(range.high, event->payload.items[i].max);
    }
    return range;
}

static void event_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    for (uint32_t i = 0; i < MOST_FIELDS; i++) {
        set_field(params, state, i, 0);
    }
}

static void draw_lots(const KilnStep *step, const EventParams *event, EventState *now) {
    KilnRandom random =
        kiln_stream(step->world, step->node, (KilnOptionalName){0}, (uint64_t)step->tick);
    for (uint32_t i = 0; i < event->payload.count; i++) {
        const Field *field = &event->payload.items[i];
        if (field->random) {
            set_field(event, now, i, kiln_random_between(&random, field->min, field->max));
        }
    }
}

// NULL at rest and during the warning.
static const Phase *phase_of(const EventParams *event, int32_t state) {
    uint32_t index = (uint32_t)(state - FIRST_PHASE);
    return index < event->phases.count ? &event->phases.items[index] : NULL;
}

static void enter(KilnStep *step, const EventParams *event, EventState *now, int32_t state) {
    const Phase *phase = phase_of(event, state);
    bool active = phase || state == WARNING;
    now->started = active && now->state == AT_REST;
    now->state = active ? state : AT_REST;
    now->time = 0;
    if (phase) {
        kiln_step_fire(step, phase->actions);
    } else if (active) {
        draw_lots(step, event, now);
    }
}

// It enters at most one state in a tick.
static void event_step(KilnStep *step, const void *params, void *state) {
    const EventParams *event = params;
    EventState *now = state;
    if (event->trigger.given && kiln_step_rose(step, &event->trigger.value, &now->was)) {
        start(params, state, 0);
    }
    const Phase *phase = phase_of(event, now->state);
    KilnTicks length = phase ? phase->length : event->warning;
    if (now->bound > 0 && !(event->hazard && step->rules.no_hazards)) {
        enter(step, event, now, now->bound - 1);
    } else if (now->state != AT_REST && now->time >= length - 1) {
        enter(step, event, now, now->state + 1);
        now->ended = now->state == AT_REST;
    } else {
        now->time += now->state != AT_REST;
    }
    now->bound = 0;
}

static void event_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const EventParams *event = params;
    const EventState *now = state;
    if (now->state != WARNING || canvas->layer != KILN_LAYER_TOP) {
        return;
    }
    KilnTicks time = kiln_clamp(now->time, 0, event->warning);
    for (uint32_t i = 0; i < event->beacons.count; i++) {
        kiln_art_beacon(canvas, kiln_point(event->beacons.items[i]), time, event->warning);
    }
    if (*event->banner) {
        kiln_art_banner(canvas, (KilnBanner){event->banner, kiln_float(event->lower)}, time,
                        event->warning);
    }
}

static void event_listen(const KilnCanvas *canvas, const void *params, const void *state,
                         KilnSoundList *list) {
    const EventParams *event = params;
    const EventState *now = state;
    if (event->sound.node && now->state == WARNING && now->time == 0) {
        kiln_sound_add(canvas, list,
                       (KilnSound){event->sound.node, .volume = 1,
                                   .tick = kiln_world_tick(canvas->world), .pitch = 1});
    }
}

static uint32_t event_implies(const void *params) {
    return *((const EventParams *)params)->banner ? KILN_KIND(KILN_CONTENT_TEXT) : 0;
}

const KilnBlock kiln_map_event = {
    .name = "map.event",
    .id = 33,
    .summary = "A warning with a banner, beacons and a sound, and then phases that do things.",
    .known_as = "alarm, siren, announcement, alert, disaster, warn of danger, earthquake",
    .details =
        "Wires can read its phase, as in \"quake.state == falling\". With a field \"side\" in "
        "its payload, \"quake.side:1\" sets that and \"quake.side\" reads it. A start is "
        "ignored unless it is at rest. Its hazards still give warnings of their own.",
    .determinism = KILN_SIM,
    .params = &EventParams_type,
    .state = &EventState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .most = 8,
    .cost_rule = "58 shapes for a banner and 8 for each beacon. One logic node and one more for "
                 "each phase, one timer, and the actions of its busiest phase.",
    .bot_rule = "Bots heed the warnings of the hazards that it sets off, and not its own.",
    .sentence = "warns for {warning}[ with the banner {banner}] and then goes through the phases "
                "{phases}[, each time {trigger}]",
    .check = event_check,
    .implies = event_implies,
    .lint = event_lint,
    .cost = event_cost,
    .label = event_label,
    .alias = event_alias,
    .smalls = event_smalls,
    .start = event_start,
    .step = event_step,
    .draw = event_draw,
    .listen = event_listen,
};
