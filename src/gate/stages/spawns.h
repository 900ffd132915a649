// The coverage stage's checks of where players start.
#ifndef KILN_GATE_STAGES_SPAWNS_H
#define KILN_GATE_STAGES_SPAWNS_H

#include "gate/gate.h"

// Players who stand still on each of the run's spawns live through the opening.
void spawns_check_safe(GateWork *work, const GateRun *run);

// Players from any two spawns can get to the same ground.
void spawns_check_connected(GateWork *work, const GateRun *run);

#endif
