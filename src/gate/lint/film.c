// What goes wrong in a film that is valid: its story, its timing, its cast and its ending.
#include "base/text.h"
#include "document/value.h"
#include "gate/lint/lint.h"
#include "kiln/cinema.h"
#include "kiln/profile.h"

#include <string.h>

// Times are on the screen.
enum {
    SHORTEST_WIND_UP = 3 * KILN_TICK_RATE / 10,
    SHORTEST_AFTERMATH = KILN_TICK_RATE / 2,
    LONGEST_STILLNESS = 3 * KILN_TICK_RATE / 2,
    LAST_GLIMPSE = 3,        // What starts this near to the end is not taken in.
    STIR = KILN_MILLI(30),   // A joint that moves less seems to stay where it is.
    HOVER = KILN_MILLI(200), // A body that is further off the floor seems to hang.
};

typedef struct Review {
    Lint *lint;
    const KilnFilm *film;
    const KilnNode *take;
    bool *eventful; // For each tick on the screen: some block does something of its own then.

    // About the node being walked.
    const KilnNode *node;
    const char *list;          // The name of the last list that was entered.
    const KilnMoment *opening; // The last "from".
} Review;

static const char *seconds(const Review *review, KilnTicks ticks) {
    return kiln_arena_print(review->lint->arena, "%.2fs", (double)ticks / KILN_TICK_RATE);
}

static const KilnField *find_row(const KilnNode *node, const char *name) {
    const KilnType *type = node->block->params;
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        if (strcmp(row->name, name) == 0 && kiln_field_applies(row, type, node->params)) {
            return row;
        }
    }
    return NULL;
}

// The whole block, unless it has this parameter and has given it a value.
static KilnPlace place_of(const KilnNode *node, const char *name) {
    const KilnField *row = find_row(node, name);
    const void *value = row ? KILN_OFFSET(node->params, row->offset) : NULL;
    return row && !kiln_field_is_default(row, value) ? (KilnPlace){value, row->type->size}
                                                     : (KilnPlace){0};
}

static void warn_of_take(const Review *review, const char *parameter, const char *code,
                         const char *message, const char *hint) {
    lint_warn(review->lint, review->film->document, review->take,
              (KilnProblem){place_of(review->take, parameter), code, message, hint});
}

// The story.

// An effect can deal the blow as well as a body can, and then its cue has only its name to show it.
static bool is_impact(const KilnFilmCue *cue) {
    return cue->kind == KILN_CUE_MARK ? strcmp(cue->name, "impact") == 0
                                      : cue->kind != KILN_CUE_FALL;
}

static void check_story(const Review *review) {
    KilnArena *arena = review->lint->arena;
    const KilnFilm *film = review->film;
    const KilnFilmCue *last = NULL;
    const KilnFilmCue *fall = NULL;
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        last = is_impact(cue) ? cue : last;
        fall = cue->kind == KILN_CUE_FALL ? cue : fall;
    }
    last = last ? last : fall;
    if (!last) {
        warn_of_take(review, "cues", "no-impact", "no cue lands, so nothing ends the fight",
                     "Give a cue the kind \"blow\", \"shot\", \"slash\" or \"fall\". If an effect "
                     "deals the blow, call its cue \"impact\".");
    } else if (last->moment.screen < SHORTEST_WIND_UP) {
        warn_of_take(review, "cues", "no-wind-up",
                     kiln_arena_print(arena, "\"%s\" lands only %s into the film", last->name,
                                      seconds(review, last->moment.screen)),
                     "A viewer needs 0.3s or more to see it coming. Move the cue later, and key a "
                     "pose that draws back before it.");
    } else if (film->length - last->moment.screen < SHORTEST_AFTERMATH) {
        warn_of_take(review, "length", "no-aftermath",
                     kiln_arena_print(arena, "the film ends only %s after \"%s\" lands",
                                      seconds(review, film->length - last->moment.screen),
                                      last->name),
                     "A viewer needs 0.5s or more to see what it did. Raise the take's \"length\", "
                     "and key a fall.");
    }
}

// Moments.

// How long a block goes on from its "time", or zero.
static KilnTicks life_of(const KilnNode *node) {
    const KilnField *row = find_row(node, "life");
    row = row ? row : find_row(node, "for");
    return row && row->type == &KilnTicks_type
               ? *(const KilnTicks *)KILN_OFFSET(node->params, row->offset)
               : 0;
}

// Any other moment may be one that something is on its way to, until the very end.
static bool is_start(const Review *review, const KilnField *field) {
    const KilnNode *node = review->node;
    if (field == find_row(node, "time")) {
        return life_of(node) > 0 && !(node->block->film && node->block->film->pace);
    }
    return strcmp(field->name, "from") == 0 || field == find_row(node, "at") ||
           (strcmp(field->name, "at") == 0 && kiln_words_contain("shots jolts", review->list));
}

static void note_event(Review *review, KilnTicks from, KilnTicks until) {
    for (KilnTicks tick = from; tick <= kiln_min(until, review->film->length); tick++) {
        review->eventful[tick] = true;
    }
}

static void check_start(const Review *review, const KilnMoment *moment) {
    const KilnFilmHooks *hooks = review->node->block->film;
    if (review->film->length - moment->screen < LAST_GLIMPSE && !(hooks && hooks->lingers)) {
        const char *message = kiln_arena_print(
            review->lint->arena, "\"%s\" is as the film ends, too late to be seen", moment->text);
        lint_warn(review->lint, review->film->document, review->node,
                  (KilnProblem){KILN_PLACE(*moment), "too-late", message,
                                "Start it sooner, as at \"end-0.5s\", or lengthen the take."});
    }
}

// A window over the whole film is a look, and not something that happens.
static void check_window(Review *review, const KilnMoment *from, const KilnMoment *until) {
    if (from->screen == until->screen) {
        const char *message =
            kiln_arena_print(review->lint->arena, "no frame is shown from \"%s\" until \"%s\"",
                             from->text, until->text);
        lint_warn(review->lint, review->film->document, review->node,
                  (KilnProblem){KILN_PLACE(*until), "empty-window", message,
                                "The clock runs too fast there. Widen it, or count in screen time, "
                                "as in \"impact+6t screen\"."});
    }
    if (from->screen > 0 || until->screen < review->film->length) {
        note_event(review, from->screen, until->screen);
    }
}

static void visit_moment(void *context, const KilnField *field, const KilnType *type, void *value) {
    Review *review = context;
    const KilnMoment *moment = value;
    review->list = type->kind == KILN_TYPE_LIST ? field->name : review->list;
    if (!type->moment) {
        return;
    }
    KilnTicks life = field == find_row(review->node, "time") ? life_of(review->node) : 0;
    note_event(review, moment->screen, moment->screen + life);
    if (is_start(review, field)) {
        check_start(review, moment);
    }
    if (strcmp(field->name, "from") == 0) {
        review->opening = moment;
    } else if (strcmp(field->name, "until") == 0 && review->opening) {
        check_window(review, review->opening, moment);
    }
}

// A take's keys may only hold a pose, so its bodies are left to speak for it.
static void check_moments(Review *review) {
    const KilnDocument *document = review->film->document;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        review->node = node;
        review->list = "";
        review->opening = NULL;
        if (node != review->take) {
            kiln_record_walk(node->block->params, node->params, visit_moment, review);
        }
    }
}

// Stillness.

static bool has_stirred(const KilnFilm *film, KilnTicks since, KilnTicks tick) {
    const KilnPosture *tracks[] = {film->take.tracks[KILN_KILLER], film->take.shown};
    for (size_t role = 0; role < KILN_COUNT(tracks); role++) {
        const KilnPosture *then = &tracks[role][film->clock[since] / KILN_ONE];
        const KilnPosture *now = &tracks[role][film->clock[tick] / KILN_ONE];
        for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
            if (kiln_vec2_length(kiln_vec2_sub(now->joints[joint], then->joints[joint])) > STIR) {
                return true;
            }
        }
    }
    return false;
}

static void check_stillness(const Review *review) {
    const KilnFilm *film = review->film;
    KilnTicks since = 0;
    for (KilnTicks tick = 1; tick <= film->length; tick++) {
        if (tick < film->length && !review->eventful[tick] && !has_stirred(film, since, tick)) {
            continue;
        }
        if (tick - since > LONGEST_STILLNESS) {
            const char *message = kiln_arena_print(
                review->lint->arena, "nobody moves and nothing starts from %s to %s on the screen",
                seconds(review, since), seconds(review, tick));
            warn_of_take(review, "length", "dead-air", message,
                         "Players watch it again and again. Cut that to 1.5s or less, or key a "
                         "move, a shot or an effect within it.");
        }
        since = tick;
    }
}

// The cast.

static bool can_be_held(const Review *review) {
    uint32_t count = kiln_film_weapon_count(review->film, review->lint->engine);
    for (uint32_t turn = 0; turn < count; turn++) {
        const KilnNode *weapon = kiln_film_weapon(review->film, review->lint->engine, turn);
        if (weapon ? ((const KilnItemParams *)weapon->params)->weight > 0
                   : kiln_film_takes_weapon(review->film, NULL)) {
            return true;
        }
    }
    return false;
}

static const KilnFilmCue *find_armed_cue(const KilnFilm *film) {
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        bool armed = cue->kind == KILN_CUE_SHOT || cue->kind == KILN_CUE_SLASH;
        if (armed && cue->target == KILN_VICTIM && !cue->removed) {
            return cue;
        }
    }
    return NULL;
}

// Whether some block says what a hand holds. One that empties it may be making way for a prop.
static bool has_armourer(const KilnDocument *document) {
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        if (node->block->film && node->block->film->act && find_row(node, "whose")) {
            return true;
        }
    }
    return false;
}

static bool is_grip_used(const Review *review, const KilnGrip *grip) {
    uint32_t count = kiln_film_weapon_count(review->film, review->lint->engine);
    for (uint32_t turn = 0; turn < count; turn++) {
        const KilnNode *weapon = kiln_film_weapon(review->film, review->lint->engine, turn);
        if (kiln_film_grip(review->film, weapon) == grip->track) {
            return true;
        }
    }
    return false;
}

// A cast that lists nothing may be written nowhere, so the take stands in for it.
static void warn_of_cast(const Review *review, const char *code, const char *message,
                         const char *hint) {
    const KilnDocument *document = review->film->document;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        KilnPlace place = place_of(node, "classes");
        place = place.address ? place : place_of(node, "weapons");
        if (place.address && find_row(node, "slot")) {
            lint_warn(review->lint, document, node, (KilnProblem){place, code, message, hint});
            return;
        }
    }
    warn_of_take(review, "cues", code, message, hint);
}

static void check_cast(const Review *review) {
    KilnArena *arena = review->lint->arena;
    const KilnFilm *film = review->film;
    const KilnFilmCue *armed = find_armed_cue(film);
    if (!can_be_held(review)) {
        warn_of_cast(review, "never-cast", "none of its weapons drops unless a map asks for it",
                     "Add a weapon or a class that drops. `kiln docs game` lists them.");
    }
    bool carried = film->casting.slot == KILN_FILM_SKIN; // By a weapon, which its killer then has.
    if (armed && !carried && kiln_film_takes_weapon(film, NULL) && !has_armourer(film->document)) {
        warn_of_cast(review, "miscast",
                     kiln_arena_print(arena, "\"%s\" is a %s, but the killer may be unarmed",
                                      armed->name, KilnCueKind_choices[armed->kind].name),
                     "List the weapons' \"classes\" in film.cast, without \"unarmed\", or hand the "
                     "killer one with film.weaponprop. `kiln docs game` lists the classes.");
    }

    // A shared take has grips for whichever films may want them.
    bool own_grips = place_of(review->take, "grips").address != NULL;
    for (uint32_t i = 0; own_grips && i < film->take.grip_count; i++) {
        const KilnGrip *grip = &film->take.grips[i];
        if (!is_grip_used(review, grip)) {
            const char *message = kiln_arena_print(
                arena, "no weapon of the cast gets the keys for \"%s\"", grip->classes.items[0]);
            lint_warn(review->lint, film->document, review->take,
                      (KilnProblem){KILN_PLACE(grip->classes.items[0]), "unused", message,
                                    "Add that class to film.cast, or remove these keys."});
        }
    }
}

// The ending.

static void check_ending(const Review *review) {
    const KilnFilm *film = review->film;
    const KilnPosture *last = &film->take.tracks[KILN_VICTIM][film->take.length];
    KilnFix lowest = INT32_MAX;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        lowest = kiln_min(lowest, last->joints[joint].y -
                                      kiln_joint_clearance(film->body, (KilnJoint)joint));
    }
    if (film->handoff.victim == KILN_REMAINS_POSED && lowest > HOVER) {
        warn_of_take(review, "victim", "left-hanging",
                     kiln_arena_print(review->lint->arena,
                                      "the victim is left posed %.1fm above the floor",
                                      (double)kiln_float(lowest)),
                     "End its keys on the floor, or make \"victim\" in film.handoff \"ragdoll\" or "
                     "\"gone\".");
    }
}

void lint_film(Lint *lint, const KilnScene *scene) {
    const KilnDocument *document = scene->document;
    const KilnFilm *film = kiln_document_film(document);
    Review review = {lint, film, document->nodes, KILN_NEW(lint->arena, bool, film->length + 1)};
    while (!review.take->block->film || !review.take->block->film->stage) {
        review.take++;
    }
    for (uint32_t i = 0; i < film->cue_count; i++) {
        review.eventful[film->cues[i].moment.screen] = true;
    }

    KilnError error;
    lint_unused(lint, document);
    if (lint_logic(lint, scene, &error) != KILN_OK) {
        lint_warn(
            lint, document, NULL,
            (KilnProblem){
                {0}, "out-of-memory", "there was no memory to follow its wires", "Try again."});
    }
    check_story(&review);
    check_moments(&review);
    check_stillness(&review);
    check_cast(&review);
    check_ending(&review);
}
