// Where things are at an instant: joints, weapons, rounds, pieces, and what the camera holds.
#include "kiln/profile.h"
#include "runtime/film/screening.h"

#include <math.h>

#define GRAVITY 18.0F
#define BOUNCE 0.3F // The share of its speed with which a thing leaves the floor.
#define SKID 0.4F   // The same, along the floor.
#define SHORTEST_SETTLING 0.12F
#define EDGE_ROOM 0.3F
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

// A throw that would go over an edge is made shorter, so that nothing ever rests on air.
KilnTossed kiln_instant_toss(const KilnInstant *now, KilnToss toss, float age) {
    float time = fmaxf(age, 0) / KILN_TICK_RATE;
    float drop = fmaxf(toss.from.y - toss.height, 0);
    float landing_speed = sqrtf(toss.velocity.y * toss.velocity.y + 2 * GRAVITY * drop);
    float flight = (toss.velocity.y + landing_speed) / GRAVITY;
    float hop = 2 * BOUNCE * landing_speed / GRAVITY;

    float carry = flight + SKID * hop;
    float rest = kiln_clampf(toss.from.x + toss.velocity.x * carry,
                             fminf(now->floor_from + EDGE_ROOM, toss.from.x),
                             fmaxf(now->floor_to - EDGE_ROOM, toss.from.x));
    float speed = carry > 0 ? (rest - toss.from.x) / carry : 0;
    if (time <= flight) {
        return (KilnTossed){{toss.from.x + speed * time,
                             toss.from.y + (toss.velocity.y - GRAVITY * time / 2) * time},
                            toss.angle + toss.spin * time};
    }
    float after = fminf(time - flight, hop);
    float landed = toss.angle + toss.spin * flight;
    float last = landed + toss.spin * SKID * hop;
    last = toss.flat ? roundf(2 * last) / 2 : last;
    float settled = fminf((time - flight) / fmaxf(hop, SHORTEST_SETTLING), 1);
    return (KilnTossed){{toss.from.x + speed * (flight + SKID * after),
                         toss.height + (BOUNCE * landing_speed - GRAVITY * after / 2) * after},
                        landed + (last - landed) * settled};
}

// The bones that a cut takes, less those that an earlier one has.
static uint32_t bones_of(const KilnFilm *film, const KilnCut *cut) {
    uint32_t bones = kiln_joint_branch(cut->joint);
    for (const KilnCut *other = film->cuts; other < film->cuts + film->cut_count; other++) {
        bones &= other->moment.screen < cut->moment.screen ? ~kiln_joint_branch(other->joint) : ~0U;
    }
    return bones;
}

KilnActor kiln_instant_piece(const KilnInstant *now, const KilnCut *cut) {
    const KilnBodyFigures *body = now->film->body;
    KilnInstant bare = *now;
    bare.acting = true;
    KilnActor piece = kiln_instant_at(&bare, (float)cut->moment.screen).actors[KILN_VICTIM];
    piece.bones = bones_of(now->film, cut);
    piece.face = KILN_FACE_OUT;
    piece.weapon = NULL;
    piece.hidden = cut->end == KILN_PIECE_GONE;

    KilnJoint root = kiln_joint_parent(cut->joint);
    KilnTransform bone = kiln_actor_joint(&piece, cut->joint);
    KilnPoint middle = cut->joint == KILN_JOINT_HEAD
                           ? bone.origin
                           : kiln_point_lerp(piece.joints[root], bone.origin, 0.5F);
    KilnToss toss = {middle,
                     cut->velocity,
                     angle_of(bone.x_axis),
                     cut->spin,
                     kiln_float(kiln_joint_clearance(body, cut->joint)),
                     cut->end == KILN_PIECE_FLAT};
    KilnTossed tossed = kiln_instant_toss(now, toss, kiln_take_since(now, cut->moment));
    KilnTransform move =
        kiln_transform_compose(kiln_transform(tossed.at, tossed.angle - toss.angle, 1, false),
                               kiln_translation((KilnPoint){-middle.x, -middle.y}));
    piece.aim += (tossed.angle - toss.angle) * piece.facing;

    float lift = 0;
    uint32_t touching = piece.bones | (cut->joint == KILN_JOINT_HEAD ? 0 : KILN_KIND(root));
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        piece.joints[joint] = kiln_transform_apply(move, piece.joints[joint]);
        float lowest = joint == (int)root
                           ? toss.height
                           : kiln_float(kiln_joint_clearance(body, (KilnJoint)joint));
        lift = touching & KILN_KIND(joint) ? fmaxf(lift, lowest - piece.joints[joint].y) : lift;
    }
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        piece.joints[joint].y += lift;
    }
    return piece;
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
