// Turns a parting into a finding that names its cause.
#ifndef KILN_GATE_EXACT_BLAME_H
#define KILN_GATE_EXACT_BLAME_H

#include "gate/exact/lockstep.h"

// When two runs have parted, it plays them again with one circumstance changed at a time.
void blame_parting(GateWork *work, const Lockstep *lockstep, const Parting *parting);

#endif
