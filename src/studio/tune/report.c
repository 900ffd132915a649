// A sweep's metrics, as a result and as tables.
#include "studio/tune/tune.h"

#include <inttypes.h>

enum { COLUMN_WIDTH = 23, COLUMNS = 4 };

static void add_series(Sweep *sweep, Metric metric) {
    Call *call = sweep->call;
    Series series = {metric};
    bool known = false;
    for (uint32_t i = 0; i < sweep->count; i++) {
        series.estimates[i] = metric_estimate(metric, sweep->samples[i]);
        series.total += series.estimates[i].value;
        known |= series.estimates[i].known;
    }
    if (known && (series.total > 0 || (!metric.cause && !metric.block))) {
        series.name = metric_name(call->arena, metric, call->game, sweep->content.scene->document);
        sweep->series =
            kiln_arena_grow(call->arena, sweep->series, sweep->series_count, sizeof series);
        sweep->series[sweep->series_count++] = series;
    }
}

static void gather_series(Sweep *sweep) {
    const KilnGame *game = sweep->call->game;
    const KilnDocument *map = sweep->content.scene->document;
    add_series(sweep, (Metric){METRIC_LENGTH});
    add_series(sweep, (Metric){METRIC_TIMEOUTS});
    add_series(sweep, (Metric){METRIC_DRAWS});
    add_series(sweep, (Metric){METRIC_STUCK});
    for (uint32_t spawn = 0; spawn < PLAY_MAX_SPAWNS; spawn++) {
        add_series(sweep, (Metric){METRIC_WINS, .spawn = spawn});
    }
    if (game->survey) {
        add_series(sweep, (Metric){METRIC_COVERAGE});
    }
    for (uint32_t i = 0; i < map->node_count; i++) {
        add_series(sweep, (Metric){METRIC_DEATHS, .block = i + 1});
    }
    for (uint32_t i = 0; i < game->cause_count; i++) {
        add_series(sweep, (Metric){METRIC_DEATHS, .cause = i + 1});
    }
}

static json_t *list_steps(const Sweep *sweep) {
    json_t *steps = json_array();
    for (uint32_t i = 0; i < sweep->count; i++) {
        json_t *metrics = json_object();
        for (size_t j = 0; j < sweep->series_count; j++) {
            json_object_set_new(metrics, sweep->series[j].name,
                                estimate_json(sweep->series[j].estimates[i]));
        }
        json_array_append_new(
            steps, json_pack("{so so so}", "value",
                             knob_json(&sweep->knob, sweep->values[i], sweep->call->arena), "hash",
                             json_sprintf("%016" PRIx64, sample_hash(sweep->samples[i])), "metrics",
                             metrics));
    }
    return steps;
}

static const char *print_cell(KilnArena *arena, MetricKind kind, const Estimate *estimate) {
    KilnUnit unit = metric_unit(kind);
    int places = unit == KILN_UNIT_NONE ? 2 : kind == METRIC_WINS ? 0 : 1;
    const char *value =
        kiln_arena_print(arena, "%.*f%s", places, metric_number(kind, estimate->value),
                         kiln_unit_info(unit)->suffixes->text);
    if (!estimate->bounded) {
        return estimate->known ? value : "-";
    }
    return kiln_arena_print(arena, "%s (%.*f-%.*f)", value, places,
                            metric_number(kind, estimate->interval.low), places,
                            metric_number(kind, estimate->interval.high));
}

static void print_table(const Sweep *sweep, const Series *first, const Series *end) {
    Call *call = sweep->call;
    const Knob *knob = &sweep->knob;
    fprintf(call->text, "\n  %-10s", "value");
    for (const Series *series = first; series < end; series++) {
        fprintf(call->text, " %-*s", series + 1 < end ? COLUMN_WIDTH - 1 : 0, series->name);
    }
    for (uint32_t i = 0; i < sweep->count; i++) {
        fprintf(call->text, "\n%c %-10s",
                knob->settled && knob->present == sweep->values[i] ? '*' : ' ',
                knob_print(knob, sweep->values[i], call->arena));
        for (const Series *series = first; series < end; series++) {
            fprintf(call->text, " %-*s", series + 1 < end ? COLUMN_WIDTH - 1 : 0,
                    print_cell(call->arena, series->metric.kind, &series->estimates[i]));
        }
    }
    fputc('\n', call->text);
}

static void warn_if_idle(const Sweep *sweep) {
    for (uint32_t i = 1; i < sweep->count; i++) {
        if (sample_hash(sweep->samples[i]) != sample_hash(sweep->samples[0])) {
            return;
        }
    }
    diagnostics_add(sweep->call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "no-effect", sweep->content.file,
                                 .message = "every round ended the same way at every value",
                                 .hint = "Bots may never meet it, or rounds may end before it "
                                         "matters. Try a wider range, or more rounds."});
}

void sweep_report(Sweep *sweep) {
    Call *call = sweep->call;
    const Knob *knob = &sweep->knob;
    gather_series(sweep);
    warn_if_idle(sweep);
    call_set(call, "param", json_text(call->arena, knob->name));
    call_set(call, "unit", json_string(knob_suffix(knob)));
    call_set(call, "present",
             knob->settled ? knob_json(knob, knob->present, call->arena) : json_null());
    call_set(call, "rounds", json_integer(sweep->scenario.runs));
    call_set(call, "steps", list_steps(sweep));

    fprintf(call->text,
            "%s is %s now. Each value had the same %u rounds of %u bots, with the seed %" PRIu64
            ".\nIn brackets are 95%% intervals. Deaths are for each round.\n",
            knob->name,
            knob->settled ? knob_print(knob, knob->present, call->arena) : "not one constant",
            sweep->scenario.runs, sweep->scenario.match.players, sweep->scenario.match.seed);
    for (size_t first = 0; first < sweep->series_count; first += COLUMNS) {
        size_t end = first + COLUMNS < sweep->series_count ? first + COLUMNS : sweep->series_count;
        print_table(sweep, sweep->series + first, sweep->series + end);
    }
}
