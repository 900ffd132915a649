// A rig that takes part in a film, and may outlast it.
#include "kits/film/props/stations.h"

#include <string.h>

enum { INK_SHAPES = 16 };

#define PROP_LOOK(F, R) \
    F(R, 1, KilnName, name, "What wires and actions call it.") \
    F(R, 2, KilnRef, look, "Its art in this state.", .to = "rig")
KILN_RECORD(PropLook, PROP_LOOK);
KILN_LIST(PropLooks, PropLook);

#define PROP_PARAMS(F, R) \
    F(R, 1, KilnRef, look, "Its art, while it is \"whole\".", .to = "rig") \
    F(R, 2, Stations, path, "Where it goes, in order.", STATIONS) \
    WINDOW_ROWS(F, R, 3) \
    F(R, 5, KilnTicks, ink, INK_DOC, .max = "2s", .def = "0s") \
    F(R, 6, PropLooks, states, "Its other states, such as \"cracked\".", .most = 7, \
      .phrase = "{name}") \
    STAYS_ROW(F, R, 7, "0s") \
    F(R, 8, KilnLayer, layer, "What it lies in front of.", .def = "over") \
    WHEN_ROW(F, R, 9)
KILN_RECORD(PropParams, PROP_PARAMS);

#define PROP_STATE(F, R) \
    F(R, 1, KilnInt, state, "The state that it is in.", .signal = true, .labelled = true)
KILN_RECORD(PropState, PROP_STATE);

static void set_state(const void *params, void *state, int32_t index) {
    (void)params;
    ((PropState *)state)->state = index;
}

static const KilnVerb verbs[] = {
    {"state", "Puts it in this state.", .apply = set_state, .argument = KILN_SIGNAL_STATE,
     .phrase = "put {id} in the state {value}"},
};

static const char *prop_label(const void *params, uint32_t index) {
    const PropLooks *states = &((const PropParams *)params)->states;
    return index == 0 ? "whole" : index <= states->count ? states->items[index - 1].name : NULL;
}

static Itinerary itinerary_of(const PropParams *prop) {
    return (Itinerary){&prop->path, prop->from, prop->until, &prop->ink, &prop->stays, prop->layer};
}

static void prop_plan(KilnPlanning *planning, const void *params) {
    const PropParams *prop = params;
    kiln_itinerary_check(planning, itinerary_of(prop));
    for (uint32_t i = 0; i < prop->states.count; i++) {
        uint32_t first = 0;
        while (strcmp(prop_label(params, first), prop->states.items[i].name) != 0) {
            first++;
        }
        if (first != i + 1) {
            kiln_check_report(planning->check,
                              (KilnProblem){KILN_PLACE(prop->states.items[i].name), "duplicate-id",
                                            "another state has this name", "Give each its own."});
        }
    }
}

static KilnTransform prop_place(const KilnInstant *now, const void *params) {
    const PropParams *prop = params;
    return kiln_itinerary_place(now, prop->path, prop->look.node->picture);
}

static void prop_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const PropParams *prop = params;
    int32_t index = ((const PropState *)state)->state;
    KilnRef look = index > 0 ? prop->states.items[index - 1].look : prop->look;
    if (kiln_canvas_on(canvas, &prop->when)) {
        kiln_itinerary_draw(canvas, itinerary_of(prop), look.node->picture);
    }
}

static KilnCost prop_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = INK_SHAPES};
}

const KilnBlock kiln_film_prop = {
    .name = "film.prop",
    .id = 12,
    .summary = "A rig in a film: worn, thrown, dropped, cast from ink, broken, and left behind.",
    .known_as = "hat, object, item, slab, thrown thing, summon",
    .details = "On the head or the chest, its art is upright and faces right. On a grip or a limb, "
               "it points right. What is dropped ends lying flat, on level floor. A rule changes "
               "its state, as in \"slab.state:cracked\", and other blocks can ride on it.",
    FILM_LOOK,
    .params = &PropParams_type,
    .state = &PropState_type,
    KILN_VERBS(verbs),
    .noun = "element art",
    .most = 16,
    .cost_rule = "Its rigs, and 16 shapes.",
    .gore_rule = "It is left out at a level that forbids what any of its rigs `depicts`.",
    .sentence = "shows {look} from {from} until {until}, {path}[, and stays for {stays}]",
    .label = prop_label,
    .cost = prop_cost,
    .draw = prop_draw,
    FILM_HOOKS(.plan = prop_plan, .place = prop_place, .lingers = true),
};
