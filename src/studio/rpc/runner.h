// Runs commands for a server, each in a child process, so that a crash, a lack of memory or a
// cancel costs one request. The child is a fork, and sees the server's memory as it then was.
#ifndef KILN_STUDIO_RPC_RUNNER_H
#define KILN_STUDIO_RPC_RUNNER_H

#include "studio/command.h"

enum { RUNNER_MAX_WAITING = 256, RUNNER_MAX_RESULT_MEGABYTES = 48 };

typedef struct Runner Runner;
typedef struct Task Task;

typedef enum Ending { ENDING_FINISHED, ENDING_CANCELLED, ENDING_CRASHED } Ending;

// It lasts only as long as the callback.
typedef struct TaskEnd {
    Ending ending;
    Outcome outcome;
    json_t *result;   // What `--json` prints. Unless it finished, one diagnostic says why not.
    const char *text; // What `--text` prints.
} TaskEnd;

typedef struct TaskDesc {
    const Command *command;
    json_t *params; // As for params_bind. The runner keeps a reference.
    void *context;

    // Optional. Runs in the child, once the call has its arguments and before the command. It may
    // change them, the folder or the environment, or refuse with call_fail and return false. Of
    // the server's descriptors only standard error is open. A command with a `program` keeps only
    // what outlives an exec.
    bool (*prepare)(void *context, Call *call);

    // Optional. `share` rises from 0 to 1, by a hundredth at least.
    void (*progress)(void *context, const char *stage, double share);

    // Called exactly once, and never from within runner_start or runner_cancel.
    void (*done)(void *context, const TaskEnd *end);
} TaskDesc;

// Children use the server's own call for its game and its engine, which is thus made only once. At
// most `most` run at a time, and the rest wait their turn.
Runner *runner_create(const Call *server, size_t most);

// Cancels every task, and waits for each one's `done`.
void runner_destroy(Runner *runner);

// NULL when too many are waiting. The task is valid until its `done` returns.
Task *runner_start(Runner *runner, const TaskDesc *desc);

// Ends the command and whatever it has started. It may have finished already, and then says so.
void runner_cancel(Task *task);

#endif
