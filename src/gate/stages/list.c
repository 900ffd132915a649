// The stages. The cheap ones, whose findings may explain the others', come first.
#include "gate/gate.h"

extern const GateStage gate_static;
extern const GateStage gate_assets;

const GateStage *const gate_stages[] = {
    &gate_static,
    &gate_assets,
    NULL,
};
