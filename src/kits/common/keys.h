// Keyframes, and the clock that plays them: what a curve and a driver share.
#ifndef KILN_KITS_COMMON_KEYS_H
#define KILN_KITS_COMMON_KEYS_H

#include "kits/common/ease.h"

KILN_LIST(Handles, KilnVec2);

#define KEY(F, R) \
    F(R, 1, KilnTicks, at, "Its time.") \
    F(R, 2, KilnQuantity, value, "Its number, in the unit of what it sets.") \
    F(R, 3, Ease, ease, "How it is reached from the key before.", .def = "linear") \
    F(R, 4, Handles, bezier, \
      "Two handles of a cubic Bezier from (0, 0) to (1, 1), in place of `ease`.", .min = "-200%", \
      .max = "300%", .most = 2)
KILN_RECORD(Key, KEY);
KILN_LIST(Keys, Key);

enum { MOST_KEYS = 64 };

#define REPEAT_DOC "How many times it plays before it holds. 0 is for ever."

#define PLAYBACK(F, R) \
    F(R, 1, KilnTicks, time, "How long it has played.", .signal = true) \
    F(R, 2, KilnBool, running, "Whether it is playing.", .signal = true) \
    F(R, 3, KilnBool, was, "`run` in the tick before.")
KILN_RECORD(Playback, PLAYBACK);

extern const KilnVerb kiln_playback_verbs[3];

void kiln_playback_step(const KilnStep *step, const KilnWire *run, Playback *playback);

// Reports a ping-pong that never gets to its second play.
void kiln_playback_check(KilnCheck *check, int32_t repeat, const bool *ping_pong);

// The place within one play of `length`. Every second play of a ping-pong runs backward.
KilnTicks kiln_playback_place(KilnTicks time, KilnTicks length, int32_t repeat, bool ping_pong);

// Reports keys that are out of order, or are not all numbers of one unit.
void kiln_keys_check(KilnCheck *check, Keys keys);

// That of the first that is not a bare zero.
KilnUnit kiln_keys_unit(Keys keys);

KilnFix kiln_keys_sample(Keys keys, KilnTicks time);

// Reports a constant that is not of the unit. A bare zero is of any.
void kiln_quantity_check(KilnCheck *check, const KilnQuantity *quantity, KilnUnit unit);

#endif
