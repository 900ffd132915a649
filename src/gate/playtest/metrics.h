// Numbers that sum up a scenario's runs, and how far chance could have moved them.
#ifndef KILN_GATE_PLAYTEST_METRICS_H
#define KILN_GATE_PLAYTEST_METRICS_H

#include "gate/play.h"
#include "gate/playtest/scenario.h"

#define METRIC_KINDS(V) \
    V(METRIC_LENGTH, "length", "The mean length of a round.") \
    V(METRIC_SHORTEST, "shortest", "The length of the shortest round.") \
    V(METRIC_LONGEST, "longest", "The length of the longest round.") \
    V(METRIC_DEATHS, "deaths", "The mean number of deaths in a round.") \
    V(METRIC_STUCK, "stuck", "The share of their time that bots were stuck.") \
    V(METRIC_TIMEOUTS, "timeouts", "The share of rounds that time ran out on.") \
    V(METRIC_DRAWS, "draws", "The share of rounds that left no winner before time ran out.") \
    V(METRIC_WINS, "wins", "The share of the rounds begun at a spawn that were won from it.") \
    V(METRIC_COVERAGE, "coverage", "The share of the ground in reach that anyone stood on.")
KILN_ENUM(MetricKind, METRIC_KINDS);

typedef struct Metric {
    MetricKind kind;
    uint32_t cause, block; // For deaths: one more than an index, or zero for any.
    uint32_t spawn;        // For wins.
} Metric;

typedef struct Sample {
    const Run *runs;
    uint32_t count;
    double coverage; // Of all the runs together.
} Sample;

// Times are in ticks.
typedef struct Estimate {
    bool known; // Otherwise no run bears on it.
    double value;
    bool bounded;
    Interval interval;        // Of 95%, if it is bounded.
    uint32_t lowest, highest; // The runs that were furthest either way.
} Estimate;

Estimate metric_estimate(Metric metric, Sample sample);

// KILN_UNIT_TIME, KILN_UNIT_RATIO for a share, or KILN_UNIT_NONE for a count.
KilnUnit metric_unit(MetricKind kind);

// Such as "length", "deaths by saw" or "wins from spawn 2".
const char *metric_name(KilnArena *arena, Metric metric, const KilnGame *game,
                        const KilnDocument *map);

// In seconds, in per cent, or as it is.
double metric_number(MetricKind kind, double value);

// Such as "12.5s", "3.1%" or "0.25".
const char *metric_print(KilnArena *arena, MetricKind kind, double value);

#endif
