// What is thrown or cut off: how it flies, bounces and comes to rest on the level floor.
#include "runtime/film/screening.h"

#include <math.h>

#define GRAVITY 18.0F
#define BOUNCE 0.3F // The share of its speed with which a thing leaves the floor.
#define SKID 0.4F   // The same, along the floor.
#define SHORTEST_SETTLING 0.12F
#define EDGE_ROOM 0.45F // From the middle of a thing at rest. It is half of a leg.

static float onto_floor(const KilnInstant *now, float x) {
    float room = fminf(EDGE_ROOM, (now->floor_to - now->floor_from) / 2);
    return kiln_clampf(x, now->floor_from + room, now->floor_to - room);
}

// A throw that would end beyond an edge is bent back, so that nothing ever rests on air.
KilnTossed kiln_instant_toss(const KilnInstant *now, KilnToss toss, float age) {
    float time = fmaxf(age, 0) / KILN_TICK_RATE;
    float drop = fmaxf(toss.from.y - toss.height, 0);
    float landing_speed = sqrtf(toss.velocity.y * toss.velocity.y + 2 * GRAVITY * drop);
    float flight = (toss.velocity.y + landing_speed) / GRAVITY;
    float hop = 2 * BOUNCE * landing_speed / GRAVITY;
    float settling = fmaxf(hop, SHORTEST_SETTLING);

    float carry = flight + SKID * settling;
    float speed = (onto_floor(now, toss.from.x + toss.velocity.x * carry) - toss.from.x) / carry;
    if (time <= flight) {
        return (KilnTossed){{toss.from.x + speed * time,
                             toss.from.y + (toss.velocity.y - GRAVITY * time / 2) * time},
                            toss.angle + toss.spin * time};
    }
    float after = fminf(time - flight, hop);
    float landed = toss.angle + toss.spin * flight;
    float last = landed + toss.spin * SKID * hop;
    last = toss.flat ? roundf(2 * last) / 2 : last;
    float settled = fminf((time - flight) / settling, 1);
    return (KilnTossed){{toss.from.x + speed * (flight + SKID * settling * settled),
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

void kiln_pieces_prepare(KilnScreening *screening) {
    const KilnFilm *film = screening->film;
    KilnInstant bare = screening->now;
    bare.acting = true;
    for (uint32_t i = 0; i < film->cut_count; i++) {
        KilnInstant then = kiln_instant_at(&bare, (float)film->cuts[i].moment.screen);
        KILN_EACH_HOOKED(node, film->document, act) {
            node->block->film->act(&then, node->params);
        }
        KilnActor *piece = &screening->memo.severed[i];
        *piece = then.actors[KILN_VICTIM];
        piece->bones = bones_of(film, &film->cuts[i]);
        piece->face = KILN_FACE_OUT;
        piece->hidden = film->cuts[i].end == KILN_PIECE_GONE;
        piece->flash = 0;
    }
}

// A limb turns about the middle of the line between its two ends, so a bent one lies on both.
static KilnToss toss_of(const KilnBodyFigures *body, const KilnCut *cut, const KilnActor *piece) {
    KilnJoint joint = cut->joint;
    bool whole_limb = joint != KILN_JOINT_HEAD && kiln_joint_parent(joint) <= KILN_JOINT_HIP &&
                      piece->bones & KILN_KIND(joint + 1);
    KilnPoint root = piece->joints[kiln_joint_parent(joint)];
    KilnPoint tip = piece->joints[whole_limb ? joint + 1 : joint];
    return (KilnToss){joint == KILN_JOINT_HEAD ? tip : kiln_point_lerp(root, tip, 0.5F),
                      cut->velocity,
                      kiln_float(kiln_vec2_angle(kiln_vec2(kiln_point_sub(tip, root)))),
                      cut->spin,
                      kiln_float(kiln_joint_clearance(body, joint)),
                      cut->end == KILN_PIECE_FLAT};
}

// How far its lowest joint is in the floor.
static float depth_of(const KilnBodyFigures *body, const KilnCut *cut, const KilnActor *piece) {
    KilnPoint root = piece->joints[kiln_joint_parent(cut->joint)];
    float depth = cut->joint == KILN_JOINT_HEAD ? 0 : fmaxf(kiln_float(body->limb) - root.y, 0);
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        if (piece->bones & KILN_KIND(joint)) {
            float lowest = kiln_float(kiln_joint_clearance(body, (KilnJoint)joint));
            depth = fmaxf(depth, lowest - piece->joints[joint].y);
        }
    }
    return depth;
}

KilnActor kiln_instant_piece(const KilnInstant *now, const KilnCut *cut) {
    const KilnBodyFigures *body = now->film->body;
    KilnActor piece = now->memo->severed[cut - now->film->cuts];
    piece.weapon = now->actors[KILN_VICTIM].weapon;

    KilnToss toss = toss_of(body, cut, &piece);
    KilnTossed tossed = kiln_instant_toss(now, toss, kiln_take_since(now, cut->moment));
    KilnTransform move =
        kiln_transform_compose(kiln_transform(tossed.at, tossed.angle - toss.angle, 1, false),
                               kiln_translation((KilnPoint){-toss.from.x, -toss.from.y}));
    piece.aim += (tossed.angle - toss.angle) * piece.facing;
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        piece.joints[joint] = kiln_transform_apply(move, piece.joints[joint]);
    }
    float depth = depth_of(body, cut, &piece);
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        piece.joints[joint].y += depth;
    }
    return piece;
}
