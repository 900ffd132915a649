// A hat that a film has knocked off. Like all else in a film, it is a function of the time.
#include "kiln/cinema.h"
#include "runtime/wear/outfit.h"

#include <math.h>

#define CLEARANCE 0.25F // From the last joint of the fallen body to what has come off it.
#define POP_SPEED 4.2F
#define TOP_SPEED 6.0F
#define LONG_AFTER 600.0F // Ticks. Anything that is tossed is at rest by then.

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

// Past the far end of where its wearer ends up, so that it does not lie on them, or short of the
// near end where the floor gives out.
static float resting_place(const KilnInstant *now, KilnRole role, KilnRect extent, float away) {
    KilnInstant end = kiln_instant_at(now, (float)now->film->length);
    const KilnActor *body = &end.actors[role];
    float left = body->joints[KILN_JOINT_HIP].x;
    float right = left;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        if (body->bones & KILN_KIND(joint)) {
            left = fminf(left, body->joints[joint].x);
            right = fmaxf(right, body->joints[joint].x);
        }
    }
    float gap = CLEARANCE + (extent.max.x - extent.min.x) / 2;
    if (away > 0) {
        return right + gap < now->floor_to ? right + gap : left - gap / 2;
    }
    return left - gap > now->floor_from ? left - gap : right + gap / 2;
}

// It turns once about the middle of its art, and comes to rest upright.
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
        {0, POP_SPEED},
        .spin = 1,
        .height = (extent.max.y - extent.min.y) / 2};
    float seconds = kiln_instant_toss(now, toss, LONG_AFTER).angle; // At a turn a second.
    float distance = resting_place(now, actor->role, extent, away) - toss.from.x;
    toss.velocity.x = kiln_clampf(distance / seconds, -TOP_SPEED, TOP_SPEED);
    toss.angle = tilt;
    toss.spin = (roundf(tilt) - away - tilt) / seconds;

    KilnTossed tossed = kiln_instant_toss(now, toss, kiln_take_since(now, cue->moment));
    KilnTransform place = kiln_transform(tossed.at, tossed.angle, 1, mirrored);
    joints[KILN_JOINT_HEAD] = kiln_transform_apply(place, (KilnPoint){-middle.x, -middle.y});
    joints[KILN_JOINT_NECK] = kiln_point_sub(joints[KILN_JOINT_HEAD], place.y_axis);
    head->bones = KILN_KIND(KILN_JOINT_HEAD);
    head->weapon = NULL;
    head->hidden = false;
    return true;
}
