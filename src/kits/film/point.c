// A place on a body, or between the two, for other blocks to ride on or look at.
#include "kits/film/point.h"

#include "kits/film/film.h"

#define CHEST_SHARE 0.3F // Of the way from the neck to the hip.

#define POINT_KINDS(V) \
    V(POINT_JOINT, "joint", "A joint.") \
    V(POINT_CHEST, "chest", "On the spine, below the neck.") \
    V(POINT_GRIP, "grip", "The front hand, turned as its weapon is.") \
    V(POINT_MUZZLE, "muzzle", "The tip of that weapon.") \
    V(POINT_FLOOR, "floor", "The floor under the hip.") \
    V(POINT_MIDDLE, "middle", "Halfway between the two chests.") \
    V(POINT_ROUND, "round", "The latest round, in flight or where it landed.")
KILN_ENUM(PointKind, POINT_KINDS);

enum { ON_A_BODY = KILN_KIND(POINT_MIDDLE) - 1 };

#define POINT_PARAMS(F, R) \
    F(R, 1, PointKind, kind, "What it is on.", .def = "joint") \
    F(R, 2, KilnRole, who, "Whose that is.", .def = "victim", .only = ON_A_BODY) \
    F(R, 3, KilnJoint, joint, "Which joint.", .def = "head", .only = KILN_KIND(POINT_JOINT)) \
    F(R, 4, KilnVec2, offset, "From there.", NEAR_SET, .def = "0m 0m") \
    F(R, 5, KilnBool, turns, "It turns with its bone, and so does all that rides on it.", \
      .def = "false")
KILN_RECORD(PointParams, POINT_PARAMS);

typedef struct Stock {
    const char *id;
    PointParams params;
} Stock;

#define KILLER_JOINT(constant, name, doc) {"killer." name, {POINT_JOINT, KILN_KILLER, constant}},
#define VICTIM_JOINT(constant, name, doc) {"victim." name, {POINT_JOINT, KILN_VICTIM, constant}},

static const Stock stock[] = {{"killer", {POINT_CHEST, KILN_KILLER}},
                              {"victim", {POINT_CHEST, KILN_VICTIM}},
                              {"middle", {POINT_MIDDLE, KILN_VICTIM}},
                              {"round", {POINT_ROUND, KILN_VICTIM}},
                              {"killer.grip", {POINT_GRIP, KILN_KILLER}},
                              {"victim.grip", {POINT_GRIP, KILN_VICTIM}},
                              {"killer.muzzle", {POINT_MUZZLE, KILN_KILLER}},
                              {"victim.muzzle", {POINT_MUZZLE, KILN_VICTIM}},
                              {"killer.floor", {POINT_FLOOR, KILN_KILLER}},
                              {"victim.floor", {POINT_FLOOR, KILN_VICTIM}},
                              KILN_JOINTS(KILLER_JOINT) KILN_JOINTS(VICTIM_JOINT)};

static const char *point_stock(uint32_t index, void *params) {
    if (index >= KILN_COUNT(stock)) {
        return NULL;
    }
    if (params) {
        *(PointParams *)params = stock[index].params;
    }
    return stock[index].id;
}

bool kiln_point_is_on(const KilnNode *node, KilnRole role) {
    const PointParams *point = node && node->block == &kiln_film_point ? node->params : NULL;
    return point && ON_A_BODY & KILN_KIND(point->kind) && point->who == role;
}

static KilnPoint chest_of(const KilnActor *actor) {
    return kiln_point_lerp(actor->joints[KILN_JOINT_NECK], actor->joints[KILN_JOINT_HIP],
                           CHEST_SHARE);
}

// The head and the trunk have their y axis along the bone, so that a hat is drawn upright.
static KilnTransform upright(const KilnActor *actor, KilnJoint joint) {
    return kiln_transform_compose(kiln_actor_joint(actor, joint),
                                  kiln_transform((KilnPoint){0, 0}, -0.25F, 1, actor->facing < 0));
}

// A head that has come off has no neck to take its turn from.
static KilnTransform joint_frame(const KilnInstant *now, const KilnActor *actor, KilnJoint joint) {
    const KilnFilm *film = now->film;
    KilnActor piece = *actor;
    for (uint32_t i = 0; i < film->cut_count && !(piece.bones & KILN_KIND(joint)); i++) {
        piece = kiln_instant_piece(now, &film->cuts[i]);
    }
    return joint <= KILN_JOINT_HIP ? upright(&piece, joint) : kiln_actor_joint(&piece, joint);
}

static KilnTransform frame_of(const KilnInstant *now, const PointParams *point) {
    const KilnActor *actor = &now->actors[point->who];
    KilnTransform frame = upright(actor, KILN_JOINT_NECK);
    switch (point->kind) {
    case POINT_JOINT:
        return joint_frame(now, actor, point->joint);
    case POINT_CHEST:
        frame.origin = chest_of(actor);
        return frame;
    case POINT_GRIP:
        return kiln_actor_grip(actor);
    case POINT_MUZZLE:
        return kiln_actor_muzzle(actor);
    case POINT_FLOOR:
        return kiln_transform((KilnPoint){actor->joints[KILN_JOINT_HIP].x, 0}, 0, 1,
                              actor->facing < 0);
    case POINT_MIDDLE:
        return kiln_translation(kiln_point_lerp(chest_of(&now->actors[KILN_KILLER]),
                                                chest_of(&now->actors[KILN_VICTIM]), 0.5F));
    default:
        return kiln_instant_round(now);
    }
}

KilnTransform kiln_point_frame(const KilnInstant *now, const KilnNode *point) {
    if (!point) {
        return kiln_translation((KilnPoint){0, 0});
    }
    const PointParams *params = point->params;
    KilnTransform frame = frame_of(now, params);
    frame.origin = kiln_instant_place(now, point).origin;
    return frame;
}

static KilnTransform point_place(const KilnInstant *now, const void *params) {
    const PointParams *point = params;
    KilnTransform frame = frame_of(now, point);
    frame = point->turns ? frame : kiln_translation(frame.origin);
    return kiln_transform_compose(frame, kiln_translation(kiln_point(point->offset)));
}

static bool point_passive(const void *params) {
    (void)params;
    return true;
}

const KilnBlock kiln_film_point = {
    .name = "film.point",
    .id = 4,
    .summary = "A place on a body, for other blocks to ride on or look at.",
    .known_as = "anchor, joint, attach point, socket, bone",
    .details =
        "The usual ones need no block. Wherever an element is wanted, write \"killer\" or "
        "\"victim\" for the chest, either with a joint as in \"victim.head\", or with \".grip\", "
        "\".muzzle\" or \".floor\", or write \"middle\" or \"round\". A joint that has been cut "
        "off "
        "goes with its piece. A look on any of a body's points finishes that whole body.",
    FILM_LOOK,
    .params = &PointParams_type,
    .noun = "element point",
    .stock = point_stock,
    .passive = point_passive,
    FILM_HOOKS(.place = point_place),
};
