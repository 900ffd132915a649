#include "gate/confidence.h"

#include <math.h>

// Kullback and Leibler's, between two coins.
static double divergence(double seen, double chance) {
    return (seen > 0 ? seen * log(seen / chance) : 0) +
           (seen < 1 ? (1 - seen) * log((1 - seen) / (1 - chance)) : 0);
}

// The chance between `seen` and `far` at which the divergence reaches the limit.
static double furthest(double seen, double far, double limit) {
    enum { HALVINGS = 30 };
    double near = seen;
    for (int i = 0; i < HALVINGS && near != far; i++) {
        double middle = (near + far) / 2;
        if (divergence(seen, middle) > limit) {
            far = middle;
        } else {
            near = middle;
        }
    }
    return far;
}

Interval confidence_bounds(uint64_t hits, uint64_t tries, double risk, uint32_t comparisons) {
    if (tries == 0) {
        return (Interval){0, 1};
    }
    double seen = (double)hits / (double)tries;
    double limit = log(comparisons / risk) / (double)tries;
    return (Interval){furthest(seen, 0, limit), furthest(seen, 1, limit)};
}

Bias confidence_bias(uint64_t wins, uint64_t starts, double share, double risk, uint32_t spawns) {
    Interval chance = confidence_bounds(wins, starts, risk, 2 * spawns);
    return chance.low > FAIR_MOST * share     ? BIAS_FOR
           : chance.high < FAIR_LEAST * share ? BIAS_AGAINST
                                              : BIAS_NONE;
}

Bias confidence_suspicion(uint64_t wins, uint64_t starts, double share, double risk,
                          uint32_t spawns) {
    Interval chance = confidence_bounds(wins, starts, risk, 2 * spawns);
    double due = share * (double)starts;
    return chance.low > share && (double)wins > FAIR_MOST * due     ? BIAS_FOR
           : chance.high < share && (double)wins < FAIR_LEAST * due ? BIAS_AGAINST
                                                                    : BIAS_NONE;
}
