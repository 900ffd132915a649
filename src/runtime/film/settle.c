// Works out what a film comes to as its pack loads: its take, its clock and every moment.
#include "document/unit.h"
#include "document/value.h"
#include "kiln/profile.h"
#include "runtime/film/screening.h"

#include <string.h>

// For a game whose profile names no colour of blood.
enum { USUAL_BLOOD = 0xb3122a };

enum { SLOWEST_SPEED = KILN_ONE / 32 }; // Where an ease overshoots the slowest that a key may be.

typedef void Hook(KilnPlanning *planning, const void *params);

typedef struct Resolver {
    KilnPlanning *planning;
    const KilnMoment *opening; // The last "from" that was met.
} Resolver;

static void resolve(void *context, const KilnField *field, const KilnType *type, void *value) {
    Resolver *resolver = context;
    KilnCheck *check = resolver->planning->check;
    const KilnFilm *film = resolver->planning->film;
    if (!type->moment) {
        return;
    }
    kiln_moment_resolve(check, film, value);
    if (strcmp(field->name, "from") == 0) {
        resolver->opening = value;
    } else if (strcmp(field->name, "until") == 0 && resolver->opening && film->clock &&
               kiln_check_is_sound(check, check->node)) {
        kiln_check_later(check, value, resolver->opening);
    }
}

// Both of these return whether the blocks that they were for are all still sound.

static bool resolve_moments(KilnPlanning *planning) {
    const KilnDocument *document = planning->film->document;
    bool sound = true;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = planning->check->node = &document->nodes[i];
        if (kiln_check_is_sound(planning->check, node)) {
            kiln_record_walk(node->block->params, node->params, resolve, &(Resolver){planning});
            sound &= kiln_check_is_sound(planning->check, node);
        }
    }
    return sound;
}

static bool run_hooks(KilnPlanning *planning, size_t offset) {
    const KilnDocument *document = planning->film->document;
    bool sound = true;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = planning->check->node = &document->nodes[i];
        Hook *hook = node->block && node->block->film
                         ? *(Hook *const *)KILN_OFFSET(node->block->film, offset)
                         : NULL;
        if (hook && kiln_check_is_sound(planning->check, node)) {
            hook(planning, node->params);
        }
        sound &= !hook || kiln_check_is_sound(planning->check, node);
    }
    return sound;
}

void kiln_plan_speed(KilnPlanning *planning, KilnMoment from, KilnFix speed) {
    for (KilnTicks tick = from.take / KILN_ONE; tick <= planning->film->take.length; tick++) {
        planning->speeds[tick] = speed;
    }
}

// The next tick of the take that the clock must land on exactly, so that its pose is seen.
static KilnTicks next_landing(const KilnPlanning *planning, KilnTicks after) {
    const KilnFilm *film = planning->film;
    KilnTicks next = after + 1;
    while (next < film->take.length && planning->holds[next] == 0) {
        next++;
    }
    for (uint32_t i = 0; i < film->cue_count; i++) {
        KilnTicks tick = film->cues[i].moment.take / KILN_ONE;
        next = tick > after ? kiln_min(next, tick) : next;
    }
    return next;
}

// Returns the film's length, and writes its clock if that is wanted.
static KilnTicks run_clock(const KilnPlanning *planning, KilnFix *clock) {
    KilnFix end = planning->film->take.length * KILN_ONE;
    KilnTicks count = 0;
    for (KilnFix at = 0;;) {
        KilnTicks tick = at / KILN_ONE;
        for (KilnTicks held = at % KILN_ONE ? 0 : planning->holds[tick]; held >= 0; held--) {
            if (clock) {
                clock[count] = at;
            }
            count++;
        }
        if (at == end) {
            return count - 1;
        }
        at = kiln_min(at + planning->speeds[tick], next_landing(planning, tick) * KILN_ONE);
    }
}

static bool make_clock(KilnPlanning *planning) {
    KilnFilm *film = planning->film;
    KilnArena *scratch = planning->check->arena;
    film->speeds = planning->speeds =
        KILN_NEW(planning->arena, KilnFix, (size_t)film->take.length + 1);
    planning->holds = KILN_NEW(scratch, KilnTicks, (size_t)film->take.length + 1);
    if (!planning->speeds || !planning->holds) {
        return false;
    }
    kiln_plan_speed(planning, (KilnMoment){0}, KILN_ONE);
    if (!run_hooks(planning, offsetof(KilnFilmHooks, pace))) {
        return false;
    }
    for (KilnTicks tick = 0; tick <= film->take.length; tick++) {
        planning->speeds[tick] = kiln_max(planning->speeds[tick], SLOWEST_SPEED);
    }
    KilnTicks length = run_clock(planning, NULL);
    if (length > KILN_LONGEST_FILM) {
        const char *message =
            kiln_arena_print(scratch, "on the screen it lasts %s, over the limit of 15s",
                             kiln_unit_print(scratch, KILN_UNIT_TIME, length));
        planning->check->node = NULL;
        kiln_check_report(
            planning->check,
            (KilnProblem){
                {0}, "too-long", message, "Shorten the take, its slow motion or its freezes."});
        return false;
    }
    KilnFix *clock = KILN_NEW(planning->arena, KilnFix, (size_t)length + 1);
    film->length = clock ? run_clock(planning, clock) : 0;
    film->clock = clock;
    for (KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        cue->moment = kiln_moment_of_take(film, cue->moment.take / KILN_ONE);
        cue->fired = kiln_moment_of_take(film, cue->fired.take / KILN_ONE);
    }
    return clock != NULL;
}

static bool read_profile(KilnPlanning *planning) {
    const KilnDocument *profile = kiln_engine_profile(planning->engine);
    const KilnRatingParams *rating =
        profile ? kiln_document_single(profile, &kiln_profile_rating) : NULL;
    KilnFilm *film = planning->film;
    film->blood =
        rating && rating->blood.count > 0 ? rating->blood.items[0] : kiln_rgb(USUAL_BLOOD);
    film->body = profile ? kiln_document_single(profile, &kiln_profile_body) : NULL;
    if (!film->body) {
        kiln_check_report(planning->check,
                          (KilnProblem){{0},
                                        "unsupported",
                                        "this game has no body for a film to pose",
                                        "Add a profile.body block to the game's profile."});
    }
    return film->body != NULL;
}

// A take that has problems of its own has been reported.
static void report_no_take(KilnPlanning *planning) {
    const KilnDocument *document = planning->film->document;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (!node->block || (node->block->film && node->block->film->stage)) {
            return;
        }
    }
    planning->check->node = NULL;
    kiln_check_report(planning->check, (KilnProblem){{0},
                                                     "missing-block",
                                                     "a film needs a film.take block",
                                                     "`kiln docs film.take` has examples."});
}

const void *kiln_film_settle(KilnCheck *check, const KilnEngine *engine,
                             const KilnDocument *document, KilnArena *arena) {
    KilnPlanning planning = {check, engine, arena, KILN_NEW(arena, KilnFilm, 1)};
    KilnFilm *film = planning.film;
    if (!film || !read_profile(&planning)) {
        return NULL;
    }
    film->document = document;
    if (!run_hooks(&planning, offsetof(KilnFilmHooks, stage)) || !film->take.shown) {
        report_no_take(&planning);
        return NULL;
    }
    resolve_moments(&planning);
    if (!make_clock(&planning)) {
        return NULL;
    }
    bool sound = resolve_moments(&planning);
    sound &= run_hooks(&planning, offsetof(KilnFilmHooks, plan));
    sound &= run_hooks(&planning, offsetof(KilnFilmHooks, edit));

    // Whatever any block has asked for.
    film->cut_count = document->variant.gore == KILN_GORE_EXTREME ? film->cut_count : 0;
    return sound ? film : NULL;
}

const KilnFilm *kiln_document_film(const KilnDocument *document) {
    return document->kind->settle == kiln_film_settle ? document->settled : NULL;
}

// A piece flies as it was cut off, so nothing more can be cut from it.
static const KilnCut *find_rival(const KilnFilm *film, const KilnCut *cut) {
    for (const KilnCut *other = film->cuts; other < film->cuts + film->cut_count; other++) {
        const KilnCut *first = other->moment.screen <= cut->moment.screen ? other : cut;
        const KilnCut *second = first == cut ? other : cut;
        bool at_once = other->moment.screen == cut->moment.screen;
        if (kiln_joint_branch(first->joint) & KILN_KIND(second->joint) ||
            (at_once && kiln_joint_branch(second->joint) & KILN_KIND(first->joint))) {
            return other;
        }
    }
    return NULL;
}

void kiln_plan_cut(KilnPlanning *planning, KilnCut cut) {
    KilnFilm *film = planning->film;
    const KilnCut *rival = find_rival(film, &cut);
    if (rival) {
        const char *message = kiln_arena_print(planning->check->arena,
                                               "the cuts at ticks %d and %d take off the same part",
                                               (int)rival->moment.screen, (int)cut.moment.screen);
        kiln_check_report(
            planning->check,
            (KilnProblem){
                {0}, "cut-twice", message, "Remove one, or cut the end of the limb first."});
    } else if (film->cut_count == KILN_MAX_CUTS) {
        kiln_check_report(
            planning->check,
            (KilnProblem){{0}, "too-many", "a film may have at most 8 cuts", "Remove some."});
    } else {
        film->cuts[film->cut_count++] = cut;
    }
}
