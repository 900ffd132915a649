// A take's parameters.
#ifndef KILN_KITS_FILM_TAKE_TAKE_H
#define KILN_KITS_FILM_TAKE_TAKE_H

#include "kits/film/take/keyed.h"

enum { WOUNDING = KILN_KIND(KILN_CUE_SHOT) | KILN_KIND(KILN_CUE_BLOW) | KILN_KIND(KILN_CUE_SLASH) };

#define TAKE_CUE(F, R) \
    F(R, 1, KilnCueKind, kind, "What happens.", .def = "mark") \
    F(R, 2, KilnName, name, "What moments call it.") \
    F(R, 3, KilnTicks, at, "When it happens. For a shot, that is when it lands.", .max = "12s") \
    F(R, 4, KilnRole, target, "Who it happens to.", .def = "victim", \
      .only = WOUNDING | KILN_KIND(KILN_CUE_FALL)) \
    F(R, 5, KilnOptionalJoint, wound, "Where it lands. If left out, it misses.", .only = WOUNDING) \
    F(R, 6, KilnTicks, flight, "How long before that it is fired.", .max = "2s", .def = "0s", \
      .only = KILN_KIND(KILN_CUE_SHOT)) \
    F(R, 7, KilnRef, sound, "What is heard, in place of the weapon's or the kind's own sound.", \
      .to = "sound", .def = "") \
    F(R, 8, KilnFix, volume, "How loud that is.", .max = "200%", .def = "100%")
KILN_RECORD(TakeCue, TAKE_CUE);
KILN_LIST(TakeCues, TakeCue);

#define KEYS_OF_A_BODY .most = MOST_TAKE_KEYS, .phrase = "{at}"

#define TAKE_GRIP(F, R) \
    F(R, 1, KilnNames, classes, "Classes of weapon, as the game's profile has them.", \
      .lone = true, .fewest = 1, .most = 8) \
    F(R, 2, TakeKeys, killer, "The killer's keys with one of those.", KEYS_OF_A_BODY, .fewest = 1)
KILN_RECORD(TakeGrip, TAKE_GRIP);
KILN_LIST(TakeGrips, TakeGrip);

#define TAKE_LEVEL(F, R) \
    F(R, 1, KilnGore, gore, "A gore level.") \
    F(R, 2, TakeKeys, victim, "The victim's keys at that level. They must end as the usual do.", \
      KEYS_OF_A_BODY, .fewest = 1)
KILN_RECORD(TakeLevel, TAKE_LEVEL);
KILN_LIST(TakeLevels, TakeLevel);

#define TAKE_PARAMS(F, R) \
    F(R, 1, KilnRef, like, "A shared take to play, in place of all the rest.", .to = "take", \
      .def = "") \
    F(R, 2, KilnOptionalTicks, length, "How long it lasts at full speed.", .min = "0.5s", \
      .max = "12s") \
    F(R, 3, TakeCues, cues, "Its named times, in order.", .most = KILN_MAX_CUES, \
      .phrase = "{name} at {at}[kind=shot,blow,slash,fall: (a {kind}[ to the {wound}])]") \
    F(R, 4, TakeKeys, killer, "The killer's keys, in order. They start at -1.5m, facing right.", \
      KEYS_OF_A_BODY) \
    F(R, 5, TakeKeys, victim, "The victim's. They start at 0m, facing left.", KEYS_OF_A_BODY) \
    F(R, 6, TakeGrips, grips, "Other keys for the killer, by class of weapon.", .most = 6, \
      .phrase = "{classes}") \
    F(R, 7, TakeLevels, levels, "Other keys for the victim, by gore level.", .most = 3, \
      .phrase = "{gore}")
KILN_RECORD(TakeParams, TAKE_PARAMS);

// The parameters of a take block, or of the one that it is like.
static inline const TakeParams *kiln_take_params(const TakeParams *take) {
    return take->like.node ? kiln_take_params(take->like.node->params) : take;
}

// Reports a name that is not a class of the game's weapons.
void kiln_check_classes(const KilnPlanning *planning, KilnNames classes);

#endif
