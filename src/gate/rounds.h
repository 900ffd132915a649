// Bot play and spawns, for the stages that judge by them.
#ifndef KILN_GATE_ROUNDS_H
#define KILN_GATE_ROUNDS_H

#include "gate/gate.h"

// For a stage's `lacks`.
const char *rounds_lack(const Gate *gate);

typedef struct Crowds {
    uint32_t players[3];
    uint32_t count;
} Crowds;

// 2, 4 and 8 players, each brought within the document's range, with no repeats.
Crowds rounds_crowds(GateWork *work);

// The report of each of the run's rounds, in the work's arena. NULL after gate_fail.
const KilnRoundReport *rounds_play(GateWork *work, const GateRun *run);

// The run narrowed to one of its rounds.
GateRun rounds_pick(const GateRun *run, uint32_t index);

// Whether the spawns that the game reports are all the scene's. Otherwise it calls gate_fail.
bool rounds_know_spawns(GateWork *work, const GateRun *run, const KilnRoundReport *round);

// The marker of the spawn that a round's report gives this bit, or NULL.
const KilnMarker *rounds_spawn(const KilnScene *scene, uint32_t index);

// Such as "(-5.0m, 0.0m)".
const char *rounds_point(KilnArena *arena, KilnVec2 at);

#endif
