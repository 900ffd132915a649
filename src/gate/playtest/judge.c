// Says which of a playtest's expectations its runs did not meet.
#include "document/signals.h"
#include "document/unit.h"
#include "gate/playtest/playtest.h"

#include <math.h>

typedef struct Judge {
    const Playtest *playtest;
    const KilnGame *game;
    const KilnDocument *map;
    Sample sample;
    KilnArena *arena;
    Judgement judgement;
} Judge;

static const char *time_text(const Judge *judge, KilnTicks ticks) {
    return kiln_unit_print(judge->arena, KILN_UNIT_TIME, ticks);
}

// `where` says which run shows it.
static void add_failure(Judge *judge, Failure failure, const char *where) {
    Judgement *judgement = &judge->judgement;
    failure.message = kiln_arena_print(judge->arena, "expected %s, but %s %s", failure.expected,
                                       failure.found, where);
    judgement->failures = kiln_arena_grow(judge->arena, judgement->failures,
                                          judgement->failure_count, sizeof failure);
    judgement->failures[judgement->failure_count++] = failure;
}

static const char *describe_signal(const Judge *judge, const KilnSignal *signal, int32_t value) {
    const char *text = kiln_arena_print(judge->arena, "%d", value);
    if (signal->type == KILN_SIGNAL_FLAG || signal->type == KILN_SIGNAL_EVENT) {
        text = value ? "on" : "off";
    } else if (signal->type == KILN_SIGNAL_TIME) {
        text = time_text(judge, value);
    } else if ((uint32_t)value < signal->label_count) {
        text = signal->labels[value];
    }
    return kiln_arena_print(judge->arena, "%s was %s", kiln_signal_name(judge->arena, signal),
                            text);
}

static const char *describe_found(const Judge *judge, const Claim *claim, const Verdict *verdict) {
    const Condition *condition = &claim->conditions[verdict->condition];
    if (claim->timing == TIMING_AT && verdict->tick < claim->tick) {
        return "the round had ended";
    }
    if (condition->kind == CONDITION_WIRE) {
        return describe_signal(judge, &judge->map->signals[condition->wire.slot], verdict->found);
    }
    if (condition->kind == CONDITION_ALIVE || verdict->absent) {
        return kiln_arena_print(judge->arena, "player %u was %s", condition->player,
                                verdict->found && !verdict->absent ? "alive" : "out");
    }
    KilnFix place = kiln_unit_from_steps(KILN_UNIT_LENGTH, verdict->found);
    return kiln_arena_print(judge->arena, "%s was %s", condition->kind == CONDITION_X ? "x" : "y",
                            kiln_unit_print(judge->arena, KILN_UNIT_LENGTH, place));
}

static const char *describe_expected(const Judge *judge, const Claim *claim) {
    static const char *const timings[] = {
        [TIMING_END] = "at the end", [TIMING_AT] = "at ",          [TIMING_ALWAYS] = "until ",
        [TIMING_BY] = "by ",         [TIMING_NEVER] = "in no run", [TIMING_ONCE] = "in some run"};
    const char *text = claim->conditions[0].text;
    for (uint32_t i = 1; i < claim->count; i++) {
        text = kiln_arena_print(judge->arena, "%s and %s", text, claim->conditions[i].text);
    }
    bool always = claim->timing == TIMING_ALWAYS && claim->tick == 0;
    return kiln_arena_print(judge->arena, "%s %s%s", text,
                            always ? "on every tick" : timings[claim->timing],
                            claim->tick ? time_text(judge, claim->tick) : "");
}

static bool is_whole(const Judge *judge) {
    return judge->sample.count == (uint32_t)judge->playtest->rows.runs;
}

static void judge_claim(Judge *judge, uint32_t index) {
    const Scenario *scenario = &judge->playtest->scenario;
    const Claim *claim = &scenario->claims[index];
    bool once = claim->timing == TIMING_ONCE;
    if (once && !is_whole(judge)) {
        judge->judgement.skipped++;
        return;
    }
    judge->judgement.checked++;
    uint32_t misses = 0;
    uint32_t first = 0;
    for (uint32_t run = judge->sample.count; run-- > 0;) {
        if (!judge->sample.runs[run].verdicts[index].met) {
            misses++;
            first = run;
        }
    }
    if (once ? misses < judge->sample.count : misses == 0) {
        return;
    }
    const Verdict *verdict = &judge->sample.runs[first].verdicts[index];
    Failure failure = {
        .code = once                            ? "event-missed"
                : claim->timing == TIMING_NEVER ? "event-forbidden"
                                                : "assertion-failed",
        .path = claim->conditions[verdict->condition].path,
        .expected = describe_expected(judge, claim),
        .found = describe_found(judge, claim, verdict),
        .run = scenario->first_run + first,
        .tick = verdict->tick,
    };
    const char *where = kiln_arena_print(judge->arena, "at tick %d (%s) of run %u", failure.tick,
                                         time_text(judge, failure.tick), failure.run);
    if (once || claim->timing == TIMING_BY) {
        failure.found = kiln_arena_print(judge->arena, "it had not held, and %s", failure.found);
    }
    if (judge->sample.count > 1) {
        where = kiln_arena_print(judge->arena, "%s; it fails in %u of %u runs", where, misses,
                                 judge->sample.count);
    }
    add_failure(judge, failure, where);
}

static const char *describe_range(const Judge *judge, const Bound *bound) {
    const char *low = metric_print(judge->arena, bound->metric.kind, bound->range.low);
    const char *high = metric_print(judge->arena, bound->metric.kind, bound->range.high);
    if (bound->range.low == bound->range.high) {
        return low;
    }
    return isinf(bound->range.high) ? kiln_arena_print(judge->arena, "at least %s", low)
           : bound->range.low == 0  ? kiln_arena_print(judge->arena, "at most %s", high)
                                    : kiln_arena_print(judge->arena, "%s to %s", low, high);
}

static void judge_metric(Judge *judge, const Bound *bound, Metric metric, const char *path) {
    KilnArena *arena = judge->arena;
    Judgement *judgement = &judge->judgement;
    Estimate estimate = metric_estimate(metric, judge->sample);
    if (!estimate.known && bound->each_spawn) {
        return;
    }
    Reading reading = {metric_name(arena, metric, judge->game, judge->map), metric.kind, estimate};
    judgement->readings =
        kiln_arena_grow(arena, judgement->readings, judgement->reading_count, sizeof reading);
    judgement->readings[judgement->reading_count++] = reading;
    if (estimate.known && estimate.value >= bound->range.low &&
        estimate.value <= bound->range.high) {
        return;
    }
    uint32_t run = estimate.value > bound->range.high ? estimate.highest : estimate.lowest;
    Failure failure = {
        "metric-out-of-range",
        path,
        kiln_arena_print(arena, "%s to be %s", reading.name, describe_range(judge, bound)),
        estimate.known
            ? kiln_arena_print(arena, "found %s", metric_print(arena, metric.kind, estimate.value))
            : "found nothing to measure",
        run,
        judge->sample.runs[run].ticks};
    const char *where = kiln_arena_print(arena, "over %u run%s", judge->sample.count,
                                         judge->sample.count == 1 ? "" : "s");
    if (metric.kind == METRIC_WINS) {
        failure.hint =
            "`kiln play` on the map shows which spawns are armed first, and which are out first.";
    } else if (estimate.known && metric.kind != METRIC_COVERAGE && judge->sample.count > 1) {
        where =
            kiln_arena_print(arena, "%s; none is further out than run %u, which ends at tick %d",
                             where, run, failure.tick);
    }
    add_failure(judge, failure, where);
}

static void judge_bound(Judge *judge, uint32_t index) {
    const Bound *bound = &judge->playtest->bounds[index];
    if (!is_whole(judge)) {
        judge->judgement.skipped++;
        return;
    }
    judge->judgement.checked++;
    const char *path = kiln_arena_print(judge->arena, "/metrics/%u", index);
    Metric metric = bound->metric;
    do {
        judge_metric(judge, bound, metric, path);
    } while (bound->each_spawn && ++metric.spawn < PLAY_MAX_SPAWNS);
}

Judgement playtest_judge(const Playtest *playtest, const KilnGame *game, const KilnDocument *map,
                         Sample sample, KilnArena *arena) {
    Judge judge = {playtest, game, map, sample, arena};
    for (uint32_t i = 0; i < playtest->scenario.claim_count; i++) {
        judge_claim(&judge, i);
    }
    for (uint32_t i = 0; i < playtest->rows.metrics.count; i++) {
        judge_bound(&judge, i);
    }
    return judge.judgement;
}
