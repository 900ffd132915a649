#include "author/explain/film.h"

#include "document/bounds.h"
#include "document/unit.h"
#include "document/value.h"
#include "kiln/cinema.h"

#include <stdlib.h>

// The film in brief.

static const char *seconds(KilnArena *arena, double ticks) {
    return kiln_arena_print(arena, "%.2fs", ticks / KILN_TICK_RATE);
}

static KilnVec2 room_of(const KilnFilm *film) {
    return (KilnVec2){kiln_box_size(film->take.extent).x + 2 * film->fitting.room,
                      film->take.extent.max.y + film->fitting.headroom};
}

static const char *weapon_name(const KilnFilm *film, const KilnEngine *engine, uint32_t turn) {
    const KilnNode *weapon = kiln_film_weapon(film, engine, turn);
    return weapon ? weapon->id : KILN_UNARMED;
}

static const char *killer_words(const KilnFilm *film, const KilnEngine *engine, KilnArena *arena) {
    const KilnCasting *casting = &film->casting;
    Phrases weapons = {0};
    for (uint32_t turn = 0; turn < kiln_film_weapon_count(film, engine); turn++) {
        const KilnNode *weapon = kiln_film_weapon(film, engine, turn);
        phrases_add(arena, &weapons,
                    weapon ? kiln_arena_print(arena, "the %s", weapon->id) : "bare hands");
    }
    const char *held = casting->weapons.count + casting->classes.count == 0
                           ? "any weapon or none"
                           : phrases_join(arena, weapons, "or");
    return casting->slot == KILN_FILM_SKIN
               ? kiln_arena_print(arena, "%s, in a skin that carries it", held)
               : held;
}

static const char *fit_sentence(const KilnFilm *film, KilnArena *arena) {
    const KilnFitting *fitting = &film->fitting;
    KilnVec2 room = room_of(film);
    Phrases needs = {0};
    phrases_add(arena, &needs,
                kiln_arena_print(arena, "%.1fm of level floor%s", (double)kiln_float(room.x),
                                 fitting->stay ? " or more" : ""));
    phrases_add(arena, &needs,
                kiln_arena_print(arena, "%.1fm of height", (double)kiln_float(room.y)));
    if (fitting->needs != KILN_NEEDS_NOTHING) {
        phrases_add(arena, &needs,
                    kiln_arena_print(arena, "a %s", KilnSurface_choices[fitting->needs].name));
    }
    if (fitting->tag) {
        phrases_add(arena, &needs, kiln_arena_print(arena, "something tagged %s", fitting->tag));
    }
    return kiln_arena_print(arena, "It needs %s within %s of the victim, or else %s.",
                            phrases_join(arena, needs, "and"),
                            kiln_unit_print(arena, KILN_UNIT_LENGTH, fitting->shift),
                            fitting->anywhere ? "plays in its realm" : "does not play");
}

static const char *cost_sentence(const KilnDocument *document, KilnArena *arena) {
    KilnUsage usage = kiln_document_usage(document);
    Phrases costs = {0};
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        if (usage.used[i] > 0) {
            phrases_add(arena, &costs,
                        kiln_arena_print(arena, "%u of %u %s", usage.used[i], kiln_bounds[i].most,
                                         kiln_bounds[i].things));
        }
    }
    return kiln_arena_print(arena, "It uses %s.", phrases_join(arena, costs, "and"));
}

const char *explain_film_summary(const KilnScene *scene, const char *title, KilnArena *arena) {
    const KilnFilm *film = kiln_document_film(scene->document);
    const char *odds = film->casting.slot == KILN_FILM_MYTHIC
                           ? kiln_arena_print(arena, ", and is drawn for %g%% of those",
                                              film->casting.odds / 100.0)
                           : "";
    return kiln_arena_print(
        arena,
        "%s is a %s film for kills with %s%s. Its take lasts %s, which is %s on the screen. %s %s",
        title, KilnFilmSlot_choices[film->casting.slot].name,
        killer_words(film, scene->engine, arena), odds, seconds(arena, film->take.length),
        seconds(arena, film->length), fit_sentence(film, arena),
        cost_sentence(scene->document, arena));
}

json_t *explain_film_figures(const KilnScene *scene) {
    const KilnFilm *film = kiln_document_film(scene->document);
    json_t *weapons = json_array();
    for (uint32_t turn = 0; turn < kiln_film_weapon_count(film, scene->engine); turn++) {
        json_array_append_new(weapons, json_string(weapon_name(film, scene->engine, turn)));
    }
    json_t *cost = json_object();
    KilnUsage usage = kiln_document_usage(scene->document);
    for (int i = 0; i < KILN_BOUND_COUNT; i++) {
        json_object_set_new(cost, kiln_bounds[i].key, json_integer(usage.used[i]));
    }
    KilnVec2 room = room_of(film);
    return json_pack("{ss so si si s[ii] so}", "slot",
                     KilnFilmSlot_choices[film->casting.slot].name, "weapons", weapons, "take",
                     film->take.length, "screen", film->length, "room", kiln_to_millimetres(room.x),
                     kiln_to_millimetres(room.y), "cost", cost);
}

// The timeline.

typedef struct Event {
    const KilnMoment *moment; // NULL for a rule that waits for a signal.
    const char *id, *text;
    size_t rank; // Among those of one time.
} Event;

typedef struct Events {
    KilnArena *arena;
    Event *items;
    size_t count;
} Events;

static void add_event(Events *events, const KilnMoment *moment, const char *id, const char *text) {
    events->items = kiln_arena_grow(events->arena, events->items, events->count, sizeof(Event));
    events->items[events->count] = (Event){moment, id, text, events->count};
    events->count++;
}

static const char *cue_words(const KilnFilmCue *cue, KilnArena *arena) {
    const char *target = KilnRole_choices[cue->target].name;
    if (cue->kind == KILN_CUE_MARK) {
        return "";
    }
    if (cue->removed) {
        return ", which an edit has taken out";
    }
    if (cue->kind == KILN_CUE_FALL) {
        return kiln_arena_print(arena, ": the %s hits the floor", target);
    }
    return kiln_arena_print(arena, ": a %s lands on the %s%s%s",
                            KilnCueKind_choices[cue->kind].name, target,
                            cue->wound.given ? "'s " : "",
                            cue->wound.given ? KilnJoint_choices[cue->wound.value].name : "");
}

static void add_cues(Events *events, const KilnFilm *film, const KilnNode *take) {
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        add_event(events, &cue->moment, take->id,
                  kiln_arena_print(events->arena, "The cue \"%s\"%s.", cue->name,
                                   cue_words(cue, events->arena)));
    }
}

static void find_moment(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    const KilnMoment **first = context;
    *first = !*first && type->moment ? value : *first;
}

// Each record of a list that has a moment is an event, such as a camera's shot.
static void add_items(Events *events, const Speaker *speaker, const KilnNode *node,
                      const KilnField *row) {
    const KilnType *type = row->type->item;
    KilnList list = kiln_list_get(KILN_OFFSET(node->params, row->offset));
    for (uint32_t i = 0; i < list.count; i++) {
        const void *item = KILN_OFFSET(list.items, i * type->size);
        const KilnMoment *moment = NULL;
        kiln_record_walk(type, item, find_moment, &moment);
        if (moment) {
            add_event(events, moment, node->id,
                      kiln_arena_print(events->arena, "%s %s: %s.", node->id, row->name,
                                       words_for_value(speaker, row, type, item, "and")));
        }
    }
}

// A block whose own moments are all left out goes on for the whole film, and is no event.
static void add_node(Events *events, const Speaker *speaker, const KilnNode *node,
                     const char *text) {
    const KilnType *type = node->block->params;
    const KilnMoment *first = NULL;
    bool timed = node->block->section != NULL;
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        void *value = KILN_OFFSET(node->params, row->offset);
        if (!kiln_field_applies(row, type, node->params)) {
            continue;
        }
        if (row->type->kind == KILN_TYPE_LIST && row->type->item->kind == KILN_TYPE_RECORD) {
            add_items(events, speaker, node, row);
        } else if (kiln_type_inner(row->type)->moment) {
            kiln_field_walk(row, value, find_moment, &first);
            timed |= !kiln_field_is_default(row, value);
        }
    }
    if (timed && text) {
        add_event(events, first, node->id, text);
    }
}

static int compare_events(const void *first, const void *second) {
    const Event *a = first;
    const Event *b = second;
    KilnTicks a_tick = a->moment ? a->moment->screen : INT32_MAX;
    KilnTicks b_tick = b->moment ? b->moment->screen : INT32_MAX;
    return a_tick != b_tick ? a_tick - b_tick : (int)a->rank - (int)b->rank;
}

static json_t *event_json(const Event *event, KilnArena *arena) {
    const KilnMoment *moment = event->moment;
    if (!moment) {
        return json_pack("{ss ss}", "id", event->id, "text", event->text);
    }
    KilnTicks take = moment->take / KILN_ONE;
    const char *when = seconds(arena, moment->screen);
    if (take != moment->screen) {
        when = kiln_arena_print(arena, "%s (take %s)", when, seconds(arena, take));
    }
    return json_pack("{ss si si so}", "id", event->id, "tick", moment->screen, "take", take, "text",
                     json_sprintf("%s: %s", when, event->text));
}

json_t *explain_film_timeline(const Speaker *speaker, const KilnFilm *film,
                              const char *const *texts) {
    const KilnDocument *document = film->document;
    const KilnNode *take = document->nodes;
    while (!take->block->film || !take->block->film->stage) {
        take++;
    }
    KilnMoment end = {"end", film->take.length * KILN_ONE, film->length};
    Events events = {speaker->arena};
    add_cues(&events, film, take);
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (&document->nodes[i] != take) {
            add_node(&events, speaker, &document->nodes[i], texts[i]);
        }
    }
    add_event(&events, &end, take->id, "The film ends.");
    qsort(events.items, events.count, sizeof(Event), compare_events);

    json_t *list = json_array();
    for (size_t i = 0; i < events.count; i++) {
        json_array_append_new(list, event_json(&events.items[i], speaker->arena));
    }
    return list;
}
