// Whole processes: `kiln preview` against Cairo and libpng, and `kiln validate` against ajv.
#include "frame.h"
#include "harness.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 21 };

extern char **environ;

// The context is the program's arguments.
static bool run_process(void *context) {
    char *const *arguments = context;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    int status = 0;
    bool started = posix_spawnp(&process, arguments[0], &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started && waitpid(process, &status, 0) == process && status == 0;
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
