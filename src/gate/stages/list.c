// The stages. The cheap ones, whose findings may explain the others', come first.
#include "gate/gate.h"

extern const GateStage gate_static;
extern const GateStage gate_assets;
extern const GateStage gate_words;
extern const GateStage gate_rating;
extern const GateStage gate_gore;
extern const GateStage gate_determinism;
extern const GateStage gate_online;
extern const GateStage gate_cost;
extern const GateStage gate_coverage;
extern const GateStage gate_arenas;
extern const GateStage gate_look;
extern const GateStage gate_advantage;
extern const GateStage gate_fairness;
extern const GateStage gate_exact;

// clang-format off
const GateStage *const gate_stages[] = {
    &gate_static,
    &gate_assets,
    &gate_words,
    &gate_rating,
    &gate_gore,
    &gate_determinism,
    &gate_online,
    &gate_cost,
    &gate_coverage,
    &gate_arenas,
    &gate_look,
    &gate_advantage,
    &gate_fairness,
    &gate_exact,
    NULL,
};
// clang-format on
