// What a take's cues look and sound like: rounds, sparks and dust. Blood is a block's.
#include "kiln/cosmetic.h"
#include "runtime/film/screening.h"

#include <math.h>

#define TRAIL_TICKS 5.0F
#define SPARK_TICKS 9.0F
#define DUST_TICKS 34.0F
#define THEMED_TRAIL 0.9F // Metres.

enum { HOT = 0xfff3b0, WARM = 0xffa62b, DUST = 0xe8e0d4, SPARKS = 7, PUFFS = 6 };

// Whether the skin of the weapon that dealt a cue has drawn its own.
static bool draw_themed(const KilnCanvas *canvas, const KilnFilmCue *cue, KilnFlourish flourish) {
    const KilnCrew *crew = canvas->crew;
    if (!crew || !crew->flourish || cue->kind == KILN_CUE_BLOW) {
        return false;
    }
    KilnRole dealer = kiln_other_role(cue->target);
    KilnPoint way = kiln_instant_wound(canvas->instant, cue).x_axis;
    flourish.weapon =
        kiln_instant_at(canvas->instant, (float)cue->fired.screen).actors[dealer].weapon;
    flourish.heading = kiln_float(kiln_vec2_angle(kiln_vec2(way)));
    flourish.occasion = KILN_ACTING;
    return crew->flourish(crew->context, dealer, &flourish, canvas->list);
}

static void draw_round(const KilnCanvas *canvas, const KilnFilmCue *cue) {
    const KilnInstant *now = canvas->instant;
    float landed = kiln_screen_since(now, cue->moment);
    if (!kiln_instant_reached(now, cue->fired) || landed >= TRAIL_TICKS) {
        return;
    }
    KilnInstant fired = kiln_instant_at(now, (float)cue->fired.screen);
    KilnPoint from = kiln_actor_muzzle(&fired.actors[kiln_other_role(cue->target)]).origin;
    KilnTransform wound = kiln_instant_wound(now, cue);
    float flight = kiln_float(cue->moment.take - cue->fired.take);
    float share = landed < 0 && flight > 0 ? kiln_take_since(now, cue->fired) / flight : 1;
    KilnPoint at = kiln_point_lerp(from, wound.origin, share);
    KilnColor hot = kiln_color_fade(kiln_rgb(HOT), 1 - fmaxf(landed, 0) / TRAIL_TICKS);
    kiln_draw_capsule(canvas->list, from, at, 0.018F,
                      kiln_linear(from, kiln_color_fade(hot, 0.1F), at, hot));
    float trail = fminf(kiln_point_length(kiln_point_sub(at, from)), THEMED_TRAIL);
    if (landed < 0 &&
        !draw_themed(canvas, cue, (KilnFlourish){KILN_FLOURISH_ROUND, .at = at, .age = trail})) {
        KilnPoint tail = kiln_point_along(at, wound.x_axis, -0.08F);
        kiln_draw_glow(canvas->list, at, 0.2F, kiln_flat(kiln_color_fade(kiln_rgb(WARM), 0.6F)));
        kiln_draw_capsule(canvas->list, tail, at, 0.04F, kiln_flat(kiln_rgb(0x5a3410)));
        kiln_draw_capsule(canvas->list, tail, at, 0.027F, kiln_flat(kiln_rgb(0xffd36b)));
    }
}

static void draw_sparks(const KilnCanvas *canvas, const KilnFilmCue *cue, KilnRandom random) {
    float age = kiln_take_since(canvas->instant, cue->moment) / SPARK_TICKS;
    if (age >= 1) {
        return;
    }
    float size = (cue->kind == KILN_CUE_BLOW ? 0.36F : 0.24F) * (1 - age * age);
    KilnTransform wound = kiln_instant_wound(canvas->instant, cue);
    bool themed = draw_themed(canvas, cue,
                              (KilnFlourish){KILN_FLOURISH_SPARKS, .at = wound.origin,
                                             .age = fmaxf(age, 0), .seed = random});
    kiln_draw_begin(canvas->list, kiln_group(wound));
    kiln_draw_star(canvas->list, (KilnStar){{0, 0}, size, size * 0.45F, 0.03F, 8},
                   kiln_flat(kiln_rgb(WARM)));
    kiln_draw_star(canvas->list, (KilnStar){{0, 0}, size * 0.72F, size * 0.3F, 0.03F, 8},
                   kiln_flat(kiln_rgb(0xffffff)));
    for (int i = 0; i < SPARKS && !themed; i++) {
        KilnPoint way = kiln_direction(kiln_random_float(&random, -0.2F, 0.2F));
        float reach = kiln_random_float(&random, 0.5F, 1) * (0.55F + age);
        kiln_draw_capsule(canvas->list, kiln_point_along((KilnPoint){0, 0}, way, reach),
                          kiln_point_along((KilnPoint){0, 0}, way, reach + 0.2F * (1 - age)),
                          0.018F * (1 - age), kiln_flat(kiln_rgb(HOT)));
    }
    if (cue->kind == KILN_CUE_SLASH) {
        kiln_draw_ellipse(canvas->list, (KilnEllipse){{0, 0}, {1.1F, 0.06F * (1 - age)}, -0.12F},
                          kiln_flat(kiln_rgb(0xffffff)));
    }
    kiln_draw_end(canvas->list);
}

static void draw_dust(const KilnCanvas *canvas, const KilnFilmCue *cue, KilnRandom random) {
    float age = kiln_take_since(canvas->instant, cue->moment) / DUST_TICKS;
    if (age >= 1) {
        return;
    }
    float x = kiln_instant_wound(canvas->instant, cue).origin.x;
    float spread = 1 - (1 - age) * (1 - age);
    for (int i = 0; i < PUFFS; i++) {
        float reach = kiln_random_float(&random, 0.4F, 1.3F) * (i % 2 ? 1.0F : -1.0F);
        float radius = kiln_random_float(&random, 0.12F, 0.24F) * (0.5F + spread);
        kiln_draw_circle(canvas->list,
                         (KilnPoint){x + reach * (0.4F + 0.6F * spread), radius * 0.8F}, radius,
                         kiln_flat(kiln_color_fade(kiln_rgb(DUST), 0.6F * (1 - age))));
    }
}

void kiln_cues_draw(const KilnCanvas *canvas) {
    const KilnInstant *now = canvas->instant;
    for (uint32_t i = 0; i < now->film->cue_count; i++) {
        const KilnFilmCue *cue = &now->film->cues[i];
        KilnRandom random = kiln_hash_number(now->showing->seed, i);
        bool come = !cue->removed && kiln_instant_reached(now, cue->moment);
        if (cue->kind == KILN_CUE_SHOT && !cue->removed) {
            draw_round(canvas, cue);
        }
        if (come && cue->kind == KILN_CUE_FALL) {
            draw_dust(canvas, cue, random);
        } else if (come && cue->wound.given) {
            draw_sparks(canvas, cue, random);
        }
    }
}

// A weapon's shot is the built-in sound that has the weapon's id.
static const KilnNode *sound_of(const KilnCanvas *canvas, const KilnFilmCue *cue) {
    static const char *const usual[] = {[KILN_CUE_MARK] = "",
                                        [KILN_CUE_SHOT] = "",
                                        [KILN_CUE_BLOW] = "kick",
                                        [KILN_CUE_SLASH] = "cut",
                                        [KILN_CUE_FALL] = "thud"};
    const KilnNode *weapon = canvas->instant->actors[kiln_other_role(cue->target)].weapon;
    const char *id = cue->kind == KILN_CUE_SHOT && weapon ? weapon->id : usual[cue->kind];
    return cue->sound ? cue->sound : kiln_engine_sound(canvas->scene->engine, id);
}

// A game may not listen to the first tick, which is the one in which its round ended.
void kiln_cues_listen(const KilnCanvas *canvas, KilnSoundList *list) {
    const KilnInstant *now = canvas->instant;
    for (uint32_t i = 0; i < now->film->cue_count && list->count < KILN_MAX_SOUNDS; i++) {
        const KilnFilmCue *cue = &now->film->cues[i];
        bool due = !cue->removed && cue->volume > 0 && kiln_max(cue->fired.screen, 1) == list->tick;
        const KilnNode *clip = due ? sound_of(canvas, cue) : NULL;
        if (clip) {
            KilnRole role = cue->kind == KILN_CUE_SHOT ? kiln_other_role(cue->target) : cue->target;
            float pan = kiln_view_pan(canvas->view, now->actors[role].joints[KILN_JOINT_HIP].x);
            list->items[list->count++] = (KilnSound){
                clip,        cue->volume, pan, .tick = list->tick, .source = KILN_FILM_SOURCE - 1,
                .ordinal = i};
        }
    }
}
