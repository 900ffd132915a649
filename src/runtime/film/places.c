// Where things are at an instant: joints, weapons, rounds, and what the camera holds.
#include "kiln/profile.h"
#include "runtime/film/screening.h"

#include <math.h>

#define MISS_RANGE 12.0F

enum { FOLLOW_SAMPLES = 4, FOLLOW_GAP = 3 };

static float angle_of(KilnPoint way) {
    return kiln_float(kiln_vec2_angle(kiln_vec2(way)));
}

KilnTransform kiln_instant_place(const KilnInstant *now, const KilnNode *element) {
    const KilnFilmHooks *hooks = element ? element->block->film : NULL;
    return hooks && hooks->place ? hooks->place(now, element->params)
                                 : kiln_translation((KilnPoint){0, 0});
}

KilnTransform kiln_actor_joint(const KilnActor *actor, KilnJoint joint) {
    KilnJoint tip = joint == KILN_JOINT_HIP ? KILN_JOINT_NECK : joint;
    KilnPoint bone = kiln_point_sub(actor->joints[tip], actor->joints[kiln_joint_parent(tip)]);
    return kiln_transform(actor->joints[joint], angle_of(bone), 1, false);
}

KilnTransform kiln_actor_grip(const KilnActor *actor) {
    return kiln_transform(actor->joints[KILN_JOINT_FRONT_HAND], actor->aim * actor->facing, 1,
                          actor->facing < 0);
}

KilnTransform kiln_actor_muzzle(const KilnActor *actor) {
    KilnVec2 tip =
        actor->weapon ? ((const KilnItemParams *)actor->weapon->params)->tip : (KilnVec2){0};
    return kiln_transform_compose(kiln_actor_grip(actor), kiln_translation(kiln_point(tip)));
}

// Where a cue's blow or round sets out from.
static KilnTransform source_of(const KilnInstant *now, const KilnFilmCue *cue) {
    KilnInstant then = kiln_instant_at(now, (float)cue->fired.screen);
    const KilnActor *dealer = &then.actors[kiln_other_role(cue->target)];
    return cue->kind == KILN_CUE_SHOT ? kiln_actor_muzzle(dealer)
                                      : kiln_translation(dealer->joints[KILN_JOINT_NECK]);
}

KilnTransform kiln_instant_wound(const KilnInstant *now, const KilnFilmCue *cue) {
    KilnTransform source = source_of(now, cue);
    KilnInstant then = kiln_instant_at(now, (float)cue->moment.screen);
    const KilnPoint *joints = then.actors[cue->target].joints;
    KilnPoint at = cue->wound.given ? joints[cue->wound.value]
                   : cue->kind == KILN_CUE_SHOT
                       ? kiln_transform_apply(source, (KilnPoint){MISS_RANGE, 0})
                       : joints[KILN_JOINT_HIP];
    return kiln_transform(at, angle_of(kiln_point_sub(at, source.origin)), 1, false);
}

KilnTransform kiln_instant_round(const KilnInstant *now) {
    const KilnFilmCue *latest = NULL;
    const KilnFilm *film = now->film;
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        latest = cue->kind == KILN_CUE_SHOT && kiln_instant_reached(now, cue->fired) ? cue : latest;
    }
    if (!latest) {
        return kiln_actor_muzzle(&now->actors[KILN_KILLER]);
    }
    float flight = kiln_float(latest->moment.take - latest->fired.take);
    float share = flight > 0 ? kiln_clampf(kiln_take_since(now, latest->fired) / flight, 0, 1) : 1;
    KilnTransform place = kiln_instant_wound(now, latest);
    place.origin = kiln_point_lerp(source_of(now, latest).origin, place.origin, share);
    return place;
}

KilnPoint kiln_instant_follow(const KilnInstant *now, const KilnNode *element) {
    KilnPoint mean = kiln_instant_place(now, element).origin;
    for (int i = 1; element && i < FOLLOW_SAMPLES; i++) {
        KilnInstant then = kiln_instant_at(now, fmaxf(now->screen - (float)(i * FOLLOW_GAP), 0));
        mean = kiln_point_lerp(mean, kiln_instant_place(&then, element).origin, 1 / (float)(i + 1));
    }
    return mean;
}

KilnLens kiln_instant_two_shot(const KilnInstant *now) {
    const KilnBodyFigures *body = now->film->body;
    float height = kiln_float(2 * body->leg + body->spine + body->neck + body->head);
    KilnPoint killer = now->actors[KILN_KILLER].joints[KILN_JOINT_HIP];
    KilnPoint victim = now->actors[KILN_VICTIM].joints[KILN_JOINT_HIP];
    float top = fmaxf(fmaxf(killer.y, victim.y), height / 2) + height * 0.75F;
    float width = fmaxf(fabsf(killer.x - victim.x) + 2.2F * height, top * 2.7F);
    return (KilnLens){{(killer.x + victim.x) / 2, top * 0.48F}, width};
}

// A zoom looks even when its scale is, and not its width.
KilnLens kiln_lens_blend(KilnLens from, KilnLens to, float share) {
    float scale = 1 / from.width + (1 / to.width - 1 / from.width) * share;
    float widest = 2 * fmaxf(from.width, to.width);
    return (KilnLens){kiln_point_lerp(from.centre, to.centre, share), 1 / fmaxf(scale, 1 / widest),
                      from.roll + (to.roll - from.roll) * share};
}
