// The round that hazards go: rest, warn, act. A block lists these rows, and gives the time to act.
#ifndef KILN_KITS_MAP_CYCLE_H
#define KILN_KITS_MAP_CYCLE_H

#include "kits/map/harm.h"

// Rows 50 to 54.
#define CYCLE_ROWS(F, R, usual_rest) \
    F(R, 50, KilnValue, rest, "The wait before each warning, at the normal pace.", \
      .unit = KILN_UNIT_TIME, .max = "300s", .def = usual_rest) \
    F(R, 51, KilnTicks, warning, "How long it warns for.", HARM_WARNING, .def = "1s") \
    F(R, 52, KilnTicks, delay, "A further wait before the first, to set it apart from others.", \
      .max = "300s", .def = "0s") \
    F(R, 53, KilnWire, run, \
      "It goes round by itself, or heeds `trigger`, while this is on. \"auto\" is off if some " \
      "action starts or fires it.", \
      .def = "auto") \
    F(R, 54, KilnOptionalWire, trigger, \
      "If given, it goes only when this is on. `rest` is then the least wait between goes.")

#define CYCLE_PHASES(V) \
    V(CYCLE_REST, "rest", "It does nothing.") \
    V(CYCLE_WARNING, "warning", "It is about to act.") \
    V(CYCLE_ACTIVE, "active", "It acts.")
KILN_ENUM(CyclePhase, CYCLE_PHASES);

#define CYCLE_CLOCK(F, R) \
    F(R, 1, KilnTicks, time, "In this phase.") \
    F(R, 2, KilnInt, count, "How many times it has acted.") \
    F(R, 3, KilnBool, running, "Whether it goes round by itself.") \
    F(R, 4, KilnBool, was, "`run` in the tick before.") \
    F(R, 5, KilnBool, called, "It has been told to go once.") \
    F(R, 6, KilnVec2, carried, "Where its carrier was in the tick before.", \
      .unit = KILN_UNIT_LENGTH)
KILN_RECORD(CycleClock, CYCLE_CLOCK);

// Rows 1 and 2 of the block's state.
#define CYCLE_STATE_ROWS(F, R) \
    F(R, 1, CyclePhase, state, "Where it is in its round.", .signal = true, \
      .phrase = "{id} is in its {value} phase") \
    F(R, 2, CycleClock, clock, "How far.")

#define CYCLE_VERBS(State) \
    {"start", "Sets it going round.", KILN_SETS(State, clock.running, true), .wakes = true}, \
        {"stop", "Leaves it at rest once it gets there.", KILN_SETS(State, clock.running, false)}, \
    { \
        "fire", "Has it warn and act once, if it is at rest.", \
            KILN_SETS(State, clock.called, true), .wakes = true \
    }

typedef struct Cycle {
    const KilnValue *rest;
    KilnTicks warning, delay;
    const KilnWire *run;
    const KilnOptionalWire *trigger;
    KilnTicks acting;
} Cycle;

#define CYCLE_OF(params, acting) \
    ((Cycle){&(params)->rest, (params)->warning, (params)->delay, &(params)->run, \
             &(params)->trigger, (acting)})

// Reports a delay beside a trigger, or in a block that only ever goes when it is told to.
void kiln_cycle_check(KilnCheck *check, const KilnWire *run, const KilnOptionalWire *trigger,
                      const KilnTicks *delay);

// With hazards off it stays at rest, as it does while its carrier is absent. When that jumps, it
// warns afresh. A phase has just begun when the clock's time is zero.
void kiln_cycle_step(const KilnStep *step, Cycle cycle, CyclePhase *phase, CycleClock *clock);

#endif
