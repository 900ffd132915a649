// A hat that a film has knocked off. Like all else in a film, it is a function of the time.
#include "kiln/cinema.h"
#include "runtime/wear/outfit.h"

#include <math.h>

#define HAT_MIDDLE 0.06F // Above the top of the head.
#define HAT_REST 0.14F   // The height of that middle, on the floor.
#define THROW_SPEED 2.2F
#define POP_SPEED 4.2F
#define SPIN 1.6F // Turns a second.

static const KilnFilmCue *knocking_cue(const KilnFilm *film, KilnRole role) {
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        bool high = cue->wound.given && cue->wound.value <= KILN_JOINT_NECK;
        bool knocks = cue->kind == KILN_CUE_FALL || (cue->kind != KILN_CUE_MARK && high);
        if (knocks && cue->target == role && !cue->removed) {
            return cue;
        }
    }
    return NULL;
}

bool kiln_loose_head(const KilnActor *actor, KilnActor *head) {
    const KilnInstant *now = actor->instant;
    const KilnFilmCue *cue = knocking_cue(now->film, actor->role);
    if (!cue || !kiln_instant_reached(now, cue->moment)) {
        return false;
    }
    KilnInstant then = kiln_instant_at(now, (float)cue->moment.screen);
    *head = then.actors[actor->role];
    KilnPoint middle = head->joints[KILN_JOINT_HEAD];
    KilnPoint up = kiln_actor_joint(head, KILN_JOINT_HEAD).x_axis;
    float lift = kiln_float(now->film->body->head) + HAT_MIDDLE;
    float away =
        middle.x < then.actors[kiln_other_role(actor->role)].joints[KILN_JOINT_HIP].x ? -1 : 1;

    KilnToss toss = {kiln_point_along(middle, up, lift),
                     {away * THROW_SPEED, cue->kind == KILN_CUE_FALL ? POP_SPEED / 2 : POP_SPEED},
                     kiln_float(kiln_vec2_angle(kiln_vec2(up))) - 0.25F,
                     -away * SPIN,
                     HAT_REST,
                     .flat = true};
    KilnTossed tossed = kiln_instant_toss(now, toss, kiln_take_since(now, cue->moment));
    up = kiln_direction(tossed.angle + 0.25F);
    head->joints[KILN_JOINT_HEAD] = kiln_point_along(tossed.at, up, -lift);
    head->joints[KILN_JOINT_NECK] = kiln_point_along(head->joints[KILN_JOINT_HEAD], up, -lift);
    head->bones = KILN_KIND(KILN_JOINT_HEAD);
    head->weapon = NULL;
    head->hidden = false;
    return true;
}
