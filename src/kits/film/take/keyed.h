// One body's keys, and the posture that they give it in each tick.
#ifndef KILN_KITS_FILM_TAKE_KEYED_H
#define KILN_KITS_FILM_TAKE_KEYED_H

#include "kits/film/take/stance.h"

#define LIMBS(V) \
    V(LIMB_FRONT_HAND, "front-hand", "The weapon arm.") \
    V(LIMB_BACK_HAND, "back-hand", "The other arm.") \
    V(LIMB_FRONT_FOOT, "front-foot", "The leading leg.") \
    V(LIMB_BACK_FOOT, "back-foot", "The other leg.")
KILN_ENUM(Limb, LIMBS);

static inline KilnJoint kiln_limb_tip(Limb limb) {
    static const KilnJoint tips[] = {KILN_JOINT_FRONT_HAND, KILN_JOINT_BACK_HAND,
                                     KILN_JOINT_FRONT_HEEL, KILN_JOINT_BACK_HEEL};
    return tips[limb];
}

#define FACINGS(V) \
    V(FACING_RIGHT, "right", "Along the set, as the killer starts.") \
    V(FACING_LEFT, "left", "Back along it, as the victim starts.")
KILN_ENUM(Facing, FACINGS);
KILN_OPTIONAL(OptionalFacing, Facing);

#define REACH(F, R) \
    F(R, 1, Limb, limb, "What reaches.") \
    F(R, 2, KilnJoint, to, "A joint of the other body.") \
    F(R, 3, KilnVec2, offset, "From that joint, along the set.", WITHIN_REACH, .def = "0m 0m")
KILN_RECORD(Reach, REACH);
KILN_LIST(Reaches, Reach);

// clang-format off
#define TAKE_KEY(F, R) \
    F(R, 1, KilnMoment, at, "When the body is like this.", KILN_MOMENT) \
    F(R, 2, KilnRef, pose, "Its stance. With none, that of the key before.", .to = "pose", \
      .def = "") \
    F(R, 3, KilnOptionalFix, x, "Where it stands along the set. It stays where it was if left out.", \
      NEAR_SET) \
    F(R, 4, OptionalFacing, facing, "It turns halfway to this key.") \
    F(R, 5, Ease, ease, "How it gets here from the key before.", .def = "smooth") \
    F(R, 6, KilnFix, lift, "How far it is off the floor.", .unit = KILN_UNIT_LENGTH, .min = "0m", \
      .max = "10m", .def = "0m") \
    F(R, 7, KilnFix, arc, "It jumps or is thrown here, this high above the straight way.", \
      .unit = KILN_UNIT_LENGTH, .min = "0m", .max = "10m", .def = "0m") \
    F(R, 8, KilnBool, skid, "Its feet slide here, where they would have stepped.", .def = "false") \
    F(R, 9, Reaches, reach, "Limbs that touch the other body at this key.", .lone = true, .most = 4) \
    F(R, 10, KilnOptionalJoint, point, "A joint of the other body that its weapon points at.") \
    F(R, 11, KilnBool, hidden, "It is not seen until the next key.", .def = "false") \
    F(R, 12, KilnRef, motion, "A recording that plays from here, in place of a stance.", \
      .to = "motion", .def = "") \
    F(R, 13, KilnTicks, skip, "How far into that it starts.", .max = "12s", .def = "0s") \
    F##_AS(R, 14, KilnOptionalTicks, length, "for", "How much of it plays. All, if left out.", \
      .min = "1t", .max = "12s") \
    STANCE_ROWS(F, R)
// clang-format on
KILN_RECORD(TakeKey, TAKE_KEY);
KILN_LIST(TakeKeys, TakeKey);

enum { MOST_TAKE_KEYS = 96 };

// Reports what a key has that cannot go with the rest of it.
void kiln_take_key_check(KilnCheck *check, const TakeKey *key);

// Reports what a body's first key says of the way to it.
void kiln_take_first_key_check(KilnCheck *check, const TakeKey *key);

typedef struct Baking {
    const KilnFilm *film; // It has its body, its cues and its take's length.
    KilnRole role;
    const KilnPosture *other; // The other body's track, to reach for. With NULL, nothing reaches.
} Baking;

// The tick of the take that a key is at.
KilnTicks kiln_take_key_tick(const KilnFilm *film, const TakeKey *key);

// A track in the arena, or NULL when that has no memory.
KilnPosture *kiln_keys_bake(const Baking *baking, TakeKeys keys, KilnArena *arena);

#endif
