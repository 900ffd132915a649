// Races, and reports on them as a table and as JSON.
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct Result {
    KilnArena arena;
    const char *our_name, *peer_name;
    double our_ms, peer_ms;
    json_t *figures;
    const char *notes; // The figures, for the table.
    bool missed;
};

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static bool time_once(Contender contender, double *ms) {
    double start = now_ms();
    bool done = contender.run(contender.context);
    *ms = now_ms() - start;
    return done;
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median(double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

void bench_record(Result *result, const char *ours, double our_ms, const char *peer,
                  double peer_ms) {
    result->our_name = kiln_arena_print(&result->arena, "%s", ours);
    result->peer_name = kiln_arena_print(&result->arena, "%s", peer);
    result->our_ms = our_ms;
    result->peer_ms = peer_ms;
}

bool bench_race(Result *result, Contender ours, Contender peer, int rounds) {
    double *our_times = KILN_NEW(&result->arena, double, (size_t)rounds);
    double *peer_times = KILN_NEW(&result->arena, double, (size_t)rounds);
    if (!our_times || !peer_times || !ours.run(ours.context) || !peer.run(peer.context)) {
        return false;
    }
    for (int round = 0; round < rounds; round++) {
        if (!time_once(ours, &our_times[round]) || !time_once(peer, &peer_times[round])) {
            return false;
        }
    }
    bench_record(result, ours.name, median(our_times, rounds), peer.name,
                 median(peer_times, rounds));
    return true;
}

bool bench_time(Result *result, Contender contender, int rounds, double *ms) {
    double *times = KILN_NEW(&result->arena, double, (size_t)rounds);
    bool done = times && contender.run(contender.context);
    for (int round = 0; done && round < rounds; round++) {
        done = time_once(contender, &times[round]);
    }
    *ms = done ? median(times, rounds) : 0;
    return done;
}

void bench_require(Result *result, const char *name, double value, Bound bound, double limit) {
    result->missed |= !(bound == AT_LEAST ? value >= limit : value <= limit);
    result->notes = kiln_arena_print(&result->arena, "%s; %s %.4g (%s %g)", result->notes, name,
                                     value, bound == AT_LEAST ? ">=" : "<=", limit);
    json_object_set_new(result->figures, name, json_real(value));
}

void bench_note(Result *result, const char *name, double value) {
    result->notes = kiln_arena_print(&result->arena, "%s; %s %.4g", result->notes, name, value);
    json_object_set_new(result->figures, name, json_real(value));
}

bool bench_note_time(Result *result, Contender contender, int rounds) {
    double ms = 0;
    bool done = bench_time(result, contender, rounds, &ms);
    if (done) {
        bench_note(result, contender.name, ms);
    }
    return done;
}

void bench_print_heading(void) {
    printf("%-10s %10s %10s %8s %8s  %-7s %s\n", "row", "ours, ms", "peer, ms", "ratio", "target",
           "verdict", "notes");
}

static bool report_alone(const Row *row, const Result *result, json_t *report) {
    printf("%-10s %10s %10s %8s %8s  %-7s no peer%s\n", row->key, "", "", "", "",
           result->missed ? "MISSED" : "met", result->notes);
    fflush(stdout);
    json_t *entry = json_pack("{sb}", "met", !result->missed);
    return json_object_set_new(report, row->key, entry) == 0 &&
           json_object_update(entry, result->figures) == 0;
}

static bool report_row(const Row *row, Result *result, json_t *report) {
    if (!result->peer_name) {
        return report_alone(row, result, report);
    }
    double ratio = result->peer_ms / result->our_ms;
    bool met = ratio >= row->target && !result->missed;
    bool aimed = row->target > 0;
    const char *target = aimed ? kiln_arena_print(&result->arena, "%.2fx", row->target) : "none";
    const char *verdict = met ? "met" : "MISSED";
    printf("%-10s %10.4g %10.4g %7.2fx %8s  %-7s %s against %s%s\n", row->key, result->our_ms,
           result->peer_ms, ratio, target, aimed ? verdict : "", result->our_name,
           result->peer_name, result->notes);
    fflush(stdout);

    json_t *entry = json_pack("{sf sf sb ss sf ss sf}", "ratio", ratio, "target", row->target,
                              "met", met, "ours", result->our_name, "ours_ms", result->our_ms,
                              "peer", result->peer_name, "peer_ms", result->peer_ms);
    return json_object_set_new(report, row->key, entry) == 0 &&
           json_object_update(entry, result->figures) == 0;
}

bool bench_run(const Row *row, json_t *report) {
    Result result = {.figures = json_object(), .notes = ""};
    bool done = row->measure(&result) && report_row(row, &result, report);
    json_decref(result.figures);
    kiln_arena_release(&result.arena);
    return done;
}
