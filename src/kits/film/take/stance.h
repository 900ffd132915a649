// A pose as an author thinks of it: where the hip, the hands and the feet are. Elbows and knees
// follow from those. A stance faces right, about the place on the floor where the body stands.
#ifndef KILN_KITS_FILM_TAKE_STANCE_H
#define KILN_KITS_FILM_TAKE_STANCE_H

#include "kits/film/film.h"

enum { FRONT, BACK, SIDES };

typedef struct Stance {
    KilnVec2 hip;
    KilnFix lean, nod, aim, spin;
    KilnVec2 hands[SIDES]; // From the neck.
    KilnVec2 feet[SIDES];
    KilnFace face;
} Stance;

KILN_OPTIONAL(OptionalFace, KilnFace);

#define WITHIN_REACH .unit = KILN_UNIT_LENGTH, .min = "-4m", .max = "4m"
#define HALF_TURN .unit = KILN_UNIT_ANGLE, .min = "-180deg", .max = "180deg"

// Rows 20 to 29. Each that is given changes the stance that it starts from.
// clang-format off
#define STANCE_ROWS(F, R) \
    F(R, 20, KilnOptionalVec2, hip, "Ahead of where it stands, and above the floor.", \
      WITHIN_REACH) \
    F(R, 21, KilnOptionalFix, lean, "The spine, forward from upright.", HALF_TURN) \
    F(R, 22, KilnOptionalFix, nod, "The head, forward from the spine.", HALF_TURN) \
    F##_AS(R, 23, KilnOptionalVec2, front_hand, "frontHand", "Ahead of the neck, and above it.", \
      WITHIN_REACH) \
    F##_AS(R, 24, KilnOptionalVec2, back_hand, "backHand", "Likewise.", WITHIN_REACH) \
    F##_AS(R, 25, KilnOptionalVec2, front_foot, "frontFoot", \
      "Ahead of where it stands, and above the floor.", WITHIN_REACH) \
    F##_AS(R, 26, KilnOptionalVec2, back_foot, "backFoot", "Likewise.", WITHIN_REACH) \
    F(R, 27, KilnOptionalFix, aim, "The weapon, upward from straight ahead.", \
      .unit = KILN_UNIT_ANGLE, .min = "-4turn", .max = "4turn") \
    F(R, 28, KilnOptionalFix, spin, "Turns the whole body forward about its hip, as in a flip.", \
      .unit = KILN_UNIT_ANGLE, .min = "-4turn", .max = "4turn") \
    F(R, 29, OptionalFace, face, "Its expression.")
// clang-format on
KILN_RECORD(StanceChanges, STANCE_ROWS);

#define STANCE_COPY_ROW(params, id, T, member, ...) .member = (params)->member,
#define STANCE_COPY_ROW_AS STANCE_COPY_ROW
#define STANCE_CHANGES_OF(params) ((StanceChanges){STANCE_ROWS(STANCE_COPY_ROW, params)})

// At ease, with the arms hanging.
Stance kiln_stance_rest(const KilnBodyFigures *body);

Stance kiln_stance_change(Stance stance, StanceChanges changes);

// That of a pose block.
Stance kiln_stance_of_pose(const KilnNode *pose, const KilnBodyFigures *body);

// The stance whose joints come nearest to these, which are about where the body stands.
Stance kiln_stance_of_posture(const KilnPosture *posture, const KilnBodyFigures *body);

// The same body, described as facing the other way.
Stance kiln_stance_turned(Stance stance);

// The hands swing round the neck, and all else goes straight.
Stance kiln_stance_blend(const Stance *from, const Stance *to, KilnFix share);

// Sets its hip, neck and head, as they are before any spin.
void kiln_stance_trunk(const Stance *stance, const KilnBodyFigures *body, KilnFix lift,
                       KilnVec2 joints[KILN_JOINT_COUNT]);

// Its joints, none of which is in the floor, when it is `lift` above that.
KilnPosture kiln_stance_posture(const Stance *stance, const KilnBodyFigures *body, KilnFix lift);

// Moves a posture that faces right about the origin.
KilnPosture kiln_posture_placed(KilnPosture posture, KilnFix x, int32_t facing);

#endif
