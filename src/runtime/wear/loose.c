// A hat that a film has knocked off. Like all else in a film, it is a function of the time.
#include "kiln/cinema.h"
#include "runtime/wear/outfit.h"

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

static bool is_beheaded_before(const KilnFilm *film, const KilnFilmCue *cue) {
    bool beheaded = false;
    for (const KilnCut *cut = film->cuts; cut < film->cuts + film->cut_count; cut++) {
        beheaded |= cut->joint == KILN_JOINT_HEAD && cut->moment.screen < cue->moment.screen;
    }
    return beheaded && cue->target == KILN_VICTIM;
}

// It turns about the middle of its art, and lands on its top or its bottom.
bool kiln_loose_head(const KilnActor *actor, KilnRect extent, KilnActor *head) {
    const KilnInstant *now = actor->instant;
    const KilnFilmCue *cue = knocking_cue(now->film, actor->role);
    if (!cue || !kiln_instant_reached(now, cue->moment) || is_beheaded_before(now->film, cue)) {
        return false;
    }
    KilnInstant then = kiln_instant_at(now, (float)cue->moment.screen);
    *head = then.actors[actor->role];
    KilnPoint *joints = head->joints;
    KilnPoint up = kiln_actor_joint(head, KILN_JOINT_HEAD).x_axis;
    float tilt = kiln_float(kiln_vec2_angle(kiln_vec2(up))) - 0.25F;
    bool mirrored = head->facing < 0;
    KilnPoint middle = kiln_point_lerp(extent.min, extent.max, 0.5F);
    KilnPoint dealer = then.actors[kiln_other_role(actor->role)].joints[KILN_JOINT_HIP];
    float away = joints[KILN_JOINT_HEAD].x < dealer.x ? -1 : 1;

    KilnToss toss = {
        kiln_transform_apply(kiln_transform(joints[KILN_JOINT_HEAD], tilt, 1, mirrored), middle),
        {away * THROW_SPEED, cue->kind == KILN_CUE_FALL ? POP_SPEED / 2 : POP_SPEED},
        tilt,
        -away * SPIN,
        (extent.max.y - extent.min.y) / 2,
        .flat = true};
    KilnTossed tossed = kiln_instant_toss(now, toss, kiln_take_since(now, cue->moment));
    KilnTransform place = kiln_transform(tossed.at, tossed.angle, 1, mirrored);
    joints[KILN_JOINT_HEAD] = kiln_transform_apply(place, (KilnPoint){-middle.x, -middle.y});
    joints[KILN_JOINT_NECK] = kiln_point_sub(joints[KILN_JOINT_HEAD], place.y_axis);
    head->bones = KILN_KIND(KILN_JOINT_HEAD);
    head->weapon = NULL;
    head->hidden = false;
    return true;
}
