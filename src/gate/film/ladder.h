// The gore stage's checks that only a film needs.
#ifndef KILN_GATE_FILM_LADDER_H
#define KILN_GATE_FILM_LADDER_H

#include "gate/gate.h"

// Reports a body that has lost a limb below extreme gore, and returns whether one has.
bool ladder_check_limbs(GateWork *work, const GateRun *run, const KilnMatch *match, KilnTicks tick);

// The runtime withholds all that is marked, but a wire can keep unmarked art out of every
// rehearsal. So at low gore this reports any that has the colour of blood, drawn or not.
void ladder_check_inks(GateWork *work, KilnVariant variant);

#endif
