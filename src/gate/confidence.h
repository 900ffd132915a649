// When counts prove that a chance is past a tolerance.
#ifndef KILN_GATE_CONFIDENCE_H
#define KILN_GATE_CONFIDENCE_H

#include "gate/play.h"

// How often a stage may refuse, by chance, a document that is within its tolerances.
#define GATE_FALSE_ALARMS 1e-4

// The mean chances behind some hits out of some independent tries that cannot be ruled out.
//
// Each end is wrong with a chance of at most `risk` / `comparisons`. These are Chernoff's bounds,
// which hold for any number of tries, and when the tries have different chances, as rounds do.
Interval confidence_bounds(uint64_t hits, uint64_t tries, double risk, uint32_t comparisons);

// A spawn may win from this little to this much of its fair share.
#define FAIR_LEAST 0.4
#define FAIR_MOST 1.6

typedef enum Bias { BIAS_NONE, BIAS_FOR, BIAS_AGAINST } Bias;

// For one of `spawns` that are judged together. `share` is the chance of a win if all is fair.
Bias confidence_bias(uint64_t wins, uint64_t starts, double share, double risk, uint32_t spawns);

// The same for one that is proved not to be fair, and is past the tolerance as counted.
Bias confidence_suspicion(uint64_t wins, uint64_t starts, double share, double risk,
                          uint32_t spawns);

#endif
