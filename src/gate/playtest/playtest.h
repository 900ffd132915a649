// Playtest documents: who plays a map, and what must come of it. docs/playtests.md describes them.
#ifndef KILN_GATE_PLAYTEST_H
#define KILN_GATE_PLAYTEST_H

#include "gate/playtest/metrics.h"

#define PLAYTEST_KIND "playtest"

enum { PLAYTEST_LONGEST_PATH = 1024, PLAYTEST_MOST_ITEMS = 128 };

#define PLAYTEST_RULES(F, R) \
    F(R, 1, KilnPace, pace, "How soon events come.", .def = "normal") \
    F(R, 2, KilnBool, hazards, "With false, no block harms.", .def = "true") \
    F(R, 3, KilnBool, formulas, "With false, every formula gives its \"else\".", .def = "true") \
    F(R, 4, KilnBool, mirror, "Swaps left and right, if the map allows it.", .def = "false") \
    F(R, 5, KilnOptionalName, mode, "One of the game's modes. Its first if left out.")
KILN_RECORD(PlaytestRules, PLAYTEST_RULES);

#define PLAYTEST_EXTENT(F, R) \
    F(R, 1, KilnOptionalFix, min, "The least that it may be.", .unit = KILN_UNIT_LENGTH) \
    F(R, 2, KilnOptionalFix, max, "The most that it may be.", .unit = KILN_UNIT_LENGTH)
KILN_RECORD(PlaytestExtent, PLAYTEST_EXTENT);
KILN_OPTIONAL(OptionalExtent, PlaytestExtent);
KILN_OPTIONAL(OptionalSwitch, KilnBool);

#define PLAYTEST_TIME .min = "1t", .max = TAPE_LONGEST
#define PLAYTEST_ASSERTION(F, R) \
    F(R, 1, KilnOptionalTicks, at, "It must hold at this time.", PLAYTEST_TIME) \
    F(R, 2, KilnOptionalTicks, by, "It must have held by this time.", PLAYTEST_TIME) \
    F(R, 3, KilnOptionalTicks, until, "It must hold on every tick up to this.", PLAYTEST_TIME) \
    F(R, 4, KilnBool, always, "It must hold on every tick.", .def = "false") \
    F(R, 5, KilnWires, that, "Wires that must be on together.", .most = 16, .lone = true) \
    F(R, 6, KilnOptionalInt, player, "Whom \"alive\", \"x\" and \"y\" are about.", .min = "0", \
      .max = "7") \
    F(R, 7, OptionalSwitch, alive, "Whether the player is still in the round.") \
    F(R, 8, OptionalExtent, x, "How far right the player's feet are.") \
    F(R, 9, OptionalExtent, y, "How high the player's feet are.")
KILN_RECORD(PlaytestAssertion, PLAYTEST_ASSERTION);
KILN_LIST(PlaytestAssertions, PlaytestAssertion);

#define PLAYTEST_RANGE(F, R) \
    F(R, 1, MetricKind, metric, "What is measured, over all the runs.") \
    F(R, 2, KilnOptionalName, cause, "Only deaths of this one of the game's causes.", \
      .only = KILN_KIND(METRIC_DEATHS)) \
    F(R, 3, KilnText, block, "Only deaths that the block with this id dealt.", .most = 96, \
      .def = "", .only = KILN_KIND(METRIC_DEATHS)) \
    F(R, 4, KilnOptionalInt, spawn, "Only this spawn. Each that is used, if left out.", \
      .min = "0", .max = "63", .only = KILN_KIND(METRIC_WINS)) \
    F(R, 5, KilnOptionalQuantity, min, "The least that it may be.") \
    F(R, 6, KilnOptionalQuantity, max, "The most that it may be.")
KILN_RECORD(PlaytestRange, PLAYTEST_RANGE);
KILN_LIST(PlaytestRanges, PlaytestRange);
KILN_LIST(PlaytestPaths, KilnText);

// Beside "doc", "tape", "studio" and "$schema".
#define PLAYTEST_ROWS(F, R) \
    F(R, 1, KilnText, id, "A stable, dotted name such as \"eng.test.vault\".", .fewest = 1, \
      .most = 96) \
    F(R, 2, KilnInt, rev, "The author's revision.", .min = "1", .max = "1000000", .def = "1") \
    F(R, 3, KilnInt, engine, "The earliest engine version that can run it.", .min = "1", \
      .max = "1000000", .def = "1") \
    F(R, 4, KilnText, name, "What it shows, in a few words.", .most = 80, .def = "") \
    F(R, 5, KilnText, map, "The id of the map, or its file from the playtest's folder.", \
      .fewest = 1, .most = PLAYTEST_LONGEST_PATH) \
    F(R, 6, PlaytestPaths, with, "More files and folders in which to find what it needs.", \
      .most = PLAYTEST_LONGEST_PATH) \
    F(R, 7, KilnInt, seed, "The same seed gives the same runs.", .min = "0", .max = "99999999", \
      .def = "1") \
    F(R, 8, PlaytestRules, rules, "The room's switches.", .def = "{}") \
    F(R, 9, KilnInt, mashers, "Players who press at random, after the tape's.", .min = "0", \
      .max = "8", .def = "0") \
    F(R, 10, KilnInt, bots, "Bots, after those.", .min = "0", .max = "8", .def = "0") \
    F(R, 11, KilnOptionalTicks, length, "When a run ends, if its round has not.", PLAYTEST_TIME) \
    F(R, 12, KilnInt, runs, "How many rounds are played, each from the start.", .min = "1", \
      .max = "10000", .def = "1") \
    F##_AS(R, 13, PlaytestAssertions, assertions, "assert", "What must hold in every run.", \
           .most = PLAYTEST_MOST_ITEMS) \
        F(R, 14, KilnWires, require, "Events or other wires that some run must turn on.", \
          .most = PLAYTEST_MOST_ITEMS, .lone = true) \
            F(R, 15, KilnWires, forbid, "Those that no run may.", .most = PLAYTEST_MOST_ITEMS, \
              .lone = true) F(R, 16, PlaytestRanges, metrics, "The range that each must be in.", \
                              .most = PLAYTEST_MOST_ITEMS)
KILN_RECORD(PlaytestRows, PLAYTEST_ROWS);

// A metric's range, in the metric's own terms.
typedef struct Bound {
    Metric metric;
    bool each_spawn;
    Interval range;
} Bound;

// It lives in the arena of the diagnostics that it was read with, and must not be moved.
typedef struct Playtest {
    const Source *source;
    PlaytestRows rows;
    const char *tape_file; // As it is written. The caller reads it into the scenario.
    Scenario scenario;
    Bound *bounds; // For each of the rows' metrics.
} Playtest;

// Reports all that is wrong with it, as far as that can be told without its map.
bool playtest_read(Playtest *playtest, const Source *source, const KilnGame *game,
                   Diagnostics *diagnostics);

// Finds what it names in its map, and finishes the scenario. Reports all that is wrong.
bool playtest_bind(Playtest *playtest, const KilnScene *scene, const KilnGame *game,
                   Diagnostics *diagnostics);

bool playtest_measures(const Playtest *playtest, MetricKind kind);

// One expectation that was not met.
typedef struct Failure {
    const char *code, *path;
    const char *expected, *found;
    uint32_t run; // The first that shows it, or the one that was furthest out.
    KilnTicks tick;
    const char *message; // All of that, as a diagnostic's.
    const char *hint;    // Where playing one run again would not explain it. Or NULL.
} Failure;

typedef struct Reading {
    const char *name;
    MetricKind kind;
    Estimate estimate;
} Reading;

typedef struct Judgement {
    Failure *failures;
    Reading *readings;
    size_t failure_count, reading_count;
    uint32_t checked, skipped; // Skipped are those that are about more runs than were played.
} Judgement;

// The sample is of the playtest's scenario. The arena is a tool's.
Judgement playtest_judge(const Playtest *playtest, const KilnGame *game, const KilnDocument *map,
                         Sample sample, KilnArena *arena);

json_t *playtest_schema(const KilnGame *game, KilnArena *arena);

// As format_document does for the other kinds.
const char *playtest_format(json_t *document, KilnArena *arena);

#endif
