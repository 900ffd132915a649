// Reads a playtest, and checks all that needs no map.
#include "document/unit.h"
#include "document/value.h"
#include "gate/playtest/checker.h"

#include <math.h>

static void check_envelope(Checker *checker) {
    const PlaytestRows *rows = &checker->playtest->rows;
    if (*rows->id && !kiln_is_name(rows->id, true)) {
        checker_refuse(checker, KILN_PLACE(rows->id), "bad-name", "this is not a valid document id",
                       "Use ASCII letters, digits, \"-\" and \"_\" in parts joined by dots.");
    }
    json_t *studio = json_object_get(checker->home.root, "studio");
    json_t *schema = json_object_get(checker->home.root, "$schema");
    if (studio && !json_is_object(studio)) {
        reader_report_type(&checker->reader, &(Path){NULL, "studio"}, studio, "an object");
    }
    if (schema && !json_is_string(schema)) {
        reader_report_type(&checker->reader, &(Path){NULL, "$schema"}, schema, "a string");
    }
}

// What a later version means by its keys cannot be guessed, so nothing more is said of it.
static bool check_version(Checker *checker) {
    const json_t *engine = json_object_get(checker->home.root, "engine");
    if (json_number_value(engine) <= KILN_ENGINE_API) {
        return true;
    }
    const char *message =
        kiln_arena_print(checker->arena, "it needs engine %s, and this is engine %d",
                         json_excerpt(checker->arena, engine), KILN_ENGINE_API);
    return reader_report(
        &checker->reader, &(Path){NULL, "engine"}, engine,
        (Diagnostic){.code = "too-new", .message = message, .hint = "Update Kiln."});
}

static void read_tape(Checker *checker, const KilnGame *game) {
    Playtest *playtest = checker->playtest;
    json_t *tape = json_object_get(checker->home.root, "tape");
    if (json_string_length(tape) > 0) {
        playtest->tape_file = kiln_arena_print(checker->arena, "%s", json_string_value(tape));
    } else if (json_is_object(tape)) {
        tape_read_within(&playtest->scenario.tape, playtest->source, tape, "/tape", game,
                         checker->reader.diagnostics);
    } else if (tape) {
        reader_report_type(&checker->reader, &(Path){NULL, "tape"}, tape,
                           "the name of a file, or an object with \"inputs\"");
    }
}

static void check_time(Checker *checker, const KilnOptionalTicks *time) {
    const KilnOptionalTicks *length = &checker->playtest->rows.length;
    if (time->given && length->given && time->value > length->value) {
        const char *message =
            kiln_arena_print(checker->arena, "a run ends at %s, before this time",
                             kiln_unit_print(checker->arena, KILN_UNIT_TIME, length->value));
        checker_refuse(checker, KILN_PLACE(time->value), "out-of-range", message,
                       "Make it earlier, or raise \"length\".");
    }
}

static void check_limits(Checker *checker, KilnPlace place, bool limited, bool backwards) {
    if (!limited) {
        checker_refuse(checker, place, "no-effect", "nothing could be outside this range",
                       "Give a \"min\" or a \"max\" that leaves something out.");
    } else if (backwards) {
        checker_refuse(checker, place, "out-of-range", "\"min\" is more than \"max\"",
                       "Swap them.");
    }
}

static void check_extent(Checker *checker, const OptionalExtent *given) {
    const PlaytestExtent *extent = &given->value;
    if (given->given) {
        check_limits(checker, KILN_PLACE(*extent), extent->min.given || extent->max.given,
                     extent->min.given && extent->max.given &&
                         extent->min.value > extent->max.value);
    }
}

static void check_assertion(Checker *checker, const PlaytestAssertion *assertion) {
    KilnPlace place = KILN_PLACE(*assertion);
    bool placed = assertion->x.given || assertion->y.given;
    bool personal = placed || assertion->alive.given;
    if (assertion->at.given + assertion->by.given + assertion->until.given + assertion->always >
        1) {
        checker_refuse(checker, place, "conflict",
                       "only one of \"at\", \"by\", \"until\" and \"always\" can say when",
                       "Write an assertion for each. With none, it is about the end of the run.");
    }
    if (!personal && assertion->that.count == 0) {
        checker_refuse(checker, place, "no-effect", "this asserts nothing",
                       "Add \"that\": a wire, or \"player\" with \"alive\", \"x\" or \"y\".");
    } else if (personal && !assertion->player.given) {
        checker_refuse(checker, place, "missing-key", "this assertion needs \"player\"",
                       "Add \"player\": a number from 0.");
    } else if (!personal && assertion->player.given) {
        checker_refuse(checker, KILN_PLACE(assertion->player.value), "no-effect",
                       "nothing is asserted of this player", "Add \"alive\", \"x\" or \"y\".");
    } else if (placed && assertion->alive.given && !assertion->alive.value) {
        checker_refuse(checker, KILN_PLACE(assertion->alive.value), "conflict",
                       "a player who is out has no place", "Remove \"x\" and \"y\".");
    }
    check_time(checker, &assertion->at);
    check_time(checker, &assertion->by);
    check_time(checker, &assertion->until);
    check_extent(checker, &assertion->x);
    check_extent(checker, &assertion->y);
}

// Leaves the limit as it is when none is given. Returns whether it suits the metric.
static bool read_limit(Checker *checker, MetricKind kind, const KilnOptionalQuantity *given,
                       double *limit) {
    const KilnQuantity *quantity = &given->value;
    KilnUnit unit = metric_unit(kind);
    if (!given->given) {
        return true;
    }
    bool timed = unit == KILN_UNIT_TIME;
    *limit = timed ? quantity->value
                   : kiln_unit_to_steps(KILN_UNIT_RATIO, quantity->value) /
                         (double)kiln_unit_info(KILN_UNIT_RATIO)->steps_per_one;
    bool suits = !quantity->label && quantity->unit == (timed ? unit : KILN_UNIT_RATIO);
    if (suits && *limit >= 0 && (unit != KILN_UNIT_RATIO || *limit <= 1)) {
        return true;
    }
    const char *wanted = timed                     ? "a time, such as \"30s\""
                         : unit == KILN_UNIT_RATIO ? "a share from \"0%\" to \"100%\""
                                                   : "a number from 0, such as 0.5";
    checker_refuse(checker, KILN_PLACE(*quantity), suits ? "out-of-range" : "wrong-unit",
                   kiln_arena_print(checker->arena, "a limit on %s must be %s",
                                    MetricKind_choices[kind].name, wanted),
                   MetricKind_choices[kind].doc);
    return false;
}

static double most_possible(const Checker *checker, MetricKind kind) {
    const PlaytestRows *rows = &checker->playtest->rows;
    if (metric_unit(kind) == KILN_UNIT_TIME && rows->length.given) {
        return rows->length.value;
    }
    return metric_unit(kind) == KILN_UNIT_RATIO ? 1 : INFINITY;
}

static Bound read_range(Checker *checker, const PlaytestRange *range, const KilnGame *game) {
    Bound bound = {{range->metric, .spawn = (uint32_t)range->spawn.value},
                   range->metric == METRIC_WINS && !range->spawn.given,
                   {0, INFINITY}};
    bool sound = read_limit(checker, range->metric, &range->min, &bound.range.low);
    if (read_limit(checker, range->metric, &range->max, &bound.range.high) && sound) {
        bool limited =
            bound.range.low > 0 || bound.range.high < most_possible(checker, range->metric);
        check_limits(checker, KILN_PLACE(*range), limited, bound.range.low > bound.range.high);
    }
    if (range->cause.given) {
        bound.metric.cause = (uint32_t)(1 + checker_choose(checker, &range->cause.value, "cause",
                                                           game->causes, game->cause_count));
    }
    if (range->metric == METRIC_STUCK && checker->playtest->rows.bots == 0) {
        checker_refuse(checker, KILN_PLACE(range->metric), "no-effect",
                       "only bots are counted as stuck, and none play", "Add \"bots\".");
    }
    return bound;
}

static void check_expectations(Checker *checker, const KilnGame *game) {
    Playtest *playtest = checker->playtest;
    const PlaytestRows *rows = &playtest->rows;
    if (rows->assertions.count + rows->require.count + rows->forbid.count + rows->metrics.count ==
        0) {
        checker_refuse(checker, (KilnPlace){0}, "asserts-nothing",
                       "this playtest asserts nothing, so it could never fail",
                       "Add to \"assert\", \"require\", \"forbid\" or \"metrics\".");
    }
    for (uint32_t i = 0; i < rows->assertions.count; i++) {
        check_assertion(checker, &rows->assertions.items[i]);
    }
    playtest->bounds = KILN_NEW(checker->arena, Bound, rows->metrics.count);
    for (uint32_t i = 0; i < rows->metrics.count; i++) {
        playtest->bounds[i] = read_range(checker, &rows->metrics.items[i], game);
    }
}

static void plan_match(Checker *checker, const KilnGame *game) {
    const PlaytestRows *rows = &checker->playtest->rows;
    const PlaytestRules *rules = &rows->rules;
    Scenario *scenario = &checker->playtest->scenario;
    scenario->match.seed = (uint64_t)rows->seed;
    scenario->match.rules = (KilnRules){rules->pace, !rules->hazards, !rules->formulas};
    if (rules->mode.given) {
        scenario->match.mode = (uint32_t)checker_choose(checker, &rules->mode.value, "mode",
                                                        game->modes, game->mode_count);
    }
    scenario->mashers = (uint32_t)rows->mashers;
    scenario->length = rows->length.given ? rows->length.value : SCENARIO_LONGEST;
    scenario->runs = (uint32_t)rows->runs;
}

bool playtest_read(Playtest *playtest, const Source *source, const KilnGame *game,
                   Diagnostics *diagnostics) {
    static const char *const others[] = {"doc", "tape", "studio", "$schema", NULL};
    static const char *const kinds[] = {PLAYTEST_KIND, NULL};
    *playtest = (Playtest){source};
    Checker checker;
    if (checker_open(&checker, playtest, NULL, diagnostics) && check_version(&checker)) {
        json_t *root = checker.home.root;
        reader_read_choice(&checker.reader, &(Path){NULL, "doc"}, json_object_get(root, "doc"),
                           kinds, "unknown-kind", "kind of document");
        reader_read_record(&checker.reader, NULL, root, &PlaytestRows_type, &playtest->rows,
                           "a playtest", others);
        kiln_record_walk(&PlaytestRows_type, &playtest->rows, kiln_validate_value,
                         &checker.validator);

        // The rules between values would only repeat what is wrong with one of them.
        if (diagnostics->errors == checker.errors_before) {
            check_expectations(&checker, game);
            plan_match(&checker, game);
        }
        check_envelope(&checker);
        read_tape(&checker, game);
    }
    return checker_close(&checker);
}

bool playtest_measures(const Playtest *playtest, MetricKind kind) {
    for (uint32_t i = 0; i < playtest->rows.metrics.count; i++) {
        if (playtest->bounds[i].metric.kind == kind) {
            return true;
        }
    }
    return false;
}
