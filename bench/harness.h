// Times Kiln beside a peer. A machine's speed drifts, so the two take turns and only ratios count.
#ifndef KILN_BENCH_HARNESS_H
#define KILN_BENCH_HARNESS_H

#include "kiln/core.h"

#include <jansson.h>

// One side of a race. `run` does the work once, and returns false if it could not.
typedef struct Contender {
    const char *name;
    bool (*run)(void *context);
    void *context;
} Contender;

typedef enum Bound { AT_LEAST, AT_MOST } Bound;

// What a row has found so far.
typedef struct Result Result;

typedef struct Row {
    const char *key;
    double target;                   // Times faster than the peer, or 0 for none.
    bool (*measure)(Result *result); // Races at most once. False if it could not.
} Row;

// Runs each side once to warm it, then both in turn `rounds` times, and keeps the medians.
bool bench_race(Result *result, Contender ours, Contender peer, int rounds);

// Records a race that something else has timed.
void bench_record(Result *result, const char *ours, double our_ms, const char *peer,
                  double peer_ms);

// Adds a figure that has no limit.
void bench_note(Result *result, const char *name, double value);

// The median time of some work that has no peer, after one run to warm it.
bool bench_time(Result *result, Contender contender, int rounds, double *ms);

// Adds a figure other than speed, which the row must also keep within a limit.
void bench_require(Result *result, const char *name, double value, Bound bound, double limit);

// Adds the median time of some other work, in milliseconds, as a figure of the contender's name.
bool bench_note_time(Result *result, Contender contender, int rounds);

void bench_print_heading(void);

// Measures a row, prints it, and adds it to `report` under its key. A missed target is a finding,
// not a failure: false means that the row could not be measured.
bool bench_run(const Row *row, json_t *report);

#endif
