// Blood as round cartoon drops, each a function of its wound, its seed and its age.
#include "kiln/film_art.h"

#include <math.h>

#define GRAVITY 14.0F
#define LONGEST_FALL 1.6F // Seconds, for a drop that goes over an edge.
#define SPREAD_SECONDS 0.15F
#define SPURT_TICKS 24.0F

typedef struct Spray {
    KilnTransform from; // Its x axis is the way that it goes.
    float age;          // In ticks of the take.
    float lasting;      // Ticks over which its drops leave.
    int32_t drops, splats;
    KilnRandom random;
} Spray;

// Beyond the level floor a drop may meet a wall, a step or lower ground, and is then gone.
static bool is_stopped(const KilnInstant *now, KilnPoint from, KilnPoint at) {
    KilnSpot spot = now->showing->spot;
    return !spot.realm && (at.x < now->floor_from || at.x > now->floor_to) &&
           kiln_world_ray(now->arena, kiln_spot_point(spot, kiln_vec2(from)),
                          kiln_spot_point(spot, kiln_vec2(at)), false) < KILN_ONE;
}

static void draw_drop(KilnCanvas *canvas, const KilnBleeding *bleeding, Spray *spray,
                      int32_t index) {
    const KilnInstant *now = canvas->instant;
    KilnPoint way = kiln_direction(kiln_random_float(&spray->random, -0.07F, 0.13F));
    float speed = kiln_random_float(&spray->random, 1.2F, 5.5F);
    float radius = kiln_random_float(&spray->random, 0.02F, 0.055F);
    float time =
        (spray->age - spray->lasting * (float)index / (float)spray->drops) / KILN_TICK_RATE;
    KilnPoint from = spray->from.origin;
    KilnPoint velocity = kiln_point_sub(
        kiln_transform_apply(spray->from, (KilnPoint){way.x * speed, way.y * speed}), from);

    float landing =
        (velocity.y + sqrtf(velocity.y * velocity.y + 2 * GRAVITY * fmaxf(from.y, 0))) / GRAVITY;
    float x = from.x + velocity.x * landing;
    bool lands = x > now->floor_from && x < now->floor_to;
    if (time >= 0 && time < (lands ? landing : LONGEST_FALL) && canvas->layer == KILN_LAYER_OVER) {
        KilnPoint at = {from.x + velocity.x * time,
                        from.y + (velocity.y - GRAVITY * time / 2) * time};
        KilnPoint heading = {velocity.x, velocity.y - GRAVITY * time};
        if (!is_stopped(now, from, at)) {
            kiln_draw_capsule(canvas->list, kiln_point_along(at, heading, -0.014F), at, radius,
                              kiln_flat(kiln_color_fade(bleeding->color, bleeding->opacity)));
        }
    } else if (lands && time >= landing && index < spray->splats &&
               canvas->layer == KILN_LAYER_TRIM) {
        float spread = 1.5F + 2.5F * fminf((time - landing) / SPREAD_SECONDS, 1);
        kiln_draw_ellipse(canvas->list, (KilnEllipse){{x, -radius / 2}, {radius * spread, radius}},
                          kiln_flat(kiln_color_fade(bleeding->dark, bleeding->opacity)));
    }
}

static void draw_spray(KilnCanvas *canvas, const KilnBleeding *bleeding, Spray spray) {
    static const int32_t percents[] = {40, 70, 100};
    int32_t percent = percents[canvas->tier] * (canvas->gore == KILN_GORE_EXTREME ? 3 : 2) / 2;
    spray.drops = (spray.drops * percent + 99) / 100;
    spray.splats = (spray.splats * percent + 99) / 100;
    for (int32_t i = 0; i < spray.drops; i++) {
        draw_drop(canvas, bleeding, &spray, i);
    }
}

void kiln_art_blood(KilnCanvas *canvas, KilnBleeding bleeding) {
    const KilnInstant *now = canvas->instant;
    const KilnFilm *film = now->film;
    bool shown = canvas->layer == KILN_LAYER_TRIM || canvas->layer == KILN_LAYER_OVER;
    if (!shown || canvas->gore == KILN_GORE_LOW || bleeding.opacity <= 0) {
        return;
    }
    for (uint32_t i = 0; i < film->cue_count; i++) {
        const KilnFilmCue *cue = &film->cues[i];
        if (cue->wound.given && !cue->removed && kiln_instant_reached(now, cue->moment)) {
            draw_spray(canvas, &bleeding,
                       (Spray){kiln_instant_wound(now, cue), kiln_take_since(now, cue->moment) + 2,
                               3, bleeding.drops, bleeding.splats,
                               kiln_hash_number(~now->showing->seed, i)});
        }
    }
    for (uint32_t i = 0; i < film->cut_count; i++) {
        const KilnCut *cut = &film->cuts[i];
        KilnMoment opened = cut->sealed ? cut->opens : cut->moment;
        bool opens = !cut->sealed || cut->opens.screen < film->length;
        if (opens && kiln_instant_reached(now, opened)) {
            KilnActor victim = kiln_instant_at(now, (float)opened.screen).actors[KILN_VICTIM];
            KilnTransform stump =
                kiln_transform(victim.joints[kiln_joint_parent(cut->joint)], 0.17F, 1, false);
            draw_spray(canvas, &bleeding,
                       (Spray){stump, kiln_take_since(now, opened), SPURT_TICKS / 3,
                               2 * bleeding.drops, bleeding.splats,
                               kiln_hash_number(~now->showing->seed, KILN_MAX_CUES + i)});
        }
    }
}
