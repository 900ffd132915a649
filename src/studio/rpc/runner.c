#include "studio/rpc/runner.h"

#include "studio/rpc/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
    LARGEST_RESULT = RUNNER_MAX_RESULT_MEGABYTES * 1024 * 1024,
    GRACE_MILLISECONDS = 2000, // For a cancelled command to remove what it was writing.
};

struct Runner {
    const Call *server;
    size_t most;
    GQueue waiting, running;
    guint scheduler;
    bool closing;
};

struct Task {
    Runner *runner;
    TaskDesc desc;
    pid_t process; // It leads a group of its own. 0 unless it is running.
    int pipe;
    guint reader, killer;
    GString *line;
    json_t *report; // The child's last word.
    bool cancelled, oversized;
};

static gboolean schedule(void *context);

static void schedule_soon(Runner *runner) {
    if (!runner->scheduler) {
        runner->scheduler = g_idle_add_full(G_PRIORITY_DEFAULT, schedule, runner, NULL);
    }
}

static void end_task(Task *task, const TaskEnd *end) {
    task->desc.done(task->desc.context, end);
    json_decref(task->desc.params);
    json_decref(task->report);
    g_string_free(task->line, TRUE);
    g_free(task);
}

// Ends a task that has no result, with one that says what became of its command.
static void fail_task(Task *task, const char *fate) {
    KilnArena arena = tool_arena();
    Diagnostics diagnostics = {.arena = &arena};
    Call call = {task->desc.command, .arena = &arena, .diagnostics = &diagnostics};
    if (task->cancelled) {
        call_fail(&call, "cancelled", NULL, "%s was cancelled", call.command->name);
    } else {
        call_fail(&call, "crashed", "The server's standard error may say more.", "%s %s",
                  call.command->name, fate);
    }
    TaskEnd end = {task->cancelled ? ENDING_CANCELLED : ENDING_CRASHED, OUTCOME_FAILED,
                   call_result(&call),
                   kiln_arena_print(&arena, "kiln: error: %s\n", diagnostics.items[0].message)};
    end_task(task, &end);
    json_decref(end.result);
    kiln_arena_release(&arena);
}

static char *describe_fate(const Task *task, int status) {
    if (task->oversized) {
        return g_strdup_printf("gave a result over the limit of %d MB",
                               RUNNER_MAX_RESULT_MEGABYTES);
    }
    if (WIFSIGNALED(status)) {
        return g_strdup_printf("was ended by a signal: %s", strsignal(WTERMSIG(status)));
    }
    return g_strdup_printf("ended with status %d and no result", WEXITSTATUS(status));
}

static void reap(Task *task) {
    int status = 0;
    close(task->pipe);
    waitpid(task->process, &status, 0);
    task->process = 0;
    g_clear_handle_id(&task->reader, g_source_remove);
    g_clear_handle_id(&task->killer, g_source_remove);
    g_queue_remove(&task->runner->running, task);
    schedule_soon(task->runner);

    int outcome = 0;
    TaskEnd end = {ENDING_FINISHED};
    if (task->report && json_unpack(task->report, "{so ss si}", "result", &end.result, "text",
                                    &end.text, "status", &outcome) == 0) {
        end.outcome = (Outcome)outcome;
        end_task(task, &end);
        return;
    }
    char *fate = describe_fate(task, status);
    fail_task(task, fate);
    g_free(fate);
}

static void read_line(Task *task, const char *text, size_t size) {
    json_t *line = json_loadb(text, size, 0, NULL);
    const char *stage = NULL;
    double share = 0;
    if (json_object_get(line, "result") && !task->report) {
        task->report = json_incref(line);
    } else if (json_unpack(line, "{ss sF}", "stage", &stage, "share", &share) == 0 &&
               task->desc.progress && !task->cancelled) {
        task->desc.progress(task->desc.context, stage, share);
    }
    json_decref(line);
}

static gboolean on_output(int descriptor, GIOCondition condition, void *context) {
    (void)condition;
    Task *task = context;
    GString *line = task->line;
    char bytes[READ_SIZE];
    ssize_t count = read(descriptor, bytes, sizeof bytes);
    task->oversized = line->len > LARGEST_RESULT;
    if (task->oversized) {
        kill(-task->process, SIGKILL);
    }
    if (count <= 0 || task->oversized) {
        reap(task);
        return G_SOURCE_REMOVE;
    }
    size_t searched = line->len;
    g_string_append_len(line, bytes, count);
    for (const char *end; (end = memchr(line->str + searched, '\n', line->len - searched));) {
        read_line(task, line->str, (size_t)(end - line->str));
        g_string_erase(line, 0, end - line->str + 1);
        searched = 0;
    }
    return G_SOURCE_CONTINUE;
}

static void launch(Task *task) {
    int ends[2] = {-1, -1};
    fflush(NULL);
    pid_t server = getpid();
    pid_t process = pipe(ends) == 0 ? fork() : -1;
    if (process == 0) {
        child_run(task->runner->server, &task->desc, ends[1], server);
    }
    int cause = errno;
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        char *fate = g_strdup_printf("could not be started: %s", strerror(cause));
        fail_task(task, fate);
        g_free(fate);
        return;
    }
    setpgid(process, process); // The child does too, as either may come first.
    task->process = process;
    task->pipe = ends[0];
    task->reader = g_unix_fd_add(task->pipe, G_IO_IN, on_output, task);
    g_queue_push_tail(&task->runner->running, task);
}

// Cancelled tasks are at the head of the queue.
static gboolean schedule(void *context) {
    Runner *runner = context;
    runner->scheduler = 0;
    for (Task *task; (task = g_queue_peek_head(&runner->waiting));) {
        if (task->cancelled) {
            fail_task(g_queue_pop_head(&runner->waiting), NULL);
        } else if (runner->running.length < runner->most) {
            launch(g_queue_pop_head(&runner->waiting));
        } else {
            break;
        }
    }
    return G_SOURCE_REMOVE;
}

Runner *runner_create(const Call *server, size_t most) {
    Runner *runner = g_new(Runner, 1);
    *runner = (Runner){server, most};
    return runner;
}

Task *runner_start(Runner *runner, const TaskDesc *desc) {
    if (runner->closing || runner->waiting.length >= RUNNER_MAX_WAITING) {
        return NULL;
    }
    Task *task = g_new(Task, 1);
    *task = (Task){runner, *desc, .line = g_string_new(NULL)};
    json_incref(desc->params);
    g_queue_push_tail(&runner->waiting, task);
    schedule_soon(runner);
    return task;
}

static gboolean kill_task(void *context) {
    Task *task = context;
    task->killer = 0;
    kill(-task->process, SIGKILL);
    return G_SOURCE_REMOVE;
}

void runner_cancel(Task *task) {
    if (task->cancelled) {
        return;
    }
    task->cancelled = true;
    if (task->process) {
        kill(-task->process, SIGTERM);
        task->killer = g_timeout_add(GRACE_MILLISECONDS, kill_task, task);
    } else if (g_queue_remove(&task->runner->waiting, task)) {
        g_queue_push_head(&task->runner->waiting, task);
        schedule_soon(task->runner);
    }
}

void runner_destroy(Runner *runner) {
    runner->closing = true;
    for (const GList *link = runner->waiting.head; link; link = link->next) {
        ((Task *)link->data)->cancelled = true;
    }
    for (const GList *link = runner->running.head; link; link = link->next) {
        runner_cancel(link->data);
    }
    schedule_soon(runner);
    while (runner->scheduler || runner->running.length > 0) {
        g_main_context_iteration(NULL, TRUE);
    }
    g_free(runner);
}
