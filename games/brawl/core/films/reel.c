// A film's take, its clock, its colour and its sound, from its tables.
#include "brawl/core/films/reel.h"

#include <string.h>

#define SOUND_DRAG 0.5F
#define LOOP_FADE_SECONDS 0.25F

enum { USUAL_ODDS = 1000, MELT_TICKS = 9, GLOAT_TICKS = 150, MOST_SHAPES = 1200 };

static const KilnNode *node_named(const KilnDocument *document, const char *id) {
    const KilnNode *node = document->nodes;
    while (strcmp(node->id, id) != 0) {
        node++;
    }
    return node;
}

const KilnNode *gear_named(const KilnEngine *engine, const char *id) {
    return node_named(kiln_engine_profile(engine), id);
}

void reel_stage(KilnPlanning *planning, const void *params) {
    (void)params;
    KilnFilm *film = planning->film;
    const KilnDocument *takes = kiln_engine_find(planning->engine, "brawl.finishers");
    kiln_plan_take(planning, node_named(takes, film->document->kind->name));
    film->casting = (KilnCasting){KILN_FILM_ROUND_END, .odds = USUAL_ODDS};
    film->fitting = (KilnFitting){
        .gap = {0, 100 * KILN_ONE}, .shift = 4 * KILN_ONE, .within = KILN_ONE, .melt = MELT_TICKS};
    film->handoff = (KilnHandoff){KILN_REMAINS_POSED, .gloat = GLOAT_TICKS};
}

void cast_for_weapon(KilnPlanning *planning, const char *id) {
    KilnRef weapon = {id, gear_named(planning->engine, id)};
    KilnRef *kept = kiln_arena_copy(planning->arena, &weapon, sizeof weapon);
    planning->film->casting.weapons = (KilnRefs){kept, kept != NULL};
}

KilnCut severed(const KilnFilm *film, KilnJoint joint, const char *at, KilnPoint velocity,
                int32_t spin) {
    return (KilnCut){joint,           kiln_film_moment(film, at),
                     velocity,        turns(spin),
                     KILN_PIECE_FLAT, .opens = kiln_film_moment(film, "end")};
}

static KilnTicks take_tick(const KilnFilm *film, const char *name) {
    return kiln_film_moment(film, name).take / KILN_ONE;
}

void reel_pace(KilnPlanning *planning, const void *params) {
    (void)params;
    const KilnFilm *film = planning->film;
    const Reel *reel = reel_of(planning->check->node);
    for (uint32_t i = 1; i < reel->tempos.count; i++) {
        const Tempo *from = &reel->tempos.items[i - 1];
        const Tempo *to = &reel->tempos.items[i];
        KilnTicks first = take_tick(film, from->at);
        KilnTicks length = take_tick(film, to->at) - first;
        for (KilnTicks tick = 0; tick <= length; tick++) {
            planning->speeds[first + tick] = kiln_lerp(
                KILN_MILLI(10 * from->speed), KILN_MILLI(10 * to->speed), kiln_div(tick, length));
        }
    }
    for (uint32_t i = 0; i < reel->freezes.count; i++) {
        planning->holds[take_tick(film, reel->freezes.items[i].at)] = reel->freezes.items[i].length;
    }
}

void reel_grade(const KilnCanvas *canvas, const void *params, KilnGrade *grade) {
    (void)params;
    const KilnInstant *now = canvas->instant;
    const Reel *reel = reel_of(canvas->node);
    for (uint32_t i = 0; i < reel->moods.count; i++) {
        const Mood *mood = &reel->moods.items[i];
        KilnGrade own = kiln_art_grade(mood->preset);
        kiln_grade_apply(grade, &own,
                         kiln_instant_presence(now, moment(now, mood->from),
                                               moment(now, mood->until), mood->ease));
    }
}

void reel_listen(const KilnCanvas *canvas, const void *params, const void *state,
                 KilnSoundList *list) {
    (void)params;
    (void)state;
    const Reel *reel = reel_of(canvas->node);
    for (uint32_t i = 0; i < reel->voices.count; i++) {
        const Voice *voice = &reel->voices.items[i];
        KilnTicks age = ticks_since(canvas, voice->at);
        bool loops = voice->until != NULL;
        if (loops ? age >= 0 && ticks_since(canvas, voice->until) < 0 : age == 0) {
            kiln_sound_add(canvas, list,
                           (KilnSound){kiln_engine_sound(canvas->scene->engine, voice->clip),
                                       percent(voice->volume), .pitch = percent(voice->pitch),
                                       .tick = kiln_world_tick(canvas->world) - age, .ordinal = i,
                                       .loop = loops, .fade_out = loops ? LOOP_FADE_SECONDS : 0,
                                       .duck = percent(voice->duck)});
        }
    }
}

void reel_mix(const KilnCanvas *canvas, const void *params, KilnSoundList *list) {
    (void)params;
    kiln_sounds_drag(list, kiln_instant_speed(canvas->instant), SOUND_DRAG);
}

KilnCost reel_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = MOST_SHAPES};
}
