// Whole processes: `kiln preview` against Cairo and libpng, `kiln validate` against ajv,
// `kiln play` on two threads against itself on one, `kiln gate` against its limits, and
// `kiln registry` against nginx.
#include "frame.h"
#include "harness.h"

#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 21, PLAY_ROUNDS = 7, FAST_GATE_ROUNDS = 5, FULL_GATE_ROUNDS = 1 };

extern char **environ;

static bool run_into(char *const *arguments, const char *output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC,
                                     S_IRUSR | S_IWUSR);
    pid_t process = 0;
    int status = 0;
    bool started = posix_spawnp(&process, arguments[0], &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started && waitpid(process, &status, 0) == process && status == 0;
}

// The context is the program's arguments.
static bool run_process(void *context) {
    return run_into(context, "/dev/null");
}

static bool measure_preview(Result *result) {
    char map[] = WORK_FOLDER "/demo.json";
    char picture[] = WORK_FOLDER "/demo.png";
    char *preview[] = {KILN_PROGRAM, "preview", map, "--at", "2s", "-o", picture, NULL};
    Frame frame;
    Contender ours = {"the process, on the demo map", run_process, preview};
    Contender peer = {"the png row's peer", frame_encode_with_cairo, &frame};
    bool done = frame_create(&frame) && bench_race(result, ours, peer, ROUNDS);
    frame_release(&frame);
    return done;
}

const Row preview_row = {"preview", .target = 3, measure_preview};

static bool measure_validate(Result *result) {
    char document[] = WORK_FOLDER "/large.json";
    char script[] = WORK_FOLDER "/ajv.cjs";
    char *validate[] = {KILN_PROGRAM, "validate", document, NULL};
    char *ajv[] = {"node", script, document, NULL};
    Contender ours = {"the process, on 30 KB", run_process, validate};
    Contender peer = {"Node and ajv, precompiled", run_process, ajv};
    return bench_race(result, ours, peer, ROUNDS);
}

const Row validate_row = {"validate", .target = 25, measure_validate};

typedef struct Play {
    char *threads;
    const char *output;
} Play;

static bool run_play(void *context) {
    const Play *play = context;
    char map[] = WORK_FOLDER "/demo.json";
    char *arguments[] = {KILN_PROGRAM, "play", map,         "--rounds",    "1000",
                         "--seed",     "1",    "--threads", play->threads, NULL};
    return run_into(arguments, play->output);
}

static bool have_one_hash(const Play *a, const Play *b) {
    json_t *first = json_load_file(a->output, 0, NULL);
    json_t *second = json_load_file(b->output, 0, NULL);
    bool same = json_equal(json_object_get(first, "hash"), json_object_get(second, "hash"));
    json_decref(first);
    json_decref(second);
    return same;
}

static bool measure_threads(Result *result) {
    Play two = {"2", WORK_FOLDER "/two.json"};
    Play one = {"1", WORK_FOLDER "/one.json"};
    Contender ours = {"the process, 1,000 rounds on two threads", run_play, &two};
    Contender peer = {"itself on one", run_play, &one};
    return bench_race(result, ours, peer, PLAY_ROUNDS) && have_one_hash(&two, &one);
}

const Row threads_row = {"threads", .target = 1.8, measure_threads};

// Each map template's seconds are a figure of its own. `depth` is an option, or NULL.
static bool measure_gate(Result *result, char *depth, int rounds, double limit) {
    glob_t templates;
    bool done = glob("content/templates/map/*.json", 0, NULL, &templates) == 0;
    for (size_t i = 0; done && i < templates.gl_pathc; i++) {
        char *file = templates.gl_pathv[i];
        char *gate[] = {KILN_PROGRAM, "gate", file, "--threads", "2", "--no-cache", depth, NULL};
        double ms = 0;
        done = bench_time(result, (Contender){file, run_process, gate}, rounds, &ms);
        bench_require(result, strrchr(file, '/') + 1, ms / 1000, AT_MOST, limit);
    }
    globfree(&templates);
    return done;
}

static bool measure_fast_gate(Result *result) {
    return measure_gate(result, "--fast", FAST_GATE_ROUNDS, 2);
}

const Row gate_fast_row = {"gate-fast", .measure = measure_fast_gate};

static bool measure_full_gate(Result *result) {
    return measure_gate(result, NULL, FULL_GATE_ROUNDS, 30);
}

const Row gate_full_row = {"gate-full", .measure = measure_full_gate};

#define SERVE_TARGET 0.8

static double rate_in(const json_t *figures, const char *connections, const char *side) {
    return json_number_value(json_object_get(json_object_get(figures, connections), side));
}

// The times are for a thousand requests.
static bool measure_serve(Result *result) {
    char script[] = SOURCE_FOLDER "/bench/serve.mjs";
    char nginx[] = SOURCE_FOLDER "/build/tools/nginx/usr/sbin/nginx";
    char *serve[] = {"node", script, KILN_PROGRAM, WORK_FOLDER, nginx, NULL};
    const char *file = WORK_FOLDER "/serve.json";
    json_t *figures = run_into(serve, file) ? json_load_file(file, 0, NULL) : NULL;
    if (!figures) {
        return false;
    }
    bench_record(result, "the registry, to 64 connections", 1e6 / rate_in(figures, "64", "ours"),
                 "nginx", 1e6 / rate_in(figures, "64", "peer"));
    bench_require(result, "ratio to 1,000",
                  rate_in(figures, "1000", "ours") / rate_in(figures, "1000", "peer"), AT_LEAST,
                  SERVE_TARGET);
    bench_note(result, "requests a second to 1,000", rate_in(figures, "1000", "ours"));
    bench_note(result, "bytes", json_number_value(json_object_get(figures, "bytes")));
    json_decref(figures);
    return true;
}

const Row serve_row = {"serve", .target = SERVE_TARGET, measure_serve};
