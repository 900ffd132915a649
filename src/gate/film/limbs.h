// The gore stage's look at a film's bodies.
#ifndef KILN_GATE_FILM_LIMBS_H
#define KILN_GATE_FILM_LIMBS_H

#include "gate/gate.h"

// Reports a body that has lost a limb below extreme gore, and returns whether one has.
bool limbs_check(GateWork *work, const GateRun *run, const KilnMatch *match, KilnTicks tick);

#endif
