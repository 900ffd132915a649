#include "gate/playtest/metrics.h"

#include "document/unit.h"

#include <math.h>

// Most metrics are the sum of the runs' parts over the sum of their wholes.
typedef struct Fraction {
    double part, whole;
} Fraction;

static uint32_t count_deaths(Metric metric, const KilnRoundReport *round) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < round->death_count; i++) {
        count += (!metric.cause || round->deaths[i].cause + 1 == metric.cause) &&
                 (!metric.block || round->deaths[i].source == metric.block);
    }
    return count;
}

static Fraction fraction_of(Metric metric, const Run *run) {
    const KilnRoundReport *round = &run->round;
    bool timed_out = round->timed_out || !round->over;
    switch (metric.kind) {
    case METRIC_DEATHS:
        return (Fraction){count_deaths(metric, round), 1};
    case METRIC_STUCK:
        return (Fraction){round->stuck_ticks, round->bot_ticks};
    case METRIC_TIMEOUTS:
        return (Fraction){timed_out, 1};
    case METRIC_DRAWS:
        return (Fraction){!timed_out && round->winning_spawns == 0, 1};
    case METRIC_WINS:
        return (Fraction){round->over && (round->winning_spawns >> metric.spawn & 1),
                          (double)(round->used_spawns >> metric.spawn & 1)};
    default:
        return (Fraction){round->ticks, 1};
    }
}

// Leaves 2.5% of Student's distribution on either side. Past the table, it is the start of its
// expansion about the normal distribution's.
static double student(uint32_t degrees) {
    static const double first[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
    return degrees > 0 && degrees <= KILN_COUNT(first)
               ? first[degrees - 1]
               : 1.95996 + 2.3723 / degrees + 2.8225 / ((double)degrees * degrees);
}

// Runs are independent and ticks are not, so the spread is that between runs.
static Interval interval_of_mean(Metric metric, Sample sample, Fraction total) {
    double mean = total.part / total.whole;
    double squares = 0;
    for (uint32_t i = 0; i < sample.count; i++) {
        Fraction own = fraction_of(metric, &sample.runs[i]);
        squares += pow(own.part - mean * own.whole, 2);
    }
    double error = sqrt(squares * sample.count / (sample.count - 1)) / total.whole;
    double reach = student(sample.count - 1) * error;

    // Deaths that were never seen have no spread, and yet may only be rare.
    if (metric.kind == METRIC_DEATHS && total.part == 0) {
        return play_interval(0, sample.count);
    }
    return (Interval){fmax(mean - reach, 0),
                      metric.kind == METRIC_STUCK ? fmin(mean + reach, 1) : mean + reach};
}

Estimate metric_estimate(Metric metric, Sample sample) {
    if (metric.kind == METRIC_COVERAGE) {
        return (Estimate){true, sample.coverage};
    }
    Estimate estimate = {0};
    Fraction total = {0};
    Interval extremes = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < sample.count; i++) {
        Fraction own = fraction_of(metric, &sample.runs[i]);
        if (own.whole > 0) {
            double value = own.part / own.whole;
            estimate.lowest = value < extremes.low ? i : estimate.lowest;
            estimate.highest = value > extremes.high ? i : estimate.highest;
            extremes = (Interval){fmin(extremes.low, value), fmax(extremes.high, value)};
            total = (Fraction){total.part + own.part, total.whole + own.whole};
        }
    }
    estimate.known = total.whole > 0;
    if (!estimate.known) {
        return estimate;
    }
    estimate.value = total.part / total.whole;
    if (metric.kind == METRIC_SHORTEST) {
        estimate.value = extremes.low;
        estimate.highest = estimate.lowest;
    } else if (metric.kind == METRIC_LONGEST) {
        estimate.value = extremes.high;
        estimate.lowest = estimate.highest;
    } else if (metric_unit(metric.kind) == KILN_UNIT_RATIO && metric.kind != METRIC_STUCK) {
        estimate.bounded = true;
        estimate.interval = play_interval((uint64_t)total.part, (uint64_t)total.whole);
    } else if (sample.count > 1) {
        estimate.bounded = true;
        estimate.interval = interval_of_mean(metric, sample, total);
    }
    return estimate;
}

KilnUnit metric_unit(MetricKind kind) {
    return kind <= METRIC_LONGEST  ? KILN_UNIT_TIME
           : kind == METRIC_DEATHS ? KILN_UNIT_NONE
                                   : KILN_UNIT_RATIO;
}

const char *metric_name(KilnArena *arena, Metric metric, const KilnGame *game,
                        const KilnDocument *map) {
    if (metric.kind == METRIC_WINS) {
        return kiln_arena_print(arena, "wins from spawn %u", metric.spawn);
    }
    return kiln_arena_print(arena, "%s%s%s%s%s", metric.cause ? game->causes[metric.cause - 1] : "",
                            metric.cause ? " " : "", MetricKind_choices[metric.kind].name,
                            metric.block ? " by " : "",
                            metric.block ? map->nodes[metric.block - 1].id : "");
}

double metric_number(MetricKind kind, double value) {
    KilnUnit unit = metric_unit(kind);
    return unit == KILN_UNIT_TIME    ? value / KILN_TICK_RATE
           : unit == KILN_UNIT_RATIO ? 100 * value
                                     : value;
}

const char *metric_print(KilnArena *arena, MetricKind kind, double value) {
    return kiln_arena_print(arena, "%.5g%s", metric_number(kind, value),
                            kiln_unit_info(metric_unit(kind))->suffixes->text);
}
