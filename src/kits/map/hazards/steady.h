// The round of a hazard that may act for a set time, or warn once and then stay on.
#ifndef KILN_KITS_MAP_HAZARDS_STEADY_H
#define KILN_KITS_MAP_HAZARDS_STEADY_H

#include "kits/map/cycle.h"

// Rows 49 to 54.
#define STEADY_ROWS(F, R, usually_lasts, usual_rest) \
    F(R, 49, KilnValue, lasts, \
      "How long it acts for. 0s is for as long as `run` and any `trigger` stay on.", \
      .unit = KILN_UNIT_TIME, .max = "300s", .def = usually_lasts) \
    CYCLE_ROWS(F, R, usual_rest)

// The end of such a block's sentence.
#define STEADY_SENTENCE \
    "[, rests for {rest}] and warns for {warning}[ before it acts for {lasts}][ when {trigger}][ " \
    "while {run}]"

typedef struct Steady {
    Cycle cycle;
    const KilnValue *lasts;
} Steady;

#define STEADY_OF(params) ((Steady){CYCLE_OF(params, 0), &(params)->lasts})

void kiln_steady_step(const KilnStep *step, Steady steady, CyclePhase *phase, CycleClock *clock);

// The next value of a share that rises to 1 over a warning, and falls back over `fall` at rest.
KilnFix kiln_steady_ramp(KilnFix share, CyclePhase phase, KilnTicks warning, KilnTicks fall);

// Whether the block with these parameters comes on by itself, and nothing can turn it off.
bool kiln_steady_is_lasting(const KilnBuild *build, const void *params, Steady steady);

#endif
