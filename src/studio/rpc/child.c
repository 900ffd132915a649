#include "studio/rpc/child.h"

#include "author/text_buffer.h"
#include "studio/arguments.h"
#include "studio/cli.h"
#include "studio/rpc/local.h"
#include "studio/rpc/params.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { PROGRESS_STEPS = 100 };

static void print_progress(void *context, const char *stage, double share) {
    (void)context;
    static int printed = -1;
    int step = (int)(share * PROGRESS_STEPS);
    if (step > printed) {
        printed = step;
        print_json_line(
            stdout, json_pack("{ss sf}", "stage", stage, "share", (double)step / PROGRESS_STEPS));
    }
}

// A connection that a child kept open would not end when the server closed it.
static void leave_server(int output, pid_t parent) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) {
        _exit(OUTCOME_FAILED);
    }
    dup2(output, STDOUT_FILENO);
    closefrom(STDERR_FILENO + 1);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static bool give_input(Call *call, const char *text) {
    size_t size = strlen(text);
    int file = local_memory_file();
    bool given = file >= 0 && pwrite(file, text, size, 0) == (ssize_t)size &&
                 dup2(file, STDIN_FILENO) == STDIN_FILENO;
    return given || call_fail(call, "unreadable", "Name a file instead.",
                              "cannot hold standard input: %s", strerror(errno));
}

_Noreturn void child_run(const Call *server, const TaskDesc *desc, int output, pid_t parent) {
    leave_server(output, parent);
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {.arena = &arena};
    TextBuffer text;
    Call call = {.command = desc->command,
                 .game = server->game,
                 .studio = server->studio,
                 .engine = server->engine,
                 .arena = &arena,
                 .result = json_object(),
                 .text = text_buffer_open(&text),
                 .diagnostics = &diagnostics,
                 .progress = print_progress};

    const char *input = params_bind(&call, desc->params);
    if (input && give_input(&call, input) &&
        (!desc->prepare || desc->prepare(desc->context, &call))) {
        studio_run(&call, arguments_to_words(&call, SWITCH_TASK));
    }
    print_task_report(&call, text_buffer_close(&text, &arena));
    _exit((int)call_outcome(&call));
}
