// Plays one match several ways side by side, and stops at the first tick in which they part.
#ifndef KILN_GATE_EXACT_LOCKSTEP_H
#define KILN_GATE_EXACT_LOCKSTEP_H

#include "gate/gate.h"

// All that may differ between two players of one match.
typedef struct Circumstances {
    KilnVariant variant;
    bool shown;     // It is drawn and heard.
    uint8_t litter; // What fresh memory holds, on the heap and on the stack. Not zero.
} Circumstances;

typedef struct Lockstep {
    KilnMatchDesc match;
    KilnTicks ticks;
    Circumstances first, second; // Each run has a stage of its own.
    KilnTicks frame; // A run that is shown is heard on every tick, and drawn this often.
    bool replayed;   // Every tick of the first is played again, from a copy and from its fields.
} Lockstep;

typedef enum Fault {
    FAULT_NONE,
    FAULT_RUNS,     // The two runs differ.
    FAULT_RESTORE,  // A tick plays differently after `restore`.
    FAULT_TRANSFER, // It does only after `transfer`.
    FAULT_RANGE,    // A value is outside its declared range.
} Fault;

typedef struct Parting {
    Fault fault;
    KilnTicks tick;            // Steps from the match's start.
    const KilnNode *node;      // Of the work's document. NULL is the game's own state.
    KilnDifference difference; // The first run's value comes first.
    int32_t draws[2];          // In that tick, if two runs differ in a stream. Otherwise -1.
} Parting;

// False after gate_fail. The game has `bot` and `differs`, and for replaying `save`, `restore` and
// `transfer`.
bool lockstep_play(GateWork *work, const Lockstep *lockstep, Parting *parting);

#endif
