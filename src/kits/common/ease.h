// Ways to get from 0 to 1, in whole numbers.
#ifndef KILN_KITS_COMMON_EASE_H
#define KILN_KITS_COMMON_EASE_H

#include "kiln/block.h"

#define EASES(V) \
    V(EASE_LINEAR, "linear", "At one speed.") \
    V(EASE_SMOOTH, "smooth", "Starts and ends gently.") \
    V(EASE_IN, "in", "Starts gently.") \
    V(EASE_OUT, "out", "Ends gently.") \
    V(EASE_IN_CUBIC, "in-cubic", "Starts very gently, and ends fast.") \
    V(EASE_OUT_CUBIC, "out-cubic", "Starts fast, and ends very gently.") \
    V(EASE_SINE, "sine", "As a pendulum swings.") \
    V(EASE_BACK, "back", "Overshoots by a tenth, and comes back.") \
    V(EASE_SPRING, "spring", "Overshoots by a quarter, and rings until it settles.") \
    V(EASE_BOUNCE, "bounce", "Lands, and bounces three times.") \
    V(EASE_STEP, "step", "Waits, and jumps at the end.")
KILN_ENUM(Ease, EASES);

// No ease leaves 0 to this.
enum { EASE_MOST = KILN_MILLI(1300) };

static inline bool kiln_ease_overshoots(Ease ease) {
    return ease == EASE_BACK || ease == EASE_SPRING;
}

// The share is held to 0 to 1, and both of those give themselves.
KilnFix kiln_ease(Ease ease, KilnFix share);

// A cubic Bezier from (0, 0) to (1, 1) with these two handles, whose x are from 0 to 1.
KilnFix kiln_ease_bezier(KilnVec2 first, KilnVec2 second, KilnFix share);

// Wanders smoothly between -1 and 1, through a new random value every `period`.
KilnFix kiln_noise(uint64_t seed, KilnTicks time, KilnTicks period);

#endif
